"""A greedy strategy, which prices every choice in M€ and takes the best return first."""

from collections.abc import Iterator, Sequence
from operator import itemgetter

from martians_sim.games.terraforming_mars.rules import legality, moves
from martians_sim.games.terraforming_mars.rules.cards import (
    GIVE,
    PRODUCE,
    STOCK,
    Card,
    Step,
    Steps,
)
from martians_sim.games.terraforming_mars.rules.state import Played, Player, View
from martians_sim.games.terraforming_mars.rules.table import Move, Offer
from martians_sim.games.terraforming_mars.rules.terms import (
    AWARDS,
    ENERGY,
    MC,
    MILESTONES,
    TEMPERATURE,
    THINGS,
)
from martians_sim.games.terraforming_mars.strategies.awards import award_advantage
from martians_sim.games.terraforming_mars.strategies.outlook import outlook, outlook_key
from martians_sim.games.terraforming_mars.strategies.price_model import PriceModel
from martians_sim.games.terraforming_mars.strategies.sites import best_site
from martians_sim.games.terraforming_mars.strategies.valuation import Valuation

RatedMove = tuple[float, Move]
"""A move's worth for each M€ that it costs, and the move."""

_IDLE_CASH = 40
"""A player with more M€ than this accepts a lower return."""
_AWARDS_WITHIN = 3
"""Awards are funded only within this many generations of the expected end."""
_ENOUGH_ENERGY = 10
_PAID_IN_CASH = 0.8
_EFFECTS_WEIGHT = 0.8
"""The weight of a corporation's effects against its money, which matters most at the start."""


