"""Playing several playbooks side by side, on the same practice games."""

from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

from martians_sim.games.first_martians.clock import Clock
from martians_sim.games.first_martians.cohort import Cohort
from martians_sim.games.first_martians.crews.briefing import Briefing, Styles
from martians_sim.games.first_martians.crews.imagining import score
from martians_sim.games.first_martians.crews.planning import Planning
from martians_sim.games.first_martians.rules.codes import Outcome

FULL_SCORE = 1000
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


def trial(
    briefing: Briefing, styles: Styles, first: int, count: int, crew: Planning | None = None
) -> Trial:
    """A crew that is given is used again, which is quicker than seating another."""
    crew = crew or Planning(briefing, styles)
    crew.set_styles(styles)
    dealt = Cohort.dealt(briefing.lowered, PRACTICE_SEED, first, count)
    cohort = Cohort(dealt.games.copies(np.tile(dealt.live, len(styles.factors))), dealt.rules)
    everyone, games = cohort.live, cohort.games
    games.column("style")[:] = everyone // count
    Clock(cohort, crew).run()
    cohort.apply(score, everyone)
    rules = cohort.rules.array[0]
    return Trial(
        (FULL_SCORE * games.column("progress")).astype(np.int64).reshape(-1, count),
        (games.column("outcome") == Outcome.WON).reshape(-1, count),
        int(games.column("sol").sum()),
        rules["journal"]["uses"][rules["actions"]["entry"][: len(briefing.titles)]],
    )
