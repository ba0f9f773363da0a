"""`load_scenario`, and the `Scenario` that it gives."""

import os
from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field
from typing import Any

import tomlkit

from martians_sim.errors import InputError, Place, Problem, ScenarioError
from martians_sim.files.overrides import as_typed, plain_value
from martians_sim.files.schema import Spec
from martians_sim.files.tree import MAX_PROBLEMS, Node
from martians_sim.games.protocol import Cooperative, GameFormat, Simulator
from martians_sim.scenario.campaigns import family_of
from martians_sim.scenario.resolving import (
    Family,
    Resolved,
    unplayable_variants,
)
from martians_sim.scenario.sources import BUNDLED, read_lineage


@dataclass(frozen=True, eq=False)
class Scenario:
    """A checked scenario, with its difficulty chosen and its overrides applied."""

    source: str
    """The path or bundled name that it was loaded by."""
    difficulty: str | None
    overrides: Mapping[str, Any]
    spec: Spec = field(repr=False)
    family: Family = field(repr=False)
    document: Node = field(repr=False)
    saved_variant: str = field(default="", repr=False)
    """For a scenario loaded from a saved run, whose layers are already applied: its variant."""

    @property
    def name(self) -> str:
        return self.spec.name

    @property
    def game(self) -> GameFormat[Any]:
        return self.family.game

    @property
    def simulator(self) -> Simulator[Any]:
        if not isinstance(self.game, Simulator):
            raise InputError(f"{self.game.title} is refereed here, not simulated. Use `score`.")
        return self.game

    def cooperative(self, otherwise: str) -> Cooperative[Any]:
        """The game, if cooperative. Else raises an error: the game's title, then `otherwise`."""
        if not isinstance(self.game, Cooperative):
            raise InputError(f"{self.game.title} {otherwise}")
        return self.game

    @property
    def has_record(self) -> bool:
        """Whether it is a game to referee, and not one to simulate."""
        return not isinstance(self.game, Simulator) or bool(getattr(self.spec, "record", None))

    @property
    def difficulties(self) -> list[str]:
        return self.family.difficulties

    @property
    def settings(self) -> list[str]:
        """The overrides as `--set` takes them."""
        return [f"{key}={as_typed(value)}" for key, value in self.overrides.items()]

    @property
    def variant(self) -> str:
        """What sets this apart from the file as written, such as `hard, start.food=3`."""
        return ", ".join(filter(None, (self.saved_variant, self.difficulty, *self.settings)))

    def changed(self, overrides: Mapping[str, Any]) -> "Scenario":
        """The same scenario with further overrides, such as `{"start.food": 3}`."""
        overrides = _as_overrides(overrides)
        kept = {key: value for key, value in self.overrides.items() if key not in overrides}
        return _resolve(self.source, self.family, self.difficulty, {**kept, **overrides})

    @property
    def notices(self) -> list[Problem]:
        """Notes on how its files were read, where that may not be what the designer meant."""
        return [*self.family.notices, *self.family.replaced_lists]

    def warnings(self) -> list[Problem]:
        """What is legal, but probably not what the designer meant."""
        findings = self.game.advise(self.spec)
        # A mission need not have a use for every card that it inherits from a bundled scenario.
        advice = [
            problem
            for finding in findings
            for problem in [self.document.problem(finding.path, finding.message)]
            if not ("decks" in finding.path and problem.place.source.startswith(BUNDLED))
        ]
        advice = self.family.pertinent(self.document, advice)
        return [*self.family.warnings, *advice, *unplayable_variants(self.family, self.overrides)]

    def to_dict(self) -> dict[str, Any]:
        """Every key, with the defaults filled in."""
        return self.spec.model_dump(exclude_none=True)

    def to_toml(self) -> str:
        """One file that needs no other, and that no later change of a default can alter."""
        return tomlkit.dumps(self.spec.written())


def load_scenario(
    source: str | os.PathLike[str],
    *,
    difficulty: str | None = None,
    overrides: Mapping[str, Any] | None = None,
) -> Scenario:
    """Read a scenario by its path or bundled name.

    `overrides` maps dotted keys to values, as `--set` does. Raises `ScenarioError`, with every
    problem that the file has.
    """
    if not isinstance(source, str | os.PathLike):
        raise InputError(f"A scenario is a path or a bundled name, not {source!r}.")
    source = os.fspath(source)
    family = family_of(read_lineage(source))
    return _resolve(source, family, difficulty, overrides or {}, family.mistakes())


def _resolve(
    source: str,
    family: Family,
    difficulty: str | None,
    overrides: Mapping[str, Any],
    other_problems: Iterable[Problem] = (),
) -> Scenario:
    overrides = _as_overrides(overrides)
    if not isinstance(difficulty, str | None):
        raise InputError(f"A difficulty is a name, not {difficulty!r}.")
    resolved = family.resolve(difficulty, overrides)
    return checked(source, family, difficulty, overrides, resolved, other_problems)


def checked(
    source: str,
    family: Family,
    difficulty: str | None,
    overrides: Mapping[str, Any],
    resolved: Resolved,
    other_problems: Iterable[Problem],
) -> Scenario:
    """The scenario, or else a `ScenarioError` with its problems in the order of their lines."""
    problems = list(dict.fromkeys([*resolved.problems, *other_problems]))
    if problems or resolved.spec is None:
        problems.sort(key=lambda each: (each.place.source, each.place.line or 0))
        if len(problems) > MAX_PROBLEMS:
            message = f"has more problems than these {MAX_PROBLEMS}."
            problems[MAX_PROBLEMS:] = [Problem(Place(source), "", message)]
        raise ScenarioError(problems)
    return Scenario(source, difficulty, dict(overrides), resolved.spec, family, resolved.document)


def _as_overrides(overrides: Any) -> dict[str, Any]:
    if not isinstance(overrides, Mapping):
        raise InputError(f'Overrides are a dict such as {{"start.food": 3}}, not {overrides!r}.')
    return dict(plain_value(overrides))


def as_scenario(scenario: Scenario | str | os.PathLike[str]) -> Scenario:
    return scenario if isinstance(scenario, Scenario) else load_scenario(scenario)
