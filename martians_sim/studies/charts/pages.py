"""The layout of every study's report: the answer, then the charts, then the tables."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass

from martians_sim.report import theme
from martians_sim.report.document import Document, paged, picture
from martians_sim.report.layout import Block, space
from martians_sim.report.prose import heading, masthead, paragraph
from martians_sim.report.tables import listed_table
from martians_sim.scenario.loading import Scenario
from martians_sim.version import VERSION
from martians_sim.words import Listing


@dataclass(frozen=True)
class Report:
    scenario: Scenario
    question: str
    sentences: Sequence[str]
    """The answer, with its headline first."""
    footer: str

    def poster(self, charts: Iterable[Block]) -> Document:
        blocks = [*self._answer(), *charts, self._scope()]
        return picture(blocks, f"{self.footer} · martians-sim {VERSION}")

    def pages(self, charts: Iterable[Block], listings: Iterable[Listing]) -> Document:
        game = self.scenario.game
        caveat = (
            "A 95% interval covers the luck of the games, not the gap between simulated and "
            f"real players. martians-sim {VERSION}, {game.title} rules version "
            f"{game.rules_version}."
        )
        blocks = [
            *self._answer(),
            *charts,
            heading("The figures"),
            *map(listed_table, listings),
            self._scope(),
            paragraph(caveat, theme.CAPTION),
        ]
        return paged(blocks, self.scenario.name, self.footer)

    def _answer(self) -> Iterator[Block]:
        scenario, (headline, *rest) = self.scenario, self.sentences
        yield masthead(f"{scenario.game.title} · {self.question}", scenario.name, scenario.variant)
        yield paragraph(headline, theme.SUBHEADING, after=2)
        yield from (paragraph(line, theme.LEAD, after=2) for line in rest)
        yield space(12)

    def _scope(self) -> Block:
        return paragraph(self.scenario.game.scope, theme.CAPTION, after=4)
