"""The trail that a job takes if its orders name none."""

import math

from martians_sim.compiled.jit import rule
from martians_sim.games.first_martians.rules import hub
from martians_sim.games.first_martians.rules.placing import Ledger, open_spaces
from martians_sim.games.first_martians.rules.rulebook import Rules
from martians_sim.games.first_martians.rules.sets import has, pop
from martians_sim.games.first_martians.rules.state import Game, Job
from martians_sim.games.first_martians.rules.trails import find_trails, icons_at, terrain_at

_HAZARD = 1000.0  # more than the icons of any trail


@rule
def take_usual_trail(game: Game, rules: Rules, ledger: Ledger, job: Job) -> None:
    """Take the cheapest of the trails with fewest hazards. With no space, go to the best of those.

    A hazard is a tile with `passing` effects or, for a rover, rough ground.
    """
    trails = ledger.trails
    for space in range(rules.space_count):
        terrain = terrain_at(game, rules, space)
        hazards = int(terrain.passing != hub.NONE) + (terrain.rough and job.rover != hub.NO_ROVER)
        trails.tolls[space] = icons_at(game, rules, space) + _HAZARD * hazards
    find_trails(game, rules, trails, game.explored_spaces)
    left, lowest = trails.reached * (job.space == hub.NONE), math.inf
    left &= open_spaces(game, rules, ledger, rules.actions[job.action])
    while left:
        space, left = pop(left)
        if trails.costs[space] < lowest:
            job.space, lowest = space, trails.costs[space]
    job.trail = trails.to[job.space] if job.space >= 0 and has(trails.reached, job.space) else 0
