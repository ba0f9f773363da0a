"""The workers that run tasks: threads for a compiled game, else processes, or a cluster."""

from collections.abc import Callable
from functools import partial
from typing import Any, Protocol

from martians_sim.batch.cluster import Cluster
from martians_sim.batch.tasks import RemoteTask, Task
from martians_sim.cancelling import Threads, result_of
from martians_sim.games.protocol import Simulator


class Workers(Protocol):
    count: int

    def start(self, task: Task) -> Callable[[], Any]:
        """Begin a task, and return a function that waits for its result."""

    def close(self) -> None: ...


def workers_for(game: Simulator[Any], jobs: int, scheduler: str | None) -> Workers:
    if scheduler is not None:
        return Cluster(scheduler, game)
    return _OnThreads(jobs) if game.is_compiled or jobs == 1 else _OnProcesses(jobs)


class _OnThreads:
    """Even one job gets a thread, so that the caller's thread stays free to notice Ctrl-C."""

    def __init__(self, count: int) -> None:
        self.count, self._threads = count, Threads(count)

    def start(self, task: Task) -> Callable[[], Any]:
        return partial(result_of, self._threads.submit(task.perform))

    def close(self) -> None:
        self._threads.close()


class _OnProcesses:
    def __init__(self, count: int) -> None:
        from martians_sim.processes import Processes

        self.count, self._processes = count, Processes(count, reused=True)

    def start(self, task: Task) -> Callable[[], Any]:
        return self._processes.start(RemoteTask(task))

    def close(self) -> None:
        self._processes.close()
