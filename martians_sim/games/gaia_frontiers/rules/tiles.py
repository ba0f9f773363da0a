"""What round tiles and boosters score. A colony scores like an institute (GF-10, GF-17)."""

from martians_sim.games.gaia_frontiers.rules import names
from martians_sim.games.gaia_frontiers.rules.player import Player, Source
from martians_sim.games.gaia_frontiers.rules.rulebook import Scoring
from martians_sim.games.gaia_frontiers.rules.state import State


def points_for(scoring: Scoring, thing: str) -> int:
    return scoring.get(names.INSTITUTE if thing == names.COLONY else thing, 0)


def score_round_tile(state: State, player: Player, counts: dict[str, int]) -> int:
    tile = state.book.round_tile(state.round)
    points = sum(points_for(tile, thing) * count for thing, count in counts.items()) if tile else 0
    if points:
        player.score(points, Source.ROUND_TILES)
        state.note(10, "The round tile scores {}vp.", points)
    return points


def gaia_planets(state: State, player: Player) -> int:
    return (player.colonized & state.of_type[names.GAIA]).bit_count()


def planet_types(state: State, player: Player) -> int:
    return sum(bool(player.colonized & planets) for planets in state.of_type.values())


def passing_points(state: State, player: Player, scoring: Scoring) -> int:
    if not scoring:
        return 0
    counts = {building: len(player.sites[building]) for building in names.BUILDINGS}
    counts[names.GAIA] = gaia_planets(state, player)
    counts[names.PLANET_TYPE] = planet_types(state, player)
    return sum(points_for(scoring, thing) * count for thing, count in counts.items())
