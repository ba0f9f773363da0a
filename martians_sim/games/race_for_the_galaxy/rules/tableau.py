"""The cards that a player has placed, and what they add up to."""

from collections import defaultdict
from collections.abc import Iterable

from martians_sim.games.race_for_the_galaxy.rules.cards import Card
from martians_sim.games.race_for_the_galaxy.scenario.powers import Consume


class Tableau:
    """Immutable, so that a phase can use the tableau as it was when the phase began (RG-6)."""

    def __init__(self, cards: Iterable[Card] = ()) -> None:
        self.cards = tuple(cards)
        self.names = {card.name for card in self.cards}
        self.powers: defaultdict[str, int] = defaultdict(int)
        self.consumers: list[Consume] = []
        self.production: list[Card] = []
        self.windfalls: list[Card] = []
        self.scorers: list[Card] = []
        self.producers: list[Card] = []
        """The cards with a Produce power."""
        for card in self.cards:
            for key, amount in card.powers.items():
                self.powers[key] += amount
            self.consumers += card.consumers
            if card.kind:
                (self.production if card.design.production else self.windfalls).append(card)
            if "produce" in card.groups:
                self.producers.append(card)
            if card.is_scorer:
                self.scorers.append(card)

    def total(self, keys: Iterable[str]) -> int:
        total, powers = 0, self.powers
        for key in keys:
            total += powers[key]
        return total

    def having(self, key: str) -> list[Card]:
        """The cards with a power."""
        return [card for card in self.cards if key in card.powers] if self.powers[key] else []
