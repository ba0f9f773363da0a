"""Chooses which cards to keep: the corporation, preludes and projects."""

from collections.abc import Sequence

from martians_sim.games.terraforming_mars.rules import legality
from martians_sim.games.terraforming_mars.rules.cards import STOCK, Card
from martians_sim.games.terraforming_mars.rules.state import View
from martians_sim.games.terraforming_mars.rules.table import Offer
from martians_sim.games.terraforming_mars.rules.terms import MC
from martians_sim.games.terraforming_mars.strategies.actions import spent
from martians_sim.games.terraforming_mars.strategies.card_guide import CardGuide, StrongPairs
from martians_sim.games.terraforming_mars.strategies.price_model import PriceModel
from martians_sim.games.terraforming_mars.strategies.valuation import Valuation

_EFFECTS_WEIGHT = 0.8
"""The weight of a corporation's effects against its money, which matters most at the start."""
_IN_TIME = 0.5
"""The share of a pair's gain that is left, on average, when its other half is drawn."""
_MOST_HOPED_FOR = 2


class Keeper:
    def __init__(self, model: PriceModel, guide: CardGuide, strong_pairs: StrongPairs) -> None:
        self._model, self._guide, self._strong_pairs = model, guide, strong_pairs
        self._opening_hand: Sequence[Card] = ()
        self._preludes: list[Card] = []
        """Those that are kept, and not yet played."""
        self._seen: set[Card] = set()

    def corporation(self, offer: Offer) -> Card:
        self._opening_hand = offer.projects

        def worth(card: Card) -> float:
            fit = self._fit(card, offer.projects + offer.preludes)
            return card.start_mc + _EFFECTS_WEIGHT * ((self._guide.opening_profit(card) or 0) + fit)

        return max(offer.corporations, key=worth)

    def _fit(self, card: Card, others: Sequence[Card]) -> float:
        """A card's greatest gain with any of the others, at the start of a game."""
        links, gains = self._guide.links, [0.0]
        for other in others:
            if links[card].gives & links[other].needs:
                gains.append(self._guide.opening_gain(card, other).gain)
            elif links[other].gives & links[card].needs:
                gains.append(self._guide.opening_gain(other, card).gain)
        return max(gains)

    def preludes(
        self, view: View, valuation: Valuation, dealt: Sequence[Card], count: int
    ) -> list[Card]:
        refund, kept = view.state.book.rules.unplayable_prelude_mc, list[Card]()

        def worth(card: Card) -> float:
            is_playable = legality.can_resolve(view.state, view.me, card)
            fellows = kept if len(kept) == count - 1 else [c for c in dealt if c is not card]
            fit = self._fit(card, [*self._opening_hand, *fellows])
            return fit + ((valuation.profit(card) or 0) if is_playable else refund)

        for _ in range(count):
            kept.append(max((card for card in dealt if card not in kept), key=worth))
        firsts = [each.cards[0] for each in valuation.combinations(kept) if each.is_ordered]
        self._preludes = sorted(kept, key=lambda card: (card not in firsts, _cash_needed(card)))
        return self._preludes

    def projects(
        self, view: View, valuation: Valuation, drawn: Sequence[Card], most: int
    ) -> list[Card]:
        """Combinations first, and then each card that should pay once there is money for it."""
        me, weights, fee = view.me, self._model.weights, view.state.book.rules.card_cost
        preludes, self._preludes = self._preludes, []
        self._seen.update(drawn)
        cash = me.stock[MC] - sum(map(_cash_needed, preludes))
        most = min(most, max(0, cash) // fee) if fee else most
        least = fee + weights.min_profit
        held = [*view.hand, *preludes, self._guide.power_plant]
        bought: list[Card] = []
        for cards, gain, _ in valuation.combinations([*held, *drawn]):
            new = [card for card in cards if card in drawn and card not in bought]
            profit = gain + sum(max(0, valuation.profit(card) or 0) for card in new)
            if gain > fee and profit > least * len(new) and len(bought) + len(new) <= most:
                bought += new
        wanted = [card for card in view.hand if legality.meets_requirements(view.state, me, card)]
        owed = weights.backlog * sum(card.cost for card in wanted)
        owed += sum(fee + card.cost for card in bought)
        income = max(1, me.tr + me.production[MC])
        for card in sorted(drawn, key=lambda card: valuation.profit(card) or 0, reverse=True):
            if card not in bought and len(bought) < most:
                wait = round((owed + fee + card.cost - cash) / income)
                if self._pays(valuation, card, wait, least):
                    bought.append(card)
                    owed += fee + card.cost
                elif self._hope(view, valuation, card) > fee:
                    bought.append(card)
        return bought

    def _pays(self, valuation: Valuation, card: Card, wait: int, least: float) -> bool:
        """Whether a card makes this profit after the wait or, for its VP, at the very end."""
        left = valuation.prices.outlook.left
        if (profit := valuation.profit(card)) is None or wait > left:
            return False
        least -= (1 - self._model.weights.min_return) * card.cost
        if profit > least and wait <= 0:
            return True
        waits = [wait] * (profit > least) + [left] * (card.vp > 0 and left > 0)
        profits = (valuation.profit_after(card, each) for each in waits)
        return any(profit is not None and profit > least for profit in profits)

    def _hope(self, view: View, valuation: Valuation, card: Card) -> float:
        """The expected gain from drawing, later on, a card that is strong with this one."""
        if not (pairs := self._strong_pairs.get(card)):
            return 0
        book = view.state.book
        gone = self._seen | {each.card for player in view.state.players for each in player.played}
        draws = book.rules.research_cards * valuation.prices.outlook.left
        chance = min(1, draws / max(1, len(book.projects) - len(gone)))
        hoped_for = [pair for pair in pairs if not gone.issuperset(pair.cards)]
        gains = (valuation.as_of_now(pair).gain for pair in hoped_for[:_MOST_HOPED_FOR])
        return _IN_TIME * chance * sum(max(0, gain) for gain in gains)


def _cash_needed(card: Card) -> int:
    return spent(card.effect, STOCK, MC)
