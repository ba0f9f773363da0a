"""The kinds of file that a report can be. Checking a path needs no matplotlib."""

from pathlib import Path

from martians_sim.errors import InputError
from martians_sim.files.output import check_writable
from martians_sim.words import listed

SUFFIXES = (".pdf", ".png", ".svg")


def check_report_path(path: Path, suffixes: tuple[str, ...] = SUFFIXES) -> None:
    if path.suffix.lower() not in suffixes:
        raise InputError(f"{path} must end in {listed(suffixes, 'or')}.")
    check_writable(path)
