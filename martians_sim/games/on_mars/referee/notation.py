"""Parses the events of a record, such as `Ann: generator 2 complex, +1 crystal`."""

import re
from collections.abc import Sequence
from dataclasses import dataclass

from martians_sim.games.on_mars.rules import terms
from martians_sim.games.on_mars.rules.terms import stem
from martians_sim.games.on_mars.scenario.model import Record
from martians_sim.games.on_mars.scenario.values import MOST
from martians_sim.words import canonical, listed, suggestion

_MARKER = re.compile(r"round\s*(?P<number>\d+)?|(?P<word>shuttle|end)", re.IGNORECASE)
_TOKEN = re.compile(r"(?<!\w)[+-]\d+|\d+|[^\s\d()+-]+")
_TWO_WORDS = re.compile(r"\b(?:water\W+(?=extractor)|oxygen\W+(?=condenser))", re.IGNORECASE)
_FOR = re.compile(r"\bfor\b", re.IGNORECASE)
_FILLERS = {stem(word) for word in ("a", "an", "in", "with", "builds", "takes", "level", "pass")}
_TILES = {stem(tile): tile for tile in terms.TILES}
_BENEFITS = {stem(benefit): benefit for benefit in terms.BENEFITS}

RESERVED = frozenset({*_FILLERS, "for", "complex", "crystal", "op"})
"""Words that cannot name a Mission, because they mean something else in an event."""


class EventError(Exception):
    """An event that cannot be read, or that breaks a rule."""


@dataclass(frozen=True)
class Marker:
    """An event that advances time: `round`, `shuttle` or `end`."""

    word: str
    number: int | None = None


@dataclass(frozen=True)
class Deed:
    seat: int
    kind: str
    """One of `DEEDS`, or the stem of a Mission's word."""
    amount: int = 1
    """How many times it is done. For OP and Crystals, a negative amount is a loss."""
    level: int = 0
    """The level of the Blueprint, for `blueprint` and `upgrade`."""


@dataclass(frozen=True)
class Build(Deed):
    count: int | None = None
    """The builder's number of whatever the Reward tile counts, if the event gives it."""
    tile: str | None = None
    """The Reward tile's name, if the event gives it."""
    is_complex: bool = False
    benefit: str | None = None


@dataclass(frozen=True)
class Turn:
    seat: int
    deeds: Sequence[Deed]
    """The turn's deeds. Some may belong to other players, as in `+1 crystal for Bo`."""


Event = Marker | Turn


