"""A finished position, as it is typed in for `score`."""

import re
from typing import Annotated, Any

from pydantic import BeforeValidator, Field

from martians_sim.files.schema import ONE_OR_MORE, Name, TomlTable, Whole, among, shown
from martians_sim.games.terraforming_mars.rules import terms
from martians_sim.games.terraforming_mars.rules.board import PLACES, ROWS, SPACE_AT
from martians_sim.games.terraforming_mars.scenario.cards import Tags
from martians_sim.games.terraforming_mars.scenario.figures import Degrees, Few, Oxygen

_PLACE = re.compile(r"\W*(\d{1,3})\W+(\d{1,3})\W*", re.ASCII)


def _place(typed: Any) -> str:
    """Normalise a space to `"5,7"`. It may also be typed as `"(5, 7)"`, `5.7` or `[5, 7]`."""
    if not (found := _PLACE.fullmatch(str(typed))):
        raise ValueError(f'must be a row and a space in it, as in "5,7", not {shown(typed)}.')
    row, i = map(int, found.groups())
    if (row, i) not in SPACE_AT:
        limit = f"row {row} has {ROWS[row - 1]} spaces" if 0 < row <= len(ROWS) else "it has 9 rows"
        raise ValueError(f"({row},{i}) is not on the map: {limit}. [TM-13]")
    return f"{row},{i}"


def space_of(place: str) -> int:
    row, i = map(int, place.split(","))
    return SPACE_AT[row, i]


Spaces = Annotated[
    list[Annotated[str, BeforeValidator(_place)]], Field(max_length=len(PLACES)), ONE_OR_MORE
]
Many = Annotated[int, Whole(0, 9999)]
Signed = Annotated[int, Whole(-999, 999)]
Milestone = Annotated[str, among(terms.MILESTONES, "a milestone")]
Award = Annotated[str, among(terms.AWARDS, "an award")]


class RecordedPlayer(TomlTable):
    name: Name
    tr: Many
    """Terraform rating."""
    mc: Many = 0
    """M€ left, which break a tie."""
    cities: Spaces = []
    """Each as "row,space", counted from 1 at the top left."""
    greeneries: Spaces = []
    special_tiles: Spaces = []
    off_map_cities: Few = 0
    """They count for Mayor and Landlord."""
    milestones: Annotated[list[Milestone], Field(max_length=10), ONE_OR_MORE] = []
    """Those that this player claimed."""
    cards: Annotated[list[Name], Field(max_length=500), ONE_OR_MORE] = []
    """Played cards from the scenario's decks, by name."""
    resources: Annotated[dict[Name, Many], Field(max_length=500)] = {}
    """What lies on them, by the card's name."""
    card_vp: Signed = 0
    """The VP of all cards that are not listed."""
    tags: Tags = Field(default_factory=Tags)
    """Tags in play. Any that are left out are counted from the listed cards."""
    mc_production: Signed | None = None
    """For Banker."""
    heat: Many | None = None
    """For Thermalist."""
    steel: Many | None = None
    """For Miner."""
    titanium: Many | None = None
    """For Miner."""


class Record(TomlTable):
    players: Annotated[list[RecordedPlayer], Field(min_length=1, max_length=5)]
    awards: Annotated[list[Award], Field(max_length=10), ONE_OR_MORE] = []
    """Those that were funded, by anyone."""
    oceans: Spaces | None = None
    """Their spaces. Left out, all count as placed."""
    temperature: Degrees | None = None
    """Left out, it is at its maximum."""
    oxygen: Oxygen | None = None
    """Left out, it is at its maximum."""
    generation: Annotated[int, Whole(1, 999)] | None = None
    """The last that was played."""
    neutral_cities: Spaces = []
    """In a solo game."""
    neutral_greeneries: Spaces = []
    """In a solo game."""
    exceptions: Spaces = []
    """Spaces whose tile a card placed against the usual rules."""
