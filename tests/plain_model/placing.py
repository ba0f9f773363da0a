"""Placing the pawns (A1): whether a plan is legal, and what it pays."""

from tests.plain_model.actions import forces_roll, has_target, task_of
from tests.plain_model.board import UNBOUNDED
from tests.plain_model.hub import DICE, ROOMS

OUTDOORS = ["outdoors", "rover", "at"]


class IllegalPlanError(Exception):
    pass


def need(condition, what, job):
    if not condition:
        raise IllegalPlanError(f"{what}: {job}")


def place(table, jobs, successes):
    """Pay for the jobs, and return their tasks."""
    tasks = []
    for job in jobs:  # the whole plan is laid out at once, so no cost upsets a condition
        task = task_of(table, job, tasks)
        need(task, "no such action", job)
        _check_terms(table, task)
        tasks.append(task)
    for number, task in enumerate(tasks):
        job, placed = task.job, tasks[:number]
        _check_limits(table, task, placed, successes)
        _check_target(table, task, placed)
        _check_way(table, task)
        strength = job.pawns + _help_of_rover(table, task, placed) + _help_of_skill(table, task)
        need(table.can_pay(task.cost, task.leader), "cost", job)
        table.pay(task.cost, task.leader)
        _find_host(table, task)
        task.spare_pawns = strength - _price(table, task, placed)
        need(task.spare_pawns >= 0, "price", job)
    need(_has_pawns_for(table, tasks), "too few pawns", jobs)
    return tasks


def _check_terms(table, task):
    job, entry = task.job, task.entry
    need(task.leader in table.seats, "no such leader", job)
    need("seat" not in entry or task.leader == table.seat_named(entry["seat"]), "leader", job)
    need(table.holds(entry, task.leader), "conditions", job)
    if job.skill:  # X7
        skill = next((each for each in table.skills if each["name"] == job.skill), {})
        need("pawn" in skill and skill["pawn"] == task.type, "no such skill", job)
        need(table.holds(skill, table.owner(skill)), "the skill's conditions", job)
        need(job.pawns or task.leader == table.owner(skill), "the skill's owner must lead", job)
    elif not job.pawns:
        need(entry.get("pawns") == 0 and not job.rover, "nobody leads", job)


def _check_limits(table, task, placed, successes):
    job, entry = task.job, task.entry
    need(sum(t.family == task.family for t in placed) < entry.get("per_sol", 1), "per_sol", job)
    attempts = sum(each.names == task.names for each in placed)
    need(successes[task.names] + attempts < entry.get("times", UNBOUNDED), "times", job)


def _check_target(table, task, placed):
    job = task.job
    need(has_target(table, task), "no target", job)
    regions = table.bounds["explored"][1] - table.hub["explored"]
    left = {
        "explore": 1 if table.surface else regions,
        "gather": table.lying[task.sample] if table.surface else table.lying.total(),
        "unblock": table.blocked[task.rover],
    }
    earlier = sum((each.work, each.sample) == (task.work, task.sample) for each in placed)
    need(earlier < left.get(task.work, UNBOUNDED), "no target left", job)
    if task.work == "restart":
        task.used = [(job.option, job.target)]
    elif task.work in ("repair", "strip"):
        task.used = [job.target, task.donor_part] if job.donor else [job.target]
    need(not any(used in each.used for each in placed for used in task.used), "target taken", job)


def _check_way(table, task):  # R3
    job, surface, site = task.job, table.surface, task.entry.get("at")
    need(bool(job.at) == bool(surface and (site or task.work in ("explore", "gather"))), "at", job)
    if site:
        tile = surface.face_up.get(job.at)
        need(tile and site in (job.at, tile["name"]), "another site", job)
        table.note("at a space" if site == job.at else "at a tile")
    if job.at:
        need(surface.leads_there(task.way[:-1], job.at), "no trail", job)
        rings = [*map(surface.ring, task.way)]
        table.note("sideways", len(set(rings)) < len(rings))
        table.note("inwards", rings != sorted(rings))


