"""Editing a scenario as it is played: what is written, where, and what is left alone."""

import difflib
import random
import re
from pathlib import Path

import pytest

from martians_sim import ScenarioError, load_scenario
from martians_sim.errors import InputError
from martians_sim.scenario.applying import apply_overrides
from martians_sim.scenario.drafts import Draft, View
from martians_sim.scenario.editing import Editor
from martians_sim.scenario.renaming import refuse_if_used, rename
from martians_sim.scenario.sources import bundled

PARENT = """
sols = 5
start.food = 2
[[events]]
name = "Dust"
chance = 0.2
at_most = { food = 3 }
effects = { stress = 1, wound = 1 }
choices = [{ cost = { energy = 1 } }, { effects = { stress = 2 } }]
[crew_size.2]
start.energy = 1
"""

MISSION = """\
# My mission
extends = "parent.toml"
decks.region = "regions.csv"

[start]   # lean
food = { plus = 1 }

# Windy
[[add.events]]
name = "Gusts"
chance = "15%"

[[actions]]
name = "Dig"

[difficulty.hard]
edit.events.Gusts.chance = 0.5   # twice a week
"""
SHEET = "name,copies\nDune,2\nCrater,1\n"


@pytest.fixture
def editor(write):
    write(PARENT, "parent.toml")
    write(SHEET, "regions.csv")
    return lambda *view, text=MISSION: Editor(Draft(Path("mission.toml"), text), View(*view))


def lines(editor):
    changes = difflib.ndiff(MISSION.splitlines(), editor.draft.text.splitlines())
    return [line for line in changes if line[0] in "+-" and line[1:].strip()]


@pytest.mark.parametrize(
    ("view", "path", "value", "written"),
    [
        ((), ("sols",), 7, ["+ sols = 7"]),
        ((), ("start", "food"), 5, ["- food = { plus = 1 }", "+ food = { plus = 3 }"]),
        ((), ("events", "Gusts", "chance"), 0.3, ['- chance = "15%"', '+ chance = "30%"']),
        ((), ("events", 0, "effects", "food"), -1, ["+ [edit.events.Dust]", "+ effects.food = -1"]),
        (
            (),
            ("events", "Dust", "choices", 1, "effects", "stress"),
            3,
            ["+ [edit.events.Dust]", "+ choices.2.effects.stress = 3"],
        ),
        ((), ("rules", "actions", "heal", "pawns"), 2, ["+ [edit.actions.heal]", "+ pawns = 2"]),
        (("hard",), ("actions", "Dig", "pawns"), 2, ["+ edit.actions.Dig.pawns = 2"]),
        ((None, 2), ("start", "energy"), 3, ["+ [crew_size.2]", "+ start.energy = 3"]),
        (("hard", 3), ("sols",), 4, ["+ crew_size.3.sols = 4"]),
    ],
)
def test_a_value_is_written_where_it_takes_effect(editor, view, path, value, written):
    editing = editor(*view)
    editing.set(path, value)
    assert lines(editing) == written


def test_a_sheet_is_edited_from_the_file_and_never_rewritten(editor):
    editing = editor()
    editing.set(("decks", "region", "Dune", "copies"), 3)
    editing.remove(("decks", "region", "Crater"))
    editing.add(("decks", "region"), {"name": "Ridge"})
    deck = editing.draft.scenario(View()).spec.decks["region"]
    assert [(card.name, card.copies) for card in deck] == [("Dune", 3), ("Ridge", 1)]
    assert not [line for line in lines(editing) if line[0] == "-"]
    assert Path("regions.csv").read_text() == SHEET


def test_edits_follow_an_entry_that_is_renamed_or_removed(editor):
    editing = editor()
    editing.set(("events", "Gusts", "name"), "Big gusts")
    assert '+ edit.events."Big gusts".chance = 0.5   # twice a week' in lines(editing)
    editing.remove(("events", "Big gusts"))
    assert [each.name for each in editing.draft.scenario(View("hard")).spec.events] == ["Dust"]
    assert "# Windy" in editing.draft.text


