"""The Action phase: skills, the plan, and its jobs one by one."""

from collections import Counter

from tests.plain_model.actions import forces_roll, has_target
from tests.plain_model.hub import DICE
from tests.plain_model.placing import place

FACES = ["success", "wound", "adventure"]


def act(table, successes):
    """`successes` counts each action's over the whole game."""
    _use_skills(table)
    attempts, rough_tiles = Counter(), Counter()
    tasks = place(table, table.crew.plan(table), successes)
    for task in sorted(tasks, key=lambda task: task.order):
        attempts[task.family] += 1
        if _can_go_on(table, task):
            rough_tiles[task.job.rover] += _travel(table, task)
        if not _can_go_on(table, task):
            table.note("called off")
            table.refund(task.cost, task.leader)
        elif task.work == "restart":
            successes[task.names] += _restart(table, task)
        else:
            successes[task.names] += _attempt(table, task, attempts[task.family] - 1)
    for rover in ["Froggy", "Scorpio"]:  # R6
        for tile in range(rough_tiles[rover]):
            if table.luck.rough_die(table.sol, rover, tile) < table.dice["explore"][1]:
                table.note(f"{rover} stuck")
                table.blocked[rover] += 1


def _can_go_on(table, task):
    return (not task.host or table.running(task.host)) and has_target(table, task)


def _travel(table, task):  # R5
    """Returns how many of the tiles were rough."""
    tiles = [table.surface.tile(space) for space in task.way]
    for tile in tiles:
        table.note("passing", "passing" in tile)
        table.apply(tile.get("passing", {}), task.leader, tile.get("lasts"), "action")
    return sum(tile.get("rough", False) for tile in tiles)


def _use_skills(table):  # X7
    while ready := {s["name"]: s for s in table.skills if "effects" in s and table.is_ready(s)}:
        skill = ready.get(table.crew.choose_skill(table, list(ready)))
        if not skill:
            return
        table.note("skill's effects")
        table.spend(skill)
        table.apply(skill["effects"], table.owner(skill), skill.get("lasts"), "action")


def _attempt(table, task, earlier):  # A2
    dice = {"success": True} | _roll(table, task, earlier)
    marked = table.wound([task.leader], dice.get("wound", 0), "action")
    if dice["success"]:
        table.note(task.work)
        _succeed(table, task)
    else:  # A3
        table.note("refund", any(task.cost.values()))
        table.refund(task.cost, task.leader)
        table.add("tokens", 2, task.leader)
        table.note("on_failure", "on_failure" in task.entry)
        effects, lasts = task.entry.get("on_failure", {}), task.entry.get("lasts")
        table.apply(effects, task.leader, lasts, "action")
    table.suffer(marked)
    if dice.get("adventure"):
        table.note("adventure")
        table.draw("adventure", task.leader, "action")
    return dice["success"]


def _roll(table, task, earlier):
    def shows(die, skill=None):
        face = table.luck.action_die(task.names, table.sol, earlier, FACES.index(die), skill)
        return face < table.dice[task.colour][FACES.index(die)]

    if task.type in DICE and not task.spare_pawns:
        dice = {die: shows(die) for die in FACES}
    elif task.host and forces_roll(table, task, task.host):
        table.note("forced roll")
        dice = {"success": shows("success")}
    else:
        return {}
    for skill in table.skills:  # X7
        is_for_this = skill.get("reroll") == task.type and table.owner(skill) == task.leader
        if not (is_for_this and table.is_ready(skill)):
            continue
        if die := table.crew.choose_reroll(table, skill["name"], dict(dice)):
            table.note("reroll")
            table.spend(skill)
            dice[die] = shows(die, skill["name"])
    return dice


def _succeed(table, task):
    effects = dict(task.effects)
    if task.work != "respond":
        table.done.add(task.name)
    match task.work:
        case "install":
            table.installed[task.name] = table.sol
        case "explore" if table.surface:  # R8
            deck, tile = table.lay(task.job.at)
            table.note("hidden place", tile.get("hidden"))
            table.note("blank", not tile["name"])
            table.strike(deck, tile, task.leader, "action")
        case "respond":
            table.follow_ups.remove(task.follow_up)
        case "gather":
            where, kind = task.sample if table.surface else min(+table.lying)
            table.note("gathered a counter", kind != "samples")
            table.lying[where, kind] -= 1
            table.cargo[kind] += max(0, effects.pop("samples"))
        case "plant":
            table.note("added farm sown", task.farm != "farm")
            table.seedlings[task.farm].add(1)
        case "repair" | "strip":
            table.broken ^= set(task.used)
        case "unblock":
            table.note(f"{task.rover} unblocked")
            table.blocked[task.rover] -= 1
    table.apply(effects, task.leader, task.entry.get("lasts"), "action")
    table.note("action's choice", "choices" in task.entry)
    table.offer_choices(task.name, task.entry, task.leader, "action")


def _restart(table, task):  # A9
    resource, key, leader = task.job.option, task.job.target, task.leader
    tile = table.tiles[resource][key]
    table.note("second Restart", tile.is_face_up)
    if not tile.is_face_up:
        tile.is_face_up = True
        table.strike(f"{resource}_tiles", tile.front, leader, "action")
    cost = tile.front.get("cost", {})
    if not table.can_pay(cost, leader) or table.output(resource) <= len(table.users(resource)):
        table.refund(task.cost, leader)
        return False
    table.note("tile lifted")
    table.pay(cost, leader)
    table.lift_tile(resource, key)
    _succeed(table, task)
    return True
