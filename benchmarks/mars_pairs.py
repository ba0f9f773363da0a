"""How often a Terraforming Mars player wins when dealt a planted pair, and each half alone.

The pairs were written after the strategies, which were not changed for them.
"""

import tomllib
from collections.abc import Iterator
from pathlib import Path
from typing import Any

import martians_sim
from benchmarks import Row
from martians_sim.estimates import share
from martians_sim.games.terraforming_mars.game import GAME
from martians_sim.games.terraforming_mars.scenario.model import Setting

PAIRS = Path(__file__).with_suffix(".toml")
GAMES, GAMES_ALONE = 200, 100
SEED = 2


def _wins(bundled: Setting, cards: list[dict[str, Any]], games: int) -> str:
    decks = dict(bundled.decks)
    for card in cards:
        deck = "projects" if "cost" in card else "preludes"
        decks[deck] = [*decks[deck], card]
    keys = {"decks": decks, "test_cards": [card["name"] for card in cards]}
    chunk = GAME.engine(Setting.model_validate(dict(bundled) | keys), "all").play(SEED, 1, games)
    rate = share(int(chunk.columns["won"].sum()), games)
    return f"{rate.value:.0%} ({100 * rate.low:.0f} to {100 * rate.high:.0f})"


def measure() -> Iterator[Row]:
    bundled = martians_sim.load_scenario(GAME.name).spec
    for kind, pair in tomllib.loads(PAIRS.read_text(encoding="utf-8")).items():
        alone = " and ".join(_wins(bundled, [card], GAMES_ALONE) for card in pair)
        yield kind, f"{_wins(bundled, pair, GAMES)}; alone {alone}", "85%"
