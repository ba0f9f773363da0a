"""Renaming an entry follows into the keys that name it, and one that is named is not removed."""

from pathlib import Path

import pytest

from martians_sim.errors import InputError
from martians_sim.scenario.drafts import Draft, View
from martians_sim.scenario.editing import Editor
from martians_sim.scenario.renaming import refuse_if_used, rename

TEXT = """\
sols = 6
roles = [{ name = "Medic" }]
skills = [{ name = "Pep talk", role = "Medic", times = 2, effects.stress = -1 }]
start.upgrades = "Lamps"
map.places = [{ name = "Wreck", space = "R2-N" }, { name = "Wreck. Aft", ring = 3 }]
decks.ring_1 = [{ name = "Scree" }]
decks.event = [{ name = "Haze", later.food = -1 }, { name = "Calm" }]
events = [{ name = "Quake", sol = [2, 4], times = 2, done = ["Haze"], found = "Scree" }]
actions = [
    { name = "Dig", at = "Wreck", times = 3, not_done = "Quake", found = ["Wreck. Aft"] },
    { name = "Rest", any_of = [{ done = "Sealed" }, { installed = "Lamps" }] },
]
upgrades = [{ name = "Lamps" }, { name = "Drill", done = "Dig", edit.actions.Dig.pawns = 2 }]
objectives = [{ name = "Sealed", done = "Dig" }, { name = "Late", at_least.sol = 6 }]

[position]
sol = 3
objectives_met = ["Sealed"]
done = ["Dig", "Haze"]
discards.event = ["Haze"]
pending = [{ name = "Haze", due = 4 }]
times = { events.Quake = 1, actions.Dig = 1, skills."Pep talk" = 1 }
map = [{ space = "R1-N", name = "Scree" }]

[difficulty.hard]
edit.actions.Rest = { done = ["Dig", "Quake"], at = "Scree" }
edit.upgrades.Drill.edit.actions.Dig.pawns = 3
"""
NAMED = [
    ("actions", "Dig"),
    ("events", "Quake"),
    ("objectives", "Sealed"),
    ("upgrades", "Lamps"),
    ("skills", "Pep talk"),
    ("decks", "event", "Haze"),
    ("decks", "ring_1", "Scree"),
]


def editor_of(text):
    return Editor(Draft(Path("m.toml"), text, Path()), View())


@pytest.mark.parametrize("path", NAMED)
def test_a_new_name_is_written_wherever_the_old_one_was(path):
    rename(editor := editor_of(TEXT), path, "Other")
    assert editor.draft.text.replace('"Other" =', "Other =") == TEXT.replace(
        path[-1], "Other"
    ).replace('"Other" =', "Other =")
    editor.draft.scenario(View("hard"))


def test_a_name_that_only_begins_alike_is_left():
    rename(editor := editor_of(TEXT), ("map", "places", "Wreck"), "Hull")
    assert editor.draft.text == TEXT.replace('"Wreck"', '"Hull"')


@pytest.mark.parametrize("path", NAMED)
def test_what_is_named_is_not_removed(path):
    with pytest.raises(InputError, match=f'"{path[-1]}" is used by'):
        refuse_if_used(editor_of(TEXT), path)


def test_an_entry_that_only_names_itself_can_go():
    editor = editor_of('sols = 3\nevents = [{ name = "Once", chance = 0.5, not_done = "Once" }]')
    refuse_if_used(editor, ("events", "Once"))
    rename(editor, ("events", "Once"), "Only")
    assert editor.draft.scenario(View()).spec.events[0].not_done == ["Only"]


@pytest.mark.parametrize(
    ("path", "name"),
    [
        (("events", "Quake"), "Rest"),
        (("events", "Quake"), "Heal"),
        (("objectives", "Late"), "Haze"),
        (("decks", "ring_1", "Scree"), "Wreck"),
    ],
)
def test_a_name_that_would_change_what_a_key_means_is_refused(path, name):
    with pytest.raises(InputError, match="is taken"):
        rename(editor_of(TEXT), path, name)


def test_a_card_with_an_actions_name_takes_no_key_with_it():
    text = TEXT.replace('"Calm"', '"Dig"')
    rename(editor := editor_of(text), ("decks", "event", "Dig"), "Calm")
    assert editor.draft.text == TEXT


def test_an_inherited_key_follows_an_inherited_tile():
    editor = editor_of('extends = "fallen-probe"\n')
    rename(editor, ("map", "places", "Crash site"), "Wreck")
    rename(editor, ("actions", "Decode the core"), "Read")
    mission = editor.draft.scenario(View()).spec
    assert (mission.actions[0].at, mission.objectives[0].done) == ("Wreck", ["Read"])
