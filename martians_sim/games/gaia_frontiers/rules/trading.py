"""Trade and customs posts (GF-18 to GF-24)."""

from martians_sim.games.gaia_frontiers.rules import hexes, names
from martians_sim.games.gaia_frontiers.rules.goods import NOTHING, Goods, Receipt
from martians_sim.games.gaia_frontiers.rules.hexes import Hex
from martians_sim.games.gaia_frontiers.rules.moves import Effect, Illegal
from martians_sim.games.gaia_frontiers.rules.player import Account, Player, Source
from martians_sim.games.gaia_frontiers.rules.state import State


def reward(state: State, player: Player, host: Player, target: str, diplomacy: int) -> Goods:
    """What a trade gives: the reward, plus one unit for each bonus level (GF-19, GF-20)."""
    book = state.book
    goods = book.terms[target].reward
    if target == names.ACADEMY:
        ahead = sum(level > player.levels[track] for track, level in host.levels.items())
        goods = NOTHING.plus(goods, max(ahead, book.academy_minimum))
    return goods.plus(book.terms[target].unit, book.bonus[diplomacy])


def trade(state: State, player: Player, account: Account, planet: Hex) -> Effect:
    book, diplomacy = state.book, player.levels[names.DIPLOMACY]
    host, target = _target(state, player, planet)
    fee = NOTHING if target == names.OWN_MINE else Goods(pw=book.trade_cost[diplomacy])
    player.must_afford(fee, f"a trade at Diplomacy {diplomacy}", 19)
    goods = reward(state, player, host, target, diplomacy)
    if target == names.MINE:
        _must_afford_a_post(state, player, goods)

    def collect(due: Goods) -> Receipt:
        receipt = player.receive(due, Source.TRADE)
        account.received.append((state.round, receipt.received))
        player.trade_rewards.append((state.round, due))
        return receipt

    def effect() -> None:
        player.traded |= 1 << planet
        player.pay(fee)
        account.paid.append((state.round, fee))
        words = "It trades with {}: pays {}, and gains {}."
        state.note(20, words, state.occupant(planet), fee, collect(goods))
        if target == names.MINE:
            player.pay(book.post_cost)
            player.posts[planet] = account
            account.paid.append((state.round, book.post_cost))
            state.note(21, "Builds a customs post for {}.", book.post_cost)
        if target != names.OWN_MINE and names.TRADE_TILE in player.tiles:
            state.note(23, "The trade tile gives {}.", collect(book.trade_tile))

    return effect


def _target(state: State, player: Player, planet: Hex) -> tuple[Player, str]:
    host, building = state.buildings.get(planet, (player, None))
    if building is None or (host is player and building != names.MINE):
        cause = f"{hexes.label(planet)} holds {state.occupant(planet)}"
        raise Illegal(20, f"{cause}. Trade is with a rival's building or your own mine.")
    if hexes.holds(player.traded, planet):
        raise Illegal(18, f"{player.name} has already traded with {hexes.label(planet)}.")
    return host, names.OWN_MINE if host is player else building


def _must_afford_a_post(state: State, player: Player, goods: Goods) -> None:
    """The trade's own reward may pay for the post, but not the trade tile's (GF-21, GF-24)."""
    book, cause = state.book, "a rival's mine obliges a customs post"
    if len(player.posts) >= book.post_supply:
        raise Illegal(21, f"{cause}, and {player.name} has used all {book.post_supply}.")
    held, caps = player.stock.plus(goods), book.caps
    held = Goods(min(held.c, caps.c), min(held.o, caps.o), min(held.k, caps.k), held.q)
    if any(map(int.__gt__, book.post_cost, held)):
        raise Illegal(21, f"{cause}, and {player.name} could not pay its {book.post_cost}.")
