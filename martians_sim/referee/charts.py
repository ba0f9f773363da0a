"""A score sheet as a picture, and as pages."""

from collections.abc import Iterator

from martians_sim.estimates import Estimate
from martians_sim.games.scoresheet import Scoresheet
from martians_sim.report import palette, scales, theme
from martians_sim.report.charts import AFTER_CHART
from martians_sim.report.document import Document, paged, picture
from martians_sim.report.layout import Block, space
from martians_sim.report.legends import Key
from martians_sim.report.prose import heading, masthead, paragraph, subheading
from martians_sim.report.rows import Bar, estimate_bars, grouped_bars
from martians_sim.report.tables import listed_table
from martians_sim.scenario.loading import Scenario
from martians_sim.version import VERSION
from martians_sim.words import Listing, canonical

_FACTS = f"martians-sim {VERSION}"
_COLOURS = {
    "red": palette.VERMILION,
    "blue": palette.BLUE,
    "green": palette.GREEN,
    "yellow": palette.ORANGE,
    "purple": palette.INDIGO,
    "black": palette.INK,
    "white": palette.FAINT,
}


def poster(scenario: Scenario, sheet: Scoresheet, headline: str) -> Document:
    return picture([*_breakdown(scenario, sheet, headline), _scope(scenario)], _FACTS)


def pages(
    scenario: Scenario, sheet: Scoresheet, headline: str, listings: list[Listing]
) -> Document:
    blocks = [*_breakdown(scenario, sheet, headline), heading("Line by line")]
    blocks += [*map(listed_table, listings), _scope(scenario)]
    if log := sheet.log:
        blocks.append(heading("The course of the game"))
        blocks += map(_log_line, log)
    return paged(blocks, scenario.name, _FACTS)


def _log_line(line: str) -> Block:
    """A line that is not indented heads those that follow."""
    if not line:
        return space(5)
    return paragraph(line, theme.LABEL if line[0].isspace() else theme.STRONG)


def _scope(scenario: Scenario) -> Block:
    return paragraph(scenario.game.scope, theme.CAPTION, after=4)


def _breakdown(scenario: Scenario, sheet: Scoresheet, headline: str) -> Iterator[Block]:
    yield masthead(f"{scenario.game.title} · Score sheet", scenario.name, scenario.variant)
    yield paragraph(headline, theme.SUBHEADING, after=1)
    yield from (paragraph(finding, theme.LEAD, after=1) for finding in sheet.findings)
    yield space(12)

    keys = _keys([score.name for score in sheet.scores])
    totals = [
        Bar(score.name, _exactly(score.total), key.colour, scales.as_number(score.total))
        for score, key in zip(sheet.scores, keys, strict=True)
    ]
    yield subheading("Totals")
    yield estimate_bars(totals, sheet.unit, scales.as_number, name="totals")
    yield space(0)

    lines = [line for score in sheet.scores for line in score.lines]
    if sources := list(dict.fromkeys(line.source for line in lines if line.points)):
        sources.sort(key=[line.source for line in lines].index)
        series = [
            (key, [_exactly(score.points_from(source)) for source in sources])
            for score, key in zip(sheet.scores, keys, strict=True)
        ]
        yield subheading(
            "Where the points came from", "In each group, the players are in the same order."
        )
        yield grouped_bars(sources, series, sheet.unit, scales.as_number, name="sources")
        yield space(AFTER_CHART)


def _keys(names: list[str]) -> list[Key]:
    """A colour for each player. One who is named after a colour gets that colour."""
    own = {name: _COLOURS.get(canonical(name)) for name in names}
    spare = (colour for colour in palette.SERIES if colour not in own.values())
    return [Key(name, own[name] or next(spare)) for name in names]


def _exactly(points: int) -> Estimate:
    return Estimate(points, points, points)
