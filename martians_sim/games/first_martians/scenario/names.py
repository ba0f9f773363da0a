"""The names that a scenario may use: parts, facilities, quantities and decks."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Annotated, Any

from pydantic import BeforeValidator, Field, ValidationInfo

from martians_sim.files.schema import ONE_OR_MORE, one_of
from martians_sim.files.tree import Node
from martians_sim.games.first_martians.rules import hub, quantities
from martians_sim.words import listed, spelt, suggestion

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
        counters, decks = map(document.find_despite_slip, ("counters", "decks"))
        parts = []
        for facility, kinds in DEFAULT_PARTS.items():
            given = document.get("rules", "parts", facility)
            typed = given.plain() if given and given.is_list else kinds
            known = [spelt(kind, hub.PART_KINDS) for kind in typed if isinstance(kind, str)]
            # A slip in the list is reported there, and not again at each use of the part.
            sound = len(known) == len(typed) and all(known)
            parts += [f"{facility}.{kind}" for kind in (known if sound else hub.PART_KINDS)]
        return cls(
            counters=list(counters.table) if counters else [],
            decks=[*hub.DECKS, *(decks.table if decks else ())],
            parts=parts,
        )


def _vocabulary(info: ValidationInfo) -> Vocabulary:
    context: Vocabulary = info.context or Vocabulary()
    return context


def _part_or(*others: str, kind: str = "a part") -> BeforeValidator:
    def check(name: Any, info: ValidationInfo) -> str:
        parts = _vocabulary(info).parts
        if isinstance(name, str) and not spelt(name, [*parts, *others]):
            _refuse_for_its_facility(name, parts)
        return one_of(name, [*parts, *others], kind)

    return BeforeValidator(check)


def _refuse_for_its_facility(name: str, parts: Sequence[str]) -> None:
    """Where the facility is right, its own parts are more help than the nearest name."""
    facility, _, kind = (spelt(name, [*hub.PARTS, *hub.FACILITIES]) or "").partition(".")
    if facility:
        title = facility.replace("_", " ").title()
        own = listed(f'"{part}"' for part in parts if part.startswith(f"{facility}."))
        cause = f"the {title} has no {kind}" if kind else f'"{name}" is a facility, not a part'
        raise ValueError(f"{cause}. Its parts: {own or 'none'}.")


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
        if found := spelt(name, valid):
            return found
        if spelt(name, quantities.DERIVED):
            raise ValueError("can be tested with at_least or at_most, but not changed.")
        if spelt(name, quantities.VERBS):
            raise ValueError("can stand only under effects.")
        raise ValueError(
            f"there is no such quantity. {suggestion(name, valid)} "
            "A new one is declared under [counters]."
        )

    return BeforeValidator(check)


_FEW = Field(max_length=hub.PART_COUNT)

Part = Annotated[str, _part_or()]
PartKind = Annotated[str, BeforeValidator(lambda name: one_of(name, hub.PART_KINDS, "a part"))]
Deck = Annotated[str, BeforeValidator(_deck)]
Parts = Annotated[list[Part], ONE_OR_MORE]
Targets = Annotated[list[Annotated[str, _part_or(RANDOM)]], _FEW, ONE_OR_MORE]
Working = Annotated[
    list[Annotated[str, _part_or(*hub.FACILITIES, kind="a part or a facility")]], ONE_OR_MORE
]
OxygenUsers = Annotated[list[Annotated[str, _user_of(hub.OXYGEN)]], _FEW, ONE_OR_MORE]
EnergyUsers = Annotated[list[Annotated[str, _user_of(hub.ENERGY)]], _FEW, ONE_OR_MORE]
