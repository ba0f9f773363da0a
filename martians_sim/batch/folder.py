"""The folder that `--out` names, from the first game to the finished result.

During the work it holds the request and a checkpoint. The result is written to a draft folder, and
moved in before the checkpoint is deleted, so a folder with no checkpoint is always complete.
"""

import contextlib
import json
import logging
import shutil
from collections.abc import Iterator
from pathlib import Path
from typing import Any

from martians_sim.batch.checkpoint import Checkpoint
from martians_sim.errors import InputError
from martians_sim.files.output import check_writable, replacing, unwritable

REQUEST, CHECKPOINT, _DRAFT = "request.json", "unfinished.sqlite", ".draft"

_CHANGES = {
    "command": "another command",
    "scenario": "the scenario as it was before a change",
    "versions": "another version of martians-sim",
}


def is_unfinished(path: Path) -> bool:
    return (path / CHECKPOINT).exists()


@contextlib.contextmanager
def reading(path: Path) -> Iterator[Any]:
    """A saved JSON file. Whatever is wrong with its content is reported as damage."""
    try:
        yield json.loads(path.read_bytes())
    except InputError:
        raise
    except OSError as error:
        raise InputError(f"{path} cannot be read: {error.strerror}.") from None
    except (LookupError, TypeError, ValueError, AttributeError) as error:
        raise InputError(f"{path} is damaged: {type(error).__name__} {error}.") from None


def write_json(path: Path, data: Any, indent: int | None = 2) -> None:
    text = json.dumps(data, indent=indent, ensure_ascii=False, allow_nan=False)
    path.write_text(text + "\n", encoding="utf-8")


def completed_request(path: Path, request: dict[str, Any]) -> dict[str, Any]:
    """The request, with gaps filled from the saved one. Whatever it gives must match."""
    if not (path / REQUEST).is_file():
        return request
    with reading(path / REQUEST) as saved:
        for key, value in request.items():
            if value is not None and value != saved.get(key):
                was = f"--{key} {saved[key]}" if saved.get(key) is not None else f"no --{key}"
                raise InputError(
                    f"{path} cannot be resumed: it was started with {_CHANGES.get(key, was)}. "
                    "Undo the change, or name a new folder."
                )
        return {key: saved.get(key) for key in request}


def holds_a_result(path: Path) -> bool:
    return (path / REQUEST).is_file() and not is_unfinished(path) and len(list(path.iterdir())) > 1


class Folder:
    def __init__(self, path: Path, request: dict[str, Any], *, resume: bool) -> None:
        if is_unfinished(path) and not resume:
            raise InputError(f"{path} holds unfinished work. Add --resume, or name a new folder.")
        is_resumed = resume and (is_unfinished(path) or (path / REQUEST).is_file())
        if not is_resumed:
            check_writable(path, folder=True)
        self.path, self.draft, self._was_there = path, path / _DRAFT, path.exists()
        with self.writing():
            path.mkdir(parents=True, exist_ok=True)
            self.checkpoint = Checkpoint(path / CHECKPOINT)
        # With the lock held, check that no other run has used the folder since the check above.
        if (path / REQUEST).exists() and not is_resumed:
            if not len(self.checkpoint):  # it is the one that we have just made
                self._remove_checkpoint()
            self.checkpoint.close()
            raise InputError(f"Another run has saved in {path} meanwhile.")
        try:
            with self.writing():
                shutil.rmtree(self.draft, ignore_errors=True)
                self.draft.mkdir()
                with replacing(path / REQUEST) as file:
                    write_json(file, request)
        except InputError:
            self.abandon()
            raise

    @contextlib.contextmanager
    def writing(self) -> Iterator[None]:
        try:
            yield
        except OSError as error:
            raise unwritable(self.path, error) from None

    def __enter__(self) -> Path:
        """The draft, to write the result in."""
        return self.draft

    def __exit__(self, _: object, error: BaseException | None, __: object) -> None:
        if error is not None:
            self.abandon()
        with self.writing():
            if isinstance(error, OSError):
                raise error
            if error is None:
                self._finish()

    def _finish(self) -> None:
        with contextlib.closing(self.checkpoint):
            for file in self.draft.iterdir():
                file.replace(self.path / file.name)
            self.draft.rmdir()
            self._remove_checkpoint()

    def abandon(self) -> None:
        """Keep what can be resumed. With nothing to resume, leave no trace."""
        shutil.rmtree(self.draft, ignore_errors=True)
        with contextlib.suppress(OSError, InputError):
            if len(self.checkpoint):
                logging.getLogger(__name__).warning(
                    "The work so far is kept in %s. To go on, add --resume.", self.path
                )
            else:
                (self.path / REQUEST).unlink(missing_ok=True)
                self._remove_checkpoint()
                if not self._was_there:
                    self.path.rmdir()
        self.checkpoint.close()

    def _remove_checkpoint(self) -> None:
        self.checkpoint.close()
        (self.path / CHECKPOINT).unlink()
