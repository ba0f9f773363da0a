"""Finding a designer's crew: `file.py:name`, a class or an object."""

import copy
import runpy
from collections.abc import Callable
from functools import partial
from pathlib import Path
from typing import Any

from martians_sim.errors import CrewError
from martians_sim.games.first_martians.crews.python.crew import Crew
from martians_sim.games.first_martians.crews.python.decider import described
from martians_sim.words import suggestion


def crew_maker(crew: Any) -> Callable[[], Crew]:
    """A function that makes a fresh crew, for one game."""
    found = _from_file(crew) if isinstance(crew, str) else crew
    if isinstance(found, Crew):
        return partial(copy.deepcopy, found)
    if not _is_crew_class(found):
        raise CrewError(f"{crew} is not a crew: it must extend martians_sim.Crew.")
    try:
        found()
    except Exception as error:
        raise CrewError(f"The crew {crew} cannot be made: {described(error)}") from error
    maker: Callable[[], Crew] = found
    return maker


def _is_crew_class(thing: Any) -> bool:
    return isinstance(thing, type) and issubclass(thing, Crew)


def _from_file(crew: str) -> Any:
    file, _, name = crew.rpartition(":")
    if not file.endswith(".py"):
        raise CrewError(f'"{crew}" must name a file and a crew in it, as in my_crew.py:Gardener.')
    if not Path(file).is_file():
        raise CrewError(f'There is no file "{file}".')
    try:
        names = runpy.run_path(file)
    except Exception as error:
        raise CrewError(f"{file} cannot be loaded: {described(error)}") from error
    if name not in names:
        crews = [key for key, thing in names.items() if _is_crew_class(thing) and thing is not Crew]
        raise CrewError(f'{file} has no crew "{name}". {suggestion(name, crews)}')
    return names[name]
