"""What a player can expect from cards and tiles that are not yet in sight."""

from typing import NamedTuple

from martians_sim.games.terraforming_mars.rules.rulebook import Rulebook
from martians_sim.games.terraforming_mars.rules.terms import TAGS

CARDS_PER_GENERATION = 2.6
_TILES_PER_GENERATION = (0.4, 0.8, 0.3, 0.1)
"""A player's oceans, greeneries, cities and special tiles, in a game for two."""


class Averages(NamedTuple):
    """They are rounded, so that decks which differ by a card mostly share their projections."""

    cost: int
    """Of a project."""
    rates: tuple[float, ...]
    """How many of each tag and tile a player adds in a generation, indexed as `THINGS`."""


def averages(book: Rulebook) -> Averages:
    size = max(1, len(book.projects))
    tags = [tag for card in book.projects for tag in card.tags]
    rates = (
        *(CARDS_PER_GENERATION * tags.count(tag) / size for tag in range(len(TAGS))),
        # The more players, the fewer tiles are left for each.
        *(rate * (2 / book.players) ** 0.5 for rate in _TILES_PER_GENERATION),
    )
    cost = sum(card.cost for card in book.projects) / size
    return Averages(round(cost), tuple(round(rate, 1) for rate in rates))
