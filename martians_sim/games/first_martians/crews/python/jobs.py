"""Jobs by name, as Python crews give them, and their translation to and from the records."""

from collections.abc import Iterator, Sequence
from dataclasses import KW_ONLY, dataclass
from typing import Any, NamedTuple

from martians_sim.compiled.records import Records
from martians_sim.files.schema import Whole, one_of
from martians_sim.games.first_martians.rules import hub, limits
from martians_sim.games.first_martians.rules.board import is_in_force
from martians_sim.games.first_martians.rules.codes import Work
from martians_sim.games.first_martians.rules.sets import facility_of, has, kind_of, part_of
from martians_sim.games.first_martians.rules.state import TILE_STRIDE, Game
from martians_sim.games.first_martians.rules.trails import packed, sample_slot, unpacked
from martians_sim.games.first_martians.scenario.lowering import Lowered
from martians_sim.games.first_martians.scenario.map import PLAIN_SAMPLES
from martians_sim.games.first_martians.view import map_of
from martians_sim.words import listed, spelt


class Row(NamedTuple):
    """The fields of a job's record, in their order."""

    action: int
    target: int
    donor: int
    leader: int = hub.NONE
    pawns: int = hub.NONE
    rover: int = hub.NO_ROVER
    skill: int = hub.NONE
    price: int = 0
    host: int = hub.NONE
    space: int = hub.NONE
    trail: int = hub.NONE


@dataclass(frozen=True)
class Job:
    """Pawns on one action.

    Job("heal", leader=2)
    Job("unwind", "stress")
    Job("build", "repair", target="lab.cpu", pawns=2)
    Job("build", "strip", target="farm.cpu", donor="probe_bay")
    Job("restart", "energy", target="lab")
    Job("respond", "Hissing seal")
    Job("gather", "clay", at="R2-N", trail=["R1-NE", "R2-NE"])
    """

    action: str
    """A built-in action, one of the mission's, or an upgrade to install."""
    option: str | None = None
    """Which effect of Unwind, Manage or Build; which tile, farm, sample or card it is for."""
    _: KW_ONLY
    target: str | None = None
    """The part to repair, or the facility to restart."""
    donor: str | None = None
    """The facility to strip."""
    leader: int | None = None
    """A seat, from 1. By default the least wounded astronaut who can lead it."""
    pawns: int | None = None
    """By default the price, so that the dice are rolled."""
    rover: str | None = None
    """Froggy or Scorpio. By default none, unless the action needs one."""
    skill: str | None = None
    """A skill that adds a pawn, which `pawns` does not count."""
    struck: int | None = None
    """For a card that can strike several astronauts, the seat whose response this is."""
    at: str | None = None
    """A space of the map, or the tile on it. By default the one with the best trail."""
    trail: Sequence[str] | None = None
    """The spaces between the HUB and `at`. By default the cheapest harmless trail."""

    def __post_init__(self) -> None:
        if isinstance(self.trail, list):  # so that jobs can be compared and hashed
            object.__setattr__(self, "trail", tuple(self.trail))


def open_responses(game: Game, lowered: Lowered) -> Iterator[tuple[int, int]]:
    """The slot and the action of each response that is open."""
    responses = lowered.rules.column("entries")["response"][0]
    for slot, follow_up in enumerate(game.follow_ups[: game.follow_up_count]):
        if responses[follow_up.entry] != hub.NONE and follow_up.due > game.sol:
            yield slot, int(responses[follow_up.entry])


def struck(game: Game, lowered: Lowered, slot: int) -> int | None:
    """The seat, from 1, of a follow-up whose card picks its astronaut."""
    follow_up = game.follow_ups[slot]
    picks = lowered.rules.column("entries")["seat"][0, follow_up.entry] < hub.NONE
    return int(follow_up.seat) + 1 if picks else None


def encode(jobs: list[Job], game: Game, lowered: Lowered) -> list[Row]:
    """Raises ValueError at a name that does not exist. What is left open becomes NONE."""
    if len(jobs) > limits.JOBS:
        raise ValueError(f"a plan has at most {limits.JOBS} jobs (A1).")
    unanswered = list(open_responses(game, lowered))
    rows: list[Row] = []
    for job in jobs:
        if not isinstance(job, Job):
            raise ValueError(f"a plan is a list of Job, and {job!r} is not one.")
        action, target, donor = _what(job, game, lowered, unanswered)
        leader = _number("leader (A2)", job.leader, 1, lowered.mission.astronauts, shift=-1)
        pawns = _number("pawns (A1)", job.pawns, 0, 99)
        rover = one_of(job.rover, hub.ROVERS[1:], "a rover (A4)") if job.rover else ""
        helpers = {o.name: n for n, o in enumerate(lowered.options) if o.work == Work.EXTRA_PAWN}
        skill = (
            helpers[one_of(job.skill, helpers, "a skill that adds a pawn (X7)")]
            if job.skill
            else hub.NONE
        )
        row = Row(action, target, donor, leader, pawns, hub.ROVERS.index(rover), skill)
        rows.append(_with_way(row, job, rows, game, lowered))
    return rows


