"""Constants for the game's planets, buildings, ships, tracks and tiles."""

HOME_TYPES = ("terra", "oxide", "volcanic", "desert", "swamp", "titanium", "ice")
"""In the order of the terraforming ring (GF-5)."""
GAIA, TRANSDIM = "gaia", "transdim"
PLANET_TYPES = (*HOME_TYPES, GAIA, TRANSDIM)

MINE, STATION, LAB, INSTITUTE, ACADEMY = "mine", "station", "lab", "institute", "academy"
COLONY = "colony"
BUILDINGS = (MINE, STATION, LAB, INSTITUTE, ACADEMY, COLONY)
BIG_BUILDINGS = (INSTITUTE, ACADEMY, COLONY)
UPGRADED_FROM = {STATION: MINE, LAB: STATION, INSTITUTE: STATION, ACADEMY: LAB}
OWN_MINE = "own_mine"
"""A trade target. The other targets are rivals' buildings, under their usual names."""

COLONY_SHIP, TRADE_SHIP = "colony ship", "trade ship"
SHIPS = (COLONY_SHIP, TRADE_SHIP)

TERRAFORMING, NAVIGATION = "terraforming", "navigation"
ECONOMY, DIPLOMACY = "economy", "diplomacy"
TRACKS = (TERRAFORMING, NAVIGATION, "intelligence", "gaia", ECONOMY, "science", DIPLOMACY)
TOP_LEVEL = 5

TRADE_TILE, BIG_TILE = "trade", "big-building"
TILES = (TRADE_TILE, BIG_TILE)

ONE_STEP, TWO_STEPS, BOOSTER = "1 step", "2 steps", "booster"
AIDS = (ONE_STEP, TWO_STEPS, BOOSTER)
"""The actions that give free steps or extra reach to a mine or a colony."""

# What round tiles and boosters score, besides buildings and Gaia planets.
PLANET_TYPE, STEP, RESEARCH = "planet_type", "step", "research"


def an(noun: str) -> str:
    return f"{'an' if noun[0] in 'aeiou' else 'a'} {noun}"
