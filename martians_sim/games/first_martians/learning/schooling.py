"""Teaching the judge, from practice games in which the crew now and then tries another plan."""

from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

from martians_sim.cancelling import check
from martians_sim.compiled.jit import Indexes
from martians_sim.compiled.records import Records
from martians_sim.games.first_martians.clock import Clock
from martians_sim.games.first_martians.cohort import Cohort, Observer, Question
from martians_sim.games.first_martians.crews.briefing import Styles
from martians_sim.games.first_martians.crews.imagining import score
from martians_sim.games.first_martians.crews.planning import Planning
from martians_sim.games.first_martians.learning import judge
from martians_sim.games.first_martians.learning.dials import random_bits
from martians_sim.games.first_martians.learning.expert import Expert
from martians_sim.games.first_martians.learning.judge import Album, Judge
from martians_sim.games.first_martians.learning.practice import Practice
from martians_sim.games.first_martians.learning.signs import FIGURES, Moment
from martians_sim.games.first_martians.learning.trial import PRACTICE_SEED
from martians_sim.games.first_martians.rules.codes import Outcome

SOLS = 500_000
"""Of practice, each of which gives a moment to learn from."""
_CURIOSITY = 0.4  # the share of sols with another plan than the playbook's
# For each pass over the moments: the pace, and how far the game's real end counts against the
# judge's own view of the next moment. The end is true but lucky, and the view steady but biased.
_PASSES = ((0.02, 1.0), (0.016, 0.5), (0.008, 0.35), (0.003, 0.3))
_DOUBTS = (0.003, 0.04, 2.0)  # tried in turn. The last trusts the playbook in everything.
_EXAM_SHARE, _EXAM_COHORTS = (
    120,
    8,
)  # a game of the exam for so many of practice; at so many cohorts
_LESSON = 2**16  # moments between chances to be interrupted


class _Curious(Planning):
    def __init__(self, practice: Practice, tempers: Styles, seed: int) -> None:
        super().__init__(practice.briefing, tempers)
        self._tempers, self._seed = len(tempers.factors), seed

    def answer(self, question: Question, cohort: Cohort, among: Indexes) -> None:
        styles = cohort.games.column("style")
        if question is Question.PLAN:
            self._seed += 1
            drawn = random_bits(self._seed, len(among)) % round(self._tempers / _CURIOSITY)
            styles[among] = drawn * (drawn < self._tempers)
        super().answer(question, cohort, among)
        styles[among] = 0


class _Notetaker(Observer):
    def __init__(self) -> None:
        self.sols: list[tuple[Indexes, NDArray[np.void]]] = []
        self._album = Records.zeros(Album)

    def sol_ends(self, cohort: Cohort, sol: int) -> None:
        self._album.column("count")[0] = 0
        playing = judge.note_position(cohort.games, cohort.live, cohort.rules, self._album)
        self.sols.append(
            (playing, self._album.column("moments")["signs"][0, : len(playing)].copy())
        )


@dataclass(frozen=True)
class _Course:
    """The moments of one cohort's games."""

    playing: list[Indexes]
    """At the end of each sol."""
    signs: NDArray[np.int8]
    scores: NDArray[np.float64]

    def aims(self, views: NDArray[np.float32], trust_in_end: float) -> NDArray[np.float64]:
        """What each moment should be worth, working back from the games' ends: TD(lambda)."""
        ahead, aims, stop = self.scores.copy(), np.zeros(len(views)), len(views)
        for playing in reversed(self.playing):
            rows = slice(stop - len(playing), stop)
            aims[rows] = ahead[playing]
            ahead[playing] = trust_in_end * aims[rows] + (1 - trust_in_end) * views[rows]
            stop = rows.start
        return aims


