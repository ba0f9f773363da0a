"""What a log of playtests showed, and its JSON."""

from dataclasses import asdict, dataclass
from typing import Any

from martians_sim.estimates import Estimate


@dataclass(frozen=True)
class Forecast:
    """A group's games at one table, and the win rate that all its games predict there."""

    difficulty: str | None
    seats: int
    table: str
    games: int
    wins: int
    win_rate: Estimate
    games_to_halve: int | None
    """The further playtests, at the log's mix of tables, that would halve the interval, if any."""


@dataclass(frozen=True)
class Group:
    name: str
    games: int
    wins: int
    standing: Estimate
    """0 is the ladder's first crew, 1 the next, and so on."""
    fit: str
    """A "crew" of the ladder, "between" two, "below" or "above" all, or "uneven" over tables."""
    fitting_crews: list[str]
    tables: list[Forecast]


@dataclass(frozen=True)
class Misfit:
    """The table that agrees least with the others."""

    group: str | None
    table: str
    games: int
    wins: int
    expected: Estimate
    """The win rate that the group's other tables predict."""


@dataclass(frozen=True)
class Cause:
    name: str
    losses: int
    out_of: int
    """The logged losses that give a cause."""
    simulated: float | None
    """Its share of the losses of a crew at the group's level. None if that crew never lost."""
    too_many: bool


@dataclass(frozen=True)
class Round:
    """The losses that were over by the end of a round."""

    by: int
    losses: int
    out_of: int
    simulated: float | None
    differs: str | None
    """Whether the real losses are clearly "earlier" or "later"."""


@dataclass(frozen=True)
class Playtests:
    ladder: list[str]
    """The crews by rising skill."""
    pooled: Group
    groups: list[Group]
    """Empty unless the log has several."""
    groups_differ: bool
    misfit: Misfit | None
    causes: list[Cause]
    rounds: list[Round]

    def to_json(self, seats_key: str, round_name: str) -> dict[str, Any]:
        """JSON with the pooled figures at the top level, and the game's own words as keys."""
        words = {"seats": seats_key, "rounds": f"{round_name}s"}
        data = asdict(self, dict_factory=lambda items: {words.get(k, k): v for k, v in items})
        pooled: dict[str, Any] = data.pop("pooled")
        del pooled["name"]
        return pooled | data
