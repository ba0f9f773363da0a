"""What groups have learned: found once, and kept in memory and in the cache."""

import logging
import threading
from collections import OrderedDict
from collections.abc import Callable, Iterable, Sequence
from weakref import WeakValueDictionary

from martians_sim.cancelling import holding
from martians_sim.compiled import cache
from martians_sim.games.learning import Course, Teacher, Training

Orders = Sequence[tuple[Training, Sequence[str]]]
"""Trainings, each with the lessons that it builds on."""

_REMEMBERED = 4096
_memory: OrderedDict[str, str] = OrderedDict()
_learning: WeakValueDictionary[tuple[str, Training], threading.Lock] = WeakValueDictionary()
_shelf = threading.Lock()


def lessons(
    teacher: Teacher,
    trainings: Sequence[Training],
    learn: Callable[[Orders], Iterable[str]],
) -> list[str]:
    """Those that are not kept, or are damaged, come from `learn`."""
    found = {each: lesson for each in trainings if (lesson := _recall(_name(teacher, each)))}
    if missing := {each: teacher.needs(each) for each in trainings if each not in found}:
        needed = [*dict.fromkeys(need for needs in missing.values() for need in needs)]
        known = dict(zip(needed, lessons(teacher, needed, learn), strict=True))
        _announce(teacher, next(iter(missing)).course)
        orders = [(each, [known[need] for need in needs]) for each, needs in missing.items()]
        for each, lesson in zip(missing, learn(orders), strict=True):
            cache.keep(name := _name(teacher, each), lesson)
            found[each] = _remember(name, lesson)
    return [found[each] for each in trainings]


def lesson(teacher: Teacher, training: Training) -> str:
    """One, learned in this thread. Another thread that needs the same waits for it."""
    with _shelf:
        lock = _learning.setdefault((teacher.key, training), threading.Lock())
    with holding(lock):
        return lessons(teacher, [training], lambda orders: (teacher.learn(*o) for o in orders))[0]


def _announce(teacher: Teacher, course: Course) -> None:
    if notice := teacher.notice(course):
        kept = " It is kept for next time." if cache.is_writable() else ""
        logging.getLogger(__name__).warning(notice + kept)


def _name(teacher: Teacher, training: Training) -> str:
    return f"learned/{cache.fingerprint((), teacher.key, training)}"


def _recall(name: str) -> str | None:
    kept = _memory.get(name) or cache.load(name)
    return kept and _remember(name, kept)


def _remember(name: str, lesson: str) -> str:
    with _shelf:
        _memory[name] = lesson
        _memory.move_to_end(name)
        if len(_memory) > _REMEMBERED:
            _memory.popitem(last=False)
    return lesson
