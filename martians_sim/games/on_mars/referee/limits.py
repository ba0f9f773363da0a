"""Finds final holdings that are impossible under the rules."""

from collections import Counter
from collections.abc import Iterator

from martians_sim.games.on_mars.referee.contradictions import Fault
from martians_sim.games.on_mars.rules.holdings import Holdings
from martians_sim.games.on_mars.scenario.values import Rules
from martians_sim.words import counted


def impossible(held: Holdings, rules: Rules, level: int) -> Iterator[Fault]:
    """Yield every fault. A key may have several, of which the first is the one to report."""
    yield from _pieces(held, rules)
    yield from _ships_and_crystals(held, rules, level)
    yield from _laboratory(held, rules)
    room = rules.capacity(held.shelters)
    if held.colonists.quarters > room:
        has = f"{held.name} has {held.colonists.quarters} Colonists in Living Quarters"
        shelters = counted(held.shelters, "Shelter")
        yield "colonists", f"{has}, but with {shelters} there is room for {room}. [OM-19]"
    if not held.built and any(c.kind == "complex" and (c.met or c.size) for c in held.contracts):
        needs = "A Complex Contract needs the player's own Advanced marker"
        yield "contracts", f"{needs}, but {held.name} has built no Blueprint. [OM-26]"


def _pieces(held: Holdings, rules: Rules) -> Iterator[Fault]:
    limits, start = rules.limits, rules.start
    blueprints = "built" if len(held.built) > limits.advanced or not held.unbuilt else "unbuilt"
    for key, count, noun, least, most in (
        ("colonists", held.colonists.total, "Colonist", 0, limits.colonists),
        ("ships", held.ships, "Ship", 0, limits.ships),
        ("shelters", held.shelters, "Shelter", start.shelters, limits.shelters),
        ("cubes", held.cubes, "Progress cube", 0, limits.cubes),
        ("bots", held.bots, "Bot", start.bots, limits.bots),
        (blueprints, len(held.built) + len(held.unbuilt), "Blueprint", 0, limits.advanced),
    ):
        has = f"{held.name} has {counted(count, noun)}"
        if count > most:
            yield key, f"{has}, but the limit is {most}. [OM-29]"
        elif count < least:
            yield key, f"{has}, but starts with {least}, which counts too. [OM-29]"


def _ships_and_crystals(held: Holdings, rules: Rules, level: int) -> Iterator[Fault]:
    taken = f"{held.name} has taken {counted(held.ships_taken, 'Ship')}"
    if held.ships_taken > rules.limits.ships:
        yield "ships_taken", f"{taken}, but the limit is {rules.limits.ships}. [OM-29]"
    elif held.ships_taken > level:
        yield "ships_taken", f"{taken}, but colony level {level} allows {level}. [OM-29]"
    elif held.ships > held.ships_taken:
        yield "ships", f"{taken}, and so cannot have {held.ships} in the Hangar. [OM-17]"
    room = rules.depot_room(held.ships_taken)
    if held.crystals > room:
        has = f"{held.name} has {held.crystals} Crystals in the Depot"
        out = counted(held.ships_taken, "Ship")
        yield "crystals", f"{has}, which holds {room} with {out} taken out. [OM-12]"


def _laboratory(held: Holdings, rules: Rules) -> Iterator[Fault]:
    columns, first = len(rules.tech), rules.start.tech_column
    for column, tiles in sorted(Counter(held.tech).items()):
        has = f"{held.name} has {counted(tiles, 'Tech tile')} in column {column}"
        if column > columns:
            yield "tech", f"{has}, but there are {columns}. Give columns, not their OP. [OM-22]"
        elif tiles > rules.tech_room[column - 1]:
            yield "tech", f"{has}, which holds {rules.tech_room[column - 1]}. [OM-22]"
    if max(held.tech, default=0) < first:
        yield "tech", f"lacks {held.name}'s starting tile, in column {first} or higher. [OM-22]"
