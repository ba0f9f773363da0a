"""Edits that were overwritten or never saved. They are kept on disk, to outlast a restart."""

import contextlib
import hashlib
from dataclasses import dataclass
from pathlib import Path

from pydantic import TypeAdapter

from martians_sim.errors import InputError
from martians_sim.files.output import back_up, replacing, state_folder


@dataclass(frozen=True)
class Conflict:
    """A lost `text`, edited from `base`. `copy` is its backup file, if one could be written."""

    message: str
    base: str
    text: str
    copy: Path | None = None


_NOTES = TypeAdapter(list[Conflict])


class Conflicts:
    def __init__(self, file: Path) -> None:
        self._file = file.resolve()
        name = hashlib.sha256(bytes(self._file)).hexdigest()
        self._notes = state_folder() / "conflicts" / f"{name}.json"
        self._unsaved: list[Conflict] = []
        self.open: list[Conflict] = []
        with contextlib.suppress(OSError, ValueError):
            self.open = _NOTES.validate_json(self._notes.read_bytes())

    def add(self, message: str, base: str, text: str) -> None:
        copy = None
        with contextlib.suppress(InputError):
            copy = back_up(self._file, text.encode())
        self.open.append(Conflict(message, base, text, copy))
        self._save()

    def close(self, conflict: Conflict) -> None:
        self.open = [each for each in self.open if each is not conflict]
        self._save()

    def note_unsaved(self, on_disk: str, text: str) -> None:
        """Record text that failed to save. It becomes a conflict only if the workbench stops."""
        message = "Some changes could not be saved before the workbench stopped."
        unsaved = [Conflict(message, on_disk, text)] * (text != on_disk)
        if unsaved != self._unsaved:
            self._unsaved = unsaved
            self._save()

    def _save(self) -> None:
        with contextlib.suppress(InputError, OSError):
            if notes := self.open + self._unsaved:
                self._notes.parent.mkdir(0o700, parents=True, exist_ok=True)
                with replacing(self._notes) as draft:
                    draft.write_bytes(_NOTES.dump_json(notes))
            else:
                self._notes.unlink(missing_ok=True)
