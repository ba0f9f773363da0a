"""OM-16 to OM-29, on final holdings alone."""

import pytest

from tests.on_mars.records import LEVEL_UP, own, points, refusal, sheet


def delivery(**needs):
    return {"kind": "delivery", "needs": needs}


def tie_breaks(**holdings):
    return sheet(A=holdings).scores[0].tie_breaks


def rests_on(rules=None, **holdings):
    return sheet(rules=rules, A={"op": 50, **holdings}, B={"op": 0}).facts["rests_on"]


def test_om_16_waiting_crystals_enter_the_depot_before_anything_else():
    assert tie_breaks(crystals=1, waiting=2)["Crystals"] == 3
    assert own("Contracts", crystals=1, waiting=1, contracts=[delivery(crystal=2)]) == 9


def test_om_17_cubes_and_hangar_ships():
    assert [own("Progress cubes", cubes=n) for n in range(6)] == [0, 1, 2, 4, 7, 11]
    assert own("Hangar Ships", ships=2, ships_taken=5) == 6


def test_om_18_only_colonists_who_come_home_are_housed():
    places = ("quarters", "working", "own_side", "other_side", "mines")
    scored = [own("Colonists", shelters=5, colonists={place: 5}) for place in places]
    assert scored == [6, 6, 6, 0, 0]
    assert own("Colonists", shelters=5, colonists={"home": 4, "other_side": 4, "mines": 4}) == 3
    assert own("Colonists", shelters=5, colonists={"quarters": 1, "working": 2, "own_side": 2}) == 6


def test_om_19_capacity_and_the_housing_table():
    by_housed = [own("Colonists", shelters=5, colonists=n) for n in range(3, 13)]
    assert by_housed == [3, 3, 6, 6, 10, 10, 15, 15, 21, 21]
    assert [own("Colonists", shelters=n, colonists=12) for n in range(1, 6)] == [3, 6, 10, 15, 21]
    assert refusal(A={"colonists": {"quarters": 5}}).endswith("room for 4. [OM-19]")


def test_om_20_one_or_two_housed_are_assumed_to_score_3():
    assert [own("Colonists", colonists=n) for n in range(3)] == [0, 3, 3]
    assert [set(rests_on(colonists=n)) - {"OM-22"} for n in range(4)] == [
        set(),
        {"OM-20"},
        {"OM-20"},
        {"OM-19"},
    ]
    assert rests_on(colonists=2)["OM-20"] == "assumed"


def test_om_21_every_tile_scores_its_column():
    assert own("Tech", tech=[1, 1, 4, 4, 4]) == 14


def test_om_22_the_columns_their_room_and_the_starting_tile():
    assert [own("Tech", tech=[2, column]) - 2 for column in range(1, 7)] == [1, 2, 3, 4, 5, 9]
    assert own("Tech") == 2
    for column, room in enumerate((2, 3, 2, 3, 2, 1), 1):
        other = [3 if column == 2 else 2]
        sheet(A={"tech": other + [column] * room})
        refused = refusal(A={"tech": other + [column] * (room + 1)})
        assert refused.endswith(f"in column {column}, which holds {room}. [OM-22]")
    assert "Give columns, not their OP" in refusal(A={"tech": [9]})
    assert "lacks A's starting tile" in refusal(A={"tech": [1]})


def test_om_23_blueprints():
    cases = ({key: [level]} for key in ("built", "unbuilt") for level in (1, 3))
    assert [own("Blueprints", **case) for case in cases] == [3, 5, -3, -5]


def test_om_24_a_scientist_counts_everybodys_advanced_buildings():
    players = {
        "A": {"scientists": ["Water extractor", ["mine", "shelter"]]},
        "B": {"built": [1] * 7, "scientists": ["oxygen"]},
    }
    assert points("Scientists", advanced={"water": 2, "mine": 4, "shelter": 1}, **players) == [
        21,
        0,
    ]
    short = refusal(advanced={"water": 2, "mine": 3, "shelter": 1}, **players)
    assert short.startswith("players.1.scientists.0: say how many")
    assert refusal(advanced={"water": 8}, **players).startswith("advanced: adds up to 8")
    none = dict.fromkeys(("mine", "generator", "water", "greenhouse", "oxygen", "shelter"), 0)
    assert refusal(advanced=none, A={"built": [1]}).startswith("advanced: adds up to 0")


def test_om_12_too_many_crystals_are_blamed_on_the_depot_and_not_on_ships_never_typed():
    assert refusal(level=3, A={"crystals": 7}).endswith("holds 6 with 3 Ships taken out. [OM-12]")


def test_om_25_the_last_deliveries_are_made_as_well_as_they_can_be():
    contracts = [delivery(water=2, plant=2), delivery(water=2), delivery(plant=2)]
    assert own("Contracts", contracts=contracts, resources={"water": 2, "plant": 2}) == 9 + 9 - 4
    dear = [delivery(water=2), delivery(water=2) | {"reward": 8, "penalty": 7}]
    assert own("Contracts", contracts=dear, resources={"water": 3}) == 8 - 4
    either = [delivery(water=1, crystal=2), delivery(water=1)]
    assert tie_breaks(contracts=either, resources={"water": 1}, crystals=2)["Crystals"] == 2


