"""Finding a designer's crew: in a file, or as a class or an object."""

import copy
import sys
import types
from collections.abc import Callable
from functools import partial
from typing import Any

from martians_sim.errors import CrewError
from martians_sim.files.crew_file import CrewFile
from martians_sim.games.first_martians.crews.python.crew import Crew
from martians_sim.games.first_martians.crews.python.decider import described
from martians_sim.words import suggestion


def crew_maker(crew: Any) -> Callable[[], Crew]:
    """A function that makes a fresh crew, for one game."""
    found = _from_file(crew) if isinstance(crew, CrewFile) else crew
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


def _from_file(crew: CrewFile) -> Any:
    file, name = crew.file, crew.name
    module = types.ModuleType(f"martians_sim_crew_{abs(hash(crew))}")
    module.__file__ = file
    sys.modules[module.__name__] = module  # dataclasses look their module up there
    names = vars(module)
    try:
        exec(compile(crew.code, file, "exec", dont_inherit=True), names)
    except Exception as error:
        raise CrewError(f"{file} cannot be loaded: {described(error)}") from error
    if name not in names:
        crews = [key for key, thing in names.items() if _is_crew_class(thing) and thing is not Crew]
        raise CrewError(f'{file} has no crew "{name}". {suggestion(name, crews)}')
    return names[name]
