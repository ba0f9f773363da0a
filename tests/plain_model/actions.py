"""What each job asks for and gives, read from the built-in actions and the scenario."""

from dataclasses import dataclass, field

from tests.plain_model.cards import FollowUp
from tests.plain_model.hub import MARKERS, TRACKS, flat, merged, of_farm

# The place in the order, the facility, and the action whose dice it rolls.
TYPES = {
    None: (0, None, None),
    "reflect": (2, "quiet_place", None),
    "unwind": (3, "crew_quarters", "gather"),
    "heal": (4, "med_lab", "research"),
    "manage": (5, "control_center", "build"),
    "explore": (6, "garage_hall", "explore"),
    "gather": (7, "probe_bay", "gather"),
    "research": (8, "lab", "research"),
    "plant": (8, "lab", None),
    "build": (9, "working_bay", "build"),
    "restart": (10, None, None),
}
RESPONSES_ORDER = 1
ALTERNATIVES = {
    "unwind": {"morale": 1, "stress": -3},
    "manage": dict.fromkeys(TRACKS, -1),
    "build": dict.fromkeys([*MARKERS, "greenhouses"], 1),
}
BUILT_IN = {
    "reflect": {"effects": {"tokens": 2}},
    "unwind": {"effects": ALTERNATIVES["unwind"]},
    "heal": {"effects": {"wound": -1}},
    "manage": {"effects": ALTERNATIVES["manage"]},
    "explore": {"effects": {"explored": 1, "draw": "region"}},
    "gather": {"effects": {"samples": 1}},
    "research": {"effects": {"analysed": 1}, "cost": {"samples": 1}},
    "plant": {"effects": {"planted": 1}, "cost": {"seeds": 1}, "per_sol": 1},
    "build": {"effects": ALTERNATIVES["build"], "cost": {"spare_parts": 1}},
    "restart": {},
}


@dataclass
class Task:
    """A job, with the entry behind it and what placing it has settled."""

    job: object
    entry: dict
    work: str  # a built-in action, "repair", "strip", "unblock", "respond", "install" or "mission"
    names: tuple  # those that key its dice
    follow_up: FollowUp | None = None
    host: str | None = None
    spare_pawns: int = 0
    used: list = field(default_factory=list)  # the parts or the tile that no other job may have

    def __post_init__(self):
        self.leader = self.job.leader - 1
        self.type = self.entry.get("type")
        self.order, self.room, self.colour = TYPES[self.type]
        if self.follow_up and not self.type:
            self.order = RESPONSES_ORDER
        self.cost, self.effects = self.entry.get("cost", {}), self.entry.get("effects", {})
        self.farm = (self.job.option or "farm") if self.work == "plant" else None
        self.family = self.names, self.farm  # whose attempts are counted together
        self.name = self.job.option if self.follow_up else self.job.action
        self.rover = "Scorpio" if self.job.option == "unblock Scorpio" else "Froggy"  # to unblock
        self.sample = self.job.at, self.job.option or "samples"  # to gather
        self.way = [*(self.job.trail or ()), self.job.at] if self.job.at else []

    @property
    def donor_part(self):
        return f"{self.job.donor}.{self.job.target.split('.')[1]}"


def task_of(table, job, placed):
    """None if there is no such action."""
    if job.action == "respond":
        return _response(table, job, placed)
    if job.action in BUILT_IN:
        return _built_in(table, job)
    for entry in table.scenario.get("actions", []):
        if entry["name"] == job.action:
            return Task(job, _upgraded(table, job.action, entry), "mission", ("action", job.action))
    for upgrade in table.scenario.get("upgrades", []):
        if upgrade["name"] == job.action and job.action not in table.installed:  # X9
            entry = {key: value for key, value in upgrade.items() if key != "facility"}
            return Task(job, entry | {"type": "build"}, "install", ("action", job.action))
    return None


def _upgraded(table, name, entry):  # X9
    for upgrade in table.scenario.get("upgrades", []):
        edit = upgrade.get("edit", {}).get("actions", {}).get(name)
        if edit and table.is_working(upgrade):
            table.note("edited")
            entry = merged(entry, edit)
    return entry


def _response(table, job, placed):
    taken = [task.follow_up for task in placed]
    for each in table.follow_ups:
        is_meant = each.entry["name"] == job.option and job.struck in (None, each.seat + 1)
        if is_meant and "response" in each.entry and each not in taken:
            names = "response", each.deck, job.option, job.option
            return Task(job, each.entry["response"] | {"per_sol": 32}, "respond", names, each)
    return None


def _built_in(table, job):
    name, work = job.action, job.action
    usual = BUILT_IN[name]
    edit = table.scenario.get("edit", {}).get("actions", {}).get(name, {})
    edit = _upgraded(table, name, edit)
    cost, effects = (usual.get(key, {}) | flat(edit.get(key, {})) for key in ["cost", "effects"])
    if name == "explore" and table.surface and effects["draw"] == "region":
        del effects["draw"]
    if name in ALTERNATIVES:
        amounts = {option: effects.pop(option) for option in ALTERNATIVES[name]}
        if name == "build":  # X4
            amounts = {key: amounts[f"{table.facilities[key].like}_1"] for key in table.markers} | {
                **{of_farm(f, "greenhouses"): amounts["greenhouses"] for f in table.like("farm")},
                **amounts,
            }
        if name == "build" and job.option in ("repair", "strip", "unblock", "unblock Scorpio"):
            work = job.option.split()[0]
        elif amounts.get(job.option):
            effects[job.option] = amounts[job.option]
        else:
            return None
    if work in ("strip", "unblock"):
        cost["spare_parts"] = 0
    entry = {"per_sol": 32} | usual | edit | {"type": name, "cost": cost, "effects": effects}
    return None if edit.get("drop") else Task(job, entry, work, ("action", name))


def forces_roll(table, task, host):  # A7
    is_faulty = f"{host}.hardware" in table.broken and table.facilities[host].block == "living"
    return is_faulty and task.type in ("unwind", "heal", "manage")


def has_target(table, task):
    """Whether there is something for it to work on."""
    job = task.job
    match task.work:
        case "explore" if table.surface:  # R3
            return job.at not in table.surface.face_up
        case "gather" if table.surface:  # R3, R9
            return job.at in table.surface.face_up and table.lying[task.sample] > 0
        case "explore":
            return table.hub["explored"] < table.bounds["explored"][1]
        case "gather":
            return table.lying.total() > 0
        case "plant":  # A8
            has_room = table.empty_greenhouses(task.farm) and 1 not in table.seedlings[task.farm]
            return has_room and table.running(task.farm)
        case "build":
            is_full = table.hub[job.option] == table.range_of(job.option)[1]
            return not is_full and not table.is_immune(job.option)
        case "repair":
            return job.target in table.broken and table.running(job.target)
        case "strip":  # A10
            can_give = task.donor_part in set(table.parts_of(job.donor)) - table.broken
            are_running = table.running(job.target) and table.running(job.donor)
            return job.target in table.broken and can_give and are_running
        case "unblock":
            return table.blocked[task.rover] > 0
        case "restart":
            return job.target in table.tiles[job.option]
    return True
