"""Playing several playbooks side by side, on the same practice games."""

from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

from martians_sim.compiled.jit import Indexes
from martians_sim.games.first_martians.clock import Clock
from martians_sim.games.first_martians.cohort import Cohort
from martians_sim.games.first_martians.crews.domain import Domain, Policies
from martians_sim.games.first_martians.crews.imagining import score
from martians_sim.games.first_martians.crews.planning import Planning
from martians_sim.games.first_martians.rules.codes import Outcome

FULL_SCORE = 1000
_BEST_LOSS = 0.2  # as a score
PRACTICE_SEED = -1
"""No user can ask for this seed, so no reported game was ever learned on."""


@dataclass(frozen=True)
class Trial:
    """By playbook and game."""

    scores: NDArray[np.int64]
    """Up to FULL_SCORE. Whole numbers add up alike on every machine."""
    wins: NDArray[np.bool_]
    sols: int
    """Played in all, which measures the work."""
    uses: NDArray[np.int64]
    """By action: how often it was tried, in all."""


def put_scores(domain: Domain, cohort: Cohort, ended: Indexes) -> None:
    """Put each ended game's score in `progress`. In a campaign, a win counts by what it leaves."""
    cohort.apply(score, ended)
    if domain.later_share:
        won, scores = cohort.games.column("outcome") == Outcome.WON, cohort.games.column("progress")
        left = _BEST_LOSS + (scores - _BEST_LOSS) * domain.later_share(cohort.games)
        scores[won] = left[won]


def trial(
    domain: Domain, policies: Policies, first: int, count: int, crew: Planning | None = None
) -> Trial:
    """Play `count` games with each playbook. Passing a `crew` saves the time of making one."""
    crew = crew or Planning(domain, policies)
    crew.set_policies(policies)
    dealt = Cohort.dealt(domain.lowered, PRACTICE_SEED, first, count)
    cohort = Cohort(dealt.games.copies(np.tile(dealt.live, len(policies.factors))), dealt.rules)
    everyone, games = cohort.live, cohort.games
    games.column("policy")[:] = everyone // count
    Clock(cohort, crew).run()
    put_scores(domain, cohort, everyone)
    rules = cohort.rules.array[0]
    return Trial(
        (FULL_SCORE * games.column("progress")).astype(np.int64).reshape(-1, count),
        (games.column("outcome") == Outcome.WON).reshape(-1, count),
        int(games.column("sol").sum()),
        rules["journal"]["uses"][rules["actions"]["entry"][: len(domain.titles)]],
    )
