"""The planner with the solver's orders. Every crew from `novice` up is this, with a playbook."""

import numpy as np

from martians_sim.compiled.jit import Indexes
from martians_sim.games.first_martians.cohort import Cohort, Question
from martians_sim.games.first_martians.crews.deciding import Deciding
from martians_sim.games.first_martians.crews.domain import Domain, Policies
from martians_sim.games.first_martians.crews.solver import Solution, Solver, keys_of


def solver_of(domain: Domain) -> Solver:
    """Each scenario has one solver, which remembers what it has worked out."""
    solver: Solver = domain.solver or Solver(domain)
    domain.solver = solver
    return solver


def solution_for(domain: Domain, policies: Policies, policy: int = 0) -> Solution | None:
    return solver_of(domain).solution(policies, policy)


class Planning(Deciding):
    """Takes the solver's orders in a position that it has solved, and plans around them."""

    def __init__(self, domain: Domain, policies: Policies) -> None:
        self._solutions: dict[int, Solution] = {}
        super().__init__(domain, policies)

    def set_policies(self, policies: Policies, first: int = 0) -> None:
        super().set_policies(policies, first)
        for policy in range(len(policies.factors)):
            self._solutions.pop(first + policy, None)
            if (solution := solution_for(self._domain, policies, policy)) and len(solution.keys):
                self._solutions[first + policy] = solution
        self.ctx.column("takes_orders")[0] = bool(self._solutions)

    def answer(self, question: Question, cohort: Cohort, among: Indexes) -> None:
        if question is Question.PLAN and self._solutions:
            column, keys = cohort.games.column, keys_of(cohort, among, self)
            column("answer")[among] = 0
            for solution in {id(each): each for each in self._solutions.values()}.values():
                policies = [policy for policy, each in self._solutions.items() if each is solution]
                rows = np.searchsorted(solution.keys, keys) % len(solution.keys)
                follows_it = np.isin(column("policy")[among], policies)
                is_solved = follows_it & (solution.keys[rows] == keys)
                solved, rows = among[is_solved], rows[is_solved]
                column("jobs")[solved], column("answer")[solved] = solution.jobs[rows], 1
                column("job_count")[solved] = solution.counts[rows]
        super().answer(question, cohort, among)
