"""Race for the Galaxy's strategies against the same ones of the latest release."""

from collections.abc import Iterator
from functools import cache

from benchmarks import Row
from benchmarks.released_strategies import RELEASED, default_run, released_roster, win_rate
from martians_sim import load_scenario
from martians_sim.games.race_for_the_galaxy.dealer import Dealer
from martians_sim.games.race_for_the_galaxy.scenario.model import Race
from martians_sim.games.race_for_the_galaxy.strategies.roster import WEIGHTS

GAME, GAMES = "race-for-the-galaxy", 1000


@cache
def _released() -> type:
    renamed = {"meal": "goods_taken", "harvest": "worlds_to_fill"}
    return released_roster("race_for_the_galaxy", renamed).Roster


def dealer_of_both(spec: Race) -> Dealer:
    """One that seats the release's strategies too."""
    dealer = Dealer(spec)
    now, then = dealer.seated, _released()(dealer.cards).seated
    dealer.seated = lambda name, *seat: (
        then(name.removeprefix(RELEASED), *seat) if name.startswith(RELEASED) else now(name, *seat)
    )
    return dealer


def measure() -> Iterator[Row]:
    dealer = dealer_of_both(load_scenario(GAME).spec)
    for name in WEIGHTS:
        wins = win_rate(dealer, GAMES, name, RELEASED + name)
        yield f"`{name}` against the release's", wins.as_percent(), "60%"
    yield default_run(GAME)
