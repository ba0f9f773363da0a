"""Forms come from the model: every key can be reached, and what is shown can be written back."""

from pathlib import Path

import pytest

from martians_sim import load_scenario
from martians_sim.errors import InputError, Place
from martians_sim.files.shapes import file_shape
from martians_sim.files.tree import Node
from martians_sim.games.first_martians.rules import limits
from martians_sim.games.first_martians.scenario.model import Mission
from martians_sim.scenario.drafts import Draft, View
from martians_sim.scenario.editing import Editor
from martians_sim.scenario.keys import value_of
from martians_sim.scenario.renaming import remove_list, rename
from martians_sim.scenario.sources import bundled
from martians_sim.workbench.fields import Form, Kind
from martians_sim.workbench.forms.pasting import cell_rows, land_cells, read_pasted
from martians_sim.workbench.forms.typed import as_text, from_text
from martians_sim.workbench.history import Checked
from martians_sim.workbench.mission.form_hints import MissionHints
from martians_sim.workbench.workspace import is_scenario
from tests.workbench.pages import MISSION

MISSIONS = [name for name in bundled() if isinstance(load_scenario(name).spec, Mission)]


class Everything(set):
    def __contains__(self, _):
        return True


def form_of(text, expanded=None):
    checked = Checked(Draft(Path("m.toml"), text, Path()), View())
    hints = MissionHints(checked.draft.document(View()), checked.scenario)
    return checked, Form(checked, hints, set() if expanded is None else expanded)


def leaves(field):
    if field.kind not in (Kind.TABLE, Kind.LIST):
        yield field
    for child in field.children:
        yield from leaves(child)


@pytest.mark.parametrize("name", MISSIONS)
def test_every_value_of_a_mission_has_a_field_that_shows_it_faithfully(name):
    checked, form = form_of(bundled()[name].read_text("utf-8"))
    assert checked.errors == ()
    entries = [form.entries(path) for path, _ in checked.scenario.spec.lists()]
    entries += [form.entries((key,)) for key in ("facilities", "roles")]
    form.expanded |= {path for each in entries for path in each}
    fields = [leaf for key in form.document.table for leaf in leaves(form.field((key,)))]
    nodes = {
        id(node)
        for field in fields
        if (own := form.node(field.path[:-1] if field.stands_for_table else field.path))
        for _, node in own.walk()
    }
    missed = [
        path
        for path, node in form.document.walk()
        if not (node.is_table or node.is_list or id(node) in nodes)
    ]
    assert missed == []
    assert [field.path for field in fields if field.kind is Kind.RAW] == []
    typed = [f for f in fields if f.kind in (Kind.NUMBER, Kind.TEXT) and as_text(f)]
    assert typed
    for field in typed:
        assert from_text(field, as_text(field)) == field.value


@pytest.mark.parametrize(
    ("path", "value"),
    [
        (("target",), None),
        (("threshold",), None),
        (("start", "food"), 0),
        (("events", "Thin air", "sol"), None),
        (("actions", "Patch", "pawns"), 1),
        (("actions", "Patch", "type"), None),
        (("rules", "actions", "heal", "per_sol"), limits.JOBS),
    ],
)
def test_reset_under_a_difficulty_gives_the_default_there_alone(path, value):
    text = "threshold = 3\nedit.actions.heal.per_sol = 2\n" + MISSION.replace(
        "[start]", "[start]\nfood = 2"
    ).replace('chance = "50%"', 'chance = "50%"\nsol = 2')
    checked, form = form_of(text)
    form.field(path).erase(editor := Editor(checked.draft, View("hard")))
    assert value_of(editor.draft.scenario(View("hard")), ".".join(path)) == value
    assert editor.draft.scenario(View()).to_dict() == checked.scenario.to_dict()


def test_a_parents_deck_is_emptied_but_not_renamed():
    text = 'extends = "standard"\n[[add.decks.event]]\nname = "Mine"\n'
    editor = Editor(form_of(text + "[edit.decks.event]\nHaze.copies = 2\n")[0].draft, View())
    with pytest.raises(InputError, match="comes from a parent file"):
        rename(editor, ("decks", "event"), "weather")
    remove_list(editor, ("decks", "event"))
    assert editor.draft.scenario(View()).spec.decks["event"] == []


def test_every_key_of_the_model_can_be_added():
    _, form = form_of(MISSION, Everything())
    event = form.field(("events", "Thin air"))
    assert {child.path[-1] for child in event.children} == set(form.shape.at("events").item.keys)
    assert [leaf.path for leaf in leaves(event) if leaf.kind is Kind.RAW] == []
    assert "Lab cpu" in form.field(("events", "Thin air", "effects", "break")).options.values()


def test_a_new_key_needs_no_second_description():
    class Later(Mission):
        gravity: bool = True
        """Whether things fall."""

    _, form = form_of(MISSION)
    form.shape = file_shape(Later)
    field = form.field(("gravity",))
    assert (field.kind, field.label, field.value) == (Kind.SWITCH, "Gravity", True)
    assert field.hint == "Whether things fall."


def test_a_misspelt_key_has_a_field_with_its_error():
    _, form = form_of(MISSION.replace("pawns = 3", "pwans = 3"))
    [slip] = [each for each in form.field(("actions", "Patch")).children if each.remarks]
    assert (slip.kind, slip.is_main) == (Kind.RAW, False)
    assert 'Did you mean "Pawns"?' in slip.remarks[0].message


