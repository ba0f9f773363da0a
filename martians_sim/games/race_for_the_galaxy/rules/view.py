"""What a player can see, and the decisions that a strategy must make."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from enum import StrEnum
from typing import NamedTuple, Protocol

from martians_sim.games.race_for_the_galaxy.rules.cards import Card
from martians_sim.games.race_for_the_galaxy.rules.tableau import Tableau
from martians_sim.games.race_for_the_galaxy.scenario.model import Rules
from martians_sim.games.race_for_the_galaxy.scenario.powers import Consume


class Action(StrEnum):
    """The seven action cards (RG-1)."""

    DEEP = "Explore +5"
    BROAD = "Explore +1/+1"
    DEVELOP = "Develop"
    SETTLE = "Settle"
    TRADE = "Consume-Trade"
    DOUBLE = "Consume ×2"
    PRODUCE = "Produce"


class IllegalMoveError(Exception):
    """A strategy broke a rule. No scenario can cause this."""


class Rival(NamedTuple):
    """What anyone can see of a player."""

    tableau: Tableau
    goods: tuple[Card, ...]
    hand: int
    chips: int
    action: Action | None


@dataclass(slots=True, eq=False)
class Empire:
    """One player, and all that the player knows. Nothing hidden can be reached from here."""

    seat: int
    rules: Rules
    tableau: Tableau = field(default_factory=Tableau)
    hand: list[Card] = field(default_factory=list)
    goods: list[Card] = field(default_factory=list)
    """The worlds that hold a good. Nobody sees which card it is."""
    placed: list[Card] = field(default_factory=list)
    """The cards placed from the hand, including any that have since left the tableau."""
    chips: int = 0
    action: Action | None = None
    """The action that the player last revealed."""
    round: int = 0
    pool: int = 0
    rivals: Sequence[Rival] = ()
    """The opponents, like `pool`, as they were before anyone made the current choice (RG-7)."""


class Placement(NamedTuple):
    card: Card
    payment: Sequence[Card] = ()
    spent: Sequence[Card] = ()
    """Cards discarded from the tableau for their Settle power."""


class Use(NamedTuple):
    """A Consume power, and the worlds whose goods it takes."""

    power: Consume
    goods: Sequence[Card]


class Strategy(Protocol):
    """Makes the decisions of the one `Empire` that it was created with."""

    def action(self) -> Action: ...

    def worst(self, cards: Sequence[Card], count: int) -> Sequence[Card]:
        """The `count` cards to discard, out of the hand or of the cards just seen."""

    def placement(self, worlds: bool) -> Placement | None:
        """The world, or if `worlds` is false the development, to place. None passes."""

    def sale(self) -> Card:
        """The world whose good the Trade bonus sells."""

    def use(self, usable: Sequence[Consume]) -> Use:
        """The next Consume power."""

    def cashed(self, most: int) -> Sequence[Card]:
        """Hand cards to discard for 1 VP each."""

    def windfall(self, empty: Sequence[Card]) -> Card:
        """The one of these worlds that gets a good."""
