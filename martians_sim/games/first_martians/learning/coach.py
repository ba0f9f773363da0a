"""Getting a crew ready for a scenario, and answering `learn`'s questions about its playbook."""

from typing import Any

from martians_sim.errors import CrewError
from martians_sim.games.first_martians.crews.playbook import Playbook, Title
from martians_sim.games.first_martians.learning import lessons, playbook_file
from martians_sim.games.first_martians.learning.lessons import Lessons
from martians_sim.games.first_martians.narration.names import action_name
from martians_sim.games.first_martians.scenario.lowering import Lowered
from martians_sim.games.first_martians.scenario.model import Mission
from martians_sim.games.learning import Coach, Deed, Trained, Training

_DOUBT_ELSEWHERE = 0.08  # a judge misreads a game with other deadlines or dangers than it knows


def trained(crew: str, lowered: Lowered, training: Training) -> Trained:
    """`standard`, `veteran`, `expert`, or a playbook's file."""
    ways = {"standard": lessons.standard, "veteran": lessons.veteran, "expert": lessons.expert}
    learn = ways.get(crew)
    found = learn(lowered, training) if learn else Lessons(playbook_file.read(crew, lowered))
    if found.judge is None:
        return Trained(crew, repr(found.playbook), found)
    code, doubter = f"{found.playbook!r} {lowered.checksum}", found.judge.copy()
    doubter.column("doubt")[0] = max(_DOUBT_ELSEWHERE, doubter[0].doubt)
    return Trained(
        crew, code, found, Trained(crew, f"{code} wary", Lessons(found.playbook, doubter))
    )


def deeds_of(lowered: Lowered) -> list[Title]:
    return list(dict.fromkeys(Title.of(option).whole for option in lowered.options))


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


class MissionCoach(Coach):
    def __init__(self, lowered: Lowered, crew: Any) -> None:
        self._lowered, self._name, self._playbook = lowered, str(crew), _playbook_of(crew)
        self.rounds = lowered.mission.sols

        def deed(title: Title) -> Deed:
            return Deed(
                title.name,
                title.is_response,
                title.name in lowered.skills and not title.is_response,
            )

        self.deeds = [*map(deed, deeds_of(lowered))]
        self.routes = {name: _only_by(lowered.mission, name) for name in lowered.mission.routes}
        names = {Title.of(option): action_name(lowered, option) for option in lowered.options}
        self.details = [(names[t], deed(t)) for t in details_of(lowered)]

    def without(self, deed: Deed | None, training: Training | None) -> Trained:
        barred = [Title(deed.name, "", deed.is_response)] if deed else []
        found = Lessons(self._playbook.without(barred))
        if training:
            found = lessons.adapted(self._lowered, self._playbook, barred, training)
        return Trained(
            f"{self._name} without {deed}" if deed else self._name, repr(found.playbook), found
        )

    def playbook(self) -> str:
        return playbook_file.written(self._playbook, self._lowered)


def _playbook_of(crew: Any) -> Playbook:
    if isinstance(crew, Trained) and crew.lessons.judge is None:
        playbook: Playbook = crew.lessons.playbook
        return playbook
    raise CrewError("`learn` studies a playbook. Give --crew veteran, or a playbook's file.")
