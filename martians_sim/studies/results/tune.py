"""What `tune` found."""

from __future__ import annotations

import math
import os
from collections.abc import Iterator, Sequence
from dataclasses import asdict, dataclass, field, replace
from pathlib import Path
from typing import TYPE_CHECKING, Any, Self

from martians_sim.estimates import Estimate
from martians_sim.phrases import Either
from martians_sim.scenario.loading import Scenario
from martians_sim.scenario.rewriting import write_changed, write_each
from martians_sim.studies.ranges import Axis, saved_axes
from martians_sim.studies.results.study import (
    Conditions,
    Json,
    Measured,
    Study,
    figures_json,
    parsed,
)
from martians_sim.target import compare_to_target, target_words, veteran_words
from martians_sim.words import Listing, capitalised, counted, listed

if TYPE_CHECKING:
    from martians_sim.report.layout import Block


@dataclass(frozen=True)
class Attempt:
    """A candidate that the search tried."""

    values: dict[str, Any]
    size: float
    measured: Measured


@dataclass(frozen=True, eq=False)
class Tuning(Study):
    """The smallest change that hits the target, or the nearest that was found."""

    axes: list[Axis]
    wanted: tuple[float, float]
    band: tuple[float, float]
    """The range that counts as a hit: `wanted`, with its tolerance."""
    values: dict[str, Any]
    tuned: Scenario = field(repr=False)
    before: Measured
    after: Measured
    """Measured, like `before`, on the games that `run` plays. The search played other games."""
    attempts: list[Attempt] = field(repr=False)
    veteran: Estimate | None = None
    """The win rate of a crew that has learned the result, on the same games as `after`."""
    tag = "tune"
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
            f"{self.wording.key(axis.key)} from {axis.label(axis.current)} "
            f"to {axis.label(self.values[axis.key])}"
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
            lines = [f"{capitalised(target)} " + self._why_missed(), f"The nearest is {nearest}."]
        was = f", against {metric.level_words(self.before.mean)} before" if changes else ""
        lines.append(
            f"On {counted(self.after.games, 'game')} that the search never saw, "
            f"the {metric.noun} is {metric.level_words(self.after.mean)}{was}."
        )
        if (
            compare_to_target(self.after.mean, self.band) == "unclear"
            and not self._is_on_one_figure
        ):
            lines.append(
                f"A hit is {self.band_words(self.band)}, and that interval crosses its edge. "
                + Either("More --games or --groups would settle it.", "The verdict will settle it.")
            )
        if self.veteran and self.conditions.crew not in self.scenario.simulator.learners:
            is_standard = self.conditions.crew == self.scenario.simulator.default_crew
            lines += veteran_words(self.veteran, self.after.win_rate if is_standard else None)
        return lines

    @property
    def _is_on_one_figure(self) -> bool:
        is_one = self.metric.is_share and self.wanted[0] == self.wanted[1]
        return is_one and compare_to_target(self.after.mean, self.wanted) == "inside"

    def _why_missed(self) -> str:
        if compare_to_target(self.after.mean, self.band) == "unclear":
            return "was narrowly missed."
        sides = {compare_to_target(attempt.measured.mean, self.band) for attempt in self.attempts}
        if {"above", "below"} <= sides:
            cure = Either("Take finer steps, or add a key.", "Vary something finer as well.")
            return "is out of reach: these values jump over it. " + cure
        more = Either("add a key.", "vary something else as well.")
        return "is out of reach within these ranges. Widen them, or " + more

    def listings(self, *, full: bool) -> list[Listing]:
        def span(axis: Axis) -> str:
            if axis.is_numeric:
                return f"{axis.label(axis.values[0])} to {axis.label(axis.values[-1])}"
            return listed(map(axis.label, axis.values), "or")

        name = self.wording.key
        rows = [
            (name(a.key), span(a), a.label(a.current), a.label(self.values[a.key]))
            for a in self.axes
        ]
        every = math.prod(len(axis.values) for axis in self.axes)
        note = f"The search tried {len(self.attempts):,} of {counted(every, 'combination')}."
        if not all(axis.is_whole for axis in self.axes):
            note = (
                f"The search tried {counted(len(self.attempts), 'combination')}, in these ranges."
            )
        headings = (
            self.wording.say(Either("Key", "Varied")),
            "Range",
            "Was",
            "Tuned" if self.reached else "Nearest",
        )
        return [Listing(headings, rows, 2, note)]

    def write(self, path: str | os.PathLike[str]) -> None:
        """Save the scenario's file with these values, and its comments and layout as they are."""
        write_changed(self.scenario, self.values, Path(path))

    def _records(self) -> list[Json]:
        return [
            {"values": each.values, "size": each.size, **figures_json(each.measured)}
            for each in self.attempts
        ]

    def _json(self) -> Json:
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

    def drawing(self) -> Json:
        return {"axes": [*map(asdict, self.axes)]}

    @classmethod
    def from_saved(cls, conditions: Conditions, saved: Json) -> Self:
        scenario, tried, before = conditions.scenario, saved["tried"], saved["before"]
        return cls(
            conditions=conditions,
            axes=saved_axes(scenario, saved["drawing"], tried, before["values"]),
            wanted=tuple(saved["target"]),
            band=tuple(saved["band"]),
            values=saved["values"],
            tuned=scenario,
            before=parsed(Measured, before),
            after=parsed(Measured, saved),
            attempts=[Attempt(e["values"], e["size"], parsed(Measured, e)) for e in tried],
            veteran=parsed(Estimate | None, saved.get("veteran")),
        )

    def _charts(self, *, full: bool) -> Iterator[Block]:
        from martians_sim.studies.charts.tune import result_gauge

        if self.metric.is_win_rate:
            yield result_gauge(self.win_rate, self.band)
        yield self._search_chart()

    def _search_chart(self, title_suffix: str = "") -> Block:
        from martians_sim.studies.charts.tune import search

        size = next(each.size for each in self.attempts if each.values == self.values)
        return search(
            self.metric,
            [(each.size, each.measured.mean) for each in self.attempts],
            (size, self.after.mean),
            wanted=self.wanted,
            band=self.band,
            band_words=self.band_words(self.band),
            reached=self.reached,
            title=f"{capitalised(self.metric.noun)} of each change tried{title_suffix}",
        )


