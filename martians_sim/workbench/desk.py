"""One open scenario, shared by its tabs. Every edit goes to the file before it is shown.

An edit names the version that it saw, takes its turn, and is answered: it is made, or it raises
`InputError`. One that is made but cannot be written is kept, and written as soon as it can be.
A desk changes only on the event loop, and does its slow work in threads.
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
from martians_sim.files.output import set_aside
from martians_sim.files.text import MAX_BYTES
from martians_sim.scenario.drafts import Draft, View
from martians_sim.scenario.editing import Editor
from martians_sim.workbench.conflicts import Conflict, Conflicts
from martians_sim.workbench.history import Checked, History, Version
from martians_sim.workbench.inquiries import Inquiry
from martians_sim.workbench.monitor import Figures, Monitor
from martians_sim.workbench.scenario_file import ScenarioFile
from martians_sim.workbench.workspace import Workspace

_GLANCE = 0.15
"""Seconds between looks at the disk. A change is read once it has lasted for two."""
_RETRY = 1.0
"""Seconds between attempts to write what could not be written."""
_RECALLED = 30
"""The edits that another editor can be found to have saved over."""


class Desk:
    def __init__(self, workspace: Workspace, name: str) -> None:
        self.file = ScenarioFile(workspace, name)
        draft = self.file.draft(self.file.text() or "")
        self.history = History(Version(draft, "As it was opened"))
        self.view = View()
        self.now: Checked = self.history.current.checked(self.view)
        self.monitor = Monitor(self.notify_soon, self._is_left_alone)
        self.inquiries: dict[str, Inquiry] = {}
        self.viewers: set[str] = set()
        """The tabs that are connected."""
        self.conflicts = Conflicts(self.file.path)
        self.trouble = ""
        """Why the file on disk cannot be read, if so."""
        self.unsaved = ""
        """Why the current version could not be written, if so."""
        self._on_disk = deque([draft.text], _RECALLED)
        """What the file has held since another program last saved it, the latest first."""
        self.waiting = 0
        """Edits that are not yet in the file."""
        self._busy_since = 0.0
        self._stamps = self.file.stamps(draft)
        self._latest: dict[Hashable, object] = {}
        self._is_measuring_history = False
        self._hurry = asyncio.Event()
        self._turn = asyncio.Lock()
        self._listeners: set[asyncio.Event] = set()
        self._watcher: asyncio.Task[None] | None = None

    async def changes(self) -> AsyncIterator[None]:
        """Now, and whenever there is something new to show. A slow reader skips some."""
        if self._watcher is None:
            self._watcher = asyncio.create_task(self._watch())
            self._measure()
        self._listeners.add(news := asyncio.Event())
        try:
            while True:
                yield
                await news.wait()
                news.clear()
        finally:
            self._listeners.remove(news)

    def _is_left_alone(self) -> bool:
        """Whether it is in view, and no study wants the cores."""
        return bool(self.viewers) and not any(e.is_running for e in [*self.inquiries.values()])

    def notify(self) -> None:
        for listener in self._listeners:
            listener.set()

    def notify_soon(self) -> None:
        """From any thread."""
        with contextlib.suppress(RuntimeError):  # the loop has closed
            if self._watcher:
                self._watcher.get_loop().call_soon_threadsafe(self.notify)

    def figures(self, version: Version | None = None) -> Figures:
        """Of the current version, unless another is named. They may be empty as yet."""
        checked = version.checks.get(self.view) if version else self.now
        return self.monitor.figures.get(checked.rules if checked else "", Figures())

    def run(self) -> Run | None:
        """The current version's whole batch, once it is played."""
        figures = self.figures()
        if self.waiting or self.trouble or not (self.now.scenario and figures.settled):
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
        """Change the file as it now is on disk. A later edit of the same `origin` overtakes it."""
        earlier, view = (seen or self.now).draft, (seen or self.now).view

        def changed(draft: Draft) -> Draft:
            if (now := draft.nearest(view, earlier)).difficulty is None and view.difficulty:
                raise InputError(f'The difficulty "{view.difficulty}" has been removed meanwhile.')
            change(editor := Editor(draft, now, earlier))
            return editor.draft

        return await self._commit(label, changed, origin, delay)

    async def edit_text(
        self, base: Callable[[], str], text: str, origin: Hashable = None, delay: float = 0
    ) -> bool:
        """Save a text that started from `base()`. False if a later one has overtaken it."""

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
        """The version is chosen once all earlier edits are in."""
        async with self._editing():
            await self._catch_up()
            if (version := choose(self.history)) is None:
                return
            # Its sheets and parents may have changed since.
            draft = await asyncio.to_thread(version.draft.with_text, version.draft.text)
            while not await asyncio.to_thread(self._write, draft):
                await self._catch_up()
            if await asyncio.to_thread(_reads_as, version, draft):
                await self._show(version)
            else:
                await self._add(Version(draft, f"Back to: {version.label}"))

    async def look_at(self, view: View) -> None:
        async with self._editing():
            self.view = view
            await self._show(self.history.current)

    def pin(self, version: Version) -> None:
        self.history.pinned = version
        self._measure()

    def measure_history(self) -> None:
        """For as long as no edit comes, every version's figures go before the veteran's."""
        if not (self.waiting or self._is_measuring_history):
            self._is_measuring_history = True
            if not all(self.figures(each).settled for each in self.history.versions):
                self.monitor.start(self.view, self.history, all_of_it=True)

    async def bring_back(self, conflict: Conflict) -> Path | None:
        """Merge it in. If later changes to the same lines give way, they are kept in that file."""
        copy = None

        def changed(draft: Draft) -> Draft:
            nonlocal copy
            if conflict not in self.conflicts.open:  # a second click, or another tab's
                return draft
            both, has_clashed = merged(conflict.base, conflict.text, draft.text)
            copy = set_aside(self.file.path, draft.text.encode()) if has_clashed else None
            return draft.with_text(both)

        await self._commit("Brought back what the file lacked", changed, None, 0)
        self.leave(conflict)
        return copy

    def leave(self, conflict: Conflict) -> None:
        self.conflicts.close(conflict)
        self.notify()

    async def close(self) -> None:
        while self.waiting:
            await asyncio.sleep(_GLANCE)
        if self._watcher:
            self._watcher.cancel()
        if self.unsaved:
            await self.read_again()
        self.monitor.stop()
        for inquiry in self.inquiries.values():
            inquiry.cancel.set()

    @contextlib.asynccontextmanager
    async def _editing(self) -> AsyncIterator[None]:
        """No game is played, and no figure is current, until the last waiting edit is in."""
        if not self.waiting:
            self._busy_since = time.time()
        self.waiting += 1
        self.monitor.stop()
        self._hurry.set()
        self.notify()
        try:
            async with self._turn:
                yield
        finally:
            self.waiting -= 1
            self._measure()

    def _measure(self) -> None:
        self._is_measuring_history = False
        if not self.waiting:
            self.monitor.start(self.view, self.history)
        self.notify()

    async def _commit(
        self, label: str, change: Callable[[Draft], Draft], origin: Hashable, delay: float
    ) -> bool:
        ticket = self._latest[origin] = object()
        async with self._editing():
            if delay and self.waiting == 1:  # for the next keystroke, or any other edit
                self._hurry.clear()
                with contextlib.suppress(TimeoutError):
                    await asyncio.wait_for(self._hurry.wait(), delay)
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
                    await self._add(Version(draft, label, origin=origin, made=self._busy_since))
                    return True

    def _write(self, draft: Draft) -> bool:
        """False if the file has just been changed by another program."""
        if self.file.text() not in (None, self._on_disk[0]):
            return False
        try:
            self.file.write(draft.text)
        except InputError as error:
            self.unsaved = f"{error} Your changes are kept, and saved as soon as they can be."
        else:
            self._on_disk.appendleft(draft.text)
            stamps, self.trouble, self.unsaved = self.file.stamps(draft), "", ""
            if self.file.text() == draft.text:  # or they would hide what another program just saved
                self._stamps = stamps
        self.conflicts.note_unsaved(self._on_disk[0], draft.text)
        return True

    async def _add(self, version: Version) -> None:
        await asyncio.to_thread(version.checked, version.draft.nearest(self.view, self.now.draft))
        self.history.add(version)
        await self._show(version)

    async def _show(self, version: Version) -> None:
        # A slip in the text view must not cost the designer the difficulty that they chose.
        draft = version.draft
        view = draft.nearest(self.view, self.now.draft) if draft.family else self.view
        self.now = await asyncio.to_thread(version.checked, view)
        self.history.current, self.view = version, view
        if not self.history.pinned.is_playable:
            self.history.pinned = version  # nothing can be measured against a broken one

    async def _watch(self) -> None:
        seen = self._stamps
        while True:
            await asyncio.sleep(_GLANCE)
            if self.unsaved and not self.waiting:
                await self.read_again()
                await asyncio.sleep(_RETRY)
            elif self._listeners and not self.waiting:
                seen, before = self.file.stamps(self.history.current.draft), seen
                if seen == before != self._stamps:
                    await self.read_again()

    async def read_again(self) -> None:
        async with self._turn:
            before = self.now
            with contextlib.suppress(InputError):  # it is shown as `trouble`
                await self._catch_up()
                if self.unsaved:
                    await asyncio.to_thread(self._write, self.history.current.draft)
            if self.now is not before:
                self._measure()
            self.notify()

    async def _catch_up(self) -> None:
        """Take in what other programs have done. A file that cannot be read is never written."""
        current = self.history.current
        stamps, self._stamps = self._stamps, self.file.stamps(current.draft)
        try:
            text = await asyncio.to_thread(self.file.text)
        except InputError as error:
            self.trouble = str(error)
            raise
        if text is None:
            self.trouble = f"{self.file.name} has been moved or deleted. An edit saves it again."
            return
        self.trouble = ""
        if text not in (self._on_disk[0], current.draft.text):
            draft = await asyncio.to_thread(current.draft.with_text, text)
            await asyncio.to_thread(self._notice_overwriting, text)
            await self._add(Version(draft, "Changed in another editor"))
        elif stamps != self._stamps:
            draft = await asyncio.to_thread(current.draft.with_text, current.draft.text)
            if not await asyncio.to_thread(_reads_as, current, draft):
                await self._add(Version(draft, "A sheet or a parent file changed"))
        if text != self._on_disk[0]:
            self._on_disk = deque([text], _RECALLED)
        if text == self.now.draft.text:
            self.unsaved = ""
            self.conflicts.note_unsaved(text, text)

    def _notice_overwriting(self, text: str) -> None:
        """An editor that had an older version open has saved over the edits made here since."""
        current = self.history.current
        base = min(self._on_disk, key=lambda each: distance(each, text))
        if base != current.draft.text:
            message = "Another editor saved this file without the latest changes made here."
            self.conflicts.add(message, base, current.draft.text)


def _reads_as(version: Version, draft: Draft) -> bool:
    return version.draft.says == draft.says
