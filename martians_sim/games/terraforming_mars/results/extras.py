"""What this game adds to a batch's results: the pace of terraforming, milestones and awards."""

from __future__ import annotations

from collections.abc import Iterable
from typing import TYPE_CHECKING

from martians_sim.estimates import Estimate
from martians_sim.games.contest.definition import Extras
from martians_sim.games.protocol import Batch
from martians_sim.games.terraforming_mars.results.planet import Planet
from martians_sim.games.terraforming_mars.scenario.model import Setting
from martians_sim.words import Listing, listed

if TYPE_CHECKING:
    from martians_sim.report.layout import Block


def extras(batch: Batch[Setting]) -> Extras:
    planet = Planet.of(batch)

    def charts() -> Iterable[Block]:
        from martians_sim.games.terraforming_mars.results.charts import section

        return section(planet)

    summary = {
        "maxed": {name: [e.to_json() for e in shares] for name, shares in planet.maxed.items()},
        "milestones": {name: each.to_json() for name, each in planet.milestones.items()},
        "awards": {name: each.to_json() for name, each in planet.awards.items()},
    }
    return Extras(_shortfalls(planet), _milestones_and_awards(planet), summary, charts=charts)


def _shortfalls(planet: Planet) -> list[str]:
    short = [
        f"{name} in {Estimate(1 - end.value, 1 - end.high, 1 - end.low).as_percent()}"
        for name, (*_, end) in planet.maxed.items()
        if end.value < 1
    ]
    return [f"Games end short of the goal for {listed(short)}."] if short else []


def _milestones_and_awards(planet: Planet) -> list[Listing]:
    rows = [
        (f"{name.title()} {verb}", each.as_percent())
        for verb, shares in (("claimed", planet.milestones), ("funded", planet.awards))
        for name, each in shares.items()
    ]
    return [Listing(("Milestones and awards", "Share of games"), rows, 1)] if rows else []
