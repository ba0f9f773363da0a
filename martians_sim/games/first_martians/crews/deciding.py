"""A planning crew's answer to each question of the rules."""

import math

from martians_sim.compiled.jit import Indexes, rule, step
from martians_sim.games.first_martians.cohort import Cohort, Question
from martians_sim.games.first_martians.crews.appraising import skill_price, value
from martians_sim.games.first_martians.crews.context import (
    NEEDS,
    ON_MAP,
    OUT_OF_REACH,
    TOKENS,
    Context,
)
from martians_sim.games.first_martians.crews.domain import Domain, Policies
from martians_sim.games.first_martians.crews.forecast import take_stock
from martians_sim.games.first_martians.crews.idle import Idle
from martians_sim.games.first_martians.crews.means import is_barred
from martians_sim.games.first_martians.crews.mission import weigh_mission
from martians_sim.games.first_martians.crews.outings import weigh_map
from martians_sim.games.first_martians.crews.planner import NOT_WORTH_A_PAWN, plan
from martians_sim.games.first_martians.crews.prospects import weigh_prospects
from martians_sim.games.first_martians.crews.upkeep import weigh_cards, weigh_life, weigh_supplies
from martians_sim.games.first_martians.crews.worth import (
    best_choice,
    expect_gains,
    gains_worth,
    wished,
)
from martians_sim.games.first_martians.rules import hub, limits
from martians_sim.games.first_martians.rules.board import is_broken, is_running, supplied
from martians_sim.games.first_martians.rules.codes import Fault
from martians_sim.games.first_martians.rules.journal import halt
from martians_sim.games.first_martians.rules.rulebook import Rules
from martians_sim.games.first_martians.rules.sets import has, pop
from martians_sim.games.first_martians.rules.state import Game, Job


@step
def decide(game: Game, rules: Rules, ctx: Context) -> bool:
    """Answer `ctx.question`, working out only the values that it depends on."""
    question, shown = ctx.question, game.showing & ~(1 << hub.ADVENTURE_DIE)
    if question == Question.REROLL and shown == 1 << hub.SUCCESS_DIE:
        game.answer = hub.NONE  # a success with no wound is kept
        return False
    take_stock(game, rules, ctx)
    weigh_mission(game, rules, ctx)
    weigh_life(game, rules, ctx)
    if question != Question.SHUTDOWNS:
        weigh_supplies(game, rules, ctx)
    if question != Question.SHUTDOWNS and question != Question.WILTING:
        weigh_cards(game, rules, ctx)
        weigh_prospects(game, rules, ctx)
    if rules.has_map and (question == Question.PLAN or question == Question.REROLL):
        weigh_map(game, rules, ctx)
    if ctx.need_count == NEEDS or ctx.use_count == NEEDS:
        halt(game, Fault.TOO_MANY_NEEDS, 0)
    elif question == Question.PLAN:
        plan(game, rules, ctx)
    elif question == Question.SHUTDOWNS:
        _shut_down_least_missed(game, rules, ctx)
    elif question == Question.WILTING:
        _pay_if_worth_it(game, ctx)
    elif question == Question.SAMPLE:
        _give_up_least_missed(game, rules, ctx)
    elif question == Question.SKILL:
        _use_the_best_skill(game, rules, ctx)
    elif question == Question.REROLL:
        _reroll_the_worst_die(game, rules, ctx)
    else:
        pending = game.pending[game.pending_count - 1]
        best = best_choice(game, rules, ctx, pending.row, pending.stop, pending.seat)[0]
        game.answer = best - pending.row
    return False


@rule
def _shut_down_least_missed(game: Game, rules: Rules, ctx: Context) -> None:
    """A facility that is already shut down loses nothing by a second tile."""
    game.answer = 0
    for _ in range(game.shortfall):
        chosen, lowest = hub.NONE, 0.0
        left = supplied(game, rules, game.resource) & ~game.answer
        while left:
            facility, left = pop(left)
            missed = ctx.weights.mission_facility * ctx.facility_bonus[facility]
            missed += ctx.facility_worth[facility]
            missed *= 1.0 if is_running(game, facility) else ctx.weights.second_tile
            if chosen == hub.NONE or missed < lowest:
                chosen, lowest = facility, missed
        game.answer |= 1 << chosen


