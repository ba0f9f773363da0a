"""Whatever the page says has no key, flag or TOML in it."""

import ast
import pickle
import re
from pathlib import Path

import pytest

import martians_sim
from martians_sim import load_scenario
from martians_sim.errors import InputError
from martians_sim.phrases import Either, Key, on_page, phrase
from martians_sim.scenario.drafts import View
from martians_sim.scenario.editing import Editor
from martians_sim.workbench.fields import Kind
from martians_sim.workbench.history import Checked
from martians_sim.workbench.mission.campaign_hints import hints_for
from martians_sim.workbench.mission.form_labels import FormWording, variable_numbers
from martians_sim.workbench.mission.ranges import Varied
from martians_sim.workbench.rule_book import page, with_links
from tests.workbench.pages import MISSION
from tests.workbench.test_forms import Everything, form_of

JARGON = re.compile(r"[a-z0-9]_|[a-z]\.(?!toml)[a-z\"]|[][{}`=]|--[a-z]|\b(true|false)\b")
PACKAGE = Path(martians_sim.__file__).parent
ONE_OF_EACH = f"""\
roles = [{{ name = "Medic" }}]
skills = [{{ name = "Steady hand", role = "Medic", pawn = "heal" }}]
facilities = [{{ name = "Second farm", like = "farm" }}]
losses = [{{ name = "Panic", at_least.stress = 17 }}]
decks.oxygen_tiles = [{{ name = "Hiss", choices = [{{}}] }}]
decks.ring_1 = [{{ name = "Scree", samples = 1 }}]
map.places = [{{ name = "Wreck", ring = 2, any_of = [{{ found = "Scree" }}] }}]
upgrades = [{{ name = "Autodoc", edit.actions.heal.effects.wound = -2 }}]
{MISSION}"""


def jargon_in(texts):
    return sorted({text for text in texts if JARGON.search(text)})


def every_field(form):
    def walk(field):
        yield field
        for child in field.children:
            yield from walk(child)

    in_text_only = {"extends", "add", "edit", "difficulty", "crew_size", "game", "format"}
    keys = (key for key in form.shape.keys if key not in in_text_only)
    return [each for key in keys for each in walk(form.field((key,)))]


@pytest.fixture(scope="module")
def opened():
    checked, form = form_of(ONE_OF_EACH, Everything())
    assert checked.errors == ()
    return checked, form, every_field(form)


def test_every_label_hint_and_choice_is_plain(opened):
    _, form, fields = opened
    assert len(fields) > 2000
    said = [
        text
        for field in fields
        for text in (field.label, field.hint, form.hints.title(field.path), *field.options.values())
    ]
    assert jargon_in(said) == []
    assert [field.path for field in fields if field.kind is Kind.RAW] == []


BAD = {
    Kind.NUMBER: [10**6],
    Kind.SHARE: [7],
    Kind.RANGE: [[0.9, 0.1]],
    Kind.CHOICE: ["nonsense"],
    Kind.CHOICES: [["lab"]],
    Kind.MARKS: [[2, 2]],
    Kind.SWITCH: ["maybe"],
    Kind.TEXT: [" "],
}


def words_of(checked):
    hints, problems = hints_for(checked), (*checked.errors, *checked.warnings)
    return [hints.say(problem.words) for problem in problems]


def test_every_kind_of_field_refuses_a_bad_value_plainly(opened):
    checked, _, fields = opened
    unlike = {
        (field.kind, field.shape.bounds, tuple(field.options), field.path[0] == "start"): field
        for field in fields
        if field.path[0] != "position"
    }
    said = []
    for field in unlike.values():
        for value in BAD.get(field.kind, ()):
            try:
                field.write(editor := Editor(checked.draft, View()), value)
                said += words_of(Checked(editor.draft, View()))
            except InputError as error:
                said.append(hints_for(checked).say(error.message))
    assert len(set(said)) > 40
    assert jargon_in(said) == []


