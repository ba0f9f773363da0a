"""One player's board: resources, power, points and pieces."""

from dataclasses import dataclass, field
from enum import StrEnum

from martians_sim.games.gaia_frontiers.rules.goods import Goods, Receipt
from martians_sim.games.gaia_frontiers.rules.hexes import Hex, Region
from martians_sim.games.gaia_frontiers.rules.moves import Illegal
from martians_sim.games.gaia_frontiers.rules.names import BUILDINGS, TRACKS
from martians_sim.games.gaia_frontiers.rules.rulebook import Booster, Faction


class Source(StrEnum):
    """Where points come from during the game."""

    START = "Start"
    COLONIES = "Colonies founded"
    COLONY_INCOME = "Colony income"
    TRADE = "Trade"
    CHARGING = "Charging"
    ROUND_TILES = "Round tiles"
    BOOSTERS = "Boosters"
    OTHER = "Buildings and other"


@dataclass(slots=True)
class Account:
    """A ship's costs and returns as (round, goods), including those of its colony or posts."""

    ship: str
    built: int
    paid: list[tuple[int, Goods]] = field(default_factory=list)
    received: list[tuple[int, Goods]] = field(default_factory=list)


@dataclass(slots=True, eq=False)
class Ship:
    kind: str
    place: Hex
    account: Account
    moved: int = 0
    """The last round in which it moved."""

    def can_move(self, round_: int) -> bool:
        return self.account.built < round_ and self.moved < round_


class Player:
    def __init__(self, name: str, faction: Faction, caps: Goods) -> None:
        self.name = name
        self.faction = faction
        self._caps = caps
        self.c, self.o, self.k, self.q, self.vp, *_ = faction.stock
        self.bowls = list(faction.bowls)
        self.points = dict.fromkeys(Source, 0) | {Source.START: self.vp}
        self.levels = dict.fromkeys(TRACKS, 0) | dict(faction.levels)
        self.tiles = list(faction.tiles)
        self.federations = faction.federations
        self.booster: Booster | None = None
        self.has_used_booster = False

        self.sites: dict[str, list[Hex]] = {building: [] for building in BUILDINGS}
        self.colonized: Region = 0
        self.space_stations: Region = 0
        self.formers: Region = 0
        self.spare_formers = 0
        self.ships: list[Ship] = []
        self.traded: Region = 0
        # Each colony and post pays into the account of the ship that made it.
        self.colonies: list[Account] = []
        self.posts: dict[Hex, Account] = {}
        self.accounts: list[Account] = []
        self.incomes: list[Goods] = []
        """The income that was due in each round, before caps."""
        self.trade_rewards: list[tuple[int, Goods]] = []
        """The reward of each trade, with its round."""

    @property
    def bases(self) -> Region:
        """The hexes from which reach is counted and ships are built (GF-6, GF-12, GF-22)."""
        return self.colonized | self.space_stations

    @property
    def room_for_power(self) -> int:
        return 2 * self.bowls[0] + self.bowls[1]

    @property
    def stock(self) -> Goods:
        """Everything that the player could pay now."""
        return Goods(self.c, self.o, self.k, self.q, self.vp, sum(self.bowls), self.bowls[2])

    def fleet(self, kind: str) -> list[Ship]:
        return [ship for ship in self.ships if ship.kind == kind]

    def gain(self, goods: Goods, source: Source = Source.OTHER) -> Goods:
        """Add the goods, and return what caps and full bowls let in (GF-1, GF-2)."""
        caps = self._caps
        c = min(goods.c, caps.c - self.c)
        o = min(goods.o, caps.o - self.o)
        k = min(goods.k, caps.k - self.k)
        self.c += c
        self.o += o
        self.k += k
        self.q += goods.q
        self.score(goods.vp, source)
        self.bowls[0] += goods.t  # before the charge (GF-24)
        return Goods(c, o, k, goods.q, goods.vp, goods.t, self.charge(goods.pw))

    def receive(self, goods: Goods, source: Source = Source.OTHER) -> Receipt:
        return Receipt(goods, self.gain(goods, source))

    def score(self, points: int, source: Source) -> None:
        self.vp += points
        self.points[source] += points

    def charge(self, power: int) -> int:
        bowls = self.bowls
        first = min(power, bowls[0])
        second = min(power - first, bowls[1] + first)
        bowls[0] -= first
        bowls[1] += first - second
        bowls[2] += second
        return first + second

    def must_afford(self, cost: Goods, what: str, rule: int) -> None:
        stock = self.stock
        if any(map(int.__gt__, cost, stock)):
            short = Goods(*(max(0, due - held) for due, held in zip(cost, stock, strict=True)))
            raise Illegal(rule, f"{what} costs {cost}, and {self.name} is {short} short.")

    def pay(self, cost: Goods) -> None:
        self.c -= cost.c
        self.o -= cost.o
        self.k -= cost.k
        self.q -= cost.q
        self.bowls[2] -= cost.pw
        self.bowls[0] += cost.pw
