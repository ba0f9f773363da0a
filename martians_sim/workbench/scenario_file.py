"""An open file on disk, which another program may change at any time."""

from pathlib import Path

from martians_sim.files.output import check_writable, replacing
from martians_sim.files.paths import Stamps, stamps_of
from martians_sim.files.text import encoded_like, ignore_notice, read_text
from martians_sim.scenario.drafts import Draft, View
from martians_sim.workbench.workspace import Workspace


class ScenarioFile:
    def __init__(self, workspace: Workspace, name: str) -> None:
        self.workspace, self.name = workspace, name
        self._last_read: list[Path] = []

    @property
    def path(self) -> Path:
        """The path, checked each time because a symbolic link may have replaced the file."""
        return self.workspace.path(self.name)

    def text(self) -> str | None:
        """None if the file has gone."""
        return read_text(self.path, self.name, ignore_notice) if self.path.exists() else None

    def draft(self, text: str) -> Draft:
        return Draft(self.path, text, self.workspace.root)

    def write(self, text: str) -> None:
        """Replace the file atomically, so that a kill leaves the old text or the new."""
        check_writable(path := self.path)
        with replacing(path) as new:
            new.write_bytes(
                encoded_like(path.read_bytes(), text) if path.exists() else text.encode()
            )

    def stamps(self, draft: Draft) -> Stamps:
        """Stamps of the file, of those that it names, and of its folder, where one may yet appear.

        While one of them cannot be read, it is those last read, and those that have a fault.
        """
        own, faults = (
            self.workspace.root / self.name,
            [] if draft.family else draft.problems(View()),
        )
        self._last_read = draft.family.files if draft.family else self._last_read
        faulty = (Path(each.place.source) for each in faults)
        return stamps_of([own, own.parent, *self._last_read, *faulty])
