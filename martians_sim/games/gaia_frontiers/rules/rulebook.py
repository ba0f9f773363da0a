"""A scenario's numbers, arranged for the rules to look up."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass

from martians_sim.games.gaia_frontiers.rules.goods import NOTHING, Goods

Scoring = Mapping[str, int]
"""Points for each building of a kind, Gaia planet, planet type, step or research level."""


@dataclass(frozen=True, slots=True)
class Building:
    cost: Goods
    supply: int
    power: int
    gain: Goods
    incomes: Sequence[Goods]
    """The income of the first such building, of the second, and so on."""
    totals: Sequence[Goods]
    """The combined income, indexed by the number of these buildings owned."""


@dataclass(frozen=True, slots=True)
class Level:
    gain: Goods
    income: Goods


@dataclass(frozen=True, slots=True)
class Terms:
    reward: Goods
    unit: Goods


@dataclass(frozen=True, slots=True)
class Booster:
    name: str
    income: Goods
    steps: int
    reach: int
    passing: Scoring


@dataclass(frozen=True, slots=True)
class Faction:
    name: str
    home: str
    stock: Goods
    bowls: Sequence[int]
    income: Goods
    gaia_cost: Goods
    levels: Mapping[str, int]
    tiles: Sequence[str]
    federations: int


@dataclass(frozen=True, slots=True, kw_only=True)
class Rulebook:
    rounds: int
    caps: Goods
    rates: Mapping[tuple[str, str], int]
    """For each free trade, how many are paid for one."""
    buildings: Mapping[str, Building]
    near_cost: Goods
    near: int
    reach_per_q: int
    charging_distance: int
    step_actions: Mapping[str, tuple[int, int]]
    """For each power action, its cost in power and its free terraforming steps."""
    step_action_uses: int

    research_cost: Goods
    tracks: Mapping[str, Sequence[Level]]
    level_vp: int
    unscored_levels: int
    resources_per_vp: int

    # Each is indexed by the level of the research track that sets it.
    step_cost: Sequence[int]
    reach: Sequence[int]
    ship_range: Sequence[int]
    trade_ships: Sequence[int]
    trade_cost: Sequence[int]
    bonus: Sequence[int]

    ships_per_hex: int
    ship_costs: Mapping[str, Goods]
    terms: Mapping[str, Terms]
    academy_minimum: int
    post_cost: Goods
    post_income: Goods
    post_supply: int
    post_power: int

    trade_tile: Goods
    big_power: int
    boosters: Mapping[str, Booster]
    round_tiles: Sequence[Scoring]

    def round_tile(self, number: int) -> Scoring:
        return self.round_tiles[number - 1] if number <= len(self.round_tiles) else {}

    def is_payable(self, cost: Goods) -> bool:
        """Whether the caps allow a player to hold enough to pay the cost."""
        return cost.c <= self.caps.c and cost.o <= self.caps.o and cost.k <= self.caps.k

    def next_income(self, building: str, owned: int) -> Goods:
        """The income that one more such building would add."""
        incomes = self.buildings[building].incomes
        return incomes[owned] if owned < len(incomes) else NOTHING
