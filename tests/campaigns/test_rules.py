"""K1 to K6, worked by hand."""

import pytest

import martians_sim as lab
from tests.campaigns.conftest import MAST, SHED, happens, start

HALF, ALWAYS = happens({"wound_all": 5}, chance="50%"), happens({"wound_all": 5})


def run(path, games=2000):
    return lab.simulate(path, games, seed=1, crew="idle", jobs=1)


def holds(estimate, truth):
    """Wider than a 95% interval, so that a new seed would not fail one test in twenty."""
    return abs(estimate["value"] - truth) <= estimate["high"] - estimate["low"]


def played(path):
    return [each["mission"] for each in lab.replay(path, 1, 1, crew="idle").facts["missions"]]


def part_of(found, expected):
    return {key: found.get(key) for key in expected}


@pytest.mark.parametrize(
    ("rules", "won"),
    [
        ({"carry": ["wounds"]}, 0.5),
        ({"carry": ["wounds"], "between": {"wound_all": -1}}, 1),
        ({"carry": []}, 1),
        ({"carry": ["wounds"], "tries": 2}, 0.5),
    ],
)
def test_two_missions_of_five_wounds(campaign, rules, won):
    found = run(campaign(HALF, ALWAYS, **rules)).to_json()
    first, second = found["missions"]
    assert found["win_rate"]["value"] == pytest.approx(won, abs=0.04 * (won < 1))
    assert second["win_rate"]["value"] == found["win_rate"]["value"]
    assert first["win_rate"]["value"] == second["reached"]["value"] == 1
    assert second["alone"]["value"] == 1


def test_k5_each_try_has_new_luck(campaign):
    deadly = happens({"wound_all": 10}, chance="50%")
    result = run(campaign(deadly, deadly, tries=3), 4000)
    found, each = result.to_json(), 1 - 0.5**3
    assert holds(found["win_rate"], each**2)
    assert holds(found["missions"][1]["reached"], each)
    for mission in found["missions"]:
        assert holds(mission["win_rate"], each)
        assert holds(mission["first_try"], 0.5)
    games = result.games
    assert {*games[games["lost_in"] == "Part 1"]["tries"]} == {3}
    assert {*games[games["won"]]["tries"]} == {2, 3, 4, 5, 6}


def test_k5_a_lost_try_leaves_nothing_behind(campaign):
    first = happens({"spare_parts": 1}, {"wound_all": 10})
    first["events"][1]["chance"] = "70%"
    path = campaign(first, {"losses": [{"name": "Many", "at_least": {"spare_parts": 2}}]}, tries=10)
    games = run(path, 200).games
    assert games["tries"].max() > 5
    assert "Part 2" not in {*games["lost_in"]}


def test_k5_the_last_mission_that_is_played_wins_the_campaign(campaign):
    first = {"counters": {"key": 1}, **happens({"key": 1}, chance="25%")}
    deadly = {**happens({"wound_all": 10}), "entry": {"at_least": {"key": 1}}}
    result = run(campaign(first, deadly))
    found = result.to_json()
    assert holds(found["win_rate"], 0.75)
    assert holds(found["missions"][1]["taken"], 0.25)
    assert found["missions"][1]["win_rate"]["value"] == 0
    assert {*result.games[result.games["won"]]["mission_2"]} == {"skipped"}


def test_k6_carried_wounds_pass_no_mark(campaign):
    second = {"rules": {"wound_marks": [4, 7]}}
    path = campaign(ALWAYS, second, between={"wound_all": 3})
    last = lab.replay(path, 1, 1, crew="idle").sols.iloc[-1]
    assert (last["wounds"], last["morale"]) == ([8] * 4, 0)


def test_k6_wounds_that_would_kill_leave_one_to_spare(campaign):
    first = {"start": {"wounds": [9, 6, 5, 1]}}
    assert start(campaign(first, {"rules": {"wounds_to_die": 6}}))["wounds"] == [5, 5, 5, 1]
    assert start(campaign(first, {}, between={"wound_all": 999}))["wounds"] == [9] * 4


def test_k1_and_k2_the_crew_is_shared_and_the_rules_are_each_missions(campaign):
    roles = {"roles": [{"name": "Medic"}, {"name": "Pilot", "wounds_to_die": 4}]}
    top = {"astronauts": 2, "start": {"roles": ["Pilot", "Medic"]}}
    path = campaign({"start": {"wounds": [3, 3]}} | roles, roles | {"sols": 3}, top=top)
    assert part_of(start(path), {"roles": 0, "wounds": 0}) == {
        "roles": ["Pilot", "Medic"],
        "wounds": [3, 3],
    }
    assert lab.replay(path, 1, 1, crew="idle").sols["sol"].tolist() == [1, 1, 2, 3]


