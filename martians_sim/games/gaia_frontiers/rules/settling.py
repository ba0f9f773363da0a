"""Making a planet habitable, which mines and colonies share (GF-5, GF-15, GF-16)."""

from functools import cache

from martians_sim.games.gaia_frontiers.rules import hexes, names
from martians_sim.games.gaia_frontiers.rules.goods import NOTHING, Goods
from martians_sim.games.gaia_frontiers.rules.hexes import Hex
from martians_sim.games.gaia_frontiers.rules.moves import Illegal
from martians_sim.games.gaia_frontiers.rules.player import Player
from martians_sim.games.gaia_frontiers.rules.power import offer_power
from martians_sim.games.gaia_frontiers.rules.state import State
from martians_sim.games.gaia_frontiers.rules.tiles import score_round_tile


@cache
def steps_between(home: str, planet_type: str) -> int:
    if planet_type == names.GAIA:
        return 0
    apart = abs(names.HOME_TYPES.index(home) - names.HOME_TYPES.index(planet_type))
    return min(apart, len(names.HOME_TYPES) - apart)


def habitability(state: State, player: Player, planet: Hex, aid: str | None, rule: int) -> Goods:
    """The cost of making a planet habitable, including the power that `aid` takes."""
    kind = state.planet_at(planet, rule)
    if hexes.holds(state.closed_to(player), planet):
        raise Illegal(rule, f"{hexes.label(planet)} already holds {state.occupant(planet)}.")
    if kind == names.TRANSDIM:
        raise Illegal(rule, f"{hexes.label(planet)} is a transdim planet, where nobody can live.")
    power, free_steps = _aid(state, player, aid)
    if kind == names.GAIA:
        cost = NOTHING if hexes.holds(player.formers, planet) else player.faction.gaia_cost
        return cost.plus(Goods(pw=power))
    steps = max(0, steps_between(player.faction.home, kind) - free_steps)
    return Goods(o=steps * state.book.step_cost[player.levels[names.TERRAFORMING]], pw=power)


def _aid(state: State, player: Player, aid: str | None) -> tuple[int, int]:
    """Check that the action is available, and return its power cost and its free steps."""
    if aid is None:
        return 0, 0
    if aid != names.BOOSTER:
        if state.step_actions_used[aid] >= state.book.step_action_uses:
            raise Illegal(5, f"the power action for {aid} is used up for this round.")
        return state.book.step_actions[aid]
    booster = player.booster
    if booster is None or not (booster.steps or booster.reach):
        raise Illegal(10, f"{player.name} holds no booster with an action.")
    if player.has_used_booster:
        raise Illegal(10, f"{player.name} has used the booster's action in this round.")
    return 0, booster.steps


def planet_counts(state: State, player: Player, kind: str) -> dict[str, int]:
    """What tiles count when the player settles a planet of this type, besides the building."""
    is_new = not player.colonized & state.of_type[kind]
    return {
        names.GAIA: kind == names.GAIA,
        names.PLANET_TYPE: is_new,
        names.STEP: steps_between(player.faction.home, kind),
    }


def settle(state: State, player: Player, building: str, planet: Hex, aid: str | None) -> int:
    """Place a mine or colony that is already paid for, and return its round tile points."""
    if aid == names.BOOSTER:
        player.has_used_booster = True
    elif aid:
        state.step_actions_used[aid] += 1
    if hexes.holds(player.formers, planet):
        player.formers ^= 1 << planet
        player.spare_formers += 1
        state.note(16, "The Gaia former returns.")
    counts = {building: 1} | planet_counts(state, player, state.planets[planet])
    state.put(player, building, planet)
    offer_power(state, player, planet)
    return score_round_tile(state, player, counts)


def planet_words(state: State, player: Player, planet: Hex) -> str:
    """Describe a planet, as in `the desert planet, 3 steps from home,`."""
    kind = state.planets[planet]
    steps = steps_between(player.faction.home, kind)
    away = f", {steps} step{'s' * (steps > 1)} from home," if steps else ""
    return f"the {'Gaia' if kind == names.GAIA else kind} planet{away}"
