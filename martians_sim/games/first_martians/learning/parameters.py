"""A playbook's figures as one vector, scaled so that all its axes matter about equally."""

from collections.abc import Sequence
from dataclasses import replace

import numpy as np
from numpy.typing import NDArray

from martians_sim.games.first_martians.crews.domain import Domain, Policies
from martians_sim.games.first_martians.crews.playbook import USUAL, Advice, Playbook, Title
from martians_sim.games.first_martians.crews.weights import HABITS, NAMES

Setting = NDArray[np.float64]

_HABIT, _WEIGHT, _NERVE = 0.36, 0.3, 0.5  # steps in a logarithm
_BONUS, _TREND = 0.45, 0.45  # and in worth, for each pawn that the action takes
_HABITS = [NAMES.index(name) for name in HABITS]


class Parameters:
    """The habits, and four figures for each of some actions. All at 0 is the playbook `start`."""

    def __init__(self, domain: Domain, start: Playbook, titles: Sequence[Title]) -> None:
        self._start, self._titles, self._at_rest = start, domain.titles, domain.policies(start)
        self.count = len(HABITS) + 4 * len(titles)
        self._actions = [number for number, title in enumerate(self._titles) if title in titles]
        self._slots = [titles.index(self._titles[number]) for number in self._actions]
        self._pawns = np.array([pawns_for(domain, self._titles[n]) for n in self._actions])
        self._rolls = domain.lowered.rules.array[0]["actions"]["rolls"][self._actions]

    def policies(self, settings: Setting) -> Policies:
        """For each row of settings."""
        factors = self._at_rest.factors.repeat(len(settings), axis=0)
        factors[:, _HABITS] = _turned(factors[:, _HABITS], _HABIT * settings[:, : len(HABITS)])
        advice = self._at_rest.advice.repeat(len(settings), axis=0)
        turns = settings[:, len(HABITS) :].reshape(len(settings), -1, 4)[:, self._slots]
        bonus, trend, weight, nerve = np.moveaxis(turns, 2, 0)
        never, early, late, old_weight, old_nerve = np.moveaxis(advice[:, self._actions], 2, 0)
        turned = (
            never,
            np.round(early + self._pawns * (_BONUS * bonus - _TREND * trend), 1),
            np.round(late + self._pawns * (_BONUS * bonus + _TREND * trend), 1),
            _turned(old_weight, _WEIGHT * weight),
            _turned(old_nerve, _NERVE * nerve * self._rolls),
        )
        advice[:, self._actions] = np.stack(turned, axis=2)
        routes = self._at_rest.routes.repeat(len(settings))
        return self._at_rest._replace(factors=factors, advice=advice, routes=routes)

    def playbook(self, setting: Setting) -> Playbook:
        policies = self.policies(setting[None])
        habits = zip(HABITS, policies.factors[0, _HABITS].tolist(), strict=True)
        advice = dict(self._start.advice)
        for number in self._actions:
            figures = (policies.advice[0, number, 1:] + 0.0).tolist()  # never -0.0
            advice[self._titles[number]] = Advice(False, *figures)
        return replace(
            self._start,
            habits={name: factor for name, factor in habits if factor != 1},
            advice={title: each for title, each in advice.items() if each != USUAL},
        )


def pawns_for(domain: Domain, title: Title) -> int:
    return max(1, domain.lowered.options[domain.titles.index(title)].task.pawns)


def _turned(factors: Setting, turns: Setting) -> Setting:
    """Rounded, so that a playbook reads well, and is the same whatever computed the power."""
    return np.clip(np.round(factors * np.exp(turns), 2), 0.01, 100)
