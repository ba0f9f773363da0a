"""Side by side with the latest release, which is taken from git and uses the same libraries.

Each command starts with the rules compiled and nothing rehearsed.
"""

import shutil
import subprocess
import tempfile
from collections.abc import Iterator
from pathlib import Path

from benchmarks import Row
from benchmarks.crews import FOLDER
from benchmarks.timing import command

RELEASE = "e1f375c"
ROOT = Path(__file__).parents[1]
_COMMANDS = {
    "run --games 200000 --jobs 1 --crew standard": 0.5,
    "run": 1.0,
    "run --quick": 2.0,
    "explain": 0.8,
    "rate": 0.6,
}


def unpack(folder: Path) -> None:
    archive = subprocess.check_output(["git", "archive", RELEASE], cwd=ROOT)
    subprocess.run(["tar", "-x", "-C", folder], input=archive, check=True)
    (folder / "martians_sim_scenarios").symlink_to("scenarios")


def _seconds(source: Path, cache: Path, line: str) -> float:
    for lessons in cache.glob("*/learned"):
        shutil.rmtree(lessons)
    words = (*line.split(), FOLDER / "dust-season.toml", "--seed", 1)
    return command(*words, PYTHONPATH=str(source), MARTIANS_SIM_CACHE=str(cache)).seconds


def measure() -> Iterator[Row]:
    with tempfile.TemporaryDirectory() as name:
        folder = Path(name)
        unpack(folder)
        sides = (folder, folder / "then"), (ROOT, folder / "now")
        for side in sides:
            _seconds(*side, "run --games 1 --crew novice")
        for line, target in _COMMANDS.items():
            then, now = (_seconds(*side, line) for side in sides)
            yield f"`{line}`", f"{now:.1f} s against {then:.1f} s: {now / then:.2f}", str(target)
