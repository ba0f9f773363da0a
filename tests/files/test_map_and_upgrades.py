"""The map, upgrades and the keys that go with them: as sheets, in layers, and when mistaken."""

import csv
import io
import time
import tomllib
from pathlib import Path

import pytest
from jsonschema import Draft202012Validator

from martians_sim import load_scenario, replay, simulate
from martians_sim.games.first_martians.game import GAME
from martians_sim.games.first_martians.rules import limits
from martians_sim.scenario.json_schema import json_schema
from tests.expedition import expedition
from tests.files.workbooks import workbook

MISSION = """
sols = 6
counters = { clay = 3, core = 1 }
start.spare_parts = 2
map.places = [
    { name = "Crash site", space = "R3-NW", samples = { samples = 1, clay = 2 } },
    { name = "Cache", ring = 2, hidden = true, effects = { seeds = 1 } },
]
decks.ring_1 = [
    { name = "Geysers", copies = 2, pawns = 1, passing = { wound = 1 }, rough = true, samples = 2 },
    { name = "Scarp", cliff = true, samples = { clay = 1 }, effects = { samples = 1 } },
]
events = [
    { name = "Gust", sol = [3, 6], effects = { set = { clay = 0 }, block = "Froggy" } },
    { name = "Lull", sol = 2, any_of = [{ found = "Cache" }, { at_least = { clay = 1 } }] },
]
actions = [
    { name = "Haul", type = "gather", pawns = 3, at = "Crash site", effects = { core = 1 } },
    { name = "Tow", type = "build", rover = "any", not_done = "Haul", on_failure = { wound = 1 } },
]
upgrades = [
    { name = "Autodoc", facility = "med_lab", edit.actions.heal.effects.wound = -2 },
    { name = "Winch", done = "Tow", each_sol = { extra_food = 1 }, edit.actions.Haul.pawns = 1 },
]
"""
SHEETS = {
    "map.places": """name,space,ring,hidden,samples,samples clay,seeds
Crash site,R3-NW,,,1,2,
Cache,,2,yes,,,1""",
    "decks.ring_1": """\
name,copies,pawns,passing wound,rough,cliff,samples,samples clay,effects samples
Geysers,2,1,1,x,,2,,
Scarp,,,,,x,,1,1""",
    "events": """name,sol,set clay,block,any of 1 found,any of 2 at least clay
Gust,"3, 6",0,Froggy,,
Lull,2,,,Cache,1""",
    "actions": """name,type,pawns,at,core,rover,not done,on failure wound
Haul,gather,3,Crash site,1,,,
Tow,build,,,,any,Haul,1""",
    "upgrades": """\
name,facility,done,each sol extra food,edit actions heal wound,edit actions Haul pawns
Autodoc,med_lab,,,-2,
Winch,,Tow,1,,1""",
}


@pytest.mark.parametrize("suffix", ["csv", "xlsx"])
def test_every_list_can_be_a_sheet(load, suffix):
    lines = [line for line in MISSION.splitlines() if not line.endswith(("[", "]", ","))]
    for key, text in SHEETS.items():
        rows = [*csv.reader(io.StringIO(text))]
        Path(f"{key}.{suffix}").write_bytes(workbook(rows) if suffix == "xlsx" else text.encode())
        lines.append(f'{key} = "{key}.{suffix}"')
    assert load("\n".join(lines)).to_dict() == load(MISSION).to_dict()


def test_the_schema_accepts_them_as_lists_and_as_sheets():
    validator = Draft202012Validator(json_schema(GAME))
    validator.validate(tomllib.loads(MISSION))
    validator.validate(
        {"map": {"places": "a.csv"}, "decks": {"ring_2": "b.csv"}, "upgrades": "c.csv"}
    )


@pytest.mark.parametrize(
    ("cell", "sol"), [("3", 3), ("3,0", 3), ("3,6", [3, 6]), ("3;4;5", [3, 4, 5])]
)
def test_a_cell_holds_one_sol_or_several(write, load, cell, sol):
    write(f'name,sol\nGust,"{cell}"', "e.csv")
    assert load('sols = 6\nevents = "e.csv"').spec.events[0].sol == sol


