"""What being dealt a card is worth.

Whoever plays a dear card was doing well already, so playing proves little. Which card comes off
the deck is chance alone, which makes each game a fair trial of every card in it.
"""

import math
from collections.abc import Mapping
from dataclasses import dataclass
from typing import Any

import numpy as np

from martians_sim.estimates import (
    Z95,
    Estimate,
    average,
    likely_spread,
    share,
    unpaired_difference,
    z_for,
)
from martians_sim.games.contest.tally import SCALE, CardCount
from martians_sim.games.protocol import Tallies


@dataclass(frozen=True)
class Card:
    name: str
    kind: str
    dealt: int
    """The seats that were dealt it."""
    played: Estimate
    """The share of games in which anybody played it."""
    played_when_dealt: Estimate | None
    worth: Estimate | None
    """Its holder's lead in points over the other players. Solo, the change in the win rate."""
    cautious_worth: Estimate | None
    """The same, so wide that all cards' intervals hold at once: fair to one picked as the best."""

    @property
    def stands_out(self) -> bool:
        return bool(self.cautious_worth and self.cautious_worth.excludes_zero)

    def to_json(self) -> dict[str, Any]:
        names = ("played", "played_when_dealt", "worth")
        estimates = {name: (each := getattr(self, name)) and each.to_json() for name in names}
        plain = {"name": self.name, "kind": self.kind, "dealt": self.dealt}
        return {**plain, **estimates, "stands_out": self.stands_out}


def ranked_cards(kinds: Mapping[str, str], tallies: Tallies, *, solo: bool) -> list[Card]:
    """The card that is worth most first, and last those whose worth no game showed."""
    if not kinds:
        return []
    counts = tallies.counts["cards"]
    totals = counts.sum(axis=0, dtype=np.float64)
    spread = likely_spread(totals[CardCount.SQUARES] / max(1, totals[CardCount.TRIALS]))

    def worth(row: list[int], z: float) -> Estimate | None:
        if solo:
            held, won = row[CardCount.HOLDERS], row[CardCount.HOLDERS_WON]
            others = (tallies.wins - won, tallies.games - held)
            if not (held and others[1]):
                return None
            return unpaired_difference(share(won, held, z), share(*others, z))
        games, leads, squares = row[CardCount.TRIALS :]
        if not games:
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
            cautious_worth=worth(row, z_for(len(kinds))),
        )

    cards = map(card, kinds, counts.tolist())
    return sorted(cards, key=lambda each: -each.worth.value if each.worth else math.inf)
