"""This machine's cores as workers, for a game in plain Python.

Unlike the standard library's pool, loky's does not run a user's script again in each process, and
keeps its processes for the next batch.
"""

import contextlib
import os
import signal
import threading
import time
from collections.abc import Callable, Iterator
from concurrent.futures import BrokenExecutor
from multiprocessing import resource_tracker
from typing import Any

import loky
import psutil

from martians_sim.batch.remote import Remote
from martians_sim.batch.tasks import Task
from martians_sim.batch.workers import POLL, result_of
from martians_sim.errors import InputError

_IDLE_SECONDS = 30


class Processes:
    def __init__(self, count: int) -> None:
        self.count = count
        self._executor = loky.get_reusable_executor(
            count, timeout=_IDLE_SECONDS, initializer=_serve, initargs=(os.getpid(),)
        )
        self._awaited = 0

    def start(self, task: Task) -> Callable[[], Any]:
        self._awaited += 1
        with _explained(), _deaf_children():
            future = self._executor.submit(Remote(task))

        def result() -> Any:
            with _explained():
                value = result_of(future)
            self._awaited -= 1
            return value

        return result

    def close(self) -> None:
        if self._awaited:
            self._executor.shutdown(kill_workers=True)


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
    resource_tracker.ensure_running()  # or it starts with the first worker, and lifts the block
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
                time.sleep(POLL)
        os._exit(1)

    signal.signal(signal.SIGINT, signal.SIG_IGN)
    threading.Thread(target=follow, daemon=True).start()
