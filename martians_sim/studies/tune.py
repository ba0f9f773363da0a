"""`tune`: what should I change?"""

from __future__ import annotations

import math
import os
from collections.abc import Iterator, Sequence
from dataclasses import asdict, dataclass, field
from pathlib import Path
from typing import TYPE_CHECKING, Any, Unpack

from martians_sim.batch.bench import Where
from martians_sim.errors import InputError
from martians_sim.estimates import Estimate
from martians_sim.files.overrides import plain_value
from martians_sim.listing import Listing
from martians_sim.scenario.loading import Scenario, as_scenario
from martians_sim.scenario.rewriting import write_changed
from martians_sim.studies.conduct import conduct
from martians_sim.studies.lab import Arm, Lab, play_alike
from martians_sim.studies.metric import Metric
from martians_sim.studies.ranges import Axis, Vary, axes_of, is_number
from martians_sim.studies.search import Search
from martians_sim.studies.study import Conditions, Measured, Source, Study, figures_json
from martians_sim.target import judge, parse_target, target_words, veteran_words
from martians_sim.words import capitalised, counted, listed

if TYPE_CHECKING:
    from martians_sim.report.layout import Block

_GAMES, _STEPS = 20_000, 100
_TOLERANCE = 0.02
_MOST_SEARCHES = 4  # for a crew that adapts
_TOLERANCE_OF_AVERAGE = 0.05
"""As a share of the target."""


@dataclass(frozen=True)
class Attempt:
    """A candidate as the search saw it."""

    values: dict[str, Any]
    size: float
    measured: Measured


@dataclass(frozen=True, eq=False)
class Tuning(Study):
    """The smallest change that hits the target, or the nearest that was found."""

    axes: list[Axis]
    wanted: tuple[float, float]
    band: tuple[float, float]
    """What counts as a hit: the target, widened to the tolerance if it is narrower."""
    values: dict[str, Any]
    tuned: Scenario = field(repr=False)
    before: Measured
    after: Measured
    """Like `before`, on games that the search never saw."""
    attempts: list[Attempt] = field(repr=False)
    veteran: Estimate | None = None
    """The win rate of a crew that has learned the result, on the same games as `after`."""
    question = "What should change?"

    @property
    def win_rate(self) -> Estimate:
        return self.after.win_rate

    @property
    def reached(self) -> bool:
        return self.band[0] <= self.after.mean.value <= self.band[1]

    @property
    def target(self) -> Sequence[float]:
        return self.wanted

    def band_words(self, band: Sequence[float]) -> str:
        if self.metric.is_share:
            return target_words([min(1, max(0, end)) for end in band])
        return " to ".join(dict.fromkeys(f"{end:g}" for end in band))

    @property
    def answer(self) -> list[str]:
        metric, target = self.metric, f"the target of {self.band_words(self.wanted)}"
        changes = listed(
            f"{axis.key} from {axis.label(axis.current)} to {axis.label(self.values[axis.key])}"
            for axis in self.axes
            if self.values[axis.key] != axis.current
        )
        if self.reached:
            lines = [
                f"To hit {target}, change {changes}."
                if changes
                else f"No change is needed to hit {target}."
            ]
        else:
            nearest = f"to change {changes}" if changes else "the scenario as it is"
            lines = [f"{capitalised(target)} {self._why_missed()}", f"The nearest is {nearest}."]
        was = f", against {metric.level_words(self.before.mean)} before" if changes else ""
        lines.append(
            f"On {counted(self.after.games, 'game')} that the search never saw, "
            f"the {metric.noun} is {metric.level_words(self.after.mean)}{was}."
        )
        if judge(self.after.mean, self.band) == "unclear":
            lines.append(
                f"A hit is {self.band_words(self.band)}, and that interval crosses its edge. "
                "More --games would settle it."
            )
        if self.veteran and self.conditions.crew not in self.scenario.game.learners:
            is_standard = self.conditions.crew == self.scenario.game.default_crew
            lines += veteran_words(self.veteran, self.after.win_rate if is_standard else None)
        return lines

    def _why_missed(self) -> str:
        if judge(self.after.mean, self.band) == "unclear":
            return "was narrowly missed."
        sides = {judge(attempt.measured.mean, self.band) for attempt in self.attempts}
        if {"above", "below"} <= sides:
            return "is out of reach: these values jump over it. Take finer steps, or add a key."
        return "is out of reach within these ranges. Widen them, or add a key."

    def listings(self, *, full: bool) -> list[Listing]:
        def span(axis: Axis) -> str:
            if axis.is_numeric:
                return f"{axis.label(axis.values[0])} to {axis.label(axis.values[-1])}"
            return listed(map(axis.label, axis.values), "or")

        rows = [
            (axis.key, span(axis), axis.label(axis.current), axis.label(self.values[axis.key]))
            for axis in self.axes
        ]
        every = math.prod(len(axis.values) for axis in self.axes)
        note = f"The search tried {len(self.attempts):,} of {counted(every, 'combination')}."
        if not all(axis.is_whole for axis in self.axes):
            note = (
                f"The search tried {counted(len(self.attempts), 'combination')}, in these ranges."
            )
        headings = ("Key", "Range", "Was", "Tuned" if self.reached else "Nearest")
        return [Listing(headings, rows, 2, note)]

    def write(self, path: str | os.PathLike[str]) -> None:
        """Save the scenario's file with these values, and its comments and layout as they are."""
        write_changed(self.scenario, self.values, Path(path))

    def _records(self) -> list[dict[str, Any]]:
        return [
            {"values": each.values, "size": each.size, **figures_json(each.measured)}
            for each in self.attempts
        ]

    def _json(self) -> dict[str, Any]:
        was = {axis.key: axis.current for axis in self.axes}
        return {
            "reached": self.reached,
            "band": self.band,
            "values": self.values,
            **figures_json(self.after),
            "veteran": self.veteran and self.veteran.to_json(),
            "before": {"values": was, **figures_json(self.before)},
            "tried": self._records(),
        }

    def drawing(self) -> dict[str, Any]:
        return {"axes": [*map(asdict, self.axes)]}

    def _charts(self, *, full: bool) -> Iterator[Block]:
        from martians_sim.studies.charts.tune import charts

        return charts(self)


