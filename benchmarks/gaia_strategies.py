"""Gaia Project: Frontiers' strategies against the same ones of the latest release."""

from collections.abc import Iterator
from functools import cache
from types import ModuleType

from benchmarks import Row
from benchmarks.released_strategies import RELEASED, default_run, released_roster, win_rate
from martians_sim import load_scenario
from martians_sim.games.gaia_frontiers.dealer import Dealer
from martians_sim.games.gaia_frontiers.scenario.model import Frontiers

GAME, GAMES = "gaia-frontiers", 1000


@cache
def _released() -> ModuleType:
    return released_roster("gaia_frontiers", {"lanes": "passable"})


def dealer_of_both(spec: Frontiers) -> Dealer:
    """One that seats the release's strategies too."""
    dealer = Dealer(spec)
    now, then = dealer.seated, _released().seat_strategy
    dealer.seated = lambda name, *seat: (
        then(name.removeprefix(RELEASED), *seat) if name.startswith(RELEASED) else now(name, *seat)
    )
    return dealer


def measure() -> Iterator[Row]:
    dealer = dealer_of_both(load_scenario(GAME).spec)
    for name in ("no-ships", "colony", "trade", "mixed"):
        wins = win_rate(dealer, GAMES, name, RELEASED + name)
        yield f"`{name}` against the release's", wins.as_percent(), "60%"
    yield default_run(GAME)
