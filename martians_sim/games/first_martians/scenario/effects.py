"""The models of what an entry does and costs."""

from collections.abc import Iterator, Mapping
from typing import Annotated, Any, NamedTuple

from pydantic import BeforeValidator, ConfigDict, Field, ValidationInfo, model_validator

from martians_sim.files.schema import (
    KEYS_FROM,
    NEWER,
    NEWER_KEY,
    ONE_OR_MORE,
    TomlTable,
    Whole,
    among,
)
from martians_sim.games.first_martians.rules import hub, limits, quantities
from martians_sim.games.first_martians.scenario.names import (
    AddedFacilities,
    Deck,
    EnergyUsers,
    OxygenUsers,
    Targets,
    flattened,
    quantity_key,
)

Amount = Annotated[int, Whole(-limits.AMOUNT, limits.AMOUNT)]
Count = Annotated[int, Whole(0, limits.AMOUNT)]
Rover = Annotated[str, among(hub.ROVERS[1:], "a rover")]


def offer_quantities(schema: dict[str, Any]) -> None:
    """List the fixed quantities in a JSON Schema, for autocompletion and CSV headings."""
    named = dict.fromkeys(quantities.NAMES, schema["additionalProperties"])
    schema["properties"] = named | schema.get("properties", {})
    schema[KEYS_FROM] = "counters"


def _offer_amounts(schema: dict[str, Any]) -> None:
    schema["additionalProperties"]["default"] = 0
    offer_quantities(schema)


def _offer_settings(schema: dict[str, Any]) -> None:
    schema[NEWER_KEY] = True
    offer_quantities(schema)


_Settings = Annotated[
    dict[Annotated[str, quantity_key("wounds")], Amount],
    BeforeValidator(flattened),
    Field(json_schema_extra=_offer_settings),
]
Cost = Annotated[
    dict[Annotated[str, quantity_key()], Count],
    BeforeValidator(flattened),
    Field(json_schema_extra=_offer_amounts),
]


def greenhouses_first(name: str) -> tuple[bool, str]:
    """A sort key, so that greenhouses change before the plants that need them."""
    return name.rpartition(".")[2] != "greenhouses", name


class SetTo(NamedTuple):
    level: int


class Effects(TomlTable):
    """What happens. An amount is added to its quantity, and a negative one is taken from it."""

    model_config = ConfigDict(extra="allow", json_schema_extra=_offer_amounts)
    __pydantic_extra__: dict[Annotated[str, quantity_key(*quantities.VERBS)], Amount]

    raise_: Annotated[AddedFacilities, NEWER] = Field(default=[], alias="raise")
    """Facilities that stand from now on. This comes before the other effects."""
    set_: _Settings = Field(default={}, alias="set")
    """Quantities that are set to these values, before anything is added to them."""
    break_: Targets = Field(default=[], alias="break")
    """One part or several, or a random one."""
    repair: Targets = []
    """One part or several, or a random one."""
    shut_down_oxygen: OxygenUsers = []
    """Facilities that get an oxygen tile."""
    shut_down_energy: EnergyUsers = []
    """Facilities that get an energy tile."""
    block: Annotated[list[Rover], Field(max_length=limits.PARTS), ONE_OR_MORE, NEWER] = []
    """Rovers that get a Blocked token."""
    wound: Amount = 0
    """Wounds for the acting astronaut, else the first player. Negative wounds heal."""
    wound_all: Amount = 0
    """Wounds for everyone."""
    draw: Deck | None = None
    """A deck whose top card is resolved after the other effects."""

    @model_validator(mode="before")
    @classmethod
    def _flat(cls, given: Any, info: ValidationInfo) -> Any:
        return flattened(given, info, "raise", "set", "block")

    @property
    def amounts(self) -> dict[str, int]:
        """The quantities that change."""
        return {name: amount for name, amount in self.__pydantic_extra__.items() if amount}

    def in_order(self) -> Iterator[tuple[str, int | str | SetTo]]:
        """Each single effect, in the order in which the rules apply them."""
        last = ("stress", *quantities.TRACKS)
        amounts = self.amounts
        yield from (("raise", name) for name in self.raise_)
        first = sorted(self.set_.keys() - {"wounds", *last}, key=greenhouses_first)
        yield from ((n, SetTo(self.set_[n])) for n in (*first, "wounds", *last) if n in self.set_)
        for name in sorted(amounts.keys() - last, key=greenhouses_first):
            yield name, amounts[name]
        named = (self.break_, self.repair, self.shut_down_oxygen, self.shut_down_energy)
        for verb, names in zip(quantities.VERBS, named, strict=False):
            yield from ((verb, name) for name in names)
        yield from (("block", rover) for rover in self.block)
        wounds = {"wound": self.wound, "wound_all": self.wound_all}
        yield from ((verb, amount) for verb, amount in wounds.items() if amount)
        yield from ((name, amounts[name]) for name in last if name in amounts)
        if self.draw:
            yield "draw", self.draw

    def merged(self, edit: "Effects") -> "Effects":
        """With the keys that `edit` gives in place of these."""
        given = {key: getattr(edit, key) for key in edit.model_fields_set & {*Effects.model_fields}}
        both = self.model_copy(update=given | {"set_": self.set_ | edit.set_})
        return both.with_amounts(edit.__pydantic_extra__)

    def with_amounts(self, amounts: Mapping[str, int]) -> "Effects":
        changed = self.model_copy()
        changed.__pydantic_extra__.update(amounts)  # not by `update=`: one may be named "block"
        return changed

    def __bool__(self) -> bool:
        return any(self.in_order())
