"""Facilities, roles, skills and routes in files and sheets."""

import json
import re
from pathlib import Path

import pytest
import tomli
from jsonschema import Draft202012Validator

import martians_sim
from martians_sim.scenario.keys import value_of
from martians_sim.scenario.sources import bundled

PAGE = (Path(__file__).parents[2] / "docs/guides/facilities-roles-and-routes.md").read_text("utf-8")
EXAMPLES = re.findall(r"```toml\n(.*?)```", PAGE, re.DOTALL)
assert EXAMPLES, "with none, pytest would skip their test"
CAST = """sols = 3
facilities = [{ name = "Second farm", like = "farm" }, { name = "Stack", like = "oxygenator" }]
roles = [{ name = "Engineer" }, { name = "Medic" }]
"""


@pytest.mark.parametrize("text", EXAMPLES, ids=range(len(EXAMPLES)))
def test_the_manuals_examples_have_no_warning_and_survive_saving(load, text):
    scenario = load(text)
    assert [*map(str, scenario.warnings())] == []
    assert load(scenario.to_toml()).to_dict() == scenario.to_dict()


def test_the_schema_accepts_the_examples_and_refuses_a_slip(cli):
    validator = Draft202012Validator(json.loads(cli("schema").stdout))
    names = ("standard-crew", "room-for-six", "red-fever")
    others = [
        'facilities = "f.csv"\nroles = "r.csv"\nskills = "s.csv"',
        "difficulty.easy.crew_size.2.start.food = { plus = 1 }",
        'events = [{ name = "E", chance = { plus = "5%" } }]',
        'start.roles = "Medic"\nrules.machine_types = [["build"], "heal"]',
        "counters = { raise = 2, roles = 2 }\nstart.roles = 1",
        'counters.raise = 2\nevents = [{ name = "E", sol = 1, effects.raise = 1 }]',
    ]
    for text in (*EXAMPLES, *(bundled()[name].read_text("utf-8") for name in names), *others):
        assert [error.message for error in validator.iter_errors(tomli.loads(text))] == []
    assert not validator.is_valid({"facilities": [{"name": "A", "like": "barn"}]})


def test_the_new_lists_can_be_sheets(load, write):
    sheets = {
        "facilities": 'name,like,needs,standing\nSecond farm,farm,[],no\nShed,,"oxygen, energy",',
        "roles": 'name,wounds to die,wound marks\nEngineer,11,"5, 8"\nMedic,,',
        "skills": "name,role,cost tokens,reroll,stress\nAgain,engineer,2,build,\nCalm,Medic,,,-2",
        "events": (
            "name,sol,seat,raise,second farm plants,at least second_farm.greenhouses,later chance\n"
            "A,1,2,Second farm,1,1,50%\nB,1,most wounded,,,,\nC,1,medic,,,,"
        ),
    }
    for key, rows in sheets.items():
        write(rows, f"{key}.csv")
    from_sheets = load("sols = 3\n" + "".join(f'{key} = "{key}.csv"\n' for key in sheets))
    typed = load("""
        sols = 3
        facilities = [
            { name = "Second farm", like = "farm", needs = [], standing = false },
            { name = "Shed", needs = ["oxygen", "energy"] },
        ]
        roles = [
            { name = "Engineer", wounds_to_die = 11, wound_marks = [5, 8] },
            { name = "Medic" },
        ]
        skills = [
            { name = "Again", role = "Engineer", cost.tokens = 2, reroll = "build" },
            { name = "Calm", role = "Medic", effects.stress = -2 },
        ]
        [[events]]
        name = "A"
        sol = 1
        seat = 2
        effects = { raise = "second_farm", second_farm.plants = 1 }
        at_least.second_farm.greenhouses = 1
        later_chance = 0.5
        [[events]]
        name = "B"
        sol = 1
        seat = "most_wounded"
        [[events]]
        name = "C"
        sol = 1
        seat = "Medic"
    """)
    assert from_sheets.to_dict() == typed.to_dict()


def test_a_sheet_knows_a_facility_that_a_layer_adds(load, write):
    write("name,sol,mirror\nGlint,1,1", "e.csv")
    text = """
        sols = 3
        [difficulty.easy]
        add.facilities = [{ name = "Mirror", like = "solar_panel" }]
        add.events = "e.csv"
    """
    assert value_of(load(text, difficulty="easy"), "events.Glint.effects.mirror") == 1


