"""The changes that `explain` tries: each price and reward of the expansion, 1 down and 1 up."""

from collections.abc import Iterator

from martians_sim.games.contest.levers import step_levers
from martians_sim.games.gaia_frontiers.scenario.model import Frontiers
from martians_sim.games.protocol import Lever

_KEYS = (
    *("colony_ship.cost.c", "colony_ship.cost.o", "colony_ship.supply"),
    *("colony.gain.vp", "colony.income.c", "colony.income.pw"),
    *("trade_ship.cost.c", "trade_ship.cost.o", "post.cost.c", "post.income.c"),
    *("trade.own_mine.reward.o", "trade.mine.unit.o", "trade.station.reward.c"),
    *("trade.lab.reward.k", "trade.academy.minimum", "trade.institute.reward.pw"),
    *("trade.colony.reward.vp", "trade.colony.unit.vp"),
)
# These change at every level of their track at once.
_COLUMNS = (("navigation", "range"), ("diplomacy", "cost"), ("diplomacy", "bonus"))
_STEPS = {-1: "lower", 1: "higher"}


def levers(spec: Frontiers) -> Iterator[Lever]:
    figures = spec.model_dump()
    for key in _KEYS:
        yield from step_levers(figures, key)
    for step, way in _STEPS.items():
        points = [max(0, each + step) for each in spec.colony.round_vp]
        if points != spec.colony.round_vp:
            key = "colony.round_vp"
            yield Lever(
                "rule", key, f"{key} from {spec.colony.round_vp} to {points}", {key: points}
            )
        for track, column in _COLUMNS:
            changes = {
                f"{track}.{level}.{column}": getattr(row, column) + step
                for level, row in enumerate(getattr(spec, track).levels)
                if getattr(row, column) + step >= 0
            }
            if changes:
                label = f"{track} {column} 1 {way} at every level"
                yield Lever("rule", f"{track}.{column}", label, changes)
