"""The do-nothing crew. Its answers are fixed, so that its games can be worked by hand."""

from martians_sim.compiled.jit import Indexes, step
from martians_sim.games.first_martians.cohort import Cohort, Question
from martians_sim.games.first_martians.rules import hub
from martians_sim.games.first_martians.rules.board import supplied
from martians_sim.games.first_martians.rules.effects import is_open
from martians_sim.games.first_martians.rules.rulebook import Rules
from martians_sim.games.first_martians.rules.sets import has
from martians_sim.games.first_martians.rules.state import Game
from martians_sim.games.first_martians.rules.trails import farthest_sample


@step
def shut_down_in_order(game: Game, rules: Rules) -> bool:
    """Added facilities in the file's order, and then the HUB's own from the Working Bay back."""
    game.answer, left, added = 0, game.shortfall, rules.facility_count - hub.FACILITY_COUNT
    for turn in range(rules.facility_count):
        facility = hub.FACILITY_COUNT + turn if turn < added else rules.facility_count - 1 - turn
        if left and has(supplied(game, rules, game.resource), facility):
            game.answer |= 1 << facility
            left -= 1
    return False


@step
def least_wounded_go_hungry(game: Game, rules: Rules) -> bool:
    """One portion at a time, for whoever is furthest from death, and the lowest seat on a tie.

    No other order keeps more alive.
    """
    for portion in range(game.shortfall):
        chosen, fewest = hub.NONE, 0
        for seat in range(rules.astronauts):
            missed = 0
            for earlier in range(portion):
                missed += game.hungry[earlier] == seat
            wounds = game.wounds[seat] + missed - rules.wounds_to_die[seat]
            if missed < rules.portions and (chosen == hub.NONE or wounds < fewest):
                chosen, fewest = seat, wounds
        game.hungry[portion] = chosen
    return False


@step
def give_up_farthest_sample(game: Game, rules: Rules) -> bool:
    game.answer = farthest_sample(game, rules)
    return False


@step
def take_first_open_choice(game: Game, rules: Rules) -> bool:
    pending = game.pending[game.pending_count - 1]
    game.answer = 0
    while not is_open(game, rules, pending.row + game.answer, pending.seat):
        game.answer += 1
    return False


_STEPS = {
    Question.SHUTDOWNS: shut_down_in_order,
    Question.HUNGER: least_wounded_go_hungry,
    Question.SAMPLE: give_up_farthest_sample,
    Question.CHOICE: take_first_open_choice,
}


class Idle:
    def answer(self, question: Question, cohort: Cohort, among: Indexes) -> None:
        if question is Question.WILTING:
            cohort.games.column("answer")[among] = 1
        elif question in (Question.SKILL, Question.REROLL):
            cohort.games.column("answer")[among] = hub.NONE
        elif question is not Question.PLAN:
            cohort.apply(_STEPS[question], among)
