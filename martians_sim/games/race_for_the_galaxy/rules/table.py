"""One game in progress: the players, the pool, and the hidden piles of cards."""

from __future__ import annotations

from collections.abc import Sequence
from typing import Protocol

from martians_sim.games.contest.deal import Luck
from martians_sim.games.race_for_the_galaxy.rules.cards import Card, label_of
from martians_sim.games.race_for_the_galaxy.rules.view import (
    Empire,
    IllegalMoveError,
    Placement,
    Rival,
    Strategy,
    Use,
)
from martians_sim.games.race_for_the_galaxy.scenario.model import Rules


class Listener(Protocol):
    """Receives each event of a game, to write a replay."""

    def dealt(self) -> None: ...
    def picked(self) -> None: ...
    def phase(self, name: str) -> None: ...
    def reshuffled(self) -> None: ...
    def drew(self, empire: Empire, cards: Sequence[Card], why: str) -> None: ...
    def discarded(self, empire: Empire, cards: Sequence[Card], rule: str) -> None: ...
    def explored(self, empire: Empire, kept: Sequence[Card], left: Sequence[Card]) -> None: ...
    def passed(self, empire: Empire) -> None: ...
    def placed(self, empire: Empire, placement: Placement) -> None: ...
    def traded(self, empire: Empire, world: Card) -> None: ...
    def consumed(self, empire: Empire, use: Use, vp: int) -> None: ...
    def cashed(self, empire: Empire, cards: Sequence[Card]) -> None: ...
    def produced(self, empire: Empire, worlds: Sequence[Card], rule: str) -> None: ...
    def record_state(self) -> None: ...


class Table:
    def __init__(self, rules: Rules, players: int, luck: Luck) -> None:
        self.rules, self.luck = rules, luck
        self.empires = [Empire(seat, rules) for seat in range(players)]
        self.strategies: list[Strategy] = []
        self.narrator: Listener | None = None
        self.round = 0
        self.pool = rules.chips_per_player * players
        self.from_reserve = 0
        """VP that were paid after the pool ran out."""
        self.deck: list[Card] = []
        """The top card is the last."""
        self.discards: list[Card] = []
        self.face_down: dict[Card, Card] = {}
        """The face-down card that is each world's good."""
        self.offered: list[list[Card]] = [[] for _ in self.empires]
        """The cards that each seat has seen from the deck before the first reshuffle."""
        self._shuffles = 0

    def seats(self) -> list[tuple[Empire, Strategy]]:
        """Each player and its strategy, with its view of the others updated for a new choice."""
        faces = [
            Rival(each.tableau, tuple(each.goods), len(each.hand), each.chips, each.action)
            for each in self.empires
        ]
        for seat, empire in enumerate(self.empires):
            empire.rivals = faces[:seat] + faces[seat + 1 :]
            empire.round, empire.pool = self.round, self.pool
        return list(zip(self.empires, self.strategies, strict=True))

    def shuffle(self, cards: Sequence[Card]) -> None:
        self.deck = self.luck.shuffled(cards, f"deck {self._shuffles}", label_of)
        self._shuffles += 1

    def take(self, count: int) -> list[Card]:
        """Take cards from the deck, reshuffling if it is empty. There may be too few (RG-6)."""
        cards = []
        for _ in range(count):
            if not self.deck:
                if not self.discards:
                    break
                self.shuffle(self.discards)
                self.discards = []
                if self.narrator:
                    self.narrator.reshuffled()
            cards.append(self.deck.pop())
        return cards

    def show(self, empire: Empire, count: int) -> list[Card]:
        """Take cards that this player may look at."""
        unshuffled = len(self.deck) if self._shuffles == 1 else 0
        cards = self.take(count)
        self.offered[empire.seat] += cards[:unshuffled]
        return cards

    def draw(self, empire: Empire, count: int, why: str) -> None:
        if count:
            cards = self.show(empire, count)
            empire.hand += cards
            if self.narrator:
                self.narrator.drew(empire, cards, why)

    def discard(self, holding: list[Card], cards: Sequence[Card], count: int, rule: str) -> None:
        """Move exactly that many cards to the discards."""
        if len(cards) != count:
            raise IllegalMoveError(f"{count} cards are due, not {len(cards)}. [{rule}]")
        for card in cards:
            if card not in holding:
                raise IllegalMoveError(f"{card.name} is not there to discard. [{rule}]")
            holding.remove(card)
        self.discards += cards

    def add_good(self, empire: Empire, world: Card) -> bool:
        """Put a good on a world. Return False if no card is left to serve as one."""
        for card in self.take(1):
            self.face_down[world] = card
            empire.goods.append(world)
        return world in self.face_down

    def spend_good(self, empire: Empire, world: Card) -> None:
        if world not in empire.goods:
            raise IllegalMoveError(f"{world.name} holds no good. [RG-13]")
        empire.goods.remove(world)
        self.discards.append(self.face_down.pop(world))

    def award(self, empire: Empire, vp: int) -> None:
        """Give a player VP in full, even if the pool has too few (RG-18)."""
        from_pool = min(vp, self.pool)
        self.pool -= from_pool
        self.from_reserve += vp - from_pool
        empire.chips += vp
