"""P1 to P19, worked by hand."""

import pytest

from martians_sim import Job
from tests.rules.orders import answers, dice, illegal, plans
from tests.rules.shorthand import NO_FIGHTS, card, on_sol

CONNECTOR, FILTER = "farm.energy_connector", "farm.oxygen_filter"
IDLE_ORDER = [
    *["working_bay", "lab", "probe_bay", "garage_hall", "control_center"],
    *["med_lab", "crew_quarters", "farm", "oxygenator_2", "oxygenator_1"],
]
GARDEN = {"greenhouses": 5, "plants": 3, "seedlings": [2], "food": 9}


def test_p1_output_is_the_sum_of_two_facilities(play):
    end = play(start={"oxygenator_1": 3, "oxygenator_2": 2, "solar_panel_1": 6}).end
    assert (len(end.oxygen_tiles), end.energy) == (8 - 5, 1)


@pytest.mark.parametrize(("rules", "most"), [({}, 6), ({"solar_max": 8}, 8)])
def test_p1_markers_stop_at_their_maximum(play, rules, most):
    end = play(rules=rules, events=[on_sol(1, oxygenator_1=5, solar_panel_1=5)]).end
    assert (end.oxygenator_1, end.solar_panel_1) == (4, most)


def test_p2_a_marker_never_goes_under_one(play):
    end = play(events=[on_sol(1, solar_panel_1=-9)]).end
    assert (end.solar_panel_1, len(end.energy_tiles)) == (1, 10 - 6)


def test_p2_broken_hardware_gives_one_less(play):
    end = play(start={"broken": ["oxygenator_2.hardware", "solar_panel_1.cpu"]}).end
    assert (end.oxygenator_2, len(end.oxygen_tiles), end.energy_tiles) == (4, 1, [])


def test_p2_productivity_is_kept_between_zero_and_the_maximum(play):
    # The panels give 0 and 6, not -4 and 14.
    end = play(events=[on_sol(1, solar_panel_1=-9, solar_panel_2=9) | {"lasts": 1}]).end
    assert len(end.energy_tiles) == 10 - 6


def test_p2_the_maximum_applies_after_broken_hardware(play):
    boost = on_sol(1, oxygenator_1=1) | {"lasts": 1}
    assert play(start={"broken": ["oxygenator_1.hardware"]}, events=[boost]).end.oxygen_tiles == []


def test_p2_a_shut_down_oxygenator_gives_nothing(play):
    assert len(play(start={"energy_tiles": ["oxygenator_1"]}).end.oxygen_tiles) == 8 - 4


def test_p3_a_tile_lowers_the_demand_for_its_own_resource_only(play):
    end = play(start={"energy_tiles": ["lab", "med_lab", "probe_bay"]}).end
    assert (end.energy, end.oxygen, end.oxygen_tiles) == (2, 0, [])


def test_p3_a_broken_part_leaves_demand_alone(play):
    end = play(start={"broken": ["lab.energy_connector", "lab.oxygen_filter"]}).end
    assert (end.energy, end.oxygen, end.shutdown_tiles) == (0, 0, 0)


@pytest.mark.parametrize("short", range(1, 11))
def test_p4_the_idle_crew_shuts_down_in_its_fixed_order(play, short):
    end = play(start={"extra_energy": -short}, rules=NO_FIGHTS).end
    assert set(end.energy_tiles) == set(IDLE_ORDER[:short])


def test_p4_the_crew_chooses_which(play):
    end = play(start={"oxygenator_1": 2}, crew=answers(shut_down=["farm", "med_lab"])).end
    assert set(end.oxygen_tiles) == {"farm", "med_lab"}


def test_p4_an_effect_may_name_the_facility(play):
    end = play(events=[on_sol(1, shut_down_oxygen="med_lab", shut_down_energy="lab")]).end
    assert (end.oxygen_tiles, end.energy_tiles) == (["med_lab"], ["lab"])


@pytest.mark.parametrize(
    "named", [[], ["farm", "med_lab"], ["lab"], ["oxygenator_1"], ["quiet_place"]]
)
def test_p4_p5_the_crew_must_name_just_enough_users_without_a_tile(play, named):
    with illegal("P4, P5"):
        play(start={"oxygenator_1": 2, "oxygen_tiles": ["lab"]}, crew=answers(shut_down=named))


