"""Start worlds and opening hands (RG-2, RG-3)."""

from collections.abc import Iterable, Sequence

from martians_sim.games.race_for_the_galaxy.rules.cards import Card, label_of
from martians_sim.games.race_for_the_galaxy.rules.table import Table
from martians_sim.games.race_for_the_galaxy.rules.tableau import Tableau
from martians_sim.words import canonical


def set_up(
    table: Table, cards: Sequence[Card], test_cards: Sequence[str] = (), test_seat: int = 0
) -> None:
    stock = list(cards)
    tested = _take_named(stock, test_cards)
    homes = _start_worlds(table, stock, [card for card in tested if card.design.start], test_seat)
    tested = [card for card in tested if card not in homes]
    for empire, home in zip(table.empires, homes, strict=True):
        empire.tableau = Tableau([home])
    if table.rules.preset_hands:
        for empire, home in zip(table.empires, homes, strict=True):
            empire.hand = _take_named(stock, home.design.preset)
        table.shuffle(stock)
    else:
        table.shuffle(stock)
        _deal(table, tested, test_seat)
    for empire, home in zip(table.empires, homes, strict=True):
        if home.design.windfall:
            table.add_good(empire, home)
    if table.narrator:
        table.narrator.dealt()
    if not table.rules.preset_hands:
        _discard(table)


def _take_named(stock: list[Card], names: Iterable[str]) -> list[Card]:
    cards = []
    for name in map(canonical, names):
        cards.append(next(card for card in stock if canonical(card.name) == name))
        stock.remove(cards[-1])
    return cards


def _start_worlds(
    table: Table, stock: list[Card], tested: list[Card], test_seat: int
) -> list[Card]:
    """Remove each seat's start world from the stock, and return them. The spares stay in it."""
    spares = [card for card in stock if card.design.start]
    homes = table.luck.shuffled(spares, "start worlds", label_of)
    homes = homes[: len(table.empires) - len(tested)]
    for home in homes:
        stock.remove(home)
    return homes[:test_seat] + tested + homes[test_seat:]


def _deal(table: Table, tested: list[Card], test_seat: int) -> None:
    for empire in table.empires:
        given = tested if empire.seat == test_seat else []
        empire.hand = table.show(empire, table.rules.opening_cards - len(given)) + given


def _discard(table: Table) -> None:
    count = table.rules.opening_discards
    for empire, strategy in table.seats():
        cards = strategy.worst(empire.hand, count)
        table.discard(empire.hand, cards, count, "RG-3")
        if table.narrator:
            table.narrator.discarded(empire, cards, "RG-3")
