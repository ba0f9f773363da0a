"""The engine and the plain model, given the same luck, play the same games."""

import tomllib
from collections import Counter
from itertools import pairwise
from pathlib import Path

from hypothesis import given, settings
from hypothesis import strategies as st

import martians_sim
from tests import plain_model
from tests.keyed_luck import KeyedLuck
from tests.strategies import scenarios

ROOT = Path(__file__).parents[2]
SETS = ["broken", "oxygen_tiles", "energy_tiles"]


def assert_same_game(told, expected):
    for state, model in zip(told["sols"], expected.sols, strict=False):
        assert {key: sorted(state[key]) if key in SETS else state[key] for key in model} == model
    assert len(told["sols"]) == told["last_sol"] == expected.last_sol
    assert told["outcome"] == expected.outcome
    assert (told["cause"], told["failure"]) == (expected.cause, expected.failure)


def troubles(game):
    yield game.cause or game.outcome
    for before, after in pairwise(game.sols):
        for key in SETS:
            if len(after[key]) > len(before[key]):
                yield key
        if after["plants"] < before["plants"] and 6 in after["seedlings"]:
            yield "wilting"
        if after["plants"] > before["plants"] and 6 in before["seedlings"]:
            yield "growth"


def test_generated_scenarios_agree_sol_by_sol(write):
    seen = Counter()

    @settings(max_examples=100)
    @given(scenarios(), st.integers(0, 10**15 - 1))
    def agree(scenario, seed):
        loaded = martians_sim.load_scenario(write(scenario))
        for game in (1, 2, 3):
            expected = plain_model.play(scenario, KeyedLuck(seed, game))
            told = martians_sim.replay(loaded, seed, game, crew="idle").to_json()
            assert_same_game(told, expected)
            seen.update(troubles(expected))

    agree()
    # Agreement on quiet games would prove little.
    endings = ["won", "failed", "timeout", "threshold", "starvation", "fight", "morale", "event"]
    assert {*endings, *SETS, "wilting", "growth"} == set(seen)


def test_a_batch_of_the_drill_ends_as_the_model_does_game_by_game():
    scenario = tomllib.loads((ROOT / "scenarios/production-drill.toml").read_text("utf-8"))
    games = martians_sim.simulate("production-drill", 300, seed=5, crew="idle").games
    models = [plain_model.play(scenario, KeyedLuck(5, game)) for game in games["game"]]
    assert list(games["outcome"]) == [model.outcome for model in models]
    assert list(games["last_sol"]) == [model.last_sol for model in models]
    assert list(games["cause"].dropna()) == [model.cause for model in models if model.cause]
    assert {"won", "dead"} == set(games["outcome"])
