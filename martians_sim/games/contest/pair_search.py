"""Searches for pairs of cards that are worth more together than apart.

After the batch has screened every pair, three rounds of trials deal pairs to the test player:

1. Each candidate is dealt whole in a few games, and those that do best are shortlisted.
2. Each of those is also dealt a card at a time, with the other card out of the game.
3. The finalists are measured in the same way on fresh games. Only these games are reported, so
   the luck that chose a pair cannot also confirm it.
"""

import math
from collections.abc import Iterable, Mapping, Sequence
from itertools import islice
from typing import Any

import numpy as np
from numpy.typing import NDArray

from martians_sim.estimates import bonferroni_z
from martians_sim.games.contest import pairs
from martians_sim.games.contest.definition import ContestDefinition
from martians_sim.games.contest.pair_screen import PairScreen
from martians_sim.games.contest.pairs import FEWEST_GAMES, Names, PairTrial, SearchFacts
from martians_sim.games.contest.spec import CardGameSpec
from martians_sim.games.contest.tally import SCALE
from martians_sim.games.contest.worth import ranked_cards
from martians_sim.games.follow_up import PlayTrials, Trial
from martians_sim.games.protocol import Chunk, Tallies
from martians_sim.words import match

_MOST_GAMES = 40_000
_GAMES_FOR_A_CANDIDATE, _FEWEST_DEALS = 8, 5
_MOST_CANDIDATES, _SHORTLIST, _FEWEST_FINALISTS = 64, 8, 2
_THRESHOLD = 0.25
"""What a pair must clearly add, in standard deviations of one game's result.

Cards are meant to help each other a little. With two players, this turns 50% of wins into 60%.
"""

Hand = tuple[list[str], list[str]]
"""The cards that the test player is dealt, and those that are out of the game."""


