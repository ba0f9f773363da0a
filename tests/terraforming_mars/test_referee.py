"""`score`: positions typed in by hand."""

import re
import tomllib

import pytest
from pydantic import ValidationError

from martians_sim import ScenarioError
from martians_sim.games.terraforming_mars.dealer import Dealer
from martians_sim.games.terraforming_mars.game import GAME
from martians_sim.games.terraforming_mars.rules import terms
from martians_sim.games.terraforming_mars.rules.board import NAMES, spaces_in
from martians_sim.games.terraforming_mars.scenario.lowering import rulebook
from tests.terraforming_mars.tables import games, loaded, variant

RED, BLUE = {"name": "Red", "tr": 45}, {"name": "Blue", "tr": 40}
TEN_OCEANS = ["1,2", "1,4", "1,5", "2,6", "4,8", "5,4", "5,5", "5,6", "6,6", "6,7"]
PRELUDES = ["War Chest", "Long Bond", "Steel Stockpile", "Good Press"]


def position(red=(), blue=(), solo=False, **record):
    players = [RED | dict(red), BLUE | dict(blue)]
    return variant(record={"players": players[: 1 if solo else 2], **record})


def test_the_starter_record_scores_as_worked_by_hand(tmp_path):
    scenario = loaded(tmp_path, GAME.starter("record").replace("game =", "# game ="))
    sheet = GAME.score(scenario.spec)
    assert [[line.points for line in score.lines] for score in sheet.scores] == [
        [43, 10, 5, 6, 6, 14],
        [41, 5, 5, 6, 3 + 3 + 1, 3 + 3 + 5],
    ]
    assert (sheet.winners, scenario.warnings()) == ([0], [])


def test_a_simulated_game_typed_in_is_legal_and_scores_the_same():
    spec = variant(players=3)
    for deal, outcome in games(spec, "all", 2):
        state = Dealer(rulebook(spec)).played(deal).state

        def places(tile, owned=-1, tiles=state.board.tiles):
            return [NAMES[space] for space in spaces_in(tiles[tile] & owned)]

        players = [
            {
                "name": each.name,
                "tr": each.tr,
                **{
                    r: each.stock[terms.RESOURCES.index(r)]
                    for r in ("mc", "heat", "steel", "titanium")
                },
                "mc_production": each.production[terms.MC],
                "cities": places(terms.CITY, each.tiles),
                "greeneries": places(terms.GREENERY, each.tiles),
                "special_tiles": places(terms.SPECIAL, each.tiles),
                "milestones": [name for name, owner in state.milestones.items() if owner is each],
                "cards": [played.card.name for played in each.played],
                "resources": {played.card.name: played.resources for played in each.holders},
            }
            for each in state.players
        ]
        record = {"players": players, "awards": state.awards, "oceans": places(terms.OCEAN)}
        typed = variant(record=record)
        assert [*GAME.review(typed), *GAME.advise(typed)] == []
        assert GAME.score(typed).scores == [each.score for each in outcome.standings]


