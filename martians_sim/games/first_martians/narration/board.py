"""The board as a few lines of text, for replays and the terminal."""

from itertools import starmap
from typing import Any

from martians_sim.games.first_martians.rules import hub, quantities
from martians_sim.games.first_martians.scenario.model import Mission
from martians_sim.games.first_martians.scenario.terms import Terms
from martians_sim.games.first_martians.view import ON_THE_BOARD, counter_keys
from martians_sim.words import capitalised, counted, listed


def board_lines(state: dict[str, Any], mission: Mission, bay_tokens: int = 0) -> list[str]:
    """`state` comes from `view.state_of`."""
    terms = Terms(mission)

    def levels(*names: str) -> str:
        return " ".join(str(state[name]) for name in names)

    def by_seat(key: str) -> str:
        return " ".join(map(str, state[key]))

    stores = [name for name in quantities.NAMES if name not in ON_THE_BOARD]
    amounts = {name: state[name] for name in stores if state[name]}
    if "map_samples" in amounts and any(state["map_samples_by_ring"][1:]) and not mission.map:
        amounts["map_samples"] = (
            f"{state['map_samples']} (by ring {by_seat('map_samples_by_ring')})"
        )
    keys, personal = counter_keys(mission), mission.personal
    amounts |= {name: state[key] for name, key in keys.items() if name not in personal}
    blocked = blocked_rovers(state, mission)
    bays = hub.names_in(bay_tokens, mission.base.keys)
    lists = {
        "by seat": (f"{name} {by_seat(keys[name])}" for name in personal),
        "broken": map(terms.part, state["broken"]),
        "oxygen tiles": map(terms.facility, state["oxygen_tiles"]),
        "energy tiles": map(terms.facility, state["energy_tiles"]),
        "stores": (f"{terms.quantity(name)} {amount}" for name, amount in amounts.items()),
        "in the way": [f"{counted(n, 'Blocked token')} on {rover}" for rover, n in blocked.items()]
        + [f"a token on the {terms.facility(key)}" for key in bays],
        "upgrades": state["upgrades"] if mission.upgrades else (),
        "map": starmap(_space, state["map"].items()) if mission.map else (),
        "objectives met": state["objectives_met"],
    }
    return [
        f"Crew: wounds {by_seat('wounds')}, tokens {by_seat('tokens_by_seat')}, "
        f"stress {state['stress']}, morale {state['morale']}",
        f"Reserves: oxygen {state['oxygen']}, energy {state['energy']}, food {state['food']}",
        f"Markers: Oxygenators {levels(*hub.FACILITIES[:2])}, "
        f"Solar Panels {levels(*hub.FACILITIES[2:4])}, "
        f"tracks {levels(*quantities.TRACKS)}",
        f"Farm: {_farm(state)}",
        *(_added(state, row) for row in mission.base.added),
        *(f"{capitalised(k)}: {text}" for k, items in lists.items() if (text := ", ".join(items))),
    ]


def blocked_rovers(state: dict[str, Any], mission: Mission) -> dict[str, int]:
    """The Blocked tokens of each rover that has any."""
    on_scorpio = state["scorpio_blocked_tokens"] if mission.may_block_scorpio else 0
    tokens = {"Froggy": state["blocked_tokens"], "Scorpio": on_scorpio}
    return {rover: count for rover, count in tokens.items() if count}


def deeds_done(state: dict[str, Any], mission: Mission) -> list[str]:
    """What is done, of all that a condition asks about. That key may be a counter's instead."""
    done = [] if "done" in counter_keys(mission).values() else state.get("done", [])
    return [name.title() if name in hub.ACTIONS else name for name in done]


def _space(name: str, holds: dict[str, Any]) -> str:
    """`R1-N Dunes (clay 2)`."""
    notes = [f"{kind} {count}" for kind, count in holds["samples"].items()]
    notes = ["unexplored"] * (not holds["explored"]) + notes
    return f"{name} {holds['name'] or 'blank'}" + f" ({', '.join(notes)})" * bool(notes)


def _farm(farm: dict[str, Any]) -> str:
    seedlings = f", seedlings on {listed(farm['seedlings'])}" if farm["seedlings"] else ""
    return f"greenhouses {farm['greenhouses']}, plants {farm['plants']}{seedlings}"


def _added(state: dict[str, Any], row: hub.Row) -> str:
    if row.key not in state["standing"]:
        return f"{row.title}: not standing"
    if row.like == "farm":
        return f"{row.title}: {_farm(state[row.key])}"
    return f"{row.title}: " + (f"marker {state[row.key]}" if row.key in state else "standing")
