"""Writes a scenario's rule values, crew, facilities and set-up into the records."""

from collections.abc import Mapping
from dataclasses import dataclass
from itertools import accumulate
from typing import Any

from martians_sim.games.first_martians.rules import hub, quantities
from martians_sim.games.first_martians.rules.codes import Trait
from martians_sim.games.first_martians.scenario.base import quantities_of, standing
from martians_sim.games.first_martians.scenario.conditions import Conditional, flag
from martians_sim.games.first_martians.scenario.entries import ACTION_TYPES
from martians_sim.games.first_martians.scenario.model import Mission


@dataclass(frozen=True)
class Label:
    """What an entry's number stands for."""

    kind: str  # a list's key such as "events", or what it is: "card", "tile", "choice", "blank"...
    name: str
    entry: Conditional


def fill(record: Any, **fields: Any) -> None:
    for name, value in fields.items():
        record[name] = value


def numbered(mission: Mission) -> dict[str, int]:
    """Every quantity's number. A personal counter's is the first seat's."""
    base, personal = mission.base, mission.personal
    names = [*(standing(row.key) for row in base.added), *base.quantities, *mission.counters]
    names += mission.flags
    widths = (hub.SEATS if name in personal else 1 for name in names)
    return quantities.NUMBERS | dict(
        zip(names, accumulate(widths, initial=quantities.COUNTER), strict=False)
    )


def lower_set_up(mission: Mission, numbers: Mapping[str, int], rules: Any, game: Any) -> None:
    _figures(mission, rules)
    _crew(mission, rules)
    _facilities(mission, numbers, rules)
    _quantities(mission, numbers, rules)
    _upgrades(mission, numbers, rules)
    _set_up(mission, rules, game)


def _figures(mission: Mission, rules: Any) -> None:
    figures = mission.rules
    for key, value in figures:  # a number or a flag goes to the field of the same name, if any
        if isinstance(value, int) and key in rules.dtype.names and not rules.dtype[key].shape:
            rules[key] = value
    numbers = {goal.name: 1 << number for number, goal in enumerate(mission.objectives)}
    routes = [sum(numbers[goal.name] for goal in way) for way in mission.ways_to_win]
    fill(
        rules,
        sols=mission.sols,
        first_sol=1,
        threshold=hub.NONE if mission.threshold is None else mission.threshold,
        mandatory=sum(numbers[goal.name] for goal in mission.mandatory),
        route_count=len(routes),
        die_size=len(figures.malfunction_die),
        ring_ends=[*accumulate(figures.ring_sizes)],
        dice=[faces for colour in hub.DICE for faces in getattr(figures.dice, colour)],
    )
    rules["routes"][: len(routes)] = routes
    rules["malfunction_die"][: len(figures.malfunction_die)] = figures.malfunction_die


def _crew(mission: Mission, rules: Any) -> None:
    seats, fatal = mission.astronauts, mission.wounds_to_die
    machines = mission.machines
    types = [*mission.rules.machine_types, *[hub.DICE] * machines][:machines]
    served = [
        hub.mask_of(filter(None, (ACTION_TYPES[kind][1] for kind in each)), hub.DICE)
        for each in types
    ]
    fill(
        rules,
        astronauts=seats,
        seats=(0, seats),
        frailest=min(fatal),
        machines=machines,
        machines_for=[sum(bool(each & colours) for each in served) for colours in range(16)],
        has_machine_types=any(each.bit_count() < len(hub.DICE) for each in served),
    )
    rules["wounds_to_die"][:seats] = fatal
    for seat, marks in enumerate(mission.wound_marks):
        rules["wound_marks"][marks] |= 1 << seat


def _facilities(mission: Mission, numbers: Mapping[str, int], rules: Any) -> None:
    base = mission.base
    for number, row in enumerate(base.rows):
        own, block = quantities_of(row), hub.BLOCKS.index(row.block)
        makes = hub.MAKERS.index(row.like) if own else hub.NONE
        like, level = hub.LIKES.get(row.like, hub.NONE), numbers[own[-1]] if own else hub.NONE
        stands = numbers.get(standing(row.key), hub.NONE)
        rules["facilities"][number] = block, like, makes, level, stands
        for table, index in (("blocks", block), ("makers", makes), ("alike", like)):
            if index != hub.NONE:
                rules[table][index] |= 1 << number
        traits = (Trait.GREENHOUSES, Trait.PLANTS) if makes == hub.FOOD else (Trait.MARKER,)
        for name, trait in (*zip(own, traits, strict=False), (standing(row.key), Trait.STANDING)):
            if name in numbers:
                rules["traits"][numbers[name]] = trait, number
    rules["facility_count"] = len(base.rows)
    rules["users"] = [base.mask(base.users(resource)) for resource in (hub.OXYGEN, hub.ENERGY)]
    rules["parts"]["of_kind"] = base.parts_by_kind(base.parts)
    rules["broken_at_start"]["of_kind"] = base.parts_by_kind(mission.start.broken)


def _quantities(mission: Mission, numbers: Mapping[str, int], rules: Any) -> None:
    opening, personal = mission.opening() | {"sol": 0}, [*mission.personal, "wounds"]
    for name, (low, high) in mission.bounds().items():
        levels = [opening[name]]
        if name in personal:
            levels = mission.start.by_seat(name)[: mission.astronauts]
        for number, level in enumerate(levels, numbers[name]):
            rules["lowest"][number], rules["highest"][number] = low, high
            rules["at_start"][number] = level
            if name in personal:
                rules["traits"][number] = Trait.PERSONAL, number - numbers[name]
    rules["counter_count"] = len(mission.counters)
    rules["counters"][: len(mission.counters)] = [numbers[name] for name in mission.counters]


def _upgrades(mission: Mission, numbers: Mapping[str, int], rules: Any) -> None:
    rules["upgrade_count"] = len(mission.upgrades)
    for number, upgrade in enumerate(mission.upgrades):
        facility = mission.base.keys.index(upgrade.facility) if upgrade.facility else hub.NONE
        rules["upgrades"][number] = numbers[flag("installed", upgrade.name)], facility


def _set_up(mission: Mission, rules: Any, game: Any) -> None:
    start, base, seats = mission.start, mission.base, mission.astronauts
    game["quantities"] = rules["at_start"][: quantities.STORED_COUNT]
    for key in ("tokens", "extra_pawns"):
        game[key][:seats] = start.by_seat(key)[:seats]
    for farm in base.farms:
        game["seedlings"][base.keys.index(farm)] = sum(1 << n - 1 for n in start.seedlings_in(farm))
    game["broken"]["of_kind"] = base.parts_by_kind(mission.broken_at_first)
    fill(
        game,
        most_wounds=game["wounds"].max(),
        closest_call=(rules["wounds_to_die"] - game["wounds"])[:seats].min(),
        unraised=base.mask(base.unraised),
        tiles=[base.mask(start.oxygen_tiles), base.mask(start.energy_tiles)],
    )
