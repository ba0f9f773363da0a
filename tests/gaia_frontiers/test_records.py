"""Records as people type them, and the files that come with the game."""

import json
from random import Random

import jsonschema
import pytest
import tomlkit

import martians_sim
from martians_sim import ScenarioError, load_scenario
from martians_sim.games.gaia_frontiers.game import GAME
from martians_sim.games.gaia_frontiers.referee.notation import VERBS
from martians_sim.scenario.json_schema import json_schema
from tests.gaia_frontiers.table import SAMPLES, ada_after, both, recorded, refusal, sheet, spec_of

RECORD = GAME.starter("record")


def problems(write, text):
    with pytest.raises(ScenarioError) as raised:
        load_scenario(write(text))
    return raised.value.problems


def test_the_starter_record_scores_as_worked_by_hand(write, cli):
    said = json.loads(cli("score", write(RECORD), "--json").stdout)
    held = [
        (each["total"], *(each["holdings"][name] for name in ("Credits", "Ore", "Power")))
        for each in said["players"]
    ]
    assert held == [
        (10 - 1 + 2, 15 - 4 - 3 + 3, 4 + 3 - 3 - 2 + 2 - 3, "0/6/0"),
        (10, 15 - 5 - 3 + 3 + 5 + 2, 4 + 3 - 1 - 2 + 2, "2/2/0"),
    ]
    assert (said["winners"], said["round"], said["turn"]) == ([], 2, "Ada")
    assert "    The trade tile gives 2c. [GF-23]" in said["log"]


def test_an_illegal_move_gets_its_line_and_its_rule(write):
    text = RECORD.replace("move 1,0 to 2,1", "move 1,0 to 3,2")
    (problem,) = problems(write, text)
    assert "to 3,2" in text.splitlines()[problem.place.line - 1]
    assert problem.key == "record.moves.10"
    assert problem.message.endswith("the range at Navigation 0 is 2. [GF-14]")


def test_a_bad_figure_is_not_blamed_on_the_moves_too(write):
    (problem,) = problems(write, RECORD.replace('terra = "0,0 -2,2"', 'terra = "0;0"'))
    assert (problem.key, "is not a hex" in problem.message) == ("record.map.terra", True)


def test_a_rate_of_exchange_out_of_bounds_is_refused_in_words(write):
    (problem,) = problems(write, 'game = "gaia-frontiers"\nexchange = { o = 50, k = 2.5 }')
    assert (problem.key, problem.message) == (
        "exchange.o",
        "must be a number from 0 to 20, not 50.",
    )


def test_every_unreadable_move_is_reported_at_once():
    found = GAME.review(recorded("Ada: mien 1,1; Ben: pass; Adda: pass; pass; Ada: mine"))
    hints = ['Did you mean "mine"?', 'Did you mean "Ada"?', '"Ada: pass"', '"mine 2,-1 with']
    assert all(hint in finding.message for hint, finding in zip(hints, found, strict=True))


@pytest.mark.parametrize(
    "move", ["ada:Colony Ship (1, 0)", "ADA : colony_ship 1 ,0", "Ada: ColonyShip (1,−0)"]
)
def test_spelling_and_spacing_are_forgiven(move):
    assert ada_after([move]).held["Colony ships"] == 1


@pytest.mark.parametrize(
    ("typed", "usual"),
    [
        ("Build a trading station at 0,0.", "station 0,0"),
        ("upgrade to station 0,0", "station 0,0"),
        ("move from 0,1 -> 1,0, and trade with 2,0", "move 0,1 to 1,0 trade 2,0"),
        ("move 0,1 colonize 1,1 with one step", "move 0,1 colony 1,1 with 1 step"),
        ("adjust +3vp,-1o, +1k", "adjust +3vp -1o +1k"),
    ],
)
def test_everyday_wording_is_understood(typed, usual):
    ada = {"colony_ships": "0,1", "trade_ships": "0,1", "bowls": [0, 0, 3]}
    one, other = (sheet([f"Ada: {m}"], ada=ada, planets={"ice": "1,1"}) for m in (typed, usual))
    assert one.scores == other.scores != sheet(ada=ada, planets={"ice": "1,1"}).scores


def test_a_word_like_no_move_gets_the_list_of_moves():
    assert "A move starts with mine, station," in refusal("Ada: fly 1,0")


@pytest.mark.parametrize(
    ("moves", "power"),
    [
        ("Ben: adjust -1pw; Ben: other", "1/0/0"),
        ("Ben: adjust +1t; Ben: other", "1/0/1"),
        ("Ben: adjust +1t; Ben: charge", "0/2/0"),
        ("Ada: convert 1o to 1c; Ben: decline", "0/1/0"),
        ("Ben: pass; Ada: lab 0,0; Ben: adjust +1t", "1/0/1"),
    ],
)
def test_a_free_charge_is_taken_at_once_unless_it_is_answered(moves, power):
    _, ben = both(f"Ada: station 0,0; {moves}", ada={"o": 9}, ben={"bowls": [0, 1, 0]})
    assert ben.power == power


def test_a_booster_is_not_lost_by_leaving_out_the_next():
    setting = {"ada": {"booster": "Quarry"}, **SAMPLES}
    assert refusal("Ada: pass", **setting).endswith('as in "Ada: pass Market". [GF-10]')
    assert ada_after("Ada: pass", record={"round": 6}, **setting).vp == 10 + 1


