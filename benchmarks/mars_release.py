"""Terraforming Mars's strategies against those of the latest release, which are taken from git.

Both play at today's table, with today's cards. Every deal is played from both seats.
"""

import importlib
import re
import subprocess
import sys
import tempfile
import time
from collections.abc import Iterator
from functools import cache
from pathlib import Path
from statistics import mean, stdev
from types import ModuleType

import martians_sim
from benchmarks import Row
from benchmarks.release import RELEASE, ROOT
from martians_sim.games.contest.deal import Deal, Luck, PlayedGame
from martians_sim.games.terraforming_mars.dealer import Dealer
from martians_sim.games.terraforming_mars.rules.rulebook import Rulebook
from martians_sim.games.terraforming_mars.rules.table import Strategy
from martians_sim.games.terraforming_mars.scenario.lowering import rulebook
from martians_sim.games.terraforming_mars.strategies.styles import STYLES

DEALS = 400
SEED = 2
_PACKAGE = "martians_sim.games.terraforming_mars.strategies"
_RENAMED = {
    _PACKAGE: "released_mars",
    "spelt_out": "expanded_options",
    "RATE": "RATING",
    "STRIDES": "STEP_SIZES",
}
"""The release's names for parts of the rules, and today's."""


@cache
def _released() -> dict[str, ModuleType]:
    with tempfile.TemporaryDirectory() as name:
        folder = Path(name, _RENAMED[_PACKAGE])
        folder.mkdir()
        tree = f"{RELEASE}:{_PACKAGE.replace('.', '/')}"
        archive = subprocess.check_output(["git", "archive", tree], cwd=ROOT)
        subprocess.run(["tar", "-x", "-C", folder], input=archive, check=True)
        for path in folder.glob("*.py"):
            text = path.read_text(encoding="utf-8")
            for then, now in _RENAMED.items():
                text = re.sub(rf"\b{then}\b", now, text)
            path.write_text(text, encoding="utf-8")
        sys.path.append(name)
        parts = "market", "planner", "soloist", "styles"
        modules = {part: importlib.import_module(f"{folder.name}.{part}") for part in parts}
        sys.path.remove(name)
    return modules


class WithReleased(Dealer):
    """Also seats the release's strategies, as in "released settler"."""

    def __init__(self, book: Rulebook) -> None:
        super().__init__(book)
        old = _released()
        self._planner = old["soloist"].Soloist if book.is_solo else old["planner"].Planner
        styles = old["styles"].STYLES.items()
        self._markets = {f"released {name}": old["market"].Market(book, s) for name, s in styles}

    def strategy(self, name: str, luck: Luck, seat: int) -> Strategy:
        if name in self._markets:
            return self._planner(self._markets[name])
        return super().strategy(name, luck, seat)


def dealer_for(scenario: str, **overrides: int) -> WithReleased:
    return WithReleased(rulebook(martians_sim.load_scenario(scenario, overrides=overrides).spec))


def wins(dealer: Dealer, number: int, tested: str, rivals: list[str]) -> float:
    """The share of the seats from which a strategy wins one deal."""
    won = []
    for seat in range(len(rivals) + 1):
        deal = Deal(Luck(SEED, number), [*rivals[:seat], tested, *rivals[seat:]], seat)
        won.append(PlayedGame(number, deal, dealer(deal)).won)
    return mean(won)


def _share(values: list[float], sign: str = "") -> str:
    return f"{mean(values):{sign}.1%} ± {196 * stdev(values) / len(values) ** 0.5:.1f}"


def _cpu_seconds(dealer: Dealer, prefix: str, numbers: range) -> float:
    names, start = [prefix + name for name in STYLES], time.process_time()
    for number in numbers:
        dealer(Deal(Luck(SEED, number), [names[number % 3], names[(number + 1) % 3]], 0))
    return time.process_time() - start


def measure() -> Iterator[Row]:
    two, four = (dealer_for("terraforming-mars", players=players) for players in (2, 4))
    # Before any other game, so that the time includes filling the caches.
    turns = [range(first, first + 50) for first in range(0, DEALS, 50)]
    times = [[_cpu_seconds(two, prefix, turn) for prefix in ("", "released ")] for turn in turns]
    now, then = (1000 * sum(column) / DEALS for column in zip(*times, strict=True))
    yield "CPU for a game", f"{now:.1f} ms against {then:.1f} ms: {now / then:.2f}", "1.5"

    for name in STYLES:
        shares = [wins(two, number, name, [f"released {name}"]) for number in range(DEALS)]
        yield f"`{name}` against the release's, two players", _share(shares), "60%"

    names, released = list(STYLES), [f"released {name}" for name in STYLES]
    shares = [wins(four, number, names[number % 3], released) for number in range(DEALS // 4)]
    yield "Against the release's three, four players", _share(shares), "over 25%"

    solo = dealer_for("terraforming-mars-solo")
    gains = [
        wins(solo, number, names[number % 3], []) - wins(solo, number, released[number % 3], [])
        for number in range(2 * DEALS)
    ]
    yield "Solo games won, less the release's", _share(gains, "+"), "0 or more"
