"""Files from every released format keep opening. The samples are never edited or regenerated."""

import json
from pathlib import Path

import pandas as pd
import pytest

from martians_sim.batch import saved
from tests.layout import pdf_pages

SAMPLES = Path(__file__).parent / "saved_runs"
STUDIES = Path(__file__).parent / "saved_studies"


@pytest.mark.parametrize("version", range(1, saved.FORMAT + 1))
def test_a_saved_run_of_each_format_opens_whole(cli, tmp_path, version):
    folder = SAMPLES / f"format-{version}"
    then = json.loads((folder / "run.json").read_text(encoding="utf-8"))
    now = saved.load_run(folder).to_json()
    for key in ("games", "seed", "crew", "win_rate", "survival", "outcomes", "deaths", "versions"):
        assert now[key] == then[key]

    assert cli("report", folder, "--report", "old.pdf", "--export", "old.csv").exit_code == 0
    assert then["scenario"] in pdf_pages(tmp_path / "old.pdf")[0]
    assert pd.read_csv(tmp_path / "old.csv")["won"].sum() == then["outcomes"]["won"]
    assert cli("run", folder / "scenario.toml", "--games", 10).exit_code == 0


@pytest.mark.parametrize("folder", sorted(SAMPLES.glob("format-*-*")), ids=lambda each: each.name)
def test_a_saved_run_of_each_contest_opens_whole(cli, folder):
    then = json.loads((folder / "run.json").read_text(encoding="utf-8"))
    now = saved.load_run(folder).to_json()
    for key in ("games", "seed", "crew", "seats", "strategies", "origins", "lengths", "versions"):
        assert now[key] == then[key]
    assert cli("report", folder, "--report", "old.svg", "--export", "old.csv").exit_code == 0
    assert cli("run", folder / "scenario.toml", "--games", 1, "--jobs", 1).exit_code == 0


def test_bundled_cards_that_have_changed_since_a_run_are_not_called_the_designers():
    listings = saved.load_run(SAMPLES / "format-1-race-for-the-galaxy").verdict.listings
    assert "Cards unlike today's deck" in [each.headings[0] for each in listings]


@pytest.mark.parametrize("folder", sorted(STUDIES.iterdir()), ids=lambda each: each.name)
def test_a_saved_study_is_drawn_again(cli, folder):
    assert cli("report", folder, "--report", "old.pdf", "--export", "old.csv").exit_code == 0
    then = json.loads((folder / "study.json").read_text(encoding="utf-8"))
    assert then["answer"][0][:25] in pdf_pages(Path("old.pdf"))[0]
    table = pd.read_csv(folder / "table.csv")
    pd.testing.assert_frame_equal(pd.read_csv("old.csv")[table.columns], table)