def test_the_new_lists_take_add_edit_and_set(load, write):
    write(CAST + "start.second_farm = { plants = 1, seedlings = [2] }", "parent.toml")
    text = """
        extends = "parent.toml"
        add.facilities = [{ name = "Shed" }]
        add.roles = [{ name = "Pilot" }]
        add.skills = [{ name = "Hand", role = "Pilot", pawn = "explore" }]
        edit.facilities.stack.drop = true
        edit.roles.engineer.drop = true
        start."Second Farm".plants = 2
    """
    changes = {
        "facilities.second_farm.needs": "energy",
        "roles.medic.wounds_to_die": 7,
        "skills.Hand.cost.tokens": 3,
        "start.second_farm.seedlings.1": 5,
        "start.roles": "Medic",
    }
    mission = load(text, overrides=changes).spec
    assert [(row.key, [*row.needs]) for row in mission.base.added] == [
        ("second_farm", ["energy"]),
        ("shed", []),
    ]
    assert (mission.wounds_to_die, mission.skills[0].cost) == ([7, 10, 10, 10], {"tokens": 3})
    assert mission.start.seedlings_in("second_farm") == [5]
    assert mission.opening()["second_farm.greenhouses"] == 3


NEW_NAMES = [
    *("raise", "roles", "route", "facility", "repaired", "standing", "plus", "later_chance"),
    *("seat", "skills", "facilities", "skills_used", "each", "on_wound_mark", "Raise", "Roles"),
]


@pytest.mark.parametrize("name", NEW_NAMES)
def test_a_counter_keeps_a_name_that_the_format_has_since_taken(load, write, name):
    write(f"name,{name},at least {name}\nFind,2,1", "deck.csv")
    write(f"name,{name},at least {name}\nGoal,16,15", "goals.csv")
    scenario = load(
        f"""
        sols = 1
        counters.{name} = 50
        start.{name} = 0
        events = [{{ name = "Gift", sol = 1, effects.{name} = 1 }}]
        decks.event = "deck.csv"
        objectives = "goals.csv"
        difficulty.hard.start.{name} = 1
        difficulty.hard.edit.events.Gift.effects.{name} = 4
        """,
        difficulty="hard",
        overrides={f"events.Gift.effects.{name}.plus": 8},
    )
    for each in (scenario, load(scenario.to_toml())):
        assert martians_sim.replay(each, 1, 1, crew="idle").to_json()["sols"][0][name] == 31
    assert martians_sim.simulate(scenario, 1, crew="idle", jobs=1).games[name][0] == 31


def test_later_chance_in_a_sheet_is_still_a_counter_named_chance(load, write):
    write("name,sol,later chance\nE,1,2", "e.csv")
    event = load('sols = 3\ncounters.chance = 3\nevents = "e.csv"').spec.events[0]
    assert (event.later.amounts, event.later_chance) == ({"chance": 2}, 1)


@pytest.mark.parametrize("name", ["plus", "facilities", "roles", "skills", "raise"])
def test_a_deck_an_event_and_a_difficulty_keep_such_a_name(load, name):
    text = f"""
        sols = 3
        decks.{name} = [{{ name = "{name}" }}]
        events = [{{ name = "{name}", sol = 1, effects.draw = "{name}" }}]
        difficulty.{name}.edit.decks.{name}.{name}.copies = 2
        difficulty.{name}.edit.events.{name}.sol = 2
    """
    mission = load(text, difficulty=name).spec
    assert (mission.decks[name][0].copies, mission.events[0].sol) == (2, 2)


def event(keys):
    return f'events = [{{ name = "E", sol = 1, {keys} }}]'


