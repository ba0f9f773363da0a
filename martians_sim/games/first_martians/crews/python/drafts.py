"""Trying orders out before they are given: filling in what they leave open, and checking them."""

from martians_sim.compiled.jit import rule, step
from martians_sim.games.first_martians.crews.appraising import fewest_pawns
from martians_sim.games.first_martians.crews.usual_trail import take_usual_trail
from martians_sim.games.first_martians.rules import hub, limits, placing
from martians_sim.games.first_martians.rules.codes import Fault
from martians_sim.games.first_martians.rules.effects import is_open
from martians_sim.games.first_martians.rules.placing import Ledger, enter, fault_of, open_ledger
from martians_sim.games.first_martians.rules.rulebook import Rules
from martians_sim.games.first_martians.rules.state import Game, Job


@step
def complete_plan(game: Game, rules: Rules, ledger: Ledger) -> bool:
    """True if the plan is legal. If not, `cause` and `culprit` hold the fault and its job."""
    open_ledger(game, rules, ledger)
    for number in range(game.job_count):
        job = game.jobs[number]
        action = rules.actions[job.action]
        if action.rovers and job.rover == hub.NO_ROVER:
            job.rover = fewest_pawns(ledger, action, limits.PAWNS_EACH, True)[1]
        if action.travels and job.trail == hub.NONE:
            take_usual_trail(game, rules, ledger, job)
        if job.pawns == hub.NONE and placing.check_trail(game, rules, ledger, job):
            job.pawns = 0  # it has no price, and is refused below
        if job.pawns == hub.NONE:
            needed = placing.price_of(game, rules, ledger, job)
            needed -= placing.rover_pawns(action, job.rover)
            owner = rules.entries[rules.actions[max(0, job.skill)].entry].seat
            is_helped = job.skill != hub.NONE
            is_alone = is_helped and (job.leader == hub.NONE or job.leader == owner)
            least = int((action.pawns > 0 or job.rover > 0) and not is_alone)
            job.pawns = max(needed - is_helped, least)
        if job.leader == hub.NONE:
            job.leader = _best_leader(game, rules, ledger, job)
        game.cause, game.culprit = fault_of(game, rules, ledger, job), number
        if game.cause:
            return False
        enter(game, rules, ledger, job)
    return True


@rule
def _best_leader(game: Game, rules: Rules, ledger: Ledger, job: Job) -> int:
    """The furthest from death who can lead it or, if nobody can, the one who comes nearest."""
    best, best_rank = 0, -1
    for seat in range(rules.astronauts):
        job.leader = seat
        fault = fault_of(game, rules, ledger, job)
        rank = 1000 + rules.wounds_to_die[seat] - game.wounds[seat]
        if fault:
            rank = int(fault != Fault.WRONG_LEADER) + int(fault != Fault.LEADER_BUSY)
        if rank > best_rank:
            best, best_rank = seat, rank
    return best


@step
def choice_is_open(game: Game, rules: Rules) -> bool:
    task = game.pending[game.pending_count - 1]
    return is_open(game, rules, task.row + game.answer, task.seat)