def test_p5_a_facility_carries_one_tile_of_each_resource_at_most(play):
    start = {"oxygen_tiles": ["working_bay"], "solar_panel_1": 4}
    end = play(start=start, events=[on_sol(1, shut_down_oxygen="working_bay")]).end
    assert (end.oxygen_tiles, end.energy_tiles) == (["working_bay"], ["working_bay"])


@pytest.mark.parametrize(
    ("cover", "reserve", "left", "tiles"), [(False, 5, 5, 3), (True, 5, 2, 0), (True, 2, 0, 1)]
)
def test_p6_reserves_cover_a_shortfall_only_by_the_house_rule(play, cover, reserve, left, tiles):
    start = {"oxygenator_1": 1, "solar_panel_1": 2, "oxygen": reserve, "energy": reserve}
    end = play(start=start, rules={"reserves_cover_shortfall": cover}).end
    assert (end.oxygen, len(end.oxygen_tiles)) == (left, tiles)
    assert (end.energy, len(end.energy_tiles)) == (left, tiles)


@pytest.mark.parametrize(("surplus", "stored"), [(0, 0), (1, 1), (2, 1), (3, 2), (4, 2)])
def test_p7_p17_half_of_a_surplus_is_stored_rounded_up(play, surplus, stored):
    end = play(start=dict.fromkeys(["extra_oxygen", "extra_energy", "extra_food"], surplus)).end
    assert (end.oxygen, end.energy, end.food) == (stored, stored, stored)


def test_p8_effects_aimed_at_a_shut_down_facility_are_dropped_and_the_rest_happen(play):
    event = on_sol(1, break_="lab.cpu", repair="lab.hardware", oxygenator_1=-2, seeds=1)
    start = {"energy_tiles": ["lab", "oxygenator_1"], "broken": ["lab.hardware"]}
    end = play(start=start, events=[event]).end
    assert (end.broken, end.oxygenator_1, end.seeds) == (["lab.hardware"], 4, 1)


def test_p8_an_event_card_is_not_discarded_whole(play):
    decks = {"event": [card(break_="lab.cpu", seeds=1)]}
    end = play(start={"oxygen_tiles": ["lab"]}, decks=decks).end
    assert (end.broken, end.seeds) == ([], 1)


@pytest.mark.parametrize(
    "names", [{"repair": "oxygenator_1.cpu"}, {"oxygenator_1": -1}, {"shut_down_energy": "lab"}]
)
def test_p8_a_malfunction_card_that_names_it_in_any_way_is_discarded(play, names):
    end = play(
        start={"system_track": 4, "energy_tiles": ["oxygenator_1"], "oxygen_tiles": ["lab"]},
        decks={"system": [card(seeds=1, **names)]},
        rising=["system"],
    ).end
    assert end.seeds == 0


def test_p8_a_shut_down_farms_plants_are_safe_from_effects(play):
    assert play(start={"oxygen_tiles": ["farm"]}, events=[on_sol(1, plants=-2)]).end.plants == 4


def test_p8_its_actions_cannot_be_taken(play):
    with illegal("P8"):
        play(start={"energy_tiles": ["med_lab"]}, crew=plans([Job("heal")]))


def test_p9_tiles_stay_after_a_storm(play):
    game = play(3, events=[on_sol(1, solar_panel_1=-1) | {"lasts": 1}])
    assert game.by_sol("energy_tiles") == [["working_bay"]] * 3
    assert game.by_sol("energy") == [0, 1, 2]


def test_p9_an_oxygenator_shut_down_for_energy_has_given_that_sols_oxygen(play):
    game = play(2, start={"extra_energy": -9, "food": 10}, rules=NO_FIGHTS)
    assert [len(tiles) for tiles in game.by_sol("oxygen_tiles")] == [0, 4]


def test_p10_seedlings_climb_and_the_top_one_feeds_at_once(play):
    end = play(start={"greenhouses": 5, "plants": 2, "seedlings": [1, 5, 6], "food": 3}).end
    assert (end.seedlings, end.plants, end.food) == ([2, 6], 3, 2)


