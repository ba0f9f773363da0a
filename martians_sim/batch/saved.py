"""Saved runs: a folder that holds all that is needed to study a batch or draw it again."""

import contextlib
import hashlib
import json
from collections.abc import Iterator
from functools import partial
from pathlib import Path
from typing import Any

import numpy as np
import pandas as pd

from martians_sim.batch.run import Run
from martians_sim.errors import InputError
from martians_sim.files.output import check_writable, replacing
from martians_sim.files.toml import read_toml
from martians_sim.games.protocol import Batch, Tallies
from martians_sim.scenario.loading import load_scenario

FORMAT = 1
RUN, SCENARIO, TALLIES, GAMES = "run.json", "scenario.toml", "tallies.json", "games.parquet"

# Parquet keeps notes on every row group until it closes, so the groups are made large.
_ROWS_IN_A_GROUP = 100_000


class RunWriter:
    """Streams the table of games to disk, so that memory stays flat."""

    def __init__(self, folder: Path) -> None:
        self._folder = folder
        self._frames: list[pd.DataFrame] = []
        self._parquet: Any = None

    def add(self, games: pd.DataFrame) -> None:
        self._frames.append(games)
        if len(self._frames) * len(games) >= _ROWS_IN_A_GROUP:
            self._flush()

    def _flush(self) -> None:
        import pyarrow
        import pyarrow.parquet

        if self._frames:
            table = pyarrow.Table.from_pandas(pd.concat(self._frames), preserve_index=False)
            if self._parquet is None:
                self._parquet = pyarrow.parquet.ParquetWriter(self._folder / GAMES, table.schema)
            self._parquet.write_table(table)
            self._frames.clear()

    def close(self) -> None:
        if self._parquet is not None:
            self._parquet.close()

    def finish(self, run: Run) -> None:
        self._flush()
        tallies = run.batch.tallies
        counts = {name: count.tolist() for name, count in tallies.counts.items()}
        record = {"wins": tallies.wins, "counts": counts, "examples": tallies.examples}
        checksum = _checksum(run.scenario.spec.written())
        summary = {"format": FORMAT, **run.to_json(), "checksum": checksum}
        for name, text in (
            (SCENARIO, run.scenario.to_toml()),
            (TALLIES, json.dumps(record, separators=(",", ":"))),
            (RUN, json.dumps(summary, indent=2, ensure_ascii=False, allow_nan=False)),
        ):
            (self._folder / name).write_text(text, encoding="utf-8")


@contextlib.contextmanager
def writing(folder: Path) -> Iterator[RunWriter]:
    """The run appears in `folder` whole, or not at all."""
    check_writable(folder, folder=True)
    with replacing(folder) as draft:
        draft.mkdir()
        with contextlib.closing(RunWriter(draft)) as writer:
            yield writer


def read_games(folder: Path) -> pd.DataFrame:
    return pd.read_parquet(folder / GAMES)


def load_run(folder: Path) -> Run:
    if not (folder / RUN).is_file():
        raise InputError(f"{folder} is not a saved run: it has no {RUN}. Save one with run --out.")
    with _reading(folder / RUN) as summary:
        if summary["format"] > FORMAT:
            raise InputError(
                f"{folder} has saved-run format {summary['format']}, and this version reads up to "
                f"{FORMAT}: upgrade martians-sim."
            )
        keys = ("games", "crew", "seed", "variant", "stopped_by", "precision", "checksum")
        games, crew, seed, variant, stopped_by, precision, checksum = (summary[k] for k in keys)
    scenario = load_scenario(folder / SCENARIO)
    if _checksum(read_toml(folder / SCENARIO, SCENARIO).plain()) != checksum:
        raise InputError(f"{folder / SCENARIO} was changed after the run, and no longer fits it.")
    with _reading(folder / TALLIES) as record:
        counts = {name: np.array(count, np.int64) for name, count in record["counts"].items()}
        tallies = Tallies(games, record["wins"], counts, record["examples"])
    batch = Batch(scenario.spec, crew, seed, tallies, variant)
    return Run(scenario, batch, stopped_by, precision, partial(read_games, folder))


@contextlib.contextmanager
def _reading(path: Path) -> Iterator[Any]:
    try:
        yield json.loads(path.read_bytes())
    except InputError:
        raise
    except OSError as error:
        raise InputError(f"{path} cannot be read: {error.strerror}.") from None
    except (KeyError, TypeError, ValueError, AttributeError) as error:
        raise InputError(f"{path} is damaged: {type(error).__name__} {error}.") from None


def _checksum(keys: dict[str, Any]) -> str:
    """Of a scenario's keys as saved: not of its bytes, which a line-end conversion would change."""
    return hashlib.sha256(json.dumps(keys, sort_keys=True).encode()).hexdigest()[:16]
