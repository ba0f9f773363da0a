"""Where machine code, and what crews have learned, is kept between runs."""

import contextlib
import hashlib
import os
import pickle
import zlib
from collections.abc import Iterable
from functools import cache
from pathlib import Path
from typing import Any

import platformdirs

from martians_sim.errors import InputError
from martians_sim.files.output import replacing, try_writing
from martians_sim.version import VERSION


def fingerprint(files: Iterable[Path], *facts: object) -> str:
    """A hash of the files' contents and not their paths, so that every install shares the cache."""
    digest = hashlib.sha256(repr(facts).encode())
    for file in files:
        digest.update(file.read_bytes())
    return digest.hexdigest()[:32]


@cache
def folder() -> Path:
    root = os.environ.get("MARTIANS_SIM_CACHE") or platformdirs.user_cache_dir("martians-sim")
    return Path(root).absolute() / VERSION


def is_writable() -> bool:
    try:
        folder().mkdir(parents=True, exist_ok=True)
        try_writing(folder())
    except OSError:
        return False
    return True


def load(name: str) -> Any:
    """None if it is missing or damaged. zlib's checksum keeps damaged machine code from running."""
    with contextlib.suppress(OSError, zlib.error):
        return pickle.loads(zlib.decompress((folder() / name).read_bytes()))
    return None


def keep(name: str, value: Any) -> None:
    """A cache that cannot be written costs time, never a run."""
    with contextlib.suppress(InputError), replacing(folder() / name) as draft:
        draft.write_bytes(zlib.compress(pickle.dumps(value), level=1))
