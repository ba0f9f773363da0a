"""Every command on every game: it works, or it says why it makes no sense."""

import json
import os
import re
import shlex
import signal
import subprocess
import sys
from pathlib import Path

import pandas as pd
import pytest

import martians_sim
from martians_sim.games.contest.lineup import RANDOM
from tests.faults.processes import finish, start, wait_until
from tests.games import CONTESTS, GAMES, REFEREED
from tests.layout import layout_faults, pdf_pages, words_of

DOCS = Path(__file__).parents[2] / "docs"
QUICK = ("--seed", 1, "--jobs", 1)


def answer(cli, *words):
    result = cli(*words, "--json")
    assert result.exit_code == 0, result.stderr
    return json.loads(result.stdout)


@pytest.mark.parametrize("name", CONTESTS)
def test_a_saved_run_draws_the_same_report_again(cli, write, name):
    file = write({"game": name, "players": 3})
    words = ("--games", 12, *QUICK, "--out", "run", "--report", "first.png", "--export", "a.csv")
    summary = answer(cli, "run", file, *words)
    file.unlink()
    assert cli("report", "run", "--report", "again.png", "--export", "b.csv").exit_code == 0
    assert Path("first.png").read_bytes() == Path("again.png").read_bytes()
    assert Path("a.csv").read_bytes() == Path("b.csv").read_bytes()

    games = pd.read_csv("a.csv")
    assert [seat["wins"] for seat in summary["seats"]] == [
        (games["winner"] == f"seat {seat}").sum() for seat in (1, 2, 3)
    ]
    assert sum(each["seats"] for each in summary["strategies"]) == 3 * 12
    *sources, total = (each["mean"]["value"] for each in summary["points"])
    assert sum(sources) == pytest.approx(total) == games["mean_points"].mean()

    pages = [
        DOCS / page
        for page in (
            "reference/commands.md",
            "other-games/games-of-points.md",
            f"other-games/{name}.md",
        )
    ]
    manual = " ".join(page.read_text("utf-8") for page in pages)
    keys = [*summary, *(column for column in games if not column.startswith("seat_"))]
    assert [key for key in keys if f"`{key}`" not in manual] == []


@pytest.mark.parametrize("name", CONTESTS)
def test_the_report_is_legible_and_holds_every_figure(name):
    run = martians_sim.simulate(name, 10, seed=1, jobs=1)
    pages, summary = run._pages(), run.to_json()
    assert layout_faults(pages) == []
    words = words_of(pages)
    names = [each["name"] for kind in ("strategies", "origins", "cards") for each in summary[kind]]
    assert names
    assert [
        each for each in (*names, "Win share by seat", summary["scope"]) if each not in words
    ] == []


@pytest.mark.parametrize("name", CONTESTS)
def test_one_game_gives_only_possible_points_and_lengths(name):
    run = martians_sim.simulate(name, 1, seed=1, jobs=1)
    assert "No other card" not in " ".join(run.verdict.findings)
    summary = run.to_json()
    points = {each["source"]: each["winner"] for each in summary["points"]}
    assert all(each["low"] >= 0 or each["value"] < 0 for each in points.values())
    assert not any(card["worth"] or card["rank"] for card in summary["cards"])
    if name == "terraforming-mars":  # three of each, at 5 VP
        assert max(points["Milestones"]["high"], points["Awards"]["high"]) == 15
        assert points["Greeneries"]["high"] == 61 - 12  # the spaces, less the oceans
    if name == "gaia-frontiers":
        assert summary["length"] == {"value": 6, "low": 6, "high": 6}


@pytest.mark.parametrize("name", CONTESTS)
def test_the_commands_that_a_run_offers_find_its_games(cli, name):
    crew = f"{list(GAMES[name].strategies)[-1]},{RANDOM}"
    printed = cli("run", name, "--games", 4, "--crew", crew, *QUICK).stdout
    [command] = re.findall(r"martians-sim (replay .*)", printed)
    assert f"against {RANDOM}" in cli(*shlex.split(command)).stdout
    found = answer(cli, "replay", name, "--find", "seat 2", "--crew", crew, *QUICK)
    assert 2 in found["winners"]


