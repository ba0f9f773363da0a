"""The unit of work: one call to a player, which gives the same result wherever it is made."""

import hashlib
import json
import os
from collections.abc import Iterator
from dataclasses import dataclass
from functools import cached_property
from typing import Any

from martians_sim.batch.plan import checked_jobs, crew_name
from martians_sim.files.crew_file import with_code
from martians_sim.games.learning import Training
from martians_sim.scenario.loading import Scenario


def checksum(data: Any) -> str:
    return hashlib.sha256(json.dumps(data, sort_keys=True).encode()).hexdigest()[:16]


class Seat:
    """A scenario with the crew that plays it. A crew that learns does so here."""

    def __init__(self, scenario: Scenario, crew: Any, training: Training | None = None) -> None:
        self.game = scenario.game
        self.spec = scenario.spec
        crew = os.fspath(crew) if isinstance(crew, os.PathLike) else crew
        crew = with_code(self.game.default_crew if crew is None else self.game.crew_named(crew))
        self.crew = self.game.train(self.spec, crew, training or Training(checked_jobs(None)))
        self.player = self.game.player(self.spec, self.crew)

    @cached_property
    def keys(self) -> dict[str, Any]:
        """The scenario as plain data, which needs no file."""
        return self.spec.written()

    @cached_property
    def fingerprint(self) -> str:
        return checksum([self.keys, crew_name(self.crew), getattr(self.crew, "code", "")])

    def blocks(self, seed: int, games: int, first: int = 1) -> Iterator["Task"]:
        """`games` games from number `first` on, in blocks whose bounds depend on nothing else."""
        stop, size = first + games, self.player.block_size
        for start in range(first, stop, size):
            yield Task(self, "play", (seed, start, min(size, stop - start)))


@dataclass(frozen=True)
class Task:
    seat: Seat
    method: str
    arguments: tuple[int, ...]

    @property
    def key(self) -> str:
        return " ".join(map(str, (self.seat.fingerprint, self.method, *self.arguments)))

    def perform(self) -> Any:
        return getattr(self.seat.player, self.method)(*self.arguments)
