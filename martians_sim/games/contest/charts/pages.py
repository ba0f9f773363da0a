"""The full report of a batch, and its one-page poster."""

from collections.abc import Iterator
from dataclasses import replace

from martians_sim.games.contest.charts import cards, points, winning
from martians_sim.games.contest.results import Results
from martians_sim.games.contest.verdict import verdict
from martians_sim.games.protocol import Verdict
from martians_sim.report import palette, theme
from martians_sim.report.document import Document, paged, picture
from martians_sim.report.gauge import gauge
from martians_sim.report.layout import Block, new_page, space
from martians_sim.report.prose import heading, masthead, paragraph, subheading
from martians_sim.report.tables import Column, table
from martians_sim.words import counted

_ROOM_FOR_A_SECTION = 260


def poster(results: Results) -> Document:
    blocks = [
        *_summary(results, verdict(results)),
        *cards.best_and_worst(results),
        *points.by_strategy_bars(results),
    ]
    version = results.batch.versions["martians_sim"]
    facts = f"{_facts(results)} · whiskers are 95% intervals · martians-sim {version}"
    return picture([*blocks, paragraph(results.game.scope, theme.CAPTION, after=4)], facts)


def pages(results: Results) -> Document:
    summary = verdict(results)
    blocks = [*_summary(results, summary)]
    for section in (points.section(results), results.extras.charts(), cards.section(results)):
        if parts := list(section):
            blocks += [new_page(unless_room=_ROOM_FOR_A_SECTION), *parts]
    return paged([*blocks, *_about(results, summary)], results.spec.name, _facts(results))


def _facts(results: Results) -> str:
    crew = results.game.crew_words(results.batch.crew)
    return f"Seed {results.batch.seed} · {counted(results.games, 'game')} · {crew}"


def _summary(results: Results, summary: Verdict) -> Iterator[Block]:
    spec = results.spec
    facts = " · ".join(filter(None, (counted(spec.players, "player"), results.batch.variant)))
    yield masthead(f"{results.game.title} · Balance report", spec.name, facts)
    yield paragraph(spec.text, theme.FLAVOUR, after=9)
    if results.has_test_player:
        yield gauge(results.batch.tallies.win_rate, spec.target)
    yield paragraph(summary.headline, theme.SUBHEADING, after=1)
    yield from (paragraph(finding, theme.LEAD, after=1) for finding in summary.findings)
    yield space(12)
    yield from winning.win_shares(results)
    yield from winning.length(results)


def _about(results: Results, summary: Verdict) -> Iterator[Block]:
    game, batch = results.game, results.batch
    yield heading("About this run")
    yield from (paragraph(remark, after=3) for remark in summary.remarks)
    yield space(8)
    named = [Column(share=1, style=theme.STRONG), Column(share=6)]
    yield subheading("The strategies")
    played = [each.name for each in results.strategies]
    yield table(named, [(name, game.strategies[name]) for name in played])
    yield subheading("Assumed rules", "No source gives these. They are our stand-ins.")
    columns = [
        Column("Rule", 1, style=replace(theme.LABEL, colour=palette.MUTED)),
        Column("As played", 6, style=theme.LABEL),
    ]
    yield table(columns, [*game.assumed.items()], padding=1.2)
    yield paragraph(
        "A 95% interval covers the luck of the batch, not the gap between these strategies and "
        f"real players. martians-sim {batch.versions['martians_sim']}, {game.title} rules version "
        f"{batch.versions['rules']}.",
        theme.CAPTION,
    )
