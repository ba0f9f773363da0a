"""The scenario sheet: the mission on a page or two, its map, an appendix and a form for results."""

from collections.abc import Sequence

from martians_sim.games.first_martians.printouts import appendix, log_form, map_page, mission_pages
from martians_sim.games.first_martians.printouts.entry_tables import EntryTables
from martians_sim.games.first_martians.printouts.variants import Variants
from martians_sim.games.first_martians.scenario.model import Mission
from martians_sim.games.protocol import Seating
from martians_sim.report.document import Document, on_few_pages, paged
from martians_sim.report.layout import new_page

_MARGINS = 36, 34, 50


def sheet(
    mission: Mission,
    variant: str,
    seatings: Sequence[Seating[Mission]],
    standard: Mission | None,
    paper: str,
) -> Document:
    variants = Variants(mission, seatings)
    standard = standard or Mission(name="Bare rules", game=mission.game, sols=1)
    tables = EntryTables(mission, standard, variants)
    front = [*mission_pages.sections(tables, variant)]
    blocks = [on_few_pages(front, paper, _MARGINS)]
    if mission.map:
        blocks += (
            new_page(),
            on_few_pages([*map_page.sections(mission.map, variants)], paper, _MARGINS),
        )
    blocks += *appendix.blocks(tables), *log_form.blocks(variants)
    return paged(blocks, mission.name, variant, paper, _MARGINS)