@pytest.mark.parametrize(("food", "missions"), [(0, [1, 3]), (2, [1, 2])])
def test_k3_an_optional_objective_chooses_a_mission(campaign, food, missions):
    goal = {"name": "Stock up", "optional": True, "at_least": {"food": 1}}
    first = {"start": {"food": food}, "objectives": [goal]}
    branches = ({"entry": {key: "Stock up"}} for key in ("done", "not_done"))
    assert played(campaign(first, *branches, carry=[])) == missions


KEPT = {
    "oxygen": 2,
    "energy": 3,
    "food": 4,
    "oxygenator_2": 3,
    "solar_panel_1": 6,
    "greenhouses": 5,
    "plants": 3,
    "spare_parts": 2,
    "seeds": 3,
    "samples": 1,
    "ice": 2,
    "wounds": [1, 0, 2, 3],
    "fever": [0, 2, 1, 0],
    "upgrades": ["Heater"],
    "explored": 4,
    "broken": ["garage_hall.oxygen_filter"],
    "oxygen_tiles": ["lab"],
    "energy_tiles": ["probe_bay"],
}
AFRESH = {
    "stress": 2,
    "morale": 1,
    "tokens": [1, 0, 2, 0],
    "living_track": 2,
    "extra_build": 1,
    "extra_pawns": [0, 1, 0, 0],
    "analysed": 2,
    "planted": 1,
}
DECLARED = {
    "counters": {"ice": 5, "fever": {"max": 3, "each": True}},
    "upgrades": [{"name": "Heater"}],
}


def test_k4_what_carries_over_and_what_starts_afresh(campaign):
    first = DECLARED | {"start": KEPT | AFRESH | {"seedlings": [3], "map_samples": 2}}
    own = {"stress": 1, "morale": -1, "tokens": [0, 0, 0, 3], "food": 9, "broken": ["lab.cpu"]}
    path = campaign(first, DECLARED | {"start": own})
    ended, found = lab.replay(path, 1, 1, crew="idle").sols.iloc[0], start(path)
    # The sol has fed the crew and grown the seedling, so the replay gives the rest.
    expected = KEPT | {key: ended[key] for key in ("oxygen", "energy", "food", "seedlings")}
    assert part_of(found, expected) == expected
    assert sum(found["map_samples"]) == ended["map_samples"] > 0
    fresh = dict.fromkeys(AFRESH, 0) | {"extra_pawns": [0] * 4} | part_of(own, [*own][:3])
    assert part_of(found, fresh) == fresh


def test_k4_only_what_is_listed_is_carried(campaign):
    first = DECLARED | {"start": KEPT | AFRESH}
    found = start(campaign(first, DECLARED, carry=["ice", "morale", "extra_pawns", "analysed"]))
    expected = {"ice": 2, "morale": 1, "extra_pawns": [0, 1, 0, 0], "analysed": 2, "explored": 0}
    expected |= {"fever": [0] * 4, "wounds": [0] * 4, "upgrades": [], "broken": [], "seeds": 0}
    assert part_of(found, expected) == expected


@pytest.mark.parametrize("lasts", [1, 2, 9])
def test_k4_lasting_changes_and_open_responses_end_with_their_mission(campaign, lasts):
    changes = {"solar_panel_1": 1, "extra_food": 2, "extra_pawns": 1}
    first = happens(changes, lasts=lasts, later={"wound_all": 5}) | {"sols": 2}
    found = start(campaign(first, {}, carry=[*changes, "wounds"]))
    expected = {"solar_panel_1": 5, "extra_food": 0, "extra_pawns": [0] * 4, "wounds": [0] * 4}
    expected |= {"lasting": [], "pending": []}
    assert part_of(found, expected) == expected


def test_k4_decks_are_shuffled(campaign):
    deck = {"decks": {"event": [{"name": "Calm"}, {"name": "Storm", "effects": {"wound": 5}}]}}
    assert holds(run(campaign(deck, deck)).to_json()["win_rate"], 0.75)


def test_what_is_carried_comes_within_the_next_missions_range(campaign):
    first = {"counters": {"ice": 9}, "start": {"ice": 8, "food": 7, "stress": 9, "explored": 9}}
    first["start"] |= {"solar_panel_1": 6}
    rules = {"reserve_max": 3, "solar_max": 5, "fight_at": 6, "ring_sizes": [1, 1, 1]}
    second = {"counters": {"ice": 4}, "rules": rules}
    path = campaign(first, second, carry=["ice", "food", "stress", "solar_panel_1", "map"])
    expected = {"ice": 4, "food": 3, "stress": 5, "solar_panel_1": 5, "explored": 3}
    assert part_of(start(path), expected) == expected


