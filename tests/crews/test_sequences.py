"""Missions without chance that only the right sequence wins. Each has no sol to spare."""

import itertools
import json
import random

import pytest

import martians_sim
from benchmarks.crews import FOLDER
from martians_sim.games.first_martians.crews import solver
from tests.rules.shorthand import NO_FIGHTS


def fewest_steps(start, is_won, following):
    """Breadth first, and independent of the crews."""
    seen, layer, steps = {start}, {start}, 0
    while not any(map(is_won, layer)):
        layer = {each for state in layer for each in following(state)} - seen
        assert layer
        seen, steps = seen | layer, steps + 1
    return steps


def puzzle(sols, counters, start, actions, goal, **keys):
    named = [{"name": f"Step {n}", **action} for n, action in enumerate(actions)]
    return {
        "sols": sols,
        "rules": NO_FIGHTS,
        "counters": counters,
        "start": start,
        "actions": named,
        "objectives": [{"name": "Solved", **goal}],
        **keys,
    }


def maze(seed, rooms=20, finds=4):
    dice = random.Random(seed)
    doors = {(dice.randrange(max(0, room - 3), room), room) for room in range(1, rooms)}
    doors |= {tuple(sorted(dice.sample(range(rooms), 2))) for _ in range(4)}
    doors = sorted({*doors, *((b, a) for a, b in doors)})
    hidden = dice.sample(range(1, rooms), finds)

    def following(state):
        room, found = state
        yield from ((b, found) for a, b in doors if a == room)
        yield room, found | ({room} & {*hidden})

    sols = fewest_steps((0, frozenset()), lambda state: state == (0, {*hidden}), following)
    actions = [{"cost": {f"r{a}": 1}, "effects": {f"r{b}": 1}} for a, b in doors]
    actions += [{"cost": {f"r{n}": 1}, "effects": {f"r{n}": 1, f"f{n}": 1}} for n in hidden]
    goal = {"r0": 1} | {f"f{n}": 1 for n in hidden}
    counters = {f"r{n}": 1 for n in range(rooms)} | goal
    return puzzle(sols, counters, {"r0": 1}, actions, {"at_least": goal})


def towers_of_hanoi(discs=4):
    actions = [
        {
            "pawns": 5,
            "cost": {f"d{disc}p{a}": 1},
            "at_most": {f"d{less}p{peg}": 0 for less in range(disc) for peg in (a, b)},
            "effects": {f"d{disc}p{b}": 1},
        }
        for disc in range(discs)
        for a, b in itertools.permutations(range(3), 2)
    ]
    counters = {f"d{disc}p{peg}": 1 for disc in range(discs) for peg in range(3)}
    start, goal = ({f"d{disc}p{peg}": 1 for disc in range(discs)} for peg in (0, 2))
    return puzzle(2**discs - 1, counters, start, actions, {"at_least": goal})


def exact_level():
    """From 0 to exactly 11, in steps of +7 and -4 below a ceiling of 13."""
    steps = [
        {"pawns": 5, "at_most": {"tank": 6}, "effects": {"tank": 7}},
        {"pawns": 5, "at_least": {"tank": 4}, "effects": {"tank": -4}},
    ]
    sols = fewest_steps(
        0, lambda level: level == 11, lambda n: [m for m in (n + 7, n - 4) if 0 <= m <= 13]
    )
    return puzzle(
        sols, {"tank": 13}, {}, steps, {"at_least": {"tank": 11}, "at_most": {"tank": 11}}
    )


def tight_packing():
    """24 pawns of work, which fits three sols only as 5 + 3, 6 + 2 and 4 + 4."""
    sizes = (2, 3, 4, 4, 5, 6)
    actions = [{"pawns": size, "times": 1, "effects": {f"j{n}": 1}} for n, size in enumerate(sizes)]
    done = {f"j{n}": 1 for n in range(len(sizes))}
    return puzzle(3, done, {}, actions, {"at_least": done})


