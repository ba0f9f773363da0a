"""A log's intervals hold as often as they say, and its warnings are seldom false."""

import itertools
from math import comb, sqrt

import numpy as np
import pytest
from scipy import stats

from martians_sim.estimates import exceeds_chi_squared
from martians_sim.files.sheets.playtests import Playtest
from martians_sim.studies.endings import Played
from martians_sim.studies.pooling import Pool
from martians_sim.studies.z_scores import Rates, z_score
from tests.studies import known_logs as known

ENDLESS = 10**9
HOME, HARD = (None, 4), ("hard", 4)


def exact_pool(simulated=ENDLESS, **rates):
    """Crews with these win rates at home and on hard. They all starve, on the second sol."""

    def played(rate):
        lost = round(simulated * (1 - rate))
        return Played(simulated, simulated - lost, {"starvation": lost, "fight": 0}, [0, lost, 0])

    crews = {crew: [*map(played, each)] for crew, each in rates.items()}
    return Pool({HOME: "home", HARD: "hard"}, crews, [crew for crew in crews if crew != "idle"])


def games(wins, played, table=HOME, group=""):
    return [Playtest(table, number < wins, group=group) for number in range(played)]


CREWS = {"idle": (0, 0), "novice": (0.2, 0.05), "standard": (0.5, 0.25), "expert": (0.8, 0.65)}


def test_a_z_score_is_the_mid_p_of_every_way_the_games_could_go():
    chances, below = [0.2] * 3 + [0.7] * 4, 0
    for way in itertools.product((0, 1), repeat=7):
        odds = np.prod([p if won else 1 - p for won, p in zip(way, chances, strict=True)])
        below += odds * ((sum(way) < 5) + (sum(way) == 5) / 2)
    rates = Rates(np.array([[0.2, 0.9, 0.7]]), np.zeros((1, 3)))
    assert z_score(np.array([3, 0, 4]), 5, rates) == pytest.approx(stats.norm.ppf(below), abs=1e-3)


@pytest.mark.parametrize("freedom", [1, 3, 11, 40])
def test_scatter_is_judged_at_one_chance_in_a_hundred(freedom):
    limit = stats.chi2.ppf(0.99, freedom)
    assert exceeds_chi_squared(1.01 * limit, freedom, 0.01)
    assert not exceeds_chi_squared(0.99 * limit, freedom, 0.01)


def test_one_table_gets_the_mid_p_interval_and_others_follow_the_ladder():
    found = exact_pool(**CREWS).analyse(games(26, 40), {}).pooled
    chances = np.linspace(0, 1, 10_001)
    below = stats.binom.cdf(25, 40, chances) + stats.binom.pmf(26, 40, chances) / 2
    low, *_, high = chances[abs(below - 0.5) <= 0.475]
    home, hard = (each.win_rate for each in found.tables)
    assert (home.value, home.low, home.high) == pytest.approx((0.65, low, high), abs=0.004)
    # 65% is half way from standard to expert.
    assert found.standing.value == pytest.approx(1.5)
    assert hard.value == pytest.approx(0.45, abs=1e-6)
    assert hard.high == pytest.approx(np.interp(high, (0.5, 0.8), (0.25, 0.65)), abs=0.005)


@pytest.mark.parametrize(
    ("log", "fit", "crews"),
    [
        (games(20, 40), "crew", ["standard"]),
        (games(3, 3), "crew", ["standard", "expert"]),
        (games(260, 400), "between", []),
        (games(40, 40), "above", []),
        (games(0, 40), "below", ["idle"]),
        (games(4, 20) + games(11, 20, HARD), "uneven", []),
    ],
)
def test_what_a_log_fits(log, fit, crews):
    found = exact_pool(**CREWS).analyse(log, {}).pooled
    assert (found.fit, found.fitting_crews) == (fit, crews)


def test_a_strong_group_on_hard_and_a_weak_one_at_home_are_no_misfit():
    found = exact_pool(**CREWS).analyse(games(4, 20, group="A") + games(13, 20, HARD, "B"), {})
    assert (found.misfit, found.groups_differ) == (None, True)
    assert [each.standing.value for each in found.groups] == pytest.approx([0, 2], abs=0.02)