def test_a_child_adds_and_edits(write, load):
    write(MISSION, "parent.toml")
    spec = load("""
        extends = "parent.toml"
        map.distance = [0, 0, 1]
        add.map.places = [{ name = "Mast", space = "r1 s" }]
        add.decks.ring_1 = [{ name = "Flats" }]
        add.upgrades = [{ name = "Lamps", installed = "autodoc" }]
        [edit]
        map.places.Cache.drop = true
        events.Lull.any_of.1 = { found = "Mast" }
        decks.ring_1.Geysers = { samples = { plus = 1 }, passing.morale = -1 }
        upgrades.Autodoc.edit.actions.heal.pawns = 2
    """).spec
    assert [(p.name, p.space) for p in spec.map.places] == [
        ("Crash site", "R3-NW"),
        ("Mast", "R1-S"),
    ]
    geysers, _, flats = spec.decks["ring_1"]
    assert (geysers.samples, geysers.passing.wound, flats.cliff) == ({"samples": 3}, 1, False)
    heal = spec.upgrades[0].edit.actions["heal"]
    assert (heal.pawns, heal.effects.wound, spec.upgrades[2].installed) == (2, -2, ["Autodoc"])


@pytest.mark.parametrize(
    ("key", "value", "read", "expected"),
    [
        ("map.distance.2", 0, "map.distance", [0, 0, 1]),
        ("map.distance.3.plus", 1, "map.distance", [0, 1, 2]),
        ("map.rings.1", 4, "map.rings", [4, 8, 8]),
        (
            "map.places.Crash site.samples.clay",
            3,
            "map.places.0.samples",
            {"samples": 1, "clay": 3},
        ),
        ("map.places.Crash site.space", "R2-N", "map.places.0.space", "R2-N"),
        ("decks.ring_1.Geysers.passing.wound", 2, "decks.ring_1.0.passing.wound", 2),
        ("decks.ring_1.Scarp.pawns.plus", 2, "decks.ring_1.1.pawns", 2),
        ("events.Gust.sol.2", 5, "events.0.sol", [3, 5]),
        ("events.Lull.sol.plus", 1, "events.1.sol", 3),
        ("events.Gust.effects.set.clay", 2, "events.0.effects.set", {"clay": 2}),
        ("start.upgrades", "Winch", "start.upgrades", ["Winch"]),
        ("upgrades.Winch.cost.spare_parts", 2, "upgrades.1.cost", {"spare_parts": 2}),
        (
            "upgrades.Autodoc.edit.actions.Haul.pawns.plus",
            -1,
            "upgrades.0.edit.actions.Haul",
            {"pawns": 2},
        ),
        (
            "upgrades.Winch.edit.actions.heal.effects.wound.plus",
            -1,
            "upgrades.1.edit.actions.heal",
            {"effects": {"wound": -2}},
        ),
    ],
)
def test_an_override_reaches_every_key(load, key, value, read, expected):
    found = load(MISSION, overrides={key: value}).to_dict()
    for step in read.split("."):
        found = found[int(step) if step.isdigit() else step]
    assert found == expected


def test_a_sweep_varies_terrain_and_upgrades(cli, write):
    keys = ["decks.ring_1.Geysers.passing.wound=0,1", "upgrades.Winch.edit.actions.Haul.pawns=1,2"]
    varied = [word for key in keys for word in ("--vary", key)]
    result = cli("sweep", write(MISSION), *varied, "--crew", "random", "--games", 10, "--seed", 1)
    assert result.exit_code == 0, result.stderr


@pytest.mark.parametrize("seed", range(1, 5))
def test_a_saved_scenario_is_the_same_scenario(load, seed):
    scenario = load(expedition(seed))
    for again in (load(scenario.to_toml()), load(scenario.to_dict())):
        assert str(replay(again, 1, 1, crew="random")) == str(replay(scenario, 1, 1, crew="random"))


def test_an_edit_to_a_default_figure_tells_two_scenarios_apart(load):
    plain = load(MISSION, overrides={"upgrades.Winch.edit.actions.Haul.pawns.drop": True})
    assert plain.spec.without_words() != load(MISSION).spec.without_words()
    assert GAME.in_full(plain.spec) != GAME.in_full(load(MISSION).spec)


