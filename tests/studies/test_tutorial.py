"""The tutorial's commands work, and lead to a mission on target."""

import re
import shlex
from pathlib import Path

import pytest

import martians_sim

TUTORIAL = Path(__file__).parents[2] / "docs" / "tutorial.md"
FEWER_GAMES = {"run": 1000, "learn": 20, "explain": 10, "rate": 2, "compare": 500, "sweep": 200}


def test_the_tutorial_leads_to_a_mission_tuned_to_40_percent(cli, tmp_path):
    text = TUTORIAL.read_text(encoding="utf-8").partition("## In a terminal")[2]
    for line in "".join(re.findall(r"```sh\n(.*?)```", text, re.DOTALL)).splitlines():
        _, command, *words = shlex.split(line)
        fewer = ["--games", FEWER_GAMES[command]] if command in FEWER_GAMES else []
        result = cli(command, *words, *fewer)
        assert result.exit_code == 0, result.output
        assert "Warning" not in result.output

    pictures = re.findall(r"\(pictures/(.*?)\)", text)
    assert pictures
    for picture in pictures:
        assert (tmp_path / picture).is_file()
        assert (TUTORIAL.parent / "pictures" / picture).is_file()
    files = [tmp_path / name for name in ("ice-well.toml", "tuned.toml")]
    before, after = (martians_sim.simulate(file, 4000, seed=3).win_rate for file in files)
    assert before.low > 0.5
    assert after.value == pytest.approx(0.4, abs=0.02 + after.margin)
    old, new = (file.read_text(encoding="utf-8").splitlines() for file in files)
    assert sum(one != other for one, other in zip(old, new, strict=True)) == 1
