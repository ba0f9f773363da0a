"""The crews that plan: one way of thinking, under different playbooks."""

from martians_sim.compiled.jit import Indexes, rule, step
from martians_sim.games.first_martians.cohort import Cohort, Question
from martians_sim.games.first_martians.crews.briefing import Briefing, Styles
from martians_sim.games.first_martians.crews.forecast import take_stock
from martians_sim.games.first_martians.crews.idle import Idle
from martians_sim.games.first_martians.crews.mind import NEEDS, Mind
from martians_sim.games.first_martians.crews.mission import weigh_mission
from martians_sim.games.first_martians.crews.moods import suit_the_crew, suit_the_mission
from martians_sim.games.first_martians.crews.planner import plan
from martians_sim.games.first_martians.crews.prospects import weigh_prospects
from martians_sim.games.first_martians.crews.upkeep import weigh_upkeep
from martians_sim.games.first_martians.crews.worth import best_choice, wished
from martians_sim.games.first_martians.rules import hub
from martians_sim.games.first_martians.rules.board import has, is_broken, is_running, supplied
from martians_sim.games.first_martians.rules.codes import Fault
from martians_sim.games.first_martians.rules.journal import halt
from martians_sim.games.first_martians.rules.rulebook import Rules
from martians_sim.games.first_martians.rules.state import Game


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
        _shut_down_least_missed(game, mind)
    elif mind.question == Question.WILTING:
        _pay_if_worth_it(game, mind)
    else:
        pending = game.pending[game.pending_count - 1]
        game.answer = (
            best_choice(game, rules, mind, pending.row, pending.stop, pending.seat)[0] - pending.row
        )
    return False


@rule
def _shut_down_least_missed(game: Game, mind: Mind) -> None:
    """A facility that is already shut down loses nothing by a second tile."""
    game.answer = 0
    for _ in range(game.shortfall):
        chosen, lowest = hub.NONE, 0.0
        for facility in range(hub.FACILITY_COUNT):
            if has(supplied(game, game.resource) & ~game.answer, facility):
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
    if is_broken(game, hub.FARM, hub.OXYGEN_FILTER):
        price -= wished(mind, hub.OXYGEN, -1.0)
    if is_broken(game, hub.FARM, hub.ENERGY_CONNECTOR):
        price -= wished(mind, hub.ENERGY, -1.0)
    game.answer = price <= 1 + mind.weights.wilting * mind.wilt_cost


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
