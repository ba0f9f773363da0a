"""A player who prices every choice in M€, and takes the best return on its money first."""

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
from martians_sim.games.terraforming_mars.strategies.awards import award_edge
from martians_sim.games.terraforming_mars.strategies.judgement import Judgement
from martians_sim.games.terraforming_mars.strategies.market import Market
from martians_sim.games.terraforming_mars.strategies.outlook import outlook, stage_of
from martians_sim.games.terraforming_mars.strategies.sites import best_site

Bid = tuple[float, Move]
"""A move, after its worth for each M€ that it takes."""

_IDLE_CASH = 40
"""With more M€ than this, a player grows less choosy."""
_AWARDS_WITHIN = 3
"""Generations from the end."""
_ENOUGH_ENERGY = 10
_PAID_IN_CASH = 0.8
_PROMISE = 0.8
"""What a corporation's powers count for beside its money, which is needed most at the start."""


class Planner:
    def __init__(self, market: Market) -> None:
        self._market, self._style = market, market.style
        self._owed = 0
        """The M€ that its preludes will ask for."""
        self._stage: object = None
        self._cards_played = 0
        self._judgement: Judgement

    def _judge(self, view: View) -> Judgement:
        """Its prices stand until the game has moved on, and its opinions until it plays a card."""
        state, market = view.state, self._market
        stage = stage_of(state)
        if stage != self._stage:
            self._judgement = Judgement(view, market, market.at(outlook(state)))
        elif len(view.me.played) != self._cards_played:
            self._judgement = Judgement(view, market, self._judgement.prices)
        self._stage, self._cards_played = stage, len(view.me.played)
        return self._judgement

    def corporation(self, view: View, offer: Offer) -> Card:
        judgement = self._judge(view)

        def worth(card: Card) -> float:
            rewards = [0.0] * len(THINGS)
            judgement.add_rewards(card, rewards)
            if card.discount_tag is not None:
                rewards[card.discount_tag] += card.discount
            # Cards in sight count beyond those that any deal would bring.
            fit = sum(rewards[tag] for project in offer.projects for tag in project.tags)
            return card.start_mc + _PROMISE * judgement.worth(card) + fit / 4

        return max(offer.corporations, key=worth)

    def preludes(self, view: View, dealt: Sequence[Card], count: int) -> list[Card]:
        judgement, refund = self._judge(view), view.state.book.rules.unplayable_prelude_mc

        def worth(card: Card) -> float:
            is_playable = legality.can_resolve(view.state, view.me, card)
            return judgement.worth(card) if is_playable else refund

        kept = sorted(sorted(dealt, key=worth, reverse=True)[:count], key=_cash_needed)
        self._owed = sum(map(_cash_needed, kept))
        return kept

    def buys(self, view: View, drawn: Sequence[Card], most: int) -> list[Card]:
        """The more it has yet to pay for, the longer a new card would wait."""
        judgement, me, fee = self._judge(view), view.me, view.state.book.rules.card_cost
        cash, self._owed = me.stock[MC] - self._owed, 0
        wanted = (card.cost for card in view.hand if judgement.worth(card) > card.cost)
        waiting = _PAID_IN_CASH * sum(wanted)
        income, bought = max(1, me.tr + me.production[MC]), list[Card]()
        for card in sorted(drawn, key=judgement.profit, reverse=True):
            delay = (waiting + fee + card.cost - cash) / income
            is_affordable = len(bought) < most and cash >= fee
            if is_affordable and judgement.profit(card, delay) > fee + self._style.margin:
                bought.append(card)
                cash -= fee
                waiting += card.cost
        return bought

    def move(self, view: View) -> Move | None:
        judgement = self._judge(view)
        for move in self._sure_things(view, judgement):
            if not move.fault(view):
                return move
        bids = [*self._cards(view, judgement), *self._purchases(view, judgement)]
        bids += self._awards(view, judgement)
        bids.sort(key=itemgetter(0), reverse=True)
        least = self._least_return(view, judgement)
        for worth, move in bids:
            if worth <= least:
                break
            if not move.fault(view):
                return move
        return self._sale(view)

    def _sure_things(self, view: View, judgement: Judgement) -> Iterator[Move]:
        """What takes little or no money: milestones, conversions, and actions that pay."""
        state, me, book = view.state, view.me, view.state.book
        figures = book.milestones
        is_open = not book.is_solo and len(state.milestones) < figures.limit
        if is_open and figures.cost <= min(me.stock[MC], figures.vp * self._style.vp):
            yield from map(moves.Claim, MILESTONES)
        for name in ("heat", "plants") if state.steps_left(TEMPERATURE) else ("plants",):
            if me.stock[book.purchases[name].resource] >= book.purchases[name].price:
                yield moves.Buy(book.purchases[name])
        for source, action in me.unused.items():
            for steps in legality.spelt_out(state, me, action):
                is_possible = legality.is_possible(state, me, steps, me.stock, source.resources)
                if is_possible and self._option_worth(judgement, steps, source) > 0:
                    yield moves.Use(source)

    def _cards(self, view: View, judgement: Judgement) -> Iterator[Bid]:
        me = view.me
        for card in view.hand:
            if legality.meets_requirements(view.state, me, card):
                steel, titanium = legality.metal_for(me, card)
                if legality.cash_due(me, card, steel, titanium) <= me.stock[MC]:
                    outlay = judgement.outlay(card, steel, titanium)
                    yield judgement.worth(card) / (outlay + 0.5), moves.Play(card, steel, titanium)

    def _purchases(self, view: View, judgement: Judgement) -> Iterator[Bid]:
        cash = view.me.stock[MC]
        for name, purchase in view.state.book.purchases.items():
            if purchase.resource == MC and purchase.price <= cash:
                worth = judgement.steps(purchase.steps)
                if name == "power_plant":
                    is_wanted = view.me.production[ENERGY] < _ENOUGH_ENERGY
                    worth = worth + self._powered(view, judgement) if is_wanted else 0
                yield worth / purchase.price, moves.Buy(purchase)

    def _powered(self, view: View, judgement: Judgement) -> float:
        """The best profit among the cards that lack just one energy production."""
        lacking = Step(PRODUCE, ENERGY, -view.me.production[ENERGY] - 1)
        profits = [
            judgement.worth(card) - card.cost
            for card in view.hand
            if lacking in card.effect.options[0]
            and legality.meets_requirements(view.state, view.me, card)
        ]
        return max([0, *profits])

    def _awards(self, view: View, judgement: Judgement) -> Iterator[Bid]:
        state, left = view.state, judgement.prices.outlook.left
        costs = state.book.awards.costs[len(state.awards) :]
        if state.book.is_solo or left > _AWARDS_WITHIN or not costs or costs[0] > view.me.stock[MC]:
            return
        for award in AWARDS:
            if award not in state.awards:
                worth = award_edge(view, award, left) * judgement.now.vp
                yield worth / (costs[0] + 0.5), moves.Fund(award)

    def _least_return(self, view: View, judgement: Judgement) -> float:
        """Money is kept for better uses, while there is time for any."""
        if view.state.is_last_generation:
            return 0
        me, least = view.me, self._style.bargain
        if not judgement.prices.outlook.left:
            least /= 2
        return least * min(1, _IDLE_CASH / max(1, me.stock[MC]))

    def _sale(self, view: View) -> Move | None:
        """Cards that can never be played are sold."""
        levels = view.state.levels
        dead = [
            card
            for card in view.hand
            if view.state.is_last_generation
            or (card.requires and any(levels[p] > level for p, level in card.requires.ceilings))
        ]
        return moves.Sell(dead) if dead else None

    def _option_worth(self, judgement: Judgement, steps: Steps, source: Played) -> float:
        # Resources on a card are better spent than hoarded, so they count for a little less.
        held = 0 if source.card.holds is None else judgement.resource(source.card, judgement.now)
        return judgement.steps(steps, 0.95 * held)

    def option(self, view: View, options: Sequence[Steps], source: Played) -> Steps:
        judgement = self._judge(view)
        return max(options, key=lambda steps: self._option_worth(judgement, steps, source))

    def site(self, view: View, tile: int, legal: int) -> int:
        return best_site(view, self._market, self._judge(view).prices, tile, legal)

    def victim(self, view: View, step: Step, players: Sequence[Player | None]) -> Player | None:
        """The rival who would lose most, and of those the one with most TR."""

        def harm(player: Player | None) -> tuple[int, int]:
            if player is None or player is view.me:
                return -1 if player else 0, 0
            is_cut = None not in players
            return step.amount if is_cut else min(step.amount, player.stock[step.what]), player.tr

        return max(players, key=harm)

    def holder(self, view: View, step: Step, cards: Sequence[Played | None]) -> Played | None:
        judgement = self._judge(view)

        def gain(played: Played | None) -> float:
            if played is None:
                return 0
            worth = judgement.resource(played.card, judgement.now)
            if step.verb == GIVE:
                return worth
            return worth * min(step.amount, played.resources) if played.seat != view.me.seat else -1

        return max(cards, key=gain)

    def plants_at_end(self, view: View) -> bool:
        return True


def _cash_needed(card: Card) -> int:
    return -sum(s.amount for s in card.effect.options[0] if s[:2] == (STOCK, MC) and s.amount < 0)
