"""The final map of a batch's first game."""

from collections.abc import Mapping
from dataclasses import dataclass
from typing import Any, NamedTuple

from martians_sim.games.gaia_frontiers.results.counting import PIECES
from martians_sim.games.gaia_frontiers.rules.names import HOME_TYPES, PLANET_TYPES
from martians_sim.games.gaia_frontiers.strategies import STRATEGIES


class Tile(NamedTuple):
    q: int
    r: int
    planet: str | None


class Piece(NamedTuple):
    q: int
    r: int
    seat: int
    """Counted from 1."""
    piece: str


class Owner(NamedTuple):
    strategy: str
    home: str


@dataclass(frozen=True)
class FinalMap:
    tiles: list[Tile]
    pieces: list[Piece]
    owners: list[Owner]

    @classmethod
    def of(cls, counts: Mapping[str, Any]) -> "FinalMap | None":
        """Decode the map, or return None if the batch stopped before game 1 finished."""
        if "map/hexes" not in counts:
            return None
        tiles, pieces, seats = (counts[f"map/{k}"].tolist() for k in ("hexes", "pieces", "seats"))
        return cls(
            [Tile(q, r, PLANET_TYPES[kind] if kind >= 0 else None) for q, r, kind in tiles],
            [Piece(q, r, seat + 1, PIECES[piece]) for q, r, seat, piece in pieces],
            [Owner(list(STRATEGIES)[strategy], HOME_TYPES[home]) for strategy, home in seats],
        )

    def to_json(self) -> dict[str, Any]:
        return {
            "players": [owner._asdict() for owner in self.owners],
            "planets": [tile._asdict() for tile in self.tiles if tile.planet],
            "pieces": [piece._asdict() for piece in self.pieces],
        }
