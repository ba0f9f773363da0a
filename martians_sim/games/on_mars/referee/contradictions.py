"""Finds disagreements between a player's typed holdings and the record's events."""

from collections import Counter
from collections.abc import Iterator, Sequence

from martians_sim.games.on_mars.rules.state import Colony, Company
from martians_sim.games.on_mars.scenario.model import Player

Fault = tuple[str, str]
"""A key of a player's table, and the error message for it."""

_HINT = "Correct it or the events, or leave it out."


def contradictions(colony: Colony, company: Company, typed: Player) -> Iterator[Fault]:
    yield from _counts(colony, company, typed)
    yield from _tile_counts(colony, company, typed)
    yield from _blueprints(colony, company, typed)
    if "crystal" in colony.recorded:
        yield from _crystals(colony, company, typed)
    else:
        yield from _waiting(colony, company, typed)


def _counts(colony: Colony, company: Company, typed: Player) -> Iterator[Fault]:
    for key, deed, known, what, rule in (
        ("op", "op", company.op, "OP before final scoring", "OM-3 to OM-10"),
        ("cubes", "complex", len(company.cubes), "Progress cubes", "OM-9"),
        ("ships", "ship", company.hangar, "Ships taken and not spent on travel", "OM-17"),
        ("ships_taken", "ship", company.done["ship"], "Ships taken", "OM-12"),
        ("shelters", "shelter", colony.count(company, "shelters"), "Shelters", "OM-19"),
        ("bots", "bot", colony.count(company, "bots"), "Bots", "OM-5"),
    ):
        given = getattr(typed, key)
        if deed in colony.recorded and given not in (None, known):
            told = f"the events put {company.name}'s {what} at {known}"
            yield key, f"is {given}, but {told}. {_HINT} [{rule}]"


def _tile_counts(colony: Colony, company: Company, typed: Player) -> Iterator[Fault]:
    """Check that holdings which never fall are at least what a Reward tile counted earlier."""
    for key, tile, final, what in (
        ("tech", "tech", max(typed.tech) if typed.tech else None, "highest Tech level"),
        ("ships_taken", "ships", typed.ships_taken, "Ships"),
        ("shelters", "shelters", typed.shelters, "Shelters"),
        ("bots", "bots", typed.bots, "Bots"),
        ("built", "advanced", _built(company, typed), "Advanced Buildings"),
    ):
        seen = company.seen.get(tile)
        if seen and final is not None and final < seen.count:
            earlier = f"a Reward tile counted {seen.count} in round {seen.round}"
            yield key, f"puts {company.name}'s {what} at {final}, but {earlier}. [OM-5]"


def _built(company: Company, typed: Player) -> int | None:
    """The number of Blueprints built, if known. Typed holdings that list none defer to events."""
    if typed.built is not None:
        return len(typed.built)
    return company.built.total() if typed.has_holdings else None


def _blueprints(colony: Colony, company: Company, typed: Player) -> Iterator[Fault]:
    built = company.built if typed.built is None else Counter(typed.built)
    if "upgrade" in colony.recorded and built != company.built:
        told = f"the events have {company.name} build {_levels(company.built)}"
        yield "built", f"is {_levels(built)}, but {told}. {_HINT} [OM-23]"
    elif "blueprint" in colony.recorded:
        told = f"the events have {company.name} take {_levels(company.taken)}"
        if built - company.taken:
            yield "built", f"is {_levels(built)}, but {told}. {_HINT} [OM-23]"
        elif typed.unbuilt is not None and Counter(typed.unbuilt) + built != company.taken:
            both = f"{_levels(typed.unbuilt)}, with {_levels(built)} built"
            yield "unbuilt", f"is {both}, but {told}. {_HINT} [OM-23]"


def _levels(levels: Counter[int] | Sequence[int]) -> str:
    return str(sorted(Counter(levels).elements()))


def _crystals(colony: Colony, company: Company, typed: Player) -> Iterator[Fault]:
    """Accept the Crystals as typed either before or after the waiting ones enter (OM-16)."""
    room = colony.rules.depot_room(company.done["ship"])
    readings = ((company.depot, company.waiting), (min(room, company.depot + company.waiting), 0))
    fitting = [waiting for depot, waiting in readings if typed.crystals in (None, depot)]
    if not any(typed.waiting in (None, waiting) for waiting in fitting):
        key = "waiting" if fitting else "crystals"
        told = f"{company.name} {company.depot} in the Depot and {company.waiting} waiting"
        yield key, f"is {getattr(typed, key)}, but the events leave {told}. {_HINT} [OM-12]"


def _waiting(colony: Colony, company: Company, typed: Player) -> Iterator[Fault]:
    """With spending unrecorded, check only that the last Crystals gained are accounted for."""
    if typed.crystals is None and typed.waiting is None:
        return
    may_be_banked = (typed.crystals or 0) >= min(company.waiting, colony.rules.depot)
    if (typed.waiting or 0) < company.waiting and (typed.waiting or not may_be_banked):
        told = f"the events leave {company.name} at least {company.waiting} waiting"
        yield "waiting", f"is {typed.waiting or 0}, but {told}. [OM-12]"
