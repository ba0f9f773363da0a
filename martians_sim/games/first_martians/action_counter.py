"""Counts the actions and skills that a crew uses, by span of sols, over many games."""

import numpy as np
from numpy.typing import NDArray

from martians_sim.compiled.jit import Indexes
from martians_sim.games.first_martians.cohort import Cohort, Observer
from martians_sim.games.first_martians.crews.playbook import Title
from martians_sim.games.first_martians.grouping import Grouping
from martians_sim.games.first_martians.learning.ablations import abilities_of, details_of
from martians_sim.games.first_martians.rules import limits
from martians_sim.games.first_martians.rules.codes import Outcome
from martians_sim.games.first_martians.scenario.conditions import flag
from martians_sim.games.first_martians.scenario.lowering import Lowered
from martians_sim.games.first_martians.trail_counter import TrailCounter
from martians_sim.games.protocol import Chunk


class ActionCounter(Observer):
    """Collects the counts that `Inspectable.routine` returns."""

    def __init__(self, lowered: Lowered, span: int, groups: Indexes) -> None:
        titles, details = [Title.of(option) for option in lowered.options], details_of(lowered)
        abilities, spans = abilities_of(lowered), -(-lowered.mission.sols // span)
        self._span, self._groups = span, Grouping(groups)
        self._detail = np.array([details.index(title) for title in titles], int)
        self._deed = np.array([abilities.index(title.whole) for title in titles], int)
        self._rounds = np.zeros((len(self._groups), spans), np.int64)
        self._uses: NDArray[np.int64] = np.zeros((2, *self._rounds.shape, len(details)), np.int64)
        self._playing = np.arange(0)
        self._done = np.zeros((len(groups), len(abilities)), bool)
        self._installed = {
            abilities.index(Title(each.name)): lowered.numbers[flag("installed", each.name)]
            for each in lowered.mission.upgrades
        }
        self._trails = TrailCounter(lowered)

    def phase_begins(self, cohort: Cohort, sol: int, phase: str) -> None:
        if phase == "ACTION":
            self._playing = np.flatnonzero(cohort.games.column("outcome") == Outcome.PLAYING)

    def sol_ends(self, cohort: Cohort, sol: int) -> None:
        playing, column = self._playing, cohort.games.column
        jobs = column("jobs")["action"][playing]
        rows, slots = np.nonzero(np.arange(jobs.shape[1]) < column("job_count")[playing, None])
        self._trails.note(cohort, playing[rows], slots)
        users, skills = np.nonzero(
            column("skills_used")[playing, None] >> np.arange(limits.SKILLS) & 1
        )
        actions = np.concatenate([jobs[rows, slots], cohort.rules[0].skills.start + skills])
        rows = np.concatenate([rows, users])
        uses = np.zeros((len(playing), self._uses.shape[-1]), np.int64)
        np.add.at(uses, (rows, self._detail[actions]), 1)
        self._done[playing[rows], self._deed[actions]] = True
        span, places = (sol - 1) // self._span, self._groups.places[playing]
        np.add.at(self._rounds[:, span], places, 1)
        np.add.at(self._uses[0, :, span], places, uses)
        np.add.at(self._uses[1, :, span], places, np.square(uses))

    def chunk(self, cohort: Cohort) -> Chunk:
        won = cohort.games.column("outcome") == Outcome.WON
        counts = {"rounds": self._rounds, "uses": self._uses[0], "squares": self._uses[1]}
        counts["routes"] = self._groups.count(cohort.games.column("route"), limits.ROUTES, won)
        counts |= self._trails.counts(cohort, self._groups)
        for ability, quantity in self._installed.items():
            self._done[:, ability] = cohort.games.column("quantities")[:, quantity]
        counts["games"] = np.zeros((len(self._groups), self._done.shape[1]), np.int64)
        np.add.at(counts["games"], self._groups.places, self._done)
        return Chunk({}, {}, self._groups.tallies(won, counts))
