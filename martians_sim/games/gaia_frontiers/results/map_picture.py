"""A picture of one game's map."""

import math
from collections import defaultdict
from collections.abc import Iterator
from typing import Any

from matplotlib.axes import Axes
from matplotlib.colors import to_rgba
from matplotlib.patches import Circle, RegularPolygon

from martians_sim.games.gaia_frontiers.results.counting import POST
from martians_sim.games.gaia_frontiers.results.final_map import FinalMap, Piece
from martians_sim.games.gaia_frontiers.rules import names
from martians_sim.report import palette, theme
from martians_sim.report.figures import blank_axes
from martians_sim.report.layout import Block, Node, space, together
from martians_sim.report.legends import Key, legend
from martians_sim.report.prose import heading, paragraph

# Each planet's colour, and that of the letters on it.
_PLANETS = {
    "terra": ("#3D7BD9", palette.PAPER),
    "oxide": ("#C0392B", palette.PAPER),
    "volcanic": ("#F08A24", palette.INK),
    "desert": ("#F2D43F", palette.INK),
    "swamp": ("#7A5230", palette.PAPER),
    "titanium": ("#5F6670", palette.PAPER),
    "ice": ("#CDEBF7", palette.INK),
    "gaia": ("#5CBF60", palette.INK),
    "transdim": ("#B79BE0", palette.INK),
}
_OWNERS = (palette.INDIGO, palette.VERMILION, palette.GREEN, palette.PINK)
_LETTERS = dict(zip(names.BUILDINGS, "MSLIAC", strict=True))
_MARKERS = {names.COLONY_SHIP: "^", names.TRADE_SHIP: "D", POST: "s"}
_GLYPHS = {names.COLONY_SHIP: "▲", names.TRADE_SHIP: "◆", POST: "■"}
_TALLEST, _TINT = 400, 0.3
_ROW = math.sqrt(3)


def map_section(final_map: FinalMap) -> Iterator[Block]:
    owners = [
        Key(f"Player {seat}: {owner.strategy}, home {owner.home}", colour)
        for seat, (owner, colour) in enumerate(zip(final_map.owners, _OWNERS, strict=False), 1)
    ]
    planets = [Key(kind.capitalize(), colour) for kind, (colour, _) in _PLANETS.items()]
    letters = ", ".join(f"{letter} {building}" for building, letter in _LETTERS.items())
    glyphs = ", ".join(f"{glyph} {piece}" for piece, glyph in _GLYPHS.items())
    pieces = f"Buildings, with the owner's number: {letters}. In the owner's colour: {glyphs}."
    yield heading("One game's map", "Game 1 of the batch, as it ended. Its replay tells how.")
    yield together(
        lambda width: _picture(final_map, width),
        space(8),
        legend(owners),
        legend(planets),
        paragraph(f"{pieces} Empty hexes show their coordinates.", theme.CAPTION),
    )


def _centre(q: int, r: int) -> tuple[float, float]:
    """A hex's position on the page, for flat-topped hexes of radius 1."""
    return 1.5 * q, -_ROW * (r + q / 2)


def _picture(final_map: FinalMap, width: float) -> Node:
    xs, ys = zip(*(_centre(tile.q, tile.r) for tile in final_map.tiles), strict=True)
    left, right, bottom, top = min(xs) - 1.1, max(xs) + 1.1, min(ys) - 1, max(ys) + 1
    unit = min(width / (right - left), _TALLEST / (top - bottom))
    across, height = unit * (right - left), unit * (top - bottom)
    picture, axes = blank_axes(width, height, ((width - across) / 2, 0, across, height), "map")
    axes.set(xlim=(left, right), ylim=(bottom, top), xticks=[], yticks=[])
    axes.set_axis_off()
    _draw_tiles(axes, final_map, unit)
    _draw_pieces(axes, final_map, unit)
    return picture


def _hexagon(q: int, r: int, radius: float, **style: Any) -> RegularPolygon:
    return RegularPolygon(_centre(q, r), 6, radius=radius, orientation=math.pi / 6, **style)


def _draw_tiles(axes: Axes, final_map: FinalMap, unit: float) -> None:
    in_use = {(piece.q, piece.r) for piece in final_map.pieces}
    for q, r, planet in final_map.tiles:
        axes.add_patch(
            _hexagon(q, r, 1, facecolor=palette.WASH, edgecolor=palette.RULE, linewidth=0.6)
        )
        if planet:
            style = {"facecolor": _PLANETS[planet][0], "edgecolor": palette.MUTED, "linewidth": 0.4}
            axes.add_patch(Circle(_centre(q, r), 0.6, zorder=3, **style))
        elif (q, r) not in in_use:
            _write(axes, q, r, f"{q},{r}", size=0.32 * unit, color=palette.FAINT)


def _draw_pieces(axes: Axes, final_map: FinalMap, unit: float) -> None:
    planets = {(tile.q, tile.r): tile.planet for tile in final_map.tiles if tile.planet}
    small: dict[tuple[int, int], list[Piece]] = defaultdict(list)
    for piece in final_map.pieces:
        q, r, seat, name = piece
        if name in _MARKERS:
            small[q, r].append(piece)
            continue
        colour, weight = _OWNERS[seat - 1], 2.6 if name == names.COLONY else 1.2
        style = {"facecolor": to_rgba(colour, _TINT), "edgecolor": colour, "linewidth": weight}
        axes.add_patch(_hexagon(q, r, 0.92, zorder=2, **style))
        ink = _PLANETS[planets[q, r]][1]
        _write(axes, q, r, f"{_LETTERS[name]}{seat}", size=0.56 * unit, color=ink, weight="bold")
    for place, pieces in small.items():
        _draw_markers(axes, _centre(*place), pieces, unit)


def _draw_markers(
    axes: Axes, centre: tuple[float, float], pieces: list[Piece], unit: float
) -> None:
    """Draw posts in a ring around their planet, or ships in the middle of their hex."""
    is_post, is_alone = pieces[0].piece == POST, len(pieces) == 1
    away, size = (0.7, 0.42) if is_post else (0, 0.8) if is_alone else (0.42, 0.5)
    for number, piece in enumerate(pieces):
        angle = math.pi / 3 + 2 * math.pi * number / len(pieces)
        x, y = centre[0] + away * math.cos(angle), centre[1] + away * math.sin(angle)
        style: dict[str, Any] = {"markeredgecolor": palette.PAPER, "markeredgewidth": 0.6}
        style |= {"marker": _MARKERS[piece.piece], "markersize": size * unit}
        axes.plot([x], [y], color=_OWNERS[piece.seat - 1], label=piece.piece, zorder=5, **style)


def _write(axes: Axes, q: int, r: int, words: str, **style: Any) -> None:
    axes.text(*_centre(q, r), words, ha="center", va="center_baseline", zorder=4, **style)
