"""The arguments that every batch shares, checked once."""

import numbers
import os
import secrets
from typing import Any

from martians_sim.errors import InputError
from martians_sim.files.crew_file import CrewFile
from martians_sim.games.learning import Trained

MAX_SEED = 10**15 - 1  # a spreadsheet keeps 15 digits
MAX_GAMES = 10**9
MAX_JOBS = 256


def _whole(name: str, value: Any, low: int, high: int) -> int:
    if (
        isinstance(value, bool)
        or not isinstance(value, numbers.Integral)
        or not low <= int(value) <= high
    ):
        raise InputError(f"{name} must be a whole number from {low} to {high:,}, not {value!r}.")
    return int(value)


def checked_seed(seed: int | None) -> int:
    """The seed given, or a new one that is short enough to retype."""
    return secrets.randbelow(10**6) if seed is None else _whole("seed", seed, 0, MAX_SEED)


def checked_games(games: int, name: str = "games") -> int:
    return _whole(name, games, 1, MAX_GAMES)


def checked_jobs(jobs: int | None) -> int:
    """The threads asked for, or one for each core that this process may use."""
    if jobs is not None:
        return _whole("jobs", jobs, 1, MAX_JOBS)
    return len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1


def checked_precision(precision: float) -> float:
    if not 0.0001 <= precision < 0.5:
        raise InputError(f"precision must be from 0.01% to under 50%, not {100 * precision:g}%.")
    return precision


def crew_name(crew: Any) -> str:
    """What a crew is called in a verdict: its name, or its Python class's."""
    if isinstance(crew, str | os.PathLike | CrewFile | Trained):
        return str(crew)
    return crew.__name__ if isinstance(crew, type) else type(crew).__name__
