"""The results of finished tasks, on disk, so that work which is cut short can go on.

SQLite gives what a folder of files would not: a kill or a full disk loses only the last moment's
results, and its lock, which ends with the process, keeps a second run out.
"""

import contextlib
import json
import math
import sqlite3
import time
import zlib
from collections.abc import Iterator
from dataclasses import replace
from pathlib import Path
from typing import Any

import numpy as np

from martians_sim.errors import InputError
from martians_sim.games.protocol import Chunk, Tallies

_COMMIT_SECONDS = 0.5


class Checkpoint:
    def __init__(self, path: Path) -> None:
        self._path = path
        self._committed = time.monotonic()
        with self._explained():
            self._db = sqlite3.connect(path, timeout=0)
            try:
                self._db.executescript("""
                    PRAGMA locking_mode = EXCLUSIVE;
                    BEGIN EXCLUSIVE;
                    CREATE TABLE IF NOT EXISTS results (key TEXT PRIMARY KEY, result BLOB);
                    COMMIT;
                """)
            except sqlite3.Error:
                self._db.close()
                raise

    def __len__(self) -> int:
        with self._explained():
            return int(self._db.execute("SELECT count(*) FROM results").fetchone()[0])

    def get(self, key: str) -> Any:
        """A task's result, or None. One that is damaged counts as missing."""
        with self._explained():
            row = self._db.execute("SELECT result FROM results WHERE key = ?", (key,)).fetchone()
        try:
            return _decoded(row[0]) if row else None
        except zlib.error:
            return None

    def put(self, key: str, result: Any) -> None:
        with self._explained():
            self._db.execute("REPLACE INTO results VALUES (?, ?)", (key, _encoded(result)))
            if time.monotonic() > self._committed + _COMMIT_SECONDS:
                self._db.commit()
                self._committed = time.monotonic()

    def close(self) -> None:
        with contextlib.suppress(sqlite3.Error):
            self._db.commit()
        self._db.close()

    @contextlib.contextmanager
    def _explained(self) -> Iterator[None]:
        try:
            yield
        except sqlite3.Error as error:
            folder = self._path.parent
            if error.sqlite_errorname.startswith("SQLITE_BUSY"):
                raise InputError(f"Another run is saving in {folder} right now.") from None
            if error.sqlite_errorname.startswith(("SQLITE_CORRUPT", "SQLITE_NOTADB")):
                raise InputError(f"{self._path} is damaged. Delete it, and --resume.") from None
            raise InputError(
                f"{folder} cannot be written: {error}. Make room, and go on with --resume."
            ) from None


def _encoded(result: Any) -> bytes:
    """A line of JSON, then any arrays. Unlike a pickle, reading it cannot run code."""
    if not isinstance(result, Chunk):
        return zlib.compress(json.dumps({"value": result}).encode() + b"\n")
    parts = {0: result.tallies, **result.tallies.groups}  # no group has that number
    tables = (result.columns, *(part.counts for part in parts.values()), result.details)
    head = {
        "categories": {column: list(names) for column, names in result.categories.items()},
        "tallies": [[n, part.games, part.wins, dict(part.examples)] for n, part in parts.items()],
        "arrays": [{name: [a.dtype.str, a.shape] for name, a in t.items()} for t in tables],
    }
    arrays = (array.tobytes() for table in tables for array in table.values())
    return zlib.compress(b"".join([json.dumps(head).encode(), b"\n", *arrays]), level=1)


def _decoded(data: bytes) -> Any:
    line, _, rest = zlib.decompress(data).partition(b"\n")
    head, offset = json.loads(line), 0
    if "value" in head:
        return head["value"]
    tables: list[dict[str, Any]] = [{} for _ in head["arrays"]]
    for table, layout in zip(tables, head["arrays"], strict=True):
        for name, (dtype, shape) in layout.items():
            table[name] = np.frombuffer(rest, dtype, math.prod(shape), offset).reshape(shape)
            offset += table[name].nbytes
    parts = {
        number: Tallies(games, wins, counts, examples)
        for (number, games, wins, examples), counts in zip(
            head["tallies"], tables[1:], strict=False
        )
    }
    columns, details = tables[0], tables[-1]
    return Chunk(columns, head["categories"], replace(parts.pop(0), groups=parts), details)
