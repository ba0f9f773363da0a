"""No deck, output file or option is lost, and a saved run is whole or is refused."""

import errno
import io
import json
import os
import shutil
import subprocess
import sys
import tempfile
from pathlib import Path

import pytest

import martians_sim
from martians_sim.cli import main
from martians_sim.files.output import check_writable
from tests.faults.processes import COMMAND
from tests.files.workbooks import workbook

QUICK = ("--crew", "idle", "--games", 5, "--seed", 1)
DECKS = {
    "plain.csv": b"name,food\nFeast,2\n",
    "titled.csv": 'Ann’s deck\r\n\r\n"Qty";"Card Name"\r\n2;Feast'.encode("utf-16"),
    "second.xlsx": workbook(About=[["By Ann"]], Cards=[["Name"], ["Feast"]]),
}


@pytest.mark.parametrize("name", DECKS)
def test_no_export_replaces_a_deck(cli, name):
    Path(name).write_bytes(DECKS[name])
    run = martians_sim.simulate("production-drill", 5, crew="idle", out="run")
    with pytest.raises(ValueError, match="holds cards"):
        run.export(name)
    for words in (
        ("report", "run"),
        ("sweep", "standard", "--vary", f"decks.event={name}", *QUICK),
        ("run", "production-drill", *QUICK),
    ):
        assert cli(*words, "--export", name).exit_code == 2
    assert Path(name).read_bytes() == DECKS[name]


@pytest.mark.parametrize("name", ["t.csv", "t.xlsx"])
def test_an_earlier_export_can_be_replaced(cli, write, name):
    path = write({"sols": 2, "counters": {"name": 1}})
    for words in (("compare", path, "sols=3"), ("run", path), ("run", path)):
        assert cli(*words, *QUICK, "--export", name).exit_code == 0


def test_tune_keeps_a_file_that_it_replaces(cli, write, tmp_path):
    write("somebody's notes", "tuned.toml")
    (tmp_path / "tuned.toml").chmod(0o600)
    os.utime(tmp_path / "tuned.toml", (1e9, 1e9))
    before = (tmp_path / "tuned.toml").stat()
    words = ("--target", "100%", "--vary", "sols=1..2", "--write", "tuned.toml")
    assert cli("tune", write({"sols": 2}), *words, "--crew", "idle").exit_code == 0
    assert (tmp_path / "tuned.toml.1.bak").read_text() == "somebody's notes"
    kept = (tmp_path / "tuned.toml.1.bak").stat()
    assert (kept.st_mode, kept.st_mtime) == (before.st_mode, before.st_mtime)


def test_a_closed_pipe_is_no_error_and_costs_no_file(tmp_path):
    reading, writing = os.pipe()
    os.close(reading)
    words = ("run", "production-drill", *map(str, QUICK), "--export", "a.csv", "--export", "b.csv")
    done = subprocess.run([*COMMAND, *words], stdout=writing, stderr=writing, cwd=tmp_path)
    os.close(writing)
    assert done.returncode == 0
    assert sorted(file.name for file in tmp_path.iterdir()) == ["a.csv", "b.csv"]


def test_nor_does_a_closed_pipe_as_windows_reports_it(tmp_path, monkeypatch):
    class Closed(io.StringIO):
        def write(self, text):
            raise OSError(errno.EINVAL, "Invalid argument")

    monkeypatch.setattr(sys, "stdout", Closed())
    monkeypatch.setattr(sys, "stderr", Closed())
    exports = [word for name in "ab" for word in ("--export", tmp_path / f"{name}.csv")]
    words = ["compare", "production-drill", "sols=3", *QUICK, *exports]
    main(list(map(str, words)), standalone_mode=False)
    assert len(list(tmp_path.iterdir())) == 2


def test_a_folder_is_tried_without_tempfile_which_on_windows_never_gives_up(tmp_path, monkeypatch):
    monkeypatch.delattr(tempfile, "TemporaryFile")
    check_writable(tmp_path / "new" / "r.pdf")
    assert list(tmp_path.iterdir()) == []


def test_playtests_add_up_and_other_repeats_are_mentioned(cli):
    words = ("--played", "3/8", "--played", "1 of 2", "--set", "astronauts=4", "--seed", 2)
    result = cli("rate", "production-drill", *words, *QUICK, "--json")
    played = json.loads(result.stdout)["played"]
    assert (played["wins"], played["games"]) == (4, 10)
    assert "--seed is given 2 times" in result.stderr


def test_a_saved_run_is_found_with_a_colon_and_after_chdir(cli, monkeypatch, tmp_path_factory):
    run = martians_sim.simulate("production-drill", 5, crew="idle", out="try:2")
    monkeypatch.chdir(tmp_path_factory.mktemp("elsewhere"))
    assert list(run.games["game"]) == [1, 2, 3, 4, 5]


@pytest.mark.parametrize("name", ["games.parquet", "tallies.json", "run.json"])
@pytest.mark.parametrize("own", ["own", Path(__file__).parent / "saved_runs" / "format-1"])
def test_a_saved_run_with_a_wrong_file_is_refused(cli, name, own):
    for seed, folder in enumerate(("own", "other")):
        martians_sim.simulate("production-drill", 20, crew="idle", seed=seed, out=folder)
    shutil.copytree(own, "mixed")
    for wrong in (Path("other", name).read_bytes(), b"[]", b'{"counts": {}}'):
        Path("mixed", name).write_bytes(wrong)
        result = cli("report", "mixed", "--export", "t.csv")
        assert (result.exit_code, Path("t.csv").exists()) == (2, False)
        assert result.stderr.startswith("Error: mixed") or f"mixed{os.sep}" in result.stderr
