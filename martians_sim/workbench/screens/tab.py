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
        """The entries that are open, and the keys that are shown with no value as yet."""
        self.wanted: KeyPath | None = None
        """The field to put the cursor in, once it is shown."""
        self.line: int | None = None
        """The same, for the text."""
        self.redraws = 0
        self.steps = 0
        """Undos and redos. Each ends the typing that went before it."""

    def redraw(self) -> None:
        self.redraws += 1
        self.desk.notify()

    def toggle(self, path: KeyPath) -> None:
        self.opened ^= {self.desk.now.follow(path)}

    def reveal(self, path: KeyPath) -> None:
        self.opened |= {path[:depth] for depth in range(1, len(path) + 1)}
        self.wanted = path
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
    ) -> bool:
        """False if it was refused."""
        editors: list[Editor] = []

        def noted(editor: Editor) -> None:
            editors.append(editor)
            change(editor)

        outcome = await self.attempt(self.desk.edit(label, noted, origin, delay))
        self.redraw()  # after a refusal or a quick undo, the version is as it was but a field isn't
        if outcome is None:
            return False
        if editors and (size := editors[-1].only_for):
            self.say(
                f"A crew of {size} has its own value for that, so it has changed only for them."
            )
        return True

    def follow_renamings(self) -> None:
        follow = self.desk.now.follow
        renamed = set(map(follow, self.opened))
        self.opened.clear()
        self.opened |= renamed
        self.wanted = self.wanted and follow(self.wanted)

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
