"""Statistics on when the parameters are maxed, where tiles go, and milestones and awards."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass
from itertools import accumulate

from martians_sim.estimates import Estimate, share
from martians_sim.games.protocol import Batch
from martians_sim.games.terraforming_mars.rules.terms import AWARDS, MILESTONES, PARAMETERS
from martians_sim.games.terraforming_mars.scenario.model import Setting


@dataclass(frozen=True)
class Planet:
    """Every value is a share of the batch's games."""

    maxed: dict[str, list[Estimate]]
    """For each parameter and generation, how often it is maxed by that generation's end."""
    milestones: dict[str, Estimate]
    awards: dict[str, Estimate]
    tiles: list[list[float]]
    """How often each space holds a city, a greenery and an ocean."""
    margin: float
    """Half the width of the widest 95% interval that a share in `tiles` can have."""

    @classmethod
    def of(cls, batch: Batch[Setting]) -> Planet:
        counts, games = batch.tallies.counts, batch.tallies.games
        longest = int(counts["length"].nonzero()[0][-1])

        def taken(key: str, names: Sequence[str]) -> dict[str, Estimate]:
            pairs = () if batch.spec.is_solo else zip(names, counts[key], strict=True)
            return {name: share(hits, games) for name, hits in pairs}

        maxed = {
            name: [share(hits, games) for hits in accumulate(row[:longest])]
            for name, row in zip(PARAMETERS, counts["maxed"], strict=True)
        }
        tiles = (counts["tiles"] / games).tolist()
        prizes = taken("milestones", MILESTONES), taken("awards", AWARDS)
        return cls(maxed, *prizes, tiles, share(games // 2, games).margin)
