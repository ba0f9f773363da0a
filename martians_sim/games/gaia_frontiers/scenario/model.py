"""A whole scenario, with every layer applied."""

from typing import Annotated

from pydantic import Field

from martians_sim.files.schema import Figures, Whole, usually
from martians_sim.games.contest.spec import ContestSpec
from martians_sim.games.gaia_frontiers.rules import galaxy
from martians_sim.games.gaia_frontiers.rules.hexes import Hex
from martians_sim.games.gaia_frontiers.rules.names import GAIA, HOME_TYPES, TRANSDIM
from martians_sim.games.gaia_frontiers.scenario import base_game, expansion, inputs, tracks
from martians_sim.games.gaia_frontiers.scenario.record import MOST_ROUNDS, Record
from martians_sim.games.gaia_frontiers.scenario.tracks import Level, Track

_PLAIN_FACTIONS = [{"name": home.capitalize(), "home": home} for home in HOME_TYPES]


class Frontiers(ContestSpec, Figures):
    """A Gaia Project: Frontiers scenario."""

    players: Annotated[int, Whole(2, 4)] = 2
    rounds: Annotated[int, Whole(1, MOST_ROUNDS)] = 6

    ships: expansion.Ships = usually({})
    colony_ship: expansion.ColonyShip = usually({})
    colony: expansion.Colony = usually({})
    trade_ship: expansion.TradeShip = usually({})
    trade: expansion.Trade = usually({})
    post: expansion.Post = usually({})
    tiles: expansion.Tiles = usually({})
    exchange: expansion.Exchange = usually({})

    terraforming: Track[tracks.TerraformingLevel] = usually(tracks.TERRAFORMING)
    navigation: Track[tracks.NavigationLevel] = usually(tracks.NAVIGATION)
    intelligence: Track[Level] = usually(tracks.INTELLIGENCE)
    gaia: Track[Level] = usually(tracks.GAIA)
    economy: Track[tracks.EconomyLevel] = usually(tracks.ECONOMY)
    science: Track[Level] = usually(tracks.SCIENCE)
    diplomacy: Track[tracks.DiplomacyLevel] = usually(tracks.DIPLOMACY)

    start: inputs.Start = usually({})
    caps: base_game.Caps = usually({})
    convert: base_game.Convert = usually({})
    map: base_game.Map = usually({})
    power_actions: base_game.PowerActions = usually({})
    mine: base_game.Mine = usually({})
    station: base_game.Station = usually({})
    lab: base_game.Lab = usually({})
    institute: base_game.Institute = usually({})
    academy: base_game.Academy = usually({})
    charging: base_game.Charging = usually({})
    research: base_game.ResearchRules = usually({})
    scoring: base_game.FinalScoring = usually({})

    factions: Annotated[list[inputs.Faction], Field(max_length=28)] = usually(_PLAIN_FACTIONS)
    """The factions that `run` draws from. No two in one game have the same home."""
    boosters: list[inputs.Booster] = Field(default=[], max_length=20)
    round_tiles: list[inputs.RoundTile] = Field(default=[], max_length=MOST_ROUNDS)
    """One tile for each round, starting with round 1."""
    record: Record | None = None

    @property
    def centres(self) -> tuple[Hex, ...]:
        """The centres of the sectors that `run` plays on."""
        given = self.map.sectors
        return galaxy.CENTRES[:given] if given else galaxy.usual_centres(self.players)

    @property
    def planets(self) -> list[str]:
        """The type of each planet that `run` places on the map."""
        in_ten = dict.fromkeys(HOME_TYPES, self.map.home)
        in_ten |= {GAIA: self.map.gaia, TRANSDIM: self.map.transdim}
        return galaxy.planets_for(len(self.centres), in_ten)
