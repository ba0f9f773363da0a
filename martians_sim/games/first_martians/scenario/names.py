"""The names that a scenario may use: parts, facilities, quantities and decks."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Annotated, Any

from pydantic import BeforeValidator, ValidationInfo

from martians_sim.files.schema import one_of
from martians_sim.files.tree import Node
from martians_sim.games.first_martians.rules import hub, quantities
from martians_sim.words import canonical, match, suggestion

DEFAULT_PARTS: dict[str, list[str]] = {
    **{facility: ["hardware", "cpu"] for facility in hub.FACILITIES[: hub.FARM]},
    "farm": ["energy_connector", "oxygen_filter", "cpu"],
    "quiet_place": [],
    **{facility: list(hub.PART_KINDS) for facility in hub.FACILITIES[hub.CREW_QUARTERS :]},
}
RANDOM = "random"


@dataclass(frozen=True)
class Vocabulary:
    """What a scenario declares for itself. It is read before the scenario is validated."""

    counters: Sequence[str] = ()
    decks: Sequence[str] = hub.DECKS
    parts: Sequence[str] = ()

    @classmethod
    def of(cls, document: Node) -> "Vocabulary":
        counters, decks = document.get("counters"), document.get("decks")
        parts = []
        for facility, kinds in DEFAULT_PARTS.items():
            given = document.get("rules", "parts", facility)
            listed = given.plain() if given and given.is_list else kinds
            parts += [f"{facility}.{canonical(str(kind))}" for kind in listed]
        return cls(
            counters=list(counters.table) if counters else [],
            decks=[*hub.DECKS, *(decks.table if decks else ())],
            parts=parts,
        )


def _vocabulary(info: ValidationInfo) -> Vocabulary:
    context: Vocabulary = info.context or Vocabulary()
    return context


def _part(name: Any, info: ValidationInfo) -> str:
    return one_of(name, _vocabulary(info).parts, "a part")


def _part_or_random(name: Any, info: ValidationInfo) -> str:
    return one_of(name, [*_vocabulary(info).parts, RANDOM], "a part")


def _part_or_facility(name: Any, info: ValidationInfo) -> str:
    return one_of(name, [*_vocabulary(info).parts, *hub.FACILITIES], "a part or a facility")


def _user_of(resource: int) -> BeforeValidator:
    def check(name: Any) -> str:
        facility = one_of(name, hub.FACILITIES, "a facility")
        if facility not in hub.USER_NAMES[resource]:
            raise ValueError(f"{facility} uses no {hub.RESOURCES[resource]} (P3).")
        return facility

    return BeforeValidator(check)


def _deck(name: Any, info: ValidationInfo) -> str:
    deck = one_of(name, _vocabulary(info).decks, "a deck")
    if deck.endswith("_tiles") and deck in hub.DECKS:
        raise ValueError("tiles are placed, not drawn. Use shut_down_oxygen or shut_down_energy.")
    return deck


def quantity_key(*others: str) -> BeforeValidator:
    """Checks a key that names a quantity or a counter. `others` may stand beside them."""

    def check(name: Any, info: ValidationInfo) -> str:
        valid = [*quantities.NAMES, *_vocabulary(info).counters, *others]
        if found := match(name, valid):
            return found
        if match(name, quantities.DERIVED):
            raise ValueError("can be tested with at_least or at_most, but not changed.")
        if match(name, quantities.VERBS):
            raise ValueError("can stand only under effects.")
        raise ValueError(
            f"there is no such quantity. {suggestion(name, valid)} "
            "A new one is declared under [counters]."
        )

    return BeforeValidator(check)


_ONE_OR_MANY = BeforeValidator(
    lambda value: value if isinstance(value, list) else [value],
    json_schema_input_type=str | list[str],
)

Part = Annotated[str, BeforeValidator(_part)]
PartKind = Annotated[str, BeforeValidator(lambda name: one_of(name, hub.PART_KINDS, "a part"))]
Deck = Annotated[str, BeforeValidator(_deck)]
Parts = Annotated[list[Part], _ONE_OR_MANY]
Targets = Annotated[list[Annotated[str, BeforeValidator(_part_or_random)]], _ONE_OR_MANY]
Working = Annotated[list[Annotated[str, BeforeValidator(_part_or_facility)]], _ONE_OR_MANY]
OxygenUsers = Annotated[list[Annotated[str, _user_of(hub.OXYGEN)]], _ONE_OR_MANY]
EnergyUsers = Annotated[list[Annotated[str, _user_of(hub.ENERGY)]], _ONE_OR_MANY]
