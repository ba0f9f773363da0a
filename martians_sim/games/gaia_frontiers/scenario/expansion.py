"""The expansion's value tables (GF-11 to GF-24), and the exchange rates for reports."""

from typing import Annotated, Any

from pydantic import BeforeValidator, Field

from martians_sim.files.schema import Figures, TomlTable, Whole, shown, usually
from martians_sim.games.gaia_frontiers.scenario.figures import Amount, Few, Gain, Price

_HIGHEST_RATE = 20


def _rate(value: Any) -> Any:
    is_number = isinstance(value, int | float) and not isinstance(value, bool)
    if not (is_number and 0 <= value <= _HIGHEST_RATE):
        raise ValueError(f"must be a number from 0 to {_HIGHEST_RATE}, not {shown(value)}.")
    return value


Rate = Annotated[float, Field(ge=0, le=_HIGHEST_RATE), BeforeValidator(_rate)]


class Ships(TomlTable):
    """The limit that both kinds of ship share (GF-11)."""

    per_hex: Annotated[int, Whole(1, 12)] = 3
    """The most ships on one hex, of all owners together."""


class ColonyShip(Figures):
    """The ship that founds a colony (GF-15)."""

    cost: Price = usually({"c": 4, "o": 3})
    supply: Few = 3
    """How many a player may build in a game."""


class Colony(Figures):
    """The building that a colony ship becomes (GF-17)."""

    gain: Gain = usually({"vp": 2})
    """What founding it gives at once."""
    income: Gain = usually({"c": 3, "pw": 3})
    """What each yields in a round."""
    round_vp: list[Amount] = Field(default=[3, 4, 5], min_length=1, max_length=12)
    """The further points in each round from the first, the second, and so on. The last repeats."""
    power: Few = 3
    """Its power value."""


class TradeShip(Figures):
    """The trade ship (GF-18). The Economy track limits their number."""

    cost: Price = usually({"c": 5, "o": 1})


class Terms(TomlTable):
    reward: Gain = usually({})
    """Gained once."""
    unit: Gain = usually({})
    """Gained for each bonus level."""


class AcademyTerms(Terms):
    """The reward is gained for each track on which the academy's owner is ahead."""

    minimum: Few = 2
    """The fewest times that the reward is gained."""


class Trade(Figures):
    """What each target gives (GF-20). All but `own_mine` are a rival's."""

    own_mine: Terms = usually({"reward": {"o": 1}})
    mine: Terms = usually({"unit": {"c": 1, "o": 1}})
    station: Terms = usually({"reward": {"c": 5}, "unit": {"c": 3, "pw": 1}})
    lab: Terms = usually({"reward": {"k": 2}, "unit": {"k": 1}})
    academy: AcademyTerms = usually({"reward": {"k": 1}, "unit": {"k": 1}})
    institute: Terms = usually({"reward": {"t": 1, "pw": 2}, "unit": {"pw": 4}})
    colony: Terms = usually({"reward": {"vp": 3}, "unit": {"vp": 2}})


class Post(Figures):
    """The customs post (GF-21, GF-22)."""

    cost: Price = usually({"c": 2})
    income: Gain = usually({"c": 2})
    supply: Few = 5
    power: Few = 1
    """Its power value, for its owner's charging only."""


class Tiles(Figures):
    """The two tech tiles that the expansion refers to (GF-17, GF-23)."""

    trade: Gain = usually({"c": 2})
    """What the trade tile pays after each trade with a rival's building."""
    big_power: Few = 4
    """The power value of institutes, academies and colonies with the big-building tile."""


class Exchange(TomlTable):
    """What each thing is worth in credits when a report adds them up. Play does not use it."""

    c: Rate = 1.0
    o: Rate = 3.0
    k: Rate = 4.0
    q: Rate = 4.0
    vp: Rate = 3.0
    t: Rate = 1.0
    pw: Rate = 1.0
    """The value of one power spent. A charge counts half, as two charges ready one token."""
