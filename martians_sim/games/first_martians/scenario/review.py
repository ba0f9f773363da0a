"""The errors that only show between keys."""

import re
from collections import Counter
from collections.abc import Iterator
from typing import Any

from martians_sim.files.tree import KeyPath
from martians_sim.files.validation import Finding, namesakes
from martians_sim.games.first_martians.rules import hub, limits, quantities
from martians_sim.games.first_martians.scenario.entries import (
    ACTION_TYPES,
    Card,
    Conditional,
    Event,
    Happening,
    Loss,
    Objective,
)
from martians_sim.games.first_martians.scenario.model import START_LISTS, Mission
from martians_sim.words import counted, match, spelt

_AT_THE_TOP = {
    "stress": "the crew fights",
    **{f"{block}_track": "a card is drawn" for block in hub.BLOCKS},
}
_BOUND_BY = {
    **dict.fromkeys(("oxygen", "energy", "food"), "reserve_max"),
    **dict.fromkeys(("solar_panel_1", "solar_panel_2"), "solar_max"),
    "stress": "fight_at",
    "explored": "ring_sizes",
}


def review(mission: Mission) -> Iterator[Finding]:
    yield from _start_levels(mission)
    yield from _start_lists(mission)
    yield from _names(mission)
    yield from _counters(mission)
    yield from _sizes(mission)
    for path, entry in mission.entries():
        yield from _entry(path, entry)


def _start_levels(mission: Mission) -> Iterator[Finding]:
    opening, bounds = mission.opening(), mission.bounds()
    for name in (*quantities.NAMES, *mission.counters):
        (low, high), value = bounds[name], opening[name]
        figure = ("rules", _BOUND_BY[name]) if name in _BOUND_BY else ("counters", name)
        why = f" (see rules.{_BOUND_BY[name]})" if name in _BOUND_BY else ""
        if name in _AT_THE_TOP:
            why, high = f": at {high} {_AT_THE_TOP[name]}", high - 1
        if low <= value <= high:
            continue
        if name in mission.start.amounts:
            message = f"must be from {low} to {high}, not {value}{why}."
            yield Finding(("start", name), message, (figure,))
        else:
            message = f"is below the usual start.{name} of {value}. Set that too."
            yield Finding(figure, message, (("start", name),))

    plants, seedlings = opening["plants"], len(mission.start.seedlings)
    if plants + seedlings > opening["greenhouses"] and plants <= hub.GREENHOUSES_MAX:
        keys = ("plants", "seedlings", "greenhouses")
        given = mission.start.model_fields_set
        message = (
            f"{counted(plants, 'plant')} and {counted(seedlings, 'seedling')} do not fit in "
            f"{counted(opening['greenhouses'], 'greenhouse')} (P14)."
        )
        if not {"plants", "greenhouses"} <= given:
            message += " Plants and greenhouses each default to the number of astronauts."
        rests_on = (("astronauts",), *(("start", key) for key in keys))
        yield Finding(("start", next(key for key in keys if key in given)), message, rests_on)


def _start_lists(mission: Mission) -> Iterator[Finding]:
    start, fatal = mission.start, mission.rules.wounds_to_die
    for seat, wounds in enumerate(start.wounds[: mission.astronauts]):
        if wounds >= fatal:
            message = f"must be below {fatal}, the wounds at which an astronaut dies, not {wounds}."
            yield Finding(("start", "wounds", seat), message, (("rules", "wounds_to_die"),))
    unique: dict[KeyPath, list[Any]] = {
        **{("start", key): getattr(start, key) for key in START_LISTS if key != "wounds"},
        **{("rules", "parts", facility): kinds for facility, kinds in mission.rules.parts},
        ("rules", "wound_marks"): mission.rules.wound_marks,
    }
    for path, items in unique.items():
        for item, count in Counter(items).items():
            if count > 1:
                yield Finding(path, f"lists {item} twice, and there is room for only one.")


def _names(mission: Mission) -> Iterator[Finding]:
    for path, entries in mission.lists():
        yield from namesakes(path, entries, "entry of this list")
    for index, action in enumerate(mission.actions):
        if name := match(action.name, ACTION_TYPES):
            message = f"is a built-in action. Rename yours, or write [edit.actions.{name}]."
            yield Finding(("actions", index, "name"), message)


def _counters(mission: Mission) -> Iterator[Finding]:
    taken = [*quantities.NUMBERS, *START_LISTS]
    for name in mission.counters:
        if spelt(name, taken):
            yield Finding(("counters", name), "this name is already taken. Choose another.")
        elif not re.fullmatch(r"[^\W_][\w -]*", name):
            yield Finding(("counters", name), "name a counter with letters, digits and _ only.")
        taken.append(name)


def _entry(path: KeyPath, entry: Conditional) -> Iterator[Finding]:
    conditions = tuple((*path, key) for key in ("at_least", "at_most", "working"))
    if isinstance(entry, Event) and entry.sol is entry.chance is None and not entry.has_conditions:
        message = "needs a sol, a chance or a condition. For every sol, write chance = 1."
        yield Finding((*path, "name"), message, ((*path, "sol"), (*path, "chance"), *conditions))
    if isinstance(entry, Objective | Loss) and not entry.has_conditions:
        message = "needs a condition: at_least, at_most or working."
        yield Finding((*path, "name"), message, conditions)
    for name in sorted(entry.at_least.keys() & entry.at_most.keys()):
        if entry.at_least[name] > entry.at_most[name]:
            message = f"is below at_least.{name}, so the two can never hold together."
            yield Finding((*path, "at_most", name), message)
    if isinstance(entry, Card) and entry.cost and path[1] not in ("oxygen_tiles", "energy_tiles"):
        message = "only a tile's front has a cost. Put it in a response or a choice."
        yield Finding((*path, "cost"), message)
    if isinstance(entry, Happening) and entry.choices:
        free = (not (any(each.cost.values()) or each.has_conditions) for each in entry.choices)
        if not any(free):
            message = "one choice must always be open: give it no cost and no condition."
            yield Finding((*path, "choices"), message)


def _sizes(mission: Mission) -> Iterator[Finding]:
    entries = [entry for _, entry in mission.entries()]
    cards = [card for deck in mission.decks.values() for card in deck]
    effects = sum(len(list(each.in_order())) for _, each in mission.all_effects())
    others = sum(len(e.at_least) + len(e.at_most) + len(getattr(e, "cost", ())) for e in entries)
    responses = sum(isinstance(entry, Happening) and bool(entry.response) for entry in entries)
    for what, count, limit in (
        ("decks", len({*hub.DECKS, *mission.decks}), limits.DECKS),
        ("cards", sum(card.copies for card in cards), limits.CARDS),
        ("entries and choices", len(entries), limits.ENTRIES - limits.ACTIONS),
        ("effects, costs and conditions", effects + others, limits.ROWS // 2),
        ("responses", responses, limits.ACTIONS // 2),
        (
            "entries with `times`",
            sum(bool(getattr(e, "times", 0)) for e in entries),
            limits.LIMITED,
        ),
    ):
        if count > limit:
            yield Finding((), f"the scenario has {count:,} {what}; the limit is {limit:,}.")