def tune(
    scenario: Source,
    vary: Vary,
    target: float | str | Sequence[float] | None = None,
    *,
    games: int | None = None,
    seed: int | None = None,
    crew: Any = None,
    metric: str | None = None,
    quick: bool = False,
    **where: Unpack[Where],
) -> Tuning:
    """Find the smallest change within `vary`, given as for `sweep`, that hits the target.

    `target` is a figure such as 0.4, or a lowest and a highest, and defaults to the scenario's.
    `games` is the most that one candidate plays, and the number that confirm the result. Unless
    `quick`, the veteran crew then learns the result and plays it too.
    """
    scenario = as_scenario(scenario)
    axes = [axis.with_current() for axis in axes_of(scenario, vary, _STEPS)]
    lab = Lab("tune", [scenario], games=games, seed=seed, crew=crew, metric=metric, **where)
    low, high = _checked_target(target, scenario, lab.metric)
    return conduct(lab, lambda: _tune(lab, axes, low, high, quick))


def _tune(lab: Lab, axes: list[Axis], low: float, high: float, quick: bool) -> Tuning:
    scenario, games = lab.scenario, lab.games(lab.asked_games, _GAMES)
    middle, tolerance = (low + high) / 2, _TOLERANCE
    if not lab.metric.is_share:
        tolerance = max(_TOLERANCE, _TOLERANCE_OF_AVERAGE * abs(middle))
    band = (round(min(low, middle - tolerance), 9), round(max(high, middle + tolerance), 9))

    # The search aims inside the band, so that its own luck does not carry the result over the edge.
    aim, crew, home = (band[0] + tolerance / 2, band[1] - tolerance / 2), lab.crew, scenario
    adapts = lab.adapts(crew)
    for number in range(1, 1 + (_MOST_SEARCHES if adapts else 1)):
        # One playbook serves a whole search. If adapting to its result moves that off the target,
        # the search is made again with the new playbook.
        lab.crew = lab.trained(home, crew)
        search = Search(lab, axes, aim, games)
        best, first = search.best(), number * games + 1
        arms = [
            Arm(each, crew if adapts else lab.crew, games) for each in (scenario, best.scenario)
        ]
        before, after = (Measured.of(reading, lab.metric) for reading in lab.measure(arms, first))
        if band[0] <= after.mean.value <= band[1] or play_alike(best.scenario, home):
            break
        home = best.scenario
    if adapts:
        lab.remarks.append(
            f"The {crew} crew kept one playbook during a search, and "
            f"{'learned' if lab.learns(crew) else 'rehearsed'} the result afresh to confirm it."
        )
    veteran, name = None, next(iter(scenario.game.learners), None)
    if crew == name:
        veteran = after.win_rate
    elif name and not quick:
        veteran = lab.measure([Arm(best.scenario, name, games)], first)[0].tallies.win_rate
    attempts = [
        Attempt(each.values, each.size[0], Measured.of(each.reading, lab.metric))
        for each in sorted(search.tried, key=lambda each: each.size)
    ]
    return Tuning(
        conditions=Conditions.of(lab),
        axes=axes,
        wanted=(low, high),
        band=band,
        values=best.values,
        tuned=best.scenario,
        before=before,
        after=after,
        attempts=attempts,
        veteran=veteran,
    )


def _checked_target(
    target: float | str | Sequence[float] | None, scenario: Scenario, metric: Metric
) -> tuple[float, float]:
    if target is None and metric.is_win_rate:
        target = scenario.spec.target
    if target is None:
        example = "40%" if metric.is_share else "10"
        raise InputError(f"Name the {metric.noun} to aim for, as in --target {example}.")
    if isinstance(target, str) and "%" in target and not metric.is_share:
        raise InputError(
            f"--target {target} is a share, but what is tuned here is the {metric.noun}. "
            "Give a plain number, or choose a share with --metric."
        )
    given = parse_target(target) if isinstance(target, str) else target
    ends = plain_value(given)
    ends = ends if isinstance(ends, list) else [ends, ends]
    ends = [parse_target(end)[0] if isinstance(end, str) else end for end in ends]
    if (
        len(ends) != 2
        or not all(is_number(e) and math.isfinite(e) for e in ends)
        or ends[0] > ends[1]
    ):
        raise InputError("--target must be one figure, or a lowest and a highest: 35%..45%.")
    if metric.is_share and not 0 <= ends[0] <= ends[1] <= 1:
        raise InputError("--target must be from 0% to 100%. Write 40% or 0.4.")
    return float(ends[0]), float(ends[1])
