"""The crews that plan: one way of thinking, under different playbooks."""

import numpy as np

from martians_sim.compiled.jit import Indexes
from martians_sim.games.first_martians.cohort import Cohort, Question
from martians_sim.games.first_martians.crews.briefing import Briefing, Styles
from martians_sim.games.first_martians.crews.deciding import Deciding
from martians_sim.games.first_martians.crews.solver import Solution, Solver, keys_of


def solution_for(briefing: Briefing, styles: Styles, style: int = 0) -> Solution | None:
    """Each scenario has one solver, which remembers what it has worked out."""
    solver: Solver = briefing.solver or Solver(briefing)
    briefing.solver = solver
    return solver.solution(styles, style)


class Planning(Deciding):
    """Takes the solver's orders in a position that it has solved, and plans around them."""

    def __init__(self, briefing: Briefing, styles: Styles) -> None:
        self._solutions: dict[int, Solution] = {}
        super().__init__(briefing, styles)

    def set_styles(self, styles: Styles, first: int = 0) -> None:
        super().set_styles(styles, first)
        for style in range(len(styles.factors)):
            self._solutions.pop(first + style, None)
            if (solution := solution_for(self._briefing, styles, style)) and len(solution.keys):
                self._solutions[first + style] = solution
        self.mind.column("takes_orders")[0] = bool(self._solutions)

    def answer(self, question: Question, cohort: Cohort, among: Indexes) -> None:
        if question is Question.PLAN and self._solutions:
            column, keys = cohort.games.column, keys_of(cohort, among, self)
            column("answer")[among] = 0
            for solution in {id(each): each for each in self._solutions.values()}.values():
                styles = [style for style, each in self._solutions.items() if each is solution]
                rows = np.searchsorted(solution.keys, keys) % len(solution.keys)
                is_solved = (solution.keys[rows] == keys) & np.isin(column("style")[among], styles)
                solved, rows = among[is_solved], rows[is_solved]
                column("jobs")[solved], column("answer")[solved] = solution.jobs[rows], 1
                column("job_count")[solved] = solution.counts[rows]
        super().answer(question, cohort, among)
