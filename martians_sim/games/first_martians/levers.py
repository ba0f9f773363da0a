"""The changes that `explain` tries: each number up and down by 1, each event or card left out."""

from collections.abc import Iterator
from dataclasses import replace
from typing import Any

from martians_sim.files.tree import KeyPath
from martians_sim.games.first_martians.assumptions import assumptions
from martians_sim.games.first_martians.rules import hub, quantities
from martians_sim.games.first_martians.scenario.model import BY_SEAT, Mission
from martians_sim.games.protocol import Lever, Swap
from martians_sim.phrases import Either, Key, Term, phrase
from martians_sim.words import capitalised, listed

_STEPS = (-1, 1)
_ALWAYS_TRIED = (
    *("oxygen", "energy", "food", "stress", "morale", "greenhouses", "plants", "seeds", "wounds"),
    *("spare_parts", *hub.FACILITIES[: hub.FARM], *quantities.TRACKS),
)
_ENTRY_FIGURES = {"actions": "pawns", "objectives": "by_sol"}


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
    for name in ("seedlings", "broken", "oxygen_tiles", "energy_tiles"):
        key, items = f"start.{name}", getattr(start, name)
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


def _entries(path: KeyPath, entries: list[Any]) -> Iterator[Lever]:
    """An override can only merge into an entry, so these levers replace the whole list."""
    kind, whole = str(path[0]), ".".join(f'"{step}"' for step in path)
    written = [entry.model_dump(exclude_unset=True, exclude_none=True) for entry in entries]

    def swapped(index: int, *new: dict[str, Any]) -> dict[str, Any]:
        return {whole: Swap(written, {index: new})}

    for index, entry in enumerate(entries):
        key = ".".join(map(str, (*path, entry.name)))
        if kind == "events":
            yield Lever("event", key, f'Event "{entry.name}" removed', swapped(index))
        elif kind == "skills":
            yield Lever("skill", key, f'Skill "{entry.name}" removed', swapped(index))
        elif kind == "decks":
            # Taking a card out would make every other card likelier.
            blank = {"name": entry.name, "copies": entry.copies}
            label = f'{capitalised(str(path[1]).replace("_", " "))} card "{entry.name}" blanked'
            yield Lever("card", key, label, swapped(index, blank))
        elif figure := _ENTRY_FIGURES.get(kind):
            for lever in _stepped("mission", f"{key}.{figure}", getattr(entry, figure)):
                changed = written[index] | {figure: lever.overrides[lever.key]}
                yield replace(lever, overrides=swapped(index, changed))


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
        "ring_sizes": (rules.ring_sizes, [0]),
        **{f"dice.{colour}": (faces, [0]) for colour, faces in rules.dice},
    }
    for name, (old, places) in lists.items():
        for step in _STEPS if old else ():
            new = [each + step * (place in places) for place, each in enumerate(old)]
            yield _set("rule", f"rules.{name}", old, new, _moved(f"rules.{name}", old, new))
