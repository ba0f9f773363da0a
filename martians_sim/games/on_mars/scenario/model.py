"""An On Mars file: the value tables, and the record of one game."""

import re
from typing import Annotated, Any, Self

from pydantic import AfterValidator, BeforeValidator, Field, model_validator

from martians_sim.files.schema import Name, Spec, TomlTable, Whole, one_of, shown
from martians_sim.games.on_mars.rules.terms import BLUEPRINT_LEVELS, BUILDING_NAMES, TILES
from martians_sim.games.on_mars.scenario import values
from martians_sim.games.on_mars.scenario.values import MOST, Count, Positive, Rules

SEATS = range(2, 5)
MOST_EVENTS = 1000
MOST_CONTRACTS = 12

_LETTERS = dict(zip("abcdefgh", TILES, strict=True))
_BUILDINGS = {name: kind for kind, full in BUILDING_NAMES.items() for name in (kind, full)}
_SHORT_CONTRACTS = {
    f"{kind} {word}": {"kind": kind, "met": word == "met"}
    for kind in ("delivery", "complex")
    for word in ("met", "failed")
}


def _tile(name: Any) -> str:
    by_letter = _LETTERS.get(name.lower()) if isinstance(name, str) else None
    return by_letter or one_of(name, TILES, "a Reward tile")


def _level(level: Any) -> int:
    if isinstance(level, bool) or level not in BLUEPRINT_LEVELS:
        raise ValueError(f"must be a Blueprint's level, 1 or 3, not {shown(level)}. [OM-23]")
    return int(level)


def _scientist(types: Any) -> list[str]:
    names = types if isinstance(types, list) and types else [types]
    kinds = (_BUILDINGS[one_of(name, _BUILDINGS, "a type of building")] for name in names)
    return list(dict.fromkeys(kinds))


def _contract(given: Any) -> Any:
    if isinstance(given, str):
        return _SHORT_CONTRACTS[one_of(given, _SHORT_CONTRACTS, "a Contract's result")]
    return given


def _kind_of_contract(name: Any) -> str:
    return one_of(name, ("delivery", "complex"), "a kind of Contract")


def _colonists(given: Any) -> Any:
    return given if isinstance(given, dict | TomlTable) else {"home": Whole(0, MOST).check(given)}


def _not_blank(line: str) -> str:
    if not line.replace(";", "").strip():
        raise ValueError("holds no event.")
    return line


def _one_word(word: str) -> str:
    if not re.fullmatch(r"[^\W\d_]{1,30}", word):
        raise ValueError("must be one word of letters, such as research: the events will use it.")
    return word


Events = Annotated[str, Field(max_length=500), AfterValidator(_not_blank)]
Tile = Annotated[str, BeforeValidator(_tile)]
Levels = Annotated[list[Annotated[int, BeforeValidator(_level)]], Field(max_length=MOST)]
Scientist = Annotated[
    list[str], BeforeValidator(_scientist, json_schema_input_type=str | list[str])
]


class Rewards(TomlTable):
    """The Reward tile over each LSS column, by what it counts or by its letter in OM-5."""

    generator: Tile
    water: Tile
    greenhouse: Tile
    oxygen: Tile


class Mission(TomlTable):
    target: Positive
    """The contributions that complete it, at this number of players."""
    crystals: Count
    """What each contribution pays."""


class AdvancedBuildings(TomlTable):
    """The Advanced Buildings on Mars, whoever owns them. Only the Scientists' types are needed."""

    mine: Count | None = None
    generator: Count | None = None
    water: Count | None = None
    greenhouse: Count | None = None
    oxygen: Count | None = None
    shelter: Count | None = None


class Resources(TomlTable):
    mineral: Count = 0
    battery: Count = 0
    water: Count = 0
    plant: Count = 0
    oxygen: Count = 0


class Items(Resources):
    crystal: Count = 0


