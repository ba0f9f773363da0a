"""What `rate` found."""

from __future__ import annotations

import math
from collections.abc import Iterator
from dataclasses import asdict, dataclass
from itertools import combinations
from typing import Any

from martians_sim.estimates import Z95, Estimate, share
from martians_sim.studies.results.playtest_words import LogWords
from martians_sim.studies.results.playtests import Playtests
from martians_sim.studies.results.study import Measured, Study, figures_json, groups_json
from martians_sim.target import against_target, target_words
from martians_sim.words import Listing, counted, listed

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
class PlainRating(Study):
    """The win rate for each difficulty, crew size and crew."""

    crews: list[str]
    seatings: list[Seating]
    home: Seating
    """The scenario as it was given."""
    skill: Skill | None
    played: tuple[int, int] | None
    """The designer's own wins and games."""
    log: Playtests | None = None
    """What a sheet of playtests showed."""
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
        logged = self.log_words.answer if self.log_words else []
        lines = [*logged, headline, against_target(home.win_rate, self.target), *self._fairness()]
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
        game = self.scenario.cooperative("has no crews of rising skill.")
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
        logged = self.log_words.listings() if self.log_words else ()
        return [Listing(["Table", *self.crews], rows, len(self.crews), note), *logged]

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
        game = self.scenario.simulator
        return {
            **groups_json(self.home.by_crew[self.conditions.crew].groups),
            "cells": self._records(),
            "skill": skill,
            "played": played,
            "log": self.log.to_json(game.seats_key, game.round_name) if self.log else None,
            "out_of_order": upsets,
        }

    def drawing(self) -> dict[str, Any]:
        return {"log": asdict(self.log)} if self.log else {}
