"""One game in progress: the public state, the hidden cards, and each seat's strategy."""

from __future__ import annotations

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from typing import Protocol, TypeVar

from martians_sim.games.contest.deal import GameLog, Luck
from martians_sim.games.terraforming_mars.rules.cards import Card, Step, Steps
from martians_sim.games.terraforming_mars.rules.rulebook import Rulebook
from martians_sim.games.terraforming_mars.rules.state import Played, Player, State, View
from martians_sim.words import listed

T = TypeVar("T")


class RuleError(Exception):
    """A strategy chose what the rules forbid."""


@dataclass(frozen=True)
class Offer:
    """What a player is dealt at set-up (TM-2)."""

    corporations: list[Card]
    projects: list[Card]
    preludes: list[Card]


class Move(Protocol):
    def fault(self, view: View) -> str:
        """Why the move is illegal, or "" if it is legal."""

    def carry_out(self, table: Table, player: Player) -> None: ...


class Strategy(Protocol):
    """Makes every decision for one seat in one game."""

    def corporation(self, view: View, offer: Offer) -> Card: ...

    def preludes(self, view: View, dealt: Sequence[Card], count: int) -> list[Card]:
        """The preludes to keep, in the order in which to play them."""

    def buys(self, view: View, drawn: Sequence[Card], most: int) -> list[Card]: ...

    def move(self, view: View) -> Move | None:
        """The next move. None ends the turn, or passes if no move has been made in it."""

    def option(self, view: View, options: Sequence[Steps], source: Played) -> Steps: ...

    def site(self, view: View, tile: int, legal: int) -> int: ...

    def victim(self, view: View, step: Step, players: Sequence[Player | None]) -> Player | None: ...

    def holder(self, view: View, step: Step, cards: Sequence[Played | None]) -> Played | None:
        """The card to add resources to, or to take them from."""

    def plants_at_end(self, view: View) -> bool:
        """Whether to make one more final greenery (TM-23)."""


def one_from(choice: T, allowed: Sequence[T], rule: str) -> T:
    if choice not in allowed:
        raise RuleError(f"That choice was not on offer. [{rule}]")
    return choice


def some_from(cards: list[Card], allowed: Sequence[Card], counts: range, rule: str) -> list[Card]:
    if len(cards) not in counts or len(set(cards) & set(allowed)) != len(cards):
        raise RuleError(f"Those cards cannot be kept. [{rule}]")
    return cards


class Deck:
    def __init__(self, cards: Iterable[Card], luck: Luck, name: str) -> None:
        self._luck, self._name, self._shuffles = luck, name, 0
        self.pile = self._shuffled(cards)
        """The top card is the last."""
        self.discards: list[Card] = []

    def _shuffled(self, cards: Iterable[Card]) -> list[Card]:
        self._shuffles += 1
        return self._luck.shuffled(cards, f"{self._name} {self._shuffles}", Card.label)

    def draw(self, count: int) -> list[Card]:
        """Reshuffles when empty (TM-5), and gives fewer once the discards are gone too (TM-28)."""
        drawn: list[Card] = []
        while len(drawn) < count and (self.pile or self.discards):
            if not self.pile:
                self.pile, self.discards = self._shuffled(self.discards), []
            drawn.append(self.pile.pop())
        return drawn


class Table:
    def __init__(
        self,
        book: Rulebook,
        strategies: Sequence[Strategy],
        luck: Luck,
        game_log: GameLog | None = None,
    ) -> None:
        self.book, self.strategies, self.game_log = book, strategies, game_log
        self.state = State.opening(book)
        self.views = [View(self.state, player, []) for player in self.state.players]
        self.projects, self.preludes, self.corporations = (
            Deck((card for card in cards if card not in book.tested_cards), luck, name)
            for name, cards in (
                ("projects", book.projects),
                ("preludes", book.preludes),
                ("corporations", book.corporations),
            )
        )
        self.dealt: list[list[Card]] = [[] for _ in self.views]
        """The cards that each seat was dealt at set-up and in research phases."""
        self.maxed_in: dict[int, int] = {}
        """The generation in which each parameter reached its goal."""

    def seat(self, player: Player) -> tuple[Strategy, View]:
        return self.strategies[player.seat], self.views[player.seat]

    def to_carry_out(self, steps: Sequence[Step]) -> Sequence[Step]:
        """All of them. A strategy's own table prices them here, and keeps back some."""
        return steps

    def tell(self, depth: int, template: str, *parts: object) -> None:
        """Add a line to the replay, if there is one. Other games skip the cost of formatting."""
        if self.game_log:
            words = (listed(p) or "nothing" if isinstance(p, list) else p for p in parts)
            self.game_log.say("  " * depth + template.format(*words))
