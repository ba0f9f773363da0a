"""The sheet's appendix: other crews and difficulties, the standard rules, and every deck."""

from collections.abc import Iterator

from martians_sim.games.first_martians.printouts import rule_rolls, standard_rules, wording
from martians_sim.games.first_martians.printouts.cards import look
from martians_sim.games.first_martians.printouts.decks import decks_in_play
from martians_sim.games.first_martians.printouts.entry_tables import EntryTables
from martians_sim.games.first_martians.scenario.names import holds_tiles
from martians_sim.report import theme
from martians_sim.report.emphasis import italic, strong
from martians_sim.report.handout import section
from martians_sim.report.layout import Block, in_two_columns, kept, new_page, space
from martians_sim.report.prose import paragraph
from martians_sim.report.tables import Column, table

_ROOM_FOR_COLUMNS = 200


def blocks(tables: EntryTables) -> Iterator[Block]:
    mission = tables.mission
    yield new_page()
    yield paragraph("Appendix", theme.TITLE)
    yield from tables.variants.changes()
    if roles := tables.roles(own=False):
        yield from (section("Standard roles"), *roles)
    if actions := [*filter(tables.is_standard, wording.actions(mission))]:
        yield section("Standard actions")
        yield tables.actions(actions, (2, 3.9, 2.5, 9.6))
    yield from (space(8), new_page(unless_room=_ROOM_FOR_COLUMNS))
    yield in_two_columns(*_rules(tables), *rule_rolls.blocks(tables.variants), *_decks(tables))


def _rules(tables: EntryTables) -> Iterator[Block]:
    yield section("The rules as simulated")
    note = (
        "No source gives some of these, so we assumed them. Where your box differs, follow this "
        "sheet, so that your results can be compared with the simulated ones."
    )
    yield paragraph(note, theme.CAPTION, after=3)
    for subject, words in standard_rules.by_subject(tables.terms):
        yield paragraph(f"{strong(f'{subject}.')} {words}", theme.SMALL, after=3)


def _decks(tables: EntryTables) -> Iterator[Block]:
    mission = tables.mission
    if decks := decks_in_play(mission):
        yield section("Decks")
        note = (
            "Shuffle each. When a deck of cards runs out, shuffle all its cards again, and first "
            "note on the sol track any that is still open."
        )
        yield paragraph(note, theme.CAPTION, after=5)
    for name, (title, use, cards, size) in decks.items():
        heading = strong(f"{title}: {size}", look(mission, name)[1])
        yield kept(paragraph(heading, theme.SUBHEADING), paragraph(use, theme.CAPTION), space(2))
        rows = []
        for card in cards:
            label = strong(tables.name(title, card.name)) + f" ×{card.copies}" * (card.copies > 1)
            words = "\n".join(wording.paragraphs(tables.terms, card, holds_tiles(name)))
            rows.append([f"{label} – {words} {italic(card.text)}"])
        yield table([Column(style=theme.SMALL)], rows, padding=1.2, after=8)
