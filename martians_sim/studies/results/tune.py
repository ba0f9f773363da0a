"""What `tune` found."""

from __future__ import annotations

import math
import os
from collections.abc import Sequence
from dataclasses import asdict, dataclass, field
from pathlib import Path
from typing import Any

from martians_sim.estimates import Estimate
from martians_sim.scenario.loading import Scenario
from martians_sim.scenario.rewriting import write_changed, write_each
from martians_sim.studies.ranges import Axis
from martians_sim.studies.results.study import Measured, Study, figures_json
from martians_sim.target import judge, target_words, veteran_words
from martians_sim.words import Listing, capitalised, counted, listed


@dataclass(frozen=True)
class Attempt:
    """A candidate as the search saw it."""

    values: dict[str, Any]
    size: float
    measured: Measured


@dataclass(frozen=True, eq=False)
class PlainTuning(Study):
    """The smallest change that hits the target, or the nearest that was found."""

    axes: list[Axis]
    wanted: tuple[float, float]
    band: tuple[float, float]
    """What counts as a hit."""
    values: dict[str, Any]
    tuned: Scenario = field(repr=False)
    before: Measured
    after: Measured
    """Like `before`, as `run` gives it. The search played other games."""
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
        if judge(self.after.mean, self.band) == "unclear" and not self._is_on_one_figure:
            lines.append(
                f"A hit is {self.band_words(self.band)}, and that interval crosses its edge. "
                "More --games or --groups would settle it."
            )
        if self.veteran and self.conditions.crew not in self.scenario.simulator.learners:
            is_standard = self.conditions.crew == self.scenario.simulator.default_crew
            lines += veteran_words(self.veteran, self.after.win_rate if is_standard else None)
        return lines

    @property
    def _is_on_one_figure(self) -> bool:
        is_one = self.metric.is_share and self.wanted[0] == self.wanted[1]
        return is_one and judge(self.after.mean, self.wanted) == "inside"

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


@dataclass(frozen=True, eq=False)
class PlainTunings(Study):
    sizes: Sequence[PlainTuning]
    question = "What should change at each table?"

    @property
    def reached(self) -> bool:
        return all(each.reached for each in self.sizes)

    @property
    def target(self) -> Sequence[float]:
        return self.sizes[0].wanted

    def seats(self, tuning: PlainTuning) -> int:
        return int(getattr(tuning.scenario.spec, self.scenario.game.seats_key))

    def label(self, tuning: PlainTuning) -> str:
        return counted(self.seats(tuning), self.scenario.game.seats_key.removesuffix("s"))

    @property
    def answer(self) -> list[str]:
        missed = listed(self.label(each) for each in self.sizes if not each.reached)
        headline = (
            f"The target is missed with {missed}." if missed else "Every crew size hits its target."
        )
        return [
            headline,
            *(f"{self.label(e)}: {' '.join(e.answer[: 2 - e.reached])}" for e in self.sizes),
        ]

    def listings(self, *, full: bool) -> list[Listing]:
        axes, words = self.sizes[0].axes, self.metric.level_words
        has_veteran = all(each.veteran for each in self.sizes)
        rows = [
            (
                self.label(each),
                ", ".join(axis.label(each.values[axis.key]) for axis in each.axes),
                words(each.before.mean),
                words(each.after.mean),
                *([each.veteran.as_percent()] if has_veteran and each.veteran else []),
            )
            for each in self.sizes
        ]
        figures = ["Before", "After", *["Veteran"] * has_veteran]
        note = (
            f"The {self.metric.noun}, on games that the search never saw. "
            f"The values are those of {listed(axis.key for axis in axes)}."
        )
        return [Listing(("Crew", "Values", *figures), rows, len(figures), note)]

    def write(self, path: str | os.PathLike[str]) -> None:
        """Save the scenario's file, with each size's values in its own `crew_size` table."""
        write_each(self.scenario, [(each.scenario, each.values) for each in self.sizes], Path(path))

    def _records(self) -> list[dict[str, Any]]:
        key = self.scenario.game.seats_key
        return [
            {
                key: self.seats(each),
                "reached": each.reached,
                "values": each.values,
                **figures_json(each.after),
            }
            for each in self.sizes
        ]

    def _json(self) -> dict[str, Any]:
        pairs = zip(self._records(), self.sizes, strict=True)
        sizes = [record | {"target": each.wanted} | each._json() for record, each in pairs]
        return {"reached": self.reached, "groups": sizes[0]["groups"], "sizes": sizes}

    def drawing(self) -> dict[str, Any]:
        return {"sizes": [each.drawing() for each in self.sizes]}
