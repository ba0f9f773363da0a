"""One game as a film: the board after each sol, and the chance of winning from there."""

from collections import defaultdict
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass

import numpy as np

from martians_sim.compiled.records import Records
from martians_sim.estimates import Estimate, share
from martians_sim.games.films import Film, Frame
from martians_sim.games.first_martians.by_hand.person import goals
from martians_sim.games.first_martians.charts.board import Pawns, board
from martians_sim.games.first_martians.cohort import Cohort, Decider, Observer
from martians_sim.games.first_martians.endings import CLOSENESS
from martians_sim.games.first_martians.rules import hub
from martians_sim.games.first_martians.rules.codes import Outcome
from martians_sim.games.first_martians.rules.state import Game
from martians_sim.games.first_martians.scenario.lowering import Lowered
from martians_sim.games.first_martians.turning_point import wins_from
from martians_sim.games.first_martians.view import state_of
from martians_sim.games.protocol import Chunk

_MOST_COPIES, _FEWEST_COPIES = 400, 20
_EFFORT = 60_000
"""Copies times the square of the sols: about a second's play for a quick crew."""
_CANDIDATES = 16


@dataclass(frozen=True)
class _Still:
    sol: int
    game: Records[Game]
    pawns: Pawns


class Camera(Observer):
    """Follows a cohort of one game."""

    def __init__(self, lowered: Lowered) -> None:
        self.stills: list[_Still] = []
        self._lowered = lowered
        self._pawns: Pawns = {}
        self._is_placing = False
        self._cohort: Cohort | None = None

    @property
    def game(self) -> Game:
        """As it stands now."""
        assert self._cohort
        return self._cohort.games[0]

    def phase_begins(self, cohort: Cohort, sol: int, phase: str) -> None:
        if self._cohort is None:
            self._cohort = cohort
            self.stills.append(_Still(sol - 1, cohort.games.copy(), {}))
        self._is_placing = phase == "ACTION"

    def step_ends(self, cohort: Cohort) -> None:
        if self._is_placing:  # the phase's first step has just found each job its facility
            game, self._is_placing = cohort.games[0], False
            jobs = game.jobs[: game.job_count]
            self._pawns = pawns_of(self._lowered, ((j.host, j.leader, j.pawns) for j in jobs))

    def sol_ends(self, cohort: Cohort, sol: int) -> None:
        self.stills.append(_Still(sol, cohort.games.copy(), self._pawns))
        self._pawns = {}


def pawns_of(lowered: Lowered, jobs: Iterable[tuple[int, int, int]]) -> Pawns:
    """From each job's facility, leader and pawns."""
    placed: dict[str | None, list[int | None]] = defaultdict(list)
    for facility, leader, pawns in jobs:
        key = None if facility == hub.NONE else lowered.base.keys[facility]
        placed[key] += [int(leader), *[None] * (pawns - 1)][:pawns]
    return placed


class Projector:
    """Turns what a camera saw into frames. `pace` is the crew's speed, as a share of the usual."""

    def __init__(self, lowered: Lowered, seat: Callable[[], Decider], pace: float) -> None:
        self._lowered, self._seat = lowered, seat
        copies = int(min(_MOST_COPIES, _EFFORT / lowered.mission.sols**2) * min(1, pace))
        self.copies = max(_FEWEST_COPIES, copies)
        self._chances: dict[bytes, Estimate] = {}

    def film(self, number: int, camera: Camera, log: Sequence[str], ending: str) -> Film:
        aims = [f"    {goal}" for goal in goals(self._lowered.mission, ())]
        frames = [
            Frame(
                still.sol,
                f"Sol {still.sol}" if index else log[0],
                board(self._lowered.mission, state_of(still.game[0], self._lowered), still.pawns),
                lines_of(log, still.sol) if index else [log[1], *aims],
                self._chance(still),
            )
            for index, still in enumerate(camera.stills)
        ]
        return Film(number, frames, ending)

    def _chance(self, still: _Still) -> Estimate:
        if (outcome := still.game[0].outcome) != Outcome.PLAYING:
            return Estimate(*[float(outcome == Outcome.WON)] * 3)
        if (key := still.game.array.tobytes()) not in self._chances:
            copies = Cohort(
                still.game.copies(np.zeros(self.copies, int)), self._lowered.rules.copy()
            )
            wins = wins_from(copies, self._seat(), still.sol + 1, self.copies)
            self._chances[key] = share(int(wins.sum()), self.copies)
        return self._chances[key]


def lines_of(log: Sequence[str], sol: int) -> list[str]:
    """What a replay says of one sol, less the board at its end."""
    lines = list(log[log.index(f"Sol {sol}") + 1 :])
    return lines[: lines.index(end)] if (end := f"  End of sol {sol}") in lines else lines


def thrillers(chunk: Chunk, chances: Callable[[int], list[int]], copies: int) -> dict[str, int]:
    """`chances` gives, for a game's number, its copies that win from set-up and from each sol.

    The fewer `copies` a film can afford, the fewer games are tried for a comeback.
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
