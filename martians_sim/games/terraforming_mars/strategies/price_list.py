"""Prices in M€ for the steps of an effect. Strategies and fair costs each have their own."""

from collections.abc import Sequence
from dataclasses import dataclass, field

from martians_sim.games.terraforming_mars.rules.cards import HOLD, VERBS, Card, Step, Steps
from martians_sim.games.terraforming_mars.rules.terms import THINGS

_FREE = (0.0,) * len(THINGS)


@dataclass(frozen=True, slots=True)
class PriceList:
    vp: float
    steps: Sequence[Sequence[float]]
    """The price of one unit, indexed by a step's `verb` and then by its `what`."""
    _held: dict[Card, float] = field(default_factory=dict, init=False)

    @classmethod
    def of(cls, vp: float, rows: dict[int, Sequence[float]]) -> "PriceList":
        return cls(vp, [rows.get(verb, _FREE) for verb in range(VERBS)])

    def price(self, steps: Sequence[Step], held: float = 0) -> float:
        """The total price of the steps. `held` is the price of a resource on the card itself."""
        total, rows = 0.0, self.steps
        for verb, what, amount, _ in steps:
            total += amount * (held if verb == HOLD else rows[verb][what])
        return total

    def held(self, card: Card) -> float:
        """The price of a resource on the card: its share of a VP, or of what the card buys."""
        if (worth := self._held.get(card)) is None:
            worth = self._held[card] = self._best_use(card)
        return worth

    def _best_use(self, card: Card) -> float:
        worth = self.vp / card.vp_per_resources if card.vp_per_resources else 0.0
        for effect in (card.action, card.trigger and card.trigger.effect):
            if effect:
                changes = [_held_change(steps) for steps in effect.options]
                for steps, change in zip(effect.options, changes, strict=True):
                    if change < 0:
                        # The option that spends them could have gathered more instead.
                        worth = max(worth, self.price(steps) / (max(0, *changes) - change))
        return worth


def _held_change(steps: Steps) -> int:
    for verb, _, amount, _ in steps:
        if verb == HOLD:
            return amount
    return 0
