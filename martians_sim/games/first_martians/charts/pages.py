"""The report of a batch: its pages, and the poster that sums them up."""

from collections.abc import Iterable
from typing import Any

from martians_sim.games.first_martians.charts import about, exploring, mission, outcome, production
from martians_sim.games.first_martians.results import Results
from martians_sim.games.protocol import Batch
from martians_sim.report.document import Document, paged, picture
from martians_sim.report.layout import Block, new_page
from martians_sim.words import counted

_ROOM_AFTER_A_LONG_SUMMARY = 400
"""Start a new page after the verdict, unless it ran on to a second that has this much room."""


def poster(results: Results) -> Document:
    return as_poster(outcome.summary(results), results.batch, "game")


def pages(results: Results) -> Document:
    sections = mission.section, exploring.section, production.crew, production.hub_section
    rest = (block for section in (*sections, about.section) for block in section(results))
    return as_pages(outcome.summary(results), rest, results.batch, "game")


def as_poster(summary: Iterable[Block], batch: Batch[Any], noun: str) -> Document:
    version = batch.versions["martians_sim"]
    facts = f"{_facts(batch, noun)} · bands are 95% intervals · martians-sim {version}"
    return picture(summary, facts)


def as_pages(
    summary: Iterable[Block], rest: Iterable[Block], batch: Batch[Any], noun: str
) -> Document:
    blocks = [*summary, new_page(unless_room=_ROOM_AFTER_A_LONG_SUMMARY), *rest]
    return paged(blocks, batch.spec.name, _facts(batch, noun))


def _facts(batch: Batch[Any], noun: str) -> str:
    return f"Seed {batch.seed} · {counted(batch.tallies.games, noun)} · {batch.crew} crew"
