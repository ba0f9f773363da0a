"""How often a Terraforming Mars player wins when dealt a planted pair, and each half alone.

The pairs were written after the strategies, and the weights were not fitted to them.
"""

import tomllib
from collections.abc import Iterator
from pathlib import Path
from typing import Any

from benchmarks import Row
from martians_sim import Scenario, load_scenario, simulate

GAME = "terraforming-mars"
PAIRS = tomllib.loads(Path(__file__).with_suffix(".toml").read_text(encoding="utf-8"))
GAMES, GAMES_ALONE = 200, 100


def planted(cards: list[dict[str, Any]], *, is_dealt: bool = False) -> Scenario:
    """The bundled scenario with these cards added."""
    decks = load_scenario(GAME).spec.decks.model_dump(exclude_defaults=True)
    for card in cards:
        decks["projects" if "cost" in card else "preludes"].append(card)
    tested = [card["name"] for card in cards if is_dealt]
    return load_scenario(GAME, overrides={"decks": decks, "test_cards": tested})


def _wins(cards: list[dict[str, Any]], games: int) -> str:
    run = simulate(planted(cards, is_dealt=True), games, seed=2, jobs=1, follow_up=False)
    return run.win_rate.in_whole_percent()


def measure() -> Iterator[Row]:
    for kind, pair in PAIRS.items():
        alone = " and ".join(_wins([card], GAMES_ALONE) for card in pair)
        yield kind, f"{_wins(pair, GAMES)}; alone {alone}", "85%"
