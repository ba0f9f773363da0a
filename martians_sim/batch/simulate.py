"""`simulate`: play a batch to a number of games or to a precision."""

import contextlib
import math
import os
from collections.abc import Callable
from functools import partial
from pathlib import Path
from typing import Any

import pandas as pd

from martians_sim.batch import plan, saved
from martians_sim.batch.blocks import play_blocks
from martians_sim.batch.run import Run
from martians_sim.errors import InputError
from martians_sim.estimates import Z95
from martians_sim.games.protocol import Batch, Tallies
from martians_sim.scenario.loading import Scenario, as_scenario

Progress = Callable[[int, int], None]


def simulate(
    scenario: Scenario | str | os.PathLike[str],
    games: int | None = None,
    *,
    seed: int | None = None,
    crew: Any = None,
    precision: float | None = None,
    jobs: int | None = None,
    out: str | os.PathLike[str] | None = None,
    keep_games: bool = True,
    progress: Progress | None = None,
) -> Run:
    """Play a scenario many times.

    With `precision` (0.005 for half a point), play until the win rate's interval is that narrow
    on each side, with `games` as a ceiling. `out` names a new folder to save the run in. Without
    it the row for each game is kept in memory, unless `keep_games` is false. `progress` is called
    with the games played and the games expected.
    """
    scenario = as_scenario(scenario)
    seed, jobs = plan.checked_seed(seed), plan.checked_jobs(jobs)
    crew = scenario.game.default_crew if crew is None else crew
    player = scenario.game.player(scenario.spec, crew)
    if precision is not None:
        plan.checked_precision(precision)
    if games is None:
        games = player.default_games if precision is None else plan.MAX_GAMES
    blocks = play_blocks(player, seed, plan.checked_games(games), jobs)

    frames: list[pd.DataFrame] = []
    read_games = partial(_joined, frames) if out is None else partial(saved.read_games, Path(out))
    tallies, stopped_by = Tallies(), "games"
    with contextlib.ExitStack() as stack:
        stack.enter_context(contextlib.closing(blocks))
        writer = None if out is None else stack.enter_context(saved.writing(Path(out)))
        for block in blocks:
            tallies += block.tallies
            if writer:
                writer.add(block.games)
            elif keep_games:
                frames.append(block.games)
            if progress:
                progress(tallies.games, _expected(tallies, games, precision))
            if precision and tallies.win_rate.margin <= precision:
                stopped_by = "precision"
                break
        batch = Batch(scenario.spec, plan.crew_name(crew), seed, tallies, scenario.variant)
        run = Run(scenario, batch, stopped_by, precision, read_games)
        if writer:
            writer.finish(run)
    return run


def _expected(tallies: Tallies, ceiling: int, precision: float | None) -> int:
    if precision is None:
        return ceiling
    rate = (tallies.wins + 2) / (tallies.games + 4)
    needed = math.ceil(rate * (1 - rate) * (Z95 / precision) ** 2)
    return max(tallies.games, min(ceiling, needed))


def _joined(frames: list[pd.DataFrame]) -> pd.DataFrame:
    if not frames:
        raise InputError("This run kept no table of games: simulate with keep_games=True.")
    return pd.concat(frames, ignore_index=True)
