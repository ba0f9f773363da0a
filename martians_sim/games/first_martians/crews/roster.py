"""From a crew's name to the crew."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import cache
from typing import Any

from martians_sim.errors import CrewError
from martians_sim.games.first_martians.cohort import Decider
from martians_sim.games.first_martians.crews import ADAPTERS, CREWS
from martians_sim.games.first_martians.crews.at_random import AtRandom
from martians_sim.games.first_martians.crews.briefing import Briefing
from martians_sim.games.first_martians.crews.idle import Idle
from martians_sim.games.first_martians.crews.planning import Planning
from martians_sim.games.first_martians.crews.playbook import NOVICE
from martians_sim.games.first_martians.crews.python.decider import PythonDecider
from martians_sim.games.first_martians.crews.python.loading import crew_maker
from martians_sim.games.first_martians.learning.coach import trained
from martians_sim.games.first_martians.learning.expert import Expert, tempers_of
from martians_sim.games.first_martians.learning.lessons import Lessons
from martians_sim.games.first_martians.scenario.lowering import Lowered
from martians_sim.games.learning import Trained, Training
from martians_sim.words import listed, match, suggestion


@dataclass(frozen=True)
class ReadyCrew:
    """A crew that is ready for one scenario."""

    seat: Callable[[], Decider]
    """Makes a decider for one table."""
    chunk_size: int = 4096
    default_games: int = 10_000


def ready_crew(crew: Any, lowered: Lowered) -> ReadyCrew:
    if isinstance(crew, Trained):
        return _planning(crew.lessons, lowered)
    if isinstance(crew, str):
        return _built_in(crew, lowered)
    new_crew = crew_maker(crew)
    ready = cache(lambda name: _built_in(name, lowered))

    def seat() -> Decider:
        return PythonDecider(lowered, new_crew, cache(lambda name: ready(name).seat()))

    return ReadyCrew(
        seat, chunk_size=min(100, ready(new_crew().based_on).chunk_size), default_games=1000
    )


def _built_in(name: str, lowered: Lowered) -> ReadyCrew:
    name = match(name, CREWS) or name
    if name not in CREWS:
        raise CrewError(
            f'There is no crew "{name}". {suggestion(name, CREWS)} The crews are {listed(CREWS)}, '
            "a playbook as file.toml, or your own as file.py:name."
        )
    if name in ("idle", "random"):
        return ReadyCrew(Idle if name == "idle" else AtRandom)
    if name in ADAPTERS:  # asked for by a Python crew or a hint, and so not trained by the bench
        return _planning(trained(name, lowered, Training()).lessons, lowered)
    return _planning(Lessons(NOVICE), lowered)


def _planning(lessons: Lessons, lowered: Lowered) -> ReadyCrew:
    briefing, judge = Briefing(lowered), lessons.judge
    if judge is None:
        styles = briefing.styles(lessons.playbook)
        return ReadyCrew(lambda: Planning(briefing, styles), chunk_size=2048)
    tempers = tempers_of(briefing, lessons.playbook)
    return ReadyCrew(lambda: Expert(briefing, tempers, judge), chunk_size=50, default_games=1000)
