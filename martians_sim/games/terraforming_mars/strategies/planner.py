"""A greedy strategy, which values every move in M€ and takes the best return first."""

from collections.abc import Iterator, Sequence
from operator import itemgetter

from martians_sim.games.terraforming_mars.rules import legality, moves
from martians_sim.games.terraforming_mars.rules.cards import (
    GIVE,
    Card,
    Step,
    Steps,
)
from martians_sim.games.terraforming_mars.rules.scoring import milestone_measure
from martians_sim.games.terraforming_mars.rules.state import Played, Player, View
from martians_sim.games.terraforming_mars.rules.table import Move, Offer
from martians_sim.games.terraforming_mars.rules.terms import (
    AWARDS,
    HEAT,
    MC,
    MILESTONES,
    PLANTS,
    STEEL,
    TEMPERATURE,
    TITANIUM,
)
from martians_sim.games.terraforming_mars.strategies import ending
from martians_sim.games.terraforming_mars.strategies.actions import (
    BARELY,
    best_home,
    needs_supplies,
    option_worth,
)
from martians_sim.games.terraforming_mars.strategies.card_guide import CardGuide, StrongPairs
from martians_sim.games.terraforming_mars.strategies.hand import HandPlan
from martians_sim.games.terraforming_mars.strategies.keeping import Keeper
from martians_sim.games.terraforming_mars.strategies.links import given_by
from martians_sim.games.terraforming_mars.strategies.outlook import outlook, outlook_key
from martians_sim.games.terraforming_mars.strategies.own_prices import own_prices, steps_to_bonus
from martians_sim.games.terraforming_mars.strategies.price_list import PriceList
from martians_sim.games.terraforming_mars.strategies.price_model import PriceModel
from martians_sim.games.terraforming_mars.strategies.races import award_advantage
from martians_sim.games.terraforming_mars.strategies.sites import best_site
from martians_sim.games.terraforming_mars.strategies.valuation import Valuation, face_value, outlay

RatedMove = tuple[float, int, Move]
"""A move's worth for each M€ that it costs, the M€ due in cash, and the move."""

_AWARDS_WITHIN = 3
"""Awards are funded only within this many generations of the expected end."""
_TIMED_WITHIN = 1
"""The score affects the pace only within this many generations of the expected end."""
_SAVED_BEFORE_END = 2
"""The generations of margin with which money is saved for a card, as the end may come early."""
_TURN = 0.5
"""Added to a cost, so that what is free has a finite return."""


