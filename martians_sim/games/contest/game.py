"""A contest behind the game protocol."""

from __future__ import annotations

from abc import abstractmethod
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any, TypeVar

from martians_sim.games.contest.deal import Dealer
from martians_sim.games.contest.extras import Extras
from martians_sim.games.contest.lineup import ALL, Lineup
from martians_sim.games.contest.spec import ContestSpec
from martians_sim.games.protocol import Batch, Findings, Game, Player

C = TypeVar("C", bound=ContestSpec)


@dataclass(frozen=True)
class Catalogue:
    """The names that a scenario's games can give, which fix the shape of its tallies."""

    most_rounds: int
    origins: Sequence[str] = ()
    cards: Mapping[str, str] = field(default_factory=dict)
    """Each card that can be dealt or played, with its kind and cost in a few words."""


class Contest(Game[C]):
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
    block_size: int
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

    def player(self, spec: C, crew: Any) -> Player:
        from martians_sim.games.contest.player import ContestPlayer

        return ContestPlayer(self, spec, Lineup.named(crew, self.strategies, spec.players))

    def findings(self, batch: Batch[C]) -> Findings:
        from martians_sim.games.contest.results import Results

        return Results(self, batch)

    def crew_words(self, crew: str) -> str:
        return Lineup.words(crew)