def _with_way(row: Row, job: Job, placed: list[Row], game: Game, lowered: Lowered) -> Row:
    """With its space and trail. A Gather that names no kind of sample takes one that is there."""
    area = lowered.mission.map
    if not (area and lowered.rules[0].actions[row.action].travels):
        if job.at or job.trail:
            raise ValueError(f"{job.action} goes to no space of a map, so it takes no trail (R3).")
        return row
    spaces = range(len(area.names)) if job.at is None else _spaces_named(job.at, game, lowered)
    if lowered.options[row.action].work == Work.GATHER:
        row = _with_sample(row, job, spaces, placed, game, lowered)
    elif job.at:  # of several tiles of that name, the first on which it could be done
        is_explore = lowered.options[row.action].work == Work.EXPLORE
        taken = [each.space for each in placed if is_explore and each.action == row.action]
        fitting = (n for n in spaces if has(int(game.explored_spaces), n) != is_explore)
        row = row._replace(space=next((n for n in fitting if n not in taken), spaces[0]))
    if job.trail is None:
        return row
    if job.at is None or not isinstance(job.trail, tuple) or len(job.trail) > limits.TRAIL:
        raise ValueError(
            f"a trail is a list of at most {limits.TRAIL} spaces, and needs `at` (R3)."
        )
    steps = [area.names.index(one_of(name, area.names, "a space (R2)")) for name in job.trail]
    return row._replace(trail=packed(steps[:-1] if steps[-1:] == [row.space] else steps))


def _spaces_named(name: str, game: Game, lowered: Lowered) -> list[int]:
    assert lowered.mission.map
    names, seen = lowered.mission.map.names, map_of(game, lowered.mission)
    tiles = {space: each["name"] for space, each in seen.items() if each["name"]}
    name = one_of(name, [*names, *tiles.values()], "a space, or a tile that players see (R2)")
    return [n for n, space in enumerate(names) if name in (space, tiles.get(space))]


def _with_sample(
    row: Row, job: Job, spaces: Sequence[int], placed: list[Row], game: Game, lowered: Lowered
) -> Row:
    """A Gather of the first kind, and on the first of these spaces, that has a sample left."""
    actions = lowered.rules[0].actions
    kinds = [row.action] if job.option else _in_force(game, lowered, Work.GATHER)
    for action in kinds:
        claims = [each.space for each in placed if each.action == action]
        left = [
            game.map_samples[sample_slot(int(actions[action].seeks), n)] - claims.count(n)
            for n in spaces
        ]
        if sum(left) > claims.count(hub.NONE):
            space = next(n for n, count in zip(spaces, left, strict=True) if count > 0)
            return row._replace(action=action, space=space if job.at else hub.NONE)
    return row._replace(space=spaces[0] if job.at else hub.NONE)


def _in_force(game: Game, lowered: Lowered, work: Work | None = None) -> list[int]:
    """The permanent actions, each in the version that the working upgrades make."""
    rules = lowered.rules[0]
    return [
        number
        for number, option in enumerate(lowered.options[: rules.skills.start])
        if work in (None, option.work)
        and (not option.edited_by or is_in_force(game, rules, rules.actions[number]))
    ]


def _number(name: str, value: Any, low: int, high: int, shift: int = 0) -> int:
    try:
        return hub.NONE if value is None else Whole(low, high).check(value) + shift
    except ValueError as error:
        raise ValueError(f"{name} {error}") from None