@pytest.mark.parametrize("part", [CONNECTOR, FILTER])
def test_p11_either_part_wilts_the_farm(play, part):
    end = play(start=GARDEN | {"seedlings": [1, 6], "broken": [part]}).end
    assert (end.seedlings, end.plants) == ([5, 6], 2)


def test_p11_a_broken_cpu_does_not(play):
    assert play(start=GARDEN | {"broken": ["farm.cpu"]}).end.seedlings == [3]


def test_p11_with_no_plant_only_the_seedlings_fall(play):
    end = play(start=GARDEN | {"plants": 0, "broken": [FILTER]}).end
    assert (end.seedlings, end.plants) == ([1], 0)


@pytest.mark.parametrize(
    ("per_part", "broken", "seedlings", "plants"),
    [
        (False, [CONNECTOR, FILTER], [1, 6], 2),
        (True, [CONNECTOR, FILTER], [5, 6], 1),
        (True, [FILTER], [1, 6], 2),
    ],
)
def test_p11_two_parts_wilt_twice_only_by_the_house_rule(play, per_part, broken, seedlings, plants):
    end = play(start=GARDEN | {"broken": broken}, rules={"wilt_per_part": per_part}).end
    assert (end.seedlings, end.plants) == (seedlings, plants)


@pytest.mark.parametrize(
    ("broken", "energy", "oxygen"),
    [([CONNECTOR], 1, 2), ([FILTER], 2, 1), ([CONNECTOR, FILTER], 1, 1)],
)
def test_p12_each_broken_part_has_its_price(play, broken, energy, oxygen):
    end = play(start=GARDEN | {"broken": broken, "energy": 2, "oxygen": 2}).end
    assert (end.plants, end.energy, end.oxygen) == (3, energy, oxygen)


def test_p12_this_sols_surplus_can_pay(play):
    end = play(start=GARDEN | {"broken": [CONNECTOR], "solar_panel_1": 6}).end
    assert (end.plants, end.energy) == (3, 0)


def test_p12_the_crew_may_refuse_to_pay(play):
    start = GARDEN | {"broken": [FILTER], "oxygen": 2}
    end = play(start=start, crew=answers(pay_for_wilting=False)).end
    assert (end.plants, end.oxygen) == (2, 2)


def test_p12_nothing_is_paid_for_an_empty_farm(play):
    assert play(start={"plants": 0, "broken": [FILTER], "oxygen": 2}).end.oxygen == 2


@pytest.mark.parametrize(("rules", "slot"), [({}, 2), ({"growth_when_wilt_halted": True}, 3)])
def test_p13_a_halted_wilt_grows_only_by_the_house_rule(play, rules, slot):
    end = play(start=GARDEN | {"broken": [FILTER], "oxygen": 1}, rules=rules).end
    assert end.seedlings == [slot]


@pytest.mark.parametrize(
    ("effects", "greenhouses", "plants"),
    [
        ({"greenhouses": 9}, 5, 2),
        ({"greenhouses": -9}, 3, 2),
        ({"plants": 9}, 4, 3),
        ({"plants": -9}, 4, 0),
    ],
)
def test_p14_plants_and_seedlings_fit_in_the_greenhouses(play, effects, greenhouses, plants):
    end = play(start={"plants": 2, "seedlings": [1]}, events=[on_sol(1, **effects)]).end
    assert (end.greenhouses, end.plants) == (greenhouses, plants)


@pytest.mark.parametrize("broken", [[], [FILTER]])
def test_p15_a_shut_down_farm_neither_grows_nor_wilts_nor_feeds(play, broken):
    end = play(start=GARDEN | {"energy_tiles": ["farm"], "broken": broken}).end
    assert (end.seedlings, end.plants, end.food) == ([2], 3, 9 - 4)


def test_p16_the_idle_crew_starves_the_least_wounded_lowest_seat_first(play):
    assert play(start={"plants": 2, "wounds": [2, 1, 0, 1]}).end.wounds == [2, 2, 1, 1]


def test_p16_nobody_misses_more_than_their_own_portions(play):
    end = play(astronauts=2, start={"plants": 1, "wounds": [0, 5]}, rules={"portions": 2}).end
    assert end.wounds == [2, 6]


