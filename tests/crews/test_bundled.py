"""The bundled missions, as the crews play them."""

from functools import cache
from itertools import pairwise

import pytest

import martians_sim
from martians_sim.batch.tasks import Entrant
from martians_sim.studies.following import change_between

MISSIONS = ("dust-season", "relay-mast", "famine", "long-traverse", "breaking-point")
pytestmark = pytest.mark.usefixtures("full_practice")


@cache
def run(name, crew="standard", games=1500, difficulty=None, **overrides):
    scenario = martians_sim.load_scenario(name, difficulty=difficulty, overrides=overrides)
    return martians_sim.simulate(scenario, games, seed=11, crew=crew)


def change_in_wins(name, overrides):
    """Game by game. The crew keeps its playbook, or the luck of a new rehearsal would count too."""
    scenario = run(name).scenario
    crew = Entrant(scenario, "standard").crew
    changed = martians_sim.simulate(scenario.changed(overrides), 1500, seed=11, crew=crew)
    return changed.games["won"].astype(int) - run(name).games["won"]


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
    rates = [run(name, difficulty="hard"), run(name), run(name, difficulty="easy")]
    assert all(worse.win_rate.high < better.win_rate.low for worse, better in pairwise(rates))


@pytest.mark.parametrize("name", MISSIONS)
@pytest.mark.parametrize("astronauts", [1, 2, 3, 4])
@pytest.mark.parametrize("difficulty", ["easy", None, "hard"])
def test_every_table_can_both_win_and_lose(name, astronauts, difficulty):
    assert 0 < run(name, "standard", 400, difficulty, astronauts=astronauts).win_rate.value < 1


@pytest.mark.parametrize("name", MISSIONS)
def test_skill_tells(name):
    idle, random, novice, standard = (
        run(name, crew).win_rate for crew in ("idle", "random", "novice", "standard")
    )
    assert idle.value <= random.value
    assert random.high < novice.low
    assert novice.high < standard.low


@pytest.mark.parametrize("name", MISSIONS)
def test_a_veteran_does_better_and_can_still_lose(name):
    assert run(name).win_rate.value < run(name, "veteran").win_rate.value < 0.95


def test_the_expert_is_five_points_better_than_the_veteran_where_it_is_hardest():
    expert, veteran = (run("breaking-point", crew, 500).win_rate for crew in ("expert", "veteran"))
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


DAWDLES = pytest.mark.xfail(strict=True, reason="It hurries less, and loses 4 points: see crews.md")


@pytest.mark.parametrize(
    "name", [pytest.param("relay-mast", marks=DAWDLES), "famine", "long-traverse"]
)
def test_more_sols_to_do_it_in_never_clearly_lower_the_win_rate(name):
    change = change_in_wins(name, {"sols": run(name).scenario.spec.sols + 5})
    assert change.mean() >= -3 * change.sem()


def test_a_comparison_says_when_a_new_rehearsal_made_the_difference():
    result = martians_sim.compare("dust-season", {"start.food": 5}, games=3000, seed=11)
    _, kinder = result.to_json()["variants"]
    assert (kinder["unadapted"] or kinder["difference"])["high"] >= 0


def test_a_comparison_gives_each_variant_the_better_of_the_two_playbooks():
    plain = martians_sim.load_scenario("dust-season")
    scenarios, asked = (plain, plain.changed({"start.food": 5})), {"games": 3000, "seed": 11}
    crews = [Entrant(scenario, "standard").crew for scenario in scenarios]
    best = [
        max(martians_sim.simulate(scenario, crew=crew, **asked).win_rate.value for crew in crews)
        for scenario in scenarios
    ]
    result = martians_sim.compare(*scenarios, **asked)
    assert result.variants[1].levelled.value == pytest.approx(best[1] - best[0])
    assert "harder" not in result.answer[0]

    watched = change_between(*(martians_sim.simulate(each, **asked) for each in scenarios))
    assert watched.difference.value == pytest.approx(best[1] - best[0])
    assert watched.plain == result.variants[1].difference
    assert "luck in the crew's rehearsal" in watched.caveat


@pytest.mark.parametrize("name", ["room-for-six", "red-fever"])
@pytest.mark.parametrize("astronauts", [1, 2, 3, 4])
def test_the_missions_with_a_crew_are_on_target_at_every_size(name, astronauts):
    played = run(name, astronauts=astronauts)
    low, high = played.scenario.spec.target
    assert low < played.win_rate.value < high
    assert run(name, "novice", astronauts=astronauts).win_rate.high < played.win_rate.low


@pytest.mark.parametrize("other", [["Enough serum"], ["Full tanks", "Fit to fly"]])
def test_either_way_out_of_red_fever_is_real(other):
    closed = {f"objectives.{name}.optional": True for name in other}
    assert 0.25 < run("red-fever", **closed).win_rate.value < 0.65