def test_an_inherited_entry_is_still_edited_under_its_old_name(editor):
    editing = editor()
    editing.set(("events", "Dust", "name"), "Grit")
    editing.set(("events", "Grit", "sol"), 2)
    assert lines(editing) == ["+ [edit.events.Dust]", '+ name = "Grit"', "+ sol = 2"]


def test_an_entry_comes_back_after_it_was_dropped(editor):
    editing = editor()
    editing.remove(("decks", "region", "Dune"))
    editing.add(("decks", "region"), {"name": "Dune", "copies": 5})
    assert lines(editing) == ["+ [edit.decks.region.Dune]", "+ copies = 5"]


def test_removing_the_last_entry_does_not_bring_back_the_parents(editor):
    editing = editor(text='extends = "parent.toml"\n[[events]]\nname = "Mine"\n')
    editing.remove(("events", "Mine"))
    assert editing.draft.scenario(View()).spec.events == []
    editing = editor(text='sols = 2\n\n[[events]]\nname = "Mine"\n')
    editing.remove(("events", "Mine"))
    assert editing.draft.text == "sols = 2\n"


def test_what_is_only_inherited_is_zeroed_or_else_dropped(editor):
    editing = editor()
    editing.unset(("events", "Dust", "effects", "stress"))
    assert lines(editing) == ["+ [edit.events.Dust]", "+ effects.stress = 0"]
    editing.unset(("events", "Dust", "at_most", "food"))
    assert lines(editing)[-1] == "+ at_most.food = { drop = true }"
    assert editing.draft.scenario(View()).spec.events[0].at_most == {}
    editing.set(("events", "Dust", "at_most", "food"), 4)
    assert lines(editing)[-1] == "+ at_most.food = 4"


def test_a_key_can_be_set_within_a_table_that_was_dropped(editor):
    editing = editor(text='extends = "standard"\n')
    editing.unset(response := ("decks", "event", "Hissing seal", "response"))
    editing.set((*response, "pawns"), 3)
    deck = editing.draft.scenario(View()).spec.decks["event"]
    assert [card.response.pawns for card in deck if card.name == "Hissing seal"] == [3]


@pytest.mark.parametrize("key", ["drop", "events.drop", "threshhold.drop"])
def test_a_drop_that_names_no_key_or_entry_is_an_error(editor, key):
    text = f'extends = "parent.toml"\nedit.{key} = true\n'
    assert editor(text=text).problems


def test_a_bundled_card_can_shed_a_key(editor):
    editing = editor(text='extends = "standard"\n')
    editing.add(("decks", "event"), {"name": "Haze", "effects": {"stress": 2}})
    usual = load_scenario("standard").spec.decks["event"]
    deck = editing.draft.scenario(View()).spec.decks["event"]
    [haze] = [card for card in deck if card not in usual]
    assert (haze.name, haze.lasts, haze.effects.amounts) == ("Haze", None, {"stress": 2})
    assert len(deck) == len(usual)


def test_unsetting_leaves_no_empty_table_behind(editor):
    editing = editor()
    editing.set(("events", "Dust", "effects", "food"), 1)
    editing.unset(("events", "Dust", "effects", "food"))
    assert editing.draft.text == MISSION


@pytest.mark.parametrize(
    ("path", "name", "more"),
    [
        (("events", "Gusts"), "dust", ""),
        (("actions", "Dig"), "Heal", ""),
        (("events", "Gusts"), "Dust", "[edit.events.Dust]\ndrop = true"),
        (("events", "Gusts"), "Dust", '[edit.events.Dust]\nname = "Grit"'),
    ],
)
def test_an_entry_cannot_get_a_name_that_is_in_use(editor, path, name, more):
    with pytest.raises(InputError, match=f'"{name}" is taken'):
        rename(editor(text=MISSION + more), path, name)


def test_an_inherited_entry_can_get_its_old_name_back(editor):
    editing = editor()
    for old, new in (("Dust", "Grit"), ("Grit", "Dust")):
        rename(editing, ("events", old), new)
    assert editing.draft.names(("events",), View()) == ["Dust", "Gusts"]


