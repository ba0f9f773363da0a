"""Checking the crew sizes and difficulties that were not chosen."""

from collections.abc import Iterator, Mapping
from typing import Any

from martians_sim.errors import Problem
from martians_sim.files.tree import Node
from martians_sim.scenario.resolving import Family


def mistakes_in_variants(family: Family) -> Iterator[Problem]:
    """The errors that stand in the file's own tables, whichever one is chosen."""
    own = {node.place for _, node in family.own.walk()}
    for _, table, difficulty, seats in _variants(family):
        if places := own & {node.place for _, node in table.walk()}:
            problems = family.resolve(difficulty, seats).problems
            yield from (problem for problem in problems if problem.place in places)


def unplayable_variants(family: Family, overrides: Mapping[str, Any]) -> Iterator[Problem]:
    """A warning for each table, a parent's above all, that does not fit the rest of the file."""
    for key, table, difficulty, seats in _variants(family):
        others = {name: value for name, value in overrides.items() if name not in seats}
        if problems := family.resolve(difficulty, others | seats).problems:
            yield Problem(table.place, key, f"cannot be played with this file: {problems[0]}")


def _variants(family: Family) -> Iterator[tuple[str, Node, str | None, dict[str, int]]]:
    """Each table with its key, and the difficulty and the override that choose it."""
    sizes = family.tables("crew_size")
    for size in family.game.seat_counts:
        if table := sizes.get(str(size)):
            yield f"crew_size.{size}", table, None, {family.game.seats_key: size}
    for name, table in family.tables("difficulty").items():
        yield f"difficulty.{name}", table, name, {}
        for size in family.game.seat_counts:
            if both := table.get("crew_size", str(size)):
                seats = {family.game.seats_key: size}
                yield f"difficulty.{name}.crew_size.{size}", both, name, seats
