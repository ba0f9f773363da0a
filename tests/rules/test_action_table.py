"""The built-in actions and the map, worked by hand."""

import pytest

from martians_sim import Job
from tests.rules.orders import dice, illegal, plans
from tests.rules.shorthand import card, on_sol

START = {
    **dict.fromkeys(["spare_parts", "map_samples", "samples", "seeds", "living_track"], 2),
    "wounds": [2, 2],
    "oxygenator_1": 3,
    "extra_oxygen": 1,
    "plants": 3,
    "food": 1,
}
# The job, its facility, and all that it changes from START.
TABLE = [
    (("reflect",), None, {"tokens_by_seat": [0, 2, 0, 0]}),
    (("unwind", "morale"), "crew_quarters", {"morale": 1}),
    (("unwind", "stress"), "crew_quarters", {"stress": 4 - 3}),
    (("heal",), "med_lab", {"wounds": [2, 1, 0, 0]}),
    (("manage", "living_track"), "control_center", {"living_track": 1}),
    (("explore",), "garage_hall", {"explored": 1}),
    (("gather",), "probe_bay", {"samples": 3, "map_samples": 1, "map_samples_by_ring": [1, 0, 0]}),
    (("research",), "lab", {"samples": 1, "analysed": 1}),
    (("plant",), "lab", {"seeds": 1, "planted": 1, "seedlings": [1]}),
    (("build", "oxygenator_1"), "working_bay", {"oxygenator_1": 4, "spare_parts": 1}),
    (("build", "solar_panel_2"), "working_bay", {"solar_panel_2": 6, "spare_parts": 1}),
    (("build", "greenhouses"), "working_bay", {"greenhouses": 5, "spare_parts": 1}),
]


@pytest.mark.parametrize(("job", "changes"), [(job, changes) for job, _, changes in TABLE])
def test_an_action_has_its_effect_and_no_other(play, job, changes):
    scenario = {"start": START, "rules": dice(True), "rising": ["system"]}
    end = play(crew=plans([Job(*job, pawns=1, leader=2)]), **scenario).end
    assert vars(end) == vars(play(**scenario).end) | changes


@pytest.mark.parametrize(("job", "facility"), [row[:2] for row in TABLE if row[1]])
def test_an_action_needs_its_facility(play, job, facility):
    with illegal("P8"):
        play(start=START | {"energy_tiles": [facility]}, crew=plans([Job(*job)]))


def test_actions_are_resolved_in_the_order_of_the_table(play):
    # Each step draws a card that counts only if every earlier step has counted.
    def counting(number):
        return {"pawns": 0, "effects": {"draw": f"step_{number}"}}

    types = ["reflect", "unwind", "heal", "manage", "explore", "gather", "research", "build"]
    actions = [{"name": "Untyped", **counting(0)}] + [
        {"name": f"As {each}", "type": each, **counting(number)}
        for number, each in enumerate([*types, "restart"], 2)
    ]
    decks = {f"step_{n}": [card(seeds=1) | {"at_least": {"seeds": n}}] for n in range(11)}
    events = [{"name": "Leak", "sol": 1, "response": counting(1)}]
    jobs = [Job("respond", "Leak"), *(Job(action["name"]) for action in reversed(actions))]
    end = play(actions=actions, events=events, decks=decks, rules=dice(True), crew=plans(jobs)).end
    assert end.seeds == 11


def test_an_action_can_be_taken_again_in_the_same_sol(play):
    crew = plans([Job("heal", leader=1)] * 2)
    assert play(start={"wounds": [3]}, crew=crew).end.wounds == [1, 0, 0, 0]


@pytest.mark.parametrize(
    ("start", "jobs"),
    [
        ({}, [Job("build", "oxygenator_1")]),
        ({}, [Job("build", "solar_panel_1")] * 2),
        ({}, [Job("build", "greenhouses")] * 2),
        (
            {"oxygenator_1": 3, "energy_tiles": ["oxygenator_1"], "extra_oxygen": 4},
            [Job("build", "oxygenator_1")],
        ),
        ({"explored": 14}, [Job("explore")] * 2),
        ({"map_samples": 1}, [Job("gather")] * 2),
    ],
)
def test_an_action_needs_something_left_to_do(play, start, jobs):
    with illegal("nothing left"):
        play(start=start | {"spare_parts": 2}, crew=plans(jobs))


@pytest.mark.parametrize(
    ("rules", "explored", "price"),
    [
        ({}, 2, 1),
        ({}, 3, 2),
        ({}, 7, 2),
        ({}, 8, 3),
        ({}, 14, 3),
        ({"ring_sizes": [1, 1, 1]}, 2, 3),
    ],
)
def test_each_ring_adds_a_pawn_to_exploring(play, rules, explored, price):
    def explore(pawns):
        crew = plans([Job("explore", pawns=pawns)])
        return play(start={"explored": explored}, rules=rules | dice(False), crew=crew).end

    assert (explore(price).explored, explore(price + 1).explored) == (explored, explored + 1)
    with illegal("A2"):
        explore(price - 1)


def test_a_second_explore_is_priced_for_the_region_after_the_first(play):
    with illegal("A2"):
        play(start={"explored": 2}, crew=plans([Job("explore", pawns=1)] * 2))


def test_starting_samples_lie_in_the_first_ring_and_new_ones_in_the_last_explored(play):
    end = play(
        start={"explored": 7, "map_samples": 1},
        decks={"region": [card(map_samples=2)]},
        crew=plans([Job("explore", pawns=3), Job("explore", pawns=4)]),
    ).end
    assert (end.explored, end.map_samples_by_ring) == (9, [1, 2, 2])


@pytest.mark.parametrize(
    ("pawns", "left"), [([2], [0, 0, 1]), ([2, 3], [0, 0, 1]), ([2, 4], [0, 0, 0])]
)
def test_gather_takes_the_nearest_sample_at_its_distance(play, pawns, left):
    end = play(
        start={"map_samples": 1},
        events=[on_sol(1, explored=9, map_samples=1)],
        rules=dice(False),
        crew=plans([Job("gather", pawns=each) for each in pawns]),
    ).end
    assert end.map_samples_by_ring == left
