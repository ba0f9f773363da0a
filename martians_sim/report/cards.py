"""Cards at poker size, nine to a page, in black on white, with marks to cut by.

Text that is too long is set smaller, and then goes on over further cards. None is ever dropped.
"""

import logging
import re
from bisect import bisect
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace

from martians_sim.report.document import PAPERS, Document
from martians_sim.report.layout import Block, Node, at, box, cell, cells, rule, space, stack
from martians_sim.report.prose import one_line, paragraph, shortened, text
from martians_sim.report.theme import Style
from martians_sim.report.typesetting import sizes
from martians_sim.words import Passage, counted, listed_briefly

WIDTH, HEIGHT = 180, 252
"""2.5 by 3.5 inches."""
_ACROSS = _DOWN = 3
_PADDING, _FOOT = 13, 14
_ROOM_ACROSS, _ROOM_DOWN = WIDTH - 2 * _PADDING, HEIGHT - 2 * _PADDING - _FOOT
_BLACK, _GUIDE = "#000000", "#B0B0B0"
_SIZES = (10, 9.5, 9, 8.5, 8, 7.5, 7, 6.5, 6)
"""Of the rules. The last is the smallest that reads well on paper."""
_SMALL, _NOTE = Style(6, _BLACK), Style(6, _BLACK, bold=True)
_MARK, _MARK_GAP = 12, 2
_NAMED_IN_NOTICE = 3

Part = tuple[str, Style] | Block
"""A paragraph, which can be split between cards, or a rule or a gap."""


@dataclass(frozen=True)
class Front:
    deck: str
    name: str
    rules: Sequence[Passage]
    flavour: str = ""
    copies: int = 1


def card_pages(fronts: Sequence[Front], source: str, paper: str) -> Document:
    """`source` goes at the foot of each card, so that a stray one finds its way back."""
    faces, overflow, long, fitted = [], [], [], _fitted(fronts)
    for number, front in enumerate(fronts, 1):
        first, *rest = [fitted[number]] if number in fitted else _continued(front, number)
        for copy in range(1, front.copies + 1):
            faces.append(
                (first, f"No. {number}" + f" · {copy} of {front.copies}" * (front.copies > 1))
            )
        overflow += [(body, f"No. {number} · part {part}") for part, body in enumerate(rest, 2)]
        long += [f'"{one_line(front.name)}"'] * bool(rest)
    faces += overflow  # last, so that they are not shuffled into a deck
    if long:
        logging.getLogger(__name__).warning(
            "One card cannot hold all of %s. The text goes on over %s at the end, to keep beside "
            "the decks.",
            listed_briefly(long, _NAMED_IN_NOTICE),
            counted(len(overflow), "extra card"),
        )
    (width, height), starts = PAPERS[paper], range(0, len(faces), _ACROSS * _DOWN)
    nodes: list[Node] = []
    for page, start in enumerate(starts, 1):
        nodes += _page(faces[start : start + starts.step], source, f"{page} of {len(starts)}")
    margins = (width - _ACROSS * WIDTH) / 2, (height - _DOWN * HEIGHT) / 2, 0
    return Document({"width": width, "height": height, "margins": margins, "nodes": nodes[1:]})


def _fitted(fronts: Sequence[Front]) -> dict[int, Node]:
    """By their numbers, the cards that fit, each in the largest type that does."""
    fitted, left = dict[int, Node](), dict(enumerate(fronts, 1))
    for size in _SIZES:
        bodies = {number: _body(_parts(front, size)) for number, front in left.items()}
        heights = sizes([*bodies.values()], _ROOM_ACROSS) if bodies else []
        fitted |= {
            n: bodies[n] for n, (_, h) in zip(bodies, heights, strict=True) if h <= _ROOM_DOWN
        }
        left = {number: front for number, front in left.items() if number not in fitted}
    return fitted


def _continued(front: Front, number: int) -> Iterator[Node]:
    """The cards over which a text runs, in the smallest type."""
    left, head, count = _parts(front, _SIZES[-1]), list[Part](), 1
    while left:
        count += 1
        taken, left = _split(head, left)
        yield _body([*head, *taken, *[(f"Continued on part {count}.", _NOTE)] * bool(left)])
        head = [(f"No. {number}, continued. Keep it out of the deck.", _NOTE)]
        head += [(shortened(front.name, 24), _SMALL), _rule(0.4, 6)]


