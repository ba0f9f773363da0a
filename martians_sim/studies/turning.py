"""The round by which lost games were already decided."""

import math
from dataclasses import dataclass
from typing import Any

import numpy as np

from martians_sim.batch.sums import Sums
from martians_sim.batch.tasks import turning_points
from martians_sim.estimates import Estimate
from martians_sim.studies.lab import Lab

COPIES, HOPELESS = 40, 4
_LOSSES, _LOSSES_AT_ONCE = 400, 50


@dataclass(frozen=True)
class TurningPoint:
    round_name: str
    losses: int
    decided: list[Estimate]
    """The share of those lost games that were decided by set-up, then by each round's end."""

    @property
    def round(self) -> Estimate:
        """The first round by whose end more than half were decided."""

        def first(shares: list[float]) -> int:
            return next((n for n, each in enumerate(shares) if each > 0.5), len(shares) - 1)

        return Estimate(
            value=first([each.value for each in self.decided]),
            low=first([each.high for each in self.decided]),
            high=first([each.low for each in self.decided]),
        )

    @property
    def sentence(self) -> str:
        number = int(self.round.value)
        when = f"by the end of {self.round_name} {number}" if number else "at set-up"
        return (
            f"Most lost games were already decided {when}: {self.decided[number].as_percent()} "
            f"of the {self.losses:,} examined. {self.definition}"
        )

    @property
    def definition(self) -> str:
        return (
            f"A game is decided once the crew, playing on from there with fresh luck, wins at most "
            f"{HOPELESS} tries in {COPIES}, and never does better again."
        )

    def to_json(self) -> dict[str, Any]:
        name = self.round_name
        by_round = [{name: number, **each.to_json()} for number, each in enumerate(self.decided)]
        return {name: self.round.to_json(), "losses": self.losses, "decided": by_round}


def turning_point(lab: Lab, win_rate: Estimate, games: int) -> TurningPoint | None:
    """Estimated from a few hundred losses among the first `games` games. None if none is lost."""
    if win_rate.value == 1 or not lab.finds_turning_points:
        return None
    wanted = lab.games(None, _LOSSES)
    for_a_loss = 1 / (1 - win_rate.value)
    at_once = math.ceil(min(_LOSSES_AT_ONCE, wanted / 4) * for_a_loss)
    games = min(games, math.ceil(wanted * for_a_loss))
    parts = lab.ask(lab.crew, turning_points, games, COPIES, HOPELESS, at_once=at_once)
    rounds, groups = np.concatenate(parts), lab.groups_of(lab.crew, games)
    if not (is_lost := rounds >= 0).any():
        return None
    rounds, groups = rounds[is_lost], None if groups is None else groups[is_lost]
    shares = [Sums.of(rounds <= last, groups).share() for last in range(max(1, rounds.max()) + 1)]
    return TurningPoint(lab.scenario.simulator.round_name, len(rounds), shares)
