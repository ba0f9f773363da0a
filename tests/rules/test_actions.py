"""A1 to A10, worked by hand."""

import pytest

from martians_sim import Job
from tests.rules.orders import COLOURS, dice, illegal, plans
from tests.rules.shorthand import card, on_sol

STOCKED = {"spare_parts": 3, "map_samples": 3, "samples": 3, "seeds": 3}
# For each colour: a job of that colour, and the quantity and level that show its success.
ROLLED = {
    "explore": (("explore",), "explored", 1),
    "gather": (("gather",), "samples", 4),
    "research": (("research",), "analysed", 1),
    "build": (("build", "greenhouses"), "greenhouses", 5),
}
LAB_TILE = {"energy_tiles": ["lab"]}
RESTART_LAB = Job("restart", "energy", target="lab", leader=2)


def reflections(*leaders):
    return plans([Job("reflect", leader=leader) for leader in leaders])


def test_a1_each_astronaut_has_two_pawns(play):
    assert play(crew=reflections(1, 1, 2, 2, 3, 3, 4, 4)).end.tokens_by_seat == [4, 4, 4, 4]
    with illegal("A1"):
        play(crew=reflections(1, 1, 1))


def test_a1_helpers_come_out_of_the_same_eight_pawns(play):
    assert play(crew=plans([Job("explore", pawns=7), Job("reflect")])).end.explored == 1
    with illegal("not that many pawns"):
        play(crew=plans([Job("explore", pawns=7), Job("explore", pawns=2)]))


def test_a1_jobs_are_resolved_in_the_tables_order_and_not_as_placed(play):
    # Heal comes first and finds nothing to heal.
    crew = plans([Job("explore", pawns=1, leader=1), Job("heal", leader=1)])
    assert play(rules=dice(True, wound=True), crew=crew).end.wounds == [1, 0, 0, 0]


def test_a1_a_plan_cannot_count_on_what_this_sol_will_bring(play):
    crew = plans([Job("explore", pawns=2), Job("gather", pawns=2)])
    with illegal("nothing left"):
        play(decks={"region": [card(map_samples=1)]}, crew=crew)


def test_a1_a_job_whose_facility_has_since_shut_down_is_called_off(play):
    crew = plans([Job("explore", pawns=2), Job("research", pawns=2)])
    end = play(start=STOCKED, decks={"region": [card(shut_down_energy="lab")]}, crew=crew).end
    assert (end.analysed, end.samples, end.tokens_by_seat) == (0, 3, [0, 0, 0, 0])


@pytest.mark.parametrize("colour", COLOURS)
def test_a2_the_price_rolls_that_colours_dice_and_the_leader_bears_them(play, colour):
    job, quantity, level = ROLLED[colour]
    game = play(
        start=STOCKED,
        rules={"dice": dice(False)["dice"] | {colour: [6, 6, 6]}},
        decks={"adventure": [card(tokens=5)]},
        crew=plans([Job(*job, pawns=1, leader=3)]),
    )
    assert game.by_sol(quantity) == [level]
    assert (game.end.wounds, game.end.tokens_by_seat) == ([0, 0, 1, 0], [0, 0, 5, 0])


@pytest.mark.parametrize("colour", COLOURS)
def test_a2_one_pawn_more_succeeds_with_no_roll(play, colour):
    job, quantity, level = ROLLED[colour]
    game = play(
        start=STOCKED,
        rules=dice(False, wound=True, adventure=True),
        decks={"adventure": [card(wound=1)]},
        crew=plans([Job(*job, pawns=2)]),
    )
    assert (game.by_sol(quantity), game.end.wounds) == ([level], [0, 0, 0, 0])


@pytest.mark.parametrize("colour", COLOURS)
def test_a2_an_extra_adds_to_the_price(play, colour):
    def place(pawns):
        crew = plans([Job(*job, pawns=pawns)])
        return play(start=STOCKED | {f"extra_{colour}": 2}, rules=dice(False), crew=crew)

    job, quantity, level = ROLLED[colour]
    assert place(3).by_sol(quantity) + place(4).by_sol(quantity) == [level - 1, level]
    with illegal("A2"):
        place(2)


