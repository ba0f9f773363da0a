"""Converts a validated scenario into the `Rulebook` and `Card`s that the simulator uses."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import fields, replace
from functools import lru_cache
from operator import attrgetter
from typing import Any

from martians_sim.files.schema import TomlTable
from martians_sim.games.terraforming_mars.rules import cards, terms
from martians_sim.games.terraforming_mars.rules.board import Map
from martians_sim.games.terraforming_mars.rules.cards import Card, Effect, Step, in_order
from martians_sim.games.terraforming_mars.rules.rulebook import Purchase, Rulebook
from martians_sim.games.terraforming_mars.scenario.cards import (
    Changes,
    Corporation,
    Effects,
    Levels,
    Prelude,
    Project,
)
from martians_sim.games.terraforming_mars.scenario.model import Setting
from martians_sim.words import canonical

_CARD_FIELDS = attrgetter(*(each.name for each in fields(Card)))


def rulebook(spec: Setting) -> Rulebook:
    decks, rules = spec.decks, spec.rules
    projects = _deck([*decks.projects, *(decks.corporate_era if spec.has_corporate_era else ())])
    preludes = _deck(decks.preludes if spec.preludes else ())
    corporations = _deck(decks.corporations)
    beginner = Card(terms.BEGINNER, "corporation", start_mc=spec.start.beginner_mc)
    tested = set(map(canonical, spec.test_cards))
    every = (*projects, *preludes, *corporations, beginner)
    return Rulebook(
        players=spec.players,
        generations=spec.last_generation,
        start=spec.start,
        start_tr=spec.start_tr,
        start_production=spec.start_production,
        rules=rules,
        milestones=spec.milestones,
        awards=spec.awards,
        map=Map.read(spec.map),
        start_levels=(spec.start.temperature, spec.start.oxygen, 0),
        goals=(rules.max_temperature, rules.max_oxygen, rules.max_oceans),
        floors=(rules.lowest_mc_production, 0, 0, 0, 0, 0),
        patent_price=spec.standard_projects.patent,
        purchases=_purchases(spec),
        projects=projects,
        preludes=preludes,
        corporations=corporations,
        beginner=beginner,
        beginner_seats=tuple(seat - 1 for seat in spec.beginners),
        tested_cards=tuple(c for c in every if c.copy == 1 and canonical(c.name) in tested),
    )


def _purchases(spec: Setting) -> dict[str, Purchase]:
    warming = (Step(cards.RAISE, terms.TEMPERATURE, 1),)
    greening = (Step(cards.PLACE, terms.GREENERY, 1),)
    projects = {
        "power_plant": (Step(cards.PRODUCE, terms.ENERGY, 1),),
        "temperature": warming,
        "ocean": (Step(cards.PLACE, terms.OCEAN, 1),),
        "greenery": greening,
        "city": (Step(cards.PRODUCE, terms.MC, 1), Step(cards.PLACE, terms.CITY, 1)),
    }
    plants, heat = spec.rules.plants_per_greenery, spec.rules.heat_per_step
    purchases = {
        "plants": Purchase("converts plants", "TM-15", terms.PLANTS, plants, greening),
        "heat": Purchase("converts heat", "TM-15", terms.HEAT, heat, warming),
    }
    for key, steps in projects.items():
        words = f"pays for the {key.replace('_', ' ')} standard project"
        price = getattr(spec.standard_projects, key)
        purchases[key] = Purchase(words, "TM-14", terms.MC, price, steps)
    return purchases


def _deck(entries: Iterable[Prelude]) -> tuple[Card, ...]:
    deck = []
    for entry in entries:
        card, copies = card_from(entry), entry.copies if isinstance(entry, Project) else 1
        deck += [card, *(replace(card, copy=copy) for copy in range(2, copies + 1))]
    return tuple(_interned(*_CARD_FIELDS(card)) for card in deck)


@lru_cache(4096)
def _interned(*values: Any) -> Card:
    """One object for a card that several scenarios have, so that its projections are reused."""
    return Card(*values)


def card_from(entry: Prelude) -> Card:
    trigger = None
    if entry.trigger:
        things = tuple(map(terms.THINGS.index, entry.trigger.on))
        trigger = cards.Trigger(things, entry.trigger.anyone, _effect(entry.trigger))
    card = Card(
        name=entry.name,
        kind="prelude",
        tags=tuple(map(terms.TAGS.index, entry.tags)),
        effect=_effect(entry.effects) if entry.effects else Effect(),
        action=_effect(entry.action) if entry.action else None,
        trigger=trigger,
        holds=_number(entry.holds, terms.CARD_RESOURCES),
        discount=entry.discount,
        discount_tag=_number(entry.discount_tag, terms.TAGS),
        steel_worth=entry.steel_worth,
        titanium_worth=entry.titanium_worth,
        vp=entry.vp,
        vp_per_resources=entry.vp_per_resources or 0,
        vp_per_tag=_number(entry.vp_per_tag, terms.TAGS),
    )
    if isinstance(entry, Corporation):
        return replace(card, kind="corporation", start_mc=entry.start_mc)
    if isinstance(entry, Project):
        is_unmarked = entry.kind == "red" and terms.EVENT not in card.tags
        tags = (*card.tags, terms.EVENT) if is_unmarked else card.tags
        requires = _requirements(entry)
        return replace(card, kind=entry.kind, cost=entry.cost, tags=tags, requires=requires)
    return card


def _number(name: str | None, names: Sequence[str]) -> int | None:
    return None if name is None else names.index(name)


def _figures(table: TomlTable, names: Sequence[str]) -> tuple[tuple[int, int], ...]:
    """The index in `names` and the value of each key that is not 0 in the table."""
    given = vars(table)
    return tuple((number, given[name]) for number, name in enumerate(names) if given.get(name))


def _levels(table: Levels | None) -> tuple[tuple[int, int], ...]:
    levels = (getattr(table, name, None) for name in terms.PARAMETERS)
    return tuple((number, level) for number, level in enumerate(levels) if level is not None)


def _requirements(entry: Project) -> cards.Requirements | None:
    least = entry.at_least
    if least is None:
        return cards.Requirements(ceilings=_levels(entry.at_most)) if entry.at_most else None
    return cards.Requirements(
        floors=_levels(least),
        ceilings=_levels(entry.at_most),
        things=_figures(least, terms.THINGS),
        anyone=least.anyone,
        production=_figures(least.production, terms.RESOURCES),
    )


def _effect(effects: Effects) -> Effect:
    common = list(steps_of(effects))
    options = [in_order((*common, *steps_of(choice))) for choice in effects.choices]
    per = None
    if each := effects.per:
        thing = terms.THINGS.index(each.each)
        per = cards.Per(thing, each.every, each.anyone, in_order(steps_of(each)))
    return Effect(tuple(options or [in_order(common)]), per)


def steps_of(changes: Changes) -> Iterator[Step]:
    for verb, table, names in (
        (cards.STOCK, changes, terms.RESOURCES),
        (cards.PRODUCE, changes.production, terms.RESOURCES),
        (cards.HOLD, changes, ("resources",)),
        (cards.GIVE, changes.other_card, terms.CARD_RESOURCES),
        (cards.RATING, changes, ("tr",)),
        (cards.CUT, changes.cut, terms.RESOURCES),
        (cards.REMOVE, changes.remove, terms.RESOURCES),
        (cards.SEIZE, changes.remove, terms.CARD_RESOURCES),
        (cards.RAISE, changes, terms.PARAMETERS),
        (cards.DRAW, changes, ("draw",)),
    ):
        yield from (Step(verb, what, amount) for what, amount in _figures(table, names))
    for tile, amount in _figures(changes, terms.THINGS):
        yield Step(cards.PLACE, tile, amount, "" if tile == terms.OCEAN else changes.site or "")
