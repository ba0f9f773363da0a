"""Where the games of one batch or study are played, and where they are kept."""

import logging
import os
import signal
import threading
from collections import deque
from collections.abc import Callable, Iterable, Iterator, Sequence
from pathlib import Path
from typing import Any, Self, TypedDict, Unpack

from martians_sim.batch import plan
from martians_sim.batch.folder import Folder, completed_request, holds_a_result
from martians_sim.batch.result import versions
from martians_sim.batch.tasks import Task, checksum
from martians_sim.batch.workers import Threads, Workers
from martians_sim.errors import InputError
from martians_sim.games.learning import Training
from martians_sim.scenario.loading import Scenario

Progress = Callable[[int, int], None]


class Where(TypedDict, total=False):
    """The keyword arguments that `simulate` and every study share. None changes a result."""

    jobs: int | None
    """Cores to use. By default, all."""
    scheduler: str | None
    """The address of a Dask scheduler, to play on its workers instead."""
    out: str | os.PathLike[str] | None
    """A new folder to save in."""
    resume: bool
    """Go on with the unfinished work in `out`."""
    progress: Progress | None
    """Called with the games played and the games expected."""


class Bench:
    """`request` holds what the work was asked with, and its seed. On a resume, what was left out
    is as it was the first time.
    """

    def __init__(
        self,
        command: str,
        scenarios: Sequence[Scenario],
        request: dict[str, Any],
        **where: Unpack[Where],
    ) -> None:
        if unknown := where.keys() - Where.__annotations__:
            raise TypeError(f"{command} takes no argument {min(unknown)!r}")
        self._game, self._where = scenarios[0].game, where
        self._jobs = plan.checked_jobs(where.get("jobs"))
        self.training = Training(self._jobs, where.get("progress"))
        if not isinstance(out := where.get("out"), str | os.PathLike | None):
            raise InputError(f"out must be the path of a folder, not {out!r}.")
        self._out = None if out is None else Path(out)
        self._resume = where.get("resume", False)
        self.request = {"command": command, **request}
        if request["seed"] is not None:
            self.request["seed"] = plan.checked_seed(request["seed"])
        if self._out:
            keys = [scenario.spec.written() for scenario in scenarios]
            self.request |= {"scenario": checksum(keys), "versions": versions(scenarios[0])}
        if self._resume:
            if self._out is None:
                raise InputError("--resume needs --out, with the folder of the unfinished work.")
            self.request = completed_request(self._out, self.request)
        self.seed = self.request["seed"] = plan.checked_seed(self.request["seed"])
        self.folder: Folder | None = None
        self._workers: Workers | None = None
        self._is_listening = self._is_interrupted = False

    def __enter__(self) -> Self:
        if self._out and self._resume and holds_a_result(self._out):
            notice = "%s is finished, and is left as it is. Playing it again, to show the result."
            logging.getLogger(__name__).warning(notice, self._out)
        elif self._out:
            self.folder = Folder(self._out, self.request, resume=self._resume)
        is_main = threading.current_thread() is threading.main_thread()
        if is_main and signal.getsignal(signal.SIGINT) is signal.default_int_handler:
            signal.signal(signal.SIGINT, self._interrupt)
            self._is_listening = True
        return self

    def _interrupt(self, *_: object) -> None:
        """Python drops an interrupt that lands in a finaliser, so it is remembered as well."""
        self._is_interrupted = True
        raise KeyboardInterrupt

    def finish(self) -> None:
        """Make the result in the folder's draft final."""
        if self.folder:
            self.folder.finish()
            self.folder = None

    def __exit__(self, *_: object) -> None:
        if self._is_listening:
            signal.signal(signal.SIGINT, signal.default_int_handler)
        if self.folder:
            self.folder.abandon()
        if self._workers:
            self._workers.close()

    def report(self, played: int, expected: int) -> None:
        if progress := self._where.get("progress"):
            progress(played, expected)

    def perform(self, tasks: Iterable[Task]) -> Iterator[Any]:
        """The tasks' results, in order. Few are ever waiting, so memory stays flat."""
        workers = self._workers = self._workers or self._hire_workers()
        waiting: deque[Callable[[], Any]] = deque()
        for task in tasks:
            if self._is_interrupted:
                raise KeyboardInterrupt
            waiting.append(self._start(workers, task))
            if len(waiting) > 2 * workers.count:
                yield waiting.popleft()()
        while waiting:
            yield waiting.popleft()()

    def _hire_workers(self) -> Workers:
        if (address := self._where.get("scheduler")) is not None:
            from martians_sim.batch.cluster import Cluster

            return Cluster(address, self._game)
        if self._game.is_compiled or self._jobs == 1:
            return Threads(self._jobs)
        from martians_sim.batch.processes import Processes

        return Processes(self._jobs)

    def _start(self, workers: Workers, task: Task) -> Callable[[], Any]:
        if self.folder is None:
            return workers.start(task)
        journal = self.folder.journal
        if (known := journal.get(task.key)) is not None:
            return lambda: known
        wait = workers.start(task)

        def keep() -> Any:
            journal.put(task.key, result := wait())
            return result

        return keep
