"""What a referee makes of a recorded game or a finished position."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any


@dataclass(frozen=True)
class Line:
    """Points from one source. Every player has the same sources, in the same order."""

    source: str
    points: int
    rule: str
    """Such as "TM-24"."""
    detail: str = ""
    """How they come about, as in "7 housed"."""


@dataclass(frozen=True)
class Score:
    name: str
    lines: Sequence[Line]
    tie_breaks: Mapping[str, int] = field(default_factory=dict)
    """What decides a tie, in order and in words. More is better."""
    holdings: Mapping[str, int | str] = field(default_factory=dict)
    """What else to print for the player, such as resources."""

    @property
    def total(self) -> int:
        return sum(line.points for line in self.lines)

    @property
    def rank(self) -> tuple[int, ...]:
        return self.total, *self.tie_breaks.values()


def leaders(scores: Sequence[Score]) -> list[int]:
    """The seats, from 0, that no other beats on points or tie-breaks."""
    ranks = [score.rank for score in scores]
    best = max(ranks)
    return [seat for seat, rank in enumerate(ranks) if rank == best]


@dataclass(frozen=True)
class Scoresheet:
    unit: str
    """Such as "VP"."""
    scores: Sequence[Score]
    no_winner: str = ""
    """Why nobody wins, as a sentence: the game is not over, or a solo game is lost."""
    log: Sequence[str] = ()
    """The course of the game, if it was recorded."""
    findings: Sequence[str] = ()
    """Sentences to go under the result, such as when the end was triggered."""
    facts: Mapping[str, Any] = field(default_factory=dict)
    """The game's own keys of `score --json`."""

    @property
    def winners(self) -> list[int]:
        return [] if self.no_winner else leaders(self.scores)
