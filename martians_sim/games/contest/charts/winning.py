"""Who wins, and after how long."""

from collections.abc import Iterator

from matplotlib.axes import Axes

from martians_sim.estimates import percent, share
from martians_sim.games.contest.results import Results
from martians_sim.games.contest.verdict import contenders
from martians_sim.report import palette, plots, scales
from martians_sim.report.charts import chart
from martians_sim.report.layout import Block, space
from martians_sim.report.prose import subheading
from martians_sim.report.rows import Bar, estimate_bars

_TICKS = 15


def win_shares(results: Results) -> Iterator[Block]:
    kinds = {
        kind: [Bar(each.name, each.win_share) for each in rivals]
        for kind, rivals in contenders(results).items()
    }
    every, even = [bar for bars in kinds.values() for bar in bars], results.even_share
    line = "the average" if results.is_solo else "an even share"
    caption = f"With the 95% interval. The dotted line is {line}, {percent(even)}."
    for kind, bars in kinds.items():
        yield subheading(f"Win share by {kind}", caption)
        yield estimate_bars(bars, "", name=kind, beside=every, mark=even)
        yield space(0)
        caption = ""


def length(results: Results) -> Iterator[Block]:
    lengths = results.lengths
    if len(lengths) == 1:
        return

    def plot(axes: Axes) -> None:
        shares = [share(games, results.games) for games in lengths.values()]
        plots.histogram(axes, list(lengths), 0.8, shares, [palette.BLUE])
        low, high = min(lengths), max(lengths)
        ticks = scales.round_ticks(low, high, _TICKS, whole=True)
        scales.set_ticks(axes.xaxis, [tick for tick in ticks if low <= tick <= high])
        axes.set(xlim=(low - 0.6, high + 0.6), xlabel=f"{results.game.round_name.title()}s")

    caption = "Share of games of each length, with its 95% interval."
    yield chart("Game length", caption, plot, height=64, name="length")