class Notation:
    """The parser for one record. It knows that record's player names and Mission words."""

    def __init__(self, record: Record) -> None:
        self._names = [player.name for player in record.players]
        self._words = {stem(word): word for word in (*terms.DEEDS, *record.missions)}

    def read(self, line: str) -> list[Event]:
        parts = (part.strip() for part in line.replace("−", "-").split(";"))
        return [self._event(part) for part in parts if part]

    def _event(self, text: str) -> Event:
        if marker := _MARKER.fullmatch(text):
            number = int(marker["number"]) if marker["number"] else None
            return Marker((marker["word"] or "round").lower(), number)
        name, _, rest = text.partition(":" if ":" in text else " ")
        if ":" in rest:
            raise EventError("has two turns in one. Put a semicolon between them.")
        seat, deeds = self._seat(name), []
        for clause in rest.split(","):
            said, *other = _FOR.split(_TWO_WORDS.sub("", clause), maxsplit=1)
            if tokens := [word for word in _TOKEN.findall(said) if stem(word) not in _FILLERS]:
                deeds.append(self._deed(self._seat(other[0]) if other else seat, tokens))
        return Turn(seat, deeds)

    def _seat(self, typed: str) -> int:
        """Find a player by name, or by an unambiguous prefix of it."""
        wanted, names = canonical(typed), [canonical(name) for name in self._names]
        if not wanted:
            raise EventError("lacks a player's name.")
        if wanted in names:
            return names.index(wanted)
        seats = [seat for seat, name in enumerate(names) if name.startswith(wanted)]
        if len(seats) > 1:
            either = listed((self._names[seat] for seat in seats), "or")
            raise EventError(f'"{typed}" could be {either}. Type more of the name.')
        if not seats and _MARKER.match(typed.strip()):
            raise EventError(
                f'"{typed}" is not a player. End a marker with a semicolon: "round 2;".'
            )
        if not seats:
            hint = suggestion(typed, (*self._names, "round", "shuttle", "end"))
            raise EventError(f'"{typed}" is not a player. {hint}')
        return seats[0]

    def _deed(self, seat: int, tokens: list[str]) -> Deed:
        numbers = [token for token in tokens if token[-1].isdecimal()]
        words = [token for token in tokens if token not in numbers]
        text = " ".join(tokens)
        if not words or len(numbers) > 1:
            raise EventError(f'"{text}" must be one deed, with one number at most. Use commas.')
        kind, number = self._kind(words[0]), int(numbers[0]) if numbers else None
        if number is not None and abs(number) > MOST:
            raise EventError(f'the number in "{text}" is past the limit of {MOST}.')
        if kind in terms.BUILDINGS:
            if numbers and (
                kind not in terms.LSS or tokens[0] in numbers or not numbers[0].isdecimal()
            ):
                raise EventError(f'give each building on its own, as in "{kind}, {kind} complex".')
            return _build(seat, kind, number, words[1:])
        if words[1:]:
            raise EventError(f'"{words[1]}" cannot follow "{words[0]}". Put commas between deeds.')
        if kind == "crystal" and not (numbers and numbers[0][0] in "+-"):
            raise EventError(
                'write "+1 crystal" or "-1 crystal". An LSS benefit follows its building with no '
                'comma, as in "generator crystal".'
            )
        if kind in ("blueprint", "upgrade") and tokens[0] in numbers:
            raise EventError(f'give each on its own, with its level: "{kind} 1, {kind} 3".')
        return _plain_deed(seat, kind, number)

    def _kind(self, word: str) -> str:
        if stem(word) in self._words:
            return stem(word)
        if stem(word) in ("complex", *_BENEFITS):
            raise EventError(f'"{word}" follows its building with no comma: "generator {word}".')
        hint = suggestion(word, self._words.values())
        raise EventError(f'"{word}" is not a deed, and no Mission counts it. {hint}')


def _plain_deed(seat: int, kind: str, number: int | None) -> Deed:
    if kind in ("blueprint", "upgrade"):
        if number is None or number not in terms.BLUEPRINT_LEVELS:
            raise EventError(f'give the Blueprint\'s level: "{kind} 1" or "{kind} 3". [OM-23]')
        return Deed(seat, kind, level=number)
    if kind == "op" and number is None:
        raise EventError('say how many OP, as in "+2 op".')
    if number is None:
        return Deed(seat, kind)
    if number < 1 and kind not in ("op", "crystal"):
        raise EventError(f'"{kind}" can happen once or more, not {number} times.')
    return Deed(seat, kind, number)


def _build(seat: int, kind: str, count: int | None, words: list[str]) -> Build:
    valid = ("complex", *terms.BENEFITS, *terms.TILES) if kind in terms.LSS else ("complex",)
    stems = [stem(word) for word in words]
    for word in words:
        if stem(word) not in map(stem, valid):
            hint = suggestion(word, valid)
            raise EventError(f'"{word}" cannot follow "{kind}". {hint} Put commas between deeds.')
    tiles = [_TILES[word] for word in stems if word in _TILES]
    benefits = [_BENEFITS[word] for word in stems if word in _BENEFITS]
    if len(benefits) > 1:
        raise EventError(f"a building gives one benefit, not {listed(benefits)}. [OM-4]")
    # Without this check, "generator bot" with a forgotten comma would silently lose the Bot.
    if len(tiles) > (count is not None):
        raise EventError(f'"{tiles[-1]}" needs a number before it, or a comma if it is a deed.')
    return Build(
        seat,
        kind,
        count=count,
        tile=next(iter(tiles), None),
        is_complex="complex" in stems,
        benefit=next(iter(benefits), None),
    )
