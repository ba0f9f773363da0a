"""A text input in which the server never overwrites a keystroke that it has not yet received.

`ui.input` takes whatever text the server last had, and so drops keystrokes on a busy machine. Here
the server sends its count of keystrokes with a text, and the browser ignores it if that is behind.
"""

from collections.abc import Callable

from nicegui.elements.mixins.disableable_element import DisableableElement
from nicegui.events import GenericEventArguments


class TextBox(DisableableElement, component="text_box.js"):
    """`on_typing` is called only for the user's changes. `props` are those of Quasar's input."""

    def __init__(
        self,
        props: str = "",
        *,
        text: str = "",
        on_typing: Callable[[str], object] = lambda _: None,
    ) -> None:
        super().__init__()
        self.ignores_events_when_disabled = False  # or our count would fall behind the browser's
        self._keystrokes, self._on_typing = 0, on_typing
        self.props(f"dense outlined {props}").props["start"] = self._content = text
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
