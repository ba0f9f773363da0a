"""OM-1 to OM-15: what the events score, and when the game ends."""

import pytest

from tests.on_mars.records import (
    ALL_MISSIONS,
    LEVEL_UP,
    TILES,
    course,
    points,
    refusal,
    sheet,
    totals,
)


def crystals(*events, **keys):
    holdings = sheet(*events, **keys).scores[0].holdings
    return holdings["Crystals in the Depot"], holdings["Crystals waiting"]


def test_om_1_a_round_is_one_turn_each_and_then_a_shuttle_phase():
    assert course("A: mine")["phase"] == "colonization"
    assert course("A: mine", "B: pass")["phase"] == "shuttle"
    assert course("A: mine", "shuttle", "A: +1 op", "round", "A: mine")["round"] == 2
    assert refusal("A: mine", "B: mine", "A: mine").startswith("events.2: A has had their turn")
    assert refusal("shuttle", "A: mine").startswith("events.1: nothing is built in a Shuttle")
    assert refusal("shuttle", "shuttle").endswith("only one Shuttle phase. [OM-1]")
    assert refusal("round 3", "round 3") == "events.1: the next round is 4, not 3. [OM-1]"


def test_om_1_a_ship_is_spent_in_the_shuttle_phase_and_once():
    assert points("Hangar Ships", "A: ship", "shuttle; A: travel", A={"bots": 1}) == [0, 0]
    assert "travel is in the Shuttle phase" in refusal("A: ship, travel")
    assert "travel once" in refusal(LEVEL_UP, "B: 2 ships", "shuttle; B: travel; B: travel")
    assert "no Hangar Ship to spend" in refusal("shuttle; A: travel")


def test_om_2_only_lss_buildings_move_a_marker_which_stops_on_row_6():
    after = course("A: mine, shelter, water 0", "B: " + ", ".join(["generator 1"] * 7))
    assert after["rows"] == {"generator": 6, "water": 2, "greenhouse": 1, "oxygen": 1}
    assert after["level"] == 1


def test_om_3_each_type_pays_its_first_builder_in_the_game():
    events = "A: generator 1, mine, shelter", "B: generator, water 0, oxygen 2"
    assert points("First buildings", *events) == [2, 4]


def test_om_4_a_tile_pays_while_its_marker_is_below_the_colony_marker():
    events = LEVEL_UP, "B: generator 3, generator 3"
    assert points("Reward tiles", *events) == [4, 6]
    assert refusal("A: generator 1 moves", "B: generator moves").endswith("row 2. [OM-4]")
    assert "one benefit, not moves and recall" in refusal("A: generator 1 moves recall")


@pytest.mark.parametrize(
    ("letter", "name", "count", "op"),
    [
        ("a", "tech", 5, 5),
        ("b", "ships", 1, 2),
        ("c", "advanced", 3, 6),
        ("d", "mines", 2, 4),
        ("e", "bots", 4, 8),
        ("f", "discoveries", 3, 6),
        ("g", "shelters", 2, 4),
        ("h", "colonists", 7, 7),
    ],
)
def test_om_5_what_each_tile_pays(letter, name, count, op):
    others = [other for other in "abcd" if other != letter]
    rewards = dict(zip(TILES, [letter, *others], strict=False))
    assert points("Reward tiles", f"A: generator {count} {name}", rewards=rewards) == [op, 0]


@pytest.mark.parametrize(
    ("tile", "before", "op"),
    [
        ("bots", "2 bots", 6),
        ("shelters", "shelter", 4),
        ("discoveries", "discovery, discovery", 4),
        ("advanced", "upgrade 3", 2),
        ("ships", "ship", 2),
    ],
)
def test_om_5_a_tile_counts_for_itself_what_the_events_tell(tile, before, op):
    rewards = TILES | {"generator": tile}
    assert points("Reward tiles", f"A: {before}, generator", rewards=rewards) == [op, 0]
    assert points("Reward tiles", f"A: generator, {before}", rewards=rewards)[0] < op


