"""`extends`, `[add]`, `[edit]`, crew sizes, difficulties and overrides."""

import json

import numpy as np
import pytest

CHILD = 'extends = "parent.toml"\n'


@pytest.fixture(autouse=True)
def _parent(write):
    text = """
        name = "Parent"
        sols = 6
        start = { food = 2, oxygen = 3, wounds = [1, 1] }
        [[events]]
        name = "Dr. No's call..."
        chance = 0.5
        effects = { stress = 1, food = -1 }
        [[events]]
        name = "Fork"
        sol = 2
        choices = [{ effects.food = 1 }, { effects.food = 2 }, { name = "Third" }]
        [[decks.event]]
        name = "Calm"
    """
    write(text, "parent.toml")


def names(entries):
    return [entry.name for entry in entries]


def test_tables_merge_and_lists_replace(load):
    scenario = load(CHILD + "start = { food = 5, wounds = [2] }")
    assert scenario.spec.start.amounts == {"food": 5, "oxygen": 3}
    assert scenario.spec.start.wounds == [2]
    assert (scenario.name, scenario.spec.sols, scenario.family.notices) == ("s", 6, [])


def test_a_parent_is_found_from_the_file_that_names_it(write, load):
    write("extends = '..\\parent'\nsols = 7", "sub/middle.toml")
    spec = load('extends = "sub/middle.toml"').spec
    assert (spec.sols, spec.start.wounds) == (7, [1, 1])


def test_an_error_in_a_parent_names_the_parent(write, error):
    write("sols = 5\nstart.food = -1", "parent.toml")
    assert error(CHILD).startswith("parent.toml:2: start.food")


def test_a_circle_of_files_is_named(write, error):
    write('extends = "s.toml"', "parent.toml")
    assert "circle: s.toml > parent.toml > s.toml" in error(CHILD)


def test_a_newer_format_is_refused_before_its_keys_are_judged(write, error):
    write("Format = 2\nnovelty = 1", "parent.toml")
    assert "upgrade martians-sim" in error(CHILD)


def test_replacing_a_list_of_entries_gets_a_notice(cli, write):
    result = cli("check", write(CHILD + 'events = [{ name = "New", sol = 1 }]', "s.toml").name)
    assert result.exit_code == 0
    assert result.stderr == (
        "Notice: s.toml:2: events: this replaces the 2 entries of parent.toml. "
        "To keep them too, write [[add.events]].\n"
    )


def test_add_then_edit_and_drop(load):
    spec = load("""
        extends = "parent.toml"
        add.decks.event = [{ name = "New" }]
        add.losses = [{ name = "Hungry", at_most.food = 0 }]
        add.rules.wound_marks = [9]
        [edit]
        decks.event.New.copies = 3
        events.Fork.drop = true
        events."Dr. No's call..." = { drop = false, effects.stress = 4 }
    """).spec
    assert [(card.name, card.copies) for card in spec.decks["event"]] == [("Calm", 1), ("New", 3)]
    assert [event.effects.amounts for event in spec.events] == [{"stress": 4, "food": -1}]
    assert (names(spec.losses), spec.rules.wound_marks) == (["Hungry"], [4, 7, 9])


def test_a_drop_does_not_renumber_the_edits_beside_it(load):
    edit = "edit.events.Fork.choices = { 1.drop = true, 2.effects.food = 7, 3.effects.food = 8 }"
    choices = load(CHILD + edit).spec.events[1].choices
    assert [choice.effects.amounts["food"] for choice in choices] == [7, 8]


def test_built_in_actions_are_edited_over_their_defaults(load):
    text = "edit.actions.research.effects.morale = 1\nedit.actions.heal.drop = true"
    actions = load(CHILD + text).spec.rules.actions
    assert actions.research.effects.amounts == {"analysed": 1, "morale": 1}
    assert (actions.research.cost, actions.heal.drop) == ({"samples": 1}, True)


