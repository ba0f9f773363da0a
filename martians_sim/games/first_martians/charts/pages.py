"""The report of a batch: its pages, and the poster that sums them up."""

from martians_sim.games.first_martians.charts import about, exploring, mission, outcome, production
from martians_sim.games.first_martians.results import Results
from martians_sim.report.document import Document, paged, picture
from martians_sim.report.layout import new_page
from martians_sim.words import counted

_ROOM_AFTER_A_LONG_SUMMARY = 400
"""Start a new page after the verdict, unless it ran on to a second that has this much room."""


def poster(results: Results) -> Document:
    version = results.batch.versions["martians_sim"]
    facts = f"{_facts(results)} · bands are 95% intervals · martians-sim {version}"
    return picture(outcome.summary(results), facts)


def pages(results: Results) -> Document:
    blocks = [*outcome.summary(results)]
    blocks += [new_page(unless_room=_ROOM_AFTER_A_LONG_SUMMARY)]
    sections = mission.section, exploring.section, production.crew, production.hub_section
    for section in (*sections, about.section):
        blocks += section(results)
    return paged(blocks, results.mission.name, _facts(results))


def _facts(results: Results) -> str:
    batch = results.batch
    return f"Seed {batch.seed} · {counted(results.games, 'game')} · {batch.crew} crew"
