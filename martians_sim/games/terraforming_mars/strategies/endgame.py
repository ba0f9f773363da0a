"""The last generation of a solo game, in which only finishing counts (TM-26).

Prices are too rough for it, as one M€ or one plant decides. So each move is rehearsed, and judged
by the M€ that would be left over from buying the rest of the way.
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
from martians_sim.games.terraforming_mars.strategies.rehearsal import (
    UNSEEN,
    Manner,
    Rehearsal,
    copied,
    means,
    next_purchase,
)

_PLANT_PRICES = 3, 0.2
"""Plants either add up to one more greenery or are worth nothing, so both are tried."""
_OUT_OF_REACH = 80
"""M€ short, beyond which the search is not worth its time."""


class Plan(NamedTuple):
    slack: float
    """M€ to spare, or below 0 missing."""
    draws: int
    """Between equals, new cards may yet turn the game."""
    move: Move
    manner: Manner


def is_endgame(view: View) -> bool:
    state = view.state
    return state.book.is_solo and state.is_last_generation and not state.is_terraformed


class Endgame:
    def __init__(self, book: Rulebook) -> None:
        self._rehearsal = Rehearsal(book)

    def move(self, view: View) -> tuple[Move, Manner] | None:
        """Nothing if the game is out of reach, or no step can be paid for."""
        if not (plan := self._plan(view)):
            return None
        return _sale_for(view, plan.move) or plan.move, plan.manner

    def buys(self, view: View, drawn: Sequence[Card], most: int) -> list[Card] | None:
        """Those that bring more than they cost to keep. None if the game is out of reach."""
        if (plan := self._plain(view)) and plan.slack < -_OUT_OF_REACH:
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
            view = self._rehearsal.after(start, best.move, best.manner)
            plan = self._plain(view)
        return bought

    def _plan(self, view: View) -> Plan | None:
        plain = self._plain(view)
        if plain is None or plain.slack < -_OUT_OF_REACH:
            return None
        plans = [plain] if _is_legal(view, plain.move) else []
        if plain.slack < 0:
            others = self._plans(view, _candidates(view))
            plans += (plan for plan in others if plan[:2] > plain[:2])
        return max(plans, key=lambda plan: plan[:2], default=None)

    def _plain(self, view: View) -> Plan | None:
        """Buying the rest of the way, with no card or action."""
        if not (purchase := next_purchase(view)):
            return None
        slacks = {manner: self._rehearsal.slack(view, manner) for manner in _manners(view)}
        manner = max(slacks, key=slacks.__getitem__)
        return Plan(slacks[manner], view.hand.count(UNSEEN), moves.Buy(purchase), manner)

    def _plans(self, view: View, candidates: Iterable[Move]) -> Iterator[Plan]:
        for move in candidates:
            if _is_legal(view, move):
                for manner, after in self._outcomes(view, move):
                    if _may_have_helped(view, after):
                        slack = self._rehearsal.slack(after, manner)
                        yield Plan(slack, after.hand.count(UNSEEN), move, manner)

    def _outcomes(self, view: View, move: Move) -> Iterator[tuple[Manner, View]]:
        """For each way of making it. A card's new action is tried with the card."""
        for manner in _manners(view, len(_effect_of(view, move).options)):
            after = self._rehearsal.after(view, move, manner)
            yield manner, after
            if isinstance(move, moves.Play) and move.card.action:
                use = moves.Use(after.me.played[-1])
                if _is_legal(after, use):
                    yield from ((manner, used) for _, used in self._outcomes(after, use))


def _effect_of(view: View, move: Move) -> Effect:
    if isinstance(move, moves.Use):
        return view.me.unused[move.source]
    return move.card.effect if isinstance(move, moves.Play) else Effect()


def _manners(view: View, choices: int = 1) -> list[Manner]:
    prices = _PLANT_PRICES if view.state.steps_left(OXYGEN) else (0,)
    return [Manner(price, choice) for price in prices for choice in range(choices)]


def _may_have_helped(before: View, after: View) -> bool:
    """Most cards give nothing that counts any more, and need not be followed to the end."""

    def assets(view: View) -> tuple[int, ...]:
        me, state = view.me, view.state
        means_of_finishing = means(view), me.stock[PLANTS], me.stock[HEAT], len(me.triggers)
        return *state.levels, state.board.taken, view.hand.count(UNSEEN), *means_of_finishing

    return any(new > old for new, old in zip(assets(after), assets(before), strict=True))


def _candidates(view: View) -> Iterator[Move]:
    yield from map(moves.Use, view.me.unused)
    yield from (_play(view, card) for card in view.hand if card is not UNSEEN)
    names = "heat", "plants", "temperature", "ocean", "greenery"
    yield from (moves.Buy(view.state.book.purchases[name]) for name in names)


def _play(view: View, card: Card) -> moves.Play:
    """With metal even where some is wasted, as no later generation needs it."""
    penniless = replace(view.me, stock=[0, *view.me.stock[1:]])
    return moves.Play(card, *legality.metal_for(penniless, card))


def _having_bought(view: View, card: Card) -> View:
    buyer, _ = copied(view)
    buyer.me.stock[MC] -= view.state.book.rules.card_cost
    buyer.hand.append(card)
    return buyer


def _spare_cards(view: View, move: Move) -> list[Card]:
    """The dearest first, as they are the least likely to be played."""
    kept = move.card if isinstance(move, moves.Play) else None
    return sorted((card for card in view.hand if card is not kept), key=lambda card: -card.cost)


def _is_legal_with(view: View, move: Move, sold: int) -> bool:
    stock = view.me.stock.copy()
    stock[MC] += sold * view.state.book.patent_price
    return not move.fault(View(view.state, replace(view.me, stock=stock), view.hand))


def _is_legal(view: View, move: Move) -> bool:
    """If need be, once the rest of the hand is sold."""
    return _is_legal_with(view, move, len(view.hand) - isinstance(move, moves.Play))


def _sale_for(view: View, move: Move) -> moves.Sell | None:
    """The fewest cards that pay for the move."""
    spare = _spare_cards(view, move)
    sold = next(count for count in range(len(spare) + 1) if _is_legal_with(view, move, count))
    return moves.Sell(spare[:sold]) if sold else None
