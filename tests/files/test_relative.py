"""`{ plus = n }`, in every layer."""

import pytest

from martians_sim import load_scenario
from martians_sim.scenario.keys import value_of

MISSION = """
    sols = 3
    counters = { mast = 5, fever = { max = 3, each = true } }
    facilities = [{ name = "Second farm", like = "farm" }, { name = "East", like = "solar_panel" }]
    roles = [{ name = "Medic" }]
    events = [{ name = "Gust", chance = "10%", later.food = -1, response = {} }]
"""


def test_each_layer_adds_to_those_below(load, write):
    write("sols = 3\nstart.seeds = 1", "parent.toml")
    text = """
        extends = "parent.toml"
        astronauts = { plus = -2 }
        start.seeds = { plus = 2 }
        edit.start.seeds = { plus = 4 }
        crew_size.2.start.seeds = { plus = 8 }
        [difficulty.easy]
        start.seeds = { plus = 16 }
        crew_size.2.start.seeds = { plus = 32 }
    """

    def seeds(**options):
        return value_of(load(text, **options), "start.seeds")

    assert seeds() == 15
    assert seeds(difficulty="easy") == 63
    assert seeds(difficulty="easy", overrides={"start.seeds.plus": 64}) == 127
    assert seeds(difficulty="easy", overrides={"astronauts.plus": 1}) == 23
    assert seeds(difficulty="easy", overrides={"start.seeds": 5}) == 5


def test_a_difficultys_crew_size_comes_after_its_own_keys(load):
    text = "sols = 3\ncrew_size.2.sols = 4\ndifficulty.easy = { crew_size.2.sols = 6, sols = 5 }"
    sols = [load(text, difficulty="easy", overrides={"astronauts": n}).spec.sols for n in (1, 2)]
    assert sols == [5, 6]


def test_a_childs_difficulty_adds_to_its_parents(load, write):
    write("sols = 3\ndifficulty.easy.sols = { plus = 1 }", "parent.toml")
    text = 'extends = "parent.toml"\ndifficulty.easy.sols = { plus = 2 }'
    assert load(text, difficulty="easy").spec.sols == 6


@pytest.mark.parametrize(
    ("key", "step", "value"),
    [
        ("sols", 1, 4),
        ("start.plants", -1, 3),
        ("start.oxygenator_1", -1, 3),
        ("start.mast", 2, 2),
        ("start.tokens", 1, [1, 0, 0, 0]),
        ("start.wounds.2", 1, 1),
        ("start.fever.3", 2, 2),
        ("start.east", 1, 6),
        ("start.second_farm.greenhouses", 1, 2),
        ("counters.fever.max", 1, 4),
        ("rules.fight_at", 2, 20),
        ("rules.wound_marks.2", 1, 8),
        ("rules.dice.build.1", 1, 5),
        ("rules.on_wound_mark.morale", -1, -2),
        ("roles.Medic.wounds_to_die", 1, 11),
        ("actions.heal.pawns", 1, 2),
        ("actions.heal.effects.wound", -1, -2),
        ("actions.plant.cost.seeds", 1, 2),
        ("events.Gust.chance", "5%", 0.15),
        ("events.Gust.chance", 0.2, 0.3),
        ("events.Gust.later_chance", "-25%", 0.75),
        ("events.Gust.delay", 1, 4),
        ("events.Gust.later.food", -1, -2),
        ("events.Gust.response.pawns", 1, 2),
        ("events.Gust.effects.second_farm.plants", -1, -1),
    ],
)
def test_it_adds_to_what_is_written_or_else_to_the_default(load, key, step, value):
    assert value_of(load(MISSION, overrides={f"{key}.plus": step}), key) == value
    layer = f"difficulty.hard.edit.{key} = {{ plus = {step!r} }}"
    assert value_of(load(MISSION + layer, difficulty="hard"), key) == value


def test_a_default_that_goes_by_the_crew_is_that_of_the_final_size(load):
    scenario = load("sols = 3\nstart.plants = { plus = -1 }", overrides={"astronauts": 2})
    assert value_of(scenario, "start.plants") == 1


@pytest.mark.parametrize("layer", ["difficulty.hard", "difficulty.hard.edit"])
def test_an_item_of_a_list_adds_to_the_one_in_its_place(load, layer):
    text = f"""
        sols = 3
        start.wounds = [1, 2]
        [{layer}]
        start.wounds = [5, {{ plus = 1 }}, {{ plus = 1 }}]
        rules.wound_marks = [{{ plus = 1 }}, {{ plus = -1 }}]
    """
    mission = load(text, difficulty="hard").spec
    assert (mission.start.wounds, mission.rules.wound_marks) == ([5, 3, 1], [5, 6])


@pytest.mark.parametrize(
    ("line", "said"),
    [
        ("sols = { plus = 1 }", "sols: has no value for plus to add to"),
        ("threshold = { plus = 1 }\nsols = 3", "threshold: has no value for plus to add to"),
        ("counters.a.max = { plus = 1 }\nsols = 3", "counters.a.max: has no value for plus"),
        ('start.food = { plus = "x" }\nsols = 3', 'plus must be a number, not the text "x"'),
        ("start.food = { plus = inf }\nsols = 3", "plus must be a number"),
        ("start.food = { plus = -1 }\nsols = 3", "start.food: must be from 0 to 10, not -1"),
        ("start.fod = { plus = 1 }\nsols = 3", 'Did you mean "food"?'),
        ("edit.start.wounds = { plus = 1 }\nsols = 3", "Name one of its items"),
        ("slos = 3\nsols = 3\nrules.fight_at = { plus = 1 }", 'Did you mean "sols"?'),
    ],
)
def test_a_mistake_is_told_once_at_its_line(error, line, said):
    told = error(line)
    assert told.startswith("s.toml:1: ")
    assert said in told


def test_a_saved_scenario_holds_the_sums(load):
    saved = load(MISSION, overrides={"start.food.plus": 1}).to_toml()
    assert "plus" not in saved
    assert value_of(load(saved), "start.food") == value_of(load(MISSION), "start.food") + 1


def test_a_step_that_is_not_given_is_zero(load):
    assert value_of(load(MISSION), "start.food.plus") == 0


@pytest.mark.parametrize(
    ("name", "key", "step"),
    [
        ("gaia-frontiers", "players", 1),
        ("race-for-the-galaxy", "players", 1),
        ("terraforming-mars", "rules.max_temperature", -2),
    ],
)
def test_it_works_in_the_other_games(name, key, step):
    scenario = load_scenario(name)
    assert value_of(scenario.changed({f"{key}.plus": step}), key) == value_of(scenario, key) + step