def _help_of_rover(table, task, placed):  # A4
    job, entry = task.job, task.entry
    is_outdoors = task.type in ("explore", "gather") or any(map(entry.get, OUTDOORS))
    worth = {"Froggy": 2 * (task.type == "explore"), "Scorpio": int(is_outdoors), None: 0}
    if "rover" in entry:
        need(job.rover and entry["rover"] in (job.rover, "any"), "needs a rover", job)
        table.note("needed rover")
    elif job.rover:
        need(worth[job.rover], "indoors", job)
    if job.rover:
        need(all(each.job.rover != job.rover for each in placed), "rover taken", job)
        need(not table.blocked[job.rover], "blocked", job)
        table.note(job.rover)
    return worth[job.rover]


def _help_of_skill(table, task):  # X7
    job = task.job
    if not job.skill:
        return 0
    skill = next(each for each in table.skills if each["name"] == job.skill)
    need(table.has_uses(skill), "skill used", job)
    need(table.can_pay(skill.get("cost", {}), table.owner(skill)), "the skill's cost", job)
    table.spend(skill)
    table.note("skill's pawn")
    return 1


def _find_host(table, task):  # X4, A6
    def disrepair(key):
        fees = table.fees(key)
        return not table.can_pay(fees), forces_roll(table, task, key), len(fees)

    room = task.entry.get("facility", task.room)
    if not room:
        return
    hosts = table.like(room) if room in ROOMS else [room]
    task.host = min(filter(table.running, hosts), key=disrepair, default=None)
    need(task.host, "shut down", task.job)
    need(table.can_pay(table.fees(task.host)), "fee", task.job)
    table.pay(table.fees(task.host))
    table.note("fee", table.fees(task.host))
    table.note("hosted", task.host != hosts[0])


def _price(table, task, placed):  # A2
    price = task.entry.get("pawns", 1)
    earlier = [each for each in placed if each.work == task.work]
    if task.way:  # R4
        price += table.surface.icons(task.way)
    elif task.work == "explore":
        regions = table.hub["explored"] + sum(each.effects["explored"] for each in earlier)
        price += table.ring_of(regions + 1)
    elif task.work == "gather":
        price += table.sample_rings()[len(earlier)]
    if task.type in DICE:
        price = max(0, price + table.value(f"extra_{task.type}"))
    if task.type == "build" and table.bay_tokens and all(t.type != "build" for t in placed):
        table.note("dearer Build")
        price += 1  # P19
    return price


def _has_pawns_for(table, placed):
    """Whether each pawn that the jobs ask for can be matched with one that may go there."""
    count = table.rules["machines"][len(table.seats) - 1]
    machines = (table.rules["machine_types"] + [None] * count)[:count]
    owners = [s for s in table.seats for _ in range(2 + table.value("extra_pawns", s))]

    def able(task, is_leading):
        pawns = [n for n, seat in enumerate(owners) if seat == task.leader or not is_leading]
        return pawns + [-n for n, types in enumerate(machines, 1) if _serves(types, task)]

    places = [able(task, n == 0) for task in placed for n in range(task.job.pawns)]
    table.note("machine", len(places) > len(owners))
    table.note("machine of a colour", len(places) > len(owners) and all(machines))
    standing_on = {}

    def fill(place, tried):
        for pawn in places[place]:
            if pawn not in tried:
                tried.add(pawn)
                if pawn not in standing_on or fill(standing_on[pawn], tried):
                    standing_on[pawn] = place
                    return True
        return False

    return all(fill(place, set()) for place in range(len(places)))


def _serves(types, task):  # A5
    colours = {kind: kind for kind in DICE} | {
        "unwind": "gather",
        "heal": "research",
        "manage": "build",
    }
    return (
        types is None or task.type not in colours or colours[task.type] in map(colours.get, types)
    )
