"""Rollouts, which are copies of a game that a crew plays ahead: their luck and their score."""

import numpy as np
from numpy.typing import NDArray

from martians_sim.compiled.jit import step, step_for_all
from martians_sim.compiled.luck import key_of, mix
from martians_sim.games.first_martians.crews.context import Context
from martians_sim.games.first_martians.rules import hub
from martians_sim.games.first_martians.rules.board import broken_count, tile_places
from martians_sim.games.first_martians.rules.cards import set_drawn
from martians_sim.games.first_martians.rules.codes import Outcome
from martians_sim.games.first_martians.rules.objectives import mission_progress
from martians_sim.games.first_martians.rules.placing import is_rolled
from martians_sim.games.first_martians.rules.rulebook import Rules
from martians_sim.games.first_martians.rules.set_up import deal_fronts
from martians_sim.games.first_martians.rules.sets import has
from martians_sim.games.first_martians.rules.state import TILE_STRIDE, Game

IMAGINATION = key_of("imagination")


def random_bits(seed: int, count: int) -> NDArray[np.int64]:
    """A generator's raw output, which unlike its methods never changes with NumPy's version."""
    return (np.random.PCG64(seed).random_raw(count) >> np.uint64(1)).astype(np.int64)


@step
def imagine(game: Game, rules: Rules) -> bool:
    """Give copy number `answer` luck of its own, and deal its face-down tiles again."""
    game.luck = mix(mix(mix(game.crew_luck, IMAGINATION), game.sol), game.answer)
    face_down = tile_places(game) & ~game.face_up
    for place in range(2 * TILE_STRIDE):
        if has(face_down, place):
            if game.fronts[place] == hub.NONE:  # everyone saw that the stack was empty
                face_down &= ~(1 << place)
            else:
                set_drawn(game, game.fronts[place], False)
    deal_fronts(game, rules, face_down)
    return False


@step
def sum_up_plan(game: Game, rules: Rules, ctx: Context) -> bool:
    """Put a hash of a draft's plan in its `luck`, which `imagine` is about to replace.

    The hash ignores the order of the jobs, and their leaders where those make no difference.
    """
    game.luck = 0
    for number in range(game.job_count):
        job = game.jobs[number]
        action = rules.actions[job.action]
        rolls = is_rolled(action, job)
        is_personal = rolls or action.travels or ctx.domain.is_personal[job.action]
        leader = job.leader if is_personal else hub.NONE
        what = mix(mix(job.action, job.target), job.donor)
        if action.travels:
            what = mix(mix(mix(what, job.space), job.trail), job.rover)
        game.luck += mix(mix(what, leader), rolls + 2 * job.skill)
    return False


@step_for_all
def score(game: Game, rules: Rules) -> bool:
    """Put an ended game's score in `progress`, from 0 to 1.

    It is mostly the result. The margin tells two playbooks apart where both win or both lose.
    """
    wounds = 0.0
    for seat in range(rules.astronauts):
        wounds += (game.wounds[seat] / rules.wounds_to_die[seat]) ** 2 / rules.astronauts
    if game.outcome == Outcome.WON:
        game.progress = 0.91 + 0.01 * min(rules.sols - game.sol, 3) + 0.06 * (1 - wounds)
        return False
    game.progress = 0.04 + 0.12 * mission_progress(game, rules) ** 2 + 0.04 * game.sol / rules.sols
    if game.outcome == Outcome.THRESHOLD:
        game.progress -= 0.01 * min(broken_count(game) - rules.threshold, 4)
    return False
