"""The numbers by which effects, costs and conditions name a quantity."""

from martians_sim.games.first_martians.rules import hub, limits

# In the order of the fields of `Game`, where a mission's own and the wounds follow them.
STORED = (
    "oxygen",
    "energy",
    "food",
    "stress",
    "morale",
    "oxygenator_1",
    "oxygenator_2",
    "solar_panel_1",
    "solar_panel_2",
    "greenhouses",
    "plants",
    "seeds",
    "spare_parts",
    "samples",
    "analysed",
    "explored",
    "planted",
    "system_track",
    "living_track",
    "working_track",
    "extra_oxygen",
    "extra_energy",
    "extra_food",
    "extra_explore",
    "extra_gather",
    "extra_research",
    "extra_build",
)
SPREAD = ("extra_pawns", "tokens", "map_samples")  # kept by seat or by ring
DERIVED = ("sol", "broken_parts", "shutdown_tiles")  # for conditions only
ONLY_TESTED = (*DERIVED, "wounds")
VERBS = ("break", "repair", "shut_down_oxygen", "shut_down_energy", "wound", "wound_all", "draw")
NAMES = (*STORED, *SPREAD)
RESERVES = ("oxygen", "energy", "food")
TRACKS = tuple(f"{block}_track" for block in hub.BLOCKS)
EXTRAS = tuple(name for name in NAMES if name.startswith("extra_"))

COUNTER = len(STORED)
WOUNDS = COUNTER + limits.OWN_QUANTITIES  # plus the seat
STORED_COUNT = WOUNDS + hub.SEATS
NUMBERS = {
    **{name: number for number, name in enumerate(STORED)},
    **{name: number for number, name in enumerate((*SPREAD, *DERIVED, *VERBS), STORED_COUNT)},
    "wounds": WOUNDS,
}
COUNT = STORED_COUNT + len(SPREAD) + len(DERIVED)

OXYGEN, ENERGY, FOOD, STRESS, MORALE = range(5)
PLANTS = NUMBERS["plants"]
SEEDS = NUMBERS["seeds"]
SPARE_PARTS = NUMBERS["spare_parts"]
SAMPLES = NUMBERS["samples"]
EXPLORED = NUMBERS["explored"]
TRACK = NUMBERS["system_track"]  # plus the block
EXTRA_OUTPUT = NUMBERS["extra_oxygen"]  # plus the resource
EXTRA_PRICE = NUMBERS["extra_explore"]  # plus the dice's colour
EXTRA_PAWNS, TOKENS, MAP_SAMPLES = (NUMBERS[name] for name in SPREAD)
SOL, BROKEN_PARTS, SHUTDOWN_TILES = (NUMBERS[name] for name in DERIVED)
BREAK, REPAIR, SHUT_DOWN_OXYGEN, SHUT_DOWN_ENERGY, WOUND, WOUND_ALL, DRAW = (
    NUMBERS[name] for name in VERBS
)
BLOCK = DRAW + 1  # not in NUMBERS, since a counter may have its name

RANDOM_PART = -1
