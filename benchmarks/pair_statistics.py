"""The search for pairs of cards, in a toy game whose truth is known.

Its luck is that of the real games: a lead has a standard deviation of 11 points.
"""

from collections.abc import Iterator
from typing import Any

from benchmarks import Row
from tests.contests.toy import batch

SEEDS, GAMES = 40, 3000
DECK = {f"Card {number}": number % 3 for number in range(40)}
PAIR = ("Card 0", "Card 1")
OTHERS = [f"Card {number}" for number in range(2, 6)]


def _runs(bonus: int, **keys: Any) -> Iterator[Any]:
    table = {"values": DECK, "hand": 4, "die": 26, "pairs": [(*PAIR, bonus)], **keys}
    return (batch(GAMES, seed=seed, search=True, **table)[0] for seed in range(SEEDS))


def measure() -> Iterator[Row]:
    cases = {
        "12 points, among six own cards": _runs(12, own=[*PAIR, *OTHERS]),
        "12 points, and neither card is own": _runs(12, own=OTHERS),
        "8 points, among six own cards": _runs(8, own=[*PAIR, *OTHERS]),
        "2 points, which is under the threshold": _runs(2, own=[*PAIR]),
        "nothing, beside two cards of 15 points each": _runs(
            0, own=OTHERS, values=DECK | dict.fromkeys(OTHERS[:2], 15), pairs=[]
        ),
    }
    for what, runs in cases.items():
        named = [[pair.names for pair in results.pairs] for results in runs]
        right = sum(PAIR in each for each in named)
        wrong = sum(bool({*each} - {PAIR}) for each in named)
        yield f"A pair adds {what}", f"named in {right} of {SEEDS} runs; another in {wrong}", ""
