"""Answering `learn`'s questions about a scenario and a crew's playbooks."""

from dataclasses import replace
from typing import Any

from martians_sim.errors import CrewError
from martians_sim.games.first_martians.crews.playbook import BY_THE_BOOK, Playbook, Title
from martians_sim.games.first_martians.crews.roster import lessons_of
from martians_sim.games.first_martians.learning import playbook_file
from martians_sim.games.first_martians.learning.trainer import MissionTrainer, adapting
from martians_sim.games.first_martians.narration.names import action_name
from martians_sim.games.first_martians.scenario.lowering import Lowered
from martians_sim.games.first_martians.scenario.model import Mission
from martians_sim.games.learning import Ability, Ablations, Trained


def abilities_of(lowered: Lowered) -> list[Title]:
    """With every upgrade, even one that nobody in this crew can install."""
    upgrades = (Title(each.name) for each in lowered.mission.upgrades)
    return list(dict.fromkeys([*(Title.of(option).whole for option in lowered.options), *upgrades]))


def details_of(lowered: Lowered) -> list[Title]:
    return list(dict.fromkeys(map(Title.of, lowered.options)))


def _only_by(mission: Mission, route: str) -> dict[str, Any]:
    """The other routes' objectives still give their effects, but no longer win."""
    others = [goal for name, goals in mission.routes.items() if name != route for goal in goals]
    written = [
        goal.model_dump(exclude_unset=True, exclude_none=True)
        | ({"optional": True} if goal in others else {})
        for goal in mission.objectives
    ]
    return {"objectives": written}


class MissionAblations(Ablations):
    def __init__(self, lowered: Lowered) -> None:
        self._lowered = lowered
        self.rounds = lowered.mission.sols
        upgrades = {Title(each.name) for each in lowered.mission.upgrades}

        def deed(title: Title) -> Ability:
            is_skill = title.name in lowered.skills and not title.is_response
            return Ability(title.name, title.is_response, is_skill, title in upgrades)

        self.abilities = [*map(deed, abilities_of(lowered))]
        given = lowered.mission.start.upgrades_
        self.given = {
            deed(Title(name)): {"start.upgrades": [other for other in given if other != name]}
            for name in given
        }
        self.routes = {name: _only_by(lowered.mission, name) for name in lowered.mission.routes}
        names = {Title.of(option): action_name(lowered, option) for option in lowered.options}
        self.details = [(names[t], deed(t)) for t in details_of(lowered)]

    def without(self, crew: Trained, deed: Ability) -> Trained:
        own = (crew.own or BY_THE_BOOK).without([_title(deed)])
        return replace(crew, name=f"{crew} without {deed}", own=own, code=repr(own))

    def adapted(self, crew: Trained, deed: Ability | None) -> Trained:
        if not (crew.name == "veteran" or isinstance(crew.own, Playbook)):
            raise CrewError(
                "`learn` studies a playbook. Give --crew veteran, or a playbook's file."
            )
        course = adapting(crew.course, crew.own or BY_THE_BOOK, [_title(deed)] if deed else [])
        name = f"{crew} without {deed}" if deed else f"{crew}, with more practice"
        return Trained(name, crew.rotation, course, code=course.name)

    def playbook(self, crew: Trained, group: int) -> str:
        learned = lessons_of(crew, group, MissionTrainer(self._lowered))
        return playbook_file.written(learned.playbook, self._lowered)


def _title(deed: Ability) -> Title:
    return Title(deed.name, "", deed.is_response)
