"""One browser tab's state, and the base class of the screens that it shows."""

import json
from collections.abc import Awaitable, Callable, Hashable
from dataclasses import dataclass
from typing import Any, TypeVar
from urllib.parse import urlencode

from nicegui import ui

from martians_sim.errors import InputError
from martians_sim.files.tree import KeyPath
from martians_sim.phrases import Phrase
from martians_sim.scenario.editing import Editor
from martians_sim.words import capitalised
from martians_sim.workbench.fields import Form, FormHints
from martians_sim.workbench.history import Checked
from martians_sim.workbench.open_scenario import OpenScenario

T = TypeVar("T")
HintsFor = Callable[[Checked], FormHints | None]
"""Gives None for a version that has no forms."""

# By the time this runs, the designer may be typing in a field. Only a field may take that focus.
_FOCUS = """((found) => {
    const isField = (each) => each?.matches("input, textarea");
    if (isField(document.activeElement) && !isField(found)) return;
    found?.focus();
    found?.select?.();
})"""


class Tab:
    form: Form
    """The form last drawn. It is set only once a screen of forms has been shown."""

    def __init__(
        self, opened: OpenScenario, go: Callable[[str], None], hints_for: HintsFor
    ) -> None:
        self.opened, self.go, self.hints_for = opened, go, hints_for
        self.client = ui.context.client
        self.overlay = ui.element()
        """Where a dialog goes."""
        self.expanded: set[KeyPath] = set()
        """The ids of the expanded entries, and of keys that are shown with no value as yet."""
        self.to_focus: KeyPath | None = None
        """The id of the field to put the cursor in, once it is shown."""
        self.line: int | None = None
        """The line to scroll to, once the text screen is shown."""
        self.redraws = 0
        self.has_unsaved_text = False

    def redraw(self) -> None:
        self.redraws += 1
        self.opened.notify()

    def reveal(self, path: KeyPath) -> None:
        """Expand and focus a key of the latest version, which may not be drawn yet."""
        self.to_focus = id_ = self.opened.now.draft.identify(path)
        self.expanded |= {id_[:depth] for depth in range(1, len(id_) + 1)}
        self.redraw()

    def focus(self, element: ui.element, selector: str) -> None:
        found = f"getHtmlElement({element.id})?.querySelector({json.dumps(selector)})"
        self.client.run_javascript(f"setTimeout(() => {_FOCUS}({found}), 30)")

    async def attempt(self, work: Awaitable[T]) -> T | None:
        """Await the work. On an `InputError`, show the message and return None."""
        try:
            return await work
        except InputError as error:
            self.say(error.message, is_bad=True)
            return None

    async def edit(
        self,
        label: str,
        change: Callable[[Editor], None],
        origin: Hashable = None,
        delay: float = 0,
        seen: Checked | None = None,
    ) -> bool:
        """Edit, or return False. `editor.follow` takes paths of `seen`, or else of the form."""
        editors: list[Editor] = []

        def noted(editor: Editor) -> None:
            editors.append(editor)
            change(editor)

        seen = seen or self.form.checked
        outcome = await self.attempt(self.opened.edit(label, noted, origin, delay, seen))
        self.redraw()  # a refusal or a quick undo keeps the version, but a field must be reset
        if outcome is None:
            return False
        if editors and (size := editors[-1].only_for):
            self.say(
                f"A crew of {size} has its own value for that, so it has changed only for them."
            )
        return True

    async def open_file(self, file: str, screen: str = "", *, comes_back: bool = False) -> None:
        """Go to another file, once this one's edits are saved. Its page can lead back here."""
        opened = self.opened
        await opened.edits_saved()
        try:
            address = {"file": opened.file.workspace.name_of(file), "screen": screen}
            if self.has_unsaved_text:
                raise InputError("This text could not be saved. Mend it, or undo your typing.")
        except InputError as error:
            self.say(error.message, is_bad=True)
            return
        address["back"] = opened.file.name * comes_back
        self.client.open(f"/?{urlencode({key: each for key, each in address.items() if each})}")

    async def add_difficulty(self, name: str) -> bool:
        """Make a difficulty, and choose it."""
        label, opened = f"Difficulty {name} added", self.opened
        if is_made := await self.edit(label, lambda e: e.start_difficulty(name), seen=opened.now):
            await opened.set_view(opened.view._replace(difficulty=name))
        return is_made

    def in_words(self, text: str) -> str:
        """A message as the forms put it. With no forms, the file's own words are the right ones."""
        hints = self.hints_for(self.opened.now) if isinstance(text, Phrase) else None
        return capitalised(hints.say(text)) if hints else text

    def say(self, message: str, *, is_bad: bool = False) -> None:
        if not self.client.is_deleted:
            with self.client:
                style: dict[str, Any] = {"type": "negative", "timeout": 9000} if is_bad else {}
                ui.notify(self.in_words(message), multi_line=True, **style)


class Screen:
    """The page's main area. It is built once, and refreshed when the open scenario changes."""

    def __init__(self, tab: Tab) -> None:
        self.tab, self.opened = tab, tab.opened

    async def refresh(self) -> None:
        pass


@dataclass(frozen=True)
class MenuItem:
    """A screen's place in the menu. `keys` are those of the scenario that it holds."""

    name: str
    title: str
    icon: str
    screen: Callable[[Tab], Screen]
    keys: tuple[KeyPath, ...] = ()