def test_a_mission_that_lacks_a_thing_passes_it_on(campaign):
    own = {"ice": 2, "fever": [0, 2, 1, 0], "upgrades": ["Heater"], "mast": 2}
    first = DECLARED | {"facilities": [MAST], "start": own | {"broken": ["mast.cpu"]}}
    other = {"counters": {"dust": 3}, "upgrades": [{"name": "Lamp"}], "start": {"dust": 1}}
    last = {
        "counters": {"dust": 3} | dict(reversed(DECLARED["counters"].items())),
        "upgrades": [{"name": "Lamp"}, {"name": "heater"}],
        "facilities": [SHED, MAST],
    }
    found = start(campaign(first, other, last), 3)
    expected = own | {"upgrades": ["heater"], "broken": ["mast.cpu"], "dust": 1}
    assert part_of(found, expected) == expected


def test_a_thing_that_no_played_mission_had_starts_as_its_mission_says(campaign):
    skipped = {"counters": {"ice": 5}, "start": {"ice": 1}, "entry": {"at_least": {"seeds": 1}}}
    path = campaign({}, skipped, {"counters": {"ice": 5}, "start": {"ice": 4}})
    assert (played(path), start(path, 3)["ice"]) == ([1, 3], 4)


def test_effects_between_missions_come_once_before_conditions_and_not_for_a_skipped_one(campaign):
    needs = [{"entry": {"at_least": {"seeds": seeds}}} for seeds in (2, 1, 2)]
    path = campaign({}, *needs, between={"seeds": 1})
    assert (played(path), start(path, 4)["seeds"]) == ([1, 3, 4], 2)


def test_effects_between_missions_can_be_of_any_kind(campaign):
    shed = {"facilities": [SHED]}
    between = {"raise": "shed", "repair": "lab.cpu", "break": "random", "set": {"seeds": 7}}
    between |= {"shut_down_energy": "probe_bay"}
    found = start(campaign(shed | {"start": {"seeds": 2}}, shed, between=between))
    expected = {"raised": ["shed"], "seeds": 7, "energy_tiles": ["probe_bay"]}
    assert part_of(found, expected) == expected
    assert len({*found["broken"]} - {"lab.cpu"}) == 1


def test_an_added_farm_is_carried_with_its_plants(campaign):
    farm = {"greenhouses": 3, "plants": 1, "seedlings": [4]}
    first = {"facilities": [SHED | {"needs": []}], "start": {"shed": farm}}
    second = {"facilities": [MAST, SHED | {"needs": []}]}
    assert start(campaign(first, second))["raised"] == []
    path = campaign(first | happens({"raise": "shed"}), second)
    found = start(path)
    assert found["raised"] == ["shed"]
    assert found["shed"] == lab.replay(path, 1, 1, crew="idle").sols.iloc[0]["shed"]
    assert found["shed"]["greenhouses"] == 3


def test_a_facility_that_was_never_raised_starts_as_the_next_mission_says(campaign):
    first = {"facilities": [MAST | {"standing": False}]}
    second = {"facilities": [MAST], "start": {"mast": 2, "broken": ["mast.cpu"]}}
    found = start(campaign(first, second))
    assert (found["mast"], found["broken"]) == (2, ["mast.cpu"])


def test_done_is_carried_only_if_it_is_listed(campaign):
    first = happens({"seeds": 1})
    again = {"name": "Event 1", "at_least": {"sol": 2}}
    second = {"events": [again], "losses": [{"name": "Again", "done": "Event 1"}]}
    assert run(campaign(first, second), 5).games["won"].all()
    assert not run(campaign(first, second, carry=["done"]), 5).games["won"].any()


@pytest.mark.parametrize(
    ("conditions", "is_played"),
    [
        ({"installed": "Heater"}, True),
        ({"broken": "garage_hall.oxygen_filter"}, True),
        ({"working": "lab"}, False),
        ({"at_least": {"wounds": 3}}, False),
        ({"at_least": {"wounds": 3}, "seat": "any"}, True),
        ({"at_least": {"fever": 2}, "seat": 2}, True),
        ({"at_most": {"shutdown_tiles": 1}}, False),
        ({"any_of": [{"at_least": {"ice": 3}}, {"at_least": {"explored": 4}}]}, True),
        ({"any_of": [{"at_least": {"ice": 3}}, {"at_least": {"explored": 5}}]}, False),
    ],
)
def test_conditions_are_tested_on_what_is_carried(campaign, conditions, is_played):
    path = campaign(DECLARED | {"start": KEPT}, {"entry": conditions})
    assert played(path) == [1, 2][: 1 + is_played]


