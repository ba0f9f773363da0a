"""`explain`: what moves the win rate?

This is successive halving in three stages: every change plays a few games, and the most promising
go on to play more. Each stage plays new games, which avoids selection bias. To save time, a crew
rehearses only the changes of the last stage.
"""

import contextlib
import math
import sys
from collections.abc import Sequence
from dataclasses import replace
from typing import Any, Unpack

from martians_sim.batch.pipeline import Where, cancellable
from martians_sim.cancelling import check
from martians_sim.errors import ScenarioError
from martians_sim.estimates import bonferroni_z
from martians_sim.files.crew_file import crew_name
from martians_sim.games.protocol import Lever, Swap
from martians_sim.scenario.loading import as_scenario
from martians_sim.studies.conduct import conduct
from martians_sim.studies.lab import Arm, Lab, Reading, rules_of
from martians_sim.studies.metric import NO_CHANGE
from martians_sim.studies.results.explain import Effect, Explanation
from martians_sim.studies.results.study import Conditions, Measured, Source
from martians_sim.studies.turning import turning_point
from martians_sim.words import counted

_GAMES, _FEWEST_GAMES = 6000, 200
_STAGES = (
    (1 / 16, {False: sys.maxsize, True: sys.maxsize}),
    (1 / 4, {False: 14, True: 4}),
    (1, {False: 6, True: 1}),
)
"""For each stage, its share of the games and how many changes it takes, by `Lever.assumed`."""
_MOST_ENTRIES, _GROUPS = 100, 32


@cancellable
def explain(
    scenario: Source,
    *,
    games: int | None = None,
    seed: int | None = None,
    crew: Any = None,
    groups: int | None = None,
    metric: str | None = None,
    **where: Unpack[Where],
) -> Explanation:
    """Try one small change at a time on the same luck, and rank them.

    The most promising changes get `games` games each, and the others fewer.
    """
    scenario = as_scenario(scenario)
    lab = Lab("explain", [scenario], games, seed, crew, groups, metric, **where)
    return conduct(lab, lambda: _explain(lab))


def _explain(lab: Lab) -> Explanation:
    scenario, games = lab.scenario, lab.games(lab.asked_games, _GAMES)
    floor = min(games, lab.games(None, _FEWEST_GAMES))
    sizes = [max(floor, math.ceil(games * share)) for share, _ in _STAGES]
    if lab.course_of(lab.crew):
        lab.remarks.append(
            f"The {crew_name(lab.crew)} crew rehearsed the {sum(_STAGES[-1][1].values())} most "
            "promising changes, and played the others as it plays the scenario as it is."
        )
    levers = list(scenario.simulator.levers(scenario.spec))
    is_small = sum(map(_is_event_or_card, levers)) <= _MOST_ENTRIES
    if not is_small:
        levers = _shortlisted(lab, levers, sizes[0], first=len(sizes) * games + 1)
    levers, arms, idle = _arms(lab, levers, keep=is_small)

    counts = [min(len(levers), sum(places.values())) for _, places in _STAGES]
    whole = Arm(
        scenario, lab.crew, sum((1 + n) * size for n, size in zip(counts, sizes, strict=True))
    )
    lab.expect([whole], counted(len(levers), "change"))
    picked: Sequence[int] = range(len(levers))
    readings: dict[int, Reading] = {}
    for number, (size, (_, places)) in enumerate(zip(sizes, _STAGES, strict=True), 1):
        ranked = sorted(picked, key=lambda n: -abs(readings[n].changes.total) if readings else 0)
        picked = [
            index
            for assumed, count in places.items()
            for index in [n for n in ranked if levers[n].assumed == assumed][:count]
        ]
        # The last stage plays the same games and groups as `run`, so it agrees with `compare`.
        source = scenario if number < len(sizes) else None
        played = [Arm(scenario, lab.crew, size)]
        played += [replace(arms[n], games=size, learned_on=source) for n in picked]
        base, *found = lab.measure(played, (len(sizes) - number) * games + 1)
        readings |= dict(zip(picked, found, strict=True))

    # Correct for multiple comparisons over all stages, since any stage may give a change's figure.
    baseline, z = Measured.of(base, lab.metric), bonferroni_z(sum(counts))
    effects = [
        Effect(levers[n], Measured.of(each, lab.metric), lab.metric.difference(each.changes, z))
        for n, each in sorted(readings.items())
    ]
    effects += [Effect(lever, baseline, NO_CHANGE) for lever in idle]
    effects.sort(key=lambda each: (not each.is_clear, -abs(each.difference.value)))
    turning = turning_point(lab, baseline.win_rate, games)
    return Explanation(Conditions.of(lab), baseline, effects, turning)


def _arms(
    lab: Lab, levers: Sequence[Lever], *, keep: bool
) -> tuple[list[Lever], list[Arm], list[Lever]]:
    """The levers to play, an arm for each, and the levers that change nothing."""
    played, arms, idle, usual = [], [], [], rules_of(lab.scenario)
    crew = lab.recruited(lab.crew)
    for lever in levers:
        check()
        with contextlib.suppress(ScenarioError):  # a step out of bounds
            variant = lab.scenario.changed(lever.overrides)
            if rules_of(variant) == usual:
                idle.append(lever)
                continue
            played.append(lever)
            scenario, changes = (variant, None) if keep else (lab.scenario, lever.overrides)
            arms.append(Arm(scenario, crew, 0, lever.label, changes))
    return played, arms, idle


def _is_event_or_card(lever: Lever) -> bool:
    is_swap = all(isinstance(each, Swap) for each in lever.overrides.values())
    return is_swap and lever.kind in ("event", "card")


def _shortlisted(lab: Lab, levers: list[Lever], games: int, first: int) -> list[Lever]:
    """The levers, with a long list of events and cards cut down by group testing.

    Trying each entry alone would take quadratic time. So entries are removed in groups, and only
    the quarter in the groups with the largest effect goes on.
    """
    left = entries = [lever for lever in levers if _is_event_or_card(lever)]
    plain = Arm(lab.scenario, lab.recruited(lab.crew), games, learned_on=lab.scenario)
    while len(left) > _GROUPS:
        groups = [left[start::_GROUPS] for start in range(_GROUPS)]
        arms = [replace(plain, label=f"{e[0].label}…", changes=_merged_swaps(e)) for e in groups]
        _, *readings = lab.measure([plain, *arms], first)
        order = sorted(range(_GROUPS), key=lambda n: -abs(readings[n].changes.total))
        left = [lever for n in order for lever in groups[n]][: max(_GROUPS, len(left) // 4)]
    lab.remarks.append(
        f"The {len(entries):,} events and cards were first tried in groups. Only the {len(left)} "
        "whose groups mattered most were tried alone, and others may have cancelled each other."
    )
    return [lever for lever in levers if not _is_event_or_card(lever)] + left


def _merged_swaps(levers: Sequence[Lever]) -> dict[str, Swap]:
    swaps: dict[str, Swap] = {}
    for key, swap in (each for lever in levers for each in lever.overrides.items()):
        swaps[key] = Swap(swap.entries, {**swaps.get(key, swap).changes, **swap.changes})
    return swaps
