"""What pairs of cards are worth: the tallies of their trials, and the estimates from those."""

import json
from collections.abc import Iterable
from dataclasses import astuple, dataclass, replace
from typing import Any

import numpy as np
from numpy.typing import NDArray

from martians_sim.estimates import Z95, Estimate, average, bonferroni_z, share, t_quantile
from martians_sim.games.contest.spec import ContestSpec
from martians_sim.games.contest.tally import SCALE
from martians_sim.games.protocol import Tallies
from martians_sim.words import canonical

FEWEST_GAMES = 300
"""A smaller batch is followed by no search, as it could confirm nothing."""
HANDS = ("first_alone", "second_alone", "together")
_PAIR, _SEARCH = "pair/", "pair search"
_THOUSANDTHS = 1000

Names = tuple[str, str]


@dataclass(frozen=True)
class PairTrial:
    names: Names
    results: NDArray[np.int64]
    """By hand and game: the test player's advantage, and whether it won.

    The hands are `HANDS` and then, unless its advantage is known to be 0, neither card.
    """

    @property
    def worths(self) -> NDArray[np.int64]:
        """By hand and game, the advantage over being dealt neither card."""
        advantages = self.results[..., 0]
        worths: NDArray[np.int64] = advantages[:3] - advantages[3:].sum(axis=0)
        return worths

    @property
    def gains(self) -> NDArray[np.int64]:
        """By game, what both cards are worth beyond the sum of each alone."""
        first, second, together = self.worths
        gains: NDArray[np.int64] = together - first - second
        return gains


@dataclass(frozen=True)
class SearchFacts:
    screened: int
    tried: int
    """The pairs that were dealt in trials, besides two test cards."""
    games: int
    threshold: float
    """What a pair must clearly add to be named."""


def tally(trials: Iterable[PairTrial], facts: SearchFacts) -> Tallies:
    counts = {_SEARCH: [*astuple(facts)[:-1], round(_THOUSANDTHS * facts.threshold)]}
    for trial in trials:
        wins = [*trial.results[:3, :, 1].sum(axis=1), 0]
        rows = zip((*trial.worths, trial.gains), wins, strict=True)
        key = _PAIR + json.dumps(trial.names)
        counts[key] = [(len(each), each.sum(), each @ each, won) for each, won in rows]
    return Tallies(counts={key: np.array(each, np.int64) for key, each in counts.items()})


def search_facts(tallies: Tallies) -> SearchFacts | None:
    if _SEARCH not in tallies.counts:
        return None
    screened, tried, games, threshold = tallies.counts[_SEARCH].tolist()
    return SearchFacts(screened, tried, games, threshold / _THOUSANDTHS)


@dataclass(frozen=True)
class Pair:
    names: Names
    gain: Estimate
    """What both are worth beyond the sum of each alone. It allows for the other finalists."""
    worths: tuple[Estimate, ...]
    """For each of `HANDS`."""
    win_rates: tuple[Estimate, ...]
    stands_out: bool
    is_tested: bool
    """Whether these are the scenario's two `test_cards`."""

    def to_json(self) -> dict[str, Any]:
        estimates = zip(ESTIMATES, (self.gain, *self.worths, *self.win_rates), strict=True)
        return {"cards": [*self.names], **{key: each.to_json() for key, each in estimates}}


ESTIMATES = ("worth", *HANDS, *(f"wins_{hand}" for hand in HANDS))
"""The keys of a pair's estimates in JSON."""


def measured_pairs(spec: ContestSpec, tallies: Tallies) -> list[Pair]:
    """The finalists and any two test cards, from the highest gain down."""
    if not (facts := search_facts(tallies)):
        return []
    counts = {key: each.tolist() for key, each in tallies.counts.items() if key.startswith(_PAIR)}
    tested = {*map(canonical, spec.tested_cards)}

    def mean(row: list[int], z: float, solo_limit: int) -> Estimate:
        games, total, squares, _ = row
        found = average(total / SCALE, squares / SCALE**2, games, 1, t_quantile(z, games - 1))
        return found.within(-solo_limit, solo_limit) if spec.players == 1 else found

    found = []
    for key, (*hands, gains) in counts.items():
        first, second = json.loads(key.removeprefix(_PAIR))
        gain = mean(gains, bonferroni_z(len(counts)), 2)
        pair = Pair(
            names=(first, second),
            gain=gain,
            worths=tuple(mean(row, Z95, 1) for row in hands),
            win_rates=tuple(share(wins, games) for games, _, _, wins in hands),
            stands_out=gain.low > facts.threshold,
            is_tested=spec.tests_a_pair and tested == {canonical(first), canonical(second)},
        )
        if pair.is_tested:  # the batch dealt both in many more games
            pair = replace(pair, win_rates=(*pair.win_rates[:2], tallies.win_rate))
        found.append(pair)
    return sorted(found, key=lambda pair: -pair.gain.value)
