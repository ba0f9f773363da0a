"""The player behind `no-ships`, `colony`, `trade` and `mixed`.

It values every move in points, from the scenario's own prices and rewards. Ships compete with mines
and upgrades for the same resources, and are built only where they come out ahead.
"""

from collections.abc import Collection, Iterable, Iterator, Sequence
from functools import partial

from martians_sim.games.gaia_frontiers.rules import hexes, names, rounds, tiles
from martians_sim.games.gaia_frontiers.rules.goods import NOTHING, Goods
from martians_sim.games.gaia_frontiers.rules.hexes import Hex
from martians_sim.games.gaia_frontiers.rules.moves import Fly, Move, Pass
from martians_sim.games.gaia_frontiers.rules.names import COLONY_SHIP, TRADE_SHIP
from martians_sim.games.gaia_frontiers.rules.player import Player
from martians_sim.games.gaia_frontiers.rules.rulebook import Booster
from martians_sim.games.gaia_frontiers.rules.settling import steps_between
from martians_sim.games.gaia_frontiers.rules.state import State
from martians_sim.games.gaia_frontiers.strategies import builder, funding
from martians_sim.games.gaia_frontiers.strategies.colonist import Colonist
from martians_sim.games.gaia_frontiers.strategies.researcher import Prospects, Researcher
from martians_sim.games.gaia_frontiers.strategies.trader import Richness, Trader
from martians_sim.games.gaia_frontiers.strategies.turn_view import Option, TurnView
from martians_sim.games.gaia_frontiers.strategies.weights import Weights
from martians_sim.games.gaia_frontiers.strategies.worth import Worth

# The rounds left at which a first ship is built from leftovers, and at which it takes priority.
_SPARE_SHIP, _URGENT_SHIP = 3, 2
_CLOSE_HEXES, _SHIP_HEXES = 3, 4
"""How far from a starting site planets count for mines and trade, and for colonies."""

Turn = list[Move]


