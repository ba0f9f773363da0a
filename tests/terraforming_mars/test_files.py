"""Scenario files, sheets, levers and the manual."""

import csv
import re
import tomllib
from pathlib import Path

import pytest

from martians_sim import load_scenario
from martians_sim.files.shapes import file_shape
from martians_sim.files.sheets.columns import heading_of
from martians_sim.files.sheets.starter import write_starter
from martians_sim.games.terraforming_mars.game import GAME
from martians_sim.games.terraforming_mars.scenario.model import Setting
from tests.terraforming_mars.tables import blanks, bundled, decks, loaded, variant

MANUAL = (Path(__file__).parents[2] / "docs/other-games/terraforming-mars.md").read_text(
    encoding="utf-8"
)


def with_card(**keys):
    projects = [{"name": "New", "cost": 3, **keys}, *blanks(40, cost=1)]
    return variant(decks=decks(projects=projects))


def found(findings):
    return "\n".join(f"{'.'.join(map(str, each.path))}: {each.message}" for each in findings)


def test_the_starter_builds_on_the_bundled_decks_and_is_saved_whole(tmp_path):
    scenario = loaded(tmp_path, GAME.starter("scenario").replace("game =", "# game ="))
    assert (len(scenario.spec.decks.projects), scenario.warnings()) == (139, [])
    assert Setting.model_validate(scenario.spec.written()) == scenario.spec


def test_the_solo_scenario_keeps_the_rules_figures():
    solo = load_scenario("terraforming-mars-solo")
    figures = GAME.in_full(solo.spec) | {"name": "", "text": "", "target": 0}
    assert figures == GAME.in_full(variant(players=1)) | {"name": "", "text": "", "target": 0}
    assert solo.warnings() == []


def cells(value, path=()):
    if isinstance(value, dict):
        return {k: v for key, item in value.items() for k, v in cells(item, (*path, key)).items()}
    if isinstance(value, list) and isinstance(value[0], dict):
        return cells(dict(enumerate(value)), path)
    return {heading_of(path): ", ".join(value) if isinstance(value, list) else value}


def test_every_bundled_project_can_be_a_row_of_a_sheet(tmp_path):
    cards = bundled().spec.decks.projects
    rows = [cells(card.model_dump(exclude_unset=True)) for card in cards]
    with (tmp_path / "cards.csv").open("w", encoding="utf-8", newline="") as file:
        sheet = csv.DictWriter(file, list(dict.fromkeys(key for row in rows for key in row)))
        sheet.writeheader()
        sheet.writerows(rows)
    assert loaded(tmp_path, 'decks.projects = "cards.csv"').spec.decks.projects == cards


def test_the_starter_sheet_loads_without_a_warning(tmp_path):
    examples = file_shape(Setting).at("decks", "projects").item.examples
    write_starter(tmp_path / "cards.csv", ".csv", examples)
    scenario = loaded(tmp_path, 'add.decks.projects = "cards.csv"')
    assert (len(scenario.spec.decks.projects), scenario.warnings()) == (137 + len(examples), [])


@pytest.mark.parametrize(
    ("keys", "message"),
    [
        ({"start": {"oxygen": 15}}, "start.oxygen: .*above its maximum"),
        ({"rules": {"max_oceans": 13}}, "rules.max_oceans: the map has 12 ocean spaces"),
        ({"beginners": [3]}, "beginners.0: there is no seat 3"),
        ({"start": {"preludes_kept": 5}}, "start.preludes_kept: .*TM-4"),
        ({"start": {"corporations": 7}}, "start.corporations: .*14 corporations"),
        ({"decks": decks(preludes=blanks(7, "Prelude"))}, "decks.preludes: .*takes 8"),
        ({"test_cards": "Ice Shart"}, 'mean "Ice Shard"'),
        ({"test_cards": "Brains Trust"}, "Set corporate_era = true"),
        ({"test_cards": ["Ice Shard", "ice-shard"]}, "test_cards.1: .*twice"),
        ({"test_cards": ["Red Commons", "Beginner Corporation"]}, "only one corporation"),
    ],
)
def test_a_set_up_that_cannot_be_played_is_refused(keys, message):
    assert re.search(message, found(GAME.review(variant(**keys))))


