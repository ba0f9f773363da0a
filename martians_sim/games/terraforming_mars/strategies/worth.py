"""Values a card in M€ from its data. Strategies and fair costs each supply their own prices."""

from abc import ABC, abstractmethod
from collections.abc import Sequence
from dataclasses import dataclass

from martians_sim.games.terraforming_mars.rules.cards import HOLD, VERBS, Card, Effect, Steps
from martians_sim.games.terraforming_mars.rules.terms import BUILDING, SPACE, THINGS

METAL_PER_TAG = 2.0
"""The steel or titanium that is spent on a typical building or space card."""


@dataclass(frozen=True, slots=True)
class PriceList:
    """M€ for a victory point, for a plain M€, and for one unit of each step."""

    vp: float
    mc: float
    steps: Sequence[Sequence[float]]
    """The prices, indexed by a step's `verb` and then by its `what`."""

    @classmethod
    def of(cls, vp: float, rows: dict[int, Sequence[float]]) -> "PriceList":
        padded = ((*rows.get(verb, ()), *[0.0] * len(THINGS)) for verb in range(VERBS))
        return cls(vp, 1.0, [row[: len(THINGS)] for row in padded])

    def plus(self, other: "PriceList", weight: float) -> "PriceList":
        rows = [
            [mine + weight * theirs for mine, theirs in zip(*pair, strict=True)]
            for pair in zip(self.steps, other.steps, strict=True)
        ]
        return PriceList(self.vp + weight * other.vp, self.mc + weight * other.mc, rows)

    def price(self, steps: Steps, held: float = 0) -> float:
        """The total price of the steps. `held` is the price of a resource on the card itself."""
        total, rows = 0.0, self.steps
        for verb, what, amount, _ in steps:
            total += amount * (held if verb == HOLD else rows[verb][what])
        return total


class Appraiser(ABC):
    now: PriceList
    lasting: PriceList
    """The prices of gaining something once in every generation from now on."""

    @abstractmethod
    def count(self, thing: int, anyone: bool) -> float:
        """How many such tags or tiles there are."""

    @abstractmethod
    def rate(self, thing: int | None, anyone: bool = False) -> float:
        """How many such tags or tiles are added in a generation. None means cards of any kind."""

    @abstractmethod
    def final_count(self, tag: int) -> float:
        """How many of this tag the player will have at the end."""

    @abstractmethod
    def supply(self, action: Effect) -> float:
        """The share of generations in which the player will have what an action takes."""

    def card(self, card: Card) -> float:
        """The worth of playing a card, before its cost."""
        held = 0.0 if card.holds is None else self.resource(card, self.now)
        worth = self.effect(card.effect, self.now, held, card.tags) + card.vp * self.now.vp
        if card.vp_per_tag is not None:
            tags = self.final_count(card.vp_per_tag) + card.tags.count(card.vp_per_tag)
            worth += tags * self.now.vp
        return worth if card.kind in ("green", "red") else worth + self._ongoing(card, held)

    def effect(
        self, effect: Effect, price_list: PriceList, held: float = 0, coming: Sequence[int] = ()
    ) -> float:
        """The worth of an effect's best option. `coming` are tags about to be played."""
        options = effect.options
        if len(options) == 1:
            worth = price_list.price(options[0], held)
        else:
            worth = max(price_list.price(steps, held) for steps in options)
        if per := effect.per:
            times = (self.count(per.thing, per.anyone) + coming.count(per.thing)) / per.every
            worth += times * price_list.price(per.steps, held)
        return worth

    def resource(self, card: Card, price_list: PriceList) -> float:
        """The worth of a resource on the card: its share of a VP, or of what the action buys."""
        worth = price_list.vp / card.vp_per_resources if card.vp_per_resources else 0.0
        options = card.action.options if card.action else ()
        changes = [sum(step.amount for step in steps if step.verb == HOLD) for steps in options]
        for steps, change in zip(options, changes, strict=True):
            if change < 0:
                # The action that spends them could have gathered more instead.
                worth = max(worth, price_list.price(steps) / (max(0, *changes) - change))
        return worth

    def _ongoing(self, card: Card, held: float) -> float:
        lasting = self.lasting
        later_held = 0.0 if card.holds is None else self.resource(card, lasting)
        saved = card.discount * self.rate(card.discount_tag) + METAL_PER_TAG * (
            card.steel_worth * self.rate(BUILDING) + card.titanium_worth * self.rate(SPACE)
        )
        worth = saved * lasting.mc
        if card.action:
            worth += self.supply(card.action) * max(
                0, self.effect(card.action, lasting, later_held)
            )
        if trigger := card.trigger:
            rate = sum(self.rate(thing, trigger.anyone) for thing in trigger.things)
            worth += rate * self.effect(trigger.effect, lasting, later_held)
            if own := sum(tag in trigger.things for tag in card.tags):
                worth += own * self.effect(trigger.effect, self.now, held)
        return worth
