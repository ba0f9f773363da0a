"""X1 to X4 and X9, worked by hand."""

import pytest

from martians_sim import Crew, Job
from tests.rules.orders import answers, dice, illegal, plans
from tests.rules.shorthand import card, goal, on_sol

PANEL = {"name": "East panel", "like": "solar_panel"}
STACK = {"name": "Backup stack", "like": "oxygenator"}
FARM = {"name": "Second farm", "like": "farm", "needs": []}
SHED = {"name": "Shed", "parts": ["hardware", "cpu"]}
ANNEX = {"name": "Annex", "like": "lab", "needs": []}
CRATED = {"standing": False}
RESEARCH = Job("research", pawns=2)


def test_an_added_panel_adds_its_marker_to_the_output(play):
    assert play(facilities=[PANEL], start={"east_panel": 3}).end.energy == 2


def test_an_added_user_carries_the_tile(play):
    end = play(facilities=[SHED | {"needs": ["energy"]}]).end
    assert (end.energy_tiles, end.stress) == (["shed"], 6)


def test_x3_a_farm_wilts_alone(play):
    start = {"second_farm": {"plants": 2}, "broken": ["second_farm.oxygen_filter"]}
    end = play(facilities=[FARM], start=start).end
    assert (end.plants, end.seedlings, end.food) == (4, [], 1)
    assert end.second_farm == {"greenhouses": 2, "plants": 1, "seedlings": [6]}


@pytest.mark.parametrize(("standing", "outcome"), [(True, "threshold"), (False, "won")])
def test_x1_broken_parts_count_once_it_stands(play, standing, outcome):
    start = {"broken": ["shed.cpu", "shed.hardware"]}
    game = play(threshold=1, facilities=[SHED | {"standing": standing}], start=start)
    assert (game.outcome, game.end.broken_parts) == (outcome, 2 * standing)


def test_x1_raising_brings_the_broken_parts_in(play):
    game = play(
        2,
        facilities=[SHED | CRATED],
        start={"broken": ["shed.cpu"]},
        events=[on_sol(2, raise_="shed")],
    )
    assert game.by_sol("broken") == [[], ["shed.cpu"]]
    assert game.by_sol("standing") == [[], ["shed"]]


def test_x1_raising_again_does_not_undo_a_repair(play):
    events = [on_sol(1, raise_="shed", repair="shed.cpu"), on_sol(2, raise_="shed")]
    game = play(2, facilities=[SHED | CRATED], start={"broken": ["shed.cpu"]}, events=events)
    assert game.by_sol("broken") == [[], []]


@pytest.mark.parametrize(("keys", "block"), [({}, "working"), ({"block": "living"}, "living")])
def test_x1_a_broken_cpu_raises_its_blocks_track(play, keys, block):
    game = play(facilities=[SHED | keys], start={"broken": ["shed.cpu"]}, rising=["system"])
    assert game.by_sol(f"{block}_track") == [1]


def test_x1_a_random_break_finds_only_what_stands(play):
    others = [SHED, {"name": "Crate", "parts": ["cpu"]} | CRATED]
    end = play(facilities=others, events=[on_sol(1, break_=["random"] * 45)]).end
    assert end.broken_parts == 4 * 2 + 3 + 7 * 4 + 2
    assert "crate.cpu" not in end.broken


def test_x2_it_is_finished_with_a_spare_and_a_part_from_the_hub(play):
    jobs = [
        Job("build", "repair", target="shed.cpu", pawns=2),
        Job("build", "strip", target="shed.hardware", donor="oxygenator_1", pawns=2),
    ]
    game = play(
        3,
        facilities=[SHED],
        start={"spare_parts": 1, "broken": ["shed.cpu", "shed.hardware"]},
        objectives=[{"name": "Done", "repaired": "shed"}],
        crew=plans(jobs[:1], jobs[1:]),
    )
    assert (game.outcome, game.last_sol, game.end.broken) == ("won", 2, ["oxygenator_1.hardware"])


def test_x2_it_can_be_stripped_only_while_it_stands(play):
    keys = {
        "start": {"broken": ["lab.cpu"]},
        "crew": plans([Job("build", "strip", target="lab.cpu", donor="shed", pawns=2)]),
    }
    assert play(facilities=[SHED], **keys).end.broken == ["shed.cpu"]
    with illegal("A10"):
        play(facilities=[SHED | CRATED], **keys)


def test_x2_effects_on_what_does_not_stand_are_dropped(play):
    effects = {"break_": "backup_stack.cpu", "shut_down_energy": "backup_stack", "backup_stack": -1}
    events = [on_sol(1, seeds=1, **effects), on_sol(2, raise_="backup_stack", extra_energy=1)]
    end = play(2, facilities=[STACK | CRATED], events=events).end
    assert (end.seeds, end.broken, end.energy_tiles, end.backup_stack) == (1, [], [], 4)