@pytest.mark.parametrize(
    ("keys", "message"),
    [
        ({"name": "card 3"}, "projects.4.name: another card"),
        ({"vp_per_resources": 2}, "vp_per_resources: needs the kind"),
        ({"action": {"choices": [{"resources": 1}]}}, "action.choices.0.resources: needs"),
        ({"holds": "animals", "effects": {"resources": -1}}, "nothing to spend"),
        ({"discount_tag": "space"}, "needs a discount"),
        ({"effects": {"site": "volcanic", "ocean_tile": 1}}, "effects.site"),
        ({"tags": "event", "discount": 1}, "discount: only a blue.*TM-21"),
        ({"tags": "event", "colour": "green"}, "colour: .*TM-21"),
    ],
)
def test_a_card_that_contradicts_itself_is_refused(keys, message):
    assert re.search(message, found(GAME.review(with_card(**keys))))


@pytest.mark.parametrize(
    ("keys", "message"),
    [
        ({"effects": {"tr": 3}}, "cost: is far from the fair cost of about 24"),
        ({"at_least": {"oxygen": 15}}, "at_least.oxygen: is never met"),
        ({"at_most": {"temperature": -32}}, "at_most.temperature: is never met"),
        ({"holds": "animals"}, "give no VP"),
        ({"vp_per_tag": "event"}, "TM-22"),
        ({"effects": {"choices": [{"mc": 5}]}}, "only one choice"),
        ({"effects": {}}, "effects: has no change"),
        ({"action": {"mc": 0}}, "action: has no change"),
        ({"action": {"choices": [{}, {}]}}, "action: has no change"),
        ({"trigger": {"on": "city_tile"}}, "trigger: has no change"),
        ({"effects": {"mc": 1, "per": {"each": "city_tile"}}}, "effects.per: has no change"),
        ({"action": {"mc": -2}}, "action: has a cost and no benefit"),
        ({"action": {"choices": [{"mc": 1}, {"mc": 1}]}}, "choices: offers the same"),
        ({"trigger": {"on": "earth", "mc": 1}}, "trigger.on: no card .* earth tag"),
        ({"action": {"per": {"each": "earth", "mc": 1}}}, "per.each: no card .* earth tag"),
        ({"discount": 1, "discount_tag": "space"}, "discount_tag: no card .* space tag"),
        ({"effects": {"other_card": {"animals": 1}}}, "other_card.animals: no card .* holds"),
        ({"holds": "animals", "vp_per_resources": 1}, "holds: nothing .* puts animals"),
    ],
)
def test_a_doubtful_card_is_remarked_on(keys, message):
    spec = with_card(**keys)
    assert list(GAME.review(spec)) == []
    assert re.search(message, found(GAME.advise(spec)))


def test_levers_are_the_main_figures_and_the_designers_own_cards():
    assert len(list(GAME.levers(bundled().spec))) <= 40
    scenario = bundled().changed({"decks.projects.Ice Shard.cost": 8})
    levers = [lever for lever in GAME.levers(scenario.spec) if lever.kind == "card"]
    costs = [
        [card.cost for card in changed.spec.decks.projects if card.name == "Ice Shard"]
        for changed in (scenario.changed(lever.overrides) for lever in levers)
    ]
    assert costs == [[], [5], [11]]
    solo = {lever.label for lever in GAME.levers(variant(players=1))}
    assert {"generations from 12 to 13", "start.tr from 14 to 13"} <= solo


@pytest.mark.parametrize("example", re.findall(r"```toml\n(.*?)```", MANUAL, re.DOTALL))
def test_the_manuals_examples_load(tmp_path, example):
    assert tomllib.loads(example)["game"] == GAME.name
    assert loaded(tmp_path, example.replace("game =", "# game =")).warnings() == []


def test_the_manual_names_every_key_and_rule():
    assert "```toml\n" in MANUAL  # or the test above has nothing to load
    schema = Setting.model_json_schema()
    tables = [schema, *schema["$defs"].values()]
    keys = {key for table in tables for key in table["properties"]} - {"format"}
    named = set(re.findall(r"\w+", " ".join(re.findall(r"`+([^`]+)`+", MANUAL))))
    assert keys - named == set()
    assert re.findall(r"^\| TM-(\d+) ", MANUAL, re.MULTILINE) == [str(n) for n in range(1, 34)]
