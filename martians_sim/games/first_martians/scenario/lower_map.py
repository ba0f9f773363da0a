"""Writes a scenario's map into the records: its spaces, tiles and places, and what lies on it."""

from collections.abc import Mapping, Sequence
from typing import Any

from martians_sim.compiled.luck import key_of
from martians_sim.games.first_martians.rules import hub, limits, quantities
from martians_sim.games.first_martians.rules.codes import Work
from martians_sim.games.first_martians.rules.trails import sample_slot
from martians_sim.games.first_martians.scenario.lower_set_up import Label, fill
from martians_sim.games.first_martians.scenario.map import Map, Tile
from martians_sim.games.first_martians.scenario.model import Mission
from martians_sim.games.first_martians.scenario.options import Option
from martians_sim.words import match


def sought(mission: Mission, option: Option) -> int:
    """`Action.seeks`: a kind of sample, a site, or NONE."""
    if option.work == Work.GATHER:
        return mission.sample_kinds.index(option.option) if option.option else 0
    return _site(mission, option.task.at or "")


def _site(mission: Mission, name: str) -> int:
    site = match(name, mission.sites)
    return limits.SAMPLE_KINDS + mission.sites.index(site) if site else hub.NONE


def tile_number(mission: Mission, tile: Tile) -> int:
    """Its row in `Rules.terrains`."""
    return next(number for number, each in enumerate(mission.tiles, 1) if each is tile)


def lower_map(
    mission: Mission, labels: Sequence[Label], numbers: Mapping[str, int], rules: Any, game: Any
) -> None:
    kinds = mission.sample_kinds
    rules["sample_kind_count"] = len(kinds)
    rules["sample_kinds"][: len(kinds)] = [numbers[kind] for kind in kinds]
    fill(rules["terrains"][hub.BLANK_TILE], entry=rules["blank"], passing=hub.NONE, site=hub.NONE)
    set_samples(game, {sample_slot(0, 0): int(rules["at_start"][quantities.MAP_SAMPLES])})
    if mission.map:
        _spaces(mission, mission.map, rules)
        _terrains(mission, labels, rules)
        _places(mission, mission.map, rules, game)
    else:  # a space for each ring, a pawn further than the last
        rules["space_count"] = hub.RINGS
        rules["spaces"]["icons"][: hub.RINGS] = range(hub.RINGS)


def set_samples(game: Any, by_slot: Mapping[int, int]) -> None:
    game["map_samples"] = 0
    game["map_samples"][[*by_slot]] = [*by_slot.values()]
    game["samples_by_kind"] = game["map_samples"].reshape(-1, limits.SPACES).sum(axis=1)
    game["all_map_samples"] = game["map_samples"].sum()


def _spaces(mission: Mission, area: Map, rules: Any) -> None:
    spaces = area.spaces
    rings = [sum(1 << n for n, each in enumerate(spaces) if each.ring == ring) for ring in range(4)]
    fill(
        rules,
        has_map=True,
        space_count=len(spaces),
        all_spaces=sum(rings),
        rings=rings[: hub.RINGS],
    )
    for row, space in zip(rules["spaces"], spaces, strict=False):
        neighbours = sum(1 << n for n, other in enumerate(spaces) if space.touches(other))
        fill(
            row,
            neighbours=neighbours,
            inward=neighbours & rings[space.ring - 1],  # the fourth ring is empty
            outward=neighbours & rings[space.ring + 1],
            ring=space.ring,
            stack=mission.deck_names.index(hub.STACKS[space.ring]),
            icons=area.distance[space.ring],
            site=_site(mission, space.name),
        )


def _terrains(mission: Mission, labels: Sequence[Label], rules: Any) -> None:
    entries = {id(label.entry): number for number, label in enumerate(labels)}
    passing = (number for number, label in enumerate(labels) if label.kind == "terrain")
    for number, tile in enumerate(mission.tiles, 1):
        row, entry = rules["terrains"][number], entries[id(tile)]
        rules["entries"][entry]["terrain"] = number
        fill(
            row,
            entry=entry,
            passing=next(passing) if tile.passing else hub.NONE,
            pawns=tile.pawns,
            site=_site(mission, tile.name),
            rough=tile.rough,
            cliff=tile.cliff,
        )
        for kind, count in tile.samples.items():
            row["samples"][mission.sample_kinds.index(kind)] = count


def _places(mission: Mission, area: Map, rules: Any, game: Any) -> None:
    rules["place_count"] = len(area.laid)
    for number, place in enumerate(area.laid):
        fill(
            rules["places"][number],
            key=key_of("place", place.name, area.laid[:number].count(place)),
            terrain=tile_number(mission, place),
            ring=area.ring_of(place),
            hidden=place.hidden,
            explored=place.explored,
        )
        game["place_spaces"][number] = area.names.index(place.space) if place.space else hub.NONE
