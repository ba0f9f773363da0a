"""Time at ten times the usual sols, cards and games."""

import tempfile
from collections.abc import Iterator
from pathlib import Path
from statistics import median

import tomlkit

import martians_sim
from benchmarks import Row
from benchmarks.timing import seconds

USUAL = {"sols": 10, "cards": 30, "games": 5000}


def _seconds(folder: Path, sols: int, cards: int, games: int) -> float:
    """Nobody can die here, so every game lasts all its sols."""
    deck = [{"name": f"Card {n}", "effects": {"food": 1, "stress": n % 3}} for n in range(cards)]
    calm = {"name": "Rest", "chance": 1, "effects": {"wound_all": -9, "morale": 1}}
    path = folder / "scaling.toml"
    path.write_text(tomlkit.dumps({"sols": sols, "events": [calm], "decks": {"event": deck}}))

    def run() -> None:
        martians_sim.simulate(path, games, seed=1, jobs=1, keep_games=False)

    return median(seconds(run) for _ in range(3))


def measure() -> Iterator[Row]:
    with tempfile.TemporaryDirectory() as folder:
        usual = _seconds(Path(folder), **USUAL)
        for size, count in USUAL.items():
            larger = _seconds(Path(folder), **USUAL | {size: 10 * count})
            result = f"{larger / usual:.1f} times as long"
            yield f"{10 * count:,} {size} against {count:,}", result, "about 10 times at most"
