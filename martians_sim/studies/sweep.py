"""`sweep`: the win rate over a grid of values."""

import math
from dataclasses import replace
from itertools import product
from typing import Any, Unpack

from martians_sim.batch.pipeline import Where, cancellable
from martians_sim.errors import InputError, ScenarioError
from martians_sim.games.learning import Rotation
from martians_sim.phrases import Either
from martians_sim.scenario.loading import Scenario, as_scenario
from martians_sim.studies.conduct import conduct
from martians_sim.studies.lab import Arm, Lab
from martians_sim.studies.ranges import Axis, Vary, at_point, axes_of, reason
from martians_sim.studies.results.study import Conditions, Measured, Source
from martians_sim.studies.results.sweep import Point, Sweep
from martians_sim.words import counted

MAX_POINTS = 1001
_GAMES, _STEPS = 4000, 10
_REHEARSALS, _FEWEST_GROUPS = 480, 4
"""A large sweep has fewer groups at each point, to keep to about this many rehearsals in all."""


@cancellable
def sweep(
    scenario: Source,
    vary: Vary,
    *,
    games: int | None = None,
    seed: int | None = None,
    crew: Any = None,
    groups: int | None = None,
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
            f"limit is {MAX_POINTS:,}. Narrow a range"
            + Either(", or give it a step, as in 0..20:5.", ".")
        )
    grid = [dict(zip(vary, each, strict=True)) for each in product(*(a.values for a in axes))]
    variants = [at_point(scenario, values) for values in grid]
    errors = [variant for variant in variants if isinstance(variant, ScenarioError)]
    if len(errors) == len(variants):
        raise errors[0]

    lab = Lab("sweep", [scenario], games, seed, crew, groups, metric, **where)
    return conduct(lab, lambda: _sweep(lab, axes, grid, variants))


def _sweep(
    lab: Lab, axes: list[Axis], grid: list[dict[str, Any]], variants: list[Scenario | ScenarioError]
) -> Sweep:
    playable = [variant for variant in variants if isinstance(variant, Scenario)]
    crew, games = lab.recruited(lab.crew), lab.games(lab.asked_games, _GAMES)
    groups = max(_FEWEST_GROUPS, _REHEARSALS // len(playable))
    if lab.course_of(crew) and not lab.pipeline.groups and groups < crew.rotation.size:
        crew = replace(crew, rotation=Rotation(groups, is_fixed=True))
    arms = [Arm(variant, crew, games) for variant in playable]
    lab.expect(arms, counted(len(arms), "point"))
    readings = iter(lab.measure(arms))
    points = [
        Point(values, Measured.of(next(readings), lab.metric))
        if isinstance(variant, Scenario)
        else Point(values, None, reason(variant))
        for values, variant in zip(grid, variants, strict=True)
    ]
    return Sweep(Conditions.of(lab), axes, points, lab.metric.caveats(playable))