class PairSearch:
    def __init__(
        self, game: ContestDefinition[Any], spec: CardGameSpec, *, among_equals: bool
    ) -> None:
        self._game, self._spec, self._catalogue = game, spec, game.catalogue(spec)
        # Among equals, a player who is dealt neither card leads by 0, so that needs no games.
        self._hand_count = 3 if among_equals and spec.players > 1 else 4
        self._screen = PairScreen(names := self._catalogue.names)
        self._own = [match(name, names) or name for name in spec.own_names()]
        tested = [(self._own[0], self._own[1])] if spec.tests_a_pair else []
        self._test_pair = [*self._dealable(tested)]
        self._next_game = self._played = 0

    def observe(self, chunk: Chunk) -> None:
        self._screen.observe(chunk)

    def budget(self, games: int) -> int:
        if games < FEWEST_GAMES and not self._test_pair:
            return 0
        return min(math.ceil(self._game.search_share * games), _MOST_GAMES)

    def conclude(self, batch: Tallies, play: PlayTrials) -> Tallies:
        self._next_game, budget = batch.games + 1, self.budget(batch.games)
        is_searching = batch.games >= FEWEST_GAMES
        if is_searching and self._test_pair:
            budget //= 2
        measured = self._measure(self._test_pair, budget, play)
        candidates = self._candidates(budget // 4) if is_searching else []
        shortlist = self._shortlist(candidates, batch, budget // 4, play)
        trials = self._measure([*shortlist], budget // 4, play)
        finalists = self._finalists(trials, shortlist, budget // 2)
        measured += self._measure(finalists, budget // 2, play)
        screened = math.comb(len(self._catalogue.names), 2) * is_searching
        threshold = _THRESHOLD * _deviation(measured) / SCALE
        facts = SearchFacts(screened, len(candidates), self._played, threshold)
        return pairs.tally(measured, facts)

    def _candidates(self, games: int) -> list[Names]:
        count = min(_MOST_CANDIDATES, games // _GAMES_FOR_A_CANDIDATE)
        ranked = self._screen.ranked(self._own, 4 * count)
        untested = (pair for pair in ranked if {*pair} not in map(set, self._test_pair))
        return [*islice(self._dealable(untested), count)]

    def _shortlist(
        self, candidates: Sequence[Names], batch: Tallies, games: int, play: PlayTrials
    ) -> dict[Names, float]:
        """The best of the first round, with their scores."""
        results = self._play([[([*pair], [])] for pair in candidates], games, play)
        cards = ranked_cards(self._catalogue.cards, batch, solo=self._spec.players == 1)
        worth = {card.name: SCALE * card.worth.value for card in cards if card.worth}

        # Unless this is taken off, one strong card and its partners would fill the shortlist.
        def strength(card: str, partner: str) -> float:
            """The card's worth, but no more than it showed without the partner."""
            return min(worth.get(card, 0), max(0, self._screen.alone(card, partner)))

        scores = {
            pair: result[..., 0].mean() - strength(*pair) - strength(*pair[::-1])
            for pair, result in zip(candidates, results, strict=True)
        }
        count = min(_SHORTLIST, math.ceil(len(candidates) / 3))
        # So few games are easily unlucky, so the screen's first choices go through anyway.
        seeded = candidates[: count // 3]
        best = sorted(candidates, key=lambda pair: (pair not in seeded, -scores[pair]))
        return {pair: scores[pair] for pair in best[:count]}

    def _finalists(
        self, trials: Sequence[PairTrial], scores: Mapping[Names, float], games: int
    ) -> list[Names]:
        """The best of both rounds: as many as these games could confirm, going by the second."""
        ranked = sorted(trials, key=lambda trial: -trial.gains.mean() - scores[trial.names])
        deviation = _deviation(trials)

        def could_confirm(count: int) -> bool:
            error = self._hand_count * math.sqrt(count / games)
            needed = deviation * (_THRESHOLD + bonferroni_z(count) * error)
            return bool(ranked[count - 1].gains.mean() > needed)

        count = max([_FEWEST_FINALISTS, *filter(could_confirm, range(1, len(ranked) + 1))])
        return [trial.names for trial in ranked[:count]]

    def _measure(self, chosen: Sequence[Names], games: int, play: PlayTrials) -> list[PairTrial]:
        return [*map(PairTrial, chosen, self._play([*map(self._hands, chosen)], games, play))]

    def _play(
        self, hands: Sequence[Sequence[Hand]], games: int, play: PlayTrials
    ) -> list[NDArray[Any]]:
        """Share new games among each pair's hands, and give each pair's `PairTrial.results`.

        All pairs meet the same luck, which helps to rank them. The hands of one pair do not: the
        two cards alone would often play the same game, whose luck would then count twice.
        """
        if not hands:
            return []
        seats, kinds = self._spec.players, len(hands[0])
        # Each hand takes each seat equally often.
        deals = seats * max(games // (len(hands) * kinds * seats), math.ceil(_FEWEST_DEALS / seats))
        firsts = [self._next_game + kind * deals for kind in range(kinds)]
        self._next_game += kinds * deals
        self._played += len(hands) * kinds * deals
        trials = [
            Trial(hand, range(first, first + deals))
            for each in hands
            for hand, first in zip(each, firsts, strict=True)
        ]
        return [*np.array(play(trials)).reshape(len(hands), kinds, deals, 2)]

    def _hands(self, pair: Names) -> list[Hand]:
        first, second = pair
        every: list[Hand] = [([first], [second]), ([second], [first]), ([*pair], []), ([], [*pair])]
        return every[: self._hand_count]

    def _dealable(self, chosen: Iterable[Names]) -> Iterable[Names]:
        """The pairs that the rules let one player start with. Two corporations are no such pair."""
        for pair in chosen:
            specs = (self._spec.dealing(*hand) for hand in self._hands(pair))
            if not any(any(self._game.review(spec)) for spec in specs):
                yield pair


def _deviation(trials: Sequence[PairTrial]) -> float:
    """The standard deviation of a game's result, pooled over the games with half of a pair."""
    halves = [half for trial in trials for half in trial.results[:2, :, 0]]
    squares = sum(len(half) * half.var() for half in halves)
    return math.sqrt(squares / max(1, sum(len(half) - 1 for half in halves)))
