"""Whether Gaia's `mixed` finds two changes to ships and trade that break the game together.

It plays `colony`, which is the same planner without trade ships. The weights were not fitted to any
of these.
"""

from collections.abc import Iterator

from benchmarks import Row
from benchmarks.gaia_strategies import GAME, dealer_of_both
from benchmarks.released_strategies import RELEASED, win_rate
from martians_sim import load_scenario

GAMES = 200
COMBINATIONS = {
    "The trade tile pays 15vp, and everybody has it": (
        {"tiles.trade.vp": 15},
        {"start.tiles": ["trade"]},
    ),
    "A rival's colony pays 5vp a bonus level, and Diplomacy 2 gives 4 levels": (
        {"trade.colony.unit.vp": 5},
        {f"diplomacy.{level}.bonus": 4 for level in range(2, 6)},
    ),
    "Your own mine pays 3vp a bonus level, and Diplomacy 1 gives 4 levels": (
        {"trade.own_mine.unit.vp": 3},
        {f"diplomacy.{level}.bonus": 4 for level in range(1, 6)},
    ),
    "A post yields 5vp a round, and trade takes no power": (
        {"post.income.vp": 5},
        {f"diplomacy.{level}.cost": 0 for level in range(6)},
    ),
    "Three free trade ships, and 6vp from your own mine": (
        {"trade_ship.cost": {"c": 0, "o": 0}} | {f"economy.{n}.ships": 3 for n in range(3)},
        {"trade.own_mine.reward.vp": 6},
    ),
    "A rival's lab pays 25vp, and ships cross the map": (
        {"trade.lab.reward.vp": 25},
        {f"navigation.{level}.range": 9 for level in range(6)},
    ),
}


def _wins(keys: dict, age: str = "") -> str:
    dealer = dealer_of_both(load_scenario(GAME, overrides=keys).spec)
    return win_rate(dealer, GAMES, age + "mixed", age + "colony").as_percent()


def measure() -> Iterator[Row]:
    for kind, (first, second) in COMBINATIONS.items():
        both = first | second
        apart = f"apart {_wins(first)} and {_wins(second)}"
        yield kind, f"{_wins(both)}; {apart}; the release {_wins(both, RELEASED)}", "85%"
