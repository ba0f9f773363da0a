"""Burning, free trades, and the power that rivals may charge (GF-2, GF-3, GF-8)."""

from martians_sim.games.gaia_frontiers.rules import hexes
from martians_sim.games.gaia_frontiers.rules.goods import Goods
from martians_sim.games.gaia_frontiers.rules.hexes import Hex
from martians_sim.games.gaia_frontiers.rules.moves import Answer, Burn, Convert, Effect, Illegal
from martians_sim.games.gaia_frontiers.rules.names import BIG_BUILDINGS, BIG_TILE
from martians_sim.games.gaia_frontiers.rules.player import Player, Source
from martians_sim.games.gaia_frontiers.rules.state import State


def burn(state: State, player: Player, move: Burn) -> Effect:
    bowls, needed = player.bowls, 2 * move.count
    if bowls[1] < needed:
        cause = f"burning {move.count} takes {needed} tokens in bowl II"
        raise Illegal(2, f"{cause}, and {player.name} has {bowls[1]}.")

    def effect() -> None:
        bowls[1] -= needed
        bowls[2] += move.count
        state.note(2, "Removes {0} from bowl II, and moves {0} to bowl III.", move.count)

    return effect


def convert(state: State, player: Player, move: Convert) -> Effect:
    cost = Goods(**{move.paid: state.book.rates[move.paid, move.gained] * move.count})
    goods = Goods(**{move.gained: move.count})
    player.must_afford(cost, "this free trade", 3)

    def effect() -> None:
        player.pay(cost)
        state.note(3, "Pays {} for {}.", cost, player.receive(goods))

    return effect


def power_value(state: State, player: Player, building: str) -> int:
    if building in BIG_BUILDINGS and BIG_TILE in player.tiles:
        return state.book.big_power
    return state.book.buildings[building].power


def offer_power(state: State, builder: Player, planet: Hex) -> None:
    """Offer power to each rival with a building or a customs post nearby (GF-8, GF-22)."""
    near = hexes.around(planet, state.book.charging_distance)
    for rival in state.rivals(builder):
        values = [
            power_value(state, rival, state.buildings[site][1])
            for site in hexes.each(near & rival.colonized)
        ]
        values += [state.book.post_power for post in rival.posts if hexes.holds(near, post)]
        # Nobody charges more than the bowls take, or than their points pay for.
        if power := min(max(values, default=0), rival.room_for_power, rival.vp + 1):
            state.offers[rival] = power


def answer(state: State, player: Player, move: Answer) -> Effect:
    if player not in state.offers:
        raise Illegal(
            8,
            f"{player.name} is offered no power. That takes room in the bowls, and a rival who "
            f"has just built within {state.book.charging_distance} hexes.",
        )

    def effect() -> None:
        power = state.offers.pop(player)
        if not move.charges:
            state.note(8, "Declines {}pw.", power)
            return
        charged = player.charge(min(power, player.vp + 1))
        price = max(0, charged - 1)
        player.score(-price, Source.CHARGING)
        state.note(8, "Charges {}pw for {}vp.", charged, price)

    return effect
