"""The rules are plain Python too, for a debugger or a coverage run."""

import json
import os
import subprocess
import sys
from pathlib import Path

import martians_sim


def test_a_whole_mission_plays_the_same_game_uncompiled(full_practice):
    # First, so that the rehearsal is in the cache: uncompiled, it would take minutes.
    compiled = martians_sim.replay("dust-season", 3, 7, crew="standard")
    options = ["--seed=3", "--game=7", "--crew=standard", "--json"]
    uncompiled = subprocess.run(
        [sys.executable, "-m", "martians_sim", "replay", "dust-season", *options],
        env=os.environ | {"NUMBA_DISABLE_JIT": "1"},
        cwd=Path(__file__).parents[2],
        stdout=subprocess.PIPE,
        check=True,
    )
    assert json.loads(uncompiled.stdout) == compiled.to_json()
