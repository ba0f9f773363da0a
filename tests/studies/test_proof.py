"""The studies against odds that are known exactly. Every batch is seeded."""

import numpy as np
import pytest
from scipy import stats

import martians_sim
from martians_sim import load_scenario
from martians_sim.estimates import average, paired_difference, share
from tests.rules.test_odds import exact_odds
from tests.studies import known
from tests.studies.known import CHANCE, falls, holds, odds

SEEDS = 1000


def test_the_formula_for_the_odds_agrees_with_enumeration():
    enumerated = exact_odds(falls(0.25, sols=3))
    assert float(enumerated["won", None, 3]) == pytest.approx(odds(0.25, sols=3))


def test_the_interval_of_a_run_holds_the_truth(write):
    """`python -m benchmarks studies` does the same for `compare`, and for stops at a precision."""
    assert 0.93 <= known.run_coverage(load_scenario(write(falls(sols=2))), SEEDS, games=300) <= 0.98


@pytest.mark.parametrize("games", [200, 10_000])
def test_intervals_are_wide_enough_near_never_and_always(games):
    hits = np.arange(60)
    for expected in np.geomspace(0.01, 20, 300):
        rate = expected / games
        chances = stats.binom.pmf(hits, games, rate)
        assert chances @ [holds(share(n, games), rate) for n in hits] > 0.92
        assert chances @ [holds(share(games - n, games), 1 - rate) for n in hits] > 0.92


@pytest.mark.parametrize(("up", "down"), [(0.2, 0), (1, 0), (3, 0), (2, 2), (6, 1), (15, 10)])
def test_a_difference_is_honest_when_few_pairs_differ(up, down):
    games, counts = 2000, range(36)
    chances = [up / games, down / games, 1 - (up + down) / games]
    pairs = [(gained, lost, games - gained - lost) for gained in counts for lost in counts]
    held = [holds(paired_difference(g, n, games), (up - down) / games) for g, n, _ in pairs]
    assert stats.multinomial.pmf(pairs, games, chances) @ held > 0.93


@pytest.mark.parametrize("expected", [0.3, 2, 5, 12, 200])
def test_an_average_is_honest_about_rare_things(expected):
    counts = np.random.default_rng(1).poisson(expected / 500, (SEEDS, 500))
    means = [average(row.sum(), (row**2).sum(), 500, np.ptp(row)) for row in counts]
    assert np.mean([holds(mean, expected / 500) for mean in means]) >= 0.93


def test_a_scenario_differs_from_itself_by_exactly_nothing(ask):
    _, again = ask("compare", "standard", "standard", "--crew", "novice", "--games", 300)[
        "variants"
    ]
    assert again["difference"] == {"value": 0, "low": 0, "high": 0}
    assert again["turned_game"] is None


def test_pairing_needs_at_most_a_third_of_the_games():
    scenario = load_scenario("relay-mast")
    change = {"events.Gusts.chance": scenario.to_dict()["events"][0]["chance"] + 0.03}
    result = martians_sim.compare(scenario, change, games=4000, seed=1)
    assert 0 < abs(result.variants[1].difference.value) <= 0.05
    assert known.games_saved(result) <= 1 / 3


def test_tune_lands_within_two_points(write):
    scenario = load_scenario(write(falls(0.3, sols=2, fatal=1)))
    errors = known.tuning_errors(scenario, {CHANCE: "25%..45%:1%"}, 0.4, seeds=20)
    assert sum(error <= 0.02 for error in errors) >= 19


def test_explain_finds_the_one_deadly_card(write):
    harmless = [{"name": f"Card {n}", "effects": {"seeds": 1 + n}} for n in range(30)]
    deadly = {"name": "Meteor", "effects": {"wound_all": 50}}
    deck = [*harmless[:11], deadly, *harmless[11:]]
    path = write({"sols": 4, "decks": {"event": deck}})
    result = martians_sim.explain(path, games=1500, seed=1, crew="idle")
    first, *others = result.effects
    assert first.lever.label == 'Event card "Meteor" blanked'
    assert first.is_clear
    assert holds(first.difference, 4 / 31)
    cards = [each for each in others if each.lever.kind == "card"]
    assert [each.is_clear for each in cards] == [False] * 30
    # Taken out, a harmless card would have made the Meteor likelier.
    assert {each.difference.value for each in cards} == {0}


def test_the_turning_point_is_where_hope_ends_not_where_the_game_does(write):
    doom = {"name": "Leak", "sol": 2, "chance": 0.5, "delay": 3, "later": {"wound_all": 50}}
    result = martians_sim.explain(
        write({"sols": 6, "events": [doom]}), games=300, seed=1, crew="idle"
    )
    turning = result.to_json()["turning_point"]
    assert turning["sol"] == {"value": 2, "low": 2, "high": 2}
    assert [each["value"] for each in turning["decided"]] == [0, 0, 1]
    assert "decided by the end of sol 2" in str(result)


def test_explain_finds_it_among_hundreds_without_trying_each(write):
    harmless = [{"name": f"Event {n}", "sol": 1, "effects": {"seeds": 1}} for n in range(300)]
    deadly = {"name": "Meteor", "chance": 0.1, "effects": {"wound_all": 50}}
    path = write({"sols": 2, "events": [*harmless[:170], deadly, *harmless[170:]]})
    result = martians_sim.explain(path, games=1500, seed=1, crew="idle")
    assert "Meteor" in result.effects[0].lever.label
    assert holds(result.effects[0].difference, 1 - 0.9**2)
    assert sum(each.lever.kind == "event" for each in result.effects) == 32
    assert "first tried in groups" in " ".join(result.to_json()["remarks"])
