"""Trying a solo player's moves out by the real rules, on a copy of what it can see."""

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
"""Stands for whatever is drawn, which can at least be sold."""
_MOST_DRAWN = 20
_CREDIT = 100_000
_OTHER_BONUS = 0.1


@dataclass(frozen=True, slots=True)
class Manner:
    """How the decisions within a move are made: alike in a rehearsal and in earnest."""

    plant_price: float
    """M€ that it gives up for each plant of a space's bonus."""
    choice: int = 0

    def option(self, view: View, options: Sequence[Steps], source: Played) -> Steps:
        return options[self.choice % len(options)]

    def site(self, view: View, tile: int, legal: int) -> int:
        board, shore = view.state.board, view.state.book.rules.ocean_neighbour_mc
        oceans, bonuses = board.tiles[OCEAN], board.map.bonuses
        price = self.plant_price if view.state.steps_left(OXYGEN) else 0

        def worth(space: int) -> float:
            worth: float = shore * (TOUCHING[space] & oceans).bit_count()
            for verb, what, amount, _ in bonuses[space]:
                worth += amount * (price if verb == STOCK and what == PLANTS else _OTHER_BONUS)
            return worth

        return max(spaces_in(legal), key=worth)

    def holder(self, view: View, step: Step, cards: Sequence[Played | None]) -> Played | None:
        """It takes from no card, and gives to one whose action is still to come."""
        return None if None in cards else max(cards, key=lambda each: each in view.me.unused)


class Rehearsal:
    """Its copies may owe M€, which stands for cards that are sold to pay."""

    def __init__(self, book: Rulebook) -> None:
        no_decks = replace(book, projects=(), preludes=(), corporations=())
        self._table = Table(no_decks, [], Luck(0, 0))

    def after(self, view: View, move: Move, manner: Manner) -> View:
        copy, twins = copied(view)
        if isinstance(move, moves.Use):
            move = moves.Use(twins.get(move.source, move.source))
        self._make(copy, move, manner)
        return copy

    def slack(self, view: View, manner: Manner) -> float:
        """The M€ to spare at the tightest point of finishing by `next_purchase` alone."""
        view, _ = copied(view)
        least: float = means(view)
        while purchase := next_purchase(view):
            if purchase.resource == MC:
                least = min(least, means(view) - purchase.price)
            levels = view.state.levels.copy()
            self._make(view, moves.Buy(purchase), manner)
            if view.state.levels == levels:
                return -math.inf
        return least

    def _make(self, view: View, move: Move, manner: Manner) -> None:
        table = self._table
        # A solo move asks for no other decision than a manner makes.
        table.state, table.views, table.strategies = view.state, [view], [cast(Strategy, manner)]
        table.projects.pile = [UNSEEN] * _MOST_DRAWN
        view.me.stock[MC] += _CREDIT
        move.carry_out(table, view.me)
        view.me.stock[MC] -= _CREDIT


def means(view: View) -> int:
    """Its M€, once its hand is sold."""
    return view.me.stock[MC] + len(view.hand) * view.state.book.patent_price


def next_purchase(view: View) -> Purchase | None:
    """Conversions, then oceans, whose neighbours pay, and last what gives nothing back."""
    state, book = view.state, view.state.book
    warmth, air, water = map(state.steps_left, (TEMPERATURE, OXYGEN, OCEANS))
    for name, is_needed in (("heat", warmth), ("plants", air)):
        purchase = book.purchases[name]
        if is_needed and view.me.stock[purchase.resource] >= purchase.price:
            return purchase
    if water > state.is_bonus_ahead(TEMPERATURE):
        return book.purchases["ocean"]
    return book.purchases["greenery" if air else "temperature"] if air or warmth else None


def copied(view: View) -> tuple[View, dict[Played, Played]]:
    """With the twin of each card that holds resources. Other cards never change."""
    old, state = view.me, view.state
    twins = {each: Played(each.card, each.seat, each.resources) for each in old.holders}
    me = replace(
        old,
        production=old.production.copy(),
        stock=old.stock.copy(),
        counts=old.counts.copy(),
        played=[twins.get(each, each) for each in old.played],
        actions={twins.get(each, each): action for each, action in old.actions.items()},
        unused={twins.get(each, each): action for each, action in old.unused.items()},
        triggers={twins.get(each, each): trigger for each, trigger in old.triggers.items()},
        holders=list(twins.values()),
        discounts=old.discounts.copy(),
    )
    board = replace(state.board, tiles=state.board.tiles.copy())
    state = replace(state, players=[me], board=board, levels=state.levels.copy())
    return View(state, me, view.hand.copy()), twins