@pytest.mark.parametrize(
    ("keys", "where", "message"),
    [
        (
            {"red": {"cities": "4,4"}, "blue": {"cities": "5,5"}},
            "players.1.cities.0",
            "ocean.*TM-13",
        ),
        ({"red": {"cities": "3,3"}, "blue": {"cities": "4,4"}}, "players.1.cities.0", "TM-12"),
        ({"red": {"cities": "3,3", "greeneries": "3,3"}}, "players.0.greeneries.0", "TM-13"),
        ({"red": {"greeneries": "5,3"}}, "players.0.greeneries.0", "reserved.*TM-13"),
        ({"oceans": ["1,2", "1,1"]}, "oceans.1", "land.*TM-12"),
        ({"oceans": TEN_OCEANS}, "oceans", "only 9.*TM-9"),
        ({"temperature": 10}, "temperature", "TM-9"),
        ({"oxygen": 15}, "oxygen", "TM-9"),
        ({"red": {"mc_production": -6}}, "players.0.mc_production", "TM-8"),
        (
            {"red": {"milestones": "mayor", "cities": ["1,1", "9,1"]}},
            "players.0.milestones.0",
            "has 2",
        ),
        ({"red": {"milestones": "gardener"}}, "players.0.milestones.0", "TM-16"),
        ({"red": {"milestones": "terraformer", "tr": 34}}, "players.0.milestones.0", "35 TR"),
        (
            {"red": {"milestones": "builder", "tags": {"building": 7}}},
            "players.0.milestones.0",
            "8",
        ),
        (
            {"red": {"milestones": "planner"}, "blue": {"milestones": "Planner"}},
            "players.1.milestones.0",
            "Red has",
        ),
        (
            {
                "red": {"milestones": ["planner", "builder", "terraformer"]},
                "blue": {"milestones": "mayor", "off_map_cities": 3},
            },
            "players.1.milestones.0",
            "only 3.*TM-16",
        ),
        ({"awards": ["landlord", "landlord"]}, "awards.1", "once.*TM-17"),
        ({"awards": [*terms.AWARDS[:4]], "red": {"mc_production": 1}}, "awards.3", "only 3.*TM-17"),
        ({"awards": "miner"}, "awards.0", "steel and titanium"),
        ({"red": {"cards": "Ice Shart"}}, "players.0.cards.0", 'mean "Ice Shard"'),
        (
            {"red": {"cards": "Ice Shard"}, "blue": {"cards": "ice shard"}},
            "players.1.cards.0",
            "TM-19",
        ),
        ({"red": {"resources": {"Ice Shard": 1}}}, "players.0.resources.Ice Shard", "holds no"),
        ({"blue": {"name": "red"}}, "players.1.name", "another player"),
        ({"neutral_cities": "1,1"}, "neutral_cities", "TM-27"),
        ({"solo": True, "neutral_cities": ["1,1", "5,1", "9,1"]}, "neutral_cities", "only two"),
        ({"solo": True, "awards": "landlord"}, "awards", "TM-26"),
        ({"solo": True, "red": {"milestones": "planner"}}, "players.0.milestones", "TM-26"),
        ({"red": {"cards": ["Red Commons", "Halcyon Lift"]}}, "players.0.cards", "not 2.*TM-2"),
        ({"red": {"cards": ["Red Commons", terms.BEGINNER]}}, "players.0.cards", "not 2.*TM-2"),
        (
            {"red": {"cards": "Red Commons", "resources": {"Tern Biotics": 1}}},
            "players.0.cards",
            "one corporation",
        ),
        ({"red": {"cards": ["Red Commons", *PRELUDES[:3]]}}, "players.0.cards", "not 3.*TM-4"),
        ({"red": {"cards": PRELUDES}}, "players.0.cards", "2 preludes, not 4.*TM-4"),
        (
            {"oxygen": 2, "red": {"greeneries": ["7,1", "7,2"]}, "blue": {"greeneries": "1,1"}},
            "oxygen",
            "oxygen 3% at least.*TM-12",
        ),
        (
            {"oxygen": 1, "red": {"greeneries": "7,1", "cards": "Peroxide Leaching"}},
            "oxygen",
            "greeneries and the listed cards.*2%",
        ),
        ({"oxygen": 8, "temperature": -30}, "temperature", "-28 °C.*TM-10"),
        ({"temperature": 0, "oceans": []}, "oceans", "oceans 1 at least.*TM-10"),
        ({"oceans": TEN_OCEANS[:2], "red": {"cards": "Twin Bergs"}}, "oceans", "oceans 3"),
        (
            {"exceptions": TEN_OCEANS[:4], "red": {"greeneries": TEN_OCEANS[:4]}},
            "exceptions",
            "8 ocean spaces, too few for 9",
        ),
        (
            {"red": {"cards": ["Polytechnic", "Unified Field Prize"], "tags": {"science": 1}}},
            "players.0.tags.science",
            "2 science tags, not 1",
        ),
        (
            {"solo": True, "neutral_cities": "7,5", "neutral_greeneries": "1,1"},
            "neutral_greeneries.0",
            "TM-27",
        ),
        (
            {"solo": True, "neutral_cities": ["1,1", "9,1"], "neutral_greeneries": ["2,1", "2,2"]},
            "neutral_greeneries.1",
            "of its own",
        ),
        ({"solo": True, "neutral_cities": "5,3"}, "neutral_cities.0", "unreserved.*TM-27"),
        ({"solo": True, "neutral_cities": "1,2", "exceptions": "1,2"}, "neutral_cities.0", "TM-27"),
    ],
)
def test_an_impossible_position_gets_its_rule(keys, where, message):
    (finding,) = GAME.review(position(**keys))
    assert ".".join(map(str, finding.path)) == f"record.{where}"
    assert re.search(message, finding.message)


