"""A crew's groups at one cohort: each game's questions go to the group that plays it."""

from collections import defaultdict
from collections.abc import Callable
from functools import cache

import numpy as np

from martians_sim.compiled.jit import Indexes
from martians_sim.games.first_martians.cohort import Cohort, Decider, Question
from martians_sim.games.first_martians.crews.briefing import Briefing, Styles
from martians_sim.games.first_martians.crews.mind import STYLES
from martians_sim.games.first_martians.crews.planning import Planning
from martians_sim.games.first_martians.crews.playbook import BY_THE_BOOK
from martians_sim.games.learning import Rotation


class Groups:
    """A group is seated when its first game comes up, so that no other need have learned."""

    def __init__(self, rotation: Rotation, seat: Callable[[int], Decider]) -> None:
        self._rotation, self._seat = rotation, cache(seat)

    def of(self, game: int) -> Decider:
        return self._seat(self._rotation.group_of(game))

    def answer(self, question: Question, cohort: Cohort, among: Indexes) -> None:
        groups = self._rotation.group_of(cohort.games.column("number")[among])
        for group in np.unique(groups).tolist():
            self._seat(group).answer(question, cohort, among[groups == group])


class PlanningGroups(Groups):
    """Planners can share a mind, each as one of its styles, which plays a third faster."""

    def __init__(
        self, rotation: Rotation, briefing: Briefing, style_of: Callable[[int], Styles]
    ) -> None:
        super().__init__(rotation, lambda group: Planning(briefing, style_of(group)))
        self._style_of = style_of
        unset = briefing.styles(BY_THE_BOOK)
        self._planners = defaultdict[int, Planning](lambda: Planning(briefing, unset))
        self._seated: set[int] = set()

    def answer(self, question: Question, cohort: Cohort, among: Indexes) -> None:
        groups = self._rotation.group_of(cohort.games.column("number")[among])
        for group in {*groups.tolist()} - self._seated:
            planner, place = divmod(group - 1, STYLES)
            self._planners[planner].set_styles(self._style_of(group), place)
            self._seated.add(group)
        styles = cohort.games.column("style")
        planners, styles[among] = np.divmod(groups - 1, STYLES)
        for number, shared in self._planners.items():
            shared.answer(question, cohort, among[planners == number])
        styles[among] = 0
