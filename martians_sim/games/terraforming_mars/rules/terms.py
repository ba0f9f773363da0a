"""The game's resources, tags, tiles and parameters, and the list index of each."""

RESOURCES = ("mc", "steel", "titanium", "plants", "energy", "heat")
MC, STEEL, TITANIUM, PLANTS, ENERGY, HEAT = range(len(RESOURCES))

CARD_RESOURCES = ("microbes", "animals", "science", "fighters")

TAGS = (
    *("building", "space", "science", "power", "earth", "jovian"),
    *("plant", "microbe", "animal", "city", "event"),
)
TILES = ("ocean_tile", "greenery_tile", "city_tile", "special_tile")
THINGS = (*TAGS, *TILES)
"""What a card can count, require or be triggered by."""
BUILDING, SPACE, SCIENCE, EVENT = map(TAGS.index, ("building", "space", "science", "event"))
OCEAN, GREENERY, CITY, SPECIAL = range(len(TAGS), len(THINGS))

PARAMETERS = ("temperature", "oxygen", "oceans")
TEMPERATURE, OXYGEN, OCEANS = range(len(PARAMETERS))
STEP_SIZES = (2, 1, 1)
"""How far one step moves each parameter."""

COLOURS = ("green", "blue", "red")
SITES = ("reserved", "volcanic")
MILESTONES = ("terraformer", "mayor", "gardener", "builder", "planner")
AWARDS = ("landlord", "banker", "scientist", "thermalist", "miner")
BEGINNER = "Beginner Corporation"

RESOURCE_WORDS = ("M€", *RESOURCES[1:])
TILE_WORDS = {OCEAN: "an ocean", GREENERY: "a greenery", CITY: "a city", SPECIAL: "a special tile"}
LEVEL_WORDS = ("temperature {} °C", "oxygen {}%", "oceans {}")
