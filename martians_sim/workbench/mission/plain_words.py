"""The names that the page gives to what a study calls by its dotted key."""

import re
from collections.abc import Iterable
from dataclasses import replace

from martians_sim.files.shapes import file_shape
from martians_sim.files.tree import KeyPath, Node
from martians_sim.scenario.keys import steps_of, value_of
from martians_sim.scenario.loading import Scenario
from martians_sim.studies.ranges import is_number
from martians_sim.studies.sweep import Sweep
from martians_sim.words import Listing
from martians_sim.workbench.mission.lexicon import MissionLexicon


class PlainWords:
    def __init__(self, scenario: Scenario) -> None:
        levers = (lever.key for lever in scenario.simulator.levers(scenario.spec))
        self._titles = figures_of(scenario) | _titles(scenario, levers)
        keys = "|".join(map(re.escape, sorted(self._titles, key=len, reverse=True)))
        self._pattern = re.compile(rf"(?<![\w.])({keys})(=|(?= from | without ))")

    def sentence(self, text: str) -> str:
        return self._pattern.sub(lambda key: self._titles[key[1]] + " at " * bool(key[2]), text)

    def listing(self, listing: Listing) -> Listing:
        rows = [[*map(self._title, row)] for row in listing.rows]
        return replace(listing, headings=[*map(self._title, listing.headings)], rows=rows)

    def for_its_chart(self, sweep: Sweep) -> Sweep:
        return replace(sweep, axes=[replace(a, key=self._title(a.key)) for a in sweep.axes])

    def _title(self, key: str) -> str:
        return self._titles.get(key, key)


def figures_of(scenario: Scenario) -> dict[str, str]:
    """The dotted key of each number that could be varied, with a label. Decks come last."""
    levers = (
        lever.key
        for lever in scenario.simulator.levers(scenario.spec)
        if lever.kind in ("mission", "start", "rule")
    )
    shape = file_shape(scenario.game.model)
    written = (
        _dotted(scenario.document, path)
        for path, node in sorted(
            scenario.document.walk(), key=lambda each: each[0][:1] == ("decks",)
        )
        if path[:1] not in (("target",), ("format",))
        and (is_number(node.value) or "number" in shape.at(*path).types)
    )
    usable = (key for key in dict.fromkeys(levers) if is_number(value_of(scenario, key)))
    return _titles(scenario, [*usable, *written])


def _titles(scenario: Scenario, keys: Iterable[str]) -> dict[str, str]:
    lexicon = MissionLexicon(scenario.document, scenario)
    return {key: lexicon.title((*steps_of(scenario.game, scenario.document, key),)) for key in keys}


def _dotted(document: Node, path: KeyPath) -> str:
    steps = (
        step
        if isinstance(step, str)
        else (document.get(*path[:depth]) or document).name or step + 1
        for depth, step in enumerate(path, 1)
    )
    return ".".join(map(str, steps))
