"""Small parts that every screen uses. A designer's text goes in as text, or as escaped `Markup`."""

from collections.abc import Callable
from typing import Any, TypeVar

from nicegui import ui
from nicegui.elements.mixins.text_element import TextElement

from martians_sim.report.web.markup import joined
from martians_sim.workbench.rule_book import with_links

E = TypeVar("E", bound=ui.element)

_REMOVING = ("close", "delete_outline")


def box(classes: str = "", tag: str = "div", text: str = "") -> ui.element:
    return (TextElement(tag=tag, text=text) if text else ui.element(tag)).classes(classes)


def set_class(element: ui.element, name: str, is_on: bool) -> None:
    element.classes(name if is_on else "", remove=name)


def dropdown(options: dict[Any, str], **settings: Any) -> ui.select:
    return ui.select(options, **settings).props("dense outlined options-dense")


def labelled(element: E, label: str, *, tip: bool = False) -> E:
    """Set the accessible name. `props("…")` is avoided, since it would parse a name's quotes."""
    for key in ("aria-label", *["title"] * tip):
        if element.props.get(key) != label:
            element.props[key] = label
    return element


def button(
    text: str, on_click: Callable[..., Any], classes: str = "", icon: str | None = None
) -> ui.button:
    """A text button. `classes` is its CSS class, such as "main" or "chip"."""
    made = ui.button(text, on_click=on_click, icon=icon, color=None)
    return made.props("no-caps unelevated dense :ripple=false").classes(f"press {classes}")


def icon_button(icon: str, label: str, on_click: Callable[..., Any]) -> ui.button:
    """An icon button. One that removes ignores a double click, which would hit the next row too."""
    made = ui.button(icon=icon, color=None).props("flat round dense size=sm")
    once = "event.detail < 2 &&" * (icon in _REMOVING)
    made.on("click", on_click, js_handler=f"(event) => {once} emit()")
    return labelled(made.classes("sign"), label, tip=True)


def heading(title: str, note: str = "") -> None:
    with box("heading"):
        box("", "h2", title)
        if note:
            Html().classes("note").show(joined(with_links(note)))


class Html(ui.html):
    """Markup, which is sent to the browser again only when it changes."""

    def __init__(self, tag: str = "div") -> None:
        super().__init__("", tag=tag)

    def show(self, markup: str) -> "Html":
        self.content = str(markup)
        return self


class Command:
    """The command that gives the same figures, to copy."""

    def __init__(self, label: str = "The same in a terminal") -> None:
        with box("command") as self.root:
            ui.label(label).classes("note")
            self._text = TextElement(tag="code", text="")
            icon_button("content_copy", "Copy the command", self._copy)
        self.show("")

    def show(self, command: str) -> None:
        self._text.text = command
        self.root.set_visibility(bool(command))

    def _copy(self) -> None:
        ui.clipboard.write(self._text.text)
        ui.notify("Copied.")
