"""A mission's cards, tiles and upgrades as they are printed, and the look of each deck."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace

from martians_sim.games.first_martians.printouts import wording
from martians_sim.games.first_martians.printouts.decks import decks_in_play, search_decks
from martians_sim.games.first_martians.printouts.printed_terms import PrintedTerms
from martians_sim.games.first_martians.printouts.upgrades import UpgradeWords
from martians_sim.games.first_martians.rules import hub
from martians_sim.games.first_martians.scenario.entries import Card
from martians_sim.games.first_martians.scenario.model import Mission
from martians_sim.games.first_martians.scenario.names import holds_tiles
from martians_sim.report import palette
from martians_sim.report.cards import Deck, Front
from martians_sim.report.icons import PATTERNS
from martians_sim.words import Passage, match

Look = tuple[str, str, str]
"""A colour dark enough for white type, an emblem and a pattern."""

_LOOKS = {
    "event": (palette.ACCENT, "sun", "rising"),
    "system": ("#37474F", "chip", "grid"),
    "living": ("#00795A", "house", "dots"),
    "working": ("#7A5230", "hammer", "crossed"),
    "adventure": (palette.INDIGO, "compass", "zigzag"),
    "region": ("#5F6B1E", "mountains", "scales"),
    "oxygen_tiles": (palette.BLUE, "oxygen", "rings"),
    "energy_tiles": ("#946200", "energy", "bars"),
    "ring_1": ("#8A6A1F", "I", "dashes"),
    "ring_2": ("#9C4A1A", "II", "falling"),
    "ring_3": ("#5B2A2A", "III", "lines"),
}
_PLACES, _UPGRADES = ("#2E6B34", "flag", "dots"), ("#245B78", "nut", "grid")
# For a mission's own decks. The lengths share no factor, so no two decks look alike.
_COLOURS = (palette.WINE, "#006D77", "#6A3D9A", "#A3303A", "#1F4E79")
_EMBLEMS = ("star", "diamond", "moon", "ring", "hourglass", "squares")
_PATTERNS = [*reversed(PATTERNS)]


def look(names: Iterable[str], deck: str) -> Look:
    """`names` are those of all the decks that are printed together."""
    if deck in _LOOKS:
        return _LOOKS[deck]
    number = [name for name in dict.fromkeys(names) if name not in _LOOKS].index(deck)
    colour, emblem, pattern = (each[number % len(each)] for each in (_COLOURS, _EMBLEMS, _PATTERNS))
    return colour, emblem, pattern


def printed_decks(mission: Mission, beside: Sequence[Mission] = ()) -> list[Deck]:
    """Its own decks look unlike those of the missions that are printed `beside` it."""
    terms, names = (
        PrintedTerms(mission),
        [name for each in (*beside, mission) for name in each.decks],
    )
    decks = [
        Deck(name, deck.title, *look(names, name), _fronts(terms, deck.cards, holds_tiles(name)))
        for name, deck in decks_in_play(mission).items()
    ]
    for name, title, looks, fronts in _further_decks(terms):
        while match(name, names):  # the mission's own deck keeps its name
            name += "_cards"
        decks += [Deck(name, title, *looks, fronts)] * bool(fronts)
    return decks


def _fronts(terms: PrintedTerms, cards: Sequence[Card], is_tile: bool = False) -> list[Front]:
    return [
        Front(card.name, [*wording.passages(terms, card, is_tile)], card.text, card.copies)
        for card in cards
    ]


def _further_decks(terms: PrintedTerms) -> Iterator[tuple[str, str, Look, list[Front]]]:
    """The cards that are in no list under [decks]: places, and upgrades."""
    mission, words = terms.mission, UpgradeWords(terms)
    places = mission.map.places if mission.map else []
    seen = [place for place in places if place.copies and not place.hidden]
    fronts = [
        replace(front, rules=[Passage("", wording.whereabouts(place)), *front.rules])
        for place, front in zip(seen, _fronts(terms, seen), strict=True)
    ]
    yield "places", "Places", _PLACES, fronts
    for deck in search_decks(mission.map):
        colour, _, pattern = _LOOKS[hub.STACKS[deck.ring - 1]]
        instead = Passage("", f"Discard this, and lay the top tile of ring {deck.ring}.")
        misses = [Front("Not here", [instead], copies=deck.misses)] * bool(deck.misses)
        fronts = [*_fronts(terms, deck.places), *misses]
        yield f"ring_{deck.ring}_search", deck.title, (colour, "lens", pattern), fronts
    fronts = [Front(each.name, words.passages(each), each.text) for each in mission.upgrades]
    yield "upgrades", "Upgrades", _UPGRADES, fronts
