"""Checks for the errors that involve several keys of a scenario."""

import re
from collections import Counter
from collections.abc import Iterator
from typing import Any

from martians_sim.files.tree import KeyPath
from martians_sim.files.validation import Finding, duplicate_names
from martians_sim.games.first_martians.rules import hub, limits, quantities
from martians_sim.games.first_martians.scenario.base import of_farm
from martians_sim.games.first_martians.scenario.conditions import Conditional, Conditions
from martians_sim.games.first_martians.scenario.effects import Effects
from martians_sim.games.first_martians.scenario.entries import (
    ACTION_TYPES,
    Card,
    Event,
    EventOrCard,
    Loss,
    Objective,
    PawnAction,
)
from martians_sim.games.first_martians.scenario.map_review import review_map
from martians_sim.games.first_martians.scenario.model import (
    START_LISTS,
    STATE_KEYS,
    Mission,
    with_parts,
)
from martians_sim.games.first_martians.scenario.names import RANDOM
from martians_sim.games.first_martians.scenario.options import Option, permanent_options
from martians_sim.games.first_martians.scenario.position_review import review_position
from martians_sim.phrases import Either, Key, Term, phrase
from martians_sim.words import counted, listed, match, spelt

_AT_THE_TOP = {"stress": "the crew fights", **dict.fromkeys(quantities.TRACKS, "a card is drawn")}
_BOUND_BY = {
    **dict.fromkeys(quantities.RESERVES, "reserve_max"),
    "stress": "fight_at",
    "explored": "ring_sizes",
}
_WITHOUT_A_SITE = {
    **dict.fromkeys(("explore", "gather"), "is the crew's choice for this action (R3, R9)."),
    "restart": "cannot be given, since a Restart is done on its Shutdown tile (A9).",
}


def review(mission: Mission) -> Iterator[Finding]:
    if clashes := list(_facility_names(mission)):  # the other checks would give false errors
        yield from clashes
        return
    yield from _start_levels(mission)
    yield from _start_farms(mission)
    yield from _start_own(mission)
    yield from _roles(mission)
    yield from _start_lists(mission)
    yield from _names(mission)
    yield from _counters(mission)
    yield from _upgrades(mission)
    yield from _sizes(mission)
    yield from review_map(mission)
    if mission.position:
        yield from review_position(mission, mission.position)
    for path, entry in mission.entries():
        yield from _entry(path, entry)
    for path, conditions in mission.all_conditions():
        yield from _conditions(mission, path, conditions)


def _start_levels(mission: Mission) -> Iterator[Finding]:
    opening, bounds = mission.opening(), mission.bounds()
    for name in mission.quantity_names:
        if name in mission.start.own_lists:
            continue
        (low, high), value = bounds[name], opening[name]
        figure = ("rules", _BOUND_BY[name]) if name in _BOUND_BY else ("counters", name)
        if name in mission.base.markers and mission.base.row(name).like == "solar_panel":
            figure = ("rules", "solar_max")
        why = phrase(" (see {})", Key(".".join(figure))) if figure[0] == "rules" else ""
        why = "" if name == "explored" and mission.map else why
        if name in _AT_THE_TOP:
            why, high = f": at {high} {_AT_THE_TOP[name]}", high - 1
        if low <= value <= high:
            continue
        if name in mission.start.amounts:
            message = phrase("must be from {} to {}, not {}{}.", low, high, value, why)
            yield Finding(("start", *name.split(".")), message, (figure,))
        else:
            message = phrase(
                "is below the usual {} of {}. Set that too.", Key(f"start.{name}"), value
            )
            yield Finding(figure, message, (("start", name),))


