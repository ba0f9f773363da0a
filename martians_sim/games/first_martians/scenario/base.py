"""The base: one table of the HUB's facilities and a mission's, with their parts and quantities."""

import string
from collections.abc import Iterable, Mapping, Sequence
from typing import Any

from martians_sim.games.first_martians.rules import hub, quantities
from martians_sim.games.first_martians.rules.hub import Row
from martians_sim.words import canonical

_PLAIN = Row("", "", "working", [], [])


class Base:
    """`parts` replaces those of the HUB's own facilities, and `added` holds [[facilities]]."""

    def __init__(
        self, parts: Mapping[str, Sequence[str]], added: Iterable[Mapping[str, Any]]
    ) -> None:
        self.rows = [row._replace(parts=parts.get(row.key, row.parts)) for row in hub.ROWS]
        self.added = [self._added(keys) for keys in added]
        self.rows += self.added
        self.keys = [row.key for row in self.rows]
        self.places = [f"{key}.{kind}" for key in self.keys for kind in hub.PART_KINDS]
        """Each part's key, indexed by its number. Includes parts that a facility lacks."""
        self.parts = [f"{row.key}.{kind}" for row in self.rows for kind in row.parts]
        self.markers = [row.key for row in self.rows if row.like in hub.MAKERS[: hub.FOOD]]
        self.may_last = [*quantities.EXTRAS, *self.markers]
        """The quantities that a change with `lasts` moves only for a time."""
        self.farms = [row.key for row in self.rows if row.like == "farm"]
        self.unraised = [row.key for row in self.rows if not row.stands]
        self.quantities = [name for row in self.added for name in quantities_of(row)]
        """The quantities of the added facilities."""

    def _added(self, keys: Mapping[str, Any]) -> Row:
        like = self.rows[hub.LIKES[keys["like"]]] if keys.get("like") else _PLAIN
        given = {key: keys[key] for key in ("block", "needs", "parts") if keys.get(key) is not None}
        name, stands = keys["name"], keys.get("standing", True)
        return like._replace(key=canonical(name), title=name, stands=stands, **given)

    def row(self, key: str) -> Row:
        return self.rows[self.keys.index(key)]

    def title(self, key: str) -> str:
        return self.row(key).title or string.capwords(key.replace("_", " "))

    def users(self, resource: int) -> list[str]:
        return [row.key for row in self.rows if hub.RESOURCES[resource] in row.needs]

    def hosts(self, key: str) -> list[str]:
        """A facility and, if it is one of the HUB's rooms, those that are like it."""
        return [key, *(row.key for row in self.added if row.like == key != "farm")]

    def mask(self, keys: Iterable[str]) -> int:
        return hub.mask_of(keys, self.keys)

    def parts_by_kind(self, parts: Iterable[str]) -> list[int]:
        """For each kind of part, a bit mask of facilities, as in a `Parts` record."""
        split = [part.split(".") for part in parts]
        return [self.mask(key for key, each in split if each == kind) for kind in hub.PART_KINDS]

    def parts_in(self, by_kind: Sequence[int]) -> list[str]:
        places = ((divmod(number, hub.KINDS), part) for number, part in enumerate(self.places))
        return [part for (facility, kind), part in places if by_kind[kind] >> facility & 1]


def of_farm(farm: str, what: str) -> str:
    """The key of a farm's "greenhouses", "plants" or "seedlings"."""
    return what if farm == "farm" else f"{farm}.{what}"


def standing(facility: str) -> str:
    """The quantity that is 1 once a facility stands. Crews can aim for it like any other."""
    return f"{facility}.standing"


def quantities_of(row: Row) -> list[str]:
    """A facility's quantities: its productivity, a farm's greenhouses and plants, or none."""
    if row.like == "farm":
        return [of_farm(row.key, "greenhouses"), of_farm(row.key, "plants")]
    return [row.key] * (row.like in hub.MAKERS)
