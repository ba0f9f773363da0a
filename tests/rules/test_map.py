"""The map (R1 to R9), worked by hand."""

from collections import Counter

import pytest

import martians_sim
from martians_sim import Job
from tests.rules.orders import answers, dice, illegal, plans
from tests.rules.shorthand import NO_FIGHTS, card, on_sol

COMPASS = ["N", "NE", "E", "SE", "S", "SW", "W", "NW"]
GEYSERS = {"passing": {"wound": 1}}


def known(*blanks, rings=(8, 8, 8), **tiles):
    """A map on which these spaces start face up. `R1_N={...}` gives a tile its keys."""
    keys = {space: {} for space in blanks} | {s.replace("_", "-"): tiles[s] for s in tiles}
    places = [{"name": f"Tile {s}", "space": s, "explored": True} | keys[s] for s in keys]
    return {"rings": [*rings], "places": places}


def explore(space, *trail, **details):
    return Job("explore", at=space, trail=trail, **details)


def gather(space, *trail, **details):
    return Job("gather", at=space, trail=trail, **details)


@pytest.fixture
def go(play):
    """The state after these plans, a sol each. By default every roll succeeds, with no harm."""

    def play_plans(area, *by_sol, rules=None, **scenario):
        rules = NO_FIGHTS | (rules or dice(True))
        return play(len(by_sol), map=area, crew=plans(*by_sol), rules=rules, **scenario).end

    return play_plans


@pytest.fixture
def price(write):
    """The pawns that a job gets by default, and its trail."""

    def ask(area, job, **scenario):
        found = []

        class Asker(martians_sim.Crew):
            based_on = "idle"

            def plan(self, hub):
                found.extend(hub.completed([job]))
                return []

        martians_sim.replay(write({"sols": 1, "map": area, **scenario}), 1, 1, crew=Asker)
        return found[0].pawns, list(found[0].trail)

    return ask


@pytest.mark.parametrize(("icons", "rolls"), [(0, 3), (1, 4)])
def test_examples_1_and_2_the_price_of_the_third_ring(go, icons, rolls):
    area = known("R1-N", R2_N={"pawns": icons})

    def attempt(pawns):
        return go(area, [explore("R3-N", "R1-N", "R2-N", pawns=pawns)], rules=dice(False))

    with illegal("A2"):
        attempt(rolls - 1)
    assert "R3-N" not in attempt(rolls).map
    assert attempt(rolls + 1).map["R3-N"]["explored"]


def test_example_3_a_short_way_that_wounds_or_a_long_one_that_does_not(go, price):
    area = known("R1-NE", "R2-NE", R1_N=GEYSERS, R2_N={"samples": 1})
    failed = go(area, [gather("R2-N", "R1-N", pawns=2, leader=2)], rules=dice(False))
    assert (failed.wounds, failed.samples) == ([0, 1, 0, 0], 0)
    with illegal("A2"):
        go(area, [gather("R2-N", "R1-NE", "R2-NE", pawns=2)])
    round_about = go(area, [gather("R2-N", "R1-NE", "R2-NE", pawns=3)])
    assert (round_about.wounds, round_about.samples) == ([0, 0, 0, 0], 1)
    assert price(area, Job("gather", at="R2-N")) == (3, ["R1-NE", "R2-NE"])


def test_example_4_a_cliff_closes_the_way_out(go):
    with illegal("R7"):
        go(known(R1_N={"cliff": True}), [Job("explore", at="R2-N")])


def test_example_5_a_plan_cannot_cross_what_it_explores(go):
    plan = [explore("R1-N", pawns=2), explore("R2-N", "R1-N", pawns=3)]
    with illegal("R3"):
        go({}, plan)
    assert [*go({}, plan[:1], plan[1:]).map] == ["R1-N", "R2-N"]


def test_r1_each_ring_has_its_own_stack_and_r8_an_empty_one_gives_blanks(go):
    decks = {"ring_1": [{"name": "Near", "copies": 2}], "ring_2": [{"name": "Far"}]}
    first = [explore(space) for space in ("R1-N", "R1-E", "R1-S")]
    end = go({}, first, [explore("R2-S", "R1-S")], decks=decks)
    names = {space: each["name"] for space, each in end.map.items()}
    assert names == {"R1-N": "Near", "R1-E": "Near", "R1-S": None, "R2-S": "Far"}
    assert end.explored == 4


