"""What the tests of every game have in common: a game joins them by its name alone."""

from martians_sim.games import GAME_NAMES, game_named
from martians_sim.games.contest.game import Contest
from martians_sim.games.protocol import Referee

GAMES = {name: game_named(name) for name in GAME_NAMES}
CONTESTS = [name for name, game in GAMES.items() if isinstance(game, Contest)]
REFEREED = [name for name, game in GAMES.items() if isinstance(game, Referee)]
