"""What `sweep` found."""

from __future__ import annotations

from collections.abc import Iterator
from dataclasses import asdict, dataclass, replace
from typing import TYPE_CHECKING, Any, Self

from martians_sim.estimates import Estimate
from martians_sim.studies.ranges import Axis, saved_axes
from martians_sim.studies.results.study import (
    Conditions,
    Json,
    Measured,
    Study,
    figures_json,
    groups_json,
)
from martians_sim.target import target_words
from martians_sim.words import Listing, capitalised, counted

if TYPE_CHECKING:
    from martians_sim.report.layout import Block

_NAMED = 4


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
    tag = "sweep"
    question = "How do these values matter?"

    @property
    def answer(self) -> list[str]:
        levels = {self._words(p): p.measured.mean for p in self.points if p.measured}
        lines = [self._extremes(levels), *self._against_target(), *self.caveats]
        if invalid := [point for point in self.points if point.problem]:
            lines.append(
                f"{counted(len(invalid), 'point')} cannot be played. "
                f"At {self._words(invalid[0])}, {self.wording.say(invalid[0].problem or '')}"
            )
        return lines

    def _words(self, point: Point) -> str:
        return self.wording.point(self.axes, point.values)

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

        headings = [self.wording.key(axis.key) for axis in self.axes]
        headings += ["Target"] if self.target else []
        headings += [capitalised(self.metric.noun), "95% interval"]
        by = f", by {counted(self._first.groups.count, 'group')}" if self._first.groups else ""
        note = f"{counted(self.games, 'game')} at each point{by}, on the same luck."
        return [Listing(headings, [row(point) for point in self.points], 2, note)]

    @property
    def games(self) -> int:
        return self._first.games

    @property
    def _first(self) -> Measured:
        return next(point.measured for point in self.points if point.measured)

    def _records(self) -> list[Json]:
        return [
            {
                "values": point.values,
                **figures_json(point.measured),
                "against_target": self.standing(point.measured),
                "problem": point.problem,
            }
            for point in self.points
        ]

    def _json(self) -> Json:
        return {"games": self.games, **groups_json(self._first.groups), "points": self._records()}

    def drawing(self) -> Json:
        return {"axes": [*map(asdict, self.axes)]}

    @classmethod
    def from_saved(cls, conditions: Conditions, saved: Json) -> Self:
        records = saved["points"]
        points = [Point(e["values"], Measured.from_json(e), e["problem"]) for e in records]
        axes = saved_axes(conditions.scenario, saved["drawing"], records, {})
        return cls(conditions, axes, points, [])

    def _charts(self, *, full: bool) -> Iterator[Block]:
        from martians_sim.studies.charts.sweep import charts

        axes = [replace(axis, key=self.wording.key(axis.key)) for axis in self.axes]
        means = [point.measured.mean if point.measured else None for point in self.points]
        return charts(self.metric, self.target, axes, means, self.games, full)


def _some(points: list[str]) -> str:
    rest = [f"and {len(points) - _NAMED} more"] if len(points) > _NAMED else []
    return "; ".join([*points[:_NAMED], *rest])
