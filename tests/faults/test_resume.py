"""Work that is interrupted, killed or out of disk goes on, and ends as if nothing had happened."""

import contextlib
import json
import resource
import signal
import sqlite3

import pandas as pd
import pytest

import martians_sim
from martians_sim.errors import InputError
from martians_sim.files.output import writing_output
from martians_sim.games.first_martians.engine import MissionEngine
from tests.faults.processes import answer, finish, start, wait_for_saved_games

ENDLESS = ("run", "famine", "--games", 10**8, "--seed", 3)
SWEEP = {"vary": {"start.food": "0..3"}, "games": 9000, "crew": "idle", "seed": 3}


def stop_after(games):
    def progress(played, _):
        if played >= games:
            raise KeyboardInterrupt

    return progress


@pytest.fixture
def blocks_played(monkeypatch):
    played, play = [], MissionEngine.play
    monkeypatch.setattr(MissionEngine, "play", lambda *call: played.append(call) or play(*call))
    return played


@pytest.fixture
def unfinished(tmp_path):
    with pytest.raises(KeyboardInterrupt):
        martians_sim.simulate(
            "production-drill",
            20_000,
            seed=3,
            crew="idle",
            out=tmp_path / "run",
            progress=stop_after(8000),
        )
    return tmp_path / "run"


@pytest.mark.parametrize(
    "command", [ENDLESS, ("sweep", "famine", "--vary", "sols=9..12", "--games", 10**7)]
)
def test_ctrl_c_gives_the_estimate_so_far_marked_as_partial(tmp_path, command):
    # A test run in the background would pass on its own deafness to Ctrl-C.
    hearing = {"preexec_fn": lambda: signal.signal(signal.SIGINT, signal.SIG_DFL)}
    process = start(*command, "--out", tmp_path / "out", "--json", **hearing)
    wait_for_saved_games(tmp_path / "out", process)
    process.send_signal(signal.SIGINT)
    status, out, errors = finish(process)
    partial = json.loads(out)
    assert (status, partial["partial"]) == (130, True)
    assert 0 < partial.get("so_far", [partial])[0]["win_rate"]["high"] < 1
    assert "--resume" in errors


def test_an_interrupt_that_python_drops_still_stops_the_command(cli, monkeypatch):
    def swallow_an_interrupt(*_):
        with contextlib.suppress(KeyboardInterrupt):
            signal.raise_signal(signal.SIGINT)

    monkeypatch.setattr("martians_sim.batch.pipeline.Pipeline.report", swallow_an_interrupt)
    before = signal.signal(signal.SIGINT, signal.default_int_handler)
    try:
        result = cli("run", "famine", "--games", 10**5, "--crew", "idle")
        assert (result.exit_code, result.stdout[:8]) == (130, "Partial:")
        assert signal.getsignal(signal.SIGINT) is signal.default_int_handler
    finally:
        signal.signal(signal.SIGINT, before)


def test_a_killed_run_resumes_to_exactly_the_uninterrupted_result(tmp_path):
    run, out = ("run", "famine", "--games", 40_000, "--seed", 3, "--jobs", 1), tmp_path / "out"
    run += ("--quick",)
    process = start(*run, "--out", out)
    wait_for_saved_games(out, process)
    process.send_signal(signal.SIGSTOP)  # or it might finish before the second has started
    status, _, errors = finish(start(*run, "--out", out, "--resume"))
    process.kill()
    assert finish(process)[0] == -signal.SIGKILL
    assert status == 2
    assert "Another run is saving" in errors

    assert answer("run", "famine", "--quick", "--out", out, "--resume") == answer(
        *run, "--out", tmp_path / "whole"
    )
    for file in (tmp_path / "whole").iterdir():
        assert (out / file.name).read_bytes() == file.read_bytes()
    assert len(list(out.iterdir())) == len(list((tmp_path / "whole").iterdir()))


def test_resuming_plays_only_what_is_missing(unfinished, blocks_played):
    resumed = martians_sim.simulate("production-drill", out=unfinished, resume=True)
    assert [first for _, _, first, _ in blocks_played if first < 8192] == []
    whole = martians_sim.simulate("production-drill", 20_000, seed=3, crew="idle")
    assert resumed.to_json() == whole.to_json()
    pd.testing.assert_frame_equal(
        resumed.games, whole.games, check_categorical=False, check_dtype=False
    )


