"""A task as another process gets it. It carries its scenario and crew, so no disk is shared."""

from collections import OrderedDict
from threading import Lock
from typing import Any

from martians_sim.batch.tasks import Task
from martians_sim.errors import InputError, Place
from martians_sim.files.crew_file import CrewFile
from martians_sim.files.tree import Node
from martians_sim.games import game_named
from martians_sim.games.learning import Trained
from martians_sim.games.protocol import Player

_PLAYERS_KEPT = 16

_players: OrderedDict[str, Player] = OrderedDict()
_players_lock = Lock()


class Remote:
    """One opaque object, so that Dask reads nothing into its data."""

    def __init__(self, task: Task) -> None:
        seat, game = task.seat, task.seat.game
        self._order = (game.name, game.rules_version, seat.fingerprint, seat.keys, seat.crew)
        self._method, self._arguments = task.method, task.arguments

    def __call__(self) -> Any:
        return getattr(_player(*self._order), self._method)(*self._arguments)


def check_version(worker: str, theirs: int, ours: int) -> None:
    if theirs != ours:
        raise InputError(
            f"{worker} has rules version {theirs}, and this machine has {ours}. "
            "Install the same martians-sim on both."
        )


def _player(name: str, version: int, fingerprint: str, keys: dict[str, Any], crew: Any) -> Player:
    game = game_named(name)
    check_version("A worker that joined later", game.rules_version, version)
    # A crew object may have changed under the same name, so its player is not kept.
    is_kept = isinstance(crew, str | CrewFile | Trained)
    with _players_lock:
        player = _players.pop(fingerprint, None) if is_kept else None
        if player is None:
            context = game.vocabulary(Node.of(keys, Place(name)))
            player = game.player(game.model.model_validate(keys, context=context), crew)
        if is_kept:
            _players[fingerprint] = player
        if len(_players) > _PLAYERS_KEPT:
            _players.popitem(last=False)
    return player
