"""Training the value network by TD(lambda), on practice games with some exploration."""

import math
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from martians_sim.cancelling import check
from martians_sim.compiled.jit import Indexes
from martians_sim.compiled.records import Records
from martians_sim.games.first_martians.clock import Clock
from martians_sim.games.first_martians.cohort import Cohort, Observer, Question
from martians_sim.games.first_martians.crews.domain import Policies
from martians_sim.games.first_martians.crews.imagining import random_bits
from martians_sim.games.first_martians.crews.planning import Planning
from martians_sim.games.first_martians.crews.playbook import Playbook
from martians_sim.games.first_martians.learning import features
from martians_sim.games.first_martians.learning.expert import Expert, variants_of
from martians_sim.games.first_martians.learning.practice import Practice
from martians_sim.games.first_martians.learning.trial import PRACTICE_SEED, put_scores
from martians_sim.games.first_martians.learning.value_network import Network, predict_example, train
from martians_sim.games.first_martians.rules.codes import Outcome

SOLS = 500_000
"""The most of practice, each of which gives one example."""
_HARD, _LEAST = 0.2, 0.15  # the share of games lost from which it plays all; and the least share
_EXPLORATION = 0.4  # the share of sols with another plan than the playbook's
# For each epoch: the learning rate, and lambda. The game's real end is unbiased but noisy, and the
# network's own prediction for the next sol is steady but biased.
_EPOCHS = ((0.02, 1.0), (0.016, 0.5), (0.008, 0.35), (0.003, 0.3))
_MARGINS = (0.003, 0.04, 2.0)  # tried in turn. The last keeps to the playbook in everything.
_PER_VALIDATION_GAME, _VALIDATION_COHORTS = 120, 8  # practice games for each; in so many cohorts
_BETWEEN_CHECKS = 2**16  # examples between chances to be interrupted


class _Exploring(Planning):
    def __init__(self, practice: Practice, variants: Policies, seed: int) -> None:
        super().__init__(practice.domain, variants)
        self._variants, self._seed = len(variants.factors), seed

    def answer(self, question: Question, cohort: Cohort, among: Indexes) -> None:
        policies = cohort.games.column("policy")
        if question is Question.PLAN:
            self._seed += 1
            drawn = random_bits(self._seed, len(among)) % round(self._variants / _EXPLORATION)
            policies[among] = drawn * (drawn < self._variants)
        super().answer(question, cohort, among)
        policies[among] = 0


class _Recorder(Observer):
    def __init__(self) -> None:
        self.sols: list[tuple[Indexes, NDArray[np.void]]] = []
        self._batch = Records.zeros(features.Batch)

    def sol_ends(self, cohort: Cohort, sol: int) -> None:
        self._batch.column("count")[0] = 0
        playing = features.add_to_batch(cohort.games, cohort.live, cohort.rules, self._batch)
        self.sols.append((playing, self._batch.column("examples")[0, : len(playing)].copy()))


class _Episodes(NamedTuple):
    """One cohort's games."""

    sols: list[tuple[Indexes, NDArray[np.void]]]
    """Those still in play at the end of each sol, and their examples."""
    scores: NDArray[np.float64]

    def targets(self, predicted: NDArray[np.float32], lambda_: float) -> NDArray[np.float64]:
        """The lambda-return of each example, working back from the games' ends."""
        ahead, targets, stop = self.scores.copy(), np.zeros(len(predicted)), len(predicted)
        for playing, _ in reversed(self.sols):
            rows = slice(stop - len(playing), stop)
            targets[rows] = ahead[playing]
            ahead[playing] = lambda_ * targets[rows] + (1 - lambda_) * predicted[rows]
            stop = rows.start
        return targets


def trained(practice: Practice, playbook: Playbook) -> Records[Network]:
    """A network that predicts the score of a crew that follows this playbook."""
    lowered, variants = practice.domain.lowered, variants_of(practice.domain, playbook)
    games = math.ceil(practice.games * max(_LEAST, min(practice.loses(playbook) / _HARD, 1)))

    def play(first: int, count: int) -> _Episodes:
        cohort = Cohort.dealt(lowered, PRACTICE_SEED, first, count, recorder := _Recorder())
        everyone = cohort.live
        Clock(cohort, _Exploring(practice, variants, first * lowered.mission.sols)).run()
        put_scores(practice.domain, cohort, everyone)
        return _Episodes(recorder.sols, cohort.games.column("progress").copy())

    sizes = [min(features.BATCH, games - done) for done in range(0, games, features.BATCH)]
    cohorts = [play(practice.deal(size), size) for size in sizes]
    ends = np.cumsum([sum(len(playing) for playing, _ in each.sols) for each in cohorts])
    examples = Records.zeros(features.Example, int(ends[-1]))
    np.concatenate([rows for each in cohorts for _, rows in each.sols], out=examples.array)
    network, values = (
        _initial(examples.column("figures"), practice.deal(1)),
        examples.column("value"),
    )
    for rate, lambda_ in _EPOCHS:
        if lambda_ < 1:
            predict_example(examples, np.arange(len(examples)), lowered.rules, network)
        for each, predicted in zip(cohorts, np.split(values, ends[:-1]), strict=True):
            predicted[:] = each.targets(predicted, lambda_)
        order = np.argsort(random_bits(practice.deal(1), len(examples)), kind="stable")
        for done in range(0, len(order), _BETWEEN_CHECKS):
            check()
            network.column("learning_rate")[0] = rate * (1 - 0.8 * done / len(order))
            train(examples, order[done : done + _BETWEEN_CHECKS], lowered.rules, network)
    for margin in _MARGINS:
        network.column("margin")[0] = margin
        if margin == _MARGINS[-1] or _does_no_harm(practice, variants, network, games):
            break
    return network


def _does_no_harm(
    practice: Practice, variants: Policies, network: Records[Network], games: int
) -> bool:
    """Validation on fresh games, since a search can exploit the network's errors."""
    domain = practice.domain

    def lead(first: int, count: int) -> NDArray[np.int64]:
        wins: list[NDArray[np.int64]] = []
        for crew in (Planning(domain, variants), Expert(domain, variants, network)):
            cohort = Cohort.dealt(domain.lowered, PRACTICE_SEED, first, count)
            Clock(cohort, crew).run()
            wins.append((cohort.games.column("outcome") == Outcome.WON).astype(np.int64))
        return wins[1] - wins[0]

    each = max(2, games // _PER_VALIDATION_GAME // _VALIDATION_COHORTS)
    leads = np.concatenate([lead(practice.deal(each), each) for _ in range(_VALIDATION_COHORTS)])
    return bool(leads.sum() >= 0 or leads.sum() ** 2 < np.square(leads).sum() / 2)


def _initial(figures: NDArray[np.int8], seed: int) -> Records[Network]:
    """Standardised inputs, and small random weights."""
    networks = Records.zeros(Network)
    network, seen = networks.array[0], figures[:: 1 + len(figures) // 50_000].astype(np.int64)
    mean = seen.sum(axis=0) / max(1, len(seen))
    spread = np.sqrt(np.maximum(0, np.square(seen).sum(axis=0) / max(1, len(seen)) - mean**2))
    network["centre"], network["scale"] = mean, (spread > 0) / np.maximum(spread, 1.0)
    layers = network["first"]["values"][: features.FIGURES], network["second"]["values"][:-1]
    for weights, reach in zip((*layers, network["third"][:-1]), (0.25, 0.25, 0.4), strict=True):
        bits = random_bits(seed + weights.size, weights.size) % 2001
        weights[...] = (reach * (bits / 1000 - 1)).reshape(weights.shape)
    return networks
