"""Simulated games: the same engine as the referee's, and strategies that follow the prices."""

import copy
import re
import subprocess
import sys
from random import Random
from statistics import mean

import pytest

from martians_sim import load_scenario
from martians_sim.games.contest.deal import GameLog, Luck
from martians_sim.games.gaia_frontiers.dealer import Dealer
from martians_sim.games.gaia_frontiers.game import GAME
from martians_sim.games.gaia_frontiers.narration import players_facts
from martians_sim.games.gaia_frontiers.referee.recorded_game import RecordedGame
from martians_sim.games.gaia_frontiers.rules import hexes
from martians_sim.games.gaia_frontiers.rules.moves import Fly
from martians_sim.games.gaia_frontiers.strategies.roster import seat_strategy
from tests.gaia_frontiers import yardstick
from tests.gaia_frontiers.table import ROOT, SAMPLES, deal, recorded, sample_dealer, spec_of

PLANNERS = GAME.crews[1:]


def as_record(log):
    """What a reader of a replay would type."""
    text = "\n".join(log)
    seats = re.findall(r'(Player \d): .* on (\w+)\n +Mines on (.*), booster "(.*)"', text)
    return {
        "map": {kind.lower(): at for kind, at in re.findall(r"(\w+) planets: (.*) \[", text)},
        "players": [dict(zip(("name", "home", "mines", "booster"), s, strict=True)) for s in seats],
        "moves": re.findall(r"^  (Player \d: [a-z].*)$", text, re.MULTILINE),
    }


@pytest.mark.parametrize(
    "strategies",
    [("mixed", "trade"), ("random", "colony", "trade"), ("random", "no-ships", "mixed", "trade")],
)
def test_a_replay_typed_in_as_a_record_scores_the_same(strategies):
    keys, game_log = SAMPLES | {"players": len(strategies)}, GameLog()
    dealer = GAME.dealer(spec_of(**keys))
    outcome = dealer(deal(strategies, 1, game_log))
    spec = spec_of(**keys, record=as_record(game_log.log))
    assert [*GAME.review(spec)] == []
    assert GAME.score(spec).scores == [standing.score for standing in outcome.standings]
    assert dealer(deal(strategies)) == outcome
    assert [stock["round"] for stock in game_log.rounds] == [*range(7)]


def test_gf_1_a_simulated_game_starts_with_two_mines_on_home_planets():
    game_log = GameLog()
    sample_dealer()(deal(["random", "mixed"], 3, game_log))
    record = as_record(game_log.log)
    assert len(record["players"]) == 2
    for seat in record["players"]:
        mines = {*seat["mines"].split()}
        assert len(mines) == 2
        assert mines <= {*record["map"][seat["home"]].split()}


def lead(game):
    first, second = (each.score.total for each in game.standings)
    return first - second


def outcomes(strategies, games, **keys):
    dealer = GAME.dealer(spec_of(**keys))
    return [dealer(deal(strategies, number)) for number in range(2, games + 2)]


@pytest.mark.parametrize("keys", [{}, SAMPLES], ids=["bare", "samples"])
@pytest.mark.parametrize("strategy", PLANNERS)
def test_each_strategy_beats_random_and_keeps_to_its_ships(strategy, keys):
    games = outcomes([strategy, "random"], 10, **keys)
    assert sum(lead(game) > 0 for game in games) >= 9
    colony_ships, _, trade_ships, *_ = (
        sum(game.counts[f"doings/{strategy}"][row][1] for game in games) for row in range(5)
    )
    assert (colony_ships > 0) == (strategy in ("colony", "mixed"))
    assert strategy == "mixed" or (trade_ships > 0) == (strategy == "trade")


@pytest.mark.parametrize(
    ("strategy", "worse", "better"),
    [
        ("colony", {"colony_ship": {"cost": {"o": 8}}}, {"colony_ship": {"cost": {"o": 1}}}),
        ("colony", {"colony": {"round_vp": [1]}}, {}),
        ("trade", {"trade_ship": {"cost": {"o": 4}}}, {"trade_ship": {"cost": {"c": 0, "o": 0}}}),
        ("trade", {}, {"trade": {"own_mine": {"reward": {"vp": 5}}}}),
    ],
)
def test_a_cheaper_ship_or_a_richer_reward_scores_more(strategy, worse, better):
    low, high = (
        mean(lead(game) for game in outcomes([strategy, "no-ships"], 12, **SAMPLES, **keys))
        for keys in (worse, better)
    )
    assert high > low + 3


def test_mixed_finds_a_reward_and_a_bonus_that_only_pay_together():
    bonus = {f"diplomacy.{level}.bonus": 4 for level in range(1, 6)}
    keys = bonus | {"trade.own_mine.unit.vp": 3}
    play = Dealer(load_scenario("gaia-frontiers", overrides=keys).spec)
    assert sum(lead(play(deal(["mixed", "colony"], game))) > 0 for game in range(20)) >= 17


