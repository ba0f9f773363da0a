"""Copying carried things from the games of one mission to those of another, by name."""

from collections.abc import Iterable

import numpy as np

from martians_sim.compiled.jit import Indexes
from martians_sim.compiled.records import Records
from martians_sim.games.first_martians.campaign.carried import BY_FACILITY, MAP
from martians_sim.games.first_martians.campaign.union import tile_keys
from martians_sim.games.first_martians.rules import hub, limits
from martians_sim.games.first_martians.rules.state import Game
from martians_sim.games.first_martians.scenario.lowering import Lowered


class Transfer:
    """Both missions must have each of the things."""

    def __init__(self, source: Lowered, target: Lowered, things: Iterable[str]) -> None:
        self._source, self._target, self._has_map = source, target, False
        self._columns: dict[str, list[tuple[int, int]]] = {}
        """By field of the record, pairs of indexes."""
        self._bits: dict[tuple[str, int], int] = {}
        """By kind and by how far a facility's number shifts, those facilities as a mask."""
        for thing in things:
            self._add(thing)

    def _add(self, thing: str) -> None:
        source, target, (key, _, kind) = self._source, self._target, thing.rpartition(".")
        if thing == MAP:
            self._has_map = True
        elif thing in ("tokens", "extra_pawns"):
            self._columns[thing] = [(seat, seat) for seat in range(hub.SEATS)]
        elif thing in source.numbers:
            seats = range(source.mission.astronauts if thing in source.personal else 1)
            pairs = ((source.numbers[thing] + n, target.numbers[thing] + n) for n in seats)
            self._columns.setdefault("quantities", []).extend(pairs)
        else:
            old, new = (each.base.keys.index(key or "farm") for each in (source, target))
            if kind in BY_FACILITY:
                self._bits[kind, new - old] = self._bits.get((kind, new - old), 0) | 1 << new
            else:
                self._columns.setdefault("seedlings", []).append((old, new))

    def __call__(self, old: Records[Game], rows: Indexes, new: Records[Game], to: Indexes) -> None:
        for field, pairs in self._columns.items():
            sources, targets = np.array(pairs).T
            new.column(field)[to[:, None], targets] = old.column(field)[rows[:, None], sources]
        for (kind, shift), mask in self._bits.items():
            before, after = (_masks(each, kind) for each in (old, new))
            moved = before[rows] << max(shift, 0) >> max(-shift, 0)
            after[to] = after[to] & ~mask | moved & mask
        if self._has_map:
            self._copy_map(old, rows, new, to)

    def _copy_map(self, old: Records[Game], rows: Indexes, new: Records[Game], to: Indexes) -> None:
        """Only the kinds of sample that both missions have are copied."""
        source, target = self._source.mission, self._target.mission
        numbers = {key: number for number, key in enumerate(tile_keys(target), 1)}
        tiles = np.array([hub.BLANK_TILE, *(numbers.get(key, 0) for key in tile_keys(source))])
        new.column("terrains")[to] = tiles[old.column("terrains")[rows]]
        for field in ("explored_spaces", "last_explored"):
            new.column(field)[to] = old.column(field)[rows]
        for kind in {*source.sample_kinds} & {*target.sample_kinds}:
            taken, given = (
                slice(first := limits.SPACES * each.sample_kinds.index(kind), first + limits.SPACES)
                for each in (source, target)
            )
            new.column("map_samples")[to, given] = old.column("map_samples")[rows, taken]


def _masks(games: Records[Game], kind: str) -> Indexes:
    if kind == "broken":
        return games.column("broken")["of_kind"]
    return games.column("tiles")[:, BY_FACILITY.index(kind) - 1]