@pytest.mark.parametrize(
    "keys",
    [
        {"red": {"cards": ["Red Commons", *PRELUDES[:2]]}},
        {"red": {"cards": terms.BEGINNER}, "blue": {"cards": terms.BEGINNER}},
        {"oxygen": 2, "red": {"greeneries": ["7,1", "7,2"]}},
        {"red": {"greeneries": [f"{row},{i}" for row in (3, 4, 7) for i in range(1, 7)]}},
        {"oxygen": 7, "temperature": -30, "oceans": []},
        {"exceptions": TEN_OCEANS[:3], "red": {"greeneries": TEN_OCEANS[:3]}},
        {"exceptions": [*TEN_OCEANS[:4], "9,1"], "red": {"greeneries": TEN_OCEANS[:4]}},
        {"red": {"cards": ["Polytechnic", "Open Data Week"], "tags": {"science": 1}}},
        {"solo": True, "oxygen": 0, "neutral_cities": "1,1", "neutral_greeneries": "2,1"},
        {"solo": True, "neutral_cities": ["3,2", "3,4"], "neutral_greeneries": ["3,3", "3,1"]},
    ],
)
def test_a_position_at_the_edge_of_the_possible_is_accepted(keys):
    assert list(GAME.review(position(**keys))) == []


@pytest.mark.parametrize(
    ("keys", "message"),
    [
        ({"red": {"cards": PRELUDES[:3]}}, "a prelude more than the 2"),
        ({"oxygen": 10, "red": {"cards": "Open Sky Festival"}}, "needs oxygen 11%"),
    ],
)
def test_what_a_published_card_could_allow_is_only_remarked_on(keys, message):
    spec = position(**keys)
    (finding,) = GAME.advise(spec)
    assert (list(GAME.review(spec)), message in finding.message) == ([], True)


def test_a_game_without_preludes_has_none():
    spec = position({"cards": PRELUDES[0]}).model_copy(update={"preludes": False})
    (finding,) = GAME.review(spec)
    assert "keeps 0 preludes, not 1" in finding.message


def test_an_error_names_its_line(tmp_path):
    text = '[[record.players]]\nname = "Red"\ntr = 60\ncities = ["1,1", "2,2"]\n'
    with pytest.raises(
        ScenarioError, match=r"game\.toml:5.*touches the city on \(1,1\). \[TM-12\]"
    ):
        loaded(tmp_path, text)


def test_a_card_may_have_broken_the_placement_rules():
    red = {"cities": ["3,3", "3,4", "3,5"], "greeneries": "5,5"}
    assert list(GAME.review(position(red, exceptions=["3,4", "5,5"]))) == []


def test_spaces_may_be_typed_in_several_ways_but_must_be_on_the_map():
    typed = tomllib.loads('cities = ["(5, 7)", [1, 1], 9.2, "3-4"]')
    assert position(typed).record.players[0].cities == ["5,7", "1,1", "9,2", "3,4"]
    with pytest.raises(ValidationError, match=r"row 1 has 5 spaces. \[TM-13\]"):
        position({"cities": "1,6"})


@pytest.mark.parametrize(
    ("keys", "why"),
    [
        ({"oxygen": 12}, "not over: Mars is 2 oxygen steps short"),
        ({"solo": True, "temperature": 6}, "lost: Mars is 1 temperature step short"),
        ({"solo": True, "generation": 13}, "lost: it ends with generation 12"),
        ({"solo": True, "generation": 9, "oceans": TEN_OCEANS[:8]}, "not over"),
    ],
)
def test_nobody_wins_until_mars_is_terraformed_in_time(keys, why):
    sheet = GAME.score(position(**keys))
    assert sheet.winners == []
    assert why in sheet.no_winner


def test_a_solo_win_counts_neutral_greeneries_beside_own_cities():
    spec = position({"cities": "1,1"}, solo=True, neutral_cities="3,1", neutral_greeneries="2,1")
    sheet = GAME.score(spec)
    assert (sheet.winners, sheet.scores[0].total) == ([0], 46)


def test_too_little_tr_for_the_planet_is_remarked_on():
    (finding,) = GAME.advise(position({"tr": 41}))
    assert "42 steps" in finding.message
    assert "only 41" in finding.message
