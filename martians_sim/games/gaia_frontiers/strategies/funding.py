"""Plans free actions, to afford a move or to use resources before they are lost (GF-2, GF-3)."""

from typing import NamedTuple

from martians_sim.games.gaia_frontiers.rules.goods import NOTHING, Goods
from martians_sim.games.gaia_frontiers.rules.moves import Burn, Convert, Move
from martians_sim.games.gaia_frontiers.rules.player import Player
from martians_sim.games.gaia_frontiers.rules.rulebook import Rulebook
from martians_sim.games.gaia_frontiers.strategies.worth import Worth

TOKENS_KEPT = 3
"""The fewest power tokens that burning may leave, except in the last round."""
EXPECTED_CHARGE = 1
"""The power that a player expects to charge in a round from rivals' builds."""
_EXCHANGES = (("pw", "q"), ("pw", "k"), ("pw", "o"), ("q", "o"), ("pw", "c"), ("o", "c"))


class Funds(NamedTuple):
    moves: list[Move]
    loss: float
    """The value, in points, that the conversions lose."""


def burnable(player: Player, worth: Worth) -> int:
    kept = TOKENS_KEPT if worth.round < worth.last else 0
    return max(0, min(player.bowls[1] // 2, sum(player.bowls) - kept))


def raise_funds(
    book: Rulebook, player: Player, worth: Worth, cost: Goods, kept: Goods = NOTHING
) -> Funds | None:
    """The free actions that make the cost affordable, or None if there are none.

    Neither they nor the cost may use the ore, QIC and power in `kept`.
    """
    o, q = max(0, player.o - kept.o), max(0, player.q - kept.q)
    if cost.c <= player.c and cost.o <= o and cost.k <= player.k and cost.q <= q and not cost.pw:
        return Funds([], 0)
    power = max(0, player.bowls[2] + burnable(player, worth) - kept.pw)
    spare = {"c": player.c - cost.c, "o": o - cost.o, "k": player.k - cost.k}
    spare |= {"q": q - cost.q, "pw": power - cost.pw}
    if not book.is_payable(cost._replace(o=cost.o + player.o - o)) or spare["pw"] < 0:
        return None
    moves: list[Move] = []
    loss = 0.0
    for paid, gained in _EXCHANGES:
        if spare[gained] >= 0:
            continue
        rate = book.rates[paid, gained]
        if (count := min(-spare[gained], spare[paid] // rate)) > 0:
            spare[gained] += count
            spare[paid] -= count * rate
            moves.append(Convert(paid, gained, count))
            loss += worth.cost(Goods(**{paid: count * rate})) - worth.of(Goods(**{gained: count}))
    if min(spare.values()) < 0:
        return None
    if (burnt := power - spare["pw"] - player.bowls[2]) > 0:
        moves.insert(0, Burn(burnt))
        loss += worth.of(Goods(t=burnt))
    return Funds(moves, loss)


def before_passing(book: Rulebook, player: Player, worth: Worth) -> list[Move]:
    """Convert what the next income would waste or, in the last round, all that can score."""
    income, is_last = worth.income, worth.round == worth.last
    moves: list[Move] = []
    power = player.bowls[2]
    if is_last and (burnt := player.bowls[1] // 2):
        moves.append(Burn(burnt))
        power += burnt
    coming = Goods() if is_last else income
    room = {
        "c": book.caps.c - player.c - coming.c,
        "o": book.caps.o - player.o - coming.o,
        "k": book.caps.k - player.k - coming.k,
    }
    wasted = income.pw + EXPECTED_CHARGE - player.room_for_power - 2 * income.t
    to_spend = power if is_last else (wasted + 1) // 2
    rates = dict.fromkeys(room, 1.0) if is_last else dict(zip(room, worth.now, strict=False))
    spent = 0
    for unit in sorted(room, key=lambda unit: -rates[unit] / book.rates["pw", unit]):
        rate = book.rates["pw", unit]
        if (count := min(-((spent - to_spend) // rate), (power - spent) // rate, room[unit])) > 0:
            moves.append(Convert("pw", unit, count))
            spent += count * rate
            room[unit] -= count
    if is_last and (count := min(player.q // book.rates["q", "o"], room["o"])) > 0:
        moves.append(Convert("q", "o", count))
    rate = book.rates["o", "c"]
    if (count := min(min(-room["o"], player.o) // rate, room["c"])) > 0:
        moves.append(Convert("o", "c", count))
    return moves if any(isinstance(move, Convert) for move in moves) else []
