"""`tune --write`: the designer's file, with nothing but the tuned keys changed."""

import difflib

import pytest

from martians_sim import load_scenario
from martians_sim.errors import InputError
from martians_sim.scenario.rewriting import write_changed

PARENT = """
sols = 5
[[events]]
name = "Dust v1.2"
chance = 0.2
[crew_size.2]
start.energy = 1
"""

MISSION = """\
# Café at the pole: 3 = three
name = "Pole"
extends = "parent.toml"
sols   = 3   # was 3
decks.region = "regions.csv"

[start]   # lean
food = 3
wounds = [
  1,  # the pilot
  1,
]

[[add.events]]
name = "Gusts"
chance = "15%"
effects = { stress = 1, wound = 1 }  # both

[[actions]]
name = "Dig"

[[add.events]]
name = "Calm"
sol = 1

[crew_size.2]
start.food = 1

[difficulty.hard]
start.stress = 2
"""


@pytest.fixture
def mission(write):
    write(PARENT, "parent.toml")
    write("name,copies\nDune,2\n", "regions.csv")
    return write(MISSION, "mission.toml")


def rewritten(source, values, path, **options):
    """The lines that went and came. Loaded again, the file must differ in just those values."""
    before = source.read_text(encoding="utf-8").splitlines()
    scenario = load_scenario(source, **options)
    write_changed(scenario, values, path)
    in_full = scenario.game.in_full
    assert in_full(load_scenario(path, **options).spec) == in_full(scenario.changed(values).spec)
    changes = difflib.ndiff(before, path.read_text(encoding="utf-8").splitlines())
    return [line for line in changes if line[0] in "+-" and line[1:].strip()]


@pytest.mark.parametrize(
    ("key", "value", "lines"),
    [
        ("sols", 12, ["- sols   = 3   # was 3", "+ sols   = 12   # was 3"]),
        ("threshold", 2, ["+ threshold = 2"]),
        ("start.oxygen", 2, ["+ oxygen = 2"]),
        ("Start.Food", 4, ["- food = 3", "+ food = 4"]),
        ("start.wounds.2", 3, ["-   1,", "+   3,"]),
        ("rules.fight_at", 9, ["+ [rules]", "+ fight_at = 9"]),
        ("events.gusts.chance", 0.07, ['- chance = "15%"', '+ chance = "7%"']),
        ("actions.Dig.pawns", 2, ["+ pawns = 2"]),
        ("actions.heal.pawns", 2, ["+ [edit.actions.heal]", "+ pawns = 2"]),
        ("events.Dust v1.2.chance", 0.5, ['+ [edit.events."Dust v1.2"]', "+ chance = 0.5"]),
        ("decks.region.Dune.copies", 3, ["+ [edit.decks.region.Dune]", "+ copies = 3"]),
    ],
)
def test_only_the_tuned_line_changes(mission, key, value, lines):
    assert rewritten(mission, {key: value}, mission) == lines


def test_an_inline_table_stays_on_its_line(mission):
    values = {"events.Gusts.effects.wound": 2, "events.Gusts.effects.food": -1}
    assert rewritten(mission, values, mission)[1:] == [
        "+ effects = { stress = 1, wound = 2, food = -1 }  # both"
    ]


def test_a_key_goes_in_the_table_that_would_hide_it(mission):
    lines = rewritten(mission, {"start.food": 5, "start.energy": 4, "astronauts": 2}, mission)
    assert lines == [
        "+ astronauts = 2",
        "- start.food = 1",
        "+ start.food = 5",
        "+ start.energy = 4",
    ]


@pytest.mark.parametrize("astronauts", [2, 3])
def test_tuning_one_crew_size_leaves_the_others(mission, astronauts):
    plain = load_scenario(mission).to_dict()
    rewritten(mission, {"sols": 2, "start.food": 5}, mission, overrides={"astronauts": astronauts})
    assert load_scenario(mission).to_dict() == plain


def test_tuning_one_difficulty_leaves_the_others(mission):
    plain = load_scenario(mission).to_dict()
    values = {"sols": 2, "start.stress": 5, "events.Gusts.chance": 0.5}
    rewritten(mission, values, mission, difficulty="Hard")
    assert load_scenario(mission).to_dict() == plain


def test_keys_that_are_only_valid_together(mission):
    lines = rewritten(mission, {"start.plants": 5, "start.greenhouses": 5}, mission)
    assert lines == ["+ plants = 5", "+ greenhouses = 5"]


def test_paths_still_lead_home_from_another_folder(mission):
    lines = rewritten(mission, {"start.food": 3}, mission.parent / "new" / "tuned.toml")
    assert [line for line in lines if line[0] == "+"] == [
        '+ extends = "../parent.toml"',
        '+ decks.region = "../regions.csv"',
    ]


def test_a_scenario_named_by_its_file_keeps_that_name(write, tmp_path):
    source = write("sols = 3", "polar.toml")
    assert '+ name = "polar"' in rewritten(source, {"sols": 4}, tmp_path / "tuned.toml")


@pytest.mark.parametrize("newline", ["\n", "\r\n"])
@pytest.mark.parametrize(
    ("mark", "encoding"),
    [("\ufeff", "utf-8"), ("\ufeff", "utf-16-le"), ("\ufeff", "utf-16-be"), ("", "cp1252")],
)
def test_the_encoding_and_line_ends_are_kept(mission, mark, encoding, newline):
    def saved(text):
        return (mark + text.replace("\n", newline)).encode(encoding)

    mission.write_bytes(saved(MISSION))
    write_changed(load_scenario(mission), {"start.food": 4}, mission)
    assert mission.read_bytes() == saved(MISSION.replace("food = 3", "food = 4"))


def test_a_parent_is_never_overwritten(mission):
    with pytest.raises(InputError, match="builds on it"):
        write_changed(load_scenario(mission), {"sols": 4}, mission.with_name("parent.toml"))


def test_values_that_break_another_difficulty_write_nothing(mission):
    with pytest.raises(InputError, match=r"was not written.*start\.stress"):
        write_changed(load_scenario(mission), {"rules.fight_at": 2}, mission)
    assert mission.read_text(encoding="utf-8") == MISSION


def test_one_size_at_one_difficulty_is_tuned_alone(write, caplog):
    path = write("sols = 5\n\n[difficulty.easy]\nstart.food = 4\n")
    tuned = load_scenario(path, difficulty="easy", overrides={"astronauts": 2})
    write_changed(tuned, {"start.food": 6}, path)
    assert caplog.messages == []
    food = [
        load_scenario(path, difficulty="easy", overrides={"astronauts": n}).spec.start.amounts
        for n in (2, 3)
    ]
    assert food == [{"food": 6}, {"food": 4}]

    write_changed(load_scenario(path, difficulty="easy"), {"start.food": 5}, path)
    assert "also change the game for 1 and 3 astronauts on easy." in caplog.text
