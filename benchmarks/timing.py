"""Timing calls and whole processes."""

import os
import subprocess
import sys
import time
from collections.abc import Callable
from dataclasses import dataclass


def seconds(work: Callable[[], object]) -> float:
    start = time.perf_counter()
    work()
    return time.perf_counter() - start


@dataclass(frozen=True)
class Usage:
    seconds: float
    cpu_seconds: float
    megabytes: float


# A child's peak memory starts at its parent's size, so a small process stands in between.
_METER = """
import resource, subprocess, sys, time
start = time.perf_counter()
subprocess.run(sys.argv[1:], check=True, capture_output=True)
used = resource.getrusage(resource.RUSAGE_CHILDREN)
print(time.perf_counter() - start, used.ru_utime + used.ru_stime, used.ru_maxrss)
"""


def python(*words: object, **environment: str) -> Usage:
    """What one Python process uses, from its start to its exit. Unix only."""
    line = [sys.executable, "-c", _METER, sys.executable, "-P", *map(str, words)]
    printed = subprocess.check_output(line, env=os.environ | environment, text=True)
    wall, cpu, peak = map(float, printed.split())
    return Usage(wall, cpu, peak / (2**20 if sys.platform == "darwin" else 2**10))


def command(*words: object, **environment: str) -> Usage:
    return python("-m", "martians_sim", *words, **environment)