def test_a_study_resumes_too(tmp_path, blocks_played):
    out = tmp_path / "study"
    with pytest.raises(KeyboardInterrupt):
        martians_sim.sweep(
            "production-drill", **SWEEP, out=out, jobs=1, progress=stop_after(18_000)
        )
    before = len(blocks_played)
    resumed = martians_sim.sweep("production-drill", SWEEP["vary"], out=out, resume=True)
    assert len(blocks_played) - before < 12
    whole = martians_sim.sweep("production-drill", **SWEEP).to_json()
    assert resumed.to_json() == whole
    assert json.loads((out / "study.json").read_text())["points"] == whole["points"]


@pytest.mark.parametrize(
    ("words", "message"),
    [
        (("--resume", "--set", "start.food=9"), "the scenario as it was before a change"),
        (("--resume", "--seed", 4), "started with --seed 3"),
        (("--resume", "--crew", "novice"), "started with --crew idle"),
        ((), "Add --resume"),
    ],
)
def test_other_work_is_refused_and_nothing_is_lost(cli, unfinished, words, message):
    before = {file.name: file.read_bytes() for file in unfinished.iterdir()}
    result = cli("run", "production-drill", "--out", unfinished, *words)
    assert result.exit_code == 2
    assert message in result.stderr
    assert {file.name: file.read_bytes() for file in unfinished.iterdir()} == before


def test_an_unfinished_run_is_not_drawn(cli, unfinished):
    assert "is unfinished" in cli("report", unfinished, "--report", "r.png").stderr


def test_a_damaged_result_in_the_journal_is_played_again(unfinished):
    with sqlite3.connect(unfinished / "unfinished.sqlite") as journal:
        journal.execute("UPDATE results SET result = substr(result, 1, 500)")
    journal.close()
    resumed = martians_sim.simulate("production-drill", out=unfinished, resume=True)
    whole = martians_sim.simulate("production-drill", 20_000, seed=3, crew="idle")
    assert resumed.to_json() == whole.to_json()


def test_a_finished_run_is_never_overwritten(cli, tmp_path):
    run = ("run", "production-drill", "--games", 50, "--out", "run", "--json")
    first = cli(*run)
    stamps = {file: file.stat().st_mtime_ns for file in (tmp_path / "run").iterdir()}
    assert cli(*run).exit_code == 2
    assert cli(*run, "--resume").stdout == first.stdout
    assert {file: file.stat().st_mtime_ns for file in (tmp_path / "run").iterdir()} == stamps


def test_a_run_that_fails_at_once_leaves_no_folder(tmp_path):
    class Clumsy(martians_sim.Crew):
        based_on = "idle"  # a rehearsal would be work to keep

        def plan(self, hub):
            return None

    with pytest.raises(InputError):
        martians_sim.simulate("famine", 5, crew=Clumsy, out=tmp_path / "run")
    assert not list(tmp_path.iterdir())


def with_room_for(size):
    """No file can grow past this, as on a disk that fills up."""
    return {"preexec_fn": lambda: resource.setrlimit(resource.RLIMIT_FSIZE, (size, size))}


def test_a_full_disk_is_an_error_and_the_run_resumes(tmp_path):
    run = ("run", "production-drill", "--crew", "idle", "--games", 100_000, "--seed", 3)
    whole = answer(*run)
    status, _, errors = finish(start(*run, "--out", tmp_path / "out", **with_room_for(200_000)))
    assert status == 2
    assert "cannot be written" in errors
    assert not (tmp_path / "out" / "run.json").exists()
    assert answer(*run, "--out", tmp_path / "out", "--resume") == whole


@pytest.mark.parametrize(("option", "name"), [("--report", "r.pdf"), ("--export", "r.xlsx")])
def test_a_full_disk_leaves_an_older_file_whole(tmp_path, option, name):
    martians_sim.simulate("production-drill", 2000, crew="idle", out=tmp_path / "run").figure()
    with writing_output(tmp_path / name) as draft:
        draft.write_text("last week's")
    process = start("report", tmp_path / "run", option, tmp_path / name, **with_room_for(5000))
    status, _, errors = finish(process)
    assert status == 2
    assert "cannot be written" in errors
    assert sorted(file.name for file in tmp_path.iterdir()) == [name, "run"]
    assert (tmp_path / name).read_text() == "last week's"
