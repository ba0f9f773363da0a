"""Saved runs: a folder that holds all that is needed to study a batch or draw it again."""

import contextlib
import json
import os
from collections.abc import Iterator
from dataclasses import replace
from functools import partial
from itertools import accumulate
from pathlib import Path
from typing import IO, Any

import numpy as np
import pandas as pd

from martians_sim.batch.folder import Folder, is_unfinished, reading, write_json
from martians_sim.batch.run import Run
from martians_sim.batch.tasks import checksum
from martians_sim.errors import InputError
from martians_sim.estimates import Estimate
from martians_sim.files.output import replacing
from martians_sim.files.toml import read_toml
from martians_sim.games.protocol import Batch, Chunk, Tallies
from martians_sim.scenario.loading import load_scenario

FORMAT = 2
RUN, SCENARIO, TALLIES, GAMES = "run.json", "scenario.toml", "tallies.json", "games.parquet"
STUDY = "study.json"
_STAMP = "martians-sim stamp"

# Parquet keeps notes on every row group until it closes, so the groups are made large.
_ROWS_IN_A_GROUP = 100_000


class Rows:
    """Collects the table of games: in the folder `out`, or else as `kept` says.

    `kept` is True for memory, an open file, or False for nowhere. pyarrow is given open files,
    since it would take a path with a colon for a URL.
    """

    def __init__(self, kept: bool | IO[bytes], out: str | os.PathLike[str] | None) -> None:
        self._folder = None if out is None else Path(out).absolute()
        self._file = None if isinstance(kept, int) else kept
        self._is_kept = bool(kept) and out is None
        self._chunks: list[Chunk] = []
        self._parquet: Any = None

    @contextlib.contextmanager
    def gathering(self, folder: Folder | None) -> Iterator[None]:
        """Open the table's file, and always close it: Windows cannot delete an open file."""
        with contextlib.ExitStack() as stack:
            if folder:
                self._file = stack.enter_context((folder.draft / GAMES).open("wb"))
            try:
                yield
            finally:
                with contextlib.suppress(OSError):  # an unfinished table is thrown away
                    if self._parquet:
                        self._parquet.close()

    def add(self, chunk: Chunk) -> None:
        if self._file or self._is_kept:
            self._chunks.append(replace(chunk, tallies=Tallies(chunk.tallies.games), details={}))
        if self._file and len(self._chunks) * chunk.tallies.games >= _ROWS_IN_A_GROUP:
            self._flush()

    def _flush(self) -> None:
        import pyarrow
        import pyarrow.parquet

        frame = pd.concat(chunk.games for chunk in self._chunks)
        table = pyarrow.Table.from_pandas(frame, preserve_index=False)
        self._chunks.clear()
        self._parquet = self._parquet or pyarrow.parquet.ParquetWriter(self._file, table.schema)
        self._parquet.write_table(table)

    def finish(self, batch: Batch[Any]) -> None:
        if self._file:
            if self._chunks:
                self._flush()
            self._parquet.add_key_value_metadata({_STAMP: stamp_of(batch)})
            self._parquet.close()

    def read(self, batch: Batch[Any]) -> Iterator[pd.DataFrame]:
        if self._folder:
            return read_games(self._folder, batch)
        if not self._is_kept:
            raise InputError("This run kept no table of games: simulate with keep_games=True.")
        if self._file:
            return games_in(self._file)
        # A snapshot has only the games that were played by then.
        ends = accumulate(chunk.tallies.games for chunk in self._chunks)
        pairs = zip(self._chunks, ends, strict=False)
        return (chunk.games for chunk, end in pairs if end <= batch.tallies.games)


def stamp_of(batch: Batch[Any]) -> str:
    """A checksum that all three files of a run must match, to detect a file from another run."""
    return checksum([_record(batch.tallies), batch.tallies.games, batch.seed, batch.crew])