def test_om_5_the_tiles_differ_and_a_count_must_be_given_and_possible():
    assert refusal("A: mine", rewards=TILES | {"water": "e"}).startswith("rewards.water: there is")
    assert refusal("A: mine", rewards=None).startswith("rewards: is missing")
    assert 'Add A\'s Bots, as in "generator 2"' in refusal("A: generator")
    assert "counts bots, not ships" in refusal("A: generator 1 ship")
    assert refusal("A: generator 5").endswith("only 1 to 4 is possible here. [OM-29]")
    assert refusal("A: oxygen 9").endswith("only 2 to 6 is possible here. [OM-22]")
    assert "only 0 to 6" in refusal("A: shelter, greenhouse 7")
    assert "the events so far give 2" in refusal("A: bot, generator 3")
    assert "round 1 gave 3 already" in refusal("A: generator 3", "round; A: generator 2")
    assert totals("A: water 3", "round; A: water 1") == [8, 0]  # Colonists do leave Mines


def test_om_6_the_benefit_follows_the_tile_and_tech_counts_by_column():
    assert points("Reward tiles", "A: greenhouse 3 recall", "B: oxygen 6") == [3, 6]
    log = sheet("A: generator 1 moves, water 0 mineral").log
    assert "Reward tile" in log[3]
    assert log[4] == "  A takes the benefit: 2 Bot moves. [OM-6]"
    assert log[-1] == "  A takes the benefit: 1 mineral. [OM-6]"
    assert crystals("A: -1 crystal, generator 1 crystal") == (0, 1)


def test_om_7_the_level_rises_as_a_turn_ends_and_to_5_at_most():
    assert course("A: generator 1, water 0, greenhouse 0")["level"] == 1
    assert [course(*[LEVEL_UP] * n)["level"] for n in range(1, 6)] == [2, 3, 4, 5, 5]
    # Within the turn the level is still 1, so the second generator pays nothing.
    assert points("Reward tiles", f"{LEVEL_UP}, generator 1") == [4, 0]


def test_om_7_it_rises_by_one_a_turn_even_in_a_turn_that_is_left_out():
    twice = f"{LEVEL_UP}, generator, water, greenhouse, oxygen"
    assert course(twice)["level"] == 2
    assert course(twice, "shuttle")["level"] == 3


def test_om_8_everybody_scores_cubes_at_levels_2_and_3_only():
    cubes = "B: mine complex, generator 1 complex, water 0 complex"
    scored = [points("Colony levels", cubes, *[LEVEL_UP] * n)[1] for n in range(5)]
    assert scored == [0, 4, 8, 8, 8]


def test_om_9_one_cube_for_each_type_and_none_for_shelters():
    events = "A: mine complex, mine complex, shelter complex, water 0", "B: mine complex"
    events += ("round; B: water complex",)
    assert [score.holdings["Progress cubes"] for score in sheet(*events).scores] == [1, 2]


def test_om_10_a_blueprint_pays_nothing_when_taken_unless_the_file_says_so():
    events = "A: blueprint 1, blueprint 3", "B: blueprint 1"
    assert totals(*events) == [0, 0]
    rules = {"blueprints": {"level_3": {"taken": 2}}}
    assert points("Blueprints taken", *events, rules=rules) == [2, 0]
    assert points("Blueprints", *events, rules=rules, A={"built": [3]}) == [5 - 3, -3]
    assert "events have A take []" in refusal("A: mine", rules=rules, A={"unbuilt": [3]})


def test_om_11_a_mission_counts_everybody_and_pays_up_to_its_target():
    missions = {"mines": {"target": 3, "crystals": 2}, "red": {"target": 2, "crystals": 1}}
    result = sheet("round 4; A: mine, 5 red; B: mine, mine, mine, red", missions=missions)
    assert [score.holdings["Crystals waiting"] for score in result.scores] == [2 + 2, 4]
    assert result.facts["course"]["missions"]["mines"] == {
        "count": 3,
        "target": 3,
        "completed_in": 4,
    }


