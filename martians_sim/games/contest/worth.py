"""Estimates what being dealt a card is worth.

Wins after playing a card are confounded: whoever can afford it was already doing well. Being dealt
it is pure chance, so each game is a randomised trial of every card that is dealt.
"""

import math
from bisect import bisect_left, bisect_right
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from typing import Any

import numpy as np

from martians_sim.estimates import (
    Z95,
    Estimate,
    average,
    bonferroni_z,
    likely_spread,
    share,
    unpaired_difference,
)
from martians_sim.games.contest.tally import SCALE, CardCount
from martians_sim.games.protocol import Tallies

_FEWEST_GAMES = 4
"""In fewer games that deal a card, its interval would be wider than any lead."""
_WIDEST_RANK = 0.25
"""A card near the average is ranked only if its ranks span at most this share of the cards."""


@dataclass(frozen=True)
class Card:
    name: str
    kind: str
    dealt: int
    """The number of seats that were dealt it."""
    played: Estimate
    """The share of games in which anybody played it."""
    played_when_dealt: Estimate | None
    worth: Estimate | None
    """Its holder's lead in points over the others or, in a solo game, the change in win rate."""
    corrected_worth: Estimate | None
    """The same with a Bonferroni-corrected interval, which holds even for the best of all cards."""
    rank: Estimate | None = None
    """From 1 for the best. None if the card is unresolved: the batch cannot say where it stands."""

    @property
    def stands_out(self) -> bool:
        return bool(self.corrected_worth and self.corrected_worth.excludes_zero)

    def to_json(self) -> dict[str, Any]:
        names = ("played", "played_when_dealt", "worth", "rank")
        estimates = {name: (each := getattr(self, name)) and each.to_json() for name in names}
        plain = {"name": self.name, "kind": self.kind, "dealt": self.dealt}
        flags = {"stands_out": self.stands_out, "unresolved": self.rank is None}
        return {**plain, **estimates, **flags}


def ranked_cards(kinds: Mapping[str, str], tallies: Tallies, *, solo: bool) -> list[Card]:
    """The cards from the highest worth down, then those whose worth is unknown."""
    if not kinds:
        return []
    counts = tallies.counts["cards"]
    totals = counts.sum(axis=0, dtype=np.float64)
    spread = likely_spread(totals[CardCount.SQUARES] / max(1, totals[CardCount.GAMES_DEALT]))

    def worth(row: list[int], z: float) -> Estimate | None:
        if solo:
            held, won = row[CardCount.HOLDERS], row[CardCount.HOLDERS_WON]
            others = (tallies.wins - won, tallies.games - held)
            if not (held and others[1]):
                return None
            return unpaired_difference(share(won, held, z), share(*others, z))
        games, leads, squares = row[CardCount.GAMES_DEALT :]
        if games < _FEWEST_GAMES:
            return None
        return average(leads / SCALE, squares / SCALE**2, games, spread / SCALE, z)

    def card(name: str, row: list[int]) -> Card:
        held = row[CardCount.HOLDERS]
        return Card(
            name=name,
            kind=kinds[name],
            dealt=held,
            played=share(row[CardCount.PLAYED_IN], tallies.games),
            played_when_dealt=share(row[CardCount.HOLDERS_PLAYED], held) if held else None,
            worth=worth(row, Z95),
            corrected_worth=worth(row, bonferroni_z(len(kinds))),
        )

    cards = map(card, kinds, counts.tolist())
    return _with_ranks(sorted(cards, key=lambda c: -c.worth.value if c.worth else math.inf))


def _with_ranks(cards: Sequence[Card]) -> list[Card]:
    """A card may have the rank of any other whose interval overlaps its own, or is unknown."""
    lows = sorted(card.worth.low for card in cards if card.worth)
    highs = sorted(card.worth.high for card in cards if card.worth)

    def ranked(place: int, card: Card) -> Card:
        if not card.worth:
            return card
        best = 1 + len(lows) - bisect_right(lows, card.worth.high)
        worst = len(cards) - bisect_left(highs, card.worth.low)
        is_placed = card.stands_out or worst - best <= _WIDEST_RANK * len(cards)
        return replace(card, rank=Estimate(place, best, worst)) if is_placed else card

    return [ranked(place, card) for place, card in enumerate(cards, 1)]
