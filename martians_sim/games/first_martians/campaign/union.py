"""What the missions of a campaign must know of each other.

Between two missions, a crew's state is a game of a made-up mission, their *union*. It has every
counter, facility, upgrade and tile that any of them has, and no limit that could end it. So the
ordinary rules apply the effects between missions, test conditions, and load a position.
"""

from collections.abc import Iterable, Sequence
from functools import cached_property
from typing import Any

from pydantic import Field

from martians_sim.games.first_martians.rules import hub, limits
from martians_sim.games.first_martians.scenario.base import standing
from martians_sim.games.first_martians.scenario.declarations import Counter, Role, Upgrade
from martians_sim.games.first_martians.scenario.house_rules import HouseRules
from martians_sim.games.first_martians.scenario.map import Map, Place, Tile
from martians_sim.games.first_martians.scenario.model import Mission, Start
from martians_sim.words import canonical

TileKey = tuple[int, str]
"""A tile's ring and name, by which two missions mean the same tile."""
_TERRAIN = ("name", "pawns", "passing", "lasts", "rough", "cliff")


class InCampaign(Mission):
    remembered: list[str] = Field(default=[], exclude=True)
    """Flags that it keeps for the campaign, though none of its own conditions tests them."""

    @cached_property
    def flags(self) -> list[str]:
        own = Mission.flags.func(self)  # type: ignore[attr-defined]
        return [*dict.fromkeys([*own, *self.remembered])]

    @property
    def possible_aims(self) -> list[str]:
        counters = (
            name for name, top in self.tops.items() if top == 1 and name not in self.personal
        )
        return [*self.flags, *counters, *map(standing, self.base.unraised)]


def changed(mission: Mission, **keys: Any) -> InCampaign:
    """Unlike `model_copy`, this works its cached properties out again."""
    given = {key: getattr(mission, key) for key in mission.model_fields_set}
    return InCampaign.model_construct(**given | keys)


def tile_keys(mission: Mission) -> list[TileKey]:
    """In the order of `Mission.tiles`."""
    if not (area := mission.map):
        return []
    rings = [ring for ring, name in enumerate(hub.STACKS) for _ in mission.decks.get(name, ())]
    rings += map(area.ring_of, area.places)
    return [(ring, canonical(tile.name)) for ring, tile in zip(rings, mission.tiles, strict=True)]


def foreign_tiles(mission: Mission, earlier: Iterable[Mission]) -> dict[TileKey, Tile]:
    """The tiles that earlier missions may have left on the map, and that this one lacks."""
    laid = {key: t for each in earlier for key, t in zip(tile_keys(each), each.tiles, strict=True)}
    own = {*tile_keys(mission)}
    return {key: tile for key, tile in laid.items() if mission.map and key not in own}


def with_tiles(mission: Mission, tiles: dict[TileKey, Tile]) -> InCampaign:
    """The mission with these tiles' terrain too, though none of them is in its stacks."""
    decks = dict(mission.decks)
    for (ring, _), tile in tiles.items():
        terrain = {key: getattr(tile, key) for key in _TERRAIN if key in tile.model_fields_set}
        stack = hub.STACKS[ring]
        decks[stack] = [*decks.get(stack, ()), Tile.model_construct(copies=0, **terrain)]
    return changed(mission, decks=decks)


def union_of(missions: Sequence[Mission]) -> InCampaign:
    """Where two missions define one name, the first holds. `review.py` finds real conflicts."""
    first, tops = missions[0], dict[str, Counter]()
    for mission in missions:
        for name, top in mission.tops.items():
            most = max(top, tops[name].max) if name in tops else top
            tops[name] = Counter(max=most, each=name in mission.personal)
    crewed = next((each for each in missions if each.roles), first)
    upgrades = _first_of_each(upgrade for each in missions for upgrade in each.upgrades)
    facilities = _first_of_each(facility for each in missions for facility in each.facilities)
    return InCampaign.model_construct(
        game=first.game,
        name="Between missions",
        sols=1,
        astronauts=first.astronauts,
        counters=tops,
        roles=[Role(name=role.name) for role in crewed.crew if role],
        upgrades=[Upgrade.model_construct(name=each.name) for each in upgrades],
        facilities=[each.model_copy(update={"standing": False}) for each in facilities],
        start=Start.model_validate({}),
        rules=_widest_rules(missions),
        **_map_of(missions),
    )


def _first_of_each(entries: Iterable[Any]) -> list[Any]:
    found: dict[str, Any] = {}
    for entry in entries:
        found.setdefault(canonical(entry.name), entry)
    return [*found.values()]


def _widest_rules(missions: Sequence[Mission]) -> HouseRules:
    rules = [each.rules for each in missions]
    parts = {
        key: [kind for kind in hub.PART_KINDS if any(kind in dict(r.parts)[key] for r in rules)]
        for key in hub.FACILITIES
    }
    widest = {key: max(getattr(r, key) for r in rules) for key in ("reserve_max", "solar_max")}
    harmless = {"wounds_to_die": limits.TRACK, "fight_at": limits.TRACK, "wound_marks": []}
    ring_sizes = max((each.ring_sizes for each in rules), key=sum)
    return HouseRules.model_validate(widest | harmless | {"parts": parts, "ring_sizes": ring_sizes})


def _map_of(missions: Sequence[Mission]) -> dict[str, Any]:
    """Its places are all hidden, so that none is laid unless a position lists it."""
    if not (areas := [each.map for each in missions if each.map]):
        return {}
    tiles: dict[TileKey, Tile] = {}
    for mission in missions:
        for key, tile in zip(tile_keys(mission), mission.tiles, strict=True):
            samples = tiles[key].samples if key in tiles else {}
            keys: dict[str, Any] = {"name": tile.name, "samples": tile.samples | samples}
            if isinstance(tile, Place) or isinstance(tiles.get(key), Place):
                keys |= {"ring": key[0] + 1, "hidden": True, "copies": tile.copies}
                tiles[key] = Place.model_construct(**keys)
            else:
                tiles[key] = Tile.model_construct(copies=max(areas[0].rings), **keys)
    places = [tile for tile in tiles.values() if isinstance(tile, Place)]
    decks = {
        name: [tile for key, tile in tiles.items() if key[0] == ring and type(tile) is Tile]
        for ring, name in enumerate(hub.STACKS)
    }
    return {"map": Map.model_construct(rings=areas[0].rings, places=places), "decks": decks}
