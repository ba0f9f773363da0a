"""Every entry's rules text, with no emphasis, for the workbench's lists and a web page."""

from collections.abc import Iterator

from martians_sim.files.tree import KeyPath
from martians_sim.games.first_martians.printouts import wording
from martians_sim.games.first_martians.printouts.upgrades import UpgradeWords
from martians_sim.games.first_martians.printouts.wording import paragraphs, sentences
from martians_sim.games.first_martians.scenario.house_rules import BUILT_IN_ACTIONS
from martians_sim.games.first_martians.scenario.model import Mission
from martians_sim.games.first_martians.scenario.names import holds_tiles
from martians_sim.games.first_martians.scenario.terms import Terms


def entries_in_words(mission: Mission) -> Iterator[tuple[KeyPath, list[str]]]:
    """Each entry's paragraphs, by its list and its name."""
    terms = Terms(mission)
    yield (), [wording.how_to_win(mission)]
    for goal in mission.objectives:
        yield ("objectives", goal.name), [f"{wording.due(goal)}. {wording.objective(terms, goal)}"]
    for entry in mission.losses:
        yield ("losses", entry.name), [wording.loss(terms, entry)]
    for options in wording.actions(mission):
        name, where = options[0].name, wording.place(terms, options[0])
        path = ("rules", "actions", name) if name in BUILT_IN_ACTIONS else ("actions", name)
        cost = sentences(wording.price(options[0]) + (where and f", in the {where}"))
        yield path, [cost, *filter(None, wording.action(terms, options))]
    upgrades = UpgradeWords(terms)
    for upgrade in mission.upgrades:
        yield ("upgrades", upgrade.name), wording.labelled(terms, upgrades.passages(upgrade))
    for event in mission.events:
        when = wording.timing(event, with_dice=False)
        yield ("events", event.name), [when, *paragraphs(terms, event)]
    for added, row in zip(mission.facilities, mission.base.added, strict=True):
        yield ("facilities", added.name), [wording.facility(row)]
    for role in mission.roles:
        yield ("roles", role.name), [wording.wound_track(mission, role)]
    for skill in mission.skills:
        yield ("skills", skill.name), [sentences(f"the {skill.role}", terms.skill(skill))]
    for place in mission.map.places if mission.map else ():
        yield ("map", "places", place.name), [wording.whereabouts(place), *paragraphs(terms, place)]
    for deck, cards in mission.decks.items():
        for card in cards:
            yield ("decks", deck, card.name), paragraphs(terms, card, holds_tiles(deck))