class Planner:
    def __init__(self, model: PriceModel, guide: CardGuide, strong_pairs: StrongPairs) -> None:
        self._model, self._weights, self._guide = model, model.weights, guide
        self._keeper = Keeper(model, guide, strong_pairs)
        self._outlook_key: object = None
        self._stage: object = None
        self._cards_played = 0
        self._lead = 0.0
        """The player's lead in VP, or 0 while the end is far off."""
        self._valuation: Valuation
        self._plan: HandPlan | None = None
        self._prices: tuple[object, PriceList] | None = None
        self._project_bought: Card | None = None
        self._face_values: dict[Card, float] = {}
        purchases = model.book.purchases.values()
        self._cheapest = min(each.price for each in purchases if each.resource == MC)

    def _update(self, view: View) -> Valuation:
        """Renew whatever the moves since the last decision have outdated."""
        state, played = view.state, view.me.played
        if (key := outlook_key(state)) != self._outlook_key:
            self._outlook_key = key
            prices = self._model.at(outlook(state, self._weights.mc_per_step))
            if (stage := (state.generation, prices.rounded)) != self._stage:
                self._valuation = Valuation(view, self._model, prices, self._guide)
                self._stage, self._plan = stage, None
                is_timed = prices.outlook.left <= _TIMED_WITHIN and not state.book.is_solo
                self._lead = ending.lead(view) if is_timed and not state.is_last_generation else 0
            self._valuation.prices = prices
        for each in played[self._cards_played :]:
            self._note(each.card)
        return self._valuation

    def _note(self, card: Card) -> None:
        self._valuation.note(card)
        if self._plan and not self._plan.outlasts(card):
            self._plan = None

    def corporation(self, view: View, offer: Offer) -> Card:
        return self._keeper.corporation(offer)

    def preludes(self, view: View, dealt: Sequence[Card], count: int) -> list[Card]:
        return self._keeper.preludes(view, self._update(view), dealt, count)

    def buys(self, view: View, drawn: Sequence[Card], most: int) -> list[Card]:
        bought = self._keeper.projects(view, self._update(view), drawn, most)
        if view.state.generation == 1:  # the others have yet to set up
            self._stage = self._outlook_key = None
        return bought

    def move(self, view: View) -> Move | None:
        valuation = self._update(view)
        self._cards_played = len(view.me.played)  # only now are their effects complete
        if self._project_bought:
            self._note(self._project_bought)
        if self._plan is None or not self._plan.covers(view.hand):
            self._plan = HandPlan(view, valuation, self._guide)
        self._project_bought = None
        for move in self._cheap_moves(view, self._plan):
            if not move.fault(view) and not ending.is_defeat(view, move):
                return move
        chosen = ending.winning_step(view) or self._investment(view, self._plan)
        if isinstance(chosen, moves.Buy):
            self._project_bought = self._guide.purchase_cards[chosen.purchase.name]
        return chosen or self._last_move(view)

    def _cheap_moves(self, view: View, plan: HandPlan) -> Iterator[Move]:
        """The moves that cost little or no money: milestones, useful actions and conversions."""
        state, me, book = view.state, view.me, view.state.book
        figures = book.milestones
        is_open = not book.is_solo and len(state.milestones) < figures.limit
        if is_open and figures.cost <= min(me.stock[MC], figures.vp * self._weights.vp):
            for name in MILESTONES:
                if milestone_measure(me, name, len(view.hand)) >= getattr(figures, name):
                    yield moves.Claim(name)
        useful = []
        for source, action in me.unused.items():
            for steps in legality.expanded_options(state, me, action):
                is_possible = legality.is_possible(state, me, steps, me.stock, source.resources)
                worth = self._option_worth(view, steps, source) if is_possible else 0
                if worth > 0 and worth > plan.cost_of(me, steps):
                    useful.append((needs_supplies(action), -worth, source))
        for *_, source in sorted(useful, key=itemgetter(0, 1)) if useful else ():
            yield moves.Use(source)
        yield from self._conversions(view, plan.reserved)

    def _conversions(self, view: View, reserved: Sequence[int]) -> Iterator[Move]:
        stock, purchases = view.me.stock, view.state.book.purchases
        heat, plants = purchases["heat"], purchases["plants"]
        if stock[HEAT] - reserved[HEAT] >= heat.price and view.state.steps_left(TEMPERATURE):
            yield moves.Buy(heat)
        if stock[PLANTS] - reserved[PLANTS] >= plants.price:
            yield moves.Buy(plants)

    def _investment(self, view: View, plan: HandPlan) -> Move | None:
        """The best card, standard project or award, unless the money is better saved."""
        cash, income = view.me.stock[MC], _net_income(view)
        prices, least = self._own_prices(view), self._least_return(view)
        rated = self._cards(view, plan, prices, least)
        if cash >= self._cheapest:
            rated += self._purchases(view, plan, prices, least)
        rated += self._awards(view)
        rated.sort(key=itemgetter(0), reverse=True)
        left, saved, worth_saving = self._valuation.prices.outlook.left, 0, 0.0
        for worth, due, move in rated:
            if worth <= least:
                break
            if due > cash:
                if not saved and due <= cash + (view.me.tr + view.me.production[MC]) * left:
                    saved = due - income
                    # Lesser moves may delay the card only while there is time to save again.
                    has_time = saved <= income * (left - _SAVED_BEFORE_END)
                    worth_saving = worth * (self._weights.saving if has_time else 1)
                continue
            is_spare = due == 0 or due <= cash - saved or worth > worth_saving
            if is_spare and not move.fault(view) and not ending.is_defeat(view, move):
                return move
        return None

    def _own_prices(self, view: View) -> PriceList:
        """The cached prices. They are not renewed for a player who can afford very little."""
        state, valuation = view.state, self._valuation
        if self._prices is None or view.me.stock[MC] >= self._cheapest:
            key = valuation, view.me.tiles, steps_to_bonus(state), len(state.awards)
            if self._prices is None or self._prices[0] != key:
                self._prices = key, own_prices(view, self._model, valuation.prices, self._lead)
                self._face_values.clear()
        return self._prices[1]

    def _cards(
        self, view: View, plan: HandPlan, prices: PriceList, least: float
    ) -> list[RatedMove]:
        """The cards worth playing now, and those that must be saved for."""
        state, me, valuation, rated = view.state, view.me, self._valuation, list[RatedMove]()
        cash, has_metal = me.stock[MC], me.stock[STEEL] or me.stock[TITANIUM]
        is_last, links = not valuation.prices.later, self._guide.links
        income = _net_income(view)
        patience = 0 if is_last else self._weights.patience * prices.vp
        payer = plan.payer(me)
        for card in view.hand:
            if card.requires and not legality.meets_requirements(state, me, card):
                continue
            steel, titanium = legality.metal_for(payer, card) if has_metal else (0, 0)
            cost: float
            if steel or titanium:
                due = legality.cash_due(me, card, steel, titanium)
                cost = outlay(due, steel, titanium, prices)
            else:
                cost = due = legality.price(me, card)
            if due <= cash:
                if links[card].uses and not legality.can_resolve(state, me, card):
                    continue
                if (worth := self._face_values.get(card)) is None:
                    worth = self._face_values[card] = face_value(card, prices)
                worth += valuation.extra(card)
            elif due > income and not is_last:
                worth = cost + (valuation.profit(card) or 0)
            else:
                continue
            worth += plan.gains.get(card, 0) - patience * max(0, card.vp)
            if worth > least * (cost + _TURN) and card not in plan.waiting:
                rated.append((worth / (cost + _TURN), due, moves.Play(card, steel, titanium)))
        return rated

    def _purchases(
        self, view: View, plan: HandPlan, prices: PriceList, least: float
    ) -> Iterator[RatedMove]:
        me = view.me
        for purchase in view.state.book.purchases.values():
            if purchase.resource == MC and purchase.price <= me.stock[MC]:
                card = self._guide.purchase_cards[purchase.name]
                worth = prices.price(purchase.steps) + self._valuation.extra(card)
                if (worth := worth + plan.gains.get(card, 0)) > least * purchase.price:
                    yield worth / purchase.price, purchase.price, moves.Buy(purchase)

    def _awards(self, view: View) -> Iterator[RatedMove]:
        state, prices = view.state, self._valuation.prices
        left, costs = prices.outlook.left, state.book.awards.costs[len(state.awards) :]
        if state.book.is_solo or left > _AWARDS_WITHIN or not costs or costs[0] > view.me.stock[MC]:
            return
        for award in AWARDS:
            if award not in state.awards:
                vp = self._weights.award * award_advantage(view, award, left, self._weights)
                yield vp * prices.now.vp / (costs[0] + _TURN), costs[0], moves.Fund(award)

    def _least_return(self, view: View) -> float:
        """The lowest return for which to spend money now, rather than save it for later."""
        if view.state.is_last_generation:
            return 0
        weights = self._weights
        least = weights.min_return if self._valuation.prices.later else weights.last_return
        return least * min(1, weights.idle_cash / max(1, view.me.stock[MC]))

    def _last_move(self, view: View) -> Move | None:
        """A sale of the cards that can never be played, if there are any."""
        state = view.state
        if state.is_last_generation:
            for move in self._conversions(view, [0] * len(view.me.stock)):
                if not move.fault(view):
                    return move
        dead = [
            card
            for card in view.hand
            if state.is_last_generation
            or (card.requires and any(state.levels[p] > most for p, most in card.requires.ceilings))
        ]
        return moves.Sell(dead) if dead else None

    def _option_worth(self, view: View, steps: Steps, source: Played) -> float:
        """An option's worth. If that is a loss, what it gives to other cards is added."""
        worth = option_worth(view.me, source, steps, self._valuation.prices.now)
        if worth <= 0 and (given := given_by(steps)):
            if self._plan and given & self._plan.lacking:
                return BARELY
            worth += self._valuation.extra(self._guide.option_card(steps))
        return worth

    def option(self, view: View, options: Sequence[Steps], source: Played) -> Steps:
        valuation = self._update(view)

        def worth(steps: Steps) -> float:
            own = option_worth(view.me, source, steps, valuation.prices.now)
            if not given_by(steps):
                return own
            card = self._guide.option_card(steps)
            # What is given to a card in play is already in `own`.
            extra = 0 if any(step.verb == GIVE for step in steps) else valuation.extra(card)
            return own + extra + valuation.gain_with(card, view.hand)

        return max(options, key=worth)

    def site(self, view: View, tile: int, legal: int) -> int:
        return best_site(view, self._model, self._update(view).prices, tile, legal)[0]

    def victim(self, view: View, step: Step, players: Sequence[Player | None]) -> Player | None:
        """The opponent who would lose most. Ties go to the one with the highest TR."""

        def harm(player: Player | None) -> tuple[int, int]:
            if player is None or player is view.me:
                return -1 if player else 0, 0
            is_cut = None not in players
            return step.amount if is_cut else min(step.amount, player.stock[step.what]), player.tr

        return max(players, key=harm)

    def holder(self, view: View, step: Step, cards: Sequence[Played | None]) -> Played | None:
        prices = self._update(view).prices
        if step.verb == GIVE:
            return best_home(cards, prices.now, prices.outlook.left)

        def harm(played: Played | None) -> float:
            if played is None or played.seat == view.me.seat:
                return -1 if played else 0
            return prices.now.held(played.card) * min(step.amount, played.resources)

        return max(cards, key=harm)

    def plants_at_end(self, view: View) -> bool:
        return True


def _net_income(view: View) -> int:
    """Next generation's M€, after the most that research may take."""
    me, rules = view.me, view.state.book.rules
    return max(0, me.tr + me.production[MC] - rules.research_cards * rules.card_cost)
