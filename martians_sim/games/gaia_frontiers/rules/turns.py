"""Checks whose turn it is, and dispatches each move to its rule (GF-1)."""

from collections.abc import Callable
from typing import Any

from martians_sim.games.gaia_frontiers.rules import (
    building,
    inputs,
    moves,
    power,
    research,
    rounds,
    ships,
)
from martians_sim.games.gaia_frontiers.rules.moves import Effect, Illegal, Move
from martians_sim.games.gaia_frontiers.rules.player import Player
from martians_sim.games.gaia_frontiers.rules.state import State

_RULES: dict[type, Callable[[State, Player, Any], Effect]] = {
    moves.BuildMine: building.build_mine,
    moves.Upgrade: building.upgrade,
    moves.Research: research.research,
    moves.Launch: ships.launch,
    moves.Fly: ships.fly,
    moves.Pass: rounds.pass_,
    moves.Convert: power.convert,
    moves.Burn: power.burn,
    moves.Answer: power.answer,
    moves.OtherAction: inputs.other_action,
    moves.PlaceFormer: inputs.place_former,
    moves.PlaceSpaceStation: inputs.place_space_station,
    moves.FormFederation: inputs.form_federation,
    moves.TakeTile: inputs.take_tile,
    moves.FreeLevel: research.free_level,
    moves.Adjust: inputs.adjust,
}


def play(state: State, player: Player, move: Move) -> None:
    _check(state, player, move)()
    if isinstance(move, moves.Pass):
        state.last_mover = None
    elif isinstance(move, moves.MainAction):
        state.waiting.append(state.waiting.pop(0))
        state.last_mover = player
    elif isinstance(move, moves.FreeAction) and player is not state.last_mover:
        state.last_mover = None  # the next turn has begun


def is_legal(state: State, player: Player, move: Move) -> bool:
    try:
        _check(state, player, move)
    except Illegal:
        return False
    return True


def _begins_a_turn(state: State, player: Player, move: Move) -> bool:
    """Free actions that follow a main action still belong to its turn."""
    if isinstance(move, moves.FreeAction):
        return player is not state.last_mover
    return isinstance(move, moves.MainAction)


def _check(state: State, player: Player, move: Move) -> Effect:
    if _begins_a_turn(state, player, move):
        _must_be_on_turn(state, player)
    return _RULES[type(move)](state, player, move)


def _must_be_on_turn(state: State, player: Player) -> None:
    if state.is_over:
        raise Illegal(1, f"the game is over: all have passed in round {state.round}.")
    if player in state.passed:
        raise Illegal(1, f"{player.name} has passed in round {state.round}.")
    if player is not state.waiting[0]:
        raise Illegal(1, f"it is the turn of {state.waiting[0].name}, in round {state.round}.")
    for rival, offered in state.offers.items():
        raise Illegal(
            8,
            f"{rival.name} may first charge {offered}pw for {offered - 1}vp. Put "
            f'"{rival.name}: charge" or "{rival.name}: decline" before this move.',
        )
