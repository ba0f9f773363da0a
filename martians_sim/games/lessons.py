"""A cache, in memory and on disk, of what each group has learned."""

import logging
import threading
from collections import OrderedDict
from collections.abc import Callable, Iterable, Sequence
from weakref import WeakValueDictionary

from martians_sim.cancelling import holding
from martians_sim.compiled import cache
from martians_sim.games.learning import Course, Trainer, Training

Orders = Sequence[tuple[Training, Sequence[str]]]
"""Trainings to run, each with the lessons that it starts from."""

_MEMORY_SIZE = 4096
_memory: OrderedDict[str, str] = OrderedDict()
_training_locks: WeakValueDictionary[tuple[str, Training], threading.Lock] = WeakValueDictionary()
_lock = threading.Lock()


def lessons(
    trainer: Trainer,
    trainings: Sequence[Training],
    learn: Callable[[Orders], Iterable[str]],
) -> list[str]:
    """The lesson of each training. `learn` computes those that are not cached, or are damaged."""
    found = {each: lesson for each in trainings if (lesson := _recall(_cache_key(trainer, each)))}
    if missing := {each: trainer.needs(each) for each in trainings if each not in found}:
        needed = [*dict.fromkeys(need for needs in missing.values() for need in needs)]
        known = dict(zip(needed, lessons(trainer, needed, learn), strict=True))
        _announce(trainer, next(iter(missing)).course)
        orders = [(each, [known[need] for need in needs]) for each, needs in missing.items()]
        for each, lesson in zip(missing, learn(orders), strict=True):
            cache.keep(name := _cache_key(trainer, each), lesson)
            found[each] = _remember(name, lesson)
    return [found[each] for each in trainings]


def lesson(trainer: Trainer, training: Training) -> str:
    """One lesson, trained in this thread if need be. Other threads that need it wait for it."""
    with _lock:
        lock = _training_locks.setdefault((trainer.key, training), threading.Lock())
    with holding(lock):
        return lessons(trainer, [training], lambda orders: (trainer.learn(*o) for o in orders))[0]


def _announce(trainer: Trainer, course: Course) -> None:
    if notice := trainer.notice(course):
        kept = " It is kept for next time." if cache.is_writable() else ""
        logging.getLogger(__name__).warning(notice + kept)


def _cache_key(trainer: Trainer, training: Training) -> str:
    return f"learned/{cache.fingerprint((), trainer.key, training)}"


def _recall(name: str) -> str | None:
    kept = _memory.get(name) or cache.load(name)
    return kept and _remember(name, kept)


def _remember(name: str, lesson: str) -> str:
    with _lock:
        _memory[name] = lesson
        _memory.move_to_end(name)
        if len(_memory) > _MEMORY_SIZE:
            _memory.popitem(last=False)
    return lesson
