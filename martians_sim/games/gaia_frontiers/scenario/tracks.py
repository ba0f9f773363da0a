"""The research tracks, level by level (GF-5, GF-6, GF-9, GF-14, GF-25, GF-26)."""

from collections.abc import Sequence
from typing import Any, Generic, TypeVar

from pydantic import Field

from martians_sim.files.schema import Figures, usually
from martians_sim.games.gaia_frontiers.scenario.figures import Amount, Few, Gain


class Level(Figures):
    gain: Gain = usually({})
    """What entering the level gives, once."""
    income: Gain = usually({})
    """What it yields in each round. Lower levels add nothing."""


class TerraformingLevel(Level):
    step_cost: Amount
    """Ore for each step."""


class NavigationLevel(Level):
    reach: Few
    """In hexes, for a mine."""
    range: Few
    """In steps, for a ship."""


class EconomyLevel(Level):
    ships: Few
    """The most trade ships."""


class DiplomacyLevel(Level):
    bonus: Few
    """How many units a trade adds to its reward."""
    cost: Amount
    """The power that a trade costs."""


L = TypeVar("L", bound=Level)


class Track(Figures, Generic[L]):
    """Keyed by level, so that `diplomacy.2.cost` is the cost at Diplomacy 2."""

    level_0: L = Field(alias="0")
    level_1: L = Field(alias="1")
    level_2: L = Field(alias="2")
    level_3: L = Field(alias="3")
    level_4: L = Field(alias="4")
    level_5: L = Field(alias="5")

    @property
    def levels(self) -> list[L]:
        return [level for _, level in self]


def _track(
    gain: dict[int, dict[str, int]] | None = None,
    income: Sequence[dict[str, int]] = ({},) * 6,
    **columns: Sequence[int],
) -> dict[str, Any]:
    rows: dict[str, Any] = {}
    for level, goods in enumerate(income):
        charge = {"pw": 3} if level == 3 else {}
        rows[str(level)] = {"gain": (gain or {}).get(level, {}) | charge, "income": goods}
        rows[str(level)] |= {key: column[level] for key, column in columns.items()}
    return rows


TERRAFORMING = _track({1: {"o": 2}, 4: {"o": 2}}, step_cost=(3, 3, 2, 1, 1, 1))
NAVIGATION = _track({1: {"q": 1}, 3: {"q": 1}}, reach=(1, 1, 2, 2, 3, 4), range=(2, 2, 3, 3, 4, 6))
INTELLIGENCE = _track({level: {"q": q} for level, q in enumerate((1, 1, 2, 2, 4), 1)})
GAIA = _track()
ECONOMY = _track(
    {5: {"c": 6, "o": 3, "pw": 6}},
    (
        {},
        {"c": 2},
        {"c": 2, "o": 1, "pw": 1},
        {"c": 3, "o": 1, "pw": 1},
        {"c": 4, "o": 2, "pw": 2},
        {},
    ),
    ships=(1, 2, 2, 3, 3, 3),
)
SCIENCE = _track({5: {"k": 9}}, [{"k": k} for k in (0, 1, 2, 3, 4, 0)])
DIPLOMACY = _track(
    income=[{"pw": power} for power in (0, 1, 2, 3, 4, 6)],
    bonus=(0, 0, 1, 1, 2, 3),
    cost=(3, 2, 2, 1, 1, 0),
)
