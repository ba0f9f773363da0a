"""`tune`: what should I change?"""

import math
from collections.abc import Sequence
from typing import Any, Unpack

from martians_sim.batch.pipeline import Where, cancellable
from martians_sim.errors import InputError, ScenarioError
from martians_sim.files.overrides import plain_value
from martians_sim.scenario.loading import Scenario, as_scenario
from martians_sim.studies.conduct import conduct
from martians_sim.studies.lab import Arm, Lab
from martians_sim.studies.metric import Metric
from martians_sim.studies.ranges import Axis, Vary, axes_of, is_number
from martians_sim.studies.results.study import Conditions, Measured, Source
from martians_sim.studies.results.tune import Attempt, Tuning, Tunings
from martians_sim.studies.search import confirmed_search
from martians_sim.target import TOLERANCE, band_of, parse_target
from martians_sim.words import match

_GAMES, _STEPS = 20_000, 100
_TOLERANCE_OF_AVERAGE = 0.05
"""The tolerance for a metric that is not a share, as a fraction of the target."""


@cancellable
def tune(
    scenario: Source,
    vary: Vary,
    target: float | str | Sequence[float] | None = None,
    *,
    games: int | None = None,
    seed: int | None = None,
    crew: Any = None,
    groups: int | None = None,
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
    lab = Lab("tune", [scenario], games, seed, crew, groups, metric, **where)
    low, high = _checked_target(target, scenario, lab.metric)
    return conduct(lab, lambda: _tune(lab, axes, low, high, quick))


@cancellable
def tune_each_size(
    scenario: Source,
    vary: Vary,
    target: float | str | Sequence[float] | None = None,
    *,
    games: int | None = None,
    seed: int | None = None,
    crew: Any = None,
    groups: int | None = None,
    metric: str | None = None,
    quick: bool = False,
    **where: Unpack[Where],
) -> Tunings:
    """`tune` for every crew size at which the scenario can be played."""
    scenario = as_scenario(scenario)
    key = scenario.game.seats_key
    if match(key, [*scenario.overrides, *vary]):
        raise InputError(f"--each-size tunes every number of {key}, so leave {key} out.")
    if scenario.family.position_files:
        raise InputError(f"A position has its own number of {key}, so leave out --each-size.")
    lab = Lab("tune", [scenario], games, seed, crew, groups, metric, **where)
    tables = {}
    for size in scenario.game.seat_counts:
        try:
            table = scenario.changed({key: size})
        except ScenarioError as error:
            lab.remarks.append(f"With {key} = {size} it cannot be played: {error.problems[0]}")
        else:
            axes = [axis.with_current() for axis in axes_of(table, vary, _STEPS)]
            tables[table] = (axes, *_checked_target(target, table, lab.metric))

    def work() -> Tunings:
        sizes = []
        for table, (axes, low, high) in tables.items():
            lab.scenario = table
            sizes.append(_tune(lab, axes, low, high, quick))
        lab.scenario, lab.remarks = scenario, [*dict.fromkeys(lab.remarks)]
        return Tunings(Conditions.of(lab), sizes)

    return conduct(lab, work)


def _tune(lab: Lab, axes: list[Axis], low: float, high: float, quick: bool) -> Tuning:
    scenario, games = lab.scenario, lab.games(lab.asked_games, _GAMES)
    tolerance = TOLERANCE
    if not lab.metric.is_share:
        tolerance = max(TOLERANCE, _TOLERANCE_OF_AVERAGE * abs(low))
    band, crew = band_of((low, high), tolerance), lab.recruited(lab.crew)
    before = Measured.of(lab.measure([Arm(scenario, crew, games)])[0], lab.metric)
    # Aim inside the band, so that luck does not carry a fresh run over its edge.
    room = min(max(tolerance / 2, before.mean.margin * (low < high)), (band[1] - band[0]) / 2)
    best, tried = confirmed_search(lab, axes, (band[0] + room, band[1] - room), games)
    after = Measured.of(best.reading, lab.metric)
    veteran, name = None, next(iter(scenario.simulator.learners), None)
    if str(crew) == name:
        veteran = after.win_rate
    elif name and not quick:
        veteran = lab.measure([Arm(best.scenario, name, games)])[0].tallies.win_rate
    attempts = [
        Attempt(each.values, each.size[0], Measured.of(each.reading, lab.metric))
        for each in sorted(tried, key=lambda each: each.size)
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
