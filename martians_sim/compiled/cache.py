"""Where compiled rules are kept between runs."""

import hashlib
import os
from functools import cache
from pathlib import Path

import numba
import platformdirs

from martians_sim.files.output import try_writing
from martians_sim.version import VERSION


@cache
def fingerprint(package: Path) -> str:
    """A hash of all that the steps in one of a game's packages can be compiled from.

    Numba watches only a function's own file, and would run the old rule after an edit elsewhere.
    So compiled code may use only its own package, its game's `rules`, and this package.
    """
    digest = hashlib.sha256(numba.__version__.encode())
    rules = [above / "rules" for above in package.parents if above.parent.name == "games"]
    for source in (Path(__file__).parent, *rules, package):
        for path in sorted(source.glob("*.py")):
            digest.update(path.read_bytes())
    return digest.hexdigest()[:16]


@cache
def folder() -> Path | None:
    """The cache folder, or None when it cannot be written."""
    root = os.environ.get("MARTIANS_SIM_CACHE") or platformdirs.user_cache_dir("martians-sim")
    path = Path(root) / VERSION
    try:
        path.mkdir(parents=True, exist_ok=True)
        try_writing(path)
    except OSError:
        return None
    return path
