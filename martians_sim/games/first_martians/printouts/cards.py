"""A mission's cards and tile fronts, to print and cut out."""

from martians_sim.errors import InputError
from martians_sim.games.first_martians.printouts import wording
from martians_sim.games.first_martians.scenario.model import Mission
from martians_sim.games.first_martians.scenario.terms import Terms
from martians_sim.report.cards import Front, card_pages
from martians_sim.report.document import Document


def cards(mission: Mission, variant: str, paper: str) -> Document:
    terms = Terms(mission)
    fronts = [
        Front(title, card.name, [*wording.passages(terms, card, is_tile)], card.text, card.copies)
        for title, _, deck, is_tile in wording.decks(mission)
        for card in deck
    ]
    if not fronts:
        raise InputError(
            f"{mission.name} has no cards or tile fronts to print. Its events are on the --sheet."
        )
    return card_pages(fronts, " · ".join(filter(None, (mission.name, variant))), paper)
