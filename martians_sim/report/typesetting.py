"""Running Typst: to set a document, and to measure what Python must know the size of."""

import json
import logging
from collections.abc import Sequence
from functools import cache
from pathlib import Path
from typing import Any

import matplotlib
import typst
from matplotlib.font_manager import get_font

from martians_sim.report.figures import svg_of
from martians_sim.report.layout import Node
from martians_sim.report.prose import text
from martians_sim.report.theme import FONT, Style
from martians_sim.words import listed_briefly

_TEMPLATE = Path(__file__).with_name("document.typ")
_OWN_FONT = Path(matplotlib.get_data_path(), "fonts", "ttf", "DejaVuSans.ttf")
_BLANK = {"title": "", "font": FONT, "height": None, "margins": (0, 0, 0), "footer": None}
_WIDE = 1e5
_NAMED_IN_NOTICE = 8


def typeset(page: Node, kind: Any, dpi: float = 72) -> list[bytes]:
    """A "pdf", or a "png" or "svg" of each page. `page` has the keys that `document.typ` reads."""
    compiler, data = _compiler(page)
    _say_what_no_font_has(data)
    made = compiler.compile(format=kind, ppi=dpi, pdf_tags=False)
    return made if isinstance(made, list) else [made or b""]


def sizes(nodes: Sequence[Node], width: float) -> list[list[float]]:
    """The width and the height of each, with this much room across."""
    compiler, _ = _compiler({"width": width, "measured": nodes})
    found: list[list[float]] = json.loads(compiler.query("<sizes>", field="value", one=True))
    return found


def page_count(page: Node) -> int:
    compiler, _ = _compiler(page)
    return int(compiler.query("<pages>", field="value", one=True))


def widest(texts: Sequence[str], style: Style) -> float:
    nodes = [text(each, style, _WIDE) for each in dict.fromkeys(texts)]
    return max(width for width, _ in sizes(nodes, _WIDE)) + 0.1  # so that rounding wraps nothing


def _compiler(page: dict[str, Any]) -> tuple[typst.Compiler, str]:
    data = json.dumps(
        _BLANK | {"nodes": [], "measured": []} | page, default=svg_of, ensure_ascii=False
    )
    fonts = _fonts(installed=bool(_lacking(data, [_OWN_FONT])))
    return typst.Compiler(_TEMPLATE, font_paths=fonts, sys_inputs={"data": data}), data


@cache
def _fonts(*, installed: bool) -> typst.Fonts:
    """The machine's fonts are used only where ours lacks a letter, so most reports are alike."""
    return typst.Fonts(installed, include_embedded_fonts=False, font_paths=[_OWN_FONT.parent])


def _lacking(data: str, files: Sequence[Path | str]) -> set[str]:
    lacking = {each for each in set(data) if each.isprintable() and not each.isascii()}
    for file in files:
        lacking = {each for each in lacking if not get_font(file).get_char_index(ord(each))}
    return lacking


def _say_what_no_font_has(data: str) -> None:
    if _lacking(data, [_OWN_FONT]):
        fonts = _fonts(installed=True).fonts()
        files = [each.path for each in fonts if each.path and "Resort" not in each.family]  # boxes
        if named := [f"{each} (U+{ord(each):04X})" for each in sorted(_lacking(data, files))]:
            logging.getLogger(__name__).warning(
                "No installed font has %s, so the report draws a box for each. Install a font "
                "that does, such as a Noto font.",
                listed_briefly(named, _NAMED_IN_NOTICE),
            )
