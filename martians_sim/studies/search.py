"""The search behind `tune`: racing, on a grid that is refined in passes.

Candidates are tried from the smallest change to the largest. Each plays a few games, and more only
while it may still be on target, so the first that survives is the smallest change. A grid that is
too large is thinned, then searched more finely around the nearest place that met the target.

Rehearsing every candidate would take too long, so the search only proposes. A proposal is then
rehearsed and played as `run` would play it, and only such a candidate can be the answer.
"""

import math
from collections.abc import Collection, Sequence
from dataclasses import dataclass, field, replace
from itertools import product
from typing import Any

from martians_sim.errors import InputError, ScenarioError
from martians_sim.estimates import Estimate
from martians_sim.phrases import Either
from martians_sim.scenario.loading import Scenario
from martians_sim.studies.lab import Arm, Lab, Reading
from martians_sim.studies.ranges import Axis, at_point, is_number
from martians_sim.words import counted

GridPoint = tuple[int, ...]
"""For each axis, the index of a value."""

_THINNED_GRID, _LARGEST_GRID, _FEWEST_VALUES, _PASSES, _AT_ONCE = 220, 1000, 3, 4, 12
_STAGES = (1 / 64, 1 / 16, 1 / 4, 1)
"""The share of the games that a candidate has played after each stage."""
_PLACES = (math.inf, 120, 36, 12)
"""How many candidates may reach each stage. This bounds the time spent on a plateau."""
_RUNNERS_UP = (0, 16, 6, 2)
"""With no hit, how many of the nearest are taken to each stage."""
_MARGINS_TO_DROP = 1.35
"""A candidate this many margins off target is dropped. Luck does that under once in 200 tests."""
_MOST_CONFIRMED = 8
_GAIN_FROM_REHEARSING = 0.1
"""How much nearer to the target rehearsing may bring a candidate, as a share of the scale."""


@dataclass
class Candidate:
    point: GridPoint
    values: dict[str, Any]
    scenario: Scenario
    size: tuple[float, int]
    """How far it moves the keys, in shares of their ranges, and how many it moves."""
    reading: Reading = field(default_factory=Reading)
    stage: int = -1


def confirmed_search(
    lab: Lab, axes: Sequence[Axis], aim: tuple[float, float], games: int
) -> tuple[Candidate, list[Candidate]]:
    """The answer, measured on the first `games` games, and every candidate that was played."""
    search, crew = Search(lab, axes, aim, games, lab.scenario), lab.recruited(lab.crew)
    confirmed: dict[GridPoint, Candidate] = {}
    tried: dict[GridPoint, Candidate] = {}
    best, scale = None, 1 if lab.metric.is_share else abs(aim[1])
    while len(confirmed) < _MOST_CONFIRMED and (found := search.best(confirmed)):
        tried |= {each.point: each for each in search.tried}
        if best and search.gap(found) - _GAIN_FROM_REHEARSING * scale > search.gap(best):
            break
        [reading] = lab.measure([Arm(found.scenario, crew, games)])
        confirmed[found.point] = latest = replace(found, reading=reading)
        best = min(confirmed.values(), key=search.rank)
        if not (search.gap(best) and lab.course_of(crew)):
            break
        # If the old playbooks misjudged this candidate, search on with its own, which suit its
        # neighbours better.
        misjudged = abs(search.level(latest).value - search.level(found).value)
        if best is latest and misjudged > search.level(latest).margin:
            search = Search(lab, axes, aim, games, best.scenario)
    assert best
    return best, [*(tried | confirmed).values()]


