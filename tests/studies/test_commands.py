"""The five studies, as a designer meets them."""

import json
import shlex

import pytest

import martians_sim
from martians_sim import Estimate
from martians_sim.studies import lab
from martians_sim.target import against_target
from tests.studies.known import CHANCE, falls, odds


@pytest.fixture
def mission(write):
    extras = {"target": [0.35, 0.5], "difficulty": {"hard": {"sols": 6}}}
    return write(falls() | extras, "falls.toml").name


def near(estimate, truth):
    """Within twice the margin, which luck exceeds once in ten thousand."""
    return abs(estimate["value"] - truth) <= estimate["high"] - estimate["low"]


def test_a_variant_is_a_file_or_changes_to_the_first(ask, mission, write):
    write(falls(0.5), "other.toml")
    variants = ["other.toml", f"{CHANCE}=0,1,sols=5", "difficulty=hard", "other.toml,sols=2"]
    first, *rest = ask("compare", mission, *variants, "--games", 3000)["variants"]
    assert first["difference"] is None
    for variant, truth in zip(
        rest, [odds(0.5), odds(0.1, 5), odds(sols=6), odds(0.5, 2)], strict=True
    ):
        assert near(variant["win_rate"], truth)
        assert near(variant["difference"], truth - odds())
    assert [first["name"], rest[0]["name"]] == ["Falls in falls.toml", "Falls in other.toml"]


def test_one_scenario_is_compared_with_its_overrides(ask, mission):
    result = ask("compare", mission, "--set", "sols=2", "--games", 100)
    assert [each["name"] for each in result["variants"]] == ["Falls", "Falls, sols=2"]


def test_a_change_that_no_game_felt_is_not_called_exactly_nothing(idle, ask, mission):
    words = ("compare", mission, "start.seeds=1", "--games", 200)
    assert "no clear difference" in idle(*words).stdout
    difference = ask(*words)["variants"][1]["difference"]
    assert difference["low"] < difference["value"] == 0 < difference["high"]


def test_the_game_that_was_turned_around_replays_so(cli, idle, mission):
    printed = idle("compare", mission, f"{CHANCE}=50%", "--games", 200).stdout
    assert "clearly harder" in printed
    commands = [shlex.split(line)[1:] for line in printed.splitlines() if "sim replay" in line]
    outcomes = [json.loads(cli(*words, "--json").stdout)["outcome"] for words in commands]
    assert outcomes == ["won", "dead"]


def test_compare_stops_at_the_precision_or_the_ceiling(ask, mission):
    words = ("compare", mission, "sols=6", "--precision", "1%")
    assert 0.009 < Estimate(**ask(*words)["variants"][1]["difference"]).margin <= 0.01
    short = ask(*words, "--games", 500)
    assert short["games"] == 500
    assert "short of the precision" in short["answer"][-1]


def test_pairs_match_the_games_tables_across_stretches(write, monkeypatch):
    monkeypatch.setattr(lab, "_BLOCK", 700)
    first = martians_sim.load_scenario(write(falls()))
    second, options = first.changed({"sols": 6}), {"games": 2000, "seed": 3, "crew": "idle"}
    before, after = (martians_sim.simulate(each, **options).games for each in (first, second))
    row = martians_sim.compare(first, second, metric="Last sol", **options).table.iloc[1]
    changes = after.last_sol - before.last_sol
    assert row["mean"] == pytest.approx(after.last_sol.mean())
    assert row.difference == pytest.approx(changes.mean())
    assert row.difference_high - row.difference == pytest.approx(1.96 * changes.sem(), rel=0.01)
    assert row.turned_game == before.game[before.won & ~after.won].iloc[0]


def test_a_metric_can_be_one_name_in_a_column(ask, mission):
    [point] = ask("sweep", mission, "--vary", "sols=4", "--metric", "cause=event")["points"]
    assert point["mean"]["value"] == pytest.approx(1 - point["win_rate"]["value"])
    assert point["against_target"] is None


@pytest.mark.parametrize(
    ("vary", "values"),
    [
        ("sols=2..4", [2, 3, 4]),
        ("sols=1..6:2", [1, 3, 5, 6]),
        ("sols=5,2,5", [2, 5]),
        ("start.morale=-1..0", [-1, 0]),
        (f"{CHANCE}=10%..30%:10%", [0.1, 0.2, 0.3]),
        (f"{CHANCE}=0.1..0.3 step 0.1", [0.1, 0.2, 0.3]),
        (f"{CHANCE}=0..1", [n / 10 for n in range(11)]),
        (f"{CHANCE}=15%,0.5", [0.15, 0.5]),
        ("rules.wilt_per_part=true,false", [True, False]),
        ("start.wounds=[0,0],[1,0]", [[0, 0], [1, 0]]),
    ],
)
def test_ranges(ask, mission, vary, values):
    points = ask("sweep", mission, "--vary", vary, "--games", 1)["points"]
    assert [value for point in points for value in point["values"].values()] == values


