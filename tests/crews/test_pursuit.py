"""The crews pursue missions that they know only as data. Each of these has a sure way to win."""

import pytest

import martians_sim

CHAIN = """
    sols = 6
    counters = { ore = 9, ingot = 9, forge = 1, blade = 1 }
    actions = [
        { name = "Doodle", effects = { morale = 1 }, per_sol = 8 },
        { name = "Dig", effects = { ore = 1 }, per_sol = 4 },
        { name = "Kindle", pawns = 3, at_least = { explored = 1 }, effects = { forge = 1 } },
        { name = "Smelt", at_least = { forge = 1 }, cost = { ore = 2 }, effects = { ingot = 1 }, per_sol = 2 },
        { name = "Hammer", pawns = 4, cost = { ingot = 2 }, effects = { blade = 1 } },
    ]
    objectives = [{ name = "Armed", at_least = { blade = 1 } }]
"""
STAGES = """
    sols = 4
    counters = { stage = 3 }
    actions = [
        { name = "Third", pawns = 5, at_least = { stage = 2 }, effects = { stage = 1 } },
        { name = "First", pawns = 5, at_most = { stage = 0 }, effects = { stage = 1 } },
        { name = "Second", pawns = 5, at_least = { stage = 1 }, at_most = { stage = 1 }, effects = { stage = 1 } },
    ]
    objectives = [{ name = "Done", at_least = { stage = 3 } }]
"""
ONLY_DRAWS = """
    sols = 4
    counters = { relic = 1 }
    actions = [{ name = "Sift", per_sol = 4, effects = { draw = "sand" } }]
    decks.sand = [{ name = "Grit", copies = 11 }, { name = "Relic", effects = { relic = 1 } }]
    objectives = [{ name = "Found", at_least = { relic = 1 } }]
"""
DEADLINE = """
    sols = 9
    counters = { slow = 9, urgent = 9 }
    actions = [
        { name = "Slow", per_sol = 8, effects = { slow = 1 } },
        { name = "Urgent", pawns = 3, per_sol = 2, effects = { urgent = 1 } },
    ]
    objectives = [
        { name = "Some day", at_least = { slow = 9 } },
        { name = "At once", at_least = { urgent = 4 }, by_sol = 2 },
    ]
"""
LOSING_COUNTER = """
    sols = 8
    counters = { heat = 9 }
    events = [{ name = "Reactor", chance = 1, effects = { heat = 3 } }]
    actions = [{ name = "Vent", pawns = 2, per_sol = 2, effects = { heat = -1 } }]
    losses = [{ name = "Meltdown", at_least = { heat = 9 } }]
"""
EARLY_CROP = """
    sols = 8
    astronauts = 2
    start = { seeds = 2, greenhouses = 3, spare_parts = 1 }
    objectives = [{ name = "Harvest", at_least = { plants = 4 } }]
"""
SKILL = """
    sols = 3
    counters = { skill = 1 }
    actions = [{ name = "Study", seat = 3, cost = { tokens = 6 }, effects = { skill = 1 } }]
    objectives = [{ name = "Learnt", at_least = { skill = 1 } }]
"""
SWITCH = """
    sols = 6
    counters = { valve = 1, water = 9 }
    events = [{ name = "Flow", at_least = { valve = 1 }, effects = { water = 1 } }]
    actions = [{ name = "Open", pawns = 4, effects = { valve = 1 } }]
    objectives = [{ name = "Full", at_least = { water = 4 } }]
"""
REWARD = """
    sols = 4
    counters = { key = 1 }
    objectives = [
        { name = "Scout", optional = true, at_least = { explored = 2 }, effects = { key = 1 } },
        { name = "Unlock", at_least = { key = 1 } },
    ]
"""
MEND_THE_BASE = """
    sols = 5
    threshold = 0
    start = { broken = ["lab.cpu", "farm.cpu"], energy_tiles = ["lab"], solar_panel_1 = 4, spare_parts = 3 }
    objectives = [{ name = "Lights on", at_most = { shutdown_tiles = 0 }, working = "lab.cpu" }]
"""
STOCKPILE = """
    sols = 6
    start = { spare_parts = 2 }
    objectives = [{ name = "Charged", at_least = { energy = 5 } }]
"""
BURIED_CARD = """
    sols = 5
    counters = { map = 1, ice = 1 }
    actions = [
        { name = "Chart", pawns = 3, effects = { map = 1 } },
        { name = "Drill", per_sol = 2, effects = { draw = "cores" } },
    ]
    decks.cores = [{ name = "Rock", copies = 3 }, { name = "Ice", at_least = { map = 1 }, effects = { ice = 1 } }]
    objectives = [{ name = "Water", at_least = { ice = 1 } }]
"""
MAKE_ROOM = """
    sols = 8
    counters = { heat = 6, signal = 4 }
    actions = [
        { name = "Transmit", per_sol = 4, effects = { signal = 1, heat = 3 } },
        { name = "Vent", per_sol = 2, pawns = 2, effects = { heat = -2 } },
    ]
    objectives = [{ name = "Send", at_least = { signal = 4 } }]
    losses = [{ name = "Meltdown", at_least = { heat = 6 } }]
"""
OPENED_BY_A_RESPONSE = """
    sols = 4
    counters = { code = 1, door = 1 }
    events = [{ name = "Signal", sol = 2, response = { pawns = 2, effects = { code = 1 } } }]
    actions = [{ name = "Open", at_least = { code = 1 }, effects = { door = 1 } }]
    objectives = [{ name = "In", at_least = { door = 1 } }]
"""
OUT_AND_BACK = """
    sols = 8
    counters = { away = 3, loot = 1 }
    actions = [
        { name = "Drive out", effects = { away = 1 } },
        { name = "Load", at_least = { away = 3 }, effects = { loot = 1 } },
        { name = "Drive back", effects = { away = -1 } },
    ]
    objectives = [{ name = "Home", at_least = { loot = 1 }, at_most = { away = 0 } }]
"""
TWO_TRIPS = """
    sols = 10
    counters = { away = 1, aboard = 2, home = 4 }
    actions = [
        { name = "Drive out", effects = { away = 1 } },
        { name = "Load", per_sol = 2, at_least = { away = 1 }, effects = { aboard = 1 } },
        { name = "Drive back", effects = { away = -1 } },
        { name = "Unload", per_sol = 2, at_most = { away = 0 }, cost = { aboard = 1 }, effects = { home = 1 } },
    ]
    objectives = [{ name = "Home", at_least = { home = 4 } }]
"""
TWO_WAYS = """
    sols = 5
    counters = { saved = 1, vein = 1, serum = 9, fuel = 20 }
    actions = [
        { name = "Prospect", pawns = 4, per_sol = 2, effects = { draw = "hills" } },
        { name = "Brew", pawns = 2, per_sol = 4, at_least = { vein = 1 }, effects = { serum = 1 } },
        { name = "Refine", pawns = 4, per_sol = 2, effects = { fuel = 1 } },
    ]
    decks.hills = [{ name = "Rock", copies = 39 }, { name = "Vein", effects = { vein = 1 } }]
    objectives = [
        { name = "Cure", optional = true, at_least = { serum = 3 }, effects = { saved = 1 } },
        { name = "Flee", optional = true, at_least = { fuel = 9 }, effects = { saved = 1 } },
        { name = "Either", at_least = { saved = 1 } },
    ]
"""
CHEAP_WAY_IS_TOO_SLOW = """
    sols = 4
    counters = { saved = 1, slow = 9, dear = 9 }
    actions = [
        { name = "Slow", effects = { slow = 1 } },
        { name = "Dear", pawns = 4, per_sol = 2, effects = { dear = 1 } },
    ]
    objectives = [
        { name = "One", optional = true, at_least = { slow = 5 }, effects = { saved = 1 } },
        { name = "Other", optional = true, at_least = { dear = 8 }, effects = { saved = 1 } },
        { name = "Either", at_least = { saved = 1 } },
    ]
"""
CANNOT_BE_MADE_AGAIN = """
    sols = 6
    start = { kits = 3, wounds = [6, 6, 6, 6] }
    counters = { kits = 3, beacons = 3 }
    actions = [
        { name = "Splint", per_sol = 3, cost = { kits = 1 }, effects = { wound = -2 } },
        { name = "Raise", at_least = { sol = 4 }, cost = { kits = 1 }, effects = { beacons = 1 } },
    ]
    objectives = [{ name = "Lit", at_least = { beacons = 3 } }]
"""
SUPPLY_EVERY_SOL = """
    sols = 9
    start = { water = 3 }
    counters = { ice = 2, slush = 2, water = 3 }
    events = [{ name = "Thirst", chance = 1, effects = { water = -1 } }]
    actions = [
        { name = "Dig", pawns = 2, per_sol = 2, effects = { ice = 1 } },
        { name = "Melt", pawns = 2, cost = { ice = 1 }, effects = { slush = 1 } },
        { name = "Filter", pawns = 2, cost = { slush = 1 }, effects = { water = 1 } },
    ]
    losses = [{ name = "Dry", at_most = { water = 0 } }]
"""
INVESTMENT = """
    sols = 6
    counters = { rig = 1, ore = 30 }
    events = [{ name = "The rig runs", at_least = { rig = 1 }, effects = { ore = 2 } }]
    actions = [
        { name = "Dig", effects = { ore = 1 } },
        { name = "Build a rig", pawns = 7, effects = { rig = 1 } },
    ]
    objectives = [{ name = "Quota", at_least = { ore = 15 } }]
"""
CURSED_BY_A_CARD = """
    sols = 6
    counters = { done = 4, curse = 1 }
    actions = [
        { name = "Toil", pawns = 3, effects = { done = 1 } },
        { name = "Bargain", effects = { done = 1, curse = 1 } },
    ]
    decks.event = [{ name = "Calm" }, { name = "The price", at_least = { curse = 1 }, effects = { wound_all = 10 } }]
    objectives = [{ name = "Done", at_least = { done = 4, sol = 6 } }]
"""
MISSIONS = {name: text for name, text in vars().items() if name.isupper()}


