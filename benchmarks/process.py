"""The command as a whole process: start-up, the first run, and memory."""

import tempfile
from collections.abc import Iterator
from statistics import median

from benchmarks import Row
from benchmarks.timing import command


def measure() -> Iterator[Row]:
    yield "`--help`", f"{median(command('--help').seconds for _ in range(7)):.2f} s", "0.3 s"

    warm = median(command("run", "production-drill", "--quick").seconds for _ in range(5))
    yield "`run production-drill --quick`, warm", f"{warm:.1f} s", "3 s"

    for name, target in (("production-drill", 45), ("dust-season", 60)):
        with tempfile.TemporaryDirectory() as empty:
            first = command("run", name, "--quick", MARTIANS_SIM_CACHE=empty)
        yield (
            f"First `run {name} --quick`, compiling",
            f"{first.cpu_seconds:.0f} CPU s",
            f"{target} CPU s",
        )

    with tempfile.TemporaryDirectory() as folder:
        run = ("run", "production-drill", "--crew", "idle", "--games")
        small, large = (
            command(*run, n, "--out", f"{folder}/{n}").megabytes for n in (10**6, 10**7)
        )
    result = f"{large:.0f} MB against {small:.0f} MB, {large / small - 1:+.0%}"
    yield "Peak memory with `--out`, 10 million games against 1 million", result, "within 20%"
