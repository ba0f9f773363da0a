"""The changes that `explain` tries: each number up and down by 1, each event or card left out."""

from collections.abc import Iterator
from dataclasses import replace
from typing import Any

from martians_sim.files.overrides import SET
from martians_sim.files.tree import KeyPath, Node, dotted
from martians_sim.games.first_martians.assumptions import assumptions
from martians_sim.games.first_martians.rules import hub, quantities
from martians_sim.games.first_martians.scenario.declarations import Skill, Upgrade
from martians_sim.games.first_martians.scenario.entries import Objective, PawnAction
from martians_sim.games.first_martians.scenario.map import PLAIN_SAMPLES, Map, Place, Tile
from martians_sim.games.first_martians.scenario.model import BY_SEAT, Mission
from martians_sim.games.protocol import Lever, Swap
from martians_sim.phrases import Either, Key, Term, phrase
from martians_sim.words import capitalised, listed

_STEPS = (-1, 1)
_ALWAYS_TRIED = (
    *("oxygen", "energy", "food", "stress", "morale", "greenhouses", "plants", "seeds", "wounds"),
    *("spare_parts", *hub.FACILITIES[: hub.FARM], *quantities.TRACKS),
)
_KINDS = {"events": "event", "skills": "skill", "decks": "card", "upgrades": "upgrade"}
_NOUNS: dict[object, str] = {Tile: "Tile", Place: "Place", Upgrade: "Upgrade"}
_OF_AN_UPGRADE = ("cost", "each_sol", "edit")
_TERRAIN = (
    ("passing", "does nothing to those who pass"),
    ("effects", "does nothing when explored"),
    ("rough", "is not rough"),
    ("cliff", "has no cliff"),
    ("hidden", "is not hidden"),
    ("explored", "starts unexplored"),
)
_NEEDS = (("rover", "needs no rover"), ("on_failure", "has no effects on a failure"))


def full_start(mission: Mission) -> dict[str, Any]:
    """The value of each quantity at set-up and, for those that go by seat, of every seat."""
    opening = mission.opening()
    by_seat = {name: mission.start.by_seat(name) for name in (*BY_SEAT, *mission.personal)}
    return {name: opening[name] for name in mission.quantity_names} | by_seat


def levers(mission: Mission) -> Iterator[Lever]:
    for key in ("sols", "threshold"):
        yield from _stepped("mission", key, getattr(mission, key))
    yield from _start(mission)
    yield from _roles_and_facilities(mission)
    yield from _map(mission.map) if mission.map else ()
    for path, entries in mission.lists():
        yield from _entries(path, entries)
    guessed = {each.key for each in assumptions(mission, "standard")}
    for lever in _rules(mission):
        yield replace(lever, assumed=lever.key.split(".")[1] in guessed)


def _set(kind: str, key: str, old: Any, new: Any, on_page: str = "") -> Lever:
    label = Key(key) + f" from {old} to {new}".lower()
    return Lever(kind, key, Either(label, on_page or label), {key: new})


def _moved(key: str, old: list[int], new: list[int]) -> str:
    """A change to a list of numbers, in the page's words."""
    moved = [place for place, each in enumerate(old) if each != new[place]]
    if len(moved) > 1:
        return Key(key) + f" from {listed(old)} to {listed(new)}"
    return Key(f"{key}.{moved[0] + 1}") + f" from {old[moved[0]]} to {new[moved[0]]}"


def _stepped(kind: str, key: str, value: int | None) -> list[Lever]:
    return [] if value is None else [_set(kind, key, value, value + step) for step in _STEPS]


def _stepped_by_seat(key: str, old: list[int]) -> Iterator[Lever]:
    """One more for everyone, and one less for those who have any."""
    yield _set("start", key, old, [each + 1 for each in old], Key(key) + ": 1 more each")
    if any(old):
        yield _set(
            "start", key, old, [each and each - 1 for each in old], Key(key) + ": 1 less each"
        )


def _start(mission: Mission) -> Iterator[Lever]:
    start = mission.start
    tried = {*_ALWAYS_TRIED, *start.model_fields_set, *mission.counters, *mission.base.quantities}
    for name, old in full_start(mission).items():
        if name not in tried:
            continue
        if isinstance(old, list):
            yield from _stepped_by_seat(f"start.{name}", old[: mission.astronauts])
        else:
            yield from _stepped("start", f"start.{name}", old)
    for upgrade in mission.upgrades:
        if upgrade.name not in start.upgrades_:
            label = f'Upgrade "{upgrade.name}" installed from the start'
            more = {"start.upgrades": [*start.upgrades_, upgrade.name]}
            yield Lever("start", "start.upgrades", label, more)
    for name in ("seedlings", "broken", "oxygen_tiles", "energy_tiles", "upgrades_"):
        key, items = f"start.{name.rstrip('_')}", getattr(start, name)
        for item in items:
            rest = [other for other in items if other != item]
            yield Lever(
                "start", key, phrase("{} without {}", Key(key), Term(str(item))), {key: rest}
            )


