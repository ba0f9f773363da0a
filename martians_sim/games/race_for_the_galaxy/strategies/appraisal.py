"""What a card is worth to one player at one moment, in VP by the end of the game."""

from martians_sim.games.race_for_the_galaxy.rules.cards import Card
from martians_sim.games.race_for_the_galaxy.rules.consuming import sale_price
from martians_sim.games.race_for_the_galaxy.rules.placing import (
    BOOST,
    FREE,
    military,
    price,
    ways_to_place,
)
from martians_sim.games.race_for_the_galaxy.rules.scoring import CHIPS_PER_VP
from martians_sim.games.race_for_the_galaxy.rules.tableau import Tableau
from martians_sim.games.race_for_the_galaxy.rules.view import Empire
from martians_sim.games.race_for_the_galaxy.strategies.deck import Deck
from martians_sim.games.race_for_the_galaxy.strategies.outlook import Outlook

Value = tuple[int | None, float, float, float, float]
"""A card's price, its worth if placed now, the points in that, and both figures of `holding`."""
_Parts = tuple[float, float, float, float, float, float, float]

_SPENT_CARD = 2
"""Discarding a card from the tableau counts as paying this many."""
_USUAL_MOST = 7
"""The highest price that a player can count on paying by the end of the game."""
_TINY = 1e-6


class Appraisal:
    """Values a card by the difference that it makes to the tableau's score and income."""

    def __init__(self, me: Empire, deck: Deck, outlook: Outlook, last: "Appraisal | None") -> None:
        self.me, self.deck, self.outlook = me, deck, outlook
        self.weights = weights = outlook.weights
        self.economy = economy = deck.economy(me.tableau)
        self.values: dict[Card, Value] = {}
        """Those that have been asked for."""
        self._parts: dict[Card, _Parts] = last._lasting(me) if last else {}
        self._military = sum([deck.profiles[card.name].military for card in me.tableau.cards])
        self._reach = deck.reach(self._military)
        rounds = outlook.rounds
        self._vp, self._card = rounds * weights.chips, rounds * outlook.card * weights.future_card
        self._usual = weights.usual * rounds / (rounds + weights.usual_rounds)
        self._windfall = weights.windfall * outlook.card * outlook.going_on / (1 + len(me.goods))
        self.stock = outlook.stock(economy.takings(me.goods), len(me.goods)) if me.goods else 0
        self._funds = max(len(me.hand) - 1, weights.usual_hand * outlook.going_on)
        self._price_gap = weights.price_gap * min(1, (rounds + 1) / 3)
        self._price = outlook.card * weights.kept_price
        self._late_price = min(self._price, weights.late_price)
        self._sure = weights.sure_gain**2
        self.time = min(1, rounds / weights.holding_rounds)
        """Falls from 1 to 0 as the chances to place a card that is held run out."""

    def value(self, card: Card) -> Value:
        parts = self._parts.get(card) or self._work_out(card)
        points, growth, other, vp, usual_vp, cards, usual_cards = parts
        me, rounds, usual = self.me, self.outlook.rounds, self._usual
        points += rounds * growth
        if card.design.scores_chips:
            points += me.chips / CHIPS_PER_VP
        worth = points + rounds * other
        worth += self._vp * (vp + usual * (usual_vp - vp))
        worth += self._card * (cards + usual * (usual_cards - cards))
        if card.design.windfall:
            worth += self._windfall * sale_price(me, card)
        if card.consumers and me.goods:
            worth += (
                self.outlook.stock(self.economy.takings(me.goods, card), len(me.goods)) - self.stock
            )
        due = price(me.tableau, card)
        self.values[card] = value = (
            due,
            worth,
            points,
            *self.holding(card, me.tableau, due, worth, points),
        )
        return value

    def waiting(self, turns: int) -> float:
        """How sure it is that a card can wait, if it and its followers take that many turns."""
        needed, rounds = (
            self.weights.waiting_rounds + self.weights.turn * turns,
            self.outlook.rounds,
        )
        return rounds**2 / (rounds**2 + needed**2)

    def gain_after(
        self, first: Card, card: Card, opens: tuple[float, float] | None
    ) -> tuple[float, float]:
        """How much a card's `holding` grows once another is in the tableau.

        `opens` is the worth and the points that the card adds to third cards.
        """
        due, worth, points, held, late = self.values[card]
        if opens:
            worth, points = worth + opens[0], points + opens[1]
            held, late = self.holding(card, self.me.tableau, due, worth, points)
        profile, tableau = self.deck.profiles[card.name], self.me.tableau
        if first.name in profile.helpers:
            due = price(tableau := tableau.plus(first), card)
        if link := profile.partners.get(first.name):
            worth += link[0] + link[1] * self._vp + link[2] * self._card
            points += link[0]
        then_held, then_late = self.holding(card, tableau, due, worth, points)
        return then_held - held, then_late - late

    def holding(
        self, card: Card, tableau: Tableau, due: int | None, worth: float, points: float
    ) -> tuple[float, float]:
        """The worth of holding a card, and that of holding it until the last rounds.

        Its points are the same then, and the cards to pay for it are worth less. A card that is not
        worth holding gets a tiny negative number, which still ranks it.
        """
        weights, late = self.weights, 0.0
        has_spares = tableau.powers[BOOST] or tableau.powers[FREE]
        if (
            has_spares
            and (due is None or due > _SPENT_CARD)
            and any(spent for _, spent in ways_to_place(tableau, card))
        ):
            due = _SPENT_CARD
        if due is not None:
            soon = worth - due * self._price
            if due > self._funds and soon > 0:
                soon *= self._price_gap ** (due - self._funds)
            if (late := points - due * self._late_price) > 0:
                if due > _USUAL_MOST:
                    late *= weights.price_gap ** (due - _USUAL_MOST)
                late *= self.time * late**4 / (late**4 + weights.sure_points**4)
        elif card.is_world:
            keenness = 1 + max(0, points) / weights.prize
            lacking = (card.cost - military(tableau, card)) / keenness
            soon = worth * self.time * weights.military_gap**lacking
        else:
            soon = -_USUAL_MOST
        # The more that it would gain, the surer it is to be placed.
        soon *= _TINY + (self.time * soon * soon / (soon * soon + self._sure) if soon > 0 else 0)
        return (max(soon, late), late) if late > 0 else (soon, 0)

    def _work_out(self, card: Card) -> _Parts:
        """What the card would do for this tableau, in any round."""
        weights, profile = self.weights, self.deck.profiles[card.name]
        points, vp, cards = self.economy.adding(card, profile.alone)
        points += (
            weights.conquest if card.is_military else 0 if card.is_world else weights.development
        )
        growth = weights.scores * profile.scores + weights.scored * profile.scored
        other = weights.production if card.design.production else 0
        if profile.military:
            other += weights.military * (
                self.deck.reach(self._military + profile.military) - self._reach
            )
        saved = profile.discount * weights.settle_discount
        parts = (
            points + weights.tempo,
            growth,
            other,
            vp,
            profile.vp,
            cards + saved,
            profile.cards + saved,
        )
        self._parts[card] = parts
        return parts

    def _lasting(self, me: Empire) -> dict[Card, _Parts]:
        """What has been worked out, and still holds for the player's tableau."""
        before = self.economy.tableau
        if me.tableau is before:
            return self._parts
        if me.tableau.cards[:-1] != before.cards:
            return {}
        changed, parts = self.deck.profiles[me.tableau.cards[-1].name].related, self._parts
        return {card: parts[card] for card in me.hand if card in parts and card.name not in changed}
