"""The sheet's account of the table before sol 1: the set-up, and the rules that differ."""

from collections.abc import Iterable, Iterator
from typing import Any

from martians_sim.games.first_martians.rules import hub
from martians_sim.games.first_martians.scenario.house_rules import HouseRules
from martians_sim.games.first_martians.scenario.model import Mission
from martians_sim.games.first_martians.scenario.terms import Terms
from martians_sim.words import capitalised, counted, listed

_ALWAYS_SHOWN = {
    "Reserves": ("oxygen", "energy", "food"),
    "Markers": ("stress", "morale"),
    "Productivity": hub.FACILITIES[: hub.FARM],
    "Farm": ("greenhouses", "plants", "seeds"),
    "Supplies": ("spare_parts", "samples"),
}
_RULES = {
    "reserve_max": "The most in each reserve",
    "wounds_to_die": "Wounds at which an astronaut dies",
    "wound_marks": "Marks on the wound track",
    "on_wound_mark": "On reaching a mark",
    "fight_at": "Stress that starts a fight",
    "solar_max": "Highest productivity of a Solar Panel",
    "reserves_cover_shortfall": "Reserves can avert a shutdown",
    "wilt_per_part": "Two broken parts wilt the Farm twice",
    "growth_when_wilt_halted": "A halted wilt still gives growth",
    "portions": "Food that each astronaut eats in a sol",
    "shutdown_stress": "Stress for each Shutdown tile, each sol",
    "malfunction_die": "Faces of the die that raises each malfunction track",
    "machines": "Machines for crews of one to four",
    "machine_types": "The actions with dice that each machine serves",
    "ring_sizes": "Regions in each ring of the map",
    "dice": "{} dice: faces for success, wound and adventure",
    "parts": "Parts of the {}",
}


def set_up(mission: Mission) -> list[tuple[str, str]]:
    """Rows of a subject and its starting state."""
    start, opening, seats = mission.start, mission.opening(), mission.astronauts
    machines, terms, base = mission.rules.machines[seats - 1], Terms(mission), mission.base
    shown = {
        *mission.counters,
        *base.quantities,
        *(name for names in _ALWAYS_SHOWN.values() for name in names),
    }
    others = [name for name, amount in start.amounts.items() if amount and name not in shown]

    def levels(names: Iterable[str]) -> str:
        return " · ".join(f"{capitalised(_short(terms, name))}: {opening[name]}" for name in names)

    rows = {
        "Crew": counted(seats, "astronaut")
        + f" and {counted(machines, 'machine')}" * bool(machines),
        **{subject: levels(names) for subject, names in _ALWAYS_SHOWN.items()},
        "Seedlings": capitalised(listed(f"on slot {slot}" for slot in sorted(start.seedlings))),
        "Added facilities": " · ".join(
            [levels(base.quantities)] * bool(base.quantities)
            + [
                f"{terms.facility(farm)} seedlings: on {listed(slots)}"
                for farm in base.farms[1:]
                if (slots := start.seedlings_in(farm))
            ]
        ),
        "Wounds": _by_seat(start.wounds[:seats]),
        "Morale tokens": _by_seat(start.tokens[:seats]),
        "Extra pawns": _by_seat(start.extra_pawns[:seats]),
        "Broken parts": listed(map(terms.part, start.broken)),
        "Oxygen tiles": listed(map(terms.facility, start.oxygen_tiles)),
        "Energy tiles": listed(map(terms.facility, start.energy_tiles)),
        "Also": levels(others),
        "Counters": "\n".join(
            f"Each astronaut's {name} runs from 0 to {most}, "
            f"and starts at {_by_seat(start.by_seat(name)[:seats]) or 0}"
            if name in mission.personal
            else f"{name} starts at {opening[name]}, and runs from 0 to {most}"
            for name, most in mission.tops.items()
        ),
    }
    return [(subject, state) for subject, state in rows.items() if state]


def changed_rules(mission: Mission) -> Iterator[tuple[str, str, str]]:
    """Rows of a rule, its figure here, and its usual figure. Actions have a table of their own."""
    usual = HouseRules().model_dump()
    marks = [
        Terms(mission).effects(rules.on_wound_mark) or "nothing"
        for rules in (mission.rules, HouseRules())
    ]
    if marks[0] != marks[1]:
        yield _RULES["on_wound_mark"], marks[0], marks[1]
    if types := mission.rules.machine_types:
        yield _RULES["machine_types"], "; ".join(map(_figure, types)), "any"
    for key, given in mission.rules.model_dump(
        exclude={"actions", "on_wound_mark", "machine_types"}
    ).items():
        figures = given if isinstance(given, dict) else {"": given}
        for name, figure in figures.items():
            usual_figure = usual[key][name] if name else usual[key]
            if figure != usual_figure:
                rule = _RULES[key].format(name.replace("_", " ").title())
                yield rule, _figure(figure), _figure(usual_figure)


def _short(terms: Terms, name: str) -> str:
    """A quantity's name without the word that heads its row."""
    return terms.quantity(name).removesuffix(" reserve").removesuffix(" productivity")


def _by_seat(amounts: list[int]) -> str:
    given = (f"{amount} for seat {seat}" for seat, amount in enumerate(amounts, 1) if amount)
    return listed(given)


def _figure(value: Any) -> str:
    if isinstance(value, bool):
        return "yes" if value else "no"
    if isinstance(value, list):
        return ", ".join(str(each).replace("_", " ") for each in value) or "none"
    return str(value)
