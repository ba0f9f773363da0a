"""The Produce phase (RG-16, RG-17, RG-26)."""

from collections.abc import Callable, Sequence

from martians_sim.games.race_for_the_galaxy.rules.cards import Card
from martians_sim.games.race_for_the_galaxy.rules.table import Table
from martians_sim.games.race_for_the_galaxy.rules.tableau import Tableau
from martians_sim.games.race_for_the_galaxy.rules.view import Action, Empire, IllegalMoveError
from martians_sim.games.race_for_the_galaxy.scenario.powers import ANY


def worlds_to_fill(
    empire: Empire, action: Action | None, choose: Callable[[Sequence[Card]], Card]
) -> list[Card]:
    """The worlds that get a good in this phase. `choose` picks among windfall worlds."""
    tableau = empire.tableau
    worlds = [world for world in tableau.production if world not in empire.goods]
    empty = [world for world in tableau.windfalls if world not in empire.goods]
    if not empty:
        return worlds
    bonus = empire.rules.produce_windfalls if action is Action.PRODUCE else 0
    # Powers for one kind go first, so that none is wasted.
    fills = [kind for card in tableau.producers if (kind := card.design.produce.fill)]
    for kind in sorted(fills, key=ANY.__eq__) + [ANY] * bonus:
        if fitting := [world for world in empty if kind in (ANY, world.kind)]:
            if (world := choose(fitting)) not in fitting:
                raise IllegalMoveError(f"{world.name} cannot get this good. [RG-17]")
            empty.remove(world)
            worlds.append(world)
    return worlds


def produce_draws(tableau: Tableau, own: Sequence[Card], rivals: Sequence[Sequence[Card]]) -> int:
    """RG-26: the cards that are due, given the worlds on which each player has produced."""
    cards = 0
    for card in tableau.producers:
        power = card.design.produce
        cards += power.draw + power.draw_if_produced * (card in own)
        if power.per_kind:
            cards += power.per_kind * len({world.kind for world in own})
        for way, kind, amount in card.kind_draws:
            made = _count(own, kind)
            if way == "per_good":
                cards += amount * made
            elif way == "per_world":
                cards += amount * _count(tableau.cards, kind)
            elif all(made > _count(worlds, kind) for worlds in rivals):
                cards += amount
    return cards


def _count(worlds: Sequence[Card], kind: str) -> int:
    return sum(world.kind == kind for world in worlds)


def produce(table: Table) -> None:
    produced = []
    for empire, strategy in table.seats():
        due = worlds_to_fill(empire, empire.action, strategy.windfall)
        produced.append([world for world in due if table.add_good(empire, world)])
        if table.narrator:
            table.narrator.produced(empire, produced[-1], "RG-16, RG-17")
    for seat, empire in enumerate(table.empires):
        cards = produce_draws(
            empire.tableau, produced[seat], produced[:seat] + produced[seat + 1 :]
        )
        table.draw(empire, cards, "by Produce powers. [RG-26]")