@pytest.mark.parametrize("view", [("hard",), (None, 2), ("hard", 2)])
def test_a_new_name_holds_in_every_view(editor, view):
    rename(editing := editor(*view), ("events", "Gusts"), "Gale")
    assert editing.draft.text == MISSION.replace("Gusts", "Gale")


def test_an_entry_of_one_difficulty_is_renamed_there_alone(editor):
    hail = '[[difficulty.{}.add.events]]\nname = "Hail"\nsol = 1\n'
    editing = editor("hard", text=MISSION + hail.format("hard") + hail.format("easy"))
    rename(editing, ("events", "Hail"), "Sleet")
    (editing := Editor(editing.draft, View("easy"))).set(("events", "Hail", "sol"), 2)
    last = [editing.draft.scenario(View(each)).spec.events[-1] for each in ("hard", "easy")]
    assert [(each.name, each.sol) for each in last] == [("Sleet", 1), ("Hail", 2)]


def test_a_name_that_is_typed_back_in_the_text_leads_to_its_entry_again(editor):
    rename(editing := editor(), ("events", "Gusts"), "Gale")
    editing.draft = editing.draft.with_text(MISSION)
    editing.set(("events", "Gusts", "chance"), 0.3)
    assert editing.draft.text == MISSION.replace("15%", "30%")


def test_inherited_skills_follow_their_role(editor):
    editing = editor(text='extends = "standard-crew"\nsols = 3\n')
    before = [skill.role for skill in editing.draft.scenario(View()).spec.skills]
    assert "Medic" in before
    for old, new in (("Medic", "Doc"), ("Doc", "Doctor")):
        rename(editing, ("roles", old), new)
    after = [skill.role for skill in editing.draft.scenario(View()).spec.skills]
    assert after == [role.replace("Medic", "Doctor") for role in before]


def test_a_name_that_a_parents_difficulty_edits_is_kept(editor):
    with pytest.raises(InputError, match=r"must keep its name, since bundled relay-mast\.toml:"):
        rename(editor(text='extends = "relay-mast"'), ("events", "Gusts"), "Gale")


def test_an_edit_finds_the_entry_that_it_saw_whatever_has_that_name_now(editor):
    editing, seen = editor(), ("events", "Gusts")
    for name in ("G", "Gale"):
        rename(editing, editing.follow(seen), name)
    editing.add(("events",), {"name": "Gusts", "sol": 3})
    editing.set(editing.follow((*seen, "sol")), 2)
    editing.set((*seen, "times"), 1)
    events = editing.draft.scenario(View()).spec.events[1:]
    assert [(e.name, e.sol, e.times) for e in events] == [("Gale", 2, None), ("Gusts", 3, 1)]


def test_an_entry_without_a_name_is_removed_once(editor):
    choices = "[{ effects.food = 1 }, { effects.food = 2 }, { effects.food = 3 }]"
    editing = editor(text=f"sols = 2\nevents = [{{ name = 'A', sol = 1, choices = {choices} }}]")
    first, second = (("events", "A", "choices", index) for index in range(2))
    editing.remove(editing.follow(first))
    assert editing.follow(second) == first
    with pytest.raises(InputError, match="removed or changed meanwhile"):
        editing.follow(first)


def test_a_counter_that_has_gone_is_not_made_anew(editor):
    editing = editor(text="sols = 2\ncounters.ice = { max = 5 }")
    editing.unset(("counters", "ice"))
    with pytest.raises(InputError, match="removed or changed meanwhile"):
        editing.follow(("counters", "ice", "start"))


def test_a_counter_that_clashes_with_a_quantity_is_renamed_alone(editor):
    text = "sols = 2\ncounters.Stress = 3\nstart.stress = 2\n"
    rename(editing := editor(text=text), ("counters", "Stress"), "worry")
    assert editing.draft.text == text.replace("Stress", "worry")


