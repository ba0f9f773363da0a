"""The statistics of a batch, computed from its tallies for the verdict, JSON and charts."""

from __future__ import annotations

import math
from dataclasses import dataclass
from functools import cached_property
from typing import Any

import numpy as np
import pandas as pd

from martians_sim.estimates import Estimate, average, likely_spread, share
from martians_sim.games.contest.definition import ContestDefinition, Extras
from martians_sim.games.contest.lineup import Lineup
from martians_sim.games.contest.pairs import Pair, SearchFacts, measured_pairs, search_facts
from martians_sim.games.contest.tally import EVERYONE, SCALE, TOTAL
from martians_sim.games.contest.worth import Card, ranked_cards
from martians_sim.games.protocol import Batch
from martians_sim.words import canonical


@dataclass(frozen=True)
class Contender:
    """A seat, strategy or origin, with how often it was played and how often it won."""

    name: str
    seats: int
    wins: int

    @property
    def win_share(self) -> Estimate:
        return share(self.wins, self.seats)


class Results:
    def __init__(self, game: ContestDefinition[Any], batch: Batch[Any]) -> None:
        self.game, self.batch, self.spec = game, batch, batch.spec
        self.games, self._counts = batch.tallies.games, batch.tallies.counts
        self.is_solo = batch.spec.players == 1
        self.lineup = Lineup.named(batch.crew, game.strategies, batch.spec.players)
        self._catalogue = game.catalogue(batch.spec)

    @cached_property
    def extras(self) -> Extras:
        return self.game.extras(self.batch)

    @property
    def has_test_player(self) -> bool:
        return self.lineup.has_test_player(self.spec)

    @property
    def even_share(self) -> float:
        """The share of games that each seat would win if all were equally strong."""
        return float(self._counts["seats"].sum() / self.games / self.spec.players)

    @property
    def seats(self) -> list[Contender]:
        wins = self._counts["seats"].tolist()
        return [Contender(f"Seat {seat}", self.games, won) for seat, won in enumerate(wins, 1)]

    @property
    def strategies(self) -> list[Contender]:
        """The strategies that played, from the highest win share down."""
        return _ranked(self._counts_with_prefix("strategy/"))

    @property
    def origins(self) -> list[Contender]:
        return _ranked(dict(zip(self._catalogue.origins, self._counts["origins"], strict=True)))

    @property
    def unplayed_origins(self) -> list[str]:
        counts = zip(self._catalogue.origins, self._counts["origins"], strict=True)
        return [name for name, (seats, _) in counts if not seats]

    @property
    def endings(self) -> dict[str, int]:
        return {name: int(self._counts.get(f"ending/{name}", 0)) for name in self.game.endings}

    @property
    def shared(self) -> int:
        return int(self._counts["shared"])

    @property
    def lengths(self) -> dict[int, int]:
        """The number of games of each length, from the shortest game to the longest."""
        games = self._counts["length"]
        first, last = np.flatnonzero(games)[[0, -1]]
        return {length: int(games[length]) for length in range(first, last + 1)}

    @property
    def mean_length(self) -> Estimate:
        lengths = self.lengths
        total, squares = (sum(n * each**power for each, n in lengths.items()) for power in (1, 2))
        mean = average(total, squares, self.games, max(lengths) - min(lengths))
        most = self._catalogue.most_rounds
        return mean.within(most if self.game.has_fixed_length else min(1, *lengths), most)

    @property
    def usual_lengths(self) -> tuple[int, int]:
        """The 5th and 95th percentiles of the games' length."""
        running = self._counts["length"].cumsum() / self.games
        return int((running > 0.05).argmax()), int((running >= 0.95).argmax())

    @property
    def sources(self) -> list[str]:
        """The sources of points that were not always 0."""
        sums = self._counts_with_prefix(f"points/{EVERYONE}/")
        return [source for source, row in sums.items() if source != TOTAL and row[2]]

    def points(self, group: str, source: str = TOTAL) -> Estimate | None:
        """The mean points of a player in the group, or None if the group was always empty."""
        if (whole := self._counts.get(f"points/{group}/{TOTAL}")) is None:
            return None
        row = self._counts.get(f"points/{group}/{source}", (0,) * 5)
        _, total, squares, *signs = map(float, row)
        has_losses, has_gains = signs or (True, True)  # an older saved run may have had either
        games = int(whole[0])
        # One or two games say nothing about the variance, so assume a spread as large as the mean.
        spread = max(likely_spread(squares / games - (total / games) ** 2), abs(total) / games**2)
        spread /= SCALE
        mean = average(total / SCALE, squares / SCALE**2, games, spread)
        most = self._catalogue.most_points.get(source, math.inf)
        if has_losses:
            return mean.within(-math.inf, most if has_gains else 0)
        return mean.within(0, most)

    @cached_property
    def cards(self) -> list[Card]:
        return ranked_cards(self._catalogue.cards, self.batch.tallies, solo=self.is_solo)

    @cached_property
    def own_cards(self) -> list[Card]:
        """The test cards, then the cards that the designer added or changed."""
        by_name = {canonical(card.name): card for card in self.cards}
        return [by_name[name] for name in self.spec.own_names() if name in by_name]

    @property
    def pairs(self) -> list[Pair]:
        """The pairs of cards that are worth clearly more together, the best first."""
        return [pair for pair in self._measured_pairs if pair.stands_out]

    @property
    def test_pair(self) -> Pair | None:
        return next((pair for pair in self._measured_pairs if pair.is_tested), None)

    @property
    def pair_search(self) -> SearchFacts | None:
        return search_facts(self.batch.tallies)

    @cached_property
    def _measured_pairs(self) -> list[Pair]:
        return measured_pairs(self.spec, self.batch.tallies)

    def _counts_with_prefix(self, prefix: str) -> dict[str, Any]:
        counts = self._counts.items()
        return {key.removeprefix(prefix): each for key, each in counts if key.startswith(prefix)}

    def curves(self) -> dict[str, pd.DataFrame]:
        if self.is_solo or self.game.has_fixed_length:
            return {}
        ended = self._counts["length"].cumsum()[1 : max(self.lengths) + 1]
        unfinished = [share(self.games - games, self.games).to_json() for games in ended]
        return {"Games still going on": pd.DataFrame(unfinished, columns=["value", "low", "high"])}


def _ranked(counts: dict[str, Any]) -> list[Contender]:
    seen = [Contender(name, int(n), int(wins)) for name, (n, wins) in counts.items() if n]
    return sorted(seen, key=lambda each: (-each.wins / each.seats, each.name))
