"""Where the points came from."""

from collections.abc import Iterator

from martians_sim.games.contest.results import Results
from martians_sim.games.contest.verdict import points_table, points_words, winners_and_others
from martians_sim.report import palette, scales
from martians_sim.report.charts import AFTER_CHART
from martians_sim.report.layout import Block, space
from martians_sim.report.legends import Key
from martians_sim.report.prose import heading, subheading
from martians_sim.report.rows import Bar, estimate_bars, grouped_bars
from martians_sim.report.tables import listed_table


def section(results: Results) -> Iterator[Block]:
    yield heading("Where the points came from")
    groups = winners_and_others(results)
    if sources := results.sources:
        yield subheading("Average points by source", "For one player, with the 95% interval.")
        series = [
            (Key(name, colour), [*filter(None, (results.points(group, s) for s in sources))])
            for (name, group), colour in zip(
                groups.items(), (palette.BLUE, palette.FAINT), strict=False
            )
        ]
        yield grouped_bars(sources, series, "Points", "{:z.1f}".format, name="sources")
        yield space(AFTER_CHART)
    strategies = {each.name: each.name for each in results.strategies}
    yield subheading("Average points by strategy", "In brackets: the 95% interval.")
    yield listed_table(points_table(results, "Source", strategies))


def by_strategy_bars(results: Results) -> Iterator[Block]:
    """A chart of each strategy's average points, for the poster of a game without cards."""
    if results.cards:
        return
    scored = {each.name: results.points(each.name) for each in results.strategies}
    bars = [Bar(name, each, note=points_words(each)) for name, each in scored.items() if each]
    yield subheading("Average points by strategy")
    yield estimate_bars(bars, "", scales.as_number, name="points")
