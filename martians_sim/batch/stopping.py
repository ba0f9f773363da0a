"""The stopping rule: play a fixed number of games, or until some precision is reached."""

import math
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from typing import NamedTuple

from martians_sim.batch.plan import MAX_GROUPS
from martians_sim.games.learning import SERIES, Rotation

_MAX_DESIGN_EFFECT = 20
"""From this design effect on, infinitely many games would narrow an interval by only 1/40."""


class Margins(NamedTuple):
    """An interval's half-width, and what it would be without the variance between groups."""

    whole: float
    of_games: float


@dataclass
class StoppingRule:
    ceiling: int
    precision: float | None
    rotation: Rotation | None
    rehearsal: int
    """About how many games could be played in the time that one group takes to learn."""
    reason: str = "games"
    """Why `spans` ended: "games", "precision" or "groups"."""

    def expected(self, played: int, margin: float) -> int:
        """An estimate of the total games needed, from the margin after `played` games."""
        if self.precision is None:
            return self.ceiling
        # A margin shrinks with the square root of the games. The extra 2% often saves a step.
        needed = math.ceil(1.02 * played * (margin / self.precision) ** 2)
        return played if margin <= self.precision else min(self.ceiling, needed)

    def spans(self, first_batch: int, margins: Callable[[], Margins]) -> Iterator[range]:
        """Ranges of game numbers to play. `margins` must cover every range yielded so far."""
        if self.precision is None:
            yield range(1, self.ceiling + 1)
            return
        played = [min(self.ceiling, first_batch)]  # in each series of game numbers
        yield range(1, played[0] + 1)
        while (now := margins()).whole > self.precision:
            if not (wanted := self.expected(sum(played), now.whole) - sum(played)):
                return
            design_effect = (now.whole / now.of_games) ** 2
            if (series := self._next_series(played, design_effect)) is None:
                self.reason = "groups"
                return
            if series == len(played):
                played.append(0)
                wanted = min(played[0], self.ceiling - sum(played))
            elif design_effect > 1:  # in steps, since new groups may soon help more
                wanted = min(
                    max(wanted, first_batch // 4), played[series], self.ceiling - sum(played)
                )
            first = series * SERIES + played[series] + 1
            played[series] += wanted
            yield range(first, first + wanted)
        self.reason = "precision"

    def _next_series(self, played: list[int], design_effect: float) -> int | None:
        """The index of the series of games to extend, or a new index to bring in new groups.

        None if only new groups could help, and there can be no more.
        """
        if self.rotation is None or design_effect == 1:  # it has learned nothing
            return 0
        groups, shortest = self.rotation.size * len(played), played.index(min(played))
        has_room = self.rotation.is_fixed or 2 * played[shortest] <= SERIES
        if self.rotation.is_fixed or groups + self.rotation.size > MAX_GROUPS:
            return shortest if has_room and design_effect < _MAX_DESIGN_EFFECT else None
        # Doubling the games halves only the variance within groups. Doubling the groups halves all
        # of it, but they must rehearse too. At this design effect both gain equally for their time.
        games_help = design_effect < 1 + self.rehearsal * groups / sum(played)
        return shortest if has_room and games_help else len(played)
