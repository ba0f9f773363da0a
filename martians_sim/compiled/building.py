"""Compiling a game's steps, shared out among this machine's cores."""

import contextlib
import multiprocessing
from functools import partial
from typing import get_type_hints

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
    # A cluster's worker is a daemon, which may start no process lest it be left behind. Ours end
    # with their parent.
    multiprocessing.current_process().daemon = False
    cores = min(loky.cpu_count(), _MOST_CORES, len(needs))
    with contextlib.closing(Processes(cores, reused=False)) as pool:
        bitcode: dict[str, bytes] = {}
        objects = []
        # The largest step is optimised on one core while the others translate the rest.
        for steps in ([largest], others):
            symbols = dict.fromkeys(each for step in steps for each in needs[step])
            new = [symbol for symbol in symbols if symbol not in bitcode]
            waits = {symbol: pool.start(partial(_translate, package, symbol)) for symbol in new}
            bitcode |= {symbol: wait() for symbol, wait in waits.items()}
            for step in steps:
                code = [bitcode[symbol] for symbol in needs[step]]
                objects.append(pool.start(partial(machine_code.assemble, _loop(step), code)))
        return [wait() for wait in objects]


def _translate(package: str, symbol: str) -> bytes:
    from martians_sim.compiled.translating import bitcode_of

    return bitcode_of(package, symbol)


def _loop(step: str) -> machine_code.Loop:
    game, *shared, _ = get_type_hints(RULES[step]).values()
    layout = dtype_of(game)
    outcome = None if STEPS[step] else dict(layout.fields or ())["outcome"][1]
    return machine_code.Loop(step, layout.itemsize, outcome, len(shared))
