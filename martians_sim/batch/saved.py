"""Saved runs: a folder that holds all that is needed to study a batch or draw it again."""

import contextlib
import json
from collections.abc import Iterator
from functools import partial
from pathlib import Path
from typing import IO, Any

import numpy as np
import pandas as pd

from martians_sim.batch.folder import is_unfinished, reading, write_json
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
_STAMP = "martians-sim stamp"

# Parquet keeps notes on every row group until it closes, so the groups are made large.
_ROWS_IN_A_GROUP = 100_000


class GamesWriter:
    """Streams the table of games to a file. pyarrow would take a path with a colon for a URL."""

    def __init__(self, file: IO[bytes]) -> None:
        self._file = file
        self._frames: list[pd.DataFrame] = []
        self._parquet: Any = None

    def add(self, block: Block) -> None:
        self._frames.append(block.games)
        if len(self._frames) * block.tallies.games >= _ROWS_IN_A_GROUP:
            self._flush()

    def _flush(self) -> None:
        import pyarrow
        import pyarrow.parquet

        table = pyarrow.Table.from_pandas(pd.concat(self._frames), preserve_index=False)
        self._frames.clear()
        if self._parquet is None:
            self._parquet = pyarrow.parquet.ParquetWriter(self._file, table.schema)
        self._parquet.write_table(table)

    def finish(self, stamp: str) -> None:
        if self._frames:
            self._flush()
        self._parquet.add_key_value_metadata({_STAMP: stamp})
        self._parquet.close()

    def close(self) -> None:
        if self._parquet is not None:
            with contextlib.suppress(OSError):  # an unfinished table is about to be thrown away
                self._parquet.close()


def stamp_of(batch: Batch[Any]) -> str:
    """Ties a run's three files together, so that none can pass for another run's."""
    return checksum([_record(batch.tallies), batch.tallies.games, batch.seed, batch.crew])


def _record(tallies: Tallies) -> dict[str, Any]:
    counts = {name: count.tolist() for name, count in tallies.counts.items()}
    return {"wins": tallies.wins, "counts": counts, "examples": tallies.examples}


def save_run(draft: Path, run: Run) -> None:
    (draft / SCENARIO).write_text(run.scenario.to_toml(), encoding="utf-8")
    write_json(draft / TALLIES, _record(run.batch.tallies), indent=None)
    # Of the keys, not the bytes, which a change of line ends would alter.
    sums = {"checksum": checksum(run.scenario.spec.written()), "stamp": stamp_of(run.batch)}
    write_json(draft / RUN, {"format": FORMAT, **run.to_json(), **sums})


def add_veteran(folder: Path, veteran: Estimate) -> None:
    """A run is saved before the veteran learns, so that an interruption loses nothing."""
    with reading(folder / RUN) as summary:
        if not summary.get("veteran"):
            with replacing(folder / RUN) as draft:
                write_json(draft, summary | {"veteran": veteran.to_json()})


def games_in(file: IO[bytes]) -> Iterator[pd.DataFrame]:
    """The table of games, a part at a time."""
    import pyarrow.parquet

    table = pyarrow.parquet.ParquetFile(file)
    for group in range(table.num_row_groups):
        yield table.read_row_group(group).to_pandas()


def read_games(folder: Path, batch: Batch[Any]) -> Iterator[pd.DataFrame]:
    import pyarrow
    import pyarrow.parquet

    path, tallies = folder / GAMES, batch.tallies
    try:
        with path.open("rb") as file:
            table = pyarrow.parquet.ParquetFile(file)
            # The first release left no stamp, so the games themselves must tell.
            stamp = (table.metadata.metadata or {}).get(_STAMP.encode(), b"").decode()
            wins = sum(part["won"].true_count for part in table.iter_batches(columns=["won"]))
            found = (table.metadata.num_rows, wins, stamp or stamp_of(batch))
            if found != (tallies.games, tallies.wins, stamp_of(batch)):
                raise _foreign(path)
            yield from games_in(file)
    except (OSError, KeyError, AttributeError, pyarrow.ArrowException) as error:
        cause = getattr(error, "strerror", None) or "it is damaged, or is no table of games"
        raise InputError(f"{path} cannot be read: {cause}.") from None


def _foreign(path: Path) -> InputError:
    return InputError(f"{path} does not fit {RUN}: one was changed, or belongs to another run.")


def check_format(folder: Path, summary: dict[str, Any]) -> None:
    if summary["format"] > FORMAT:
        raise InputError(
            f"{folder} has saved-run format {summary['format']}, and this version reads up to "
            f"{FORMAT}: upgrade martians-sim."
        )


def load_run(folder: Path) -> Run:
    if is_unfinished(folder):
        raise InputError(f"{folder} is unfinished. Repeat its command with --resume.")
    if not (folder / RUN).is_file():
        raise InputError(f"{folder} is not a saved run: it has no {RUN}. Save one with --out.")
    with reading(folder / RUN) as summary:
        check_format(folder, summary)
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
        games = partial(read_games, folder.absolute(), batch)
        run = Run(scenario, batch, stopped_by, precision, games)
        if summary.get("stamp", stamp_of(batch)) != stamp_of(batch) or not _agrees(run, summary):
            raise _foreign(folder / TALLIES)
    return run


def _agrees(run: Run, summary: dict[str, Any]) -> bool:
    """Whether the tallies give the counts that were saved beside them, which no wording alters."""
    try:
        now = run.to_json()
    except (LookupError, ValueError, ArithmeticError):
        return False
    keys = summary.keys() & {"outcomes", "closeness", "deaths", "lengths"}
    is_alike = all(json.loads(json.dumps(now[key])) == summary[key] for key in keys)
    return is_alike and now["win_rate"]["value"] == summary["win_rate"]["value"]
