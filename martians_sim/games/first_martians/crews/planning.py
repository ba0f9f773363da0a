"""The crews that plan: one way of thinking, under different playbooks."""

from martians_sim.compiled.jit import Indexes, rule, step
from martians_sim.games.first_martians.cohort import Cohort, Question
from martians_sim.games.first_martians.crews.appraising import success_worth
from martians_sim.games.first_martians.crews.briefing import Briefing, Styles
from martians_sim.games.first_martians.crews.forecast import take_stock
from martians_sim.games.first_martians.crews.idle import Idle
from martians_sim.games.first_martians.crews.means import is_barred
from martians_sim.games.first_martians.crews.mind import NEEDS, Mind
from martians_sim.games.first_martians.crews.mission import weigh_mission
from martians_sim.games.first_martians.crews.moods import suit_the_crew, suit_the_mission
from martians_sim.games.first_martians.crews.planner import NOT_WORTH_A_PAWN, plan
from martians_sim.games.first_martians.crews.prospects import weigh_prospects
from martians_sim.games.first_martians.crews.skilled import skill_price
from martians_sim.games.first_martians.crews.upkeep import weigh_upkeep
from martians_sim.games.first_martians.crews.worth import (
    best_choice,
    expect,
    token_worth,
    wished,
    wound_worth,
)
from martians_sim.games.first_martians.rules import hub
from martians_sim.games.first_martians.rules.board import is_broken, is_running, supplied
from martians_sim.games.first_martians.rules.codes import Fault
from martians_sim.games.first_martians.rules.journal import halt
from martians_sim.games.first_martians.rules.rulebook import Rules
from martians_sim.games.first_martians.rules.sets import has, pop
from martians_sim.games.first_martians.rules.state import Game, Job


@step
def decide(game: Game, rules: Rules, mind: Mind) -> bool:
    take_stock(game, rules, mind)
    suit_the_crew(game, rules, mind)
    weigh_mission(game, rules, mind)
    suit_the_mission(mind)
    weigh_upkeep(game, rules, mind)
    if mind.horizon:
        weigh_prospects(game, rules, mind)
    if mind.need_count == NEEDS:
        halt(game, Fault.TOO_MANY_NEEDS, 0)
    elif mind.question == Question.PLAN:
        plan(game, rules, mind)
    elif mind.question == Question.SHUTDOWNS:
        _shut_down_least_missed(game, rules, mind)
    elif mind.question == Question.WILTING:
        _pay_if_worth_it(game, mind)
    elif mind.question == Question.SKILL:
        _use_the_best_skill(game, rules, mind)
    elif mind.question == Question.REROLL:
        _reroll_the_worst_die(game, rules, mind)
    else:
        pending = game.pending[game.pending_count - 1]
        game.answer = (
            best_choice(game, rules, mind, pending.row, pending.stop, pending.seat)[0] - pending.row
        )
    return False


@rule
def _shut_down_least_missed(game: Game, rules: Rules, mind: Mind) -> None:
    """A facility that is already shut down loses nothing by a second tile."""
    game.answer = 0
    for _ in range(game.shortfall):
        chosen, lowest = hub.NONE, 0.0
        for facility in range(rules.facility_count):
            if has(supplied(game, rules, game.resource) & ~game.answer, facility):
                missed = mind.weights.mission_facility * mind.facility_bonus[facility]
                missed += mind.facility_worth[facility]
                missed *= 1.0 if is_running(game, facility) else mind.weights.second_tile
                if chosen == hub.NONE or missed < lowest:
                    chosen, lowest = facility, missed
        game.answer |= 1 << chosen


@rule
def _pay_if_worth_it(game: Game, mind: Mind) -> None:
    """Wilting costs a harvest now and more later. Only what the mission needs can be dearer."""
    price = 0.0
    if is_broken(game, game.farm, hub.OXYGEN_FILTER):
        price -= wished(mind, hub.OXYGEN, -1.0)
    if is_broken(game, game.farm, hub.ENERGY_CONNECTOR):
        price -= wished(mind, hub.ENERGY, -1.0)
    game.answer = price <= 1 + mind.weights.wilting * mind.wilt_cost[game.farm]


@rule
def _use_the_best_skill(game: Game, rules: Rules, mind: Mind) -> None:
    job, left, highest = mind.passed_over.job, game.offer, NOT_WORTH_A_PAWN
    game.answer = hub.NONE
    while left:
        skill, left = pop(left)
        job.action = rules.skills.start + skill
        action = rules.actions[job.action]
        job.leader = rules.entries[action.entry].seat
        worth = (
            0.0 if is_barred(mind, job.action) else success_worth(game, rules, mind, job, action)
        )
        if worth > highest:
            game.answer, highest = skill, worth


@rule
def _reroll_the_worst_die(game: Game, rules: Rules, mind: Mind) -> None:
    """Each die by the chance that it turns, times what that would bring, less the skill's price."""
    job, skill = game.jobs[game.cursor], rules.skills.start + pop(game.offer)[0]
    action = rules.actions[job.action]
    game.answer, highest = hub.NONE, max(0.0, -skill_price(game, rules, mind, skill))
    for die in range(0 if is_barred(mind, skill) else game.thrown):
        if die == hub.SUCCESS_DIE:
            consolation = token_worth(game, rules, mind, job.leader, hub.FAILURE_TOKENS)
            worth = _worth_of_the_job(game, rules, mind, job) - consolation
        elif die == hub.WOUND_DIE:
            worth = wound_worth(rules, mind, job.leader, 1.0)
        else:
            worth = mind.adventure_worth
        shows = rules.dice[3 * action.dice + die] / 6
        gain = (shows - has(game.showing, die)) * worth
        if gain > highest:
            game.answer, highest = die, gain


@rule
def _worth_of_the_job(game: Game, rules: Rules, mind: Mind, job: Job) -> float:
    """Its cost has been set aside, so that is first counted back in."""
    action = rules.actions[job.action]
    costs = rules.entries[action.entry].cost
    for row in range(costs.start, costs.stop):
        expect(rules, mind, rules.amounts[row].quantity, rules.amounts[row].amount, job.leader)
    return max(0.0, success_worth(game, rules, mind, job, action))


class Planning:
    """Each game is played by the playbook that its `style` names: the first, unless it is set."""

    def __init__(self, briefing: Briefing, styles: Styles) -> None:
        self.mind = briefing.mind(styles)

    def answer(self, question: Question, cohort: Cohort, among: Indexes) -> None:
        if question in (Question.HUNGER, Question.SAMPLE):  # no plan betters the idle crew's
            Idle().answer(question, cohort, among)
        else:
            self.mind.column("question")[0] = question
            cohort.apply(decide, among, self.mind)
