"""Small charts and tables that are quick to draw again. Each says its figures in words too."""

import re
from collections.abc import Iterable, Sequence
from typing import NamedTuple

from markupsafe import Markup

from martians_sim.estimates import Estimate
from martians_sim.report import palette
from martians_sim.report.web.markup import Content, joined, tag
from martians_sim.words import Listing

_ARROW = re.compile(r"(?<=\d) -> (?=-?\d)")
_HEIGHT = 100
"""Of a curve's own coordinates, which are stretched to fit."""


class Mark(NamedTuple):
    """An estimate on the gauge. `kind` is its class in the stylesheet."""

    kind: str
    label: str
    estimate: Estimate


def _span(low: float, high: float) -> str:
    return f"left:{low:.2%};width:{high - low:.2%}"


def gauge(marks: Sequence[Mark], target: Sequence[float] | None, target_label: str) -> Markup:
    """Shares on a scale from 0% to 100%, over the target's band."""
    drawn = [
        (
            tag(f"i.reach.{kind}", style=_span(each.low, each.high)),
            tag(f"i.dot.{kind}", style=f"left:{each.value:.2%}"),
        )
        for kind, _, each in reversed(marks)
    ]
    band = tag("i.band", style=_span(*target)) if target else None
    keys = [(kind, label) for kind, label, _ in marks] + [("band", target_label)] * bool(target)
    return tag(
        "div.gauge",
        tag("div.scale", band, drawn),
        tag("div.ticks", (tag("span", f"{share}%") for share in range(0, 101, 25))),
        tag("div.keys", (tag("span", tag(f"i.key.{kind}"), label) for kind, label in keys)),
        aria_hidden="true",
    )


def curves(lines: Sequence[tuple[str, Sequence[Estimate]]], ticks: Sequence[str]) -> Markup:
    """Shares from round to round, each line with its colour and in its band."""

    def points(values: Iterable[float]) -> list[str]:
        return [f"{x},{_HEIGHT * (1 - value):.2f}" for x, value in enumerate(values)]

    shapes: list[Content] = []
    for colour, shares in lines:
        band = points(e.high for e in shares) + points(e.low for e in shares)[::-1]
        shapes.append(tag("polygon", points=" ".join(band), fill=colour))
        shapes.append(
            tag("polyline", points=" ".join(points(e.value for e in shares)), stroke=colour)
        )
    last = max(1, len(ticks) - 1)
    box = {"viewBox": f"0 0 {last} {_HEIGHT}", "preserveAspectRatio": "none"}
    step = next(step for step in (1, 2, 5, 10, 20, 50, len(ticks)) if len(ticks) <= 12 * step)
    labels = (
        tag("span", ticks[x], style=f"left:{x / last:.2%}") for x in range(0, len(ticks), step)
    )
    return tag(
        "div.curves",
        tag("div.levels", (tag("span", f"{share}%") for share in (100, 50, 0))),
        tag("svg", shapes, **box),
        tag("div.rounds", labels),
        aria_hidden="true",
    )


def bars(rows: Sequence[tuple[str, Estimate, str]], caption: str) -> Markup:
    """Labelled shares, each with its colour. The longest fills the width."""
    longest = max(share.high for _, share, _ in rows)
    items = (
        tag(
            "li",
            tag("span", label),
            tag("b", share.value_as_percent()),
            tag("small", share.interval_as_percent()),
            tag("i", style=f"width:{share.value / longest:.1%};background:{colour}"),
        )
        for label, share, colour in rows
    )
    return joined([tag("h3", caption), tag("ul.bars", items)])


def swing(change: Estimate, largest: float) -> Markup:
    """A difference as a bar from the middle, with its interval."""
    value, low, high = (
        0.5 + each / largest / 2 for each in (change.value, change.low, change.high)
    )
    colour = palette.BLUE if change.value > 0 else palette.VERMILION
    colour = colour if change.excludes_zero else palette.FAINT
    fill = f"{_span(*sorted((0.5, value)))};background:{colour}"
    return tag(
        "div.swing", tag("i", style=fill), tag("u", style=_span(low, high)), aria_hidden="true"
    )


def table(listing: Listing) -> Markup:
    first_figure = len(listing.headings) - listing.figures

    def row(name: str, cells: Sequence[str]) -> Markup:
        return tag(
            "tr", (tag(name + ".figure" * (n >= first_figure), c) for n, c in enumerate(cells))
        )

    body = tag("tbody", (row("td", cells) for cells in listing.rows))
    whole = tag("table.listing", tag("thead", row("th", listing.headings)), body)
    return joined([tag("div.wide", whole), listing.note and tag("p.note", listing.note)])


def story(log: Iterable[str]) -> Markup:
    """The lines of a replay, whose indents say what belongs to what."""
    depths = ((min(3, (len(line) - len(line.lstrip())) // 2), line.strip()) for line in log)
    return tag(
        "div.story",
        (tag(f"p.depth-{depth}", _ARROW.sub("\xa0→\xa0", line)) for depth, line in depths if line),
    )