def on_map(*places, **keys):
    return {"map": {"places": [*places]}} | keys


def spaces(path, mission=2):
    return {each.pop("space"): each for each in start(path, mission)["map"]}


CRATER = {"name": "Crater", "space": "R1-N", "explored": True, "pawns": 2, "samples": {"clay": 2}}
CLAY = {"counters": {"clay": 3}}


def test_a_tile_stays_on_the_map_of_a_mission_that_lacks_it(campaign):
    path = campaign(on_map(CRATER, **CLAY), on_map(), {}, on_map(CRATER, **CLAY))
    assert spaces(path, 2)["R1-N"]["name"] == "Crater"
    lab.load_scenario(path.with_name("start-2.toml"))
    assert start(path, 3)["explored"] == 0
    assert spaces(path, 4)["R1-N"]["samples"] == {"clay": 2}


def test_the_map_starts_afresh_unless_it_is_carried(campaign):
    assert spaces(campaign(on_map(CRATER, **CLAY), on_map(), carry=["counters"])) == {}


def test_a_later_place_is_laid_over_a_carried_tile(campaign):
    second = on_map({"name": "Wreck", "space": "R1-N"}, **CLAY)
    found = spaces(campaign(on_map(CRATER, **CLAY), second))["R1-N"]
    assert (found["name"], found["explored"]) == ("Wreck", False)


def test_a_place_that_is_on_the_map_stays(campaign):
    moved = CRATER | {"space": "R1-S", "explored": False}
    found = spaces(campaign(on_map(CRATER, **CLAY), on_map(moved, **CLAY)))
    assert found == {"R1-N": {"name": "Crater", "explored": True, "samples": {"clay": 2}}}


def test_a_place_of_an_earlier_mission_that_was_never_explored_is_gone(campaign):
    assert spaces(campaign(on_map({"name": "Wreck", "space": "R2-N"}), on_map())) == {}


def test_a_full_ring_makes_room_for_a_place(campaign):
    dunes = {"name": "Dunes", "ring": 1, "copies": 8, "explored": True}
    found = spaces(campaign(on_map(dunes), on_map({"name": "Wreck", "ring": 1})))
    assert sorted(each["name"] for each in found.values()) == ["Dunes"] * 7 + ["Wreck"]


def test_a_carried_tile_is_out_of_its_stack_and_counts_as_found(campaign):
    stack = {"decks": {"ring_1": [{"name": "Vent"}]}, "map": {"rings": [8]}}
    explores = stack | {"sols": 4, "objectives": [{"name": "Look", "at_least": {"explored": 2}}]}
    goals = [{"name": "Seen", "found": "Vent"}, {"name": "More", "at_least": {"explored": 8}}]
    path = campaign(explores, explores | {"objectives": goals, "entry": {"found": "Vent"}})
    sols = lab.replay(path, 1, 1, crew="novice").sols
    second = sols[sols["mission"] == 2]
    assert "Seen" in second.iloc[0]["objectives_met"]
    assert [each["name"] for each in second.iloc[-1]["map"].values() if each["name"]] == ["Vent"]
    assert len(second.iloc[-1]["map"]) > len(sols[sols["mission"] == 1].iloc[-1]["map"])


def test_new_samples_do_not_fall_on_a_tile_that_was_covered(campaign):
    first = on_map({"name": "Flat", "space": "R1-S", "explored": True}, CRATER, **CLAY)
    second = on_map({"name": "Wreck", "space": "R1-N"}, **CLAY, **happens({"map_samples": 1}))
    found = lab.replay(campaign(first, second), 1, 1, crew="idle").sols.iloc[-1]["map"]
    assert (found["R1-N"]["samples"], found["R1-S"]["samples"]) == ({}, {"samples": 1})


def test_a_condition_does_not_see_the_set_up_of_a_mission_that_was_skipped(campaign):
    pilot = {"counters": {"pilot": 1}, "start": {"pilot": 1}}
    needs = ({"entry": {"at_least": {name: 1}}} for name in ("seeds", "pilot"))
    assert played(campaign({}, *(pilot | each for each in needs))) == [1]


def test_a_facilitys_parts_are_carried_though_its_standing_is_not(campaign):
    first = {"facilities": [MAST], "start": {"broken": ["mast.cpu"]}}
    second = {"facilities": [MAST], "entry": {"broken": "mast.cpu"}}
    assert start(campaign(first, second, carry=["broken"]))["broken"] == ["mast.cpu"]
