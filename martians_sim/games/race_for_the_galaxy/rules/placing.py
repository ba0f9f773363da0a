"""The Develop and Settle phases (RG-9 to RG-12, RG-22, RG-23)."""

from collections.abc import Iterator, Sequence

from martians_sim.games.race_for_the_galaxy.rules.cards import Card
from martians_sim.games.race_for_the_galaxy.rules.table import Table
from martians_sim.games.race_for_the_galaxy.rules.tableau import Tableau
from martians_sim.games.race_for_the_galaxy.rules.view import (
    Action,
    Empire,
    IllegalMoveError,
    Placement,
)

BOOST, FREE = "settle.discard_for_military", "settle.discard_for_free"
PAY = "settle.pay_for_military"


def military(tableau: Tableau, world: Card, spent: Sequence[Card] = ()) -> int:
    """The tableau's military against one world, after discarding `spent`."""
    strength = tableau.total(world.strengths)
    for card in spent:
        strength += card.powers.get(BOOST, 0)
    return strength


def price(tableau: Tableau, card: Card, bonus: int = 0, spent: Sequence[Card] = ()) -> int | None:
    """The cards to pay after discarding `spent` from the tableau, or None if it is illegal."""
    cost = card.cost
    if not card.is_world:
        if card.name in tableau.names:
            return None
        return max(0, cost - bonus - tableau.powers["develop.discount"])
    if card.is_military:
        if military(tableau, card, spent) >= cost:
            return 0
        if card.kind == "alien" or not (payers := tableau.having(PAY)):
            return None
        cost -= max(payer.design.settle.pay_for_military or 0 for payer in payers)
    if spent and card.kind != "alien" and any(FREE in each.powers for each in spent):
        return 0
    return max(0, cost - tableau.total(card.discounts))


def ways_to_place(
    tableau: Tableau, card: Card, bonus: int = 0
) -> Iterator[tuple[int, Sequence[Card]]]:
    """Each price, with the cards to discard from the tableau for it. No discard is wasted."""
    plain = price(tableau, card, bonus)
    if plain is not None:
        yield plain, ()
    if plain == 0 or not card.is_world:
        return
    for ship in tableau.having(FREE):
        if price(tableau, card, spent=[ship]) == 0:
            yield 0, [ship]
    if card.is_military:
        boosts = sorted(tableau.having(BOOST), key=lambda each: -each.powers[BOOST])
        choices = [[each] for each in boosts]
        choices += [boosts[:count] for count in range(2, len(boosts) + 1)]
        for spent in choices:
            if military(tableau, card, spent[:-1]) < card.cost <= military(tableau, card, spent):
                yield 0, spent


def develop_bonus(empire: Empire, action: Action | None) -> int:
    return empire.rules.develop_discount if action is Action.DEVELOP else 0


def develop(table: Table) -> None:
    for empire in table.empires:
        table.draw(empire, empire.tableau.powers["develop.draw"], "as the phase begins. [RG-22]")
    _place_together(table, worlds=False)


def settle(table: Table) -> None:
    _place_together(table, worlds=True)


def _place_together(table: Table, *, worlds: bool) -> None:
    choices = [(each, each.tableau, who.placement(worlds)) for each, who in table.seats()]
    for empire, _, placement in choices:
        if placement:
            _check(empire, placement, worlds)
            _place(table, empire, placement)
        elif table.narrator:
            table.narrator.passed(empire)
    for empire, before, placement in choices:
        if placement:
            _reward(table, empire, before, placement.card)


def _check(empire: Empire, placement: Placement, worlds: bool) -> None:
    card, _, spent = placement
    rule = "RG-10" if worlds else "RG-9"
    if card not in empire.hand or card.is_world != worlds:
        raise IllegalMoveError(f"{card.name} cannot be placed in this phase. [{rule}]")
    if spent:
        spare = [*empire.tableau.having(BOOST), *empire.tableau.having(FREE)] if worlds else []
        if len(set(spent) & set(spare)) != len(spent):
            raise IllegalMoveError("Only a card with that power may leave the tableau. [RG-23]")


def _place(table: Table, empire: Empire, placement: Placement) -> None:
    card, payment, spent = placement
    due = price(empire.tableau, card, develop_bonus(empire, empire.action), spent)
    if due is None:
        why = "is too well defended. [RG-10]" if card.is_world else "is there already. [RG-9]"
        raise IllegalMoveError(f"{card.name} {why}")
    empire.hand.remove(card)
    table.discard(empire.hand, payment, due, "RG-12")
    if table.narrator:
        table.narrator.placed(empire, placement)
    if spent:
        staying = list(empire.tableau.cards)
        table.discard(staying, spent, len(spent), "RG-23")
        for world in spent:
            if world in empire.goods:
                table.spend_good(empire, world)
        empire.tableau = Tableau(staying)
    empire.tableau = empire.tableau.plus(card)
    empire.placed.append(card)


def _reward(table: Table, empire: Empire, before: Tableau, card: Card) -> None:
    if not card.is_world:
        table.draw(empire, before.powers["develop.draw_after"], "for developing. [RG-22]")
        return
    if card.design.windfall and table.add_good(empire, card) and table.narrator:
        table.narrator.produced(empire, [card], "RG-11")
    if empire.action is Action.SETTLE:
        table.draw(empire, table.rules.settle_draw, "as the Settle bonus. [RG-11]")
    table.draw(empire, before.powers["settle.draw_after"], "for settling. [RG-23]")
