"""The base game's value tables (GF-1 to GF-9). The research tracks are in `tracks.py`."""

from typing import Annotated

from pydantic import Field

from martians_sim.files.schema import Figures, TomlTable, Whole, usually
from martians_sim.games.gaia_frontiers.rules.galaxy import FULL_MAP, SMALL_MAP
from martians_sim.games.gaia_frontiers.scenario.figures import Amount, Few, Gain, Positive, Price

Incomes = Annotated[list[Gain], Field(min_length=1, max_length=12)]


class Caps(TomlTable):
    """The most that a player can hold (GF-1)."""

    c: Positive = 30
    o: Positive = 15
    k: Positive = 15


class Convert(TomlTable):
    """The free trades: how many are paid for one (GF-3)."""

    pw_to_q: Positive = 4
    pw_to_k: Positive = 4
    pw_to_o: Positive = 3
    pw_to_c: Positive = 1
    o_to_c: Positive = 1
    k_to_c: Positive = 1
    q_to_o: Positive = 1
    o_to_t: Positive = 1


class Map(TomlTable):
    """The map that `run` deals. Planets are counted for ten sectors (GF-4)."""

    sectors: Annotated[int, Whole(SMALL_MAP, FULL_MAP)] | None = None
    """By default 7 for two players, and 10 for more."""
    home: Annotated[int, Whole(1, 12)] = 6
    """Planets of each home type."""
    gaia: Annotated[int, Whole(0, 30)] = 7
    transdim: Annotated[int, Whole(0, 30)] = 12


class PowerActions(TomlTable):
    """The actions that give free terraforming steps (GF-5)."""

    one_step: Amount = 3
    """Its cost in power."""
    two_steps: Amount = 5
    uses: Few = 1
    """How often each can be taken in a round, by all players together."""


class Building(Figures):
    cost: Price
    supply: Few
    power: Few
    """Its power value."""
    income: Incomes
    """What the first yields in a round, the second, and so on. The last entry repeats."""
    gain: Gain = usually({})
    """What building it gives at once, as a stand-in for tech tiles or federations."""


class Mine(Building):
    """The mine (GF-6, GF-7)."""

    cost: Price = usually({"c": 2, "o": 1})
    supply: Few = 8
    power: Few = 1
    income: Incomes = usually([{"o": ore} for ore in (1, 1, 0, 1, 1, 1, 1, 1)])
    reach_per_q: Annotated[int, Whole(1, 12)] = 2
    """The hexes of reach that one QIC buys."""


class Station(Building):
    """The trading station (GF-6, GF-7)."""

    cost: Price = usually({"c": 6, "o": 2})
    near_cost: Price = usually({"c": 3, "o": 2})
    """Its cost with a rival's building near."""
    near: Few = 2
    """How many hexes count as near."""
    supply: Few = 4
    power: Few = 2
    income: Incomes = usually([{"c": credits} for credits in (3, 4, 4, 5)])


class Lab(Building):
    """The research lab (GF-6, GF-7)."""

    cost: Price = usually({"c": 5, "o": 3})
    supply: Few = 3
    power: Few = 2
    income: Incomes = usually([{"k": 1}] * 3)


class Institute(Building):
    """The planetary institute (GF-6, GF-7)."""

    cost: Price = usually({"c": 6, "o": 4})
    supply: Few = 1
    power: Few = 3
    income: Incomes = usually([{"pw": 4, "t": 1}])


class Academy(Building):
    """The academy (GF-6, GF-7)."""

    cost: Price = usually({"c": 6, "o": 6})
    supply: Few = 2
    power: Few = 3
    income: Incomes = usually([{"k": 2}, {}])


class Charging(TomlTable):
    """Charging power when a rival builds (GF-8)."""

    distance: Few = 2
    """How near to a new building a rival must be, to charge."""


class ResearchRules(Figures):
    """Advancing on a research track (GF-9)."""

    cost: Price = usually({"k": 4})
    """The cost of each level."""


class FinalScoring(TomlTable):
    """The points for research and resources at the end (GF-9)."""

    level_vp: Amount = 4
    """Points for each level above `unscored_levels`."""
    unscored_levels: Annotated[int, Whole(0, 5)] = 2
    resources_per_vp: Positive = 3
    """How many credits, ore and knowledge, counted together, score one point."""
