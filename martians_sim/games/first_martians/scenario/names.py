"""The names that a scenario may use: parts, facilities, quantities, decks, entries and spaces."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from typing import Annotated, Any

from pydantic import BeforeValidator, Field, GetPydanticSchema, PlainValidator, ValidationInfo

from martians_sim.files.schema import ONE_OR_MORE, Whole, among, offering, one_of, shown
from martians_sim.files.tree import Node
from martians_sim.games.first_martians.rules import hub, limits, quantities
from martians_sim.games.first_martians.scenario.base import Base, of_farm, quantities_of
from martians_sim.games.first_martians.scenario.spaces import RING_SIZES, USUAL_RINGS, spaces_of
from martians_sim.phrases import Either, Key, Term, phrase
from martians_sim.words import canonical, listed, nearest, spelt, suggestion

DEFAULT_PARTS: dict[str, list[str]] = {row.key: list(row.parts) for row in hub.ROWS}
RANDOM = "random"
STORES = ("samples", "seeds", "spare_parts", *quantities.RESERVES)
"""The built-in quantities that can lie on the map as samples."""
ONLY_TEMPORARY = Either(
    "only productivity and extra_ quantities can be temporary",
    "only productivity, output, prices and extra pawns can be temporary",
)


@dataclass(frozen=True)
class Vocabulary:
    """What a scenario declares for itself. It is read before the scenario is validated."""

    counters: Sequence[str] = ()
    decks: Sequence[str] = hub.DECKS
    base: Base = field(default_factory=lambda: Base({}, []))
    roles: Sequence[str] = ()
    actions: Sequence[str] = ()
    deeds: Sequence[str] = ()
    """What `done` can name."""
    upgrades: Sequence[str] = ()
    tiles: Sequence[str] = ()
    spaces: Sequence[str] = ()
    """Empty without a map."""
    _indexes: dict[tuple[str, ...], dict[str, str]] = field(default_factory=dict, compare=False)

    @classmethod
    def of(cls, document: Node) -> "Vocabulary":
        keys = ("counters", "decks", "facilities", "roles")
        counters, decks, facilities, roles = map(document.find_despite_typo, keys)
        given = {key: document.get("rules", "parts", key) for key in hub.FACILITIES}
        parts = {key: _known(node, hub.PART_KINDS) for key, node in given.items() if node}
        area, piles = document.find_despite_typo("map"), decks.table if decks else {}
        stacks = [piles[name] for name in hub.STACKS if name in piles and area]
        cards = {name: pile for name, pile in piles.items() if not (area and name in hub.STACKS)}

        def names(*lists: Node | None) -> list[str]:
            return [str(entry.name) for entries in lists for entry in _named(entries)]

        actions = [*hub.ACTIONS, *names(document.find_despite_typo("actions"))]
        others = map(document.find_despite_typo, ("events", "objectives"))
        return cls(
            counters=list(counters.table) if counters else [],
            decks=[*hub.DECKS, *cards],
            base=Base(parts, map(facility_keys, _named(facilities)[: limits.ADDED_FACILITIES + 1])),
            roles=names(roles),
            actions=actions,
            deeds=[*actions, *names(*others, *cards.values())],
            upgrades=names(document.find_despite_typo("upgrades")),
            tiles=names(area.find_despite_typo("places"), *stacks) if area else [],
            spaces=_spaces(area) if area else [],
        )

    def names(self, kind: str) -> Sequence[str | int]:
        """The valid names of one kind, for the fields that are marked with `offering`."""
        base = self.base
        kinds: dict[str, Sequence[str | int]] = {
            "counters": [*self.counters, *base.quantities],
            "decks": [deck for deck in dict.fromkeys(self.decks) if not holds_tiles(deck)],
            "roles": self.roles,
            "actions": self.actions,
            "deeds": [*dict.fromkeys(self.deeds)],
            "upgrades": self.upgrades,
            "tiles": [*dict.fromkeys(self.tiles)],
            "spaces": self.spaces,
            "seats": range(1, hub.SEATS + 1),
            "parts": base.parts,
            "facilities": base.keys,
            "added facilities": [row.key for row in base.added],
            "oxygen users": base.users(hub.OXYGEN),
            "energy users": base.users(hub.ENERGY),
        }
        return kinds[kind]

    def index(self, kinds: tuple[str, ...]) -> dict[str, str]:
        """The names of these kinds, as written and in canonical form. There may be thousands."""
        if kinds not in self._indexes:
            names = [str(each) for kind in kinds for each in self.names(kind)]
            by_form = {canonical(name): name for name in reversed(names)}
            self._indexes[kinds] = by_form | {name: name for name in names}
        return self._indexes[kinds]


_PLAIN = Vocabulary()
"""The vocabulary for default values, which pydantic validates with no context."""


def holds_tiles(deck: str) -> bool:
    return deck.endswith("_tiles") and deck in hub.DECKS


def _named(entries: Node | None) -> list[Node]:
    return [entry for entry in entries.value if entry.name] if entries and entries.is_list else []


def _spaces(area: Node) -> list[str]:
    """The names of the map's spaces or, if its rings are mistyped, of the usual ones."""
    given = area.get("rings")
    rings = given.plain() if given and given.is_list else []
    is_valid = 0 < len(rings) <= hub.RINGS and all(size in RING_SIZES for size in rings)
    return [space.name for space in spaces_of([*map(int, rings)] if is_valid else USUAL_RINGS)]


