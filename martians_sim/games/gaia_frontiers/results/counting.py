"""From a finished game to the whole numbers that add up over a batch."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from operator import mul
from typing import Any, NamedTuple

from martians_sim.games.contest.deal import Deal
from martians_sim.games.gaia_frontiers.rules import hexes, names
from martians_sim.games.gaia_frontiers.rules.goods import UNITS, Goods
from martians_sim.games.gaia_frontiers.rules.player import Account, Player
from martians_sim.games.gaia_frontiers.rules.scoring import final_scoring
from martians_sim.games.gaia_frontiers.rules.state import State
from martians_sim.games.gaia_frontiers.scenario.expansion import Exchange
from martians_sim.games.gaia_frontiers.strategies import STRATEGIES

SCALE = 12
"""Means over up to four seats, and values in credits, are counted in twelfths."""
INCOME_MEASURES = (*UNITS, "worth", "with_trade")
DOINGS = ("colony_ships", "colonies", "trade_ships", "trades", "posts", "points")
POST = "customs post"
PIECES = (*names.BUILDINGS, *names.SHIPS, POST)


class Rates:
    """Goods in credits, at the scenario's rates of exchange."""

    def __init__(self, exchange: Exchange) -> None:
        self._paid = [getattr(exchange, unit) for unit in UNITS]
        self._gained = [*self._paid[:-1], exchange.pw / 2]

    def gained(self, goods: Goods) -> float:
        return float(sum(map(mul, goods, self._gained)))

    def paid(self, goods: Goods) -> float:
        return float(sum(map(mul, goods, self._paid)))


class Payback(NamedTuple):
    built: int
    round: int | None
    """The first by whose end the ship had brought in all that it ever cost."""
    net: float


def payback(account: Account, rates: Rates) -> Payback:
    cost = sum(rates.paid(goods) for _, goods in account.paid)
    returned, number = 0.0, None if cost else account.built
    for when, goods in account.received:
        returned += rates.gained(goods)
        if number is None and returned >= cost - 1e-9:
            number = when
    return Payback(account.built, number, returned - cost)


def figures(state: State) -> dict[str, int]:
    """For all players together."""
    players = state.players
    built = [account.ship for player in players for account in player.accounts]
    return {
        "colony_ships": built.count(names.COLONY_SHIP),
        "trade_ships": built.count(names.TRADE_SHIP),
        "colonies": sum(len(player.colonies) for player in players),
        "trades": sum(player.traded.bit_count() for player in players),
        "posts": sum(len(player.posts) for player in players),
        "planets_settled": len(state.buildings),
        "research_levels": sum(sum(player.levels.values()) for player in players),
    }


def counts(state: State, deal: Deal, exchange: Exchange) -> dict[str, Any]:
    rates = Rates(exchange)
    seats: dict[str, list[Player]] = defaultdict(list)
    for strategy, player in zip(deal.strategies, state.players, strict=True):
        seats[strategy].append(player)
    found: dict[str, Any] = {}
    for strategy, players in seats.items():
        found[f"income/{strategy}"] = _income(players, rates)
        found[f"doings/{strategy}"] = _doings(state, players)
    for kind in names.SHIPS:
        accounts = (a for player in state.players for a in player.accounts if a.ship == kind)
        if ships := [payback(account, rates) for account in accounts]:
            found |= _paybacks(kind, ships, state.round)
    return found | _specimen(state, deal.strategies) if deal.is_specimen else found


def _means(rows: Sequence[Sequence[float]]) -> list[tuple[int, int, int]]:
    """The seats of a game give one figure, their mean: as a game, a sum and a square."""
    means = [round(SCALE * sum(column) / len(rows)) for column in zip(*rows, strict=True)]
    return [(1, mean, mean * mean) for mean in means]


def _income(players: list[Player], rates: Rates) -> list[list[tuple[int, int, int]]]:
    """By round, then by `INCOME_MEASURES`."""

    def measures(player: Player, number: int) -> tuple[float, ...]:
        worth = rates.gained(income := player.incomes[number - 1])
        trade = sum(rates.gained(goods) for when, goods in player.takings if when == number)
        return *income, worth, worth + trade

    numbers = range(1, len(players[0].incomes) + 1)
    return [_means([measures(player, number) for player in players]) for number in numbers]


def _doings(state: State, players: list[Player]) -> list[tuple[int, int, int]]:
    def row(player: Player) -> tuple[int, ...]:
        colony_ships = sum(account.ship == names.COLONY_SHIP for account in player.accounts)
        trade_ships, trades = len(player.accounts) - colony_ships, player.traded.bit_count()
        points = player.vp + sum(line.points for line in final_scoring(state, player))
        return colony_ships, len(player.colonies), trade_ships, trades, len(player.posts), points

    return _means([row(player) for player in players])


def _ratio(amount: int, ships: int) -> tuple[int, ...]:
    """One game's part in the sums that `ratios.Sums` names."""
    return 1, amount, ships, amount * amount, amount * ships, ships * ships


def _paybacks(kind: str, ships: list[Payback], last: int) -> dict[str, Any]:
    """For all ships, as round 0, and for those built in each round."""
    found: dict[str, Any] = {}
    for built in sorted({0, *(ship.built for ship in ships)}):
        group = [ship for ship in ships if built in (0, ship.built)]
        dates = [ship.round for ship in group if ship.round]
        found[f"paid/{kind}/{built}"] = [
            _ratio(sum(date <= number for date in dates), len(group))
            for number in range(1, last + 1)
        ]
        net = round(SCALE * sum(ship.net for ship in group))
        found[f"net/{kind}/{built}"] = _ratio(net, len(group))
    return found


def _specimen(state: State, strategies: Sequence[str]) -> dict[str, Any]:
    """The map at the game's end. A hex without a planet has the type -1."""
    types = {planet: names.PLANET_TYPES.index(kind) for planet, kind in state.planets.items()}
    return {
        "map/hexes": [(*hexes.coordinates(h), types.get(h, -1)) for h in hexes.each(state.area)],
        "map/pieces": list(_pieces(state)),
        "map/seats": [
            (list(STRATEGIES).index(strategy), names.HOME_TYPES.index(player.faction.home))
            for strategy, player in zip(strategies, state.players, strict=True)
        ],
    }


def _pieces(state: State) -> Iterator[tuple[int, ...]]:
    for seat, player in enumerate(state.players):
        places = [(site, building) for building, sites in player.sites.items() for site in sites]
        places += [(ship.place, ship.kind) for ship in player.ships]
        places += [(planet, POST) for planet in player.posts]
        for place, piece in places:
            yield *hexes.coordinates(place), seat, PIECES.index(piece)