NEW_WORDS = [
    *["set", "block", "done", "not_done", "found", "installed", "any_of", "upgrades", "map"],
    *["at", "rover", "on_failure", "choices", "passing", "rough", "cliff", "set food", "ring_1"],
]


@pytest.mark.parametrize("name", NEW_WORDS)
def test_a_counter_or_a_deck_keeps_a_name_that_is_now_a_key(write, load, tmp_path, name):
    write(f"name,{name},samples\nFind,2,1", "cards.csv")
    write(f"name,{name}\nDig,1", "actions.csv")
    event = {"name": "Go", "sol": 1, "at_least": {name: 2}, "effects": {name: 1, "draw": name}}
    keys = {"counters": {name: 9}, "start": {name: 1}, "events": [event], "actions": "actions.csv"}
    decks = {name: [{"name": "Next", "effects": {"draw": "ring_2"}}], "ring_2": "cards.csv"}
    raised = {f"start.{name}.plus": 1, f"events.Go.later.{name}.plus": 1}
    scenario = load({"sols": 2, **keys, "decks": decks}, overrides=raised)
    assert scenario.spec.events[0].later.amounts == {name: 1}
    assert scenario.spec.actions[0].effects.amounts == {name: 1}
    replay(scenario, 1, 1, crew="idle", stop_at=2).write(tmp_path / "on.toml")
    for each in (scenario, load(scenario.to_toml()), tmp_path / "on.toml"):
        end = replay(each, 1, 1, crew="idle").to_json()["sols"][-1]
        assert (end[name], end["samples"]) == (2 + 1 + 2, 1)


@pytest.mark.parametrize("name", ["set", "block", "done", "upgrades", "map"])
def test_so_does_a_facility(load, tmp_path, name):
    scenario = load(
        {
            "sols": 2,
            "facilities": [{"name": name.title(), "like": "solar_panel"}],
            "start": {name: 2},
            "events": [{"name": "Polish", "sol": 1, "effects": {name: 1}}],
        }
    )
    replay(scenario, 1, 1, crew="idle", stop_at=2).write(tmp_path / "on.toml")
    assert replay(tmp_path / "on.toml", 1, 1, crew="idle").to_json()["sols"][-1][name] == 3


@pytest.mark.parametrize(
    ("right", "wrong", "words"),
    [
        ('space = "R3-NW"', 'space = "R3-NWW"', 'Did you mean "R3-NW"?'),
        ('at = "Crash site"', 'at = "Crash sight"', 'Did you mean "Crash site"?'),
        ('found = "Cache"', 'found = "Cach"', 'Did you mean "Cache"?'),
        ('done = "Tow"', 'done = "Toww"', 'Did you mean "Tow"?'),
        ('done = "Tow"', 'installed = "Autodok"', 'Did you mean "Autodoc"?'),
        ("actions.Haul.pawns", "actions.Haull.pawns", 'Did you mean "Haul"?'),
        ("actions.Haul.pawns", "actions.Haul.pawn", 'Did you mean "pawns"?'),
        ("actions.Haul.pawns", "actions.Haul.times", "no upgrade can change it"),
        ("actions.Haul.pawns = 1", 'actions.restart.at = "R1-N"', "on its Shutdown tile"),
        ("actions.Haul.pawns = 1", 'actions.gather.at = "R1-N"', "the crew's choice"),
        ('block = "Froggy"', 'block = "Frogy"', 'Did you mean "Froggy"?'),
        ('rover = "any"', 'rover = "Scorpion"', 'Did you mean "Scorpio"?'),
        ("set = { clay", "set = { cley", 'Did you mean "clay"?'),
        ("samples = { clay = 1 }", "samples = { cley = 1 }", 'Did you mean "clay"?'),
        ("samples = 2", "samples = -1", "from 0 to 99"),
        ("cliff = true", "clif = true", 'Did you mean "cliff"?'),
        ("sol = [3, 6]", "sol = [3, 0]", "from 1 to 500"),
        ("ring = 2, ", "", "either a space or a ring"),
        ("ring = 2", 'space = "R2-N"', "needs a ring and no space"),
        ("ring = 2, hidden = true", 'space = "R3-NW"', "only one place"),
        ("ring = 2", "ring = 2, copies = 9", "has only 8 spaces"),
        ("ring = 2", "ring = 1 }, { name = 'Scarp', ring = 1", "also the name of a tile"),
        ('{ found = "Cache" }', "{}", "always hold"),
        ('name = "Autodoc"', 'name = "Haul"', "name of an action"),
        ("core = 1 }\nstart", "core = 1, upgrades = 2 }\nstart", "already taken"),
        ("start.spare_parts = 2", "facilities = [{ name = 'Map' }]", "already taken"),
        ("start.spare_parts = 2", "map.rings = [8, 6, 8]", "4 or 8"),
        ("start.spare_parts = 2", "map.distance = [0, 1]", "each of the 3 rings"),
    ],
)
def test_a_mistake_gets_its_line_and_the_nearest_name(error, right, wrong, words):
    line = MISSION[: MISSION.index(right)].count("\n")
    found = error(MISSION.replace(right, wrong, 1))
    assert found.startswith(f"s.toml:{line}: ")
    assert words in found


