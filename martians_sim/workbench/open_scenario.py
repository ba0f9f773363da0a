"""One open scenario, shared by its tabs. Every edit goes to the file before it is shown.

Edits are applied one at a time. Each names the version that it saw, and either succeeds or raises
`InputError`. One that succeeds but cannot be written is kept, and written as soon as it can be.
An `OpenScenario` changes only on the event loop, and does its slow work in threads.
"""

import asyncio
import contextlib
import time
from collections import deque
from collections.abc import AsyncIterator, Callable, Hashable
from pathlib import Path

from martians_sim.batch.run import Run
from martians_sim.errors import InputError
from martians_sim.files.merging import distance, merged
from martians_sim.files.output import back_up
from martians_sim.files.text import MAX_BYTES
from martians_sim.scenario.campaigns import CampaignFamily
from martians_sim.scenario.drafts import Draft, View
from martians_sim.scenario.editing import Editor
from martians_sim.words import listed
from martians_sim.workbench.batch_runner import BatchRunner, Figures
from martians_sim.workbench.conflicts import Conflict, Conflicts
from martians_sim.workbench.history import Checked, History, Version
from martians_sim.workbench.scenario_file import ScenarioFile
from martians_sim.workbench.study_task import Asking, StudyTask
from martians_sim.workbench.workspace import Workspace

_POLL_SECONDS = 0.15
"""The time between polls of the file. A change is read once two polls in a row agree."""
_RETRY = 1.0
"""Seconds between attempts to write what could not be written."""
_TEXTS_KEPT = 30
"""How many saved texts are remembered, to detect another editor saving over them."""


