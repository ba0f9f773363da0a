"""Crews that practise only briefly. As a script, it is the command, with less to wait for."""

from martians_sim.cli import launch
from martians_sim.games import game_named
from martians_sim.games.first_martians.learning import rehearsal, search, td_learning
from martians_sim.workbench import batch_runner

GAMES = 120
"""In a batch of Race for the Galaxy, under the script."""


def shorten_practice():
    rehearsal.SOLS, search.SOLS, td_learning.SOLS = 1000, 8000, 8000


if __name__ == "__main__":
    shorten_practice()
    game_named("race-for-the-galaxy").default_games = GAMES
    batch_runner.NARROWEST = 1  # so that a page keeps to the figure that a test waits for
    launch()
