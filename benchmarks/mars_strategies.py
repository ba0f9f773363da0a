"""Terraforming Mars's strategies against those of the latest release, with today's cards."""

from collections.abc import Iterator
from functools import cache
from statistics import mean, stdev
from types import ModuleType

from benchmarks import Row
from benchmarks.released_strategies import RELEASED, default_run, released_modules
from martians_sim import load_scenario
from martians_sim.games.contest.deal import Deal, Luck, PlayedGame
from martians_sim.games.terraforming_mars.dealer import Dealer
from martians_sim.games.terraforming_mars.rules.table import Strategy
from martians_sim.games.terraforming_mars.scenario.lowering import rulebook
from martians_sim.games.terraforming_mars.strategies.styles import STYLES

DEALS = 400
SEED = 2


@cache
def _released() -> list[ModuleType]:
    renamed = {"spelt_out": "expanded_options", "RATE": "RATING", "STRIDES": "STEP_SIZES"}
    return released_modules("terraforming_mars", renamed, "market", "planner", "soloist", "styles")


class WithReleased(Dealer):
    """Also seats the release's strategies, as in "released settler"."""

    def __init__(self, scenario: str, **overrides: int) -> None:
        super().__init__(book := rulebook(load_scenario(scenario, overrides=overrides).spec))
        market, planner, soloist, styles = _released()
        self._planner = soloist.Soloist if book.is_solo else planner.Planner
        self._markets = {RELEASED + n: market.Market(book, s) for n, s in styles.STYLES.items()}

    def strategy(self, name: str, luck: Luck, seat: int) -> Strategy:
        if name in self._markets:
            return self._planner(self._markets[name])
        return super().strategy(name, luck, seat)


def wins(dealer: Dealer, number: int, tested: str, rivals: list[str]) -> float:
    """The share of the seats from which a strategy wins one deal."""
    won = []
    for seat in range(len(rivals) + 1):
        deal = Deal(Luck(SEED, number), [*rivals[:seat], tested, *rivals[seat:]], seat)
        won.append(PlayedGame(number, deal, dealer(deal)).won)
    return mean(won)


def _share(values: list[float], sign: str = "") -> str:
    return f"{mean(values):{sign}.1%} ± {196 * stdev(values) / len(values) ** 0.5:.1f}"


def measure() -> Iterator[Row]:
    two = WithReleased("terraforming-mars")
    for name in STYLES:
        shares = [wins(two, number, name, [RELEASED + name]) for number in range(DEALS)]
        yield f"`{name}` against the release's, two players", _share(shares), "60%"

    names, released = list(STYLES), [RELEASED + name for name in STYLES]
    for players in (3, 4):
        dealer = WithReleased("terraforming-mars", players=players)
        shares = [
            wins(dealer, number, names[number % 3], released[1 - players :])
            for number in range(2 * DEALS // players)
        ]
        yield f"Against the release's, {players} players", _share(shares), f"over {1 / players:.0%}"

    solo = WithReleased("terraforming-mars-solo")
    gains = [
        wins(solo, number, names[number % 3], []) - wins(solo, number, released[number % 3], [])
        for number in range(2 * DEALS)
    ]
    yield "Solo games won, less the release's", _share(gains, "+"), "0 or more"
    yield default_run("terraforming-mars")
