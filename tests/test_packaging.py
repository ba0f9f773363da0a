"""What a wheel holds. The other tests run from the checkout, and would not miss a package."""

import json
import os
import shutil
import subprocess
import sys
from pathlib import Path

import martians_sim

ROOT = Path(__file__).parent.parent
PACKED = ("martians_sim", "scenarios", "docs/reference", "pyproject.toml", "setup.cfg", "README.md")
RULES = Path("reference/rules.md")


def files_in(folder):
    found = (path for path in folder.rglob("*.*") if "__pycache__" not in path.parts)
    return {path.relative_to(folder) for path in found}


def test_an_install_has_every_file_and_runs_a_bundled_scenario(tmp_path):
    source, site = tmp_path / "source", tmp_path / "site"
    source.mkdir()
    for name in PACKED:
        (shutil.copytree if (ROOT / name).is_dir() else shutil.copy)(ROOT / name, source / name)
    install = ("pip", "install", "--quiet", "--no-deps", "--target", site, source)
    subprocess.run([sys.executable, "-m", *install], check=True)
    assert files_in(site / "martians_sim") == {*files_in(ROOT / "martians_sim"), RULES}
    assert files_in(site / "martians_sim_scenarios") == files_in(ROOT / "scenarios")

    def command(*words):
        line = [sys.executable, site / "bin" / "martians-sim", *words, "--json"]
        environment = os.environ | {"PYTHONPATH": str(site)}
        done = subprocess.run(line, cwd=tmp_path, env=environment, capture_output=True, check=True)
        assert b"Compiling" not in done.stderr  # a second install shares the first one's cache
        return json.loads(done.stdout)

    martians_sim.simulate("famine", 1, crew="idle")

    assert all(Path(each["path"]).is_relative_to(site) for each in command("list")["scenarios"])
    assert (
        command("run", "famine", "--crew", "idle", "--games", "20", "--report", "famine.svg")[
            "games"
        ]
        == 20
    )
    assert (tmp_path / "famine.svg").is_file()
