"""One browser tab's hold on a desk, and what every screen is."""

import json
from collections.abc import Awaitable, Callable, Hashable
from dataclasses import dataclass
from typing import Any, TypeVar

from nicegui import ui

from martians_sim.errors import InputError
from martians_sim.files.tree import KeyPath
from martians_sim.scenario.editing import Editor
from martians_sim.workbench.desk import Desk
from martians_sim.workbench.forms.fields import Form
from martians_sim.workbench.history import Checked

T = TypeVar("T")

# By the time it is asked for, the designer may be typing elsewhere.
_FOCUS = """((found) => {
    const isField = (each) => each?.matches("input, textarea");
    if (isField(document.activeElement) && !isField(found)) return;
    found?.focus();
    found?.select?.();
})"""


class Tab:
    form: Form
    """Of the current version, while a screen of forms is shown."""

    def __init__(self, desk: Desk, go: Callable[[str], None]) -> None:
        self.desk, self.go = desk, go
        self.client = ui.context.client
        self.overlay = ui.element()
        """Where a dialog goes."""
        self.opened: set[KeyPath] = set()
        """The ids of the entries that are open, and of keys that are shown with no value as yet."""
        self.wanted: KeyPath | None = None
        """The id of the field to put the cursor in, once it is shown."""
        self.line: int | None = None
        """The same, for the text."""
        self.redraws = 0
        self.has_unsaved_text = False

    def redraw(self) -> None:
        self.redraws += 1
        self.desk.notify()

    def toggle(self, path: KeyPath) -> None:
        self.opened ^= {self.form.identify(path)}

    def reveal(self, path: KeyPath) -> None:
        """The path is of the latest version, which may not be drawn yet."""
        self.wanted = id_ = self.desk.now.draft.identify(path)
        self.opened |= {id_[:depth] for depth in range(1, len(id_) + 1)}
        self.redraw()

    def focus(self, element: ui.element, selector: str) -> None:
        found = f"getHtmlElement({element.id})?.querySelector({json.dumps(selector)})"
        self.client.run_javascript(f"setTimeout(() => {_FOCUS}({found}), 30)")

    async def attempt(self, work: Awaitable[T]) -> T | None:
        """None if it was refused, and then the designer is told why."""
        try:
            return await work
        except InputError as error:
            self.say(str(error), is_bad=True)
            return None

    async def edit(
        self,
        label: str,
        change: Callable[[Editor], None],
        origin: Hashable = None,
        delay: float = 0,
        seen: Checked | None = None,
    ) -> bool:
        """False if it was refused. `editor.follow` takes paths of `seen`, or else of the form."""
        editors: list[Editor] = []

        def noted(editor: Editor) -> None:
            editors.append(editor)
            change(editor)

        seen = seen or self.form.checked
        outcome = await self.attempt(self.desk.edit(label, noted, origin, delay, seen))
        self.redraw()  # after a refusal or a quick undo, the version is as it was but a field isn't
        if outcome is None:
            return False
        if editors and (size := editors[-1].only_for):
            self.say(
                f"A crew of {size} has its own value for that, so it has changed only for them."
            )
        return True

    def say(self, message: str, *, is_bad: bool = False) -> None:
        if not self.client.is_deleted:
            with self.client:
                look: dict[str, Any] = {"type": "negative", "timeout": 9000} if is_bad else {}
                ui.notify(message, multi_line=True, **look)


class Screen:
    """It builds its parts when it is made, and is refreshed whenever the desk has news."""

    def __init__(self, tab: Tab) -> None:
        self.tab, self.desk = tab, tab.desk

    async def refresh(self) -> None:
        pass


@dataclass(frozen=True)
class Door:
    """A screen's place in the menu. `keys` are those of the scenario that it holds."""

    name: str
    title: str
    icon: str
    screen: Callable[[Tab], Screen]
    keys: tuple[KeyPath, ...] = ()
