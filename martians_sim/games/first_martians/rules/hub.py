"""The HUB's facilities and parts. A set of either is a bit mask."""

from collections.abc import Iterable, Sequence

FACILITIES = (
    "oxygenator_1",
    "oxygenator_2",
    "solar_panel_1",
    "solar_panel_2",
    "farm",
    "quiet_place",
    "crew_quarters",
    "med_lab",
    "control_center",
    "garage_hall",
    "probe_bay",
    "lab",
    "working_bay",
)
FACILITY_COUNT = len(FACILITIES)
(
    OXYGENATOR_1,
    OXYGENATOR_2,
    SOLAR_PANEL_1,
    SOLAR_PANEL_2,
    FARM,
    QUIET_PLACE,
    CREW_QUARTERS,
    MED_LAB,
    CONTROL_CENTER,
    GARAGE_HALL,
    PROBE_BAY,
    LAB,
    WORKING_BAY,
) = range(FACILITY_COUNT)

BLOCKS = ("system", "living", "working")
SYSTEM, LIVING, WORKING = range(3)
BLOCK_STARTS = (OXYGENATOR_1, QUIET_PLACE, GARAGE_HALL, FACILITY_COUNT)

# A part's number is 4 * facility + kind.
PART_KINDS = ("hardware", "cpu", "energy_connector", "oxygen_filter")
HARDWARE, CPU, ENERGY_CONNECTOR, OXYGEN_FILTER = range(4)
PARTS = tuple(f"{facility}.{kind}" for facility in FACILITIES for kind in PART_KINDS)
PART_COUNT = len(PARTS)


def mask_of(names: Iterable[str], known: Sequence[str]) -> int:
    return sum(1 << known.index(name) for name in set(names))


def names_in(mask: int, known: Sequence[str]) -> list[str]:
    return [name for bit, name in enumerate(known) if mask >> bit & 1]


RESOURCES = ("oxygen", "energy")
OXYGEN, ENERGY = range(2)
_OXYGEN_USERS = ("farm", *FACILITIES[CREW_QUARTERS:])
USER_NAMES = (_OXYGEN_USERS, ("oxygenator_1", "oxygenator_2", *_OXYGEN_USERS))
USERS = tuple(mask_of(names, FACILITIES) for names in USER_NAMES)

ROVERS = ("", "Froggy", "Scorpio")
NO_ROVER, FROGGY, SCORPIO = range(3)

DICE = ("explore", "gather", "research", "build")
GREEN, GREY, BLUE, BROWN = range(4)
SUCCESS_DIE, WOUND_DIE, ADVENTURE_DIE = range(3)

DECKS = (*BLOCKS, "oxygen_tiles", "energy_tiles", "event", "adventure", "region")
TILE_DECK, EVENT_DECK, ADVENTURE_DECK = map(DECKS.index, ("oxygen_tiles", "event", "adventure"))

# Printed figures. Those that are assumed are scenario keys.
SEATS = 4
PAWNS_EACH = 2
OXYGENATOR_MAX = 4
MORALE_MIN, MORALE_MAX = -2, 3
GREENHOUSES_MAX = 5
GROWTH_SLOTS = 6
CARD_AT = 5
RINGS = 3
FAILURE_TOKENS = 2

NONE = -1