def one_key_for_two_doors():
    """The near door takes the only key, and the far one gives it back."""
    actions = [
        {"cost": {"key": 1}, "effects": {"near": 1}},
        {"pawns": 4, "effects": {"walked": 1}},
        {
            "pawns": 4,
            "at_least": {"walked": 2},
            "cost": {"key": 1},
            "effects": {"far": 1, "key": 1},
        },
    ]
    counters = {"key": 1, "near": 1, "far": 1, "walked": 2}
    return puzzle(4, counters, {"key": 1}, actions, {"at_least": {"near": 1, "far": 1}})


def tide():
    """The causeway is dry only in sol 3, and whoever is on it in sol 4 is lost."""
    actions = [
        {"at_least": {"sol": 3}, "cost": {"shore": 1}, "effects": {"isle": 1}},
        {"cost": {"shore": 1}, "effects": {"causeway": 1}},
        {"cost": {"causeway": 1}, "effects": {"shore": 1, "shells": 1}},
    ]
    counters = dict.fromkeys(("shore", "isle", "causeway", "shells"), 1)
    goal = {"at_least": {"isle": 1, "shells": 1}}
    return puzzle(3, counters, {"shore": 1}, actions, goal)


def wins(path, crew="standard", games=20):
    return martians_sim.simulate(path, games, seed=1, crew=crew).win_rate.value


@pytest.mark.parametrize("name", ["maze-1", "maze-2", "maze-3"])
@pytest.mark.parametrize("crew", ["standard", "veteran", "expert"])
def test_the_frozen_mazes_are_won(name, crew):
    assert wins(FOLDER / f"{name}.toml", crew, 4) == 1


@pytest.mark.parametrize("seed", range(6))
def test_a_maze_is_won_by_its_shortest_tour_and_no_sooner(write, seed):
    keys = maze(seed)
    assert wins(write(keys)) == 1
    too_short = martians_sim.simulate(write(keys | {"sols": keys["sols"] - 1}), 4, seed=1)
    assert (too_short.win_rate.value, too_short.to_json()["search_gave_up"]) == (0, False)


@pytest.mark.parametrize(
    "mission", [towers_of_hanoi, exact_level, tight_packing, one_key_for_two_doors, tide]
)
def test_other_puzzles_are_won(write, mission):
    assert wins(write(mission())) == 1


def test_it_finds_its_way_again_after_a_setback(write):
    keys = maze(0, rooms=8, finds=2)
    back = {f"r{room}": -1 for room in range(1, 8)} | {"r0": 1}
    slip = {"name": "Slip", "chance": 0.5, "at_most": {"sol": 3}, "effects": back}
    assert wins(write(keys | {"sols": keys["sols"] + 2, "events": [slip]}), games=200) == 1


def test_a_playbook_that_bars_a_step_gets_the_way_round(write):
    ring = [{"cost": {f"r{n}": 1}, "effects": {f"r{(n + 1) % 4}": 1}} for n in range(4)]
    cut = {"cost": {"r0": 1}, "effects": {"r3": 1}}
    counters = {f"r{n}": 1 for n in range(4)}
    path = write(puzzle(5, counters, {"r0": 1}, [*ring, cut], {"at_least": {"r3": 1}}))
    for crew, sols in (("standard", 1), (write('actions."Step 4".never = true'), 3)):
        told = martians_sim.replay(path, 1, 1, crew=crew)
        assert (told.outcome, told.last_sol) == ("won", sols)


def test_a_python_crew_gets_the_same_advice(write):
    class Asks(martians_sim.Crew):
        def plan(self, hub):
            return hub.advice("standard")

    assert wins(write(towers_of_hanoi(3)), Asks, 2) == 1


def test_a_search_that_gives_up_is_said_to(cli, write, monkeypatch, tmp_path):
    monkeypatch.setattr(solver, "LIMITS", (30, 30, 30))
    path = write(towers_of_hanoi() | {"start": {"food": 7, **towers_of_hanoi()["start"]}})
    said = " ".join(cli("run", path, "--quick", "--games", 4, "--out", "saved").stdout.split())
    assert "wins 0%" in said
    assert "may be too low" in said
    assert json.loads((tmp_path / "saved" / "run.json").read_bytes())["search_gave_up"]
    assert "may be too low" not in cli("run", path, "--crew", "novice", "--games", 4).stdout
