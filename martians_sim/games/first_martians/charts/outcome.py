"""The first page: the verdict, who survives, and how games are lost."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from typing import Any

import numpy as np
import pandas as pd
from matplotlib.axes import Axes
from numpy.typing import NDArray

from martians_sim.games.first_martians.charts.by_sol import SolBins
from martians_sim.games.first_martians.charts.colours import colour_of
from martians_sim.games.first_martians.results import LossCount, Results
from martians_sim.games.first_martians.verdict import verdict
from martians_sim.games.protocol import Batch, Verdict
from martians_sim.report import palette, plots, scales, theme
from martians_sim.report.charts import AFTER_CHART, chart, nothing_to_show
from martians_sim.report.gauge import gauge
from martians_sim.report.layout import Block, side_by_side, space, stack
from martians_sim.report.legends import Key
from martians_sim.report.prose import masthead, paragraph, subheading
from martians_sim.report.tables import Column, table
from martians_sim.words import counted

OTHER = "#B9BFC7"

BRIEF = 240
"""A description or variant longer than this goes in the last section, to make room on page 1."""
_MOST_CAUSES = 6
_HEIGHT = 88
"""A plot's height: low enough for a full table of causes to fit on the first page too."""


def summary(results: Results) -> Iterator[Block]:
    mission = results.mission
    facts = [counted(mission.sols, "sol"), counted(mission.astronauts, "astronaut")]
    yield from opening(results.batch, verdict(results), facts, "Games won")
    yield side_by_side(_survival(results), _not_lost(results))
    yield _losses(results)


def opening(batch: Batch[Any], said: Verdict, facts: Sequence[str], rate: str) -> Iterator[Block]:
    """The title and the verdict. `rate` says what the win rate is."""
    spec, variant = batch.spec, batch.variant
    if variant:
        facts = [*facts, variant if len(variant) <= BRIEF else f"{variant[:BRIEF]}…"]
    yield masthead("First Martians · Difficulty report", spec.name, " · ".join(facts))
    if len(spec.text) <= BRIEF:
        yield paragraph(spec.text, theme.FLAVOUR, after=9)
    yield gauge(batch.tallies.win_rate, spec.target, batch.veteran, rate)
    yield paragraph(said.headline, theme.SUBHEADING, after=1)
    for finding in (*said.findings, *said.veteran):
        yield paragraph(finding, theme.LEAD, after=1)
    yield space(12)


def all_losses(results: Results) -> Block:
    """The whole list, where the first page has had to group the rarer losses."""
    if len(results.losses) <= _MOST_CAUSES:
        return stack()
    rows = [(loss.ending.label, [loss]) for loss in results.losses]
    return stack(
        subheading(f"All {len(rows)} ways in which games were lost"), _table(results, rows)
    )


def _survival(results: Results) -> Block:
    alive = results.share(lambda each: each.games - each.count("dead"))
    return chart(
        f"Survival: {alive.value_as_percent()} of crews stay alive",
        "Share of all games with nobody dead, in its 95% band, which ends at "
        f"{alive.interval_as_percent()}.",
        lambda axes: _plot_curve(axes, results.survival, palette.BLUE),
        height=_HEIGHT,
        name="survival",
    )


def _not_lost(results: Results) -> Block:
    rate = results.batch.tallies.win_rate
    return chart(
        f"Mission not yet lost: {rate.value_as_percent()} at the end",
        "Share of all games not lost to a death, a failure, the threshold or time, in its band.",
        lambda axes: _plot_curve(axes, results.not_lost, palette.INK),
        height=_HEIGHT,
        name="not lost",
    )


def _plot_curve(axes: Axes, shares: pd.DataFrame, colour: str) -> None:
    """Starts at 100% at set-up, so that even one sol makes a line."""
    value, low, high = (np.append(1, shares[column]) for column in ("value", "low", "high"))
    plots.curve(axes, np.arange(len(value)), value, low, high, Key("", colour))
    scales.percent_axis(axes)
    scales.rounds_axis(axes, len(shares), "End of sol", first=0)


def _losses(results: Results) -> Block:
    title = "Losses by cause and sol"
    if not results.losses:
        return nothing_to_show(title, "No game was lost, so there are no causes to show.")
    series, sols = _loss_series(results), len(results.played)
    bins = SolBins(sols)

    def plot(axes: Axes) -> None:
        shares = [(key, bins.add_up(_by_sol(each)) / results.games) for key, each in series]
        plots.stacked_bars(axes, shares, bins.edges)
        totals = [*filter(None, results.shares(lambda each: bins.add_up(each.lost_by_sol)))]
        plots.whiskers(axes, (bins.edges[:-1] + bins.edges[1:]) / 2, totals)
        scales.rounds_axis(axes, sols, "Sol")

    when = f"in each span of {bins.size} sols" if bins.size > 1 else "on each sol"
    caption = f"Share of all games lost {when}, with the 95% interval of each total."
    if sols < results.mission.sols:
        caption += f" No game went past sol {sols}."
    bars = chart(title, caption, plot, height=_HEIGHT, name="losses")
    return stack(bars, space(-AFTER_CHART), _table(results, series))


def _by_sol(losses: Sequence[LossCount]) -> NDArray[np.int64]:
    return np.sum([loss.by_sol for loss in losses], axis=0)  # type: ignore[no-any-return]


def _loss_series(results: Results) -> list[tuple[Key, list[LossCount]]]:
    """The commonest causes, then the rest as one. Each has a hatch that no other has."""
    losses = results.losses
    named = losses if len(losses) <= _MOST_CAUSES else losses[: _MOST_CAUSES - 1]
    series = [
        (Key(loss.ending.label, colour_of(loss.ending, results.endings)), [loss]) for loss in named
    ]
    if rest := losses[len(named) :]:
        series.append((Key(f"{len(rest)} rarer causes", OTHER), rest))
    return [
        (replace(key, hatch=hatch), each)
        for (key, each), hatch in zip(series, theme.HATCHES, strict=False)
    ]


def _table(results: Results, losses: Sequence[tuple[Key | str, list[LossCount]]]) -> Block:
    columns = [
        Column("Cause", 23),
        Column("Worst sol", 4.6, "right"),
        Column("Of all games", 6.2, "right"),
        Column("95% interval", 10, "right"),
    ]
    rows = [
        (cause, str(_by_sol(ways).argmax() + 1), e.value_as_percent(), e.interval_as_percent())
        for cause, ways in losses
        for e in [results.lost_to(*ways)]
    ]
    return table(columns, rows, after=10)