def test_om_26_the_two_kinds_of_contract_and_the_six_scientists():
    results = ["delivery met", "delivery failed", "complex met", "complex failed"]
    results += [{"kind": "complex", "size": size} for size in (3, 4)]
    scored = [own("Contracts", built=[1], contracts=[each]) for each in results]
    assert scored == [9, -4, 12, -6, -6, 12]
    assert own("Contracts", contracts=[delivery(water=1)], resources={"mineral": 4}) == -4
    assert "own Advanced marker" in refusal(A={"contracts": ["complex met"]})
    twice = refusal(A={"scientists": ["mine"]}, B={"scientists": ["mine"]})
    assert twice == "players.1.scientists.0: there is one mine Scientist, and A has it. [OM-26]"


@pytest.mark.parametrize(
    ("first", "second", "winners"),
    [
        ({"op": 1}, {"op": 0, "crystals": 3}, [0]),
        ({"op": 0, "built": [1]}, {"op": 3, "crystals": 1}, [1]),
        ({"op": 0, "built": [1]}, {"op": 2, "cubes": 1}, [0]),
        ({"op": 1}, {"op": 0, "cubes": 1}, [1]),
        ({"op": 0, "ships": 1}, {"op": 3}, [0, 1]),
    ],
)
def test_om_27_ties_go_by_crystals_advanced_buildings_and_cubes(first, second, winners):
    assert sheet(A=first, B=second).winners == winners


def test_om_28_the_depot_limit_deliveries_and_negative_totals():
    assert tie_breaks(crystals=3, waiting=4, ships=0, ships_taken=2)["Crystals"] == 5
    assert own("Contracts", waiting=4, contracts=[delivery(crystal=4)]) == -4
    assert tie_breaks(crystals=3, contracts=[delivery(crystal=2)])["Crystals"] == 1
    assert sheet(A={"unbuilt": [3, 3]}).scores[0].total == 2 - 10
    assert "OM-28" not in rests_on(waiting=3)
    for holdings in ({"waiting": 4}, {"op": 0}, {"op": -3}):
        assert rests_on(**holdings)["OM-28"] == "assumed"


@pytest.mark.parametrize(
    ("key", "most", "past", "words"),
    [
        ("colonists", 12, {"working": 9, "mines": 2, "other_side": 2}, "13 Colonists"),
        ("ships", 5, 6, "6 Ships"),
        ("ships_taken", 5, 6, "taken 6 Ships"),
        ("shelters", 5, 6, "6 Shelters"),
        ("cubes", 5, 6, "6 Progress cubes"),
        ("bots", 4, 5, "5 Bots"),
        ("built", [1] * 8, [1] * 9, "9 Blueprints"),
        ("unbuilt", [3] * 8, [3] * 9, "9 Blueprints"),
    ],
)
def test_om_29_holdings_past_a_limit_are_refused_by_name(key, most, past, words):
    sheet(B={key: most})
    limit = len(most) if isinstance(most, list) else most
    expected = f"players.1.{key}: B has {words}, but the limit is {limit}. [OM-29]"
    assert refusal(B={key: past}) == expected


def test_om_29_limits_between_keys():
    assert "9 Blueprints" in refusal(A={"built": [1] * 5, "unbuilt": [1] * 4})
    assert refusal(A={"ships": 3}, level=2).startswith("players.0.ships: A has taken 3 Ships")
    assert "cannot have 2 in the Hangar" in refusal(A={"ships": 2, "ships_taken": 1})
    assert refusal(A={"crystals": 5, "ships_taken": 1}).endswith("1 Ship taken out. [OM-12]")
    assert "which holds 8" in refusal(A={"crystals": 9})
    assert "starts with 1" in refusal(A={"shelters": 0})
    assert "the top level is 5" in refusal(level=6)


@pytest.mark.parametrize(
    ("deed", "most", "words"),
    [
        ("bot", 3, "5 Bots"),
        ("shelter", 4, "6 Shelters"),
        ("blueprint 1", 8, "9 Blueprints"),
        ("upgrade 1", 8, "9 Advanced Buildings"),
        ("ship", 2, "colony level 2 allows 2"),
    ],
)
def test_om_29_events_keep_to_the_limits_too(deed, most, words):
    refused = refusal(LEVEL_UP, *[f"round; B: {deed}"] * (most + 1))
    assert refused.startswith(f"events.{most + 1}: B would have")
    assert words in refused


def test_a_value_of_the_designers_own_is_not_put_down_to_a_fan_engine():
    holdings = {"colonists": 3, "contracts": ["delivery met"]}
    assert rests_on(**holdings) == dict.fromkeys(["OM-19", "OM-22", "OM-26"], "fan engine")
    rules = {"housing": [1] * 12, "tech": [0] * 6, "contracts": {"delivery": {"reward": 1}}}
    assert rests_on(rules, **holdings) == {}
    assert set(rests_on({"tech": [1, 2, 3, 4, 5, 6]})) == {"OM-22"}
