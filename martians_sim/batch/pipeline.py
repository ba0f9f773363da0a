"""The one way by which games are played: for `run`, the studies, `--watch` and Python alike."""

import contextlib
import logging
import math
import os
from collections import deque
from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass
from functools import wraps
from pathlib import Path
from typing import Any, ParamSpec, TypedDict, TypeVar, Unpack, cast

from martians_sim.batch import plan
from martians_sim.batch.folder import Folder, completed_request, holds_a_result
from martians_sim.batch.result import versions
from martians_sim.batch.tasks import Task, checksum
from martians_sim.batch.workers import Workers, workers_for
from martians_sim.cancelling import Token, cancelled_by, check
from martians_sim.errors import CancelledError, InputError, Interrupted
from martians_sim.games.learning import Training
from martians_sim.scenario.loading import Scenario

P = ParamSpec("P")
R = TypeVar("R")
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
    snapshots: Callable[[Any], None] | None
    """Called as often, with the result so far, which grows more exact."""
    cancel: Token | None
    """Such as a `threading.Event`. Once it is set, the call raises `CancelledError`."""


def cancellable(job: Callable[P, R]) -> Callable[P, R]:
    """Let a function's `cancel` stop all that it does: compiling, learning and playing."""

    @wraps(job)
    def run(*arguments: P.args, **named: P.kwargs) -> R:
        with cancelled_by(cast(Where, named).get("cancel")):
            return job(*arguments, **named)

    return run


@dataclass(frozen=True)
class Stop:
    """When enough games have been played."""

    ceiling: int
    precision: float | None

    def wanted(self, played: int, margin: float) -> int:
        """The games to have played in all, given the margin after so many."""
        if self.precision is None:
            return self.ceiling
        # A margin falls with the root of the games. A little more saves another look.
        needed = math.ceil(1.02 * played * (margin / self.precision) ** 2)
        return played if margin <= self.precision else min(self.ceiling, needed)


class Pipeline:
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
        self._game, self._where = scenarios[0].simulator, where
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
        self._so_far: Callable[[], Any] = lambda: None

    def run(
        self,
        work: Callable[[], R],
        so_far: Callable[[], Any] = lambda: None,
        save: Callable[[Path, R], None] = lambda *_: None,
    ) -> R:
        """Do the work, and save its result. If it is stopped, the error carries `so_far()`."""
        self._so_far = so_far
        try:
            with contextlib.ExitStack() as stack:
                stack.callback(self._dismiss_workers)
                self.folder = self._open_folder()
                if self.folder is None:
                    return work()
                with self.folder as draft:
                    save(draft, result := work())
                return result
        except KeyboardInterrupt:
            raise Interrupted(so_far()) from None
        except CancelledError:
            raise CancelledError(so_far()) from None

    def _open_folder(self) -> Folder | None:
        if self._out and self._resume and holds_a_result(self._out):
            notice = "%s is finished, and is left as it is. Playing it again, to show the result."
            logging.getLogger(__name__).warning(notice, self._out)
            return None
        return Folder(self._out, self.request, resume=self._resume) if self._out else None

    def _dismiss_workers(self) -> None:
        if self._workers:
            self._workers.close()

    def report(self, played: int, expected: int) -> None:
        if progress := self._where.get("progress"):
            progress(played, expected)
        if snapshots := self._where.get("snapshots"):
            snapshots(self._so_far())

    def perform(self, tasks: Iterable[Task]) -> Iterator[Any]:
        """The tasks' results, in order. Few are ever waiting, so memory stays flat."""
        address = self._where.get("scheduler")
        workers = self._workers = self._workers or workers_for(self._game, self._jobs, address)
        waiting: deque[Callable[[], Any]] = deque()
        for task in tasks:
            check()
            waiting.append(self._start(workers, task))
            if len(waiting) > 2 * workers.count:
                yield waiting.popleft()()
        while waiting:
            yield waiting.popleft()()

    def _start(self, workers: Workers, task: Task) -> Callable[[], Any]:
        if self.folder is None:
            return workers.start(task)
        checkpoint = self.folder.checkpoint
        if (known := checkpoint.get(task.key)) is not None:
            return lambda: known
        wait = workers.start(task)

        def keep() -> Any:
            checkpoint.put(task.key, result := wait())
            return result

        return keep
