"""Reduces a finished game to integers that can be summed over a batch."""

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
"""Fractions are stored as integer twelfths, which is exact for means of 2, 3 or 4 seats."""
INCOME_MEASURES = (*UNITS, "worth", "with_trade")
FLEET_STATS = ("colony_ships", "colonies", "trade_ships", "trades", "posts", "points")
POST = "customs post"
PIECES = (*names.BUILDINGS, *names.SHIPS, POST)


class Rates:
    """Values goods in credits, at the scenario's `exchange` rates."""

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
    """The first round by whose end the ship's returns cover its lifetime costs, if any."""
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
    """This game's extra columns in the table of games, summed over all players."""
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
    for strategy, players in seats.items():  # saved runs store these keys
        found[f"income/{strategy}"] = _income(players, rates)
        found[f"doings/{strategy}"] = _fleet_means(state, players)
    for kind in names.SHIPS:
        accounts = (a for player in state.players for a in player.accounts if a.ship == kind)
        if ships := [payback(account, rates) for account in accounts]:
            found |= _paybacks(kind, ships, state.round)
    return found | _final_map(state, deal.strategies) if deal.is_first_game else found


def _moments(rows: Sequence[Sequence[float]]) -> list[tuple[int, int, int]]:
    """Each column's (1, mean, mean²). Seats are averaged because they are not independent."""
    means = [round(SCALE * sum(column) / len(rows)) for column in zip(*rows, strict=True)]
    return [(1, mean, mean * mean) for mean in means]


def _income(players: list[Player], rates: Rates) -> list[list[tuple[int, int, int]]]:
    """Income statistics, indexed by round and then by `INCOME_MEASURES`."""

    def measures(player: Player, number: int) -> tuple[float, ...]:
        worth = rates.gained(income := player.incomes[number - 1])
        trade = sum(rates.gained(goods) for when, goods in player.trade_rewards if when == number)
        return *income, worth, worth + trade

    numbers = range(1, len(players[0].incomes) + 1)
    return [_moments([measures(player, number) for player in players]) for number in numbers]


def _fleet_means(state: State, players: list[Player]) -> list[tuple[int, int, int]]:
    def row(player: Player) -> tuple[int, ...]:
        colony_ships = sum(account.ship == names.COLONY_SHIP for account in player.accounts)
        trade_ships, trades = len(player.accounts) - colony_ships, player.traded.bit_count()
        points = player.vp + sum(line.points for line in final_scoring(state, player))
        return colony_ships, len(player.colonies), trade_ships, trades, len(player.posts), points

    return _moments([row(player) for player in players])


def _ratio(amount: int, ships: int) -> tuple[int, ...]:
    """One game's contribution to `ratios.Sums`."""
    return 1, amount, ships, amount * amount, amount * ships, ships * ships


def _paybacks(kind: str, ships: list[Payback], last: int) -> dict[str, Any]:
    """Payback sums for the ships built in each round, and for all ships under round 0."""
    found: dict[str, Any] = {}
    for built in sorted({0, *(ship.built for ship in ships)}):
        group = [ship for ship in ships if built in (0, ship.built)]
        rounds = [ship.round for ship in group if ship.round]
        found[f"paid/{kind}/{built}"] = [
            _ratio(sum(paid_in <= number for paid_in in rounds), len(group))
            for number in range(1, last + 1)
        ]
        net = round(SCALE * sum(ship.net for ship in group))
        found[f"net/{kind}/{built}"] = _ratio(net, len(group))
    return found


def _final_map(state: State, strategies: Sequence[str]) -> dict[str, Any]:
    """The final map, encoded as integers. A hex without a planet has the type -1."""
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
