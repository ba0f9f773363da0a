"""What a player who has read the deck knows of each card, before any game."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass, field
from functools import lru_cache, partial
from itertools import accumulate, combinations
from statistics import fmean

from martians_sim.games.race_for_the_galaxy.rules.cards import Card
from martians_sim.games.race_for_the_galaxy.rules.placing import BOOST, FREE, PAY
from martians_sim.games.race_for_the_galaxy.rules.tableau import Tableau
from martians_sim.games.race_for_the_galaxy.scenario.model import Rules
from martians_sim.games.race_for_the_galaxy.strategies.economy import Economy, Gain
from martians_sim.games.race_for_the_galaxy.strategies.weights import Weights

_USUAL_SIZE, _USUAL_TABLEAUS = 5, 24
_HALF_GAME = 5
"""The rounds over which a pair's income is counted."""
_LEAST_LINK, _LEAST_CHANGE = 4, 0.5
"""The VP that two cards must gain from each other to be planned for, and to be noticed at all."""
_LEAST_SAVING = 3
_SOUGHT_AT = 8
"""A partner that brings this many VP is played twice as often as one that brings next to none."""
_MOST_MILITARY = 20


@dataclass(slots=True)
class Profile:
    alone: Economy
    """A tableau of only this card."""
    vp: float
    cards: float
    """With `vp`, what it adds to the income of a usual tableau."""
    scores: float
    scored: float
    """What it scores for an average card, and what an average card scores for it."""
    military: float
    """Its military against an average military world."""
    discount: float
    """What its discounts for one kind take off an average world."""
    partners: dict[str, Gain] = field(default_factory=dict)
    """The cards with which it is worth clearly more, and how much."""
    helpers: set[str] = field(default_factory=set)
    """The cards that could bring it in reach, or clearly lower its price."""
    related: set[str] = field(default_factory=set)
    """The cards whose worth it changes at all."""


class Deck:
    """Tries each card in usual tableaus, and beside each other card."""

    def __init__(self, cards: Sequence[Card], rules: Rules, weights: Weights) -> None:
        self._cards = cards
        self.economy = lru_cache(8)(partial(Economy, rules, weights))
        # Dealing out the sorted deck gives each tableau its share of each sort of card.
        ordered = sorted(cards, key=lambda card: (card.design.type, card.kind, card.cost))
        count = max(1, len(cards) // _USUAL_SIZE)
        dealt = [Tableau(ordered[first::count]) for first in range(count)]
        self._usual = [*map(self.economy, dealt[:: -(-count // _USUAL_TABLEAUS)])]
        defended = [card for card in cards if card.is_military]
        self._strengths = _shares([card.strengths for card in defended])
        self._discounts = _shares([card.discounts[1:] for card in cards if card.is_world])
        defences = Counter(card.cost for card in defended)
        prizes = [defences[n] * (2 + n) / len(cards) for n in range(_MOST_MILITARY + 2)]
        self._reach = [*accumulate(prizes)]
        distinct = {card.name: card for card in cards}
        self.profiles = {name: self._profile(card) for name, card in distinct.items()}
        # A production world is tried twice over, as a Consume power may need two goods.
        self._doubled = {
            name: self.economy(Tableau([card, card]))
            for name, card in distinct.items()
            if card.design.production
        }
        for card, other in combinations(distinct.values(), 2):
            self._try_together(*((other, card) if other.design.production else (card, other)))

    def reach(self, military: float) -> float:
        """The worth of the worlds that this military can take, for each card of the deck."""
        level = 0 if military < 0 else _MOST_MILITARY if military > _MOST_MILITARY else military
        low = int(level)
        return self._reach[low] + (self._reach[low + 1] - self._reach[low]) * (level - low)

    def _profile(self, card: Card) -> Profile:
        alone, powers = self.economy(Tableau([card])), card.powers
        gains = [each.adding(card, alone) for each in self._usual]
        military = sum(self._strengths.get(key, 0) * powers[key] for key in powers)
        military += powers.get(BOOST, 0) / 4
        if PAY in powers:
            military += 1.25 + (card.design.settle.pay_for_military or 0) / 2
        return Profile(
            alone=alone,
            vp=fmean([vp for _, vp, _ in gains]),
            cards=fmean([cards for _, _, cards in gains]),
            scores=fmean([_sought(card, other) for other in self._cards]) if card.is_scorer else 0,
            scored=sum(_sought(each, card) for each in self._cards if each.is_scorer)
            / len(self._cards),
            military=military,
            discount=sum(self._discounts.get(key, 0) * min(powers[key], 5) for key in powers),
        )

    def _try_together(self, card: Card, other: Card) -> None:
        first, second = self.profiles[card.name], self.profiles[other.name]
        base, alone = self._doubled.get(card.name, first.alone), second.alone
        points, vp, cards = base.adding(other, alone)
        copies = len(base.tableau.cards)
        link = (
            (points - alone.points) / copies,
            (vp - alone.vp) / copies,
            (cards - alone.cards) / copies,
        )
        worth = link[0] + _HALF_GAME * (link[1] + link[2])
        if worth >= _LEAST_LINK:
            first.partners[other.name] = second.partners[card.name] = link
        if abs(worth) >= _LEAST_CHANGE or (first.military and second.military):
            first.related.add(other.name)
            second.related.add(card.name)
        if _helps(other, card):
            first.helpers.add(other.name)
        if _helps(card, other):
            second.helpers.add(card.name)


def _shares(keys: Sequence[Sequence[str]]) -> dict[str, float]:
    counts = Counter(key for each in keys for key in each)
    return {key: count / len(keys) for key, count in counts.items()}


def _sought(scorer: Card, card: Card) -> float:
    """What one card scores for another, weighted by how keen a player is to have both."""
    points = scorer.points[card.name]
    if scorer.design.scores_military:
        points += card.powers.get("settle.military", 0)
    return points * (1 + 2 * points / (points + _SOUGHT_AT)) if points > 0 else 0


def _helps(helper: Card, card: Card) -> bool:
    powers = helper.powers
    if card.is_military:
        return any(powers.get(key, 0) > 0 for key in (*card.strengths, BOOST, PAY))
    if card.cost < _LEAST_SAVING:
        return False
    saving = sum([powers.get(key, 0) for key in card.discounts])
    return saving >= _LEAST_SAVING or (card.is_world and FREE in powers)
