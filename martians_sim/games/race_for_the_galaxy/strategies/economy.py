"""What a tableau earns, found by playing Produce and Consume on it by the real rules."""

from collections.abc import Mapping, Sequence

from martians_sim.games.race_for_the_galaxy.rules.cards import Card
from martians_sim.games.race_for_the_galaxy.rules.consuming import sale_price
from martians_sim.games.race_for_the_galaxy.rules.producing import produce_draws, worlds_to_fill
from martians_sim.games.race_for_the_galaxy.rules.scoring import CHIPS_PER_VP, variable_vp
from martians_sim.games.race_for_the_galaxy.rules.tableau import Tableau
from martians_sim.games.race_for_the_galaxy.rules.view import Action, Empire
from martians_sim.games.race_for_the_galaxy.scenario.model import Rules
from martians_sim.games.race_for_the_galaxy.strategies.consumption import (
    NO_CONSUMPTION,
    Takings,
    with_powers_of,
)
from martians_sim.games.race_for_the_galaxy.strategies.weights import Weights

Gain = tuple[float, float, float]
"""What a card adds: points at once, and an income of VP and of cards in each round."""

_PRODUCE = Action.PRODUCE
_FASTEST_CYCLE = 0.5
"""A player who does nothing else produces and consumes in every other round."""


class Economy:
    """One tableau, with its score and its income in an average round. All of it is public."""

    def __init__(self, rules: Rules, weights: Weights, tableau: Tableau) -> None:
        self._weights, self.tableau = weights, tableau
        self._owner = Empire(0, rules, tableau)
        self._multiplier = rules.consume_multiplier
        self.points, self.chip = 0, 1.0
        """Its score without chips, and what each chip adds."""
        self.prices: dict[Card, int] = {}
        self._consumption, self._looks_at_worlds = NO_CONSUMPTION, False
        for card in tableau.cards:
            self.points += card.design.vp
            if card.consumers:
                self._consumption = with_powers_of(card, self._consumption)
            if card.kind:
                self.prices[card] = sale_price(self._owner, card)
        for scorer in tableau.scorers:
            self.points += variable_vp(scorer, tableau, 0)
            self.chip += scorer.design.scores_chips / CHIPS_PER_VP
        for card in tableau.producers:
            if card.design.produce.fill or card.design.produce.per_kind or card.kind_draws:
                self._looks_at_worlds = True
        self._draws, self._discards = 0.0, tableau.powers["consume.discard"]
        for key, rate in weights.draws:
            self._draws += rate * tableau.powers[key]
        self.made, self.drawn = self.produced([])
        """The goods and the cards from picking Produce with no goods in stock."""
        self.full = self._consumption.takings(self.made, self.prices)
        self.vp, self.cards = self._income(
            self.full, self.drawn, self._draws, self._discards, self.chip
        )

    def produced(self, goods: Sequence[Card]) -> tuple[list[Card], int]:
        """The new goods and the cards from picking Produce with these goods in stock."""
        return self._produce(self.tableau, goods, self.prices)

    def takings(self, goods: Sequence[Card], card: Card | None = None) -> Takings:
        """What Consume makes of these goods, with one more card in the tableau if it is given."""
        if card is None:
            return self._consumption.takings(goods, self.prices)
        return self._takings_with(card, goods, self._prices_with(card))

    def adding(self, card: Card, alone: "Economy") -> Gain:
        """The difference from an economy with one more card. `alone` has only that card.

        It plays again only what the card can change, as most of a game's time is spent here.
        """
        tableau, points = self.tableau, alone.points
        for scorer in tableau.scorers:
            points += scorer.points[card.name]
            if scorer.design.scores_military:
                points += card.powers.get("settle.military", 0)
        if card.is_scorer:
            points += variable_vp(card, tableau, 0)
        takings, made, drawn = self.full, self.made, self.drawn + alone.drawn
        if card.kind or card.consumers or alone._looks_at_worlds or "trade" in card.groups:
            prices = self._prices_with(card)
            if alone._looks_at_worlds or (card.kind and self._looks_at_worlds):
                made, drawn = self._produce(tableau.plus(card), (), prices)
            elif card.design.production or (card.kind and not tableau.windfalls):
                made = [*made, card]
            elif card.kind and self._owner.rules.produce_windfalls:
                made = [*made[:-1], card] if prices[card] > prices[made[-1]] else made
            takings = self._takings_with(card, made, prices)
        draws, discards = self._draws + alone._draws, self._discards + alone._discards
        vp, cards = self._income(takings, drawn, draws, discards, self.chip + alone.chip - 1)
        return points, vp - self.vp, cards - self.cards

    def _prices_with(self, card: Card) -> Mapping[Card, int]:
        prices = {**self.prices, card: sale_price(self._owner, card)} if card.kind else self.prices
        if "trade" not in card.groups:
            return prices
        trade = card.design.trade
        return {each: n + trade.any + getattr(trade, each.kind) for each, n in prices.items()}

    def _takings_with(
        self, card: Card, goods: Sequence[Card], prices: Mapping[Card, int]
    ) -> Takings:
        powers = with_powers_of(card, self._consumption) if card.consumers else self._consumption
        return powers.takings(goods, prices)

    def _produce(
        self, tableau: Tableau, goods: Sequence[Card], prices: Mapping[Card, int]
    ) -> tuple[list[Card], int]:
        made = []
        if len(goods) < len(prices):
            owner = Empire(0, self._owner.rules, tableau, [], [*goods], [])
            made = worlds_to_fill(owner, _PRODUCE, lambda some: max(some, key=prices.__getitem__))
        return made, produce_draws(tableau, made, [()]) if tableau.producers else 0

    def _income(
        self, takings: Takings, drawn: int, draws: float, discards: int, chip: float
    ) -> tuple[float, float]:
        """The VP a round if cards were worthless, and the rest of the income, counted in cards."""
        weights = self._weights
        vp: float
        cards: float
        vp, cards, _, other_vp, other_cards, _ = takings
        vp = doubled = vp * self._multiplier
        best, other = vp + cards * weights.usual_card, other_vp + other_cards * weights.usual_card
        if other > best:
            best, vp, cards, other_vp, other_cards = other, other_vp, other_cards, vp, cards
        # The more that producing and consuming pay, the more often they are worth two actions.
        best += drawn
        rate = weights.cycles + (_FASTEST_CYCLE - weights.cycles) * best / (
            best + weights.rich_cycle
        )
        only_vp = rate * doubled
        vp = rate * (vp + weights.other_cycle * other_vp)
        cards = draws + rate * (
            cards + weights.other_cycle * other_cards + weights.produce_draw * drawn
        )
        if discards:
            cashed = min(discards * weights.cashing, cards + weights.spare_cards)
            only_vp, vp, cards = only_vp + cashed, vp + cashed, cards - cashed
        useful = cards / (1 + cards / weights.most_cards)
        return only_vp * chip, useful + (vp - only_vp) * chip / weights.usual_card
