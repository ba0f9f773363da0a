"""Compiling a game's steps, shared out among this machine's cores."""

import contextlib
import multiprocessing
from collections.abc import Callable
from functools import partial
from typing import Any, get_type_hints

import loky

from martians_sim.compiled import machine_code
from martians_sim.compiled.records import dtype_of
from martians_sim.compiled.sources import RULES, STEPS, import_steps, rules_of
from martians_sim.processes import Processes

_MOST_CORES = 4  # each must import Numba first, and one step is half of the work


def build(package: str) -> list[bytes]:
    """An object file for each step."""
    needs = {step: rules_of(step) for step in import_steps(package)}
    largest, *others = sorted(needs, key=lambda step: -len(needs[step]))
    with contextlib.ExitStack() as stack:
        start: Callable[[Any], Any] = _at_once
        if not multiprocessing.current_process().daemon:  # a cluster's worker may start no other
            pool = Processes(min(loky.cpu_count(), _MOST_CORES, len(needs)), reused=False)
            start = stack.enter_context(contextlib.closing(pool)).start
        bitcode: dict[str, bytes] = {}
        objects = []
        # The largest step is optimised on one core while the others translate the rest.
        for steps in ([largest], others):
            symbols = dict.fromkeys(each for step in steps for each in needs[step])
            waits = {s: start(partial(_translate, package, s)) for s in symbols if s not in bitcode}
            bitcode |= {symbol: wait() for symbol, wait in waits.items()}
            for step in steps:
                code = [bitcode[symbol] for symbol in needs[step]]
                objects.append(start(partial(machine_code.assemble, _loop(step), code)))
        return [wait() for wait in objects]


def _at_once(work: Callable[[], bytes]) -> Callable[[], bytes]:
    result = work()
    return lambda: result


def _translate(package: str, symbol: str) -> bytes:
    from martians_sim.compiled.translating import bitcode_of

    return bitcode_of(package, symbol)


def _loop(step: str) -> machine_code.Loop:
    game, *shared, _ = get_type_hints(RULES[step]).values()
    layout = dtype_of(game)
    outcome = None if STEPS[step] else dict(layout.fields or ())["outcome"][1]
    return machine_code.Loop(step, layout.itemsize, outcome, len(shared))
