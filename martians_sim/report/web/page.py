"""One HTML file that needs no other, and runs nothing."""

import io
from collections.abc import Iterable
from pathlib import Path

from markupsafe import Markup
from matplotlib.figure import Figure

from martians_sim.files.output import writing_output
from martians_sim.report.theme import themed
from martians_sim.report.web.markup import Content, stylesheet, tag
from martians_sim.version import VERSION

_POLICY = "default-src 'none'; style-src 'unsafe-inline'; img-src data:"


def svg(figure: Figure) -> Markup:
    """matplotlib escapes the text."""
    text = io.StringIO()
    with themed():
        figure.savefig(
            text, format="svg", metadata=dict.fromkeys(("Creator", "Date", "Format", "Type"))
        )
    return Markup(text.getvalue()[text.getvalue().index("<svg") :])


def sheets(pages: Iterable[Figure]) -> Markup:
    return tag("div.sheets", (tag("figure", svg(page)) for page in pages))


def save_page(path: Path, title: str, body: Content) -> None:
    head = (
        tag("meta", charset="utf-8"),
        tag("meta", http_equiv="Content-Security-Policy", content=_POLICY),
        tag("meta", name="viewport", content="width=device-width, initial-scale=1"),
        tag("title", title),
        tag("style", Markup(stylesheet())),
    )
    foot = tag("footer.note", f"Made with martians-sim {VERSION}.")
    page = tag("html", tag("head", head), tag("body", tag("main.report", body, foot)), lang="en")
    with writing_output(path) as draft:
        draft.write_text(f"<!doctype html>\n{page}\n", encoding="utf-8")
