"""How games stood, sol by sol: copies of them are played on from each, with fresh luck."""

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


class _Album(Observer):
    """Keeps the games as they stood at set-up, and at the end of each sol."""

    def __init__(self, games: Records[Game], rules: Records[Rules]) -> None:
        self.sols = [games.copy()] * int(rules[0].first_sol)  # a position stands for those before

    def sol_ends(self, cohort: Cohort, sol: int) -> None:
        self.sols.append(cohort.games.copy())


def turning_points(
    games: Records[Game],
    rules: Records[Rules],
    seat: Callable[[], Decider],
    copies: int,
    hopeless: int,
) -> list[int]:
    """For freshly dealt games that will be lost, the sol after the last that ended with hope."""
    album = _Album(games, rules)
    Clock(Cohort(games, rules, album), seat()).run()
    decided = np.zeros(len(games), int)
    # Backwards, since a game that had hope on one sol need not be tried on earlier ones.
    for sol, stood in reversed(list(enumerate(album.sols))):
        tried = np.flatnonzero((stood.column("outcome") == Outcome.PLAYING) & (decided == 0))
        if len(tried):
            cohort = Cohort(stood.copies(np.repeat(tried, copies)), rules)
            decided[tried[wins_from(cohort, seat(), sol + 1, copies).sum(axis=1) > hopeless]] = (
                sol + 1
            )
    return [int(sol) for sol in decided]


def chances(
    games: Records[Game], rules: Records[Rules], seat: Callable[[], Decider], span: int, copies: int
) -> list[list[int]]:
    """For freshly dealt games, what `Observed.chances` gives."""
    album = _Album(games, rules)
    Clock(Cohort(games, rules, album), seat()).run()
    rows: list[list[int]] = [[] for _ in range(len(games))]
    for sol, stood in list(enumerate(album.sols))[::span]:
        tried = np.flatnonzero(stood.column("outcome") == Outcome.PLAYING)
        if len(tried):
            cohort = Cohort(stood.copies(np.repeat(tried, copies)), rules)
            halves = (
                wins_from(cohort, seat(), sol + 1, copies).reshape(len(tried), 2, -1).sum(axis=2)
            )
            for game, wins in zip(tried, halves.tolist(), strict=True):
                rows[game] += wins
    ends = (games.column("outcome") == Outcome.WON).tolist()
    return [[*row, int(won)] for row, won in zip(rows, ends, strict=True)]


def wins_from(cohort: Cohort, crew: Decider, sol: int, copies: int) -> NDArray[np.bool_]:
    """Which of each game's copies win, when played from the start of that sol."""
    # `imagine` draws a copy's luck from `crew_luck`, which a crew should have afresh too.
    cohort.games.column("crew_luck")[:] ^= cohort.live % copies + 1
    cohort.apply(imagine, cohort.live)
    Clock(cohort, crew).run(sol)
    won: NDArray[np.bool_] = cohort.games.column("outcome") == Outcome.WON
    return won.reshape(-1, copies)
