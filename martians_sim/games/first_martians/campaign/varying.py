"""Changing at random what practice campaigns carry, to show a group what each thing does."""

import numpy as np

from martians_sim.games.first_martians.campaign.series import Carried, Series
from martians_sim.games.first_martians.crews.imagining import random_bits
from martians_sim.games.first_martians.rules import hub

_FLIPS, _MOST_FLIPPED = 1.5, 0.4  # in a game: of things that are there or not; and of any one
_STEPS = np.array([-1, 0, 0, 1])
_WIDEST = 12  # levels: a thing with more moves in steps of 2, and a counter by a quarter of its top


def vary(series: Series, mission: int, carried: Carried, seed: int) -> list[str]:
    """Vary the figures that can have been changed by this mission's end, and return their names."""
    outline, union, column = series.outline, series.union, carried.games.column
    had = outline.entered.union(*outline.things[: mission + 1])
    names = [name for name, things in outline.figures.items() if things & had]
    if outline.union.map and "explored" in names:  # no tile is laid by changing the count
        names.remove("explored")
    names += [name for name in outline.tested if name not in names]
    flags, bounds = [*filter(outline.is_yes_or_no, names)], outline.union.bounds()
    chance = min(_MOST_FLIPPED, _FLIPS / max(1, len(flags)))
    draws = random_bits(seed, len(names) * len(carried)).reshape(len(names), -1)
    for name, drawn in zip(names, draws, strict=True):
        first, (low, high) = union.numbers[name], bounds[name]
        if name == "broken_parts":
            parts = np.array([*map(union.base.places.index, union.base.parts)])
            facility, kind = np.divmod(parts[(drawn >> 2) % len(parts)], hub.KINDS)
            column("broken")["of_kind"][np.arange(len(drawn)), kind] ^= (drawn & 1) << facility
        elif name == "shutdown_tiles":
            users = np.array([*map(union.base.keys.index, union.base.users(hub.ENERGY))])
            column("tiles")[:, hub.ENERGY] ^= (drawn % 4 == 0) << users[(drawn >> 2) % len(users)]
        elif name in flags:
            column("quantities")[:, first] ^= drawn % 1000 < 1000 * chance
        else:
            seats = union.mission.astronauts if name in union.personal else 1
            size = (
                max(1, high // 4) if name in union.mission.counters else 1 + (high - low > _WIDEST)
            )
            levels = column("quantities")[:, first : first + seats]
            steps = _STEPS[drawn % len(_STEPS), None] * (size if seats == 1 else 1)
            levels[:] = np.clip(levels + steps, low, high)
    series.stand(carried.games)
    return names
