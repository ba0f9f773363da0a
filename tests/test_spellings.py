"""What the command line takes, Python takes too; and what it prints, a shell takes."""

import json
import shlex

import pytest
from hypothesis import given
from hypothesis import strategies as st

import martians_sim as lab
from martians_sim.estimates import share
from martians_sim.scenario.commands import command_line
from martians_sim.studies.metric import Metric

DRILL, IDLE = "production-drill", {"crew": "idle", "seed": 1}


def test_a_crew_in_any_case(cli):
    assert json.loads(cli("run", DRILL, "--crew", "IDLE", "--json").stdout)["crew"] == "idle"
    assert lab.compare(DRILL, DRILL, crew=["Idle", "idle"], games=5).to_json()["crew"] == "idle"


def test_python_takes_the_command_lines_spellings():
    assert lab.simulate(DRILL, "1,000", precision="1%", **IDLE).precision == 0.01
    assert lab.compare(DRILL, {"sols": 3}, precision="20%", games=5, **IDLE).precision == 0.2
    rating = lab.rate(lab.load_scenario(DRILL, overrides={"astronauts": 4}), played="3/8", **IDLE)
    assert rating.played == (3, 8)
    tuning = lab.tune(DRILL, {"sols": "1..2"}, ["35%", "45%"], games=5, quick=True, **IDLE)
    assert tuning.wanted == (0.35, 0.45)


@pytest.mark.parametrize(
    "call",
    [
        lambda: lab.simulate(DRILL, precision="fine"),
        lambda: lab.simulate(DRILL, precision=[1]),
        lambda: lab.simulate(DRILL, 2.5),
        lambda: lab.simulate(DRILL, 1, crew=3),
        lambda: lab.simulate(DRILL, 1, out=3),
        lambda: lab.simulate(7),
        lambda: lab.load_scenario(DRILL, overrides=["sols=3"]),
        lambda: lab.load_scenario(DRILL, difficulty=1),
        lambda: lab.rate(DRILL, played="most"),
        lambda: lab.rate(DRILL, played=3),
        lambda: lab.rate(DRILL, played=(1.5, 3)),
        lambda: lab.sweep(DRILL, "sols=1..3"),
        lambda: lab.sweep(DRILL, {"sols": 3}),
        lambda: lab.explain(DRILL, metric=3),
    ],
)
def test_anything_else_is_a_value_error(call):
    with pytest.raises(ValueError, match=r"\w \w"):
        call()


@pytest.mark.parametrize(
    ("file", "printed"),
    [
        ("dir/mission-2.toml", "dir/mission-2.toml"),
        ("mission(2).toml", '"mission(2).toml"'),
        ("R&D.toml", '"R&D.toml"'),
        ("Ann's 50%, v2.toml", '"Ann\'s 50%, v2.toml"'),
        ("-new.toml", "./-new.toml"),
        ("$5.toml", "'$5.toml'"),
    ],
)
def test_a_file_is_quoted_as_every_shell_knows(file, printed):
    assert command_line("run", file) == f"martians-sim run {printed}"


def test_a_printed_command_has_no_inner_double_quote_and_plays_the_same_game(cli, write):
    fall = {"name": "Bad fall", "chance": 0.1, "effects": {"wound": 10}}
    path = write({"sols": 4, "events": [fall]}, "R&D (2).toml")
    settings = [
        'events."Bad fall".chance="90%"',
        'start.broken=["lab.cpu", "farm.cpu"]',
        'name="7"',
    ]
    words = [word for setting in settings for word in ("--set", setting)]
    printed = cli("run", path.name, *words, "--crew", "idle", "--games", 9).stdout
    [line] = [line for line in printed.splitlines() if "martians-sim replay" in line]
    assert line.endswith(
        """--set "events.'Bad fall'.chance=90%" --set "start.broken=[lab.cpu, farm.cpu]" """
        """--set "name='7'\""""
    )
    told = json.loads(cli(*shlex.split(line)[1:], "--json").stdout)
    assert (told["scenario"], told["outcome"]) == ("7", "dead")
    assert told["sols"][0]["broken"] == ["farm.cpu", "lab.cpu"]


@given(st.integers(0, 300), st.integers(300, 10**7), st.booleans())
def test_a_share_prints_inside_its_own_interval(hits, games, is_common):
    estimate = share(games - hits if is_common else hits, games)
    for words in (estimate.as_percent(), Metric().level_words(estimate)):
        value, low, _, high = (word.strip("(%)") for word in words.split())
        assert float(low) <= float(value) <= float(high)
        assert low != high


def test_score_says_what_a_record_is(cli, write):
    result = cli("score", write(""))
    assert result.exit_code == 2
    assert "A record names its game" in result.stderr
