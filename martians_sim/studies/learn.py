"""`learn`: how is the mission won?"""

from __future__ import annotations

import math
from collections.abc import Iterator
from dataclasses import replace
from functools import partial
from typing import TYPE_CHECKING, Any, Unpack

from martians_sim.batch import tasks
from martians_sim.batch.pipeline import Where, cancellable
from martians_sim.errors import InputError
from martians_sim.estimates import Estimate, z_for
from martians_sim.games.learning import Coach, Rotation, Trained
from martians_sim.games.protocol import Cooperative, Tallies
from martians_sim.scenario.loading import as_scenario
from martians_sim.studies.conduct import Drawn, conduct
from martians_sim.studies.lab import Arm, Lab
from martians_sim.studies.results.learn import DeedWorth, PlainLesson, RouteWorth
from martians_sim.studies.results.study import Conditions, Source
from martians_sim.studies.routine import chief_differences, stretches
from martians_sim.studies.tension import COPIES, Tension

if TYPE_CHECKING:
    from martians_sim.report.layout import Block

VERDICTS = ("trap", "needed", "helps", "idle")
_GAMES, _TENSE_GAMES, _TENSE_AT_ONCE = 5000, 500, 50
_MOST_STRETCHES = 12
_GROUPS = 8  # that do without each action: with the veteran's own few, little would be clear
_MATTERS = 0.02  # a smaller change in the win rate is none to a designer, however clear
_NEEDED = 0.25  # without it, less than this share of the wins is left
_SELDOM = 0.01  # of games: a crew need not adapt to losing what it does no more often


class Lesson(PlainLesson, Drawn):
    """How a crew that has worked the mission out wins it."""

    def _charts(self, *, full: bool) -> Iterator[Block]:
        from martians_sim.studies.charts.learn import charts

        return charts(self, full)


@cancellable
def learn(
    scenario: Source,
    *,
    games: int | None = None,
    seed: int | None = None,
    crew: Any = None,
    groups: int | None = None,
    metric: str | None = None,
    **where: Unpack[Where],
) -> Lesson:
    """Let the veteran crew learn the scenario, and find out how it wins.

    `crew` may be a playbook's file instead. `games` is for each figure.
    """
    scenario = as_scenario(scenario)
    game = scenario.cooperative("has no crew that learns. Try `run` or `explain`.")
    if metric not in (None, "won"):
        raise InputError("A crew learns to win, so `learn` takes no other --metric.")
    crew = scenario.simulator.crew_named(crew)
    if crew == scenario.simulator.default_crew:
        raise InputError(f"`learn` sets a crew against the {crew} one. Leave out --crew.")
    crew = crew if crew is not None or where.get("resume") else scenario.simulator.learners[0]
    lab = Lab(
        "learn",
        [scenario],
        games=games,
        seed=seed,
        crew=crew,
        groups=groups,
        metric=metric,
        **where,
    )
    return conduct(lab, lambda: _learn(lab, game))


def _learn(lab: Lab, game: Cooperative[Any]) -> Lesson:
    scenario, games = lab.scenario, lab.games(lab.asked_games, _GAMES)
    crews = [lab.recruited(each) for each in (lab.crew, game.default_crew)]
    coach, rotation = game.coach(scenario.spec), Rotation(lab.pipeline.groups or _GROUPS, True)
    with_all, findings = _findings(
        lab, coach, replace(crews[0], rotation=rotation), crews[1], games
    )
    span = math.ceil(coach.rounds / _MOST_STRETCHES)
    own, usual = (_routine(lab, each, games, span) for each in crews)
    _, lead = lab.measure([Arm(scenario, each, games) for each in reversed(crews)])
    tense = min(games, _TENSE_GAMES)
    parts = lab.ask(crews[0], tasks.chances, tense, span, COPIES, at_once=_TENSE_AT_ONCE)
    routine = stretches(own, usual, [name for name, _ in coach.details], span, coach.rounds)
    idle = {each.deed for each in findings if each.verdict == "idle"}
    telling = {name for name, deed in coach.details if deed not in idle}
    alone = lab.measure(
        [Arm(scenario.changed(only), crews[0], games, name) for name, only in coach.routes.items()]
    )
    shares = (
        [each.share(partial(_won_by, route)) for route in range(len(coach.routes))]
        for each in (own, usual)
    )
    best = max(own.groups, key=lambda n: own.groups[n].wins / own.groups[n].games, default=1)
    rows = [row for part in parts for row in part]
    routes = [*map(RouteWorth, coach.routes, *shares, (each.tallies.win_rate for each in alone))]
    return Lesson(
        conditions=Conditions.of(lab),
        win_rate=own.win_rate,
        standard=usual.win_rate,
        lead=lab.metric.difference(lead.changes),
        with_all=with_all,
        actions=sorted(
            findings, key=lambda each: (VERDICTS.index(each.verdict), each.change.value)
        ),
        routine=routine,
        differences=chief_differences(routine, telling, game.round_name),
        tension=Tension.of(
            rows, lab.groups_of(crews[0], tense), span, coach.rounds, game.round_name
        ),
        playbook=coach.playbook(crews[0], best),
        routes=routes,
        groups=own.group_range,
    )


def _won_by(route: int, tallies: Tallies) -> int:
    return int(tallies.counts["routes"][route])


def _routine(lab: Lab, crew: Any, games: int, span: int) -> Tallies:
    return sum((chunk.tallies for chunk in lab.ask(crew, tasks.routine, games, span)), Tallies())


def _findings(
    lab: Lab, coach: Coach, crew: Trained, usual: Trained, games: int
) -> tuple[Estimate, list[DeedWorth]]:
    """More practice helps by itself, so the crews are set against one that had as much."""
    scenario, control = lab.scenario, coach.adapted(crew, None)
    done = _routine(lab, control, games, coach.rounds).counts["games"]
    adapted = [
        coach.adapted(crew, deed) if count > _SELDOM * games else coach.without(control, deed)
        for deed, count in zip(coach.deeds, done, strict=True)
    ]
    barred = [coach.without(usual, deed) for deed in coach.deeds]
    sides = [
        [Arm(scenario, each, games) for each in crews]
        for crews in ([control, *adapted], [usual, *barred])
    ]
    lab.expect([arm for side in sides for arm in side], f"{len(coach.deeds)} actions")
    (base, *readings), (_, *usual_readings) = map(lab.measure, sides)
    findings, with_all, z = [], base.tallies.win_rate, z_for(len(coach.deeds))
    for deed, *pair in zip(coach.deeds, readings, usual_readings, strict=True):
        without = pair[0].tallies.win_rate
        change, usual_change = (lab.metric.difference(each.changes, z) for each in pair)
        verdict = verdict_on(with_all, without, change, usual_change)
        findings.append(DeedWorth(deed, without, change, usual_change, verdict))
    return with_all, findings


def verdict_on(rate: Estimate, without: Estimate, change: Estimate, usual_change: Estimate) -> str:
    if change.high < 0 and without.value < _NEEDED * rate.value:
        return "needed"
    if change.high < 0 and change.value <= -_MATTERS:
        return "helps"
    is_trap = any(each.low > 0 and each.value >= _MATTERS for each in (change, usual_change))
    return "trap" if is_trap else "idle"
