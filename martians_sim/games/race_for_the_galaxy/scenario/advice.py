"""Warnings about what is legal in a scenario, but probably a mistake."""

from collections.abc import Iterator, Sequence
from itertools import starmap

from martians_sim.files.tree import KeyPath
from martians_sim.files.validation import Finding
from martians_sim.games.race_for_the_galaxy.rules.cards import deck_of
from martians_sim.games.race_for_the_galaxy.scenario.designs import Design
from martians_sim.games.race_for_the_galaxy.scenario.fair_cost import fair_cost
from martians_sim.games.race_for_the_galaxy.scenario.model import Race, Record
from martians_sim.games.race_for_the_galaxy.scenario.powers import ANY, Match
from martians_sim.games.race_for_the_galaxy.scenario.review import DECK, by_name, unknown_card
from martians_sim.words import canonical, suggestion

_FAR_FROM_FAIR = 2


def advise(spec: Race) -> Iterator[Finding]:
    designs = spec.decks.cards
    described = spec.record.cards if spec.record else []
    known = by_name([*designs, *described])
    keywords = [canonical(word) for design in known.values() for word in design.keywords]
    for path, cards in ((DECK, designs), (("record", "cards"), described)):
        for index, design in enumerate(cards):
            yield from _idle_powers((*path, index), design)
            yield from _idle_matches((*path, index, "scores"), design.scores)
            yield from _dangling_names((*path, index), design, known, keywords)
    if spec.record:
        yield from _missing_costs(spec.record, known)
    yield from _prices(designs)
    if spec.rules.explore_keep > spec.rules.explore_see:
        yield Finding(("rules", "explore_keep"), "is more than the cards that are seen. [RG-8]")


def _idle_powers(path: KeyPath, design: Design) -> Iterator[Finding]:
    if not (design.production or design.windfall):
        message = "does nothing, as this card can hold no good."
        if design.trade.this:
            yield Finding((*path, "trade", "this"), message)
        if design.produce.draw_if_produced:
            yield Finding((*path, "produce", "draw_if_produced"), message)
    if design.preset and not design.start:
        yield Finding((*path, "preset"), "does nothing, as this is no start world.")
    for index, power in enumerate(design.consume):
        if (power.up_to or power.exactly or power.different) and not (power.vp or power.cards):
            yield Finding((*path, "consume", index), "takes goods, but gives no vp and no cards.")


def _idle_matches(path: KeyPath, matches: Sequence[Match]) -> Iterator[Finding]:
    for index, match in enumerate(matches):
        goods = [kind for kind in (match.production, match.windfall) if kind]
        if len(goods) > (match.type != "development"):
            message = "fits no card: only a world has a good, by production or by windfall."
            yield Finding((*path, index), f"{message} [RG-21]")
        elif any(_covers(earlier, match) for earlier in matches[:index]):
            message = "never counts, as an earlier match takes all its cards. Put it first."
            yield Finding((*path, index), f"{message} [RG-27]")


def _covers(wide: Match, narrow: Match) -> bool:
    def implies(key: str, wanted: object) -> bool:
        own = getattr(narrow, key)
        if key == "type" and wanted == "world":
            return own not in (None, "development") or bool(narrow.production or narrow.windfall)
        is_any_good = key in ("production", "windfall") and wanted == ANY
        return own is not None and (is_any_good or own == wanted)

    return all(starmap(implies, wide.model_dump(exclude={"vp"}, exclude_none=True).items()))


def _missing_costs(record: Record, known: dict[str, Design]) -> Iterator[Finding]:
    """A described card's cost may be left out, unless a card beside it scores by cost."""
    for index, card in enumerate(record.cards):
        tableaus = ([known[canonical(name)] for name in each.tableau] for each in record.players)
        askers = [
            other.name
            for tableau in tableaus
            if card in tableau
            for other in tableau
            for match in other.scores
            if match.cost is not None
            and match.type in (None, card.type, "world" if card.is_world else None)
        ]
        if askers and "cost" not in card.model_fields_set:
            message = f'has no cost, so it counts as 0 for "{askers[0]}", which scores by cost.'
            yield Finding(("record", "cards", index), f"{message} [RG-27]")


def _dangling_names(
    path: KeyPath, design: Design, known: dict[str, Design], keywords: list[str]
) -> Iterator[Finding]:
    asked: dict[KeyPath, str | None] = {("settle", "against"): design.settle.against}
    for index, match in enumerate(design.scores):
        asked["scores", index, "keyword"] = match.keyword
        if match.card and canonical(match.card) not in known:
            yield Finding((*path, "scores", index, "card"), unknown_card(match.card, known))
    for key, word in asked.items():
        if word and canonical(word) not in keywords:
            message = f'no card has the keyword "{word}". {suggestion(word, keywords)}'
            yield Finding((*path, *key), message)


def _prices(designs: list[Design]) -> Iterator[Finding]:
    deck = deck_of(designs)
    cards = {card.name: card for card in deck}
    for index, design in enumerate(designs):
        if card := cards.get(design.name):
            fair = max(0, fair_cost(card, deck))
            if abs(fair - design.cost) >= _FAR_FROM_FAIR:
                about = f"about {round(fair * 2) / 2:g}"
                message = f"is {design.cost}, and by our rule of thumb {about} is fair."
                yield Finding((*DECK, index, "cost"), message)
