"""Compares `trade` with scripted traders: `python -m tests.gaia_frontiers.yardstick`."""

from statistics import mean

from martians_sim.estimates import average, likely_spread
from martians_sim.games.gaia_frontiers.dealer import Dealer
from martians_sim.games.gaia_frontiers.rules import hexes, scoring
from martians_sim.games.gaia_frontiers.rules.moves import Research
from martians_sim.games.gaia_frontiers.rules.names import DIPLOMACY, ECONOMY, TRADE_SHIP
from martians_sim.games.gaia_frontiers.strategies.planner import Planner
from martians_sim.games.gaia_frontiers.strategies.roster import seat_strategy
from martians_sim.games.gaia_frontiers.strategies.weights import FITTED
from tests.gaia_frontiers.table import SAMPLES, deal, spec_of

# Each one's first levels of research. They decide how many ships it can have.
SCRIPTS = {
    "all-in": [DIPLOMACY, ECONOMY, DIPLOMACY, DIPLOMACY, ECONOMY, ECONOMY, DIPLOMACY],
    "Diplomacy first": [DIPLOMACY] * 4,
}
TARGETS = ("mine", "station", "lab", "academy", "institute")
RICH = {"trade": {target: {"reward": {"vp": 8}} for target in TARGETS}}


class Scripted(Planner):
    """Starts near rivals, builds every ship that has somewhere to go, and takes all power."""

    def __init__(self, state, player, script):
        super().__init__(state, player, [TRADE_SHIP], FITTED["without"])
        self._script = [*script]

    def _site_value(self, home):
        near = hexes.around(home, 3)
        rivals = self._state.rivals(self._player)
        return super()._site_value(home) + sum(
            (near & each.colonized).bit_count() for each in rivals
        )

    def charges(self, power):
        return power == 1 or self._state.round < self._state.book.rounds

    def _first_ship(self, view, planner, left):
        for _, cost, move in planner.launches():
            if funds := self._funds(cost):
                return [*funds.moves, move]
        return None

    def _research(self, view, colonist, trader):
        if not self._script:
            return super()._research(view, colonist, trader)
        can_pay = self._player.k >= view.book.research_cost.k
        return [Research(self._script.pop(0))] if can_pay else None


def _seat(name, state, seat, luck):
    if name in SCRIPTS:
        return Scripted(state, state.players[seat], SCRIPTS[name])
    return seat_strategy(name, state, seat, luck)


def trial(name, games, **keys):
    """Against `no-ships`, from each seat in turn: each game's lead, ships, trades and posts."""
    dealer, rows = Dealer(spec_of(**SAMPLES, **keys)), []
    dealer.seated = _seat
    for number in range(games):
        step = -1 if number % 2 else 1
        state = dealer.play(deal([name, "no-ships"][::step], number))
        player, rival = state.players[::step]
        lead = scoring.score(state, player).total - scoring.score(state, rival).total
        rows.append((lead, len(player.ships), player.traded.bit_count(), len(player.posts)))
    return [*zip(*rows, strict=True)]


def in_words(values):
    count, squares = len(values), sum(value**2 for value in values)
    spread = likely_spread(squares / count - mean(values) ** 2)
    estimate = average(sum(values), squares, count, spread)
    return f"{estimate.value:.1f} ±{max(0.1, estimate.high - estimate.value):.1f}"


if __name__ == "__main__":
    for title, keys in {"As printed": {}, "With 8vp more from a rival": RICH}.items():
        print(f"{title}: lead, ships, trades, posts")
        for name in ("trade", *SCRIPTS):
            print(f"  {name:16}", *(f"{in_words(each):>11}" for each in trial(name, 400, **keys)))
