"""The features by which a planner values a card, computed once from the card's data."""

from collections.abc import Sequence
from typing import NamedTuple

from martians_sim.games.race_for_the_galaxy.rules.cards import Card
from martians_sim.games.race_for_the_galaxy.scenario.fair_cost import mean_points
from martians_sim.games.race_for_the_galaxy.scenario.powers import ANY, KINDS, Consume
from martians_sim.games.race_for_the_galaxy.strategies.weights import Weights

_NARROW = 0.25
"""The share of its worth that a power keeps when it applies to one kind or keyword only."""
_USUAL_SALE = 3


class Synergy(NamedTuple):
    """A power that draws cards only if the tableau has worlds with some trait."""

    trait: str
    cards: float
    """The cards a round for each such world."""
    most: int
    """The most such worlds that count."""


class Consumer(NamedTuple):
    """A Consume power: the goods that it takes, and the `vp` and `cards` that each one earns."""

    kind: str
    goods: int
    vp: float
    cards: float


class Profile(NamedTuple):
    flat: float
    """The VP that do not depend on other cards."""
    income: float
    """The cards a round that do not depend on other cards."""
    military: float
    synergies: Sequence[Synergy]
    traits: Sequence[str]
    """The traits for which other cards' synergies count this card."""
    consumers: Sequence[Consumer]
    mean_points: float
    """What it scores for an average card."""


def profiles(deck: Sequence[Card], weights: Weights) -> dict[str, Profile]:
    rates, synergies = _rates(weights), _synergies(weights)

    def profile(card: Card) -> Profile:
        design, powers = card.design, card.powers
        bonus = weights.conquest * card.is_military if card.is_world else weights.development
        source = "production" if design.production else "windfall"
        return Profile(
            flat=design.vp + weights.tempo + bonus,
            income=sum(rates.get(key, 0) * amount for key, amount in powers.items()),
            military=sum(_strength(key) * amount for key, amount in powers.items())
            + (design.settle.pay_for_military or 0) / 2,
            synergies=[
                synergies[key]._replace(cards=synergies[key].cards * amount)
                for key, amount in powers.items()
                if key in synergies
            ],
            traits=(card.kind, "good", source, f"{source} {card.kind}") if card.kind else (),
            consumers=[_consumer(power) for power in card.consumers],
            mean_points=mean_points(card, deck),
        )

    return {name: profile(card) for name, card in {card.name: card for card in deck}.items()}


def _rates(weights: Weights) -> dict[str, float]:
    """The cards a round that one point of each power is worth."""
    return {
        "explore.see": weights.exploring * weights.extra_seen,
        "explore.keep": weights.exploring,
        "develop.discount": weights.developing * 0.9,
        "develop.draw": weights.developing,
        "develop.draw_after": weights.developing * 0.8,
        "settle.discount": weights.settling * 0.8,
        "settle.draw_after": weights.settling,
        "settle.discard_for_free": weights.settling * 0.8,
        "trade.this": weights.trading * 0.4,
        "consume.draw": weights.consuming,
        "consume.discard": weights.consuming * 0.3,
        "produce.draw": weights.producing,
        "produce.draw_if_produced": weights.producing * 0.8,
        **{f"settle.discount_for.{kind}": weights.settling * _NARROW * 0.8 for kind in KINDS},
    }


def _synergies(weights: Weights) -> dict[str, Synergy]:
    synergies = {
        "trade.any": Synergy("good", weights.trading / 2, 2),
        "produce.fill.any": Synergy("windfall", weights.producing, 2),
        "produce.per_kind": Synergy("production", weights.producing * 0.8, 3),
    }
    for kind in KINDS:
        synergies |= {
            f"trade.{kind}": Synergy(kind, weights.trading / 2, 1),
            f"produce.fill.{kind}": Synergy(f"windfall {kind}", weights.producing * 1.5, 1),
            f"produce.per_good.{kind}": Synergy(f"production {kind}", weights.producing * 0.9, 9),
            f"produce.per_world.{kind}": Synergy(kind, weights.producing, 9),
            f"produce.most.{kind}": Synergy(f"production {kind}", weights.producing * 0.4, 2),
        }
    return synergies


def _strength(key: str) -> float:
    """The points of general military that one point of a power is worth."""
    if key.startswith(("settle.military_for.", "settle.against.", "settle.discard_for_military")):
        return _NARROW
    return {"settle.military": 1, "settle.pay_for_military": 1.25}.get(key, 0)


def _consumer(power: Consume) -> Consumer:
    if power.sell:
        return Consumer(ANY, 1, 0, _USUAL_SALE + power.trade_powers / 2)
    if power.all:
        return Consumer(ANY, 4, 0.6, 0)
    if power.up_to:
        return Consumer(power.kind, power.up_to, power.vp, power.cards)
    # It often finds too few goods, the more so the more it needs.
    needed = power.exactly or power.different
    share = 0.8 ** (needed - 1) / needed
    return Consumer(power.kind, needed, power.vp * share, power.cards * share)
