"""From a crew's name to the crew."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Any

from martians_sim.games.first_martians.crews.idle import Idle
from martians_sim.games.first_martians.scenario.lowering import Lowered
from martians_sim.games.first_martians.table import Decider


@dataclass(frozen=True)
class Hired:
    """A crew that is ready for one scenario."""

    seat: Callable[[], Decider]
    """Makes a decider for one table."""
    block_size: int = 4096
    default_games: int = 10_000


def hire(crew: Any, lowered: Lowered) -> Hired:
    return Hired(Idle)
