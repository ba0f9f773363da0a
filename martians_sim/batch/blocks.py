"""Playing consecutive blocks of games on several threads, and handing them back in order."""

from collections import deque
from collections.abc import Callable, Generator, Iterable
from concurrent.futures import Future, ThreadPoolExecutor
from functools import partial
from typing import TypeVar

from martians_sim.games.protocol import Block, Player

T = TypeVar("T")


def in_order(tasks: Iterable[Callable[[], T]], jobs: int) -> Generator[T, None, None]:
    """Run tasks `jobs` at a time. Few are ever waiting, so memory stays flat."""
    if jobs == 1:
        yield from (task() for task in tasks)
        return
    executor = ThreadPoolExecutor(jobs)
    waiting: deque[Future[T]] = deque()
    try:
        for task in tasks:
            waiting.append(executor.submit(task))
            if len(waiting) > 2 * jobs:
                yield waiting.popleft().result()
        while waiting:
            yield waiting.popleft().result()
    finally:
        executor.shutdown(wait=False, cancel_futures=True)


def play_blocks(
    player: Player, seed: int, games: int, jobs: int, first: int = 1
) -> Generator[Block, None, None]:
    """`games` games from number `first` on, in blocks whose bounds do not depend on `jobs`."""
    stop, size = first + games, player.block_size
    starts = range(first, stop, size)
    tasks = (partial(player.play, seed, start, min(size, stop - start)) for start in starts)
    return in_order(tasks, min(jobs, len(starts)))
