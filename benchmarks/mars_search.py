"""Default runs of Terraforming Mars: the pairs that they name."""

from collections.abc import Iterator
from itertools import chain

from benchmarks import Row
from benchmarks.mars_pairs import GAME, PAIRS, planted
from benchmarks.named_pairs import in_bundled_deck, named


def measure() -> Iterator[Row]:
    decks = {kind: [pair] for kind, pair in PAIRS.items()} | {"All in one deck": [*PAIRS.values()]}
    for seed, (kind, pairs) in enumerate(decks.items(), 1):
        found = named(planted([*chain(*pairs)]), seed)
        right = sum({card["name"] for card in pair} in found for pair in pairs)
        yield kind, f"names {right} of {len(pairs)}, and {len(found) - right} more", ""
    yield in_bundled_deck(GAME)
