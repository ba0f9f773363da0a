"""The latest release's strategies for a game of points, taken from git to play on today's rules."""

import importlib
import re
import subprocess
import sys
import tempfile
from collections.abc import Mapping
from pathlib import Path
from types import ModuleType

from benchmarks import Row
from benchmarks.release import RELEASE, ROOT, unpack
from benchmarks.timing import command
from martians_sim.estimates import Estimate, share
from martians_sim.games.contest.deal import Deal, Dealer, Luck, PlayedGame

RELEASED = "released "
"""Starts the name of a strategy that is the release's."""


def released_roster(game: str, renamed: Mapping[str, str]) -> ModuleType:
    return released_modules(game, renamed, "roster")[0]


def released_modules(game: str, renamed: Mapping[str, str], *names: str) -> list[ModuleType]:
    """Some of its `strategies`. `renamed` has today's names for what they use of the rules."""
    package, alias = f"martians_sim.games.{game}.strategies", f"released_{game}"
    archive = subprocess.check_output(
        ["git", "archive", f"--prefix={alias}/", f"{RELEASE}:{package.replace('.', '/')}"], cwd=ROOT
    )
    with tempfile.TemporaryDirectory() as folder:
        subprocess.run(["tar", "-x", "-C", folder], input=archive, check=True)
        for file in Path(folder, alias).glob("*.py"):
            text = file.read_text(encoding="utf-8").replace(package, alias)
            text = re.sub(r"\w+", lambda word: renamed.get(word[0], word[0]), text)
            file.write_text(text, encoding="utf-8")
        sys.path.append(folder)
        try:
            return [importlib.import_module(f"{alias}.{name}") for name in names]
        finally:
            sys.path.remove(folder)


def win_rate(dealer: Dealer, games: int, strategy: str, rival: str) -> Estimate:
    """Of the test player, who takes each of two seats in turn."""
    wins = 0
    for game in range(games):
        seat = game % 2
        deal = Deal(Luck(1, game), [rival, strategy] if seat else [strategy, rival], seat)
        wins += PlayedGame(game, deal, dealer(deal)).won
    return share(wins, games)


def default_run(game: str) -> Row:
    """Its CPU time, against the release's."""
    with tempfile.TemporaryDirectory() as folder:
        unpack(Path(folder))
        then, now = (
            command("run", game, "--seed", 1, "--jobs", 1, PYTHONPATH=str(source)).cpu_seconds
            for source in (folder, ROOT)
        )
    return "CPU for a default `run`", f"{now:.0f} s against {then:.0f} s: {now / then:.2f}", "2"
