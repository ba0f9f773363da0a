"""A crew of several groups: each game's questions go to the group that plays it."""

from collections import defaultdict
from collections.abc import Callable
from functools import cache

import numpy as np

from martians_sim.compiled.jit import Indexes
from martians_sim.games.first_martians.cohort import Cohort, Decider, Question
from martians_sim.games.first_martians.crews.context import POLICIES
from martians_sim.games.first_martians.crews.domain import Domain, Policies
from martians_sim.games.first_martians.crews.planning import Planning
from martians_sim.games.first_martians.crews.playbook import BY_THE_BOOK
from martians_sim.games.learning import Rotation


class Groups:
    """A group's decider is made when its first game comes up, so only those that play learn."""

    def __init__(self, rotation: Rotation, seat: Callable[[int], Decider]) -> None:
        self._rotation, self._seat = rotation, cache(seat)

    def of(self, game: int) -> Decider:
        return self._seat(self._rotation.group_of(game))

    def answer(self, question: Question, cohort: Cohort, among: Indexes) -> None:
        groups = self._rotation.group_of(cohort.games.column("number")[among])
        for group in np.unique(groups).tolist():
            self._seat(group).answer(question, cohort, among[groups == group])


class PlanningGroups(Groups):
    """Groups that share one planner, each as one of its playbooks, which plays a third faster."""

    def __init__(
        self, rotation: Rotation, domain: Domain, policy_of: Callable[[int], Policies]
    ) -> None:
        super().__init__(rotation, lambda group: Planning(domain, policy_of(group)))
        self._policy_of = policy_of
        unset = domain.policies(BY_THE_BOOK)
        self._planners = defaultdict[int, Planning](lambda: Planning(domain, unset))
        self._seated: set[int] = set()

    def answer(self, question: Question, cohort: Cohort, among: Indexes) -> None:
        groups = self._rotation.group_of(cohort.games.column("number")[among])
        for group in {*groups.tolist()} - self._seated:
            planner, place = divmod(group - 1, POLICIES)
            self._planners[planner].set_policies(self._policy_of(group), place)
            self._seated.add(group)
        policies = cohort.games.column("policy")
        planners, policies[among] = np.divmod(groups - 1, POLICIES)
        for number, shared in self._planners.items():
            shared.answer(question, cohort, among[planners == number])
        policies[among] = 0
