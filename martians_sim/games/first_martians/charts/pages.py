"""The report of a batch: its pages, and the poster that sums them up."""

from collections.abc import Iterator

from matplotlib.figure import Figure

from martians_sim.games.first_martians.charts import about, mission, outcome, production
from martians_sim.games.first_martians.results import Results
from martians_sim.report.document import paged, picture
from martians_sim.report.layout import new_page
from martians_sim.words import counted

_ROOM_AFTER_A_LONG_SUMMARY = 400
"""The verdict has its page to itself, unless it has run on to a second."""


def poster(results: Results) -> Figure:
    version = results.batch.versions["martians_sim"]
    facts = f"{_facts(results)} · bands are 95% intervals · martians-sim {version}"
    return picture(outcome.summary(results, height=92), facts)


def pages(results: Results) -> Iterator[Figure]:
    # Low enough for a full table of causes to share the page. Plots grow into any room left.
    blocks = [*outcome.summary(results, height=76)]
    blocks += [new_page(unless_room=_ROOM_AFTER_A_LONG_SUMMARY)]
    for section in (mission.section, production.crew, production.hub_section, about.section):
        blocks += section(results)
    return iter(paged(blocks, results.mission.name, _facts(results)))


def _facts(results: Results) -> str:
    batch = results.batch
    return f"Seed {batch.seed} · {counted(results.games, 'game')} · {batch.crew} crew"
