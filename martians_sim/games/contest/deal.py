"""One game of a contest: what it starts from, and what it must say at its end."""

from collections.abc import Callable, Collection, Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from hashlib import blake2b
from random import Random
from typing import Any, TypeVar

from martians_sim.games.scoresheet import Score, leaders

T = TypeVar("T")

Places = Mapping[str, int | Sequence[str]]
"""Where the pieces of one kind are: in each place, their number or their names."""


class Luck:
    """Chance that is keyed by what it is for, so that a game depends on no other."""

    def __init__(self, seed: int, game: int) -> None:
        self._key = f"{seed} {game}"

    def stream(self, purpose: str) -> Random:
        """Rolls for one purpose, such as the map or one seat's random choices."""
        return Random(f"{self._key} {purpose}")

    def shuffled(self, things: Iterable[T], purpose: str, label: Callable[[T], bytes]) -> list[T]:
        """In an order that follows from each one's label, such as a card's name and copy.

        Adding a card leaves the others' order alone, so two variants meet much the same deck.
        """
        salt = f"{self._key} {purpose} ".encode()
        return sorted(things, key=lambda thing: blake2b(salt + label(thing)).digest())


@dataclass
class Chronicle:
    """A game as it is told."""

    log: list[str] = field(default_factory=list)
    rounds: list[dict[str, Any]] = field(default_factory=list)

    def say(self, line: str = "") -> None:
        self.log.append(line)

    def take_stock(self, number: int, pieces: Mapping[str, Places], **state: Any) -> None:
        """Note the state, as JSON, after set-up (round 0) and at each round's end.

        `pieces` says where every card, tile or chip is. Each kind must always add up to the same.
        """
        self.rounds.append({"round": number, **state, "pieces": pieces})


@dataclass(frozen=True)
class Deal:
    luck: Luck
    strategies: Sequence[str]
    """By seat."""
    test_seat: int
    """The seat, from 0, that is dealt the scenario's `test_cards`."""
    is_specimen: bool = False
    """True for a batch's first game, which may leave a picture of itself in `Outcome.counts`."""
    chronicle: Chronicle | None = None
    """Only a replay has one. A game must go the same way with it and without."""


@dataclass(frozen=True)
class Standing:
    """One seat at the game's end."""

    score: Score
    origin: str | None = None
    """Its corporation or start world."""
    dealt: Collection[str] = ()
    """The cards that came to it off the shuffled deck, a name for each copy.

    A card's worth is measured from these, so they must come before any choice among them. Where
    seats draw unequally, stop at the first reshuffle: it brings back the weaker cards.
    """
    played: Collection[str] = ()


@dataclass(frozen=True)
class Outcome:
    standings: Sequence[Standing]
    rounds: int
    ending: str
    """One of the contest's `endings`."""
    has_winner: bool = True
    """False for a solo game that is lost, and for one that the rules leave undecided."""
    figures: Mapping[str, int] = field(default_factory=dict)
    """Further columns for the table of games. Every game gives the same keys."""
    counts: Mapping[str, Any] = field(default_factory=dict)
    """Whole numbers, or nested lists of one shape for each key, to add up over the batch."""


Dealer = Callable[[Deal], Outcome]


class Played:
    def __init__(self, number: int, deal: Deal, outcome: Outcome) -> None:
        self.number, self.deal, self.outcome = number, deal, outcome
        self.seats: list[tuple[str, Standing]] = list(
            zip(deal.strategies, outcome.standings, strict=True)
        )
        scores = [standing.score for standing in outcome.standings]
        self.totals = [score.total for score in scores]
        self.winners = leaders(scores) if outcome.has_winner else []
        # A shared win is counted for one sharer, by lot, so that win shares add up to one.
        self.winner = next(iter(self.winners), None)
        if len(self.winners) > 1:
            self.winner = deal.luck.stream("lot").choice(self.winners)

    @property
    def won(self) -> bool:
        """Whether the test player did."""
        return self.winner == self.deal.test_seat

    @property
    def lead(self) -> int:
        """The test player's points over its best rival's."""
        rivals = self.totals.copy()
        own = rivals.pop(self.deal.test_seat)
        return own - max(rivals, default=own)
