"""The cards that a player has placed, and what they add up to."""

from collections import defaultdict
from collections.abc import Iterable

from martians_sim.games.race_for_the_galaxy.rules.cards import Card
from martians_sim.games.race_for_the_galaxy.scenario.powers import Consume


class Tableau:
    """Immutable, so that a phase can use the tableau as it was when the phase began (RG-6)."""

    def __init__(self, cards: Iterable[Card] = ()) -> None:
        self.cards: tuple[Card, ...] = ()
        self.powers: defaultdict[str, int] = defaultdict(int)
        self.consumers: tuple[Consume, ...] = ()
        self.production: tuple[Card, ...] = ()
        self.windfalls: tuple[Card, ...] = ()
        self.scorers: tuple[Card, ...] = ()
        self.producers: tuple[Card, ...] = ()
        """The cards with a Produce power."""
        self.names: frozenset[str] = frozenset()
        for card in cards:
            self._add(card)

    def plus(self, card: Card) -> "Tableau":
        """The tableau with one more card. Strategies try many, so it is not built afresh."""
        larger = object.__new__(Tableau)
        larger.cards, larger.names, larger.powers = self.cards, self.names, self.powers.copy()
        larger.production, larger.windfalls = self.production, self.windfalls
        larger.consumers, larger.producers = self.consumers, self.producers
        larger.scorers = self.scorers
        larger._add(card)
        return larger

    def _add(self, card: Card) -> None:
        self.cards += (card,)
        self.names |= {card.name}
        for key, amount in card.powers.items():
            self.powers[key] += amount
        self.consumers += card.consumers
        if card.design.production:
            self.production += (card,)
        elif card.kind:
            self.windfalls += (card,)
        if "produce" in card.groups:
            self.producers += (card,)
        if card.is_scorer:
            self.scorers += (card,)

    def total(self, keys: Iterable[str]) -> int:
        total, powers = 0, self.powers
        for key in keys:
            total += powers[key]
        return total

    def having(self, key: str) -> list[Card]:
        """The cards with a power."""
        return [card for card in self.cards if key in card.powers] if self.powers[key] else []
