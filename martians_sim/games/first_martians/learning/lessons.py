"""What each crew has learned of a scenario: found once, and kept for next time."""

import contextlib
import logging
import threading
from collections import OrderedDict
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from functools import cache as once
from pathlib import Path
from typing import Any, TypeVar
from weakref import WeakValueDictionary

from martians_sim.cancelling import Threads, holding
from martians_sim.compiled import cache
from martians_sim.compiled.jit import fingerprint
from martians_sim.compiled.records import Records
from martians_sim.compiled.sources import package_of
from martians_sim.games.first_martians.crews import weights
from martians_sim.games.first_martians.crews.briefing import Briefing
from martians_sim.games.first_martians.crews.playbook import Playbook, Title
from martians_sim.games.first_martians.learning import rehearsal, schooling, search
from martians_sim.games.first_martians.learning.expert import tempers_of
from martians_sim.games.first_martians.learning.judge import Judge
from martians_sim.games.first_martians.learning.practice import Practice
from martians_sim.games.first_martians.scenario.lowering import Lowered
from martians_sim.games.learning import Training

T = TypeVar("T")

_ADAPTING = 4  # a crew that loses one action gets this many times less practice than a new one
_REMEMBERED = 256
_memory: OrderedDict[str, Any] = OrderedDict()
# Threads that need the same lesson wait for the first to find it. Others must not wait.
_learning: WeakValueDictionary[str, Any] = WeakValueDictionary()
_shelf = threading.Lock()


@dataclass(frozen=True)
class Lessons:
    playbook: Playbook
    judge: Records[Judge] | None = None
    """With one, the crew looks ahead."""


def standard(lowered: Lowered, training: Training) -> Lessons:
    def rehearse() -> Playbook:  # too brief to announce, or to show progress
        with _practice(lowered, Training(training.jobs), rehearsal.SOLS) as practice:
            return rehearsal.rehearsed(practice)

    return Lessons(_kept(lowered, ("standard", rehearsal.SOLS), rehearse))


def veteran(lowered: Lowered, training: Training) -> Lessons:
    start = standard(lowered, training).playbook

    def learn() -> Playbook:
        _announce("The veteran crew is learning %s.", lowered)
        with _practice(lowered, training, search.SOLS) as practice:
            return search.Search(practice, start).best()

    return Lessons(_kept(lowered, ("veteran", start, search.SOLS), learn))


def expert(lowered: Lowered, training: Training) -> Lessons:
    playbook = veteran(lowered, training).playbook

    def learn() -> Records[Judge]:
        _announce("The expert crew is learning to judge positions in %s.", lowered)
        with _practice(lowered, training, schooling.SOLS) as practice:
            return schooling.schooled(practice, tempers_of(practice.briefing, playbook))

    return Lessons(playbook, _kept(lowered, ("expert", playbook, schooling.SOLS), learn))


def adapted(
    lowered: Lowered, playbook: Playbook, barred: Sequence[Title], training: Training
) -> Lessons:
    """The best playbook that can be found from this one, with some actions barred."""
    sols = search.SOLS // _ADAPTING

    def learn() -> Playbook:
        _announce("Crews are learning to win %s without each of its actions.", lowered)
        with _practice(lowered, training, sols) as practice:
            return search.Search(practice, playbook, barred).best()

    return Lessons(_kept(lowered, ("adapted", playbook, barred, sols), learn))


def _announce(what: str, lowered: Lowered) -> None:
    kept = " It is kept for next time." if cache.folder() else ""
    logging.getLogger(__name__).warning(what + kept, lowered.mission.name)


@contextlib.contextmanager
def _practice(lowered: Lowered, training: Training, sols: int) -> Iterator[Practice]:
    with contextlib.closing(Threads(training.jobs)) as threads:
        yield Practice(Briefing(lowered), sols, threads, training.progress)


@once
def _code() -> str:
    """Differs whenever a lesson could."""
    here = Path(__file__).parent
    files = sorted([*here.glob("*.py"), *here.with_name("crews").glob("*.py")])
    return cache.fingerprint(files, fingerprint(package_of(standard)))


def _kept(lowered: Lowered, what: object, learn: Callable[[], T]) -> T:
    """A lesson from memory, from the cache, or else learned now. A damaged one is learned again."""
    name = f"learned/{cache.fingerprint((), lowered.checksum, what, weights.fitted(), _code())}"
    with _shelf:
        lock = _learning.setdefault(name, threading.RLock())
    with holding(lock):
        lesson: T | None = _memory.get(name) or cache.load(name)
        if lesson is None:
            cache.keep(name, lesson := learn())
        with _shelf:
            _memory[name] = lesson
            _memory.move_to_end(name)
            if len(_memory) > _REMEMBERED:
                _memory.popitem(last=False)
    return lesson
