"""Scenarios for the tests of reports and sheets: an ordinary mission, and the extremes."""

AWKWARD = ["$5 or $10", "_hidden", "<b>", "=1+1", "Żółć", r"$\frac{$ & 100%s {0}"]

# Chance alone moves this mission on, so it ends in every way even with the idle crew.
MISSION = {
    "name": "Relay Mast",
    "text": "Raise the mast before the cellar floods.",
    "sols": 12,
    "threshold": 0,
    "target": [0.2, 0.4],
    "counters": {"mast": 3, "flood": 5},
    "start": {"food": 2, "plants": 3, "wounds": [3, 0, 1], "seedlings": [2], "flood": 1},
    "rules": {"wounds_to_die": 9, "wilt_per_part": True, "dice": {"build": [3, 4, 3]}},
    "edit": {"actions": {"heal": {"effects": {"wound": -2}}, "manage": {"drop": True}}},
    "actions": [
        {
            "name": "Raise a section",
            "type": "build",
            "pawns": 2,
            "outdoors": True,
            "seat": 2,
            "times": 3,
            "at_least": {"explored": 1},
            "cost": {"spare_parts": 1},
            "effects": {"mast": 1},
        }
    ],
    "events": [
        {"name": "Calm", "chance": 0.3, "effects": {"mast": 1}},
        {"name": "Seepage", "chance": 0.25, "at_most": {"mast": 2}, "effects": {"flood": 1}},
        {"name": "Dust", "chance": 0.1, "lasts": 2, "effects": {"solar_panel_1": -2}},
        {"name": "Clog", "sol": 3, "chance": 0.2, "effects": {"break": "farm.oxygen_filter"}},
    ],
    "objectives": [
        {"name": "Lay the footing", "at_least": {"mast": 1}, "by_sol": 6},
        {"name": "Call Earth", "at_least": {"mast": 3}},
        {"name": "Stay dry", "at_most": {"flood": 1}, "optional": True, "keep": True},
    ],
    "losses": [{"name": "Flooded", "at_least": {"flood": 5}}],
    "decks": {
        "event": [
            {"name": "Quiet sol", "copies": 6},
            {
                "name": "Hissing seal",
                "text": "Somewhere, air is leaving.",
                "later": {"stress": 4},
                "response": {"pawns": 2, "cost": {"oxygen": 1}, "effects": {"morale": 1}},
            },
        ],
        "adventure": [
            {"name": "Soft sand", "choices": [{"cost": {"energy": 1}}, {"effects": {"wound": 1}}]}
        ],
        "energy_tiles": [
            {"name": "Burnt relay", "effects": {"stress": 1}, "cost": {"spare_parts": 1}}
        ],
    },
}


def long_name(number):
    """200 characters. The odd ones have nowhere to break."""
    return f"{number} ".join(["", "", "W" * 200 if number % 2 else "a long name " * 20])[:199] + "!"


def ended_by_chance(sols, chance, **keys):
    return {
        "name": f"{sols} sols",
        "sols": sols,
        "rules": {"fight_at": 200, "wounds_to_die": 200, "reserve_max": 200},
        "events": [
            {"name": "Meteor", "chance": chance, "effects": {"wound": 200}},
            {"name": "Dust", "chance": 0.01, "lasts": 2, "effects": {"solar_panel_1": -1}},
            {"name": "Rest", "chance": 1, "effects": {"stress": -3, "morale": 1}},
        ],
        **keys,
    }


CROWDED = {
    "name": long_name(0),
    "text": "A very long story. " * 300,
    "sols": 8,
    "target": [0.5, 0.5],
    "counters": {f"c{n}": 2 for n in range(32)},
    "events": [{"name": long_name(n), "chance": 0.12, "effects": {f"c{n}": 1}} for n in range(32)],
    "objectives": [{"name": long_name(n), "at_least": {f"c{n}": 1}} for n in range(32)],
    "losses": [{"name": long_name(n), "at_least": {f"c{n}": 2, "sol": 5}} for n in range(8)],
    "actions": [{"name": long_name(n), "effects": {"c0": 1}} for n in range(60)],
}


def named(names):
    """A scenario in which each name is a way to lose, an objective and an unused card."""
    return {
        "name": " ".join(names),
        "sols": 3,
        "counters": {f"c{n}": 1 for n in range(len(names))},
        "events": [
            {"name": name, "chance": 0.1, "effects": {f"c{n}": 1}} for n, name in enumerate(names)
        ],
        "objectives": [{"name": name, "optional": True, "at_least": {"food": 1}} for name in names],
        "losses": [{"name": name, "at_least": {f"c{n}": 1}} for n, name in enumerate(names)],
        "decks": {"adventure": [{"name": name, "text": name} for name in names]},
    }
