"""Rolls of six-sided dice that stand in for the simulator's chances."""

import math
from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import cache
from itertools import combinations_with_replacement, groupby, product

from martians_sim.estimates import exact_percent

SIDES = 6
_DICE_COUNTS = ("a die", "two dice", "three dice", "four dice", "five dice", "six dice")
_FEWEST_FACES = 4
"""Rolling again on more than two faces is tiresome."""
_SAME, _CLOSE, _FAR = 0.0005, 0.1, 0.5
"""Limits on a roll's relative error. Within `_SAME`, 0.1667 counts as exactly one in six."""
_CLOSE_POINTS = 0.01


@dataclass(frozen=True)
class Roll:
    dice: int
    faces: int
    """A die that shows more than this is rolled again."""
    low: int
    high: int
    """The totals on which the thing happens."""
    chance: float

    def error(self, wanted: float) -> float:
        return abs(self.chance - wanted) / min(wanted, 1 - wanted)

    def words(self, wanted: float, whom: str = "") -> str:
        """`roll two dice: it happens on a total of 7 or 8 (30.6%, only near the 30% simulated)`."""
        again = f", rolling again on {span(self.faces + 1, SIDES)}" * (self.faces < SIDES)
        totals = "a total of " * (self.dice > 1) + span(self.low, self.high)
        odds = exact_percent(wanted) if wanted >= 1e-8 else f"{100 * wanted:.2g}%"
        if self.error(wanted) > _SAME:
            how = "only near" if self.error(wanted) <= _FAR else "far from"
            odds = f"{_told_apart(self.chance, wanted)}, {how} the {odds} simulated"
        return f"roll {_DICE_COUNTS[self.dice - 1]}{whom}{again}: it happens on {totals} ({odds})"


@cache
def roll_for(chance: float) -> Roll:
    """The simplest roll that is close to a chance between 0 and 1, or else the closest."""
    for dice in range(1, len(_DICE_COUNTS) + 1):
        best = min(_rolls(dice), key=lambda roll: round(roll.error(chance), 9))
        if best.error(chance) <= _CLOSE and abs(best.chance - chance) <= _CLOSE_POINTS:
            return best
    every = (roll for dice in range(1, len(_DICE_COUNTS) + 1) for roll in _rolls(dice))
    return min(every, key=lambda roll: abs(roll.chance - chance))


@cache
def _rolls(dice: int) -> list[Roll]:
    """Of rolls with the same chance, the easiest to read comes first."""
    rolls = []
    for faces in range(SIDES, _FEWEST_FACES - 1, -1) if dice == 1 else [SIDES]:
        ways = Counter(map(sum, product(range(1, faces + 1), repeat=dice)))
        for low, high in combinations_with_replacement(sorted(ways), 2):
            chance = sum(ways[total] for total in range(low, high + 1)) / faces**dice
            rolls += [Roll(dice, faces, low, high, chance)] * (chance < 1)
    return rolls


def _told_apart(chance: float, other: float) -> str:
    """`chance` as a percentage, with the fewest decimals that tell it from `other`, 0 and 1."""
    for decimals in range(3, 9):
        if round(chance, decimals) not in (0, 1, round(other, decimals)):
            break
    return exact_percent(round(chance, decimals))


def span(low: int, high: int) -> str:
    return str(low) if low == high else f"{low} {'or' if high == low + 1 else 'to'} {high}"


def pick(faces: Sequence[str]) -> str:
    """How to pick one of these faces, each exactly as likely. A face may come several times."""
    counts = Counter(faces)
    if len(counts) == 1:
        return f"Always {faces[0]}."
    common = math.gcd(*counts.values())
    total = len(faces) // common
    dice = next(count for count in range(1, len(_DICE_COUNTS)) if SIDES**count >= total)
    each = SIDES**dice // total
    results = [face for face, count in counts.items() for _ in range(count // common * each)]
    results += ["roll again"] * (SIDES**dice - len(results))
    how = ", one after the other, as the digits of a number" * (dice > 1)
    return f"Roll {_DICE_COUNTS[dice - 1]}{how}. {'; '.join(_readings(dice, results))}."


def _readings(dice: int, results: Sequence[str]) -> Iterator[str]:
    numbers = map("".join, product("123456", repeat=dice))
    for result, run in groupby(zip(numbers, results, strict=True), lambda pair: pair[1]):
        rolled = [int(number) for number, _ in run]
        yield f"{span(rolled[0], rolled[-1])}: {result}"
