"""A mission's own actions and its edits of the built-in ones, key by key, worked by hand."""

import pytest

from martians_sim import Job
from tests.rules.orders import dice, illegal, plans
from tests.rules.shorthand import card, on_sol


@pytest.fixture
def work(play):
    """Play the plans, a sol each, in a mission whose action Raise has these keys."""

    def play_plans(keys, *by_sol, **scenario):
        actions = [card("Raise", mast=1) | keys]
        return play(
            len(by_sol), counters={"mast": 9}, actions=actions, crew=plans(*by_sol), **scenario
        )

    return play_plans


def raising(**details):
    return Job("Raise", **details)


def test_an_action_with_no_type_never_rolls(work):
    assert work({"pawns": 2}, [raising(pawns=2)], rules=dice(False)).end.mast == 1
    with illegal("A2"):
        work({"pawns": 2}, [raising(pawns=1)])


def test_an_action_may_need_no_pawn(work):
    others = [Job("reflect")] * 8
    assert work({"pawns": 0}, [*others, raising(pawns=0)]).end.mast == 1


@pytest.mark.parametrize(("pawns", "mast"), [(2, 0), (3, 1)])
def test_a_type_brings_its_roll_but_neither_its_distance_nor_its_effects(work, pawns, mast):
    keys = {"type": "explore", "pawns": 2}
    end = work(keys, [raising(pawns=pawns)], start={"explored": 9}, rules=dice(False)).end
    assert (end.mast, end.explored) == (mast, 9)


def test_a_type_brings_its_facility(work):
    with illegal("P8"):
        work({"type": "build"}, [raising()], start={"energy_tiles": ["working_bay"]})


def test_a6_and_a7_apply_to_a_missions_action(work):
    start = {"broken": ["med_lab.hardware", "med_lab.oxygen_filter"], "oxygen": 1}
    end = work({"type": "heal"}, [raising()], start=start, rules=dice(False)).end
    assert (end.mast, end.oxygen) == (0, 0)


@pytest.mark.parametrize("keys", [{"type": "build", "outdoors": True}, {"type": "gather"}])
def test_scorpio_helps_outdoors(work, keys):
    assert work(keys, [raising(pawns=1, rover="Scorpio")], rules=dice(False)).end.mast == 1


def test_scorpio_stays_out_of_an_indoor_action(work):
    with illegal("A4"):
        work({"type": "build"}, [raising(rover="Scorpio")])


def test_conditions_are_checked_when_the_pawns_are_placed(work):
    jobs = [Job("explore", pawns=2), raising(pawns=2)]
    assert work({"type": "build", "at_most": {"explored": 0}}, jobs).end.mast == 1
    with illegal("conditions"):
        work({"type": "build", "at_least": {"explored": 1}}, jobs)


@pytest.mark.parametrize(("success", "food"), [(True, 1), (False, 3)])
def test_a_cost_is_spent_on_success_only(work, success, food):
    keys = {"type": "build", "cost": {"food": 2}}
    assert work(keys, [raising(pawns=1)], start={"food": 3}, rules=dice(success)).end.food == food


def test_a_cost_that_is_set_aside_cannot_be_spent_twice(work):
    with illegal("cost"):
        work({"cost": {"food": 2}, "per_sol": 2}, [raising()] * 2, start={"food": 3})


def test_a_cost_that_is_set_aside_is_safe_from_earlier_jobs(work):
    end = work(
        {"type": "build", "cost": {"food": 2}},
        [Job("explore", pawns=2), raising(pawns=2)],
        start={"food": 2},
        decks={"region": [card(food=-2)]},
    ).end
    assert (end.mast, end.food) == (1, 0)


@pytest.mark.parametrize(("cost", "level"), [("solar_panel_1", 5), ("extra_food", 0)])
def test_a_failed_lasting_action_gets_its_cost_back_for_good(work, cost, level):
    keys = {"type": "build", "cost": {cost: 1}, "lasts": 1}
    assert work(keys, [raising(pawns=1)], [], rules=dice(False)).by_sol(cost) == [level, level]


def test_tokens_are_the_leaders_own(work):
    keys, start = {"cost": {"tokens": 2}}, {"tokens": [1, 3]}
    assert work(keys, [raising(leader=2)], start=start).end.tokens_by_seat == [1, 1, 0, 0]
    with illegal("cost"):
        work(keys, [raising(leader=1)], start=start)


@pytest.mark.parametrize(("keys", "most"), [({}, 1), ({"per_sol": 3}, 3)])
def test_per_sol_limits_the_attempts_and_refreshes(work, keys, most):
    assert work(keys, [raising()] * most, [raising()] * most).end.mast == 2 * most
    with illegal("per_sol"):
        work(keys, [raising()] * (most + 1))


def test_times_limits_the_successes(work):
    keys, fail, succeed = {"type": "build", "times": 1}, [raising(pawns=1)], [raising(pawns=2)]
    assert work(keys, fail, succeed, rules=dice(False)).by_sol("mast") == [0, 1]
    with illegal("times"):
        work(keys, succeed, fail)


@pytest.mark.parametrize(("seat", "leader"), [(2, 2), (4, 3)])
def test_seat_names_the_leader_or_the_last(work, seat, leader):
    assert work({"seat": seat}, [raising(leader=leader)], astronauts=3).end.mast == 1
    with illegal("seat"):
        work({"seat": seat}, [raising(leader=1)], astronauts=3)


def test_extra_pawns_are_one_astronauts_for_as_long_as_they_last(play):
    def reflect(sol, leader):
        events = [on_sol(1, extra_pawns=1) | {"seat": 2, "lasts": 1}]
        crew = plans(*[[]] * (sol - 1), [Job("reflect", leader=leader)] * 3)
        return play(2, events=events, crew=crew)

    assert reflect(sol=1, leader=2).end.tokens_by_seat == [0, 6, 0, 0]
    for sol, leader in [(1, 1), (2, 2)]:
        with illegal("A1"):
            reflect(sol, leader)


def test_a_built_in_action_is_edited_by_name(play):
    edit = {"actions": {"heal": {"cost": {"food": 1}, "effects": {"wound": -2}}}}
    end = play(start={"wounds": [3], "food": 1}, edit=edit, crew=plans([Job("heal", leader=1)])).end
    assert (end.wounds[0], end.food) == (1, 0)


def test_a_dropped_action_cannot_be_taken(play):
    with illegal("not an action"):
        play(edit={"actions": {"heal": {"drop": True}}}, crew=plans([Job("heal")]))
