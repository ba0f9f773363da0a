"""The things that a campaign can carry (K4), by name.

A *thing* is a quantity, a flag, a facility's `broken`, `oxygen_tiles`, `energy_tiles` or
`seedlings`, or the map. One *word* of `campaign.carry` can stand for several.
"""

from collections.abc import Iterable

from martians_sim.games.first_martians.rules import hub, quantities
from martians_sim.games.first_martians.scenario.base import Base, of_farm, standing
from martians_sim.games.first_martians.scenario.model import Mission

MAP = "the map"
"""With a space, which no counter's name can have."""
BY_FACILITY = ("broken", "oxygen_tiles", "energy_tiles")
_GROUPS = ("wounds", *BY_FACILITY, "upgrades", "standing", "counters", "map", "done")
USUAL = (
    *(*quantities.RESERVES, *hub.FACILITIES[: hub.FARM], "greenhouses", "plants", "seedlings"),
    *("spare_parts", "seeds", "samples", *(word for word in _GROUPS if word != "done")),
)


def words_for(counters: Iterable[str], base: Base) -> list[str]:
    farms = (of_farm(farm, "seedlings") for farm in base.farms)
    return [*quantities.NAMES, *farms, *_GROUPS, *base.quantities, *counters]


def usual_words(base: Base) -> list[str]:
    """Those for all that K4 lists."""
    return [*USUAL, *base.quantities, *(of_farm(farm, "seedlings") for farm in base.farms[1:])]


def things_of(mission: Mission, words: Iterable[str] | None, union: Mission) -> set[str]:
    """Those of a mission's things that these words name. With no words, all that K4 lists."""
    base, groups = mission.base, dict[str, Iterable[str]]()
    farms = [of_farm(farm, "seedlings") for farm in base.farms]
    for word in BY_FACILITY:
        groups[word] = [f"{key}.{word}" for key in base.keys]
    for word, prefix in (("upgrades", "installed: "), ("done", "done: ")):
        groups[word] = [name for name in mission.flags if name.startswith(prefix)]
    groups |= {"standing": [standing(row.key) for row in base.added], "counters": mission.counters}
    # A mission that only counts its regions passes a drawn map on unchanged.
    groups["map"] = [MAP, "explored"] if bool(mission.map) == bool(union.map) else []
    groups["map_samples"] = [] if union.map else [MAP]
    if words is None:
        return {*base.quantities, *farms, *(t for word in USUAL for t in groups.get(word, [word]))}
    own = {*mission.quantity_names, *farms, "wounds"}
    return {
        thing
        for word in words
        for thing in (
            groups[word] if word in groups and word not in union.counters else own & {word}
        )
    }