def test_names_stay_as_typed():
    name = "Dr: {0} [bold]"
    log = sheet([f"{name}: pass", "Ben: pass"], ada={"name": name}).log
    assert f"  Income of {name}: 2o 1k. [GF-1]" in log


def test_a_round_marker_is_checked():
    assert "it is round 2, with Ben still to pass" in refusal("Ada: pass; round 3")


@pytest.mark.parametrize(
    ("setting", "words"),
    [
        ({"ada": {"mines": "0,0 2,0"}}, "already holds a mine of Ada"),
        ({"ada": {"labs": "1,0"}}, "no planet on 1,0"),
        ({"ada": {"trade_ships": ["1,0", "1,1"]}}, "[GF-25]"),
        ({"ada": {"institutes": "1,1 0,2"}, "planets": {"ice": "1,1 0,2"}}, "one too many"),
        ({"ada": {"booster": "None such"}}, "not among [[boosters]]"),
        ({"ada": {"space_stations": "0,0"}}, "already holds a planet"),
        ({"ada": {"posts": "2,0 2,0"}}, "only one post"),
        ({"ben": {"name": "ADA"}}, "earlier player"),
        ({"record": {"round": 7}}, "only 6 rounds"),
    ],
)
def test_an_impossible_start_is_refused(setting, words):
    assert words in refusal(**setting)


def test_no_line_crashes_the_referee():
    luck = Random(1)
    words = ["1,0", "0,0", "2,0", "99,0", "to", "trade", "colony", "with", "booster", "1 step"]
    words += ["3pw", "1o", "+2c", "-9t", "2", "science", "", ":", "٣", "{}"]
    start = {"trade_ships": "1,0", "colony_ships": "1,0", "bowls": [1, 4, 5], "k": 9}
    refused = []
    for _ in range(150):
        move = " ".join([luck.choice(VERBS), *luck.choices(words, k=luck.choice([0, 1, 1, 3]))])
        refused.append(len([*GAME.review(recorded([f"Ada: {move}"], ada=start))]))
    assert set(refused) == {0, 1}


@pytest.mark.parametrize(
    ("keys", "path"),
    [
        ({"start": {"mines": 4}, "map": {"home": 3}}, ("map", "home")),
        ({"mine": {"supply": 1}}, ("mine", "supply")),
        ({"factions": [{"name": name, "home": "ice"} for name in "AB"]}, ("factions",)),
        ({"boosters": [{"name": "A"}, {"name": "a"}]}, ("boosters", 1, "name")),
        ({"start": {"research": {"gaia": 5}}}, ("start", "research", "gaia")),
        ({"caps": {"c": 10}}, ("start", "c")),
    ],
)
def test_a_scenario_that_cannot_be_set_up_is_refused(keys, path):
    assert [finding.path for finding in GAME.review(spec_of(**keys))] == [path]


@pytest.mark.parametrize(
    ("keys", "path"),
    [
        ({"colony_ship": {"cost": {"o": 16}}}, ("colony_ship", "cost", "o")),
        ({"rounds": 1, "round_tiles": [{}, {}]}, ("round_tiles", 1)),
        ({"boosters": [{"name": "A"}]}, ("boosters",)),
    ],
)
def test_a_likely_mistake_gets_a_warning(keys, path):
    assert [finding.path for finding in GAME.advise(spec_of(**keys))] == [path]


@pytest.mark.parametrize("text", ['game = "gaia-frontiers"', GAME.starter("scenario"), RECORD])
def test_files_load_quietly_fit_the_schema_and_are_written_back_equal(write, text):
    scenario = load_scenario(write(text))
    assert scenario.warnings() == []
    assert GAME.model.model_validate(scenario.spec.written()) == scenario.spec
    jsonschema.Draft202012Validator(json_schema(GAME)).validate(tomlkit.loads(text).unwrap())


def test_dotted_keys_change_one_figure_each():
    usual = load_scenario("gaia-frontiers")
    changes = {"diplomacy.2.cost": 1, "colony.round_vp.2": 9, "station.income.1.c": 1}
    spec = usual.changed(changes | {"trade_ship.cost.c": 2}).spec
    assert [level.cost for level in spec.diplomacy.levels] == [3, 2, 1, 1, 1, 0]
    assert (spec.diplomacy.level_2.bonus, spec.colony.round_vp) == (1, [3, 9, 5])
    assert [each.c for each in spec.station.income] == [1, 4, 4, 5]
    assert (spec.trade_ship.cost.c, spec.trade_ship.cost.o) == (2, 1)


def test_each_lever_makes_another_valid_scenario():
    usual = load_scenario("gaia-frontiers")
    changed = [usual.changed(lever.overrides).spec for lever in GAME.levers(usual.spec)]
    assert len({spec.model_dump_json() for spec in [usual.spec, *changed]}) == len(changed) + 1
    assert len(changed) >= 40


def test_a_trade_says_what_the_cap_took(write):
    ada = {"name": "Ada", "home": "terra", "mines": "0,0", "trade_ships": "1,0", "c": 28}
    ada |= {"research": {"diplomacy": 5}, "bowls": [0, 0, 6]}
    record = {"round": 2, "income": False, "moves": ["Ada: move 1,0 trade 2,0"]}
    record |= {"map": {"terra": "0,0", "desert": "2,0"}}
    record |= {"players": [ada, {"name": "Ben", "home": "desert", "stations": "2,0"}]}
    log = martians_sim.score(write({"game": "gaia-frontiers", "record": record})).sheet.log
    assert "gains 14c 3pw, of which 12c 3pw is lost" in "\n".join(log)