@pytest.mark.parametrize("job", [Job("heal", pawns=0), Job("heal", leader=3)])
def test_a2_a_job_needs_a_pawn_and_a_leader_at_the_table(play, job):
    with illegal("A2"):
        play(astronauts=2, crew=plans([job]))


def test_a2_a_fatal_wound_die_ends_the_game_before_the_work_is_done(play):
    crew = plans([Job("explore", pawns=1, leader=1)])
    game = play(start={"wounds": [9]}, rules=dice(True, wound=True), crew=crew)
    assert (game.cause, game.end.explored) == ("action", 0)


def test_a3_a_failure_gives_two_tokens_and_the_other_dice_still_count(play):
    end = play(
        start=STOCKED,
        rules=dice(False, wound=True, adventure=True),
        decks={"adventure": [card(food=1)]},
        crew=plans([Job("build", "greenhouses", pawns=1, leader=2)]),
    ).end
    assert (end.greenhouses, end.spare_parts, end.food) == (4, 3, 1)
    assert (end.tokens_by_seat, end.wounds) == ([0, 2, 0, 0], [0, 1, 0, 0])


def test_a3_the_adventure_follows_the_actions_own_effects(play):
    decks = {"adventure": [card(food=1) | {"at_least": {"explored": 1}}]}
    crew = plans([Job("explore", pawns=1)])
    assert play(rules=dice(True, adventure=True), decks=decks, crew=crew).end.food == 1


@pytest.mark.parametrize(("distance", "explored"), [(1, 1), (2, 0)])
def test_a4_froggy_counts_as_two_pawns_on_explore(play, distance, explored):
    crew = plans([Job("explore", pawns=1, rover="Froggy")])
    end = play(start={"extra_explore": distance}, rules=dice(False), crew=crew).end
    assert end.explored == explored


@pytest.mark.parametrize("colour", ["explore", "gather"])
@pytest.mark.parametrize("distance", [0, 1])
def test_a4_scorpio_counts_as_one_pawn_outdoors(play, colour, distance):
    job, quantity, level = ROLLED[colour]
    crew = plans([Job(*job, pawns=1, rover="Scorpio")])
    game = play(start=STOCKED | {f"extra_{colour}": distance}, rules=dice(False), crew=crew)
    assert game.by_sol(quantity) == [level - distance]


@pytest.mark.parametrize(
    "jobs",
    [
        [Job("explore", pawns=0, rover="Froggy")],
        [Job("gather", rover="Froggy")],
        [Job("research", rover="Scorpio")],
        [Job("explore", rover="Froggy")] * 2,
        [Job("explore", rover="Scorpio"), Job("gather", rover="Scorpio")],
    ],
)
def test_a4_a_rover_needs_a_driver_and_serves_one_fitting_action(play, jobs):
    with illegal("A4"):
        play(start=STOCKED, crew=plans(jobs))


def test_a4_each_blocked_token_takes_a_build_to_remove(play):
    def explore_after(unblocks):
        drive = Job("explore", pawns=1, rover="Froggy")
        return play(
            3,
            start={"broken": ["garage_hall.hardware"]},
            events=[on_sol(3, repair="garage_hall.hardware")],
            rules=dice(False, wound=True),
            crew=plans([], [Job("build", "unblock", pawns=2)] * unblocks, [drive]),
        )

    assert explore_after(2).end.explored == 1
    with illegal("A4"):
        explore_after(1)
    with illegal("nothing left"):
        explore_after(3)


@pytest.mark.parametrize(
    ("astronauts", "rules", "machines"),
    [(1, {}, 3), (2, {}, 2), (3, {}, 1), (4, {}, 0), (4, {"machines": [0, 0, 0, 2]}, 2)],
)
def test_a5_an_astronaut_operates_the_machines_and_takes_what_comes(
    play, astronauts, rules, machines
):
    crew = reflections(*[1] * (2 + machines))
    assert play(astronauts=astronauts, rules=rules, crew=crew).end.tokens == 2 * (2 + machines)
    with illegal("A1"):
        play(astronauts=astronauts, rules=rules, crew=reflections(*[1] * (3 + machines)))


