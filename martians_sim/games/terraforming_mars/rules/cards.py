"""Cards as the simulator uses them (TM-29 to TM-32)."""

from collections.abc import Iterable
from dataclasses import dataclass
from typing import NamedTuple

VERBS = 11
STOCK, PRODUCE, HOLD, GIVE, RATING, CUT, REMOVE, SEIZE, RAISE, PLACE, DRAW = range(VERBS)
"""What a step does, in order of resolution.

STOCK, PRODUCE and RATING change the player's resources, production and TR. HOLD changes the
resources on the card itself, and GIVE adds to another of the player's cards. CUT, REMOVE and SEIZE
attack production, resources, and resources on cards.
"""


class Step(NamedTuple):
    verb: int
    what: int
    """The resource, parameter or tile, if the verb needs one."""
    amount: int
    site: str = ""


Steps = tuple[Step, ...]


def in_order(steps: Iterable[Step]) -> Steps:
    """Merge steps of the same kind, and put every cost before any benefit (TM-18)."""
    totals: dict[tuple[bool, int, int, str], int] = {}
    for verb, what, amount, site in steps:
        key = amount > 0, verb, what, site
        totals[key] = totals.get(key, 0) + amount
    return tuple(
        Step(verb, what, amount, site)
        for (_, verb, what, site), amount in sorted(totals.items())
        if amount
    )


@dataclass(frozen=True, slots=True)
class Per:
    """Steps that are taken once for every so many tags or tiles."""

    thing: int
    every: int
    anyone: bool
    steps: Steps


@dataclass(frozen=True, slots=True)
class Effect:
    options: tuple[Steps, ...] = ((),)
    """The player takes exactly one option. Each includes the steps common to all of them."""
    per: Per | None = None


@dataclass(frozen=True, slots=True)
class Trigger:
    things: tuple[int, ...]
    anyone: bool
    effect: Effect


@dataclass(frozen=True, slots=True)
class Requirements:
    floors: tuple[tuple[int, int], ...] = ()
    """Pairs of a parameter and its lowest allowed level."""
    ceilings: tuple[tuple[int, int], ...] = ()
    things: tuple[tuple[int, int], ...] = ()
    anyone: bool = False
    production: tuple[tuple[int, int], ...] = ()


@dataclass(frozen=True, slots=True, eq=False)
class Card:
    """One physical card: a project, a prelude or a corporation."""

    name: str
    kind: str
    """A project's colour, "prelude" or "corporation"."""
    copy: int = 1
    cost: int = 0
    start_mc: int = 0
    tags: tuple[int, ...] = ()
    requires: Requirements | None = None
    effect: Effect = Effect()
    action: Effect | None = None
    trigger: Trigger | None = None
    holds: int | None = None
    discount: int = 0
    discount_tag: int | None = None
    steel_worth: int = 0
    titanium_worth: int = 0
    vp: int = 0
    vp_per_resources: int = 0
    vp_per_tag: int | None = None

    def __str__(self) -> str:
        return f'"{self.name}"'

    def label(self) -> bytes:
        """The key that decides the card's place in a shuffled deck."""
        return f"{self.name} {self.copy}".encode(errors="replace")
