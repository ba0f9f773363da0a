"""`run`, `replay`, `report`, `new` and `list`, as a user types them."""

import json
import shlex
import subprocess
import sys

import pandas as pd
import pytest

from martians_sim.games.first_martians.engine import MissionEngine
from tests.layout import pdf_pages

DRILL = ("production-drill", "--crew", "idle", "--seed", 7)
SAFE = {"sols": 2}
# Four wounds from hunger in sol 1, one each, and the second sol's four are fatal.
DOOMED = {"sols": 3, "start": {"plants": 0}, "rules": {"wounds_to_die": 2, "wound_marks": []}}


def strict_json(result):
    def refuse(constant):
        raise AssertionError(f"{constant} is not JSON")

    assert result.exit_code == 0, result.output
    return json.loads(result.stdout, parse_constant=refuse)


@pytest.fixture
def no_game_may_start(monkeypatch):
    def play(*_):
        raise AssertionError("a game was played")

    monkeypatch.setattr(MissionEngine, "play", play)


def test_the_verdict_comes_first(cli, write):
    result = cli("run", write(DOOMED, "doomed.toml"), "--crew", "idle", "--games", 100, "--seed", 0)
    assert result.stdout.splitlines()[:3] == [
        "doomed: The idle crew wins 0% of games (95% interval 0% to 3.7%).",
        "Main cause of loss: death by starvation, in 100% (96.3% to 100%) of games.",
        "Most dangerous sol: sol 2, when a death ends 100% (96.3% to 100%) of games.",
    ]
    assert "100 games, seed 0, idle crew." in result.stdout


def test_the_printed_command_replays_a_typical_loss(cli):
    changes = ("--difficulty", "hard", "--set", "events.Dust storm.lasts=3")
    run = cli("run", *DRILL, "--games", 500, *changes)
    command = next(line for line in run.stdout.splitlines() if "martians-sim replay" in line)
    told = strict_json(cli(*shlex.split(command)[1:], "--json"))
    deaths = strict_json(cli("run", *DRILL, "--games", 500, *changes, "--json"))["deaths"]
    assert told["cause"] == max(deaths, key=deaths.get)


def test_a_few_deaths_do_not_make_the_most_dangerous_sol(cli, write):
    rare_death = {"name": "Meteor", "sol": 1, "chance": 0.02, "effects": {"wound": 10}}
    never = {"name": "Never", "at_least": {"seeds": 1}}
    path = write({"sols": 3, "events": [rare_death], "objectives": [never]})
    found = strict_json(cli("run", path, "--crew", "idle", "--games", 1000, "--seed", 1, "--json"))
    assert found["deaths"]["event"] > 0
    assert found["most_dangerous_sol"] == 3


@pytest.mark.parametrize(("scenario", "wins"), [(SAFE, 1), (DOOMED, 0)])
def test_json_is_strict_and_whole_for_one_game(cli, write, scenario, wins):
    found = strict_json(cli("run", write(scenario), "--games", 1, "--crew", "idle", "--json"))
    assert (found["games"], found["crew"], found["win_rate"]["value"]) == (1, "idle", wins)
    assert 0 <= found["seed"] < 10**15
    assert found["outcomes"] == {
        "won": wins,
        "dead": 1 - wins,
        "failed": 0,
        "timeout": 0,
        "threshold": 0,
    }
    assert found["deaths"] == {
        "starvation": 1 - wins,
        "fight": 0,
        "morale": 0,
        "event": 0,
        "action": 0,
    }
    assert [each["sol"] for each in found["survival"]] == [1, 2, 3][: scenario["sols"]]
    assert [each["value"] for each in found["survival"]] == ([1, 1] if wins else [1, 0, 0])


def test_an_early_win_stays_alive(cli, write):
    path = write({"sols": 4, "objectives": [{"name": "Wait", "at_least": {"sol": 2}}]})
    found = strict_json(cli("run", path, "--games", 10, "--json"))
    assert [each["value"] for each in found["survival"]] == [1, 1, 1, 1]


def test_precision_or_the_ceiling_ends_a_batch_and_the_output_says_which(cli):
    reached = strict_json(cli("run", *DRILL, "--precision", "0.5%", "--json"))
    assert reached["stopped_by"] == "precision"
    assert reached["win_rate"]["high"] - reached["win_rate"]["low"] <= 0.01
    capped = cli("run", *DRILL, "--precision", "0.005", "--games", 300)
    assert "300 games" in capped.stdout
    assert "Stopped at the ceiling of --games" in capped.stdout


