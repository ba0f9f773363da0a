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
"""Without this, a worker would import any untrusted `random.py` in the current folder."""


class Processes:
    """A process pool. If `reused`, idle workers wait for the next batch, as they start slowly."""

    def __init__(self, count: int, *, reused: bool) -> None:
        self.count, self._is_reused, self._awaited = count, reused, 0
        make = loky.get_reusable_executor if reused else loky.ProcessPoolExecutor
        _start_trackers()
        self._executor = make(
            count,
            timeout=_IDLE_SECONDS,
            initializer=_init_worker,
            initargs=(os.getpid(),),
            env=_SAFE_PATH,
        )

    def start(self, work: Callable[[], T]) -> Callable[[], T]:
        self._awaited += 1
        with _reporting_dead_workers(), _sigint_blocked():
            return partial(self._result, self._executor.submit(work))

    def _result(self, future: Future[Any]) -> Any:
        with _reporting_dead_workers():
            value = result_of(future)
        self._awaited -= 1
        return value

    def close(self) -> None:
        if self._awaited or not self._is_reused:
            self._executor.shutdown(kill_workers=True)


@cache
def _start_trackers() -> None:
    """Start the resource trackers early: they take no `env`, and starting one unblocks SIGINT."""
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
def _reporting_dead_workers() -> Iterator[None]:
    try:
        yield
    except BrokenExecutor:
        message = "A worker process was ended, perhaps for want of memory. Try fewer --jobs."
        raise InputError(message) from None


@contextlib.contextmanager
def _sigint_blocked() -> Iterator[None]:
    """Block SIGINT, so that a new worker ignores Ctrl-C even before its initializer has run."""
    if not hasattr(signal, "pthread_sigmask"):  # Windows
        yield
        return
    before = signal.pthread_sigmask(signal.SIG_BLOCK, {signal.SIGINT})
    try:
        yield
    finally:
        signal.pthread_sigmask(signal.SIG_SETMASK, before)


def _init_worker(parent: int) -> None:
    """Leave Ctrl-C to the parent, and do not outlive it if it is killed."""

    def exit_with_parent() -> None:
        # On Windows a process keeps its parent's id after the parent has gone.
        with contextlib.suppress(psutil.NoSuchProcess):
            process = psutil.Process(parent)
            while process.is_running() and process.status() != psutil.STATUS_ZOMBIE:
                time.sleep(_WATCH_SECONDS)
        os._exit(1)

    signal.signal(signal.SIGINT, signal.SIG_IGN)
    threading.Thread(target=exit_with_parent, daemon=True).start()
