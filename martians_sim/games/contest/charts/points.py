"""Where the points came from."""

from collections.abc import Iterator

from martians_sim.games.contest.results import Results
from martians_sim.games.contest.tally import TOTAL
from martians_sim.games.contest.verdict import points_words, sides
from martians_sim.report import palette, scales
from martians_sim.report.charts import AFTER_CHART
from martians_sim.report.layout import Block, space
from martians_sim.report.legends import Key
from martians_sim.report.prose import heading, subheading
from martians_sim.report.rows import Bar, estimate_bars, grouped_bars
from martians_sim.report.tables import listed_table
from martians_sim.words import Listing


def section(results: Results) -> Iterator[Block]:
    yield heading("Where the points came from")
    groups = sides(results)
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
    names = [each.name for each in results.strategies]
    rows = [
        (source or "Total", *(points_words(results.points(name, source)) for name in names))
        for source in (*sources, TOTAL)
    ]
    yield subheading("Average points by strategy", "In brackets: the 95% interval.")
    yield listed_table(Listing(("Source", *names), rows, len(names)))


def by_strategy_bars(results: Results) -> Iterator[Block]:
    """For a poster that has no cards to show."""
    if results.cards:
        return
    scored = {each.name: results.points(each.name) for each in results.strategies}
    bars = [Bar(name, each, note=points_words(each)) for name, each in scored.items() if each]
    yield subheading("Average points by strategy")
    yield estimate_bars(bars, "", scales.as_number, name="points")
