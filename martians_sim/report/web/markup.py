"""Building HTML in which every text is escaped, unless it is `Markup` already."""

from collections.abc import Iterable
from importlib import resources

from markupsafe import Markup, escape

from martians_sim.report import palette

Content = str | int | None | Iterable["Content"]


def tag(name: str, /, *content: Content, **attributes: object) -> Markup:
    """`tag("p.note", text, aria_label="A note")`. None or False leaves an attribute out."""
    name, *classes = name.split(".")
    given = {"class": " ".join(filter(None, classes)) or None, **attributes}
    written = "".join(
        f' {key.rstrip("_").replace("_", "-")}="{escape(value)}"'
        for key, value in given.items()
        if value is not None and value is not False
    )
    end = "" if name in ("img", "input", "meta") else f"</{name}>"
    return Markup(f"<{name}{written}>{joined(content)}{end}")


def joined(content: Content) -> Markup:
    if content is None or isinstance(content, str | int):
        return escape("" if content is None else content)
    return Markup("").join(map(joined, content))


def stylesheet() -> str:
    """With the palette as variables, such as `--ink`."""
    named = vars(palette).items()
    colours = (f"--{k.lower()}: {v};" for k, v in named if k.isupper() and isinstance(v, str))
    files = resources.files(__name__.rpartition(".")[0])
    sheets = (files.joinpath(name).read_text("utf-8") for name in ("style.css", "board.css"))
    return "\n".join([f":root {{ {' '.join(colours)} }}", *sheets])