def _known(node: Node, valid: Sequence[str]) -> Sequence[str]:
    """The names in a list or, if one is misspelt, all valid names, so that it is reported once."""
    typed = node.plain() if node.is_list else [node.value]
    known = [spelt(each, valid) for each in typed if isinstance(each, str)]
    return [*filter(None, known)] if len(known) == len(typed) and all(known) else valid


def facility_keys(entry: Node) -> dict[str, Any]:
    """A best guess at the keys of one of the [[facilities]], before it is validated."""
    keys: dict[str, Any] = {"name": entry.name}
    if like := entry.get("like"):
        keys["like"] = spelt(str(like.value), hub.LIKES) or nearest(str(like.value), hub.LIKES)
    for key, valid in (("needs", hub.RESOURCES), ("parts", hub.PART_KINDS)):
        if node := entry.get(key):
            keys[key] = _known(node, valid)
    return keys


def vocabulary_of(info: ValidationInfo) -> Vocabulary:
    context: Vocabulary = info.context or _PLAIN
    return context


def _part_or(*others: str, facilities: bool = False) -> BeforeValidator:
    def check(name: Any, info: ValidationInfo) -> str:
        base = vocabulary_of(info).base
        valid = [*base.parts, *others, *(base.keys if facilities else ())]
        if isinstance(name, str) and not spelt(name, valid):
            _reject_with_parts_list(name, base)
        return one_of(name, valid, "a part or a facility" if facilities else "a part")

    return BeforeValidator(check)


def _reject_with_parts_list(name: str, base: Base) -> None:
    """If the facility exists, raise an error that lists its parts and not the nearest name."""
    facility, _, kind = (spelt(name, [*base.places, *base.keys]) or "").partition(".")
    if facility in base.keys:
        title = base.title(facility)
        own = listed(
            phrase('"{}"', Term(part)) for part in base.parts if part.startswith(f"{facility}.")
        )
        cause = (
            f"the {title} has no " + Term(kind) if kind else f'"{name}" is a facility, not a part'
        )
        raise ValueError(phrase("{}. Its parts: {}.", cause, own or "none"))


def _facility(name: Any, info: ValidationInfo) -> str:
    return one_of(name, vocabulary_of(info).base.keys, "a facility")


def _named_in(what: str, *kinds: str) -> GetPydanticSchema:
    """Marks a name that the scenario declares, as one of these kinds of `Vocabulary.names`."""

    def check(name: Any, info: ValidationInfo) -> str:
        vocabulary = vocabulary_of(info)
        if {"tiles", "spaces"} & {*kinds} and not vocabulary.spaces:
            raise ValueError(f"names {what}, but the scenario has no map.")
        index = vocabulary.index(kinds)
        found = isinstance(name, str) and (index.get(name) or index.get(canonical(name)))
        return found or one_of(
            name, (each for k in kinds for each in map(str, vocabulary.names(k))), what
        )

    checked: Any = Annotated[str, BeforeValidator(check), offering(*kinds)]
    return GetPydanticSchema(lambda _, handler: handler.generate_schema(checked))


def _sample_kind(name: Any, info: ValidationInfo) -> str:
    return one_of(name, [*STORES, *vocabulary_of(info).counters], "a counter or a store")


def _user_of(resource: int) -> BeforeValidator:
    def check(name: Any, info: ValidationInfo) -> str:
        facility = _facility(name, info)
        if facility not in vocabulary_of(info).base.users(resource):
            raise ValueError(Term(facility) + f" uses no {hub.RESOURCES[resource]} (P3).")
        return facility

    return BeforeValidator(check)


def seat_or(*words: str) -> PlainValidator:
    """Checks a seat's number, a role, or one of these words."""

    def check(seat: Any, info: ValidationInfo) -> int | str:
        if not isinstance(seat, str):
            return Whole(1, hub.SEATS).check(seat)
        valid = [*words, *vocabulary_of(info).roles]
        if found := spelt(seat, valid):
            return found
        quoted = (phrase('"{}"', Term(word)) for word in words)
        kinds = listed([f"a seat from 1 to {hub.SEATS}", "a role", *quoted], "or")
        hint = phrase(' Did you mean "{}"?', Term(near)) if (near := nearest(seat, valid)) else ""
        raise ValueError(phrase("must be {}, not {}.{}", kinds, shown(seat), hint))

    return PlainValidator(check, json_schema_input_type=Annotated[int, Whole(1, hub.SEATS)] | str)


