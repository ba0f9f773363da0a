"""`learn`, and the other studies with a crew that learns, on missions worked by hand."""

import json

import pytest
from pypdf import PdfReader

import martians_sim
from martians_sim.estimates import Estimate
from martians_sim.games.first_martians.learning import rehearsal, search
from martians_sim.games.first_martians.scenario.house_rules import BUILT_IN_ACTIONS
from martians_sim.studies.learn import verdict_on
from martians_sim.studies.tension import COPIES, Tension
from tests.crews.test_veteran import TRICK

# Only Seal wins. A storm on sol 2 kills half the time, unless the crew has built a shelter.
SHELTER = """
    sols = 3
    counters = { sealed = 1, shelter = 1 }
    actions = [
        { name = "Seal", at_least = { sol = 3 }, effects = { sealed = 1 } },
        { name = "Shelter", effects = { shelter = 1 } },
        { name = "Whistle", effects = { tokens = 1 } },
    ]
    objectives = [{ name = "Sealed", at_least = { sealed = 1 } }]
    [[events]]
    name = "Storm"
    sol = 2
    chance = 0.5
    at_most = { shelter = 0 }
    effects = { wound_all = 10 }
"""
# No decision matters. Two heads in three tosses, one in each sol, win.
TOSSES = """
    sols = 3
    counters = { heads = 3 }
    events = [{ name = "Toss", chance = 0.5, effects = { heads = 1 } }]
    objectives = [{ name = "Two", at_least = { heads = 2 } }]
"""


def holds(estimate, value):
    """With half its margin again, since these tests look at many intervals."""
    return abs(estimate.value - value) <= 1.5 * estimate.margin + 1e-9


def test_each_action_gets_its_verdict(write):
    lesson = martians_sim.learn(write(SHELTER), games=1000, seed=1)
    found = {each.deed.name: each for each in lesson.actions}
    assert (found["Seal"].verdict, found["Seal"].without.value) == ("needed", 0)
    assert found["Shelter"].verdict == "helps"
    assert holds(found["Shelter"].without, 0.5)
    assert (found["Whistle"].verdict, found["Whistle"].without.value) == ("idle", 1)
    assert lesson.has_one_line
    assert lesson.routine[0].uses["Shelter"].value == lesson.routine[2].uses["Seal"].value == 1
    assert lesson.routine[0].uses["Seal"].value == 0


def test_a_trap_is_named_and_a_crew_adapts_to_doing_without(cli, write, monkeypatch):
    monkeypatch.setattr(search, "SOLS", 200_000)
    words = ("--set", "events.Blast.chance=15%", "--games", 1000, "--seed", 1, "--json")
    found = json.loads(cli("learn", write(TRICK), *words).stdout)
    actions = {each["name"]: each for each in found["actions"]}
    assert (found["win_rate"]["value"], actions["Shortcut"]["verdict"]) == (1, "trap")
    # With the Shortcut it must outlive the risks of sols 5 and 6. Without Toil it has no choice.
    for rate in (found["standard"], actions["Toil"]["without"]):
        assert rate["low"] < 0.85**2 < rate["high"]
    assert any("less Shortcut" in line for line in found["answer"])
    assert found["answer"][0].startswith("The way to win: ")
    assert "Shortcut" not in found["answer"][0]


def test_what_more_practice_finds_is_not_put_down_to_the_action_left_out(write, monkeypatch):
    monkeypatch.setattr(rehearsal, "SOLS", 12_000)
    lesson = martians_sim.learn(write(TRICK), games=300, groups=4, crew=write('based_on = "none"'))
    assert (lesson.win_rate.value < 0.2, lesson.with_all.value) == (True, 1)
    assert {each.deed.name for each in lesson.actions if each.verdict == "trap"} == set()


def test_a_few_games_prove_nothing(write):
    lesson = martians_sim.learn(write(SHELTER), games=3, seed=1)
    assert not lesson.has_one_line
    assert "This study cannot show" in str(lesson)


def test_a_scenario_with_no_action_at_all(write, tmp_path):
    dropped = {name: {"drop": True} for name in BUILT_IN_ACTIONS}
    lesson = martians_sim.learn(write({"sols": 1, "edit": {"actions": dropped}}), games=5)
    lesson.report(tmp_path / "r.pdf")
    assert (lesson.actions, lesson.win_rate.value) == ([], 1)


def test_the_chances_are_those_of_three_tosses(write):
    lesson = martians_sim.learn(write(TOSSES), games=500, seed=1)
    tension = lesson.tension
    # After one toss the chance is 3/4 or 1/4, and 3 winners in 4 had the first. After two, winners
    # are half at 1 and half at 1/2.
    for found, by_hand in zip(tension.chance["won"], (1 / 2, 5 / 8, 3 / 4, 1), strict=True):
        assert holds(found, by_hand)
    for found, by_hand in zip(tension.chance["lost"], (1 / 2, 3 / 8, 1 / 4, 0), strict=True):
        assert holds(found, by_hand)
    assert holds(tension.decided[2], 1 / 2)
    large = [band for band in tension.bands if band.games > 100]
    assert large
    assert all(holds(band.won, band.reckoned) for band in large)
    assert not lesson.has_one_line


