"""The frame of every study's report: the answer on top, then its charts and its tables."""

from collections.abc import Iterable, Iterator

from matplotlib.figure import Figure

from martians_sim.report import theme
from martians_sim.report.document import paged, picture
from martians_sim.report.layout import Block, space
from martians_sim.report.prose import heading, masthead, paragraph
from martians_sim.report.tables import listed_table
from martians_sim.studies.results.study import Study
from martians_sim.version import VERSION
from martians_sim.words import capitalised


def poster(study: Study, charts: Iterable[Block]) -> Figure:
    scope = paragraph(study.scenario.game.scope, theme.CAPTION, after=4)
    return picture([*_answer(study), *charts, scope], f"{_facts(study)} · martians-sim {VERSION}")


def pages(study: Study, charts: Iterable[Block]) -> Iterator[Figure]:
    caveat = (
        "A 95% interval covers the luck of the games, not the gap between simulated and "
        f"real players. martians-sim {VERSION}, {study.scenario.game.title} rules version "
        f"{study.scenario.game.rules_version}."
    )
    blocks = [
        *_answer(study),
        *charts,
        heading("The figures"),
        *map(listed_table, study.listings(full=True)),
        paragraph(study.scenario.game.scope, theme.CAPTION, after=4),
        paragraph(caveat, theme.CAPTION),
    ]
    return iter(paged(blocks, study.scenario.name, _facts(study)))


def _answer(study: Study) -> Iterator[Block]:
    scenario, (headline, *rest) = study.scenario, study.conditions.saved_answer or study.answer
    yield masthead(f"{scenario.game.title} · {study.question}", scenario.name, scenario.variant)
    yield paragraph(headline, theme.SUBHEADING, after=2)
    yield from (paragraph(line, theme.LEAD, after=2) for line in (*rest, *study.conditions.remarks))
    yield space(12)


def _facts(study: Study) -> str:
    return capitalised(" · ".join(study.facts))
