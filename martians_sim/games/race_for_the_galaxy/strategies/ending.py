"""How long the game has to run, and what it is worth to hurry or delay its end."""

from collections.abc import Sequence
from math import sqrt

from martians_sim.games.race_for_the_galaxy.rules.view import Empire
from martians_sim.games.race_for_the_galaxy.strategies.appraisal import Appraisal
from martians_sim.games.race_for_the_galaxy.strategies.deck import Deck
from martians_sim.games.race_for_the_galaxy.strategies.hand import Hand
from martians_sim.games.race_for_the_galaxy.strategies.rivals import Reading
from martians_sim.games.race_for_the_galaxy.strategies.weights import Weights

_NEAR = 3
"""The rounds from the end at which a player starts to steer it."""
_CLEAR_LEAD = 12
"""A greater lead is no reason to hurry more."""


class Horizon:
    """Judges the rounds that are left from the largest tableau and from the pool."""

    def __init__(self, me: Empire, deck: Deck, weights: Weights) -> None:
        self._me, self._weights = me, weights
        self._pace = weights.pace + 0.1 * len(me.rivals)
        self._largest_rival, vp = 0, deck.economy(me.tableau).vp
        for rival in me.rivals:
            self._largest_rival = max(self._largest_rival, len(rival.tableau.cards))
            vp += deck.economy(rival.tableau).vp
        self._drain = weights.drain * (1 + len(me.rivals)) + weights.engine_drain * vp
        self.if_idle = self.after(0, 0, 0)
        self.rounds = max(0, self.if_idle - weights.this_round)
        """Those that are expected after this one."""
        self.is_near = self.rounds < _NEAR

    def after(self, placed: float, rival_placed: float, chips: float) -> float:
        """The rounds after this one, if it adds only these cards and takes only these chips."""
        me, rules = self._me, self._me.rules
        largest = max(len(me.tableau.cards) + placed, self._largest_rival + rival_placed)
        room, pool = rules.tableau_to_end - largest, me.pool - chips
        if room <= 0 or pool <= 0:
            return 0
        by_pool = self._weights.last_chips + pool / self._drain
        return min(room / self._pace, by_pool, rules.max_rounds - me.round)


class Ending:
    """The player's standing against the best rival.

    A lead is safer when fewer rounds are left, so the leader gains by hurrying. But the player with
    more cards, goods or income gains from each further round.
    """

    def __init__(self, appraisal: Appraisal, hand: Hand, rivals: Sequence[Reading]) -> None:
        me, own, weights = appraisal.me, appraisal.economy, appraisal.weights
        self._weights = weights
        scores = [each.economy.points + each.economy.chip * each.rival.chips for each in rivals]
        self.leader = leader = rivals[scores.index(max(scores))]
        self._lead = own.points + own.chip * me.chips - max(scores)
        self._reserve = weights.reserve_goods * (appraisal.stock - leader.goods.stock)
        self._reserve += weights.reserve_card * (len(me.hand) - leader.rival.hand)
        self._reserve += max([0, *map(hand.held.__getitem__, hand.cards[hand.spendable :])])
        theirs = leader.economy
        self._edge = own.vp - theirs.vp + (own.cards - theirs.cards) / 2

    def steering(self, points: float, rounds: float, otherwise: float) -> float:
        """The worth in VP of leaving `rounds` instead of `otherwise`, with `points` more lead."""
        if rounds == otherwise:
            return 0
        change = self._safety(points, rounds) - self._safety(points, otherwise)
        return self._weights.steering * change * self._doubt(otherwise)

    def _safety(self, points: float, rounds: float) -> float:
        lead = max(-_CLEAR_LEAD, min(_CLEAR_LEAD, self._lead + points))
        return (lead + self._reserve * min(1, rounds) + self._edge * rounds) / self._doubt(rounds)

    def _doubt(self, rounds: float) -> float:
        """In proportion to how far the lead may yet move."""
        return sqrt(self._weights.doubt + rounds)