def test_comebacks_are_counted_among_games_that_fell_behind():
    even = [COPIES // 4] * 2
    later = [[1, 1, 15, 15, 1], [1, 1, 0], [1, 2, 1, 0, 0], [20, 19, 1], [0]]
    rows = [even + row for row in later]
    tension = Tension.of(rows, None, 1, 3, "sol")
    assert (tension.behind, tension.comebacks.value) == (3, pytest.approx(1 / 3))
    assert [each.value for each in tension.decided] == [0, 0.8, 0.8, 1]


@pytest.mark.parametrize(
    ("without", "change", "usual_change", "verdict"),
    [
        (0.1, -0.7, -0.5, "needed"),
        (0.7, -0.1, 0.1, "helps"),
        (0.79, -0.01, 0, "idle"),
        (0.8, 0, 0.1, "trap"),
        (0.85, 0.05, 0, "trap"),
    ],
)
def test_verdicts(without, change, usual_change, verdict):
    figures = (Estimate(v, v - 0.005, v + 0.005) for v in (0.8, without, change, usual_change))
    assert verdict_on(*figures) == verdict


def test_the_report_and_the_saved_study(cli, write, tmp_path):
    words = ("learn", write(SHELTER), "--games", 100, "--seed", 1, "--out", "saved")
    assert cli(*words, "--report", "r.pdf", "--report", "r.png", "--export", "a.csv").exit_code == 0
    text = " ".join(page.extract_text() for page in PdfReader("r.pdf").pages)
    for title in ("What each action is worth", "The chance of winning", "When games are decided"):
        assert title in text
    saved = json.loads((tmp_path / "saved" / "study.json").read_bytes())
    assert (saved["study"], saved["actions"][0]["name"]) == ("learn", "Seal")


@pytest.mark.parametrize(
    "words",
    [("terraforming-mars",), ("famine", "--crew", "random"), ("famine", "--metric", "fights")],
)
def test_what_cannot_be_learned_is_refused(cli, words):
    assert cli("learn", *words).exit_code == 2


def test_a_sweep_rehearses_every_point_and_a_large_one_has_fewer_groups(write, monkeypatch):
    """Without Toil, a crew that keeps to its playbook never takes the Shortcut, and never wins."""
    path, vary = write(TRICK), {"events.Blast.chance": [0], "actions.Toil.drop": [True]}
    [point] = martians_sim.sweep(path, vary, crew="veteran", games=50, seed=1).points
    assert point.measured.win_rate.value == 1
    monkeypatch.setattr("martians_sim.studies.sweep._REHEARSALS", 24)
    for points, groups in (("0..0", 16), ("0..2", 8), ("0..7", 4)):
        found = martians_sim.sweep(path, {"start.seeds": points}, games=20).to_json()
        assert {each["groups"]["count"] for each in found["points"]} == {groups}


def test_explains_leading_changes_are_as_compare_gives_them(write):
    path, shared = write(TRICK), {"crew": "veteran", "games": 400, "seed": 1, "groups": 2}
    effects = [e for e in martians_sim.explain(path, **shared).effects if e.measured.games == 400]
    variants = martians_sim.compare(path, *(e.lever.overrides for e in effects), **shared).variants
    assert [e.measured for e in effects] == [each.measured for each in variants[1:]]


def test_tune_gives_the_veterans_win_rate_on_its_result(write):
    tuning = martians_sim.tune(write(TRICK), {"events.Blast.chance": "0.05..0.5"}, 0.5, games=500)
    assert tuning.to_json()["veteran"]["value"] == 1
    assert "has a trick" in str(tuning)


def test_tune_learns_its_result_afresh(write):
    tuning = martians_sim.tune(
        write(TOSSES), {"events.Toss.chance": "0.1..0.9"}, 0.784, games=2000, seed=1, crew="veteran"
    )
    # With a chance of 0.7, two heads in three come 0.343 + 3 * 0.49 * 0.3 of the time.
    assert tuning.values["events.Toss.chance"] == pytest.approx(0.7, abs=0.04)
    assert (
        tuning.win_rate
        == martians_sim.simulate(tuning.tuned, 2000, seed=1, crew="veteran").win_rate
    )


def test_tune_gives_the_nearest_of_what_run_would_give(write):
    """Kept to one playbook, the crew would shun the Shortcut and win nothing in either."""
    path = write(TRICK)
    vary = {"actions.Toil.drop": [True], "events.Blast.chance": [0.85, 0.02]}
    tuning = martians_sim.tune(path, vary, 0.7, games=400, seed=1, crew="veteran", groups=2)
    assert tuning.values["events.Blast.chance"] == 0.02
    assert tuning.win_rate.value > 0.8


def test_rate_warns_when_the_order_of_skill_is_broken(write):
    scenario = martians_sim.load_scenario(write(TRICK), overrides={"astronauts": 4})
    right, wrong = (
        martians_sim.rate(scenario, games=100, seed=1, crew=crews)
        for crews in (["standard", "veteran"], ["veteran", "standard"])
    )
    assert (right.to_json()["out_of_order"], "Warning" in str(right)) == ([], False)
    assert "order of skill is broken: veteran beats standard with 4 astronauts" in str(wrong)


def test_compare_lets_the_crew_make_what_it_can_of_a_change(write):
    harmless = {"actions.Toil.drop": True, "events.Blast.chance": 0}
    found = martians_sim.compare(write(TRICK), harmless, games=200, seed=1, crew="veteran")
    assert [each.measured.win_rate.value for each in found.variants] == [1, 1]
    assert found.variants[1].difference.value == 0
