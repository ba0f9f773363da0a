"""The banner and the headings of a sheet that is handed to players."""

from martians_sim.report import palette, theme
from martians_sim.report.icons import svg
from martians_sim.report.layout import (
    Block,
    Node,
    at,
    cell,
    cells,
    drawing,
    kept,
    panel,
    rule,
    space,
    stack,
)
from martians_sim.report.prose import paragraph, text

_INSET, _PLANET = 12, (150, 120)
_LONG_TITLE = 50  # characters
_SECTION = theme.Style(10.5, palette.ACCENT, bold=True)


def banner(kicker: str, title: str, facts: str) -> Block:
    """White type on a band, beside a planet and its two moons."""
    lines = stack(
        paragraph(kicker.upper(), theme.Style(7.5, palette.PAPER, bold=True)),
        paragraph(title, theme.Style(13 if len(title) > _LONG_TITLE else 23, palette.PAPER, True)),
        paragraph(facts, theme.Style(9, palette.PAPER)),
    )

    def node(width: float) -> Node:
        room = width - _PLANET[0] - _INSET
        inside = [at(room, -_INSET, _planet()), panel([lines(room)], room, None)]
        return panel(inside, width, None, palette.ACCENT, radius=6, inset=_INSET)

    return stack(node, space(8))


def _planet() -> Node:
    pale, crater = palette.tint(palette.ACCENT, 0.5), palette.tint(palette.ACCENT, 0.7)
    discs = [(104, 66, 54, pale), (86, 42, 9, crater), (120, 58, 14, crater), (78, 68, 5, crater)]
    discs += [(112, 28, 4, crater), (34, 22, 4, pale), (16, 48, 3, pale)]
    body = "".join(f'<circle cx="{x}" cy="{y}" r="{r}" fill="{fill}"/>' for x, y, r, fill in discs)
    return drawing(svg(*_PLANET, body), *_PLANET)


def section(title: str, note: str = "") -> Block:
    """A heading, with a note on its right."""

    def line(width: float) -> Node:
        words = stack(space(3), paragraph(note, theme.CAPTION))(width)
        row = [cell(text(title.upper(), _SECTION, width)), cell(words)]
        return cells([None, "rest"], [row], gap=10)

    return stack(space(8), kept(line, space(1), rule(palette.ACCENT, 1.2), space(3)))
