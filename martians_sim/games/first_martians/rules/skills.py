"""Skills (X6, X7): each once in a sol, by the astronaut who has its role, and with no pawn."""

from martians_sim.compiled.jit import rule, step
from martians_sim.games.first_martians.rules import hub
from martians_sim.games.first_martians.rules.board import can_pay, holds, uses_left
from martians_sim.games.first_martians.rules.codes import Fault, Note, Source, Work
from martians_sim.games.first_martians.rules.journal import halt, tell
from martians_sim.games.first_martians.rules.markers import pay
from martians_sim.games.first_martians.rules.rulebook import Rules
from martians_sim.games.first_martians.rules.sets import has
from martians_sim.games.first_martians.rules.stack import queue
from martians_sim.games.first_martians.rules.state import Game


@rule
def ready_skills(game: Game, rules: Rules, work: int, kind: int, seat: int) -> int:
    """A mask of the usable skills of this `Work` and action type: a seat's, or all for NONE."""
    ready = 0
    for number in range(rules.skills.start, rules.skills.stop):
        skill = rules.actions[number]
        entry = rules.entries[skill.entry]
        if skill.work == work and skill.type == kind and (seat == hub.NONE or seat == entry.seat):
            is_open = uses_left(game, entry) > 0 and holds(game, rules, entry, entry.seat)
            is_open = is_open and can_pay(game, rules, entry, entry.seat)
            ready |= is_open << number - rules.skills.start
    return ready & ~game.skills_used


@rule
def spend_skill(game: Game, rules: Rules, number: int) -> None:
    entry = rules.actions[number].entry
    game.skills_used |= 1 << number - rules.skills.start
    if rules.entries[entry].times_slot != hub.NONE:
        game.times_used[rules.entries[entry].times_slot] += 1
    rules.journal.uses[entry] += 1
    tell(rules, Note.SKILL if rules.actions[number].work == Work.SKILL else Note.JOB_SKILL, entry)
    pay(game, rules, rules.entries[entry], rules.entries[entry].seat)


@step
def offer_skills(game: Game, rules: Rules) -> bool:
    """Offer the usable skills that have effects, before the pawns are placed. True if any."""
    game.offer = ready_skills(game, rules, Work.SKILL, hub.NONE, hub.NONE)
    return game.offer != 0


@step
def use_skill(game: Game, rules: Rules) -> bool:
    """Use the skill that the crew named. False if it named none."""
    offer, game.offer = game.offer, 0
    if game.answer == hub.NONE:
        return False
    if not has(offer, game.answer):
        halt(game, Fault.SKILL_CLOSED, hub.NONE)
        return False
    spend_skill(game, rules, rules.skills.start + game.answer)
    number = rules.actions[rules.skills.start + game.answer].entry
    entry = rules.entries[number]
    queue(game, number, entry.effects, entry.seat, Source.ACTION)
    return True