@pytest.mark.parametrize(
    ("text", "words"),
    [
        ("start.food = 11", "not 11 (see “Largest reserve”)"),
        ("rules.solar_max = 2", "the usual “Solar Panel 1 productivity at set-up” of 5"),
        ("objectives = [{ name = 'A' }]", "“Met with at least”, “Met if working” or “Met if done”"),
        ("events = [{ name = 'A' }]", "give it a chance of 100%"),
        (
            "events = [{ name = 'A', sol = 1, delay = 2 }]",
            "without “Later effects” or a “Response”",
        ),
        ("actions = [{ name = 'heal' }]", "under Built-in actions"),
        ("actions = [{ name = 'A', effects.break = 'med_lab.cpu' }]", '"Med Lab" to “If working”'),
        ("actions = [{ name = 'A', effects.break = 'farm.hardware' }]", '"Farm oxygen filter"'),
        ("actions = [{ name = 'A', effects.spare_prts = 1 }]", 'Did you mean "Spare parts"?'),
        ("actions = [{ name = 'A', at_least.spare_parts = 9 }]", "nothing raises Spare parts"),
        ("facilities = [{ name = 'Big dish', standing = false }]", "under “Raise”"),
        ("decks.dust_storms = [{ name = 'A' }]", "the Dust storms deck is never drawn"),
        ("rules.dice.build = [9, 1, 1]", "“Dice, Build (brown), Success”: must be a whole number"),
        (
            "actions = [{ name = 'A', working = 'med_lab.cpu', broken = 'med_lab.cpu' }]",
            'another condition on "Med Lab cpu"',
        ),
        (
            "decks = { event = [{ name = 'A', done = 'A' }], dust_storms = [{ name = 'A' }] }",
            "in both Event and Dust storms",
        ),
        ("map.places = [{ name = 'A' }]", "needs either a space or a ring"),
        ("map.distance = [0]", "“Pawn icons”: needs a number for each of the 3 rings"),
        ("map.rings = [5]", "“Spaces, Ring 1”: must be 4 or 8"),
        ("decks.ring_1 = [{ name = 'A' }]", "Or add a map"),
        ("upgrades = [{ name = 'A', edit.actions.heal.times = 1 }]", "Heal, Times in a game”"),
        ("actions = [{ name = 'A', any_of = [{}] }]", "“A, Alternative 1”: has no condition"),
        ("rules = 3", "must be a group of fields"),
    ],
)
def test_a_problem_of_several_keys_is_in_the_forms_words(text, words):
    checked, form = form_of(f"sols = 4\n{text}\n")
    [problem, *_] = (*checked.errors, *checked.warnings)
    near = form.hints.path_of(problem.key)
    said = f"{form.hints.say(Key(problem.key))}: {form.hints.say(problem.message, near)}"
    assert words in said
    assert jargon_in([said]) == []


def plain_texts(node):
    """The string literals that the page would show as they stand."""
    called = getattr(getattr(node, "func", None), "id", None)
    if isinstance(node, ast.Expr) and isinstance(node.value, ast.Constant):
        return  # a docstring
    if called in ("Either", "Key"):
        yield from (text for each in node.args[1:] for text in plain_texts(each))
    elif called == "phrase":
        template, *values = node.args
        yield from (re.sub(r"`\w+`", "", text) for text in plain_texts(template))
        yield from (text for each in values for text in plain_texts(each))
    elif isinstance(node, ast.Constant) and " " in str(node.value):
        yield node.value.replace("{}", "")
    elif getattr(getattr(node, "func", None), "attr", None) != "fullmatch":
        yield from (text for child in ast.iter_child_nodes(node) for text in plain_texts(child))


def test_no_message_of_a_missions_checks_has_a_key_in_its_plain_text():
    folder = PACKAGE / "games" / "first_martians" / "scenario"
    sources = (file.read_text("utf-8") for file in folder.glob("*.py"))
    checks = [ast.parse(text) for text in sources if re.search(r"Finding|ValueError", text)]
    said = [text for tree in checks for text in plain_texts(tree)]
    assert len(said) > 100
    assert jargon_in(said) == []


@pytest.mark.parametrize("name", ["room-for-six", "red-fever", "fallen-probe", "second-wave"])
def test_every_finding_and_all_that_can_be_varied_is_plain(name):
    scenario = load_scenario(name)
    wording = FormWording(scenario)
    levers = [wording.say(lever.label) for lever in scenario.simulator.levers(scenario.spec)]
    assert "Dice, Explore (green), Success from 5 to 4" in levers
    assert jargon_in([*levers, *variable_numbers(scenario).values()]) == []


def test_a_phrase_keeps_a_designers_text_as_text_and_survives_pickling():
    said = "So " + phrase("{} needs `later`{}", "`sols` {}", Either(", as later.food = 1", "."))
    assert said == "So `sols` {} needs `later`, as later.food = 1"
    wording = FormWording(load_scenario("standard"))
    assert on_page(pickle.loads(pickle.dumps(said)), wording) == "So `sols` {} needs Later effects."


def test_every_code_in_a_hint_links_to_its_rule(opened):
    codes = {code for field in opened[2] for code in re.findall(r"\(([A-Z]\d+)\)", field.hint)}
    assert {"H4", "P16", "A5"} <= codes
    for code in codes:
        assert f'href="rules#{code}"' in with_links(code)[1]
        assert f'<tr id="{code}">' in page()


@pytest.mark.parametrize(
    ("key", "ends"),
    [
        ("astronauts", ["2", "4"]),
        ("start.food", ["0", "2"]),
        ("start.morale", ["-2", "2"]),
        ("start.plants", ["2", "4"]),  # there are four greenhouses
        ("start.solar_panel_1", ["3", "6"]),
        ("events.Thin air.chance", ["30", "70"]),
    ],
)
def test_a_suggested_range_can_be_played(key, ends):
    assert Varied(form_of(MISSION)[0].scenario, key).suggested() == ends


def test_a_range_is_typed_as_its_form_shows_it():
    scenario = form_of(MISSION)[0].scenario
    assert Varied(scenario, "events.Thin air.chance").span(["30", "50 %"]) == "30%..50%"
    assert Varied(scenario, "sols").span(["6", "3"]) == "3..6"
    with pytest.raises(InputError) as refusal:
        Varied(scenario, "start.food").refuse_if_unplayable(["0", "40"])
    said = FormWording(scenario).say(refusal.value.message)
    assert said.startswith("40 cannot be played. Food reserve at set-up: must be from 0 to 10")
