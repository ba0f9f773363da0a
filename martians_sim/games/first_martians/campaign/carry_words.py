"""What a campaign carries and asks for, in a group's words, and by its keys in a position."""

from collections.abc import Collection, Iterator
from typing import NamedTuple

from martians_sim.games.first_martians.campaign.carried import BY_FACILITY, MAP
from martians_sim.games.first_martians.campaign.outline import Outline
from martians_sim.games.first_martians.campaign.union import changed
from martians_sim.games.first_martians.printouts.set_up import BY_SEAT
from martians_sim.games.first_martians.rules import hub, quantities
from martians_sim.games.first_martians.scenario.base import of_farm, quantities_of, standing
from martians_sim.games.first_martians.scenario.terms import Terms
from martians_sim.words import listed

CARRIED, YES_OR_NO = "carried.", "yes or no"
_FLAGS = {
    "installed": (CARRIED + "upgrades", "upgrades"),
    "done": ("done", "what is done"),
    "found": ("(the map shows it)", "what was found"),
}
_LISTS = dict(zip(BY_FACILITY, ("broken parts", "oxygen tiles", "energy tiles"), strict=True))
_SETS = {
    "the reserves": quantities.RESERVES,
    "the productivity markers": hub.FACILITIES[: hub.FARM],
    "all that is in the Farm": ("greenhouses", "plants", "seedlings"),
    "Shutdown tiles": BY_FACILITY[1:],
}
"""Keys that have one name, if all of them are carried."""


class Line(NamedTuple):
    label: str
    key: str
    """Under `[position]`."""
    things: frozenset[str]
    kind: str = "number"
    """Or "by seat", "list", "map", or "yes or no" for one name in its key's list."""
    group: str = ""
    """What a sentence calls it together with others."""
    member: str = ""
    """Its name in that group."""


def condition(outline: Outline, number: int) -> str:
    """When the mission of this index is played, as what follows "if"."""
    # The earlier missions' lists say whether what is done is an action, an event or an objective.
    lists = {
        key: [entry for each in outline.missions for entry in getattr(each, key)]
        for key in ("actions", "events", "objectives")
    }
    decks = {
        f"{n} {name}": cards
        for n, each in enumerate(outline.missions)
        for name, cards in each.decks.items()
    }
    named = changed(outline.union, decks=decks, **lists)
    return Terms(named).conditions(outline.union.losses[number])


class CarryWords:
    def __init__(self, outline: Outline) -> None:
        self._outline, self._union, self._terms = outline, outline.union, Terms(outline.union)
        noted = set[str]().union(*map(self.noted_after, range(len(outline.names) - 1)))
        self.lines = [line for line in self._lines() if line.things & noted]

    def noted_after(self, mission: int) -> set[str]:
        """What a mission hands on, what changes after it, and what later conditions ask of it."""
        outline = self._outline
        asked = {*outline.tested} & {*outline.missions[mission].flags}
        return outline.things[mission] | outline.changed_between | asked

    def lines_of(self, things: Collection[str]) -> list[Line]:
        return [line for line in self.lines if not line.things.isdisjoint(things)]

    def in_brief(self, things: Collection[str]) -> str:
        """`the reserves, wounds and counters (water, pilot)`."""
        lines, groups = self.lines_of(things), dict[str, dict[str, None]]()
        keys = {line.key.removeprefix(CARRIED) for line in lines if not line.group}
        sets = {CARRIED + k: name for name, each in _SETS.items() if keys >= {*each} for k in each}
        for line in lines:
            groups.setdefault(line.group or sets.get(line.key, line.label), {})[line.member] = None
        return listed(name + f" ({', '.join(each)})" * any(each) for name, each in groups.items())

    def _lines(self) -> Iterator[Line]:
        union, base = self._union, self._union.base
        for name in quantities.STORED:
            if name not in union.counters:
                yield self._line(name)
            if name == "plants":
                yield self._seedlings("farm")
        for name, label in BY_SEAT.items():
            yield self._line(name, "by seat")._replace(label=label.lower())
        for key, label in _LISTS.items():
            things = frozenset(f"{each}.{key}" for each in base.keys)
            yield Line(label, CARRIED + key, things, "list")
        for name in union.counters:
            kind = "by seat" if name in union.personal else "number"
            yield self._line(name, kind)._replace(group="counters", member=name)
        for row in base.added:
            lines = [
                Line(f"{row.title} stands", "raised", frozenset([standing(row.key)]), YES_OR_NO)
            ]
            lines += map(self._line, quantities_of(row))
            lines += [self._seedlings(row.key)] if row.key in base.farms else []
            yield from (each._replace(group="added facilities", member=row.title) for each in lines)
        for name in union.flags:
            kind, label = name.partition(": ")[0], self._outline.label(name)
            key, group = _FLAGS[kind]
            yield Line(
                label, key, frozenset([name]), YES_OR_NO, group, label.removesuffix(f" {kind}")
            )
        if union.map:
            yield Line("the map", "map", frozenset([MAP]), "map")
        else:
            yield Line("samples in each ring", "map_samples", frozenset([MAP]), "list")

    def _line(self, name: str, kind: str = "number") -> Line:
        return Line(self._terms.quantity(name), CARRIED + name, frozenset([name]), kind)

    def _seedlings(self, farm: str) -> Line:
        label = f"{self._terms.facility(farm)} seedlings"
        return self._line(of_farm(farm, "seedlings"), "list")._replace(label=label)
