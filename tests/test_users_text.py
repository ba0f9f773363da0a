"""A name appears as typed: in the terminal, in JSON and in exports. Charts have their own tests."""

import csv
import json
import os

import openpyxl
import pandas as pd
import pytest

from martians_sim.files import export
from martians_sim.terminal import say
from tests.faults.processes import finish, start

NAMES = ["$5 or $10", "[red]Alert[/]", "=1+1", "<b>", "Żółć 火星", "../up/there", ":smile: {0} %s"]
QUICK = ("--crew", "idle", "--games", 3, "--seed", 1)


@pytest.fixture
def named(write):
    def scenario(name):
        loss = {"name": name, "at_least": {"sol": 1}}
        return write(
            {"name": name, "sols": 2, "losses": [loss], "events": [{"name": name, "sol": 1}]}
        )

    return scenario


@pytest.mark.parametrize("name", NAMES)
def test_a_name_stays_text(cli, named, tmp_path, name):
    path = named(name)
    run = cli(
        "run", path, *QUICK, "--export", "games.xlsx", "--export", "games.csv", "--out", "run"
    )
    assert run.stdout.startswith(f"{name}: ")
    assert f"\nFailed: {name} " in run.stdout
    assert (
        f'Event: "{name}" (set for sol 1).'
        in cli("replay", path, "--seed", 1, "--find", name).stdout
    )
    assert name in cli("compare", path, "sols=3", *QUICK).stdout
    assert json.loads(cli("run", path, *QUICK, "--json").stdout)["failures"] == {name: 3}

    heading, row = list(openpyxl.load_workbook(tmp_path / "games.xlsx").active.iter_rows())[:2]
    cell = row[[each.value for each in heading].index("failure")]
    assert (cell.value, cell.data_type) == (name, "s")
    with (tmp_path / "games.csv").open(encoding="utf-8-sig") as file:
        assert next(csv.DictReader(file))["failure"] == ("'=1+1" if name == "=1+1" else name)
    assert {file.name for file in tmp_path.iterdir()} == {
        path.name,
        "games.csv",
        "games.xlsx",
        "run",
    }


def test_a_long_name_wraps_in_a_table_and_loses_nothing(cli, named):
    table = cli("run", named("x" * 200), *QUICK).stdout.split("\n\n")[1]
    assert table.count("x") == 200
    assert max(map(len, table.splitlines())) <= 100


def test_output_survives_a_windows_1252_console(named):
    narrow = {"env": os.environ | {"PYTHONIOENCODING": "cp1252"}, "encoding": "cp1252"}
    status, out, _ = finish(start("run", named("Żółć 火星"), *QUICK, **narrow))
    assert status == 0
    assert out.startswith(r"\u017bó\u0142\u0107 \u706b\u661f: ")


def test_exports_hold_the_whole_table(cli, tmp_path, monkeypatch):
    monkeypatch.setattr(export, "WORKSHEET_ROWS", 41)
    cli("run", "production-drill", "--games", 100, "--out", "run", "--export", "games.csv")
    cli("report", "run", "--export", "games.xlsx")
    saved = pd.read_parquet(tmp_path / "run" / "games.parquet")
    sheets = pd.read_excel(tmp_path / "games.xlsx", sheet_name=None, engine="openpyxl").values()
    assert [len(sheet) for sheet in sheets] == [40, 40, 20]
    for table in (pd.concat(sheets), pd.read_csv(tmp_path / "games.csv")):
        assert list(table.columns) == list(saved.columns)
        for column in ("game", "won", "outcome", "morale"):
            assert table[column].tolist() == saved[column].tolist()


def test_a_study_exports_its_table(cli, tmp_path):
    words = ("--vary", "start.food=0..2", "--crew", "idle", "--games", 200, "--json")
    points = json.loads(cli("sweep", "production-drill", *words, "--export", "s.xlsx").stdout)[
        "points"
    ]
    table = pd.read_excel(tmp_path / "s.xlsx", engine="openpyxl")
    assert table["start.food"].tolist() == [0, 1, 2]
    assert table["win_rate_low"].tolist() == pytest.approx([p["win_rate"]["low"] for p in points])


def test_a_terminal_breaks_lines_between_words(capsys, monkeypatch):
    monkeypatch.setattr("sys.stdout.isatty", lambda: True)
    monkeypatch.setenv("COLUMNS", "40")
    say("  Build: Solar Panel 1 productivity (pay 1 spare part)")
    assert (
        capsys.readouterr().out == "  Build: Solar Panel 1 productivity (pay\n    1 spare part)\n"
    )
