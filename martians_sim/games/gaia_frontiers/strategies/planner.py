"""The player behind `no-ships`, `colony`, `trade` and `mixed`.

It values every move in points, from the scenario's own prices and rewards. Ships compete with mines
and upgrades for the same resources, and are built only where they come out ahead.
"""

from collections.abc import Collection, Iterable, Iterator, Sequence
from functools import partial

from martians_sim.games.gaia_frontiers.rules import hexes, names, rounds, tiles
from martians_sim.games.gaia_frontiers.rules.goods import NOTHING, Goods, total
from martians_sim.games.gaia_frontiers.rules.hexes import Hex
from martians_sim.games.gaia_frontiers.rules.moves import Fly, Move, Pass
from martians_sim.games.gaia_frontiers.rules.names import COLONY_SHIP, TRADE_SHIP
from martians_sim.games.gaia_frontiers.rules.player import Player
from martians_sim.games.gaia_frontiers.rules.rulebook import Booster
from martians_sim.games.gaia_frontiers.rules.settling import steps_between
from martians_sim.games.gaia_frontiers.rules.state import State
from martians_sim.games.gaia_frontiers.strategies import builder, funding
from martians_sim.games.gaia_frontiers.strategies.colonist import Colonist
from martians_sim.games.gaia_frontiers.strategies.outlook import Option, Outlook
from martians_sim.games.gaia_frontiers.strategies.scholar import Prospects, Scholar
from martians_sim.games.gaia_frontiers.strategies.trader import Trader
from martians_sim.games.gaia_frontiers.strategies.worth import Worth

NEIGHBOUR = 1.5
"""For a first mine: a rival's near it, against 1 for a planet of the home type beside it."""
_ACTION_USED = 0.3
"""How often a booster's action finds a use."""
# With so many rounds to come, a first ship is built from what is left over, or before all else.
_FIRST_CALL, _LAST_CALL = 3, 2

Turn = list[Move]


