"""Following a dotted key, such as `events.Dust storm.chance`, through a scenario."""

from collections.abc import Sequence
from typing import Any

from martians_sim.errors import Place
from martians_sim.files.overrides import split_key
from martians_sim.files.tree import KeyPath, Node
from martians_sim.scenario.loading import Scenario
from martians_sim.words import canonical, match


def locate(document: Node, steps: Sequence[str]) -> KeyPath:
    """The steps as the document spells them, with an index for each entry that it has."""
    path: KeyPath = ()
    for step in steps:
        node = document.get(*path)
        if node and node.is_list:
            names = [entry.name or str(number) for number, entry in enumerate(node.value, 1)]
            name = match(step, names)
            path = (*path, step if name is None else names.index(name))
        else:
            path = (*path, match(step, node.table if node else ()) or step)
    return path


def value_of(scenario: Scenario, key: str) -> Any:
    """The value that a key is played with, written down or not. None if it has none."""
    steps = split_key(scenario.document, key)
    for entry, table in scenario.game.built_in.items():
        if tuple(map(canonical, steps[: len(entry)])) == entry:
            steps = [*map(str, table), *steps[len(entry) :]]
    document = Node.of(scenario.game.in_full(scenario.spec), Place(scenario.source))
    node = document.get(*locate(document, steps))
    return node.plain() if node else None
