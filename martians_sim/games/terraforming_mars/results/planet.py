"""A batch's counts, read as the pace of terraforming and where the tiles go."""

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
    """Each figure is a share of the games."""

    maxed: dict[str, list[Estimate]]
    """For each parameter, by the end of each generation up to the longest game's last."""
    milestones: dict[str, Estimate]
    awards: dict[str, Estimate]
    tiles: list[list[float]]
    """For cities, greeneries and oceans, on each space."""
    margin: float
    """Half the widest 95% interval that any of those can have."""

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
