"""The moves that a player can make, and the results of checking one."""

from collections.abc import Callable
from dataclasses import dataclass

from martians_sim.games.gaia_frontiers.rules.goods import Goods
from martians_sim.games.gaia_frontiers.rules.hexes import Hex

Effect = Callable[[], None]
"""Carries out a move that has been checked."""


class Illegal(Exception):  # noqa: N818  (the game's word)
    def __init__(self, rule: int, cause: str) -> None:
        super().__init__(f"{cause} [GF-{rule}]")


@dataclass(slots=True)
class BuildMine:
    planet: Hex
    aid: str | None = None


@dataclass(slots=True)
class Upgrade:
    building: str
    planet: Hex


@dataclass(slots=True)
class Research:
    track: str


@dataclass(slots=True)
class Launch:
    ship: str
    place: Hex


@dataclass(slots=True)
class Fly:
    ship: str | None
    """The kind of ship. It may be None if there is no target and only one kind is on `start`."""
    start: Hex
    end: Hex
    target: Hex | None = None
    """The planet to colonize or trade with."""
    aid: str | None = None


@dataclass(slots=True)
class Pass:
    booster: str | None = None


@dataclass(slots=True)
class Convert:
    paid: str
    gained: str
    count: int
    """How many are gained."""


@dataclass(slots=True)
class Burn:
    count: int


@dataclass(slots=True)
class Answer:
    """A rival's reply to an offer of power (GF-8)."""

    charges: bool


# Moves that only a record makes, because their rules are not modelled (GF-10).


@dataclass(slots=True)
class OtherAction:
    pass


@dataclass(slots=True)
class PlaceFormer:
    planet: Hex


@dataclass(slots=True)
class PlaceSpaceStation:
    place: Hex


@dataclass(slots=True)
class FormFederation:
    pass


@dataclass(slots=True)
class TakeTile:
    tile: str


@dataclass(slots=True)
class FreeLevel:
    track: str


@dataclass(slots=True)
class Adjust:
    paid: Goods
    gained: Goods


MainAction = (
    BuildMine
    | Upgrade
    | Research
    | Launch
    | Fly
    | Pass
    | OtherAction
    | PlaceFormer
    | PlaceSpaceStation
    | FormFederation
)
FreeAction = Convert | Burn
AnyTimeMove = TakeTile | FreeLevel | Adjust
"""Moves that may be recorded at any time, even out of turn."""
Move = MainAction | FreeAction | AnyTimeMove | Answer
