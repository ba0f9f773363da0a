"""The forms of the map, of upgrades, and of what a position names."""

import tomllib

import pytest
from playwright.sync_api import expect

from martians_sim import load_scenario
from martians_sim.errors import InputError
from martians_sim.scenario.drafts import View
from martians_sim.scenario.editing import Editor
from martians_sim.workbench.fields import Kind
from martians_sim.workbench.forms.typed import as_text, from_text
from martians_sim.workbench.mission.form_labels import variable_numbers
from martians_sim.workbench.mission.map_form import remove_map
from martians_sim.workbench.mission.ranges import Varied
from tests.files.test_references import TEXT
from tests.workbench.pages import MISSION
from tests.workbench.test_forms import Everything, form_of, leaves

MAPPED = """\
sols = 5
counters.clay = 3
actions = [{ name = "Dig", pawns = 3, effects.clay = 2 }]
upgrades = [{ name = "Drill", cost.seeds = 1, edit.actions.Dig = { pawns = 2, effects.clay = 0 } }]
map.places = [{ name = "Pit", ring = 2, samples.clay = 2 }]
decks.ring_1 = [{ name = "Scree", samples = 1 }, { name = "Flat" }]
"""
EDIT = ("upgrades", "Drill", "edit", "actions", "Dig")


def field_at(path, text=MAPPED):
    checked, form = form_of(text, Everything())
    [field] = [each for each in leaves(form.field(path[:-1])) if each.path == path]
    return field, Editor(checked.draft, View())


@pytest.mark.parametrize(
    ("tile", "kind", "written"),
    [
        ("Flat", "samples", 4),
        ("Flat", "clay", {"clay": 4}),
        ("Scree", "samples", 4),
        ("Scree", "clay", {"samples": 1, "clay": 4}),
    ],
)
def test_one_kind_of_sample_is_set_and_the_others_stay(tile, kind, written):
    field, editor = field_at(("decks", "ring_1", tile, "samples", kind))
    field.write(editor, 4)
    tiles = {each["name"]: each for each in tomllib.loads(editor.draft.text)["decks"]["ring_1"]}
    assert tiles[tile]["samples"] == written


def test_a_space_takes_the_place_of_a_ring():
    field, editor = field_at(("map", "places", "Pit", "space"))
    field.write(editor, "R3-NW")
    [place] = editor.draft.scenario(View()).spec.map.places
    assert (place.space, place.ring) == ("R3-NW", None)


def test_an_upgrades_edit_shows_only_what_it_changes_and_falls_back_on_its_action():
    checked, form = form_of(MAPPED)
    shown = [(each.path[5:], each.value) for each in leaves(form.field(EDIT))]
    assert shown == [(("pawns",), 2), (("effects", "clay"), 0)]
    form.field((*EDIT, "pawns")).erase(editor := Editor(checked.draft, View()))
    assert field_at((*EDIT, "pawns"), editor.draft.text)[0].value == 3


def test_an_edit_taken_out_under_a_difficulty_leaves_the_action_as_it_is():
    checked, form = form_of(MAPPED + "[difficulty.hard]\n")
    form.field((*EDIT, "pawns")).erase(editor := Editor(checked.draft, View("hard")))
    [upgrade] = editor.draft.scenario(View("hard")).spec.upgrades
    assert upgrade.edit.actions["Dig"].model_fields_set == {"effects"}


@pytest.mark.parametrize(("typed", "value"), [("3", 3), ("3,6", [3, 6]), ("1, 2 and 5", [1, 2, 5])])
def test_an_event_takes_one_sol_or_several(typed, value):
    field, _ = field_at(("events", "Quake", "sol"), TEXT)
    assert (as_text(field), from_text(field, typed)) == ("2, 4", value)


def test_a_position_offers_the_names_that_it_can_hold():
    _, form = form_of(TEXT, Everything())
    fields = {each.path[1:]: each for each in leaves(form.field(("position",)))}
    assert [*fields["objectives_met",].options] == ["Sealed", "Late"]
    assert [*fields["discards", "event"].options] == ["Haze", "Calm"]
    assert [*fields["map", 0, "name"].options] == ["Wreck", "Wreck. Aft", "Scree"]
    assert fields["times", "actions", "Rest"].kind is Kind.NUMBER


@pytest.mark.parametrize("text", [MAPPED, 'extends = "standard-map"\nsols = 3\nmap.rings = [4]\n'])
def test_a_map_is_removed_with_its_tiles(text):
    remove_map(editor := Editor(form_of(text)[0].draft, View()))
    mission = editor.draft.scenario(View()).spec
    assert (mission.map, mission.decks.get("ring_1", [])) == (None, [])


def test_a_map_that_is_used_stays():
    with pytest.raises(InputError, match='"Wreck" is used by "Dig"'):
        remove_map(Editor(form_of(TEXT)[0].draft, View()))


@pytest.mark.parametrize(
    ("label", "ends"),
    [
        ("Pawn icons, Ring 2", ["0", "3"]),
        ("Pit, Samples, clay", ["0", "4"]),
        ("Scree, Samples", ["0", "3"]),
        ("Drill, Pawns", ["0", "3"]),
        ("Drill, While it works, Dig, Pawns", ["0", "4"]),
    ],
)
def test_a_range_can_be_asked_of_the_map_and_of_upgrades(label, ends):
    scenario = form_of(MAPPED)[0].scenario
    keys = {words: key for key, words in variable_numbers(scenario).items()}
    assert Varied(scenario, keys[label]).suggested() == ends


def test_a_map_and_an_upgrade_are_made_with_the_controls_alone(workbench):
    tab = workbench(MISSION, "map")
    tab.press("Add a blank map")
    tab.choose("Spaces, Ring 3", "4")
    tab.press("Add place")
    tab.choose("New place, Space", "R2-N")
    tab.field("New place, Name").fill("Wreck")
    tab.saves(lambda text: "Wreck" in text)
    tab.go("Upgrades")
    tab.press("Add upgrade")
    tab.press("New upgrade: add While it works")
    tab.press("New upgrade, While it works, Changed actions: add Patch")
    tab.press("New upgrade, While it works, Changed actions, Patch: add Pawns")
    pawns = tab.field("New upgrade, While it works, Changed actions, Patch, Pawns")
    expect(pawns).to_have_value("3")
    pawns.fill("1")
    tab.saves(lambda text: "pawns = 1" in text)
    mission = load_scenario(tab.file).spec
    assert (mission.map.rings, mission.map.places[0].space) == ([8, 8, 4], "R2-N")
    assert mission.upgrades[0].edit.actions["Patch"].model_fields_set == {"pawns"}
