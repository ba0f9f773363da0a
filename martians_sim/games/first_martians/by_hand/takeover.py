"""Taking a crew's game over at some sol, one decision at a time.

A seed fixes all chance, so for each decision the game is replayed from its start with the answers
given so far. No game waits in a thread, and undoing an answer just drops it from the list.
"""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from typing import Any

from markupsafe import Markup

from martians_sim.compiled.jit import Indexes
from martians_sim.games.first_martians.by_hand.person import Menu, Person, reminders
from martians_sim.games.first_martians.charts.board import board
from martians_sim.games.first_martians.cohort import Cohort, Decider, Question
from martians_sim.games.first_martians.crews.python import jobs
from martians_sim.games.first_martians.crews.python.hub_view import Hub
from martians_sim.games.first_martians.crews.python.jobs import Job
from martians_sim.games.first_martians.engine import MissionEngine
from martians_sim.games.first_martians.narration.narrator import Narrator
from martians_sim.games.first_martians.playback_builder import SolRecorder, lines_of, pawns_of
from martians_sim.games.first_martians.rules.state import Game
from martians_sim.games.first_martians.scenario.lowering import Lowered
from martians_sim.games.first_martians.scenario.model import Mission
from martians_sim.games.first_martians.view import state_of
from martians_sim.games.playback import Playback


@dataclass(frozen=True)
class Turn:
    """A decision that the game waits for: the `hub` in which to place pawns, or else a `menu`."""

    asked: Hub | Menu
    log: list[str]
    """The replay's lines for this sol so far."""
    game: Game
    lowered: Lowered

    @property
    def sol(self) -> int:
        return int(self.game.sol)

    @property
    def matters(self) -> list[str]:
        return [*reminders(self.asked, self.lowered.terms)] if isinstance(self.asked, Hub) else []

    def board(self, plan: Sequence[Job] = ()) -> Markup:
        actions = self.lowered.rules[0].actions
        rows = jobs.encode(list(plan), self.game, self.lowered)
        placed = ((actions[row.action].facility, row.leader, row.pawns) for row in rows)
        state = state_of(self.game, self.lowered)
        return board(self.lowered.mission, state, pawns_of(self.lowered, placed))

    def is_rolled(self, job: Job) -> bool:
        """Whether the job's action rolls dice, unless it gets one pawn more than its price (A2)."""
        [row] = jobs.encode([job], self.game, self.lowered)
        return bool(self.lowered.rules[0].actions[row.action].rolls)


class _Unanswered(BaseException):
    """The answers have run out. An Exception would be reported as a bug in the crew."""

    def __init__(self, asked: Hub | Menu) -> None:
        self.asked = asked


class _ScriptedPerson(Person):
    """Repeats the answers given so far."""

    def __init__(self, mission: Mission) -> None:
        super().__init__(mission)
        self.answers: Iterator[Any] = iter(())

    def _next(self, asked: Hub | Menu) -> list[Any]:
        if (answer := next(self.answers, None)) is None:
            raise _Unanswered(asked)
        return list(answer)

    def plan(self, hub: Hub) -> list[Job]:
        return self._next(hub)

    def ask(self, menu: Menu) -> list[int]:
        return self._next(menu)


@dataclass(frozen=True)
class _Handover:
    """Asks the crew before `sol`, and the person from then on."""

    crew: Decider
    person: Decider
    sol: int

    def answer(self, question: Question, cohort: Cohort, among: Indexes) -> None:
        if len(among):
            decider = self.crew if cohort.games[0].sol < self.sol else self.person
            decider.answer(question, cohort, among)


class Takeover:
    """Game `number` of a seed, which the crew plays until `sol` begins."""

    def __init__(self, mission: Mission, crew: Any, seed: int, number: int, sol: int) -> None:
        self._lowered, self._engine = Lowered(mission), MissionEngine(mission, crew)
        self._game, self.sol = (seed, number), sol
        self._person = _ScriptedPerson(mission)
        self._seat_person = MissionEngine(mission, self._person).seat

    def after(
        self, answers: Sequence[Sequence[Job] | Sequence[int]]
    ) -> tuple[Playback, Turn | None]:
        """The game so far, and the next decision unless it is over."""
        self._person.answers = iter(answers)
        narrator, recorder, turn = Narrator(self._lowered), SolRecorder(self._lowered), None
        handover = _Handover(self._engine.seat(), self._seat_person(), self.sol)
        try:
            ending = self._engine.story(*self._game, handover, narrator, recorder).log[-1]
        except _Unanswered as stop:
            log = lines_of(narrator.log, int(recorder.game.sol))
            ending, turn = "", Turn(stop.asked, log, recorder.game, self._lowered)
        return self._engine.playback_builder.playback(
            self._game[1], recorder, narrator.log, ending
        ), turn
