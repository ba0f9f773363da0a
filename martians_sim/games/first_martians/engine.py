"""Plays one scenario with one crew: a chunk of games for a batch, or one game for a replay."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import replace
from functools import cached_property, partial
from operator import add
from typing import Any

import numpy as np
import pandas as pd

from martians_sim.compiled.jit import Indexes
from martians_sim.errors import InputError
from martians_sim.games.first_martians.action_counter import ActionCounter
from martians_sim.games.first_martians.clock import Clock, Phase
from martians_sim.games.first_martians.cohort import Cohort, Decider, Observer
from martians_sim.games.first_martians.crews.groups import Groups
from martians_sim.games.first_martians.crews.imagining import imagine
from martians_sim.games.first_martians.crews.planning import solution_for
from martians_sim.games.first_martians.crews.playbook import BY_THE_BOOK
from martians_sim.games.first_martians.crews.roster import has_learned, prepare_crew, ready_crew
from martians_sim.games.first_martians.endings import CAUSES, OUTCOMES, endings_of
from martians_sim.games.first_martians.learning.trainer import MissionTrainer
from martians_sim.games.first_martians.narration.faults import error_for
from martians_sim.games.first_martians.narration.narrator import Narrator
from martians_sim.games.first_martians.narration.reasons import Explaining
from martians_sim.games.first_martians.playback_builder import (
    PlaybackBuilder,
    SolRecorder,
    notable_wins,
)
from martians_sim.games.first_martians.position_writer import (
    PositionWriter,
    plan_in_words,
    written_position,
)
from martians_sim.games.first_martians.result_counter import ResultCounter
from martians_sim.games.first_martians.rollouts import chances, turning_points
from martians_sim.games.first_martians.rules.codes import Outcome
from martians_sim.games.first_martians.scenario.lowering import Lowered
from martians_sim.games.first_martians.scenario.model import Mission
from martians_sim.games.playback import Playback
from martians_sim.games.positions import WrittenPosition
from martians_sim.games.protocol import Chunk, Measure, Story, Tallies

_Counter = ResultCounter | ActionCounter
_SCREENING_COPIES = 24
QUICK_CHUNK = 800
"""A fast crew's chunk size. Studies give a slower crew fewer games, in proportion."""


