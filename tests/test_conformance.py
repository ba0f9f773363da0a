"""What holds for every game."""

import json
import tomllib
from collections import Counter
from functools import cache

import pandas as pd
import pytest
from jsonschema import Draft202012Validator

import martians_sim
from martians_sim import load_scenario, replay, simulate
from martians_sim.games.first_martians.clock import Clock
from martians_sim.games.first_martians.cohort import Cohort, Observer
from martians_sim.games.first_martians.engine import MissionEngine
from martians_sim.games.first_martians.rules import hub
from martians_sim.games.first_martians.rules.state import TILE_STRIDE
from martians_sim.games.first_martians.scenario.lowering import Lowered
from martians_sim.scenario.sources import bundled
from tests import golden
from tests.games import CONTESTS, GAMES, REFEREED

MISSION = "relay-mast"
BATCHES = [
    *((MISSION, crew) for crew in ("idle", "random", "standard", "expert")),
    *((name, "all") for name in CONTESTS),
]
TABLES = [
    (name, players, crew)
    for name in CONTESTS
    for players in GAMES[name].seat_counts
    for crew in ("all", "random")
]


@pytest.mark.parametrize(("name", "crew"), BATCHES)
def test_the_same_seed_gives_the_same_games_whatever_the_jobs_and_their_number(name, crew):
    # The other jobs of a game in plain Python are processes, whose sets have another order.
    scenario = load_scenario(name)
    games = scenario.game.engine(scenario.spec, crew).chunk_size + 7
    alone, shared = (simulate(scenario, games, seed=3, crew=crew, jobs=jobs) for jobs in (1, 2))
    fewer, other = (simulate(scenario, 7, seed=seed, crew=crew, jobs=1) for seed in (3, 4))
    pd.testing.assert_frame_equal(alone.games, shared.games)
    pd.testing.assert_frame_equal(alone.games.head(7), fewer.games)
    assert alone.to_json() == shared.to_json()
    assert not other.games.equals(fewer.games)


@pytest.mark.parametrize("crew", GAMES["first-martians"].crews)
def test_a_missions_replay_is_that_very_game(crew):
    scenario = load_scenario("famine")
    for row in simulate(scenario, 6, seed=0, crew=crew).games.itertuples():
        told = replay(scenario, 0, row.game, crew=crew)
        end = told.sols.iloc[-1]
        assert (told.outcome, told.last_sol) == (row.outcome, row.last_sol)
        assert (end.food, end.stress, len(end.broken)) == (row.food, row.stress, row.broken_parts)


@cache
def played_and_told(name, players, crew):
    scenario = load_scenario(name, overrides={"players": players})
    rows = simulate(scenario, 3, seed=0, crew=crew, jobs=1).games.to_dict("records")
    told = (replay(scenario, 0, row["game"], crew=crew).to_json() for row in rows)
    return [(row, json.loads(json.dumps(story))) for row, story in zip(rows, told, strict=True)]


@pytest.mark.parametrize(("name", "players", "crew"), TABLES)
def test_a_contests_replay_is_that_very_game(name, players, crew):
    for row, told in played_and_told(name, players, crew):
        assert (told["outcome"], told["won"]) == (row["outcome"], row["won"])
        assert told["last_round"] == row[f"{GAMES[name].round_name}s"]
        assert [(each["strategy"], each["total"]) for each in told["players"]] == [
            (row[f"seat_{seat}_strategy"], row[f"seat_{seat}_points"])
            for seat in range(1, players + 1)
        ]


def census(places):
    """Each piece by its name, or all as one if they have none."""
    counts = (Counter(p) if isinstance(p, list) else {"": p} for p in places.values())
    total = Counter()
    for count in counts:
        total.update(count)
    return total


@pytest.mark.parametrize(("name", "players", "crew"), TABLES)
def test_no_card_tile_or_chip_is_created_or_lost(name, players, crew):
    for _, told in played_and_told(name, players, crew):
        set_up, *rounds = (each["pieces"] for each in told["rounds"])
        assert len(rounds) >= told["last_round"]
        assert rounds[-1] != set_up
        for pieces in rounds:
            for kind, places in set_up.items():
                assert census(pieces[kind]) == census(places), kind


class TileCounter(Observer):
    """The tiles that are missing from the two stacks are just those on the board."""

    seen = 0

    def sol_ends(self, cohort, sol):
        stacks = cohort.rules[0].decks[hub.TILE_DECK : hub.TILE_DECK + 2]
        cards = [card for stack in stacks for card in range(stack["start"], stack["stop"])]
        for game in (cohort.games[int(number)] for number in cohort.live):
            places = [TILE_STRIDE * r + f for r in (0, 1) for f in range(len(hub.FACILITIES))]
            covered = [p for p in places if game.tiles[p // TILE_STRIDE] >> p % TILE_STRIDE & 1]
            on_board = sorted(game.fronts[p] for p in covered if game.fronts[p] != hub.NONE)
            assert on_board == [card for card in cards if game.drawn[card // 64] >> card % 64 & 1]
            self.seen += len(on_board)


@pytest.mark.parametrize("crew", ["random", "standard"])
def test_no_shutdown_tile_is_created_or_lost(crew):
    lowered, counter = Lowered(load_scenario("dust-season").spec), TileCounter()
    Clock(
        Cohort.dealt(lowered, 1, 1, 40, counter), MissionEngine(lowered.mission, crew).seat()
    ).run()
    assert counter.seen > 40


@pytest.mark.parametrize(("name", "crew"), golden.PLAYED)
def test_a_recorded_game_replays_word_for_word(name, crew):
    assert golden.story(name, crew) == golden.path_of(name, crew).read_text(encoding="utf-8")


@pytest.mark.parametrize("name", REFEREED)
def test_a_recorded_score_sheet_comes_out_word_for_word(name):
    assert golden.sheet(name) == golden.path_of(name, "score").read_text(encoding="utf-8")


@pytest.mark.parametrize("name", GAMES)
def test_every_file_that_we_offer_is_clean_fits_the_schema_and_saves_whole(cli, write, name):
    schema = json.loads(cli("schema", "--game", name).stdout)
    Draft202012Validator.check_schema(schema)
    assert cli("new", "start.toml", "--game", name).exit_code == 0
    files = ["start.toml", *(p for p in bundled().values() if load_scenario(p).game.name == name)]
    if name in REFEREED:
        assert cli("new", "record.toml", "--game", name, "--record").exit_code == 0
        files.append("record.toml")
    for file in files:
        scenario = load_scenario(file)
        assert (scenario.warnings(), scenario.family.notices) == ([], [])
        text = scenario.family.files[-1].read_text("utf-8")
        Draft202012Validator(schema).validate(tomllib.loads(text))
        hardest = (load_scenario(scenario.source, difficulty=d) for d in scenario.difficulties[-1:])
        for variant in (scenario, *hardest):
            assert "extends" not in tomllib.loads(variant.to_toml())
            assert load_scenario(write(variant.to_toml())).to_dict() == variant.to_dict()


def test_every_public_name_exists():
    assert {"load_scenario", "simulate", "replay", "score", "Crew"} <= {*martians_sim.__all__}
    for name in martians_sim.__all__:
        assert getattr(martians_sim, name).__name__ == name
