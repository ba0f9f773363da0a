"""The entries of a scenario's lists: events, cards, actions, objectives and losses."""

from collections.abc import Iterator
from typing import Annotated, Any

from pydantic import BeforeValidator, ConfigDict, Field, ValidationInfo, model_validator

from martians_sim.files.schema import (
    KEYS_FROM,
    NEWER,
    Name,
    Share,
    TomlTable,
    Whole,
    among,
    offering,
)
from martians_sim.games.first_martians.rules import limits, quantities
from martians_sim.games.first_martians.scenario.names import (
    AddedFacilities,
    Deck,
    EnergyUsers,
    Facilities,
    FacilityKey,
    OxygenUsers,
    Targets,
    Working,
    flattened,
    quantity_key,
    seat_or,
)

# Each built-in action's facility, dice, and place in the order of resolution.
ACTION_TYPES: dict[str, tuple[str | None, str | None, int]] = {
    "respond": (None, None, 1),
    "reflect": ("quiet_place", None, 2),
    "unwind": ("crew_quarters", "gather", 3),
    "heal": ("med_lab", "research", 4),
    "manage": ("control_center", "build", 5),
    "explore": ("garage_hall", "explore", 6),
    "gather": ("probe_bay", "gather", 7),
    "research": ("lab", "research", 8),
    "plant": ("lab", None, 8),
    "build": ("working_bay", "build", 9),
    "restart": (None, None, 10),
}
DEFAULT_DELAY = 3

Amount = Annotated[int, Whole(-limits.AMOUNT, limits.AMOUNT)]
Count = Annotated[int, Whole(0, limits.AMOUNT)]
Sol = Annotated[int, Whole(1, limits.SOLS)]
_TARGETS, _TESTED = ("each", "random", "most_wounded", "least_wounded"), ("each", "any")
Leader = Annotated[int | str, seat_or(), offering("seats", "roles")]
TargetSeat = Annotated[int | str, seat_or(*_TARGETS), offering("seats", "roles", fixed=_TARGETS)]
TestedSeat = Annotated[int | str, seat_or(*_TESTED), offering("seats", "roles", fixed=_TESTED)]
Times = Annotated[int, Whole(1, limits.AMOUNT)]
Pawns = Annotated[int, Whole(0, 20)]
PerSol = Annotated[int, Whole(1, limits.JOBS)]
ActionType = Annotated[str, among(ACTION_TYPES, "a built-in action")]


def offer_quantities(schema: dict[str, Any]) -> None:
    """List the fixed quantities in a JSON Schema, for autocompletion and CSV headings."""
    named = dict.fromkeys(quantities.NAMES, schema["additionalProperties"])
    schema["properties"] = named | schema.get("properties", {})
    schema[KEYS_FROM] = "counters"


def _offer_amounts(schema: dict[str, Any]) -> None:
    schema["additionalProperties"]["default"] = 0
    offer_quantities(schema)


def _offer_levels(schema: dict[str, Any]) -> None:
    schema["properties"] = dict.fromkeys(quantities.ONLY_TESTED, schema["additionalProperties"])
    offer_quantities(schema)


Levels = Annotated[
    dict[Annotated[str, quantity_key(*quantities.ONLY_TESTED)], Amount],
    BeforeValidator(flattened),
    Field(json_schema_extra=_offer_levels),
]
Cost = Annotated[
    dict[Annotated[str, quantity_key()], Count],
    BeforeValidator(flattened),
    Field(json_schema_extra=_offer_amounts),
]


def greenhouses_first(name: str) -> tuple[bool, str]:
    """A sort key, so that greenhouses change before the plants that need them."""
    return name.rpartition(".")[2] != "greenhouses", name


class Effects(TomlTable):
    """What happens. An amount is added to its quantity, and a negative one is taken from it."""

    model_config = ConfigDict(extra="allow", json_schema_extra=_offer_amounts)
    __pydantic_extra__: dict[Annotated[str, quantity_key(*quantities.VERBS)], Amount]

    raise_: Annotated[AddedFacilities, NEWER] = Field(default=[], alias="raise")
    """Facilities that stand from now on. This comes before the other effects."""
    break_: Targets = Field(default=[], alias="break")
    """One part or several, or a random one."""
    repair: Targets = []
    """One part or several, or a random one."""
    shut_down_oxygen: OxygenUsers = []
    """Facilities that get an oxygen tile."""
    shut_down_energy: EnergyUsers = []
    """Facilities that get an energy tile."""
    wound: Amount = 0
    """Wounds for the acting astronaut, else the first player. Negative wounds heal."""
    wound_all: Amount = 0
    """Wounds for everyone."""
    draw: Deck | None = None
    """A deck whose top card is resolved after the other effects."""

    @model_validator(mode="before")
    @classmethod
    def _flat(cls, given: Any, info: ValidationInfo) -> Any:
        return flattened(given, info, "raise")

    @property
    def amounts(self) -> dict[str, int]:
        """The quantities that change."""
        return {name: amount for name, amount in self.__pydantic_extra__.items() if amount}

    def in_order(self) -> Iterator[tuple[str, int | str]]:
        """Each single effect, in the order in which the rules apply them."""
        last = ("stress", *quantities.TRACKS)
        amounts = self.amounts
        yield from (("raise", name) for name in self.raise_)
        for name in sorted(amounts.keys() - last, key=greenhouses_first):
            yield name, amounts[name]
        named = (self.break_, self.repair, self.shut_down_oxygen, self.shut_down_energy)
        for verb, names in zip(quantities.VERBS, named, strict=False):
            yield from ((verb, name) for name in names)
        wounds = {"wound": self.wound, "wound_all": self.wound_all}
        yield from ((verb, amount) for verb, amount in wounds.items() if amount)
        yield from ((name, amounts[name]) for name in last if name in amounts)
        if self.draw:
            yield "draw", self.draw

    def __bool__(self) -> bool:
        return any(self.in_order())