@pytest.mark.parametrize(
    ("missions", "start"),
    [
        ({"red": (15, 1)}, "missions.red.target: must be from 2 to 14"),
        ({"red": (1, 1)}, "missions.red.target: must be from 2 to 14"),
        ({"red": (2, 3)}, "missions.red.crystals: must be from 1 to 2"),
        (dict.fromkeys("wxyz", (2, 1)), "missions: lists 4, but a game has 3"),
        (dict.fromkeys(["bot", "bots"], (2, 1)), "missions.bots: counts the same as bot"),
        ({"op": (2, 1)}, "missions.op: means something else"),
    ],
)
def test_om_11_what_a_mission_may_be(missions, start):
    tables = {word: {"target": n, "crystals": pay} for word, (n, pay) in missions.items()}
    assert refusal("A: mine", missions=tables).startswith(start)


def test_om_12_crystals_wait_for_the_next_turn_and_the_excess_is_lost():
    assert crystals("A: +4 crystals", "B: pass", "round; B: pass") == (1, 4)
    assert crystals("A: +4 crystals", "round; A: pass") == (3, 0)
    assert crystals("A: +4 crystals", "round 3") == (3, 0)
    assert crystals("A: +4 crystals, ship", "round; A: pass") == (4, 0)
    assert crystals("A: +4 crystals", "round; A: ship") == (3, 0)
    assert crystals("A: +4 crystals, ship", "shuttle; A: travel", "round; A: pass") == (4, 0)
    assert crystals("A: pass", "B: +1 crystal for A") == (1, 1)
    assert sheet("A: +4 crystals", "round; A").log[-1].endswith("holds 3: 2 lost. [OM-12]")
    assert "holds 1, and 2 must wait" in refusal("A: +2 crystals, -2 crystals")


def test_om_13_missions_and_levels_3_to_5_each_lower_the_countdown():
    assert [course(*[LEVEL_UP] * n)["remaining"] for n in (1, 2, 3, 4)] == [3, 2, 1, 0]
    assert course("A: 2 red", "B: blue")["remaining"] == 2
    assert course(ALL_MISSIONS + ", " + LEVEL_UP[10:], LEVEL_UP)["remaining"] == 0
    assert refusal("A: 2 red", "end").startswith("events.1: the game cannot end: the countdown")


def test_om_14_the_end_is_tested_only_as_a_colonization_phase_closes():
    assert course(ALL_MISSIONS)["triggered_in"] is None
    assert course(ALL_MISSIONS)["last_round"] == 2
    assert course(ALL_MISSIONS, "B: pass")["triggered_in"] == 1
    late = course("shuttle", ALL_MISSIONS, "end")
    assert (late["triggered_in"], late["last_round"], late["round"]) == (2, 3, 3)
    assert course("shuttle", ALL_MISSIONS)["last_round"] == 3


@pytest.mark.parametrize(
    ("events", "words"),
    [
        (["round 2", "round 3"], "triggered in round 1, so round 2 was the last"),
        (["round 9"], "round 2 was the last"),
        (["end", "B: mine"], "comes after the game's end"),
        (["round; A; B", "A: mine"], "had their turn in round 2, the last"),
        (["round", "shuttle"], "has no Shuttle phase"),
        (["B: ship", "round", "B: travel"], "no Ship is spent"),
    ],
)
def test_om_14_nothing_comes_after_the_last_colonization_phase(events, words):
    refused = refusal(ALL_MISSIONS, *events)
    assert refused.startswith(f"events.{len(events)}: ")
    assert refused.endswith("[OM-14]")
    assert words in refused


def test_om_15_the_last_round_scores_and_does_not_move_the_end():
    events = LEVEL_UP, "B: mine complex, 2 red, 2 green, 2 blue", LEVEL_UP, "B: pass"
    result = sheet(*events)
    assert [score.total for score in result.scores] == [8 + 4 + 4, 1]
    assert result.facts["course"]["level"] == 3
    assert (result.facts["course"]["phase"], result.facts["course"]["last_round"]) == ("over", 2)
    assert result.facts["rests_on"] == {"OM-15": "assumed"}
    assert sheet(*events[:2], "end").facts["rests_on"] == {}