@dataclass(frozen=True, eq=False)
class Tunings(Study):
    """A `Tuning` for each crew size."""

    sizes: Sequence[Tuning]
    tag = "tune_each_size"
    question = "What should change at each table?"

    @property
    def reached(self) -> bool:
        return all(each.reached for each in self.sizes)

    @property
    def target(self) -> Sequence[float]:
        return self.sizes[0].wanted

    def seats(self, tuning: Tuning) -> int:
        return int(getattr(tuning.scenario.spec, self.scenario.game.seats_key))

    def label(self, tuning: Tuning) -> str:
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
            f"The values are those of {listed(self.wording.key(axis.key) for axis in axes)}."
        )
        return [Listing(("Crew", "Values", *figures), rows, len(figures), note)]

    def write(self, path: str | os.PathLike[str]) -> None:
        """Save the scenario's file, with each size's values in its own `crew_size` table."""
        write_each(self.scenario, [(each.scenario, each.values) for each in self.sizes], Path(path))

    def _records(self) -> list[Json]:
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

    def _json(self) -> Json:
        pairs = zip(self._records(), self.sizes, strict=True)
        sizes = [record | {"target": each.wanted} | each._json() for record, each in pairs]
        return {"reached": self.reached, "groups": sizes[0]["groups"], "sizes": sizes}

    def drawing(self) -> Json:
        return {"sizes": [each.drawing() for each in self.sizes]}

    @classmethod
    def from_saved(cls, conditions: Conditions, saved: Json) -> Self:
        # The saved scenario has no `crew_size` tables, so only the number of seats is changed.
        scenario, key, sizes = conditions.scenario, conditions.scenario.game.seats_key, []
        for each, drawing in zip(saved["sizes"], saved["drawing"]["sizes"], strict=True):
            resized = replace(scenario, spec=scenario.spec.model_copy(update={key: each[key]}))
            record = each | {"drawing": drawing}
            sizes.append(Tuning.from_saved(replace(conditions, scenario=resized), record))
        return cls(conditions, sizes)

    def _charts(self, *, full: bool) -> Iterator[Block]:
        from martians_sim.studies.charts.tune import result_gauge

        if self.metric.is_win_rate:
            yield from (result_gauge(e.win_rate, e.band, self.label(e)) for e in self.sizes)
        if full or not self.metric.is_win_rate:
            yield from (each._search_chart(f", with {self.label(each)}") for each in self.sizes)
