"""Combines typed holdings and events into a player's final holdings."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass
from math import ceil

from martians_sim.games.on_mars.rules.state import Colony, Company
from martians_sim.games.on_mars.scenario.model import Colonists, Contract, Player, Resources


@dataclass(frozen=True)
class Holdings:
    name: str
    op: int
    cubes: int
    ships: int
    ships_taken: int
    shelters: int
    bots: int
    colonists: Colonists
    tech: Sequence[int]
    built: Sequence[int]
    unbuilt: Sequence[int]
    scientists: Sequence[Sequence[str]]
    contracts: Sequence[Contract]
    resources: Resources
    crystals: int
    waiting: int


def final_holdings(colony: Colony, company: Company, typed: Player, level: int | None) -> Holdings:
    """Take each value as typed, or else from the events, or else as the least possible.

    If it is both typed and in the events, `contradictions` checks that the two agree.
    """
    start = colony.rules.start
    ships = _or(typed.ships, company.hangar)
    crystals, waiting = _crystals(colony, company, typed)
    built = sorted(company.built.elements()) if typed.built is None else typed.built
    unbuilt = sorted((company.taken - Counter(built)).elements())

    def at_least(tile: str, at_set_up: int) -> int:
        seen = company.seen.get(tile)
        return _or(colony.count(company, tile), seen.count if seen else at_set_up)

    ships_taken = max(ships, at_least("ships", 0), _ships_to_hold(crystals, colony, level))
    return Holdings(
        name=typed.name,
        op=_or(typed.op, company.op),
        cubes=_or(typed.cubes, len(company.cubes)),
        ships=ships,
        ships_taken=_or(
            typed.ships_taken, company.done["ship"] if "ship" in colony.recorded else ships_taken
        ),
        shelters=_or(typed.shelters, at_least("shelters", start.shelters)),
        bots=_or(typed.bots, at_least("bots", start.bots)),
        colonists=typed.colonists or Colonists(),
        tech=[at_least("tech", start.tech_column)] if typed.tech is None else typed.tech,
        built=built,
        unbuilt=unbuilt if typed.unbuilt is None else typed.unbuilt,
        scientists=typed.scientists or [],
        contracts=typed.contracts or [],
        resources=typed.resources or Resources(),
        crystals=crystals,
        waiting=waiting,
    )


def _or(given: int | None, otherwise: int) -> int:
    return otherwise if given is None else given


def _crystals(colony: Colony, company: Company, typed: Player) -> tuple[int, int]:
    """The Crystals in the Depot, and those waiting outside it.

    A typed Depot may already include the ones that the events leave waiting, so they are not added.
    """
    if "crystal" in colony.recorded:
        return company.depot, company.waiting
    if typed.crystals is not None or not colony.round:
        return typed.crystals or 0, typed.waiting or 0
    return company.depot, _or(typed.waiting, company.waiting)


def _ships_to_hold(crystals: int, colony: Colony, level: int | None) -> int:
    """The fewest Ships taken that make room for the Crystals, capped at the legal most."""
    rules = colony.rules
    needed = ceil((crystals - rules.depot) / rules.depot_per_ship) if rules.depot_per_ship else 0
    return min(needed, rules.limits.ships, level or rules.top_level)
