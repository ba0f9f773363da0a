"""Batches of missions, and the shares that they give."""

import pytest
from scipy.stats import binomtest

from martians_sim import simulate
from martians_sim.estimates import percent, share


def test_precision_stops_at_the_same_game_whatever_the_jobs():
    runs = [
        simulate("production-drill", seed=1, crew="idle", precision=0.004, jobs=j) for j in (1, 4)
    ]
    assert runs[0].to_json() == runs[1].to_json()
    assert runs[0].win_rate.margin <= 0.004


def test_tallies_agree_with_the_table_of_games():
    run = simulate("dust-season", 3000, seed=2)
    games, dead = run.games, run.games["outcome"] == "dead"
    assert len(run.survival) == 10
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


@pytest.mark.parametrize(
    ("hits", "words"), [(10**7, "0.999% to 1.001%"), (412 * 10**6, "41.197% to 41.203%")]
)
def test_a_narrow_interval_gets_the_decimals_that_tell_its_ends_apart(hits, words):
    assert share(hits, 10**9).interval_as_percent() == words