def _start_farms(mission: Mission) -> Iterator[Finding]:
    opening = mission.opening()
    for farm in mission.base.farms[1:]:
        slots, path = mission.start.seedlings_in(farm), ("start", farm)
        plants, room = (opening[of_farm(farm, key)] for key in ("plants", "greenhouses"))
        if len({*slots} & {*range(1, hub.GROWTH_SLOTS + 1)}) < len(slots):
            message = f"must list different slots, from 1 to {hub.GROWTH_SLOTS}."
            yield Finding((*path, "seedlings"), message)
        elif plants + len(slots) > room and plants <= hub.GREENHOUSES_MAX:
            yield Finding(path, _too_few_greenhouses(plants, len(slots), room))
    plants, seedlings = opening["plants"], len(mission.start.seedlings)
    if plants + seedlings > opening["greenhouses"] and plants <= hub.GREENHOUSES_MAX:
        keys = ("plants", "seedlings", "greenhouses")
        given = mission.start.model_fields_set
        message = _too_few_greenhouses(plants, seedlings, opening["greenhouses"])
        if not {"plants", "greenhouses"} <= given:
            message += " Plants and greenhouses each default to the number of astronauts."
        depends_on = (("astronauts",), *(("start", key) for key in keys))
        yield Finding(("start", next(key for key in keys if key in given)), message, depends_on)


def _too_few_greenhouses(plants: int, seedlings: int, greenhouses: int) -> str:
    return (
        f"{counted(plants, 'plant')} and {counted(seedlings, 'seedling')} do not fit in "
        f"{counted(greenhouses, 'greenhouse')} (P14)."
    )


def _start_own(mission: Mission) -> Iterator[Finding]:
    start, tops = mission.start, mission.tops
    for name, levels in start.own_lists.items():
        depends_on = (("counters", name),)
        if name not in mission.personal and not name.endswith(".seedlings"):
            how = Either("declare it with each = true", phrase("switch on `each` at the counter"))
            hint = phrase(" For one for each astronaut, {}.", how) if name in tops else ""
            message = "must be a whole number, not a list." + hint
            yield Finding(("start", *name.split(".")), message, depends_on)
        elif name in tops and max(levels, default=0) > tops[name]:
            message = f"must be from 0 to {tops[name]}, not {max(levels)}."
            yield Finding(("start", name, levels.index(max(levels))), message, depends_on)
    for name in start.amounts:
        if name.endswith(".seedlings"):
            message = phrase("must be a list of slots{}.", Either(", as in [4]"))
            yield Finding(("start", *name.split(".")), message)
    for key in ("oxygen_tiles", "energy_tiles"):
        for facility in sorted({*getattr(start, key)} & {*mission.base.unraised}):
            message = Term(facility) + " is not standing, so it can carry no tile."
            yield Finding(("start", key), message)


def _facility_names(mission: Mission) -> Iterator[Finding]:
    keywords = ("raise", "roles", "standing", "skills_used", RANDOM, *mission.further_state_keys)
    taken = [*hub.FACILITIES, *hub.LIKES, *quantities.NUMBERS, *START_LISTS, *STATE_KEYS, *keywords]
    for index, facility in enumerate(mission.facilities):
        path = ("facilities", index, "name")
        if "." in facility.name:
            yield Finding(
                path, "must have no dot." + Either(" A dot sets off a part, as in lab.cpu.")
            )
        elif spelt(facility.name, [*taken, *mission.counters]):
            yield Finding(path, "this name is already taken. Choose another.")
        taken.append(facility.name)


def _roles(mission: Mission) -> Iterator[Finding]:
    yield from duplicate_names(("roles",), mission.roles, "role")
    for index, role in enumerate(mission.roles):
        if spelt(role.name, hub.SEAT_WORDS):
            message = phrase("is a word that `seat` takes. Choose another.")
            yield Finding(("roles", index, "name"), message)
    for index, skill in enumerate(mission.skills):
        if sum(map(bool, (skill.reroll, skill.pawn, skill.effects))) != 1:
            message = phrase(
                "needs just one of {}.", listed(map(Key, ("reroll", "pawn", "effects")))
            )
            depends_on = tuple(("skills", index, key) for key in ("reroll", "pawn", "effects"))
            yield Finding(("skills", index, "name"), message, depends_on)
        if match(skill.name, [*ACTION_TYPES, *(action.name for action in mission.actions)]):
            yield Finding(("skills", index, "name"), "is an action's name too. Choose another.")


