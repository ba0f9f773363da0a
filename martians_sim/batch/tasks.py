"""The unit of work: one call to an engine, which gives the same result wherever it is made."""

import hashlib
import json
import os
from collections import OrderedDict
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from functools import cached_property
from threading import Lock
from typing import Any, cast

from martians_sim.batch.plan import checked_jobs, crew_name
from martians_sim.errors import InputError, Place
from martians_sim.files.crew_file import CrewFile, with_code
from martians_sim.files.tree import Node
from martians_sim.games import game_named
from martians_sim.games.learning import Trained, Training
from martians_sim.games.positions import Resumable
from martians_sim.games.protocol import Chunk, Engine, Hindsight, Observed, Simulator
from martians_sim.scenario.loading import Scenario


def checksum(data: Any) -> str:
    return hashlib.sha256(json.dumps(data, sort_keys=True).encode()).hexdigest()[:16]


class Entrant:
    """A scenario with the crew that plays it. A crew that learns does so here."""

    def __init__(self, scenario: Scenario, crew: Any, training: Training | None = None) -> None:
        self.game = scenario.simulator
        self.spec = scenario.spec
        crew = os.fspath(crew) if isinstance(crew, os.PathLike) else crew
        crew = with_code(self.game.default_crew if crew is None else self.game.crew_named(crew))
        self.crew = self.game.train(self.spec, crew, training or Training(checked_jobs(None)))
        self.engine = self.game.engine(self.spec, self.crew)

    @cached_property
    def keys(self) -> dict[str, Any]:
        """The scenario as plain data, which needs no file."""
        return self.spec.written()

    @cached_property
    def fingerprint(self) -> str:
        return checksum([self.keys, crew_name(self.crew), getattr(self.crew, "code", "")])

    def chunks(self, seed: int, games: int, first: int = 1) -> Iterator["Task"]:
        """`games` games from number `first` on, in chunks whose bounds depend on nothing else."""
        stop, size = first + games, self.engine.chunk_size
        for start in range(first, stop, size):
            yield Task(self, play, (seed, start, min(size, stop - start)))


@dataclass(frozen=True)
class Task:
    entrant: Entrant
    question: Callable[..., Any]
    """One of the functions below, which another process can import."""
    arguments: tuple[int, ...]

    @property
    def key(self) -> str:
        return " ".join(
            map(str, (self.entrant.fingerprint, self.question.__name__, *self.arguments))
        )

    def perform(self) -> Any:
        return self.question(self.entrant.engine, *self.arguments)


def play(engine: Engine, *arguments: int) -> Chunk:
    return engine.play(*arguments)


def turning_points(engine: Hindsight, *arguments: int) -> list[int]:
    return engine.turning_points(*arguments)


def routine(engine: Observed, *arguments: int) -> Chunk:
    return engine.routine(*arguments)


def chances(engine: Observed, *arguments: int) -> list[list[int]]:
    return engine.chances(*arguments)


def plan_now(engine: Resumable, *arguments: int) -> tuple[list[str], int]:
    return engine.plan_now(*arguments)


_ENGINES_KEPT = 16

_engines: OrderedDict[str, Engine] = OrderedDict()
_engines_lock = Lock()


class Remote:
    """One opaque object, so that Dask reads nothing into its data."""

    def __init__(self, task: Task) -> None:
        entrant, game = task.entrant, task.entrant.game
        self._order = (
            game.name,
            game.rules_version,
            entrant.fingerprint,
            entrant.keys,
            entrant.crew,
        )
        self._question, self._arguments = task.question, task.arguments

    def __call__(self) -> Any:
        return self._question(_engine(*self._order), *self._arguments)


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
    is_kept = isinstance(crew, str | CrewFile | Trained)
    with _engines_lock:
        engine = _engines.pop(fingerprint, None) if is_kept else None
        if engine is None:
            context = game.vocabulary(Node.of(keys, Place(name)))
            engine = game.engine(game.model.model_validate(keys, context=context), crew)
        if is_kept:
            _engines[fingerprint] = engine
        if len(_engines) > _ENGINES_KEPT:
            _engines.popitem(last=False)
    return engine
