"""Following a dotted key, such as `events.Dust storm.chance`, through a scenario."""

from typing import Any

from martians_sim.errors import Place
from martians_sim.files.overrides import split_key
from martians_sim.files.tree import Node, locate
from martians_sim.scenario.loading import Scenario
from martians_sim.words import canonical


def value_of(scenario: Scenario, key: str) -> Any:
    """The value that a key is played with, written down or not. None if it has none."""
    steps = split_key(scenario.document, key)
    for entry, table in scenario.game.built_in.items():
        if tuple(map(canonical, steps[: len(entry)])) == entry:
            steps = [*map(str, table), *steps[len(entry) :]]
    document = Node.of(scenario.game.in_full(scenario.spec), Place(scenario.source))
    node = document.get(*locate(document, steps))
    if node is None and steps and canonical(steps[-1]) == "plus":
        below = document.get(*locate(document, steps[:-1]))
        return 0 if below and not below.is_table else None
    return node.plain() if node else None
