"""`rate`: is it fair at every table?"""

from __future__ import annotations

import contextlib
import math
from collections.abc import Iterator, Sequence
from dataclasses import asdict, dataclass, replace
from itertools import combinations
from typing import TYPE_CHECKING, Any, Unpack

from martians_sim.batch.bench import Where
from martians_sim.batch.plan import crew_name
from martians_sim.batch.tasks import Seat
from martians_sim.errors import InputError, ScenarioError
from martians_sim.estimates import Z95, Estimate, share
from martians_sim.files.numerals import parse_playtests
from martians_sim.listing import Listing
from martians_sim.scenario.loading import Scenario, as_scenario
from martians_sim.studies.conduct import conduct
from martians_sim.studies.lab import Arm, Lab, Reading
from martians_sim.studies.ranges import reason
from martians_sim.studies.study import (
    Conditions,
    Measured,
    Source,
    Study,
    figures_json,
)
from martians_sim.target import against_target, target_words
from martians_sim.words import counted, listed, match

if TYPE_CHECKING:
    from martians_sim.report.layout import Block

_GAMES = 4000
_MORE_AT_HOME = 3
"""How many times its usual games a slow crew plays at the designer's own table."""
_USEFUL_MARGIN = 0.1
_MARKS = {"inside": "*", "unclear": "?"}


@dataclass(frozen=True)
class Seating:
    """A difficulty and a crew size, and how each crew does there."""

    difficulty: str | None
    seats: int
    label: str
    by_crew: dict[str, Measured]
    problem: str | None = None
    """Why the scenario cannot be played so."""


@dataclass(frozen=True)
class Skill:
    """The weakest and the strongest crew, on the same games."""

    weakest: str
    strongest: str
    games: int
    difference: Estimate
    same_ending: Estimate | None
    """The share of the games that both won or both lost."""


