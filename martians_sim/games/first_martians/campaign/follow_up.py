"""The further games that say why a campaign goes as it does.

They play each mission by itself, play it again without one carried thing at a time, and ask of
lost campaigns how long they had been hopeless.
"""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import replace
from typing import Any

import numpy as np
from numpy.typing import NDArray

from martians_sim.compiled.jit import Indexes
from martians_sim.compiled.luck import key_of
from martians_sim.games.first_martians.campaign.advice import best_arrivals
from martians_sim.games.first_martians.campaign.series import Carried, Seats, Series
from martians_sim.games.first_martians.grouping import Grouping
from martians_sim.games.follow_up import PlayTrials, Trial
from martians_sim.games.learning import Rotation
from martians_sim.games.protocol import Chunk, Tallies

COPIES, HOPELESS = 40, 0
"""A campaign is already lost if, played on so many times with fresh luck, it wins no more."""
_ALONE, _SCREENED, _CONFIRMED, _EXAMINED = 4096, 192, 2048, 512  # campaigns
_SHORTLIST = 3  # things for each mission
_COPIES_AT_ONCE = 8

Pairs = Sequence[Sequence[Any]]
"""Each is a mission's index and a figure's name."""


def differences(series: Series, seats: Seats, seed: int, numbers: Indexes, pairs: Pairs) -> Any:
    """By campaign and pair: what the thing did to the first try: 1, 0 or -1; or 2 if unplayed.

    A thing that is there or not is tried both ways. Any other is set against the mission's own
    set-up. Both games have the same luck.
    """
    carried, changes = series.begun(numbers), np.full((len(numbers), len(pairs)), 2)
    for mission, try_, rows, _, won in series.play(carried, seats, seed):
        if try_ > series.tries(mission).start:
            continue
        for index, name in ((n, name) for n, (each, name) in enumerate(pairs) if each == mission):
            other, without, sign = (
                carried.copies(rows),
                series.outline.figures[name],
                np.ones(1, int),
            )
            if series.outline.is_yes_or_no(name):
                levels = other.games.column("quantities")[:, series.union.numbers[name]]
                sign, without, levels[:] = 2 * levels - 1, set(), 1 - levels
                series.stand(other.games)
            cohort = series.dealt(mission, other, np.arange(len(rows)), seed, try_, without)
            changes[rows, index] = sign * (1 * won - series.wins(mission, cohort, seats[mission]()))
    return changes


def turning_points(
    series: Series, seats: Seats, seed: int, numbers: Indexes, copies: int, hopeless: int
) -> tuple[Indexes, Indexes]:
    """By campaign: the last mission, from 1, that it began with hope, or -1 if it was won; and the
    missions that it began after that."""
    carried, won = series.begun(numbers), np.ones(len(numbers), bool)
    starts: dict[int, tuple[Indexes, Carried]] = {}
    for attempt in series.play(carried, seats, seed):
        starts.setdefault(attempt.mission, (attempt.rows, carried.copies(attempt.rows)))
        won[attempt.rows] = attempt.won
    decided, in_vain = -1 * won, np.zeros(len(numbers), int)
    for mission, (rows, start) in reversed(starts.items()):
        left, wins = np.flatnonzero(decided[rows] == 0), np.zeros(len(rows), int)
        for done in range(0, copies, _COPIES_AT_ONCE):
            if len(left := left[wins[left] <= hopeless]):
                tries = min(_COPIES_AT_ONCE, copies - done)
                again = _copies(start, left, range(done, done + tries))
                ends = series.are_won(again, seats, key_of(seed, "again"), mission)
                wins[left] += ends.reshape(-1, tries).sum(axis=1)
        decided[rows[wins > hopeless]] = mission + 1
        in_vain[rows] += (decided[rows] == 0) & (mission > series.campaign.first)
    return decided, in_vain


def _copies(carried: Carried, rows: Indexes, copies: range) -> Carried:
    again = carried.copies(np.repeat(rows, len(copies)))
    return replace(again, luck=again.luck + (np.tile(copies, len(rows)) << 32))


class CampaignFollowUp:
    """A slow crew plays only a `share` of the usual games."""

    def __init__(self, series: Series, rotation: Rotation | None, share: float) -> None:
        self._series, self._rotation, self._share = series, rotation, min(1.0, share)

    def observe(self, chunk: Chunk) -> None:
        pass

    def _games(self, usual: int, batch: int) -> range:
        return range(1, 1 + min(batch, max(1, round(usual * self._share))))

    def budget(self, games: int) -> int:
        sizes = (_ALONE, _SCREENED, _CONFIRMED, _EXAMINED)
        return sum(len(self._games(usual, games)) for usual in sizes)

    def conclude(self, batch: Tallies, play: PlayTrials) -> Tallies:
        alone, examined, fresh = (
            self._games(n, batch.games) for n in (_ALONE, _EXAMINED, _CONFIRMED)
        )
        # The screening takes other games than the confirmation, or it would flatter those it picks.
        pairs, screened = [*self._pairs()], self._games(_SCREENED, batch.games)
        screening = Trial(["carried", pairs], range(fresh.stop, fresh.stop + len(screened)))
        wins, in_vain, changes = map(
            np.array, play([Trial(["alone"], alone), Trial(["hope"], examined), screening])
        )
        pairs = self._shortlisted(pairs, changes)
        changes = np.array(play([Trial(["carried", pairs], fresh)])[0])
        found = self._counted(batch, {f"alone: {n}": each for n, each in enumerate(wins.T)}, 2)
        found += self._counted(batch, {"in_vain": in_vain}, len(self._series.missions))
        effects = {
            f"effect: {n}: {name}": 1 + c for (n, name), c in zip(pairs, changes.T, strict=True)
        }
        return found + self._counted(batch, effects, 4)

    def _pairs(self) -> Iterator[tuple[int, str]]:
        """Without what no crew can have by then, since its worth would tell a designer nothing."""
        series, outline = self._series, self._series.outline
        first, bounds = series.campaign.first, best_arrivals(outline)
        for mission in range(first, len(series.missions)):
            known = series.known(mission, (1 << mission) - (1 << first))
            for name, things in outline.figures.items():
                is_possible = not outline.is_yes_or_no(name) or bounds[mission].get(name, 1)
                if things & known and is_possible:
                    yield mission, name

    def _shortlisted(
        self, pairs: list[tuple[int, str]], changes: NDArray[Any]
    ) -> list[tuple[int, str]]:
        sizes, best = (
            np.abs((changes * (changes < 2)).sum(axis=0)),
            defaultdict[int, list[Any]](list),
        )
        for index in np.argsort(-sizes, kind="stable"):
            best[pairs[index][0]] += [pairs[index]] * bool(sizes[index])
        return sorted(pair for each in best.values() for pair in each[:_SHORTLIST])

    def _counted(self, batch: Tallies, values: dict[str, NDArray[Any]], length: int) -> Tallies:
        """Histograms of figures of the first games, by group, as tallies with no games or wins."""
        found = Tallies()
        for name, each in values.items():
            numbers = np.arange(1, len(each) + 1)
            groups = Grouping(self._rotation.group_of(numbers) if self._rotation else 0 * numbers)
            counted = groups.tallies(numbers < 0, {name: groups.count(each, length)})
            kept = {
                n: Tallies(counts=g.counts) for n, g in counted.groups.items() if n in batch.groups
            }
            found += Tallies(counts=counted.counts, groups=kept)
        return found
