"""Paths that one file gives for another."""

import os
import re
from collections.abc import Collection, Iterable
from pathlib import Path

SHEET_SUFFIXES = (".csv", ".tsv", ".xlsx", ".xlsm", ".xls", ".ods")

Stamps = dict[Path, tuple[int, int, int] | None]


def typed_path(text: str) -> Path:
    """A path with either kind of slash. Raises `ValueError` if TOML took one as an escape."""
    if re.search(r"[\0-\x1f]", text):
        raise ValueError(
            "in double quotes, a backslash changes the letter after it, as in \\n or \\t. "
            "In a path, type / for each backslash."
        )
    return Path(text.strip().replace("\\", "/"))


def path_from(folder: Path, file: Path) -> str:
    """The file's path as typed in `folder`: relative, unless it is on another drive."""
    file, folder = file.resolve(), folder.resolve()
    return (Path(os.path.relpath(file, folder)) if file.drive == folder.drive else file).as_posix()


def files_beside(text: str, folder: Path, suffixes: Collection[str]) -> list[str]:
    """The files that a path from `folder` might have meant, as they would be typed."""
    within = typed_path(text).parent
    files = (folder / within).glob("*")
    return sorted((within / f.name).as_posix() for f in files if f.suffix.lower() in suffixes)


def check_inside(path: Path, within: Path | None) -> None:
    """Raise `ValueError` if the path, or a link on it, leads out of that folder."""
    if within and not Path(os.path.realpath(path)).is_relative_to(within.resolve()):
        raise ValueError(
            f'"{path.as_posix()}" is outside the folder that was opened. '
            "Copy it in, or open a folder that holds both."
        )


def stamps_of(files: Iterable[Path]) -> Stamps:
    """Each file's modification time, size and inode, or None if it is missing."""

    def stamp(file: Path) -> tuple[int, int, int] | None:
        try:
            status = file.stat()
        except OSError:
            return None
        return status.st_mtime_ns, status.st_size, status.st_ino

    return {file: stamp(file) for file in files}
