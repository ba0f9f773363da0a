"""One game's map as players see it. A hidden place is on no space until it is found."""

from collections import Counter
from typing import NamedTuple

from martians_sim.games.first_martians.rules import hub
from martians_sim.games.first_martians.rules.state import Game
from martians_sim.games.first_martians.scenario.map import Place, Tile
from martians_sim.games.first_martians.scenario.model import Mission
from martians_sim.games.first_martians.scenario.spaces import Space
from martians_sim.games.first_martians.scenario.terms import Terms
from martians_sim.games.first_martians.view import map_of
from martians_sim.words import counted


class Seen(NamedTuple):
    """A space, and what lies on it."""

    space: Space
    tile: Tile | None
    """A tile that is face up, or a place that is still to be explored."""
    is_explored: bool
    samples: dict[str, int]
    icons: int
    """The pawns that it adds to a price (R4)."""

    @property
    def terrain(self) -> Tile | None:
        """A tile hinders nobody until it is explored (R8)."""
        return self.tile if self.is_explored else None

    @property
    def title(self) -> str:
        """`R2-N (Canyon)`."""
        return self.space.name + (f" ({self.tile.name})" if self.tile else "")


class VisibleMap:
    """It has no spaces if the mission has no map."""

    def __init__(self, game: Game, mission: Mission) -> None:
        self._terms = Terms(mission)
        self.spaces: list[Seen] = []
        self.unplaced: list[Place] = []
        """The hidden places and, before a game is dealt, those that wait for a direction."""
        if not (area := mission.map):
            return
        holding, places = map_of(game, mission), [*zip(game.place_spaces, area.laid, strict=False)]
        self.unplaced = [place for space, place in places if space == hub.NONE]
        for number, space in enumerate(area.spaces):
            holds = holding.get(space.name, {"explored": False, "samples": {}})
            face_up = mission.tiles[game.terrains[number] - 1] if game.terrains[number] else None
            tile = face_up or next((place for on, place in places if on == number), None)
            icons = area.distance[space.ring] + (face_up.pawns if face_up else 0)
            self.spaces.append(Seen(space, tile, holds["explored"], holds["samples"], icons))

    def words(self, seen: Seen) -> str:
        """`R2-N: Canyon; 1 pawn icon; on passing, take 2 wounds`."""
        tile, terms = seen.tile, self._terms
        name = tile.name if tile else "blank" * seen.is_explored
        state = ", ".join(filter(None, (name, "unexplored" * (not seen.is_explored))))
        terrain = seen.terrain or Tile.model_construct(name="")
        # Its own pawns are among the icons, and some of its samples may be gone.
        lying = terms.terrain(terrain.model_copy(update={"samples": seen.samples, "pawns": 0}))
        icons = [counted(seen.icons, "pawn icon")] * bool(seen.icons)
        return f"{seen.space.name}: " + "; ".join([state, *icons, *lying])

    def whereabouts(self) -> list[str]:
        """What is known of each place that lies on no space."""
        return [
            f"{name}{f' ×{copies}' * (copies > 1)}: "
            + (f"hidden in ring {ring}" if is_hidden else f"in ring {ring}, in a random direction")
            for (name, ring, is_hidden), copies in Counter(
                (place.name, place.ring, place.hidden) for place in self.unplaced
            ).items()
        ]