@pytest.mark.parametrize(
    ("path", "users"),
    [(("counters", "ice"), 'the set-up and "Drill"'), (("facilities", "Rig"), '"Drill"')],
)
def test_what_is_in_use_says_who_uses_it(editor, path, users):
    text = """sols = 2
        counters = { ice = 3, spare = 1 }
        start.ice = 1
        facilities = [{ name = "Rig", block = "working" }]
        actions = [{ name = "Drill", facility = "rig", effects.ice = 1 }]"""
    refuse_if_used(editor(text=text), ("counters", "spare"))
    with pytest.raises(InputError, match=f"is used by {users}\\. "):
        refuse_if_used(editor(text=text), path)


@pytest.mark.parametrize(
    ("name", "path", "new", "old_words"),
    [
        ("dust-season", ("counters", "dust"), "Grit level", r"[{,] dust =|^dust ="),
        ("dust-season", ("difficulty", "hard"), "Very hard", r"\.hard"),
        ("room-for-six", ("facilities", "Second farm"), "Dome", "second_farm"),
        ("standard-crew", ("roles", "Medic"), "Doc", '"Medic"'),
    ],
)
def test_what_refers_to_a_name_follows_its_renaming(name, path, new, old_words):
    draft = Draft(Path("copy.toml"), bundled()[name].read_text("utf-8"))
    assert re.search(old_words, draft.text, re.MULTILINE)
    rename(editing := Editor(draft, View()), path, new)
    assert not re.search(old_words, editing.draft.text, re.MULTILINE)
    assert editing.draft.scenario(View()).warnings() == []
    assert editing.draft.text.count("#") == draft.text.count("#")


def test_a_counter_cannot_be_renamed_into_a_quantity(editor):
    with pytest.raises(InputError, match="already taken"):
        rename(editor(text="sols = 2\ncounters.s = 3"), ("counters", "s"), "stress")


def test_an_entry_that_has_gone_is_not_made_up(editor):
    with pytest.raises(InputError, match='"Hail" is no longer in events'):
        editor().set(("events", "Hail", "sol"), 2)


def test_a_wrong_value_is_written_and_can_be_mended(editor):
    editing = editor()
    editing.set(("sols",), 0)
    with pytest.raises(ScenarioError, match="sols: must be a whole number"):
        editing.draft.scenario(View())
    editing.set(("sols",), 3)
    assert editing.draft.scenario(View()).spec.sols == 3


@pytest.mark.parametrize(
    "line", ['extends = "../{}.toml"', 'extends = "link"', 'decks.event = "../{}.csv"']
)
def test_nothing_outside_the_folder_is_read(write, tmp_path, line):
    write("sols = 3", "secret.toml")
    write("name\nSecret\n", "secret.csv")
    folder = write("", "open/mine.toml").parent
    (folder / "link.toml").symlink_to(tmp_path / "secret.toml")
    text = "sols = 3\n" + line.format("secret")
    assert Draft(folder / "mine.toml", text).scenario(View()).spec.sols == 3
    with pytest.raises(ScenarioError, match="outside the folder that was opened"):
        Draft(folder / "mine.toml", text, within=folder).scenario(View())


@pytest.mark.parametrize("name", ["dust-season", "red-fever", "room-for-six"])
def test_every_change_that_explain_tries_can_be_applied(name):
    scenario = load_scenario(name)
    draft = Draft(Path("copy.toml"), bundled()[name].read_text("utf-8"))
    levers = list(scenario.simulator.levers(scenario.spec))
    applied = 0
    for lever in random.Random(1).sample(levers, 25):
        try:
            wanted = scenario.changed(lever.overrides).spec
        except ScenarioError:
            continue
        editing = Editor(draft, View())
        apply_overrides(editing, lever.overrides)
        got = editing.draft.scenario(View()).spec
        assert played(got) == played(wanted), lever.label
        applied += 1
    assert applied >= 15


def played(mission):
    """The mission without what cannot affect play: flavour, zeros, and the order of cards."""

    def bare(value):
        if isinstance(value, dict):
            return {k: bare(v) for k, v in value.items() if k != "text" and v != 0}
        return [*map(bare, value)] if isinstance(value, list) else value

    keys = bare(mission.model_dump(exclude_none=True))
    for name, deck in keys["decks"].items():
        keys["decks"][name] = {card.pop("name"): card for card in deck}
    return keys
