"""The kinds of file that a report can be. Checking a path needs no matplotlib."""

from pathlib import Path

from martians_sim.files.output import check_writable

SUFFIXES = (".pdf", ".png", ".svg")


def check_report_path(path: Path, suffixes: tuple[str, ...] = SUFFIXES) -> None:
    check_writable(path, suffixes=suffixes)
