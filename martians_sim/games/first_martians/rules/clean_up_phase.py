"""Clean-up (C1 to C3): objectives are judged first, then losses, then the win."""

from martians_sim.compiled.jit import rule, step
from martians_sim.games.first_martians.rules import hub
from martians_sim.games.first_martians.rules.board import broken_count, next_player, stopped
from martians_sim.games.first_martians.rules.codes import Note, Outcome, Source
from martians_sim.games.first_martians.rules.journal import tell
from martians_sim.games.first_martians.rules.markers import move
from martians_sim.games.first_martians.rules.objectives import best_route, seat_meeting
from martians_sim.games.first_martians.rules.rulebook import Rules
from martians_sim.games.first_martians.rules.sets import has, pop
from martians_sim.games.first_martians.rules.stack import queue
from martians_sim.games.first_martians.rules.state import Game


@step
def clean_up(game: Game, rules: Rules) -> bool:
    """True when an objective has left effects to settle.

    It is then called again with `game.cursor` above 0, which once-a-sol work must check.
    """
    if game.bay_tokens and not game.cursor:
        tell(rules, Note.BAY_TOKEN, game.bay_tokens, game.bay_tokens & stopped(game))
        game.bay_tokens &= stopped(game)
    for kind in range(rules.sample_kind_count):
        if game.cargo[kind]:
            tell(rules, Note.UNLOADED)
            move(game, rules, rules.sample_kinds[kind], game.cargo[kind])
            game.cargo[kind] = 0
    while rules.objectives.start + game.cursor < rules.objectives.stop:
        game.cursor += 1
        _judge_objective(game, rules, game.cursor - 1)
        if game.pending_count or game.outcome:
            return True
    game.cursor = 0
    _judge_game(game, rules)
    if not game.outcome:
        game.first_player = next_player(game, rules)
    return False


@rule
def _judge_objective(game: Game, rules: Rules, objective: int) -> None:
    number, bit = rules.objectives.start + objective, 1 << objective
    entry = rules.entries[number]
    was_met = has(game.objectives_met, objective)
    if game.objectives_missed & bit or (was_met and not entry.keep):
        return
    seat = seat_meeting(game, rules, entry)
    if entry.flag != hub.NONE:
        game.quantities[entry.flag] = seat != hub.NONE
    if seat != hub.NONE:
        game.objectives_met |= bit
        if not was_met:
            tell(rules, Note.OBJECTIVE_MET, number)
        if not game.objectives_rewarded & bit:
            game.objectives_rewarded |= bit
            queue(game, number, entry.effects, seat, Source.EVENT)
        return
    game.objectives_met &= ~bit
    if was_met:
        tell(rules, Note.OBJECTIVE_LAPSED, number)
    if game.sol == entry.sol:
        game.objectives_missed |= bit
        tell(rules, Note.OBJECTIVE_MISSED, number)
        is_open = False
        for route in range(rules.route_count):
            is_open |= not rules.routes[route] & game.objectives_missed
        if not is_open:
            game.outcome, game.culprit = Outcome.FAILED, number


@rule
def _judge_game(game: Game, rules: Rules) -> None:
    for loss in range(rules.losses.start, rules.losses.stop):
        if seat_meeting(game, rules, rules.entries[loss]) != hub.NONE:
            tell(rules, Note.LOSS, loss)
            game.outcome, game.culprit = Outcome.FAILED, loss
            return
    done = hub.NONE
    for route in range(rules.route_count - 1, -1, -1):  # the first wins a tie
        done = done if rules.routes[route] & ~game.objectives_met else route
    sound = rules.threshold == hub.NONE or broken_count(game) <= rules.threshold
    is_last_sol = game.sol == rules.sols
    is_done = done != hub.NONE and (rules.mandatory != 0 or is_last_sol)
    if is_done and not sound:
        tell(rules, Note.OVER_THRESHOLD, broken_count(game), rules.threshold)
    if is_done and sound:
        tell(rules, Note.ROUTE, done)
        game.outcome, game.route = Outcome.WON, done
    elif is_last_sol and not is_done:
        first_unmet, _ = pop(rules.routes[best_route(game, rules)[0]] & ~game.objectives_met)
        game.outcome, game.culprit = Outcome.TIMEOUT, rules.objectives.start + first_unmet
    elif is_last_sol:
        game.outcome = Outcome.THRESHOLD


@step
def goes_on(game: Game, rules: Rules) -> bool:
    """Selects the games that have not ended, since a step skips those that have."""
    return True
