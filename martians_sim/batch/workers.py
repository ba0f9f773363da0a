"""Who performs tasks: this machine's threads here, or else `processes.py` or `cluster.py`."""

from collections.abc import Callable
from concurrent.futures import Future, ThreadPoolExecutor, wait
from functools import partial
from typing import Any, Protocol

from martians_sim.batch.tasks import Task

POLL = 0.2
"""Seconds between looks at a task. On Windows a wait without end cannot be interrupted."""


class Workers(Protocol):
    count: int

    def start(self, task: Task) -> Callable[[], Any]:
        """Begin a task, and return a function that waits for its result."""

    def close(self) -> None: ...


def result_of(future: Future[Any]) -> Any:
    while not wait([future], POLL).done:
        pass
    return future.result()


class Threads:
    """Even one job gets a thread, which leaves the main one free to notice Ctrl-C."""

    def __init__(self, count: int) -> None:
        self.count = count
        self._executor = ThreadPoolExecutor(count)

    def start(self, task: Task) -> Callable[[], Any]:
        return partial(result_of, self._executor.submit(task.perform))

    def close(self) -> None:
        self._executor.shutdown(wait=False, cancel_futures=True)
