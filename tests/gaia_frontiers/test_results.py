"""Income, payback and the map: what is counted, its intervals, and its pictures."""

import json
from random import Random

import numpy as np
import pytest

from martians_sim.games.contest.deal import GameLog
from martians_sim.games.gaia_frontiers.game import GAME
from martians_sim.games.gaia_frontiers.referee.recorded_game import RecordedGame
from martians_sim.games.gaia_frontiers.results import counting
from martians_sim.games.gaia_frontiers.results.ratios import Sums, mean_for_a_ship, share_of_ships
from martians_sim.games.protocol import Batch, Tallies
from martians_sim.report.document import paged
from tests.gaia_frontiers.table import SAMPLES, deal, recorded, sample_dealer, spec_of
from tests.layout import axes_named, layout_faults, words_of

PASSES = ["Ben: pass", "Ada: pass"]
# In round 1 Ada builds a colony ship for 4c 3o, and Ben a trade ship for 5c 1o. In round 2 she
# settles for 3o, and he trades with his own mine.
MOVES = [
    *("Ada: colony-ship 1,0", "Ben: trade-ship 3,0", "Ada: pass", "Ben: pass"),
    *("Ada: move 1,0 colony 1,1", "Ben: move 3,0 trade 2,0", "Ada: other", *PASSES * 5),
]


def worked_game(ada=None, **keys):
    ada = {"c": 4, "bowls": [30, 0, 0]} | (ada or {})
    start = {"round": 1, "income": True}
    spec = recorded(MOVES, ada=ada, planets={"ice": "1,1"}, record=start, **keys)
    recorded_game = RecordedGame(spec, spec.record)
    assert (recorded_game.findings, recorded_game.state.is_over) == ([], True)
    return spec, recorded_game.state


def paybacks(spec, state):
    rates = counting.Rates(spec.exchange)
    return [tuple(counting.payback(each.accounts[0], rates)) for each in state.players]


def batch_of(spec, *counts):
    tallies = [Tallies(1, 0, {key: np.array(n) for key, n in each.items()}) for each in counts]
    return Batch(spec, "all", 1, sum(tallies, Tallies()))


def test_payback_as_worked_by_hand():
    # The colony costs 13 + 9. It gives 6, and then 3 + 1.5 + 9 in each of rounds 3 to 6.
    assert paybacks(*worked_game()) == [(1, 4, 6 + 4 * 13.5 - 22), (1, None, 3 - 8)]


def test_the_rates_of_exchange_are_the_scenarios():
    found = paybacks(*worked_game(exchange={"o": 1, "vp": 10, "pw": 0}))
    assert found == [(1, 2, 20 + 4 * 33 - 10), (1, None, 1 - 6)]


def test_a_ship_is_not_credited_with_what_the_caps_and_bowls_take():
    found = paybacks(*worked_game({"c": 30, "bowls": [0, 0, 6]}))
    assert found[0] == (1, 4, 6 + 4 * 9 + 4 - 22)


def test_a_trade_ship_pays_for_its_power_and_posts_and_has_their_income():
    moves = ["Ada: trade-ship 1,0", *PASSES, "Ben: pass", "Ada: move 1,0 trade 2,0", "Ada: pass"]
    spec = recorded([*moves, *PASSES * 2], ada={"bowls": [0, 0, 3]})
    account = RecordedGame(spec, spec.record).state.players[0].accounts[0]
    assert counting.payback(account, counting.Rates(spec.exchange)) == (2, None, 3 * 2 - 8 - 3 - 2)


