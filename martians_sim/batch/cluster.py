"""A Dask cluster as workers."""

import logging
import sys
import time
from collections.abc import Callable
from concurrent.futures import CancelledError
from typing import Any

from martians_sim.batch.tasks import RemoteTask, Task, check_version
from martians_sim.cancelling import POLL, check
from martians_sim.errors import InputError
from martians_sim.games.protocol import Simulator

CONNECT_SECONDS = 10
NO_WORKER_SECONDS = 60
"""How long a cluster may be without any worker."""


class Cluster:
    def __init__(self, address: str, game: Simulator[Any]) -> None:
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
            self._check_python()
            self._check_versions(game)
        except BaseException:
            self.close()
            raise

    def _workers(self) -> dict[str, int]:
        """Each worker's number of threads. Waits until there is a worker."""
        deadline, is_announced = time.monotonic() + NO_WORKER_SECONDS, False
        while not (threads := self._client.nthreads()):
            if time.monotonic() > deadline:
                raise InputError(f"The scheduler at {self._address} has no workers.")
            if not is_announced:
                logging.getLogger(__name__).warning("Waiting for a worker at %s.", self._address)
            is_announced = True
            check()
            time.sleep(5 * POLL)
        return dict(threads)

    def _check_python(self) -> None:
        """Call this before sending any code: another Python's bytecode crashes a worker."""
        ours = ".".join(map(str, sys.version_info[:2]))
        for worker, versions in self._client.get_versions(check=False)["workers"].items():
            theirs = ".".join(versions["packages"]["python"].split(".")[:2])
            if theirs != ours:
                raise InputError(
                    f"The worker at {worker} runs Python {theirs}, and this machine runs {ours}. "
                    "Use the same on both."
                )

    def _check_versions(self, game: Simulator[Any]) -> None:
        def rules_version(name: str) -> int:  # local, so it is pickled by value
            from martians_sim.games import game_named

            return game_named(name).rules_version

        answers = self._client.run(rules_version, game.name, on_error="return")
        for worker, version in answers.items():
            if isinstance(version, Exception):
                raise InputError(f"The worker at {worker} cannot play {game.title}: {version}.")
            check_version(f"The worker at {worker}", version, game.rules_version)

    def start(self, task: Task) -> Callable[[], Any]:
        future = self._client.submit(RemoteTask(task), pure=False)
        return lambda: self._result(future)

    def _result(self, future: Any) -> Any:
        """Dask reassigns a dead worker's tasks, so only the loss of every worker is an error."""
        while True:
            try:
                try:
                    return future.result(timeout=5 * POLL)
                except TimeoutError:
                    check()
                    self._workers()
            except (CancelledError, OSError, self._distributed.KilledWorker) as error:
                raise InputError(f"The cluster at {self._address} failed: {error}") from None

    def close(self) -> None:
        self._client.close(timeout=1)