def test_p16_the_crew_chooses_who_goes_without(play):
    game = play(start={"plants": 3, "wounds": [0, 0, 9]}, crew=answers(go_hungry=[3]))
    assert (game.cause, game.end.wounds) == ("starvation", [0, 0, 10, 0])


@pytest.mark.parametrize("seats", [[1], [1, 1], [1, 4]])
def test_p16_every_missed_portion_must_be_somebodys(play, seats):
    with illegal("P16"):
        play(astronauts=3, start={"plants": 1}, crew=answers(go_hungry=seats))


@pytest.mark.parametrize(("rules", "each"), [({}, 2), ({"shutdown_stress": 3}, 3)])
def test_p18_stress_counts_astronauts_and_tiles(play, rules, each):
    start = {"oxygen_tiles": ["lab"], "energy_tiles": ["lab", "med_lab"]}
    assert play(astronauts=3, start=start, rules=rules).end.stress == 3 + 3 * each


def test_p18_stress_rises_in_one_move(play):
    # In two moves, the tile's 2 would come after the fight and stay.
    assert play(start={"stress": 15, "oxygen_tiles": ["lab"]}).end.stress == 0


@pytest.mark.parametrize(("faces", "tokens"), [(6, [1, 2]), (0, [0, 0])])
def test_p19_the_garage_hall_blocks_froggy_on_the_green_wound_die(play, faces, tokens):
    rules = {"dice": dice(True, not faces)["dice"] | {"explore": [6 - faces, faces, 6 - faces]}}
    game = play(2, start={"broken": ["garage_hall.hardware"]}, rules=rules)
    assert (game.by_sol("blocked_tokens"), game.end.wounds) == (tokens, [0, 0, 0, 0])


NEAR_AND_FAR = {
    "start": {"broken": ["probe_bay.hardware"], "map_samples": 1},
    "events": [on_sol(1, explored=9, map_samples=1)],
}


def test_p19_the_probe_bay_takes_the_idle_crews_farthest_sample(play):
    rings = play(3, **NEAR_AND_FAR).by_sol("map_samples_by_ring")
    assert rings == [[1, 0, 0], [0, 0, 0], [0, 0, 0]]


def test_p19_the_crew_chooses_among_the_samples_that_there_are(play):
    end = play(crew=answers(give_up_sample=1), **NEAR_AND_FAR).end
    assert end.map_samples_by_ring == [0, 0, 1]
    with illegal("P19"):
        play(crew=answers(give_up_sample=2), **NEAR_AND_FAR)


def test_p19_the_labs_stress_is_a_move_of_its_own(play):
    assert play(start={"stress": 14, "broken": ["lab.hardware"]}).end.stress == 1


def test_p19_the_working_bay_asks_one_more_pawn_of_the_first_build(play):
    def build(*pawns):
        start = {"broken": ["working_bay.hardware"], "spare_parts": 2}
        jobs = [Job("build", f"solar_panel_{n}", pawns=each) for n, each in enumerate(pawns, 1)]
        return play(start=start, rules=dice(False), crew=plans(jobs)).end

    end = build(2, 2)  # the first has only paid its price, rolls, and fails
    assert (end.solar_panel_1, end.solar_panel_2) == (5, 6)
    with illegal("A2"):
        build(1)


def test_p19_the_working_bays_token_is_gone_by_the_next_sol(play):
    end = play(
        2,
        start={"broken": ["working_bay.hardware"], "spare_parts": 1},
        events=[on_sol(2, repair="working_bay.hardware")],
        rules=dice(True),
        crew=plans([], [Job("build", "greenhouses", pawns=1)]),
    ).end
    assert end.greenhouses == 5


def test_p19_shut_down_facilities_give_no_penalty(play):
    facilities = ["garage_hall", "probe_bay", "lab"]
    start = {"broken": [f"{each}.hardware" for each in facilities], "energy_tiles": facilities}
    end = play(start=start | {"map_samples": 1}, rules=dice(True, wound=True)).end
    assert (end.blocked_tokens, end.map_samples, end.stress) == (0, 1, 4 + 3 * 2)