class Search:
    """Races candidates on games after the first `games`, with playbooks from `learned_on`."""

    def __init__(
        self,
        lab: Lab,
        axes: Sequence[Axis],
        aim: tuple[float, float],
        games: int,
        learned_on: Scenario,
    ) -> None:
        self._lab, self._axes, self._aim, self._learned_on = lab, axes, aim, learned_on
        self._left_out: Collection[GridPoint] = ()
        least = min(games, lab.games(None, 100))
        self._games = [max(least, math.ceil(games * share)) for share in _STAGES]
        self._places = list(_PLACES)
        self._points: dict[GridPoint, Candidate | ScenarioError] = {}

    @property
    def tried(self) -> list[Candidate]:
        return [c for c in self._points.values() if isinstance(c, Candidate) and c.stage >= 0]

    def level(self, candidate: Candidate) -> Estimate:
        return self._lab.metric.level(candidate.reading.values)

    def best(self, left_out: Collection[GridPoint]) -> Candidate | None:
        """The smallest change that is on target, or else the nearest, of those that are left."""
        self._left_out = left_out
        windows = [range(len(axis.values)) for axis in self._axes]
        grid, hit = self._thinned(windows), None
        self._announce(grid)
        for _ in range(_PASSES):
            hit = self._scan(grid, hit) or hit
            if not self.tried:
                if left_out:
                    return None
                raise next(e for e in self._points.values() if isinstance(e, ScenarioError))
            if all(len(kept) == len(window) for kept, window in zip(grid, windows, strict=True)):
                break
            windows = self._around(self._focus(hit), windows, grid)
            grid = self._thinned(windows)
        return hit or self._nearest()

    def _announce(self, grid: Sequence[Sequence[int]]) -> None:
        first = math.prod(map(len, grid))
        if first > _LARGEST_GRID:
            raise InputError(
                f"Even the coarsest search of these has {first:,} combinations, and the limit "
                f"is {_LARGEST_GRID:,}. "
                + Either("Vary fewer keys: `explain` shows which matter.", "Vary fewer things.")
            )
        every = math.prod(len(axis.values) for axis in self._axes)
        most = min(every, _PASSES * first)
        games = sum(min(most, n) * each for n, each in zip(_PLACES, self._games, strict=True))
        arm = Arm(self._lab.scenario, self._lab.crew, int(games) + self._games[-1])
        self._lab.expect([arm], counted(every, "combination"))

    def _thinned(self, windows: Sequence[range]) -> list[list[int]]:
        """Evenly spaced values of each window, with its ends and the scenario's own value."""
        counts = [len(window) for window in windows]
        numeric = [n for n, axis in enumerate(self._axes) if axis.is_numeric]
        while math.prod(counts) > _THINNED_GRID and any(
            counts[n] > _FEWEST_VALUES for n in numeric
        ):
            counts[max(numeric, key=counts.__getitem__)] -= 1
        grid = []
        for axis, window, count in zip(self._axes, windows, counts, strict=True):
            kept = [window[round(n * (len(window) - 1) / max(1, count - 1))] for n in range(count)]
            own = min(window, key=lambda index: _moved(axis, axis.values[index]))
            if own not in kept:
                kept[min(range(1, count - 1), key=lambda n: abs(kept[n] - own))] = own
            grid.append(sorted(kept))
        return grid

    def _around(
        self, focus: Candidate, windows: Sequence[range], grid: Sequence[Sequence[int]]
    ) -> list[range]:
        """The values that lie between the focus and its neighbours on the grid."""
        narrower = []
        for axis, window, kept in zip(self._axes, windows, grid, strict=True):
            own = axis.values.index(focus.values[axis.key])
            low = max((index for index in kept if index < own), default=own)
            high = min((index for index in kept if index > own), default=own)
            narrower.append(range(low, high + 1) if axis.is_numeric else window)
        return narrower

    def _scan(self, grid: Sequence[Sequence[int]], to_beat: Candidate | None) -> Candidate | None:
        points = sorted((s for s in product(*grid) if s not in self._left_out), key=self._size)
        points = [point for point in points if not to_beat or self._size(point) < to_beat.size]
        last = len(_STAGES) - 1
        for start in range(0, len(points), _AT_ONCE):
            made = map(self._candidate, points[start : start + _AT_ONCE])
            racing = [each for each in made if isinstance(each, Candidate)]
            for stage in range(last):
                racing = self._race(racing, stage)
            for candidate in racing:
                if self._race([candidate], last) and not self.gap(candidate):
                    return candidate
        return None

    def _race(self, candidates: Sequence[Candidate], stage: int) -> list[Candidate]:
        """Take candidates to a stage while it has places, and keep those still in the running."""
        admitted = []
        for candidate in candidates:
            if candidate.stage >= stage or self._places[stage] > 0:
                self._places[stage] -= candidate.stage < stage
                admitted.append(candidate)
        self._play(admitted, stage)
        return [c for c in admitted if self.gap(c) <= _MARGINS_TO_DROP * self.level(c).margin]

    def _play(self, candidates: Sequence[Candidate], stage: int) -> None:
        for each_stage in range(stage + 1):
            due = [each for each in candidates if each.stage == each_stage - 1]
            played = self._games[each_stage - 1] if each_stage else 0
            more = self._games[each_stage] - played
            crew, first = self._lab.recruited(self._lab.crew), self._games[-1] + played + 1
            arms = [Arm(each.scenario, crew, more, learned_on=self._learned_on) for each in due]
            for candidate, reading in zip(due, self._lab.measure(arms, first), strict=True):
                candidate.reading += reading
                candidate.stage = each_stage

    def _nearest(self) -> Candidate | None:
        nearest = left = [each for each in self.tried if each.point not in self._left_out]
        for stage in range(1, len(_STAGES)):
            nearest = sorted(nearest, key=self.rank)[: _RUNNERS_UP[stage]]
            self._play(nearest, stage)
        finished = [each for each in left if each.stage == len(_STAGES) - 1]
        return min(finished, key=self.rank, default=None)

    def _focus(self, hit: Candidate | None) -> Candidate:
        """The smallest change that met or passed the target, or else the nearest to it."""
        ranked = sorted(self.tried, key=lambda each: each.size)
        middle = sum(self._aim) / 2
        starts_low = self.level(ranked[0]).value < middle
        passed = (c for c in ranked if c is hit or (self.level(c).value < middle) != starts_low)
        return next(passed, None) or min(ranked, key=self.rank)

    def gap(self, candidate: Candidate) -> float:
        value = self.level(candidate).value
        return max(0, self._aim[0] - value, value - self._aim[1])

    def rank(self, candidate: Candidate) -> tuple[float, tuple[float, int]]:
        return self.gap(candidate), candidate.size

    def _size(self, point: GridPoint) -> tuple[float, int]:
        moves = [_moved(axis, axis.values[n]) for axis, n in zip(self._axes, point, strict=True)]
        return round(sum(moves), 9), sum(move > 0 for move in moves)

    def _candidate(self, point: GridPoint) -> Candidate | ScenarioError:
        if point not in self._points:
            values = {axis.key: axis.values[n] for axis, n in zip(self._axes, point, strict=True)}
            made = at_point(self._lab.scenario, values)
            self._points[point] = (
                Candidate(point, values, made, self._size(point))
                if isinstance(made, Scenario)
                else made
            )
        return self._points[point]


def _moved(axis: Axis, value: Any) -> float:
    """How far a value is from the scenario's own, as a share of the key's range."""
    if axis.is_numeric and is_number(axis.current):
        return float(abs(value - axis.current) / (axis.values[-1] - axis.values[0] or 1))
    return float(value != axis.current)
