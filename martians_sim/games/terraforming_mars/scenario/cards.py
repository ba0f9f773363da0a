"""A card as a designer writes it (TM-29 to TM-32)."""

from collections.abc import Iterator
from typing import Annotated, Any

from pydantic import ConfigDict, Field

from martians_sim.files.schema import ONE_OR_MORE, Name, TomlTable, Whole, among
from martians_sim.games.terraforming_mars.rules import terms
from martians_sim.games.terraforming_mars.scenario.figures import (
    Count,
    Degrees,
    Few,
    Oceans,
    Oxygen,
    Positive,
)

Amount = Annotated[int, Whole(-99, 99)]
Tag = Annotated[str, among(terms.TAGS, "a tag")]
Thing = Annotated[str, among(terms.THINGS, "a tag or a tile")]


class Amounts(TomlTable):
    """Of each resource, a gain or a loss."""

    mc: Amount = 0
    steel: Amount = 0
    titanium: Amount = 0
    plants: Amount = 0
    energy: Amount = 0
    heat: Amount = 0


class Counts(TomlTable):
    """Of each resource."""

    mc: Count = 0
    steel: Count = 0
    titanium: Count = 0
    plants: Count = 0
    energy: Count = 0
    heat: Count = 0


class CardResources(TomlTable):
    """Of each kind that cards hold."""

    microbes: Count = 0
    animals: Count = 0
    science: Count = 0
    fighters: Count = 0


class Removals(CardResources, Counts):
    """From a player's stock, or from a card."""


class Changes(Amounts):
    """What happens to the player and the planet. Losses come first, and must be possible."""

    production: Amounts = Field(default_factory=Amounts)
    """Changes to the player's own."""
    tr: Amount = 0
    """Terraform rating."""
    temperature: Few = 0
    """Steps."""
    oxygen: Few = 0
    """Steps."""
    ocean_tile: Few = 0
    greenery_tile: Few = 0
    city_tile: Few = 0
    special_tile: Few = 0
    site: Annotated[str, among(terms.SITES, "a kind of space")] | None = None
    """Where its tiles, other than oceans, must go."""
    draw: Few = 0
    """Project cards, for nothing."""
    resources: Amount = 0
    """Added to this card, or spent from it."""
    other_card: CardResources = Field(default_factory=CardResources)
    """Added to another of the player's cards that holds them."""
    cut: Counts = Field(default_factory=Counts)
    """Production that any one player must lose."""
    remove: Removals = Field(default_factory=Removals)
    """Up to so many, from any one player."""


class PerThing(Changes):
    """Changes that are multiplied by a number of tags or tiles."""

    each: Thing
    """The tag or tile to count."""
    every: Positive = 1
    """How many of them it takes each time, rounded down."""
    anyone: bool = False
    """Whether everyone's count."""


class Effects(Changes):
    per: PerThing | None = None
    """Further changes, for each tag or tile."""
    choices: Annotated[list[Changes], Field(max_length=3)] = []
    """Further changes, of which the player takes one."""

    def parts(self) -> Iterator[tuple[tuple[str | int, ...], Changes]]:
        """Each table of changes, with its path from here."""
        yield (), self
        if self.per:
            yield ("per",), self.per
        yield from ((("choices", index), each) for index, each in enumerate(self.choices))


class Triggered(Effects):
    on: Annotated[list[Thing], Field(min_length=1, max_length=15), ONE_OR_MORE]
    """The tags played or tiles placed that set it off, once for each."""
    anyone: bool = False
    """Whether other players' do too."""


class Levels(TomlTable):
    temperature: Degrees | None = None
    """In °C."""
    oxygen: Oxygen | None = None
    """In percent."""
    oceans: Oceans | None = None


class Tags(TomlTable):
    """Of each tag."""

    building: Count = 0
    space: Count = 0
    science: Count = 0
    power: Count = 0
    earth: Count = 0
    jovian: Count = 0
    plant: Count = 0
    microbe: Count = 0
    animal: Count = 0
    city: Count = 0


