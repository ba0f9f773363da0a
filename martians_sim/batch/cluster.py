"""A Dask cluster as workers. A task carries its scenario and crew, so no disk is shared."""

import logging
import time
from collections import OrderedDict
from collections.abc import Callable
from concurrent.futures import CancelledError
from threading import Lock
from typing import Any

from martians_sim.batch.tasks import Task
from martians_sim.batch.workers import POLL
from martians_sim.errors import InputError, Place
from martians_sim.files.crew_file import CrewFile
from martians_sim.files.tree import Node
from martians_sim.games import game_named
from martians_sim.games.protocol import Game, Player

CONNECT_SECONDS = 10
PATIENCE_SECONDS = 60
"""How long a cluster may be without any worker."""
_PLAYERS_KEPT = 16

_players: OrderedDict[str, Player] = OrderedDict()
_players_lock = Lock()


class Cluster:
    def __init__(self, address: str, game: Game[Any]) -> None:
        try:
            import distributed
        except ImportError:
            raise InputError('--scheduler needs Dask: pip install ".[cluster]".') from None
        self._address, self._distributed = address, distributed
        try:
            self._client: Any = distributed.Client(  # type: ignore[no-untyped-call]
                address, timeout=CONNECT_SECONDS, set_as_default=False
            )
        except (OSError, ValueError) as error:
            raise InputError(f"There is no Dask scheduler at {address}: {error}") from None
        try:
            self.count = sum(self._workers().values())
            self._check_versions(game)
        except BaseException:
            self.close()
            raise

    def _workers(self) -> dict[str, int]:
        """Each worker's threads, once there is any worker."""
        deadline = time.monotonic() + PATIENCE_SECONDS
        while not (threads := self._client.nthreads()):
            if time.monotonic() > deadline:
                raise InputError(f"The scheduler at {self._address} has no workers.")
            logging.getLogger(__name__).warning("Waiting for a worker at %s.", self._address)
            time.sleep(1)
        return dict(threads)

    def _check_versions(self, game: Game[Any]) -> None:
        def rules_version(name: str) -> int:  # sent as code, for a worker that lacks the package
            from martians_sim.games import game_named

            return game_named(name).rules_version

        answers = self._client.run(rules_version, game.name, on_error="return")
        for worker, version in answers.items():
            if isinstance(version, Exception):
                raise InputError(f"The worker at {worker} cannot play {game.title}: {version}.")
            _check_version(f"The worker at {worker}", version, game.rules_version)

    def start(self, task: Task) -> Callable[[], Any]:
        seat = task.seat
        order = (seat.game.name, seat.game.rules_version, seat.fingerprint, seat.keys, seat.crew)
        future = self._client.submit(_Remote(order, task.method, task.arguments), pure=False)
        return lambda: self._result(future)

    def _result(self, future: Any) -> Any:
        """Dask gives a dead worker's tasks to the others. Only the loss of all is our concern."""
        while True:
            try:
                try:
                    return future.result(timeout=5 * POLL)
                except TimeoutError:
                    self._workers()
            except (CancelledError, OSError, self._distributed.KilledWorker) as error:
                raise InputError(f"The cluster at {self._address} failed: {error}") from None

    def close(self) -> None:
        self._client.close(timeout=1)


def _check_version(worker: str, theirs: int, ours: int) -> None:
    if theirs != ours:
        raise InputError(
            f"{worker} has rules version {theirs}, and this machine has {ours}. "
            "Install the same martians-sim on both."
        )


class _Remote:
    """A task as a worker gets it: one opaque object, so that Dask reads nothing into its data."""

    def __init__(self, order: tuple[Any, ...], method: str, arguments: tuple[int, ...]) -> None:
        self._order, self._method, self._arguments = order, method, arguments

    def __call__(self) -> Any:
        return getattr(_player(*self._order), self._method)(*self._arguments)


def _player(name: str, version: int, fingerprint: str, keys: dict[str, Any], crew: Any) -> Player:
    game = game_named(name)
    _check_version("A worker that joined later", game.rules_version, version)
    # A crew object may have changed under the same name, so its player is not kept.
    is_kept = isinstance(crew, str | CrewFile)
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