class Planner:
    def __init__(self, state: State, player: Player, ships: Collection[str]) -> None:
        self._state, self._player, self._ships = state, player, ships
        self._worth = Worth(state, player)

    def first_mine(self, homes: Sequence[Hex]) -> Hex:
        return max(homes, key=self._promise)

    def _promise(self, home: Hex) -> float:
        """Planets that are near and cheap to settle, and rivals that make stations cheap."""
        state, player = self._state, self._player
        promise = 0.0
        for planet in hexes.each(hexes.around(home, 3) & state.area & ~state.space ^ 1 << home):
            kind, away = state.planets[planet], hexes.distance(home, planet)
            if planet in state.buildings:
                is_rival = state.buildings[planet][0] is not player
                promise += NEIGHBOUR * (is_rival and away <= state.book.near)
            elif kind != names.TRANSDIM:
                steps = steps_between(player.faction.home, kind) + (kind == names.GAIA) / 2
                promise += 1 / (away * (1 + steps) ** 2)
        return promise

    def booster(self) -> str | None:
        if self._state.round == self._state.book.rounds:
            return None
        best = max(rounds.free_boosters(self._state), key=self._booster_worth, default=None)
        return best.name if best else None

    def _booster_worth(self, booster: Booster) -> float:
        state, player = self._state, self._player
        ore = booster.steps * state.book.step_cost[player.levels[names.TERRAFORMING]]
        action = self._worth.of(Goods(o=ore, q=booster.reach // state.book.reach_per_q))
        points = tiles.passing_points(state, player, booster.passing)
        return self._worth.of(booster.income, state.round + 1) + _ACTION_USED * action + points

    def charges(self, power: int) -> bool:
        return self._worth.of(Goods(pw=power)) >= power - 1

    def turn(self) -> Sequence[Move]:
        """Colonies come first, as planets can be taken. Most trades wait for rivals to build."""
        state, player = self._state, self._player
        if self._worth.round != state.round:
            self._worth = Worth(state, player)
        self._worth.income = rounds.income(state, player)
        look = Outlook(state, player, self._worth)
        colonist = Colonist(look) if COLONY_SHIP in self._ships else None
        trader = Trader(look) if TRADE_SHIP in self._ships else None
        return (
            (colonist and self._best(colonist.settlements()))
            or self._first_ship(look, colonist or trader, _LAST_CALL)
            or self._research(look, colonist, trader)
            or (trader and self._trade_with_a_mine(trader))
            or self._purchase(look, colonist, trader)
            or (trader and self._trade(trader))
            or (colonist and self._voyage(colonist))
            or self._first_ship(look, colonist or trader, _FIRST_CALL)
            or self._pass()
        )

    def _best(
        self, options: Iterable[Option], kept: Goods = NOTHING, per_cost: bool = False
    ) -> Turn | None:
        """The best that can be paid for and leave what is `kept`, after its free actions."""
        best, best_rank = None, 0.0
        for gain, cost, move in options:
            if gain > 0 and (funds := self._funds(cost, kept)):
                rank = (gain - funds.loss) / (1 + self._worth.cost(cost) if per_cost else 1)
                if rank > best_rank:
                    best, best_rank = [*funds.moves, move], rank
        return best

    def _funds(self, cost: Goods, kept: Goods = NOTHING) -> funding.Funds | None:
        return funding.raise_funds(self._state.book, self._player, self._worth, cost, kept)

    def _first_ship(self, look: Outlook, pilot: Colonist | Trader | None, call: int) -> Turn | None:
        """A strategy that is named for a ship builds one, whatever it expects of it."""
        if pilot is None or len(self._ships) > 1 or self._player.accounts:
            return None
        if look.last - look.round > call:
            return None
        for _, cost, move in pilot.launches():
            if funds := self._funds(cost):
                return [*funds.moves, move]
        return None

    def _research(
        self, look: Outlook, colonist: Colonist | None, trader: Trader | None
    ) -> Turn | None:
        if not self._funds(look.book.research_cost):
            return None
        settling: list[Prospects] = [partial(builder.mine_prospects, look)]
        settling += [colonist.prospects] if colonist else []
        trading: list[Prospects] = [trader.prospects] if trader else []
        prospects = {
            names.TERRAFORMING: settling,
            names.NAVIGATION: settling + trading,
            names.ECONOMY: trading,
            names.DIPLOMACY: trading,
        }
        return self._best(Scholar(look, prospects).options())

    def _purchase(
        self, look: Outlook, colonist: Colonist | None, trader: Trader | None
    ) -> Turn | None:
        def options() -> Iterator[Option]:
            yield from builder.mines(look, colonist.claimed if colonist else 0)
            yield from builder.upgrades(look)
            if trader and self._funds(look.book.ship_costs[TRADE_SHIP]):
                yield from trader.launches()
            if colonist and self._funds(look.book.ship_costs[COLONY_SHIP]):
                yield from colonist.launches()

        kept = total([NOTHING, *(pilot.reserve() for pilot in (colonist, trader) if pilot)])
        return self._best(options(), kept, per_cost=True)

    def _trade(self, trader: Trader) -> Turn | None:
        for ship in self._player.fleet(TRADE_SHIP):
            turn = self._best(trader.flights(ship)) if ship.can_move(self._state.round) else None
            if turn and turn != [Fly(TRADE_SHIP, ship.place, ship.place)]:  # waiting takes no move
                return turn
        return None

    def _trade_with_a_mine(self, trader: Trader) -> Turn | None:
        """Such a trade cannot wait, as the mine may be upgraded."""
        turn = self._trade(trader)
        target = turn[-1].target if turn and isinstance(turn[-1], Fly) else None
        is_mine = target is not None and self._state.buildings[target][1] == names.MINE
        return turn if is_mine else None

    def _voyage(self, colonist: Colonist) -> Turn | None:
        move = next(colonist.voyages(), None)
        return [move] if move else None

    def _pass(self) -> Turn:
        book, worth = self._state.book, self._worth
        return [
            *funding.before_passing(book, self._player, worth, worth.income),
            Pass(self.booster()),
        ]
