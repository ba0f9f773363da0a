"""This machine's cores as workers, for a game in plain Python.

Unlike the standard library's pool, loky's does not run a user's script again in each process, and
keeps its processes for the next batch.
"""

import signal
from collections.abc import Callable
from concurrent.futures import BrokenExecutor, Future
from typing import Any

import loky

from martians_sim.batch.remote import Remote
from martians_sim.batch.tasks import Task
from martians_sim.batch.workers import result_of
from martians_sim.errors import InputError

_IDLE_SECONDS = 30


class Processes:
    def __init__(self, count: int) -> None:
        self.count = count
        self._executor = loky.get_reusable_executor(
            count, timeout=_IDLE_SECONDS, initializer=_leave_ctrl_c_to_the_parent
        )
        self._awaited: set[Future[Any]] = set()

    def start(self, task: Task) -> Callable[[], Any]:
        try:
            future = self._executor.submit(Remote(task))
        except BrokenExecutor:
            raise _lost() from None
        self._awaited.add(future)

        def result() -> Any:
            try:
                value = result_of(future)
            except BrokenExecutor:
                raise _lost() from None
            self._awaited.remove(future)
            return value

        return result

    def close(self) -> None:
        if self._awaited:
            self._executor.shutdown(kill_workers=True)


def _leave_ctrl_c_to_the_parent() -> None:
    signal.signal(signal.SIGINT, signal.SIG_IGN)


def _lost() -> InputError:
    return InputError("A worker process was ended, perhaps for want of memory. Try fewer --jobs.")