def _start_lists(mission: Mission) -> Iterator[Finding]:
    start = mission.start
    for seat, (wounds, fatal) in enumerate(zip(start.wounds, mission.wounds_to_die, strict=False)):
        if wounds >= fatal:
            message = f"must be below {fatal}, the wounds at which an astronaut dies, not {wounds}."
            depends_on = (("rules", "wounds_to_die"), ("roles",))
            yield Finding(("start", "wounds", seat), message, depends_on)
    unique: dict[KeyPath, list[Any]] = {
        **{("start", key): getattr(start, key) for key in START_LISTS if key != "wounds"},
        **{("rules", "parts", facility): kinds for facility, kinds in mission.rules.parts},
        ("rules", "wound_marks"): mission.rules.wound_marks,
        ("start", "roles"): start.roles_ or [],
        **{
            ("roles", n, "wound_marks"): role.wound_marks or []
            for n, role in enumerate(mission.roles)
        },
        **{
            ("facilities", number, key): getattr(facility, key) or []
            for number, facility in enumerate(mission.facilities)
            for key in ("needs", "parts")
        },
    }
    for path, items in unique.items():
        for item, count in Counter(items).items():
            if count > 1:
                twice = "lists {} twice, and there is room for only one."
                yield Finding(path, phrase(twice, Term(str(item))))


def _names(mission: Mission) -> Iterator[Finding]:
    for path, entries in mission.lists():
        yield from duplicate_names(path, entries, "entry of this list")
    for index, action in enumerate(mission.actions):
        if name := match(action.name, ACTION_TYPES):
            how = Either(f"write [edit.actions.{name}]", "change it under Built-in actions")
            message = phrase("is a built-in action. Rename yours, or {}.", how)
            yield Finding(("actions", index, "name"), message)


def _counters(mission: Mission) -> Iterator[Finding]:
    taken = [*quantities.NUMBERS, *START_LISTS, *["upgrades"] * bool(mission.upgrades)]
    for name in mission.counters:
        if spelt(name, taken):
            yield Finding(("counters", name), "this name is already taken. Choose another.")
        elif not re.fullmatch(r"[^\W_][\w -]*", name):
            message = "name a counter with letters, digits, spaces, - and _ only."
            yield Finding(("counters", name), message)
        taken.append(name)


def _upgrades(mission: Mission) -> Iterator[Finding]:
    taken = [
        *ACTION_TYPES,
        *(each.name for each in mission.actions),
        *(each.name for each in mission.skills),
    ]
    edits = Counter[str]()
    for index, upgrade in enumerate(mission.upgrades):
        if match(upgrade.name, taken):
            message = "is the name of an action or a skill too. Choose another."
            yield Finding(("upgrades", index, "name"), message)
        for name, edit in upgrade.edit.actions.items():
            path = ("upgrades", index, "edit", "actions", name)
            edits[name] += 1
            if edits[name] == limits.EDITS + 1:
                yield Finding(
                    path, f"passes the limit of {limits.EDITS} upgrades that edit one action."
                )
            if edit.times:
                yield Finding(
                    (*path, "times"), "counts for the whole game, so no upgrade can change it."
                )


def _conditions(mission: Mission, path: KeyPath, conditions: Conditions) -> Iterator[Finding]:
    if not (isinstance(conditions, Conditional) or conditions.has_conditions):
        keys = tuple((*path, key) for key in Conditions.model_fields)
        yield Finding(path, "has no condition, so it would always hold.", keys)
    for name in sorted(conditions.at_least.keys() & conditions.at_most.keys()):
        if conditions.at_least[name] > conditions.at_most[name]:
            message = phrase(
                "is below {}, so the two can never hold together.", Key(f"at_least.{name}")
            )
            yield Finding((*path, "at_most", name), message)
    for key, others in (("broken", conditions.working), ("not_done", conditions.done)):
        for name in sorted({*getattr(conditions, key)} & {*others}):
            yield Finding(
                (*path, key), phrase('contradicts another condition on "{}".', Term(name))
            )
    for key in ("done", "not_done"):
        for name in getattr(conditions, key):
            holders = [Term(str(holder[-1])) for holder in mission.deeds(name)]
            if len(holders) > 1:
                message = phrase(
                    '"{}" is in both {}. Rename one of them.', name, listed(holders[:2])
                )
                yield Finding((*path, key), message)


