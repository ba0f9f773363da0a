"""The manual's tables, and the facilities of one scenario."""

from dataclasses import dataclass

ALL_FOUR = ["hardware", "cpu", "energy_connector", "oxygen_filter"]
PARTS = {
    "oxygenator_1": ["hardware", "cpu"],
    "oxygenator_2": ["hardware", "cpu"],
    "solar_panel_1": ["hardware", "cpu"],
    "solar_panel_2": ["hardware", "cpu"],
    "farm": ["energy_connector", "oxygen_filter", "cpu"],
    "quiet_place": [],
    "crew_quarters": ALL_FOUR,
    "med_lab": ALL_FOUR,
    "control_center": ALL_FOUR,
    "garage_hall": ALL_FOUR,
    "probe_bay": ALL_FOUR,
    "lab": ALL_FOUR,
    "working_bay": ALL_FOUR,
}
BLOCKS = {
    "system": ["oxygenator_1", "oxygenator_2", "solar_panel_1", "solar_panel_2", "farm"],
    "living": ["quiet_place", "crew_quarters", "med_lab", "control_center"],
    "working": ["garage_hall", "probe_bay", "lab", "working_bay"],
}
ROOMS = BLOCKS["living"] + BLOCKS["working"]
PRODUCERS = {
    "oxygen": ["oxygenator_1", "oxygenator_2"],
    "energy": ["solar_panel_1", "solar_panel_2"],
}
MAKERS = {"oxygen": "oxygenator", "energy": "solar_panel"}
MARKERS = PRODUCERS["oxygen"] + PRODUCERS["energy"]
# Each resource's users, in the order in which the idle crew gives them up.
USERS = {"oxygen": [*reversed(BLOCKS["working"]), *reversed(BLOCKS["living"][1:]), "farm"]}
USERS["energy"] = [*USERS["oxygen"], "oxygenator_2", "oxygenator_1"]
FEES = {"energy_connector": "energy", "oxygen_filter": "oxygen"}
TRACKS = [f"{block}_track" for block in BLOCKS]
STACKS = ["ring_1", "ring_2", "ring_3"]
DICE = {"explore": [5, 3, 5], "gather": [5, 1, 3], "research": [5, 1, 3], "build": [4, 4, 3]}
EXTRAS = [f"extra_{name}" for name in ["oxygen", "energy", "food", *DICE]]
DEFAULT_RULES = {
    "reserve_max": 10,
    "wounds_to_die": 10,
    "wound_marks": [4, 7],
    "on_wound_mark": {"morale": -1},
    "fight_at": 18,
    "solar_max": 6,
    "reserves_cover_shortfall": False,
    "wilt_per_part": False,
    "growth_when_wilt_halted": False,
    "portions": 1,
    "shutdown_stress": 2,
    "malfunction_die": [0],
    "machines": [3, 2, 1, 0],
    "machine_types": [],
    "ring_sizes": [3, 5, 7],
    "dice": {},
    "parts": {},
}


@dataclass
class Facility:
    like: str | None
    block: str
    needs: list[str]
    parts: list[str]
    standing: bool = True


def facilities_of(scenario):
    """By key: the HUB's own, and then the added ones in the order of the file."""
    parts = PARTS | scenario.get("rules", {}).get("parts", {})
    found = {
        key: Facility(key.rstrip("_12"), block, [r for r in USERS if key in USERS[r]], parts[key])
        for block, keys in BLOCKS.items()
        for key in keys
    }
    usual = {each.like: vars(each) for each in found.values()}
    usual[None] = vars(Facility(None, "working", [], []))
    for added in scenario.get("facilities", []):
        keys = {key: added.get(key, value) for key, value in usual[added.get("like")].items()}
        found[added["name"].lower().replace(" ", "_")] = Facility(**keys)
    return found


def of_farm(farm, quantity):
    return quantity if farm == "farm" else f"{farm}.{quantity}"


def flat(table):
    """TOML reads `second_farm.plants = 1` as a table within a table."""
    found = {}
    for name, value in table.items():
        if isinstance(value, dict) and name != "set":
            found |= {f"{name}.{inner}": amount for inner, amount in value.items()}
        else:
            found[name] = value
    return found


def merged(table, edit):
    """Tables merge key by key, and anything else replaces."""
    if not (isinstance(table, dict) and isinstance(edit, dict)):
        return edit
    return table | {key: merged(table.get(key), value) for key, value in edit.items()}


def named_under(keys, value):
    """Every name that stands under one of these keys, anywhere in a scenario."""
    if isinstance(value, dict):
        for key, inner in value.items():
            yield from listed(inner) if key in keys else named_under(keys, inner)
    elif isinstance(value, list):
        for inner in value:
            yield from named_under(keys, inner)


def listed(value):
    return value if isinstance(value, list) else [value]