@pytest.mark.parametrize(
    ("table", "key", "value", "written"),
    [
        (("counters", "patches"), "each", True, "patches = { max = 6, each = true }"),
        (("rules", "machine_types"), 0, ["build"], 'machine_types = [["build"]]'),
        (("counters", "patches"), "max", 7, "patches = 7"),
        (("rules", "on_wound_mark"), "stress", 2, "on_wound_mark = { morale = -1, stress = 2 }"),
    ],
)
def test_a_table_that_was_only_implied_keeps_its_other_keys(table, key, value, written):
    checked, form = form_of(MISSION, {(*table, key)})
    [field] = [each for each in form.field(table).children if each.path[-1] == key]
    field.write(editor := Editor(checked.draft, View()), value)
    assert written in editor.draft.text.splitlines()


@pytest.mark.parametrize(
    ("text", "names", "problem"),
    [
        ('Card Name\tQty\tFood\r\n"Two\nlines"\t2\t−1\r\n', ["Two\nlines"], ""),
        ("name;copies\nA, b;2\n\n", ["A, b"], ""),
        ("Rats\t2\nMice\t1", ["Rats", "Mice"], ""),
        ("Rats\t2\t-1\t5", [], "no heading"),
        ("Rats\t#REF!", [], "row 1, column B (Copies)"),
        ("name\tcopies\nRats\t#REF!", [], "row 2, column B (copies): holds the spreadsheet error"),
        ("name\tfood\nRats\t1\nrats\t2", [], "is already named"),
        ("Name\tFood reserve\nRats\t-1", ["Rats"], ""),
        ("Rats\t2\nMice\tmany", [], "row 2, column B (Copies): must be a whole number"),
        ("name\tbreak\nRats\tlab.cpo", [], 'row 2, column B (break): "lab.cpo" is not a part'),
    ],
)
def test_pasted_rows_are_read_as_a_sheet_is(text, names, problem):
    shown = {("name",): "Name", ("copies",): "Copies", ("effects", "food"): "Food reserve"}
    pasted = read_pasted(text, form_of(MISSION)[1], ("decks", "event"), shown)
    assert [entry["name"] for entry in pasted.entries] == names
    assert problem in "".join(f"{each.place}: {each.message}" for each in pasted.problems)
    assert bool(problem) == bool(pasted.problems)


def landed(text):
    """With the cursor on the first card's copies."""
    card, columns = file_shape(Mission).at("decks", "event").item, [("name",), ("copies",)]
    columns = {key: key[-1] for key in [*columns, ("effects", "stress"), ("chance",)]}
    cells = land_cells(cell_rows(text), card, [("a",), ("b",), ("c",)], columns, ("copies",))
    return [f"{entry[-1]}.{key[-1]}={typed}" for entry, key, typed in cells]


@pytest.mark.parametrize(
    ("text", "cells"),
    [
        ("3\t1\r\n4\t\r\n\r\n", ["a.copies=3", "a.stress=1", "b.copies=4", "b.stress="]),
        ("3\n\n5\n", ["a.copies=3", "b.copies=", "c.copies=5"]),
        ("Stress\r\n1\r\n2\r\n3\r\n", ["a.stress=1", "b.stress=2", "c.stress=3"]),
        ("1\t−1\t12,5%", ["a.copies=1", "a.stress=−1", "a.chance=12,5%"]),
    ],
)
def test_cells_land_at_the_cursor_or_under_their_heading(text, cells):
    assert landed(text) == cells


@pytest.mark.parametrize(
    ("text", "refusal"),
    [("Bar\t2", '"Bar" would land under copies'), ("1\n2\n3\n4", "do not fit")],
)
def test_cells_that_cannot_be_meant_for_there_are_refused(text, refusal):
    with pytest.raises(InputError, match=refusal):
        landed(text)


def test_a_value_that_was_cleared_or_cannot_be_worked_out_shows_as_empty():
    checked, _ = form_of(MISSION)
    text = "rules.wounds_to_die = { plus = 1 }\nthreshold = 'x'\n" + MISSION.replace(
        "sols   = 4", ""
    )
    broken = Checked(checked.draft.with_text(text), View())
    form = Form(broken, MissionHints(broken.draft.document(View()), checked.scenario), set())
    assert [as_text(form.field(path)) for path in [("sols",), ("rules", "wounds_to_die")]] == [
        "",
        "",
    ]


@pytest.mark.parametrize(
    ("path", "typed", "value"),
    [
        (("target",), "0.4", [0.4, 0.4]),
        (("target",), "60-40", [0.4, 0.6]),
        (("target",), "0,5% to 1%", [0.005, 0.01]),
        (("events", "Thin air", "chance"), "12.5", 0.125),
        (("events", "Thin air", "chance"), "12,5", 0.125),
        (("events", "Thin air", "chance"), "35 %", 0.35),
        (("events", "Thin air", "chance"), "0.35%", 0.0035),
    ],
)
def test_what_is_typed_is_read_as_it_is_meant(path, typed, value):
    assert from_text(form_of(MISSION)[1].field(path), typed) == value


@pytest.mark.parametrize("key", sorted(set(file_shape(Mission).keys) - {"format"}))
def test_a_file_with_any_one_key_of_a_mission_is_a_scenario(key):
    assert is_scenario(Node.of({key: []}, Place("")))