class OpenScenario:
    def __init__(self, workspace: Workspace, name: str) -> None:
        self.file = ScenarioFile(workspace, name)
        draft = self.file.draft(self.file.text() or "")
        self.history = History(Version(draft, "As it was opened"))
        self.view = View()
        self.now: Checked = self.history.current.checked(self.view)
        """The current version, validated in the current view."""
        self.runner = BatchRunner(self.notify_soon, self._may_narrow)
        self.studies: dict[str, StudyTask] = {}
        self.asking = Asking()
        self.watched: str | int | None = None
        """The kind or number of the campaign that Watch last told."""
        self.viewers: set[str] = set()
        """The tabs that are connected."""
        self.conflicts = Conflicts(self.file.path)
        self.read_error = ""
        """Why the file on disk cannot be read, if so."""
        self.write_error = ""
        """Why the current version could not be written, if so."""
        self._on_disk = deque([draft.text], _TEXTS_KEPT)
        """What the file has held since another program last saved it, the latest first."""
        self.waiting = 0
        """The number of edits that are not yet in the file."""
        self._busy_since = 0.0
        self._stamps = self.file.stamps(draft)
        self._latest: dict[Hashable, object] = {}
        """By origin, a token for its newest edit. Its older edits that still wait are skipped."""
        self._is_measuring_history = False
        self._edit_arrived = asyncio.Event()
        self._lock = asyncio.Lock()
        self._listeners: set[asyncio.Event] = set()
        self._watcher: asyncio.Task[None] | None = None

    async def changes(self) -> AsyncIterator[None]:
        """Yield now, and whenever there is something new to show. A slow reader skips some."""
        if self._watcher is None:
            self._watcher = asyncio.create_task(self._watch())
            self._measure()
        self._listeners.add(changed := asyncio.Event())
        try:
            while True:
                yield
                await changed.wait()
                changed.clear()
        finally:
            self._listeners.remove(changed)

    def arrive(self, tab: str) -> None:
        self.viewers.add(tab)
        if self.runner.is_stopped:
            self._measure()

    def depart(self, tab: str) -> None:
        """With no tab left, give the cores to the file that has been opened instead."""
        self.viewers.discard(tab)
        if not self.viewers:
            self.runner.stop()

    async def edits_saved(self) -> None:
        while self.waiting:
            await asyncio.sleep(_POLL_SECONDS)

    def _may_narrow(self) -> bool:
        """Whether a tab is connected, and no study needs the cores."""
        return bool(self.viewers) and not any(e.is_running for e in [*self.studies.values()])

    def notify(self) -> None:
        for listener in self._listeners:
            listener.set()

    def notify_soon(self) -> None:
        """Like `notify`, but safe to call from any thread."""
        with contextlib.suppress(RuntimeError):  # the loop has closed
            if self._watcher:
                self._watcher.get_loop().call_soon_threadsafe(self.notify)

    def figures(self, version: Version | None = None, view: View | None = None) -> Figures:
        """The results so far for that version, or else the current one. They may be empty."""
        checked = version.checks.get(view or self.view) if version else self.now
        return self.runner.figures.get(checked.rules if checked else "", Figures())

    def run(self) -> Run | None:
        """The current version's whole batch, once it is played."""
        figures = self.figures()
        if self.waiting or self.read_error or not (self.now.scenario and figures.settled):
            return None
        return figures.settled.run(self.now.scenario, figures.veteran)

    async def edit(
        self,
        label: str,
        change: Callable[[Editor], None],
        origin: Hashable = None,
        delay: float = 0,
        seen: Checked | None = None,
    ) -> bool:
        """Change the file as it now is on disk. False if a later edit of `origin` replaced it."""
        earlier, view = (seen or self.now).draft, (seen or self.now).view
        made_for = view

        def changed(draft: Draft) -> Draft:
            nonlocal made_for
            if (now := draft.nearest(view, earlier)).difficulty is None and view.difficulty:
                raise InputError(f'The difficulty "{view.difficulty}" has been removed meanwhile.')
            change(editor := Editor(draft, now, earlier))
            made_for = View() if editor.is_for_all else now
            if editor.only_for:
                made_for = made_for._replace(seats=int(editor.only_for))
            return editor.draft

        return await self._commit(label, changed, origin, delay, lambda: made_for)

    async def edit_text(
        self, base: Callable[[], str], text: str, origin: Hashable = None, delay: float = 0
    ) -> bool:
        """Save a text that started from `base()`. False if a later edit replaced it."""

        def changed(draft: Draft) -> Draft:
            if len(text.encode()) > MAX_BYTES:
                raise InputError(f"The text is past the limit of {MAX_BYTES // 10**6} MB.")
            both, has_clashed = merged(base(), text, draft.text)
            if has_clashed:
                message = "You and another editor changed the same lines. The file has yours."
                self.conflicts.add(message, base(), draft.text)
            return draft.with_text(both)

        return await self._commit("Edited as text", changed, origin, delay)

    async def go_to(self, choose: Callable[[History], Version | None]) -> None:
        """Restore the version that `choose` returns once all earlier edits are applied."""
        async with self._editing():
            await self._catch_up()
            if (version := choose(self.history)) is None:
                return
            # Its sheets and parents may have changed since.
            draft = await asyncio.to_thread(version.draft.with_text, version.draft.text)
            is_same = await asyncio.to_thread(_has_same_values, version, draft)
            if not is_same and draft.text == self.history.current.draft.text:
                raise InputError("That change was made in another file. Open it to undo it there.")
            while not await asyncio.to_thread(self._write, draft):
                await self._catch_up()
            if is_same:
                await self._show(version)
            else:
                label = f"Back to: {version.label}, with the other files as they are now"
                await self._add(Version(draft, label))

    async def set_view(self, view: View) -> None:
        async with self._editing():
            self.view = view
            await self._show(self.history.current)

    def pin(self, version: Version) -> None:
        self.history.pinned = version
        self._measure()

    def measure_history(self) -> None:
        """Until the next edit, play every version's games before the veteran crew's."""
        if not (self.waiting or self._is_measuring_history):
            self._is_measuring_history = True
            pairs = (pair for each in self.history.versions for pair in each.compared(self.view))
            if not all(self.figures(*pair).settled for pair in pairs):
                self.runner.start(self.view, self.history, all_versions=True)

    async def bring_back(self, conflict: Conflict) -> Path | None:
        """Merge it in. If that overwrites later changes, back them up and return the backup."""
        copy = None

        def changed(draft: Draft) -> Draft:
            nonlocal copy
            if conflict not in self.conflicts.open:  # a second click, or another tab's
                return draft
            both, has_clashed = merged(conflict.base, conflict.text, draft.text)
            copy = back_up(self.file.path, draft.text.encode()) if has_clashed else None
            return draft.with_text(both)

        await self._commit("Brought back what the file lacked", changed, None, 0)
        self.leave(conflict)
        return copy

    def leave(self, conflict: Conflict) -> None:
        self.conflicts.close(conflict)
        self.notify()

    async def close(self) -> None:
        await self.edits_saved()
        if self._watcher:
            self._watcher.cancel()
        if self.write_error:
            await self.read_again()
        self.runner.stop()
        for task in self.studies.values():
            task.cancel.set()

    @contextlib.asynccontextmanager
    async def _editing(self) -> AsyncIterator[None]:
        """Hold the edit lock. No game is played, and no figure is current, while any edit waits."""
        if not self.waiting:
            self._busy_since = time.time()
        self.waiting += 1
        self.runner.stop()
        self._edit_arrived.set()
        self.notify()
        try:
            async with self._lock:
                yield
        finally:
            self.waiting -= 1
            self._measure()

    def _measure(self) -> None:
        self._is_measuring_history = False
        if not self.waiting:
            self.runner.start(self.view, self.history)
        self.notify()

    async def _commit(
        self,
        label: str,
        change: Callable[[Draft], Draft],
        origin: Hashable,
        delay: float,
        view: Callable[[], View] = View,
    ) -> bool:
        ticket = self._latest[origin] = object()
        async with self._editing():
            if delay and self.waiting == 1:  # debounce, until any other edit arrives
                self._edit_arrived.clear()
                with contextlib.suppress(TimeoutError):
                    await asyncio.wait_for(self._edit_arrived.wait(), delay)
            if origin is not None and self._latest[origin] is not ticket:
                return False
            self._latest.pop(origin, None)
            while True:
                await self._catch_up()
                before = self.history.current.draft
                draft = await asyncio.to_thread(change, before)
                if draft.text == before.text:
                    return True
                if await asyncio.to_thread(self._write, draft):
                    await self._add(Version(draft, label, None, origin, self._busy_since, view()))
                    return True

    def _write(self, draft: Draft) -> bool:
        """Try to save. Return False, with nothing written, if another program changed the file."""
        if self.file.text() not in (None, self._on_disk[0]):
            return False
        try:
            self.file.write(draft.text)
        except InputError as error:
            self.write_error = f"{error} Your changes are kept, and saved as soon as they can be."
        else:
            self._on_disk.appendleft(draft.text)
            stamps, self.read_error, self.write_error = self.file.stamps(draft), "", ""
            if self.file.text() == draft.text:  # else they would hide another program's save
                self._stamps = stamps
        self.conflicts.note_unsaved(self._on_disk[0], draft.text)
        return True

    async def _add(self, version: Version) -> None:
        await asyncio.to_thread(version.checked, version.draft.nearest(self.view, self.now.draft))
        self.history.add(version)
        await self._show(version)

    async def _show(self, version: Version) -> None:
        # Keep the chosen difficulty while a typing error makes the text unreadable.
        draft = version.draft
        view = draft.nearest(self.view, self.now.draft) if draft.family else self.view
        self.now = await asyncio.to_thread(version.checked, view)
        self.history.current, self.view = version, view
        if not self.history.pinned.is_playable:
            self.history.pinned = version  # nothing can be measured against a broken one

    async def _watch(self) -> None:
        seen = self._stamps
        while True:
            await asyncio.sleep(_POLL_SECONDS)
            if self.write_error and not self.waiting:
                await self.read_again()
                await asyncio.sleep(_RETRY)
            elif self._listeners and not self.waiting:
                seen, before = self.file.stamps(self.history.current.draft), seen
                if seen == before != self._stamps:
                    await self.read_again()

    async def read_again(self) -> None:
        async with self._lock:
            before = self.now
            with contextlib.suppress(InputError):  # it is shown as `read_error`
                await self._catch_up()
                if self.write_error:
                    await asyncio.to_thread(self._write, self.history.current.draft)
            if self.now is not before:
                self._measure()
            self.notify()

    async def _catch_up(self) -> None:
        """Load other programs' changes. Raise if the file is unreadable, so it is not written."""
        current = self.history.current
        stamps, self._stamps = self._stamps, self.file.stamps(current.draft)
        try:
            text = await asyncio.to_thread(self.file.text)
        except InputError as error:
            self.read_error = str(error)
            raise
        if text is None:
            self.read_error = f"{self.file.name} has been moved or deleted. An edit saves it again."
            return
        self.read_error = ""
        if text not in (self._on_disk[0], current.draft.text):
            draft = await asyncio.to_thread(current.draft.with_text, text)
            await asyncio.to_thread(self._notice_overwriting, text)
            await self._add(Version(draft, "Changed in another editor"))
        elif stamps != self._stamps:
            draft = await asyncio.to_thread(current.draft.with_text, current.draft.text)
            if not await asyncio.to_thread(_has_same_values, current, draft):
                await self._add(Version(draft, _what_changed(current.draft, draft)))
        if text != self._on_disk[0]:
            self._on_disk = deque([text], _TEXTS_KEPT)
        if text == self.now.draft.text:
            self.write_error = ""
            self.conflicts.note_unsaved(text, text)

    def _notice_overwriting(self, text: str) -> None:
        """Add a conflict if another editor's `text` is based on an older version than ours."""
        current = self.history.current
        base = min(self._on_disk, key=lambda each: distance(each, text))
        if base != current.draft.text:
            message = "Another editor saved this file without the latest changes made here."
            self.conflicts.add(message, base, current.draft.text)


def _what_changed(old: Draft, new: Draft) -> str:
    """The label of a version that has the same text as the one before."""
    before, now = (
        e.family.missions if isinstance(e.family, CampaignFamily) else [] for e in (old, new)
    )
    read = [each.as_read() for each in before]
    if before and (names := [each.name for each in now if each.as_read() not in read]):
        return f"{listed(names)} changed"
    return "A mission changed" if before or now else "A sheet or a parent file changed"


def _has_same_values(version: Version, draft: Draft) -> bool:
    return version.draft.says == draft.says
