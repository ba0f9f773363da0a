"""What cards are worth to one player in one round, in VP by the end of the game."""

from collections.abc import Mapping, Sequence
from functools import cache

from martians_sim.games.race_for_the_galaxy.rules.cards import Card
from martians_sim.games.race_for_the_galaxy.rules.placing import BOOST, military, price
from martians_sim.games.race_for_the_galaxy.rules.scoring import CHIPS_PER_VP, variable_vp
from martians_sim.games.race_for_the_galaxy.rules.view import Empire
from martians_sim.games.race_for_the_galaxy.strategies.economy import Economy
from martians_sim.games.race_for_the_galaxy.strategies.profiles import Profile
from martians_sim.games.race_for_the_galaxy.strategies.weights import Weights

Ranking = Sequence[tuple[float, int, Card]]
"""Cards, worst first, each after its worth in hand and its index in the hand."""
CardValue = tuple[int | None, float, float]
"""A card's price without a bonus, its worth in the tableau from now on, and the part of that worth
which it would score even if it were placed last.
"""

ENOUGH_MILITARY = 7
_LAST_CARD = 0.05
"""What a card in hand is still worth at the end, as it breaks ties."""


def rounds_left(me: Empire) -> float:
    """The expected rounds after this one, judged from the largest tableau and from the pool."""
    largest, drain = 0, 0.0
    for tableau in (me.tableau, *[rival.tableau for rival in me.rivals]):
        largest = max(largest, len(tableau.cards))
        drain += 0.5 + min(len(tableau.production), 2 * len(tableau.consumers))
    by_tableau = (me.rules.tableau_to_end - largest) / (0.9 + 0.1 * len(me.rivals))
    return max(0, min(by_tableau - 1, me.pool / drain - 0.5, me.rules.max_rounds - me.round))


@cache
def _hand_worths(decay: float, limit: int) -> Sequence[float]:
    """The worth of a hand of each size: a geometric series, scaled to make the fourth card 1."""
    return [(1 - (1 - decay) ** size) / decay / (1 - decay) ** 3 for size in range(limit + 2)]


class Appraisal:
    """Values cards for one tableau in one round, and caches the results."""

    def __init__(
        self, me: Empire, weights: Weights, profiles: Mapping[str, Profile], economy: Economy
    ) -> None:
        self.me, self.weights, self.economy = me, weights, economy
        self.tableau, self.round = me.tableau, me.round
        self.rounds = rounds_left(me)
        self.card = _LAST_CARD + weights.card * min(1, self.rounds / weights.fading_rounds)
        """The worth in VP of one card in hand."""
        self.paid_card = weights.paid_card * min(1, self.rounds / 2)
        self._price_gap = weights.price_gap * min(1, (self.rounds + 1) / 3)
        self._profiles = profiles
        self._hand_worths = _hand_worths(weights.hand_decay, me.rules.hand_limit)
        self._late_card = min(self.card * weights.kept_price, weights.late_card)
        self._held_vp = weights.held_vp * min(1, self.rounds / 2)
        self._values: dict[Card, CardValue] = {}

    def drawing(self, cards: int, size: int | None = None) -> float:
        """The worth of adding `cards` cards to the hand, or to a hand of `size` cards."""
        hands = self._hand_worths
        before = len(self.me.hand) if size is None else size
        after, full = before + cards, len(hands)
        return self.card * (
            hands[after if after < full else -1] - hands[before if before < full else -1]
        )

    def value(self, card: Card) -> CardValue:
        if (value := self._values.get(card)) is None:
            points = self._points(card)
            value = price(self.tableau, card), points + self._income(card), points
            self._values[card] = value
        return value

    def ranked(self, cards: Sequence[Card]) -> Ranking:
        """Sort cards by the worth of having each in hand, beyond its use as payment."""
        ranking, others = [], len(self.me.hand) - 1
        for place, card in enumerate(cards):
            due, worth, points = self._values.get(card) or self.value(card)
            if due is None:
                prospect = worth * self._conquest_chance(card) if card.is_world else -1
            else:
                prospect = worth - due * self.card * self.weights.kept_price
                if due > others and prospect > 0:
                    prospect *= self._price_gap ** (due - others)
                # A card's VP are the same later, when the cards to pay for it are worth less.
                held = (points - due * self._late_card) * self._held_vp
                if held > prospect and held > 0:
                    prospect = held
            ranking.append((prospect, place, card))
        ranking.sort()
        return ranking

    def unlocked(self, card: Card) -> float:
        """The worth of the military worlds in hand that the card brings into or out of reach."""
        if not self._profiles[card.name].military:
            return 0
        powers, gain = card.powers, 0.0
        for world in self.me.hand:
            if world.is_military and world is not card:
                gap = world.cost - military(self.tableau, world)
                more = sum([powers.get(key, 0) for key in (*world.strengths, BOOST)])
                gain += ((gap <= more) - (gap <= 0)) * self.value(world)[1]
        return gain * self.weights.military_gap * min(1, self.rounds / 2)

    def _conquest_chance(self, world: Card) -> float:
        """The chance of taking a world that is too well defended for now."""
        gap = world.cost - military(self.tableau, world)
        if gap <= self.tableau.powers[BOOST]:
            return self.weights.price_gap
        for card in self.me.hand:
            if "settle.military" in card.powers and not card.is_military:
                gap -= card.powers["settle.military"]
        return min(1, self.rounds / 4) * self.weights.military_gap ** (max(gap, 0) + 1)

    def _points(self, card: Card) -> float:
        profile = self._profiles[card.name]
        points = profile.flat
        for scorer in self.tableau.scorers:
            points += scorer.points[card.name]
            if scorer.design.scores_military:
                points += card.powers.get("settle.military", 0)
        return points + self._scoring(card, profile) if card.is_scorer else points

    def _income(self, card: Card) -> float:
        """What its goods and powers should bring in the rounds that are left."""
        profile = self._profiles[card.name]
        worth, cards, vp = 0.0, profile.income, 0.0
        if card.kind or profile.synergies or profile.consumers:
            more = self.economy.adding(card)
            vp, cards = more.vp, cards + more.cards
            worth += more.sale * self.card / (1 + len(self.me.goods) / 2)
        if profile.consumers and self.me.goods:
            worth += self.economy.vp_from_spare_goods(card, self.me.goods)
        if profile.military:
            lacking = max(0, ENOUGH_MILITARY - self.tableau.powers["settle.military"])
            vp += self.weights.military * min(profile.military, lacking)
        return worth + self.rounds * (vp + cards * self.card * self.weights.future_card)

    def _scoring(self, card: Card, profile: Profile) -> float:
        points = variable_vp(card, self.tableau, self.me.chips) + card.points[card.name]
        growth = profile.mean_points * self.weights.scorer_growth
        if card.design.scores_chips:
            growth += (0.5 + min(self.economy.supply, self.economy.demand)) / CHIPS_PER_VP
        if card.design.scores_military:
            points += card.powers.get("settle.military", 0)
            growth += 0.3
        return points + self.rounds * growth
