"""The same seed gives the same games, however they are played."""

import pandas as pd
import pytest
from scipy.stats import binomtest

import martians_sim
from martians_sim import replay, simulate
from martians_sim.estimates import percent, share


@pytest.mark.parametrize(
    ("crew", "games"), [("idle", 9000), ("random", 5000), ("standard", 4500), ("expert", 25)]
)
def test_games_do_not_depend_on_jobs_or_on_how_many_are_played(crew, games):
    whole = simulate("relay-mast", games, seed=3, crew=crew, jobs=1)
    threaded = simulate("relay-mast", games, seed=3, crew=crew, jobs=3)
    fewer = simulate("relay-mast", 7, seed=3, crew=crew)
    pd.testing.assert_frame_equal(whole.games, threaded.games)
    pd.testing.assert_frame_equal(whole.games.head(7), fewer.games)
    assert whole.to_json() == threaded.to_json()


@pytest.mark.parametrize("crew", ["idle", "random", "novice", "standard", "expert"])
def test_a_replay_is_that_very_game(crew):
    scenario = martians_sim.load_scenario("famine")
    for row in simulate(scenario, 6, seed=0, crew=crew).games.itertuples():
        told = replay(scenario, 0, row.game, crew=crew)
        end = told.sols.iloc[-1]
        assert (told.outcome, told.last_sol) == (row.outcome, row.last_sol)
        assert (end.food, end.stress, len(end.broken)) == (row.food, row.stress, row.broken_parts)


def test_another_seed_gives_other_games():
    first, second = (simulate("production-drill", 50, seed=s, crew="idle").games for s in (0, 1))
    assert not first.equals(second)


def test_precision_stops_at_the_same_game_whatever_the_jobs():
    runs = [
        simulate("production-drill", seed=1, crew="idle", precision=0.004, jobs=j) for j in (1, 4)
    ]
    assert runs[0].to_json() == runs[1].to_json()
    assert runs[0].win_rate.margin <= 0.004


def test_tallies_agree_with_the_table_of_games():
    run = simulate("dust-season", 3000, seed=2)
    games, dead = run.games, run.games["outcome"] == "dead"
    for sol, alive in run.survival["value"].items():
        assert alive == pytest.approx(1 - (dead & (games["last_sol"] <= sol)).mean())
    assert run.tables["losses"].sum().sum() == (~games["won"]).sum()
    last = games[games["last_sol"] == 10]
    assert run.tables["levels"]["stress", "mean"][10] == pytest.approx(last["stress"].mean())


@pytest.mark.parametrize(
    ("hits", "games"), [(0, 1), (1, 1), (0, 50), (3, 8), (412, 1000), (99, 99)]
)
def test_intervals_are_wilsons(hits, games):
    expected = binomtest(hits, games).proportion_ci(method="wilson")
    estimate = share(hits, games)
    assert (estimate.low, estimate.high) == pytest.approx((expected.low, expected.high))


def test_a_rare_thing_is_not_rounded_to_never_or_always():
    assert [percent(p) for p in (0, 0.00002, 0.412, 0.9999, 1)] == [
        "0%",
        "0.002%",
        "41.2%",
        "99.99%",
        "100%",
    ]


def test_every_public_name_exists():
    assert {"load_scenario", "simulate", "replay", "ScenarioError", "Crew"} <= {
        *martians_sim.__all__
    }
    for name in martians_sim.__all__:
        assert getattr(martians_sim, name).__name__ == name
