"""What a player can do, and what the rules answer."""

from collections.abc import Callable
from dataclasses import dataclass

from martians_sim.games.gaia_frontiers.rules.goods import Goods
from martians_sim.games.gaia_frontiers.rules.hexes import Hex

Deed = Callable[[], None]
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
    """Its kind. It may go unsaid if the move has no target and only one kind is there."""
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
    """To an offer of power."""

    charges: bool


# The inputs of GF-10: what a recorded game did outside these rules.


@dataclass(slots=True)
class OtherAction:
    words: str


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
Windfall = TakeTile | FreeLevel | Adjust
"""These may come at any time."""
Move = MainAction | FreeAction | Windfall | Answer
