"""The Produce phase (RG-16, RG-17, RG-26)."""

from collections.abc import Callable, Sequence

from martians_sim.games.race_for_the_galaxy.rules.cards import Card
from martians_sim.games.race_for_the_galaxy.rules.table import Table
from martians_sim.games.race_for_the_galaxy.rules.tableau import Tableau
from martians_sim.games.race_for_the_galaxy.rules.view import Action, Empire, IllegalMoveError
from martians_sim.games.race_for_the_galaxy.scenario.powers import KINDS

_FILLS = {kind: f"produce.fill.{kind}" for kind in KINDS}
_DRAWS = [
    (kind, f"produce.per_good.{kind}", f"produce.per_world.{kind}", f"produce.most.{kind}")
    for kind in KINDS
]


def harvest(
    empire: Empire, action: Action | None, choose: Callable[[Sequence[Card]], Card]
) -> list[Card]:
    """The worlds that are due a good."""
    tableau = empire.tableau
    worlds = [world for world in tableau.production if world not in empire.goods]
    empty = [world for world in tableau.windfalls if world not in empire.goods]
    if not empty:
        return worlds
    bonus = empire.rules.produce_windfalls if action is Action.PRODUCE else 0
    # Powers for one kind go first, so that none is wasted.
    fills = [kind for kind, key in _FILLS.items() for _ in range(tableau.powers[key])]
    for kind in fills + [""] * (tableau.powers["produce.fill.any"] + bonus):
        if fitting := [world for world in empty if kind in ("", world.kind)]:
            if (world := choose(fitting)) not in fitting:
                raise IllegalMoveError(f"{world.name} cannot get this good. [RG-17]")
            empty.remove(world)
            worlds.append(world)
    return worlds


def produce_draws(tableau: Tableau, own: Sequence[Card], rivals: Sequence[Sequence[Card]]) -> int:
    """RG-26: the cards that are due, given the worlds on which each player has produced."""
    powers = tableau.powers
    kinds = [world.kind for world in own]
    cards = powers["produce.draw"] + powers["produce.per_kind"] * len(set(kinds))
    cards += sum(world.design.produce.draw_if_produced for world in own)
    for kind, per_good, per_world, most in _DRAWS:
        cards += powers[per_good] * kinds.count(kind)
        if powers[per_world]:
            cards += powers[per_world] * _count(tableau.cards, kind)
        if powers[most] and all(kinds.count(kind) > _count(worlds, kind) for worlds in rivals):
            cards += powers[most]
    return cards


def _count(worlds: Sequence[Card], kind: str) -> int:
    return sum(world.kind == kind for world in worlds)


def produce(table: Table) -> None:
    produced = []
    for empire, strategy in table.seats():
        due = harvest(empire, empire.action, strategy.windfall)
        produced.append([world for world in due if table.add_good(empire, world)])
        if table.narrator:
            table.narrator.produced(empire, produced[-1], "RG-16, RG-17")
    for seat, empire in enumerate(table.empires):
        cards = produce_draws(
            empire.tableau, produced[seat], produced[:seat] + produced[seat + 1 :]
        )
        table.draw(empire, cards, "by Produce powers. [RG-26]")