def win_rate(path, crew):
    return martians_sim.simulate(path, 8 if crew == "expert" else 200, seed=1, crew=crew).win_rate


@pytest.mark.parametrize("name", MISSIONS)
def test_the_skilled_crews_find_the_way(write, name):
    path = write(MISSIONS[name])
    assert win_rate(path, "idle").value == 0
    assert win_rate(path, "standard").value >= 0.95
    assert win_rate(path, "veteran").value >= 0.95
    assert win_rate(path, "expert").value == 1


@pytest.mark.parametrize(
    "name", ["CHAIN", "STAGES", "ONLY_DRAWS", "EARLY_CROP", "SWITCH", "MAKE_ROOM", "OUT_AND_BACK"]
)
def test_a_novice_pursues_the_mission_too(write, name):
    path = write(MISSIONS[name])
    assert win_rate(path, "novice").low > win_rate(path, "random").high


def test_names_mean_nothing_to_a_crew(write):
    renamed = CHAIN.replace("ingot", "aaa").replace(" ore", " zzz").replace("Armed", "Famine")
    first, second = (martians_sim.simulate(write(t), 50, seed=1).games for t in (CHAIN, renamed))
    assert first["last_sol"].tolist() == second["last_sol"].tolist()


def test_whoever_an_event_will_strike_is_healed_first(write):
    path = write("""
        sols = 2
        start.wounds = [8, 8, 8, 8]
        edit.actions.heal.per_sol = 1
        events = [{ name = "Fall", sol = 2, seat = 3, effects = { wound = 2 } }]
    """)
    assert win_rate(path, "standard").value == 1
