"""What a game gives the bench, and what it gets back."""

from __future__ import annotations

from abc import ABC, abstractmethod
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from importlib import resources
from operator import add
from typing import TYPE_CHECKING, Any, Generic, Protocol, TypeVar, runtime_checkable

from martians_sim.estimates import Estimate, Groups, is_scattered, share
from martians_sim.files.schema import Spec
from martians_sim.files.tree import KeyPath, Node
from martians_sim.files.validation import Finding
from martians_sim.games.learning import Coach, Teacher
from martians_sim.games.scoresheet import Scoresheet
from martians_sim.target import EASE
from martians_sim.words import Listing, match

if TYPE_CHECKING:
    import numpy as np
    import pandas as pd
    from matplotlib.figure import Figure
    from numpy.typing import NDArray

S = TypeVar("S", bound=Spec)
K = TypeVar("K")
V = TypeVar("V")

_WIDE_SPREAD = 0.035


def merged(one: Mapping[K, V], other: Mapping[K, V], join: Callable[[V, V], V]) -> dict[K, V]:
    return {**one, **{key: join(one[key], v) if key in one else v for key, v in other.items()}}


@dataclass(frozen=True)
class GroupRange:
    """How many groups played, and the win rates of the worst and the best."""

    count: int
    lowest: float
    highest: float


@dataclass(frozen=True)
class Tallies:
    """All that a report needs from any number of games, in a size that does not grow."""

    games: int = 0
    wins: int = 0
    counts: Mapping[str, NDArray[np.int64]] = field(default_factory=dict)
    examples: Mapping[str, int] = field(default_factory=dict)
    """For each kind of game worth replaying, the lowest game number."""
    groups: Mapping[int, Tallies] = field(default_factory=dict)
    """For a crew that learns: each group's games, wins, and the counts that get an interval."""

    def __add__(self, later: Tallies) -> Tallies:
        return Tallies(
            self.games + later.games,
            self.wins + later.wins,
            merged(self.counts, later.counts, add),
            merged(self.examples, later.examples, min),
            merged(self.groups, later.groups, add),
        )

    @property
    def brief(self) -> Tallies:
        """With the games and wins alone."""
        return Tallies(self.games, self.wins, groups={n: g.brief for n, g in self.groups.items()})

    def by_group(self, count: Callable[[Tallies], Any]) -> Groups:
        return [(int(count(group)), group.games) for group in self.groups.values()]

    def share(self, count: Callable[[Tallies], Any]) -> Estimate:
        """A count, as a share of all games."""
        return share(count(self), self.games, groups=self.by_group(count))

    @property
    def win_rate(self) -> Estimate:
        return self.share(lambda each: each.wins)

    @property
    def group_range(self) -> GroupRange | None:
        rates = [group.wins / group.games for group in self.groups.values()]
        return GroupRange(len(rates), min(rates), max(rates)) if rates else None

    @property
    def groups_differ_widely(self) -> bool:
        """Clearly, and by a wide standard deviation once the luck of the games is taken out."""
        rate, freedom = self.wins / self.games, len(self.groups) - 1
        if not (luck := rate * (1 - rate)):
            return False
        squares = sum((g.wins - rate * g.games) ** 2 / g.games for g in self.groups.values())
        variance = (squares - freedom * luck) / self.games
        return is_scattered(squares / luck, freedom, 0.01) and variance >= _WIDE_SPREAD**2


@dataclass(frozen=True)
class Chunk:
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
    veteran: Estimate | None = None
    """How often a crew that has learned the scenario wins the same games, if that was asked."""
    groups: int | None = None
    """Their number, if it was fixed. A replay then needs it too."""


@dataclass(frozen=True)
class Seating(Generic[S]):
    """A scenario at one of its difficulties, for one number of players."""

    difficulty: str | None
    seats: int
    spec: S | None
    """None if the file cannot be played so."""


@dataclass(frozen=True)
class Verdict:
    """A batch in a designer's words."""

    headline: str
    findings: list[str]
    example: tuple[str, int] | None
    """A game worth replaying: what it is, such as "a typical loss", and its number."""
    listings: list[Listing]
    remarks: list[str]
    veteran: Sequence[str] = ()
    """What the veteran's win rate adds, if the batch has one."""
    spread: Sequence[str] = ()
    """Those of the findings that say how widely the crew's groups differ."""


