"""`@rule` and `@step`: Python functions that are compiled, and how the clock calls them.

A rule is a function of one game, called by other compiled code or, with `widened` records, as
plain Python. A step is a rule that the clock applies to many games. The first step that is used
loads the machine code of all its game's steps. Only if the cache lacks it is Numba imported.
"""

import ctypes
import importlib
import logging
import os
import threading
from collections.abc import Callable
from functools import cache as once
from pathlib import Path
from typing import Any, TypeVar, get_type_hints

import numpy as np
from numpy.typing import NDArray

from martians_sim.cancelling import holding
from martians_sim.compiled import cache, machine_code
from martians_sim.compiled.interpreted import interpret
from martians_sim.compiled.records import Records
from martians_sim.compiled.sources import RULES, STEPS, hashed_files, package_of, symbol_of

F = TypeVar("F", bound=Callable[..., Any])
Indexes = NDArray[np.int64]

_IS_INTERPRETED = os.environ.get("NUMBA_DISABLE_JIT", "0") != "0"
_loading = threading.Lock()


def rule(function: F) -> F:
    """Mark a function of records and numbers, whose annotations are its compiled types."""
    RULES[symbol_of(function)] = function
    return function


class Step:
    """A rule of `(game, rules)` or `(game, rules, extra)`, to apply to many games.

    A call returns the indexes of the games for which the rule returned True, which is how a rule
    says that a game needs the clock's attention.
    """

    def __init__(self, function: Callable[..., bool], *, ended_too: bool) -> None:
        self._function, self._ended_too = rule(function), ended_too
        *self._layouts, _ = get_type_hints(function).values()
        self._loop: Callable[..., int] | None = None
        STEPS[symbol_of(function)] = ended_too

    def __call__(self, games: Records[Any], among: Indexes, *shared: Records[Any]) -> Indexes:
        # Compiled code gets bare addresses, and would read a record of another type in silence.
        if (given := [each.layout for each in (games, *shared)]) != self._layouts:
            raise TypeError(f"{symbol_of(self._function)} takes {self._layouts}, not {given}")
        if not len(among):
            return among
        if _IS_INTERPRETED:
            return interpret(self._function, games, among, shared, ended_too=self._ended_too)
        picked = np.array(among, np.int64)  # the loop reads each index before it writes there
        loop, addresses = self._loop or self._load(), [each.address for each in shared]
        count = loop(games.address, len(games), picked.ctypes.data, len(picked), *addresses)
        if count < 0:
            raise IndexError(f"{symbol_of(self._function)} went out of bounds")
        return picked[:count]

    def _load(self) -> Callable[..., int]:
        with holding(_loading):
            address = _program(package_of(self._function)).address_of(symbol_of(self._function))
        shared = [ctypes.c_void_p] * (self._function.__code__.co_argcount - 1)
        # ctypes lets go of the interpreter's lock, so threads play at the same time.
        kind = ctypes.CFUNCTYPE(ctypes.c_int64, *[ctypes.c_void_p, ctypes.c_int64] * 2, *shared)
        self._loop = loop = kind(address)
        return loop


def step(function: Callable[..., bool]) -> Step:
    """A step that passes over games with an `outcome`."""
    return Step(function, ended_too=False)


def step_for_all(function: Callable[..., bool]) -> Step:
    """A step that also visits games that have ended."""
    return Step(function, ended_too=True)


@once
def fingerprint(package: str) -> str:
    """A hash that differs whenever a game's machine code could."""
    folder = Path(importlib.import_module(package).__path__[0])
    return cache.fingerprint(hashed_files(folder))


def is_cached(package: str) -> bool:
    return os.path.isfile(cache.folder() / _cached_as(package))  # noqa: PTH113 - never raises


def _cached_as(package: str) -> str:
    return f"compiled/{cache.fingerprint((), fingerprint(package), machine_code.host())}"


@once
def _program(package: str) -> machine_code.Program:
    if (objects := cache.load(name := _cached_as(package))) is None:
        from martians_sim.compiled.building import build

        kept = (
            "They are kept for next time"
            if cache.is_writable()
            else "There is nowhere to keep them"
        )
        notice = "Compiling the rules, which takes some seconds. %s."
        logging.getLogger(__name__).warning(notice, kept)
        cache.keep(name, objects := build(package))
    return machine_code.Program(objects)
