"""What `check` warns of, and what `new`, `schema` and `to_toml` write."""

import json
import re
from pathlib import Path

import pytest
from jsonschema import Draft202012Validator

from martians_sim import load_scenario
from martians_sim.files.shapes import file_shape
from martians_sim.games import DEFAULT_GAME, game_named
from martians_sim.scenario.json_schema import json_schema

DOCS = Path(__file__).parents[2] / "docs"
GAME = game_named(DEFAULT_GAME)


@pytest.mark.parametrize(
    ("line", "words"),
    [
        ("objectives = [{ name = 'A', at_least.plants = 4 }]", "already met at set-up"),
        ("losses = [{ name = 'A', at_most.food = 0 }]", "already holds at set-up"),
        ("start.extra_pawns = 5", "only 4 can be used"),
        ("counters.mast = 3", "nothing raises this counter"),
        ("decks.search = [{ name = 'A' }]", "never drawn"),
        ("decks.search = [{ name = 'A', effects.draw = 'search' }]", "never drawn"),
        ("decks.event = [{ name = 'A', effects.draw = 'event' }]", "for ever"),
        ("decks.event = [{ name = 'A', delay = 2 }]", "has no effect without"),
        ("events = [{ name = 'A', sol = 2, times = 3 }]", "only once"),
        ("actions = [{ name = 'A', per_sol = 3, times = 2 }]", "never reached"),
        ("actions = [{ name = 'A', type = 'gather', outdoors = false }]", "always outdoors"),
        (
            "add.decks.region = [{ name = 'A' }]\nextends = 'standard'\n"
            "rules.actions.explore.drop = true",
            "the region deck is never drawn",
        ),
        (
            "decks.adventure = [{ name = 'A' }]\nedit.actions.explore.drop = true\n"
            "rules.dice = { gather = [5, 1, 0], research = [5, 1, 0], build = [4, 4, 0] }",
            "the adventure deck is never drawn",
        ),
        ("decks.events = [{ name = 'A' }]", 'Or did you mean "event"?'),
        ("events = [{ name = 'A', sol = 1, effects.draw = 'system' }]", "has no cards"),
        ("objectives = [{ name = 'A', at_least.food = 11 }]", "food stops at 10"),
        ("objectives = [{ name = 'A', at_least.seeds = 1 }]", "nothing raises seeds from 0"),
        ("objectives = [{ name = 'A', at_least.analysed = 1 }]", "nothing raises analysed"),
        ("objectives = [{ name = 'A', at_least.greenhouses = 5 }]", "nothing raises greenhouses"),
        (
            "objectives = [{ name = 'A', at_least.analysed = 3 }]\nstart.map_samples = 2",
            "at best, analysed reaches 2",
        ),
        ("actions = [{ name = 'A', pawns = 9 }]", "more than the whole crew can place"),
        ("objectives = [{ name = 'A', at_least.sol = 4, by_sol = 3 }]", "always missed"),
        ("events = [{ name = 'A', sol = 6 }]", "after the last sol"),
        ("events = [{ name = 'A', sol = 1, lasts = 2, effects.food = 1 }]", "has no effect"),
    ],
)
def test_a_likely_mistake_gets_one_warning_at_its_line(cli, write, line, words):
    result = cli("check", write(f"sols = 5\n{line}", "s.toml").name, "--json")
    [warning] = json.loads(result.stdout)["warnings"]
    assert warning.startswith("s.toml:2: ")
    assert words in warning
    assert result.exit_code == 0


def test_any_text_survives_saving(load):
    name = 'Żółć "火星" \\ \x1b\x7f\r\n$5 =1+1'
    scenario = load("sols = 1", overrides={"name": name, "decks": {name: [{"name": name}]}})
    assert load(scenario.to_toml()).to_dict() == scenario.to_dict()


def test_the_schema_accepts_sheets_and_refuses_mistakes(cli):
    schema = json.loads(cli("schema").stdout)
    assert schema == json_schema(GAME)
    validator = Draft202012Validator(schema)
    sheets = {"decks": {"event": "a.csv", "mine": "b.xlsx#Mine"}, "events": "c.tsv"}
    validator.validate(sheets | {"difficulty": {"hard": sheets}})
    for mistake in ({"sols": 0}, {"slos": 1}, {"decks": {"event": [{}]}}, {"decks": {"a": 1}}):
        assert not validator.is_valid(mistake)


def test_new_writes_a_clean_scenario_and_never_overwrites(cli):
    assert cli("new", "mine").exit_code == 0
    assert load_scenario("mine.toml").warnings() == []
    assert "already exists" in cli("new", "mine.toml").stderr


def _examples(page):
    return re.findall(r"```(toml|csv)\n(.*?)```", (DOCS / page).read_text("utf-8"), re.DOTALL)


@pytest.mark.parametrize("text", [text for _, text in _examples("reference/scenarios.md")])
def test_the_reference_shows_only_clean_scenarios(load, text):
    assert load(text).warnings() == []


def test_the_page_on_sheets_shows_a_sheet_and_its_equal_in_toml(write, load):
    (_, linking), (_, sheet), (_, written_out) = _examples("guides/spreadsheets.md")
    write(sheet, "deck.csv")
    assert load(linking).to_dict() == load(written_out).to_dict()


def test_the_reference_names_every_key():
    schema = json_schema(GAME)
    keys = {key for table in schema["$defs"].values() for key in table["properties"]}
    names = (
        "reference/scenarios.md",
        "guides/facilities-roles-and-routes.md",
        "guides/positions.md",
    )
    pages = "".join((DOCS / name).read_text("utf-8") for name in names)
    quoted = " ".join(re.findall(r"`([^`\n]+)`", pages))
    assert (keys | set(file_shape(GAME.model).keys)) - set(re.findall(r"\w+", quoted)) == set()


@pytest.mark.parametrize(("working", "count"), [("lab.cpu", 1), (["lab.cpu", "lab"], 0)])
def test_a_part_that_is_free_while_its_facility_is_shut_down(load, working, count):
    action = {"name": "Take the cpu", "working": working, "effects": {"break": "lab.cpu"}}
    warnings = load({"sols": 3, "actions": [action]}).warnings()
    assert ["costs nothing while the lab" in str(each) for each in warnings] == [True] * count