def test_x2_a_malfunction_card_that_names_what_does_not_stand_is_discarded(play):
    end = play(
        facilities=[SHED | CRATED],
        start={"system_track": 4},
        decks={"system": [card(break_="shed.cpu", seeds=1)]},
        rising=["system"],
    ).end
    assert end.seeds == 0


@pytest.mark.parametrize(
    ("facility", "start", "working", "repaired"),
    [
        ({}, {}, True, True),
        ({}, {"broken": ["shed.cpu"]}, True, False),
        (CRATED, {}, False, False),
        ({"needs": ["energy"]}, {}, False, False),
    ],
)
def test_working_and_repaired(play, facility, start, working, repaired):
    events = [card(seeds=1) | {"sol": 2, "working": "shed"}]
    events += [card(spare_parts=1) | {"sol": 2, "repaired": "shed"}]
    end = play(2, facilities=[SHED | facility], start=start, events=events).end
    assert (end.seeds, end.spare_parts) == (working, repaired)


def test_x4_until_it_is_raised_it_needs_and_gives_nothing(play):
    game = play(
        2,
        facilities=[STACK | CRATED, PANEL | CRATED],
        actions=[card("Raise", raise_=["backup_stack", "east_panel"])],
        crew=plans([Job("Raise")]),
    )
    # Oxygen 12 against 8, and energy 15 against 11.
    assert (game.by_sol("oxygen"), game.by_sol("energy")) == ([0, 2], [0, 2])


def test_x4_an_added_marker_is_under_p2(play):
    game = play(
        2,
        facilities=[PANEL],
        start={"east_panel": 6, "broken": ["east_panel.hardware"]},
        events=[on_sol(1, east_panel=-3) | {"lasts": 1}],
    )
    assert (game.by_sol("energy"), game.by_sol("east_panel")) == ([1, 1 + 3], [6, 6])


def test_x4_a_shut_down_stack_gives_nothing_and_can_be_restarted(play):
    game = play(
        2,
        facilities=[STACK],
        start={"energy_tiles": ["backup_stack"], "solar_panel_1": 6},
        crew=plans([Job("restart", "energy", target="backup_stack")]),
    )
    assert (game.by_sol("oxygen"), game.end.energy_tiles) == ([0, 2], [])


def test_x4_build_improves_an_added_marker_and_farm(play):
    jobs = [Job("build", each, pawns=2) for each in ("east_panel", "second_farm.greenhouses")]
    end = play(facilities=[PANEL, FARM], start={"spare_parts": 2}, crew=plans(jobs)).end
    assert (end.east_panel, end.second_farm["greenhouses"], end.greenhouses) == (6, 2, 4)


def test_idle_shuts_added_facilities_down_first_in_the_files_order(play):
    huts = [{"name": name, "needs": ["oxygen"]} for name in "CBA"]
    assert play(facilities=huts, start={"extra_oxygen": 1}).end.oxygen_tiles == ["c", "b"]


def test_a_crew_cannot_shut_down_what_does_not_stand(play):
    crew, start = answers(shut_down=["backup_stack"]), {"solar_panel_1": 4}
    with illegal("P4"):
        play(facilities=[STACK | CRATED], start=start, crew=crew)


def test_the_eighth_facility_is_like_the_first(play):
    huts = [{"name": f"Hut {n}", "like": "lab", "needs": []} for n in range(1, 8)]
    last = FARM | {"needs": ["oxygen", "energy"]}
    end = play(facilities=[*huts, last], start={"broken": ["second_farm.cpu"]}).end
    assert (end.oxygen_tiles, end.energy_tiles) == (["second_farm"], ["second_farm"])
    assert (end.broken, end.stress) == (["second_farm.cpu"], 8)


def test_x3_the_hubs_farm_wilts_while_another_grows(play):
    start = {"second_farm": {"seedlings": [2, 6]}, "broken": ["farm.oxygen_filter"]}
    end = play(facilities=[FARM], start=start).end
    assert (end.plants, end.seedlings, end.wounds) == (3, [6], [0, 0, 0, 0])
    assert end.second_farm == {"greenhouses": 2, "plants": 1, "seedlings": [3]}


BLIGHTED = {
    "second_farm": {"plants": 2},
    "broken": ["farm.oxygen_filter", "second_farm.oxygen_filter"],
}


@pytest.mark.parametrize(("oxygen", "plants"), [(0, (3, 1)), (1, (4, 1)), (2, (4, 2))])
def test_x3_each_farm_is_paid_for_by_itself_the_hubs_first(play, oxygen, plants):
    end = play(facilities=[FARM], start=BLIGHTED | {"oxygen": oxygen}).end
    assert (end.plants, end.second_farm["plants"], end.oxygen) == (*plants, 0)


