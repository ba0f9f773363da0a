"""What a campaign carries and asks for, in a group's words, and by its keys in a position."""

from collections.abc import Collection, Iterator
from typing import NamedTuple

from martians_sim.games.first_martians.campaign.carried import BY_FACILITY, MAP
from martians_sim.games.first_martians.campaign.outline import Outline
from martians_sim.games.first_martians.campaign.union import changed
from martians_sim.games.first_martians.rules import hub, quantities
from martians_sim.games.first_martians.scenario.base import of_farm, quantities_of, standing
from martians_sim.games.first_martians.scenario.terms import Terms
from martians_sim.words import capitalised, listed

_BY_SEAT = {"wounds": "wounds", "tokens": "morale tokens", "extra_pawns": "extra pawns"}
_LISTS = dict(zip(BY_FACILITY, ("broken parts", "oxygen tiles", "energy tiles"), strict=True))
_SETS = {
    "the reserves": quantities.RESERVES,
    "the productivity markers": hub.FACILITIES[: hub.FARM],
    "the Farm's greenhouses, plants and seedlings": ("greenhouses", "plants", "seedlings"),
    "Shutdown tiles": BY_FACILITY[1:],
}
"""Keys that have one name, if all of them are carried."""


class Line(NamedTuple):
    label: str
    key: str
    things: frozenset[str]
    kind: str = "number"
    """Or "by seat", "list", "map", or "tick" for one name in its key's list."""
    group: str = ""
    """What it is called together with others, in a sentence."""

    @property
    def table(self) -> str:
        is_own = self.key in ("raised", "done", "map", "map_samples") and self.kind != "number"
        return "position" if is_own and self.group != "counters" else "position.carried"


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
        noted = outline.carried | {*outline.tested}
        self.lines = [line for line in self._lines() if line.things & noted]

    def in_brief(self, things: Collection[str]) -> str:
        """`the reserves, wounds and the map`."""
        lines = [line for line in self.lines if not line.things.isdisjoint(things)]
        keys = {line.key for line in lines if line.group != "counters"}
        sets = {key: name for name, each in _SETS.items() if keys >= {*each} for key in each}
        counters = [line.key for line in lines if line.group == "counters"]
        groups = {"counters": f"the counter{'s' * (len(counters) > 1)} ({', '.join(counters)})"}
        names = (groups.get(e.group, e.group) or sets.get(e.key, e.label) for e in lines)
        return listed(dict.fromkeys(names))

    def _lines(self) -> Iterator[Line]:
        union, base = self._union, self._union.base
        for name in quantities.STORED:
            if name not in union.counters and not (name == "explored" and self._has_drawn_map):
                yield self._line(name)
            if name == "plants":
                yield self._seedlings("farm")
        yield from (self._line(name, "by seat", label) for name, label in _BY_SEAT.items())
        for key, label in _LISTS.items():
            yield Line(label, key, frozenset(f"{each}.{key}" for each in base.keys), "list")
        for name in union.counters:
            yield self._line(name, "by seat" if name in union.personal else "number")._replace(
                group="counters"
            )
        for row in base.added:
            yield from (
                self._line(name)._replace(group="added facilities") for name in quantities_of(row)
            )
            if row.key in base.farms:
                yield self._seedlings(row.key)._replace(group="added facilities")
        yield from self._ticks()
        if union.map:
            yield Line("the map", "map", frozenset([MAP]), "map")
        else:
            yield Line(
                "samples on the map, by ring",
                "map_samples",
                frozenset([MAP]),
                "list",
                "samples on the map",
            )

    @property
    def _has_drawn_map(self) -> bool:
        """Then its explored spaces say how many they are."""
        return bool(self._union.map) and MAP in self._outline.carried

    def _line(self, name: str, kind: str = "number", label: str = "") -> Line:
        return Line(label or self._terms.quantity(name), name, frozenset([name]), kind)

    def _seedlings(self, farm: str) -> Line:
        name = of_farm(farm, "seedlings")
        label = f"{self._terms.facility(farm)} seedlings, by slot"
        return Line(label, name, frozenset([name]), "list")

    def _ticks(self) -> Iterator[Line]:
        for row in self._union.base.added:
            thing = frozenset([standing(row.key)])
            yield Line(f"{row.title} stands", "raised", thing, "tick", "added facilities")
        keys = {"installed": ("upgrades", "upgrades"), "done": ("done", "what is done")}
        for name in self._union.flags:
            key, group = keys.get(name.partition(": ")[0], ("map", ""))
            yield Line(
                capitalised(self._outline.label(name)), key, frozenset([name]), "tick", group
            )