def test_r1_a_stack_is_shuffled(batch):
    tiles = [card("Rich", seeds=1), {"name": "Poor", "copies": 3}]
    goal = {"name": "Rich", "found": "Rich"}
    keys = {"map": {}, "decks": {"ring_1": tiles}, "objectives": [goal]}
    games = batch(200, crew=plans([explore("R1-N", pawns=2)]), **keys)
    assert (games["outcome"] == "won").sum() == pytest.approx(50, abs=20)


@pytest.mark.parametrize(
    ("rings", "face_up", "beyond"),
    [
        ([8, 8, 8], ["R1-E"], ["R2-E"]),
        ([8, 8, 8], ["R1-N", "R2-N"], ["R2-NE", "R2-NW", "R3-N"]),
        ([4, 8], ["R1-W"], ["R2-W", "R2-NW"]),
        ([8, 4, 8], ["R1-SE"], ["R2-E"]),
        ([8, 4, 8], ["R1-NE", "R2-N"], ["R2-E", "R2-W", "R3-N", "R3-NE"]),
        ([8, 8, 8], ["R2-N"], []),
    ],
)
def test_r2_and_r3_what_can_be_explored(write, rings, face_up, beyond):
    offered = set()

    class Asker(martians_sim.Crew):
        based_on = "idle"

        def plan(self, hub):
            offered.update(job.at for job in hub.open_jobs() if job.action == "explore")
            return []

    martians_sim.replay(write({"sols": 1, "map": known(*face_up, rings=rings)}), 1, 1, crew=Asker)
    first_ring = {f"R1-{direction}" for direction in COMPASS[:: 8 // rings[0]]}
    assert offered == {*first_ring, *beyond} - {*face_up}


@pytest.mark.parametrize(
    "plan",
    [
        [explore("R1-N")],
        [explore("R1-E"), explore("R1-E")],
        [explore("R2-E", "R1-E")],
        [explore("R2-NE", "R1-N")],
        [explore("R3-N", "R2-N")],
        [explore("R3-N", "R1-N", "R2-N", "R1-N", "R2-N", pawns=8)],
        [gather("R1-N")],
        [gather("R1-S")],
        [gather("R2-N", "R1-N"), gather("R2-N", "R1-N")],
    ],
)
def test_r3_refuses(go, plan):
    area = known("R1-N", R2_N={"samples": 1}, R1_S={"samples": 1, "explored": False})
    go(area, plan[:-1] or [explore("R3-N", "R1-N", "R2-N")])
    with illegal("(R3|nothing)"):
        go(area, plan)


def test_r4_icons_count_on_the_trail_and_at_its_end(price):
    area = known(R1_N={"pawns": 1}, R2_N={"pawns": 2, "samples": 1}) | {"distance": [1, 0, 2]}
    assert price(area, explore("R1-S"))[0] == 1 + 1
    assert price(area, gather("R2-N", "R1-N"))[0] == 1 + (1 + 1) + (0 + 2)
    assert price(area, explore("R3-N", "R1-N", "R2-N"))[0] == 1 + (1 + 1) + (0 + 2) + 2


def test_r5_terrain_comes_in_the_trails_order_and_before_the_dice(go):
    area = known(
        R1_N={"passing": {"set": {"seeds": 5}}},
        R2_N={"passing": {"seeds": 1, "morale": -1, "draw": "adventure"}, "samples": 1},
    )
    keys = {"decks": {"adventure": [card(tokens=3)]}}
    keys["edit"] = {"actions": {"gather": {"effects": {"seeds": -6}}}}
    end = go(area, [gather("R2-N", "R1-N", pawns=3, leader=3)], **keys)
    assert (end.seeds, end.morale, end.tokens_by_seat) == (0, -1, [0, 0, 3, 0])
    assert go(area, [gather("R2-N", "R1-N")], rules=dice(False), **keys).seeds == 6


def test_r5_each_attempt_suffers_and_a_death_on_the_way_ends_the_game(play):
    area = known(R1_N=GEYSERS | {"samples": 2})
    crew = plans([gather("R1-N", leader=1)] * 2)
    game = play(map=area, crew=crew, start={"wounds": [8]}, rules=dice(True))
    assert (game.outcome, game.cause, game.end.map_samples) == ("dead", "action", 1)


def test_r5_the_whole_trail_is_suffered_though_its_first_tile_spoils_the_job(go):
    area = known(R1_N={"passing": {"shut_down_energy": "probe_bay"}}, R2_N=GEYSERS | {"samples": 2})
    end = go(area, [gather("R2-N", "R1-N", leader=seat) for seat in (1, 2)])
    assert (end.wounds, end.samples) == ([1, 0, 0, 0], 0)


@pytest.mark.parametrize(
    ("rover", "wound_die", "tokens"),
    [
        ("Froggy", True, (2, 0)),
        ("Scorpio", True, (0, 2)),
        ("Froggy", False, (0, 0)),
        (None, True, (0, 0)),
    ],
)
def test_r6_a_rover_rolls_for_each_rough_tile(go, rover, wound_die, tokens):
    area = known(R1_N={"rough": True}, R2_N={"rough": True})
    decks = {"ring_3": [{"name": "Dunes", "rough": True}]}
    job = explore("R3-N", "R1-N", "R2-N", pawns=4, rover=rover)
    rules = {"dice": {"explore": [6, 6 * wound_die, 0], "gather": [6, 6 * (not wound_die), 0]}}
    end = go(area, [job], rules=rules, decks=decks)
    assert (end.blocked_tokens, end.scorpio_blocked_tokens) == tokens


def test_r6_a_blocked_scorpio_stays_until_build_frees_it(go):
    area, rules = known(R1_N={"rough": True, "samples": 2}), dice(True, wound=True)
    trip = [gather("R1-N", rover="Scorpio")]
    with illegal("A4"):
        go(area, trip, trip, rules=rules)
    end = go(area, trip, [Job("build", "unblock Scorpio", pawns=2)], trip, rules=rules)
    assert (end.samples, end.scorpio_blocked_tokens) == (2, 1)


def test_r7_a_trail_can_go_sideways_from_a_cliff_but_not_over_it_either_way(go):
    area = known("R1-N", "R2-NE", "R3-NE", "R3-N", R2_N={"cliff": True, "samples": 1})
    assert go(area, [explore("R3-E", "R1-N", "R2-N", "R2-NE", "R3-NE")]).explored == 1
    with illegal("R7"):
        go(area, [explore("R3-NW", "R1-N", "R2-N", "R3-N")])
    area["places"] += known("R1-NE")["places"]
    with illegal("R7"):
        go(area, [gather("R2-N", "R1-NE", "R2-NE", "R3-NE", "R3-N")])


@pytest.mark.parametrize("is_place", [False, True])
def test_r8_a_tile_gives_its_samples_and_effects_once_and_spares_its_explorer(go, is_place):
    tile = card("Vents", tokens=1) | GEYSERS | {"pawns": 1, "samples": 2}
    area = {"places": [tile | {"space": "R1-N"}] * is_place}
    decks = {"ring_1": [card("Other") if is_place else tile], "region": [card(seeds=1)]}
    found = go(area, [explore("R1-N", pawns=1, leader=2)], decks=decks)
    assert found.map == {"R1-N": {"name": "Vents", "explored": True, "samples": {"samples": 2}}}
    assert (found.wounds, found.tokens_by_seat, found.seeds) == ([0] * 4, [0, 1, 0, 0], 0)
    end = go(area, [explore("R1-N", leader=2)], [gather("R1-N", pawns=2, leader=2)], decks=decks)
    assert (end.wounds, end.tokens_by_seat) == ([0, 1, 0, 0], [0, 1, 0, 0])


def test_r8_a_place_that_starts_explored_has_its_samples_but_no_effects(go):
    end = go(known(R1_N={"samples": 2, "effects": {"seeds": 1}}), [])
    assert (end.map_samples, end.seeds, end.explored) == (2, 0, 0)


def test_r9_the_crew_picks_a_sample_which_counts_from_clean_up(go):
    area = known(R1_N={"samples": {"samples": 1, "clay": 2}}, R1_S={"samples": {"clay": 1}})
    probe = {
        "name": "Probe",
        "type": "research",
        "choices": [{"at_least": {"clay": 1}, "effects": {"seeds": 1}}, {}],
    }
    plan = [Job("gather", "clay", at="R1-S"), Job("gather", "clay", at="R1-N"), Job("Probe")]
    end = go(area, plan, counters={"clay": 3}, actions=[probe])
    assert (end.clay, end.samples, end.seeds) == (2, 0, 0)
    assert [each["samples"] for each in end.map.values()] == [{"samples": 1, "clay": 1}, {}]


@pytest.mark.parametrize("hidden", [False, True])
def test_r9_a_random_direction_is_any_free_one_and_a_hidden_one_is_not_shown(write, hidden):
    places = [{"name": "Wreck", "ring": 1, "hidden": hidden}, {"name": "Mast", "space": "R1-N"}]
    scenario = martians_sim.load_scenario(
        write({"sols": 2, "map": {"places": places}, "rules": dice(True)})
    )
    crew, found = plans([], [explore(f"R1-{each}") for each in COMPASS]), Counter()
    for game in range(1, 43):
        before, after = (
            [space for space, each in state["map"].items() if each["name"] == "Wreck"]
            for state in martians_sim.replay(scenario, 1, game, crew=crew).to_json()["sols"]
        )
        assert len(after) == 1
        assert before == ([] if hidden else after)
        found.update(after)
    assert {*found} == {f"R1-{each}" for each in COMPASS[1:]}
    assert sum((count - 6) ** 2 / 6 for count in found.values()) < 22.5  # chi-squared, 0.1%


@pytest.mark.parametrize("site", ["Crash site", "R2-N"])
def test_an_action_at_a_site_needs_it_explored_and_pays_and_suffers_the_trail(go, site):
    area = known(R1_N=GEYSERS, R2_N={"name": "Crash site", "explored": False})
    keys = {"actions": [card("Haul", seeds=1) | {"type": "gather", "at": site}]}
    find = [explore("R2-N", "R1-N", leader=1)]
    with illegal("R3"):
        go(area, [Job("Haul")], **keys)
    with illegal("R3"):
        go(area, find, [Job("Haul", at="R1-N")], **keys)
    with illegal("A2"):
        go(area, find, [Job("Haul", pawns=1)], **keys)
    end = go(area, find, [Job("Haul", pawns=2, leader=2)], **keys)
    assert (end.seeds, end.wounds) == (1, [1, 1, 0, 0])


def test_found_holds_once_the_tile_is_face_up(play):
    area = {"places": [{"name": "Wreck", "space": "R1-N"}]}
    events = [card(seeds=1) | {"found": "Wreck"}]
    game = play(3, map=area, events=events, crew=plans([], [explore("R1-N", pawns=2)]))
    assert game.by_sol("seeds") == [0, 0, 1]


def test_new_samples_lie_on_the_latest_tile_and_the_farthest_are_lost_first(go):
    area = known("R1-N", R2_N={"samples": 1})
    events = [on_sol(2, map_samples=3), on_sol(3, map_samples=-2)]
    end = go(area, [explore("R1-W")], [], [], events=events)
    assert (end.map["R1-W"]["samples"], end.map["R2-N"]["samples"]) == ({"samples": 2}, {})


@pytest.mark.parametrize(
    ("crew", "left"), [("idle", [1, 0, 0]), (answers(give_up_sample="R1-N"), [0, 1, 0])]
)
def test_p19_takes_the_sample_that_the_crew_names(play, crew, left):
    area = known(R1_N={"samples": 1}, R2_N={"samples": 1})
    game = play(map=area, crew=crew, start={"broken": ["probe_bay.hardware"]})
    assert game.end.map_samples_by_ring == left


def test_the_usual_trail_avoids_rough_ground_only_with_a_rover(price):
    area = known("R1-NE", "R2-NE", R1_N={"rough": True}, R2_N={"samples": 1})
    assert price(area, Job("gather", at="R2-N")) == (2, ["R1-N"])
    assert price(area, Job("gather", at="R2-N", rover="Scorpio")) == (2, ["R1-NE", "R2-NE"])


def test_a_replay_tells_the_way(write):
    keys = {
        "map": known(R1_N=GEYSERS | {"name": "Geysers", "rough": True}),
        "rules": dice(True, True),
    }
    keys["decks"] = {"ring_2": [{"name": "Scarp", "cliff": True, "samples": 2}]}
    crew = plans([explore("R2-N", "R1-N", rover="Froggy", leader=1)])
    told = str(martians_sim.replay(write({"sols": 1, **keys}), 1, 1, crew=crew))
    steps = ["Explore at R2-N, through R1-N", 'comes to "Geysers", on R1-N', 'R2-N is "Scarp"']
    steps += ["Froggy met rough ground", "Froggy now has 1 Blocked token"]
    assert sorted(steps, key=told.index) == steps