def _what(
    job: Job, game: Game, lowered: Lowered, unanswered: list[tuple[int, int]]
) -> tuple[int, int, int]:
    standing, base = {n: lowered.options[n] for n in _in_force(game, lowered)}, lowered.base
    names = [each.name for each in standing.values()]
    name = one_of(job.action, [*names, "respond"], "an action (A1)")
    if name == "respond":
        fitting = [
            each for each in unanswered if job.struck in (None, struck(game, lowered, each[0]))
        ]
        cards = [lowered.options[action].name for _, action in fitting]
        card = one_of(job.option, cards, "a card with an open response (E2)")
        unanswered.remove(found := fitting[cards.index(card)])
        slot, action = found
        return action, slot, 0

    options = {each.option: number for number, each in standing.items() if each.name == name}
    if name == "restart":
        resource = hub.RESOURCES.index(one_of(job.option, hub.RESOURCES, "a kind of tile (A9)"))
        facility = base.keys.index(one_of(job.target, base.keys, "a facility (A9)"))
        return options[""], TILE_STRIDE * resource + facility, 0
    if not job.option and len(options) > 1 and "" not in options:
        raise ValueError(f"{name} needs an option: {listed(options, 'or')} (A1).")
    if name == "gather" and spelt(job.option or "", [PLAIN_SAMPLES]):
        return options[""], 0, 0
    option = one_of(job.option, filter(None, options), f"an option of {name}") if job.option else ""
    action = options[option] if option else next(iter(options.values()))
    if standing[action].work not in (Work.REPAIR, Work.STRIP):
        return action, 0, 0
    part = base.places.index(one_of(job.target, base.places, "a part (A10)"))
    if standing[action].work == Work.REPAIR:
        return action, part, 0
    donor = one_of(job.donor and job.donor.partition(".")[0], base.keys, "a facility (A10)")
    return action, part, part_of(base.keys.index(donor), kind_of(part))


def decode(row: Row, game: Game, lowered: Lowered) -> Job:
    action, target, donor, leader, pawns, rover, skill, _, _, space, trail = row
    option, base = lowered.options[action], lowered.base
    names: dict[str, Any] = {"action": option.name, "option": option.option or None}
    if option.work == Work.RESPOND:
        names = {
            "action": "respond",
            "option": option.name,
            "struck": struck(game, lowered, target),
        }
    elif option.work == Work.RESTART:
        resource, facility = divmod(target, TILE_STRIDE)
        names |= {"option": hub.RESOURCES[resource], "target": base.keys[facility]}
    elif option.work in (Work.REPAIR, Work.STRIP):
        names["target"] = base.places[target]
        names["donor"] = base.keys[facility_of(donor)] if option.work == Work.STRIP else None
    if lowered.rules[0].actions[action].travels and space != hub.NONE:
        names["at"] = lowered.terms.space(space)
        names["trail"] = (
            None if trail == hub.NONE else (*map(lowered.terms.space, unpacked(trail)),)
        )
    if option.work == Work.GATHER and len(lowered.mission.sample_kinds) > 1:
        names["option"] = option.option or PLAIN_SAMPLES
    names["skill"] = None if skill == hub.NONE else lowered.options[skill].name
    return Job(**names, leader=leader + 1, pawns=pawns, rover=hub.ROVERS[rover] or None)


def candidates(game: Game, lowered: Lowered) -> Iterator[Row]:
    """Every job that might be legal now, with its leader, pawns and trail left open."""
    places = lowered.base.places
    broken = [*map(places.index, lowered.base.parts_in(game.broken.of_kind))]
    tiles = int(game.tiles[hub.OXYGEN]) | int(game.tiles[hub.ENERGY]) << TILE_STRIDE
    targets: dict[Work, list[tuple[int, int]]] = {
        Work.REPAIR: [(part, 0) for part in broken],
        Work.STRIP: [
            (p, donor) for p in broken for donor in range(kind_of(p), len(places), hub.KINDS)
        ],
        Work.RESTART: [(place, 0) for place in range(2 * TILE_STRIDE) if tiles >> place & 1],
    }
    rows = [Row(action, slot, 0) for slot, action in open_responses(game, lowered)]
    for action in _in_force(game, lowered):
        rows += (Row(action, *each) for each in targets.get(lowered.options[action].work, [(0, 0)]))
    rules = lowered.rules[0]
    for row in rows:
        spaces = range(rules.space_count) if rules.actions[row.action].travels else [hub.NONE]
        yield from (row._replace(space=space) for space in spaces)


def write_plan(games: Records[Game], index: int, rows: list[Row]) -> None:
    games.column("job_count")[index] = len(rows)
    if rows:
        games.column("jobs")[index, : len(rows)] = rows


def read_plan(games: Records[Game], index: int, lowered: Lowered) -> list[Job]:
    rows = games.column("jobs")[index, : games.column("job_count")[index]].tolist()
    return [decode(row, games[index], lowered) for row in rows]
