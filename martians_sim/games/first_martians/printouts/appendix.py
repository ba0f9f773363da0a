"""The sheet's appendix: other crews and difficulties, the standard rules, and every deck."""

from collections.abc import Iterable, Iterator, Sequence
from operator import itemgetter
from typing import cast

from martians_sim.games.campaigns import each_once
from martians_sim.games.first_martians.printouts import rule_rolls, standard_rules, wording
from martians_sim.games.first_martians.printouts.cards import look
from martians_sim.games.first_martians.printouts.decks import DeckInPlay, decks_in_play
from martians_sim.games.first_martians.printouts.entry_tables import (
    EntryTables,
    Lines,
    Row,
    actions_table,
    roles_table,
)
from martians_sim.games.first_martians.printouts.variants import Variants
from martians_sim.games.first_martians.scenario.names import holds_tiles
from martians_sim.report import theme
from martians_sim.report.emphasis import italic, strong
from martians_sim.report.handout import section
from martians_sim.report.layout import Block, in_two_columns, kept, new_page, space
from martians_sim.report.prose import paragraph
from martians_sim.report.tables import Column, table
from martians_sim.words import capitalised

_ROOM_FOR_COLUMNS, _ANY_WIDTH = 200, 500


def blocks(missions: Sequence[EntryTables]) -> Iterator[Block]:
    """What a campaign's missions share is given once, and the rest says which missions have it."""
    yield new_page()
    yield paragraph("Appendix", theme.TITLE)
    for variants, where in each_once([[e.variants] for e in missions], content=_changes_as_set):
        yield from variants.changes(where)
    if roles := _rows([each.roles(own=False) for each in missions]):
        yield from (section("Standard roles"), roles_table(roles))
    usual = [map(e.action, filter(e.is_standard, wording.actions(e.mission))) for e in missions]
    if actions := _rows(usual):
        yield section("Standard actions")
        yield actions_table(actions, (2, 3.9, 2.5, 9.6))
    yield from (space(8), new_page(unless_room=_ROOM_FOR_COLUMNS))
    yield in_two_columns(*_rules(missions), *_decks(missions))


def _changes_as_set(variants: Variants) -> str:
    return repr([block(_ANY_WIDTH) for block in variants.changes()])


def _rows(by_mission: Sequence[Iterable[Row]]) -> list[Row]:
    return [
        [[*cast(Lines, first), *[(capitalised(where), theme.CAPTION)] * bool(where)], *rest]
        for (first, *rest), where in each_once(by_mission, lambda row: row[0][0])  # type: ignore[index]
    ]


def _only(where: str) -> str:
    return f" [{where}]" * bool(where)


def _paragraphs(by_mission: Sequence[Iterable[tuple[str, str]]]) -> Iterator[Block]:
    for (subject, words), where in each_once(by_mission, itemgetter(0)):
        yield paragraph(f"{strong(f'{subject}{_only(where)}.')} {words}", theme.SMALL, after=3)


def _rules(missions: Sequence[EntryTables]) -> Iterator[Block]:
    yield section("The rules as simulated")
    note = (
        "No source gives some of these, so we assumed them. Where your box differs, follow this "
        "sheet, so that your results can be compared with the simulated ones."
    )
    yield paragraph(note, theme.CAPTION, after=3)
    yield from _paragraphs([standard_rules.by_subject(each.terms) for each in missions])
    yield section("Dice")
    note = (
        "Ordinary six-sided dice serve for every chance. These rolls are exact. An event or a card "
        "gives its own roll, and says if that is only near the chance that was simulated."
    )
    yield paragraph(note, theme.CAPTION, after=3)
    yield from _paragraphs([rule_rolls.rolls(each.variants) for each in missions])


def _decks(missions: Sequence[EntryTables]) -> Iterator[Block]:
    in_play = [decks_in_play(each.mission) for each in missions]
    decks = {name: deck for each in in_play for name, deck in each.items()}
    if decks:
        yield section("Decks")
        note = (
            "Shuffle each. When a deck of cards runs out, shuffle all its cards again, and first "
            "note on the sol track any that is still open."
        )
        yield paragraph(note, theme.CAPTION, after=5)
    names = [name for each in missions for name in each.mission.decks]
    for name, (title, use, _, _) in decks.items():
        own = [[each[name]] if name in each else [] for each in in_play]
        sizes = each_once([[deck.size for deck in each] for each in own])
        size = ", ".join(size + _only(where) for size, where in sizes)
        heading = strong(f"{title}: {size}", look(names, name)[1])
        yield kept(paragraph(heading, theme.SUBHEADING), paragraph(use, theme.CAPTION), space(2))
        cards = [[*_cards(tables, name, each)] for tables, each in zip(missions, own, strict=True)]
        whole = sizes[0][1] * (len(sizes) == 1)  # the heading has said so
        rows = [
            [f"{label}{_only(where * (where != whole))} – {words}"]
            for (_, label, words), where in each_once(cards, itemgetter(0))
        ]
        yield table([Column(style=theme.SMALL)], rows, padding=1.2, after=8)


def _cards(tables: EntryTables, name: str, decks: list[DeckInPlay]) -> Iterator[tuple[str, ...]]:
    for deck in decks:
        for card in deck.cards:
            label = strong(tables.name(deck.title, card.name)) + f" ×{card.copies}" * (
                card.copies > 1
            )
            words = "\n".join(wording.paragraphs(tables.terms, card, holds_tiles(name)))
            yield card.name, label, f"{words} {italic(card.text)}"