def test_x3_a_crew_is_asked_about_each_farm(play):
    class Partial(Crew):
        based_on = "idle"

        def pay_for_wilting(self, hub):
            return hub.wilting_farm == "second_farm"

    end = play(facilities=[FARM], start=BLIGHTED | {"oxygen": 2}, crew=Partial).end
    assert (end.plants, end.second_farm["plants"], end.oxygen) == (3, 2, 1)


def test_a_second_farm_feeds_the_crew_while_the_first_is_shut_down(play):
    start = {"second_farm": {"plants": 4}, "oxygen_tiles": ["farm"]}
    events = [on_sol(1, plants=-1, second_farm={"plants": -1})]
    end = play(facilities=[FARM], start=start, events=events).end
    assert (end.plants, end.second_farm["plants"], sum(end.wounds)) == (4, 3, 1)


def test_an_added_farms_plants_need_its_own_greenhouses(play):
    events = [on_sol(1, second_farm={"plants": 5, "greenhouses": 1})]
    end = play(facilities=[FARM], start={"greenhouses": 5}, events=events).end
    assert end.second_farm == {"greenhouses": 2, "plants": 2, "seedlings": []}


def test_each_farm_can_be_sown_once_a_sol(play):
    keys = {"facilities": [FARM], "start": {"seeds": 3, "greenhouses": 5}}
    end = play(crew=plans([Job("plant"), Job("plant", "second_farm")]), **keys).end
    assert (end.seedlings, end.second_farm["seedlings"], end.planted) == ([1], [1], 2)
    with illegal(""):
        play(crew=plans([Job("plant", "second_farm")] * 2), **keys)
    with illegal("A8"):
        play(crew=plans([Job("plant", "second_farm")]), **keys | {"facilities": [FARM | CRATED]})


def test_x4_a_room_hosts_its_likes_actions(play):
    keys = {"start": {"samples": 1, "energy_tiles": ["lab"]}, "crew": plans([RESEARCH])}
    assert play(facilities=[ANNEX], **keys).end.analysed == 1
    with illegal("P8"):
        play(facilities=[ANNEX | CRATED], **keys)


@pytest.mark.parametrize(
    ("broken", "energy"),
    [(["lab"], 1), (["annex"], 1), (["lab", "annex"], 0)],
)
def test_x4_a_job_goes_to_the_host_in_best_repair(play, broken, energy):
    start = {"samples": 1, "energy": 1, "broken": [f"{key}.energy_connector" for key in broken]}
    end = play(facilities=[ANNEX], start=start, crew=plans([RESEARCH])).end
    assert (end.analysed, end.energy) == (1, energy)


def test_x4_a_host_spares_the_roll_of_a7(play):
    end = play(
        facilities=[{"name": "Sick bay", "like": "med_lab", "needs": []}],
        start={"wounds": [2], "broken": ["med_lab.hardware"]},
        rules=dice(False),
        crew=plans([Job("heal", leader=1)]),
    ).end
    assert end.wounds[0] == 1


def test_x4_a_room_has_its_likes_penalty(play):
    start = {"broken": ["lab.hardware", "annex.hardware"]}
    assert play(facilities=[ANNEX], start=start).end.stress == 4 + 2


def test_an_action_is_done_at_the_facility_that_it_names(play):
    keys = {
        "actions": [card("Weld", seeds=1) | {"type": "build", "facility": "shed"}],
        "crew": plans([Job("Weld", pawns=2)]),
    }
    start = {"energy": 1, "oxygen_tiles": ["working_bay"], "broken": ["shed.energy_connector"]}
    end = play(facilities=[SHED | {"parts": ["energy_connector"]}], start=start, **keys).end
    assert (end.seeds, end.energy) == (1, 0)
    with illegal("X2"):
        play(facilities=[SHED | CRATED], **keys)


def test_an_objective_can_ask_for_an_added_farms_plants(play):
    objectives = [goal(second_farm={"plants": 1})]
    start = {"second_farm": {"seedlings": [5]}}
    game = play(3, facilities=[FARM], start=start, objectives=objectives)
    assert (game.outcome, game.last_sol) == ("won", 2)


def test_x9_an_upgrade_works_from_the_next_sol_while_its_facility_runs(play):
    lamps = card(extra_energy=2) | {"at_least": {"lamps": 1}, "working": "lab", "lasts": 1}
    game = play(
        3,
        counters={"lamps": 1},
        actions=[card("Fit", lamps=1) | {"type": "build"}],
        events=[on_sol(3, shut_down_oxygen="lab"), lamps],
        crew=plans([Job("Fit", pawns=2)]),
    )
    assert game.by_sol("energy") == [0, 1, 1]
