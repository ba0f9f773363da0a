"""Which games to play: a number of them, or as many as some precision takes."""

import math
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from typing import NamedTuple

from martians_sim.batch.plan import MAX_GROUPS
from martians_sim.games.learning import SERIES, Rotation

_GAMES_ARE_NO_USE = 20
"""The design effect at which endless games would narrow an interval by a fortieth."""


class Margins(NamedTuple):
    """Half an interval's width, and what that would be for the luck of the games alone."""

    whole: float
    of_games: float


@dataclass
class Stop:
    ceiling: int
    precision: float | None
    rotation: Rotation | None
    rehearsal: int
    """About how many games could be played in the time that one group takes to learn."""
    reason: str = "games"
    """Why `spans` ended: "games", "precision" or "groups"."""

    def expected(self, played: int, margin: float) -> int:
        """The games to have played in all, given the margin after so many."""
        if self.precision is None:
            return self.ceiling
        # A margin falls with the root of the games. A little more saves another look.
        needed = math.ceil(1.02 * played * (margin / self.precision) ** 2)
        return played if margin <= self.precision else min(self.ceiling, needed)

    def spans(self, first_look: int, margins: Callable[[], Margins]) -> Iterator[range]:
        """Game numbers. `margins` must be of all the spans that have been yielded."""
        if self.precision is None:
            yield range(1, self.ceiling + 1)
            return
        played = [min(self.ceiling, first_look)]  # in each series of game numbers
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
            elif design_effect > 1:  # in steps, to look again at which would help
                wanted = min(
                    max(wanted, first_look // 4), played[series], self.ceiling - sum(played)
                )
            first = series * SERIES + played[series] + 1
            played[series] += wanted
            yield range(first, first + wanted)
        self.reason = "precision"

    def _next_series(self, played: list[int], design_effect: float) -> int | None:
        """A new one brings new groups. None if only those could help, and there can be no more."""
        if self.rotation is None or design_effect == 1:  # it has learned nothing
            return 0
        groups, shortest = self.rotation.size * len(played), played.index(min(played))
        has_room = self.rotation.is_fixed or 2 * played[shortest] <= SERIES
        if self.rotation.is_fixed or groups + self.rotation.size > MAX_GROUPS:
            return shortest if has_room and design_effect < _GAMES_ARE_NO_USE else None
        # Twice the games halve only their own part of the variance. Twice the groups halve all of
        # it, but must rehearse as well as play. This is where both gain as much for their time.
        games_help = design_effect < 1 + self.rehearsal * groups / sum(played)
        return shortest if has_room and games_help else len(played)