def test_a_sweep_matches_the_odds_and_marks_what_cannot_be_played(ask, mission):
    result = ask("sweep", mission, "--vary", f"{CHANCE}=20%,35%", "--vary", "sols=0,5")
    assert len(result["points"]) == 4
    for point in result["points"]:
        chance, sols = point["values"].values()
        if sols:
            assert near(point["win_rate"], odds(chance, sols))
        else:
            assert point["win_rate"] is None
            assert point["problem"].startswith("sols: must be")
    assert f"Inside the target of 35% to 50%: {CHANCE}=35%, sols=5." in result["answer"]


def test_rate_covers_every_table_and_weighs_playtests(cli, write):
    aid = {"name": "Rope up", "effects": {"wound": -1}}
    extras = {"actions": [aid], "difficulty": {"hard": {"sols": 3}}, "start": {"plants": 2}}
    path = write(falls(0.9, sols=2) | extras | {"astronauts": 2})
    result = json.loads(
        cli("rate", path, "--played", "7/8", "--games", 60, "--seed", 1, "--json").stdout
    )
    cells = {(c["difficulty"], c["astronauts"], c["crew"]): c for c in result["cells"]}
    assert len(cells) == 2 * 4 * 6
    assert "do not fit" in cells[None, 1, "idle"]["problem"]
    assert cells["hard", 3, "expert"]["games"] < cells["hard", 3, "standard"]["games"] == 60
    assert near(cells["hard", 2, "idle"]["win_rate"], 1 - 0.9**2)
    assert result["played"]["win_rate"]["low"] == pytest.approx(0.529, abs=0.001)
    assert any(line.startswith("So few games tell little") for line in result["answer"])


def test_rate_tells_skill_from_luck(write):
    flag = {"name": "Plant a flag", "effects": {"flag": 1}}
    goal = {"name": "Flag", "at_least": {"flag": 1, "sol": 2}}
    extras = {"counters": {"flag": 1}, "actions": [flag], "objectives": [goal]}
    path = write(falls(0.3, sols=2, fatal=1) | extras)
    scenario = martians_sim.load_scenario(path, overrides={"astronauts": 1})
    result = martians_sim.rate(
        scenario, crew=["idle", "standard"], played=(4, 8), games=2000, seed=1
    )
    # Doing nothing always loses, and a fall kills whoever plays.
    assert near(result.skill.difference.to_json(), 0.7**2)
    assert near(result.skill.same_ending.to_json(), 1 - 0.7**2)
    assert result.fitting_crews == ["standard"]


def test_explain_says_when_the_verdict_rests_on_a_guess(ask, write):
    result = ask("explain", write(falls() | {"target": [0.6, 0.7]}), "--games", 1500)
    effects = {each["name"]: each for each in result["effects"]}
    tougher = effects["rules.wounds_to_die from 2 to 3"]
    assert tougher["assumed"]
    assert near(tougher["difference"], odds(fatal=3) - odds())
    assert not effects['Event "Fall" removed']["assumed"]
    assert any("rests on a guess" in line and "wounds_to_die" in line for line in result["answer"])


def test_tune_takes_the_smallest_change_and_confirms_it_as_run_would(ask, write):
    path = write(falls(0.1, sols=2, fatal=1))
    # Each hits 64%: two more sols out of a range of 3, or ten more points out of 90.
    vary = ("--vary", "sols=1..4", "--vary", f"{CHANCE}=0%..90%:5%")
    result = ask("tune", path, "--target", "64.5%", *vary, "--games", 8000)
    assert result["values"] == {"sols": 2, CHANCE: 0.2}
    scenario = martians_sim.load_scenario(path, overrides=result["values"])
    assert (
        result["win_rate"]
        == martians_sim.simulate(scenario, 8000, seed=1, crew="idle").win_rate.to_json()
    )
    assert max(each["games"] for each in result["tried"]) == 8000


def test_tune_searches_a_large_grid_from_coarse_to_fine(write):
    vary = {CHANCE: "0%..100%", "start.seeds": "0..40", "start.spare_parts": "0..40"}
    result = martians_sim.tune(write(falls(0.1, 1, 1)), vary, 0.77, games=8000, seed=1, crew="idle")
    chance, *idle_keys = result.values.values()
    assert chance == pytest.approx(0.23, abs=0.021)
    assert idle_keys == [0, 0]


