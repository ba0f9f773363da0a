"""`explain`: what moves the win rate?

Every change gets a short look, and the most promising ones a longer and then a full one. Each look
plays new games, so being picked does not flatter a change. There is time for a crew to rehearse
only the changes of the last look.
"""

from __future__ import annotations

import contextlib
import math
import sys
from collections.abc import Iterator, Sequence
from dataclasses import replace
from typing import TYPE_CHECKING, Any, Unpack

from martians_sim.batch.pipeline import Where, cancellable
from martians_sim.cancelling import check
from martians_sim.errors import ScenarioError
from martians_sim.estimates import z_for
from martians_sim.files.crew_file import crew_name
from martians_sim.games.protocol import Lever, Swap
from martians_sim.scenario.loading import as_scenario
from martians_sim.studies.conduct import Drawn, conduct
from martians_sim.studies.lab import Arm, Lab, Reading, rules_of
from martians_sim.studies.metric import NO_CHANGE
from martians_sim.studies.results.explain import Effect, PlainExplanation
from martians_sim.studies.results.study import Conditions, Measured, Source
from martians_sim.studies.turning import turning_point
from martians_sim.words import counted

if TYPE_CHECKING:
    from martians_sim.report.layout import Block

_GAMES, _FEWEST = 6000, 200
_LOOKS = (
    (1 / 16, {False: sys.maxsize, True: sys.maxsize}),
    (1 / 4, {False: 14, True: 4}),
    (1, {False: 6, True: 1}),
)
"""Each one's share of the games, and its places for the designer's changes and for our guesses."""
_MOST_ENTRIES, _GROUPS = 100, 32


class Explanation(PlainExplanation, Drawn):
    """What each small change does to the win rate. Clear effects come first, the largest on top."""

    def _charts(self, *, full: bool) -> Iterator[Block]:
        from martians_sim.studies.charts.explain import charts

        return charts(self)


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
    lab = Lab(
        "explain",
        [scenario],
        games=games,
        seed=seed,
        crew=crew,
        groups=groups,
        metric=metric,
        **where,
    )
    return conduct(lab, lambda: _explain(lab))


def _explain(lab: Lab) -> Explanation:
    scenario, games = lab.scenario, lab.games(lab.asked_games, _GAMES)
    floor = min(games, lab.games(None, _FEWEST))
    sizes = [max(floor, math.ceil(games * share)) for share, _ in _LOOKS]
    if lab.course_of(lab.crew):
        lab.remarks.append(
            f"The {crew_name(lab.crew)} crew rehearsed the {sum(_LOOKS[-1][1].values())} most "
            "promising changes, and played the others as it plays the scenario as it is."
        )
    levers = list(scenario.simulator.levers(scenario.spec))
    is_small = sum(map(_is_an_entry, levers)) <= _MOST_ENTRIES
    if not is_small:
        levers = _shortlisted(lab, levers, sizes[0], first=len(sizes) * games + 1)
    levers, arms, idle = _arms(lab, levers, keep=is_small)

    counts = [min(len(levers), sum(places.values())) for _, places in _LOOKS]
    whole = Arm(
        scenario, lab.crew, sum((1 + n) * size for n, size in zip(counts, sizes, strict=True))
    )
    lab.expect([whole], counted(len(levers), "change"))
    picked: Sequence[int] = range(len(levers))
    readings: dict[int, Reading] = {}
    for number, (size, (_, places)) in enumerate(zip(sizes, _LOOKS, strict=True), 1):
        ranked = sorted(picked, key=lambda n: -abs(readings[n].changes.total) if readings else 0)
        picked = [
            index
            for assumed, count in places.items()
            for index in [n for n in ranked if levers[n].assumed == assumed][:count]
        ]
        # The last look is a batch's own games and groups, so its figures are those of `compare`.
        source = scenario if number < len(sizes) else None
        played = [Arm(scenario, lab.crew, size)]
        played += [replace(arms[n], games=size, learned_on=source) for n in picked]
        base, *found = lab.measure(played, (len(sizes) - number) * games + 1)
        readings |= dict(zip(picked, found, strict=True))

    # Widened for every look that was taken, they hold whichever one a change is reported by.
    baseline, z = Measured.of(base, lab.metric), z_for(sum(counts))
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


def _is_an_entry(lever: Lever) -> bool:
    is_swap = all(isinstance(each, Swap) for each in lever.overrides.values())
    return is_swap and lever.kind in ("event", "card")


def _shortlisted(lab: Lab, levers: list[Lever], games: int, first: int) -> list[Lever]:
    """Trying each of many events and cards alone would take time with the square of their number.

    So they are taken out in groups, and only the quarter of the groups that matter most goes on.
    """
    left = entries = [lever for lever in levers if _is_an_entry(lever)]
    plain = Arm(lab.scenario, lab.recruited(lab.crew), games, learned_on=lab.scenario)
    while len(left) > _GROUPS:
        groups = [left[start::_GROUPS] for start in range(_GROUPS)]
        arms = [replace(plain, label=f"{e[0].label}…", changes=_together(e)) for e in groups]
        _, *readings = lab.measure([plain, *arms], first)
        order = sorted(range(_GROUPS), key=lambda n: -abs(readings[n].changes.total))
        left = [lever for n in order for lever in groups[n]][: max(_GROUPS, len(left) // 4)]
    lab.remarks.append(
        f"The {len(entries):,} events and cards were first tried in groups. Only the {len(left)} "
        "whose groups mattered most were tried alone, and others may have cancelled each other."
    )
    return [lever for lever in levers if not _is_an_entry(lever)] + left


def _together(levers: Sequence[Lever]) -> dict[str, Swap]:
    swaps: dict[str, Swap] = {}
    for key, swap in (each for lever in levers for each in lever.overrides.items()):
        swaps[key] = Swap(swap.entries, {**swaps.get(key, swap).changes, **swap.changes})
    return swaps
