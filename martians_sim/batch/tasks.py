"""The unit of work: one call to an engine, which gives the same result wherever it is made."""

import hashlib
import json
import os
from collections import OrderedDict
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from threading import Lock
from typing import Any, cast

from numpy.typing import NDArray

from martians_sim.errors import InputError, Place
from martians_sim.files.crew_file import crew_name, with_code
from martians_sim.files.tree import Node
from martians_sim.games import game_named
from martians_sim.games.follow_up import SupportsFollowUp
from martians_sim.games.learning import Rotation, Trained, Training
from martians_sim.games.positions import Plans
from martians_sim.games.protocol import (
    Chunk,
    Engine,
    Inspectable,
    LearningEngine,
    Simulator,
    SupportsTurningPoints,
)
from martians_sim.scenario.loading import Scenario


def checksum(data: Any) -> str:
    return hashlib.sha256(json.dumps(data, sort_keys=True).encode()).hexdigest()[:16]


class Entrant:
    """A scenario with the crew that plays it."""

    def __init__(self, scenario: Scenario, crew: Any, groups: int | None = None) -> None:
        self.scenario, self.game, self.spec = scenario, scenario.simulator, scenario.spec
        crew = os.fspath(crew) if isinstance(crew, os.PathLike) else crew
        crew = with_code(self.game.default_crew if crew is None else self.game.crew_named(crew))
        self.crew = self.game.prepare_crew(self.spec, crew, groups)

    @cached_property
    def engine(self) -> Engine:
        return self.game.engine(self.spec, self.crew)

    @property
    def rotation(self) -> Rotation | None:
        return self.crew.rotation if isinstance(self.crew, Trained) else None

    def groups_of(self, games: NDArray[Any]) -> NDArray[Any] | None:
        """The group that plays each of these games, or None if the crew has no groups."""
        return self.rotation.group_of(games) if self.rotation else None

    def sample(self) -> Chunk:
        """One game, to show what columns the table has. No crew need learn for it."""
        crew = self.game.crews[0] if isinstance(self.crew, Trained) else self.crew
        return self.game.engine(self.spec, crew).play(0, 1, 1)

    def with_lessons(self, lessons: Mapping[int, str]) -> "Entrant":
        return Entrant(self.scenario, replace(self.crew, lessons=lessons))

    @cached_property
    def keys(self) -> dict[str, Any]:
        """The scenario as plain data, which needs no file."""
        return self.spec.written()

    @cached_property
    def fingerprint(self) -> str:
        """A hash of the scenario and the crew. The order of keys counts, as it can break a tie."""
        crew = self.crew
        known = [repr(crew), [*crew.lessons.items()]] if isinstance(crew, Trained) else []
        return checksum([json.dumps(self.keys), crew_name(crew), getattr(crew, "code", ""), known])


@dataclass(frozen=True)
class Task:
    entrant: Entrant
    function: Callable[..., Any]
    """One of the functions below, which another process can import."""
    arguments: tuple[Any, ...]

    @property
    def key(self) -> str:
        return f"{self.entrant.fingerprint} {self.function.__name__} {checksum(self.arguments)}"

    def perform(self) -> Any:
        return self.function(self.entrant.engine, *self.arguments)


def play(engine: Engine, *arguments: int) -> Chunk:
    return engine.play(*arguments)


def trial(engine: SupportsFollowUp, *arguments: Any) -> list[Any]:
    return engine.trial(*arguments)


def learn(engine: LearningEngine, training: Training, needed: Sequence[str]) -> str:
    return engine.trainer.learn(training, needed)


def turning_points(engine: SupportsTurningPoints, *arguments: int) -> list[int]:
    return engine.turning_points(*arguments)


def routine(engine: Inspectable, *arguments: int) -> Chunk:
    return engine.routine(*arguments)


def chances(engine: Inspectable, *arguments: int) -> list[list[int]]:
    return engine.chances(*arguments)


def plan_now(engine: Plans, *arguments: int) -> tuple[list[str], list[bool]]:
    return engine.plan_now(*arguments)


_ENGINES_KEPT = 16

_engines: OrderedDict[str, Engine] = OrderedDict()
_engines_lock = Lock()


class RemoteTask:
    """A task to send to another process. It is one opaque object, so Dask does not inspect it."""

    def __init__(self, task: Task) -> None:
        entrant, game = task.entrant, task.entrant.game
        self._engine_arguments = (
            game.name,
            game.rules_version,
            entrant.fingerprint,
            entrant.keys,
            entrant.crew,
        )
        self._function, self._arguments = task.function, task.arguments

    def __call__(self) -> Any:
        return self._function(_engine(*self._engine_arguments), *self._arguments)


def check_version(worker: str, theirs: int, ours: int) -> None:
    if theirs != ours:
        raise InputError(
            f"{worker} has rules version {theirs}, and this machine has {ours}. "
            "Install the same martians-sim on both."
        )


def _engine(name: str, version: int, fingerprint: str, keys: dict[str, Any], crew: Any) -> Engine:
    game = cast(Simulator[Any], game_named(name))
    check_version("A worker that joined later", game.rules_version, version)
    # A crew object may have changed under the same name, so its engine is not kept.
    is_kept = isinstance(crew, str) or bool(getattr(crew, "code", ""))
    with _engines_lock:
        engine = _engines.pop(fingerprint, None) if is_kept else None
        if engine is None:
            game = cast(Simulator[Any], game.format_of([document := Node.of(keys, Place(name))]))
            context = game.vocabulary(document)
            engine = game.engine(game.model.model_validate(keys, context=context), crew)
        if is_kept:
            _engines[fingerprint] = engine
        if len(_engines) > _ENGINES_KEPT:
            _engines.popitem(last=False)
    return engine
