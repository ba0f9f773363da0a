"""`explain`: what moves the win rate?

A short screening picks the changes that deserve most games. Every figure that is reported comes
from later games, so being picked does not flatter a change.
"""

from __future__ import annotations

import contextlib
import math
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from typing import TYPE_CHECKING, Any, Unpack

from martians_sim.batch.bench import Where
from martians_sim.errors import ScenarioError
from martians_sim.estimates import Estimate, z_for
from martians_sim.games.protocol import Lever
from martians_sim.listing import Listing
from martians_sim.scenario.loading import Scenario, as_scenario
from martians_sim.studies.conduct import conduct
from martians_sim.studies.lab import Arm, Lab, play_alike
from martians_sim.studies.metric import NO_CHANGE
from martians_sim.studies.study import (
    Conditions,
    Measured,
    Source,
    Study,
    figures_json,
)
from martians_sim.studies.turning import TurningPoint, turning_point
from martians_sim.target import against_target
from martians_sim.words import counted

if TYPE_CHECKING:
    from martians_sim.report.layout import Block

_GAMES = 12_000
_SCREENING, _OTHERS = 1 / 16, 1 / 6
"""Shares of the games that a promising change gets."""
_FEWEST = 200
_PROMISING = {False: 14, True: 6}
"""How many are picked, and shown in brief, of the designer's changes and of the assumed rules."""


@dataclass(frozen=True)
class Effect:
    lever: Lever
    measured: Measured
    difference: Estimate
    """Its interval is widened, so that those of all effects hold together."""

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
            self._guesses(),
            self.turning_point.sentence if self.turning_point else "",
        ]
        return list(filter(None, lines))

    def _words(self, effect: Effect) -> str:
        return f"{effect.lever.label}, by {self.metric.change_words(effect.difference)}"

    def _guesses(self) -> str:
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
                    f"{effect.lever.label}, at {effect.measured.win_rate.as_percent()}."
                )
        return f"Of our assumed rules, the one that matters most: {self._words(clear[0])}."

    def groups(self, *, full: bool) -> Iterator[Group]:
        """The designer's own changes, then the assumed rules."""
        for assumed, title in ((False, "Your scenario"), (True, "Rules that we had to assume")):
            effects = [each for each in self.effects if each.lever.assumed == assumed]
            cut = len(effects) if full else _PROMISING[assumed]
            note = ""
            if rest := effects[cut:]:
                clear = sum(each.is_clear for each in rest)
                note = f"Not shown: {len(rest)} more ({clear} clear). The PDF report lists all."
            if effects:
                yield Group(title, effects[:cut], note)

    def listings(self, *, full: bool) -> list[Listing]:
        def row(effect: Effect) -> tuple[str, ...]:
            change = self.metric.change_words(effect.difference, unit=False)
            return effect.lever.label, change, "yes" if effect.is_clear else "no"

        headings = (self.metric.change_heading, "Clear")
        return [
            Listing((group.title, *headings), [*map(row, group.effects)], 2, group.note)
            for group in self.groups(full=full)
        ]

    def _records(self) -> list[dict[str, Any]]:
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

    def _json(self) -> dict[str, Any]:
        turning = self.turning_point and self.turning_point.to_json()
        return {**figures_json(self.baseline), "effects": self._records(), "turning_point": turning}

    def _charts(self, *, full: bool) -> Iterator[Block]:
        from martians_sim.studies.charts.explain import charts

        return charts(self)


def explain(
    scenario: Source,
    *,
    games: int | None = None,
    seed: int | None = None,
    crew: Any = None,
    metric: str | None = None,
    **where: Unpack[Where],
) -> Explanation:
    """Try one small change at a time on the same luck, and rank them.

    The most promising changes get `games` games each, and the others fewer.
    """
    scenario = as_scenario(scenario)
    lab = Lab("explain", [scenario], games=games, seed=seed, crew=crew, metric=metric, **where)
    return conduct(lab, lambda: _explain(lab))


def _explain(lab: Lab) -> Explanation:
    scenario, games = lab.scenario, lab.games(lab.asked_games, _GAMES)
    floor = min(games, lab.games(None, _FEWEST))
    screening, fewer = (max(floor, math.ceil(games * part)) for part in (_SCREENING, _OTHERS))
    levers, variants, idle = _variants(scenario)
    lab.learn_once()

    def arms(counts: Sequence[int]) -> list[Arm]:
        played = [Arm(v, lab.crew, count) for v, count in zip(variants, counts, strict=True)]
        return [Arm(scenario, lab.crew, max(counts, default=games)), *played]

    picks = sum(_PROMISING.values())
    expected = [screening + (games if n < picks else fewer) for n in range(len(levers))]
    lab.expect(arms(expected), counted(len(levers), "change"))
    _, *screened = lab.measure(arms([screening] * len(levers)), games + 1)
    picked = _promising(levers, [abs(each.changes.total) for each in screened])
    base, *readings = lab.measure(
        arms([games if n in picked else fewer for n in range(len(levers))])
    )

    baseline, z = Measured.of(base, lab.metric), z_for(len(levers))
    effects = [
        Effect(lever, Measured.of(reading, lab.metric), lab.metric.difference(reading.changes, z))
        for lever, reading in zip(levers, readings, strict=True)
    ]
    effects += [Effect(lever, baseline, NO_CHANGE) for lever in idle]
    effects.sort(key=lambda each: (not each.is_clear, -abs(each.difference.value)))
    turning = turning_point(lab, baseline.win_rate, games)
    return Explanation(Conditions.of(lab), baseline, effects, turning)


def _variants(scenario: Scenario) -> tuple[list[Lever], list[Scenario], list[Lever]]:
    """The levers to play, the scenario under each, and the levers that change nothing."""
    levers, variants, idle = [], [], []
    for lever in scenario.game.levers(scenario.spec):
        with contextlib.suppress(ScenarioError):  # a step out of bounds
            variant = scenario.changed(lever.overrides)
            if play_alike(variant, scenario):
                idle.append(lever)
            else:
                levers.append(lever)
                variants.append(variant)
    return levers, variants, idle


def _promising(levers: Sequence[Lever], sizes: Sequence[float]) -> set[int]:
    ranked = sorted(range(len(levers)), key=lambda index: -sizes[index])
    return {
        index
        for assumed, count in _PROMISING.items()
        for index in [each for each in ranked if levers[each].assumed == assumed][:count]
    }
