"""Worker processes that leave Ctrl-C to their parent, and never outlive it.

Unlike the standard library's, loky's processes do not run a user's script again.
"""

import contextlib
import os
import signal
import threading
import time
from collections.abc import Callable, Iterator
from concurrent.futures import BrokenExecutor, Future
from functools import cache, partial
from multiprocessing import resource_tracker
from typing import Any, TypeVar

import loky
import loky.backend.resource_tracker
import psutil

from martians_sim.cancelling import result_of
from martians_sim.errors import InputError

T = TypeVar("T")

_IDLE_SECONDS, _WATCH_SECONDS = 30, 0.2
_SAFE_PATH = {"PYTHONSAFEPATH": "1"}
"""Or a new process would run any `random.py` in the current folder, whoever had sent it."""


class Processes:
    """If `reused`, they wait a while for the next batch, since they are slow to start."""

    def __init__(self, count: int, *, reused: bool) -> None:
        self.count, self._is_reused, self._awaited = count, reused, 0
        make = loky.get_reusable_executor if reused else loky.ProcessPoolExecutor
        _start_trackers()
        self._executor = make(
            count,
            timeout=_IDLE_SECONDS,
            initializer=_serve,
            initargs=(os.getpid(),),
            env=_SAFE_PATH,
        )

    def start(self, work: Callable[[], T]) -> Callable[[], T]:
        self._awaited += 1
        with _explained(), _deaf_children():
            return partial(self._result, self._executor.submit(work))

    def _result(self, future: Future[Any]) -> Any:
        with _explained():
            value = result_of(future)
        self._awaited -= 1
        return value

    def close(self) -> None:
        if self._awaited or not self._is_reused:
            self._executor.shutdown(kill_workers=True)


@cache
def _start_trackers() -> None:
    """These helpers take no `env`. Started with a worker, they would let it hear Ctrl-C."""
    added = _SAFE_PATH.keys() - os.environ.keys()
    os.environ.update(_SAFE_PATH)
    try:
        loky.backend.resource_tracker.ensure_running()
        if os.name == "posix":
            resource_tracker.ensure_running()
    finally:
        for name in added:
            del os.environ[name]


@contextlib.contextmanager
def _explained() -> Iterator[None]:
    try:
        yield
    except BrokenExecutor:
        message = "A worker process was ended, perhaps for want of memory. Try fewer --jobs."
        raise InputError(message) from None


@contextlib.contextmanager
def _deaf_children() -> Iterator[None]:
    """A process that starts now does not hear Ctrl-C, even before it has run `_serve`."""
    if not hasattr(signal, "pthread_sigmask"):  # Windows
        yield
        return
    before = signal.pthread_sigmask(signal.SIG_BLOCK, {signal.SIGINT})
    try:
        yield
    finally:
        signal.pthread_sigmask(signal.SIG_SETMASK, before)


def _serve(parent: int) -> None:
    """Leave Ctrl-C to the parent, and do not outlive it if it is killed."""

    def follow() -> None:
        # On Windows a process keeps its parent's number after the parent has gone.
        with contextlib.suppress(psutil.NoSuchProcess):
            process = psutil.Process(parent)
            while process.is_running() and process.status() != psutil.STATUS_ZOMBIE:
                time.sleep(_WATCH_SECONDS)
        os._exit(1)

    signal.signal(signal.SIGINT, signal.SIG_IGN)
    threading.Thread(target=follow, daemon=True).start()
