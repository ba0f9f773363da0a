"""The result of scoring a recorded game or a finished position."""

from collections.abc import Mapping, Sequence
from dataclasses import asdict, dataclass, field
from typing import Any

from martians_sim.words import listed


@dataclass(frozen=True)
class Line:
    """Points from one source. Every player has the same sources, in the same order."""

    source: str
    points: int
    rule: str
    """The code of the rule that awards them, such as "TM-24"."""
    detail: str = ""
    """How the points were earned, such as "7 housed"."""


@dataclass(frozen=True)
class Score:
    name: str
    lines: Sequence[Line]
    tie_breaks: Mapping[str, int] = field(default_factory=dict)
    """The tie-breakers by name, in the order in which they apply. Higher wins."""
    holdings: Mapping[str, int | str] = field(default_factory=dict)
    """What else to print for the player, such as resources."""

    @property
    def total(self) -> int:
        return sum(line.points for line in self.lines)

    @property
    def rank(self) -> tuple[int, ...]:
        return self.total, *self.tie_breaks.values()

    def points_from(self, source: str) -> int:
        return sum(line.points for line in self.lines if line.source == source)

    def to_json(self) -> dict[str, Any]:
        return {
            "name": self.name,
            "total": self.total,
            "lines": [asdict(line) for line in self.lines],
            "tie_breaks": dict(self.tie_breaks),
            "holdings": dict(self.holdings),
        }


def leaders(scores: Sequence[Score]) -> list[int]:
    """The seats, from 0, that no other beats on points or tie-breaks."""
    ranks = [score.rank for score in scores]
    best = max(ranks)
    return [seat for seat, rank in enumerate(ranks) if rank == best]


def result_words(scores: Sequence[Score], unit: str) -> str:
    """Who wins, and by which tie-break if it took one."""
    first = [scores[seat] for seat in leaders(scores)]
    best = first[0]
    if len(first) > 1:
        return f"{listed(score.name for score in first)} share the win with {best.total} {unit}."
    words = f"{best.name} wins with {best.total} {unit}"
    second = max((s for s in scores if s is not best), key=lambda score: score.rank, default=None)
    if second is None:
        return f"{words}."
    if second.total < best.total:
        return f"{words}, {best.total - second.total} ahead of {second.name}."
    name = next(name for name, own in best.tie_breaks.items() if own != second.tie_breaks[name])
    figures = f"{best.tie_breaks[name]} against {second.tie_breaks[name]}"
    return f"{words}, level with {second.name} but ahead on {name}: {figures}."


@dataclass(frozen=True)
class Scoresheet:
    unit: str
    """Such as "VP"."""
    scores: Sequence[Score]
    no_winner: str = ""
    """Why nobody wins, as a sentence: the game is not over, or a solo game is lost."""
    log: Sequence[str] = ()
    """The moves of the game, if it was recorded."""
    findings: Sequence[str] = ()
    """Sentences to go under the result, such as when the end was triggered."""
    facts: Mapping[str, Any] = field(default_factory=dict)
    """The game's own keys of `score --json`."""

    @property
    def winners(self) -> list[int]:
        return [] if self.no_winner else leaders(self.scores)
