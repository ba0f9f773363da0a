"""What groups cost: a default `run` of new rules, against the last commit with one rehearsal."""

import tempfile
from collections.abc import Iterator
from pathlib import Path
from statistics import median

from benchmarks import Row
from benchmarks.crews import BUNDLED, UNBUNDLED, source_of
from benchmarks.release import ROOT, check_out
from benchmarks.timing import command

ONE_REHEARSAL = "e1f375c"


def measure() -> Iterator[Row]:
    with tempfile.TemporaryDirectory() as name:
        check_out(ONE_REHEARSAL, folder := Path(name))

        def seconds(source: Path, *words: object) -> float:
            where = {"PYTHONPATH": str(source), "MARTIANS_SIM_CACHE": str(folder / "cache")}
            return command("run", *words, "--seed", 1, **where).seconds

        ratios = []
        for source in (folder, ROOT):  # so that nothing is left to compile
            seconds(source, "production-drill", "--games", 1, "--quick")
        for mission in (*BUNDLED, *UNBUNDLED):
            then, now = (seconds(source, source_of(mission)) for source in (folder, ROOT))
            ratios.append(now / then)
            yield (
                f"A first `run {mission}`",
                f"{now:.1f} s against {then:.1f} s: {now / then:.2f}",
                "1.6",
            )
        yield "The median", f"{median(ratios):.2f}", "1.6"
