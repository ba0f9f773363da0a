"""A mission's sheet and its cards, as pages to print."""

from __future__ import annotations

from collections.abc import Iterator
from typing import TYPE_CHECKING, Any

from martians_sim.errors import InputError
from martians_sim.games.protocol import Seating
from martians_sim.scenario.loading import Scenario
from martians_sim.words import match

if TYPE_CHECKING:
    from martians_sim.report.document import Document


def cards(scenario: Scenario, paper: str) -> Document:
    game = scenario.cooperative("has no mission's cards to print with --cards.")
    return game.cards(scenario.spec, scenario.variant, paper)


def sheet(scenario: Scenario, paper: str) -> Document:
    if scenario.family.position_files:
        raise InputError("A sheet sets a game up from its start. Print the mission's own.")
    game = scenario.cooperative("has no mission to write out with --sheet.")
    return game.sheet(scenario.spec, scenario.variant, [*_seatings(scenario)], paper)


def _seatings(scenario: Scenario) -> Iterator[Seating[Any]]:
    """Every crew size at every difficulty, the chosen difficulty first."""
    chosen = scenario.difficulty and match(scenario.difficulty, scenario.difficulties)
    for difficulty in dict.fromkeys([chosen, None, *scenario.difficulties]):
        for seats in scenario.game.seat_counts:
            overrides = {**scenario.overrides, scenario.game.seats_key: seats}
            yield Seating(difficulty, seats, scenario.family.resolve(difficulty, overrides).spec)