@pytest.mark.parametrize(
    ("text", "said"),
    [
        ('add.facilities = [{ name = "A", like = "oxygenater" }]', 'mean "oxygenator"?'),
        ('add.facilities = [{ name = "A", needs = "enrgy" }]', 'mean "energy"?'),
        ('add.facilities = [{ name = "Lab" }]', "already taken"),
        ('add.facilities = [{ name = "Solar panel" }]', "already taken"),
        ('add.facilities = [{ name = "A.b" }]', "no dot"),
        ("[start.second_farm]\nplant = 1", "start.second_farm.plant: there is no such quantity"),
        ('[start]\nfood = 1\nsecond_farm.plants = "x"', "start.second_farm.plants: must be"),
        ("start.second_farm = 1", "Write second_farm.greenhouses or second_farm.plants"),
        ("start.second_farm = { plants = 2, greenhouses = 1 }", "P14"),
        ("start.second_farm.seedlings = [7]", "from 1 to 6"),
        ("start.stack = 5", "from 1 to 4"),
        ('start.broken = "stak.cpu"', 'mean "stack.cpu"?'),
        ('start.oxygen_tiles = "stack"', "uses no oxygen"),
        ('start.roles = ["Medc"]', 'mean "Medic"?'),
        ('start.roles = ["Medic", "medic"]', "twice"),
        ('skills = [{ name = "S", role = "Medc", pawn = "build" }]', 'mean "Medic"?'),
        ('skills = [{ name = "S", role = "Medic" }]', "just one of"),
        ('skills = [{ name = "S", role = "Medic", reroll = "plant" }]', "has dice"),
        ("counters.f = { max = 3, eech = true }", 'mean "each"?'),
        ("counters.f = 3\nstart.f = [1, 2]", "each = true"),
        ("counters.raise = 3\n[[events]]\nname = 'E'\nsol = 1\neffects.raise = 'x'", ".raise: "),
        ('rules.machine_types = [["biuld"]]', 'mean "build"?'),
        (event('effects.raise = "stak"'), 'mean "stack"?'),
        (event("at_least.second_farm.plnts = 1"), "at_least.second_farm.plnts: "),
        (event('seat = "most wonded"'), 'mean "most_wounded"?'),
        (event('seat = "any"'), "must be a seat"),
        (event("effects.wounds = 1"), "but not changed"),
    ],
)
def test_a_mistake_gets_its_line_and_the_nearest_name(error, text, said):
    told = error(CAST + text)
    assert told.startswith(f"s.toml:{4 + text.count(chr(10))}: ")
    assert said in told


def at_the_limits(more=None):
    def numbers(key, most):
        return range(most + (key == more))

    goal = {"at_least": {"food": 9}}
    return {
        "sols": 2,
        "facilities": [{"name": f"F{n}", "like": "farm"} for n in numbers("facilities", 8)],
        "roles": [{"name": f"R{n}"} for n in numbers("roles", 16)],
        "skills": [
            {"name": f"S{n}", "role": "R0", "effects": {"food": 1}} for n in numbers("skills", 16)
        ],
        "counters": {f"c{n}": {"max": 9, "each": n in numbers("personal", 8)} for n in range(32)},
        "objectives": [{"name": f"O{n}", "route": f"W{n}"} | goal for n in numbers("routes", 8)],
    }


def test_a_mission_at_every_limit_is_played(load):
    told = martians_sim.replay(load(at_the_limits()), 1, 1, crew="novice").to_json()
    assert told["outcome"] == "won"


@pytest.mark.parametrize(
    ("key", "most"),
    [("facilities", 8), ("roles", 16), ("skills", 16), ("personal", 8), ("routes", 8)],
)
def test_one_more_is_refused(error, key, most):
    assert re.search(f"{key}.*limit (of|is) {most}", error(at_the_limits(key)))


@pytest.mark.parametrize(
    ("text", "said"),
    [
        ("edit.facilities.Stack.standing = false", "nothing raises this facility"),
        (event('effects.raise = "stack"'), "stands already"),
        (event("later_chance = 0.5"), "no effect without `later`"),
        (event("at_least.second_farm.plants = 6"), "stops at 5"),
        (event("at_least.wounds = 11"), "stops at 10"),
        ('rules.on_wound_mark = { draw = "region" }', "has no cards"),
        ('objectives = [{ name = "O", route = "A", at_least.food = 1 }]', "the only route"),
        ('objectives = [{ name = "O", repaired = "stack" }]', "already met"),
        (
            'start.roles = []\nobjectives = [{ name = "O", seat = "Medic", at_least.food = 1 }]',
            "nobody in this crew",
        ),
    ],
)
def test_check_warns(load, text, said):
    [warning] = load(CAST + text).warnings()
    assert said in str(warning)
