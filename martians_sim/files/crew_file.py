"""A designer's crew, given as `file.py:name`. Its source is read once, and sent to the workers."""

import os
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from martians_sim.errors import CrewError, ScenarioError
from martians_sim.files.text import read_text


class Named:
    """A crew whose `str()` is its name."""


@dataclass(frozen=True)
class CrewFile(Named):
    file: str
    name: str
    code: str

    def __str__(self) -> str:
        return f"{self.file}:{self.name}"


def crew_name(crew: Any) -> str:
    """What a crew is called in a verdict: its name, its file, or its Python class's."""
    if isinstance(crew, str | os.PathLike | Named):
        return str(crew)
    return crew.__name__ if isinstance(crew, type) else type(crew).__name__


def is_playbook(crew: Any) -> bool:
    return isinstance(crew, str) and crew.lower().endswith(".toml")


def with_code(crew: Any) -> Any:
    """A `CrewFile` for a crew that names a file. Any other crew is returned as it is."""
    if not isinstance(crew, str) or is_playbook(crew) or not (":" in crew or crew.endswith(".py")):
        return crew
    file, _, name = crew.rpartition(":")
    if not file.endswith(".py"):
        raise CrewError(f'"{crew}" must name a file and a crew in it, as in my_crew.py:Gardener.')
    if not Path(file).is_file():
        raise CrewError(f'There is no file "{file}".')
    try:
        return CrewFile(file, name, read_text(Path(file), file))
    except ScenarioError as error:
        raise CrewError(str(error)) from None
