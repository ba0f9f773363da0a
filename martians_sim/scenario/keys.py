"""Following a dotted key, such as `events.Dust storm.chance`, through a scenario."""

from collections.abc import Sequence
from typing import Any

from martians_sim.errors import Place
from martians_sim.files.overrides import split_key
from martians_sim.files.shapes import Shape, file_shape
from martians_sim.files.tree import Node, locate
from martians_sim.games.campaigns import MISSIONS, CampaignFormat
from martians_sim.games.protocol import GameFormat
from martians_sim.scenario.campaigns import entries_of, mission_number
from martians_sim.scenario.loading import Scenario
from martians_sim.words import canonical


def steps_of(game: GameFormat[Any], document: Node, key: str) -> list[str]:
    """Split a dotted key. A built-in entry, such as actions.heal, maps to its own table."""
    steps = split_key(document, key, most=len(MISSIONS) + 1)
    if isinstance(game, CampaignFormat):
        entries, is_in_entry = entries_of(document), len(steps) > len(MISSIONS) + 1
        if not (is_in_entry and tuple(map(canonical, steps[:2])) == MISSIONS):
            return steps_of(game.missions, document, key)
        if (number := mission_number(entries, steps[2])) is not None:
            own = steps_of(game.missions, entries[number], steps[3])
            return [*MISSIONS, str(entries[number].name), *own]
    steps = split_key(document, key)
    for entry, table in game.built_in.items():
        if tuple(map(canonical, steps[: len(entry)])) == entry:
            return [*map(str, table), *steps[len(entry) :]]
    return steps


def shape_of(game: GameFormat[Any], steps: Sequence[str | int]) -> Shape:
    """In a campaign, a key that is not its own is a mission's, in one entry or for all."""
    shape = file_shape(game.model)
    if not isinstance(game, CampaignFormat):
        return shape.at(*steps)
    if tuple(steps[:2]) == MISSIONS and steps[3:] and steps[3] not in game.entry_keys:
        return shape_of(game.missions, steps[3:])
    return (
        shape.at(*steps) if not steps or steps[0] in shape.keys else shape_of(game.missions, steps)
    )


def value_of(scenario: Scenario, key: str) -> Any:
    """A key's effective value, whether written or by default. None if it has none."""
    steps = steps_of(scenario.game, scenario.document, key)
    document = Node.of(scenario.game.in_full(scenario.spec), Place(scenario.source))
    node = document.get(*locate(document, steps))
    if node and node.is_table and "integer" in shape_of(scenario.game, steps).types:
        own = canonical(steps[-1])  # `samples = 2` is short for `samples.samples = 2`
        return node.plain().get(own, 0) if node.table.keys() <= {own} else node.plain()
    if node is None and steps and canonical(steps[-1]) == "plus":
        below = document.get(*locate(document, steps[:-1]))
        return 0 if below and not below.is_table else None
    return node.plain() if node else None
