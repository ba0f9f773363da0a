"""What `rate` found."""

from __future__ import annotations

import math
from collections.abc import Iterator
from dataclasses import asdict, dataclass
from itertools import combinations
from typing import TYPE_CHECKING, Self

from martians_sim.estimates import Z95, Estimate, share
from martians_sim.phrases import Either
from martians_sim.scenario.loading import Scenario
from martians_sim.studies.results.playtest_words import LogWords
from martians_sim.studies.results.playtests import Playtests
from martians_sim.studies.results.study import (
    Conditions,
    Json,
    Measured,
    Study,
    figures_json,
    groups_json,
    parsed,
)
from martians_sim.target import against_target, target_words
from martians_sim.words import Listing, counted, listed

if TYPE_CHECKING:
    from martians_sim.report.layout import Block

_USEFUL_MARGIN = 0.1
_MARKS = {"inside": "*", "unclear": "?"}


def table_label(scenario: Scenario, difficulty: str | None, seats: int) -> str:
    size = counted(seats, scenario.game.seats_key.removesuffix("s"))
    return ", ".join(filter(None, (difficulty, size)))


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
    """The scenario's own difficulty and crew size."""
    skill: Skill | None
    played: tuple[int, int] | None
    """The designer's own wins and games."""
    log: Playtests | None = None
    """What a sheet of playtests showed."""
    tag = "rate"
    question = "Is it fair at every table?"

    @property
    def log_words(self) -> LogWords | None:
        game = self.scenario.cooperative("has no crews of rising skill.")
        if not self.log:
            return None
        has_every_skill = set(game.skills) <= set(self.log.ladder)
        return LogWords(self.log, self.home.label, game.round_name, has_every_skill)

    @property
    def playtests(self) -> Estimate | None:
        return share(*self.played) if self.played else None

    @property
    def fitting_crews(self) -> list[str]:
        """The crews whose win rate the playtests do not rule out."""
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
        logged = self.log_words.answer if self.log_words else []
        lines = [*logged, headline, against_target(home.win_rate, self.target), *self._fairness()]
        lines += [*self._skill_and_luck(), *self._warning(), *self._own_games()]
        lines += [f"{s.label} cannot be played. " + s.problem for s in self.seatings if s.problem]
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
        game = self.scenario.cooperative("has no crews of rising skill.")
        return [
            (seating, weaker, stronger)
            for seating in self.seatings
            for weaker, stronger in combinations(seating.by_crew, 2)
            if stronger in game.skills or stronger not in game.crews  # the random crew has no rank
            if seating.by_crew[weaker].win_rate.low > seating.by_crew[stronger].win_rate.high
        ]

    def _warning(self) -> Iterator[str]:
        if inversions := self.out_of_order:
            cases = [f"{weak} beats {strong} with {s.label}" for s, weak, strong in inversions[:3]]
            cases += [f"there are {len(inversions) - 3} more such"] * (len(inversions) > 3)
            yield (
                f"Warning: the order of skill is broken: {'; '.join(cases)}. The better crew "
                "misreads something there, so its figure is too low. "
                + Either("`learn` may show what.", "“How is it won?” may show what.")
            )

    def _own_games(self) -> Iterator[str]:
        if not (self.played and self.playtests):
            return
        (wins, games), fitting = self.played, self.fitting_crews
        fit = f"the {listed(fitting, 'or')} crew" if fitting else "none of these crews"
        yield f"Winning {wins:,} of {counted(games, 'game')} ({self.home.label}) fits {fit}."
        spread = f"Your table's true win rate could be {self.playtests.interval_as_percent()}."
        if self.playtests.margin > _USEFUL_MARGIN:
            # Worst case, at a win rate of 1/2: n = (z / margin)² / 4, rounded up to tens.
            needed = math.ceil((Z95 / _USEFUL_MARGIN) ** 2 / 40) * 10
            spread = (
                f"So few games tell little. {spread} "
                f"To know it within {100 * _USEFUL_MARGIN:g} points takes about {needed} games."
            )
        yield spread

    @property
    def games_note(self) -> str:
        """A sentence on the number of games for each figure, and on which crews played fewer."""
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
        logged = self.log_words.listings() if self.log_words else ()
        return [Listing(["Table", *self.crews], rows, len(self.crews), note), *logged]

    @property
    def facts(self) -> list[str]:
        return super().facts[:-1]  # there is no one crew

    def _records(self) -> list[Json]:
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

    def _json(self) -> Json:
        played = None
        if self.played and self.playtests:
            played = {
                "wins": self.played[0],
                "games": self.played[1],
                "win_rate": self.playtests.to_json(),
                "fitting_crews": self.fitting_crews,
            }
        skill = self.skill and asdict(self.skill)
        inversions = [
            {"table": seating.label, "weaker": weaker, "stronger": stronger}
            for seating, weaker, stronger in self.out_of_order
        ]
        game = self.scenario.simulator
        return {
            **groups_json(self.home.by_crew[self.conditions.crew].groups),
            "cells": self._records(),
            "skill": skill,
            "played": played,
            "log": self.log.to_json(game.seats_key, game.round_name) if self.log else None,
            "out_of_order": inversions,
        }

    def drawing(self) -> Json:
        return {"log": asdict(self.log)} if self.log else {}

    @classmethod
    def from_saved(cls, conditions: Conditions, saved: Json) -> Self:
        scenario, cells, seatings = conditions.scenario, saved["cells"], {}
        key = scenario.game.seats_key
        for cell in cells:
            if (table := (cell["difficulty"], cell[key])) not in seatings:
                label = table_label(scenario, *table)
                seatings[table] = Seating(*table, label, {}, cell["problem"])
            if measured := Measured.from_json(cell):
                seatings[table].by_crew[cell["crew"]] = measured
        crews = list(dict.fromkeys(cell["crew"] for cell in cells))
        home = seatings[cells[0]["difficulty"], getattr(scenario.spec, key)]
        played = saved["played"] and (saved["played"]["wins"], saved["played"]["games"])
        skill = parsed(Skill | None, saved["skill"])
        log = parsed(Playtests | None, saved["drawing"].get("log"))
        return cls(conditions, crews, [*seatings.values()], home, skill, played, log)

    def _charts(self, *, full: bool) -> Iterator[Block]:
        from martians_sim.studies.charts import playtests, rate

        if self.log_words:
            yield from playtests.charts(self.log_words, full)
            yield rate.room_for(len(self.seatings))
        tables = [each.label for each in self.seatings]
        means = [
            [each.by_crew[crew].mean if crew in each.by_crew else None for crew in self.crews]
            for each in self.seatings
        ]
        yield from rate.by_table_and_crew(
            self.metric, self.target, tables, self.crews, means, self.games_note, full
        )
        if self.played:
            home, fitting = self.home, self.fitting_crews
            win_rates = {crew: each.win_rate for crew, each in home.by_crew.items()}
            yield from rate.beside_playtests(*self.played, home.label, win_rates, fitting)
