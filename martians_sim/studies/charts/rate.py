"""A rating's charts: the heat map, and the crews beside the designer's own playtests."""

from collections.abc import Container, Iterator, Mapping, Sequence

from martians_sim.estimates import Estimate, share
from martians_sim.report import palette
from martians_sim.report.charts import AFTER_CHART
from martians_sim.report.layout import Block, new_page, space, together
from martians_sim.report.legends import Key, legend
from martians_sim.report.prose import subheading
from martians_sim.report.rows import Bar, estimate_bars
from martians_sim.studies.charts.marks import heat_chart
from martians_sim.studies.metric import Metric
from martians_sim.words import capitalised, counted

_YOURS, _FITS = Key("Your games", palette.ORANGE), Key("Fits them", palette.BLUE)
_RULED_OUT = Key("Ruled out", palette.FAINT)
_ROOM_FOR_A_ROW = 28


def by_table_and_crew(
    metric: Metric,
    target: Sequence[float] | None,
    tables: Sequence[str],
    crews: Sequence[str],
    means: Sequence[Sequence[Estimate | None]],
    note: str,
    full: bool,
) -> Iterator[Block]:
    yield subheading(
        f"{capitalised(metric.noun)} by table and crew",
        f"{'Under each figure is its' if full else 'The full report gives each figure its'} "
        f"95% interval. {note}",
    )
    yield heat_chart(metric, target, tables, crews, means, full=full)


def room_for(tables: int) -> Block:
    """Start a new page unless a heat map of so many tables fits on this one."""
    return new_page(unless_room=_ROOM_FOR_A_ROW * (tables + 3))


def beside_playtests(
    wins: int, games: int, table: str, win_rates: Mapping[str, Estimate], fitting: Container[str]
) -> Iterator[Block]:
    bars = [Bar(f"You: {wins} of {counted(games, 'game')}", share(wins, games), _YOURS.colour)]
    for crew, win_rate in win_rates.items():
        bars.append(Bar(crew, win_rate, (_FITS if crew in fitting else _RULED_OUT).colour))
    yield subheading(
        f"Your playtests beside the crews ({table})",
        "A crew fits if its 95% interval overlaps yours.",
    )
    yield estimate_bars(bars, "Games won", name="playtests", has_key=True)
    yield together(legend([_YOURS, _FITS, _RULED_OUT]), space(AFTER_CHART))
