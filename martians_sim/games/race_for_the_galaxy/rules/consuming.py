"""The Consume phase (RG-13 to RG-15, RG-24, RG-25)."""

from collections.abc import Sequence
from typing import Protocol, TypeVar

from martians_sim.games.race_for_the_galaxy.rules.cards import Card
from martians_sim.games.race_for_the_galaxy.rules.table import Table
from martians_sim.games.race_for_the_galaxy.rules.view import (
    Action,
    Empire,
    IllegalMoveError,
    Strategy,
    Use,
)
from martians_sim.games.race_for_the_galaxy.scenario.powers import ANY, KINDS, Consume

_TRADE = {kind: f"trade.{kind}" for kind in KINDS}


class _HasKind(Protocol):
    @property
    def kind(self) -> str: ...


Good = TypeVar("Good", bound=_HasKind)
"""The world that holds a good, or a strategy's stand-in for one."""


def sale_price(empire: Empire, world: Card, *, trade_powers: bool = True) -> int:
    """The number of cards that a world's good sells for."""
    cards: int = getattr(empire.rules.prices, world.kind)
    if trade_powers:
        powers = empire.tableau.powers
        cards += powers["trade.any"] + powers[_TRADE[world.kind]] + world.design.trade.this
    return cards


def goods_taken(power: Consume, goods: Sequence[Good]) -> Sequence[Good]:
    """RG-15: the goods that a power takes, the earliest first. Empty if it cannot be used."""
    if power.all:
        return list(goods)
    if power.kind != ANY:
        goods = [world for world in goods if world.kind == power.kind]
    elif power.different:
        first_of_kind: dict[str, Good] = {}
        for world in goods:
            first_of_kind.setdefault(world.kind, world)
        goods = list(first_of_kind.values())
    needed = power.exactly or power.different
    return goods[: needed or power.up_to or 1] if len(goods) >= needed else ()


def proceeds(empire: Empire, use: Use) -> tuple[int, int]:
    """The VP, before any doubling, and the cards that a use of a Consume power earns."""
    power, goods = use
    if power.sell:
        return 0, sale_price(empire, goods[0], trade_powers=power.trade_powers)
    return reward(power, len(goods))


def reward(power: Consume, goods: int) -> tuple[int, int]:
    """The `proceeds` of a power that does not sell, from that many goods."""
    if power.all:
        return goods - 1, 0
    times = goods if power.up_to else 1
    return power.vp * times, power.cards * times


def multiplier(empire: Empire, action: Action | None) -> int:
    return empire.rules.consume_multiplier if action is Action.DOUBLE else 1


def consume(table: Table) -> None:
    # Free cards first and hand discards last: no other order could serve a player better.
    for empire, strategy in table.seats():
        table.draw(empire, empire.tableau.powers["consume.draw"], "by Consume powers. [RG-25]")
        if empire.action is Action.TRADE and empire.goods:
            _trade(table, empire, strategy.sale())
        _use_powers(table, empire, strategy)
        if most := empire.tableau.powers["consume.discard"]:
            _cash(table, empire, strategy.cashed(most), most)


def _trade(table: Table, empire: Empire, world: Card) -> None:
    table.spend_good(empire, world)
    if table.narrator:
        table.narrator.traded(empire, world)
    table.draw(empire, sale_price(empire, world), "for it. [RG-14]")


def _use_powers(table: Table, empire: Empire, strategy: Strategy) -> None:
    unused = list(empire.tableau.consumers)
    while empire.goods and (unused := [each for each in unused if goods_taken(each, empire.goods)]):
        power, goods = use = strategy.use(unused)
        # By identity, as two cards may have equal powers.
        place = next((n for n, each in enumerate(unused) if each is power), None)
        due = len(goods_taken(power, empire.goods))
        is_full = len(goods) == len(goods_taken(power, goods)) == due
        if place is None or not is_full:
            raise IllegalMoveError("That power cannot take those goods. [RG-13, RG-15]")
        del unused[place]
        for world in goods:
            table.spend_good(empire, world)
        vp, cards = proceeds(empire, use)
        vp *= multiplier(empire, empire.action)
        table.award(empire, vp)
        if table.narrator:
            table.narrator.consumed(empire, use, vp)
        table.draw(empire, cards, "for that. [RG-25]")


def _cash(table: Table, empire: Empire, cards: Sequence[Card], most: int) -> None:
    table.discard(empire.hand, cards, min(most, len(cards)), "RG-25")
    table.award(empire, len(cards))
    if cards and table.narrator:
        table.narrator.cashed(empire, cards)
