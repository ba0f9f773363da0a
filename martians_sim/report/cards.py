"""The faces and backs of cards, at poker size.

Text that is too long is set smaller, and then goes on over further cards. None is ever dropped.
"""

import logging
import re
from bisect import bisect
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace

from martians_sim.report import palette
from martians_sim.report.emphasis import strong
from martians_sim.report.icons import icon, pattern
from martians_sim.report.layout import Block, Node, at, cell, cells, panel, rule, space, stack
from martians_sim.report.prose import one_line, paragraph, shortened, text
from martians_sim.report.theme import Style
from martians_sim.report.typesetting import sizes
from martians_sim.words import Passage, counted, listed_briefly

WIDTH, HEIGHT = 180, 252
"""2.5 by 3.5 inches."""
_EDGE = 9
"""Stays white, so that a cut or a back can miss by an eighth of an inch."""
_INNER = WIDTH - 2 * _EDGE, HEIGHT - 2 * _EDGE
_BAND, _STRIPE, _PADDING, _FOOT = 22, 8, 7, 15
_TOP = _BAND + _STRIPE + _PADDING
_ROOM_ACROSS, _ROOM_DOWN = _INNER[0] - 2 * _PADDING, _INNER[1] - _TOP - _FOOT
_EMBLEM = 56
_SHORT_TITLE = 24  # characters
_SIZES = (10, 9.5, 9, 8.5, 8, 7.5, 7, 6.5, 6)
"""Of the rules. The last is the smallest that reads well on paper."""
_SMALL, _NOTE = Style(6), Style(6, bold=True)
_NAMED_IN_NOTICE = 3

Part = tuple[str, Style] | Block
"""A paragraph, which can be split between cards, or a rule or a gap."""


@dataclass(frozen=True)
class Front:
    name: str
    rules: Sequence[Passage]
    flavour: str = ""
    copies: int = 1


@dataclass(frozen=True)
class Deck:
    """Its emblem and pattern tell it from the others without colour."""

    name: str
    title: str
    colour: str
    emblem: str
    pattern: str
    fronts: Sequence[Front] = ()


Pile = tuple[Deck, list[Node]]
"""A deck, and the face of every copy of its cards."""

_CONTINUED = Deck("continued", "Continued", palette.MUTED, "fork", "lines")


def piles(decks: Sequence[Deck], source: str) -> list[Pile]:
    """`source` goes at the foot of each card, so that a stray one finds its way back."""
    fronts = [(deck, front) for deck in decks for front in deck.fronts]
    fitted = _fitted([front for _, front in fronts])
    faces: dict[str, list[Node]] = {deck.name: [] for deck in decks}
    overflow, long = [], []
    for number, (deck, front) in enumerate(fronts, 1):
        (body, height), *rest = [fitted[number]] if number in fitted else _continued(front, number)
        for copy in range(1, front.copies + 1):
            corner = f"No. {number}" + f" · {copy} of {front.copies}" * (front.copies > 1)
            faces[deck.name].append(_face(deck, body, height, source, corner))
        for part, (body, height) in enumerate(rest, 2):
            overflow.append(_face(_CONTINUED, body, height, source, f"No. {number} · part {part}"))
        long += [f'"{one_line(front.name)}"'] * bool(rest)
    if long:
        logging.getLogger(__name__).warning(
            "One card cannot hold all of %s. The text goes on over %s at the end, to keep beside "
            "the decks.",
            listed_briefly(long, _NAMED_IN_NOTICE),
            counted(len(overflow), "extra card"),
        )
    return [(deck, faces[deck.name]) for deck in decks] + [(_CONTINUED, overflow)] * bool(long)


def back(deck: Deck) -> Node:
    """It names no mission, so that cards printed for different missions can share a deck."""
    across, down = _INNER
    title = text(shortened(deck.title, 40), Style(10, deck.colour, bold=True), 120, "center")
    disc = panel([at(16, 16, icon(deck.emblem, 48, palette.PAPER))], 80, 80, deck.colour, radius=40)
    label = panel([title], 132, None, palette.PAPER, stroke=deck.colour, radius=4, inset=6)
    return _framed(
        deck,
        at(0, 0, pattern(deck.pattern, across, down, palette.tint(deck.colour, 0.45))),
        at(across / 2 - 40, 56, disc),
        at(across / 2 - 66, 150, label),
    )