@pytest.mark.parametrize(
    ("vary", "target", "nearest", "why"),
    [("sols=2..5", "10%", 5, "within these ranges"), ("sols=2,9", "60%", 2, "jump over it")],
)
def test_a_target_out_of_reach(ask, mission, tmp_path, vary, target, nearest, why):
    words = ("--vary", vary, "--target", target, "--games", 2000, "--write", "tuned.toml")
    result = ask("tune", mission, *words, status=1)
    assert (result["reached"], result["values"]) == (False, {"sols": nearest})
    assert why in result["answer"][0]
    assert not (tmp_path / "tuned.toml").exists()


def test_tune_aims_at_the_scenarios_target_or_at_a_metric(ask, mission):
    words = ("tune", mission, "--vary", "sols=1..9", "--games", 3000)
    assert ask(*words)["values"] == {"sols": 6}
    assert ask(*words, "--metric", "last_sol", "--target", 2)["values"] == {"sols": 2}


@pytest.mark.parametrize(
    "words",
    [
        ("compare", "sols=5", "--precision", "1%"),
        ("sweep", "--vary", "sols=2..3", "--games", 9000),
        ("explain", "--games", 100),
        ("tune", "--vary", "sols=2..7", "--games", 5000),
        ("rate", "--games", 500),
    ],
)
def test_no_result_depends_on_the_cores(ask, mission, words):
    one, three = (ask(words[0], mission, *words[1:], "--jobs", jobs) for jobs in (1, 3))
    assert one == three


@pytest.mark.parametrize(
    ("words", "message"),
    [
        ("sweep --vary start.fod=0..2", 'Did you mean "food"?'),
        ("tune --vary events.Fal.chance=0..1", "--vary: events"),
        ("sweep --vary sols=5..2", "runs backwards"),
        ("sweep --vary sols=2..", "write a range as"),
        ("sweep --vary sols=,", "give from 1 to"),
        ("sweep --vary sols", "needs a range"),
        ("sweep --vary sols=1..4:0", "step must be above 0"),
        ("sweep --vary sols=1..2 --vary sols=3..4", "given twice"),
        ("sweep --vary sols=1..999999999", "999,999,999 values"),
        ("sweep --vary sols=1..50 --vary start.seeds=1..50", "50 x 50 = 2,500 points"),
        ("sweep --vary sols=1..9 --games 200000000", "1,800,000,000 games"),
        ("explain --metric fihgts", 'Did you mean "fights"?'),
        ("explain --metric outcome", "outcome=NAME"),
        ("explain --games 0", "games must be"),
        ("explain --games 900000000 --report out.txt", "must end in .pdf"),
        ("compare", "Compare a scenario with"),
        ("compare missing.toml", "there is no file"),
        ("rate --played 9/8", "your wins, then your games"),
        ("rate --played three", "your wins, then your games"),
        ("tune --vary sols=1..4 --target 40", "Write 40%"),
        ("tune --vary sols=1..4 --target 50%..40%", "a lowest and a highest"),
        ("tune --vary sols=1..4 --metric fights", "--target"),
        ("tune --vary sols=1..4 --write .", "is a folder"),
        ("run --watch --out saved", "cannot go with"),
    ],
)
def test_bad_input(idle, mission, words, message):
    command, *rest = words.split()
    result = idle(command, mission, *rest, status=2)
    assert message in result.stderr
    assert result.stdout == ""


def test_a_large_study_says_so_before_its_first_game(write, caplog):
    def stop(*_):
        assert "up to about 3,000,000 games, for 3 points" in caplog.text
        raise KeyboardInterrupt

    with pytest.raises(KeyboardInterrupt):
        martians_sim.sweep(
            write(falls()), {"sols": range(1, 4)}, games=10**6, crew="idle", progress=stop
        )


@pytest.mark.parametrize(
    ("target", "status"),
    [([0.6, 0.7], 0), ([0.3, 0.4], 1), ([0.9, 1], 1), ([0.65, 0.9], 0), (None, 2)],
)
def test_strict_fails_only_a_clear_miss(idle, write, target, status):
    path = write(falls() | ({"target": target} if target else {}))
    idle("run", path, "--strict", "--games", 2000, status=status)


def test_a_wide_interval_is_not_said_to_be_near_the_edge():
    assert "too wide" in against_target(Estimate(0, 0, 0.79), [0.35, 0.5])
    assert "close to the edge" in against_target(Estimate(0.35, 0.34, 0.36), [0.35, 0.5])
