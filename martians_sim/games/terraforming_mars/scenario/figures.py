"""The numbers in the rules, each with the published game's value as its default."""

from typing import Annotated

from pydantic import AfterValidator, Field

from martians_sim.files.schema import TomlTable, Whole


def _even(degrees: int) -> int:
    if degrees % 2:
        raise ValueError(f"must be even, as the temperature moves by 2 °C, not {degrees}. [TM-9]")
    return degrees


Count = Annotated[int, Whole(0, 99)]
Positive = Annotated[int, Whole(1, 99)]
Few = Annotated[int, Whole(0, 20)]
Degrees = Annotated[int, Whole(-60, 60), AfterValidator(_even)]
Oxygen = Annotated[int, Whole(0, 40)]
Oceans = Annotated[int, Whole(0, 30)]


class Start(TomlTable):
    """The set-up (TM-1 to TM-4)."""

    tr: Count | None = None
    """Everyone's terraform rating: 20, or 14 in a solo game."""
    production: Few | None = None
    """Of every resource: 1, or 0 with Corporate Era."""
    temperature: Degrees = -30
    """In °C."""
    oxygen: Oxygen = 0
    """In percent."""
    corporations: Annotated[int, Whole(1, 10)] = 2
    """Dealt to each player, who keeps one."""
    projects: Annotated[int, Whole(0, 40)] = 10
    """Dealt to each player."""
    preludes: Few = 4
    """Dealt to each player."""
    preludes_kept: Few = 2
    """Of those dealt."""
    beginner_mc: Annotated[int, Whole(0, 200)] = 42
    """What the beginner corporation starts with."""


class Rules(TomlTable):
    """The planet, prices and limits."""

    max_temperature: Degrees = 8
    """The goal, in °C (TM-9)."""
    max_oxygen: Oxygen = 14
    """The goal, in percent (TM-9)."""
    max_oceans: Oceans = 9
    """The goal, in tiles (TM-9)."""
    heat_bonus_at: Annotated[list[Degrees], Field(max_length=10)] = [-24, -20]
    """The temperatures that give 1 heat production (TM-10)."""
    ocean_bonus_at: Degrees = 0
    """The temperature that gives an ocean (TM-10)."""
    temperature_bonus_at: Oxygen = 8
    """The oxygen level that gives a temperature step (TM-10)."""
    ocean_neighbour_mc: Count = 2
    """For each ocean beside a new tile (TM-11)."""
    research_cards: Few = 4
    """Drawn by each player in a generation (TM-5)."""
    card_cost: Count = 3
    """M€ to keep a project (TM-2, TM-5)."""
    actions_per_turn: Annotated[int, Whole(1, 10)] = 2
    """The most in one turn (TM-6)."""
    plants_per_greenery: Positive = 8
    """TM-15."""
    heat_per_step: Positive = 8
    """TM-15."""
    steel_worth: Positive = 2
    """In M€, on cards with a building tag (TM-22)."""
    titanium_worth: Positive = 3
    """In M€, on cards with a space tag (TM-22)."""
    lowest_mc_production: Annotated[int, Whole(-99, 0)] = -5
    """TM-8."""
    unplayable_prelude_mc: Count = 15
    """What a kept prelude gives if it cannot be played (TM-4)."""
    greenery_vp: Count = 1
    """For each of a player's own (TM-24)."""
    city_vp: Count = 1
    """For each greenery beside each of a player's cities (TM-24)."""


class StandardProjects(TomlTable):
    """Their prices in M€ (TM-14)."""

    patent: Count = 1
    """What selling a card brings."""
    power_plant: Positive = 11
    """1 energy production."""
    temperature: Positive = 14
    """A temperature step."""
    ocean: Positive = 18
    """An ocean tile."""
    greenery: Positive = 23
    """A greenery tile."""
    city: Positive = 25
    """A city tile and 1 M€ production."""


class Milestones(TomlTable):
    """TM-16."""

    cost: Count = 8
    """In M€."""
    limit: Annotated[int, Whole(0, 5)] = 3
    """How many can be claimed in a game."""
    vp: Count = 5
    """For each."""
    terraformer: Positive = 35
    """The TR that it takes."""
    mayor: Positive = 3
    """The cities that it takes."""
    gardener: Positive = 3
    """The greeneries that it takes."""
    builder: Positive = 8
    """The building tags that it takes."""
    planner: Positive = 16
    """The cards in hand that it takes."""


class Awards(TomlTable):
    """TM-17 and TM-25."""

    costs: Annotated[list[Count], Field(max_length=5)] = [8, 14, 20]
    """In M€, for the first to be funded, the second, and so on. There are no more than these."""
    first_vp: Count = 5
    """For first place."""
    second_vp: Count = 2
    """For second place."""