@pytest.mark.parametrize(
    "line",
    ["decks.ring_1 = [{ name = 'A', cliff = true }]", "actions = [{ name = 'A', at = 'R1-N' }]"],
)
def test_terrain_needs_a_map(error, line):
    assert "has no map" in error(f"sols = 1\n{line}")


CLIFFS = "decks.ring_1 = [{ name = 'Wall', cliff = true, copies = %d }]"
FAR = "map.places = [{ name = 'A', space = 'R2-N', %s }]"
HAUL = "actions = [{ name = 'Haul', type = 'gather', %s }]"
STUDY = "upgrades = [{ name = 'U', done = 'S' }]\nactions = [{ name = 'S', cost.seeds = 1 }]"


@pytest.mark.parametrize(
    ("lines", "words"),
    [
        ([FAR % "", CLIFFS % 8], "can never be reached: cliffs"),
        ([FAR % "", CLIFFS % 7], None),
        ([FAR % "", "edit.actions.explore.drop = true"], "Explore is out of the game"),
        ([FAR % "", "map.distance = [1, 9, 9]"], "cannot be explored"),
        ([FAR % "", "map.distance = [0, 9, 9]"], None),  # 8 pawns and Froggy
        ([FAR % "pawns = 8, samples = 1"], "cannot be gathered"),
        ([FAR % "pawns = 7, samples = 1"], None),  # 8 pawns and Scorpio
        ([HAUL % "at = 'A', pawns = 9", FAR % ""], "cannot be paid for"),
        ([HAUL % "at = 'A', pawns = 8", FAR % ""], None),
        (
            [
                HAUL % "at = 'A', pawns = 12",
                FAR % "",
                "upgrades = [{ name = 'U', edit.actions.Haul.pawns = 1 }]",
            ],
            None,
        ),
        ([HAUL % "at = 'R2-N'", "map = {}", CLIFFS % 8], "no trail can ever lead"),
        (["decks.ring_3 = [{ name = 'A' }]", "map.rings = [8, 8]"], "never laid"),
        (["decks.region = [{ name = 'A' }]", "map = {}"], "lays a tile in its place"),
        (["extends = 'standard'", "map = {}"], None),
        (["upgrades = [{ name = 'U', cost.spare_parts = 1 }]"], "nothing allows this upgrade"),
        (
            ["upgrades = [{ name = 'U', installed = 'V' }, { name = 'V', installed = 'U' }]"],
            "nothing allows",
        ),
        ([STUDY], "nothing allows this upgrade"),
        ([STUDY, "start.seeds = 1"], None),
        ([STUDY, FAR % "samples = { seeds = 1 }"], None),
        ([STUDY, FAR % "passing.seeds = 1"], None),
        (
            [
                "upgrades = [{ name = 'U', edit.actions.heal.pawns = 0 }]",
                "edit.actions.heal.drop = true",
            ],
            "out of the game",
        ),
        (
            [
                "upgrades = [{ name = 'U', edit.actions.Haul.lasts = 2 }]",
                HAUL % "effects.extra_food = 1, lasts = 1",
            ],
            None,
        ),
        (["actions = [{ name = 'A', on_failure.wound = 1 }]"], "can fail"),
        (
            ["actions = [{ name = 'A', rover = 'any', outdoors = false }]"],
            "with a rover or on the map",
        ),
        (
            [
                HAUL % "effects.set.extra_food = 0",
                "start.extra_food = -3",
                "objectives = [{ name = 'A', at_least.extra_food = 0 }]",
            ],
            None,
        ),
    ],
)
def test_check_warns_of_what_is_out_of_reach_and_of_nothing_else(load, lines, words):
    warnings = [*map(str, load("\n".join(["sols = 5", *lines]).replace(",  }", " }")).warnings())]
    if words:
        assert any(each.startswith("s.toml:2: ") and words in each for each in warnings), warnings
    else:
        assert warnings == []