@pytest.mark.parametrize(
    ("line", "words"),
    [
        ("edit.events.Frok.sol = 1", 'nothing here is named "Frok". Did you mean "Fork"?'),
        ("edit.actions.hael.pawns = 2", 'Did you mean "heal"?'),
        ("edit.decks.events.Calm.copies = 2", 'there is no such list. Did you mean "event"?'),
        ("edit.events.Fork.drop = 'yes'", "must be true or false"),
        ("edit.events.Fork.sol = 0", "not 0"),
        ("edit.events = [{ name = 'Fork', sol = 3 }]", '[edit.events."Its name"]'),
        ("add.events = { name = 'New', sol = 3 }", "[[add.events]]"),
        ("add.event = [{ name = 'New', sol = 3 }]", 'Did you mean "events"?'),
        ("add.decks.event = [{ name = 'calm' }]", "already named"),
        ("crew_size.5.sols = 3", "is not a crew size"),
        ("crew_size.2.astronauts = 3", "cannot be set under crew_size"),
        ("crew_size.2.edit.astronauts = 3", "cannot be set under crew_size"),
        ("crew_size.2.start.fod = 3", 'Did you mean "food"?'),
        ("difficulty = 'hard'", "must hold named tables"),
        ("difficulty.hard.edit.events.Frok.sol = 1", 'Did you mean "Fork"?'),
    ],
)
def test_a_bad_layer_is_refused_even_if_not_chosen(error, line, words):
    message = error(CHILD + line)
    assert message.startswith("s.toml:2: ")
    assert words in message


ORDERED = """
    extends = "parent.toml"
    start = { oxygen = 1, energy = 1, food = 1, seeds = 1 }
    [difficulty.hard]
    astronauts = 2
    start = { food = 3, seeds = 3 }
    [crew_size.2]
    start = { energy = 2, food = 2, seeds = 2 }
    [crew_size.3]
    start.energy = 9
"""


def test_the_order_is_file_crew_size_difficulty_overrides(load):
    spec = load(ORDERED, difficulty="Hard", overrides={"start.seeds": 4}).spec
    assert spec.start.amounts == {"oxygen": 1, "energy": 2, "food": 3, "seeds": 4}


@pytest.mark.parametrize(
    "override", [{"astronauts": 3}, {"Astronauts": 3.0}, {"edit.astronauts": np.int8(3)}]
)
def test_the_final_number_of_astronauts_picks_the_crew_size(load, override):
    assert load(ORDERED, difficulty="hard", overrides=override).spec.start.amounts["energy"] == 9


def test_an_unknown_difficulty(error):
    assert 'no difficulty "hrad". Did you mean "hard"?' in error(ORDERED, difficulty="hrad")


def test_a_parents_crew_size_that_overrules_the_child_gets_a_notice(write, load):
    write("sols = 6\ncrew_size.2.sols = 8", "parent.toml")
    [notice] = load(CHILD + "sols = 20").family.notices
    assert str(notice).startswith("s.toml:2: sols: with astronauts = 2, parent.toml:2 overrides")
    assert load(CHILD + "sols = 20\ncrew_size.2.sols = 22").family.notices == []


def test_a_parents_table_that_no_longer_fits_gets_a_warning(write, load):
    write(CHILD + "crew_size.2.edit.events.Fork.sol = 3", "middle.toml")
    [warning] = load('extends = "middle.toml"\nedit.events.Fork.drop = true').warnings()
    assert str(warning).startswith("middle.toml:2: crew_size.2: cannot be played with this file")


