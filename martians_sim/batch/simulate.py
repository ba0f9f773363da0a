"""`simulate`: play a batch to a number of games or to a precision."""

import contextlib
import math
import os
from collections.abc import Iterator
from dataclasses import replace
from functools import partial
from pathlib import Path
from typing import IO, Any, Unpack

import pandas as pd

from martians_sim.batch import plan, saved
from martians_sim.batch.bench import Bench, Where
from martians_sim.batch.result import versions
from martians_sim.batch.run import Run
from martians_sim.batch.tasks import Seat
from martians_sim.errors import InputError, Interrupted
from martians_sim.estimates import Z95
from martians_sim.games.protocol import Batch, Tallies
from martians_sim.scenario.loading import Scenario, as_scenario


def simulate(
    scenario: Scenario | str | os.PathLike[str],
    games: int | None = None,
    *,
    seed: int | None = None,
    crew: Any = None,
    precision: float | str | None = None,
    keep_games: bool | IO[bytes] = True,
    veteran: bool = False,
    **where: Unpack[Where],
) -> Run:
    """Play a scenario many times.

    With `precision` (0.005 for half a point), play until the win rate's interval is that narrow
    on each side, with `games` as a ceiling. The row for each game is saved in `out` or, without
    it, kept in memory unless `keep_games` is false. With `veteran`, that crew also learns the
    scenario and plays the same games. The other arguments, `jobs`, `scheduler`, `resume` and
    `progress`, are as in the manual.
    """
    scenario = as_scenario(scenario)
    if veteran and not scenario.game.learners:
        raise InputError(f"{scenario.game.title} has no veteran crew.")
    crew = scenario.game.crew_named(crew)
    request = {
        "seed": seed,
        "crew": None if crew is None else plan.crew_name(crew),
        "games": None if games is None else plan.checked_games(games),
        "precision": None if precision is None else plan.checked_precision(precision),
    }
    bench = Bench("run", [scenario], request, **where)
    seat = Seat(scenario, bench.request["crew"] if crew is None else crew, bench.training)
    margin: float | None = bench.request["precision"]
    games = bench.request["games"] or (plan.MAX_GAMES if margin else seat.player.default_games)
    bench.request["crew"] = plan.crew_name(seat.crew)

    kept: list[pd.DataFrame] = []
    out = where.get("out")
    folder = None if out is None else Path(out).absolute()
    spool = None if isinstance(keep_games, int) else keep_games
    tallies = Tallies()

    def run(stopped_by: str) -> Run:
        played = (bench.request["crew"], bench.seed, tallies, scenario.variant, versions(scenario))
        batch = Batch(scenario.spec, *played)
        read_games = partial(saved.games_in, spool) if spool else partial(_parts, kept)
        if folder:
            read_games = partial(saved.read_games, folder, batch)
        return Run(scenario, batch, stopped_by, margin, read_games)

    try:
        with bench:
            with contextlib.ExitStack() as stack:
                file = spool
                if bench.folder:
                    draft = stack.enter_context(bench.folder.writing())
                    file = stack.enter_context((draft / saved.GAMES).open("wb"))
                writer = file and stack.enter_context(contextlib.closing(saved.GamesWriter(file)))
                for block in bench.perform(seat.blocks(bench.seed, games)):
                    tallies += block.tallies
                    if writer:
                        writer.add(block)
                    elif keep_games and out is None:
                        kept.append(block.games)
                    bench.report(tallies.games, _expected(tallies, games, margin))
                    if is_precise := bool(margin and tallies.win_rate.margin <= margin):
                        break
                result = run("precision" if is_precise else "games")
                if writer:
                    writer.finish(saved.stamp_of(result.batch))
                if bench.folder:
                    saved.save_run(draft, result)
            bench.finish()
    except KeyboardInterrupt:
        raise Interrupted(run("interrupted") if tallies.games else None) from None
    return with_veteran(result, **where) if veteran else result


def with_veteran(run: Run, **where: Unpack[Where]) -> Run:
    """The run, with the win rate of a crew that has learned the scenario, on the same games."""
    scenario, out = run.scenario, where.pop("out", None)
    where.pop("resume", None)
    games, crew = run.batch.tallies.games, scenario.game.learners[0]
    try:
        rate = simulate(
            scenario, games, seed=run.seed, crew=crew, keep_games=False, **where
        ).win_rate
    except KeyboardInterrupt:
        raise Interrupted(run) from None
    if out is not None:
        saved.add_veteran(Path(out), rate)
    return replace(run, batch=replace(run.batch, veteran=rate))


def _expected(tallies: Tallies, ceiling: int, precision: float | None) -> int:
    if precision is None:
        return ceiling
    rate = (tallies.wins + 2) / (tallies.games + 4)
    needed = math.ceil(rate * (1 - rate) * (Z95 / precision) ** 2)
    return max(tallies.games, min(ceiling, needed))


def _parts(kept: list[pd.DataFrame]) -> Iterator[pd.DataFrame]:
    if not kept:
        raise InputError("This run kept no table of games: simulate with keep_games=True.")
    return iter(kept)