class Conditional(TomlTable):
    text: str = ""
    """Flavour, shown in a replay."""
    at_least: Levels = {}
    """Quantities that must be this high or higher."""
    at_most: Levels = {}
    """Quantities that must be this low or lower."""
    working: Working = []
    """Parts that must be unbroken, and facilities that must be running."""
    repaired: Annotated[Facilities, NEWER] = []
    """Facilities that must be standing and running, with no part broken."""

    @property
    def has_conditions(self) -> bool:
        return bool(self.at_least or self.at_most or self.working or self.repaired)


class WithEffects(Conditional):
    effects: Effects = Field(default_factory=Effects)
    lasts: Sol | None = None
    """Sols, this one included, until changes to productivity, output, prices and pawns end."""


class Choice(WithEffects):
    """One of a card's options."""

    name: Name | None = None
    cost: Cost = {}


class PawnAction(WithEffects):
    pawns: Pawns = 1
    """The price. One pawn more avoids the roll."""
    outdoors: bool = False
    """Whether Scorpio may help."""
    seat: Leader | None = None
    """The astronaut who must lead it: a seat or a role."""
    facility: Annotated[FacilityKey | None, NEWER] = None
    """Where it is done, in place of its type's facility."""
    cost: Cost = {}
    """Set aside when the pawns are placed, and spent on success."""

    def is_outdoors(self, kind: str | None) -> bool:
        """`kind` is its type: Explore and Gather are outdoors whatever the file says (A4)."""
        return self.outdoors or kind in ("explore", "gather")


class Response(PawnAction):
    """An action that stays open until its card's later effects are due."""

    name: Name | None = None
    type: ActionType | None = None
    """The built-in action whose facility, order and roll it takes."""


class Repeatable(PawnAction):
    per_sol: PerSol = 1
    """The most attempts in one sol."""
    times: Times | None = None
    """The most successes in one game."""


class Action(Repeatable):
    """An action of the mission's own."""

    name: Name
    type: ActionType | None = None
    """The built-in action whose facility, order and roll it takes."""


class EventOrCard(WithEffects):
    name: Name
    choices: list[Choice] = Field(default=[], max_length=limits.CHOICES)
    """The crew picks one that it can pay for."""
    later: Effects = Field(default_factory=Effects)
    """Effects that come after the delay, unless the response has succeeded."""
    later_chance: Annotated[Share, NEWER] = 1.0
    """The chance that the later effects come."""
    delay: Sol = DEFAULT_DELAY
    """The sols until the later effects."""
    response: Response | None = None


class Event(EventOrCard):
    """Something that happens on a sol, by chance, or whenever its conditions hold."""

    sol: Sol | None = None
    chance: Share | None = None
    """Rolled anew every sol or, with a sol, on that sol only."""
    times: Times | None = None
    """The most times that it happens in one game."""
    seat: TargetSeat | None = None
    """Whom it strikes: a seat, a role, each, one at random, or the most or least wounded."""


# The rows of the sheet that `new` writes.
_STARTER_CARDS: list[Any] = [
    {"name": "Calm sol", "copies": 3},
    {"name": "Mould in the pantry", "copies": 2, "effects": {"food": -1, "stress": 1}},
    {"name": "Birthday", "copies": 1, "effects": {"stress": -2, "morale": 1}},
    {"name": "Overcast", "copies": 1, "effects": {"solar_panel_1": -1}, "lasts": 2},
    {"name": "Spilt solvent", "copies": 1, "effects": {"wound": 1, "break": "lab.hardware"}},
    {"name": "Slow leak", "copies": 1, "later": {"oxygen": -2}, "response": {"pawns": 1}},
    {
        "name": "Heater fault",
        "copies": 1,
        "choices": [{"cost": {"energy": 1}}, {"effects": {"stress": 3}}],
        "text": "Burn the reserve, or shiver.",
    },
]


class Card(EventOrCard):
    """A card, or the front of a Shutdown tile."""

    model_config = ConfigDict(json_schema_extra={"examples": _STARTER_CARDS})

    copies: Annotated[int, Whole(0, limits.CARDS)] = 1
    cost: Cost = {}
    """On a tile's front: what discarding the tile costs."""
    seat: Annotated[TargetSeat | None, NEWER] = None
    """Whom it strikes: a seat, a role, each, one at random, or the most or least wounded."""


class Objective(WithEffects):
    """Conditions to meet. Its effects come once, when it is first met."""

    name: Name
    by_sol: Sol | None = None
    """Unmet at the end of this sol, it is missed."""
    optional: bool = False
    """Not needed to win."""
    keep: bool = False
    """Met only while its conditions hold."""
    route: Annotated[Name | None, NEWER] = None
    """One of several ways to win. The crew needs all the objectives of any one route."""
    seat: Annotated[TestedSeat | None, NEWER] = None
    """For whom its conditions must hold: each astronaut, any, a seat or a role."""


class Loss(Conditional):
    """Conditions that lose the game at Clean-up."""

    name: Name
    seat: Annotated[TestedSeat | None, NEWER] = None
    """For whom its conditions must hold: each astronaut, any, a seat or a role."""
