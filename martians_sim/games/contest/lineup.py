"""Which strategy plays each seat: `--crew all`, one strategy, or one against others."""

from collections.abc import Iterable
from dataclasses import dataclass
from itertools import cycle, islice
from typing import Any

from martians_sim.errors import CrewError
from martians_sim.games.contest.deal import Luck
from martians_sim.games.contest.spec import ContestSpec
from martians_sim.words import listed, spelt, suggestion

ALL, RANDOM = "all", "random"


@dataclass(frozen=True)
class Lineup:
    """The strategies of a batch. The test player rotates through the seats, to cancel seat bias."""

    tested: str | None
    """The test player's strategy, or None if it is drawn like the others'."""
    pool: tuple[str, ...]
    """The strategies that the other seats draw from."""

    @classmethod
    def named(cls, crew: Any, strategies: Iterable[str], players: int) -> "Lineup":
        """Parse `all`, `a`, or `a,b,c`, which means a against opponents drawn from b and c."""
        valid = [ALL, *strategies]
        if not isinstance(crew, str):
            raise CrewError(f"This game takes no crew in Python. {suggestion('', valid)}")
        names = []
        for typed in _split(crew):
            if (name := spelt(typed, valid)) is None:
                raise CrewError(f'"{typed}" is no strategy here. {suggestion(typed, valid)}')
            names.append(name)
        every = [name for name in strategies if name != RANDOM]
        first, *rivals = names
        if not rivals:
            return cls(None, tuple(every if first == ALL else names))
        if first == ALL:
            raise CrewError(f'Name the test player\'s strategy first, as in "{every[0]},all".')
        if players == 1:
            raise CrewError(f'A solo game has no rivals: name one strategy, such as "{first}".')
        return cls(first, tuple(n for r in rivals for n in (every if r == ALL else [r])))

    @staticmethod
    def words(crew: str) -> str:
        first, *rivals = _split(crew)
        if rivals:
            return f"{first} against {listed(rivals, 'or')}"
        return "all strategies" if spelt(first, [ALL]) else f"{first} strategy"

    def has_test_player(self, spec: ContestSpec) -> bool:
        """Whether the test player plays alone or differs from the others in strategy or cards."""
        return bool(self.tested or spec.tested_cards or spec.players == 1)

    def seated(self, luck: Luck, players: int, test_seat: int) -> list[str]:
        """Each seat's strategy. None is drawn twice before each has been drawn once."""
        stream = luck.stream("line-up")
        order = stream.sample(self.pool, len(self.pool))
        seats = list(islice(cycle(order), players - bool(self.tested)))
        stream.shuffle(seats)
        if self.tested:
            seats.insert(test_seat, self.tested)
        return seats


def _split(crew: str) -> list[str]:
    return [name.strip() for name in crew.split(",")]
