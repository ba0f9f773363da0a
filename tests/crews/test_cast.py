"""The planning crews make sense of facilities, skills, personal counters and routes."""

import pytest

import martians_sim
from tests.rules.shorthand import NO_FIGHTS

pytestmark = pytest.mark.parametrize("crew", ["novice", "standard"])
ROLE = {"roles": [{"name": "Fixer"}]}


@pytest.fixture
def wins(write, crew):
    def share(**keys):
        path = write({"rules": NO_FIGHTS} | keys)
        return martians_sim.simulate(path, 600, seed=1, crew=crew).win_rate.value

    return share


def test_it_raises_the_room_that_an_action_needs_and_then_mends_it(wins):
    assert (
        wins(
            sols=4,
            counters={"parts": 1},
            facilities=[{"name": "Shed", "standing": False, "parts": ["cpu"]}],
            start={"broken": ["shed.cpu"], "spare_parts": 1},
            actions=[
                {"name": "Raise", "effects": {"raise": "shed"}},
                {"name": "Turn", "facility": "shed", "effects": {"parts": 1}},
            ],
            objectives=[{"name": "Done", "repaired": "shed", "at_least": {"parts": 1}}],
        )
        == 1
    )


def test_it_sows_in_the_farm_that_is_asked_for(wins):
    assert (
        wins(
            sols=7,
            facilities=[{"name": "Annex", "like": "farm", "needs": []}],
            start={"seeds": 1, "greenhouses": 5},
            objectives=[{"name": "Crop", "at_least": {"annex": {"plants": 1}}}],
        )
        == 1
    )


def test_it_treats_those_who_are_ill(wins):
    assert (
        wins(
            sols=1,
            counters={"fever": {"max": 3, "each": True}},
            start={"fever": [0, 2, 0, 1]},
            actions=[{"name": "Treat", "per_sol": 3, "effects": {"fever": -1}}],
            objectives=[{"name": "Well", "seat": "each", "at_most": {"fever": 0}}],
        )
        == 1
    )


def test_it_rolls_a_failure_again(wins):
    """All eight pawns only meet the price. Build succeeds on 4 faces, so twice gives 8 in 9."""
    rate = wins(
        sols=1,
        counters={"done": 1},
        start={"tokens": [2]},
        skills=[{"name": "Again", "role": "Fixer", "cost": {"tokens": 2}, "reroll": "build"}],
        actions=[{"name": "Weld", "type": "build", "pawns": 8, "effects": {"done": 1}}],
        objectives=[{"name": "Done", "at_least": {"done": 1}}],
        **ROLE,
    )
    assert rate == pytest.approx(8 / 9, abs=0.04)


@pytest.mark.parametrize("does", [{"pawn": "build"}, {"effects": {"done": 1}}])
def test_it_uses_a_skill_that_makes_sure(wins, does):
    assert (
        wins(
            sols=1,
            counters={"done": 1},
            start={"tokens": [3]},
            skills=[{"name": "Knack", "role": "Fixer", "cost": {"tokens": 3}} | does],
            actions=[{"name": "Weld", "type": "build", "pawns": 8, "effects": {"done": 1}}],
            objectives=[{"name": "Done", "at_least": {"done": 1}}],
            **ROLE,
        )
        == 1
    )


def test_it_passes_over_a_short_route_that_cannot_be_done_in_time(wins):
    assert (
        wins(
            sols=3,
            counters={"near": 3, "far": 3},
            actions=[
                {"name": "Near", "effects": {"near": 1}},
                {"name": "Far", "pawns": 4, "effects": {"far": 1}},
            ],
            objectives=[
                {"name": "A", "route": "Near", "by_sol": 2, "at_least": {"near": 3}},
                {"name": "B", "route": "Far", "at_least": {"far": 3}},
            ],
        )
        == 1
    )
