"""The interface between a game and the shared code that runs batches, studies and reports."""

from __future__ import annotations

from abc import ABC, abstractmethod
from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from importlib import resources
from operator import add
from typing import TYPE_CHECKING, Any, Generic, Protocol, TypeVar, runtime_checkable

from martians_sim.estimates import Estimate, Groups, exceeds_chi_squared, share
from martians_sim.files.schema import Spec
from martians_sim.files.tree import KeyPath, Node
from martians_sim.files.validation import Finding
from martians_sim.games.learning import Ablations, Trainer
from martians_sim.games.scoresheet import Scoresheet
from martians_sim.target import EASE
from martians_sim.words import Listing, match

if TYPE_CHECKING:
    import numpy as np
    import pandas as pd
    from numpy.typing import NDArray

    from martians_sim.report.cards import Deck
    from martians_sim.report.document import Document
    from martians_sim.report.layout import Block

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
    """Totals over any number of games: all that a report needs, in constant memory."""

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
        """A copy with only the numbers of games and wins."""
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
        """Whether the groups' win rates differ both significantly and by much.

        The first is a chi-squared test of homogeneity. The second estimates the variance between
        groups by the method of moments, which subtracts the binomial noise.
        """
        rate, freedom = self.wins / self.games, len(self.groups) - 1
        if not (luck := rate * (1 - rate)):
            return False
        squares = sum((g.wins - rate * g.games) ** 2 / g.games for g in self.groups.values())
        variance = (squares - freedom * luck) / self.games
        return exceeds_chi_squared(squares / luck, freedom, 0.01) and variance >= _WIDE_SPREAD**2


@dataclass(frozen=True)
class Chunk:
    """The results of consecutive games: their tallies, and a table with a row for each.

    The columns include `game` and `won`. A categorical column holds indexes into its list in
    `categories`, or -1 for none. They are arrays, since a DataFrame is slow to make.
    """

    columns: Mapping[str, NDArray[Any]]
    categories: Mapping[str, Sequence[str]]
    tallies: Tallies
    details: Mapping[str, NDArray[Any]] = field(default_factory=dict)
    """What a `FollowUp` needs to know of these games. A run does not keep it."""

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
    """The versions that played it, under the keys "martians_sim" and "rules"."""
    veteran: Estimate | None = None
    """How often a crew that has learned the scenario wins the same games, if that was asked."""
    groups: int | None = None
    """The number of groups, if the user fixed it. A replay must then use the same."""


@dataclass(frozen=True)
class Seating(Generic[S]):
    """A scenario at one of its difficulties, for one number of players."""

    difficulty: str | None
    seats: int
    spec: S | None
    """None if the scenario is invalid with this difficulty and number of players."""


@dataclass(frozen=True)
class Verdict:
    """A batch's results, as sentences and tables for the designer."""

    headline: str
    findings: list[str]
    example: tuple[str, int] | None
    """A game worth replaying: what it is, such as "a typical loss", and its number."""
    listings: list[Listing]
    remarks: list[str]
    veteran: Sequence[str] = ()
    """Sentences about the veteran crew's win rate, if the batch has one."""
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
    """The log of one game, as lines to read and as JSON."""

    log: list[str]
    facts: dict[str, Any]


@dataclass(frozen=True)
class Swap:
    """An override's value: a list with some entries, given by index, replaced or removed."""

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
    """Whether it changes one of the simulator's assumptions, rather than a designer's choice."""


@dataclass(frozen=True)
class Measure:
    """What a study measures in each game: a column of the table, or `column=name`."""

    column: str = "won"
    noun: str = "win rate"
    ways: tuple[str, str] = ("harder", "easier")
    """The words for a lower and for a higher value."""
    extremes: tuple[str, str] = EASE
    across_sizes: str = ""
    """A caveat to print when variants have different numbers of seats."""


class Engine(Protocol):
    """Plays one scenario with one crew. Threads may call it at the same time."""

    chunk_size: int
    """A number of games that takes at most a second to play."""
    default_games: int
    study_share: float
    """The fraction of a study's default number of games to play. Slow engines lower it."""
    measures: Sequence[Measure]
    """The first is the default for studies. A comparison also shows the others."""
    endings: Mapping[str, tuple[str, str | bool]]
    """The words that `replay --find` takes, each with its column and value in the table."""

    def play(self, seed: int, first: int, count: int) -> Chunk: ...

    def tell(self, seed: int, number: int) -> Story: ...


