"""A whole scenario, with every layer applied."""

from typing import Annotated

from pydantic import Field

from martians_sim.files.schema import Name, TomlTable, Whole
from martians_sim.games.contest.spec import CardGameSpec
from martians_sim.games.race_for_the_galaxy.scenario.designs import Described, Design
from martians_sim.games.race_for_the_galaxy.scenario.powers import Amount

SEATS = range(2, 5)
MOST_CARDS = 1000
"""In the deck, counting copies."""

Count = Annotated[int, Whole(0, 1000)]


class Prices(TomlTable):
    """The cards that a good sells for (RG-14)."""

    novelty: Amount = 2
    rare: Amount = 3
    genes: Amount = 4
    alien: Amount = 5


class Rules(TomlTable):
    """The figures of the rules."""

    chips_per_player: Annotated[int, Whole(1, 100)] = 12
    """VP in the pool (RG-1)."""
    opening_cards: Amount = 6
    """Cards dealt at set-up (RG-3)."""
    opening_discards: Amount = 2
    """Those of them that are discarded (RG-3)."""
    preset_hands: bool = False
    """Whether each start world's `preset` replaces the deal (RG-3)."""
    hand_limit: Annotated[int, Whole(0, 30)] = 10
    """At the end of a round (RG-5)."""
    explore_see: Amount = 2
    """Cards that everyone sees in Explore (RG-8)."""
    explore_keep: Amount = 1
    """Cards that everyone keeps in Explore (RG-8)."""
    deep_see: Amount = 5
    """More cards seen for picking Explore +5 (RG-8)."""
    broad_see: Amount = 1
    """More cards seen for picking Explore +1/+1 (RG-8)."""
    broad_keep: Amount = 1
    """More cards kept for picking Explore +1/+1 (RG-8)."""
    develop_discount: Amount = 1
    """For picking Develop (RG-9)."""
    settle_draw: Amount = 1
    """Cards after placing a world, for picking Settle (RG-11)."""
    prices: Prices = Field(default_factory=Prices)
    consume_multiplier: Annotated[int, Whole(1, 5)] = 2
    """On VP from goods, for picking Consume ×2 (RG-14)."""
    produce_windfalls: Amount = 1
    """Windfall worlds filled for picking Produce (RG-17)."""
    tableau_to_end: Annotated[int, Whole(2, 30)] = 12
    """The size of tableau that ends the game (RG-18)."""
    max_rounds: Annotated[int, Whole(1, 100)] = 30
    """A simulated game stops after this round (RG-20)."""


class Decks(TomlTable):
    cards: list[Design] = Field(default=[], max_length=500)
    """Developments and worlds, the start worlds among them."""


class RecordedPlayer(TomlTable):
    """What one player had at the end."""

    name: Name
    tableau: list[Name] = Field(max_length=100)
    """The cards' names, the start world among them."""
    chips: Count = 0
    """VP in chips."""
    hand: Count = 0
    """Cards in hand, after the last cut to the limit. They only break ties."""
    goods: Count = 0
    """Goods on worlds. They only break ties."""


class Record(TomlTable):
    """A finished position, for `score`."""

    players: list[RecordedPlayer] = Field(min_length=SEATS[0], max_length=SEATS[-1])
    cards: list[Described] = Field(default=[], max_length=200)
    """Cards that the deck lacks. One with the name of a card of the deck takes its place."""
    rounds: Annotated[int, Whole(1, 1000)] | None = None
    """How many were played, if known. Tableaus are checked against it."""
    unfinished: bool = False
    """Whether the game was broken off. It is then scored without a winner."""


class Race(CardGameSpec):
    """A Race for the Galaxy scenario."""

    players: Annotated[int, Whole(SEATS[0], SEATS[-1])] = 2
    rules: Rules = Field(default_factory=Rules)
    decks: Decks = Field(default_factory=Decks)
    record: Record | None = None
