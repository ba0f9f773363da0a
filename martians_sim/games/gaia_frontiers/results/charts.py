"""The report's sections on income and payback."""

from collections.abc import Iterator, Sequence
from functools import partial

from matplotlib.axes import Axes

from martians_sim.estimates import Estimate
from martians_sim.games.gaia_frontiers.results import wording
from martians_sim.games.gaia_frontiers.results.economy import Economy
from martians_sim.games.gaia_frontiers.results.final_map import FinalMap
from martians_sim.games.gaia_frontiers.results.map_picture import map_section
from martians_sim.games.gaia_frontiers.rules.names import COLONY_SHIP, TRADE_SHIP
from martians_sim.report import palette, plots, scales
from martians_sim.report.charts import chart, nothing_to_show
from martians_sim.report.layout import Block, grid, kept, new_page, space
from martians_sim.report.legends import Key, legend
from martians_sim.report.prose import heading, subheading
from martians_sim.report.tables import listed_table

Series = Sequence[tuple[Key, Sequence[Estimate]]]

_STRATEGIES = {
    "random": Key("random", palette.FAINT, ":"),
    "no-ships": Key("no-ships", palette.INK, "-"),
    "colony": Key("colony", palette.BLUE, "-"),
    "trade": Key("trade", palette.VERMILION, "--"),
    "mixed": Key("mixed", palette.GREEN, "-."),
}
_SHIPS = {
    COLONY_SHIP: Key("Colony ships", palette.BLUE, "-"),
    TRADE_SHIP: Key("Trade ships", palette.VERMILION, "--"),
}
_PARTS = {"c": "Credits", "o": "Ore", "k": "Knowledge", "q": "QIC", "pw": "Power", "vp": "Points"}
_ROOM_FOR_PAYBACK = 380


def sections(economy: Economy, final_map: FinalMap | None) -> Iterator[Block]:
    yield from _income(economy)
    yield new_page(unless_room=_ROOM_FOR_PAYBACK)
    yield from _payback(economy)
    if final_map:
        yield from map_section(final_map)


def _income(economy: Economy) -> Iterator[Block]:
    def panel(title: str, caption: str, measure: str, height: float) -> Block:
        series = [(_STRATEGIES[s], economy.income(s, measure)) for s in economy.strategies]
        plot = partial(_amounts, series)
        return chart(title, caption, plot, height=height, name=f"income {measure}")

    about = "For one player, before caps, with 95% intervals as bands."
    yield heading("Income by round", f"{about} {wording.exchange_words(economy.spec)}")
    yield kept(legend([_STRATEGIES[name] for name in economy.strategies]), space(8))
    totals = [
        panel("All income", "In credits.", "worth", 100),
        panel("With trade", "In credits, with each round's trade rewards.", "with_trade", 100),
    ]
    yield grid(totals, 2)
    yield grid([panel(title, "", unit, 52) for unit, title in _PARTS.items()], 3)
    yield subheading("Ships, trades and points in a game", "± gives the 95% interval.")
    yield listed_table(wording.fleet_listing(economy))


def _payback(economy: Economy) -> Iterator[Block]:
    title = "Ships that have paid for themselves"
    yield heading(
        "When ships pay back", f"{wording.PAYBACK} {wording.exchange_words(economy.spec)}"
    )
    series = [(_SHIPS[fleet.kind], fleet.paid_by) for fleet in economy.fleets()]
    if not series:
        yield nothing_to_show(title, "Nobody built a ship.")
        return
    caption = "By the end of each round, of all that are ever built. The rest never pay back."
    keys = [key for key, _ in series]
    yield chart(title, caption, partial(_shares, series), height=95, keys=keys, name="payback")
    note = "In brackets: 95% intervals, which allow for the ships of one game being alike."
    yield listed_table(wording.payback_listing(economy.cohorts(), note))


def _curves(series: Series, axes: Axes) -> None:
    for key, estimates in series:
        values, lows, highs = zip(*((e.value, e.low, e.high) for e in estimates), strict=True)
        plots.curve(axes, range(1, len(values) + 1), values, lows, highs, key)
    scales.rounds_axis(axes, len(series[0][1]), "Round")


def _amounts(series: Series, axes: Axes) -> None:
    _curves(series, axes)
    ticks = scales.round_ticks(0, max(1, *(e.high for _, each in series for e in each)))
    scales.set_ticks(axes.yaxis, ticks)
    axes.set_ylim(0, ticks[-1] * 1.02)


def _shares(series: Series, axes: Axes) -> None:
    _curves(series, axes)
    scales.percent_axis(axes)
