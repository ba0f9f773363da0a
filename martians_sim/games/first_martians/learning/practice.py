"""Practice games: how many may be played, and racing playbooks on them."""

from collections.abc import Sequence
from functools import cached_property

import numpy as np
from numpy.typing import NDArray

from martians_sim.compiled.luck import key_of
from martians_sim.games.first_martians.crews.context import POLICIES
from martians_sim.games.first_martians.crews.domain import Domain
from martians_sim.games.first_martians.crews.imagining import random_bits
from martians_sim.games.first_martians.crews.planning import Planning
from martians_sim.games.first_martians.crews.playbook import BY_THE_BOOK, Playbook, Title
from martians_sim.games.first_martians.learning.parameters import Parameters
from martians_sim.games.first_martians.learning.trial import Trial, trial

_COHORT = 1024  # games played side by side: few enough to stop soon
_FIRST_LOOK = 200
_MOST_TUNED = 40  # actions, the most used first
_GAMES_IN_A_ROUND = 8  # for each change
_PROBE, _STEP = 1.1, 0.55  # in a parameter: to find its slope, and for each standard error of that
_THRESHOLD = 0.95  # standard errors that a slope loses
_PROGRESS = 30  # in score: with less and no win, three rounds are enough
_SHORTEST = 7  # sols: a shorter game is not much quicker to deal and to score


class Practice:
    """Deals fresh games on every call. Practices with different `names` share no luck."""

    def __init__(self, domain: Domain, sols: int, *names: object) -> None:
        self.domain, self._crew = domain, Planning(domain, domain.policies(BY_THE_BOOK))
        self._first = key_of(*names) >> 8  # with room to count upwards
        self._dealt, self._sols = self._first + _FIRST_LOOK, int(sols / domain.bulk)
        self.fewest_games = self._sols // domain.lowered.mission.sols
        """That those sols allow, if every game lasts to the end."""
        self.losses = 1.0
        """The share of its latest games that it lost while tuning a playbook."""
        self.has_won = False
        """Whether any playbook has yet won a game."""

    @cached_property
    def first_look(self) -> Trial:
        games = min(_FIRST_LOOK, self._for_a_look)
        policies = self.domain.policies(BY_THE_BOOK)
        return trial(self.domain, policies, self._first, games, self._crew)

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
        for top in range(0, len(playbooks), POLICIES):
            policies = self.domain.policies(*playbooks[top : top + POLICIES])
            size = _COHORT // len(policies.factors)
            parts = ((first + done, min(size, games - done)) for done in range(0, games, size))
            rows.append([trial(self.domain, policies, *part, self._crew) for part in parts])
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

    def loses(self, playbook: Playbook) -> float:
        """The share of some games."""
        games = min(2 * _FIRST_LOOK, self._for_a_look)
        return float(1 - self.side_by_side([playbook], games).wins.mean())

    def uses(self, playbook: Playbook, games: int = 2 * _FIRST_LOOK) -> dict[Title, float]:
        """How often in a game each action that is not barred is tried."""
        uses, games = dict.fromkeys(self.domain.titles, 0.0), min(games, self._for_a_look)
        counts = self.side_by_side([playbook], games).uses
        for title, count in zip(self.domain.titles, counts.tolist(), strict=True):
            uses[title] += count / games
        return {title: count for title, count in uses.items() if not playbook.on(title).never}

    def tuned(self, start: Playbook, used: float, share: float, hard: float) -> Playbook:
        """An evolution strategy on the habits, and on the actions that are `used` so often.

        Mirrored changes to all of them at once show each one's slope, in standard errors. The
        slopes are summed and soft-thresholded (dual averaging), so luck alone moves little. It
        plays this share of the games if it loses a share of `hard`, and fewer as it loses fewer.
        """
        uses, own = self.uses(start, 100), {a.name for a in self.domain.lowered.mission.actions}
        titles = [title for title in uses if uses[title] >= used or title.name in own]
        titles.sort(key=lambda title: -uses[title])
        parameters = Parameters(self.domain, start, titles[:_MOST_TUNED])
        rounds = max(2, round(share * self.games / (POLICIES * _GAMES_IN_A_ROUND)))
        games = max(1, min(round(share * self.games / (POLICIES * rounds)), _GAMES_IN_A_ROUND))
        slopes, steps = np.zeros(parameters.count), np.linspace(1, 0.5, rounds)
        path, scores = [slopes.copy()], []
        for done, step in enumerate(steps, 1):
            first = self.deal(games)
            signs = 2 * (random_bits(first, POLICIES // 2 * parameters.count) % 2) - 1
            signs = signs.reshape(-1, parameters.count)
            tried = parameters.policies(path[-1] + _PROBE * np.concatenate([signs, -signs]))
            played = trial(self.domain, tried, first, games, self._crew)
            leads = np.subtract(*np.split(played.scores.sum(axis=1), 2))
            slopes += step * (leads @ signs) / np.sqrt(max(1, np.square(leads).sum()))
            threshold = _THRESHOLD * np.sqrt(np.square(steps[:done]).sum())
            path.append(_STEP * np.sign(slopes) * np.maximum(0, np.abs(slopes) - threshold))
            self.losses += (1 - played.wins.mean() - self.losses) / min(done, 2)
            self.has_won |= bool(played.wins.any())
            scores.append(played.scores.mean())
            is_stuck = done > 2 and not self.has_won and scores[-1] < scores[0] + _PROGRESS
            if is_stuck or done / rounds >= self.losses / hard:
                break
        return parameters.playbook(np.mean(path[-1 - len(path) // 6 :], axis=0))

    def race(
        self, incumbent: Playbook, rivals: Sequence[Playbook], games: int
    ) -> list[tuple[int, float]]:
        """The rivals that end clearly ahead of the incumbent, best first, each with its lead.

        Successive halving: each of three heats has a third of the games, and keeps a quarter.
        """
        left, leads = list(range(len(rivals))), np.zeros((len(rivals), 0), np.int64)
        for heat in range(3):
            if not left:
                return []
            each = max(4, games // (3 * (len(left) + 1)))
            scores = self.side_by_side([incumbent, *(rivals[n] for n in left)], each).scores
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