@pytest.mark.parametrize(
    ("parts", "oxygen", "energy"),
    [
        (["oxygen_filter"], 1, 3),
        (["energy_connector"], 3, 1),
        (["oxygen_filter", "energy_connector"], 1, 1),
    ],
)
def test_a6_each_action_pays_for_its_facilitys_broken_supply(play, parts, oxygen, energy):
    start = {"broken": [f"med_lab.{part}" for part in parts], "oxygen": 3, "energy": 3}
    end = play(start=start, crew=plans([Job("heal"), Job("heal"), Job("reflect")])).end
    assert (end.oxygen, end.energy, end.shutdown_tiles, end.stress) == (oxygen, energy, 0, 4)


def test_a6_a_failure_is_not_refunded(play):
    start = STOCKED | {"broken": ["lab.oxygen_filter"], "oxygen": 1}
    end = play(start=start, rules=dice(False), crew=plans([Job("research", pawns=1)])).end
    assert (end.oxygen, end.samples) == (0, 3)


def test_a6_an_action_that_the_reserve_cannot_supply_is_illegal(play):
    with illegal("A6"):
        play(
            start={"broken": ["med_lab.oxygen_filter"], "oxygen": 1}, crew=plans([Job("heal")] * 2)
        )


@pytest.mark.parametrize("success", [True, False])
@pytest.mark.parametrize(
    ("job", "facility", "colour", "key", "before", "after"),
    [
        (("unwind", "morale"), "crew_quarters", "gather", "morale", 0, 1),
        (("heal",), "med_lab", "research", "wounds", [2, 0, 0, 0], [1, 0, 0, 0]),
        (("manage", "living_track"), "control_center", "build", "living_track", 2, 1),
    ],
)
def test_a7_broken_hardware_forces_a_roll_of_the_success_die_alone(
    play, success, job, facility, colour, key, before, after
):
    game = play(
        start={"broken": [f"{facility}.hardware"], "wounds": [2], "living_track": 2},
        rules={"dice": dice(not success)["dice"] | {colour: [6 * success, 6, 6]}},
        decks={"adventure": [card(seeds=1)]},
        crew=plans([Job(*job, pawns=2, leader=1)]),
        rising=["system"],
    )
    assert game.by_sol(key) == [after if success else before]
    assert (game.end.tokens, game.end.seeds) == (0 if success else 2, 0)


def test_a8_planting_takes_a_seed_and_needs_no_roll(play):
    start = {"greenhouses": 5, "seeds": 2}
    end = play(start=start, rules=dice(False), crew=plans([Job("plant", pawns=1)])).end
    assert (end.seedlings, end.seeds, end.planted) == ([1], 1, 1)


@pytest.mark.parametrize(
    ("change", "jobs", "reason"),
    [
        ({"seeds": 0}, 1, "cost"),
        ({"greenhouses": 3}, 1, "A8"),
        ({"greenhouses": 4, "seedlings": [3]}, 1, "A8"),
        ({"seedlings": [2], "broken": ["farm.oxygen_filter"], "plants": 0}, 1, "A8"),
        ({"oxygen_tiles": ["farm"]}, 1, "A8"),
        ({"oxygen_tiles": ["lab"]}, 1, "P8"),
        ({}, 2, "again this sol"),
    ],
)
def test_a8_what_forbids_planting(play, change, jobs, reason):
    start = {"greenhouses": 5, "plants": 3, "seeds": 2} | change
    with illegal(reason):
        play(start=start, crew=plans([Job("plant")] * jobs))


def test_a9_a_blank_tile_goes_for_one_pawn(play):
    end = play(start=LAB_TILE | {"oxygen_tiles": ["lab"]}, crew=plans([RESTART_LAB])).end
    assert (end.energy_tiles, end.oxygen_tiles) == ([], ["lab"])


def test_a9_the_front_strikes_the_leader_and_names_the_cost(play):
    decks = {
        "energy_tiles": [card(wound=1) | {"cost": {"spare_parts": 2}}],
        "oxygen_tiles": [card(wound_all=3)],
    }
    end = play(start=LAB_TILE | STOCKED, decks=decks, crew=plans([RESTART_LAB])).end
    assert (end.energy_tiles, end.spare_parts, end.wounds) == ([], 1, [0, 1, 0, 0])


