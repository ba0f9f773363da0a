"""Errors in a scenario that involve several keys."""

from collections import Counter
from collections.abc import Iterator, Mapping, Sequence

from martians_sim.files.tree import KeyPath
from martians_sim.files.validation import Finding, duplicate_names
from martians_sim.games.race_for_the_galaxy.scenario.designs import Design
from martians_sim.games.race_for_the_galaxy.scenario.model import MOST_CARDS, Race
from martians_sim.words import canonical, counted, suggestion

DECK: KeyPath = ("decks", "cards")


def by_name(designs: Sequence[Design]) -> dict[str, Design]:
    return {canonical(design.name): design for design in designs}


def unknown_card(name: str, known: Mapping[str, Design]) -> str:
    return f'no card is named "{name}". {suggestion(name, (each.name for each in known.values()))}'


def review(spec: Race) -> Iterator[Finding]:
    yield from review_designs(DECK, spec.decks.cards)
    yield from _deal(spec)
    yield from _test_cards(spec)
    if spec.rules.preset_hands:
        yield from _presets(spec)


def review_designs(path: KeyPath, designs: Sequence[Design]) -> Iterator[Finding]:
    yield from duplicate_names(path, designs, "card")
    for index, design in enumerate(designs):
        for key in ("production", "windfall", "start"):
            if getattr(design, key) and not design.is_world:
                yield Finding((*path, index, key), "is only for worlds. [RG-21]")
        if design.production and design.windfall:
            message = "a world is production or windfall, not both. [RG-21]"
            yield Finding((*path, index, "windfall"), message)


def _deal(spec: Race) -> Iterator[Finding]:
    rules, designs = spec.rules, spec.decks.cards
    size = sum(design.copies for design in designs)
    homes = sum(design.copies for design in designs if design.start)
    needed = spec.players * (1 + rules.opening_cards)
    if size > MOST_CARDS:
        yield Finding(DECK, f"holds {size:,} cards, and the limit is {MOST_CARDS:,}.")
    if homes < spec.players:
        message = (
            f"holds {counted(homes, 'start world')}, too few for {spec.players} players. Give "
            "more worlds start = true, or put your cards under add.decks.cards to keep ours. [RG-2]"
        )
        yield Finding(DECK, message, (("players",),))
    elif size < needed:
        message = f"holds {counted(size, 'card')}, and the deal takes {needed}. [RG-3]"
        yield Finding(DECK, message, (("players",), ("rules",)))
    if rules.opening_discards > rules.opening_cards:
        message = f"is more than the {counted(rules.opening_cards, 'card')} dealt. [RG-3]"
        yield Finding(("rules", "opening_discards"), message, (("rules", "opening_cards"),))


def _test_cards(spec: Race) -> Iterator[Finding]:
    known, rules = by_name(spec.decks.cards), spec.rules
    taken: Counter[str] = Counter()
    homes = hand = 0
    for index, name in enumerate(spec.test_cards):
        if not (design := known.get(canonical(name))):
            yield Finding(("test_cards", index), unknown_card(name, known), (DECK,))
            continue
        taken[design.name] += 1
        homes, hand = homes + design.start, hand + (not design.start)
        if taken[design.name] > design.copies:
            message = f'the deck has {counted(design.copies, "copy", "copies")} of "{name}".'
        elif design.start and homes > 1:
            message = "is a second start world, and a player has one. [RG-2]"
        elif not design.start and rules.preset_hands:
            message = "cannot be dealt, as rules.preset_hands fixes every hand. [RG-3]"
        elif not design.start and hand > rules.opening_cards:
            message = f"is one more than the {counted(rules.opening_cards, 'card')} dealt. [RG-3]"
        else:
            continue
        yield Finding(("test_cards", index), message, (DECK, ("rules",)))


def _presets(spec: Race) -> Iterator[Finding]:
    """Any start worlds may be dealt together, so the deck must hold all their hands at once."""
    known = by_name(spec.decks.cards)
    taken: Counter[str] = Counter()
    for index, home in enumerate(spec.decks.cards):
        if not (home.start and home.copies):
            continue
        if not home.preset:
            message = "needs a preset hand, as rules.preset_hands is true. [RG-3]"
            yield Finding((*DECK, index), message)
        for place, name in enumerate(home.preset):
            path = (*DECK, index, "preset", place)
            taken[canonical(name)] += home.copies
            if not (design := known.get(canonical(name))):
                yield Finding(path, unknown_card(name, known), (DECK,))
            elif design.start:
                yield Finding(path, "is a start world, which a rival may be dealt. [RG-2]")
            elif taken[canonical(name)] > design.copies:
                yield Finding(
                    path, f'the preset hands need more "{name}" than the deck has. [RG-3]'
                )