class MissionEngine:
    measures: Sequence[Measure] = (Measure(),)

    def __init__(self, mission: Mission, crew: Any) -> None:
        self._lowered = Lowered(mission)
        self.trainer, crew = MissionTrainer(self._lowered), prepare_crew(crew, mission)
        ready = ready_crew(crew, self.trainer)
        self._rotation, self._plans_ahead = crew.rotation, ready.plans_ahead
        self.seat, self.chunk_size = ready.seat, ready.chunk_size
        self.default_games = ready.default_games
        self.study_share = self.chunk_size / QUICK_CHUNK
        self.playback_builder = PlaybackBuilder(self._lowered, self.seat, self.study_share)
        self.endings = endings_by_name(mission)
        self.awaits_plan = mission.position is not None and mission.position.phase == "action"

    def play(self, seed: int, first: int, count: int) -> Chunk:
        return self._counted(seed, first, count, partial(ResultCounter, self._lowered))

    def _counted(
        self, seed: int, first: int, count: int, counter_for: Callable[[Indexes], _Counter]
    ) -> Chunk:
        """Play a chunk under the observer that `counter_for` makes from each game's group."""
        numbers, crew = np.arange(first, first + count), self.seat()
        counter = counter_for(self._rotation.group_of(numbers) if self._rotation else 0 * numbers)
        chunk = counter.chunk(self._play(seed, first, count, counter, crew=crew))
        if self._plans_ahead and self._search_gave_up:
            unsolved = Tallies(counts={"unsolved": np.array([count])})
            chunk = replace(chunk, tallies=chunk.tallies + unsolved)
        if has_learned(crew):
            return chunk
        return replace(chunk, tallies=replace(chunk.tallies, groups={}))

    @cached_property
    def _search_gave_up(self) -> bool:
        found = solution_for(self.trainer.domain, self.trainer.domain.policies(BY_THE_BOOK))
        return bool(found and found.gave_up)

    def tell(
        self, seed: int, number: int, narrator: Narrator | None = None, *others: Observer
    ) -> Story:
        narrator = narrator or Narrator(self._lowered)
        return self.story(seed, number, self.seat(), narrator, *others)

    def tell_why(self, seed: int, number: int, *others: Observer) -> Story:
        narrator, seated = Narrator(self._lowered), self.seat()
        group = seated.of(number) if isinstance(seated, Groups) else seated
        crew = Explaining(group, self._lowered, narrator)
        story = self.story(seed, number, crew, narrator, *others)
        return Story(story.log, story.facts | {"why": crew.reasons})

    def playback(self, seed: int, number: int) -> Playback:
        recorder = SolRecorder(self._lowered)
        log = self.tell(seed, number, None, recorder).log
        return self.playback_builder.playback(number, recorder, log, log[-1])

    def close_wins(self, seed: int, games: int) -> dict[str, int]:
        def wins_by_sol(number: int) -> list[int]:
            [halves] = self.chances(seed, number, 1, 1, _SCREENING_COPIES)
            return [*map(add, halves[:-1:2], halves[1::2])]

        first_games = self.play(seed, 1, min(games, self.chunk_size))
        return notable_wins(first_games, wins_by_sol, self.playback_builder.copies)

    def first_position(self) -> WrittenPosition:
        position = self._lowered.mission.position
        point = (position.sol, position.phase) if position else (1, "event")
        return written_position(self._lowered, self._lowered.start[0], *point)

    def tell_until(
        self, seed: int, number: int, stop: int, why: bool
    ) -> tuple[Story, WrittenPosition]:
        writer = PositionWriter(self._lowered)
        if why:
            story = self.tell_why(seed, number, writer)
        else:
            story = self.tell(seed, number, None, writer)
        if (stop, "event") not in writer.points:
            first, last = next(iter(writer.points))[0], story.facts["last_sol"]
            played = f"Game {number} is played from sol {first} to sol {last}"
            raise InputError(f"{played}, so it cannot stop at the start of sol {stop}.")
        facts = dict.fromkeys(story.facts) | {"outcome": "stopped", "last_sol": stop - 1}
        for key in story.facts.keys() & {"sols", "why"}:
            facts[key] = [each for each in story.facts[key] if each["sol"] < stop]
        log = [*story.log[: story.log.index(f"Sol {stop}")], f"Stopped at the start of sol {stop}."]
        return Story(log, facts), writer.at(stop, "event")

    def plan_now(self, seed: int, first: int, count: int) -> tuple[list[str], list[bool]]:
        planned, crew = Cohort.dealt(self._lowered, seed, 1, 1), self.seat()
        Clock(planned, crew).run(ticks=1)
        copies = Cohort(planned.games.copies(np.zeros(count, int)), planned.rules)
        copies.games.column("number")[:] = first + copies.live  # every group plays on from the plan
        # `imagine` seeds each copy from this. The seeds must differ from those used in planning.
        copies.games.column("crew_luck")[:] ^= first + copies.live
        copies.apply(imagine, copies.live)
        Clock(copies, crew).run(int(planned.games[0].sol), Phase.ACTION)
        self._raise_if_halted(copies)
        wins = (copies.games.column("outcome") == Outcome.WON).tolist()
        return plan_in_words(self._lowered, planned.games[0]), wins

    def story(
        self, seed: int, number: int, crew: Decider, narrator: Narrator, *others: Observer
    ) -> Story:
        counter = ResultCounter(self._lowered, np.zeros(1, int))
        cohort = self._play(seed, number, 1, counter, narrator, *others, crew=crew)
        row = counter.chunk(cohort).games.iloc[0]
        keys = ["outcome", "cause", "failure", "unmet_objective"]
        keys += ["route"] * bool(self._lowered.mission.routes)
        facts: dict[str, Any] = {key: None if pd.isna(row[key]) else row[key] for key in keys}
        facts |= {"last_sol": int(row["last_sol"]), "sols": narrator.sols}
        ending = counter.ending_of(cohort, 0)
        result = "Won" if ending.outcome == "won" else "Lost"
        why = "" if ending.outcome == "won" else f" {ending.label}."
        return Story([*narrator.log, "", f"{result} on sol {row['last_sol']}.{why}"], facts)

    def turning_points(
        self, seed: int, first: int, count: int, copies: int, hopeless: int
    ) -> list[int]:
        lost = np.flatnonzero(self._play(seed, first, count).games.column("outcome") != Outcome.WON)
        dealt = Cohort.dealt(self._lowered, seed, first, count)
        sols = np.full(count, -1)
        cohort = Cohort(dealt.games.copies(lost), dealt.rules)
        sols[lost] = turning_points(cohort, self.seat, copies, hopeless)
        return [int(sol) for sol in sols]

    def chances(self, seed: int, first: int, count: int, span: int, copies: int) -> list[list[int]]:
        return chances(Cohort.dealt(self._lowered, seed, first, count), self.seat, span, copies)

    def routine(self, seed: int, first: int, count: int, span: int) -> Chunk:
        return self._counted(seed, first, count, partial(ActionCounter, self._lowered, span))

    def _play(
        self, seed: int, first: int, count: int, *observers: Observer, crew: Decider | None = None
    ) -> Cohort:
        cohort = Cohort.dealt(self._lowered, seed, first, count, *observers)
        Clock(cohort, crew or self.seat()).run()
        self._raise_if_halted(cohort)
        return cohort

    def _raise_if_halted(self, cohort: Cohort) -> None:
        halted = np.flatnonzero(cohort.games.column("outcome") == Outcome.HALTED)
        if len(halted):
            raise error_for(cohort.games[halted[0]], self._lowered)


def endings_by_name(mission: Mission) -> Mapping[str, tuple[str, str | bool]]:
    def named(outcome: str, column: str) -> dict[str, tuple[str, str]]:
        return {e.detail: (column, e.detail) for e in endings_of(mission) if e.outcome == outcome}

    return {
        **{route: ("route", route) for route in mission.routes},
        **named("timeout", "unmet_objective"),
        **named("failed", "failure"),
        **{cause: ("cause", cause) for cause in CAUSES},
        **{outcome: ("outcome", outcome) for outcome in OUTCOMES},
    }
