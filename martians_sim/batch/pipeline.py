"""The pipeline that plays all games: for `run`, the studies, `--watch` and the Python API."""

import contextlib
import logging
import os
from collections import deque
from collections.abc import Callable, Iterable, Iterator, Sequence
from functools import wraps
from pathlib import Path
from typing import Any, ParamSpec, TypedDict, TypeVar, Unpack, cast

import numpy as np

from martians_sim.batch import plan, tasks
from martians_sim.batch.folder import Folder, completed_request, holds_a_result
from martians_sim.batch.result import versions
from martians_sim.batch.tasks import Entrant, Task, checksum
from martians_sim.batch.workers import Workers, workers_for
from martians_sim.cancelling import Token, cancelled_by, check
from martians_sim.errors import CancelledError, InputError, Interrupted
from martians_sim.games.learning import Training
from martians_sim.games.lessons import Orders, lessons
from martians_sim.games.protocol import LearningEngine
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
    """Called as often as `progress`, with the result so far."""
    cancel: Token | None
    """Such as a `threading.Event`. Once it is set, the call raises `CancelledError`."""


def cancellable(job: Callable[P, R]) -> Callable[P, R]:
    """Let a function's `cancel` stop all that it does: compiling, learning and playing."""

    @wraps(job)
    def run(*arguments: P.args, **named: P.kwargs) -> R:
        with cancelled_by(cast(Where, named).get("cancel")):
            return job(*arguments, **named)

    return run


class Pipeline:
    """Splits games into tasks, runs them on workers, and saves checkpoints and the result.

    `request` holds the job's arguments and its seed. On a resume, one that is None takes its saved
    value.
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
        if not isinstance(out := where.get("out"), str | os.PathLike | None):
            raise InputError(f"out must be the path of a folder, not {out!r}.")
        self._out = None if out is None else Path(out)
        self._resume = where.get("resume", False)
        self.request = {"command": command, **request}
        self.request["groups"] = plan.checked_groups(request.get("groups"))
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
        self.groups: int | None = self.request["groups"]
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
                stack.callback(self._close_workers)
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

    def _close_workers(self) -> None:
        if self._workers:
            self._workers.close()

    def report(self, played: int, expected: int) -> None:
        if progress := self._where.get("progress"):
            progress(played, expected)
        if snapshots := self._where.get("snapshots"):
            snapshots(self._so_far())

    def chunks(
        self,
        entrant: Entrant,
        games: range,
        *more: Any,
        function: Callable[..., Any] = tasks.play,
        size: int | None = None,
        learned_on: Scenario | None = None,
    ) -> Iterator[Task]:
        """Tasks for these games. They are split in the same way whatever the number of workers.

        Each group learns, from the scenario or from `learned_on`, before its first game is due.
        """
        size, crew = size or entrant.engine.chunk_size, entrant.crew
        source = Entrant(learned_on, crew) if learned_on else entrant
        for first in games[::size]:
            stop = min(first + size, games.stop)
            if entrant.rotation and crew.course:
                groups = np.unique(entrant.rotation.group_of(np.arange(first, stop))).tolist()
                if not entrant.crew.lessons.keys() >= {*groups}:
                    entrant = entrant.with_lessons(self.learn(source, groups))
            yield Task(entrant, function, (self.seed, first, stop - first, *more))

    def learn(self, entrant: Entrant, groups: Sequence[int]) -> dict[int, str]:
        """Each group's lesson. Those that are not in the cache are learned on the workers."""
        trainer, progress = (
            cast(LearningEngine, entrant.engine).trainer,
            self._where.get("progress"),
        )

        def learn_all(orders: Orders) -> Iterator[str]:
            course = orders[0][0].course
            each = trainer.practice_games(course)
            learned = self.perform(Task(entrant, tasks.learn, order) for order in orders)
            for done, lesson in enumerate(learned, 1):
                yield lesson
                if progress and trainer.notice(course):
                    progress(done * each, len(orders) * each)

        trainings = [Training(entrant.crew.course, group) for group in groups]
        return dict(zip(groups, lessons(trainer, trainings, learn_all), strict=True))

    def perform(self, to_do: Iterable[Task]) -> Iterator[Any]:
        """The tasks' results, in order. Only a few are queued at a time, which bounds memory."""
        address = self._where.get("scheduler")
        workers = self._workers = self._workers or workers_for(self._game, self._jobs, address)
        waiting: deque[Callable[[], Any]] = deque()
        for task in to_do:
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
