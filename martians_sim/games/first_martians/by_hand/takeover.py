"""Taking a crew's game over at some sol, one decision at a time.

A seed fixes all chance, so for each decision the game is replayed from its start with the answers
given so far. No game waits in a thread, and undoing an answer just drops it from the list.
"""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from typing import Any

from martians_sim.compiled.jit import Indexes
from martians_sim.games.first_martians.by_hand.person import Menu, Person
from martians_sim.games.first_martians.charts.board import Placed
from martians_sim.games.first_martians.cohort import Cohort, Decider, Question
from martians_sim.games.first_martians.crews.python.hub_view import Hub
from martians_sim.games.first_martians.crews.python.jobs import Job
from martians_sim.games.first_martians.engine import MissionEngine
from martians_sim.games.first_martians.narration.narrator import Narrator
from martians_sim.games.first_martians.playback_builder import SolRecorder, without_boards
from martians_sim.games.first_martians.position_writer import PositionWriter
from martians_sim.games.first_martians.scenario.lowering import Lowered
from martians_sim.games.first_martians.scenario.model import Mission
from martians_sim.games.playback import Playback
from martians_sim.games.positions import WrittenPosition

Answer = Sequence[Job] | Sequence[int]


@dataclass(frozen=True)
class Turn:
    """A decision that the game waits for: the `hub` in which to place pawns, or else a `menu`."""

    asked: Hub | Menu
    placed: Placed
    """The pawns on the board, once the sol's plan has been given."""
    position: WrittenPosition
    """The last point from which the game could be played on."""

    @property
    def hub(self) -> Hub:
        return self.asked if isinstance(self.asked, Hub) else self.asked.hub


@dataclass(frozen=True)
class Progress:
    """A game as far as its answers take it."""

    playback: Playback
    news: list[str]
    """The replay's lines since the last plan was given."""
    turn: Turn | None
    """None once it is over."""


class _Unanswered(BaseException):
    """The answers have run out. An Exception would be reported as a bug in the crew."""

    def __init__(self, asked: Hub | Menu) -> None:
        self.asked = asked


class _ScriptedPerson(Person):
    """Repeats the answers given so far."""

    def __init__(self, mission: Mission) -> None:
        super().__init__(mission)
        self.start((), [])

    def start(self, answers: Sequence[Answer], log: list[str]) -> None:
        self._answers: Iterator[Answer] = iter(answers)
        self._log, self.lines_seen = log, 0

    def _next(self, asked: Hub | Menu) -> list[Any]:
        if (answer := next(self._answers, None)) is None:
            raise _Unanswered(asked)
        return list(answer)

    def plan(self, hub: Hub) -> list[Job]:
        plan, self.lines_seen = self._next(hub), len(self._log)
        return plan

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

    def after(self, answers: Sequence[Answer]) -> Progress:
        narrator, recorder = Narrator(self._lowered), SolRecorder(self._lowered)
        writer, log, turn = PositionWriter(self._lowered), narrator.log, None
        self._person.start(answers, log)
        handover = _Handover(self._engine.seat(), self._seat_person(), self.sol)
        try:
            ending = self._engine.story(*self._game, handover, narrator, recorder, writer).log[-1]
        except _Unanswered as stop:
            ending, turn = "", Turn(stop.asked, recorder.placed, writer.latest())
        playback = self._engine.playback_builder.playback(self._game[1], recorder, log, ending)
        seen = self._person.lines_seen or log.index(f"Sol {self.sol}")
        return Progress(playback, without_boards(log[seen:]), turn)
