"""No crew sees a face-down tile, a deck's order or a future roll."""

import numpy as np
import pytest

import martians_sim
from martians_sim.games.first_martians.clock import Clock
from martians_sim.games.first_martians.cohort import Cohort, Question
from martians_sim.games.first_martians.crews.imagining import imagine
from martians_sim.games.first_martians.engine import MissionEngine
from martians_sim.games.first_martians.rules.limits import JOBS
from martians_sim.games.first_martians.scenario.lowering import Lowered


class Peeker(martians_sim.Crew):
    """Bases its plan on all that its view of the HUB shows."""

    def plan(self, hub):
        seen = repr((hub.state, hub.face_up, hub.responses, hub.open_jobs(), hub.random.random()))
        return hub.open_jobs()[sum(seen.encode()) % len(hub.open_jobs()) :][:1]


def orders(games):
    placed = np.arange(JOBS + 1) < games.column("job_count")[:, None]
    return games.column("jobs")[placed].tolist(), games.column("answer").tolist()


class AskedTwice:
    """Puts each question to a crew again, in games that differ only in what is hidden."""

    def __init__(self, seat):
        self.seat, self.crew = seat, seat()
        self.questions, self.other_fronts = set(), 0

    def answer(self, question, cohort, among):
        twin = Cohort(cohort.games.copy(), cohort.rules.copy())
        crew_luck, answers = (twin.games.column(field).copy() for field in ("crew_luck", "answer"))
        twin.games.column("crew_luck")[:] += 1
        twin.apply(imagine, among)  # new luck, and the face-down tiles dealt again
        twin.games.column("crew_luck")[:], twin.games.column("answer")[:] = crew_luck, answers
        twin.rules.column("seed")[:] += 1
        assert (twin.games.column("luck") != cohort.games.column("luck")).any() or not _live(
            cohort, among
        )
        self.other_fronts += (twin.games.column("fronts") != cohort.games.column("fronts")).sum()

        self.crew.answer(question, cohort, among)
        self.seat().answer(question, twin, among)
        assert orders(twin.games) == orders(cohort.games)
        self.questions.add(question)


def _live(cohort, among):
    return (cohort.games.column("outcome")[among] == 0).any()


@pytest.mark.parametrize(
    ("crew", "games"),
    [
        ("random", 100),
        ("novice", 100),
        ("standard", 100),
        ("veteran", 100),
        ("expert", 8),
        (Peeker, 8),
    ],
)
def test_changing_only_hidden_information_leaves_each_decision_unchanged(crew, games):
    trouble = {"start.oxygen_tiles": ["lab"], "start.energy_tiles": ["lab", "probe_bay"]}
    lowered = Lowered(martians_sim.load_scenario("dust-season", overrides=trouble).spec)
    asked = AskedTwice(MissionEngine(lowered.mission, crew).seat)
    Clock(Cohort.dealt(lowered, 5, 1, games), asked).run()
    assert {Question.PLAN, Question.SHUTDOWNS, Question.CHOICE} <= asked.questions
    assert asked.other_fronts > 0
