"""What each contest must define for the shared code."""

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
    """What one game adds to the results that all contests share."""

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
    """The lengths, origins and cards that can occur in a scenario. They size its tallies."""

    most_rounds: int
    origins: Sequence[str] = ()
    cards: Mapping[str, str] = field(default_factory=dict)
    """Each card that can be dealt or played, with its kind and cost in a few words."""
    most_points: Mapping[str, int] = field(default_factory=dict)
    """The most that a player can score, from each source that the rules limit."""

    @property
    def names(self) -> list[str]:
        """The cards and the origins, each once."""
        return [*dict.fromkeys((*self.cards, *self.origins))]


class ContestDefinition(Simulator[C], Referee[C]):
    strategies: Mapping[str, str]
    """Each strategy's name and a line on how it plays, `random` first."""
    endings: Mapping[str, str]
    """Each way to end: its name in the table of games, and its description in the report."""
    unfinished_ending = ""
    """The ending that means that the simulator stopped the game before the rules ended it."""
    assumed: Mapping[str, str]
    """The rules that we assumed because no source gives them, by rule code."""
    origin_name = ""
    """The game's word for what each player starts as, such as "corporation"."""
    has_fixed_length = False
    default_crew = ALL
    chunk_size: int
    """The number of games that take about half a second."""
    default_games: int
    search_share = 0.2
    """The games of a search for pairs of cards, as a share of the batch's."""

    def __init__(self) -> None:
        self.crews = tuple(self.strategies)

    @abstractmethod
    def catalogue(self, spec: C) -> Catalogue: ...

    @abstractmethod
    def dealer(self, spec: C) -> Dealer:
        """A function that plays one game of the scenario, and keeps no state between games."""

    def extras(self, batch: Batch[C]) -> Extras:
        """The game's own results, from the sums of `Outcome.counts` in the batch's tallies."""
        return Extras()

    def crew_words(self, crew: str) -> str:
        return Lineup.words(crew)
