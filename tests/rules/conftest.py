from itertools import count
from types import SimpleNamespace

import pytest

import martians_sim
from tests.keyed_luck import KeyedLuck

SEED = 1


class Played:
    """A replay, to read as `game.outcome`, `game.end.food` or `game.by_sol("food")`."""

    def __init__(self, told):
        self.outcome, self.cause, self.failure = told["outcome"], told["cause"], told["failure"]
        self.last_sol = told["last_sol"]
        self.end = SimpleNamespace(**told["sols"][-1])
        self._sols = told["sols"]

    def by_sol(self, key):
        return [state[key] for state in self._sols]


def game_in_which_rise(blocks):
    """The first game whose Event phases raise these blocks' tracks, in this order."""
    for game in count(1):
        luck = KeyedLuck(SEED, game)
        if all(luck.rising_block(sol) == block for sol, block in enumerate(blocks, 1)):
            return game
    raise AssertionError


@pytest.fixture
def play(write):
    """Play one game of the scenario whose keys are given.

    With no keys, oxygen, energy and food break even, and stress rises by 4 a sol.
    """

    def play_game(sols=1, *, crew="idle", rising=(), **scenario):
        path = write({"sols": sols, **scenario})
        told = martians_sim.replay(path, SEED, game_in_which_rise(rising), crew=crew)
        return Played(told.to_json())

    return play_game


@pytest.fixture
def batch(write):
    """The table of many games of the scenario whose keys are given."""

    def play_games(games, sols=1, *, crew="idle", seed=SEED, **scenario):
        path = write({"sols": sols, **scenario})
        return martians_sim.simulate(path, games, seed=seed, crew=crew, jobs=1).games

    return play_games
