"""`learn`: how is the mission won?"""

import math
from dataclasses import replace
from functools import partial
from typing import Any, Unpack

from martians_sim.batch import tasks
from martians_sim.batch.pipeline import Where, cancellable
from martians_sim.errors import InputError
from martians_sim.estimates import Estimate, bonferroni_z
from martians_sim.games.learning import Ablations, Rotation, Trained
from martians_sim.games.protocol import Cooperative, Tallies
from martians_sim.scenario.loading import as_scenario
from martians_sim.studies.conduct import conduct
from martians_sim.studies.lab import Arm, Lab
from martians_sim.studies.results.learn import ActionValue, Lesson, RouteValue, UpgradeValue
from martians_sim.studies.results.study import Conditions, Source
from martians_sim.studies.routine import chief_differences, stretches, usual_jobs
from martians_sim.studies.tension import COPIES, Tension
from martians_sim.studies.trails import usual_trails

VERDICTS = ("trap", "needed", "helps", "idle")
_GAMES, _TENSION_GAMES, _TENSION_AT_ONCE = 5000, 500, 50
_MOST_STRETCHES = 12
_GROUPS = 8  # for each banned action; the veteran's usual few would leave most effects unclear
_MATTERS = 0.02  # a smaller change in the win rate is unimportant, even if it is significant
_NEEDED = 0.25  # an action is needed if less than this share of the wins is left without it
_SELDOM = 0.01  # a crew does not adapt to losing an action that it uses in so few of its games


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
    lab = Lab("learn", [scenario], games, seed, crew, groups, metric, **where)
    return conduct(lab, lambda: _learn(lab, game))


def _learn(lab: Lab, game: Cooperative[Any]) -> Lesson:
    scenario, games = lab.scenario, lab.games(lab.asked_games, _GAMES)
    crews = [lab.recruited(each) for each in (lab.crew, game.default_crew)]
    ablations, rotation = (
        game.ablations(scenario.spec),
        Rotation(lab.pipeline.groups or _GROUPS, True),
    )
    with_all, values = _action_values(
        lab, ablations, replace(crews[0], rotation=rotation), crews[1], games
    )
    span = math.ceil(ablations.rounds / _MOST_STRETCHES)
    own, usual = (_routine(lab, each, games, span) for each in crews)
    _, lead = lab.measure([Arm(scenario, each, games) for each in reversed(crews)])
    tension_games = min(games, _TENSION_GAMES)
    parts = lab.ask(crews[0], tasks.chances, tension_games, span, COPIES, at_once=_TENSION_AT_ONCE)
    routine = stretches(own, usual, [name for name, _ in ablations.details], span, ablations.rounds)
    idle = {each.deed for each in values if each.verdict == "idle"}
    useful = {name for name, deed in ablations.details if deed not in idle}
    alone = lab.measure(
        [
            Arm(scenario.changed(only), crews[0], games, name)
            for name, only in ablations.routes.items()
        ]
    )
    shares = (
        [each.share(partial(_won_by, route)) for route in range(len(ablations.routes))]
        for each in (own, usual)
    )
    best = max(own.groups, key=lambda n: own.groups[n].wins / own.groups[n].games, default=1)
    rows = [row for part in parts for row in part]
    routes = [
        *map(RouteValue, ablations.routes, *shares, (each.tallies.win_rate for each in alone))
    ]
    worths = {each.deed: _reversed(each.change) for each in values}
    upgrades = [
        UpgradeValue(deed.name, _used(own, number), _used(usual, number), worths[deed])
        for number, deed in enumerate(ablations.abilities)
        if deed.is_upgrade
    ]
    return Lesson(
        conditions=Conditions.of(lab),
        win_rate=own.win_rate,
        standard=usual.win_rate,
        lead=lab.metric.difference(lead.changes),
        with_all=with_all,
        actions=sorted(values, key=lambda each: (VERDICTS.index(each.verdict), each.change.value)),
        routine=routine,
        differences=chief_differences(routine, useful, game.round_name),
        jobs=usual_jobs(routine, useful, game.round_name),
        tension=Tension.of(
            rows, lab.groups_of(crews[0], tension_games), span, ablations.rounds, game.round_name
        ),
        playbook=ablations.playbook(crews[0], best),
        routes=routes,
        groups=own.group_range,
        upgrades=sorted(upgrades, key=lambda each: -each.worth.value),
        trails=usual_trails(own, usual),
    )


def _reversed(change: Estimate) -> Estimate:
    return Estimate(0 - change.value, 0 - change.high, 0 - change.low)  # never -0.0


def _used(tallies: Tallies, ability: int) -> Estimate:
    return tallies.share(lambda each: int(each.counts["games"][ability]))


def _won_by(route: int, tallies: Tallies) -> int:
    return int(tallies.counts["routes"][route])


def _routine(lab: Lab, crew: Any, games: int, span: int) -> Tallies:
    return sum((chunk.tallies for chunk in lab.ask(crew, tasks.routine, games, span)), Tallies())


def _action_values(
    lab: Lab, ablations: Ablations, crew: Trained, usual: Trained, games: int
) -> tuple[Estimate, list[ActionValue]]:
    """The win rate with every action, and what each action is worth.

    More practice helps by itself, so the control is a crew that has had as much extra practice.
    """
    scenario, control = lab.scenario, ablations.adapted(crew, None)
    done = _routine(lab, control, games, ablations.rounds).counts["games"]
    changes = [None, *map(ablations.given.get, ablations.abilities)]
    adapted = [
        ablations.adapted(crew, deed)
        if count > _SELDOM * games
        else ablations.without(control, deed)
        for deed, count in zip(ablations.abilities, done, strict=True)
    ]
    barred = [ablations.without(usual, deed) for deed in ablations.abilities]
    sides = [
        [
            Arm(scenario, each, games, changes=change, learned_on=source if change else None)
            for each, change in zip(crews, changes, strict=True)
        ]
        for crews, source in (([control, *adapted], None), ([usual, *barred], scenario))
    ]
    lab.expect([arm for side in sides for arm in side], f"{len(ablations.abilities)} actions")
    (base, *readings), (_, *usual_readings) = map(lab.measure, sides)
    values, with_all, z = [], base.tallies.win_rate, bonferroni_z(len(ablations.abilities))
    for deed, *pair in zip(ablations.abilities, readings, usual_readings, strict=True):
        without = pair[0].tallies.win_rate
        change, usual_change = (lab.metric.difference(each.changes, z) for each in pair)
        verdict = verdict_on(with_all, without, change, usual_change)
        values.append(ActionValue(deed, without, change, usual_change, verdict))
    return with_all, values


def verdict_on(rate: Estimate, without: Estimate, change: Estimate, usual_change: Estimate) -> str:
    if change.high < 0 and without.value < _NEEDED * rate.value:
        return "needed"
    if change.high < 0 and change.value <= -_MATTERS:
        return "helps"
    is_trap = any(each.low > 0 and each.value >= _MATTERS for each in (change, usual_change))
    return "trap" if is_trap else "idle"
