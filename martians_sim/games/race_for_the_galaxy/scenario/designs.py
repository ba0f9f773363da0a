"""A card as its designer writes it (RG-21)."""

from typing import Annotated, Any

from pydantic import ConfigDict, Field

from martians_sim.files.schema import Name, TomlTable, Whole, among
from martians_sim.games.race_for_the_galaxy.scenario.powers import (
    TYPES,
    Amount,
    Consume,
    Develop,
    Explore,
    Kind,
    Match,
    Produce,
    Settle,
    Signed,
    Trade,
)

# The rows of the sheet that `new` writes.
_STARTER_CARDS: list[Any] = [
    {"name": "Salt Flats", "type": "civil", "cost": 2, "vp": 2, "copies": 1, "windfall": "rare"},
    {"name": "Sky Hook", "type": "development", "cost": 3, "vp": 2, "copies": 2}
    | {"settle": {"discount": 2, "military": 1}},
    {"name": "Tin Moon", "type": "civil", "cost": 3, "vp": 1, "copies": 1}
    | {"production": "rare", "explore": {"see": 2}, "produce": {"draw": 1}},
    {"name": "Raider Den", "type": "military", "cost": 2, "vp": 2, "copies": 1}
    | {"windfall": "genes", "trade": {"any": 2}},
    {"name": "Night Market", "type": "civil", "cost": 1, "vp": 2, "copies": 1}
    | {"consume": [{"up_to": 2, "vp": 1, "cards": 1}]},
    {"name": "World Census", "type": "development", "cost": 6, "vp": 0, "copies": 1}
    | {"explore": {"see": 1}, "scores": [{"vp": 1, "type": "world"}]},
]


class Design(TomlTable):
    """A development or a world."""

    model_config = ConfigDict(json_schema_extra={"examples": _STARTER_CARDS})

    name: Name
    type: Annotated[str, among(TYPES, "a type of card")]
    """A development, a civil world or a military world."""
    cost: Amount
    """In cards. For a military world, its defence."""
    vp: Signed = 0
    """The printed victory points."""
    copies: Annotated[int, Whole(0, 200)] = 1
    text: str = ""
    """Flavour or notes. It has no effect."""
    keywords: list[Name] = Field(default=[], max_length=8)
    """Words that other cards' `settle.against` and `scores` can name."""
    production: Kind | None = None
    """The good that this world gets in each Produce phase."""
    windfall: Kind | None = None
    """The good that this world gets when it is placed."""
    start: bool = False
    """Whether it is a start world."""
    preset: list[Name] = Field(default=[], max_length=20)
    """A start world's hand under `rules.preset_hands`."""
    explore: Explore = Field(default_factory=Explore)
    develop: Develop = Field(default_factory=Develop)
    settle: Settle = Field(default_factory=Settle)
    trade: Trade = Field(default_factory=Trade)
    consume: list[Consume] = Field(default=[], max_length=3)
    produce: Produce = Field(default_factory=Produce)
    scores: list[Match] = Field(default=[], max_length=6)
    """Variable VP. Each card of the tableau, this one too, scores its first match."""
    scores_chips: bool = False
    """1 VP for every 3 VP in chips."""
    scores_military: bool = False
    """1 VP for each point of general military, which may be negative."""

    @property
    def is_world(self) -> bool:
        return self.type != "development"

    @property
    def summary(self) -> str:
        """Such as `military world, defence 3`."""
        kind = f"{self.type} world" if self.is_world else self.type
        return f"{kind}, {'defence' if self.type == 'military' else 'cost'} {self.cost}"


class Described(Design):
    """A card of the game that was played. Only what bears on the score need be given."""

    cost: Amount = 0
    """In cards. For a military world, its defence."""
    copies: Annotated[int, Whole(0, 200)] = 4
    """How many the deck had. By default, enough for everyone."""