@pytest.mark.parametrize("name", CONTESTS)
def test_compare_sweep_and_tune_agree_on_what_a_third_player_changes(cli, name):
    options = ("--games", 6, "--metric", "top_points", *QUICK)
    _, three = answer(cli, "compare", name, "players=3", *options)["variants"]
    points = answer(cli, "sweep", name, "--vary", "players=2..3", *options)["points"]
    assert points[1]["mean"] == three["mean"]
    change = points[1]["mean"]["value"] - points[0]["mean"]["value"]
    assert three["difference"]["value"] == pytest.approx(change)
    assert "mean_points" in [each["metric"] for each in three["also"]]
    tuned = ("--vary", "players=2..3", "--target", "0..999", "--write", "tuned.toml")
    assert answer(cli, "tune", name, *tuned, *options)["values"] == {"players": 2}
    assert martians_sim.load_scenario("tuned.toml").game.name == name


@pytest.mark.parametrize("name", CONTESTS)
def test_explain_tries_the_games_own_levers(cli, name, monkeypatch):
    scenario = martians_sim.load_scenario(name)
    first, *_, last = scenario.game.levers(scenario.spec)
    monkeypatch.setattr(scenario.game, "levers", lambda _: [first, last])
    summary = answer(cli, "explain", name, "--games", 3, *QUICK)
    assert {each["name"] for each in summary["effects"]} == {first.label, last.label}
    assert summary["turning_point"] is None


@pytest.mark.parametrize(
    ("name", "limit"),
    [("race-for-the-galaxy", "rules.max_rounds=2"), ("terraforming-mars", "generations=2")],
)
def test_games_that_are_cut_short_head_the_verdict(cli, name, limit):
    headline, length, *_ = cli("run", name, "--set", limit, "--games", 4, *QUICK).stdout.split("\n")
    assert "100% (51.0% to 100%) of games did not reach their end" in headline
    assert length.startswith("Every game lasted 2")


def test_win_rates_at_different_tables_come_with_their_even_shares(cli):
    words = ("race-for-the-galaxy", "--crew", "merchant,all", "--games", 2, *QUICK)
    assert "33% with three" in cli("compare", *words, "players=3").stdout
    assert "33% with three" in cli("sweep", *words, "--vary", "players=2..3").stdout
    same_size = cli("compare", *words, "rules.hand_limit=9").stdout
    assert "hand_limit" in same_size
    assert "33% with three" not in same_size


def test_a_file_that_forgets_its_game_is_told_so(cli, write):
    assert "s.toml:1: game: is missing" in cli("run", write("players = 3", "s.toml")).stderr


@pytest.mark.parametrize("name", REFEREED)
def test_score_prints_draws_and_exports_the_same_totals(cli, name):
    cli("new", "game.toml", "--game", name, "--record")
    summary = answer(cli, "score", "game.toml", "--report", "sheet.pdf", "--export", "lines.csv")
    totals = {each["name"]: each["total"] for each in summary["players"]}
    assert pd.read_csv("lines.csv").groupby("player")["points"].sum().to_dict() == totals
    assert summary["result"] in pdf_pages("sheet.pdf")[0]
    scoring = martians_sim.score("game.toml")
    assert (scoring.totals, scoring.winners) == (totals, summary["winners"])
    assert layout_faults(scoring._poster()) == []


