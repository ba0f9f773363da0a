"""The crews that plan, `novice` and `standard`: one way of thinking, with different habits."""

from collections.abc import Sequence
from dataclasses import astuple, dataclass

from martians_sim.compiled.jit import Indexes, rule, step
from martians_sim.compiled.records import Records
from martians_sim.games.first_martians.crews.forecast import take_stock
from martians_sim.games.first_martians.crews.idle import Idle
from martians_sim.games.first_martians.crews.mind import Mind
from martians_sim.games.first_martians.crews.mission import weigh_mission
from martians_sim.games.first_martians.crews.planner import plan
from martians_sim.games.first_martians.crews.prospects import weigh_prospects
from martians_sim.games.first_martians.crews.upkeep import weigh_upkeep
from martians_sim.games.first_martians.crews.worth import best_choice, wished
from martians_sim.games.first_martians.rules import hub
from martians_sim.games.first_martians.rules.board import has, is_broken, is_running, supplied
from martians_sim.games.first_martians.rules.rulebook import Rules
from martians_sim.games.first_martians.rules.state import Game
from martians_sim.games.first_martians.table import Question, Table


@dataclass(frozen=True)
class Temperament:
    """The fields of `mind.Habits`, in its order."""

    foresight: bool = True
    drive: float = 1.0
    caution: float = 1.0
    calm: float = 1.0
    upkeep: float = 1.0
    nerve: float = 1.0


STANDARD = Temperament()
NOVICE = Temperament(foresight=False, nerve=2.0)


@step
def decide(game: Game, rules: Rules, mind: Mind) -> bool:
    take_stock(game, rules, mind)
    weigh_mission(game, rules, mind)
    weigh_upkeep(game, rules, mind)
    if mind.horizon:
        weigh_prospects(game, rules, mind)
    if mind.question == Question.PLAN:
        plan(game, rules, mind)
    elif mind.question == Question.SHUTDOWNS:
        _shut_down_least_missed(game, mind)
    elif mind.question == Question.WILTING:
        _pay_if_worth_it(game, mind)
    else:
        task = game.tasks[game.task_count - 1]
        game.answer = best_choice(game, rules, mind, task.row, task.stop, task.seat)[0] - task.row
    return False


@rule
def _shut_down_least_missed(game: Game, mind: Mind) -> None:
    """A facility that is already shut down loses nothing by a second tile."""
    game.answer = 0
    for _ in range(game.shortfall):
        chosen, lowest = hub.NONE, 0.0
        for facility in range(hub.FACILITY_COUNT):
            if has(supplied(game, game.resource) & ~game.answer, facility):
                missed = 2 * mind.facility_worth[facility] + mind.facility_bonus[facility] / 2
                missed *= 1.0 if is_running(game, facility) else 0.2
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
    game.answer = price <= 1 + 1.5 * mind.wilt_cost


class Planning:
    """Each game is played with the temperament that its record names: the first, unless set."""

    def __init__(self, briefed: Records[Mind], temperaments: Sequence[Temperament]) -> None:
        self._mind = briefed.copy()
        self._mind.column("temperaments")[0, : len(temperaments)] = list(map(astuple, temperaments))

    def answer(self, question: Question, table: Table, among: Indexes) -> None:
        if question in (Question.HUNGER, Question.SAMPLE):  # no plan betters the idle crew's
            Idle().answer(question, table, among)
        else:
            self._mind.column("question")[0] = question
            table.apply(decide, among, self._mind)
