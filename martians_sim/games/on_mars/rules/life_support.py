"""The rewards for a Life Support System (LSS) building: first of its type, tile and benefit."""

from martians_sim.games.on_mars.referee.notation import Build, EventError
from martians_sim.games.on_mars.rules.state import Colony, Company, Source, TileCount
from martians_sim.games.on_mars.rules.terms import BENEFITS, BUILDING_NAMES, TILES
from martians_sim.games.on_mars.scenario.values import MOST
from martians_sim.words import counted

NEVER_FALL = ("tech", "advanced", "bots", "discoveries", "shelters")
"""The Reward tiles that count something which a player cannot lose."""


def build_life_support(colony: Colony, company: Company, build: Build) -> None:
    rules, name = colony.rules, BUILDING_NAMES[build.kind]
    row = colony.rows[build.kind]
    count = _count(colony, company, build)
    colony.rows[build.kind] = min(row + 1, rules.top_row)
    move = f"rises to row {row + 1}" if row < rules.top_row else "stays on the top row"
    colony.tell(f"{company.name} builds {with_article(name)}: its marker {move}.", "OM-2")
    if sum(each.done[build.kind] for each in colony.companies) == 1:
        colony.award(company, Source.FIRSTS, rules.first_building)
        colony.tell(f"{company.name} scores {rules.first_building} OP for the first one.", "OM-3")
    if row <= colony.level:
        _score_tile(colony, company, build, count)
        _take_benefit(colony, company, build.benefit)
    elif build.benefit:
        raise EventError(
            f"this {name} gives no benefit: its marker was on row {row}, and so not below the "
            f"Colony marker on row {colony.level + 1}. [OM-4]"
        )
    else:
        colony.tell("No reward: the marker was not below the Colony marker.", "OM-4")


def with_article(noun: str) -> str:
    return f"{'an' if noun[0] in 'aeiou' else 'a'} {noun}"


def _score_tile(colony: Colony, company: Company, build: Build, count: int | None) -> None:
    tile = colony.tiles[build.kind]
    if count is None:
        raise EventError(
            f"this {BUILDING_NAMES[build.kind]} scores its Reward tile. Add {company.name}'s "
            f'{TILES[tile]}, as in "{build.kind} 2". [OM-5]'
        )
    points = count * getattr(colony.rules.tiles, tile)
    colony.award(company, Source.TILES, points)
    text = f"{company.name} scores {points} OP from the Reward tile ({TILES[tile]}: {count})."
    colony.tell(text, "OM-5")


def _take_benefit(colony: Colony, company: Company, benefit: str | None) -> None:
    if benefit is None:
        colony.tell(f"{company.name} picks a benefit.", "OM-4")
        return
    amount = getattr(colony.rules.benefits, benefit)
    company.waiting += amount if benefit == "crystal" else 0
    colony.tell(f"{company.name} takes the benefit: {counted(amount, BENEFITS[benefit])}.", "OM-6")


def _count(colony: Colony, company: Company, build: Build) -> int | None:
    """The Reward tile's count, as typed or else from the events. A typed count is checked."""
    tile, typed = colony.tiles[build.kind], build.count
    known = colony.count(company, tile)
    if typed is None:
        return known
    if build.tile not in (None, tile):
        raise EventError(f"the {build.kind} tile counts {tile}, not {build.tile}. [OM-5]")
    claim = f"{company.name}'s {TILES[tile]} cannot be {typed}"
    least, most, rule = _bounds(colony, company, tile)
    if not least <= typed <= most:
        raise EventError(f"{claim}: only {least} to {most} is possible here. [{rule}]")
    if known not in (None, typed):
        raise EventError(f"{claim}: the events so far give {known}. [OM-5]")
    seen = company.seen.get(tile)
    if seen is None or typed > seen.count:
        company.seen[tile] = TileCount(typed, colony.round)
    elif typed < seen.count and tile in NEVER_FALL:
        raise EventError(f"{claim}: round {seen.round} gave {seen.count} already. [OM-5]")
    return typed


def _bounds(colony: Colony, company: Company, tile: str) -> tuple[int, int, str]:
    rules = colony.rules
    start, limits = rules.start, rules.limits
    shelters = colony.count(company, "shelters")
    room = rules.capacity(limits.shelters if shelters is None else shelters)
    return {
        "tech": (start.tech_column, len(rules.tech), "OM-22"),
        "ships": (0, min(limits.ships, colony.level), "OM-29"),
        "advanced": (0, limits.advanced, "OM-29"),
        "mines": (0, limits.colonists + limits.advanced, "OM-29"),
        "bots": (start.bots, limits.bots, "OM-29"),
        "discoveries": (0, MOST, "OM-5"),
        "shelters": (start.shelters, limits.shelters, "OM-29"),
        "colonists": (0, min(limits.colonists, room), "OM-19"),
    }[tile]
