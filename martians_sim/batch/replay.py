"""`replay`: one game of a batch, told step by step."""

import os
from collections.abc import Callable
from dataclasses import dataclass, field
from functools import partial
from pathlib import Path
from typing import Any

import pandas as pd

from martians_sim.batch import plan
from martians_sim.batch.pipeline import Pipeline, Progress, Where
from martians_sim.batch.tasks import Entrant
from martians_sim.errors import InputError
from martians_sim.files.crew_file import crew_name
from martians_sim.games.positions import WrittenPosition
from martians_sim.games.protocol import GivesReasons, Story
from martians_sim.scenario.loading import Scenario, as_scenario
from martians_sim.scenario.positions import resumable, write_position
from martians_sim.words import counted, listed, match, nearest, unbroken

_BATCHES_SEARCHED = 10


@dataclass(frozen=True, eq=False)
class Replay:
    """One game. `str()` of it is its story."""

    scenario: Scenario
    seed: int
    game: int
    crew: str
    story: Story = field(repr=False)
    position: WrittenPosition | None = field(default=None, repr=False)

    def write(self, path: str | os.PathLike[str]) -> None:
        """Save the position at which the game was stopped."""
        if self.position is None:
            raise InputError("Only a game that was stopped has a position. Give stop_at.")
        write_position(self.scenario, self.position, Path(path))

    @property
    def log(self) -> list[str]:
        return list(map(unbroken, self.story.log))

    @property
    def outcome(self) -> str:
        return str(self.story.facts["outcome"])

    @property
    def facts(self) -> dict[str, Any]:
        """The game's own keys of `to_json()`. The three below are for First Martians."""
        return self.story.facts

    @property
    def cause(self) -> str | None:
        """The source of the fatal wound, if somebody died."""
        return self.story.facts.get("cause")

    @property
    def last_sol(self) -> int:
        return int(self.story.facts["last_sol"])

    @property
    def sols(self) -> pd.DataFrame:
        """The state at the end of each sol, or at the death."""
        return pd.DataFrame(self.story.facts["sols"])

    def to_json(self) -> dict[str, Any]:
        """What `replay --json` prints."""
        which = {"seed": self.seed, "game": self.game, "crew": self.crew}
        return {"scenario": self.scenario.name, **which, **self.story.facts, "log": self.log}

    def __str__(self) -> str:
        name = ", ".join(filter(None, (self.scenario.name, self.scenario.variant)))
        crew = self.scenario.simulator.crew_words(self.crew)
        title = f"{name}: game {self.game} of seed {self.seed}, {crew}"
        return "\n".join([unbroken(title), "", *self.log])


def replay(
    scenario: Scenario | str | os.PathLike[str],
    seed: int,
    game: int | None = None,
    *,
    find: str | None = None,
    crew: Any = None,
    groups: int | None = None,
    games: int | None = None,
    jobs: int | None = None,
    scheduler: str | None = None,
    why: bool = False,
    stop_at: int | None = None,
    progress: Progress | None = None,
) -> Replay:
    """Tell game number `game` of a seed's batch, or `find` the first with some ending.

    An ending is an outcome, a cause of death, or the name of a loss or objective. The search
    looks at `games` games at most. With `why`, each plan comes with the crew's reasons. With
    `stop_at`, the game is told up to the start of that sol, and can be written as a position.
    `groups` must be as it was for the batch.
    """
    if (game is None) == (find is None):
        raise InputError("Name either a game by its number (--game) or an ending (--find).")
    scenario, seed = as_scenario(scenario), plan.checked_seed(seed)
    where: Where = {"jobs": jobs, "scheduler": scheduler, "progress": progress}
    pipeline = Pipeline("replay", [scenario], {"seed": seed, "groups": groups}, **where)
    entrant = Entrant(scenario, crew, pipeline.groups)
    tell: Callable[[int, int], Story] = entrant.engine.tell
    if why:
        if not isinstance(entrant.engine, GivesReasons):
            raise InputError(f"--why is for First Martians. {scenario.game.title} has no crew.")
        tell = entrant.engine.tell_why
    if game is None:
        most = _BATCHES_SEARCHED * entrant.engine.default_games if games is None else games
        game = pipeline.run(partial(_find, pipeline, entrant, str(find), plan.checked_games(most)))
    game = plan.checked_games(game, "game")
    name = crew_name(entrant.crew)
    if stop_at is None:
        return Replay(scenario, seed, game, name, tell(seed, game))
    engine, stop = resumable(scenario, entrant.engine), plan.checked_games(stop_at, "stop_at")
    return Replay(scenario, seed, game, name, *engine.tell_until(seed, game, stop, why))


def _find(pipeline: Pipeline, entrant: Entrant, ending: str, games: int) -> int:
    endings = entrant.engine.endings
    if (name := match(ending, endings)) is None:
        close = nearest(ending, endings)
        hint = f'Did you mean "{close}"?' if close else f"Choose from {listed(endings, 'or')}."
        raise InputError(f'"{ending}" is no ending of this scenario. {hint}')
    column, value = endings[name]
    for chunk in pipeline.perform(pipeline.chunks(entrant, range(1, games + 1))):
        code = chunk.categories[column].index(value) if isinstance(value, str) else value
        fits = chunk.columns[column] == code
        if fits.any():
            return int(chunk.columns["game"][fits.argmax()])
    raise InputError(
        f'None of the first {counted(games, "game")} of seed {pipeline.seed} ends in "{name}". '
        "To look further, raise --games."
    )
