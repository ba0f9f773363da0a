"""Builds a game's `Playback`: the board after each sol, and the chance of winning from there."""

from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass
from itertools import takewhile

import numpy as np

from martians_sim.compiled.records import Records
from martians_sim.estimates import Estimate, share
from martians_sim.games.first_martians.by_hand.person import goals
from martians_sim.games.first_martians.charts.board import Board, Placed
from martians_sim.games.first_martians.cohort import Cohort, Decider, Observer
from martians_sim.games.first_martians.endings import CLOSENESS
from martians_sim.games.first_martians.rollouts import roll_out
from martians_sim.games.first_martians.rules.codes import Outcome
from martians_sim.games.first_martians.rules.state import Game
from martians_sim.games.first_martians.scenario.lowering import Lowered
from martians_sim.games.playback import Frame, Playback
from martians_sim.games.protocol import Chunk

_MOST_COPIES, _FEWEST_COPIES = 400, 20
_EFFORT = 60_000
"""A budget for rollouts times sols squared, which a playback's cost grows with: about a second."""
_CANDIDATES = 16


@dataclass(frozen=True)
class _Snapshot:
    sol: int
    game: Records[Game]
    placed: Placed


class SolRecorder(Observer):
    """Copies a cohort's only game at set-up and after each sol, with the pawns that were placed."""

    def __init__(self, lowered: Lowered) -> None:
        self.snapshots: list[_Snapshot] = []
        self._lowered = lowered
        self.placed = Placed(lowered)
        """The plan of the sol that is being played."""
        self._is_placing = False

    def phase_begins(self, cohort: Cohort, sol: int, phase: str) -> None:
        if not self.snapshots:
            self.snapshots.append(_Snapshot(sol - 1, cohort.games.copy(), self.placed))
        self._is_placing = phase == "ACTION"

    def step_ends(self, cohort: Cohort) -> None:
        if self._is_placing:  # the phase's first step has just set each job's `host`
            game, self._is_placing = cohort.games[0], False
            self.placed = Placed(self._lowered, game.jobs[: game.job_count])

    def sol_ends(self, cohort: Cohort, sol: int) -> None:
        self.snapshots.append(_Snapshot(sol, cohort.games.copy(), self.placed))
        self.placed = Placed(self._lowered)


class PlaybackBuilder:
    """Turns snapshots into frames. `pace` is the crew's speed, where 1 is that of a fast crew."""

    def __init__(self, lowered: Lowered, seat: Callable[[], Decider], pace: float) -> None:
        self._lowered, self._seat = lowered, seat
        copies = int(min(_MOST_COPIES, _EFFORT / lowered.mission.sols**2) * min(1, pace))
        self.copies = max(_FEWEST_COPIES, copies)
        self._chances: dict[bytes, Estimate] = {}

    def playback(
        self, number: int, recorder: SolRecorder, log: Sequence[str], ending: str
    ) -> Playback:
        aims = [f"    {goal}" for goal in goals(self._lowered.mission, ())]
        frames = [
            Frame(
                snapshot.sol,
                f"Sol {snapshot.sol}" if index else log[0],
                Board(self._lowered, snapshot.game[0], snapshot.placed).whole(),
                _lines_of(log, snapshot.sol) if index else [log[1], *aims],
                self._chance(snapshot),
            )
            for index, snapshot in enumerate(recorder.snapshots)
        ]
        return Playback(number, frames, ending)

    def _chance(self, snapshot: _Snapshot) -> Estimate:
        if (outcome := snapshot.game[0].outcome) != Outcome.PLAYING:
            return Estimate(*[float(outcome == Outcome.WON)] * 3)
        if (key := snapshot.game.array.tobytes()) not in self._chances:
            rules = self._lowered.rules.copy()
            wins = roll_out(snapshot.game, rules, self._seat(), snapshot.sol + 1, self.copies)
            self._chances[key] = share(int(wins.sum()), self.copies)
        return self._chances[key]


def without_boards(log: Iterable[str]) -> list[str]:
    """A replay's lines, without the board that it lists at the end of each sol."""
    lines, is_board = [], False
    for line in log:
        is_board = line.startswith("  End of sol ") or (is_board and line.startswith(" "))
        lines += [line] * (not is_board)
    return lines


def _lines_of(log: Sequence[str], sol: int) -> list[str]:
    return without_boards(takewhile(bool, log[log.index(f"Sol {sol}") + 1 :]))


def notable_wins(chunk: Chunk, chances: Callable[[int], list[int]], copies: int) -> dict[str, int]:
    """The game numbers of a narrow win and of a comeback, if the chunk has them.

    `chances` gives a game's winning rollouts from set-up and from each sol. With fewer `copies`,
    fewer games are tried for a comeback.
    """
    columns = chunk.columns
    wins = np.flatnonzero(columns["won"])
    is_narrow = columns["closeness"][wins] == CLOSENESS.index("narrow win")
    closest = wins[np.lexsort((-columns["most_wounds"][wins].astype(int), ~is_narrow))]
    numbers = columns["game"][closest[: _CANDIDATES * copies // _MOST_COPIES + 2]].tolist()
    found = {}
    rows = {number: chances(number) for number in numbers[1:]}
    opening = np.mean([row[0] for row in rows.values()] or [0])
    # As in `learn`, a game is behind once it has less than half the chance that it began with.
    behind = {
        number: min(row[1:])
        for number, row in rows.items()
        if min(row[1:], default=opening) < opening / 2
    }
    if is_narrow.any():
        found["a narrow win"] = numbers[0]
    if behind:
        found["a comeback"] = min(behind, key=behind.__getitem__)
    return found
