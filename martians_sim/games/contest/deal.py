"""The input (`Deal`) and the result (`Outcome`) of one game of a contest."""

from collections.abc import Callable, Collection, Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from hashlib import blake2b
from random import Random
from typing import Any, TypeVar

from martians_sim.games.scoresheet import Score, leaders

T = TypeVar("T")

Places = Mapping[str, int | Sequence[str]]
"""For one kind of piece, the number or the names of the pieces in each place."""


class Luck:
    """One game's randomness, seeded by the batch's seed, the game's number and a purpose."""

    def __init__(self, seed: int, game: int) -> None:
        self._key = f"{seed} {game}"

    def stream(self, purpose: str) -> Random:
        """A separate generator for one purpose, such as the map or one seat's choices."""
        return Random(f"{self._key} {purpose}")

    def shuffled(self, things: Iterable[T], purpose: str, label: Callable[[T], bytes]) -> list[T]:
        """Shuffle by sorting on a hash of each item's label, such as a card's name and copy.

        Adding a card keeps the others in order, so two variants of a scenario get similar decks.
        """
        salt = f"{self._key} {purpose} ".encode()
        return sorted(things, key=lambda thing: blake2b(salt + label(thing)).digest())


@dataclass
class GameLog:
    """The record of a replayed game: lines of text, and the state after each round."""

    log: list[str] = field(default_factory=list)
    rounds: list[dict[str, Any]] = field(default_factory=list)

    def say(self, line: str = "") -> None:
        self.log.append(line)

    def record_state(self, number: int, pieces: Mapping[str, Places], **state: Any) -> None:
        """Record the state, as JSON, after set-up (round 0) or at the end of a round.

        `pieces` says where every card, tile or chip is. The total of each kind must never change.
        """
        self.rounds.append({"round": number, **state, "pieces": pieces})


@dataclass(frozen=True)
class Deal:
    luck: Luck
    strategies: Sequence[str]
    """The name of each seat's strategy."""
    test_seat: int
    """The seat, from 0, that is dealt the scenario's `test_cards`."""
    is_first_game: bool = False
    """True for a batch's first game, which may store its final map in `Outcome.counts`."""
    game_log: GameLog | None = None
    """Set only in a replay. It must not affect how the game is played."""


@dataclass(frozen=True)
class Standing:
    """One player's result at the end of a game."""

    score: Score
    origin: str | None = None
    """The player's corporation, start world or faction."""
    dealt: Collection[str] = ()
    """The names of the cards that the player got from the shuffled deck, one for each copy.

    Card worth is measured from these, so include the cards that the player did not keep. If players
    draw different numbers of cards, stop at the first reshuffle, as the discards are weaker.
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
    """Integers, or nested lists of them with a fixed shape, to be summed over the batch."""


Dealer = Callable[[Deal], Outcome]


class PlayedGame:
    """A finished game, with its totals and its winner."""

    def __init__(self, number: int, deal: Deal, outcome: Outcome) -> None:
        self.number, self.deal, self.outcome = number, deal, outcome
        self.seats: list[tuple[str, Standing]] = list(
            zip(deal.strategies, outcome.standings, strict=True)
        )
        scores = [standing.score for standing in outcome.standings]
        self.totals = [score.total for score in scores]
        self.winners = leaders(scores) if outcome.has_winner else []
        # A shared win goes to one of the tied players at random, so win shares add up to one.
        self.winner = next(iter(self.winners), None)
        if len(self.winners) > 1:
            self.winner = deal.luck.stream("lot").choice(self.winners)

    @property
    def won(self) -> bool:
        """Whether the test player won."""
        return self.winner == self.deal.test_seat

    @property
    def lead(self) -> int:
        """The test player's points minus those of its best opponent."""
        rivals = self.totals.copy()
        own = rivals.pop(self.deal.test_seat)
        return own - max(rivals, default=own)
