"""Writing results: a path is checked before the work starts, and nothing is left half written."""

import contextlib
import itertools
import os
import uuid
from collections.abc import Iterator, Sequence
from pathlib import Path

from martians_sim.errors import InputError
from martians_sim.words import listed


def check_writable(path: Path, *, folder: bool = False, suffixes: Sequence[str] = ()) -> None:
    """Refuse a path that could not be written. A folder must be new or empty."""
    if suffixes and path.suffix.lower() not in suffixes:
        raise InputError(f"{path} must end in {listed(suffixes, 'or')}.")
    try:
        if folder and path.exists() and (not path.is_dir() or any(path.iterdir())):
            raise InputError(f"{path} already exists. Name a new or empty folder.")
        if not folder and path.is_dir():
            raise InputError(f"{path} is a folder. Name a file.")
        if not folder and path.exists():
            path.open("ab").close()
        existing = next(parent for parent in path.absolute().parents if parent.exists())
        if not existing.is_dir():
            raise InputError(f"{path} cannot be written: {existing} is not a folder.")
        try_writing(existing)
    except OSError as error:
        raise unwritable(path, error) from None


def try_writing(folder: Path) -> None:
    """Raise `OSError` if no file can be made there. On Windows, `tempfile` would try for ever."""
    probe = _draft_in(folder)
    probe.open("xb").close()
    probe.unlink()


def _draft_in(folder: Path) -> Path:
    return folder / f".{uuid.uuid4().hex[:12]}.part"


@contextlib.contextmanager
def replacing(path: Path) -> Iterator[Path]:
    """A path at which to make a file, which then takes the place of `path` at once."""
    target = path.resolve()
    draft = _draft_in(target.parent)
    try:
        target.parent.mkdir(parents=True, exist_ok=True)
        yield draft
        draft.replace(target)
    except OSError as error:
        raise unwritable(path, error) from None
    finally:
        with contextlib.suppress(OSError):
            draft.unlink()


def set_aside(path: Path, content: bytes) -> Path:
    """Keep what would otherwise be lost from a file, in a new one beside it."""
    names = (path.with_name(f"{path.name}.{number}.bak") for number in itertools.count(1))
    copy = next(name for name in names if not os.path.lexists(name))
    with replacing(copy) as draft:
        draft.write_bytes(content)
    return copy


def unwritable(path: Path, error: OSError) -> InputError:
    return InputError(f"{path} cannot be written: {error.strerror or error}.")


REPORT_SUFFIXES = (".pdf", ".html", ".png", ".svg")


def check_report_path(path: Path, suffixes: tuple[str, ...] = REPORT_SUFFIXES) -> None:
    check_writable(path, suffixes=suffixes)
