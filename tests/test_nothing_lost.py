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
from threading import Event

import pandas as pd
import pytest

import martians_sim
from martians_sim.cancelling import cancelled_by
from martians_sim.cli import main
from martians_sim.compiled import cache
from martians_sim.errors import CancelledError
from martians_sim.files.export import export_table
from martians_sim.files.output import check_writable, writing_output
from martians_sim.files.text import encoded_like, read_text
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
    with pytest.raises(ValueError, match="did not write it"):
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


OUTPUTS = {
    "log.csv": ("run", *QUICK, "--export"),
    "log.xlsx": ("run", *QUICK, "--export"),
    "index.html": ("run", *QUICK, "--report"),
    "cards.pdf": ("check", "--sheet"),
    "whole.toml": ("replay", "--crew", "idle", "--seed", 1, "--game", 1, "--stop-at", 2, "--write"),
    "tuned.toml": ("tune", "--crew", "idle", "--target", "100%", "--vary", "sols=1..2", "--write"),
    "book.toml": ("learn", "--games", 20, "--write"),
}


@pytest.mark.parametrize("name", OUTPUTS)
def test_an_output_replaces_only_an_empty_file_or_an_unchanged_output(cli, write, name):
    command, *words = OUTPUTS[name]
    words, path = (command, write({"sols": 2}), *words, name), Path(name)
    path.touch(0o600)
    for _ in ("empty", "ours"):
        assert cli(*words).exit_code == 0
        assert path.stat().st_mode & 0o777 == 0o600
    for own in (path.read_bytes() + b"# my note\n", b"game,won\n1,True\n"):
        path.write_bytes(own)
        refused = cli(*words)
        assert (refused.exit_code, refused.stdout, path.read_bytes()) == (2, "", own)
        assert f"{name} exists" in refused.stderr


def test_a_file_that_is_saved_while_its_output_is_made_is_kept(tmp_path):
    with pytest.raises(ValueError, match="exists"), writing_output(tmp_path / "t.csv") as draft:  # noqa: PT012
        draft.write_text("ours")
        (tmp_path / "t.csv").write_text("theirs")
    assert [file.read_text() for file in tmp_path.iterdir()] == ["theirs"]


def test_a_file_that_windows_holds_for_a_moment_is_replaced(tmp_path, monkeypatch):
    refusals, replace = [PermissionError()] * 2, Path.replace

    def held(draft, target):
        if refusals:
            raise refusals.pop()
        replace(draft, target)

    monkeypatch.setattr(Path, "replace", held)
    with writing_output(tmp_path / "t.csv") as draft:
        draft.write_text("ours")
    assert (tmp_path / "t.csv").read_text() == "ours"


@pytest.mark.parametrize("old", ["Café", "Größe", "it’s"])
@pytest.mark.parametrize("new", ["Mañana", "Søl à è", "Łódź", "£5 ½"])
def test_an_edit_to_a_windows_file_reads_back_as_typed(tmp_path, old, new):
    path, text = tmp_path / "a.toml", f'name = "{new}"\n'
    path.write_bytes(encoded_like(f'name = "{old}"\r\n'.encode("cp1252"), text))
    assert read_text(path, "a.toml") == text


def test_an_export_stops_at_a_ctrl_c_that_a_library_swallowed(tmp_path):
    def parts():
        yield pd.DataFrame({"game": [1]})
        pressed.set()

    with cancelled_by(pressed := Event()), pytest.raises(CancelledError):
        export_table(tmp_path / "t.csv", parts())
    assert list(tmp_path.iterdir()) == []


@pytest.mark.skipif(os.name != "posix", reason="needs a limit on the size of files")
@pytest.mark.parametrize(("name", "games"), [("t.csv", 200), ("t.xlsx", 200), ("t.xlsx", 1)])
def test_a_full_disk_is_one_plain_error(tmp_path, name, games):
    martians_sim.simulate("production-drill", 1, crew="idle")  # compiled, so without a notice
    program = f"""
import resource, martians_sim
run = martians_sim.simulate("production-drill", {games}, crew="idle", jobs=1)
resource.setrlimit(resource.RLIMIT_FSIZE, (4000, 4000))
try:
    run.export("{name}")
except ValueError as error:
    print(error)
"""
    done = subprocess.run([sys.executable, "-B", "-c", program], capture_output=True, cwd=tmp_path)
    assert done.stdout.decode() == f"{name} cannot be written: File too large.\n"
    assert (done.stderr, list(tmp_path.iterdir())) == (b"", [])


def test_no_worker_imports_from_the_current_folder(tmp_path):
    for module in ("random", "signal", "warnings", "loky"):
        (tmp_path / f"{module}.py").write_text("open('was-run', 'w')")
    program = "from martians_sim.processes import *; print(Processes(1, reused=False).start(int)())"
    done = subprocess.run([sys.executable, "-P", "-c", program], capture_output=True, cwd=tmp_path)
    assert (done.stdout.strip(), (tmp_path / "was-run").exists()) == (b"0", False)


def test_a_cache_that_cannot_be_written_is_still_read(tmp_path, monkeypatch):
    def refuse(*_, **__):
        raise PermissionError

    monkeypatch.setattr(cache, "folder", lambda: tmp_path)
    cache.keep("lesson", 7)
    monkeypatch.setattr(Path, "mkdir", refuse)
    cache.keep("lesson", 8)
    assert (cache.is_writable(), cache.load("lesson")) == (False, 7)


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
