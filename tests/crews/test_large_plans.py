"""Missions that are trivial to win, and as large as the format allows in some one way."""

import pytest

import martians_sim
from martians_sim.games.first_martians.crews import context
from martians_sim.games.first_martians.rules import hub, limits


def goal(name, **keys):
    return {"name": f"Goal {name}", **keys}


def many_wishes_for_one_counter():
    kept = [goal(n, keep=True, at_least={"km": 1 + n % 4}) for n in range(limits.OBJECTIVES - 1)]
    return {
        "sols": 14,
        "counters": {"km": 20},
        "actions": [{"name": "Drive", "effects": {"km": 1}}],
        "objectives": [*kept, goal("far", at_least={"km": 12})],
    }


def longest_chain():
    steps = [f"s{n}" for n in range(limits.COUNTERS)]
    return {
        "sols": len(steps) + 2,
        "counters": dict.fromkeys(steps, 1),
        "actions": [
            {"name": step, "effects": {step: 1}, "at_least": dict.fromkeys(steps[:n][-1:], 1)}
            for n, step in enumerate(steps)
        ],
        "objectives": [goal("end", at_least={steps[-1]: 1})],
    }


def deepest_draws():
    decks = [f"d{n}" for n in range(limits.NESTING - 4)]
    effects = [*({"draw": deck} for deck in decks[1:]), {"z": 1}]
    return {
        "sols": 4,
        "counters": {"z": 3},
        "actions": [{"name": "Search", "effects": {"draw": decks[0]}}],
        "decks": {d: [{"name": d, "effects": e}] for d, e in zip(decks, effects, strict=True)},
        "objectives": [goal("z", at_least={"z": 3})],
    }


def most_conditions():
    held = {f"c{n}": 9 for n in range(limits.COUNTERS - 1)}
    bounds = {"at_least": dict.fromkeys(held, 1), "at_most": held}
    kept = [goal(n, keep=True, **bounds) for n in range(limits.OBJECTIVES - 1)]
    return {
        "sols": 2,
        "counters": held | {"z": 1},
        "start": held,
        "actions": [{"name": "Z", "effects": {"z": 1}}],
        "objectives": [*kept, goal("z", at_least={"z": 1})],
    }


def most_repeated_conditions():
    """Every means to every objective asks for the same dwindling stores."""
    stores = {f"s{n}": 900 for n in range(12)}
    goods = [f"g{n}" for n in range(20)]
    step = {"at_least": dict.fromkeys(stores, 1), "effects": dict.fromkeys(goods, 1), "times": 1}
    wear = {"name": "Wear", "chance": 1, "effects": dict.fromkeys(stores, -1)}
    return {
        "sols": 2,
        "counters": stores | dict.fromkeys(goods, 99),
        "start": stores,
        "events": [wear, *({"name": f"Step {n}", "sol": 2, **step} for n in range(90))],
        "objectives": [goal(good, at_least={good: 90}) for good in goods],
    }


def only_the_last_means_works():
    shut = {"at_least": {"never": 1}, "effects": {"z": 1}}
    return {
        "sols": 3,
        "counters": {"z": 1, "never": 1, "key": 1},
        "actions": [
            *({"name": f"Shut {n}", **shut} for n in range(limits.MISSION_ACTIONS - 1)),
            {"name": "Turn the key", "effects": {"key": 1}},
        ],
        "events": [
            *({"name": f"Shut {n}", **shut} for n in range(limits.EVENTS - 1)),
            {"name": "Open", "at_least": {"key": 1}, "effects": {"z": 1}},
        ],
        "objectives": [goal("z", at_least={"z": 1})],
    }


def rarest_card():
    """Drawn without replacement, so 20 sols of 8 draws are sure to find it."""
    return {
        "sols": 20,
        "astronauts": 4,
        "rules": {"fight_at": 200},
        "counters": {"z": 1},
        "actions": [{"name": "Sift", "per_sol": 8, "effects": {"draw": "sand"}}],
        "decks": {"sand": [{"name": "Grit", "copies": 119}, {"name": "Z", "effects": {"z": 1}}]},
        "objectives": [goal("z", at_least={"z": 1})],
    }


def goods_made_from_each_other():
    return {
        "sols": 12,
        "counters": {"a": 99, "b": 99},
        "start": {"a": 1},
        "actions": [
            {"name": "Sow", "cost": {"a": 1}, "per_sol": 4, "effects": {"b": 2}},
            {"name": "Reap", "cost": {"b": 1}, "per_sol": 4, "effects": {"a": 2}},
        ],
        "objectives": [goal("b", at_least={"b": 6})],
    }


def most_jobs_to_choose_from():
    idle = {"effects": {"tokens": 1}}
    broken = [f"{name}.{kind}" for name in hub.FACILITIES[6:12] for kind in hub.PART_KINDS[:2]]
    return {
        "sols": 1,
        "counters": {"z": 1},
        "start": {"broken": broken},
        "actions": [
            *({"name": f"Idle {n}", **idle} for n in range(limits.MISSION_ACTIONS - 1)),
            {"name": "Z", "effects": {"z": 1}},
        ],
        "objectives": [goal("z", at_least={"z": 1})],
    }


@pytest.mark.parametrize(
    "mission",
    [
        *(many_wishes_for_one_counter, longest_chain, deepest_draws, most_conditions),
        *(only_the_last_means_works, rarest_card, goods_made_from_each_other),
        *(most_jobs_to_choose_from, most_repeated_conditions),
    ],
)
def test_standard_wins_it(write, mission):
    assert martians_sim.simulate(write(mission()), 10, seed=1).win_rate.value == 1


def test_a_table_of_gains_that_is_too_small_is_said_so(write, monkeypatch, caplog):
    monkeypatch.setattr(context, "GAINS", 70)
    martians_sim.simulate("dust-season", 1, seed=1)
    assert "weigh only the" in caplog.text
