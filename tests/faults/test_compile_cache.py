"""A bad cache costs a compilation, never a result. A game of one rule keeps these quick."""

import ast
import inspect
import os
import subprocess
import sys
from pathlib import Path

import pytest

from martians_sim.compiled import sources
from martians_sim.games import first_martians

RULE = """
from martians_sim.compiled.jit import rule

@rule
def prize() -> int:
    return {prize}
"""
GAME = """
import numpy as np
from games.tiny.rules.prize import prize
from martians_sim.compiled.jit import step
from martians_sim.compiled.records import Int, Record, Records

class Game(Record):
    outcome: Int

@step
def score(game: Game, rules: Game) -> bool:
    game.outcome = prize()
    return False

def play():
    games = Records.zeros(Game)
    score(games, np.arange(1), Records.zeros(Game))
    print(games[0].outcome)
"""


@pytest.fixture
def play(tmp_path, write):
    """Returns the game's result, and whether it was compiled."""
    write(RULE.format(prize=7), "games/tiny/rules/prize.py")
    write(GAME, "games/tiny/crews/game.py")

    def play_once(cache=tmp_path / "cache"):
        environment = os.environ | {
            "MARTIANS_SIM_CACHE": str(cache),
            "PYTHONDONTWRITEBYTECODE": "1",
        }
        code = f"import sys; sys.path.append({str(tmp_path)!r}); import games.tiny.crews.game"
        code += "; games.tiny.crews.game.play()"
        done = subprocess.run(
            [sys.executable, "-c", code], env=environment, capture_output=True, text=True
        )
        assert done.returncode == 0, done.stderr
        return int(done.stdout), "Compiling" in done.stderr

    return play_once


def test_a_rule_compiles_once_and_again_after_an_edit_in_another_file(play, write):
    assert [play(), play()] == [(7, True), (7, False)]
    write(RULE.format(prize=8), "games/tiny/rules/prize.py")
    assert play() == (8, True)


def _flipped(data):
    middle = len(data) // 2
    return data[:middle] + bytes([data[middle] ^ 1]) + data[middle + 1 :]


def test_a_damaged_cache_is_compiled_again_and_mended(play, tmp_path):
    play()
    [file] = (tmp_path / "cache").glob("*/compiled/*")
    file.write_bytes(_flipped(file.read_bytes()))
    assert play() == (7, True)
    assert play() == (7, False)


def test_with_nowhere_to_write_the_rules_are_compiled_uncached(play, tmp_path, write):
    assert play(cache=write("", "a-file") / "cache") == (7, True)
    assert not list(tmp_path.rglob("compiled"))


def test_compiled_code_reads_only_files_that_are_hashed():
    """Or an edit to one of them would leave the old machine code in use."""
    package = "martians_sim.games.first_martians"
    hashed = set(sources.hashed_files(Path(first_martians.__file__).parent))
    sources.import_steps(package)
    assert sources.RULES
    for function in sources.RULES.values():
        file = Path(function.__code__.co_filename)
        assert file in hashed
        for node in ast.parse(file.read_text(encoding="utf-8")).body:
            if isinstance(node, ast.ImportFrom) and node.module.startswith("martians_sim"):
                for name in {each.asname or each.name for each in node.names}:
                    if name in function.__code__.co_names:
                        home = function.__globals__[name]
                        home = home if inspect.ismodule(home) else sys.modules[node.module]
                        assert Path(home.__file__) in hashed, (function, name)
