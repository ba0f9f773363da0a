"""The report's section on the planet."""

import math
from collections.abc import Iterator, Sequence
from functools import partial

from matplotlib.axes import Axes
from matplotlib.patches import RegularPolygon

from martians_sim.games.terraforming_mars.results.planet import Planet
from martians_sim.games.terraforming_mars.rules.board import PLACES, ROWS
from martians_sim.report import palette, plots, scales, theme
from martians_sim.report.charts import chart
from martians_sim.report.layout import Block, side_by_side, space, stack
from martians_sim.report.legends import Key
from martians_sim.report.prose import heading, subheading
from martians_sim.report.rows import Bar, estimate_bars

_LINES = ((palette.VERMILION, "-"), (palette.GREEN, "--"), (palette.BLUE, ":"))
_MAPS = (("Cities", palette.ORANGE), ("Greeneries", palette.GREEN), ("Oceans", palette.SKY))
_ROW_HEIGHT = math.sqrt(3) / 2


def section(planet: Planet) -> Iterator[Block]:
    yield heading("The planet")
    yield _maxed_chart(planet)
    caption = f"Percent of games, each ±{100 * planet.margin:.1f} at most."
    yield side_by_side(
        *(
            chart(title, caption, partial(_map, shares, colour), height=125, left=0, name=title)
            for (title, colour), shares in zip(_MAPS, planet.tiles, strict=True)
        )
    )
    kinds = {"Milestones claimed": planet.milestones, "Awards funded": planet.awards}
    bars = {title: [Bar(n.title(), e) for n, e in kind.items()] for title, kind in kinds.items()}
    every = [bar for each in bars.values() for bar in each]
    for title, own in bars.items() if every else ():
        yield stack(
            subheading(title, "Share of games, with its 95% interval."),
            estimate_bars(own, "", name=title, beside=every),
            space(0),
        )


def _maxed_chart(planet: Planet) -> Block:
    keys = [Key(name.title(), *look) for name, look in zip(planet.maxed, _LINES, strict=True)]

    def plot(axes: Axes) -> None:
        for key, shares in zip(keys, planet.maxed.values(), strict=True):
            value, low, high = zip(*((e.value, e.low, e.high) for e in shares), strict=True)
            plots.curve(axes, range(1, len(shares) + 1), value, low, high, key)
        scales.percent_axis(axes)
        scales.rounds_axis(axes, len(shares), "Generation")

    caption = "Share of games in which it is at its goal by a generation's end, with the 95% band."
    return chart("When each parameter is maxed", caption, plot, height=80, keys=keys, name="maxed")


def _map(shares: Sequence[float], colour: str, axes: Axes) -> None:
    shade = theme.shades(colour)
    for (row, i), share in zip(PLACES, shares, strict=True):
        x, y = i - (ROWS[row - 1] + 1) / 2, -row * _ROW_HEIGHT
        axes.add_patch(RegularPolygon((x, y), 6, radius=0.55, color=shade(share), linewidth=0))
        if percent := round(100 * share):
            axes.text(x, y, str(percent), size=5.5, ha="center", va="center_baseline")
    axes.set(xlim=(-4.6, 4.6), ylim=(-9.8 * _ROW_HEIGHT, -0.2 * _ROW_HEIGHT), aspect="equal")
    axes.set_axis_off()
