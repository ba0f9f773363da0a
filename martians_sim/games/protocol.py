"""What a game gives the bench, and what it gets back."""

from __future__ import annotations

from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from typing import TYPE_CHECKING, Any, Generic, Protocol, TypeVar

from martians_sim.estimates import Estimate, share
from martians_sim.files.schema import Spec
from martians_sim.files.tree import KeyPath, Node
from martians_sim.files.validation import Finding

if TYPE_CHECKING:
    import numpy as np
    import pandas as pd
    from matplotlib.figure import Figure
    from numpy.typing import NDArray

S = TypeVar("S", bound=Spec)


@dataclass(frozen=True)
class Tallies:
    """All that a report needs from any number of games, in a size that does not grow."""

    games: int = 0
    wins: int = 0
    counts: Mapping[str, NDArray[np.int64]] = field(default_factory=dict)
    examples: Mapping[str, int] = field(default_factory=dict)
    """For each kind of game worth replaying, the lowest game number."""

    def __add__(self, later: Tallies) -> Tallies:
        counts = {key: self.counts.get(key, 0) + count for key, count in later.counts.items()}
        examples = {**later.examples, **self.examples}
        return Tallies(self.games + later.games, self.wins + later.wins, counts, examples)

    @property
    def win_rate(self) -> Estimate:
        return share(self.wins, self.games)


@dataclass(frozen=True)
class Block:
    """Consecutive games: their tallies, and a table with a row for each.

    The table's columns include `game` and `won`. A column of names holds their numbers in
    `categories`, or -1 for none. Few callers want a DataFrame, which is slow to make.
    """

    columns: Mapping[str, NDArray[Any]]
    categories: Mapping[str, Sequence[str]]
    tallies: Tallies

    @property
    def games(self) -> pd.DataFrame:
        import pandas as pd

        named = {
            column: pd.Categorical.from_codes(
                self.columns[column], pd.Index([*names], dtype="string")
            )
            for column, names in self.categories.items()
        }
        return pd.DataFrame({**self.columns, **named})


@dataclass(frozen=True)
class Batch(Generic[S]):
    """A finished batch, as a game needs it to give a verdict and draw a report."""

    spec: S
    crew: str
    seed: int
    tallies: Tallies
    variant: str = ""
    """The difficulty and overrides in words, if any."""
    versions: Mapping[str, Any] = field(default_factory=dict)
    """Of "martians_sim" and of the "rules" that played it."""


@dataclass(frozen=True)
class Breakdown:
    """A table of shares under the verdict."""

    title: str
    rows: list[tuple[str, Estimate]]


@dataclass(frozen=True)
class Verdict:
    """A batch in a designer's words."""

    headline: str
    findings: list[str]
    example: int | None
    """The number of a typical lost game."""
    breakdowns: list[Breakdown]
    remarks: list[str]


@dataclass(frozen=True)
class Story:
    """One game, told: lines to read, and the same game as JSON."""

    log: list[str]
    facts: dict[str, Any]


@dataclass(frozen=True)
class Lever:
    """One small change to a scenario, for `explain` to try."""

    kind: str
    """Such as "start", "rule", "event" or "card"."""
    key: str
    """The dotted key of what changes."""
    label: str
    overrides: Mapping[str, Any]
    assumed: bool = False
    """Whether it changes a guess of ours, and not a choice of the designer's."""


class Player(Protocol):
    """Plays one scenario with one crew. Threads may call it at the same time."""

    @property
    def block_size(self) -> int:
        """Games that take a second at most. Studies give a crew with small blocks fewer games."""

    @property
    def default_games(self) -> int: ...

    def play(self, seed: int, first: int, count: int) -> Block: ...

    def tell(self, seed: int, number: int) -> Story: ...

    def turning_points(
        self, seed: int, first: int, count: int, copies: int, hopeless: int
    ) -> list[int]:
        """For each lost game among these, the round by whose end it was decided, or 0 for set-up.

        From that round on, at most `hopeless` of its `copies` win when played on with fresh luck.
        """


class Game(Protocol[S]):
    """A rule set. Its methods import what is heavy, so that checking a file stays quick."""

    name: str
    title: str
    rules_version: int
    """Rises whenever a seed would give other games than before."""
    model: type[S]
    seats_key: str
    """The key whose value picks the `crew_size` table."""
    seat_counts: range
    built_in: Mapping[KeyPath, KeyPath]
    """Entries that the game supplies, and the tables that take their edits."""
    stand_ins: Mapping[str, Any]
    """Values for required keys, so that checking can go on past a bad one."""
    default_crew: str
    crews: Sequence[str]
    """The built-in crews, the weakest first."""
    skills: Sequence[str]
    """Those of them that try to play as people do."""
    round_name: str

    def vocabulary(self, document: Node) -> Any:
        """The names that a document declares, as the context for validating it."""

    def review(self, spec: S) -> Iterable[Finding]:
        """The errors that only show between keys."""

    def advise(self, spec: S) -> Iterable[Finding]:
        """What is legal but probably a mistake."""

    def outline(self, spec: S) -> str:
        """The scenario's size in a line."""

    def starter(self) -> str:
        """A commented scenario file."""

    def in_full(self, spec: S) -> dict[str, Any]:
        """Every key that has a value, with those that the rules imply."""

    def levers(self, spec: S) -> Iterable[Lever]:
        """The changes worth trying. Any that would make the scenario invalid are passed over."""

    def player(self, spec: S, crew: Any) -> Player: ...

    def play_by_hand(self, spec: S, seed: int, number: int) -> bool:
        """Let the person at the terminal play one game. False if they left before its end."""

    def endings(self, spec: S) -> Mapping[str, tuple[str, str]]:
        """The words that `replay --find` takes, each with its column and value in the table."""

    def summary(self, batch: Batch[S]) -> dict[str, Any]:
        """The game's own keys of `run --json`."""

    def tables(self, batch: Batch[S]) -> dict[str, pd.DataFrame]:
        """The batch's aggregates, for Python users."""

    def curves(self, batch: Batch[S]) -> dict[str, pd.DataFrame]:
        """By title, shares to overlay for variants: `value`, `low` and `high` for each round."""

    def verdict(self, batch: Batch[S]) -> Verdict: ...

    def poster(self, batch: Batch[S]) -> Figure:
        """The summary picture."""

    def pages(self, batch: Batch[S]) -> Iterator[Figure]:
        """The pages of the full report."""

    def sheet(self, spec: S, variant: str) -> Iterator[Figure]:
        """The scenario in plain words, as pages."""
