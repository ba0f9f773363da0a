"""Plays a record through the rules, move by move."""

import re
from itertools import takewhile

from martians_sim.files.validation import Finding
from martians_sim.games.gaia_frontiers.narration import Narrator
from martians_sim.games.gaia_frontiers.referee.notation import read_line
from martians_sim.games.gaia_frontiers.referee.position import starting_state
from martians_sim.games.gaia_frontiers.rules import rounds, scoring, turns
from martians_sim.games.gaia_frontiers.rules.moves import Answer, Illegal, MainAction, Move
from martians_sim.games.gaia_frontiers.rules.player import Player
from martians_sim.games.gaia_frontiers.scenario.model import Frontiers
from martians_sim.games.gaia_frontiers.scenario.record import Record
from martians_sim.games.scoresheet import Scoresheet
from martians_sim.words import listed

_ROUND = re.compile(r"\s*round\s*([0-9]{1,3})\s*", re.IGNORECASE)

Entry = tuple[int, Move] | int
"""Either a seat and its move, or the number of a `round N` line."""


class RecordedGame:
    """A played record. `findings` holds every unreadable line, or else the first illegal move."""

    def __init__(self, spec: Frontiers, record: Record) -> None:
        self.state, self.findings = starting_state(spec, record)
        self._log: list[str] = []
        self._narrator = Narrator(self.state, self._log.append)
        entries = self._read(record.moves)
        if not self.findings:
            self._begin_round(with_income=record.income)
            self._follow(record.moves, entries)

    def _read(self, lines: list[str]) -> list[Entry]:
        names = [player.name for player in self.state.players]
        entries: list[Entry] = []
        for number, line in enumerate(lines):
            try:
                if marker := _ROUND.fullmatch(line):
                    entries.append(int(marker[1]))
                else:
                    entries.append(read_line(line, names, self.state.book))
            except (ValueError, Illegal) as error:
                self._refuse(number, line, error)
        return entries

    def _refuse(self, number: int, line: str, error: Exception) -> None:
        self.findings.append(Finding(("record", "moves", number), f'"{line.strip()}": {error}'))

    def _follow(self, lines: list[str], entries: list[Entry]) -> None:
        for number, (line, entry) in enumerate(zip(lines, entries, strict=True)):
            try:
                if isinstance(entry, int):
                    self._must_be_in_round(entry)
                else:
                    self._play(self.state.players[entry[0]], entry[1], line.strip())
            except Illegal as illegal:
                self._refuse(number, line, illegal)
                return
            self._take_free_power(entries[number + 1 :])

    def _must_be_in_round(self, number: int) -> None:
        state = self.state
        if number != state.round:
            waiting = listed(player.name for player in state.waiting)
            rest = f", with {waiting} still to pass" if waiting else ", the last"
            raise Illegal(1, f"it is round {state.round}{rest}.")

    def _play(self, player: Player, move: Move, line: str) -> None:
        state = self.state
        turns.play(state, player, move)
        self._narrator.move(player, line)
        if not state.waiting and not state.is_over:
            self._begin_round()

    def _take_free_power(self, to_come: list[Entry]) -> None:
        """Accept each charge of 1, which is free, unless the record answers it explicitly."""
        state = self.state
        moves = (entry for entry in to_come if not isinstance(entry, int))
        between = takewhile(lambda entry: not isinstance(entry[1], MainAction), moves)
        answering = [state.players[seat] for seat, move in between if isinstance(move, Answer)]
        for rival, power in list(state.offers.items()):
            if power == 1 and rival not in answering:
                self._play(rival, Answer(True), f"{rival.name}: charge (understood)")

    def _begin_round(self, *, with_income: bool = True) -> None:
        rounds.begin_round(self.state, with_income=with_income)
        self._narrator.round_begins()

    def scoresheet(self) -> Scoresheet:
        state = self.state
        scores = [scoring.score(state, player) for player in state.players]
        turn = state.waiting[0].name if state.waiting else None
        facts = {"round": state.round, "is_over": state.is_over, "turn": turn}
        if state.is_over:
            return Scoresheet("vp", scores, log=self._log, facts=facts)
        no_winner = f"The game is not over: it is round {state.round}, and the turn of {turn}."
        final = listed(
            f"{sum(line.points for line in scoring.final_scoring(state, each))}vp for {each.name}"
            for each in state.players
        )
        offers = state.offers.items()
        findings = [f"{rival.name} may still charge {pw}pw. [GF-8]" for rival, pw in offers]
        findings.append(
            f"Research and resources score at the end. Now they would add {final}. [GF-9]"
        )
        return Scoresheet("vp", scores, no_winner, self._log, findings, facts)