class LearningEngine(Engine, Protocol):
    """The engine of a game whose crews learn."""

    @property
    def trainer(self) -> Trainer: ...


@runtime_checkable
class SupportsTurningPoints(Protocol):
    """An engine that can also say when its games were lost."""

    def turning_points(
        self, seed: int, first: int, count: int, copies: int, hopeless: int
    ) -> list[int]:
        """For each game, the round by whose end it was lost: 0 for set-up, or -1 if it was won.

        From that round on, at most `hopeless` of `copies` rollouts win. A rollout plays a copy of
        the game to its end, with fresh random numbers.
        """


@runtime_checkable
class Inspectable(Protocol):
    """An engine that can report what its crew did, and how its chances changed."""

    def routine(self, seed: int, first: int, count: int, span: int) -> Chunk:
        """Counts of what the crew did, in spans of `span` rounds, overall and for each group.

        The tallies hold "rounds" played, by span; "uses" and their "squares", by span and option;
        the "games" in which each ability was used at all, or each upgrade installed; the games in
        which each trail was taken, by `Trail.key`; and the wins by each of the "routes".
        """

    def chances(self, seed: int, first: int, count: int, span: int, copies: int) -> list[list[int]]:
        """For each game, the wins among `copies` rollouts from set-up and from each span's end.

        Each point has two counts, one for each half of the rollouts. The list stops when the game
        does, and its last item is 1 if the game itself was won, and else 0.
        """


@runtime_checkable
class GivesReasons(Protocol):
    def tell_why(self, seed: int, number: int) -> Story:
        """The log of one game, with the crew's reasons for each plan."""


class Findings(Protocol):
    """A game's own analysis of a finished batch."""

    def verdict(self) -> Verdict: ...

    def summary(self) -> dict[str, Any]:
        """The game's own keys of `run --json`."""

    def tables(self) -> dict[str, pd.DataFrame]:
        """The batch's aggregates, for Python users."""

    def curves(self) -> dict[str, pd.DataFrame]:
        """Curves by title, to overlay for variants: `value`, `low` and `high` for each round."""

    def causes(self) -> list[Cause]:
        """The causes of loss, the commonest first."""

    def poster(self) -> Document:
        """The summary picture."""

    def pages(self) -> Document:
        """The pages of the full report."""


class GameFormat(ABC, Generic[S]):
    """A game's file format. A game that can be scored or played is a `Referee` or a `Simulator`.

    Its methods import what is slow to load, so that checking a file stays quick.
    """

    name: str
    title: str
    model: type[S]
    seat_counts: range
    seats_key = "players"
    """The key whose value picks the `crew_size` table."""
    rules_version = 1
    """Increase it whenever a seed would give different games than before."""
    scope = ""
    """A note on what is not modelled, and who owns the game. Verdicts and reports print it."""
    base: str | None = None
    """The bundled scenario that a file builds on if it names none."""
    main_deck: str | None = None
    """The key under `decks` for which `new` writes a sheet, from its cards' examples."""
    built_in: Mapping[KeyPath, KeyPath] = {}
    """Entries that the game supplies, and the tables that take their edits."""
    declaring_list = ""
    """The key of the list whose entries add quantities, which sheets may use as columns."""
    declares: Mapping[KeyPath, Sequence[str]] = {}
    """For each list or table that declares names, the kinds of name by which keys refer to them."""
    placeholders: Mapping[str, Any] = {}
    """Placeholders for required keys, so that validation can continue after a bad value."""

    @abstractmethod
    def outline(self, spec: S) -> str:
        """A one-line summary of the scenario's size."""

    def format_of(self, documents: Sequence[Node]) -> GameFormat[Any]:
        """The format of a file and its parents: this one, unless they are a campaign."""
        return self

    def vocabulary(self, document: Node) -> Any:
        """The names that a document declares, as the context for validating it."""
        return None

    def named_lists(self, document: Node) -> Mapping[KeyPath, Sequence[str]]:
        """Like `declares`, for lists that may share a name. Keys mean the first that has it."""
        return {}

    def named_at(self, path: KeyPath) -> tuple[str, str]:
        """The kinds of name that a key and its value are, where the model does not say."""
        return "", ""

    def further_quantities(self, entry: Node) -> list[str]:
        """The names of the quantities that one entry of `declaring_list` adds."""
        return []

    def review(self, spec: S) -> Iterable[Finding]:
        """Errors that the model cannot catch: conflicts between keys, and broken game rules."""
        return ()

    def advise(self, spec: S) -> Iterable[Finding]:
        """Warnings about what is legal but probably a mistake."""
        return ()

    def in_full(self, spec: S) -> dict[str, Any]:
        """Every key that has a value, including defaults and values that the rules imply."""
        return spec.model_dump(exclude_none=True)

    def starter(self, kind: str) -> str | None:
        """The commented "scenario" or "record" that `new` writes, if the game's folder has it."""
        file = resources.files(type(self).__module__.rpartition(".")[0]) / f"new_{kind}.toml"
        return file.read_text(encoding="utf-8") if file.is_file() else None


