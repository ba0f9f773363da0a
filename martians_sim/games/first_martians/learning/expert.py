"""The `expert` crew: it drafts many plans, plays each to the end of the sol, and keeps the best.

The plans come from variants of its playbook. All are played on the same imagined luck, and the
value network predicts how the game would then end. The best few meet the playbook's own plan in a
second round, and one replaces it only with a clear lead, since the network errs too.
"""

import numpy as np
from numpy.typing import NDArray

from martians_sim.compiled.jit import Indexes
from martians_sim.compiled.records import Records
from martians_sim.games.first_martians.clock import TICKS, Clock, Phase
from martians_sim.games.first_martians.cohort import Cohort, Question
from martians_sim.games.first_martians.crews.domain import Domain, Policies
from martians_sim.games.first_martians.crews.imagining import (
    imagine,
    random_bits,
    sum_up_plan,
)
from martians_sim.games.first_martians.crews.planning import Planning
from martians_sim.games.first_martians.crews.playbook import Playbook
from martians_sim.games.first_martians.crews.weights import NAMES
from martians_sim.games.first_martians.learning.parameters import Parameters
from martians_sim.games.first_martians.learning.trial import put_scores
from martians_sim.games.first_martians.learning.value_network import Network, predict
from martians_sim.games.first_martians.rules.codes import Outcome
from martians_sim.games.first_martians.rules.state import Game

VARIANTS = 22
_MILDEST, _WILDEST = 0.7, 3.0  # steps in the parameters
_SCATTERS, _MAP_FACTORS = (1, 2, 5), (0.3, 1, 1, 3)
_FIRST_ROUND, _SECOND_ROUND = 3, 10  # copies for each plan
_FINALISTS = 3
_NEAR = 0.003  # in score: a plan further behind after the first round is out
_CLEARLY = 0.7  # standard errors by which a challenger must lead, besides the network's margin
_WHOLE = 100_000  # the full score, in whole numbers


def variants_of(domain: Domain, playbook: Playbook) -> Policies:
    """The playbook, and variations on it from mild to wild."""
    titles = [title for title in dict.fromkeys(domain.titles) if not playbook.on(title).never]
    parameters = Parameters(domain, playbook, titles)
    turns = np.array([-1, 0, 1])[random_bits(0, (VARIANTS - 1) * parameters.count) % 3]
    sizes = np.linspace(_MILDEST, _WILDEST, VARIANTS - 1)[:, None]
    settings = sizes * turns.reshape(VARIANTS - 1, -1)
    variants = parameters.policies(np.vstack([np.zeros(parameters.count), settings]))
    variants.factors[1:, NAMES.index("scatter")] = np.resize(_SCATTERS, VARIANTS - 1)
    for seed, name in enumerate(("approach", "terrain"), 1):
        turns = random_bits(seed, VARIANTS - 1) % len(_MAP_FACTORS)
        variants.factors[1:, NAMES.index(name)] = np.take(_MAP_FACTORS, turns)
    return variants


class Expert:
    def __init__(
        self,
        domain: Domain,
        variants: Policies,
        network: Records[Network],
        least_margin: float = 0,
    ) -> None:
        self._domain, self.habit = domain, Planning(domain, variants)
        self.chosen: Indexes = np.zeros(0, np.int64)
        """For each game last planned, the variant whose plan it took."""
        self.leads: NDArray[np.float64] = np.zeros(0)
        """And that plan's lead in score."""
        self._network = network.copy()
        self._margin = round(_WHOLE * max(least_margin, float(network[0].margin)))
        self._rules = domain.lowered.rules.copy()  # so the copies write in no real game's journal

    def answer(self, question: Question, cohort: Cohort, among: Indexes) -> None:
        among = among[cohort.games.column("outcome")[among] == Outcome.PLAYING]
        if question is not Question.PLAN or not len(among):
            self.habit.answer(question, cohort, among)
            return
        drafts = Cohort(cohort.games.copies(np.repeat(among, VARIANTS)), self._rules)
        drafts.games.column("policy")[:] = drafts.live % VARIANTS
        self.habit.answer(Question.PLAN, drafts, drafts.live)
        drafts.games.column("policy")[:] = 0  # a variant lasts for one plan
        drafts.apply(sum_up_plan, drafts.live, self.habit.ctx)
        self.chosen, self.leads = self._best_drafts(drafts.games)
        chosen = np.arange(len(among)) * VARIANTS + self.chosen
        for field in ("jobs", "job_count", "outcome", "cause"):
            cohort.games.column(field)[among] = drafts.games.column(field)[chosen]

    def _best_drafts(self, drafts: Records[Game]) -> tuple[Indexes, NDArray[np.float64]]:
        """For each game, the draft to follow and its lead. The first is the playbook's own."""
        plans = drafts.column("luck").reshape(-1, VARIANTS)
        is_new = ~np.tril(plans[:, :, None] == plans[:, None, :], -1).any(axis=2)
        is_new[is_new.sum(axis=1) == 1] = False
        first = self._play_out(drafts, is_new, range(_FIRST_ROUND))

        games, totals = np.arange(len(plans))[:, None], first.sum(axis=2)
        ranked = np.argsort(np.where(is_new, -totals, 1)[:, 1:], axis=1, kind="stable") + 1
        is_left = np.zeros_like(is_new)
        is_left[games, ranked[:, :_FINALISTS]] = True
        is_left &= is_new & (totals > totals[:, :1] - _FIRST_ROUND * _NEAR * _WHOLE)
        is_left[:, 0] = is_left.any(axis=1)
        second = self._play_out(drafts, is_left, range(_FIRST_ROUND, _FIRST_ROUND + _SECOND_ROUND))

        scores = np.concatenate([first, second], axis=2)
        leads, copies = scores - scores[:, :1], scores.shape[2]
        lead = leads.sum(axis=2) / copies
        error = np.sqrt(np.maximum(0, np.square(leads).sum(axis=2) / copies - lead**2) / copies)
        merit = np.where(is_left, lead - _CLEARLY * error - self._margin, -1)
        merit[:, 0] = 0
        chosen = merit.argmax(axis=1)
        return chosen, lead[games[:, 0], chosen] / _WHOLE

    def _play_out(
        self, drafts: Records[Game], is_tried: NDArray[np.bool_], copies: range
    ) -> NDArray[np.int64]:
        """By game, variant and copy, the score to expect. Whole numbers add up alike everywhere."""
        scores, tried = np.zeros((*is_tried.shape, len(copies)), np.int64), np.flatnonzero(is_tried)
        if len(tried):
            cohort = Cohort(drafts.copies(np.repeat(tried, len(copies))), self._rules)
            everyone = cohort.live
            cohort.games.column("answer")[:] = np.tile(copies, len(tried))
            cohort.apply(imagine, everyone)
            sol = int(drafts.column("sol")[0])
            Clock(cohort, self.habit).run(sol, Phase.ACTION, TICKS - Phase.ACTION)
            put_scores(self._domain, cohort, np.flatnonzero(cohort.games.column("outcome")))
            cohort.apply(predict, everyone, self._network)
            scores[is_tried] = (_WHOLE * cohort.games.column("progress")).reshape(len(tried), -1)
        return scores
