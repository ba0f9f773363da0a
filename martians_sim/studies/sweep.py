"""`sweep`: the win rate over a grid of values."""

from __future__ import annotations

import math
from collections.abc import Iterator
from dataclasses import asdict, dataclass
from itertools import product
from typing import TYPE_CHECKING, Any, Unpack

from martians_sim.batch.bench import Where
from martians_sim.errors import InputError, ScenarioError
from martians_sim.estimates import Estimate
from martians_sim.listing import Listing
from martians_sim.scenario.loading import Scenario, as_scenario
from martians_sim.studies.conduct import conduct
from martians_sim.studies.lab import Arm, Lab
from martians_sim.studies.ranges import Axis, Vary, at_point, axes_of, point_words, reason
from martians_sim.studies.study import (
    Conditions,
    Measured,
    Source,
    Study,
    figures_json,
)
from martians_sim.target import target_words
from martians_sim.words import capitalised, counted

if TYPE_CHECKING:
    from martians_sim.report.layout import Block

MAX_POINTS = 1001
_GAMES, _STEPS, _NAMED = 4000, 10, 4
_EACH_LEARNED, _EACH_REHEARSED = 6, 30
"""The most points for which a crew practises each."""


@dataclass(frozen=True)
class Point:
    values: dict[str, Any]
    measured: Measured | None
    problem: str | None = None
    """Why the scenario cannot be played with these values."""


@dataclass(frozen=True, eq=False)
class Sweep(Study):
    """The win rate at each point of a grid. The last key changes fastest."""

    axes: list[Axis]
    points: list[Point]
    caveats: list[str]
    question = "How do these values matter?"

    @property
    def answer(self) -> list[str]:
        levels = {self._words(p): p.measured.mean for p in self.points if p.measured}
        lines = [self._extremes(levels), *self._against_target(), *self.caveats]
        if invalid := [point for point in self.points if point.problem]:
            lines.append(
                f"{counted(len(invalid), 'point')} cannot be played. "
                f"At {self._words(invalid[0])}, {invalid[0].problem}"
            )
        return lines

    def _words(self, point: Point) -> str:
        return point_words(self.axes, point.values)

    def _extremes(self, levels: dict[str, Estimate]) -> str:
        ranked = sorted(levels, key=lambda where: levels[where].value)
        low, high = (self.metric.level_words(levels[ranked[end]]) for end in (0, -1))
        if low == high:
            return f"The {self.metric.noun} is {low} at every point played."
        return (
            f"The lowest {self.metric.noun} is {low}, with {ranked[0]}. "
            f"The highest is {high}, with {ranked[-1]}."
        )

    def _against_target(self) -> Iterator[str]:
        if not self.target:
            return
        inside, unclear = (
            [self._words(point) for point in self.points if self.standing(point.measured) == kind]
            for kind in ("inside", "unclear")
        )
        target = f"the target of {target_words(self.target)}"
        yield (
            f"Inside {target}: {_some(inside)}." if inside else f"No point is clearly in {target}."
        )
        if unclear:
            yield f"Too close to call: {_some(unclear)}."

    def listings(self, *, full: bool) -> list[Listing]:
        def row(point: Point) -> list[str]:
            mean = point.measured and point.measured.mean
            return [
                *(axis.label(point.values[axis.key]) for axis in self.axes),
                *(
                    [self.metric.standing_words(self.standing(point.measured))]
                    if self.target
                    else []
                ),
                *(self.metric.level_parts(mean) if mean else ("invalid", "")),
            ]

        headings = [axis.key for axis in self.axes] + (["Target"] if self.target else [])
        headings += [capitalised(self.metric.noun), "95% interval"]
        note = f"{counted(self.games, 'game')} at each point, on the same luck."
        return [Listing(headings, [row(point) for point in self.points], 2, note)]

    @property
    def games(self) -> int:
        return max(point.measured.games for point in self.points if point.measured)

    def _records(self) -> list[dict[str, Any]]:
        return [
            {
                "values": point.values,
                **figures_json(point.measured),
                "against_target": self.standing(point.measured),
                "problem": point.problem,
            }
            for point in self.points
        ]

    def _json(self) -> dict[str, Any]:
        return {"games": self.games, "points": self._records()}

    def drawing(self) -> dict[str, Any]:
        return {"axes": [*map(asdict, self.axes)]}

    def _charts(self, *, full: bool) -> Iterator[Block]:
        from martians_sim.studies.charts.sweep import charts

        return charts(self, full)


def _some(points: list[str]) -> str:
    rest = [f"and {len(points) - _NAMED} more"] if len(points) > _NAMED else []
    return "; ".join([*points[:_NAMED], *rest])


def sweep(
    scenario: Source,
    vary: Vary,
    *,
    games: int | None = None,
    seed: int | None = None,
    crew: Any = None,
    metric: str | None = None,
    **where: Unpack[Where],
) -> Sweep:
    """Play `games` games at every combination of values, on the same luck.

    `vary` maps dotted keys to values, or to a range as `--vary` takes it: `{"start.food": "0..4"}`.
    """
    scenario = as_scenario(scenario)
    axes = axes_of(scenario, vary, _STEPS)
    sizes = [len(axis.values) for axis in axes]
    if math.prod(sizes) > MAX_POINTS:
        raise InputError(
            f"This sweep has {' x '.join(map(str, sizes))} = {math.prod(sizes):,} points, and the "
            f"limit is {MAX_POINTS:,}. Narrow a range, or give it a step, as in 0..20:5."
        )
    grid = [dict(zip(vary, each, strict=True)) for each in product(*(a.values for a in axes))]
    variants = [at_point(scenario, values) for values in grid]
    errors = [variant for variant in variants if isinstance(variant, ScenarioError)]
    if len(errors) == len(variants):
        raise errors[0]

    lab = Lab("sweep", [scenario], games=games, seed=seed, crew=crew, metric=metric, **where)
    return conduct(lab, lambda: _sweep(lab, axes, grid, variants))


def _sweep(
    lab: Lab, axes: list[Axis], grid: list[dict[str, Any]], variants: list[Scenario | ScenarioError]
) -> Sweep:
    playable = [variant for variant in variants if isinstance(variant, Scenario)]
    most = _EACH_LEARNED if lab.learns(lab.crew) else _EACH_REHEARSED
    if len(playable) > most or not lab.adapts(lab.crew):
        lab.learn_once()
    arms = [Arm(variant, lab.crew, lab.games(lab.asked_games, _GAMES)) for variant in playable]
    lab.expect(arms, counted(len(arms), "point"))
    readings = iter(lab.measure(arms))
    points = [
        Point(values, Measured.of(next(readings), lab.metric))
        if isinstance(variant, Scenario)
        else Point(values, None, reason(variant))
        for values, variant in zip(grid, variants, strict=True)
    ]
    return Sweep(Conditions.of(lab), axes, points, lab.metric.caveats(playable))
