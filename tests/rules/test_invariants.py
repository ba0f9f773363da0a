"""What holds in every game of every scenario."""

from itertools import pairwise

from hypothesis import given, settings

import martians_sim
from tests.plain_model import DEFAULT_RULES, PRODUCERS, TRACKS, USERS
from tests.strategies import missions, starts


def assert_within_bounds(scenario, state):
    """H2 to H7, P1, P5 and P14, for a sol that ended with everyone alive."""
    rules = DEFAULT_RULES | scenario["rules"]
    bounds = {
        **dict.fromkeys(["oxygen", "energy", "food"], (0, rules["reserve_max"])),
        **dict.fromkeys(PRODUCERS["oxygen"], (1, 4)),
        **dict.fromkeys(PRODUCERS["energy"], (1, rules["solar_max"])),
        **dict.fromkeys(TRACKS, (0, 4)),
        **{name: (0, most) for name, most in scenario["counters"].items()},
        "stress": (0, rules["fight_at"] - 1),
        "morale": (-2, 3),
        "explored": (0, sum(rules["ring_sizes"])),
        "greenhouses": (state["plants"] + len(state["seedlings"]), 5),
    }
    assert {name for name, (low, high) in bounds.items() if not low <= state[name] <= high} == set()
    assert all(0 <= wounds < rules["wounds_to_die"] for wounds in state["wounds"])
    stocks = [state[name] for name in ["plants", "seeds", "spare_parts", "samples"]]
    assert min(*stocks, *state["tokens_by_seat"], *state["map_samples_by_ring"]) >= 0
    for resource, users in USERS.items():
        assert set(state[f"{resource}_tiles"]) <= set(users)


def sols_survived(told):
    return told["sols"][:-1] if told["outcome"] == "dead" else told["sols"]


@settings(max_examples=30)
@given(missions())
def test_quantities_keep_their_bounds_and_an_idle_crews_tiles_stay(write, mission):
    loaded = martians_sim.load_scenario(write(mission))
    for game in (1, 2):
        told = martians_sim.replay(loaded, 0, game, crew="idle").to_json()
        for state in sols_survived(told):
            assert_within_bounds(mission, state)
        for before, after in pairwise(told["sols"]):
            for tiles in ["oxygen_tiles", "energy_tiles"]:
                assert set(before[tiles]) <= set(after[tiles])
        fatal = (DEFAULT_RULES | mission["rules"])["wounds_to_die"]
        assert (told["outcome"] == "dead") == (fatal in told["sols"][-1]["wounds"])


@settings(max_examples=30)
@given(starts())
def test_p3_to_p5_tiles_are_placed_until_demand_equals_output_and_no_further(write, start):
    # With nothing to happen, one sol's tiles follow from the set-up alone.
    path = write({"sols": 1, "start": start | {"morale": 0}})
    end = martians_sim.replay(path, 0, 1, crew="idle").to_json()["sols"][0]
    for resource, users in USERS.items():
        output = sum(
            end[facility] - (f"{facility}.hardware" in start["broken"])
            for facility in PRODUCERS[resource]
            if facility not in start.get("energy_tiles", [])
        )
        demand = len(users) - len(start.get(f"{resource}_tiles", []))
        assert len(users) - len(end[f"{resource}_tiles"]) == min(demand, output)