class Planner:
    def __init__(
        self, state: State, player: Player, ships: Collection[str], weights: Weights
    ) -> None:
        self._state, self._player, self._ships, self._weights = state, player, ships, weights
        self._rich, self._rich_round = Richness(), -1
        self._look()

    def _look(self) -> TurnView:
        """Value resources afresh, and trades once a round."""
        state, player = self._state, self._player
        self._worth = Worth(state, player, self._weights)
        view = TurnView(state, player, self._worth)
        if TRADE_SHIP in self._ships and self._rich_round != state.round:
            self._rich, self._rich_round = Richness.of(view), state.round
        return view

    def first_mine(self, homes: Sequence[Hex]) -> Hex:
        return max(homes, key=self._site_value)

    def _site_value(self, home: Hex) -> float:
        """Rate a starting site by the cheap planets nearby, and rivals that cheapen stations."""
        state, player, weights = self._state, self._player, self._weights
        value, by_ship = 0.0, weights.site_colony * (COLONY_SHIP in self._ships)
        nearby = hexes.around(home, _SHIP_HEXES) & state.area & ~state.space ^ 1 << home
        for planet in hexes.each(nearby):
            kind, away = state.planets[planet], hexes.distance(home, planet)
            is_close = away <= _CLOSE_HEXES
            if planet not in state.buildings:
                if kind != names.TRANSDIM:
                    steps = steps_between(player.faction.home, kind)
                    effort = 1 + steps + weights.site_gaia * (kind == names.GAIA)
                    value += (is_close / away + by_ship) / effort**weights.site_steps
            elif state.buildings[planet][0] is not player:
                value += weights.rival_bonus * (away <= state.book.near)
                value += weights.rich_site * self._rich.rival * is_close
        return value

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
        return (
            self._worth.of(booster.income, state.round + 1)
            + self._weights.action_used * action
            + points
        )

    def charges(self, power: int) -> bool:
        """Two charges make one power to spend, which may be what a rich trade lacks."""
        rich, player, value = self._rich, self._player, self._worth.of(Goods(pw=power))
        if player.bowls[2] < rich.fee and self._state.round < self._worth.last:
            value += self._weights.rich_power * rich.rival * power / (2 * rich.fee)
        return value >= power - 1

    def turn(self) -> Sequence[Move]:
        """Colonies come first, as planets can be taken. Most trades wait for rivals to build."""
        view = self._look()
        colonist = Colonist(view) if COLONY_SHIP in self._ships else None
        trader = Trader(view) if TRADE_SHIP in self._ships else None
        return (
            (colonist and self._best(colonist.settlements()))
            or self._first_ship(view, colonist or trader, _URGENT_SHIP)
            or self._research(view, colonist, trader)
            or (trader and self._trade_with_a_mine(trader))
            or self._purchase(view, colonist, trader)
            or (trader and self._trade(trader))
            or (colonist and colonist.voyage())
            or self._first_ship(view, colonist or trader, _SPARE_SHIP)
            or self._pass()
        )

    def _best(
        self, options: Iterable[Option], kept: Goods = NOTHING, per_cost: bool = False
    ) -> Turn | None:
        """The best affordable option that leaves `kept` untouched, preceded by its funding."""
        best, best_rank = None, 0.0
        for gain, cost, move in options:
            if gain > 0 and (funds := self._funds(cost, kept)):
                rank = (gain - funds.loss) / (1 + self._worth.cost(cost) if per_cost else 1)
                if rank > best_rank:
                    best, best_rank = [*funds.moves, move], rank
        return best

    def _funds(self, cost: Goods, kept: Goods = NOTHING) -> funding.Funds | None:
        return funding.raise_funds(self._state.book, self._player, self._worth, cost, kept)

    def _first_ship(
        self, view: TurnView, planner: Colonist | Trader | None, left: int
    ) -> Turn | None:
        """`colony` and `trade` build one ship even at a loss, once at most `left` rounds remain."""
        if planner is None or len(self._ships) > 1 or self._player.accounts:
            return None
        if view.last - view.round > left:
            return None
        for _, cost, move in planner.launches():
            if funds := self._funds(cost):
                return [*funds.moves, move]
        return None

    def _research(
        self, view: TurnView, colonist: Colonist | None, trader: Trader | None
    ) -> Turn | None:
        if not self._funds(view.book.research_cost):
            return None
        settling: list[Prospects] = [partial(builder.mine_prospects, view)]
        settling += [colonist.prospects] if colonist else []
        trading: list[Prospects] = [trader.prospects] if trader else []
        prospects = {
            names.TERRAFORMING: settling,
            names.NAVIGATION: settling + trading,
            names.ECONOMY: trading,
            names.DIPLOMACY: trading,
        }
        return self._best(Researcher(view, prospects).options())

    def _purchase(
        self, view: TurnView, colonist: Colonist | None, trader: Trader | None
    ) -> Turn | None:
        can_trade = view.round < view.last or self._player.fleet(TRADE_SHIP)
        to_trade = self._weights.rich_mine * self._rich.own_mine if can_trade else 0

        def options() -> Iterator[Option]:
            yield from builder.mines(view, colonist.claimed if colonist else 0, to_trade)
            yield from builder.upgrades(view, to_trade)
            if trader and self._funds(view.book.ship_costs[TRADE_SHIP]):
                yield from trader.launches()
            if colonist and self._funds(view.book.ship_costs[COLONY_SHIP]):
                yield from colonist.launches()

        kept = colonist.reserve() if colonist else NOTHING
        kept = kept.plus(trader.reserve(self._rich)) if trader else kept
        return self._best(options(), kept, per_cost=True)

    def _trade(self, trader: Trader) -> Turn | None:
        for ship in self._player.fleet(TRADE_SHIP):
            turn = self._best(trader.flights(ship)) if ship.can_move(self._state.round) else None
            if turn and turn != [Fly(TRADE_SHIP, ship.place, ship.place)]:  # waiting takes no move
                return turn
        return None

    def _trade_with_a_mine(self, trader: Trader) -> Turn | None:
        """The best trade, if it is with a mine. It is urgent, as the mine may be upgraded."""
        turn = self._trade(trader)
        target = turn[-1].target if turn and isinstance(turn[-1], Fly) else None
        is_mine = target is not None and self._state.buildings[target][1] == names.MINE
        return turn if is_mine else None

    def _pass(self) -> Turn:
        moves = funding.before_passing(self._state.book, self._player, self._worth)
        return [*moves, Pass(self.booster())]
