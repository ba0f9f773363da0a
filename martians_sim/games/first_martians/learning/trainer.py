"""The courses that a group can take in one scenario, and what each builds on."""

import json
from collections.abc import Sequence
from dataclasses import replace
from functools import cache as once
from functools import cached_property
from pathlib import Path

from martians_sim.compiled import cache
from martians_sim.compiled.jit import fingerprint
from martians_sim.compiled.sources import package_of
from martians_sim.games.first_martians.crews import GROUPS, weights
from martians_sim.games.first_martians.crews.domain import Domain
from martians_sim.games.first_martians.crews.playbook import BY_THE_BOOK, Playbook, Title
from martians_sim.games.first_martians.learning import rehearsal, search, td_learning
from martians_sim.games.first_martians.learning.lessons import Lessons, from_text
from martians_sim.games.first_martians.learning.practice import Practice
from martians_sim.games.first_martians.scenario.lowering import Lowered
from martians_sim.games.learning import Course, Training

_NOTICES = {
    "veteran": "The veteran crew is learning {}.",
    "expert": "The expert crew is learning to judge positions in {}.",
    "adapted": "Crews are learning to win {} without each of its actions.",
}
_SIZES = {"veteran": search, "expert": td_learning}


def adapting(course: Course | None, own: Playbook, barred: Sequence[Title]) -> Course:
    """More practice with some actions barred, for a crew of that course and playbook."""
    return Course("adapted", json.dumps([course, Lessons(own).to_text(), barred]))


class MissionTrainer:
    def __init__(self, lowered: Lowered) -> None:
        self.lowered = lowered

    @cached_property
    def domain(self) -> Domain:
        return Domain(self.lowered)

    @cached_property
    def key(self) -> str:
        """The records hold what the rules read. A playbook also uses names, exactly as typed."""
        scenario = self.lowered.checksum, self.lowered.mission.without_words()
        sols = rehearsal.SOLS, search.SOLS, td_learning.SOLS
        return cache.fingerprint((), scenario, sols, weights.fitted(), _code())

    def needs(self, training: Training) -> list[Training]:
        (name, detail), group = training
        if name == "veteran":
            # No two veterans share a source, or their luck would not be independent. They take
            # their turns so that these are the groups that play the same games.
            many, few = GROUPS["standard"], GROUPS["veteran"]
            series, place = divmod(group - 1, few)
            sources = range(series * many + place + 1, (series + 1) * many + 1, few)
            return [Training(Course("standard"), each) for each in sources]
        if name == "expert":
            return [Training(Course("veteran"), group)]
        base = detail and json.loads(detail)[0]
        return [Training(Course(*base), group)] if base else []

    def learn(self, training: Training, needed: Sequence[str]) -> str:
        (name, detail), group = training
        # Every course of a name has the same practice games, so that variants differ less by luck.
        practice = Practice(self.domain, _sols(name), name, group)
        playbooks = [from_text(each).playbook for each in needed]
        if name == "standard":
            return Lessons(rehearsal.rehearsed(practice)).to_text()
        if name == "veteran":
            return Lessons(search.Search(practice, playbooks).best()).to_text()
        if name == "expert":
            return Lessons(playbooks[0], td_learning.trained(practice, playbooks[0])).to_text()
        _, own, barred = json.loads(detail)
        start = from_text(own).playbook.over(*playbooks or [BY_THE_BOOK])
        # What was learned with an action that is now barred may be all wrong.
        starts = [start, replace(from_text(own).playbook, route="")]
        starts = [each.without(Title(*title) for title in barred) for each in starts]
        return Lessons(rehearsal.adapted(practice, starts)).to_text()

    def notice(self, course: Course) -> str:
        return _NOTICES.get(course.name, "").format(self.lowered.mission.name)

    def practice_games(self, course: Course) -> int:
        return _sols(course.name) // self.lowered.mission.sols


def _sols(course: str) -> int:
    sols: int = _SIZES.get(course, rehearsal).SOLS
    return sols


@once
def _code() -> str:
    game = Path(__file__).parents[1]
    folders = (game / name for name in ("scenario", "crews", "learning", "campaign"))
    files = sorted(file for folder in folders for file in folder.glob("*.py"))
    return cache.fingerprint(files, fingerprint(package_of(adapting)))
