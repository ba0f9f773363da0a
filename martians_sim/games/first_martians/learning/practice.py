"""Practice games: how many may be played, and racing playbooks on them."""

from collections.abc import Sequence
from functools import cached_property

import numpy as np
from numpy.typing import NDArray

from martians_sim.compiled.luck import key_of
from martians_sim.games.first_martians.crews.briefing import Briefing
from martians_sim.games.first_martians.crews.mind import STYLES
from martians_sim.games.first_martians.crews.playbook import BY_THE_BOOK, Playbook, Title
from martians_sim.games.first_martians.learning.dials import Dials, Setting, random_bits
from martians_sim.games.first_martians.learning.trial import Trial, trial

_COHORT = 1024  # games played side by side: few enough to stop soon
_FIRST_LOOK = 200
_SHORTEST = 7  # sols: a shorter game is not much quicker to deal and to score


class Practice:
    """Deals fresh games on every call. Practices with different `names` share no luck."""

    def __init__(self, briefing: Briefing, sols: int, *names: object) -> None:
        self.briefing = briefing
        self._first = key_of(*names) >> 8  # with room to count upwards
        self._dealt, self._sols = self._first + _FIRST_LOOK, int(sols / briefing.bulk)
        self.fewest_games = self._sols // briefing.lowered.mission.sols
        """That those sols allow, if every game lasts to the end."""
        self.has_won = False
        """Whether any playbook has yet won a game side by side."""

    @cached_property
    def first_look(self) -> Trial:
        games = min(_FIRST_LOOK, self._for_a_look)
        return trial(self.briefing, self.briefing.styles(BY_THE_BOOK), self._first, games)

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

    def side_by_side(self, playbooks: Sequence[Playbook], games: int) -> Trial:
        """Every playbook on the same games."""
        first, rows = self.deal(games), []
        for top in range(0, len(playbooks), STYLES):
            styles = self.briefing.styles(*playbooks[top : top + STYLES])
            size = _COHORT // len(styles.factors)
            parts = ((first + done, min(size, games - done)) for done in range(0, games, size))
            rows.append([trial(self.briefing, styles, *part) for part in parts])
        trials = [each for row in rows for each in row]
        self.has_won |= any(each.wins.any() for each in trials)
        return Trial(
            np.block([[each.scores for each in row] for row in rows]),
            np.block([[each.wins for each in row] for row in rows]),
            sum(each.sols for each in trials),
            np.sum([each.uses for each in trials], axis=0),
        )

    def best_of(self, playbooks: Sequence[Playbook], games: int) -> Playbook:
        """The one that scores most, when so many games are shared among them."""
        scores = self.side_by_side(playbooks, max(1, games // len(playbooks))).scores
        return playbooks[int(scores.sum(axis=1).argmax())]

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

        def play(first: int) -> tuple[NDArray[np.int64], int]:
            bits = random_bits(first, STYLES // 2 * dials.count).reshape(-1, dials.count)
            signs = 2 * (bits % 2) - 1
            tried = dials.styles(np.concatenate([setting + signs * turns, setting - signs * turns]))
            more, less = np.split(trial(self.briefing, tried, first, games).scores.sum(axis=1), 2)
            return (more - less) @ signs, int(np.square(more - less).sum())

        totals, squares = zip(*(play(self.deal(games)) for _ in range(cohorts)), strict=True)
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
