"""The `[position]` table: what players can see of a game in progress, besides its board."""

from typing import Annotated

from pydantic import Field

from martians_sim.files.schema import ONE_OR_MORE, Name, TomlTable, Whole, among
from martians_sim.games.first_martians.rules import hub, limits
from martians_sim.games.first_martians.scenario.effects import Amount, Count
from martians_sim.games.first_martians.scenario.entries import Sol
from martians_sim.games.first_martians.scenario.map import Samples
from martians_sim.games.first_martians.scenario.names import (
    AddedFacilities,
    Deeds,
    Facilities,
    FacilityKey,
    SpaceName,
    TileName,
    quantity_key,
)

_Seat = Annotated[int, Whole(1, hub.SEATS)]
_Names = Annotated[list[Name], ONE_OR_MORE]


class Waiting(TomlTable):
    """An event or a card whose `later` has not come, and has not been averted."""

    name: Name
    due: Annotated[int, Whole(1, 2 * limits.SOLS)]
    """The sol on which it comes."""
    deck: Name | None = None
    """Its deck, or the events, if the name is in several."""
    seat: _Seat | None = None
    """Whom it struck, if it picks an astronaut."""


class LastingChange(TomlTable):
    """A marker stands without it. Output, prices and pawns at set-up include it."""

    quantity: Annotated[str, quantity_key()]
    amount: Amount
    until: Sol
    """The last sol in which it holds."""
    seat: _Seat = 1
    """Whose extra pawns."""


class FaceUp(TomlTable):
    """A Shutdown tile that has been turned over."""

    resource: Annotated[str, among(hub.RESOURCES, "a kind of tile")]
    facility: FacilityKey
    name: Name | None = None
    """Its front. With none, it is blank."""


class Uses(TomlTable):
    """How often each has been used, if it can be used only so often."""

    events: dict[str, Count] = {}
    actions: dict[str, Count] = {}
    skills: dict[str, Count] = {}


class OnMap(TomlTable):
    """A space of the map that holds anything."""

    space: SpaceName
    name: TileName | None = None
    """Its tile or place. With none, it is blank."""
    explored: bool = True
    """A place that players can see may be yet to explore."""
    samples: Samples | None = None
    """Those that are left. By default, all of its tile's."""


class Position(TomlTable):
    """A game in progress. The set-up then holds the board as it stands."""

    sol: Sol
    phase: Annotated[str, among(("event", "action"), "a phase from which play can go on")] = "event"
    first_player: _Seat | None = None
    """By default, as if seat 1 began."""
    difficulty: str | None = None
    """The one that is being played."""
    objectives_met: _Names = []
    objectives_lapsed: _Names = []
    """Those with `keep` that were met, and have given their effects, but are met no longer."""
    objectives_missed: _Names = []
    """Those whose deadline has passed are missed anyway, unless they are in the two lists above."""
    discards: dict[Name, _Names] = {}
    """By deck, each card drawn since it was last shuffled."""
    pending: list[Waiting] = Field(default=[], max_length=limits.FOLLOW_UPS)
    lasting: list[LastingChange] = Field(default=[], max_length=limits.LASTING + limits.FACILITIES)
    times: Uses = Field(default_factory=Uses)
    face_up: list[FaceUp] = []
    raised: AddedFacilities = []
    """Added facilities that stand by now."""
    map_samples: Annotated[list[Count], Field(max_length=hub.RINGS)] | None = None
    """By ring, in place of `start.map_samples`."""
    cargo: Count = 0
    blocked_tokens: Count = 0
    """On Froggy."""
    scorpio_blocked_tokens: Count = 0
    map: Annotated[list[OnMap], Field(max_length=limits.SPACES)] | None = None
    """With a map, each space that holds anything. New samples go on the last that is explored."""
    done: Deeds = []
    """The actions, events and cards that are done, where a condition asks."""
    bay_tokens: Facilities = []
    """The Working Bays that have one."""
    skills_used: _Names = []
    """In this sol."""
