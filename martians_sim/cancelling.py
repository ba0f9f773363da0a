"""Cooperative cancellation from another thread. Long loops call `check`, at any depth."""

import contextlib
import contextvars
from collections.abc import Callable, Iterator
from concurrent.futures import Future, ThreadPoolExecutor, wait
from threading import Event
from typing import Any, Protocol, TypeVar

from martians_sim.errors import CancelledError

T = TypeVar("T")

POLL = 0.02
"""Seconds between checks while waiting. On Windows a wait with no timeout also misses Ctrl-C."""


class Token(Protocol):
    def is_set(self) -> bool: ...


_tokens: contextvars.ContextVar[tuple[Token, ...]] = contextvars.ContextVar("tokens", default=())


@contextlib.contextmanager
def cancelled_by(*tokens: Token | None) -> Iterator[None]:
    """A context in which `check` raises once any of these tokens, or an outer one, is set."""
    before = _tokens.set((*_tokens.get(), *filter(None, tokens)))
    try:
        yield
    finally:
        _tokens.reset(before)


def check() -> None:
    if any(token.is_set() for token in _tokens.get()):
        raise CancelledError


def result_of(future: Future[T]) -> T:
    while not wait([future], POLL).done:
        check()
    return future.result()


@contextlib.contextmanager
def holding(lock: Any) -> Iterator[None]:
    """Hold a lock, and check for cancellation while waiting to acquire it."""
    while not lock.acquire(timeout=POLL):
        check()
    try:
        yield
    finally:
        lock.release()


class Threads(ThreadPoolExecutor):
    """A thread pool whose work is cancelled when it closes, or when its caller is cancelled."""

    def __init__(self, count: int) -> None:
        super().__init__(count)
        self._closed = Event()

    def submit(self, work: Callable[..., T], /, *arguments: Any, **named: Any) -> Future[T]:
        with cancelled_by(self._closed):
            return super().submit(contextvars.copy_context().run, work, *arguments, **named)

    def close(self) -> None:
        self._closed.set()
        self.shutdown(wait=False, cancel_futures=True)
