"""What `explain` found."""

from __future__ import annotations

from collections.abc import Iterator
from dataclasses import dataclass
from typing import TYPE_CHECKING, Self

from martians_sim.estimates import Estimate
from martians_sim.games.protocol import Lever
from martians_sim.studies.results.study import (
    Conditions,
    Json,
    Measured,
    Study,
    figures_json,
    parsed,
)
from martians_sim.studies.turning import TurningPoint
from martians_sim.target import against_target
from martians_sim.words import Listing, counted

if TYPE_CHECKING:
    from martians_sim.report.layout import Block

_SHOWN = {False: 14, True: 6}
"""How many effects a short listing shows, by `Lever.assumed`."""


@dataclass(frozen=True)
class Effect:
    lever: Lever
    measured: Measured
    difference: Estimate
    """Its interval is simultaneous: those of all effects hold together, 95 times in 100."""

    @property
    def is_clear(self) -> bool:
        return self.difference.excludes_zero


@dataclass(frozen=True)
class Group:
    """Effects that are shown together."""

    title: str
    effects: list[Effect]
    note: str


@dataclass(frozen=True, eq=False)
class Explanation(Study):
    """What each small change does to the win rate. Clear effects come first, the largest on top."""

    baseline: Measured
    effects: list[Effect]
    turning_point: TurningPoint | None
    tag = "explain"
    question = "What moves the result?"

    @property
    def answer(self) -> list[str]:
        metric = self.metric
        own = [each for each in self.effects if not each.lever.assumed]
        clear = [each for each in own if each.is_clear]
        headline = f"None of {counted(len(own), 'small change')} clearly moves the {metric.noun}."
        if clear:
            headline = f"What moves the {metric.noun} most: {self._words(clear[0])}."
        lines = [
            headline,
            f"As it stands, the {metric.noun} is {metric.level_words(self.baseline.mean)}.",
            against_target(self.baseline.win_rate, self.target, metric.extremes),
            f"Changes with a clear effect: {len(clear)} of the {len(own)} tried." if clear else "",
            self._assumed_rules(),
            self.turning_point.sentence if self.turning_point else "",
        ]
        return list(filter(None, lines))

    def label(self, effect: Effect) -> str:
        return self.wording.say(effect.lever.label)

    def _words(self, effect: Effect) -> str:
        return f"{self.label(effect)}, by {self.metric.change_words(effect.difference)}"

    def _assumed_rules(self) -> str:
        if not any(each.lever.assumed for each in self.effects):
            return ""
        clear = [each for each in self.effects if each.lever.assumed and each.is_clear]
        if not clear:
            return f"None of our assumed rules clearly moves the {self.metric.noun}."
        verdict = self.standing(self.baseline)
        for effect in clear:
            other = self.standing(effect.measured)
            if other != verdict and "unclear" not in (other, verdict):
                now = "on target" if other == "inside" else self.metric.standing_words(other)
                return (
                    f"The verdict rests on a guess of ours: it would be {now} with "
                    f"{self.label(effect)}, at {effect.measured.win_rate.as_percent()}."
                )
        return f"Of our assumed rules, the one that matters most: {self._words(clear[0])}."

    def groups(self, *, full: bool) -> Iterator[Group]:
        """The designer's own changes, then the assumed rules."""
        for assumed, title in ((False, "Your scenario"), (True, "Rules that we had to assume")):
            effects = [each for each in self.effects if each.lever.assumed == assumed]
            cut = len(effects) if full else _SHOWN[assumed]
            note = ""
            if rest := effects[cut:]:
                clear = sum(each.is_clear for each in rest)
                note = f"Not shown: {len(rest)} more ({clear} clear). The PDF report lists all."
            if effects:
                yield Group(title, effects[:cut], note)

    def listings(self, *, full: bool) -> list[Listing]:
        def row(effect: Effect) -> tuple[str, ...]:
            change = self.metric.change_words(effect.difference, unit=False)
            return self.label(effect), change, "yes" if effect.is_clear else "no"

        headings = (self.metric.change_heading, "Clear")
        return [
            Listing((group.title, *headings), [*map(row, group.effects)], 2, group.note)
            for group in self.groups(full=full)
        ]

    def _records(self) -> list[Json]:
        return [
            {
                "name": each.lever.label,
                "kind": each.lever.kind,
                "key": each.lever.key,
                "assumed": each.lever.assumed,
                **figures_json(each.measured),
                "difference": each.difference.to_json(),
                "clear": each.is_clear,
            }
            for each in self.effects
        ]

    def _json(self) -> Json:
        turning = self.turning_point and self.turning_point.to_json()
        return {**figures_json(self.baseline), "effects": self._records(), "turning_point": turning}

    @classmethod
    def from_saved(cls, conditions: Conditions, saved: Json) -> Self:
        effects = [
            Effect(
                Lever(each["kind"], each["key"], each["name"], {}, each["assumed"]),
                parsed(Measured, each),
                parsed(Estimate, each["difference"]),
            )
            for each in saved["effects"]
        ]
        if turning := saved["turning_point"]:
            round_name = conditions.scenario.simulator.round_name
            turning = parsed(TurningPoint, turning | {"round_name": round_name})
        return cls(conditions, parsed(Measured, saved), effects, turning)

    def _charts(self, *, full: bool) -> Iterator[Block]:
        from martians_sim.studies.charts import explain as charts

        groups = list(self.groups(full=False))
        shown = [(self.label(each), each.difference) for group in groups for each in group.effects]
        for group in groups:
            changes = [(self.label(each), each.difference) for each in group.effects]
            yield from charts.effects(self.metric, group.title, group.note, changes, shown)
        if self.turning_point:
            yield charts.decided(self.turning_point)
