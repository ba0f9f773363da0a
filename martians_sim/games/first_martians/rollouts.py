"""A game's chance of a win at each sol, estimated by playing copies on with fresh luck."""

from collections.abc import Callable

import numpy as np
from numpy.typing import NDArray

from martians_sim.compiled.records import Records
from martians_sim.games.first_martians.clock import Clock
from martians_sim.games.first_martians.cohort import Cohort, Decider, Observer
from martians_sim.games.first_martians.crews.imagining import imagine
from martians_sim.games.first_martians.rules.codes import Outcome
from martians_sim.games.first_martians.rules.rulebook import Rules
from martians_sim.games.first_martians.rules.state import Game


class _History(Observer):
    """Copies the games at set-up, which is index 0, and at the end of each sol."""

    def __init__(self, dealt: Cohort) -> None:
        # A starting position also fills the sols before it, so that indexes are still sols.
        self.sols = [dealt.games.copy()] * int(dealt.rules[0].first_sol)

    def sol_ends(self, cohort: Cohort, sol: int) -> None:
        self.sols.append(cohort.games.copy())


def _play_through(dealt: Cohort, crew: Decider) -> list[tuple[int, Records[Game]]]:
    history = _History(dealt)
    Clock(Cohort(dealt.games, dealt.rules, history), crew).run()
    return list(enumerate(history.sols))


def turning_points(
    dealt: Cohort, seat: Callable[[], Decider], copies: int, hopeless: int
) -> list[int]:
    """For games that will be lost, the sol after the last with more than `hopeless` wins."""
    decided = np.zeros(len(dealt.games), int)
    # Backwards, since a game that could be won from one sol need not be tried on earlier ones.
    for sol, games in reversed(_play_through(dealt, seat())):
        tried = np.flatnonzero((games.column("outcome") == Outcome.PLAYING) & (decided == 0))
        if len(tried):
            won = roll_out(games.copies(tried), dealt.rules, seat(), sol + 1, copies)
            decided[tried[won.sum(axis=1) > hopeless]] = sol + 1
    return [int(sol) for sol in decided]


def chances(dealt: Cohort, seat: Callable[[], Decider], span: int, copies: int) -> list[list[int]]:
    """The winning copies every `span` sols, in the form that `Inspectable.chances` describes."""
    rows: list[list[int]] = [[] for _ in range(len(dealt.games))]
    for sol, games in _play_through(dealt, seat())[::span]:
        tried = np.flatnonzero(games.column("outcome") == Outcome.PLAYING)
        if len(tried):
            won = roll_out(games.copies(tried), dealt.rules, seat(), sol + 1, copies)
            halves = won.reshape(len(tried), 2, -1).sum(axis=2)
            for game, wins in zip(tried, halves.tolist(), strict=True):
                rows[game] += wins
    ends = (dealt.games.column("outcome") == Outcome.WON).tolist()
    return [[*row, int(end)] for row, end in zip(rows, ends, strict=True)]


def roll_out(
    games: Records[Game], rules: Records[Rules], crew: Decider, sol: int, copies: int
) -> NDArray[np.bool_]:
    """Play copies of each game from the start of `sol`. Return, by game and copy, which won."""
    cohort = Cohort(games.copies(np.repeat(np.arange(len(games)), copies)), rules)
    # `imagine` seeds a copy from `crew_luck`, so this varies both the game's luck and the crew's.
    cohort.games.column("crew_luck")[:] ^= cohort.live % copies + 1
    cohort.apply(imagine, cohort.live)
    Clock(cohort, crew).run(sol)
    won: NDArray[np.bool_] = cohort.games.column("outcome") == Outcome.WON
    return won.reshape(-1, copies)
