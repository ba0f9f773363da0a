"""Telling one game as it is played."""

from typing import Any

from martians_sim.games.first_martians.narration.board import board_lines
from martians_sim.games.first_martians.narration.notes import HEADINGS, Sentences
from martians_sim.games.first_martians.rules.codes import Note
from martians_sim.games.first_martians.scenario.lowering import Lowered
from martians_sim.games.first_martians.table import Onlooker, Table
from martians_sim.games.first_martians.view import state_of

_TITLES = {
    "EVENT": "Event phase",
    "MORALE": "Morale phase",
    "PRODUCTION": "Production phase",
    "PLANNING": "Action phase",
    "MALFUNCTION": "Malfunction phase",
    "CLEAN_UP": "Clean-up",
}


class Narrator(Onlooker):
    """Follows a table of one game. A phase in which nothing happens gets no heading."""

    def __init__(self, lowered: Lowered) -> None:
        self.log: list[str] = []
        self.sols: list[dict[str, Any]] = []
        self._lowered = lowered
        self._title: str | None = None
        self._indent = 4

    def phase_begins(self, table: Table, sol: int, phase: str) -> None:
        if not self.log:
            table.rules[0].journal.narrating = True
            self.log.append("Set-up")
            self._show_board(table, indent=2)
        if phase == "EVENT":
            self.log += ["", f"Sol {sol}"]
        if phase in _TITLES:
            self._title, self._indent = _TITLES[phase], 4

    def step_ends(self, table: Table) -> None:
        journal = table.rules[0].journal
        if not journal.memo_count:
            return
        self._head()
        sentences = Sentences(self._lowered, table.games[0])
        for memo in journal.memos[: journal.memo_count]:
            note = Note(memo.note)
            sentence = sentences.of(note, [int(figure) for figure in memo.figures])
            self.log.append(" " * (4 if note in HEADINGS else self._indent) + sentence)
            self._indent = 6 if note in HEADINGS else self._indent
        journal.memo_count = 0

    def remark(self, lines: list[str]) -> None:
        """Add lines that come from no rule."""
        self._head()
        self.log += [f"    {line}" for line in lines]

    def _head(self) -> None:
        if self._title:
            self.log.append(f"  {self._title}")
            self._title = None

    def sol_ends(self, table: Table, sol: int) -> None:
        self.log.append(f"  End of sol {sol}")
        self.sols.append(self._show_board(table, indent=4))

    def _show_board(self, table: Table, indent: int) -> dict[str, Any]:
        state = state_of(table.games[0], self._lowered)
        self.log += [" " * indent + line for line in board_lines(state, self._lowered.mission)]
        return state
