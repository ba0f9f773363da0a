"""Side by side with the first release, which is taken from git and uses the same libraries."""

import subprocess
import tempfile
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from functools import partial
from pathlib import Path
from statistics import median

from benchmarks import Row
from benchmarks.crews import FOLDER, MISSIONS
from benchmarks.timing import command

RELEASE = "6e90b6b"
ROOT = Path(__file__).parents[1]
_DUST = FOLDER / "dust-season.toml"


@dataclass(frozen=True)
class Side:
    source: Path
    cache: Path

    def seconds(self, *words: object, crew: str = "standard", is_first: bool = False) -> float:
        with tempfile.TemporaryDirectory() as empty:
            cache = empty if is_first else str(self.cache)
            words = (*words, "--crew", crew, "--seed", 1)
            return command(*words, PYTHONPATH=str(self.source), MARTIANS_SIM_CACHE=cache).seconds

    def games_a_second(self, mission: Path, crew: str, games: int) -> float:
        run = partial(self.seconds, "run", mission, crew=crew)
        return games / (run("--games", games + 1) - run("--games", 1))


def check_out(commit: str, folder: Path) -> None:
    archive = subprocess.check_output(["git", "archive", commit], cwd=ROOT)
    subprocess.run(["tar", "-x", "-C", folder], input=archive, check=True)
    (folder / "martians_sim_scenarios").symlink_to("scenarios")


def measure() -> Iterator[Row]:
    with tempfile.TemporaryDirectory() as name:
        folder = Path(name)
        check_out(RELEASE, folder)
        then, now = Side(folder, folder / "then"), Side(ROOT, folder / "now")
        for side in (then, now):  # so that nothing is left to compile
            side.seconds("explain", _DUST, "--games", 10)
            side.seconds("run", _DUST, "--games", 1, "--report", folder / "r.pdf")
        yield from _waits(then, now, folder)
        then.seconds("run", _DUST, "--games", 1, crew="expert")
        yield from _crews(then, now)


def _waits(then: Side, now: Side, folder: Path) -> Iterator[Row]:
    def row(title: str, target: float, rounds: int, seconds: Callable[[Side], float]) -> Row:
        pairs = [(seconds(then), seconds(now)) for _ in range(rounds)]
        old, new = map(median, zip(*pairs, strict=True))
        share = median(new / old for old, new in pairs)
        return title, f"{new:.1f} s against {old:.1f} s: {share:.2f}", str(target)

    def run(*words: object, is_first: bool = False) -> Callable[[Side], float]:
        return lambda side: side.seconds("run", _DUST, *words, is_first=is_first)

    yield row("First `run`, with an empty cache", 0.6, 3, run(is_first=True))
    yield row("Warm `run --games 1`", 0.6, 5, run("--games", 1))
    yield row("`run --report r.pdf`", 0.6, 3, run("--report", folder / "r.pdf"))
    yield row("200,000 games on one core", 0.67, 3, run("--games", 200_000, "--jobs", 1))
    yield row("`explain`", 0.35, 1, lambda side: side.seconds("explain", _DUST))


def _crews(then: Side, now: Side) -> Iterator[Row]:
    for name in MISSIONS:
        mission = FOLDER / f"{name}.toml"
        now.seconds("run", mission, "--games", 1)
        first, again = (now.seconds("run", mission, "--games", 1, crew="veteran") for _ in range(2))
        times = (first - again) / then.seconds("run", _DUST)
        found = f"{first - again:.1f} s, {times:.1f} times the release's warm `run`"
        yield f"Learning {name}", found, "at most 4"
        veteran, standard = (
            now.games_a_second(mission, c, 40_000) for c in ("veteran", "standard")
        )
        found = f"{veteran:,.0f} games/s, {veteran / standard:.2f} times `standard`"
        yield f"`veteran` on {name}", found, "at least 0.8"
        now.seconds("run", mission, "--games", 1, crew="expert")
        new, old = (
            now.games_a_second(mission, "expert", 1500),
            then.games_a_second(mission, "expert", 200),
        )
        found = f"{new:,.0f} games/s, {new / old:.0f} times the release's"
        yield f"`expert` on {name}", found, "at least 5"
