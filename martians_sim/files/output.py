"""Writing files: a path is checked before the work starts, and nothing is left half written.

An output replaces only an empty file, or an earlier output that nobody has changed. A CSV has no
room for metadata, so the checksum of every output is recorded in the user's state folder.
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
EXPORT_SUFFIXES = (".csv", ".xlsx")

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
        return not path.exists() or not path.stat().st_size or _marker(path).exists()
    except OSError:
        return False


@contextlib.contextmanager
def writing_output(path: Path) -> Iterator[Path]:
    """Like `replacing`, but records a checksum, and refuses a file that someone saved meanwhile."""
    with replacing(path) as draft:
        yield draft
        cancelling.check()
        check_output(path)
        with contextlib.suppress(OSError):  # at worst, we will refuse to replace it later
            (marker := _marker(draft)).parent.mkdir(parents=True, exist_ok=True)
            marker.touch()


def _marker(path: Path) -> Path:
    """The path of the empty marker file, named by checksum, that shows we wrote this content."""
    with path.open("rb") as file:
        checksum = hashlib.file_digest(file, "sha256").hexdigest()
    return state_folder() / "outputs" / checksum


def state_folder() -> Path:
    """The folder for data that must outlast a run. A cache would not do, as it may be cleared."""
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
    """Yield a temporary path to write, which then atomically replaces `path`, keeping its mode."""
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
    """Rename, with retries: Windows refuses while OneDrive or a virus scanner reads the target."""
    for seconds in _RETRY_SECONDS:
        with contextlib.suppress(PermissionError):
            draft.replace(target)
            return
        time.sleep(seconds)
    draft.replace(target)


def back_up(path: Path, content: bytes) -> Path:
    """Save `content` in a new numbered .bak file beside `path`, and return that file's path."""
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
