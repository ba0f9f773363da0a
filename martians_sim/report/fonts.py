"""Which font draws each character, and how wide it is there."""

import logging
from collections.abc import Iterable, Iterator
from functools import cache

from matplotlib import font_manager
from matplotlib.ft2font import FT2Font
from matplotlib.text import Text

from martians_sim.report.theme import FONT, Style, themed

_EM = 100
_BOX = 1.2
"""The width in ems of the box that stands for a character which no font has."""
_NAMED_IN_NOTICE = 8


def width(text: str, style: Style) -> float:
    main = _font(FONT, style.bold, style.italic)
    is_italic = style.italic and not any(map(_fallback, _lacking(main, text)))
    return style.size * sum(_advance(each, style.bold, is_italic) for each in text)


def _lacking(font: FT2Font, text: str) -> set[str]:
    return {each for each in text if not each.isascii() and not font.get_char_index(ord(each))}


def fit_fonts(texts: Iterable[Text]) -> None:
    """Give each text the fonts that it needs, with one notice for all that cannot be drawn."""
    missing: set[str] = set()
    for text in texts:
        main = _font(FONT, text.get_fontweight() == "bold", text.get_fontstyle() == "italic")
        rare = _lacking(main, text.get_text())
        missing |= {each for each in rare if not _fallback(each)}
        if rare - missing:  # few fonts have an italic of every script
            text.set_fontstyle("normal")
        if families := sorted(set(filter(None, map(_fallback, rare)))):
            text.set_fontfamily([FONT, *families, "sans-serif"])
    if missing:
        named = [f"{each} (U+{ord(each):04X})" for each in sorted(missing)]
        logging.getLogger(__name__).warning(
            "No installed font has %s%s, so the report draws a box for each. "
            "Install a font that does, such as a Noto font. Colour emoji fonts cannot be used.",
            ", ".join(named[:_NAMED_IN_NOTICE]),
            f" or {len(named) - _NAMED_IN_NOTICE} more" if named[_NAMED_IN_NOTICE:] else "",
        )


@cache
def _advance(character: str, bold: bool, italic: bool) -> float:
    """In ems."""
    font = _font(FONT, bold, italic)
    if not font.get_char_index(ord(character)):
        family = _fallback(character)
        if family is None:
            return _BOX
        font = _font(family, bold, False)
    font.set_size(_EM, 72)
    return font.load_char(ord(character)).linearHoriAdvance / 2**16 / _EM


@cache
def _font(family: str, bold: bool, italic: bool) -> FT2Font:
    with themed():
        wanted = font_manager.FontProperties(
            family=[family],
            style="italic" if italic else "normal",
            weight="bold" if bold else "normal",
        )
        return FT2Font(font_manager.findfont(wanted))


@cache
def _fallback(character: str) -> str | None:
    """The family of an installed font that has the character, upright and in bold."""
    for _, font in _installed():
        if font.get_char_index(ord(character)):
            _register(font.family_name)
            faces = (_font(font.family_name, bold, False) for bold in (False, True))
            if all(face.get_char_index(ord(character)) for face in faces):
                return font.family_name
    return None


@cache
def _register(family: str) -> None:
    """matplotlib's own list leaves out any font that was installed since its first run."""
    for path, font in _installed():
        if font.family_name == family:
            font_manager.fontManager.addfont(path)


def _installed() -> Iterator[tuple[str, FT2Font]]:
    """Outline fonts in a fixed order: TrueType, which embeds best, and sans-serif first."""
    for path in _font_files():
        try:
            font = FT2Font(path)
        except (OSError, RuntimeError):
            continue
        is_placeholder = "lastresort" in font.family_name.lower().replace(" ", "")
        if font.scalable and not is_placeholder:
            yield path, font


@cache
def _font_files() -> list[str]:
    def preference(path: str) -> tuple[bool, bool, str]:
        return not path.lower().endswith(".ttf"), "sans" not in path.lower(), path

    return sorted(font_manager.findSystemFonts(), key=preference)
