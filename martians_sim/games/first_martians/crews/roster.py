"""From a crew's name, playbook or class to its groups, and from those to deciders."""

from collections.abc import Callable
from dataclasses import dataclass, replace
from functools import cache, partial
from typing import Any

from martians_sim.errors import CrewError
from martians_sim.files.crew_file import crew_name, is_playbook
from martians_sim.games.first_martians.cohort import Decider
from martians_sim.games.first_martians.crews import CREWS, GROUPS
from martians_sim.games.first_martians.crews.at_random import AtRandom
from martians_sim.games.first_martians.crews.domain import Policies
from martians_sim.games.first_martians.crews.groups import Groups, PlanningGroups
from martians_sim.games.first_martians.crews.idle import Idle
from martians_sim.games.first_martians.crews.planning import Planning
from martians_sim.games.first_martians.crews.playbook import BY_THE_BOOK, NOVICE, Playbook
from martians_sim.games.first_martians.crews.python.decider import PythonDecider
from martians_sim.games.first_martians.crews.python.loading import crew_maker
from martians_sim.games.first_martians.learning import playbook_file
from martians_sim.games.first_martians.learning.expert import Expert, variants_of
from martians_sim.games.first_martians.learning.later_odds import in_campaign
from martians_sim.games.first_martians.learning.lessons import Lessons, from_text
from martians_sim.games.first_martians.learning.trainer import MissionTrainer
from martians_sim.games.first_martians.scenario.lowering import Lowered
from martians_sim.games.first_martians.scenario.model import Mission
from martians_sim.games.learning import Course, Rotation, Trained, Training
from martians_sim.games.lessons import lesson
from martians_sim.words import listed, match, suggestion

_WARY_MARGIN = 0.08  # a network misjudges deadlines and dangers that it was not trained on
_CHUNKS = {"idle": 4096, "random": 4096, "expert": 50}
_USUAL_CHUNK, _PYTHON_CHUNK = 2048, 100


def prepare_crew(crew: Any, mission: Mission, groups: int | None = None) -> Trained:
    """The crew in its groups, which have yet to learn."""
    if isinstance(crew, Trained):
        return crew
    name, own, may_ask = crew_name(crew), None, False
    if is_playbook(crew):
        own, base = playbook_file.read(crew, Lowered(mission))
        code = repr(own)
    elif isinstance(crew, str):
        name = base = code = _built_in(crew)
    else:
        may_ask = True  # whatever a Python crew is based on, it can take the advice of any other
        own, base, code = crew, _built_in(crew_maker(crew)().based_on), getattr(crew, "code", "")
    rotation = Rotation(groups or GROUPS.get(base, GROUPS["standard"]), is_fixed=bool(groups))
    course = Course(base) if base in GROUPS else None
    return Trained(name, rotation if course or may_ask else None, course, own, code)


def _built_in(name: str) -> str:
    if found := match(name, CREWS):
        return found
    raise CrewError(
        f'There is no crew "{name}". {suggestion(name, CREWS)} The crews are {listed(CREWS)}, '
        "a playbook as file.toml, or your own as file.py:name."
    )


def lessons_of(crew: Trained, group: int, trainer: MissionTrainer) -> Lessons:
    """What a group has learned, under the designer's playbook if there is one."""
    learned = Lessons(BY_THE_BOOK)
    if crew.course:
        text = crew.lessons.get(group) or lesson(trainer, Training(crew.course, group))
        learned = from_text(text)
    return Lessons(crew.own.over(learned.playbook)) if isinstance(crew.own, Playbook) else learned


@dataclass(frozen=True)
class ReadyCrew:
    """A crew that is ready for one scenario."""

    seat: Callable[[], Decider]
    """Makes a decider for one cohort of games."""
    chunk_size: int
    plans_ahead: bool = True

    @property
    def default_games(self) -> int:
        return 10_000 if self.chunk_size > _PYTHON_CHUNK else 1000


def ready_crew(crew: Trained, trainer: MissionTrainer) -> ReadyCrew:
    if not isinstance(crew.own, Playbook | None):
        return _python(crew, trainer)
    chunk_size = _CHUNKS.get(crew.name, _USUAL_CHUNK)
    if crew.name in ("idle", "random"):
        return ReadyCrew(Idle if crew.name == "idle" else AtRandom, chunk_size, plans_ahead=False)

    domain = trainer.domain

    @cache
    def policies(group: int) -> Policies:
        playbook = NOVICE if crew.name == "novice" else lessons_of(crew, group, trainer).playbook
        is_expert = crew.name == "expert"
        return variants_of(domain, playbook) if is_expert else domain.policies(playbook)

    def expert(group: int) -> Expert:
        learned, margin = lessons_of(crew, group, trainer), _WARY_MARGIN * crew.distrusts_lessons
        assert learned.network
        return Expert(in_campaign(domain, learned.later), policies(group), learned.network, margin)

    if not (crew.course and crew.rotation):
        return ReadyCrew(partial(Planning, domain, policies(1)), chunk_size, crew.name != "novice")
    if crew.name == "expert":
        return ReadyCrew(partial(Groups, crew.rotation, expert), chunk_size)
    return ReadyCrew(partial(PlanningGroups, crew.rotation, domain, policies), chunk_size)


def _python(crew: Trained, trainer: MissionTrainer) -> ReadyCrew:
    new_crew = crew_maker(crew.own)

    @cache
    def adviser(asked: str) -> ReadyCrew:
        name = _built_in(asked)
        course = Course(name) if name in GROUPS else None
        lessons = crew.lessons if course == crew.course else {}
        built_in = replace(crew, name=name, course=course, own=None, code="", lessons=lessons)
        return ready_crew(built_in, trainer)

    def seat() -> Decider:
        return PythonDecider(trainer.lowered, new_crew, lambda name: adviser(name).seat())

    chunk_size = min(_PYTHON_CHUNK, adviser(new_crew().based_on).chunk_size)
    return ReadyCrew(seat, chunk_size, plans_ahead=False)


def has_learned(decider: Decider) -> bool:
    """Whether any luck of practice can have gone into its answers so far."""
    advisers = decider.advisers.values() if isinstance(decider, PythonDecider) else [decider]
    return any(isinstance(each, Groups) for each in advisers)
