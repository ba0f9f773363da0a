"""A box to type in, where a keystroke always wins over a text that crosses it on the way.

`ui.input` takes whatever text the server last had, and so drops keystrokes on a busy machine.
"""

from collections.abc import Callable

from nicegui.elements.mixins.disableable_element import DisableableElement
from nicegui.events import GenericEventArguments


class TextBox(DisableableElement, component="text_box.js"):
    """`on_typing` hears only the designer. `look` holds Quasar's props for an input."""

    def __init__(
        self, look: str = "", *, text: str = "", on_typing: Callable[[str], object] = lambda _: None
    ) -> None:
        super().__init__()
        self.ignores_events_when_disabled = False  # or the two counts would part
        self._keystrokes, self._on_typing = 0, on_typing
        self.props(f"dense outlined {look}").props["start"] = self._content = text
        self.on("typed", self._typed)

    @property
    def text(self) -> str:
        return self._content

    @text.setter
    def text(self, text: str) -> None:
        if text != self._content:
            self.props["start"] = self._content = text
            self.run_method("offer", text, self._keystrokes)

    def _typed(self, event: GenericEventArguments) -> object:
        self._content, self._keystrokes = event.args
        return self._on_typing(self._content)
