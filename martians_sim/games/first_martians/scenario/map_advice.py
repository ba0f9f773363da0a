"""Warnings about a map: places and stacks that the crew can never reach, or never pay for."""

import math
from collections.abc import Iterator

from martians_sim.files.validation import Finding
from martians_sim.games.first_martians.rules.codes import Work
from martians_sim.games.first_martians.scenario.best_case import BestCase
from martians_sim.games.first_martians.scenario.entries import PawnAction
from martians_sim.games.first_martians.scenario.map import Map, Place, Tile
from martians_sim.games.first_martians.scenario.model import Mission
from martians_sim.games.first_martians.scenario.options import permanent_options
from martians_sim.words import counted, match


def advise_on_map(mission: Mission, reach: BestCase) -> Iterator[Finding]:
    if not (area := mission.map):
        return
    options = [*permanent_options(mission)]
    explores, gathers = (
        [o.task for o in options if o.work == w] for w in (Work.EXPLORE, Work.GATHER)
    )
    can_explore = bool(explores) or reach.inherits_tiles
    icons = _fewest_icons(mission, area, can_explore=can_explore)
    for index, place in enumerate(area.places):
        path, nearest = ("map", "places", index), min(icons[n] for n in _spaces_of(area, place))
        if nearest == math.inf:
            why = "cliffs close every trail to it" if can_explore else "Explore is out of the game"
            yield Finding(path, f"this place can never be reached: {why} (R3, R7).")
        elif explores and not (
            place.explored or any(reach.has_pawns_for(e, "explore", int(nearest)) for e in explores)
        ):
            yield Finding(path, f"this place cannot be explored. {_too_far(nearest)}")
        elif gathers and any(place.samples.values()):
            nearest += place.pawns
            if not any(reach.has_pawns_for(each, "gather", int(nearest)) for each in gathers):
                yield Finding(path, f"its samples cannot be gathered. {_too_far(nearest)}")
    yield from _sites(mission, area, reach, icons)
    for name in mission.stacks[len(area.rings) :]:
        if mission.decks.get(name):
            message = f"these tiles are never laid: the map has {counted(len(area.rings), 'ring')}."
            yield Finding(("decks", name, len(mission.decks[name]) - 1), message)
    if mission.start.amounts.get("map_samples"):
        message = f"these lie on {area.names[0]}. To put them elsewhere, give a place samples."
        yield Finding(("start", "map_samples"), message)


def _sites(mission: Mission, area: Map, reach: BestCase, icons: list[float]) -> Iterator[Finding]:
    to_site = {site: _to_site(mission, area, site, icons) for site in mission.sites}
    for path, entry in mission.entries():
        if not (isinstance(entry, PawnAction) and entry.at):
            continue
        ways = [(*each, to_site[str(each[0].at)]) for each in reach.versions(path, entry)]
        if to_site[entry.at] == math.inf:
            yield Finding((*path, "at"), f'no trail can ever lead to "{entry.at}" (R3, R7).')
        elif ways and not any(
            n < math.inf and reach.has_pawns_for(t, k, int(n)) for t, k, n in ways
        ):
            yield Finding((*path, "at"), f"this cannot be paid for. {_too_far(to_site[entry.at])}")


def _too_far(icons: float) -> str:
    return f"The best trail adds {counted(int(icons), 'pawn')}, and the crew has too few (R4)."


def _spaces_of(area: Map, place: Place) -> list[int]:
    """The spaces on which a place can lie."""
    if place.space:
        return [area.names.index(place.space)]
    ring, fixed = area.ring_of(place), {each.space for each in area.laid}
    in_ring = [n for n, space in enumerate(area.spaces) if space.ring == ring]
    return [n for n in in_ring if area.names[n] not in fixed] or in_ring


def _candidates(mission: Mission, area: Map, space: int) -> list[Tile]:
    """The tiles that can turn up on a space. A stack that is too short leaves blanks."""
    ring = area.spaces[space].ring
    if fixed := [place for place in area.laid if place.space == area.names[space]]:
        return [*fixed]
    tiles: list[Tile] = [place for place in area.laid if place.ring == ring + 1]
    stack = mission.decks.get(mission.stacks[ring], [])
    tiles += [tile for tile in stack if isinstance(tile, Tile) for _ in range(tile.copies)]
    free = area.rings[ring] - sum(bool(p.space) and area.ring_of(p) == ring for p in area.laid)
    return tiles + [Tile(name="Blank")] * (len(tiles) < free)


def _fewest_icons(mission: Mission, area: Map, can_explore: bool) -> list[float]:
    """For each space, the icons up to and on it with the kindest tiles, besides its own tile's."""
    spaces, tiles = area.spaces, [_candidates(mission, area, n) for n in range(len(area.spaces))]
    if not can_explore:
        tiles = [[tile for tile in each if getattr(tile, "explored", False)] for each in tiles]
    is_cliff = [all(tile.cliff for tile in each) for each in tiles]
    tolls = [min((tile.pawns for tile in each), default=math.inf) for each in tiles]
    icons = [math.inf if space.ring else area.distance[0] for space in spaces]
    steps = [
        (a, b)
        for a, here in enumerate(spaces)
        for b, there in enumerate(spaces)
        if here.touches(there) and not (here.ring != there.ring and is_cliff[min(a, b)])
    ]
    for _ in spaces:
        for a, b in steps:
            icons[b] = min(icons[b], icons[a] + tolls[a] + area.distance[spaces[b].ring])
    return [each if tiles[n] else math.inf for n, each in enumerate(icons)]


def _to_site(mission: Mission, area: Map, site: str, icons: list[float]) -> float:
    return min(
        (
            icons[space] + tile.pawns
            for space, name in enumerate(area.names)
            for tile in _candidates(mission, area, space)
            if match(site, [name, tile.name])
        ),
        default=math.inf,
    )
