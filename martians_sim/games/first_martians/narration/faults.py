"""The error for a game that was halted: an illegal order, or a scenario that cannot go on."""

from martians_sim.errors import CrewError, InputError, Place, ScenarioError
from martians_sim.games.first_martians.crews.context import NEEDS
from martians_sim.games.first_martians.narration.names import name_of
from martians_sim.games.first_martians.rules import hub, limits
from martians_sim.games.first_martians.rules.codes import Fault
from martians_sim.games.first_martians.rules.state import Game
from martians_sim.games.first_martians.scenario.lowering import Lowered

_ILLEGAL_JOBS = {
    Fault.SHUT_DOWN: "its facility is shut down (P8), or is not standing (X2)",
    Fault.CONDITIONS_UNMET: "its conditions do not hold when the pawns are placed (A1)",
    Fault.TOO_OFTEN: "it cannot be tried again this sol (A1, per_sol)",
    Fault.USED_UP: "it has no success left in this game (A1, times)",
    Fault.WRONG_LEADER: "that astronaut cannot lead it (A2, seat)",
    Fault.LEADER_BUSY: "its leader has no pawn or machine left (A1, A5)",
    Fault.OUT_OF_PAWNS: "there are not that many pawns left (A1)",
    Fault.UNDER_PRICE: "it has fewer pawns than its price (A2)",
    Fault.WRONG_ROVER: "that rover is taken, blocked, undriven, or cannot go there (A4)",
    Fault.CANNOT_PAY: "its cost cannot be set aside (A1, P8)",
    Fault.CANNOT_PAY_FEE: "the reserve cannot pay for its facility's broken part (A6)",
    Fault.NOT_OPEN: "that response is not open (E2)",
    Fault.NOTHING_LEFT: (
        "there is nothing left to explore, gather, raise or unblock, or it is shut down (A2, P8)"
    ),
    Fault.CANNOT_PLANT: "it needs a running Farm, an unused greenhouse and an empty slot 1 (A8)",
    Fault.CANNOT_REPAIR: (
        "it needs a broken part, and any donor must be a working one of that kind, "
        "each in a running facility and in no other job (A10, P8)"
    ),
    Fault.WRONG_SKILL: (
        "a skill's pawn must be unused, paid for, and for that type of action, "
        "and its owner leads a job that has no other pawn (X6, X7)"
    ),
    Fault.WRONG_MACHINE: "the machines that are left do not serve that colour (A5)",
    Fault.NEEDS_ROVER: "it does not have the rover that it needs (A4, rover)",
    Fault.WRONG_SPACE: "it cannot be done on that space, or another job has all that is there (R3)",
    Fault.NO_TRAIL: "no such trail leads there, over explored tiles and past no cliff (R3, R7)",
    Fault.NOT_IN_FORCE: "an upgrade has changed it, or is not working (X9)",
    Fault.NO_TILE: "there is no such tile, or it already has a pawn (A9)",
}


def illegal_job(game: Game, lowered: Lowered) -> str:
    return f"{name_of(lowered, game.jobs[game.culprit])}: {_ILLEGAL_JOBS[Fault(game.cause)]}."


def _illegal_answer(game: Game) -> str:
    """Why the answer to a question other than the plan is illegal."""
    resource, short = hub.RESOURCES[game.resource], game.shortfall
    return {
        Fault.WRONG_SHUTDOWNS: (
            f"exactly {short} of the {resource} users without an {resource} tile "
            "must be shut down (P4, P5)"
        ),
        Fault.WRONG_PORTIONS: (
            f"{short} portions must be missed, by astronauts who have them to miss (P16)"
        ),
        Fault.NO_SUCH_SAMPLE: "there is no such sample on the map (P19)",
        Fault.NO_SUCH_DIE: "that die was not thrown (A7, X7)",
        Fault.SKILL_CLOSED: "that skill is used, cannot be paid for, or is not for now (X6, X7)",
        Fault.CHOICE_CLOSED: "that choice is not open, or cannot be paid for (E2, choices)",
    }[Fault(game.cause)]


def error_for(game: Game, lowered: Lowered) -> InputError:
    fault, when = Fault(game.cause), f"game {game.number}, sol {game.sol}"
    if fault in _ILLEGAL_JOBS:
        return CrewError(f"Illegal order in {when}: {illegal_job(game, lowered)}")
    if fault > Fault.TOO_MANY_FOLLOW_UPS:
        return CrewError(f"Illegal order in {when}: {_illegal_answer(game)}.")

    name = lowered.labels[game.culprit].name
    causes = {
        Fault.ENDLESS_CHAIN: f"cards set each other off without end: {_chain(game, lowered)}",
        Fault.TOO_MANY_NEEDS: (
            f"the objectives lead back to more than {NEEDS:,} steps, "
            "which is more than the built-in crews can keep in mind"
        ),
        Fault.TOO_MANY_LASTING: f'"{name}" passes the limit of {limits.LASTING} lasting changes',
        Fault.TOO_MANY_FOLLOW_UPS: f'"{name}" passes the limit of {limits.FOLLOW_UPS} follow-ups',
    }
    return ScenarioError.at(Place(lowered.mission.name), f"in {when}, {causes[fault]}.")


def _chain(game: Game, lowered: Lowered) -> str:
    """The last cards drawn, back to the first one that comes round again."""
    draws = range(max(0, game.chain - limits.RECENT_CARDS), game.chain)
    cards = [game.recent_cards[draw % limits.RECENT_CARDS] for draw in draws]
    repeats = [index for index, card in enumerate(cards[:-1]) if card == cards[-1]]
    return " > ".join(f'"{lowered.labels[card].name}"' for card in cards[max(repeats, default=0) :])
