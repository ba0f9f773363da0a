"""Ranks every pair of cards by the batch's own games, to say which deserve a trial.

The score is the lead of those who played both cards, beyond what each brought to those who played
it without the other. Who plays a card is not chance, so this only suggests, and proves nothing.
"""

from collections.abc import Collection, Iterator, Sequence
from functools import cached_property
from itertools import chain, zip_longest
from typing import Any

import numpy as np
from numpy.typing import NDArray

from martians_sim.games.contest.deal import PlayedGame
from martians_sim.games.contest.tally import advantages
from martians_sim.games.protocol import Chunk

_PRIOR_SEATS = 10
"""Each mean is shrunk as if this many more players had shown no effect."""


def plays(games: Sequence[PlayedGame], names: Sequence[str]) -> dict[str, NDArray[Any]]:
    """A chunk's details: for each seat of each game, its origin and cards, and how it fared."""
    places = {name: place for place, name in enumerate(names)}
    standings = [standing for game in games for standing in game.outcome.standings]
    played = np.zeros((len(standings), len(names)), bool)
    for row, standing in zip(played, standings, strict=True):
        row[[places[name] for name in (*standing.played, standing.origin) if name in places]] = True
    leads = [lead for game in games for lead in advantages(game)]
    return {"played": played, "advantage": np.array(leads, np.int64)}


class PairScreen:
    def __init__(self, names: Sequence[str]) -> None:
        self._names = names
        # By two cards: the seats that played both, and the sum of their advantages.
        self._seats = np.zeros((len(names), len(names)), np.int64)
        self._sums = np.zeros_like(self._seats)
        self._all_seats = self._all_sum = 0

    def observe(self, chunk: Chunk) -> None:
        played, leads = chunk.details["played"], chunk.details["advantage"]
        self._all_seats += len(leads)
        self._all_sum += int(leads.sum())
        for row, lead in zip(played, leads, strict=True):
            cards = np.flatnonzero(row)
            self._seats[cards[:, None], cards] += 1
            self._sums[cards[:, None], cards] += lead

    def ranked(self, own: Collection[str], most: int) -> Iterator[tuple[str, str]]:
        """Pairs in the order in which to try them, from the first `most` of three rankings.

        Pairs of the designer's `own` cards take every other place. The rest go by turns to the best
        of all pairs, and to the best partners of each of those cards.
        """
        scores = self._effects[1]
        is_own = np.array([name in own for name in self._names])
        pairs = np.transpose(np.triu_indices(len(scores), 1))
        best = pairs[np.argsort(-scores[*pairs.T], kind="stable")]
        among_own = best[is_own[best].all(axis=1)][:most].tolist()
        cards = sorted(np.flatnonzero(is_own).tolist(), key=lambda card: -scores[card].max())
        partners = np.argsort(-scores[cards], kind="stable")[:, :-1].T.flat[:most].tolist()
        with_own = [[cards[n % len(cards)], partner] for n, partner in enumerate(partners)]
        turns = zip_longest(among_own[::2], best[:most].tolist(), among_own[1::2], with_own)
        for first, second in dict.fromkeys(tuple(sorted(p)) for p in chain(*turns) if p):
            yield self._names[first], self._names[second]

    def alone(self, card: str, partner: str) -> float:
        """The advantage that went with playing the card without its partner."""
        return float(self._effects[0][self._names.index(partner), self._names.index(card)])

    @cached_property
    def _effects(self) -> tuple[NDArray[np.float64], NDArray[np.float64]]:
        """By two cards, once the batch is over: the second's effect alone, and the pair's score."""
        seats = self._seats
        sums = self._sums - seats * (self._all_sum / self._all_seats)  # so all seats sum to 0
        only_seats, only_sums = seats.diagonal() - seats, sums.diagonal() - sums
        other_seats = self._all_seats - seats - only_seats - only_seats.T
        neither = -(sums + only_sums + only_sums.T) / (other_seats + _PRIOR_SEATS)
        alone = (only_sums - only_seats * neither) / (only_seats + _PRIOR_SEATS)
        expected = neither + alone + alone.T
        scores = (sums - seats * expected) / (seats + _PRIOR_SEATS)
        np.fill_diagonal(scores, -np.inf)
        return alone, scores
