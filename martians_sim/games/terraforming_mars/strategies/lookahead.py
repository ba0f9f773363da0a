"""Simulates a solo player's moves by the real rules, on a copy of the visible state."""

import math
from collections.abc import Sequence
from dataclasses import dataclass, replace
from typing import cast

from martians_sim.games.contest.deal import Luck
from martians_sim.games.terraforming_mars.rules import moves
from martians_sim.games.terraforming_mars.rules.board import TOUCHING, spaces_in
from martians_sim.games.terraforming_mars.rules.cards import STOCK, Card, Step, Steps
from martians_sim.games.terraforming_mars.rules.rulebook import Purchase, Rulebook
from martians_sim.games.terraforming_mars.rules.state import Played, View
from martians_sim.games.terraforming_mars.rules.table import Move, Strategy, Table
from martians_sim.games.terraforming_mars.rules.terms import (
    MC,
    OCEAN,
    OCEANS,
    OXYGEN,
    PLANTS,
    TEMPERATURE,
)

UNSEEN = Card("Unseen", "green")
"""A placeholder for any card drawn in a simulated move. It can only be sold."""
_MOST_DRAWN = 20
_CREDIT = 100_000
_OTHER_BONUS = 0.1


@dataclass(frozen=True, slots=True)
class MovePolicy:
    """Makes the decisions within a move, both when it is simulated and when it is played."""

    plant_price: float
    """The worth in M€ of each plant in a space's placement bonus."""
    choice: int = 0

    def option(self, view: View, options: Sequence[Steps], source: Played) -> Steps:
        return options[self.choice % len(options)]

    def site(self, view: View, tile: int, legal: int) -> int:
        board, ocean_mc = view.state.board, view.state.book.rules.ocean_neighbour_mc
        oceans, bonuses = board.tiles[OCEAN], board.map.bonuses
        price = self.plant_price if view.state.steps_left(OXYGEN) else 0

        def worth(space: int) -> float:
            worth: float = ocean_mc * (TOUCHING[space] & oceans).bit_count()
            for verb, what, amount, _ in bonuses[space]:
                worth += amount * (price if verb == STOCK and what == PLANTS else _OTHER_BONUS)
            return worth

        return max(spaces_in(legal), key=worth)

    def holder(self, view: View, step: Step, cards: Sequence[Played | None]) -> Played | None:
        """Never take from a card, and prefer to add to a card whose action is still unused."""
        return None if None in cards else max(cards, key=lambda each: each in view.me.unused)


class Lookahead:
    """Makes moves on copies. A copy's M€ may go negative, to be covered by selling cards."""

    def __init__(self, book: Rulebook) -> None:
        no_decks = replace(book, projects=(), preludes=(), corporations=())
        self._table = Table(no_decks, [], Luck(0, 0))

    def after(self, view: View, move: Move, policy: MovePolicy) -> View:
        copy, copies = copied(view)
        if isinstance(move, moves.Use):
            move = moves.Use(copies.get(move.source, move.source))
        self._make(copy, move, policy)
        return copy

    def slack(self, view: View, policy: MovePolicy) -> float:
        """The lowest that the player's funds fall while finishing by `next_purchase` alone."""
        view, _ = copied(view)
        least: float = funds(view)
        while purchase := next_purchase(view):
            if purchase.resource == MC:
                least = min(least, funds(view) - purchase.price)
            levels = view.state.levels.copy()
            self._make(view, moves.Buy(purchase), policy)
            if view.state.levels == levels:
                return -math.inf
        return least

    def _make(self, view: View, move: Move, policy: MovePolicy) -> None:
        table = self._table
        # A solo move needs only the three decisions that a `MovePolicy` makes.
        table.state, table.views, table.strategies = view.state, [view], [cast(Strategy, policy)]
        table.projects.pile = [UNSEEN] * _MOST_DRAWN
        view.me.stock[MC] += _CREDIT
        move.carry_out(table, view.me)
        view.me.stock[MC] -= _CREDIT


def funds(view: View) -> int:
    """The player's M€ after selling the whole hand."""
    return view.me.stock[MC] + len(view.hand) * view.state.book.patent_price


def next_purchase(view: View) -> Purchase | None:
    """The next step to buy: conversions, then oceans, which can earn M€ back, then the rest."""
    state, book = view.state, view.state.book
    temperature, oxygen, ocean = map(state.steps_left, (TEMPERATURE, OXYGEN, OCEANS))
    for name, is_needed in (("heat", temperature), ("plants", oxygen)):
        purchase = book.purchases[name]
        if is_needed and view.me.stock[purchase.resource] >= purchase.price:
            return purchase
    if ocean > state.is_bonus_ahead(TEMPERATURE):
        return book.purchases["ocean"]
    if oxygen:
        return book.purchases["greenery"]
    return book.purchases["temperature"] if temperature else None


def copied(view: View) -> tuple[View, dict[Played, Played]]:
    """A copy of the view, and the copy of each card that holds resources. Others never change."""
    old, state = view.me, view.state
    copies = {each: Played(each.card, each.seat, each.resources) for each in old.holders}
    me = replace(
        old,
        production=old.production.copy(),
        stock=old.stock.copy(),
        counts=old.counts.copy(),
        played=[copies.get(each, each) for each in old.played],
        actions={copies.get(each, each): action for each, action in old.actions.items()},
        unused={copies.get(each, each): action for each, action in old.unused.items()},
        triggers={copies.get(each, each): trigger for each, trigger in old.triggers.items()},
        holders=list(copies.values()),
        discounts=old.discounts.copy(),
        lasting=old.lasting.copy(),
    )
    board = replace(state.board, tiles=state.board.tiles.copy())
    state = replace(state, players=[me], board=board, levels=state.levels.copy())
    return View(state, me, view.hand.copy()), copies