def flattened(table: Any, info: ValidationInfo, *new_keys: str) -> Any:
    """Make `second_farm.plants`, which TOML reads as a nested table, into one key.

    `new_keys` are fields that older files may use as a quantity's name. There that wins.
    """
    if not isinstance(table, dict):
        return table
    vocabulary, flat = vocabulary_of(info), dict[str, Any]()
    own = [*vocabulary.counters, *vocabulary.base.quantities] if table.keys() & new_keys else []
    for key, value in table.items():
        if isinstance(value, dict) and spelt(key, vocabulary.base.farms[1:]):
            flat |= {f"{key}.{inner}": each for inner, each in value.items()}
        else:
            # With a trailing space, the key matches the counter but no longer the field.
            flat[f"{key} " if key in new_keys and spelt(key, own) else key] = value
    return flat


def _deck(name: Any, info: ValidationInfo) -> str:
    if vocabulary_of(info).spaces and isinstance(name, str) and spelt(name, hub.STACKS):
        raise ValueError("a ring's tiles are laid by Explore, and cannot be drawn.")
    deck = one_of(name, vocabulary_of(info).decks, "a deck")
    if holds_tiles(deck):
        keys = Key("shut_down_oxygen"), Key("shut_down_energy")
        raise ValueError(phrase("tiles are placed, not drawn. Use {} or {}.", *keys))
    return deck


def quantity_key(*others: str) -> BeforeValidator:
    """Checks a key that names a quantity or a counter. `others` are allowed too."""

    def check(name: Any, info: ValidationInfo) -> str:
        base = vocabulary_of(info).base
        valid = [*quantities.NAMES, *vocabulary_of(info).counters, *base.quantities, *others]
        if "seedlings" in others:
            valid += [of_farm(farm, "seedlings") for farm in base.farms]
        if found := spelt(name, valid):
            return found
        if spelt(name, quantities.ONLY_TESTED):
            keys = Key("at_least"), Key("at_most")
            raise ValueError(phrase("can be tested with {} or {}, but not changed.", *keys))
        if key := spelt(name, base.keys):
            own = listed(map(Term, quantities_of(base.row(key))), "or")
            hint = own and phrase(" Write {}.", own)
            raise ValueError("is a facility, and not a quantity." + hint)
        if spelt(name, (*quantities.VERBS, "raise", "set", "block")):
            raise ValueError("can stand only under effects.")
        new = Either("A new one is declared under [counters].", "Add a counter under Mission.")
        raise ValueError(phrase("there is no such quantity. {} {}", suggestion(name, valid), new))

    return BeforeValidator(check)


_FEW = Field(max_length=limits.PARTS)

Part = Annotated[str, _part_or(), offering("parts")]
PartKind = Annotated[str, among(hub.PART_KINDS, "a part")]
Deck = Annotated[str, BeforeValidator(_deck), offering("decks")]
RoleName = Annotated[str, _named_in(Either("one of the [[roles]]", "one of the roles"), "roles")]
ActionName = Annotated[str, _named_in("an action", "actions")]
_Deed = Annotated[str, _named_in("an action, an event, a card or an objective", "deeds")]
Deeds = Annotated[list[_Deed], _FEW, ONE_OR_MORE]
Upgrades = Annotated[list[Annotated[str, _named_in("an upgrade", "upgrades")]], _FEW, ONE_OR_MORE]
TileName = Annotated[str, _named_in("a tile", "tiles")]
TileNames = Annotated[list[TileName], _FEW, ONE_OR_MORE]
SpaceName = Annotated[str, _named_in("a space", "spaces")]
Site = Annotated[str, _named_in("a tile or a space", "tiles", "spaces")]
SampleKind = Annotated[str, BeforeValidator(_sample_kind)]
FacilityKey = Annotated[str, BeforeValidator(_facility), offering("facilities")]
Facilities = Annotated[list[FacilityKey], _FEW, ONE_OR_MORE]
_Added = Annotated[
    str, _named_in(Either("one of the [[facilities]]", "an added facility"), "added facilities")
]
AddedFacilities = Annotated[list[_Added], _FEW, ONE_OR_MORE]
Parts = Annotated[list[Part], ONE_OR_MORE]
_Target = Annotated[str, _part_or(RANDOM), offering("parts", fixed=[RANDOM])]
Targets = Annotated[list[_Target], _FEW, ONE_OR_MORE]
_PartOrFacility = Annotated[str, _part_or(facilities=True), offering("facilities", "parts")]
Working = Annotated[list[_PartOrFacility], ONE_OR_MORE]
_OxygenUser = Annotated[str, _user_of(hub.OXYGEN), offering("oxygen users")]
OxygenUsers = Annotated[list[_OxygenUser], _FEW, ONE_OR_MORE]
_EnergyUser = Annotated[str, _user_of(hub.ENERGY), offering("energy users")]
EnergyUsers = Annotated[list[_EnergyUser], _FEW, ONE_OR_MORE]
