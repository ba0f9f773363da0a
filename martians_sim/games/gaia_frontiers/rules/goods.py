"""Amounts of everything that can be gained or paid."""

from collections.abc import Iterable
from typing import NamedTuple


class Goods(NamedTuple):
    c: int = 0
    o: int = 0
    k: int = 0
    q: int = 0
    vp: int = 0
    t: int = 0
    """New power tokens."""
    pw: int = 0
    """Power: charged if gained, spent if paid."""

    def plus(self, other: "Goods", times: int = 1) -> "Goods":
        c, o, k, q, vp, t, pw = self
        return Goods(
            c + other.c * times,
            o + other.o * times,
            k + other.k * times,
            q + other.q * times,
            vp + other.vp * times,
            t + other.t * times,
            pw + other.pw * times,
        )

    def __str__(self) -> str:
        parts = (f"{amount}{unit}" for amount, unit in zip(self, UNITS, strict=True) if amount)
        return " ".join(parts) or "nothing"


class Receipt(NamedTuple):
    """What was due and what was received, after caps and full bowls (GF-1, GF-2)."""

    due: Goods
    received: Goods

    def __str__(self) -> str:
        lost = self.due.plus(self.received, -1)
        return f"{self.due}, of which {lost} is lost" if any(lost) else str(self.received)


UNITS = Goods._fields
NOTHING = Goods()


def total(amounts: Iterable[Goods]) -> Goods:
    return Goods(*map(sum, zip(*amounts, strict=True)))