class Referee(GameFormat[S]):
    @abstractmethod
    def score(self, spec: S) -> Scoresheet | None:
        """The scores of the file's recorded game, or None if it holds no record."""


class Simulator(GameFormat[S]):
    round_name = "round"
    default_crew: str
    crews: Sequence[str]
    """The built-in crews, the weakest first."""
    learners: Sequence[str] = ()
    """The crews that train at length on a scenario. The first gives a run's second verdict."""
    is_compiled = False
    """Whether several threads can play in parallel. Plain Python needs processes instead."""

    @abstractmethod
    def engine(self, spec: S, crew: Any) -> Engine: ...

    @abstractmethod
    def findings(self, batch: Batch[S]) -> Findings: ...

    @abstractmethod
    def levers(self, spec: S) -> Iterable[Lever]:
        """The changes for `explain` to try. It skips any that make the scenario invalid."""

    def must_compile(self) -> bool:
        """Whether its first game will wait for the compiler."""
        return False

    def warm_up(self) -> None:
        """Load or compile the game's code now, so that the first game need not wait."""

    def crew_named(self, crew: Any) -> Any:
        """A built-in crew's name as the game spells it, in whatever case it was typed."""
        return (isinstance(crew, str) and match(crew, self.crews)) or crew

    def crew_words(self, crew: str) -> str:
        """Who played, as in "standard crew"."""
        return f"{crew} crew"

    def prepare_crew(self, spec: S, crew: Any, groups: int | None) -> Any:
        """The crew unchanged or, if this game's crews learn, a `Trained` with no lessons yet."""
        return crew


class Cooperative(Simulator[S]):
    """A simulator of missions, which one crew wins or loses together."""

    skills: Sequence[str]
    """The crews that stand for human players in `rate`, from the least skilled up."""

    @abstractmethod
    def ablations(self, spec: S) -> Ablations: ...

    @abstractmethod
    def sheet(
        self, spec: S, variant: str, seatings: Sequence[Seating[S]], standard: Any, paper: str
    ) -> Document:
        """Pages to hand to playtesters. `seatings` start with the difficulty that `spec` has.

        What `spec` inherits unchanged from `standard` goes in an appendix. That is a spec or None,
        and for a campaign a list of those for its missions.
        """

    @abstractmethod
    def printed_decks(self, spec: S) -> list[Deck]:
        """Each deck that has cards, as it is printed."""

    @abstractmethod
    def printed_boards(self, spec: S) -> Mapping[str, Block]:
        """Square boards to lay the decks' cards on, by the missions that use each ("" for all)."""

    @abstractmethod
    def in_words(self, spec: S) -> Mapping[KeyPath, Sequence[str]]:
        """Each entry's rules text, as on its card. The empty path gives how the game is won."""

    @abstractmethod
    def play_by_hand(self, spec: S, seed: int, number: int) -> None:
        """Let the person at the terminal play one game, or leave it with `StoppedError`."""
