"""The sheet's words for the set-up, and for the rules that differ from the defaults."""

from typing import Any, NamedTuple

from martians_sim.games.first_martians.rules import hub, quantities
from martians_sim.games.first_martians.scenario.base import of_farm
from martians_sim.games.first_martians.scenario.model import Mission
from martians_sim.games.first_martians.scenario.terms import Terms
from martians_sim.words import capitalised, listed

COUNTERS, ADDED = "Counters", "Added facilities"
FACILITY_HEADINGS = ("Like", "Block", "Needs", "Parts", "At set-up")
BY_SEAT = {"wounds": "Wounds", "tokens": "Morale tokens", "extra_pawns": "Extra pawns"}
_ALWAYS_SHOWN = {
    "Reserves": quantities.RESERVES,
    "Markers": ("stress", "morale"),
    "Productivity": hub.FACILITIES[: hub.FARM],
    "Farm": ("greenhouses", "plants", "seeds"),
    "Supplies": ("spare_parts", "samples"),
}
_RULES = {
    "reserve_max": "The most in each reserve",
    "wounds_to_die": "Wounds at which an astronaut dies",
    "wound_marks": "Marks on the wound track",
    "on_wound_mark": "On reaching a wound mark",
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


class State(NamedTuple):
    words: str
    quantity: str = ""
    """Or its list in the set-up."""


def set_up(mission: Mission) -> dict[tuple[str, str], State]:
    """How each thing starts, by its subject and its label. A subject's only thing has no label."""
    start, opening, seats = mission.start, mission.opening(), mission.astronauts
    terms, base = Terms(mission), mission.base
    usual = {name: subject for subject, names in _ALWAYS_SHOWN.items() for name in names}
    subjects = usual | dict.fromkeys(base.quantities, ADDED)
    subjects |= {
        name: "Also"
        for name, amount in start.amounts.items()
        if amount and name not in (*subjects, *mission.counters)
    }
    roles = [role.name if role else "no role" for role in mission.crew]
    lists = {
        "Roles": State(", ".join(roles) * any(mission.crew)),
        **{
            subject: State(_by_seat(start.by_seat(key)[:seats]), key)
            for key, subject in BY_SEAT.items()
        },
        **{
            f"{terms.facility(farm)} seedlings": State(slots, of_farm(farm, "seedlings"))
            for farm in base.farms
            for slots in [listed(f"on slot {slot}" for slot in sorted(start.seedlings_in(farm)))]
        },
        "Broken parts": State(listed(map(terms.part, start.broken)), "broken"),
        "Oxygen tiles": State(listed(map(terms.facility, start.oxygen_tiles)), "oxygen_tiles"),
        "Energy tiles": State(listed(map(terms.facility, start.energy_tiles)), "energy_tiles"),
        "Upgrades": State(listed(start.upgrades_), "upgrades"),
    }
    return {
        ("Machines", ""): State(str(mission.machines)),
        **{
            (subject, capitalised(terms.quantity(name))): State(figure, name)
            for name, subject in subjects.items()
            for figure in [format(opening[name], "+" if name in quantities.EXTRAS else "")]
        },
        **{(subject, ""): state for subject, state in lists.items() if state.words},
        **{
            (COUNTERS, f"{name} (0 to {most}{', one each' * (name in mission.personal)})"): State(
                _by_seat(start.by_seat(name)[:seats]) or "0 each"
                if name in mission.personal
                else str(opening[name])
            )
            for name, most in mission.tops.items()
        },
    }


def rule_figures(mission: Mission) -> dict[str, str]:
    """Each rule's figure, in words. Actions have a table of their own."""
    rules = mission.rules
    figures = {
        _RULES["on_wound_mark"]: Terms(mission).effects(rules.on_wound_mark) or "nothing",
        _RULES["machine_types"]: "; ".join(map(_figure, rules.machine_types)) or "any",
    }
    apart = {"actions", "on_wound_mark", "machine_types", *["ring_sizes"] * bool(mission.map)}
    others = rules.model_dump(exclude=apart)
    for key, given in others.items():
        for name, figure in (given if isinstance(given, dict) else {"": given}).items():
            figures[_RULES[key].format(name.replace("_", " ").title())] = _figure(figure)
    return figures


def _by_seat(amounts: list[int]) -> str:
    if len(set(amounts)) == 1:
        return f"{amounts[0]}{' each' * (len(amounts) > 1)}" * bool(amounts[0])
    return f"{', '.join(map(str, amounts))} by seat"


def added_facility(row: hub.Row) -> list[str]:
    """What it is like, its block, its needs, its parts, and whether it stands."""
    return [
        row.like.replace("_", " ").title() or "nothing",
        row.block.title(),
        listed(row.needs) or "nothing",
        listed(row.parts).replace("_", " ") or "none",
        "standing" if row.stands else "to be raised",
    ]


def _figure(value: Any) -> str:
    if isinstance(value, bool):
        return "yes" if value else "no"
    if isinstance(value, list):
        return ", ".join(str(each).replace("_", " ") for each in value) or "none"
    return str(value)