def _roles_and_facilities(mission: Mission) -> Iterator[Lever]:
    for role, fatal in zip(mission.crew, mission.wounds_to_die, strict=True):
        if role:
            yield from _stepped("mission", f"roles.{role.name}.wounds_to_die", fatal)
    for row in mission.base.added:
        key = f"facilities.{row.title}"
        if not row.stands:
            label = f"{row.title} stands from the start"
            yield Lever("mission", f"{key}.standing", label, {f"{key}.standing": True})
        for need in row.needs:
            others = {f"{key}.needs": [each for each in row.needs if each != need]}
            yield Lever("mission", f"{key}.needs", f"{row.title} needs no {need}", others)


def _map(area: Map) -> Iterator[Lever]:
    is_ours = area.distance == Map().distance  # R4
    for ring in range(len(area.rings)):
        for step in _STEPS:
            new = [each + step * (place == ring) for place, each in enumerate(area.distance)]
            moved = _moved("map.distance", area.distance, new)
            yield replace(_set("map", "map.distance", area.distance, new, moved), assumed=is_ours)


def _entries(path: KeyPath, entries: list[Any]) -> Iterator[Lever]:
    """An override can only merge into an entry, so one that takes a key out replaces the list."""
    kind, whole = str(path[0]), ".".join(f'"{step}"' for step in path)
    written = [entry.model_dump(exclude_unset=True, exclude_none=True) for entry in entries]
    for keys in written:
        if [*keys.get("samples", ())] == [PLAIN_SAMPLES]:
            keys |= keys["samples"]  # as it is usually written

    def swapped(index: int, *new: dict[str, Any]) -> dict[str, Any]:
        return {whole: Swap(written, {index: new})}

    for index, entry in enumerate(entries):
        key = ".".join(map(str, (*path, entry.name)))
        own = "tile" if isinstance(entry, Tile) else _KINDS.get(kind, "mission")
        if own in ("event", "skill"):
            yield Lever(own, key, f'{own.title()} "{entry.name}" removed', swapped(index))
        elif own == "card":
            # Taking a card out would make every other card likelier.
            blank = {"name": entry.name, "copies": entry.copies}
            label = f'{capitalised(str(path[1]).replace("_", " "))} card "{entry.name}" blanked'
            yield Lever("card", key, label, swapped(index, blank))
        for figure, value in _figures(entry):
            yield from _stepped(own, f"{key}.{figure}", value)
        for name, words in _features(entry):
            rest = {other: each for other, each in written[index].items() if other != name}
            label = f'{_NOUNS.get(type(entry), "Action")} "{entry.name}" {words}'
            yield Lever(own, f"{key}.{name}", label, swapped(index, rest))
        if isinstance(entry, Place) and not (entry.explored or entry.hidden):
            label = f'Place "{entry.name}" explored from the start'
            yield Lever(own, f"{key}.explored", label, {f"{key}.explored": True})


def _figures(entry: Any) -> Iterator[tuple[str, int | None]]:
    """The numbers of an entry that go up and down, by their keys within it."""
    if isinstance(entry, PawnAction | Place) or (isinstance(entry, Tile) and entry.pawns):
        yield "pawns", entry.pawns
    if isinstance(entry, Objective):
        yield "by_sol", entry.by_sol
    if isinstance(entry, Skill):
        yield "times", entry.times
    if isinstance(entry, Place):
        yield "ring", entry.ring
    if isinstance(entry, Tile):
        is_plain = [*entry.samples] == [PLAIN_SAMPLES]
        yield from (("samples" + f".{k}" * (not is_plain), n) for k, n in entry.samples.items())
    if isinstance(entry, Upgrade):
        for table, keys in entry.model_dump(include={*_OF_AN_UPGRADE}, exclude_unset=True).items():
            numbers = (each for each in Node.of(keys, SET).walk() if type(each[1].value) is int)
            yield from ((dotted((table, *path)), node.value) for path, node in numbers)


def _features(entry: Any) -> Iterator[tuple[str, str]]:
    """The keys of an entry that are each taken out, with words for that."""
    features = _TERRAIN if isinstance(entry, Tile) else _NEEDS * isinstance(entry, PawnAction)
    return ((name, words) for name, words in features if getattr(entry, name, None))


def _rules(mission: Mission) -> Iterator[Lever]:
    rules = mission.rules
    for name, value in rules:
        if isinstance(value, bool):
            switched = Key(f"rules.{name}") + (": no" if value else ": yes")
            yield _set("rule", f"rules.{name}", value, not value, switched)
        elif isinstance(value, int):
            yield from _stepped("rule", f"rules.{name}", value)
    # Each list of numbers, and the indexes in it that move by 1.
    die = rules.malfunction_die
    lists = {
        "wound_marks": (rules.wound_marks, range(len(rules.wound_marks))),
        "malfunction_die": (die, [die.index(max(die))]),
        "machines": (rules.machines, [mission.astronauts - 1]),
        "ring_sizes": ([] if mission.map else rules.ring_sizes, [0]),
        **{f"dice.{colour}": (faces, [0]) for colour, faces in rules.dice},
    }
    for name, (old, places) in lists.items():
        for step in _STEPS if old else ():
            new = [each + step * (place in places) for place, each in enumerate(old)]
            yield _set("rule", f"rules.{name}", old, new, _moved(f"rules.{name}", old, new))
