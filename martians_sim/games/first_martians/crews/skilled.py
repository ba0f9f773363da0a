"""What the skills that help a job are worth while it is being planned."""

from martians_sim.compiled.jit import rule
from martians_sim.games.first_martians.crews.means import favour, is_barred
from martians_sim.games.first_martians.crews.mind import Mind
from martians_sim.games.first_martians.crews.worth import cost_worth
from martians_sim.games.first_martians.rules import hub
from martians_sim.games.first_martians.rules.codes import Work
from martians_sim.games.first_martians.rules.placing import may_add_a_pawn
from martians_sim.games.first_martians.rules.rulebook import Action, Rules
from martians_sim.games.first_martians.rules.sets import pop
from martians_sim.games.first_martians.rules.skills import ready_skills
from martians_sim.games.first_martians.rules.state import Game, Job


@rule
def skill_price(game: Game, rules: Rules, mind: Mind, number: int) -> float:
    """Mostly negative, as the playbook sees it."""
    entry = rules.entries[rules.actions[number].entry]
    price = cost_worth(game, rules, mind, entry, entry.seat)
    return price / mind.styles[mind.style].likings[number].weight + favour(mind, number)


@rule
def pawn_skill(game: Game, rules: Rules, mind: Mind, job: Job) -> tuple[int, float]:
    """The cheapest skill that could add a pawn to a job that has one, or NONE; and its price."""
    best, highest, pawns = hub.NONE, 0.0, job.pawns
    job.pawns = 1
    for number in range(rules.skills.start, rules.skills.stop):
        if not is_barred(mind, number) and may_add_a_pawn(game, rules, mind.ledger, job, number):
            price = skill_price(game, rules, mind, number)
            if best == hub.NONE or price > highest:
                best, highest = number, price
    job.pawns = pawns
    return best, highest


@rule
def reroll_for(game: Game, rules: Rules, mind: Mind, action: Action, seat: int) -> int:
    """A reroll that this leader has for the action and is not yet counted on, as a mask; or 0."""
    left = ready_skills(game, rules, Work.REROLL, action.type, seat) & ~mind.ledger.skills
    while left:
        skill, left = pop(left)
        if not is_barred(mind, rules.skills.start + skill):
            return 1 << skill
    return 0
