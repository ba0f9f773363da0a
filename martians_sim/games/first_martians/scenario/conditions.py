"""The models of the conditions that any entry can have."""

from typing import Annotated, Any

from pydantic import BeforeValidator, Field

from martians_sim.files.schema import NEWER, TomlTable
from martians_sim.games.first_martians.rules import limits, quantities
from martians_sim.games.first_martians.scenario.effects import Amount, offer_quantities
from martians_sim.games.first_martians.scenario.names import (
    Deeds,
    Facilities,
    Parts,
    TileNames,
    Upgrades,
    Working,
    flattened,
    quantity_key,
)
from martians_sim.words import canonical


def _offer_levels(schema: dict[str, Any]) -> None:
    schema["properties"] = dict.fromkeys(quantities.ONLY_TESTED, schema["additionalProperties"])
    offer_quantities(schema)


Levels = Annotated[
    dict[Annotated[str, quantity_key(*quantities.ONLY_TESTED)], Amount],
    BeforeValidator(flattened),
    Field(json_schema_extra=_offer_levels),
]


def flag(key: str, name: str) -> str:
    """The quantity that is 1 while something is "done", "installed" or "found"."""
    return f"{key}: {canonical(name)}"


class Conditions(TomlTable):
    """Conditions that must all hold."""

    at_least: Levels = {}
    """Quantities that must be this high or higher."""
    at_most: Levels = {}
    """Quantities that must be this low or lower."""
    working: Working = []
    """Parts that must be unbroken, and facilities that must be running."""
    repaired: Annotated[Facilities, NEWER] = []
    """Facilities that must be standing and running, with no part broken."""
    broken: Parts = []
    """Parts that must be broken."""
    done: Annotated[Deeds, NEWER] = []
    """Actions that must have succeeded, events that must have happened, and objectives met."""
    not_done: Annotated[Deeds, NEWER] = []
    """Actions, events and objectives of which none may be done."""
    installed: Annotated[Upgrades, NEWER] = []
    """Upgrades that must be installed."""
    found: Annotated[TileNames, NEWER] = []
    """Tiles that must lie face up on the map."""

    @property
    def has_conditions(self) -> bool:
        return any(getattr(self, key) for key in Conditions.model_fields)

    @property
    def lowest(self) -> dict[str, int]:
        """`at_least`, with the flags that must be 1."""
        named = {"done": self.done, "installed": self.installed, "found": self.found}
        return self.at_least | {flag(key, name): 1 for key in named for name in named[key]}

    @property
    def highest(self) -> dict[str, int]:
        """`at_most`, with the flags that must be 0."""
        return self.at_most | {flag("done", name): 0 for name in self.not_done}


class _WithText(TomlTable):
    text: str = ""
    """Flavour, shown in a replay."""


class Conditional(Conditions, _WithText):
    any_of: Annotated[list[Conditions], NEWER] = Field(default=[], max_length=limits.ALTERNATIVES)
    """Alternatives: at least one of these sets of conditions must hold too."""

    @property
    def has_conditions(self) -> bool:
        return super().has_conditions or bool(self.any_of)
