"""How the chance of winning moves during a game, measured by playing copies of it to the end."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from functools import partial
from itertools import pairwise
from typing import Any

import numpy as np
from numpy.typing import NDArray

from martians_sim.batch.sums import Sums
from martians_sim.estimates import Estimate, percent, share
from martians_sim.words import counted

COPIES = 40
_SURE = 4  # a game is decided once no more copies than this end the other way
_BIN_EDGES = (0, 0.2, 0.4, 0.6, 0.8, 1.01)


@dataclass(frozen=True)
class CalibrationBin:
    """A calibration bin: positions with a similar estimated chance, and how their games ended."""

    low: float
    high: float
    reckoned: float
    games: int
    won: Estimate


@dataclass(frozen=True)
class Tension:
    round_name: str
    rounds: list[int]
    """The rounds at whose end the chance was measured. 0 is set-up."""
    games: int
    chance: dict[str, list[Estimate]]
    """The mean chance by round, in the games "won" and "lost". A finished game counts as 1 or 0."""
    decided: list[Estimate]
    """The share of all games whose end was all but certain from that round on."""
    behind: int
    """The games that, while still in play, had less than half the chance that they began with."""
    comebacks: Estimate | None
    """The share of those that were won."""
    bands: list[CalibrationBin]
    behind_share: Estimate | None = None
    """`behind` as a share of all games. A study saved in format 1 has only the count."""

    @classmethod
    def of(
        cls,
        rows: Sequence[Sequence[int]],
        groups: NDArray[Any] | None,
        span: int,
        last: int,
        round_name: str,
    ) -> "Tension":
        """From the rows that `Inspectable.chances` gives, and the group that played each."""

        def sums(values: NDArray[Any], among: Any = slice(None)) -> Sums:
            return Sums.of(values[among], None if groups is None else groups[among])

        won, lengths = np.array([row[-1] for row in rows], bool), [len(row) // 2 for row in rows]
        width = max(lengths) + 1
        ends = [[COPIES // 2 * row[-1]] * (2 * width + 1 - len(row)) for row in rows]
        halves = np.array([[*row[:-1], *end] for row, end in zip(rows, ends, strict=True)])
        halves = halves.reshape(len(rows), width, 2)
        wins, in_play = halves.sum(axis=2), np.arange(width) < np.array(lengths)[:, None]
        is_settled = np.where(won[:, None], wins >= COPIES - _SURE, wins <= _SURE)
        is_decided = np.logical_and.accumulate(is_settled[:, ::-1], axis=1)[:, ::-1]
        is_behind = (in_play & (wins < wins[:, 0].mean() / 2))[:, 1:].any(axis=1)
        behind = int(is_behind.sum())
        endings = {name: among for name, among in (("won", won), ("lost", ~won)) if among.any()}
        return cls(
            round_name=round_name,
            rounds=[min(number * span, last) for number in range(width)],
            games=len(rows),
            chance={
                name: [_mean(sums(each / COPIES, among)) for each in wins.T]
                for name, among in endings.items()
            },
            decided=[sums(each).share() for each in is_decided.T],
            behind=behind,
            comebacks=sums(won, is_behind).share() if behind else None,
            bands=list(_calibration_bins(halves / (COPIES // 2), in_play, partial(sums, won))),
            behind_share=sums(is_behind).share(),
        )

    @property
    def _behind(self) -> Estimate:
        return self.behind_share or share(self.behind, self.games)

    @property
    def sentences(self) -> list[str]:
        number = next(n for n, each in enumerate(self.decided) if each.value > 0.5)
        when = f"by the end of {self.round_name} {self.rounds[number]}" if number else "at set-up"
        decided = f"Most games are all but decided {when}: {self.decided[number].as_percent()}."
        if not self.comebacks:
            return [decided, f"In {counted(self.games, 'game')}, none had ground to make up."]
        return [
            decided,
            f"The crew falls behind, to under half of its first chance, in "
            f"{self._behind.as_percent()} of games, and comes back to win "
            f"{self.comebacks.as_percent()} of those.",
        ]

    def check_rows(self) -> list[tuple[str, ...]]:
        return [
            (
                f"{b.low:.0%} to {b.high:.0%}",
                f"{b.games:,}",
                percent(b.reckoned),
                b.won.as_percent(),
            )
            for b in self.bands
        ]

    def to_json(self) -> dict[str, Any]:
        def by_round(estimates: list[Estimate]) -> list[dict[str, Any]]:
            pairs = zip(self.rounds, estimates, strict=True)
            return [{self.round_name: number, **each.to_json()} for number, each in pairs]

        return {
            "games": self.games,
            "copies": COPIES,
            **{
                name: by_round(self.chance[name]) if name in self.chance else None
                for name in ("won", "lost")
            },
            "decided": by_round(self.decided),
            "behind": self._behind.to_json(),
            "comebacks": self.comebacks and self.comebacks.to_json(),
            "check": [
                {"reckoned": b.reckoned, "games": b.games, "won": b.won.to_json()}
                for b in self.bands
            ],
        }


def _mean(chances: Sums) -> Estimate:
    found = chances.average()
    return Estimate(found.value, max(0.0, found.low), min(1.0, found.high))


def _calibration_bins(
    halves: NDArray[np.float64], in_play: NDArray[np.bool_], wins_among: Callable[[Any], Sums]
) -> Iterator[CalibrationBin]:
    """The calibration bins. A game counts once in each, so that the samples are independent.

    Half of the copies choose the bin and the other half give the estimate. Otherwise a low bin
    would collect the positions whose copies were unlucky, and be biased.
    """
    choosing, chances = np.moveaxis(halves, 2, 0)
    for low, high in pairwise(_BIN_EDGES):
        is_inside = in_play & (choosing >= low) & (choosing < high)
        games = np.flatnonzero(is_inside.any(axis=1))
        if len(games):
            reckoned = float(chances[games, is_inside[games].argmax(axis=1)].mean())
            yield CalibrationBin(low, min(1, high), reckoned, len(games), wins_among(games).share())
