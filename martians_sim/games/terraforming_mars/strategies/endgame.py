"""A search for the last generation of a solo game, in which only finishing counts (TM-26).

Estimated prices are too rough here, as one M€ or one plant can decide the game. So each move is
simulated, and scored by the M€ left after buying the remaining steps with standard projects.
"""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace
from typing import NamedTuple

from martians_sim.games.terraforming_mars.rules import legality, moves
from martians_sim.games.terraforming_mars.rules.cards import Card, Effect
from martians_sim.games.terraforming_mars.rules.rulebook import Rulebook
from martians_sim.games.terraforming_mars.rules.state import View
from martians_sim.games.terraforming_mars.rules.table import Move
from martians_sim.games.terraforming_mars.rules.terms import HEAT, MC, OXYGEN, PLANTS
from martians_sim.games.terraforming_mars.strategies.lookahead import (
    UNSEEN,
    Lookahead,
    MovePolicy,
    copied,
    funds,
    next_purchase,
)

_PLANT_PRICES = 3, 0.2
"""Two prices to try for a plant, which either completes a greenery or is worth nothing."""
_OUT_OF_REACH = 80
"""The search is skipped if the player is short by more M€ than this."""


class Plan(NamedTuple):
    slack: float
    """The M€ left after finishing. It is negative if the player is short."""
    draws: int
    """The cards drawn on the way. They break ties, as a new card may still win the game."""
    move: Move
    policy: MovePolicy


def is_endgame(view: View) -> bool:
    state = view.state
    return state.book.is_solo and state.is_last_generation and not state.is_terraformed


class Endgame:
    def __init__(self, book: Rulebook) -> None:
        self._lookahead = Lookahead(book)

    def move(self, view: View) -> tuple[Move, MovePolicy] | None:
        """The best move, or None if a win is out of reach or no step can be paid for."""
        if not (plan := self._plan(view)):
            return None
        return _sale_for(view, plan.move) or plan.move, plan.policy

    def buys(self, view: View, drawn: Sequence[Card], most: int) -> list[Card] | None:
        """The cards that gain more than they cost to keep, or None if a win is out of reach."""
        if (plan := self._basic_plan(view)) and plan.slack < -_OUT_OF_REACH:
            return None
        bought: list[Card] = []
        while len(bought) < most and plan and plan.slack < 0:
            offered = [card for card in drawn if card not in bought]
            trials = [(view, each) for each in self._plans(view, _candidates(view))]
            for card in offered:
                buyer = _having_bought(view, card)
                trials += [(buyer, each) for each in self._plans(buyer, [_play(buyer, card)])]
            start, best = max([(view, plan), *trials], key=lambda trial: trial[1][:2])
            if best is plan:
                break
            bought += start.hand[len(view.hand) :]
            view = self._lookahead.after(start, best.move, best.policy)
            plan = self._basic_plan(view)
        return bought

    def _plan(self, view: View) -> Plan | None:
        plain = self._basic_plan(view)
        if plain is None or plain.slack < -_OUT_OF_REACH:
            return None
        plans = [plain] if _is_legal(view, plain.move) else []
        if plain.slack < 0:
            others = self._plans(view, _candidates(view))
            plans += (plan for plan in others if plan[:2] > plain[:2])
        return max(plans, key=lambda plan: plan[:2], default=None)

    def _basic_plan(self, view: View) -> Plan | None:
        """The plan that finishes by standard projects and conversions alone."""
        if not (purchase := next_purchase(view)):
            return None
        slacks = {policy: self._lookahead.slack(view, policy) for policy in _policies(view)}
        policy = max(slacks, key=slacks.__getitem__)
        return Plan(slacks[policy], view.hand.count(UNSEEN), moves.Buy(purchase), policy)

    def _plans(self, view: View, candidates: Iterable[Move]) -> Iterator[Plan]:
        for move in candidates:
            if _is_legal(view, move):
                for policy, after in self._outcomes(view, move):
                    if _may_have_helped(view, after):
                        slack = self._lookahead.slack(after, policy)
                        yield Plan(slack, after.hand.count(UNSEEN), move, policy)

    def _outcomes(self, view: View, move: Move) -> Iterator[tuple[MovePolicy, View]]:
        """The state after each way to make the move, and after using any action that it adds."""
        for policy in _policies(view, len(_effect_of(view, move).options)):
            after = self._lookahead.after(view, move, policy)
            yield policy, after
            if isinstance(move, moves.Play) and move.card.action:
                use = moves.Use(after.me.played[-1])
                if _is_legal(after, use):
                    yield from ((policy, used) for _, used in self._outcomes(after, use))


def _effect_of(view: View, move: Move) -> Effect:
    if isinstance(move, moves.Use):
        return view.me.unused[move.source]
    return move.card.effect if isinstance(move, moves.Play) else Effect()


def _policies(view: View, choices: int = 1) -> list[MovePolicy]:
    prices = _PLANT_PRICES if view.state.steps_left(OXYGEN) else (0,)
    return [MovePolicy(price, choice) for price in prices for choice in range(choices)]


def _may_have_helped(before: View, after: View) -> bool:
    """Whether the move gained anything that helps to finish. Most cards do not, and are pruned."""

    def assets(view: View) -> tuple[int, ...]:
        me, state = view.me, view.state
        resources = funds(view), me.stock[PLANTS], me.stock[HEAT], len(me.triggers)
        return *state.levels, state.board.taken, view.hand.count(UNSEEN), *resources

    return any(new > old for new, old in zip(assets(after), assets(before), strict=True))


def _candidates(view: View) -> Iterator[Move]:
    yield from map(moves.Use, view.me.unused)
    yield from (_play(view, card) for card in view.hand if card is not UNSEEN)
    names = "heat", "plants", "temperature", "ocean", "greenery"
    yield from (moves.Buy(view.state.book.purchases[name]) for name in names)


def _play(view: View, card: Card) -> moves.Play:
    """Play a card with as much metal as possible, even overpaying, as the game is about to end."""
    without_mc = replace(view.me, stock=[0, *view.me.stock[1:]])
    return moves.Play(card, *legality.metal_for(without_mc, card))


def _having_bought(view: View, card: Card) -> View:
    buyer, _ = copied(view)
    buyer.me.stock[MC] -= view.state.book.rules.card_cost
    buyer.hand.append(card)
    return buyer


def _spare_cards(view: View, move: Move) -> list[Card]:
    """The cards that may be sold, most expensive first, as those are least likely to be played."""
    kept = move.card if isinstance(move, moves.Play) else None
    return sorted((card for card in view.hand if card is not kept), key=lambda card: -card.cost)


def _is_legal_with(view: View, move: Move, sold: int) -> bool:
    stock = view.me.stock.copy()
    stock[MC] += sold * view.state.book.patent_price
    return not move.fault(View(view.state, replace(view.me, stock=stock), view.hand))


def _is_legal(view: View, move: Move) -> bool:
    """Whether the move is legal, if necessary after selling the rest of the hand."""
    return _is_legal_with(view, move, len(view.hand) - isinstance(move, moves.Play))


def _sale_for(view: View, move: Move) -> moves.Sell | None:
    """A sale of the fewest cards that pay for the move, or None if it needs no sale."""
    spare = _spare_cards(view, move)
    sold = next(count for count in range(len(spare) + 1) if _is_legal_with(view, move, count))
    return moves.Sell(spare[:sold]) if sold else None