@dataclass(frozen=True, eq=False)
class Rating(Study):
    """The win rate for each difficulty, crew size and crew."""

    crews: list[str]
    seatings: list[Seating]
    home: Seating
    """The scenario as it was given."""
    skill: Skill | None
    played: tuple[int, int] | None
    """The designer's own wins and games."""
    question = "Is it fair at every table?"

    @property
    def playtests(self) -> Estimate | None:
        return share(*self.played) if self.played else None

    @property
    def fitting_crews(self) -> list[str]:
        """Those whose win rate the playtests do not rule out."""
        seen = self.playtests
        rates = {crew: measured.win_rate for crew, measured in self.home.by_crew.items()}
        return [c for c, r in rates.items() if seen and r.low <= seen.high and seen.low <= r.high]

    @property
    def answer(self) -> list[str]:
        home = self.home.by_crew[self.conditions.crew]
        headline = (
            f"For the {self.conditions.crew} crew ({self.home.label}) "
            f"the {self.metric.noun} is {self.metric.level_words(home.mean)}."
        )
        lines = [headline, against_target(home.win_rate, self.target), *self._fairness()]
        lines += [*self._skill_and_luck(), *self._warning(), *self._own_games()]
        lines += [f"{s.label} cannot be played. {s.problem}" for s in self.seatings if s.problem]
        return list(filter(None, lines))

    def _fairness(self) -> Iterator[str]:
        crew, words = self.conditions.crew, self.metric.level_words
        peers = [s for s in self.seatings if s.by_crew and s.difficulty == self.home.difficulty]
        if len(peers) < 2:
            return
        low, *_, high = sorted(peers, key=lambda seating: seating.by_crew[crew].mean.value)
        least, most = low.by_crew[crew].mean, high.by_crew[crew].mean
        if least.high < most.low:
            yield (
                f"Crew size matters: from {words(least)} with {low.label} "
                f"to {words(most)} with {high.label}."
            )
        else:
            yield "Crew size makes no clear difference."
        for standing in ("above", "below"):
            sizes = [s.seats for s in peers if self.standing(s.by_crew[crew]) == standing]
            if sizes:
                verdict = self.metric.standing_words(standing)
                yield f"It is {verdict} for a crew of {listed(sizes, 'or')}."

    def _skill_and_luck(self) -> Iterator[str]:
        if not (skill := self.skill):
            return
        doubt = "" if skill.difference.excludes_zero else ", which is no clear difference"
        yield (
            f"Skill: on the same {counted(skill.games, 'game')}, going from {skill.weakest} to "
            f"{skill.strongest} changes the {self.metric.noun} by "
            f"{self.metric.change_words(skill.difference)}{doubt}."
        )
        if skill.same_ending:
            yield (
                f"Luck: {skill.same_ending.as_percent()} of those games end the same way for "
                "both, so there the set-up and the luck decide, not the play."
            )

    @property
    def out_of_order(self) -> list[tuple[Seating, str, str]]:
        """Each table at which a crew clearly beats a more skilled one, and those two crews."""
        game = self.scenario.game
        return [
            (seating, weaker, stronger)
            for seating in self.seatings
            for weaker, stronger in combinations(seating.by_crew, 2)
            if stronger in game.skills or stronger not in game.crews  # chance is no skill
            if seating.by_crew[weaker].win_rate.low > seating.by_crew[stronger].win_rate.high
        ]

    def _warning(self) -> Iterator[str]:
        if upsets := self.out_of_order:
            cases = [f"{weak} beats {strong} with {s.label}" for s, weak, strong in upsets[:3]]
            cases += [f"there are {len(upsets) - 3} more such"] * (len(upsets) > 3)
            yield (
                f"Warning: the order of skill is broken: {'; '.join(cases)}. The better crew "
                "misreads something there, so its figure is too low. `learn` may show what."
            )

    def _own_games(self) -> Iterator[str]:
        if not (self.played and self.playtests):
            return
        (wins, games), fitting = self.played, self.fitting_crews
        fit = f"the {listed(fitting, 'or')} crew" if fitting else "none of these crews"
        yield f"Winning {wins:,} of {counted(games, 'game')} ({self.home.label}) fits {fit}."
        spread = f"Your table's true win rate could be {self.playtests.interval_as_percent()}."
        if self.playtests.margin > _USEFUL_MARGIN:
            needed = math.ceil((Z95 / _USEFUL_MARGIN) ** 2 / 40) * 10
            spread = (
                f"So few games tell little. {spread} "
                f"To know it within {100 * _USEFUL_MARGIN:g} points takes about {needed} games."
            )
        yield spread

    @property
    def games_note(self) -> str:
        """How many games stand behind a figure, and which crews had fewer."""
        counts = {
            crew: sorted({s.by_crew[crew].games for s in self.seatings if s.by_crew})
            for crew in self.crews
        }
        most = max(each[-1] for each in counts.values())
        fewer = [
            f" The {crew} crew is slow, and plays only {listed(each, 'or')}: its figures are rough."
            for crew, each in counts.items()
            if each[0] < most
        ]
        return f"{counted(most, 'game')} for each figure.{''.join(fewer)}"

    def listings(self, *, full: bool) -> list[Listing]:
        def cell(measured: Measured | None) -> str:
            if measured is None:
                return "invalid"
            mark = _MARKS.get(self.standing(measured) or "", "")
            mean = measured.mean
            if not self.metric.is_share:
                return f"{mean.value:.2f} ±{mean.margin:.2f}"
            return f"{mark}{mean.in_whole_percent()}"

        rows = [[s.label, *(cell(s.by_crew.get(c)) for c in self.crews)] for s in self.seatings]
        note = f"Each has its 95% interval. {self.games_note}"
        if self.target:
            note = (
                f"* inside the target of {target_words(self.target)}; ? too close to call. {note}"
            )
        return [Listing(["Table", *self.crews], rows, len(self.crews), note)]

    @property
    def facts(self) -> list[str]:
        return super().facts[:-1]  # there is no one crew

    def _records(self) -> list[dict[str, Any]]:
        return [
            {
                "difficulty": seating.difficulty,
                self.scenario.game.seats_key: seating.seats,
                "crew": crew,
                **figures_json(seating.by_crew.get(crew)),
                "against_target": self.standing(seating.by_crew.get(crew)),
                "problem": seating.problem,
            }
            for seating in self.seatings
            for crew in self.crews
        ]

    def _json(self) -> dict[str, Any]:
        played = None
        if self.played and self.playtests:
            played = {
                "wins": self.played[0],
                "games": self.played[1],
                "win_rate": self.playtests.to_json(),
                "fitting_crews": self.fitting_crews,
            }
        skill = self.skill and asdict(self.skill)
        upsets = [
            {"table": seating.label, "weaker": weaker, "stronger": stronger}
            for seating, weaker, stronger in self.out_of_order
        ]
        return {"cells": self._records(), "skill": skill, "played": played, "out_of_order": upsets}

    def _charts(self, *, full: bool) -> Iterator[Block]:
        from martians_sim.studies.charts.rate import charts

        return charts(self, full)


def rate(
    scenario: Source,
    *,
    played: tuple[int, int] | str | None = None,
    games: int | None = None,
    seed: int | None = None,
    crew: Any = None,
    metric: str | None = None,
    **where: Unpack[Where],
) -> Rating:
    """Play every difficulty, crew size and built-in crew.

    A difficulty or crew size that was chosen for the scenario is the only one played, as is `crew`,
    which may be a list from weakest to strongest. `played` is your own wins and games: `"3/8"`.
    """
    scenario = as_scenario(scenario)
    if not scenario.game.skills:
        Seat(scenario, None)  # a game that is not simulated at all says so
        raise InputError(
            f"`rate` grades a mission for crews of rising skill, and {scenario.game.title} has "
            "none. `run` gives each strategy's win share, and `sweep --vary players=2..4` tries "
            "each size of table."
        )
    playtests = None if played is None else _checked_playtests(played)
    lab = Lab("rate", [scenario], games=games, seed=seed, crew=crew, metric=metric, **where)
    return conduct(lab, lambda: _rate(lab, playtests))


