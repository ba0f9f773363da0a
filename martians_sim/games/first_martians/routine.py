"""What a crew does, sol by sol, counted over many games."""

import numpy as np
from numpy.typing import NDArray

from martians_sim.games.first_martians.cohort import Cohort, Observer
from martians_sim.games.first_martians.crews.playbook import Title
from martians_sim.games.first_martians.learning.coach import deeds_of, details_of
from martians_sim.games.first_martians.rules import limits
from martians_sim.games.first_martians.rules.codes import Outcome
from martians_sim.games.first_martians.scenario.lowering import Lowered
from martians_sim.games.protocol import Chunk, Tallies


class Timekeeper(Observer):
    """Its counts are those that `Observed.routine` names."""

    def __init__(self, lowered: Lowered, games: int, span: int) -> None:
        titles, details = [Title.of(option) for option in lowered.options], details_of(lowered)
        deeds, spans = deeds_of(lowered), -(-lowered.mission.sols // span)
        self._span = span
        self._detail = np.array([details.index(title) for title in titles], int)
        self._deed = np.array([deeds.index(title.whole) for title in titles], int)
        self._rounds = np.zeros(spans, np.int64)
        self._uses: NDArray[np.int64] = np.zeros((2, spans, len(details)), np.int64)
        self._playing = np.arange(0)
        self._done = np.zeros((games, len(deeds)), bool)

    def phase_begins(self, cohort: Cohort, sol: int, phase: str) -> None:
        if phase == "ACTION":
            self._playing = cohort.live[
                cohort.games.column("outcome")[cohort.live] == Outcome.PLAYING
            ]

    def sol_ends(self, cohort: Cohort, sol: int) -> None:
        playing, column = self._playing, cohort.games.column
        jobs = column("jobs")["action"][playing]
        rows, slots = np.nonzero(np.arange(jobs.shape[1]) < column("job_count")[playing, None])
        users, skills = np.nonzero(
            column("skills_used")[playing, None] >> np.arange(limits.SKILLS) & 1
        )
        actions = np.concatenate([jobs[rows, slots], cohort.rules[0].skills.start + skills])
        rows = np.concatenate([rows, users])
        uses = np.zeros((len(playing), self._uses.shape[2]), np.int64)
        np.add.at(uses, (rows, self._detail[actions]), 1)
        self._done[playing[rows], self._deed[actions]] = True
        span = (sol - 1) // self._span
        self._rounds[span] += len(playing)
        self._uses[:, span] += [uses.sum(axis=0), np.square(uses).sum(axis=0)]

    def chunk(self, cohort: Cohort) -> Chunk:
        won = cohort.games.column("outcome") == Outcome.WON
        counts = {"rounds": self._rounds, "uses": self._uses[0], "squares": self._uses[1]}
        counts["routes"] = np.bincount(cohort.games.column("route")[won], minlength=limits.ROUTES)
        counts["games"] = self._done.sum(axis=0)
        return Chunk({}, {}, Tallies(len(won), int(won.sum()), counts))
