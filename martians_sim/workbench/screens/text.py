"""The file as text, saved as it is typed."""

import asyncio
from typing import Any

from nicegui import ui

from martians_sim.workbench.history import Checked
from martians_sim.workbench.screens.tab import Screen, Tab
from martians_sim.workbench.screens.widgets import box, heading

_PAUSE = 0.4


class _Page:
    """An editor, and the text from which what is typed in it starts."""

    def __init__(self, tab: Tab, text: str) -> None:
        self._tab, self.saved = tab, text
        self.typing = 0
        self.editor = ui.codemirror(
            text, language="TOML", theme="githubLight", line_wrapping=True, on_change=self._typed
        )
        name = "setAttribute('aria-label', 'The scenario as text')"
        found = f"getHtmlElement({self.editor.id})?.querySelector('.cm-content')"
        tab.client.run_javascript(
            f"let tries = 100; (function name() {{ const found = {found}; "
            f"found ? found.{name} : tries-- && setTimeout(name, 100); }})()"
        )

    async def _typed(self) -> None:
        text = self.editor.value
        self.typing += 1
        try:
            work = self._tab.desk.edit_text(lambda: self.saved, text, self, _PAUSE)
            if await self._tab.attempt(work):
                self.saved = text
        finally:
            self.typing -= 1


class TextScreen(Screen):
    def __init__(self, tab: Tab) -> None:
        super().__init__(tab)
        heading(
            "Text", "The file itself, saved as you type. To leave it by keyboard: Esc, then Tab."
        )
        self._holder = box("source")
        self._page: _Page | None = None
        self._marked: Checked | None = None
        self._top = 1

    async def refresh(self) -> None:
        checked, page = self.desk.now, self._page
        if page and (page.typing or page.editor.value != page.saved):
            return
        # The browser sends only its changes, so an editor whose text we set could fall out of step.
        if page is None or page.saved != checked.draft.text:
            with self._holder.clear():
                self._page = page = _Page(self.tab, checked.draft.text)
            page.editor.on_viewport_change(self._scrolled)
            self._marked, self.tab.line = None, self.tab.line or self._top
        if self._marked is not checked:
            await self._mark(page, checked)
        if line := self.tab.line:
            self.tab.line = None
            with self._holder:
                lines = checked.draft.text.count("\n") + 1
                ui.timer(0.3, lambda: page.editor.reveal_line(min(line, lines)), once=True)

    def _scrolled(self, event: Any) -> None:
        self._top = (event.from_line + event.to_line) // 2 if event.from_line > 1 else 1

    async def _mark(self, page: _Page, checked: Checked) -> None:
        warnings = await asyncio.to_thread(lambda: checked.warnings)
        if page.editor.value != checked.draft.text:
            return
        self._marked, lines = checked, checked.draft.text.split("\n")
        marks: list[dict[str, Any]] = []
        for kind, problems in (("error", checked.errors), ("warning", warnings)):
            for problem in problems:
                line = problem.place.line
                if line and problem.place.source == str(checked.draft.path):
                    end = len("\n".join(lines[:line]))
                    words = f"{problem.key} {problem.message}".strip()
                    marks.append({"kind": "line", "line": line, "class": f"has-{kind}"})
                    marks.append({"kind": "widget", "position": end, "text": words, "class": kind})
        page.editor.decorations = marks
