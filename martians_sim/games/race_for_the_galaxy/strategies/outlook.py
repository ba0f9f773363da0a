"""What cards in hand and goods are worth, in VP, with the rounds that are left."""

from collections.abc import Sequence
from functools import lru_cache

from martians_sim.games.race_for_the_galaxy.rules.cards import Card
from martians_sim.games.race_for_the_galaxy.scenario.model import Rules
from martians_sim.games.race_for_the_galaxy.strategies.consumption import Takings
from martians_sim.games.race_for_the_galaxy.strategies.economy import Economy
from martians_sim.games.race_for_the_galaxy.strategies.weights import Weights

_LAST_CARD = 0.05
"""What a card in hand is still worth at the end, as it breaks ties."""


@lru_cache
def _hand_worths(decay: float, limit: int) -> Sequence[float]:
    """The worth of a hand of each size: a geometric series, scaled to make the fourth card 1."""
    return [(1 - (1 - decay) ** size) / decay / (1 - decay) ** 3 for size in range(limit + 2)]


class Outlook:
    """It takes only what all can see, so it serves for rivals too."""

    def __init__(self, rules: Rules, weights: Weights, rounds: float) -> None:
        self.weights, self.rounds, self.multiplier = weights, rounds, rules.consume_multiplier
        self.going_on = min(1, rounds / weights.last_rounds)
        """Falls from 1 to 0 as it becomes likely that this round is the last."""
        fading = min(1, rounds / weights.fading_rounds)
        self.card = _LAST_CARD + weights.late_card * self.going_on + weights.card * fading
        self._hands = _hand_worths(weights.hand_decay, rules.hand_limit)
        self._full = rules.hand_limit + 1

    def drawing(self, size: int, cards: int) -> float:
        """The worth of adding cards to a hand of that size."""
        hands, full, after = self._hands, self._full, size + cards
        return self.card * (
            hands[after if after < full else -1] - hands[size if size < full else -1]
        )

    def keeping(self, economy: Economy, size: int, cards: int) -> float:
        """The worth of `drawing` after Consume, when a later one may turn the cards into VP."""
        worth, room = self.drawing(size, cards), economy.tableau.powers["consume.discard"] - size
        if room <= 0:
            return worth
        return max(worth, min(cards, room) * economy.chip * self.weights.cashable * self.going_on)

    def stock(self, takings: Takings, goods: int) -> float:
        """The worth of keeping that many goods for a later round."""
        weights = self.weights
        card, (vp, cards, _, traded_vp, traded_cards, _) = self.card * weights.later_card, takings
        best = vp * self.multiplier + cards * card
        other = traded_vp + (traded_cards if traded_cards < self._full else self._full) * card
        if other > best:
            best, other = other, best
        spare = weights.spare_good * self.card * goods
        return self.going_on * (weights.stock * best + weights.other_stock * other + spare)

    def consuming(self, economy: Economy, size: int, vp: int, cards: int) -> float:
        """The worth of a Consume phase in which goods give these VP and cards."""
        powers = economy.tableau.powers
        cards += powers["consume.draw"]
        for _ in range(powers["consume.discard"]):
            if size + cards == 0 or self.drawing(size + cards - 1, 1) >= economy.chip:
                break
            vp, cards = vp + 1, cards - 1
        return vp * economy.chip + (self.drawing(size, cards) if cards else 0)


class GoodsPhases:
    """What a player with these goods, and a hand of that size, gains from Consume and Produce."""

    def __init__(
        self, outlook: Outlook, economy: Economy, goods: Sequence[Card], size: int
    ) -> None:
        self._outlook, self._economy, self._size = outlook, economy, size
        self.takings = vp, cards, left, _, _, _ = economy.takings(goods)
        self.stock = outlook.stock(self.takings, len(goods)) if goods else 0
        self.used = 1 - left / len(goods) if goods else 0
        """The share of the goods that Consume takes."""
        self.consume = outlook.consuming(economy, size, vp, cards) - self.stock * self.used
        """The gain from Consume without a bonus."""
        made, drawn, after = economy.made, economy.drawn, economy.full
        self.produce, self.plain_produce = self._producing(made, drawn, after, 0)
        """The gain from Produce, with its bonus and without."""
        self.refill = self.plain_refill = 0.0
        """What those would gain besides, if the goods were consumed first."""
        if goods:
            empty, plain_empty = self.produce, self.plain_produce
            made, drawn = economy.produced(goods)
            after = economy.takings([*goods, *made]) if made else self.takings
            gains = self._producing(made, drawn, after, len(goods))
            self.produce, self.plain_produce = gains
            self.refill, self.plain_refill = empty - self.produce, plain_empty - self.plain_produce

    def _producing(
        self, made: Sequence[Card], drawn: int, after: Takings, held: int
    ) -> tuple[float, float]:
        outlook = self._outlook
        cards = outlook.keeping(self._economy, self._size, drawn) if drawn else 0
        if not made:
            return cards, cards
        goods = outlook.stock(after, held + len(made)) - (self.stock if held else 0)
        return cards + goods, cards + (
            goods - goods / len(made) if made[-1].design.windfall else goods
        )
