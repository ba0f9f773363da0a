"""The supported games. Each is one folder, whose `game.py` defines `GAME`."""

import importlib
from typing import TYPE_CHECKING, Any

if TYPE_CHECKING:
    from martians_sim.games.protocol import GameFormat

DEFAULT_GAME = "first-martians"
GAME_NAMES = (DEFAULT_GAME, "terraforming-mars", "race-for-the-galaxy", "gaia-frontiers", "on-mars")


def game_named(name: str) -> "GameFormat[Any]":
    module = importlib.import_module(f"{__name__}.{name.replace('-', '_')}.game")
    game: GameFormat[Any] = module.GAME
    return game
