"""A mission's cards and tile fronts as they are printed, and the look of each deck."""

from martians_sim.games.first_martians.printouts import wording
from martians_sim.games.first_martians.printouts.printed_terms import PrintedTerms
from martians_sim.games.first_martians.scenario.model import Mission
from martians_sim.games.first_martians.scenario.names import holds_tiles
from martians_sim.report import palette
from martians_sim.report.cards import Deck, Front
from martians_sim.report.icons import PATTERNS

# A colour dark enough for white type, an emblem and a pattern.
_LOOKS = {
    "event": (palette.ACCENT, "sun", "rising"),
    "system": ("#37474F", "chip", "grid"),
    "living": ("#00795A", "house", "dots"),
    "working": ("#7A5230", "hammer", "crossed"),
    "adventure": (palette.INDIGO, "compass", "zigzag"),
    "region": ("#5F6B1E", "mountains", "scales"),
    "oxygen_tiles": (palette.BLUE, "oxygen", "rings"),
    "energy_tiles": ("#946200", "energy", "bars"),
}
# For a mission's own decks. The lengths share no factor, so no two decks look alike.
_COLOURS = (palette.WINE, "#006D77", "#6A3D9A", "#A3303A", "#1F4E79")
_EMBLEMS = ("star", "diamond", "moon", "ring", "hourglass", "squares")
_PATTERNS = [*reversed(PATTERNS)]


def look(mission: Mission, deck: str) -> tuple[str, str, str]:
    if deck in _LOOKS:
        return _LOOKS[deck]
    number = [name for name in mission.decks if name not in _LOOKS].index(deck)
    colour, emblem, pattern = (each[number % len(each)] for each in (_COLOURS, _EMBLEMS, _PATTERNS))
    return colour, emblem, pattern


def printed_decks(mission: Mission) -> list[Deck]:
    terms, decks = PrintedTerms(mission), []
    for name, cards in wording.decks_in_play(mission).items():
        fronts = [
            Front(
                card.name,
                [*wording.passages(terms, card, holds_tiles(name))],
                card.text,
                card.copies,
            )
            for card in cards
        ]
        decks.append(Deck(name, wording.deck_title(name), *look(mission, name), fronts))
    return decks