@pytest.mark.parametrize("name", ["standard-map", "fallen-probe", "second-wave"])
def test_the_bundled_scenarios_get_no_warning(name):
    assert load_scenario(name).warnings() == []


def named(prefix, count, **keys):
    return [{"name": f"{prefix} {number}", **keys} for number in range(count)]


def edited(count, *actions):
    return named("Upgrade", count, edit={"actions": {name: {"pawns": 1} for name in actions}})


EITHER = [{"at_least": {"food": number}} for number in range(limits.ALTERNATIVES)]
CHOICES = [{}, *[{"any_of": EITHER}] * (limits.CHOICES - 1)]
KINDS = dict.fromkeys("abcdefgh", 1)


@pytest.mark.parametrize(
    ("keys", "words"),
    [
        ({"map": {"rings": [8] * 4}}, "limit of 3"),
        ({"map": {"places": named("Place", 25, ring=1)}}, "limit of 24"),
        ({"map": {}, "decks": {"ring_1": named("Tile", 128)}}, "128 different tiles and places"),
        (
            {"map": {"places": named("Place", 1, ring=1, samples=KINDS)}, "counters": KINDS},
            "9 kinds",
        ),
        (
            {
                "map": {},
                "decks": {"ring_1": named("Tile", 33)},
                "actions": [{"name": f"Job {n}", "at": f"Tile {n}"} for n in range(33)],
            },
            "33 tiles and spaces",
        ),
        ({"upgrades": named("Upgrade", 33)}, "limit of 32"),
        ({"upgrades": edited(32, "build")}, "limit of 4 upgrades"),
        (
            {"upgrades": edited(4, *(f"Job {n}" for n in range(16))), "actions": named("Job", 16)},
            "upgraded version",
        ),
        (
            {"upgrades": edited(4, "build"), "edit": {"actions": {"build": {"choices": CHOICES}}}},
            "entries and choices",
        ),
        ({"events": named("Event", 1, any_of=[*EITHER, EITHER[0]])}, "limit of 8"),
        (
            {"events": [{"name": f"E {n}", "done": f"E {n}"} for n in range(500)]},
            "500 upgrades and names",
        ),
    ],
)
def test_too_much_is_refused_quickly(errors, keys, words):
    began = time.process_time()
    assert any(words in line for line in errors({"sols": 5, **keys}))
    assert time.process_time() - began < 5


def test_a_mission_at_every_limit_of_the_map_and_upgrades_plays(load):
    kinds = dict([*KINDS.items()][: limits.SAMPLE_KINDS - 1])
    terrain = {"samples": dict.fromkeys(kinds, 99), "passing": {"stress": -1}, "rough": True}
    places = [
        {"name": f"Place {ring}", "ring": ring, "copies": 7, "explored": True, **terrain}
        for ring in (1, 2, 3)
    ]
    jobs = [
        {"name": f"Job {n}", "at": f"Tile {n}", "not_done": f"Job {n}"} for n in range(limits.SITES)
    ]
    upgrades = edited(limits.EDITS, "gather") + named(
        "Lamp", limits.UPGRADES - limits.EDITS, each_sol={"a": 1}
    )
    scenario = load(
        {
            "sols": 20,
            "counters": kinds,
            "rules": {"wounds_to_die": limits.TRACK},
            "map": {"places": places, "distance": [0, 0, 0]},
            "decks": {"ring_1": named("Tile", limits.TILES - len(places), **terrain)},
            "actions": jobs,
            "upgrades": upgrades,
            "events": [{"name": f"Event {n}", "found": f"Tile {n}"} for n in range(32)],
        }
    )
    assert len(scenario.spec.flags) == limits.FLAGS
    assert simulate(scenario, 20, seed=1, crew="random").batch.tallies.games == 20