def test_the_verdict_and_json_of_the_worked_game():
    spec, state = worked_game()
    counts = counting.counts(state, deal(["colony", "trade"]), spec.exchange)
    extras = GAME.extras(batch_of(spec, counts))
    assert "colony ships have paid for themselves by round 4" in extras.findings[0]
    assert extras.findings[1].startswith("Most trade ships never pay for themselves: 100%")
    said = json.loads(json.dumps(extras.summary))
    incomes = [(each["worth"]["value"], each["with_trade"]["value"]) for each in said["income"]]
    assert incomes == [*[(10, 10)] * 2, *[(23.5, 23.5)] * 4, (10, 10), (10, 13), *[(10, 10)] * 4]
    assert [each["value"] for each in said["payback"][0]["paid_by"]] == [0, 0, 0, 1, 1, 1]
    assert said["payback"][0]["median_round"] == {"value": 4, "low": 1, "high": None}
    assert {tuple(piece.values()) for piece in said["map"]["pieces"]} == {
        *((0, 0, 1, "mine"), (1, 1, 1, "colony"), (2, 0, 2, "mine"), (3, 0, 2, "trade ship"))
    }
    totals = [score.total for score in GAME.score(spec).scores]
    assert [each["points"]["value"] for each in said["fleets"]] == totals
    assert extras.tables["payback"]["net"].tolist() == [38, 38, -5, -5]


def sums_of(games):
    x, n = np.array(games).T
    return Sums(len(games), *(int(each.sum()) for each in (x, n, x * x, x * n, n * n)))


def test_intervals_hold_when_the_ships_of_a_game_go_together():
    """Taking these ships as independent would cover the truth about 7 times in 10."""
    luck, shares, means = Random(3), [], []
    for _ in range(400):
        games = [(luck.randint(1, 6), luck.random() < 0.3, luck.gauss(50, 20)) for _ in range(60)]
        paid = share_of_ships(sums_of([(ships * has_paid, ships) for ships, has_paid, _ in games]))
        net = mean_for_a_ship(sums_of([(round(2 * n * each), n) for n, _, each in games]), 2)
        shares.append(paid.low <= 0.3 <= paid.high)
        means.append(net.low <= 50 <= net.high)
    assert 0.93 <= np.mean(shares) <= 0.995
    assert 0.93 <= np.mean(means) <= 0.995


def test_ships_that_all_paid_back_count_as_their_games():
    assert share_of_ships(sums_of([(3, 3)] * 10)).low == pytest.approx(10 / (10 + 1.96**2), 1e-3)


def test_only_the_first_game_leaves_its_map_and_it_is_the_replays():
    game_log = GameLog()
    first, second = (sample_dealer()(deal(["colony", "trade"], n, game_log)) for n in (1, 2))
    assert not any(key.startswith("map/") for key in second.counts)
    drawn = GAME.extras(batch_of(spec_of(**SAMPLES), first.counts, second.counts)).summary["map"]
    for seat in (1, 2):
        built = [p for p in drawn["pieces"] if p["seat"] == seat and " " not in p["piece"]]
        told = game_log.rounds[6]["pieces"]["planets"][f"Player {seat}"]
        assert len(told) >= 2
        assert sorted(f"{piece['q']},{piece['r']}" for piece in built) == sorted(told)


def test_the_pages_are_laid_out_cleanly_and_show_the_figures():
    spec = spec_of(**SAMPLES, players=4, trade={"mine": {"reward": {"vp": 9}}})
    games = [GAME.dealer(spec)(deal(GAME.crews[n % 2 :][:4], n)) for n in (1, 2)]
    extras = GAME.extras(batch_of(spec, *(game.counts for game in games)))
    pages = paged(extras.charts(), "Test")
    assert layout_faults(pages) == []
    assert "1o = 3, 1k = 4" in words_of(pages)
    (income,), (picture,) = axes_named(pages, "income worth"), axes_named(pages, "map")
    said = [row["worth"]["value"] for row in extras.summary["income"]]
    assert len(said) == 5 * 6  # every strategy, in every round
    assert [y for line in income.lines for y in line.get_ydata()] == said
    figures, marks = games[0].figures, [line.get_label() for line in picture.lines]
    assert marks.count("customs post") == figures["posts"] > 0
    assert marks.count("trade ship") == figures["trade_ships"]
    assert sum(text.get_text()[0] == "C" for text in picture.texts) == figures["colonies"]


def test_a_batch_without_ships_says_so():
    spec = spec_of(rounds=1)
    extras = GAME.extras(batch_of(spec, GAME.dealer(spec)(deal(["no-ships"] * 2, 2)).counts))
    assert extras.findings[:2] == ["Nobody built a colony ship.", "Nobody built a trade ship."]
    assert "favours colonies" in extras.findings[2]
    assert "Nobody built a ship." in words_of(paged(extras.charts(), "Test"))
