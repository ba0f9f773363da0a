"""The bundled missions, as the crews play them."""

from functools import cache

import pytest

import martians_sim
from martians_sim.studies.following import change_between, follow

MISSIONS = ("dust-season", "relay-mast", "famine", "long-traverse", "breaking-point")
pytestmark = pytest.mark.usefixtures("full_practice")


@cache
def run(name, crew="standard", games=1500, groups=None, **overrides):
    scenario = martians_sim.load_scenario(name, overrides=overrides)
    return martians_sim.simulate(scenario, games, seed=11, crew=crew, groups=groups)


def with_the_same_playbooks(name, games, difficulty, astronauts):
    table = martians_sim.load_scenario(name, difficulty=difficulty).changed(
        {"astronauts": astronauts}
    )
    return follow(table, 11, games=games, learned_on=run(name).scenario)


def change_in_wins(name, overrides):
    """Game by game. Each group keeps its playbook, which shows a smaller change."""
    scenario = run(name).scenario
    changed = follow(scenario.changed(overrides), 11, games=1500, learned_on=scenario)
    return changed.values - run(name).games["won"]


@pytest.mark.parametrize("crew", ["idle", "standard"])
def test_the_drill_shows_every_trouble_and_can_go_either_way(crew):
    games = run("production-drill", crew).games
    assert 0.05 < games["won"].mean() < 0.95
    for trouble in ("shutdowns", "wilts", "missed_portions", "fights"):
        assert (games[trouble] > 0).mean() > 0.2


def test_the_missions_range_from_about_three_wins_in_four_to_one_in_five():
    rates = [run(name).win_rate.value for name in MISSIONS]
    assert rates == sorted(rates, reverse=True)
    assert (rates[0], rates[-1]) == pytest.approx((0.75, 0.20), abs=0.05)
    for name, rate in zip(MISSIONS, rates, strict=True):
        low, high = run(name).scenario.spec.target
        assert low < rate < high


def test_most_losses_are_deaths_in_at_least_three():
    counts = [run(name).to_json()["outcomes"] for name in MISSIONS]
    assert sum(2 * each["dead"] > sum(each.values()) - each["won"] for each in counts) >= 3


@pytest.mark.parametrize("name", MISSIONS)
def test_easy_is_easier_and_hard_is_harder(name):
    hard, easy = (with_the_same_playbooks(name, 1500, each, 4).level for each in ("hard", "easy"))
    assert hard.high < run(name).win_rate.low
    assert run(name).win_rate.high < easy.low


@pytest.mark.parametrize("name", MISSIONS)
@pytest.mark.parametrize("astronauts", [1, 2, 3, 4])
@pytest.mark.parametrize("difficulty", ["easy", None, "hard"])
def test_every_table_can_both_win_and_lose(name, astronauts, difficulty):
    assert 0 < with_the_same_playbooks(name, 1000, difficulty, astronauts).values.mean() < 1


@pytest.mark.parametrize("name", MISSIONS)
def test_skill_tells(name):
    idle, random, novice, standard = (
        run(name, crew).win_rate for crew in ("idle", "random", "novice", "standard")
    )
    assert idle.value <= random.value
    assert random.high < novice.low
    assert novice.high < standard.low


@pytest.mark.parametrize("name", ["relay-mast", "breaking-point"])
def test_a_veteran_does_better_and_can_still_lose(name):
    """`python -m benchmarks crews` measures every mission."""
    standard, veteran = (run(name, crew, 12_000).win_rate for crew in ("standard", "veteran"))
    assert standard.value < veteran.value < 0.95


def test_the_expert_is_five_points_better_than_the_veteran_where_it_is_hardest():
    expert, veteran = (
        run("breaking-point", crew, 500, groups=1).win_rate for crew in ("expert", "veteran")
    )
    assert expert.value >= veteran.value + 0.05


@pytest.mark.parametrize("name", MISSIONS)
def test_kindness_never_clearly_lowers_the_win_rate(name):
    start = run(name).scenario.spec.start
    for kindness in (
        {"start.food": start.amounts["food"] + 1},
        {"start.food": start.amounts["food"] + 3},
        {"start.wounds": [max(0, wounds - 1) for wounds in start.wounds]},
        {"start.spare_parts": start.amounts["spare_parts"] + 1},
        {"decks.event.Sleepless night.effects.stress": 1},
        {"decks.event.Spoiled rations.effects.food": 0},
        {"decks.adventure.Torn glove.effects.wound": 0},
    ):
        change = change_in_wins(name, kindness)
        assert change.mean() >= -3 * change.sem(), kindness


@pytest.mark.parametrize("name", ["relay-mast", "famine", "long-traverse"])
def test_more_sols_to_do_it_in_never_clearly_lower_the_win_rate(name):
    change = change_in_wins(name, {"sols": run(name).scenario.spec.sols + 5})
    assert change.mean() >= -3 * change.sem()


def test_three_more_food_is_not_called_harder_and_the_difference_is_the_gap():
    plain, kinder = run("dust-season"), run("dust-season", **{"start.food": 5})
    compared = martians_sim.compare(plain.scenario, kinder.scenario, games=1500, seed=11)
    difference = compared.variants[1].difference
    assert [each.measured.win_rate for each in compared.variants] == [
        plain.win_rate,
        kinder.win_rate,
    ]
    assert difference.value == pytest.approx(kinder.win_rate.value - plain.win_rate.value)
    assert difference.high > 0
    assert change_between(plain, kinder).difference == difference


def test_a_playbook_by_hand_is_laid_over_what_the_crew_has_learned(write):
    standard = run("dust-season")
    assert run("dust-season", write("")).games.equals(standard.games)
    unrehearsed = run("dust-season", write('based_on = "none"'))
    assert (unrehearsed.groups, unrehearsed.win_rate.high < standard.win_rate.low) == (None, True)
    never_heals = run("dust-season", write("actions.heal.never = true"))
    assert "heal" in {*never_heals.findings.unused("actions")} - {
        *standard.findings.unused("actions")
    }
    assert never_heals.groups.count == 16


@pytest.mark.parametrize("name", ["room-for-six", "red-fever", "fallen-probe", "second-wave"])
def test_the_missions_with_a_crew_are_on_target(name):
    """`python -m benchmarks balance` measures every mission at every crew size."""
    played = run(name, groups=4)
    low, high = played.scenario.spec.target
    assert low < played.win_rate.value < high
    assert run(name, "novice").win_rate.high < played.win_rate.low


@pytest.mark.parametrize("other", [["Enough serum"], ["Full tanks", "Fit to fly"]])
def test_either_way_out_of_red_fever_is_real(other):
    closed = {f"objectives.{name}.optional": True for name in other}
    assert 0.25 < run("red-fever", groups=2, **closed).win_rate.value < 0.65
