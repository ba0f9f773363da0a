"""The worked examples of docs/reference/rules.md, by their numbers there."""

from martians_sim import Job
from tests.rules.orders import plans
from tests.rules.shorthand import NO_FIGHTS, card, goal, on_sol

DIM_PANELS = {"solar_panel_1": 4, "solar_panel_2": 4, "energy": 5}


def test_1_a_shortfall_of_energy_shuts_down_and_spares_the_reserve(play):
    end = play(start=DIM_PANELS).end
    assert (len(end.energy_tiles), end.energy, end.stress) == (2, 5, 8)


def test_2_tiles_stay_when_the_panels_recover(play):
    game = play(2, start=DIM_PANELS, events=[on_sol(2, solar_panel_1=1, solar_panel_2=1)])
    assert (len(game.end.energy_tiles), game.end.energy) == (2, 6)
    assert game.by_sol("stress") == [8, 8 + 4 + 4]


def test_3_an_oxygen_tile_saves_no_energy(play):
    end = play(start={"oxygen_tiles": ["lab"]}).end
    assert (end.energy, end.energy_tiles) == (0, [])


def test_4_a_fight_loses_the_excess(play):
    end = play(start={"stress": 16}).end
    assert (end.wounds, end.morale, end.stress) == ([1, 1, 1, 1], -1, 0)


def test_5_the_labs_penalty_starts_a_fight(play):
    end = play(start={"stress": 13, "broken": ["lab.hardware"]}).end
    assert (end.wounds, end.stress) == ([1, 1, 1, 1], 0)


def test_6_a_shut_down_lab_gives_no_penalty(play):
    end = play(start={"stress": 13, "broken": ["lab.hardware"], "energy_tiles": ["lab"]}).end
    assert (end.wounds, end.stress) == ([1, 1, 1, 1], 0)


def test_7_half_of_a_surplus_of_food_is_stored(play):
    assert play(astronauts=2, start={"greenhouses": 5, "plants": 5}).end.food == 2


def test_8_the_reserve_is_eaten_before_anyone_goes_without(play):
    end = play(start={"plants": 2, "food": 1}).end
    assert (end.food, sorted(end.wounds)) == (0, [0, 0, 0, 1])


def test_9_a_seed_planted_in_sol_1_feeds_in_sol_7(play):
    start = {"plants": 3, "seeds": 1, "food": 10}
    game = play(8, start=start, rules=NO_FIGHTS, crew=plans([Job("plant")]))
    assert game.by_sol("food") == [9, 8, 7, 6, 5, 4, 4, 4]


def test_10_wilting(play):
    farm = {"greenhouses": 5, "plants": 3, "seedlings": [1, 4], "broken": ["farm.oxygen_filter"]}
    end = play(start=farm | {"food": 5}).end
    assert (end.seedlings, end.plants, end.food) == ([3, 6], 2, 5 + 2 - 4)


def test_11_no_part_payment_is_taken(play):
    end = play(start={"broken": ["farm.energy_connector", "farm.oxygen_filter"], "energy": 3}).end
    assert (end.plants, end.seedlings, end.energy) == (3, [6], 3)


def test_12_a_track_that_overshoots_gives_one_card(play):
    end = play(
        start={"living_track": 4},
        events=[on_sol(1, living_track=3)],
        decks={"living": [card(seeds=1)]},
        rising=["system"],
    ).end
    assert (end.seeds, end.living_track) == (1, 0)


def test_13_a_card_that_names_a_shut_down_facility_is_discarded(play):
    end = play(
        start={"working_track": 4, "energy_tiles": ["probe_bay"]},
        decks={"working": [card(break_="probe_bay.cpu", seeds=1)]},
        rising=["working"],
    ).end
    assert (end.broken, end.seeds, end.working_track) == ([], 0, 0)


def test_14_an_unpaid_token_is_a_wound(play):
    end = play(start={"morale": -2, "tokens": 1}).end
    assert (end.tokens_by_seat, end.wounds) == ([0, 0, 0, 0], [1, 0, 0, 0])


def test_15_broken_parts_may_equal_the_threshold(play):
    start = {"broken": ["lab.cpu", "med_lab.cpu"], "seeds": 1}
    game = play(3, threshold=2, start=start, objectives=[goal(seeds=1)])
    assert (game.outcome, game.last_sol) == ("won", 1)
