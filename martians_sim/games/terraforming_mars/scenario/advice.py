"""Warnings about what is legal in a scenario, but probably a mistake."""

from collections.abc import Iterator

from martians_sim.files.tree import KeyPath
from martians_sim.files.validation import Finding
from martians_sim.games.terraforming_mars.rules.terms import PARAMETERS
from martians_sim.games.terraforming_mars.scenario.cards import Prelude, Project
from martians_sim.games.terraforming_mars.scenario.fair_cost import fair_cost
from martians_sim.games.terraforming_mars.scenario.idle import idle_effects
from martians_sim.games.terraforming_mars.scenario.lowering import card_from
from martians_sim.games.terraforming_mars.scenario.model import Setting

_FAR_OFF = 6
"""A cost gets a warning if it is under half or over double the fair one, and this many M€ off."""


def advise(spec: Setting) -> Iterator[Finding]:
    if spec.target and not (spec.is_solo or spec.test_cards):
        message = "means little with no test_cards: unless --crew singles one out, every player "
        yield Finding(("target",), message + "wins an equal share.")
    dealt = spec.players * (spec.start.projects + spec.rules.research_cards)
    decks = spec.decks
    size = sum(card.copies for card in decks.projects)
    size += sum(card.copies for card in decks.corporate_era if spec.has_corporate_era)
    if size < dealt:
        message = f"the deck's {size} cards run out by the first research. To keep the bundled "
        yield Finding(("decks", "projects"), message + "ones too, use add.decks.projects. [TM-28]")
    used = [(path, card) for path, card in spec.cards() if spec.is_used(str(path[1]))]
    yield from idle_effects(used)
    for path, card in used:
        yield from _card(path, card)
        if isinstance(card, Project):
            yield from _project(spec, path, card)


def _card(path: KeyPath, card: Prelude) -> Iterator[Finding]:
    counts_nothing = "event tags stop counting once played, so there are none to count. [TM-22]"
    if card.vp_per_tag == "event":
        yield Finding((*path, "vp_per_tag"), counts_nothing)
    for key, effects in card.all_effects().items():
        if effects.per and effects.per.each == "event":
            yield Finding((*path, key, "per", "each"), counts_nothing)
        if len(effects.choices) == 1:
            yield Finding((*path, key, "choices"), "offers only one choice, which is always taken.")
    is_spent = any(part.resources < 0 for _, part in card.parts())
    if card.holds and not (card.vp_per_resources or is_spent):
        yield Finding((*path, "holds"), f"its {card.holds} give no VP, and nothing spends them.")


def _project(spec: Setting, path: KeyPath, card: Project) -> Iterator[Finding]:
    starts = spec.start.temperature, spec.start.oxygen, 0
    for name, start in zip(PARAMETERS, starts, strict=True):
        low, high = getattr(card.at_least, name, None), getattr(card.at_most, name, None)
        goal = getattr(spec.rules, f"max_{name}")
        if low is not None and low > (goal if high is None else min(goal, high)):
            yield Finding((*path, "at_least", name), "is never met, so the card cannot be played.")
        elif high is not None and high < start:
            yield Finding((*path, "at_most", name), "is never met, so the card cannot be played.")
    fair = fair_cost(card_from(card))
    low, high = sorted((fair, card.cost))
    if high > 2 * low and high - low >= _FAR_OFF:
        yield Finding((*path, "cost"), f"is far from the fair cost of about {fair} M€.")