def _split(head: list[Part], parts: list[Part]) -> tuple[list[Part], list[Part]]:
    """What fits on a card under its head, with a line to spare, and what is left."""
    ends = [
        (index, end)
        for index, part in enumerate(parts)
        if isinstance(part, tuple)
        for end in (word.end() for word in re.finditer(r"\S{1,30}\s*", part[0]))
    ]

    def cut(end: tuple[int, int]) -> tuple[list[Part], list[Part]]:
        index, place = end
        part = parts[index]
        assert isinstance(part, tuple)
        before, after = (part[0][:place], part[1]), (part[0][place:], part[1])
        return [*parts[:index], before], [after, *parts[index + 1 :]] * (end != ends[-1])

    def height(end: tuple[int, int]) -> float:
        return sizes([_body([*head, *cut(end)[0]])], _ROOM_ACROSS)[0][1]

    return cut(ends[bisect(ends, _ROOM_DOWN - _NOTE.leading, key=height) - 1])


def _parts(front: Front, size: float) -> list[Part]:
    """The flavour comes last, so that it is the first to leave the card."""
    body = Style(size, _BLACK)
    label = replace(body, size=max(_SIZES[-1], 0.85 * size), bold=True)
    # A title is smaller than usual, down to the size of the rules, to keep its longest word whole.
    whole = _ROOM_ACROSS / (0.7 * max(map(len, ["a", *front.name.split()])))
    title = replace(label, size=max(size, min(size + 0.8 * (size - 5), whole)))
    parts: list[Part] = [(front.deck, replace(label, size=max(_SIZES[-1], 0.8 * size)))]
    parts += [_rule(1.4, size), (front.name, title), space(size / 5)]
    for passage in front.rules:
        gap = space(size * (0.7 if passage.label else 0.3))
        parts += [gap, (passage.label, label), (passage.words, body)]
    if front.flavour.strip():
        flavour = front.flavour, replace(label, bold=False, italic=True)
        parts += [space(size / 2), _rule(0.4, size), flavour]
    return parts


def _body(parts: Sequence[Part]) -> Node:
    return stack(*(paragraph(*p) if isinstance(p, tuple) else p for p in parts))(_ROOM_ACROSS)


def _rule(weight: float, height: float) -> Block:
    return stack(space(height / 3), rule(_BLACK, weight), space(2 * height / 3 - weight))


def _page(faces: Sequence[tuple[Node, str]], source: str, page: str) -> Iterator[Node]:
    yield {"kind": "new page"}
    yield from _marks(rows=-(-len(faces) // _ACROSS))
    for place, (body, corner) in enumerate(faces):
        foot = shortened(source, 40 - len(corner)), corner
        left, right = (cell(text(each, _SMALL, _ROOM_ACROSS / 2)) for each in foot)
        rows = [[cell(body)], [cell(cells(["rest", None], [[left, right]], gap=4))]]
        face = cells([_ROOM_ACROSS], rows, heights=[_ROOM_DOWN + _FOOT - _SMALL.leading, None])
        yield at(place % _ACROSS * WIDTH + _PADDING, place // _ACROSS * HEIGHT + _PADDING, face)
    # Letter paper has no room above or below.
    yield at(-12, 60, text(f"Page {page} · Print at actual size (100%)", _SMALL, HEIGHT), -90)


def _marks(rows: int) -> Iterator[Node]:
    """Faint lines join the marks, which the first cut takes off and a printer's margin may hide."""
    across, down = _ACROSS * WIDTH, rows * HEIGHT
    for x in range(0, across + 1, WIDTH):
        yield at(x - 0.125, 0, box(0.25, down, _GUIDE))
        for y in (-_MARK_GAP - _MARK, down + _MARK_GAP):
            yield at(x - 0.25, y, box(0.5, _MARK, _BLACK))
    for y in range(0, down + 1, HEIGHT):
        yield at(0, y - 0.125, box(across, 0.25, _GUIDE))
        for x in (-_MARK_GAP - _MARK, across + _MARK_GAP):
            yield at(x, y - 0.25, box(_MARK, 0.5, _BLACK))
