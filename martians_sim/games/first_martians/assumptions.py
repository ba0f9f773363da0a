"""The rules that we had to assume, as no source prints them, with a scenario's values for them."""

from collections.abc import Iterator
from dataclasses import dataclass, replace
from functools import cache
from importlib import resources
from typing import Any

import tomli

from martians_sim.games.first_martians.scenario.entries import EventOrCard
from martians_sim.games.first_martians.scenario.house_rules import HouseRules
from martians_sim.games.first_martians.scenario.model import Mission
from martians_sim.words import counted, listed


@dataclass(frozen=True)
class Assumption:
    rule: str
    text: str
    key: str = ""
    """The key under `[rules]` that sets its figure, if it has one."""
    basis: str = "assumed"
    """"assumed", or "reported" if found in a players' summary, but not in print."""
    changed: bool = False
    """Whether the scenario replaces our figure."""


def assumptions(mission: Mission, crew: str) -> list[Assumption]:
    """The assumed and reported rules that can touch this scenario's games."""
    given = mission.rules.model_dump()
    found = [*_production(mission), *_other_phases(mission)]
    if crew != "idle":
        found += _action_phase(mission)
    changed = {key for key in given if all(given[key] != ours[key] for ours in _our_figures())}
    return [replace(each, changed=each.key in changed) for each in found]


@cache
def _our_figures() -> list[dict[str, Any]]:
    """The defaults, and those of the standard scenarios, which a designer did not choose."""
    folder = resources.files("martians_sim_scenarios")
    standard, crew = (
        tomli.loads((folder / f"{name}.toml").read_text(encoding="utf-8"))
        for name in ("standard", "standard-crew")
    )
    inherited = standard["rules"] | {"actions": standard["edit"]["actions"]}
    layers: list[dict[str, Any]] = [{}, inherited, inherited]
    figures = [HouseRules.model_validate(each).model_dump() for each in layers]
    for name, edit in crew["edit"]["actions"].items():
        figures[-1]["actions"][name]["effects"] |= edit["effects"]
    return figures


def _production(mission: Mission) -> Iterator[Assumption]:
    rules = mission.rules
    yield Assumption("H2", f"Each reserve holds at most {rules.reserve_max}.", "reserve_max")
    has_tracks = any(role and (role.wounds_to_die or role.wound_marks) for role in mission.crew)
    unless = ", unless their role has a track of its own" * has_tracks
    fatal = counted(rules.wounds_to_die, "wound")
    yield Assumption("H4", f"An astronaut dies at {fatal}{unless}.", "wounds_to_die")
    marks = listed(rules.wound_marks)
    text = f"Morale falls as wounds reach {marks}." if marks else "Wounds never lower morale."
    if marks and rules.has_own_mark_effects:
        text = f"The scenario's own effects come as wounds reach {marks}."
    yield Assumption("H5", text, "wound_marks")
    if mission.facilities:
        yield Assumption("X4", "What an added facility needs, gives and costs.")
    yield Assumption("HUB", "Which parts each facility has.", "parts")
    yield Assumption("P1", f"A Solar Panel gives at most {rules.solar_max}.", "solar_max")
    yield Assumption("P2", "Broken hardware lowers productivity by 1.")
    text = f"Reserves {'can' if rules.reserves_cover_shortfall else 'cannot'} avert a shutdown."
    yield Assumption("P6", text, "reserves_cover_shortfall", "reported")
    yield Assumption("P7", "Half of spare oxygen or energy is stored.", basis="reported")
    yield Assumption("P8", "Effects aimed at a shut-down facility are dropped.")
    yield Assumption("P9", "An Oxygenator shut down for energy has given that sol's oxygen.")
    text = f"Two broken parts wilt the Farm {'twice' if rules.wilt_per_part else 'once'}."
    yield Assumption("P11", text, "wilt_per_part", "reported")
    text = f"A halted wilt gives {'its' if rules.growth_when_wilt_halted else 'no'} growth."
    yield Assumption("P13", text, "growth_when_wilt_halted", "reported")
    yield Assumption("P14", "Only an empty greenhouse can be removed.")
    if rules.portions > 1:
        yield Assumption("P16", "Part of a meal can be missed, at 1 wound a portion.")
    yield Assumption("P18", "The Production phase's stress rises in one move.")


def _other_phases(mission: Mission) -> Iterator[Assumption]:
    if mission.personal:
        yield Assumption("X8", "The kinds and effects of an astronaut's conditions.")
    yield Assumption("E1", "A random track rises, then come events, then the event deck.")
    if any(isinstance(entry, EventOrCard) and entry.later for _, entry in mission.entries()):
        is_sure = all(getattr(entry, "later_chance", 1) == 1 for _, entry in mission.entries())
        has = "has" if is_sure else "may have"
        yield Assumption("E2", f"A card that nobody responds to {has} a consequence.")
    if any(mission.decks.values()):
        yield Assumption("H7", "An empty deck is reshuffled from its discards.")
    faces = mission.rules.malfunction_die
    die = f"a die of {' '.join(map(str, faces))}, plus " if any(faces) else ""
    yield Assumption("F1", f"Each track rises by {die}1 for each broken cpu.", "malfunction_die")
    if not mission.mandatory:
        yield Assumption("C3", "With no objective, the game is judged after its last sol.")


def _action_phase(mission: Mission) -> Iterator[Assumption]:
    rules = mission.rules
    dice = ", ".join(f"{name} {'/'.join(map(str, faces))}" for name, faces in rules.dice)
    yield Assumption("A3", f"Faces for success/wound/adventure: {dice}.", "dice")
    if machines := mission.machines:
        basis = "reported" if mission.astronauts == 2 else "assumed"
        yield Assumption("A5", f"The crew has {counted(machines, 'machine')}.", "machines", basis)
    if mission.skills:
        yield Assumption("X7", "What skills do, and what they cost.")
    yield Assumption("A7", "Hardware is the part that makes a Living Block action roll.")
    yield Assumption("A9", "A tile that could not be discarded may be tried again.")
    yield Assumption("P19", "A Working Bay token adds a pawn to the sol's first Build.")
    yield Assumption("A", "The amounts that built-in actions give.", "actions")
    if mission.upgrades:
        yield Assumption(
            "X9", "An upgrade works from the sol after it is installed.", basis="reported"
        )
    if not mission.map:
        text = f"The map is three rings, of {listed(rules.ring_sizes)} regions."
        yield Assumption("Map", text, "ring_sizes")
        return
    yield Assumption(
        "R2", f"The rings have {listed(mission.map.rings)} spaces, which touch by direction."
    )
    yield Assumption("R4", f"A space of each ring adds {listed(mission.map.distance)} pawns.")
    yield Assumption("R5", "Terrain comes before the dice, in the trail's order, and once.")
    if any(tile.rough for tile in mission.tiles):
        yield Assumption("R6", "A rover rolls once for each rough tile.")
    yield Assumption(
        "R8", "A tile does not affect the Explore that finds it. An empty stack gives a blank."
    )
