"""The scenario sheet: the mission on a page or two, its map, an appendix and a form for results."""

from collections.abc import Iterator, Sequence

from martians_sim.games.first_martians.printouts import appendix, log_form, map_page, mission_pages
from martians_sim.games.first_martians.printouts.entry_tables import EntryTables
from martians_sim.games.first_martians.printouts.variants import Variants
from martians_sim.games.first_martians.scenario.model import Mission
from martians_sim.games.protocol import Seating
from martians_sim.report.document import Document, on_few_pages, paged
from martians_sim.report.layout import Block, new_page

MARGINS = 36, 34, 50


def sheet(
    mission: Mission,
    variant: str,
    seatings: Sequence[Seating[Mission]],
    standard: Mission | None,
    paper: str,
) -> Document:
    tables = EntryTables(mission, standard, Variants(mission, seatings))
    blocks = [*own_pages(tables, variant, paper)]
    blocks += *appendix.blocks([tables]), *log_form.blocks([tables.variants])
    return paged(blocks, mission.name, variant, paper, MARGINS)


def own_pages(tables: EntryTables, variant: str, paper: str, number: int = 0) -> Iterator[Block]:
    """The mission, and its map. `number` is its place in a campaign, from 1."""
    kicker = f"First Martians · Mission {number or 'sheet'}"
    title = "The map" + f" · mission {number}" * bool(number)
    yield on_few_pages([*mission_pages.sections(tables, variant, kicker)], paper, MARGINS)
    if area := tables.mission.map:
        sections = [*map_page.sections(area, tables.variants, tables.arrival, title)]
        yield from (new_page(), on_few_pages(sections, paper, MARGINS))