def test_crews_that_all_win_cannot_be_told_apart():
    found = exact_pool(4000, novice=(1, 1), expert=(1, 1)).analyse(games(9, 9), {}).pooled
    assert found.fitting_crews == ["novice", "expert"]
    assert 0 <= found.standing.value <= 1


def test_crews_out_of_order_keep_every_level_that_fits():
    pool = exact_pool(novice=(0.2, 0), standard=(0.8, 0), veteran=(0.2, 0), expert=(0.9, 0))
    found = pool.analyse(games(8, 40), {}).pooled
    assert found.fitting_crews == ["novice", "veteran"]
    assert found.standing.low < 0 < 2 < found.standing.high


def test_a_loss_that_never_happens_in_the_simulation_is_an_alarm_by_itself():
    log = [*games(5, 9), Playtest(HOME, False, 1, "fight")]
    found = exact_pool(**CREWS).analyse(log, {})
    assert [(c.name, c.losses, c.simulated, c.too_many) for c in found.causes] == [
        ("fight", 1, 0, True),
        ("starvation", 0, 1, False),
    ]
    assert [each.differs for each in found.rounds] == ["earlier", None, None]
    late = exact_pool(**CREWS).analyse([*games(5, 9), Playtest(HOME, False, 3)], {})
    assert [each.differs for each in late.rounds] == [None, "later", None]


def test_one_such_loss_is_no_alarm_when_the_simulation_saw_few():
    log = [*games(5, 9), Playtest(HOME, False, 1, "fight")]
    assert not any(each.too_many for each in exact_pool(20, **CREWS).analyse(log, {}).causes)


@pytest.mark.parametrize("simulated", [ENDLESS, 4000])
def test_the_further_games_do_halve_the_interval(simulated):
    def home(scale):
        log = games(round(10 * scale), round(20 * scale)) + games(
            round(3 * scale), round(12 * scale), HARD
        )
        return exact_pool(simulated, **CREWS).analyse(log, {}).pooled.tables[0]

    now = home(1)
    later = home(1 + now.games_to_halve / 32)
    assert later.win_rate.margin / now.win_rate.margin == pytest.approx(0.5, abs=0.03)


def test_no_log_gets_past_the_simulations_own_error():
    [_, hard] = exact_pool(100, **CREWS).analyse(games(500, 1000), {}).pooled.tables
    assert hard.games_to_halve is None
    assert hard.win_rate.margin > 1.96 * sqrt(0.25 * 0.75 / 100)


@pytest.mark.parametrize("played", [8, 30])
def test_coverage_over_every_possible_log_of_one_table(played):
    pool = exact_pool(**CREWS)
    found = [pool.analyse(games(wins, played), {}).pooled.standing for wins in range(played + 1)]

    def coverage(level):
        p = 0.2 + 0.3 * level
        held = (wins for wins, each in enumerate(found) if each.low <= level <= each.high)
        return sum(comb(played, k) * p**k * (1 - p) ** (played - k) for k in held)

    each = [*map(coverage, np.linspace(0, 2, 101))]
    assert min(each) > 0.925
    assert 0.945 < np.mean(each) < 0.975


def test_intervals_hold_and_warnings_are_rare_on_logs_of_known_crews():
    shares = known.record(known.trials(300, known.two_groups(30)))
    # Each bound is about 2.5 standard errors from what is promised.
    assert all(0.92 <= shares.pop(key) <= 0.985 for key in ("standing", "played", "unplayed"))
    assert shares.pop("no crew") <= 0.04
    assert max(shares.values()) <= 0.025


def test_they_hold_where_the_log_is_longer_than_the_simulation():
    shares = known.record(known.trials(50, known.two_groups(100), games=(20, 20, 20, 20)))
    assert min(shares.pop(key) for key in ("standing", "played", "unplayed")) >= 0.9
    assert max(shares.values()) <= 0.05


@pytest.mark.parametrize("kind", ["tables", "causes", "sols"])
def test_a_wrong_rule_is_found(kind):
    assert known.record(known.trials(20, known.broken_rule(kind, 60)))[kind] >= 0.85
