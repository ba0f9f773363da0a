"""The HUB's own facilities, and the game's printed figures. A set of facilities is a bit mask."""

from collections.abc import Iterable, Sequence
from typing import NamedTuple

RESOURCES = ("oxygen", "energy")
OXYGEN, ENERGY, FOOD = range(3)
BLOCKS = ("system", "living", "working")
SYSTEM, LIVING, WORKING = range(3)
PART_KINDS = ("hardware", "cpu", "energy_connector", "oxygen_filter")
HARDWARE, CPU, ENERGY_CONNECTOR, OXYGEN_FILTER = range(4)
KINDS = len(PART_KINDS)


class Row(NamedTuple):
    """A facility's row in the table of the base. A mission can add further rows."""

    key: str
    like: str
    block: str
    needs: Sequence[str]
    parts: Sequence[str]
    title: str = ""
    stands: bool = True


def _room(key: str, block: str) -> Row:
    return Row(key, key, block, RESOURCES, PART_KINDS)


ROWS = (
    Row("oxygenator_1", "oxygenator", "system", ["energy"], ["hardware", "cpu"]),
    Row("oxygenator_2", "oxygenator", "system", ["energy"], ["hardware", "cpu"]),
    Row("solar_panel_1", "solar_panel", "system", [], ["hardware", "cpu"]),
    Row("solar_panel_2", "solar_panel", "system", [], ["hardware", "cpu"]),
    Row("farm", "farm", "system", RESOURCES, ["energy_connector", "oxygen_filter", "cpu"]),
    Row("quiet_place", "quiet_place", "living", [], []),
    *(_room(key, "living") for key in ("crew_quarters", "med_lab", "control_center")),
    *(_room(key, "working") for key in ("garage_hall", "probe_bay", "lab", "working_bay")),
)
FACILITIES = tuple(row.key for row in ROWS)
FACILITY_COUNT = len(ROWS)
LIKES = {row.like: FACILITIES.index(row.key) for row in reversed(ROWS)}
"""What a facility can be like, and the first of the HUB's own that is."""
MAKERS = ("oxygenator", "solar_panel", "farm")
"""The kinds of facility that produce, indexed by OXYGEN, ENERGY and FOOD."""
FARM, QUIET_PLACE, CREW_QUARTERS, MED_LAB, CONTROL_CENTER = range(4, 9)
GARAGE_HALL, PROBE_BAY, LAB, WORKING_BAY = range(9, FACILITY_COUNT)


def mask_of(names: Iterable[str], known: Sequence[str]) -> int:
    return sum(1 << known.index(name) for name in set(names))


def names_in(mask: int, known: Sequence[str]) -> list[str]:
    return [name for bit, name in enumerate(known) if mask >> bit & 1]


ACTIONS = (
    *("reflect", "unwind", "heal", "manage", "explore"),
    *("gather", "research", "plant", "build", "restart"),
)
ROVERS = ("", "Froggy", "Scorpio")
NO_ROVER, FROGGY, SCORPIO = range(3)

DICE = ("explore", "gather", "research", "build")
GREEN, GREY, BLUE, BROWN = range(4)
DIE_NAMES = ("success", "wound", "adventure")
SUCCESS_DIE, WOUND_DIE, ADVENTURE_DIE = range(3)

DECKS = (*BLOCKS, "oxygen_tiles", "energy_tiles", "event", "adventure", "region")
TILE_DECK, EVENT_DECK, ADVENTURE_DECK = map(DECKS.index, ("oxygen_tiles", "event", "adventure"))
STACKS = tuple(f"ring_{ring}" for ring in (1, 2, 3))
BLANK_TILE = 0

# Printed figures. Those that are assumed are scenario keys.
SEATS = 4
PAWNS_EACH = 2
OXYGENATOR_MAX = 4
MORALE_MIN, MORALE_MAX = -2, 3
GREENHOUSES_MAX = 5
GROWTH_SLOTS = 6
CARD_AT = 5
RINGS = 3
DIRECTIONS = ("N", "NE", "E", "SE", "S", "SW", "W", "NW")
FAILURE_TOKENS = 2

NONE = -1

# In place of a seat, whom an entry strikes or judges. NOBODY is a role that no astronaut has.
EACH, ANY, RANDOM, MOST_WOUNDED, LEAST_WOUNDED, NOBODY = range(-2, -8, -1)
SEAT_WORDS = {
    "each": EACH,
    "any": ANY,
    "random": RANDOM,
    "most_wounded": MOST_WOUNDED,
    "least_wounded": LEAST_WOUNDED,
}
