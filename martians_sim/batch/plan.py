"""Checks of the arguments that every batch takes."""

import numbers
import os
import secrets
from typing import Any

from martians_sim.errors import InputError
from martians_sim.files.numerals import parse_count, parse_fraction

MAX_SEED = 10**15 - 1  # a spreadsheet keeps 15 digits
MAX_GAMES = 10**9
MAX_JOBS = 256
MAX_GROUPS = 1000


def _whole(name: str, value: Any, low: int, high: int) -> int:
    number: Any = parse_count(value) if isinstance(value, str) else value
    is_number = isinstance(number, numbers.Real) and not isinstance(number, bool)
    if not (is_number and low <= number <= high and number % 1 == 0):
        raise InputError(f"{name} must be a whole number from {low} to {high:,}, not {value!r}.")
    return int(number)


def checked_seed(seed: Any) -> int:
    """The seed given, or a new one that is short enough to retype."""
    return secrets.randbelow(10**6) if seed is None else _whole("seed", seed, 0, MAX_SEED)


def checked_games(games: Any, name: str = "games") -> int:
    return _whole(name, games, 1, MAX_GAMES)


def checked_groups(groups: Any) -> int | None:
    return None if groups is None else _whole("groups", groups, 1, MAX_GROUPS)


def checked_jobs(jobs: Any) -> int:
    """The number of jobs asked for, or one for each core that this process may use."""
    if jobs is not None:
        return _whole("jobs", jobs, 1, MAX_JOBS)
    return len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1


def checked_precision(given: Any) -> float:
    precision = parse_fraction(given) if isinstance(given, str) else given
    if not isinstance(precision, numbers.Real) or isinstance(precision, bool):
        raise InputError(f'precision must be a share such as 0.005 or "0.5%", not {given!r}.')
    if not 0.0001 <= float(precision) < 0.5:
        raise InputError(
            f"precision must be from 0.01% to under 50%, not {100 * float(precision):g}%."
        )
    return float(precision)


def checked_text(name: str, value: Any) -> str:
    if not isinstance(value, str):
        raise InputError(f"{name} must be text, not {value!r}.")
    return value
