"""Writes the replay of one game as it is played."""

from typing import Any

from martians_sim.games.first_martians.cohort import Cohort, Observer
from martians_sim.games.first_martians.narration.board import board_lines
from martians_sim.games.first_martians.narration.notes import HEADINGS, Sentences
from martians_sim.games.first_martians.rules.codes import Note, Wait
from martians_sim.games.first_martians.scenario.lowering import Lowered
from martians_sim.games.first_martians.scenario.model import Mission
from martians_sim.games.first_martians.view import state_of
from martians_sim.words import counted, unbroken

_TITLES = {
    "EVENT": "Event phase",
    "MORALE": "Morale phase",
    "PRODUCTION": "Production phase",
    "PLANNING": "Action phase",
    "MALFUNCTION": "Malfunction phase",
    "CLEAN_UP": "Clean-up",
}


class Narrator(Observer):
    """Logs a cohort's only game. A phase in which nothing happens gets no heading."""

    def __init__(self, lowered: Lowered) -> None:
        self.log: list[str] = []
        self.sols: list[dict[str, Any]] = []
        self._lowered = lowered
        self._title: str | None = None
        self._indent = 4
        self._card: int | None = None
        """The card or choice last named in the log. Another's effects may be queued under it."""
        self._follow_up = ""
        """A follow-up's sentence, held back because it reads best after its card's effects."""

    def phase_begins(self, cohort: Cohort, sol: int, phase: str) -> None:
        is_first = not self.log
        if is_first:
            cohort.rules[0].journal.narrating = True
            self.log += [
                "Position" if self._lowered.mission.position else "Set-up",
                f"  {_crew(self._lowered.mission)}",
            ]
            self._show_board(cohort, indent=2)
        if phase == "EVENT" or is_first:
            self.log += ["", f"Sol {sol}"]
        if phase in _TITLES:
            self._title, self._indent = _TITLES[phase], 4

    def step_ends(self, cohort: Cohort) -> None:
        journal, game = cohort.rules[0].journal, cohort.games[0]
        if journal.memo_count:
            sentences = Sentences(self._lowered, game)
            for memo in journal.memos[: journal.memo_count]:
                self._tell(Note(memo.note), [int(figure) for figure in memo.figures], sentences)
            journal.memo_count = 0
        if not (
            game.outcome
            or (game.pending_count and game.pending[game.pending_count - 1].kind != Wait.CHOICES)
        ):
            self._tell_follow_up()

    def _tell(self, note: Note, figures: list[int], sentences: Sentences) -> None:
        if note is Note.EFFECT_OF and self._card in (None, figures[0]):
            return
        if not (sentence := sentences.of(note, figures)):
            return
        if note in (Note.CARD, Note.EFFECT_OF) or (note is Note.CHOICE and self._card is not None):
            self._card = figures[0]
        elif note in HEADINGS:
            self._card = None
        if note is Note.FOLLOW_UP_SET:
            self._follow_up = sentence
        elif note is Note.STRIKES:
            self._tell(Note.EFFECT_OF, figures, sentences)
            self._tell_follow_up()
            self._write(6, sentence)
        elif note in HEADINGS:
            self._tell_follow_up()
            self._write(4, sentence)
            self._indent = 6
        else:
            self._write(self._indent, sentence)

    def _tell_follow_up(self) -> None:
        if self._follow_up:
            self._write(6, self._follow_up)
            self._follow_up = ""

    def remark(self, lines: list[str]) -> None:
        """Add lines that come from no rule."""
        for line in lines:
            self._write(4, line)

    def _write(self, indent: int, line: str) -> None:
        if self._title:
            self.log.append(f"  {self._title}")
            self._title = None
        self.log.append(" " * indent + unbroken(line))

    def sol_ends(self, cohort: Cohort, sol: int) -> None:
        self.log.append(f"  End of sol {sol}")
        self.sols.append(self._show_board(cohort, indent=4))

    def _show_board(self, cohort: Cohort, indent: int) -> dict[str, Any]:
        state = state_of(cohort.games[0], self._lowered)
        lines = board_lines(state, self._lowered.mission, int(cohort.games[0].bay_tokens))
        self.log += [" " * indent + unbroken(line) for line in lines]
        return state


def _crew(mission: Mission) -> str:
    with_machines = f" and {counted(mission.machines, 'machine')}" if mission.machines else ""
    astronauts = counted(mission.astronauts, "astronaut")
    if any(mission.crew):
        astronauts += f" ({', '.join(role.name if role else 'no role' for role in mission.crew)})"
    return f"{astronauts}{with_machines}, for {counted(mission.sols, 'sol')}"