@pytest.mark.parametrize(
    ("words", "message"),
    [
        ("score famine", "First Martians has no points to score"),
        ("new x.toml --record", "no record to write"),
        ("new x.csv --game on-mars", "no deck to start from"),
        ("new x.csv --game terraforming-mars --record", "A record is a .toml file"),
        ("score race-for-the-galaxy", "has no [record] to score"),
        ("play terraforming-mars", "cannot be played by hand"),
        ("rate gaia-frontiers", "`run` gives each strategy's win share"),
        ("check race-for-the-galaxy --sheet x.pdf", "no mission to write out"),
        ("run race-for-the-galaxy --crew standard", '"standard" is no strategy'),
        ("run gaia-frontiers --strict --set target=[0.4,0.6]", "Single one out"),
        ("compare famine gaia-frontiers", "Only scenarios of one game"),
        ("tune race-for-the-galaxy --vary players=2..4 --target 40%", "the length in rounds"),
        *(
            (f"{command} mars.toml {more}", "On Mars is refereed here, not simulated")
            for command, more in {
                "run": "",
                "replay": "--seed 1 --game 1",
                "rate": "",
                "compare": "players=2",
                "sweep": "--vary players=2..3",
                "explain": "",
                "tune": "--vary players=2..3 --target 40%",
            }.items()
        ),
    ],
)
def test_a_command_that_makes_no_sense_says_so(cli, write, tmp_path, words, message):
    write('game = "on-mars"', "mars.toml")
    result = cli(*words.split())
    assert (result.exit_code, result.stdout) == (2, "")
    assert message in result.stderr
    assert [file.name for file in tmp_path.iterdir()] == ["mars.toml"]


def test_ctrl_c_stops_the_worker_processes_quietly(tmp_path):
    def as_from_a_terminal():
        signal.signal(signal.SIGINT, signal.SIG_DFL)

    words = ("run", "race-for-the-galaxy", "--games", 10**7, "--jobs", 2, "--out", tmp_path / "o")
    process = start(*words, "--json", preexec_fn=as_from_a_terminal, start_new_session=True)
    journal = tmp_path / "o" / "unfinished.sqlite"
    wait_until(lambda: journal.exists() and journal.stat().st_size > 20_000, process)
    saved = journal.stat().st_size  # games are counted only after they are saved
    wait_until(lambda: journal.stat().st_size > saved + 20_000, process)
    os.killpg(process.pid, signal.SIGINT)
    status, out, errors = finish(process)  # the pipes close only once every worker has gone
    assert (status, json.loads(out)["partial"]) == (130, True)
    assert errors.splitlines() == [
        f"The work so far is kept in {tmp_path / 'o'}. To go on, add --resume.",
        "Interrupted.",
    ]


def test_worker_processes_do_not_outlive_a_killed_run(tmp_path):
    words = ("run", "race-for-the-galaxy", "--games", 10**7, "--jobs", 2, "--out", tmp_path / "o")
    process, journal = start(*words), tmp_path / "o" / "unfinished.sqlite"
    wait_until(lambda: journal.exists() and journal.stat().st_size > 20_000, process)
    process.kill()
    assert finish(process)[0] == -signal.SIGKILL  # it waits for the pipes, which they share


def test_a_resumed_run_equals_an_unbroken_one(tmp_path):
    def stop(*_):
        raise KeyboardInterrupt

    asked = {"games": GAMES["gaia-frontiers"].chunk_size + 2, "seed": 1, "jobs": 1}
    with pytest.raises(KeyboardInterrupt):
        martians_sim.simulate("gaia-frontiers", **asked, out=tmp_path, progress=stop)
    resumed = martians_sim.simulate("gaia-frontiers", jobs=1, out=tmp_path, resume=True)
    assert resumed.to_json() == martians_sim.simulate("gaia-frontiers", **asked).to_json()


def test_a_plain_script_can_use_every_core_and_first_martians_loads_no_other_game(write):
    script = """
        import sys, martians_sim
        martians_sim.load_scenario("famine")
        print([name for name in sys.modules if "contest" in name or "loky" in name])
        print(len(martians_sim.simulate("race-for-the-galaxy", 3, jobs=2).games))
    """
    printed = subprocess.check_output([sys.executable, write(script, "script.py")], text=True)
    assert printed.split() == ["[]", "3"]
