"""The number ranges, prices and gains that the value tables share."""

from typing import Annotated

from martians_sim.files.schema import TomlTable, Whole
from martians_sim.games.gaia_frontiers.rules.goods import Goods

Amount = Annotated[int, Whole(0, 99)]
Positive = Annotated[int, Whole(1, 99)]
Few = Annotated[int, Whole(0, 12)]


class Price(TomlTable):
    """What is paid."""

    c: Amount = 0
    """Credits."""
    o: Amount = 0
    """Ore."""
    k: Amount = 0
    """Knowledge."""
    q: Amount = 0
    """QIC."""

    @property
    def goods(self) -> Goods:
        return Goods(**dict(self))


class Gain(Price):
    """What is gained."""

    vp: Amount = 0
    """Victory points."""
    t: Amount = 0
    """New power tokens."""
    pw: Amount = 0
    """Power to charge."""
