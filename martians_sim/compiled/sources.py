"""Which functions and files a game's machine code is made from."""

import importlib
import inspect
from collections.abc import Callable, Iterator
from pathlib import Path
from typing import Any

RULES: dict[str, Callable[..., Any]] = {}
"""By symbol: every rule and step that has been imported."""
STEPS: dict[str, bool] = {}
"""By symbol: whether the step also visits games that have ended."""


def symbol_of(function: Callable[..., Any]) -> str:
    return f"{function.__module__}.{function.__name__}"


def package_of(function: Callable[..., Any]) -> str:
    """The package of the game that a function belongs to."""
    steps = function.__module__.split(".")
    return ".".join(steps[: steps.index("games") + 2])


def hashed_files(game: Path) -> list[Path]:
    """This package, the game's `rules`, and its other files that use this package.

    An edit anywhere else would not compile again, so a test holds compiled code to these.
    """
    own = (
        file
        for file in sorted(game.rglob("*.py"))
        if file.parent.name == "rules" or __package__.encode() in file.read_bytes()
    )
    return [*sorted(Path(__file__).parent.glob("*.py")), *own]


def import_steps(package: str) -> list[str]:
    """The symbols of all a game's steps."""
    game = Path(importlib.import_module(package).__path__[0])
    for file in sorted(game.rglob("*.py")):
        if b"\n@step" in file.read_bytes():
            importlib.import_module(
                ".".join((package, *file.relative_to(game).with_suffix("").parts))
            )
    return [symbol for symbol in STEPS if symbol.startswith(f"{package}.")]


def callees(symbol: str) -> Iterator[str]:
    """The rules that a rule names, by themselves or through their module."""
    function = RULES[symbol]
    names = function.__code__.co_names
    named = [function.__globals__.get(name) for name in names]
    modules = [vars(each) for each in named if inspect.ismodule(each)]
    for each in (*named, *(module.get(name) for module in modules for name in names)):
        if inspect.isfunction(each) and symbol_of(each) in RULES:
            yield symbol_of(each)


def rules_of(step: str) -> list[str]:
    """A step and all that it calls."""
    found = [step]
    for symbol in found:
        found += [each for each in dict.fromkeys(callees(symbol)) if each not in found]
    return found
