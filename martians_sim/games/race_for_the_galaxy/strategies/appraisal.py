"""What cards are worth to one player in one round, in VP by the end of the game."""

from collections.abc import Mapping, Sequence
from functools import cache

from martians_sim.games.race_for_the_galaxy.rules.cards import Card
from martians_sim.games.race_for_the_galaxy.rules.placing import BOOST, military, price
from martians_sim.games.race_for_the_galaxy.rules.scoring import CHIPS_PER_VP, variable_vp
from martians_sim.games.race_for_the_galaxy.rules.view import Empire
from martians_sim.games.race_for_the_galaxy.strategies.economy import Economy
from martians_sim.games.race_for_the_galaxy.strategies.profiles import Profile
from martians_sim.games.race_for_the_galaxy.strategies.taste import Taste

Ranking = Sequence[tuple[float, int, Card]]
"""Cards, the worst first, each with its prospect and its place in the hand."""
Quote = tuple[int | None, float, float]
"""A card's price without a bonus, its worth in the tableau from now on, and the part of that
worth which it would score even if it came last."""

ENOUGH_MILITARY = 7
_LAST_CARD = 0.05
"""What a card in hand is still worth at the end, as it breaks ties."""


def rounds_left(me: Empire) -> float:
    """After this one, judged from the largest tableau and from the pool."""
    largest, drain = 0, 0.0
    for tableau in (me.tableau, *[rival.tableau for rival in me.rivals]):
        largest = max(largest, len(tableau.cards))
        drain += 0.5 + min(len(tableau.production), 2 * len(tableau.consumers))
    by_tableau = (me.rules.tableau_to_end - largest) / (0.9 + 0.1 * len(me.rivals))
    return max(0, min(by_tableau - 1, me.pool / drain - 0.5, me.rules.max_rounds - me.round))


@cache
def _hands(glut: float, limit: int) -> Sequence[float]:
    """What a hand of each size is worth, where its fourth card is worth 1."""
    return [(1 - (1 - glut) ** size) / glut / (1 - glut) ** 3 for size in range(limit + 2)]


class Appraisal:
    """Holds for one tableau in one round, and remembers what it has worked out."""

    def __init__(
        self, me: Empire, taste: Taste, profiles: Mapping[str, Profile], economy: Economy
    ) -> None:
        self.me, self.taste, self.economy = me, taste, economy
        self.tableau, self.round = me.tableau, me.round
        self.rounds = rounds_left(me)
        self.card = _LAST_CARD + taste.card * min(1, self.rounds / taste.fading)
        """A card in hand."""
        self.regret = taste.regret * min(1, self.rounds / 2)
        self._patience = taste.patience * min(1, (self.rounds + 1) / 3)
        self._profiles, self._hands = profiles, _hands(taste.glut, me.rules.hand_limit)
        self._late_card = min(self.card * taste.outlay, taste.late_card)
        self._waiting = taste.waiting * min(1, self.rounds / 2)
        self._quotes: dict[Card, Quote] = {}

    def drawing(self, cards: int, size: int | None = None) -> float:
        """That many more in the hand, or in one of that size. Each further card is worth less."""
        hands = self._hands
        before = len(self.me.hand) if size is None else size
        after, full = before + cards, len(hands)
        return self.card * (
            hands[after if after < full else -1] - hands[before if before < full else -1]
        )

    def quote(self, card: Card) -> Quote:
        if (quote := self._quotes.get(card)) is None:
            points = self._points(card)
            quote = price(self.tableau, card), points + self._income(card), points
            self._quotes[card] = quote
        return quote

    def ranked(self, cards: Sequence[Card]) -> Ranking:
        """By prospect: the worth of having each in hand, beyond its use as money."""
        ranking, others = [], len(self.me.hand) - 1
        for place, card in enumerate(cards):
            due, worth, points = self._quotes.get(card) or self.quote(card)
            if due is None:
                prospect = worth * self._reach(card) if card.is_world else -1
            else:
                prospect = worth - due * self.card * self.taste.outlay
                if due > others and prospect > 0:
                    prospect *= self._patience ** (due - others)
                # Points lose nothing by waiting until their price is easier to spare.
                held = (points - due * self._late_card) * self._waiting
                if held > prospect and held > 0:
                    prospect = held
            ranking.append((prospect, place, card))
        ranking.sort()
        return ranking

    def unlocked(self, card: Card) -> float:
        """The military worlds in hand that it would bring within reach, or put out of it."""
        if not self._profiles[card.name].military:
            return 0
        powers, gain = card.powers, 0.0
        for world in self.me.hand:
            if world.is_military and world is not card:
                gap = world.cost - military(self.tableau, world)
                more = sum([powers.get(key, 0) for key in (*world.strengths, BOOST)])
                gain += ((gap <= more) - (gap <= 0)) * self.quote(world)[1]
        return gain * self.taste.reach * min(1, self.rounds / 2)

    def _reach(self, world: Card) -> float:
        """The chance of taking a world that is too well defended for now."""
        gap = world.cost - military(self.tableau, world)
        if gap <= self.tableau.powers[BOOST]:
            return self.taste.patience
        for card in self.me.hand:
            if "settle.military" in card.powers and not card.is_military:
                gap -= card.powers["settle.military"]
        return min(1, self.rounds / 4) * self.taste.reach ** (max(gap, 0) + 1)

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
        if card.kind or profile.links or profile.outlets:
            more = self.economy.adding(card)
            vp, cards = more.vp, cards + more.cards
            worth += more.sale * self.card / (1 + len(self.me.goods) / 2)
        if profile.outlets and self.me.goods:
            worth += self.economy.clearing(card, self.me.goods)
        if profile.military:
            lacking = max(0, ENOUGH_MILITARY - self.tableau.powers["settle.military"])
            vp += self.taste.military * min(profile.military, lacking)
        return worth + self.rounds * (vp + cards * self.card * self.taste.later)

    def _scoring(self, card: Card, profile: Profile) -> float:
        points = variable_vp(card, self.tableau, self.me.chips) + card.points[card.name]
        growth = profile.mean_points * self.taste.steering
        if card.design.scores_chips:
            growth += (0.5 + min(self.economy.supply, self.economy.demand)) / CHIPS_PER_VP
        if card.design.scores_military:
            points += card.powers.get("settle.military", 0)
            growth += 0.3
        return points + self.rounds * growth
