"""Points and holdings (GF-9, GF-10)."""

from martians_sim.games.gaia_frontiers.rules import tiles
from martians_sim.games.gaia_frontiers.rules.names import BUILDINGS, SHIPS
from martians_sim.games.gaia_frontiers.rules.player import Player, Source
from martians_sim.games.gaia_frontiers.rules.state import State
from martians_sim.games.scoresheet import Line, Score
from martians_sim.words import counted

_RULES = {
    Source.START: "GF-1",
    Source.COLONIES: "GF-17",
    Source.COLONY_INCOME: "GF-17",
    Source.TRADE: "GF-20",
    Source.CHARGING: "GF-8",
    Source.ROUND_TILES: "GF-10",
    Source.BOOSTERS: "GF-10",
    Source.OTHER: "GF-10",
}


def plural(building: str) -> str:
    return building[:-1] + "ies" if building.endswith("y") else building + "s"


def final_scoring(state: State, player: Player) -> list[Line]:
    """The points that final scoring would add if the game ended now."""
    book = state.book
    levels = sum(max(0, level - book.unscored_levels) for level in player.levels.values())
    resources = player.c + player.o + player.k
    above = f"{counted(levels, 'level')} above {book.unscored_levels}"
    return [
        Line("Research", levels * book.level_vp, "GF-9", above),
        Line("Resources", resources // book.resources_per_vp, "GF-9", f"{resources} left"),
    ]


def score(state: State, player: Player) -> Score:
    lines = [Line(str(source), points, _RULES[source]) for source, points in player.points.items()]
    for line in final_scoring(state, player):
        lines.append(line if state.is_over else Line(line.source, 0, line.rule))
    return Score(player.name, lines, holdings=holdings(state, player))


def holdings(state: State, player: Player) -> dict[str, int | str]:
    return {
        "Credits": player.c,
        "Ore": player.o,
        "Knowledge": player.k,
        "QIC": player.q,
        "Power": "/".join(map(str, player.bowls)),
        **{track.capitalize(): level for track, level in player.levels.items()},
        **{plural(kind).capitalize(): len(player.sites[kind]) for kind in BUILDINGS},
        **{plural(kind).capitalize(): len(player.fleet(kind)) for kind in SHIPS},
        "Customs posts": len(player.posts),
        "Planet types": tiles.planet_types(state, player),
        "Gaia planets": tiles.gaia_planets(state, player),
        "Spare formers": player.spare_formers,
        "Federation tokens": player.federations,
    }