def test_trade_beats_a_scripted_all_in_trader():
    (planned, *_), (scripted, ships, *_) = (yardstick.trial(n, 10) for n in ("trade", "all-in"))
    assert mean(ships) > 1.5
    assert mean(planned) > mean(scripted) + 3


def first_move(strategy, **setting):
    spec = recorded(**setting)
    assert [*GAME.review(spec)] == []
    return seat_strategy(strategy, RecordedGame(spec, spec.record).state, 0, Luck(1, 1)).turn()[-1]


def test_a_trader_visits_its_own_mine_before_upgrading_it():
    move = first_move("trade", ada={"trade_ships": "1,0", "k": 0, "bowls": [6, 0, 0]}, **SAMPLES)
    assert (type(move), move.target) == (Fly, hexes.at(0, 0))


def test_its_own_mines_do_not_lure_a_trader_away_from_a_rich_port():
    """The colony is three moves east, with three rounds to play. The mines lie west."""
    ada = {"mines": "-3,0 -5,0", "trade_ships": "-1,0", "research": {"diplomacy": 4}}
    move = first_move(
        "trade",
        ada=ada | {"c": 0, "k": 0, "bowls": [0, 0, 6]},
        ben={"mines": "", "colonies": "6,-1"},
        planets={"terra": "-3,0 -5,0", "desert": "6,-1"},
        record={"round": 4},
    )
    assert hexes.label(move.end) in ("1,0", "1,-1")


def test_mixed_builds_whichever_ship_the_prices_favour():
    def built(**keys):
        games = outcomes(["mixed", "no-ships"], 4, **keys)
        return [
            sum(game.figures[kind] for game in games) for kind in ("colony_ships", "trade_ships")
        ]

    barren = {"gain": {"vp": 0}, "income": {"c": 0, "pw": 0}, "round_vp": [0]}
    colony_ships, trade_ships = built(colony=barren, trade={"own_mine": {"reward": {"vp": 9}}})
    assert (colony_ships, trade_ships >= 4) == (0, True)
    colony_ships, trade_ships = built(trade_ship={"cost": {"c": 25, "o": 9}})
    assert (colony_ships >= 8, trade_ships) == (True, 0)


@pytest.mark.parametrize("strategy", PLANNERS)
def test_a_decision_rests_on_the_open_position_alone_and_leaves_it_alone(strategy):
    """All that is hidden in this game is the luck to come."""
    ada = {"colony_ships": "1,0", "trade_ships": "0,1", "k": 8, "bowls": [0, 3, 3]}
    spec = recorded(ada=ada, planets={"ice": "1,2", "gaia": "-1,0"}, **SAMPLES)
    state = RecordedGame(spec, spec.record).state
    before = copy.deepcopy(players_facts(state))
    first, *others = (seat_strategy(strategy, state, 0, Luck(n, n)).turn() for n in range(3))
    assert others == [first, first]
    assert players_facts(state) == before


def shaken(luck, figures, rate):
    """The same keys, with some of the figures at an extreme."""
    if isinstance(figures, dict):
        return {key: shaken(luck, value, rate) for key, value in figures.items()}
    if isinstance(figures, list):
        return [shaken(luck, value, rate) for value in figures]
    is_shaken = isinstance(figures, int) and luck.random() < rate
    return luck.choice([0, 0, 1, 1, 2, 4, 12, 99]) if is_shaken else figures


def fuzzed(luck):
    usual = spec_of(**SAMPLES).model_dump(exclude_none=True, exclude={"game", "name"})
    keys = {"players": luck.randint(2, 4)}
    for key in luck.sample(list(usual), 14):
        for _ in range(8):
            tried = keys | {key: shaken(luck, usual[key], luck.choice([0.1, 0.5]))}
            try:
                if not [*GAME.review(spec_of(**tried))]:
                    keys = tried
                    break
            except ValueError:
                continue
    return spec_of(**keys)


@pytest.mark.parametrize("seed", range(12))
def test_extreme_figures_neither_crash_nor_hang_nor_overdraw(seed):
    luck = Random(seed)
    spec = fuzzed(luck)
    for number in (1, 2):
        state = GAME.dealer(spec).play(deal(luck.sample(GAME.crews, spec.players), number))
        assert state.is_over
        for player in state.players:
            assert min(*player.stock, *player.bowls) >= 0
            assert all(getattr(player, unit) <= cap for unit, cap in spec.caps)
            assert player.vp == sum(player.points.values())


def test_playing_imports_neither_pandas_nor_matplotlib():
    script = (
        "import sys; from tests.gaia_frontiers.table import *;"
        "sample_dealer()(deal(['mixed', 'trade']));"
        "print({'pandas', 'matplotlib'} & set(sys.modules))"
    )
    done = subprocess.run([sys.executable, "-c", script], cwd=ROOT, capture_output=True, text=True)
    assert done.stdout == "set()\n"
