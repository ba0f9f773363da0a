"""What each crew has learned of a scenario: found once, and kept for next time."""

import contextlib
import hashlib
import json
import logging
import pickle
import threading
import zlib
from collections import OrderedDict
from collections.abc import Callable, Iterator, Sequence
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass
from pathlib import Path
from typing import TypeVar

from martians_sim.compiled import cache
from martians_sim.compiled.records import Records
from martians_sim.errors import InputError
from martians_sim.files.output import replacing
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
_memory: OrderedDict[str, bytes] = OrderedDict()
_learning = threading.RLock()  # threads that need the same lesson wait for the first to find it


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
    threads = ThreadPoolExecutor(training.jobs)
    try:
        yield Practice(Briefing(lowered), sols, threads, training.progress)
    finally:
        threads.shutdown(wait=False, cancel_futures=True)


def _kept(lowered: Lowered, what: object, learn: Callable[[], T]) -> T:
    """A lesson from memory, from the cache, or else learned now. A damaged one is learned again."""
    here = Path(__file__).parent
    code = [cache.fingerprint(package) for package in (here, here.with_name("crews"))]
    facts = json.dumps([lowered.checksum, repr(what), weights.fitted(), code])
    key = hashlib.sha256(facts.encode()).hexdigest()[:32]
    path = folder / "learned" / key if (folder := cache.folder()) else None
    with _learning:
        data = _memory.pop(key, None) or _read(path)
        if data is None:
            data = zlib.compress(pickle.dumps(learn()))
            if path:
                with contextlib.suppress(InputError), replacing(path) as draft:
                    draft.write_bytes(data)
        _memory[key] = data
        if len(_memory) > _REMEMBERED:
            _memory.popitem(last=False)
    lesson: T = pickle.loads(zlib.decompress(data))
    return lesson


def _read(path: Path | None) -> bytes | None:
    with contextlib.suppress(OSError, zlib.error):
        if path and zlib.decompress(data := path.read_bytes()):  # which checks the sum
            return data
    return None