class Planner:
    def __init__(self, price_model: PriceModel) -> None:
        self._price_model, self._style = price_model, price_model.style
        self._owed = 0
        """The M€ that the kept preludes will cost."""
        self._outlook_key: object = None
        self._cards_played = 0
        self._valuation: Valuation

    def _current_valuation(self, view: View) -> Valuation:
        """The cached valuation, renewed when the outlook changes or the player plays a card."""
        state, price_model = view.state, self._price_model
        key = outlook_key(state)
        if key != self._outlook_key:
            self._valuation = Valuation(view, price_model, price_model.at(outlook(state)))
        elif len(view.me.played) != self._cards_played:
            self._valuation = Valuation(view, price_model, self._valuation.prices)
        self._outlook_key, self._cards_played = key, len(view.me.played)
        return self._valuation

    def corporation(self, view: View, offer: Offer) -> Card:
        valuation = self._current_valuation(view)

        def worth(card: Card) -> float:
            rewards = [0.0] * len(THINGS)
            valuation.add_rewards(card, rewards)
            if card.discount_tag is not None:
                rewards[card.discount_tag] += card.discount
            # Favour a corporation that rewards the tags of the projects just dealt.
            fit = sum(rewards[tag] for project in offer.projects for tag in project.tags)
            return card.start_mc + _EFFECTS_WEIGHT * valuation.worth(card) + fit / 4

        return max(offer.corporations, key=worth)

    def preludes(self, view: View, dealt: Sequence[Card], count: int) -> list[Card]:
        valuation = self._current_valuation(view)
        refund = view.state.book.rules.unplayable_prelude_mc

        def worth(card: Card) -> float:
            is_playable = legality.can_resolve(view.state, view.me, card)
            return valuation.worth(card) if is_playable else refund

        kept = sorted(sorted(dealt, key=worth, reverse=True)[:count], key=_cash_needed)
        self._owed = sum(map(_cash_needed, kept))
        return kept

    def buys(self, view: View, drawn: Sequence[Card], most: int) -> list[Card]:
        """The cards that should make a profit, allowing for the wait until they can be paid for."""
        valuation, me, fee = self._current_valuation(view), view.me, view.state.book.rules.card_cost
        cash, self._owed = me.stock[MC] - self._owed, 0
        wanted = (card.cost for card in view.hand if valuation.worth(card) > card.cost)
        waiting = _PAID_IN_CASH * sum(wanted)
        income, bought = max(1, me.tr + me.production[MC]), list[Card]()
        for card in sorted(drawn, key=valuation.profit, reverse=True):
            delay = (waiting + fee + card.cost - cash) / income
            is_affordable = len(bought) < most and cash >= fee
            if is_affordable and valuation.profit(card, delay) > fee + self._style.min_profit:
                bought.append(card)
                cash -= fee
                waiting += card.cost
        return bought

    def move(self, view: View) -> Move | None:
        valuation = self._current_valuation(view)
        for move in self._cheap_moves(view, valuation):
            if not move.fault(view):
                return move
        rated = [*self._cards(view, valuation), *self._purchases(view, valuation)]
        rated += self._awards(view, valuation)
        rated.sort(key=itemgetter(0), reverse=True)
        least = self._least_return(view, valuation)
        for worth, move in rated:
            if worth <= least:
                break
            if not move.fault(view):
                return move
        return self._sale(view)

    def _cheap_moves(self, view: View, valuation: Valuation) -> Iterator[Move]:
        """The moves that cost little or no money: milestones, conversions and useful actions."""
        state, me, book = view.state, view.me, view.state.book
        figures = book.milestones
        is_open = not book.is_solo and len(state.milestones) < figures.limit
        if is_open and figures.cost <= min(me.stock[MC], figures.vp * self._style.vp):
            yield from map(moves.Claim, MILESTONES)
        for name in ("heat", "plants") if state.steps_left(TEMPERATURE) else ("plants",):
            if me.stock[book.purchases[name].resource] >= book.purchases[name].price:
                yield moves.Buy(book.purchases[name])
        for source, action in me.unused.items():
            for steps in legality.expanded_options(state, me, action):
                is_possible = legality.is_possible(state, me, steps, me.stock, source.resources)
                if is_possible and self._option_worth(valuation, steps, source) > 0:
                    yield moves.Use(source)

    def _cards(self, view: View, valuation: Valuation) -> Iterator[RatedMove]:
        me = view.me
        for card in view.hand:
            if legality.meets_requirements(view.state, me, card):
                steel, titanium = legality.metal_for(me, card)
                if legality.cash_due(me, card, steel, titanium) <= me.stock[MC]:
                    outlay = valuation.outlay(card, steel, titanium)
                    yield valuation.worth(card) / (outlay + 0.5), moves.Play(card, steel, titanium)

    def _purchases(self, view: View, valuation: Valuation) -> Iterator[RatedMove]:
        cash = view.me.stock[MC]
        for name, purchase in view.state.book.purchases.items():
            if purchase.resource == MC and purchase.price <= cash:
                worth = valuation.steps(purchase.steps)
                if name == "power_plant":
                    is_wanted = view.me.production[ENERGY] < _ENOUGH_ENERGY
                    worth = worth + self._unlocked_profit(view, valuation) if is_wanted else 0
                yield worth / purchase.price, moves.Buy(purchase)

    def _unlocked_profit(self, view: View, valuation: Valuation) -> float:
        """The best profit among the cards that lack just one energy production."""
        lacking = Step(PRODUCE, ENERGY, -view.me.production[ENERGY] - 1)
        profits = [
            valuation.worth(card) - card.cost
            for card in view.hand
            if lacking in card.effect.options[0]
            and legality.meets_requirements(view.state, view.me, card)
        ]
        return max([0, *profits])

    def _awards(self, view: View, valuation: Valuation) -> Iterator[RatedMove]:
        state, left = view.state, valuation.prices.outlook.left
        costs = state.book.awards.costs[len(state.awards) :]
        if state.book.is_solo or left > _AWARDS_WITHIN or not costs or costs[0] > view.me.stock[MC]:
            return
        for award in AWARDS:
            if award not in state.awards:
                worth = award_advantage(view, award, left) * valuation.now.vp
                yield worth / (costs[0] + 0.5), moves.Fund(award)

    def _least_return(self, view: View, valuation: Valuation) -> float:
        """The lowest return for which to spend money now, rather than save it for later."""
        if view.state.is_last_generation:
            return 0
        me, least = view.me, self._style.min_return
        if not valuation.prices.outlook.left:
            least /= 2
        return least * min(1, _IDLE_CASH / max(1, me.stock[MC]))

    def _sale(self, view: View) -> Move | None:
        """A sale of the cards that can never be played, if there are any."""
        levels = view.state.levels
        dead = [
            card
            for card in view.hand
            if view.state.is_last_generation
            or (card.requires and any(levels[p] > level for p, level in card.requires.ceilings))
        ]
        return moves.Sell(dead) if dead else None

    def _option_worth(self, valuation: Valuation, steps: Steps, source: Played) -> float:
        # Resources on a card are better spent than hoarded, so they count for a little less.
        held = 0 if source.card.holds is None else valuation.resource(source.card, valuation.now)
        return valuation.steps(steps, 0.95 * held)

    def option(self, view: View, options: Sequence[Steps], source: Played) -> Steps:
        valuation = self._current_valuation(view)
        return max(options, key=lambda steps: self._option_worth(valuation, steps, source))

    def site(self, view: View, tile: int, legal: int) -> int:
        return best_site(view, self._price_model, self._current_valuation(view).prices, tile, legal)

    def victim(self, view: View, step: Step, players: Sequence[Player | None]) -> Player | None:
        """The opponent who would lose most. Ties go to the one with the highest TR."""

        def harm(player: Player | None) -> tuple[int, int]:
            if player is None or player is view.me:
                return -1 if player else 0, 0
            is_cut = None not in players
            return step.amount if is_cut else min(step.amount, player.stock[step.what]), player.tr

        return max(players, key=harm)

    def holder(self, view: View, step: Step, cards: Sequence[Played | None]) -> Played | None:
        valuation = self._current_valuation(view)

        def gain(played: Played | None) -> float:
            if played is None:
                return 0
            worth = valuation.resource(played.card, valuation.now)
            if step.verb == GIVE:
                return worth
            return worth * min(step.amount, played.resources) if played.seat != view.me.seat else -1

        return max(cards, key=gain)

    def plants_at_end(self, view: View) -> bool:
        return True


def _cash_needed(card: Card) -> int:
    return -sum(s.amount for s in card.effect.options[0] if s[:2] == (STOCK, MC) and s.amount < 0)