class Minimums(Tags, Levels):
    """Of parameters, tags in play, tiles owned and production."""

    greenery_tile: Count = 0
    city_tile: Count = 0
    special_tile: Count = 0
    anyone: bool = False
    """Whether everyone's tags and tiles count."""
    production: Counts = Field(default_factory=Counts)


class Prelude(TomlTable):
    """All that any card can have."""

    name: Name
    text: Annotated[str, Field(max_length=2000)] = ""
    """For the designer alone."""
    tags: Annotated[list[Tag], Field(max_length=6), ONE_OR_MORE] = []
    effects: Effects | None = None
    """What happens when it is played."""
    action: Effects | None = None
    """What its owner may do once in each generation."""
    trigger: Triggered | None = None
    """What happens to its owner whenever a tag is played or a tile is placed."""
    holds: Annotated[str, among(terms.CARD_RESOURCES, "a resource for cards")] | None = None
    """The kind of resource that can lie on it."""
    discount: Count = 0
    """M€ off each later card."""
    discount_tag: Tag | None = None
    """Limits the discount to cards with this tag."""
    steel_worth: Few = 0
    """M€ more for each steel."""
    titanium_worth: Few = 0
    """M€ more for each titanium."""
    vp: Amount = 0
    """Fixed victory points."""
    vp_per_resources: Positive | None = None
    """1 VP for every so many resources on it."""
    vp_per_tag: Tag | None = None
    """1 VP for each such tag of its owner's."""

    @property
    def ongoing(self) -> list[str]:
        """The keys that give the card an effect after it has been played."""
        keys = ("action", "trigger", "holds", "discount", "steel_worth", "titanium_worth")
        return [key for key in keys if getattr(self, key)]

    def all_effects(self) -> dict[str, Effects]:
        """Whichever of `effects`, `action` and `trigger` the card has, by key."""
        tables = {"effects": self.effects, "action": self.action, "trigger": self.trigger}
        return {key: effects for key, effects in tables.items() if effects}

    def parts(self) -> Iterator[tuple[tuple[str | int, ...], Changes]]:
        """Each table of changes, with its path from the card."""
        for key, effects in self.all_effects().items():
            yield from (((key, *path), part) for path, part in effects.parts())


class Corporation(Prelude):
    start_mc: Annotated[int, Whole(0, 200)]
    """The M€ that its player starts with."""


_EXAMPLES: list[Any] = [
    {
        "name": "Basalt Kiln",
        "cost": 9,
        "tags": "building",
        "effects": {"production": {"steel": 1, "energy": -1, "heat": 2}},
    },
    {
        "name": "Ice Lance",
        "cost": 21,
        "tags": "space, event",
        "effects": {"temperature": 1, "ocean_tile": 1, "remove": {"plants": 2}},
    },
    {
        "name": "Dune Hares",
        "cost": 8,
        "tags": "animal",
        "at_least": {"oxygen": 6},
        "holds": "animals",
        "action": {"resources": 1},
        "vp_per_resources": 2,
    },
    {"name": "Survey Medal", "cost": 6, "tags": "science", "at_least": {"science": 2}, "vp": 2},
]


class Project(Prelude):
    model_config = ConfigDict(json_schema_extra={"examples": _EXAMPLES})

    cost: Count
    """In M€."""
    colour: Annotated[str, among(terms.COLOURS, "a colour")] | None = None
    """By default red with an event tag, blue if it keeps working, and otherwise green."""
    copies: Annotated[int, Whole(1, 10)] = 1
    """How many are in the deck."""
    at_least: Minimums | None = None
    """What it takes to play it."""
    at_most: Levels | None = None
    """The highest parameters at which it can be played."""

    @property
    def kind(self) -> str:
        usual = "blue" if self.ongoing else "green"
        return self.colour or ("red" if "event" in self.tags else usual)
