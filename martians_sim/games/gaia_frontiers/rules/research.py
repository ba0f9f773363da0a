"""The seven research tracks (GF-9, GF-24)."""

from martians_sim.games.gaia_frontiers.rules.goods import NOTHING, Goods
from martians_sim.games.gaia_frontiers.rules.moves import Effect, FreeLevel, Illegal, Research
from martians_sim.games.gaia_frontiers.rules.names import RESEARCH, TOP_LEVEL
from martians_sim.games.gaia_frontiers.rules.player import Player
from martians_sim.games.gaia_frontiers.rules.state import State
from martians_sim.games.gaia_frontiers.rules.tiles import score_round_tile


def research(state: State, player: Player, move: Research) -> Effect:
    return _advance(state, player, move.track, state.book.research_cost)


def free_level(state: State, player: Player, move: FreeLevel) -> Effect:
    return _advance(state, player, move.track, NOTHING)


def holder_of_top(state: State, track: str) -> Player | None:
    return next((each for each in state.players if each.levels[track] == TOP_LEVEL), None)


def _advance(state: State, player: Player, track: str, cost: Goods) -> Effect:
    level, title = player.levels[track] + 1, track.capitalize()
    if level > TOP_LEVEL:
        raise Illegal(9, f"{player.name} is already at the top of {title}.")
    if level == TOP_LEVEL:
        if holder := holder_of_top(state, track):
            raise Illegal(9, f"{title} {level} admits one player, and {holder.name} is there.")
        if not player.federations:
            cause = f"{title} {level} uses up a federation token"
            raise Illegal(9, f"{cause}, and {player.name} has none.")
    player.must_afford(cost, "research", 9)

    def effect() -> None:
        player.pay(cost)
        player.levels[track] = level
        state.note(9, "Reaches {} {} for {}.", title, level, cost)
        if level == TOP_LEVEL:
            player.federations -= 1
            state.note(9, "That uses up a federation token.")
        if any(gain := state.book.tracks[track][level].gain):
            state.note(9, "The level gives {}.", player.receive(gain))
        score_round_tile(state, player, {RESEARCH: 1})

    return effect
