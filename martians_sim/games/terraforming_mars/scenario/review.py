"""Errors that involve several keys: contradictory cards, and set-ups that cannot be dealt."""

from collections.abc import Iterator

from martians_sim.files.tree import KeyPath
from martians_sim.files.validation import Finding
from martians_sim.games.terraforming_mars.rules.board import Map
from martians_sim.games.terraforming_mars.rules.terms import BEGINNER
from martians_sim.games.terraforming_mars.scenario.cards import Prelude, Project
from martians_sim.games.terraforming_mars.scenario.model import Setting
from martians_sim.words import canonical, counted, suggestion

_DECKS: tuple[KeyPath, ...] = (("decks",),)


def review(spec: Setting) -> Iterator[Finding]:
    yield from _planet(spec)
    yield from _supply(spec)
    yield from _test_cards(spec)
    names = {canonical(BEGINNER)}
    for path, card in spec.cards():
        if canonical(card.name) in names:
            yield Finding((*path, "name"), f'another card is already named "{card.name}".')
        names.add(canonical(card.name))
        yield from _card(path, card)
        if isinstance(card, Project):
            yield from _colour(path, card)


def _planet(spec: Setting) -> Iterator[Finding]:
    for name in ("temperature", "oxygen"):
        start, goal = getattr(spec.start, name), getattr(spec.rules, f"max_{name}")
        if start > goal:
            keys = ("start", name), ("rules", f"max_{name}")
            blamed = keys[name not in spec.start.model_fields_set]
            message = f"the {name} starts at {start}, above its maximum of {goal}. [TM-9]"
            yield Finding(blamed, message, keys)
    spaces = Map.read(spec.map).ocean.bit_count()
    if spaces < spec.rules.max_oceans:
        read: tuple[KeyPath, ...] = ("map",), ("rules", "max_oceans")
        oceans = counted(spec.rules.max_oceans, "ocean")
        message = f"the map has {counted(spaces, 'ocean space')}, too few for {oceans}. [TM-12]"
        yield Finding(read["max_oceans" in spec.rules.model_fields_set], message, read)


def _supply(spec: Setting) -> Iterator[Finding]:
    start = spec.start
    for index, seat in enumerate(spec.beginners):
        if seat > spec.players:
            message = f"there is no seat {seat} with {counted(spec.players, 'player')}."
            yield Finding(("beginners", index), message, (("players",),))
    if spec.preludes and start.preludes_kept > start.preludes:
        blamed = "preludes_kept" if "preludes_kept" in start.model_fields_set else "preludes"
        message = f"{start.preludes_kept} preludes cannot be kept of {start.preludes}. [TM-4]"
        yield Finding(("start", blamed), message, (("start",),))
    tested = set(map(canonical, spec.test_cards))
    for deck, seats in (
        ("corporations", len(set(range(1, spec.players + 1)) - set(spec.beginners))),
        ("preludes", spec.players if spec.preludes else 0),
    ):
        each, cards = getattr(start, deck), getattr(spec.decks, deck)
        # A test corporation is dealt to nobody else, and its player is dealt no other.
        aside = deck == "corporations" and any(canonical(card.name) in tested for card in cards)
        needed = 1 + each * min(seats, spec.players - 1) if aside else each * seats
        if len(cards) < needed:
            blamed_key = ("start", deck) if deck in start.model_fields_set else ("decks", deck)
            message = (
                f"dealing {each} each takes {needed} {deck}, but there are {len(cards)}. [TM-2]"
            )
            yield Finding(blamed_key, message, (*_DECKS, ("start", deck), ("players",)))


def _test_cards(spec: Setting) -> Iterator[Finding]:
    decks = {canonical(card.name): str(path[1]) for path, card in spec.cards()}
    decks[canonical(BEGINNER)] = "corporations"
    seen: dict[str, str] = {}
    for index, name in enumerate(spec.test_cards):
        deck = decks.get(canonical(name))
        if deck is None:
            names = [BEGINNER, *(card.name for _, card in spec.cards())]
            message = f'no card is named "{name}". {suggestion(name, names)}'
        elif not spec.is_used(deck):
            message = f'"{name}" is not in this game. Set {deck} = true.'
        elif canonical(name) in seen:
            message = f'"{name}" is listed twice.'
        elif deck == "corporations" and deck in seen.values():
            message = "a player has only one corporation. [TM-2]"
        else:
            seen[canonical(name)] = deck
            continue
        yield Finding(("test_cards", index), message, _DECKS)


def _card(path: KeyPath, card: Prelude) -> Iterator[Finding]:
    holds = ((*path, "holds"),)
    no_kind = 'needs the kind of resource that the card holds, as in holds = "microbes".'
    if card.vp_per_resources and not card.holds:
        yield Finding((*path, "vp_per_resources"), no_kind, holds)
    if card.discount_tag and not card.discount:
        yield Finding((*path, "discount_tag"), "needs a discount.", ((*path, "discount"),))
    for inner, part in card.parts():
        here = (*path, *inner)
        if part.resources and not card.holds:
            yield Finding((*here, "resources"), no_kind, holds)
        elif part.resources < 0 and inner[0] == "effects":
            yield Finding((*here, "resources"), "a card holds nothing to spend as it is played.")
        if part.site and not (part.city_tile or part.greenery_tile or part.special_tile):
            yield Finding((*here, "site"), "needs a city, greenery or special tile.", (here,))


def _colour(path: KeyPath, card: Project) -> Iterator[Finding]:
    if card.kind != "blue" and card.ongoing:
        message = f"only a blue card keeps working, and this one is {card.kind}. [TM-21]"
        yield Finding((*path, card.ongoing[0]), message)
    if card.kind != "red" and "event" in card.tags:
        yield Finding((*path, "colour"), "a card with an event tag is red. [TM-21]")
