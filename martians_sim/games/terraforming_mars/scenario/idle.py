"""Warnings about effects that are empty, or that need a tag or resource that no card has."""

from collections.abc import Iterator, Sequence

from martians_sim.files.tree import KeyPath
from martians_sim.files.validation import Finding
from martians_sim.games.terraforming_mars.rules.terms import CARD_RESOURCES, TAGS
from martians_sim.games.terraforming_mars.scenario.cards import Effects, Prelude, Project
from martians_sim.games.terraforming_mars.scenario.lowering import steps_of

_NO_CHANGE = "has no change in it, so it does nothing. Add one, as in mc = 1."


def idle_effects(cards: Sequence[tuple[KeyPath, Prelude]]) -> Iterator[Finding]:
    """Check `cards`, which must be all the cards in the game."""
    tags = {tag for _, card in cards for tag in card.tags}
    tags |= {"event" for _, card in cards if isinstance(card, Project) and card.kind == "red"}
    held = {card.holds for _, card in cards}
    gifts = [part.other_card for _, card in cards for _, part in card.parts()]
    given = {kind for kind in CARD_RESOURCES if any(getattr(gift, kind) for gift in gifts)}
    for path, card in cards:
        for key, effects in card.all_effects().items():
            yield from _changes((*path, key), effects)
        for inner, tag in _tags_counted(card):
            if tag in TAGS and tag not in tags:
                yield Finding((*path, *inner), f"no card in this game has the {tag} tag.")
        for inner, kind in _kinds_moved(card):
            if kind not in held:
                yield Finding((*path, *inner), f"no card in this game holds {kind}.")
        is_fed = card.holds in given or any(part.resources > 0 for _, part in card.parts())
        if card.holds and not is_fed:
            yield Finding((*path, "holds"), f"nothing in this game puts {card.holds} on it.")


def _changes(path: KeyPath, effects: Effects) -> Iterator[Finding]:
    amounts = [step.amount for _, part in effects.parts() for step in steps_of(part)]
    choices = [[*steps_of(choice)] for choice in effects.choices]
    if effects.per and not [*steps_of(effects.per)]:
        yield Finding((*path, "per"), _NO_CHANGE)
    elif not amounts:
        yield Finding(path, _NO_CHANGE)
    elif path[-1] == "action" and max(amounts) < 0:
        yield Finding(path, "has a cost and no benefit, so nobody would use it. [TM-18]")
    elif any(choices.count(choice) > 1 for choice in choices):
        yield Finding((*path, "choices"), "offers the same choice twice.")


def _tags_counted(card: Prelude) -> Iterator[tuple[KeyPath, str | None]]:
    yield ("discount_tag",), card.discount_tag
    yield ("vp_per_tag",), card.vp_per_tag
    for key, effects in card.all_effects().items():
        if effects.per:
            yield (key, "per", "each"), effects.per.each
    for thing in card.trigger.on if card.trigger else ():
        yield ("trigger", "on"), thing


def _kinds_moved(card: Prelude) -> Iterator[tuple[KeyPath, str]]:
    for inner, part in card.parts():
        for key in ("other_card", "remove"):
            for kind in CARD_RESOURCES:
                if getattr(getattr(part, key), kind):
                    yield (*inner, key, kind), kind
