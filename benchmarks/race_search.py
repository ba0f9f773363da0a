"""Default runs of Race for the Galaxy: the pairs that they name."""

from collections.abc import Iterator

from benchmarks import Row
from benchmarks.named_pairs import in_bundled_deck, named
from benchmarks.race_pairs import GAME, NAMES, PAIRS, planted


def measure() -> Iterator[Row]:
    for seed, (kind, pair) in enumerate(PAIRS.items(), 1):
        found = named(planted(pair), seed)
        right = found.count({*NAMES})
        yield kind, f"{'named' if right else 'missed'}; {len(found) - right} more named", "5 of 6"
    yield in_bundled_deck(GAME)
