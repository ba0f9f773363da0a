"""What the rules leave to the scenario: starts, factions, boosters and round tiles (GF-10)."""

from typing import Annotated

from pydantic import Field

from martians_sim.files.schema import Figures, Name, TomlTable, Whole, among, usually
from martians_sim.games.gaia_frontiers.rules.names import HOME_TYPES, TILES, TOP_LEVEL
from martians_sim.games.gaia_frontiers.scenario.figures import Amount, Few, Gain, Price

Home = Annotated[str, among(HOME_TYPES, "a home planet type")]
Tile = Annotated[str, among(TILES, "a tech tile")]
HeldTiles = Annotated[list[Tile], Field(max_length=len(TILES))]
Bowls = Annotated[list[Amount], Field(min_length=3, max_length=3)]
Points = Annotated[int, Whole(0, 999)]
_Level = Annotated[int, Whole(0, TOP_LEVEL)]


class Levels(TomlTable):
    """Starting research levels. Their one-time gains are not paid."""

    terraforming: _Level = 0
    navigation: _Level = 0
    intelligence: _Level = 0
    gaia: _Level = 0
    economy: _Level = 0
    science: _Level = 0
    diplomacy: _Level = 0


class Start(Figures):
    """What every player starts with, unless a faction says otherwise (GF-1)."""

    vp: Points = 10
    c: Amount = 15
    o: Amount = 4
    k: Amount = 3
    q: Amount = 1
    bowls: Bowls = [2, 4, 0]
    """The tokens in bowls I, II and III."""
    mines: Annotated[int, Whole(1, 4)] = 2
    income: Gain = usually({"o": 1, "k": 1})
    """The base income."""
    gaia_cost: Price = usually({"q": 1})
    """What it costs to make a Gaia planet habitable."""
    research: Levels = usually({})
    tiles: HeldTiles = []
    """Tech tiles: "trade" and "big-building"."""
    federations: Few = 0
    """Unused federation tokens. Each opens one level 5."""


class Faction(TomlTable):
    """A faction. Each key that it gives replaces the same key of `start`."""

    name: Name
    home: Home
    vp: Points | None = None
    c: Amount | None = None
    o: Amount | None = None
    k: Amount | None = None
    q: Amount | None = None
    bowls: Bowls | None = None
    income: Gain | None = None
    gaia_cost: Price | None = None
    research: Levels | None = None
    tiles: HeldTiles | None = None
    federations: Few | None = None


class Counted(TomlTable):
    """The points for each building, Gaia planet or planet type."""

    mine: Amount = 0
    station: Amount = 0
    lab: Amount = 0
    institute: Amount = 0
    """Colonies score this too (GF-17)."""
    academy: Amount = 0
    gaia: Amount = 0
    """A Gaia planet with a building or colony."""
    planet_type: Amount = 0


class RoundTile(Counted):
    """The points for each of these things that a player gains during the round."""

    step: Amount = 0
    """A terraforming step."""
    research: Amount = 0
    """A research level."""


class Booster(TomlTable):
    name: Name
    income: Gain = usually({})
    steps: Annotated[int, Whole(0, 3)] = 0
    """Its action: free terraforming steps for one mine or colony."""
    reach: Few = 0
    """Its action: further reach for one mine."""
    passing: Counted = usually({})
    """Points on passing, for what the player then has."""
