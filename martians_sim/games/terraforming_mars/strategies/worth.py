"""What a card is worth in M€, from its data alone. Strategies and fair costs differ in prices."""

from abc import ABC, abstractmethod
from collections.abc import Sequence
from dataclasses import dataclass

from martians_sim.games.terraforming_mars.rules.cards import HOLD, VERBS, Card, Effect, Steps
from martians_sim.games.terraforming_mars.rules.terms import BUILDING, SPACE, THINGS

METAL_PER_TAG = 2.0
"""The steel or titanium that goes into a typical card with the tag for it."""


@dataclass(frozen=True, slots=True)
class Tariff:
    """M€ for a victory point, for a plain M€, and for one unit of each step."""

    vp: float
    mc: float
    steps: Sequence[Sequence[float]]
    """By verb, and then by what it acts on."""

    @classmethod
    def of(cls, vp: float, rows: dict[int, Sequence[float]]) -> "Tariff":
        padded = ((*rows.get(verb, ()), *[0.0] * len(THINGS)) for verb in range(VERBS))
        return cls(vp, 1.0, [row[: len(THINGS)] for row in padded])

    def plus(self, other: "Tariff", weight: float) -> "Tariff":
        rows = [
            [mine + weight * theirs for mine, theirs in zip(*pair, strict=True)]
            for pair in zip(self.steps, other.steps, strict=True)
        ]
        return Tariff(self.vp + weight * other.vp, self.mc + weight * other.mc, rows)

    def price(self, steps: Steps, held: float = 0) -> float:
        """`held` is the price of a resource on the card itself."""
        total, rows = 0.0, self.steps
        for verb, what, amount, _ in steps:
            total += amount * (held if verb == HOLD else rows[verb][what])
        return total


class Appraiser(ABC):
    now: Tariff
    lasting: Tariff
    """For what comes once in every generation from now on."""

    @abstractmethod
    def count(self, thing: int, anyone: bool) -> float:
        """How many such tags or tiles there are."""

    @abstractmethod
    def rate(self, thing: int | None, anyone: bool = False) -> float:
        """How many come in a generation. None stands for cards of any kind."""

    @abstractmethod
    def final_count(self, tag: int) -> float:
        """How many of them the player will have at the end."""

    @abstractmethod
    def supply(self, action: Effect) -> float:
        """The share of generations in which the player will have what an action takes."""

    def card(self, card: Card) -> float:
        """All that playing it gives, before its cost."""
        held = 0.0 if card.holds is None else self.resource(card, self.now)
        worth = self.effect(card.effect, self.now, held, card.tags) + card.vp * self.now.vp
        if card.vp_per_tag is not None:
            tags = self.final_count(card.vp_per_tag) + card.tags.count(card.vp_per_tag)
            worth += tags * self.now.vp
        return worth if card.kind in ("green", "red") else worth + self._ongoing(card, held)

    def effect(
        self, effect: Effect, tariff: Tariff, held: float = 0, coming: Sequence[int] = ()
    ) -> float:
        """Its best option. `coming` are tags that are about to be played."""
        options = effect.options
        if len(options) == 1:
            worth = tariff.price(options[0], held)
        else:
            worth = max(tariff.price(steps, held) for steps in options)
        if per := effect.per:
            times = (self.count(per.thing, per.anyone) + coming.count(per.thing)) / per.every
            worth += times * tariff.price(per.steps, held)
        return worth

    def resource(self, card: Card, tariff: Tariff) -> float:
        """One resource on the card: its share of a VP, or of what the card's action buys."""
        worth = tariff.vp / card.vp_per_resources if card.vp_per_resources else 0.0
        options = card.action.options if card.action else ()
        changes = [sum(step.amount for step in steps if step.verb == HOLD) for steps in options]
        for steps, change in zip(options, changes, strict=True):
            if change < 0:
                # The action that spends them could have gathered more instead.
                worth = max(worth, tariff.price(steps) / (max(0, *changes) - change))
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
