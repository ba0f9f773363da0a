"""Checks for the errors in a scenario's map, and in a position on it."""

from collections import Counter
from collections.abc import Iterator

from martians_sim.files.validation import Finding
from martians_sim.games.first_martians.rules import hub, limits
from martians_sim.games.first_martians.scenario.map import TERRAIN_KEYS, Map, Tile
from martians_sim.games.first_martians.scenario.model import Mission
from martians_sim.games.first_martians.scenario.position import OnMap, Position
from martians_sim.words import counted, match


def review_map(mission: Mission) -> Iterator[Finding]:
    if mission.map is None:
        yield from _terrain_without_a_map(mission)
        return
    area, personal = mission.map, {*mission.personal}
    listed = (mission.position and mission.position.map) or ()
    if {*(p.space for p in area.places), *(each.space for each in listed)} - {None, *area.names}:
        return  # a mistyped ring has been taken out, and is reported already
    if len(area.distance) < len(area.rings):
        message = f"needs a number for each of the {len(area.rings)} rings."
        yield Finding(("map", "distance"), message, (("map", "rings"),))
    for path, entry in mission.entries():
        for kind in sorted(personal & entry.samples.keys()) if isinstance(entry, Tile) else ():
            message = "is a counter that each astronaut has, but cargo belongs to the crew."
            yield Finding((*path, "samples", kind), message)
    problems = [*_places(area), *_namesakes(mission, area)]
    yield from problems
    if mission.position and not problems:
        yield from _position(mission, area, mission.position)


def _terrain_without_a_map(mission: Mission) -> Iterator[Finding]:
    for deck in hub.STACKS:
        for index, tile in enumerate(mission.decks.get(deck, ())):
            for key in sorted(tile.model_fields_set & TERRAIN_KEYS)[:1]:
                message = "belongs to a tile of the map, but the scenario has no map."
                yield Finding(("decks", deck, index, key), message, (("map",),))
                return


def _places(area: Map) -> Iterator[Finding]:
    taken, in_ring = set[str](), Counter[int]()
    for index, place in enumerate(area.places):
        path = ("map", "places", index)
        where = ((*path, "space"), (*path, "ring"), ("map", "rings"))
        if (place.space is None) == (place.ring is None):
            yield Finding((*path, "name"), "needs either a space or a ring.", where)
        elif (place.ring or 1) > len(area.rings):
            message = f"is beyond the map, which has {counted(len(area.rings), 'ring')}."
            yield Finding((*path, "ring"), message, where)
        elif place.hidden and (place.space or place.explored):
            message = "needs a ring and no space, and cannot start explored."
            yield Finding((*path, "hidden"), message, where)
        elif place.space and place.copies > (place.space not in taken):
            yield Finding((*path, "space"), f"{place.space} can hold only one place.", where)
        else:
            ring = area.ring_of(place)
            taken |= {place.space} if place.space and place.copies else set()
            in_ring[ring] += place.copies
            if in_ring[ring] > area.rings[ring]:
                message = f"does not fit: ring {ring + 1} has only {area.rings[ring]} spaces."
                yield Finding((*path, "name"), message, where)


def _namesakes(mission: Mission, area: Map) -> Iterator[Finding]:
    """Neither players nor a position could tell such a place from the tile."""
    for index, place in enumerate(area.places):
        stack = hub.STACKS[place.ring - 1] if place.ring else ""
        if match(place.name, (tile.name for tile in mission.decks.get(stack, ()))):
            message = f"is also the name of a tile of ring {place.ring}. Choose another."
            yield Finding(("map", "places", index, "name"), message)


def laid_tiles(mission: Mission, position: Position) -> Iterator[tuple[Tile | None, int | None]]:
    """For each space of a position, its tile, if any is left; and which place that is, if one."""
    assert mission.map
    area, places = mission.map, dict(enumerate(mission.map.laid))
    left = Counter({id(tile): tile.copies for tile in mission.tiles})
    for each in position.map or ():
        ring, name = area.spaces[area.names.index(each.space)].ring, [each.name or ""]
        fixed = (n for n, place in places.items() if place.space == each.space)
        named = (n for n, p in places.items() if p.ring == ring + 1 and match(p.name, name))
        if (number := next(fixed, next(named, None))) is not None:
            yield places.pop(number), number
            continue
        stack = (t for t in mission.decks.get(hub.STACKS[ring], ()) if isinstance(t, Tile))
        tile = next((t for t in stack if left[id(t)] and match(t.name, name)), None)
        left[id(tile)] -= 1
        yield tile, None


def _position(mission: Mission, area: Map, position: Position) -> Iterator[Finding]:
    if position.map_samples is not None:
        message = "is for counted regions. With a map, list each space with its samples."
        yield Finding(("position", "map_samples"), message)
    seen, unplaced, listed = set[str](), dict(enumerate(area.laid)), position.map or []
    for index, (tile, place) in enumerate(laid_tiles(mission, position)):
        each = listed[index]
        if message := _misplaced(each, tile, place is not None, each.space in seen):
            yield Finding(("position", "map", index, "space"), message)
        seen |= {each.space} if each.explored or tile else set()
        unplaced.pop(hub.NONE if place is None else place, None)
    for ring in range(len(area.rings)):
        free = {space.name for space in area.spaces if space.ring == ring} - seen
        waiting = [place for place in unplaced.values() if area.ring_of(place) == ring]
        if len(waiting) > len(free):
            message = f'leaves no space in ring {ring + 1} for "{waiting[-1].name}" (R9).'
            yield Finding(("position", "map"), message)
    if sum(sum((each.samples or {}).values()) for each in listed) > limits.AMOUNT:
        yield Finding(("position", "map"), f"holds more than the limit of {limits.AMOUNT} samples.")


def _misplaced(each: OnMap, tile: Tile | None, is_place: bool, is_repeated: bool) -> str:
    if is_repeated:
        return f"{each.space} is listed twice."
    if each.name and tile is None:
        return f'the ring of {each.space} has no "{each.name}" left to lay there (R1, R8).'
    if each.name and tile and not match(each.name, [tile.name]):
        return f'{each.space} holds "{tile.name}", and not "{each.name}".'
    if tile and not (each.explored or is_place):
        return "a tile from a stack is laid face up, so it is explored (R8)."
    return ""
