"""What a planner makes of a card before any game, from the card's data alone."""

from collections.abc import Sequence
from typing import NamedTuple

from martians_sim.games.race_for_the_galaxy.rules.cards import Card
from martians_sim.games.race_for_the_galaxy.scenario.fair_cost import mean_points
from martians_sim.games.race_for_the_galaxy.scenario.powers import ANY, KINDS, Consume
from martians_sim.games.race_for_the_galaxy.strategies.taste import Taste

_NARROW = 0.25
"""How much of a power is left when it is for one kind or keyword."""
_USUAL_SALE = 3


class Link(NamedTuple):
    """A power that draws cards only in the company of some worlds."""

    trait: str
    cards: float
    """In a round, for each such world."""
    most: int
    """The worlds beyond which more are no use."""


class Outlet(NamedTuple):
    """A Consume power, as a buyer of goods."""

    kind: str
    goods: int
    vp: float
    cards: float
    """Both for each good."""


class Profile(NamedTuple):
    flat: float
    """VP that depend on nothing."""
    income: float
    """Cards in a round that depend on no other card."""
    military: float
    links: Sequence[Link]
    traits: Sequence[str]
    """What it is to the links of other cards."""
    outlets: Sequence[Outlet]
    mean_points: float
    """What it scores for an average card."""


def profiles(deck: Sequence[Card], taste: Taste) -> dict[str, Profile]:
    rates, links = _rates(taste), _links(taste)

    def profile(card: Card) -> Profile:
        design, powers = card.design, card.powers
        liking = taste.conquest * card.is_military if card.is_world else taste.development
        source = "production" if design.production else "windfall"
        return Profile(
            flat=design.vp + taste.tempo + liking,
            income=sum(rates.get(key, 0) * amount for key, amount in powers.items()),
            military=sum(_strength(key) * amount for key, amount in powers.items())
            + (design.settle.pay_for_military or 0) / 2,
            links=[
                links[key]._replace(cards=links[key].cards * amount)
                for key, amount in powers.items()
                if key in links
            ],
            traits=(card.kind, "good", source, f"{source} {card.kind}") if card.kind else (),
            outlets=[_outlet(power) for power in card.consumers],
            mean_points=mean_points(card, deck),
        )

    return {name: profile(card) for name, card in {card.name: card for card in deck}.items()}


def _rates(taste: Taste) -> dict[str, float]:
    """Cards in a round, for each point of a power."""
    return {
        "explore.see": taste.exploring * taste.choice,
        "explore.keep": taste.exploring,
        "develop.discount": taste.developing * 0.9,
        "develop.draw": taste.developing,
        "develop.draw_after": taste.developing * 0.8,
        "settle.discount": taste.settling * 0.8,
        "settle.draw_after": taste.settling,
        "settle.discard_for_free": taste.settling * 0.8,
        "trade.this": taste.trading * 0.4,
        "consume.draw": taste.consuming,
        "consume.discard": taste.consuming * 0.3,
        "produce.draw": taste.producing,
        "produce.draw_if_produced": taste.producing * 0.8,
        **{f"settle.discount_for.{kind}": taste.settling * _NARROW * 0.8 for kind in KINDS},
    }


def _links(taste: Taste) -> dict[str, Link]:
    links = {
        "trade.any": Link("good", taste.trading / 2, 2),
        "produce.fill.any": Link("windfall", taste.producing, 2),
        "produce.per_kind": Link("production", taste.producing * 0.8, 3),
    }
    for kind in KINDS:
        links |= {
            f"trade.{kind}": Link(kind, taste.trading / 2, 1),
            f"produce.fill.{kind}": Link(f"windfall {kind}", taste.producing * 1.5, 1),
            f"produce.per_good.{kind}": Link(f"production {kind}", taste.producing * 0.9, 9),
            f"produce.per_world.{kind}": Link(kind, taste.producing, 9),
            f"produce.most.{kind}": Link(f"production {kind}", taste.producing * 0.4, 2),
        }
    return links


def _strength(key: str) -> float:
    """The points of general military that a point of a power is as good as."""
    if key.startswith(("settle.military_for.", "settle.against.", "settle.discard_for_military")):
        return _NARROW
    return {"settle.military": 1, "settle.pay_for_military": 1.25}.get(key, 0)


def _outlet(power: Consume) -> Outlet:
    if power.sell:
        return Outlet(ANY, 1, 0, _USUAL_SALE + power.trade_powers / 2)
    if power.all:
        return Outlet(ANY, 4, 0.6, 0)
    if power.up_to:
        return Outlet(power.kind, power.up_to, power.vp, power.cards)
    # It often finds too few goods, the more so the more it needs.
    needed = power.exactly or power.different
    share = 0.8 ** (needed - 1) / needed
    return Outlet(power.kind, needed, power.vp * share, power.cards * share)
