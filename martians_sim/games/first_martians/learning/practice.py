"""Practice games: who plays them, how many may be played, and racing playbooks on them."""

from collections.abc import Callable, Iterable, Sequence
from concurrent.futures import Executor
from functools import cached_property
from typing import TypeVar

import numpy as np
from numpy.typing import NDArray

from martians_sim.cancelling import result_of
from martians_sim.games.first_martians.crews.briefing import Briefing
from martians_sim.games.first_martians.crews.mind import STYLES
from martians_sim.games.first_martians.crews.playbook import BY_THE_BOOK, Playbook, Title
from martians_sim.games.first_martians.learning.dials import Dials, Setting, random_bits
from martians_sim.games.first_martians.learning.trial import Trial, trial

T = TypeVar("T")
_COHORT = 1024  # games played side by side: few enough to share out, and to stop soon
_FIRST_LOOK = 200
_SHORTEST = 7  # sols: a shorter game is not much quicker to deal and to score


class Practice:
    """Deals fresh games on every call. How they are shared among threads changes no result."""

    def __init__(
        self,
        briefing: Briefing,
        sols: int,
        threads: Executor,
        progress: Callable[[int, int], None] | None = None,
    ) -> None:
        self.briefing = briefing
        self._threads, self._progress = threads, progress
        self._dealt = _FIRST_LOOK + sols  # a longer practice repeats no game of a shorter one
        self._played, self._sols = 0, int(sols / briefing.bulk)
        self.fewest_games = self._sols // briefing.lowered.mission.sols
        """That those sols allow, if every game lasts to the end."""
        self.has_won = False
        """Whether any playbook has yet won a game side by side."""

    @cached_property
    def first_look(self) -> Trial:
        games = min(_FIRST_LOOK, self._for_a_look)
        return trial(self.briefing, self.briefing.styles(BY_THE_BOOK), 0, games)

    @property
    def _for_a_look(self) -> int:
        return max(8, self.fewest_games // 20)

    @cached_property
    def games(self) -> int:
        """About how many games the sols come to."""
        return int(self._sols / max(_SHORTEST, self.first_look.sols / self.first_look.wins.size))

    def deal(self, games: int) -> int:
        """The number of the first of so many games that have not been seen."""
        self._dealt += games
        return self._dealt - games

    def each(self, work: Callable[..., T], orders: Iterable[tuple[int, ...]]) -> list[T]:
        """Do the work for each order, whose last figure is the games that it plays."""
        waiting = [(self._threads.submit(work, *order), order[-1]) for order in orders]
        results = []
        for future, games in waiting:
            results.append(result_of(future))
            self._played += games
            if self._progress:
                self._progress(self._played, max(self._played, self.games))
        return results

    def side_by_side(self, playbooks: Sequence[Playbook], games: int) -> Trial:
        """Every playbook on the same games."""
        first, cohorts = self.deal(games), 2 * -(-len(playbooks) * games // (2 * _COHORT))
        bands = [playbooks[top : top + STYLES] for top in range(0, len(playbooks), STYLES)]
        styles = [self.briefing.styles(*band) for band in bands]
        size = -(-games // -(-cohorts // len(bands)))

        def play(band: int, start: int, count: int, _: int) -> Trial:
            return trial(self.briefing, styles[band], first + start, count)

        parts = [(start, min(size, games - start)) for start in range(0, games, size)]
        orders = [(n, *part, part[1] * len(band)) for n, band in enumerate(bands) for part in parts]
        trials = self.each(play, orders)
        self.has_won |= any(each.wins.any() for each in trials)
        rows = [trials[top : top + len(parts)] for top in range(0, len(trials), len(parts))]
        return Trial(
            np.block([[each.scores for each in row] for row in rows]),
            np.block([[each.wins for each in row] for row in rows]),
            sum(each.sols for each in trials),
            np.sum([each.uses for each in trials], axis=0),
        )

    def always_wins(self, playbook: Playbook) -> bool:
        return bool(
            self.side_by_side([playbook], min(2 * _FIRST_LOOK, self._for_a_look)).wins.all()
        )

    def uses(self, playbook: Playbook, games: int = 2 * _FIRST_LOOK) -> dict[Title, float]:
        """How often in a game each action that is not barred is tried."""
        uses, games = dict.fromkeys(self.briefing.titles, 0.0), min(games, self._for_a_look)
        counts = self.side_by_side([playbook], games).uses
        for title, count in zip(self.briefing.titles, counts.tolist(), strict=True):
            uses[title] += count / games
        return {title: count for title, count in uses.items() if not playbook.on(title).never}

    def slopes(
        self, dials: Dials, setting: Setting, turns: Setting | float, cohorts: int, games: int
    ) -> Setting:
        """Each dial's slope in standard errors, from mirrored turns of all the dials at once."""

        def play(first: int, _: int) -> tuple[NDArray[np.int64], int]:
            bits = random_bits(first, STYLES // 2 * dials.count).reshape(-1, dials.count)
            signs = 2 * (bits % 2) - 1
            tried = dials.styles(np.concatenate([setting + signs * turns, setting - signs * turns]))
            more, less = np.split(trial(self.briefing, tried, first, games).scores.sum(axis=1), 2)
            return (more - less) @ signs, int(np.square(more - less).sum())

        orders = [(self.deal(games), STYLES * games) for _ in range(cohorts)]
        totals, squares = zip(*self.each(play, orders), strict=True)
        slopes: Setting = sum(totals) / np.sqrt(max(1, sum(squares)))
        return slopes

    def race(
        self, holder: Playbook, rivals: Sequence[Playbook], games: int
    ) -> list[tuple[int, float]]:
        """The rivals that end clearly ahead of the holder, best first, each with its lead.

        There are three heats. Each takes a third of the games, and keeps the best quarter.
        """
        left, leads = list(range(len(rivals))), np.zeros((len(rivals), 0), np.int64)
        for heat in range(3):
            if not left:
                return []
            each = max(4, games // (3 * (len(left) + 1)))
            scores = self.side_by_side([holder, *(rivals[n] for n in left)], each).scores
            leads = np.hstack([leads, scores[1:] - scores[0]])
            # A rival that has never yet played differently is not worth a place in the next heat.
            order = [n for n in np.argsort(-leads.sum(axis=1), kind="stable") if leads[n].any()]
            order = order[: max(3, len(left) // 4)] if heat < 2 else order
            left, leads = [left[n] for n in order], leads[order]
        return [(n, lead.mean()) for n, lead in zip(left, leads, strict=True) if _is_clear(lead)]


def _is_clear(leads: NDArray[np.int64]) -> bool:
    """By one and a half standard errors. Whole numbers keep it the same on every machine."""
    total, squares = int(leads.sum()), int(np.square(leads).sum())
    return total > 0 and 4 * total**2 > 9 * squares