@dataclass(frozen=True)
class Cause:
    """One way in which games were lost, and its share of all games."""

    label: str
    share: Estimate
    colour: str


@dataclass(frozen=True)
class Story:
    """One game, told: lines to read, and the same game as JSON."""

    log: list[str]
    facts: dict[str, Any]


@dataclass(frozen=True)
class Swap:
    """As the value of an override: a whole list, with some of its entries replaced or removed."""

    entries: Sequence[Any] = field(repr=False)
    changes: Mapping[int, Sequence[Any]]

    def tolist(self) -> list[Any]:
        return [new for n, old in enumerate(self.entries) for new in self.changes.get(n, [old])]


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


@dataclass(frozen=True)
class Measure:
    """What a study measures in each game: a column of the table, or `column=name`."""

    column: str = "won"
    noun: str = "win rate"
    ways: tuple[str, str] = ("harder", "easier")
    """The words for less of it, and for more."""
    extremes: tuple[str, str] = EASE
    across_sizes: str = ""
    """What to bear in mind when variants have different numbers of seats."""


class Engine(Protocol):
    """Plays one scenario with one crew. Threads may call it at the same time."""

    chunk_size: int
    """Games that take a second at most."""
    default_games: int
    study_share: float
    """The share of a study's usual games that it can play in good time."""
    measures: Sequence[Measure]
    """Studies take the first, unless told otherwise. A comparison also shows the others."""
    endings: Mapping[str, tuple[str, str | bool]]
    """The words that `replay --find` takes, each with its column and value in the table."""

    def play(self, seed: int, first: int, count: int) -> Chunk: ...

    def tell(self, seed: int, number: int) -> Story: ...


class Taught(Engine, Protocol):
    """The engine of a game whose crews learn."""

    @property
    def teacher(self) -> Teacher: ...


@runtime_checkable
class Hindsight(Protocol):
    """An engine that can also say when its games were lost."""

    def turning_points(
        self, seed: int, first: int, count: int, copies: int, hopeless: int
    ) -> list[int]:
        """For each game, the round by whose end it was lost: 0 for set-up, or -1 if it was won.

        From that round on, at most `hopeless` of its `copies` win when played on with fresh luck.
        """


@runtime_checkable
class Observed(Protocol):
    """An engine whose games can be looked into."""

    def routine(self, seed: int, first: int, count: int, span: int) -> Chunk:
        """What the crew did, in spans of so many rounds.

        The tallies hold "rounds" by span; "uses" and their "squares" by span and detail; and
        by deed, the "games" in which it was done at all; and the wins of the "routes".
        So do those of its groups.
        """

    def chances(self, seed: int, first: int, count: int, span: int, copies: int) -> list[list[int]]:
        """For each game, how many copies win from set-up and from the end of each span, while it
        lasts: each time as two figures, for the two halves of the copies. The last figure is 1 if
        the game itself was won, and else 0.
        """

    def tell_why(self, seed: int, number: int) -> Story:
        """One game, with the crew's reasons for each plan."""


class Findings(Protocol):
    """A finished batch, read by the game that played it."""

    def verdict(self) -> Verdict: ...

    def summary(self) -> dict[str, Any]:
        """The game's own keys of `run --json`."""

    def tables(self) -> dict[str, pd.DataFrame]:
        """The batch's aggregates, for Python users."""

    def curves(self) -> dict[str, pd.DataFrame]:
        """By title, shares to overlay for variants: `value`, `low` and `high` for each round."""

    def causes(self) -> list[Cause]:
        """The commonest first."""

    def poster(self) -> Figure:
        """The summary picture."""

    def pages(self) -> Iterator[Figure]:
        """The pages of the full report."""


