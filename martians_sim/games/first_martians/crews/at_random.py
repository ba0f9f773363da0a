"""The `random` crew: any legal order, by its own luck, which the dice do not share."""

from martians_sim.compiled.jit import Indexes, rule, step
from martians_sim.compiled.luck import mix, pick
from martians_sim.compiled.records import Records
from martians_sim.games.first_martians.cohort import Cohort, Question
from martians_sim.games.first_martians.rules import hub, limits, placing
from martians_sim.games.first_martians.rules.board import broken_count, supplied, tile_places
from martians_sim.games.first_martians.rules.codes import Work
from martians_sim.games.first_martians.rules.effects import is_open
from martians_sim.games.first_martians.rules.placing import Ledger, enter, fault_of, open_ledger
from martians_sim.games.first_martians.rules.rulebook import Rules
from martians_sim.games.first_martians.rules.sets import has, kind_of, next_part, part_of, pop, size
from martians_sim.games.first_martians.rules.skills import ready_skills
from martians_sim.games.first_martians.rules.state import Game, Job
from martians_sim.games.first_martians.rules.trails import find_trails

TRIES = 200  # at a legal job, before the pawns that are left stay at home


@rule
def _draw(game: Game, count: int) -> int:
    game.crew_luck = mix(game.crew_luck, 0)
    return pick(game.crew_luck, count)


@rule
def _any_of(game: Game, mask: int) -> int:
    """One of a mask's bits, or NONE if it has none."""
    if not mask:
        return hub.NONE
    for _ in range(_draw(game, size(mask))):
        mask &= mask - 1
    return pop(mask)[0]


@step
def plan_at_random(game: Game, rules: Rules, ledger: Ledger) -> bool:
    open_ledger(game, rules, ledger)
    game.job_count = 0
    for _ in range(TRIES):
        if not ledger.pawns or game.job_count == limits.JOBS:
            break
        job = game.jobs[game.job_count]
        if _random_job(game, rules, ledger, job) and not fault_of(game, rules, ledger, job):
            enter(game, rules, ledger, job)
            game.job_count += 1
    return False


@rule
def _random_job(game: Game, rules: Rules, ledger: Ledger, job: Job) -> bool:
    if not rules.permanent_actions + game.follow_up_count:
        return False
    job.action = _draw(game, rules.permanent_actions + game.follow_up_count)
    if job.action >= rules.permanent_actions:
        job.target = job.action - rules.permanent_actions
        job.action = rules.entries[game.follow_ups[job.target].entry].response
        if job.action == hub.NONE:
            return False
    action = rules.actions[job.action]
    if action.work == Work.RESTART:
        job.target = _any_of(game, tile_places(game))
    elif action.work in (Work.REPAIR, Work.STRIP):
        job.target, broken = hub.NONE, broken_count(game)
        for _ in range(1 + _draw(game, broken) if broken else 0):
            job.target = next_part(game.broken, job.target)
        job.donor = part_of(_draw(game, rules.facility_count), kind_of(job.target))
    job.leader = _draw(game, rules.astronauts)
    job.rover = _draw(game, len(hub.ROVERS))
    if not placing.may_drive(action, job.rover) or has(ledger.rovers, job.rover):
        job.rover = hub.NO_ROVER
    if action.travels and not _random_trail(game, rules, ledger, job):
        return False
    skills = ready_skills(game, rules, Work.EXTRA_PAWN, action.type, hub.NONE)
    is_helped = skills != 0 and _draw(game, 2) != 0
    job.skill = rules.skills.start + _any_of(game, skills) if is_helped else hub.NONE
    needed = placing.price_of(game, rules, ledger, job) + _draw(game, 1 + action.rolls)
    needed -= placing.rover_pawns(action, job.rover) + (job.skill != hub.NONE)
    job.pawns = max(needed, int(action.pawns > 0 and job.skill == hub.NONE))
    return True


@rule
def _random_trail(game: Game, rules: Rules, ledger: Ledger, job: Job) -> bool:
    """Any space, by the trail that is cheapest at random tolls. Cubing them makes for detours."""
    trails = ledger.trails
    for space in range(rules.space_count):
        toll = _draw(game, 10)
        trails.tolls[space] = toll * toll * toll
    find_trails(game, rules, trails, game.explored_spaces)
    spaces = placing.open_spaces(game, rules, ledger, rules.actions[job.action])
    job.space = _any_of(game, spaces & trails.reached)
    job.trail = trails.to[max(0, job.space)]
    return job.space != hub.NONE


@step
def shut_down_at_random(game: Game, rules: Rules) -> bool:
    game.answer = 0
    for _ in range(game.shortfall):
        game.answer |= 1 << _any_of(game, supplied(game, rules, game.resource) & ~game.answer)
    return False


@step
def pay_at_random(game: Game, rules: Rules) -> bool:
    game.answer = _draw(game, 2)
    return False


@step
def go_hungry_at_random(game: Game, rules: Rules) -> bool:
    portions = (1 << rules.astronauts * rules.portions) - 1
    for missed in range(game.shortfall):
        portion = _any_of(game, portions)
        portions &= ~(1 << portion)
        game.hungry[missed] = portion // rules.portions
    return False


@step
def give_up_any_sample(game: Game, rules: Rules) -> bool:
    slots = 0
    for slot in range(len(game.map_samples)):
        slots += game.map_samples[slot] > 0
    game.answer = hub.NONE
    for _ in range(1 + _draw(game, slots)):
        game.answer += 1
        while not game.map_samples[game.answer]:
            game.answer += 1
    return False


@step
def choose_at_random(game: Game, rules: Rules) -> bool:
    pending, choices = game.pending[game.pending_count - 1], 0
    for choice in range(pending.row, pending.stop):
        choices |= is_open(game, rules, choice, pending.seat) << (choice - pending.row)
    game.answer = _any_of(game, choices)
    return False


@step
def use_any_skill(game: Game, rules: Rules) -> bool:
    """Or any die, if the question is a reroll."""
    offer = (1 << game.thrown) - 1 if game.is_job_begun else game.offer
    game.answer = _any_of(game, offer) if _draw(game, 2) else hub.NONE
    return False


_STEPS = {
    Question.SKILL: use_any_skill,
    Question.REROLL: use_any_skill,
    Question.SHUTDOWNS: shut_down_at_random,
    Question.WILTING: pay_at_random,
    Question.HUNGER: go_hungry_at_random,
    Question.SAMPLE: give_up_any_sample,
    Question.CHOICE: choose_at_random,
}


class AtRandom:
    def answer(self, question: Question, cohort: Cohort, among: Indexes) -> None:
        if question is Question.PLAN:
            cohort.apply(plan_at_random, among, Records.zeros(Ledger))
        else:
            cohort.apply(_STEPS[question], among)
