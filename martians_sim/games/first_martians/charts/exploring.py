"""The page on the map: where crews went, where they were hurt, and which places they reached."""

from collections.abc import Iterator
from dataclasses import replace

from matplotlib.colors import to_hex

from martians_sim.estimates import Estimate
from martians_sim.games.first_martians.results import Results
from martians_sim.games.first_martians.scenario.map import Map
from martians_sim.report import palette, scales, theme
from martians_sim.report.charts import AFTER_CHART
from martians_sim.report.layout import Block, centred, grid, space, together
from martians_sim.report.legends import shade_key
from martians_sim.report.prose import heading, paragraph, shortened, subheading
from martians_sim.report.rings import Sector, rings
from martians_sim.report.rows import Bar, estimate_bars

# Each map's title, caption and colour, and the sentence in its place if it is empty.
_MAPS = {
    "explored": (
        "Explored",
        "Its tile lay face up at the end.",
        palette.BLUE,
        "No space was explored.",
    ),
    "crossed": (
        "Crossed",
        "A trail went through it, to a space beyond.",
        palette.INDIGO,
        "No trail crossed a tile.",
    ),
    "wounded": (
        "Where crews were hurt",
        "Terrain, a die or an adventure gave a wound there.",
        palette.WINE,
        "Nobody was hurt on the map.",
    ),
}
_FIGURE, _DETAIL = theme.Style(7, bold=True), theme.Style(5.5)
_HUB = [("HUB", theme.COLUMN_HEAD)]
_SIZE, _DARK, _NAME = 243, 0.55, 9


def section(results: Results) -> Iterator[Block]:
    if not (area := results.mission.map):
        return
    yield heading(
        "The map",
        "Each space shows its share of all games, over its 95% interval. What lay face up from "
        "the start counts as explored.",
    )
    shown = [what for what in _MAPS if any(each[what].value for each in results.spaces.values())]
    maps = [_shares(results, area, what) for what in shown]
    yield grid([_names(area), *maps] if maps else [], 2)
    yield paragraph(" ".join(_MAPS[what][-1] for what in _MAPS if what not in shown), after=12)
    if bars := [Bar(name, each) for name, each in results.places.items()]:
        yield subheading("Places explored", "By the end of the game. Whiskers are 95% intervals.")
        yield estimate_bars(bars, "Share of all games", name="places")


def _names(area: Map) -> Block:
    places = {place.space: shortened(place.name, _NAME) for place in area.laid}
    sectors = [
        Sector(
            each.radii,
            each.bearings,
            [(each.name, _DETAIL), (places.get(each.name, ""), replace(_DETAIL, bold=True))],
        )
        for each in area.spaces
    ]
    picture = centred(rings(sectors, _HUB, palette.FAINT), _SIZE)
    fixed = " ".join(f"{place.space} is {place.name}." for place in area.laid if place.space)
    title = subheading("The spaces", "By ring and direction.")
    return together(title, picture, paragraph(fixed, theme.CAPTION), space(AFTER_CHART))


def _shares(results: Results, area: Map, what: str) -> Block:
    title, caption, colour, _ = _MAPS[what]
    shares = [each[what] for each in results.spaces.values()]
    darkest = scales.round_ticks(0, max(each.value for each in shares))[-1]
    sectors = []
    for spot, share in zip(area.spaces, shares, strict=True):
        shade = share.value / darkest
        ink = palette.PAPER if shade > _DARK else palette.INK
        lines = [(words, replace(style, colour=ink)) for words, style in _lines(share)]
        sectors.append(
            Sector(spot.radii, spot.bearings, lines, to_hex(theme.shades(colour)(shade)))
        )
    return together(
        subheading(title, caption),
        centred(rings(sectors, _HUB, palette.PAPER), _SIZE),
        shade_key(colour, "0", f"{100 * darkest:g}% of games"),
        space(AFTER_CHART),
    )


def _lines(share: Estimate) -> list[tuple[str, theme.Style]]:
    figure, interval = share.in_whole_percent().split()
    return [(figure, _FIGURE), (interval.strip("()"), _DETAIL)]