@pytest.mark.parametrize(
    ("start", "remedy"),
    [({}, {"spare_parts": 1}), ({"spare_parts": 1, "solar_panel_1": 4}, {"solar_panel_1": 1})],
)
def test_a9_a_tile_that_stays_can_be_tried_again_without_its_effects(play, start, remedy):
    game = play(
        2,
        start=LAB_TILE | start,
        events=[on_sol(2, **remedy)],
        decks={"energy_tiles": [card(seeds=1) | {"cost": {"spare_parts": 1}}]},
        crew=plans([RESTART_LAB], [RESTART_LAB]),
    )
    assert (game.by_sol("energy_tiles"), game.by_sol("seeds")) == ([["lab"], []], [1, 1])
    assert game.by_sol("spare_parts") == [start.get("spare_parts", 0), 0]


def test_a9_each_restart_needs_output_of_its_own(play):
    start = {"energy_tiles": ["lab", "med_lab"], "solar_panel_1": 4}
    crew = plans([RESTART_LAB, Job("restart", "energy", target="med_lab")])
    assert play(start=start, crew=crew).end.energy_tiles == ["med_lab"]


def test_a9_this_sols_build_counts_towards_the_output(play):
    crew = plans([RESTART_LAB, Job("build", "solar_panel_1", pawns=2)])
    assert play(start=LAB_TILE | STOCKED | {"solar_panel_1": 4}, crew=crew).end.energy_tiles == []


def test_a9_a_discarded_front_returns_to_its_stack_and_an_empty_stack_gives_blanks(play):
    both = ["lab", "med_lab"]
    jobs = [Job("restart", "energy", target=facility) for facility in both]
    game = play(
        2,
        events=[card(shut_down_energy=both) | {"chance": 1}],
        decks={"energy_tiles": [card(seeds=1)]},
        crew=plans(jobs, jobs),
    )
    assert (game.by_sol("seeds"), game.end.energy_tiles) == ([1, 2], [])


@pytest.mark.parametrize("jobs", [[Job("restart", "oxygen", target="lab")], [RESTART_LAB] * 2])
def test_a9_a_restart_needs_a_tile_of_its_own(play, jobs):
    with illegal("A9"):
        play(start=LAB_TILE, crew=plans(jobs))


def repair(target):
    return Job("build", "repair", target=target, pawns=2)


def strip(target, donor, pawns=2):
    return Job("build", "strip", target=target, donor=donor, pawns=pawns)


def test_a10_a_repair_spends_a_spare_part(play):
    end = play(start=STOCKED | {"broken": ["lab.cpu"]}, crew=plans([repair("lab.cpu")])).end
    assert (end.broken, end.spare_parts) == ([], 2)


@pytest.mark.parametrize(("pawns", "broken"), [(2, "farm.cpu"), (1, "lab.cpu")])
def test_a10_stripping_moves_the_fault_if_it_succeeds(play, pawns, broken):
    crew = plans([strip("lab.cpu", "farm", pawns)])
    assert play(start={"broken": ["lab.cpu"]}, rules=dice(False), crew=crew).end.broken == [broken]


@pytest.mark.parametrize(
    ("jobs", "reason"),
    [
        ([repair("farm.cpu")], "A10"),
        ([repair("med_lab.cpu")], "P8"),
        ([repair("lab.cpu"), strip("lab.cpu", "farm")], "A10"),
        ([repair("lab.cpu"), repair("probe_bay.cpu")], "cost"),
        ([strip("lab.cpu", "lab")], "A10"),
        ([strip("lab.cpu", "probe_bay")], "A10"),
        ([strip("lab.hardware", "farm")], "A10"),
        ([strip("lab.hardware", "med_lab")], "P8"),
        ([strip("lab.cpu", "farm"), strip("probe_bay.cpu", "farm")], "A10"),
    ],
)
def test_a10_what_forbids_a_repair(play, jobs, reason):
    broken = ["lab.cpu", "lab.hardware", "probe_bay.cpu", "med_lab.cpu"]
    with illegal(reason):
        play(
            start={"broken": broken, "oxygen_tiles": ["med_lab"], "spare_parts": 1},
            crew=plans(jobs),
        )
