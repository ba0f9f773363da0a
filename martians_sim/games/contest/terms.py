"""What a contest tells the code that all contests share."""

from __future__ import annotations

from abc import abstractmethod
from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from typing import TYPE_CHECKING, Any, TypeVar

from martians_sim.games.contest.deal import Dealer
from martians_sim.games.contest.lineup import ALL, Lineup
from martians_sim.games.contest.spec import ContestSpec
from martians_sim.games.protocol import Batch, Referee, Simulator
from martians_sim.words import Listing

if TYPE_CHECKING:
    import pandas as pd

    from martians_sim.report.layout import Block


@dataclass(frozen=True)
class Extras:
    findings: Sequence[str] = ()
    """Sentences for the verdict."""
    listings: Sequence[Listing] = ()
    """Tables for the terminal."""
    summary: Mapping[str, Any] = field(default_factory=dict)
    """Keys for `run --json`."""
    tables: Mapping[str, pd.DataFrame] = field(default_factory=dict)
    charts: Callable[[], Iterable[Block]] = tuple
    """Sections of the full report, each under its own `heading`."""


C = TypeVar("C", bound=ContestSpec)


@dataclass(frozen=True)
class Catalogue:
    """The names that a scenario's games can give, which fix the shape of its tallies."""

    most_rounds: int
    origins: Sequence[str] = ()
    cards: Mapping[str, str] = field(default_factory=dict)
    """Each card that can be dealt or played, with its kind and cost in a few words."""


class Terms(Simulator[C], Referee[C]):
    strategies: Mapping[str, str]
    """Each strategy's name and a line on how it plays, `random` first."""
    endings: Mapping[str, str]
    """The ways to end: a word for the table of games, and a few for the report."""
    cut_short = ""
    """The one of them that is a limit of ours, and no end by the rules."""
    assumed: Mapping[str, str]
    """By rule number, what we chose where no source says."""
    origin_name = ""
    """Such as "corporation"."""
    has_fixed_length = False
    default_crew = ALL
    chunk_size: int
    """Games that take about half a second."""
    default_games: int

    def __init__(self) -> None:
        self.crews = tuple(self.strategies)

    @abstractmethod
    def catalogue(self, spec: C) -> Catalogue: ...

    @abstractmethod
    def dealer(self, spec: C) -> Dealer:
        """Prepare a scenario. What this gives plays one game for each call, and keeps nothing."""

    def extras(self, batch: Batch[C]) -> Extras:
        """From the sums of `Outcome.counts`, which are in the batch's tallies."""
        return Extras()

    def crew_words(self, crew: str) -> str:
        return Lineup.words(crew)
