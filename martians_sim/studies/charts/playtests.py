"""A playtest log's charts: the group's level, its predicted win rates, and its losses."""

from collections.abc import Iterator, Sequence
from functools import partial

import numpy as np
from matplotlib.axes import Axes
from numpy.typing import NDArray

from martians_sim.estimates import Estimate, exact_percent, share
from martians_sim.report import palette, scales
from martians_sim.report.charts import AFTER_CHART, chart
from martians_sim.report.layout import Block, space, together
from martians_sim.report.legends import Key, legend
from martians_sim.report.prose import shortened, subheading
from martians_sim.report.rows import Bar, estimate_bars, row_chart
from martians_sim.studies.charts.marks import share_curve
from martians_sim.studies.results.playtest_words import (
    LogWords,
    level_words,
    rate_words,
    share_words,
    won_words,
)
from martians_sim.studies.results.playtests import Cause, Playtests, Round

_YOURS = Key("Your losses, with the 95% interval", palette.ORANGE)
_TOO_MANY = Key("Clearly more than simulated", palette.VERMILION)
_SIMULATED = Key("Simulated, at your level and tables", palette.BLUE)
_LETTERS_FOR_RUNGS = 54


def charts(words: LogWords, full: bool) -> Iterator[Block]:
    log = words.log
    yield from _ladder(log)
    yield subheading(
        "Your predicted win rate at each table",
        "From all your games together. The 95% interval covers their luck and the simulation's.",
    )
    bars = [
        Bar(
            f"{each.table}{f' (won {won_words(each)})' if each.games else ''}",
            each.win_rate,
            palette.ORANGE if each.games else palette.FAINT,
            rate_words(each.win_rate),
        )
        for each in log.pooled.tables
    ]
    yield estimate_bars(bars, "Games won", name="predictions", has_key=True)
    keys = [Key("You played there", palette.ORANGE), Key("Not played yet", palette.FAINT)]
    yield together(legend(keys), space(AFTER_CHART))
    if log.causes and (full or any(each.too_many for each in log.causes)):
        yield from _causes(log.causes)
    if log.rounds and (full or any(each.differs for each in log.rounds)):
        name = words.round_name
        draw = partial(_draw_rounds, log.rounds, name)
        caption = f"The share of the losses that were over by the end of each {name}."
        keys = [Key(key.label, key.colour, "-") for key in (_YOURS, _SIMULATED)]
        plot = chart("When games were lost", caption, draw, height=100, name="rounds")
        yield together(plot, space(-AFTER_CHART), legend(keys), space(AFTER_CHART))


def _ladder(log: Playtests) -> Iterator[Block]:
    groups, rungs = [log.pooled, *log.groups], len(log.ladder)
    ticks = ["never\nwins", *log.ladder, "always\nwins"]
    ticks[1:-1] = [
        f"{shortened(crew, _LETTERS_FOR_RUNGS // (rungs + 1))}\n{number}"
        for number, crew in enumerate(log.ladder)
    ]

    def plot(axes: Axes, rows: slice, edges: NDArray[np.float64]) -> None:
        middles, levels = (edges[:-1] + edges[1:]) / 2, [each.standing for each in groups[rows]]
        for beyond in ((-1, 0), (rungs - 1, rungs)):
            axes.axvspan(*beyond, color=palette.WASH, linewidth=0, zorder=0)
        axes.hlines(middles, [e.low for e in levels], [e.high for e in levels], palette.INK, lw=0.9)
        axes.plot([e.value for e in levels], middles, "o", color=palette.ORANGE, clip_on=False)
        axes.set_xticks(range(-1, rungs + 1), ticks)
        axes.set_xlim(-1, rungs)
        axes.grid(axis="x")

    names = ["All groups" if log.groups else "You", *(each.name for each in log.groups)]
    labels = [f"{name} (won {won_words(each)})" for name, each in zip(names, groups, strict=True)]
    yield subheading(
        "Where you stand among the crews",
        "The dot is the estimate, and the line its 95% interval. Grey is beyond the crews.",
    )
    notes = [level_words(each.standing) for each in groups]
    yield row_chart(labels, notes, plot, name="standing", padding=6, has_key=False)
    yield space(AFTER_CHART)


def _causes(causes: Sequence[Cause]) -> Iterator[Block]:
    def plot(axes: Axes, rows: slice, edges: NDArray[np.float64]) -> None:
        middles, shown = (edges[:-1] + edges[1:]) / 2, causes[rows]
        real = [share(each.losses, each.out_of) for each in shown]
        colours = [(_TOO_MANY if each.too_many else _YOURS).colour for each in shown]
        axes.barh(middles - 4, [each.value for each in real], 7, color=colours)
        axes.hlines(middles - 4, [e.low for e in real], [e.high for e in real], palette.INK, lw=0.9)
        axes.barh(middles + 4, [each.simulated or 0 for each in shown], 7, color=_SIMULATED.colour)
        scales.set_ticks(axes.xaxis, scales.round_ticks(0, 1), exact_percent)
        axes.set(xlim=(0, 1), xlabel="Share of the losses")
        axes.grid(axis="x")

    notes = [f"{c.losses} of {c.out_of}, against {share_words(c.simulated)}" for c in causes]
    keys = [_YOURS, *[_TOO_MANY] * any(each.too_many for each in causes), _SIMULATED]
    yield subheading("How games were lost", "Of the losses for which the log gives a cause.")
    yield row_chart([each.name for each in causes], notes, plot, name="causes", padding=10)
    yield together(legend(keys), space(AFTER_CHART))


def _draw_rounds(rounds: Sequence[Round], round_name: str, axes: Axes) -> None:
    real = [Estimate(0, 0, 0), *(share(each.losses, each.out_of) for each in rounds)]
    share_curve(axes, range(len(real)), real, Key("", _YOURS.colour, "-"), f"End of {round_name}")
    simulated = [np.nan if each.simulated is None else each.simulated for each in rounds]
    axes.plot([0, *simulated], color=_SIMULATED.colour, clip_on=False)