@pytest.mark.parametrize(
    ("words", "message"),
    [
        (("--precision", "0"), "precision must be from 0.01%"),
        (("--precision", "nan"), "is not a share"),
        (("--games", "0"), "games must be a whole number from 1"),
        (("--games", "ten"), "is not a whole number"),
        (("--seed", "-1"), "seed must be a whole number from 0"),
        (("--seed", 10**15), "to 999,999,999,999,999"),
        (("--jobs", "0"), "jobs must be"),
        (("--crew", "expart"), 'Did you mean "expert"?'),
        (("--difficulty", "hrad"), 'Did you mean "hard"?'),
        (("--set", "start.fod=1"), 'Did you mean "food"?'),
        (("--set", "sols"), "must be KEY=VALUE"),
        (("--report", "report.docx"), "must end in .pdf, .html, .png or .svg"),
        (("--report", "file/report.pdf"), "is not a folder"),
        (("--out", "file"), "already exists"),
        (("--out", "file/run"), "is not a folder"),
    ],
)
@pytest.mark.usefixtures("no_game_may_start")
def test_bad_options_are_refused_before_any_game(cli, tmp_path, words, message):
    (tmp_path / "file").write_text("mine")
    result = cli("run", "production-drill", *words)
    assert (result.exit_code, result.stdout) == (2, "")
    assert message in result.stderr
    assert [path.name for path in tmp_path.iterdir()] == ["file"]


def test_a_saved_run_opens_in_pandas_and_draws_again_without_playing(cli, tmp_path, request):
    summary = strict_json(cli("run", *DRILL, "--games", 5000, "--out", "saved", "--json"))
    games = pd.read_parquet(tmp_path / "saved" / "games.parquet")
    assert games["game"].tolist() == list(range(1, 5001))
    assert games["outcome"].value_counts().to_dict() == summary["outcomes"]
    saved = json.loads((tmp_path / "saved" / "run.json").read_text())
    assert (saved["format"], saved["seed"], saved["versions"]) == (2, 7, summary["versions"])
    again = cli("run", "saved/scenario.toml", *DRILL[1:], "--games", 5000, "--json")
    assert strict_json(again)["deaths"] == summary["deaths"]

    request.getfixturevalue("no_game_may_start")
    assert cli("report", "saved", "--report", "again.pdf").exit_code == 0
    assert "Seed 7" in pdf_pages(tmp_path / "again.pdf")[0]


@pytest.mark.parametrize(
    ("file", "text", "message"),
    [
        ("run.json", "{", "run.json is damaged"),
        ("run.json", '{"format": 99}', "upgrade martians-sim"),
        ("tallies.json", "[]", "tallies.json is damaged"),
        ("scenario.toml", "sols = 3", "was changed after the run"),
    ],
)
def test_a_damaged_saved_run_is_refused(cli, tmp_path, file, text, message):
    cli("run", *DRILL, "--games", 10, "--out", "saved")
    (tmp_path / "saved" / file).write_text(text)
    result = cli("report", "saved", "--report", "again.png")
    assert result.exit_code == 2
    assert message in result.stderr


def test_replay_finds_the_first_game_with_an_ending(cli, tmp_path):
    cli("run", *DRILL, "--games", 2000, "--out", "saved")
    games = pd.read_parquet(tmp_path / "saved" / "games.parquet")
    for ending, column in (("won", "outcome"), ("morale", "cause")):
        told = strict_json(cli("replay", *DRILL, "--find", ending, "--json"))
        assert told["game"] == games["game"][games[column] == ending].min()


@pytest.mark.parametrize(
    ("words", "message"),
    [
        ((), "either a game by its number"),
        (("--game", 1, "--find", "won"), "either a game by its number"),
        (("--game", 0), "game must be a whole number from 1"),
        (("--find", "fihgt"), 'Did you mean "fight"?'),
        (("--find", "threshold", "--games", 50), "None of the first 50 games"),
    ],
)
def test_replay_refuses_what_it_cannot_tell(cli, words, message):
    result = cli("replay", *DRILL, *words)
    assert result.exit_code == 2
    assert message in result.stderr


def test_run_lists_what_no_game_used(cli, write):
    path = write("""
        sols = 2
        actions = [{ name = "Locked", at_least = { explored = 15 } }]
        decks.living = [{ name = "Far off" }]
        decks.event = [{ name = "Every sol" }]
    """)
    found = strict_json(
        cli(
            "run",
            path,
            "--games",
            200,
            "--crew",
            "random",
            "--set",
            "rules.ring_sizes=[9,9,9]",
            "--set",
            "sols=1",
            "--json",
        )
    )
    assert "Locked" in found["actions_never_taken"]
    assert "reflect" not in found["actions_never_taken"]
    assert found["cards_never_seen"] == ["Far off"]


def test_new_writes_a_scenario_that_runs_and_never_overwrites(cli, tmp_path):
    assert cli("new", "mine.toml").exit_code == 0
    assert "is valid:" in cli("check", "mine.toml").stdout
    assert (
        0 < strict_json(cli("run", "mine.toml", "--games", 300, "--json"))["win_rate"]["value"] < 1
    )
    (tmp_path / "mine.toml").write_text("sols = 1")
    assert cli("new", "mine.toml").exit_code == 2
    assert (tmp_path / "mine.toml").read_text() == "sols = 1"


def test_list_names_the_bundled_scenarios(cli):
    assert {"production-drill", "standard", "famine"} <= set(cli("list").stdout.split())


def test_help_imports_nothing_heavy():
    code = "import sys, martians_sim.cli; print(*{name.split('.')[0] for name in sys.modules})"
    loaded = subprocess.run([sys.executable, "-c", code], capture_output=True, text=True).stdout
    assert "click" in loaded.split()
    assert not {"numba", "numpy", "pandas", "matplotlib", "pydantic"} & set(loaded.split())
