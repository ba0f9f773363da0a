"""`python -m benchmarks [PART ...]` measures every part, or those named."""

import importlib
import os
import platform
import sys

PARTS = (
    "release",
    "speed",
    "process",
    "scaling",
    "studies",
    "coverage",
    "crews",
    "balance",
    "fairness",
    "unseen",
    "small_maps",
    "campaigns",
    "contests",
    "pair_statistics",
    "mars_strategies",
    "mars_pairs",
    "mars_search",
    "race_strategies",
    "race_pairs",
    "race_search",
    "gaia_strategies",
    "gaia_combinations",
    "workbench",
)

if unknown := set(sys.argv[1:]) - set(PARTS):
    sys.exit(f"No such part: {', '.join(unknown)}. Choose from {', '.join(PARTS)}.")
print(f"Python {platform.python_version()}, {platform.machine()}, {os.cpu_count()} cores")
for part in sys.argv[1:] or PARTS:
    print(f"\n| {part.title()} | Result | Target |\n|---|---|---|", flush=True)
    for row in importlib.import_module(f"benchmarks.{part}").measure():
        print(f"| {' | '.join(row)} |", flush=True)