class Colonists(TomlTable):
    """Where a player's Colonists stand when the last turn ends (OM-18)."""

    quarters: Count = 0
    working: Count = 0
    own_side: Count = 0
    """On the side of the board that holds the player's marker."""
    home: Count = 0
    """The sum of `quarters`, `working` and `own_side`, given in place of them."""
    other_side: Count = 0
    mines: Count = 0

    @model_validator(mode="after")
    def _counted_once(self) -> Self:
        if self.home and self.home != self.coming_home:
            raise ValueError("give home, or quarters, working and own_side: it is their sum.")
        return self

    @property
    def coming_home(self) -> int:
        return self.home + self.quarters + self.working + self.own_side

    @property
    def total(self) -> int:
        return self.coming_home + self.other_side + self.mines


class Contract(TomlTable):
    """An Earth Contract. One of `met`, `needs` and `size` says how it stands."""

    kind: Annotated[str, BeforeValidator(_kind_of_contract)]
    """delivery or complex."""
    met: bool | None = None
    needs: Items | None = None
    """What a delivery still lacks, to be paid from the player's resources and Crystals."""
    size: Count | None = None
    """The size of the largest complex of its type that has the player's Advanced marker."""
    reward: Count | None = None
    """The OP for meeting it, if not the usual number."""
    penalty: Count | None = None
    """The OP lost for failing it, if not the usual number."""

    @model_validator(mode="after")
    def _has_one_status(self) -> Self:
        key = "needs" if self.kind == "delivery" else "size"
        given = [each for each in ("met", "needs", "size") if getattr(self, each) is not None]
        if given not in (["met"], [key]):
            raise ValueError(f"a {self.kind} Contract takes either met or {key}. [OM-26]")
        return self


AnyContract = Annotated[Contract, BeforeValidator(_contract, json_schema_input_type=str | Contract)]
AnyColonists = Annotated[
    Colonists, BeforeValidator(_colonists, json_schema_input_type=int | Colonists)
]


class Player(TomlTable):
    """A player's holdings before final scoring. What the events tell may be left out."""

    name: Name
    op: values.Points | None = None
    """OP so far, before any final scoring."""
    cubes: Count | None = None
    """Progress cubes placed."""
    ships: Count | None = None
    """Ships in the Hangar."""
    ships_taken: Count | None = None
    """Ships taken from the Depot in the whole game, including those spent on travel."""
    shelters: Count | None = None
    """Shelters on Mars, including the starting one."""
    bots: Count | None = None
    """Bots on Mars. They score nothing at the end."""
    colonists: AnyColonists | None = None
    """Colonists by place, or one total for Quarters, Working Area and the player's own side."""
    tech: values.Positives | None = None
    """The column of each Tech tile."""
    built: Levels | None = None
    """The level of each Blueprint that was built."""
    unbuilt: Levels | None = None
    """The level of each Blueprint that was not built."""
    scientists: Annotated[list[Scientist], Field(max_length=12)] | None = None
    """For each Scientist, the type of building that it lists, or a list of types."""
    contracts: Annotated[list[AnyContract], Field(max_length=MOST_CONTRACTS)] | None = None
    """Such as "delivery met" or "complex failed", or a table to have it judged."""
    resources: Resources | None = None
    """Resources in storage, for Contracts that still have `needs`."""
    crystals: Count | None = None
    """Crystals in the Depot."""
    waiting: Count | None = None
    """Crystals outside the Depot."""

    @property
    def has_holdings(self) -> bool:
        return any(value is not None for key, value in self if key != "name")


class Record(TomlTable):
    """One game: its events, its final holdings, or both."""

    rewards: Rewards | None = None
    missions: dict[Annotated[str, AfterValidator(_one_word)], Mission] = Field({}, max_length=12)
    """The Missions, each keyed by the deed that it counts: a standard word or your own."""
    events: list[Events] = Field([], max_length=MOST_EVENTS)
    """In order, such as "round 3" or "Ann: generator 2 complex, ship; Bo: mine"."""
    level: Positive | None = None
    """The colony level at the end."""
    advanced: AdvancedBuildings = AdvancedBuildings()
    players: list[Player] = Field(min_length=SEATS[0], max_length=SEATS[-1])


class OnMarsSpec(Spec):
    """An On Mars record, or value tables for records to extend."""

    players: Annotated[int, Whole(SEATS[0], SEATS[-1])] | None = None
    """If given, it must be the number of players in the record."""
    rules: Rules = Rules()
    record: Record | None = None

    def written(self) -> dict[str, Any]:
        return super().written() | {"rules": self.rules.model_dump()}
