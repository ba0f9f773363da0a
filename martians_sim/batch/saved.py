"""Saved runs: a folder that holds all that is needed to study a batch or draw it again."""

import contextlib
import os
from collections.abc import Iterator
from functools import partial
from pathlib import Path
from typing import Any

import numpy as np
import pandas as pd

from martians_sim.batch.folder import Folder, is_unfinished, reading, write_json
from martians_sim.batch.run import Run
from martians_sim.batch.tasks import checksum
from martians_sim.errors import InputError
from martians_sim.estimates import Estimate
from martians_sim.files.output import replacing
from martians_sim.files.toml import read_toml
from martians_sim.games.protocol import Batch, Block, Tallies
from martians_sim.scenario.loading import load_scenario

FORMAT = 1
RUN, SCENARIO, TALLIES, GAMES = "run.json", "scenario.toml", "tallies.json", "games.parquet"
STUDY = "study.json"

# Parquet keeps notes on every row group until it closes, so the groups are made large.
_ROWS_IN_A_GROUP = 100_000


class RunWriter:
    """Streams the table of games to a folder's draft. With no folder, it does nothing."""

    def __init__(self, folder: Folder | None) -> None:
        self._folder = folder
        self._frames: list[pd.DataFrame] = []
        self._parquet: Any = None

    def add(self, block: Block) -> None:
        if self._folder:
            self._frames.append(block.games)
            if len(self._frames) * block.tallies.games >= _ROWS_IN_A_GROUP:
                self._flush(self._folder)

    def _flush(self, folder: Folder) -> None:
        import pyarrow
        import pyarrow.parquet

        table = pyarrow.Table.from_pandas(pd.concat(self._frames), preserve_index=False)
        self._frames.clear()
        with folder.writing() as draft:
            if self._parquet is None:
                self._parquet = pyarrow.parquet.ParquetWriter(draft / GAMES, table.schema)
            self._parquet.write_table(table)

    def finish(self, run: Run) -> None:
        if self._folder is None:
            return
        if self._frames:
            self._flush(self._folder)
        tallies = run.batch.tallies
        counts = {name: count.tolist() for name, count in tallies.counts.items()}
        record = {"wins": tallies.wins, "counts": counts, "examples": tallies.examples}
        # Of the keys, not the bytes, which a change of line ends would alter.
        scenario_checksum = checksum(run.scenario.spec.written())
        with self._folder.writing() as draft:
            self._parquet.close()
            (draft / SCENARIO).write_text(run.scenario.to_toml(), encoding="utf-8")
            write_json(draft / TALLIES, record, indent=None)
            write_json(
                draft / RUN, {"format": FORMAT, **run.to_json(), "checksum": scenario_checksum}
            )

    def close(self) -> None:
        if self._parquet is not None:
            with contextlib.suppress(OSError):  # the draft is about to be thrown away
                self._parquet.close()


def add_veteran(folder: Path, veteran: Estimate) -> None:
    """A run is saved before the veteran learns, so that an interruption loses nothing."""
    with reading(folder / RUN) as summary:
        if not summary.get("veteran"):
            with replacing(folder / RUN) as draft:
                write_json(draft, summary | {"veteran": veteran.to_json()})


def read_games(folder: str | os.PathLike[str]) -> Iterator[pd.DataFrame]:
    """The table of games, a part at a time."""
    import pyarrow
    import pyarrow.parquet

    path = Path(folder) / GAMES
    try:
        with pyarrow.parquet.ParquetFile(path) as file:
            for group in range(file.num_row_groups):
                yield file.read_row_group(group).to_pandas()
    except (OSError, pyarrow.ArrowException) as error:
        raise InputError(f"{path} cannot be read: {error}") from None


def load_run(folder: Path) -> Run:
    if is_unfinished(folder):
        raise InputError(f"{folder} is unfinished. Repeat its command with --resume.")
    if (folder / STUDY).is_file():
        raise InputError(
            f"{folder} is a saved study, not a run. To draw it, repeat its command with --resume "
            "and --report."
        )
    if not (folder / RUN).is_file():
        raise InputError(f"{folder} is not a saved run: it has no {RUN}. Save one with run --out.")
    with reading(folder / RUN) as summary:
        if summary["format"] > FORMAT:
            raise InputError(
                f"{folder} has saved-run format {summary['format']}, and this version reads up to "
                f"{FORMAT}: upgrade martians-sim."
            )
        scenario = load_scenario(folder / SCENARIO)
        if checksum(read_toml(folder / SCENARIO, SCENARIO).plain()) != summary["checksum"]:
            raise InputError(f"{folder / SCENARIO} was changed after the run, and no longer fits.")
        with reading(folder / TALLIES) as record:
            counts = {name: np.array(count, np.int64) for name, count in record["counts"].items()}
            tallies = Tallies(summary["games"], record["wins"], counts, record["examples"])
        crew, seed, variant, versions = (
            summary[k] for k in ("crew", "seed", "variant", "versions")
        )
        veteran = Estimate(**summary["veteran"]) if summary.get("veteran") else None
        batch = Batch(scenario.spec, crew, seed, tallies, variant, versions, veteran)
        stopped_by, precision = summary["stopped_by"], summary["precision"]
    return Run(scenario, batch, stopped_by, precision, partial(read_games, folder))