def _entry(path: KeyPath, entry: Conditional) -> Iterator[Finding]:
    conditions = tuple((*path, key) for key in ("any_of", *Conditions.model_fields))
    if isinstance(entry, Event) and entry.sol is entry.chance is None and not entry.has_conditions:
        how = Either("write chance = 1", "give it a chance of 100%")
        message = phrase("needs a sol, a chance or a condition. For every sol, {}.", how)
        yield Finding((*path, "name"), message, ((*path, "sol"), (*path, "chance"), *conditions))
    if isinstance(entry, Objective | Loss) and not entry.has_conditions:
        message = phrase("needs a condition, such as `at_least`, `working` or `done`.")
        yield Finding((*path, "name"), message, conditions)
    if isinstance(entry, PawnAction) and entry.at and path[-1] in _WITHOUT_A_SITE:
        yield Finding((*path, "at"), _WITHOUT_A_SITE[str(path[-1])])
    if isinstance(entry, Card) and entry.cost and path[1] not in ("oxygen_tiles", "energy_tiles"):
        message = "only a tile's front has a cost. Put it in a response or a choice."
        yield Finding((*path, "cost"), message)
    if isinstance(entry, EventOrCard | PawnAction) and entry.choices:
        free = (not (any(each.cost.values()) or each.has_conditions) for each in entry.choices)
        if not any(free):
            message = "one choice must always be open: give it no cost and no condition."
            yield Finding((*path, "choices"), message)


def _is_stored_again(mission: Mission, option: Option) -> bool:
    """Whether it repeats its action's entry. The records have spare room for plain options."""
    task = option.task
    is_plain = not (mission.map or task.choices or task.any_of or task.on_failure)
    return bool(option.upgrades or (option.option and not is_plain))


def _sizes(mission: Mission) -> Iterator[Finding]:
    edits = Counter(name for each in mission.upgrades for name in each.edit.actions)
    can_list = max(edits.values(), default=0) <= limits.EDITS  # or `_upgrades` says so
    options = [*permanent_options(mission)] if can_list else []
    entries = [entry for _, entry in mission.entries()]
    with_times = sum(bool(getattr(entry, "times", 0)) for entry in entries)
    if len(options) <= limits.ACTIONS // 2:
        repeats = (each.task for each in options if _is_stored_again(mission, each))
        entries += [part for task in repeats for _, part in with_parts((), task)]
    cards = [card for deck in mission.decks.values() for card in deck]
    effects = sum(
        len([*each.in_order()]) for e in entries for _, each in e if isinstance(each, Effects)
    )
    unraised = len(mission.base.unraised)
    tested = [each for entry in entries for each in (entry, *entry.any_of)]
    others = sum(len(getattr(e, "cost", ())) + len(getattr(e, "sols", ())) for e in entries) + sum(
        len(e.lowest) + len(e.highest) + unraised * bool(e.working or e.repaired or e.broken)
        for e in tested
    )
    responses = sum(isinstance(entry, EventOrCard) and bool(entry.response) for entry in entries)
    for what, count, limit in (
        ("decks", len(mission.deck_names), limits.DECKS),
        ("cards", sum(card.copies for card in cards), limits.CARDS),
        ("entries and choices", len(tested) + len(mission.tiles), limits.ENTRIES - limits.ACTIONS),
        ("effects, costs and conditions", effects + others, limits.ROWS // 2),
        ("personal counters", len(mission.personal), limits.PERSONAL_COUNTERS),
        ("routes", len(mission.routes), limits.ROUTES),
        ("responses", responses, limits.ACTIONS // 2),
        (
            "actions, counting each option and each upgraded version",
            len(options),
            limits.ACTIONS // 2,
        ),
        (
            phrase("upgrades and names under `done`, `not_done` and `found`"),
            len(mission.flags),
            limits.FLAGS,
        ),
        ("different tiles and places", len(mission.tiles), limits.TILES),
        ("kinds of sample, with the plain one", len(mission.sample_kinds), limits.SAMPLE_KINDS),
        ("tiles and spaces at which actions are done", len(mission.sites), limits.SITES),
        (phrase("entries with `times`"), with_times, limits.LIMITED),
    ):
        if count > limit:
            yield Finding((), f"the scenario has {count:,} " + what + f"; the limit is {limit:,}.")