@rule
def _give_up_least_missed(game: Game, rules: Rules, ctx: Context) -> None:
    """A sample of the kind that is wanted least, and the one that takes most pawns to reach."""
    lowest = math.inf
    for slot in range(limits.SPACES * rules.sample_kind_count):
        kind, space = slot // limits.SPACES, slot % limits.SPACES
        missed = -wished(ctx, ON_MAP + kind, -1.0) - ctx.survey.shortest.costs[space]
        missed = missed if has(ctx.survey.in_reach[kind], space) else -OUT_OF_REACH
        if game.map_samples[slot] and missed < lowest:
            game.answer, lowest = slot, missed


@rule
def _pay_if_worth_it(game: Game, ctx: Context) -> None:
    """Wilting costs a harvest now and more later. Only what the mission needs can be dearer."""
    price = 0.0
    if is_broken(game, game.farm, hub.OXYGEN_FILTER):
        price -= wished(ctx, hub.OXYGEN, -1.0)
    if is_broken(game, game.farm, hub.ENERGY_CONNECTOR):
        price -= wished(ctx, hub.ENERGY, -1.0)
    game.answer = price <= 1 + ctx.weights.wilting * ctx.wilt_cost[game.farm]


@rule
def _use_the_best_skill(game: Game, rules: Rules, ctx: Context) -> None:
    candidate, left, highest = ctx.candidates[0], game.offer, NOT_WORTH_A_PAWN
    game.answer = hub.NONE
    while left:
        skill, left = pop(left)
        candidate.job.action = rules.skills.start + skill
        value(game, rules, ctx, candidate)
        worth = 0.0 if is_barred(ctx, candidate.job.action) else candidate.worth
        if worth > highest:
            game.answer, highest = skill, worth


@rule
def _reroll_the_worst_die(game: Game, rules: Rules, ctx: Context) -> None:
    """Each die by the chance that it turns, times what that would bring, less the skill's price."""
    job, skill = game.jobs[game.cursor], rules.skills.start + pop(game.offer)[0]
    action = rules.actions[job.action]
    game.answer, highest = hub.NONE, max(0.0, -skill_price(game, rules, ctx, skill))
    for die in range(0 if is_barred(ctx, skill) else game.thrown):
        if die == hub.SUCCESS_DIE:
            consolation = wished(ctx, TOKENS + job.leader, hub.FAILURE_TOKENS)
            consolation += gains_worth(
                game, rules, ctx, ctx.domain.later_of[action.entry], job.leader
            )
            worth = _worth_of_the_job(game, rules, ctx, job) - consolation
        elif die == hub.WOUND_DIE:
            worth = -ctx.next_wound[job.leader]
        else:
            worth = ctx.adventure_worth
        shows = rules.dice[3 * action.dice + die] / 6
        gain = (shows - has(game.showing, die)) * worth
        if gain > highest:
            game.answer, highest = die, gain


@rule
def _worth_of_the_job(game: Game, rules: Rules, ctx: Context, job: Job) -> float:
    """The worth of a job's success. Its cost has been set aside, so that is first added back."""
    candidate, entry = ctx.candidates[0], rules.actions[job.action].entry
    expect_gains(rules, ctx, ctx.domain.costs_of[entry], -1.0, job.leader)
    candidate.job = job
    value(game, rules, ctx, candidate)
    return max(0.0, candidate.worth)


class Deciding:
    """Each game is played by the playbook that its `policy` names: the first, unless it is set."""

    def __init__(self, domain: Domain, policies: Policies) -> None:
        self._domain, self.ctx = domain, domain.context()
        self.set_policies(policies)

    def set_policies(self, policies: Policies, first: int = 0) -> None:
        self._domain.set_policies(self.ctx, policies, first)

    def answer(self, question: Question, cohort: Cohort, among: Indexes) -> None:
        is_plain = question is Question.SAMPLE and not self._domain.lowered.mission.map
        if is_plain or question is Question.HUNGER:  # the idle crew's answers are optimal
            Idle().answer(question, cohort, among)
        else:
            self.ctx.column("question")[0] = question
            cohort.apply(decide, among, self.ctx)
