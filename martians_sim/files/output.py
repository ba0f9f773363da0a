"""Writing files: a path is checked before the work starts, and nothing is left half written.

An output replaces only an empty file, or an earlier output that nobody has changed. A CSV has no
room for a mark that would tell, so the checksum of every output is kept in the user's own folder.
"""

import contextlib
import hashlib
import itertools
import os
import shutil
import time
import uuid
from collections.abc import Iterator, Sequence
from pathlib import Path

import platformdirs

from martians_sim import cancelling
from martians_sim.errors import InputError
from martians_sim.words import listed

REPORT_SUFFIXES = (".pdf", ".html", ".png", ".svg")

_RETRY_SECONDS = (0.02, 0.05, 0.1, 0.2, 0.4)


def check_output(path: Path, suffixes: Sequence[str] = ()) -> None:
    check_writable(path, suffixes=suffixes)
    if not may_replace(path):
        raise InputError(
            f"{path} exists, and martians-sim did not write it, or it was changed since. "
            "Name another file, or delete this one first."
        )


def may_replace(path: Path) -> bool:
    try:
        return not path.exists() or not path.stat().st_size or _receipt(path).exists()
    except OSError:
        return False


@contextlib.contextmanager
def writing_output(path: Path) -> Iterator[Path]:
    """As `replacing`, for a result. Someone may have saved the file while it was being made."""
    with replacing(path) as draft:
        yield draft
        cancelling.check()
        check_output(path)
        with contextlib.suppress(OSError):  # without a receipt, the file is only safer
            (receipt := _receipt(draft)).parent.mkdir(parents=True, exist_ok=True)
            receipt.touch()


def _receipt(path: Path) -> Path:
    """An empty file, named after this one's checksum."""
    with path.open("rb") as file:
        checksum = hashlib.file_digest(file, "sha256").hexdigest()
    return state_folder() / "outputs" / checksum


def state_folder() -> Path:
    """For what must outlast a run, and is no cache, which anyone may clear."""
    return platformdirs.user_state_path("martians-sim")


def check_writable(path: Path, *, folder: bool = False, suffixes: Sequence[str] = ()) -> None:
    """Refuse a path that could not be written. A folder must be new or empty."""
    if suffixes and path.suffix.lower() not in suffixes:
        raise InputError(f"{path} must end in {listed(suffixes, 'or')}.")
    try:
        if folder and path.exists() and (not path.is_dir() or any(path.iterdir())):
            raise InputError(f"{path} already exists. Name a new or empty folder.")
        if not folder and path.exists():
            if not path.is_file():
                what = "a folder" if path.is_dir() else "no ordinary file"
                raise InputError(f"{path} is {what}. Name a file.")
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
    """A path at which to make a file, which then takes the place and the mode of `path` at once."""
    target = path.resolve()
    draft = _draft_in(target.parent)
    try:
        target.parent.mkdir(parents=True, exist_ok=True)
        yield draft
        if target.exists():
            with contextlib.suppress(OSError):  # some drives have no modes
                shutil.copymode(target, draft)
        _move(draft, target)
    except OSError as error:
        raise unwritable(path, error) from None
    finally:
        with contextlib.suppress(OSError):
            draft.unlink()


def _move(draft: Path, target: Path) -> None:
    """Windows refuses while any program reads the target, as OneDrive and virus scanners do."""
    for seconds in _RETRY_SECONDS:
        with contextlib.suppress(PermissionError):
            draft.replace(target)
            return
        time.sleep(seconds)
    draft.replace(target)


def set_aside(path: Path, content: bytes) -> Path:
    """Keep what would otherwise be lost from a file, in a new one beside it."""
    names = (path.with_name(f"{path.name}.{number}.bak") for number in itertools.count(1))
    copy = next(name for name in names if not os.path.lexists(name))
    with replacing(copy) as draft:
        draft.write_bytes(content)
        if path.exists():
            shutil.copymode(path, draft)
    return copy


def unwritable(path: Path, error: OSError) -> InputError:
    return InputError(f"{path} cannot be written: {error.strerror or error}.")


def check_report_path(path: Path) -> None:
    check_output(path, REPORT_SUFFIXES)
