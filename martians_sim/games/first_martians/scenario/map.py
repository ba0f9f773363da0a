"""The `[map]` table, and the tiles that are laid on it (R1 to R9)."""

from functools import cached_property
from typing import Annotated, Any

from pydantic import (
    AfterValidator,
    BeforeValidator,
    ConfigDict,
    Field,
    SerializeAsAny,
    ValidationInfo,
    ValidatorFunctionWrapHandler,
    WrapValidator,
)

from martians_sim.files.schema import KEYS_FROM, NEEDS, Name, TomlTable, Whole, shown
from martians_sim.games.first_martians.rules import hub, limits
from martians_sim.games.first_martians.scenario.effects import Effects
from martians_sim.games.first_martians.scenario.entries import Card
from martians_sim.games.first_martians.scenario.names import (
    STORES,
    SampleKind,
    SpaceName,
    vocabulary_of,
)
from martians_sim.games.first_martians.scenario.spaces import (
    RING_SIZES,
    USUAL_RINGS,
    Space,
    spaces_of,
)

PLAIN_SAMPLES = "samples"
_USUAL_DISTANCE = (0, 1, 1)
_Icons = Annotated[int, Whole(0, 9)]
_MOST_SAMPLES = 99
_SampleCount = Annotated[int, Whole(0, _MOST_SAMPLES)]
_ON_A_MAP = Field(json_schema_extra={NEEDS: "map"})
_KINDS: dict[str, Any] = {
    "properties": {
        name: {"type": "integer", "minimum": 0, "maximum": _MOST_SAMPLES} for name in STORES
    },
    KEYS_FROM: "counters",
}
_ByKind = Annotated[dict[SampleKind, _SampleCount], Field(json_schema_extra=_KINDS)]

Samples = Annotated[
    _ByKind,
    BeforeValidator(
        lambda given: given if isinstance(given, dict) else {PLAIN_SAMPLES: given},
        json_schema_input_type=_SampleCount | _ByKind,
    ),
]

_STARTER_TILES: list[Any] = [
    {"name": "Flats", "copies": 3},
    {"name": "Outcrop", "copies": 2, "samples": 1},
    {"name": "Scree", "copies": 1, "pawns": 1, "rough": True},
    {"name": "Vents", "copies": 1, "passing": {"wound": 1}, "samples": 2},
    {"name": "Scarp", "copies": 1, "cliff": True},
]


class Tile(Card):
    """A tile of the map. Its effects come once, when it is explored."""

    model_config = ConfigDict(json_schema_extra={"examples": _STARTER_TILES})

    pawns: Annotated[_Icons, _ON_A_MAP] = 0
    """Added to the price of any action that goes to or through it."""
    passing: Annotated[Effects, _ON_A_MAP] = Field(default_factory=Effects)
    """What happens to the leader of any action that goes to or through it."""
    rough: Annotated[bool, _ON_A_MAP] = False
    """Whether a rover that goes to or through it risks a Blocked token."""
    cliff: Annotated[bool, _ON_A_MAP] = False
    """Whether its outer edge is impassable."""
    samples: Annotated[Samples, _ON_A_MAP] = {}
    """The samples that lie on it: a number of plain ones, or so many of each kind."""


TERRAIN_KEYS = Tile.model_fields.keys() - Card.model_fields.keys()


class Place(Tile):
    """A tile that the mission lays itself."""

    space: SpaceName | None = None
    """Where it lies."""
    ring: Annotated[int, Whole(1, hub.RINGS)] | None = None
    """In place of a space: the ring in which it lies, in a random direction."""
    hidden: bool = False
    """Whether players learn its direction only by exploring it."""
    explored: bool = False
    """Whether it starts face up."""


def _ring_size(size: int) -> int:
    if size not in RING_SIZES:
        raise ValueError(f"must be 4 or 8, not {shown(size)}.")
    return size


_RingSize = Annotated[
    int, Whole(*RING_SIZES), AfterValidator(_ring_size), Field(json_schema_extra={"enum": [4, 8]})
]


class Map(TomlTable):
    """Rings of spaces around the HUB, which the crew explores and crosses."""

    rings: list[_RingSize] = Field(default=[*USUAL_RINGS], min_length=1, max_length=hub.RINGS)
    """The spaces in each ring, from the HUB out."""
    distance: list[_Icons] = Field(default=[*_USUAL_DISTANCE], min_length=1, max_length=hub.RINGS)
    """The pawn icons on each ring's spaces."""
    places: list[Place] = Field(default=[], max_length=limits.SPACES)

    @cached_property
    def spaces(self) -> list[Space]:
        return spaces_of(self.rings)

    @cached_property
    def names(self) -> list[str]:
        return [space.name for space in self.spaces]

    @property
    def laid(self) -> list[Place]:
        """The places, each as often as it has copies."""
        return [place for place in self.places for _ in range(place.copies)]

    def ring_of(self, place: Place) -> int:
        """From 0."""
        return (
            self.spaces[self.names.index(place.space)].ring
            if place.space
            else (place.ring or 1) - 1
        )


class _InStack(dict[str, Any]):
    """The keys of an entry in a deck that is named like a ring's stack."""


def _mark_stacks(decks: Any) -> Any:
    if not isinstance(decks, dict):
        return decks
    return decks | {
        name: [_InStack(each) if isinstance(each, dict) else each for each in decks[name]]
        for name in hub.STACKS
        if isinstance(decks.get(name), list)
    }


def _card_or_tile(given: Any, as_card: ValidatorFunctionWrapHandler, info: ValidationInfo) -> Any:
    """Without a map, ring_1 is a deck like any other. Terrain there is left for the review."""
    is_tile = isinstance(given, _InStack) and (
        vocabulary_of(info).spaces or TERRAIN_KEYS & {*given}
    )
    return Tile.model_validate(dict(given), context=info.context) if is_tile else as_card(given)


def _offer_decks(schema: dict[str, Any]) -> None:
    schema["properties"] = (
        dict.fromkeys(hub.DECKS, schema["additionalProperties"]) | schema["properties"]
    )


class _DeckTable(TomlTable):
    model_config = ConfigDict(extra="allow", json_schema_extra=_offer_decks)
    __pydantic_extra__: dict[str, list[Card]]

    ring_1: list[Tile] = []
    ring_2: list[Tile] = []
    ring_3: list[Tile] = []


Decks = Annotated[
    dict[Name, list[Annotated[SerializeAsAny[Card], WrapValidator(_card_or_tile)]]],
    BeforeValidator(_mark_stacks, json_schema_input_type=_DeckTable),
]