def schooled(practice: Practice, tempers: Styles) -> Records[Judge]:
    """A judge of how games end for a crew that follows the first of these playbooks."""
    lowered, games = practice.briefing.lowered, practice.games

    def play(first: int, count: int) -> _Course:
        notes = _Notetaker()
        cohort = Cohort.dealt(lowered, PRACTICE_SEED, first, count, notes)
        everyone = cohort.live
        Clock(cohort, _Curious(practice, tempers, first * lowered.mission.sols)).run()
        cohort.apply(score, everyone)
        playing, signs = zip(*notes.sols, strict=True)
        return _Course(list(playing), np.concatenate(signs), cohort.games.column("progress").copy())

    sizes = [min(judge.ALBUM, games - done) for done in range(0, games, judge.ALBUM)]
    courses = [play(practice.deal(size), size) for size in sizes]
    ends = np.cumsum([len(course.signs) for course in courses])
    moments = Records.zeros(Moment, int(ends[-1]))
    worth, everything = moments.column("worth"), np.arange(len(moments))
    np.concatenate([course.signs for course in courses], out=moments.column("signs"))
    pupil = _untaught(moments.column("signs"), practice.deal(1))
    for pace, trust_in_end in _PASSES:
        if trust_in_end < 1:
            judge.reckon(moments, everything, lowered.rules, pupil)
        views = np.split(worth, ends[:-1])
        worth[:] = np.concatenate(
            [c.aims(v, trust_in_end) for c, v in zip(courses, views, strict=True)]
        )
        order = np.argsort(random_bits(practice.deal(1), len(moments)), kind="stable")
        for done in range(0, len(order), _LESSON):
            check()
            pupil.column("pace")[0] = pace * (1 - 0.8 * done / len(order))
            judge.study(moments, order[done : done + _LESSON], lowered.rules, pupil)
    for doubt in _DOUBTS:
        pupil.column("doubt")[0] = doubt
        if doubt == _DOUBTS[-1] or _passes_exam(practice, tempers, pupil):
            break
    return pupil


def _passes_exam(practice: Practice, tempers: Styles, pupil: Records[Judge]) -> bool:
    """Whether looking ahead with this judge does no clear harm. A plan can flatter a judge."""
    briefing = practice.briefing

    def play(first: int, count: int) -> NDArray[np.int64]:
        crews = (Expert(briefing, tempers, pupil), Planning(briefing, tempers))
        wins = []
        for crew in crews:
            cohort = Cohort.dealt(briefing.lowered, PRACTICE_SEED, first, count)
            Clock(cohort, crew).run()
            wins.append((cohort.games.column("outcome") == Outcome.WON).astype(np.int64))
        leads: NDArray[np.int64] = wins[0] - wins[1]
        return leads

    each = max(2, practice.games // _EXAM_SHARE // _EXAM_COHORTS)
    leads = np.concatenate([play(practice.deal(each), each) for _ in range(_EXAM_COHORTS)])
    return bool(leads.sum() >= 0 or leads.sum() ** 2 < np.square(leads).sum() / 2)


def _untaught(signs: NDArray[np.int8], seed: int) -> Records[Judge]:
    pupil = Records.zeros(Judge)
    network, seen = pupil.array[0]["network"], signs[:: 1 + len(signs) // 50_000].astype(np.int64)
    mean = seen.sum(axis=0) / max(1, len(seen))
    spread = np.sqrt(np.maximum(0, np.square(seen).sum(axis=0) / max(1, len(seen)) - mean**2))
    network["centre"] = mean
    network["scale"] = (spread > 0) / np.maximum(spread, 1.0)
    network["scale"][FIGURES:] = spread[FIGURES:] > 0

    def scatter(weights: NDArray[np.float32], reach: float) -> None:
        bits = random_bits(seed + weights.size, weights.size) % 2001
        weights[...] = (reach * (bits / 1000 - 1)).reshape(weights.shape)

    scatter(network["first"]["values"][:FIGURES], 0.25)
    scatter(network["second"]["values"][:-1], 0.25)
    scatter(network["third"][:-1], 0.4)
    return pupil
