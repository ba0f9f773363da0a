"""What this game adds to a batch's results: the pace of terraforming, milestones and awards."""

from __future__ import annotations

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from itertools import accumulate
from typing import TYPE_CHECKING

from martians_sim.estimates import Estimate, share
from martians_sim.games.contest.extras import Extras
from martians_sim.games.protocol import Batch
from martians_sim.games.terraforming_mars.rules.terms import AWARDS, MILESTONES, PARAMETERS
from martians_sim.games.terraforming_mars.scenario.model import Setting
from martians_sim.listing import Listing
from martians_sim.words import listed

if TYPE_CHECKING:
    from martians_sim.report.layout import Block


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


def extras(batch: Batch[Setting]) -> Extras:
    planet = Planet.of(batch)

    def charts() -> Iterable[Block]:
        from martians_sim.games.terraforming_mars.charts import section

        return section(planet)

    summary = {
        "maxed": {name: [e.to_json() for e in shares] for name, shares in planet.maxed.items()},
        "milestones": {name: each.to_json() for name, each in planet.milestones.items()},
        "awards": {name: each.to_json() for name, each in planet.awards.items()},
    }
    return Extras(_shortfalls(planet), _prizes(planet), summary, charts=charts)


def _shortfalls(planet: Planet) -> list[str]:
    short = [
        f"{name} in {Estimate(1 - end.value, 1 - end.high, 1 - end.low).as_percent()}"
        for name, (*_, end) in planet.maxed.items()
        if end.value < 1
    ]
    return [f"Games end short of the goal for {listed(short)}."] if short else []


def _prizes(planet: Planet) -> list[Listing]:
    rows = [
        (f"{name.title()} {verb}", each.as_percent())
        for verb, shares in (("claimed", planet.milestones), ("funded", planet.awards))
        for name, each in shares.items()
    ]
    return [Listing(("Milestones and awards", "Share of games"), rows, 1)] if rows else []
