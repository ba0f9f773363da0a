"""Who performs tasks: this machine's threads here, or a cluster in `cluster.py`."""

from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor, wait
from typing import Any, Protocol

from martians_sim.batch.tasks import Task

POLL = 0.2
"""Seconds between looks at a task. On Windows a wait without end cannot be interrupted."""


class Workers(Protocol):
    count: int

    def start(self, task: Task) -> Callable[[], Any]:
        """Begin a task, and return a function that waits for its result."""

    def close(self) -> None: ...


class Threads:
    """Even one job gets a thread, which leaves the main one free to notice Ctrl-C."""

    def __init__(self, count: int) -> None:
        self.count = count
        self._executor = ThreadPoolExecutor(count)

    def start(self, task: Task) -> Callable[[], Any]:
        future = self._executor.submit(task.perform)

        def result() -> Any:
            while not wait([future], POLL).done:
                pass
            return future.result()

        return result

    def close(self) -> None:
        self._executor.shutdown(wait=False, cancel_futures=True)
