"""The form on which a group notes what it carries from each mission to the next."""

from collections.abc import Iterator, Sequence

from martians_sim.games.first_martians.campaign.carried import MAP
from martians_sim.games.first_martians.campaign.carry_words import (
    CARRIED,
    YES_OR_NO,
    CarryWords,
    Line,
)
from martians_sim.games.first_martians.campaign.outline import Outline
from martians_sim.report import palette, theme
from martians_sim.report.emphasis import italic, strong
from martians_sim.report.handout import section
from martians_sim.report.layout import (
    NOTHING,
    Block,
    Node,
    box,
    cell,
    cells,
    new_page,
    space,
    stack,
)
from martians_sim.report.prose import paragraph, shortened, text
from martians_sim.words import capitalised

_MOST_COLUMNS, _NAME = 4, 28
_LOW, _TALL, _SPACE = 0, 30, 17
"""The room to write in: for a number, a list, and a space of the map."""
_HINTS = {
    "seedlings": "the slots that hold one",
    "broken": "facility and kind",
    "oxygen_tiles": "the facilities that have one",
    "energy_tiles": "the facilities that have one",
}
_PALE = theme.Style(7.5, palette.MUTED, italic=True)
_HOW = (
    "Fill in a column when you have won its mission and applied what happens between missions. "
    "Write 0 or “none”, and leave no gap. If you skip a mission, go on from the column before it. "
    "Where a space says “as before”, copy the last column that you filled."
)
_AS_POSITION = (
    f"{strong('For your odds from here:')} {italic('martians-sim new FILE --position CAMPAIGN')} "
    f"writes a file with these keys. Enter your last column, and set {italic('mission')} to the "
    f"next mission and {italic('tries_used')} to the tries that you have lost at it. Where you "
    "ringed yes, put that line's name in the key's list."
)

Row = tuple[Sequence[tuple[str, theme.Style]], frozenset[str], str, float]
"""Its heading, its things, what is printed in each of its spaces, and their least height."""


def pages(outline: Outline) -> Iterator[Block]:
    """A column for each mission but the last."""
    lines, count = CarryWords(outline).lines, len(outline.names) - 1
    rows = [_row(line, outline.union.astronauts) for line in lines if line.kind != "map"]
    sheets = -(-count // _MOST_COLUMNS) * bool(lines)
    for sheet in range(sheets):
        missions = range(sheet * count // sheets, (sheet + 1) * count // sheets)
        yield from (new_page(), section("Carry sheet"), paragraph(_HOW, theme.SMALL, after=4))
        if rows:
            yield _form(outline, missions, ("Carried", "Key in [position]"), rows)
        yield paragraph(_AS_POSITION, theme.SMALL)
        if (area := outline.union.map) and any(MAP in e for e in outline.things[: missions.stop]):
            spaces: list[Row] = [
                ([(name, theme.STRONG)], frozenset([MAP]), "", _SPACE) for name in area.names
            ]
            yield from [new_page()] * bool(rows)
            yield from _map_heading()
            yield _form(outline, missions, ("Space",), spaces)


def _map_heading() -> Iterator[Block]:
    yield section("Carry sheet: the map")
    how = (
        "For each explored space, write its tile's name, or “blank”, and the samples that are left "
        "on it. Put an unexplored place in brackets. Under map in [position], they are entered as "
        '{ space = "R1-N", name = "Dunes", samples = 1 }, with no name for a blank tile, and '
        "explored = false for a place in brackets. List last the space that you explored last, "
        "and underline it here."
    )
    yield paragraph(how, theme.SMALL, after=4)


def _row(line: Line, seats: int) -> Row:
    hint = _HINTS.get(line.key.removeprefix(CARRIED).rpartition(".")[2], "") * (line.kind == "list")
    by_seat = ", by seat" * (line.kind == "by seat" and seats > 1)
    label = line.label if line.group == "counters" else capitalised(line.label)
    heading = [
        (f"{label}{by_seat}" + f": {hint}" * bool(hint), theme.SMALL),
        (line.key, theme.CAPTION),
    ]
    printed = {
        YES_OR_NO: "yes\N{EM SPACE}no",
        "by seat": "\N{EM SPACE}\N{EM SPACE}".join("/" * (seats - 1)),
    }
    is_long = line.kind == "list" and not line.key.endswith(("seedlings", "map_samples"))
    return heading, line.things, printed.get(line.kind, ""), _TALL if is_long else _LOW


def _form(outline: Outline, missions: range, headings: Sequence[str], rows: Sequence[Row]) -> Block:
    noted = [*map(CarryWords(outline).noted_after, range(missions.stop))]

    def blank(row: Row, mission: int, width: float) -> Node:
        if row[1] & noted[mission]:
            return cell(text(row[2], theme.CAPTION, width, "center"), is_centred=True)
        if any(row[1] & earlier for earlier in noted[:mission]):
            return cell(text("as before", _PALE, width, "center"), is_centred=True)
        return cell(NOTHING, palette.FAINT, is_hatched=True)

    def node(width: float) -> Node:
        first = [112.0, 116.0] if len(headings) > 1 else [44.0]
        widths = [*first, *[(width - sum(first)) / len(missions)] * len(missions)]
        titles = [
            *headings,
            *(f"After {n + 1}. {shortened(outline.names[n], _NAME)}" for n in missions),
        ]
        header = [
            cell(text(t, theme.COLUMN_HEAD, w - 8)) for t, w in zip(titles, widths, strict=True)
        ]
        body = [
            [
                *(
                    cell(_at_least(row[3], text(*part, w - 8)))
                    for part, w in zip(row[0], first, strict=True)
                ),
                *(blank(row, mission, widths[-1] - 8) for mission in missions),
            ]
            for row in rows
            if any(row[1] & each for each in noted)
        ]
        look = {"indent": 4, "padding": 3.5, "rule": palette.MUTED, "is_boxed": True}
        return cells(widths, body, header=header, **look)

    return stack(node, space(6))


def _at_least(height: float, words: Node) -> Node:
    """Words that take at least this height, and more if they need it."""
    return cells([0, "rest"], [[cell(box(0, height, palette.PAPER)), cell(words)]])
