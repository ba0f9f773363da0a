"""The file as text, saved as it is typed."""

import asyncio
import json
from collections import defaultdict
from collections.abc import Callable
from typing import Any, Self

from nicegui import ui
from nicegui.events import GenericEventArguments

from martians_sim.workbench.history import Checked
from martians_sim.workbench.tab import Screen, Tab
from martians_sim.workbench.widgets.basic import box, heading

_PAUSE = 0.4


# Setting the text from here could take back a keystroke that is on its way. The browser is asked
# to make the change itself, if it still has the text that we think it has.
_CATCH_UP = """((view, old, text) => {
    if (view?.state.doc.toString() !== old) return;
    let from = 0, kept = 0;
    while (from < old.length && old[from] === text[from]) from++;
    const room = Math.min(old.length, text.length) - from;
    while (kept < room && old.at(-1 - kept) === text.at(-1 - kept)) kept++;
    if (/[\\uD800-\\uDBFF]/.test(old[from - 1] ?? "")) from--;
    if (kept && /[\\uDC00-\\uDFFF]/.test(old.at(-kept))) kept--;
    const insert = text.slice(from, text.length - kept);
    view.dispatch({ changes: { from, to: old.length - kept, insert } });
})"""
_LABEL = """(function name(tries) {
    const found = document.querySelector(".cm-content");
    if (found) found.setAttribute("aria-label", "The scenario as text");
    else if (tries) setTimeout(name, 100, tries - 1);
})(300)"""


_SEND = """((id) => () => {
    const parts = getElement(id).editor.state.doc.toString().match(/[^]{1,50000}/gu) ?? [""];
    parts.forEach((part, index) => emit(index, parts.length, part));
})"""


class _Editor(ui.codemirror):
    """An editor that sends its whole text in chunks. NiceGUI's drops any change of over 1 MB."""

    def __init__(self, text: str, on_typing: Callable[[], object]) -> None:
        self.text, self._parts, self._on_typing = text, list[str](), on_typing
        super().__init__(text, language="TOML", theme="githubLight", line_wrapping=True)

    def on(self, type: str, *arguments: Any, **named: Any) -> Self:
        if type == "update:value":
            return super().on(type, self._receive, js_handler=f"{_SEND}({self.id})")
        return super().on(type, *arguments, **named)

    def _receive(self, event: GenericEventArguments) -> object:
        index, count, part = event.args
        self._parts = [*self._parts[:index], part]
        if len(self._parts) < count:
            return None
        with self.props.suspend_updates():
            self.text = self.props["value"] = "".join(self._parts)
        return self._on_typing()


class TextScreen(Screen):
    def __init__(self, tab: Tab) -> None:
        super().__init__(tab)
        heading(
            "Text", "The file itself, saved as you type. To leave it by keyboard: Esc, then Tab."
        )
        self._saved = self.opened.now.draft.text
        """The editor's text when it last matched a save: the base of a three-way merge."""
        self._typing = 0
        """The number of this editor's edits that are still waiting."""
        self._marked: Checked | None = None
        with box("source") as self._holder:
            self._editor = _Editor(self._saved, self._typed)
        tab.client.run_javascript(_LABEL)

    async def _typed(self) -> None:
        text = self._editor.text
        if text == self.opened.now.draft.text and not self._typing:  # the echo of `_CATCH_UP`
            self._saved, self.tab.has_unsaved_text = text, False
            self.opened.notify()
            return
        self._typing += 1
        try:
            edit = self.opened.edit_text(lambda: self._saved, text, self, _PAUSE)
            if is_made := await self.tab.attempt(edit):
                self._saved = text
            self.tab.has_unsaved_text = is_made is None
        finally:
            self._typing -= 1

    async def refresh(self) -> None:
        checked, editor = self.opened.now, self._editor
        if self._typing or editor.text != self._saved:
            return
        if self._saved != checked.draft.text:
            texts = json.dumps([self._saved, checked.draft.text])
            self.tab.client.run_javascript(
                f"{_CATCH_UP}(getElement({editor.id})?.editor, ...{texts})"
            )
        elif self._marked is not checked:
            await self._mark(checked)
        if line := self.tab.line:
            self.tab.line = None
            with self._holder:
                lines = editor.text.count("\n") + 1
                ui.timer(0.3, lambda: editor.reveal_line(min(line, lines)), once=True)

    async def _mark(self, checked: Checked) -> None:
        warnings = await asyncio.to_thread(lambda: checked.warnings)
        if self._editor.text != checked.draft.text:
            return
        self._marked, said = checked, defaultdict[int, list[str]](list)
        for problem in (*checked.errors, *warnings):
            if problem.place.line and problem.place.source == str(checked.draft.path):
                said[problem.place.line].append(f"{problem.key} {problem.message}".strip())
        # Messages go in an attribute, since the editor could mistake an element for typed text.
        css = "has-error" if checked.errors else "has-warning"
        marks = [
            {"kind": "line", "line": line, "class": css, "attributes": {"title": "\n".join(words)}}
            for line, words in said.items()
        ]
        # Setting `decorations` would also send our text, over any keystroke that is on its way.
        self._editor.run_method("setDecorations", marks)