def _record(tallies: Tallies) -> dict[str, Any]:
    counts = {name: count.tolist() for name, count in tallies.counts.items()}
    record = {"wins": tallies.wins, "counts": counts, "examples": tallies.examples}
    groups = {str(n): {"games": g.games, **_record(g)} for n, g in tallies.groups.items()}
    return record | ({"groups": groups} if groups else {})


def _tallies(games: int, record: dict[str, Any]) -> Tallies:
    counts = {name: np.array(count, np.int64) for name, count in record["counts"].items()}
    groups = {int(n): _tallies(g["games"], g) for n, g in record.get("groups", {}).items()}
    return Tallies(games, record["wins"], counts, record["examples"], groups)


def save_run(draft: Path, run: Run) -> None:
    (draft / SCENARIO).write_text(run.scenario.to_toml(), encoding="utf-8")
    write_json(draft / TALLIES, _record(run.batch.tallies), indent=None)
    # Hash the keys and not the bytes, which a change of line ends would alter.
    sums = {"checksum": checksum(run.scenario.spec.written()), "stamp": stamp_of(run.batch)}
    own = {"format": FORMAT, "fixed_groups": run.batch.groups}
    write_json(draft / RUN, {**own, **run.to_json(), **sums})


def add_veteran(folder: Path, veteran: Estimate) -> None:
    """Add the veteran's win rate. The run is saved first, so an interruption cannot lose it."""
    with reading(folder / RUN) as summary:
        if not summary.get("veteran"):
            with replacing(folder / RUN) as draft:
                write_json(draft, summary | {"veteran": veteran.to_json()})


def games_in(file: IO[bytes]) -> Iterator[pd.DataFrame]:
    """The table of games, a part at a time. Arrow's threads would abort the exit after Ctrl-C."""
    import pyarrow.parquet

    table = pyarrow.parquet.ParquetFile(file, pre_buffer=False)
    for group in range(table.num_row_groups):
        yield table.read_row_group(group, use_threads=False).to_pandas(use_threads=False)


def read_games(folder: Path, batch: Batch[Any]) -> Iterator[pd.DataFrame]:
    import pyarrow
    import pyarrow.parquet

    path, tallies = folder / GAMES, batch.tallies
    try:
        with path.open("rb") as file:
            table = pyarrow.parquet.ParquetFile(file, pre_buffer=False)
            # A file in format 1 has no stamp, so the numbers of games and wins are checked too.
            stamp = (table.metadata.metadata or {}).get(_STAMP.encode(), b"").decode()
            parts = table.iter_batches(columns=["won"], use_threads=False)
            wins = sum(part["won"].true_count for part in parts)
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
            tallies = _tallies(summary["games"], record)
        crew, seed, variant, versions = (
            summary[k] for k in ("crew", "seed", "variant", "versions")
        )
        veteran = Estimate(**summary["veteran"]) if summary.get("veteran") else None
        groups = summary.get("fixed_groups")
        batch = Batch(scenario.spec, crew, seed, tallies, variant, versions, veteran, groups)
        stopped_by, precision = summary["stopped_by"], summary["precision"]
        games = partial(read_games, folder.absolute(), batch)
        run = Run(scenario, batch, stopped_by, precision, games)
        if summary.get("stamp", stamp_of(batch)) != stamp_of(batch) or not _agrees(run, summary):
            raise _foreign(folder / TALLIES)
    return run


def _agrees(run: Run, summary: dict[str, Any]) -> bool:
    """Whether the tallies reproduce the counts in the summary. Wording is not compared."""
    try:
        now = run.to_json()
    except (LookupError, ValueError, ArithmeticError):
        return False
    keys = summary.keys() & {"outcomes", "closeness", "deaths", "lengths"}
    is_alike = all(json.loads(json.dumps(now[key])) == summary[key] for key in keys)
    return is_alike and now["win_rate"]["value"] == summary["win_rate"]["value"]
