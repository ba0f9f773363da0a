"""`rate`: is it fair at every table?"""

import contextlib
import os
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import replace
from typing import Any, Unpack

from martians_sim.batch.pipeline import Where, cancellable
from martians_sim.errors import InputError, ScenarioError
from martians_sim.files.crew_file import crew_name
from martians_sim.files.numerals import parse_playtests
from martians_sim.files.sheets.playtests import Table
from martians_sim.games.protocol import Cooperative
from martians_sim.scenario.loading import Scenario, as_scenario
from martians_sim.studies.conduct import conduct
from martians_sim.studies.lab import Arm, Lab, Reading
from martians_sim.studies.logbook import Logbook
from martians_sim.studies.ranges import reason
from martians_sim.studies.results.rate import Rating, Seating, Skill, table_label
from martians_sim.studies.results.study import Conditions, Measured, Source
from martians_sim.words import counted, listed, match

_GAMES = 4000
_MORE_AT_HOME = 3
"""A slow crew plays this many times its usual games at the scenario's own size and difficulty."""


@cancellable
def rate(
    scenario: Source,
    *,
    played: tuple[int, int] | str | None = None,
    log: str | os.PathLike[str] | None = None,
    games: int | None = None,
    seed: int | None = None,
    crew: Any = None,
    groups: int | None = None,
    metric: str | None = None,
    **where: Unpack[Where],
) -> Rating:
    """Play every difficulty, crew size and built-in crew.

    A difficulty or crew size that was chosen for the scenario is the only one played, as is `crew`,
    which may be a list from weakest to strongest. `played` is your own wins and games: `"3/8"`.
    `log` is the path of a sheet of playtests, at any crew sizes and difficulties.
    """
    scenario = as_scenario(scenario)
    game = scenario.simulator
    if not isinstance(game, Cooperative):
        raise InputError(
            f"`rate` grades a mission for crews of rising skill, and {game.title} has none. `run` "
            "gives each strategy's win share, and `sweep --vary players=2..4` tries each size of "
            "table."
        )
    playtests = None if played is None else _checked_playtests(played)
    variants = dict(_seatings(scenario))
    logbook = None if log is None else Logbook(log, scenario, variants)
    lab = Lab("rate", [scenario], games, seed, crew, groups, metric, **where)
    if logbook:
        lab.side_metrics = logbook.endings.metrics
        lab.remarks += logbook.remarks
    return conduct(lab, lambda: _rate(lab, game, variants, playtests, logbook))


def _checked_playtests(played: Any) -> tuple[int, int]:
    with contextlib.suppress(TypeError, ValueError, OverflowError):
        wins, games = (parse_playtests(played) or (0, 0)) if isinstance(played, str) else played
        if 0 <= wins <= games and games >= 1 and (wins, games) == (int(wins), int(games)):
            return int(wins), int(games)
    raise InputError("--played must be your wins, then your games, as in 3/8.")


def _rate(
    lab: Lab,
    game: Cooperative[Any],
    variants: Mapping[Table, Scenario | ScenarioError],
    played: tuple[int, int] | None,
    logbook: Logbook | None,
) -> Rating:
    scenario, games, given = lab.scenario, lab.asked_games, lab.asked_crews
    crews = {crew_name(each): each for each in given or game.crews}
    skills = list(crews) if given else list(game.skills)
    lab.crew = crews.get(game.default_crew, crews[skills[0]])
    most = _GAMES if games is None else lab.games(games, _GAMES)
    counts = {name: lab.games(games if given else None, most, each) for name, each in crews.items()}

    home = (scenario.difficulty, getattr(scenario.spec, game.seats_key))
    playable = {table: each for table, each in variants.items() if isinstance(each, Scenario)}
    # A crew learns each crew size once, at the first difficulty that is valid there. The scenario's
    # own difficulty comes first.
    learned_on = {seats: variant for (_, seats), variant in reversed(playable.items())}

    def arm(name: str, seats: int, variant: Scenario) -> Arm:
        crew = lab.recruited(crews[name])
        if not lab.learns(crew) or variant is learned_on[seats]:
            return Arm(variant, crew, counts[name])
        return Arm(
            variant,
            replace(crew, distrusts_lessons=True),
            counts[name],
            learned_on=learned_on[seats],
        )

    learners = [name for name, crew in crews.items() if lab.learns(crew)]
    if learners and len(playable) > len(learned_on):
        lab.remarks.append(
            f"For each crew size, {listed(learners)} learned the scenario once, and kept that "
            "playbook at the other difficulties."
        )
    arms = {
        (table, name): arm(name, table[1], variant)
        for table, variant in playable.items()
        for name in crews
    }
    for name in crews:
        arms[home, name] = replace(arms[home, name], games=min(most, _MORE_AT_HOME * counts[name]))
    # The lab pairs every arm with the first.
    arms = {(home, skills[0]): arms[home, skills[0]]} | arms
    lab.expect(list(arms.values()), f"{counted(len(crews), 'crew')} at {len(variants)} tables")
    readings = dict(zip(arms, lab.measure(list(arms.values())), strict=True))

    def seating(table: Table, variant: Scenario | ScenarioError) -> Seating:
        label = table_label(scenario, *table)
        if isinstance(variant, ScenarioError):
            return Seating(*table, label, {}, reason(variant))
        return Seating(
            *table, label, {c: Measured.of(readings[table, c], lab.metric) for c in crews}
        )

    seatings = {table: seating(table, variant) for table, variant in variants.items()}
    skill = _skill(lab, skills, readings[home, skills[-1]]) if len(skills) > 1 else None
    labels = {table: seatings[table].label for table in playable}
    log = logbook.analyse(labels, readings, [*crews], skills) if logbook else None
    tables = [*seatings.values()]
    return Rating(Conditions.of(lab), [*crews], tables, seatings[home], skill, played, log)


def _seatings(
    scenario: Scenario,
) -> Iterator[tuple[Table, Scenario | ScenarioError]]:
    key, is_settled = scenario.game.seats_key, scenario.family.position_files
    sizes = (
        [getattr(scenario.spec, key)]
        if is_settled or match(key, scenario.overrides)
        else scenario.game.seat_counts
    )
    others = [] if is_settled or scenario.difficulty else scenario.difficulties
    for difficulty in (scenario.difficulty, *others):
        for seats in sizes:
            try:
                # Change both at once, since either change alone may be invalid.
                variant = replace(scenario, difficulty=difficulty).changed({key: seats})
                yield (difficulty, seats), variant
            except ScenarioError as error:
                yield (difficulty, seats), error


def _skill(lab: Lab, skills: Sequence[str], strongest: Reading) -> Skill:
    changes, same = strongest.changes, strongest.alike.share()
    difference = lab.metric.difference(changes)
    return Skill(
        skills[0], skills[-1], changes.games, difference, same if lab.metric.is_win_rate else None
    )
