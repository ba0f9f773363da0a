"""The phases of a generation (TM-5 to TM-7), and the game's end (TM-23, TM-26, TM-28)."""

from collections import deque
from collections.abc import Sequence

from martians_sim.games.terraforming_mars.rules import moves
from martians_sim.games.terraforming_mars.rules.cards import Card
from martians_sim.games.terraforming_mars.rules.state import Player
from martians_sim.games.terraforming_mars.rules.table import Table, some_from
from martians_sim.games.terraforming_mars.rules.terms import ENERGY, HEAT, MC


def pass_first_player(table: Table) -> None:
    state = table.state
    state.generation += 1
    state.first = (state.first + 1) % len(state.players)
    if not table.book.is_solo:
        table.tell(1, "{} goes first. [TM-5]", state.players[state.first])


def research(table: Table) -> None:
    """The research phase. Everyone draws before anyone discards."""
    table.tell(1, "Research phase")
    order = table.state.turn_order
    draws = [table.projects.draw(table.book.rules.research_cards) for _ in order]
    for player, drawn in zip(order, draws, strict=True):
        table.dealt[player.seat] += drawn
        buy_cards(table, player, drawn, "TM-5")


def buy_cards(table: Table, player: Player, drawn: Sequence[Card], rule: str) -> None:
    strategy, view = table.seat(player)
    cost = table.book.rules.card_cost
    most = min(len(drawn), player.stock[MC] // cost) if cost else len(drawn)
    bought = some_from(strategy.buys(view, drawn, most), drawn, range(most + 1), rule)
    left = [card for card in drawn if card not in bought]
    table.tell(2, "{} buys {}, and discards {}. [{}]", player, bought, left, rule)
    moves.pay(table, player, MC, cost * len(bought))
    view.hand.extend(bought)
    table.projects.discards += left


def take_turns(table: Table) -> None:
    table.tell(1, "Action phase")
    waiting = deque(table.state.turn_order)
    while waiting:
        player = waiting.popleft()
        if _take_turn(table, player):
            waiting.append(player)
        else:
            player.has_passed = True
            table.tell(2, "{} passes. [TM-6]", player)


def _take_turn(table: Table, player: Player) -> bool:
    """Play one turn, and return False if the player passed."""
    strategy, view = table.seat(player)
    for made in range(table.book.rules.actions_per_turn):
        if (move := strategy.move(view)) is None:
            return made > 0
        moves.make(table, player, move)
    return True


def produce(table: Table) -> None:
    table.tell(1, "Production phase [TM-7]")
    for player in table.state.players:
        stock = player.stock
        stock[HEAT] += stock[ENERGY]
        stock[ENERGY] = 0
        stock[MC] += player.tr
        for resource, amount in enumerate(player.production):
            stock[resource] += amount
        stock[MC] = max(0, stock[MC])
        player.unused, player.has_passed = player.actions.copy(), False


def plant_final_greeneries(table: Table) -> None:
    if not table.state.is_terraformed:
        return
    table.tell(1, "Mars is terraformed. Final greeneries [TM-23]")
    conversion = moves.Buy(table.book.purchases["plants"])
    for player in table.state.turn_order:
        strategy, view = table.seat(player)
        while not conversion.fault(view) and strategy.plants_at_end(view):
            conversion.carry_out(table, player)