@pytest.mark.parametrize(
    ("setting", "path", "value"),
    [
        ("Start.Spare Parts = +3", ("start", "spare_parts"), 3),
        ("start.morale=−1", ("start", "morale"), -1),
        ("events.Dr. No's call....chance=15%", ("events", 0, "chance"), 0.15),
        ('events."dr. no\'s call...".chance=0,2', ("events", 0, "chance"), 0.2),
        ("edit.events.fork.choices.2.lasts=5", ("events", 1, "choices", 1, "lasts"), 5),
        ("events.Fork.choices.Third.text=a=b", ("events", 1, "choices", 2, "text"), "a=b"),
        ("decks.event.Calm.drop=TRUE", ("decks", "event"), []),
        ("events=[]", ("events",), []),
        ("actions.heal.pawns=2", ("rules", "actions", "heal", "pawns"), 2),
        ("start.wounds.2=3", ("start", "wounds"), [1, 3, 0, 0]),
        ("start.tokens.3=2", ("start", "tokens"), [0, 0, 2, 0]),
        ("rules.dice.build.1=6", ("rules", "dice", "build"), [6, 4, 3]),
        ("start.broken=[lab.cpu, Farm.CPU]", ("start", "broken"), ["lab.cpu", "farm.cpu"]),
    ],
)
def test_set(cli, setting, path, value):
    found = json.loads(cli("check", "parent.toml", "--set", setting, "--json").stdout)["scenario"]
    for step in path:
        found = found[step]
    assert found == value


@pytest.mark.parametrize(
    ("setting", "words"),
    [
        ("start.food", "must be KEY=VALUE"),
        ("start..food=1", "names no key"),
        ("start.fod=1", '--set: start.fod: there is no such quantity. Did you mean "food"?'),
        ("events.Frok.sol=1", 'Did you mean "Fork"?'),
        ("start.wounds.5=1", "Choose from 1, 2, 3 or 4"),
        ("sols.more=1", "not a table"),
        ("Extends=standard", "cannot be overridden"),
        ("edit.game=chess", "cannot be overridden"),
    ],
)
def test_a_bad_setting(cli, setting, words):
    result = cli("check", "parent.toml", "--set", setting)
    assert result.exit_code == 2
    assert words in result.stderr


def test_overrides_may_come_from_numpy(load):
    overrides = {
        "sols": np.int64(9),
        "start.wounds": np.array([2, 0]),
        "events.Fork.chance": np.float64(0.25),
        "rules.wilt_per_part": np.True_,
    }
    scenario = load(CHILD, overrides=overrides)
    assert scenario.variant == (
        "sols=9, start.wounds=[2, 0], events.Fork.chance=0.25, rules.wilt_per_part=true"
    )
    assert (scenario.spec.start.wounds, scenario.spec.rules.wilt_per_part) == ([2, 0], True)


def test_the_latest_change_wins_and_the_original_is_untouched(load):
    scenario = load(CHILD, overrides={"start.food": 1, "Start.Food": 4})
    assert scenario.changed({"start.food": 7}).spec.start.amounts["food"] == 7
    assert scenario.spec.start.amounts["food"] == 4


BOTH = """
    sols = 5
    crew_size.2.start = { food = 1, oxygen = 1, energy = 1 }
    difficulty.easy.start = { food = 2, oxygen = 2 }
    difficulty.easy.crew_size.2.start.food = 3
"""


@pytest.mark.parametrize(
    ("difficulty", "astronauts", "start"),
    [
        ("easy", 2, {"food": 3, "oxygen": 2, "energy": 1}),
        ("easy", 3, {"food": 2, "oxygen": 2}),
        (None, 2, {"food": 1, "oxygen": 1, "energy": 1}),
    ],
)
def test_a_difficultys_crew_size_comes_after_its_own_keys(load, difficulty, astronauts, start):
    scenario = load(BOTH, difficulty=difficulty, overrides={"astronauts": astronauts})
    assert scenario.spec.start.amounts == start


@pytest.mark.parametrize("key", ["9.sols = 3", "2.astronauts = 3", "2.start.fod = 1"])
def test_a_difficultys_crew_size_is_checked_when_not_chosen(error, key):
    assert error(f"sols = 5\ndifficulty.easy.crew_size.{key}").startswith("s.toml:2: ")


def test_only_check_mentions_a_replaced_list(cli, write):
    path = write({"extends": "standard", "decks": {"event": [{"name": "Calm"}]}})
    assert "this replaces the" in cli("check", path).stderr
    played = cli("run", path, "--crew", "idle", "--games", 1)
    assert "1 game" in played.stdout
    assert "replaces" not in played.stderr
