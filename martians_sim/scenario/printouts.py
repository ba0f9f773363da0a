"""A mission's sheet and its cards, as files to print or to import."""

from __future__ import annotations

import logging
from collections.abc import Collection, Iterator, Mapping
from dataclasses import replace
from pathlib import Path
from typing import TYPE_CHECKING, Any

from martians_sim.errors import InputError
from martians_sim.files.output import check_output, writing_output
from martians_sim.games.campaigns import CampaignFormat, merged_decks
from martians_sim.games.protocol import Seating
from martians_sim.scenario.campaigns import CampaignFamily, family_of
from martians_sim.scenario.loading import Scenario
from martians_sim.scenario.sources import SourceFile, bundled
from martians_sim.words import listed, match, suggestion

if TYPE_CHECKING:
    from martians_sim.report.cards import Deck, Pile
    from martians_sim.report.document import Document

OWN = "own"
"""In place of a deck's name: the cards that differ from the bundled parent's."""
_STANDARDS = ("standard", "standard-crew", "standard-map")


def sheet(scenario: Scenario, paper: str = "a4") -> Document:
    if scenario.family.position_files:
        raise InputError("A sheet sets a game up from its start. Print the mission's own.")
    game = scenario.cooperative("has no mission to write out with --sheet.")
    of_missions = _ancestors_of_missions(scenario, _STANDARDS)
    standard = of_missions or _ancestor(scenario, scenario.family.lineage[:-1], _STANDARDS)
    return game.sheet(scenario.spec, scenario.variant, [*_seatings(scenario)], standard, paper)


def cards(
    scenario: Scenario, paper: str = "a4", only: str | None = None, *, backs: bool = False
) -> Document:
    from martians_sim.report.card_pages import card_pages

    return card_pages(_piles(scenario, only), paper, backs=backs)


def tabletop(scenario: Scenario, folder: Path, only: str | None = None) -> dict[Path, bytes]:
    """The files for Tabletop Simulator, not yet written."""
    from martians_sim.report.tabletop import tabletop_files

    piles, boards = _piles(scenario, only), scenario.cooperative("").printed_boards(scenario.spec)
    return {folder / name: each for name, each in tabletop_files(piles, boards).items()}


def write(files: Mapping[Path, bytes]) -> None:
    """Write nothing unless every path is free."""
    for path in files:
        check_output(path)
    for path, content in files.items():
        with writing_output(path) as draft:
            draft.write_bytes(content)


def decks(scenario: Scenario) -> list[Deck]:
    game = scenario.cooperative("has no mission's cards to print with --cards.")
    return game.printed_decks(scenario.spec)


def _piles(scenario: Scenario, only: str | None) -> list[Pile]:
    from martians_sim.report.cards import piles

    if not (chosen := decks(scenario)):
        raise InputError(
            f"{scenario.name} has no cards or tile fronts to print. Its events are on the sheet."
        )
    if only is not None:
        names = [*(deck.name for deck in chosen), OWN]
        if not (name := match(only, names)):
            raise InputError(f'There is no deck "{only}" to print. {suggestion(only, names)}')
        chosen = [deck for deck in chosen if deck.name == name] or _own(scenario, chosen)
    return piles(chosen, " · ".join(filter(None, (scenario.name, scenario.variant))))


def _own(scenario: Scenario, every: list[Deck]) -> list[Deck]:
    """The cards that differ from the bundled parent's, with a notice of those to take out."""
    game, parents = scenario.cooperative(""), _ancestors_of_missions(scenario, bundled())
    if parent := _ancestor(scenario, scenario.family.lineage[:-1], bundled()):
        parents, inherited = [parent], game.printed_decks(parent)
    elif isinstance(game, CampaignFormat) and any(parents):
        inherited = merged_decks([game.missions.printed_decks(e) if e else [] for e in parents])
    else:
        return every
    theirs = listed(dict.fromkeys(each.name for each in parents if each))
    own, gone = _lacking(every, inherited), _lacking(inherited, every)
    names = [f"{listed(front.name for front in deck.fronts)} ({deck.title})" for deck in gone]
    take_out = f"Take these out of the decks of {theirs}: {'; '.join(names)}." * bool(gone)
    if not own:
        raise InputError(f"{scenario.name} has no cards but those of {theirs}. {take_out}".strip())
    if gone:
        logging.getLogger(__name__).warning("%s", take_out)
    return own


def _lacking(these: list[Deck], others: list[Deck]) -> list[Deck]:
    """These decks, with only the cards that the others lack."""
    theirs = {deck.name: deck.fronts for deck in others}
    return [
        replace(deck, fronts=fronts)
        for deck in these
        if (fronts := [each for each in deck.fronts if each not in theirs.get(deck.name, ())])
    ]


def _ancestors_of_missions(scenario: Scenario, names: Collection[str]) -> list[Any]:
    """Empty, unless it is a campaign."""
    if not isinstance(family := scenario.family, CampaignFamily):
        return []
    missions = family.missions_at(scenario.difficulty, scenario.overrides)
    return [_ancestor(scenario, each.lineage, names) for each in missions]


def _ancestor(scenario: Scenario, lineage: list[SourceFile], names: Collection[str]) -> Any:
    """The spec of the nearest of these bundled scenarios in a lineage, or None."""
    paths = {path.resolve() for name, path in bundled().items() if name in names}
    while lineage and lineage[-1].path.resolve() not in paths:
        lineage = lineage[:-1]
    seats = {scenario.game.seats_key: getattr(scenario.spec, scenario.game.seats_key)}
    return family_of(lineage).resolve(None, seats).spec if lineage else None


def _seatings(scenario: Scenario) -> Iterator[Seating[Any]]:
    """Every crew size at every difficulty, the chosen difficulty first."""
    chosen = scenario.difficulty and match(scenario.difficulty, scenario.difficulties)
    for difficulty in dict.fromkeys([chosen, None, *scenario.difficulties]):
        for seats in scenario.game.seat_counts:
            overrides = {**scenario.overrides, scenario.game.seats_key: seats}
            yield Seating(difficulty, seats, scenario.family.resolve(difficulty, overrides).spec)