class GameFormat(ABC, Generic[S]):
    """A game's files. Every game has this, and is a `Referee` or a `Simulator` too if it can be.

    Its methods import what is slow to load, so that checking a file stays quick.
    """

    name: str
    title: str
    model: type[S]
    seat_counts: range
    seats_key = "players"
    """The key whose value picks the `crew_size` table."""
    rules_version = 1
    """Rises whenever a seed would give other games than before."""
    scope = ""
    """What is left out, and whose game it is. Verdicts and reports repeat it."""
    base: str | None = None
    """The bundled scenario that a file builds on if it names none."""
    main_deck: str | None = None
    """The key under `decks` for which `new` writes a sheet, from its cards' examples."""
    built_in: Mapping[KeyPath, KeyPath] = {}
    """Entries that the game supplies, and the tables that take their edits."""
    declaring_list = ""
    """The list whose entries bring quantities of their own, which other sheets can then head."""
    declares: Mapping[KeyPath, Sequence[str]] = {}
    """Lists and tables whose names other keys refer to, with the kinds that those keys offer."""
    stand_ins: Mapping[str, Any] = {}
    """Values for required keys, so that checking can go on past a bad one."""

    @abstractmethod
    def outline(self, spec: S) -> str:
        """The scenario's size in a line."""

    def vocabulary(self, document: Node) -> Any:
        """The names that a document declares, as the context for validating it."""
        return None

    def further_quantities(self, entry: Node) -> list[str]:
        """Those that a named entry of the `declaring_list` brings."""
        return []

    def review(self, spec: S) -> Iterable[Finding]:
        """The errors that only show between keys, or that break a rule."""
        return ()

    def advise(self, spec: S) -> Iterable[Finding]:
        """What is legal but probably a mistake."""
        return ()

    def in_full(self, spec: S) -> dict[str, Any]:
        """Every key that has a value, with those that the rules imply."""
        return spec.model_dump(exclude_none=True)

    def starter(self, kind: str) -> str | None:
        """The commented "scenario" or "record" that `new` writes, if the game's folder has it."""
        file = resources.files(type(self).__module__.rpartition(".")[0]) / f"new_{kind}.toml"
        return file.read_text(encoding="utf-8") if file.is_file() else None


class Referee(GameFormat[S]):
    @abstractmethod
    def score(self, spec: S) -> Scoresheet | None:
        """None if the file holds no record."""


class Simulator(GameFormat[S]):
    round_name = "round"
    default_crew: str
    crews: Sequence[str]
    """The built-in crews, the weakest first."""
    learners: Sequence[str] = ()
    """Those that study a scenario at length. The first gives a run's second verdict."""
    is_compiled = False
    """Whether threads can play it at once. Plain Python needs processes."""

    @abstractmethod
    def engine(self, spec: S, crew: Any) -> Engine: ...

    @abstractmethod
    def findings(self, batch: Batch[S]) -> Findings: ...

    @abstractmethod
    def levers(self, spec: S) -> Iterable[Lever]:
        """The changes worth trying. Any that would make the scenario invalid are passed over."""

    def must_compile(self) -> bool:
        """Whether its first game will wait for the compiler."""
        return False

    def warm_up(self) -> None:
        """Load, or compile, what its first game would wait for."""

    def crew_named(self, crew: Any) -> Any:
        """A built-in crew's name as the game spells it, in whatever case it was typed."""
        return (isinstance(crew, str) and match(crew, self.crews)) or crew

    def crew_words(self, crew: str) -> str:
        """Who played, as in "standard crew"."""
        return f"{crew} crew"

    def recruit(self, spec: S, crew: Any, groups: int | None) -> Any:
        """The crew as it came or, in a game whose crews learn, `Trained` with no lessons yet."""
        return crew


class Cooperative(Simulator[S]):
    """A simulator of missions, which one crew wins or loses together."""

    skills: Sequence[str]
    """The crews that `rate` takes for people of rising skill."""

    @abstractmethod
    def coach(self, spec: S) -> Coach: ...

    @abstractmethod
    def sheet(
        self, spec: S, variant: str, seatings: Sequence[Seating[S]] = (), paper: str = "a4"
    ) -> Iterator[Figure]:
        """Pages to hand to playtesters. `seatings` start with the difficulty that `spec` has."""

    @abstractmethod
    def cards(self, spec: S, variant: str, paper: str = "a4") -> Iterator[Figure]:
        """Pages of every card, to cut out. Raises `InputError` if there is none."""

    @abstractmethod
    def in_words(self, spec: S) -> Mapping[KeyPath, Sequence[str]]:
        """What each entry does, as its card would say it. Under no key, how the game is won."""

    @abstractmethod
    def play_by_hand(self, spec: S, seed: int, number: int) -> None:
        """Let the person at the terminal play one game, or leave it with `StoppedError`."""
