"""`rate --log` from the sheet to the report, on a scenario whose odds can be worked out."""

import json
from math import comb

import pytest

import martians_sim as lab
from martians_sim.errors import InputError
from martians_sim.studies.saved import load_study
from tests.layout import axes_named, layout_faults, pdf_pages, words_of
from tests.studies.known import falls, odds

ODD = "$5 or $10 [red]Alert[/] <b> Żółć"
LONG = "A very long name " * 6 + "indeed"
HEADINGS = "astronauts,difficulty,result,last sol,cause,group\n"
ALONE = ("--set", "astronauts=1")


@pytest.fixture
def mission(write):
    return write(falls() | {"difficulty": {"hard": {"sols": 6}}})


@pytest.fixture
def log(write):
    return lambda rows: write(HEADINGS + rows, "log.csv")


def test_the_json_sets_the_log_beside_the_true_odds(ask, mission, log):
    rows = "1,,won\n" * 13 + "1,,lost,3,event\n" * 3 + "1,,lost,4,dead\n" * 3 + "1,,lost,2\n"
    answer = ask("rate", mission, *ALONE, "--log", log(rows), "--played", "3/8")
    found = answer["log"]
    assert (found["games"], found["wins"], found["fitting_crews"]) == (20, 13, ["idle"])
    assert (answer["played"]["wins"], answer["played"]["games"]) == (3, 8)
    home, hard = found["tables"]
    assert (hard["difficulty"], hard["astronauts"], hard["games"]) == ("hard", 1, 0)
    assert home["win_rate"]["value"] == pytest.approx(0.65, abs=0.01)
    assert hard["win_rate"]["value"] == pytest.approx(odds(sols=6), abs=0.04)
    causes = [(each["name"], each["losses"], each["simulated"]) for each in found["causes"]]
    assert causes == [("dead", 6, 1), ("event", 3, 1)]  # a death by an event is a death too
    # The second fall comes on sol n, after one in the sols before.
    on_sol = [comb(n - 1, 1) * 0.3**2 * 0.7 ** (n - 2) for n in range(1, 5)]
    by_sol = [sum(on_sol[:n]) / sum(on_sol) for n in range(1, 7)]
    assert [each["simulated"] for each in found["sols"]] == pytest.approx(by_sol, abs=0.04)
    assert [each["losses"] for each in found["sols"]] == [0, 1, 4, 7, 7, 7]
    said = " ".join(answer["answer"])
    assert "The log fits" in said
    assert "Warning" not in said


def test_an_objectives_name_is_a_cause(write, log):
    goal = {"counters": {"mast": 1}, "objectives": [{"name": "Raise it", "at_least": {"mast": 1}}]}
    scenario = lab.load_scenario(write(falls() | goal), overrides={"astronauts": 1})
    found = lab.rate(scenario, log=log("1,,lost,4,raise it"), crew="idle", seed=1).log
    shares = {each.name: each.simulated for each in found.causes}
    assert shares == pytest.approx({"Raise it": odds(), "event": 1 - odds()}, abs=0.03)


@pytest.mark.parametrize(
    ("rows", "words"),
    [
        ("1,,won\n" * 30, "fits no crew. You win clearly more often than idle."),
        ("1,,lost\n" * 30, "fits no crew. You win clearly less often than idle."),
        ("1,,lost\n1,hard,won\n" * 9, "fits no crew, because its tables disagree."),
        ("1,,won\n1,,lost,,starved\n" * 3, '"starvation" ended 3 of your 3 losses, against none'),
        ("1,,won\n1,,lost,1\n" * 3, "come earlier. The end of sol 1 had seen 3 of your 3 losses"),
        ("1,,won\n1,,lost,4\n" * 12, "come later. The end of sol 3 had seen 0 of your 12 losses"),
        ("1,,won,,,A\n1,,lost,,,B\n" * 9, "The groups clearly differ"),
        ("1,,won\n2,,won\n3,,lost\n", "Left out of the log: 2 games at another table"),
    ],
)
def test_the_terminal_says_it_plainly(idle, mission, log, rows, words):
    result = idle("rate", mission, *ALONE, "--log", log(rows), "--games", 1000)
    assert words in " ".join(result.stdout.split())


def test_a_bad_log_stops_before_anything_is_saved(idle, mission, log, tmp_path):
    result = idle("rate", mission, "--log", log("1,hrad,won"), "--out", "saved", status=2)
    assert "row 2, column B (difficulty)" in result.stderr
    assert not (tmp_path / "saved").exists()
    assert (
        "every game is at another"
        in idle("rate", mission, *ALONE, "--log", log("2,,won"), status=2).stderr
    )
    with pytest.raises(InputError, match="log must be the path"):
        lab.rate(mission, log=[(3, 8)])


def test_no_export_replaces_the_log(idle, mission, log):
    path = log("1,,won")
    result = idle("rate", mission, "--log", path, "--export", path.name, status=2)
    assert "did not write it" in result.stderr
    assert "did not write it" in idle("run", mission, "--export", path.name, status=2).stderr
    assert path.read_text() == HEADINGS + "1,,won"


def test_the_ladder_is_the_skilled_crews(cli, write, log):
    path = write(falls(sols=2))
    result = cli("rate", path, *ALONE, "--log", log("1,,won"), "--games", 50, "--seed", 1, "--json")
    answer = json.loads(result.stdout)
    assert answer["log"]["ladder"] == ["novice", "standard", "veteran", "expert"]
    assert "fits every crew from novice to expert" in answer["answer"][1]


def test_the_report_shows_it_and_a_saved_study_needs_no_log(cli, mission, log, tmp_path):
    path = log(f"1,,won,,,{ODD}\n1,hard,lost,1,fight,{LONG}\n" * 12)
    scenario = lab.load_scenario(mission, overrides={"astronauts": 1})
    crews, folder = ["idle", "random"], tmp_path / "saved"
    result = lab.rate(scenario, log=path, crew=crews, games=200, seed=1, out=folder)
    path.unlink()
    poster, saved = result._poster(), load_study(folder)
    assert saved.log == result.log
    assert words_of(saved._poster()) == words_of(poster)
    assert layout_faults(poster, result._pages()) == []
    [ladder], [bars] = (axes_named(poster, name) for name in ("standing", "predictions"))
    groups = [result.log.pooled, *result.log.groups]
    assert list(ladder.lines[0].get_xdata()) == [each.standing.value for each in groups]
    assert [bar.get_width() for bar in bars.patches] == [t.win_rate.value for t in groups[0].tables]
    assert cli("report", folder, "--report", "again.pdf").exit_code == 0
    text = " ".join(pdf_pages(tmp_path / "again.pdf"))
    assert all(each in text for each in (ODD, "How games were lost", "When games were lost"))
