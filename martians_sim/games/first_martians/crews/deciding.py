"""A planning crew's answer to each question of the rules."""

from martians_sim.compiled.jit import Indexes, rule, step
from martians_sim.games.first_martians.cohort import Cohort, Question
from martians_sim.games.first_martians.crews.appraising import skill_price, value
from martians_sim.games.first_martians.crews.briefing import Briefing, Styles
from martians_sim.games.first_martians.crews.forecast import take_stock
from martians_sim.games.first_martians.crews.idle import Idle
from martians_sim.games.first_martians.crews.means import is_barred
from martians_sim.games.first_martians.crews.mind import NEEDS, TOKENS, Mind
from martians_sim.games.first_martians.crews.mission import weigh_mission
from martians_sim.games.first_martians.crews.planner import NOT_WORTH_A_PAWN, plan
from martians_sim.games.first_martians.crews.prospects import weigh_prospects
from martians_sim.games.first_martians.crews.upkeep import weigh_cards, weigh_life, weigh_supplies
from martians_sim.games.first_martians.crews.worth import best_choice, expect_gains, wished
from martians_sim.games.first_martians.rules import hub
from martians_sim.games.first_martians.rules.board import is_broken, is_running, supplied
from martians_sim.games.first_martians.rules.codes import Fault
from martians_sim.games.first_martians.rules.journal import halt
from martians_sim.games.first_martians.rules.rulebook import Rules
from martians_sim.games.first_martians.rules.sets import has, pop
from martians_sim.games.first_martians.rules.state import Game, Job


@step
def decide(game: Game, rules: Rules, mind: Mind) -> bool:
    """Only so much is weighed as the question turns on."""
    question, shown = mind.question, game.showing & ~(1 << hub.ADVENTURE_DIE)
    if question == Question.REROLL and shown == 1 << hub.SUCCESS_DIE:
        game.answer = hub.NONE  # a success with no wound is kept
        return False
    take_stock(game, rules, mind)
    weigh_mission(game, rules, mind)
    weigh_life(game, rules, mind)
    if question != Question.SHUTDOWNS:
        weigh_supplies(game, rules, mind)
    if question != Question.SHUTDOWNS and question != Question.WILTING:
        weigh_cards(game, rules, mind)
        weigh_prospects(game, rules, mind)
    if mind.need_count == NEEDS or mind.use_count == NEEDS:
        halt(game, Fault.TOO_MANY_NEEDS, 0)
    elif question == Question.PLAN:
        plan(game, rules, mind)
    elif question == Question.SHUTDOWNS:
        _shut_down_least_missed(game, rules, mind)
    elif question == Question.WILTING:
        _pay_if_worth_it(game, mind)
    elif question == Question.SKILL:
        _use_the_best_skill(game, rules, mind)
    elif question == Question.REROLL:
        _reroll_the_worst_die(game, rules, mind)
    else:
        pending = game.pending[game.pending_count - 1]
        best = best_choice(game, rules, mind, pending.row, pending.stop, pending.seat)[0]
        game.answer = best - pending.row
    return False


@rule
def _shut_down_least_missed(game: Game, rules: Rules, mind: Mind) -> None:
    """A facility that is already shut down loses nothing by a second tile."""
    game.answer = 0
    for _ in range(game.shortfall):
        chosen, lowest = hub.NONE, 0.0
        left = supplied(game, rules, game.resource) & ~game.answer
        while left:
            facility, left = pop(left)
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
    candidate, left, highest = mind.candidates[0], game.offer, NOT_WORTH_A_PAWN
    game.answer = hub.NONE
    while left:
        skill, left = pop(left)
        candidate.job.action = rules.skills.start + skill
        value(game, rules, mind, candidate)
        worth = 0.0 if is_barred(mind, candidate.job.action) else candidate.worth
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
            consolation = wished(mind, TOKENS + job.leader, hub.FAILURE_TOKENS)
            worth = _worth_of_the_job(game, rules, mind, job) - consolation
        elif die == hub.WOUND_DIE:
            worth = -mind.next_wound[job.leader]
        else:
            worth = mind.adventure_worth
        shows = rules.dice[3 * action.dice + die] / 6
        gain = (shows - has(game.showing, die)) * worth
        if gain > highest:
            game.answer, highest = die, gain


@rule
def _worth_of_the_job(game: Game, rules: Rules, mind: Mind, job: Job) -> float:
    """Its cost has been set aside, so that is first counted back in."""
    candidate, entry = mind.candidates[0], rules.actions[job.action].entry
    expect_gains(rules, mind, mind.briefing.costs_of[entry], -1.0, job.leader)
    candidate.job = job
    value(game, rules, mind, candidate)
    return max(0.0, candidate.worth)


class Deciding:
    """Each game is played by the playbook that its `style` names: the first, unless it is set."""

    def __init__(self, briefing: Briefing, styles: Styles) -> None:
        self._briefing, self.mind = briefing, briefing.mind()
        self.set_styles(styles)

    def set_styles(self, styles: Styles, first: int = 0) -> None:
        self._briefing.set_styles(self.mind, styles, first)

    def answer(self, question: Question, cohort: Cohort, among: Indexes) -> None:
        if question in (Question.HUNGER, Question.SAMPLE):  # no plan betters the idle crew's
            Idle().answer(question, cohort, among)
        else:
            self.mind.column("question")[0] = question
            cohort.apply(decide, among, self.mind)
