"""One HTML file that needs no other, and runs nothing."""

import base64
from pathlib import Path

from markupsafe import Markup

from martians_sim.files.output import writing_output
from martians_sim.report.document import Document
from martians_sim.report.web.markup import Content, stylesheet, tag
from martians_sim.version import VERSION

_POLICY = "default-src 'none'; style-src 'unsafe-inline'; img-src data:"


def image(svg: bytes, alt: str) -> Markup:
    return tag("img", src=f"data:image/svg+xml;base64,{base64.b64encode(svg).decode()}", alt=alt)


def sheets(document: Document) -> Markup:
    pages = enumerate(document.svgs(), 1)
    return tag("div.sheets", (image(svg, f"Page {number} of the report") for number, svg in pages))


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
