"""Terminal prompts that repeat until the answer is valid."""

import sys
from collections.abc import Callable, Sequence
from typing import TypeVar

import click

T = TypeVar("T")


class LeftTheGame(BaseException):
    """The person quit, or input ended. An Exception would be reported as a bug in the crew."""


def read(prompt: str) -> str:
    click.echo(f"{prompt} > ", nl=False)
    line = sys.stdin.readline()
    if not line or not sys.stdin.isatty():
        click.echo(line.strip())
    if not line or line.strip().lower() in ("quit", "q"):
        raise LeftTheGame
    return line.strip().lower()


def ask(prompt: str, parse: Callable[[str], T], hint: Callable[[], str]) -> T:
    """`parse` raises ValueError to have its message shown and the question asked again."""
    while True:
        typed = read(prompt)
        try:
            if typed not in ("hint", "h"):
                return parse(typed)
            click.echo(f"The expert says: {hint()}.")
        except ValueError as error:
            click.echo(f"{error} You can also type hint or quit.")


def numbers(typed: str, valid: Sequence[int], count: int, most_each: int = 1) -> list[int]:
    """Parse exactly `count` of the valid numbers, or raise ValueError."""
    words = typed.replace(",", " ").split()
    if len(words) != count or any(word not in map(str, valid) for word in words):
        what = "one number" if count == 1 else f"{count} numbers"
        raise ValueError(f"Type {what} out of {' '.join(map(str, valid))}.")
    if any(words.count(word) > most_each for word in words):
        raise ValueError(f"No number can come more than {'once' if most_each == 1 else most_each}.")
    return list(map(int, words))


def yes_or_no(typed: str) -> bool:
    if typed not in ("y", "yes", "n", "no"):
        raise ValueError("Type y or n.")
    return typed.startswith("y")