def _checked_playtests(played: Any) -> tuple[int, int]:
    with contextlib.suppress(TypeError, ValueError, OverflowError):
        wins, games = (parse_playtests(played) or (0, 0)) if isinstance(played, str) else played
        if 0 <= wins <= games and games >= 1 and (wins, games) == (int(wins), int(games)):
            return int(wins), int(games)
    raise InputError("--played must be your wins, then your games, as in 3/8.")


def _rate(lab: Lab, played: tuple[int, int] | None) -> Rating:
    scenario, game, games, given = lab.scenario, lab.scenario.game, lab.asked_games, lab.asked_crews
    crews = {crew_name(each): each for each in given or game.crews}
    skills = list(crews) if given else list(game.skills)
    lab.crew = crews.get(game.default_crew, crews[skills[0]])
    most = _GAMES if games is None else lab.games(games, _GAMES)
    counts = {name: lab.games(games if given else None, most, each) for name, each in crews.items()}

    variants = dict(_seatings(scenario))
    home = (scenario.difficulty, getattr(scenario.spec, game.seats_key))
    playable = {table: each for table, each in variants.items() if isinstance(each, Scenario)}
    # Crews learn each crew size once, at the first difficulty that has it: the designer's own.
    lessons = {seats: variant for (_, seats), variant in reversed(playable.items())}

    def ready(crew: Any, seats: int, variant: Scenario) -> Any:
        if not lab.learns(crew):
            return crew if lab.adapts(crew) else lab.trained(scenario, crew)
        trained = lab.trained(lessons[seats], crew)
        return trained if variant is lessons[seats] else trained.wary or trained

    learners = [name for name in crews if lab.learns(name)]
    if learners and len(playable) > len(lessons):
        lab.remarks.append(
            f"For each crew size, {listed(learners)} learned the scenario once, and kept that "
            "playbook at the other difficulties."
        )
    arms = {
        (table, name): Arm(variant, ready(crews[name], table[1], variant), counts[name])
        for table, variant in playable.items()
        for name in crews
    }
    for name in crews:
        arms[home, name] = replace(arms[home, name], games=min(most, _MORE_AT_HOME * counts[name]))
    # The lab pairs every arm with the first.
    arms = {(home, skills[0]): arms[home, skills[0]]} | arms
    lab.expect(list(arms.values()), f"{counted(len(crews), 'crew')} at {len(variants)} tables")
    readings = dict(zip(arms, lab.measure(list(arms.values())), strict=True))

    def seating(table: tuple[str | None, int], variant: Scenario | ScenarioError) -> Seating:
        label = table_label(scenario, *table)
        if isinstance(variant, ScenarioError):
            return Seating(*table, label, {}, reason(variant))
        return Seating(
            *table, label, {c: Measured.of(readings[table, c], lab.metric) for c in crews}
        )

    seatings = {table: seating(table, variant) for table, variant in variants.items()}
    skill = _skill(lab, skills, readings[home, skills[-1]]) if len(skills) > 1 else None
    return Rating(Conditions.of(lab), [*crews], [*seatings.values()], seatings[home], skill, played)


def table_label(scenario: Scenario, difficulty: str | None, seats: int) -> str:
    size = counted(seats, scenario.game.seats_key.removesuffix("s"))
    return ", ".join(filter(None, (difficulty, size)))


def _seatings(
    scenario: Scenario,
) -> Iterator[tuple[tuple[str | None, int], Scenario | ScenarioError]]:
    key = scenario.game.seats_key
    sizes = (
        [getattr(scenario.spec, key)]
        if match(key, scenario.overrides)
        else scenario.game.seat_counts
    )
    others = [] if scenario.difficulty else scenario.difficulties
    for difficulty in (scenario.difficulty, *others):
        for seats in sizes:
            try:
                # Not in two steps: only this size at this difficulty need be valid.
                variant = replace(scenario, difficulty=difficulty).changed({key: seats})
                yield (difficulty, seats), variant
            except ScenarioError as error:
                yield (difficulty, seats), error


def _skill(lab: Lab, skills: Sequence[str], strongest: Reading) -> Skill:
    changes = strongest.changes
    same = share(changes.games - round(changes.squares), changes.games)
    difference = lab.metric.difference(changes)
    return Skill(
        skills[0], skills[-1], changes.games, difference, same if lab.metric.is_win_rate else None
    )