def _face(deck: Deck, body: Node, height: float, source: str, corner: str) -> Node:
    across, down = _INNER
    room = across - _BAND - 2 * _PADDING
    style = Style(8 if len(deck.title) <= _SHORT_TITLE else 6.5, palette.PAPER, bold=True)
    title = cell(text(shortened(deck.title, 32), style, room), is_centred=True)
    notes = shortened(source, 38 - len(corner)), corner
    foot = [cell(text(each, _SMALL, _ROOM_ACROSS / 2)) for each in notes]
    emblem = icon(deck.emblem, _EMBLEM, palette.tint(deck.colour, 0.16))
    has_room = height + _EMBLEM + 16 <= _ROOM_DOWN
    return _framed(
        deck,
        at(0, 0, panel([], across, _BAND, deck.colour)),
        at(0, _BAND, pattern(deck.pattern, across, _STRIPE, deck.colour)),
        at(_PADDING, 4, icon(deck.emblem, _BAND - 8, palette.PAPER)),
        at(_BAND + 4, 0, panel([cells([None], [[title]], heights=[_BAND])], room, _BAND)),
        *[at((across - _EMBLEM) / 2, down - _FOOT - _EMBLEM - 10, emblem)] * has_room,
        at(_PADDING, _TOP, panel([body], _ROOM_ACROSS, None)),
        at(_PADDING, down - _FOOT + 3, panel([cells(["rest", None], [foot])], _ROOM_ACROSS, None)),
    )


def _framed(deck: Deck, *nodes: Node) -> Node:
    frame = panel(nodes, *_INNER, stroke=deck.colour, radius=6)
    return panel([at(_EDGE, _EDGE, frame)], WIDTH, HEIGHT)


def _fitted(fronts: Sequence[Front]) -> dict[int, tuple[Node, float]]:
    """By their numbers, the texts that fit, each in the largest type that does, and its height."""
    fitted, left = {}, dict(enumerate(fronts, 1))
    for size in _SIZES:
        bodies = {number: _body(_parts(front, size)) for number, front in left.items()}
        heights = sizes([*bodies.values()], _ROOM_ACROSS) if bodies else []
        for (number, body), (_, height) in zip(bodies.items(), heights, strict=True):
            if height <= _ROOM_DOWN:
                fitted[number] = body, height
                del left[number]
    return fitted


def _continued(front: Front, number: int) -> Iterator[tuple[Node, float]]:
    """The cards over which a text runs, in the smallest type."""
    left, head, count = _parts(front, _SIZES[-1]), list[Part](), 1
    while left:
        count += 1
        taken, left = _split(head, left)
        note = [(f"Continued on part {count}.", _NOTE)] * bool(left)
        yield _body([*head, *taken, *note]), _ROOM_DOWN
        head = [(f"No. {number}. Keep it out of the deck.", _NOTE)]
        head += [(shortened(front.name, 24), _SMALL), _rule(6)]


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
    body, small = Style(size), Style(max(_SIZES[-1], 0.85 * size))
    # A title is smaller than usual, down to the size of the rules, to keep its longest word whole.
    whole = _ROOM_ACROSS / (0.7 * max(map(len, ["a", *front.name.split()])))
    title = Style(max(size, min(size + 0.6 * (size - 5), whole)), bold=True)
    parts: list[Part] = [(front.name, title), space(size / 5)]
    for number, passage in enumerate(front.rules):
        gap = _rule(size) if number and passage.label else space(0.3 * size)
        parts += [gap, (strong(passage.label, passage.icon), small), (passage.words, body)]
    if front.flavour.strip():
        parts += [space(size), (front.flavour, replace(small, colour=palette.MUTED, italic=True))]
    return parts


def _body(parts: Sequence[Part]) -> Node:
    return stack(*(paragraph(*p) if isinstance(p, tuple) else p for p in parts))(_ROOM_ACROSS)


def _rule(height: float) -> Block:
    return stack(space(height / 2), rule(palette.FAINT, 0.4), space(height / 3))
