"""Scenario files and sheets, what is said of bad ones, and the manual."""

import csv
import re
from pathlib import Path

import pytest

from martians_sim import ScenarioError, load_scenario
from martians_sim.files.shapes import file_shape
from martians_sim.games.race_for_the_galaxy.game import GAME
from tests.race_for_the_galaxy.tables import GAME_NAME, bundled

MANUAL = (Path(__file__).parents[2] / "docs/other-games" / f"{GAME_NAME}.md").read_text(
    encoding="utf-8"
)


def adding(**keys):
    return {"add": {"decks": {"cards": [{"name": "New", "type": "civil", "cost": 0, **keys}]}}}


def editing(name, **keys):
    return {"edit": {"decks": {"cards": {name: keys}}}}


def test_a_file_that_only_names_the_game_is_the_bundled_one(write):
    spec = load_scenario(write({"game": GAME_NAME})).spec
    assert (spec.players, spec.decks) == (2, bundled().spec.decks)


def test_rg_21_a_card_has_its_keys_in_any_spelling(write):
    keys = adding(type="Military", cost=2.0, vp=-1, copies=3, Windfall="RARE", keywords=["x"])
    card = load_scenario(write({"game": GAME_NAME, **keys})).spec.decks.cards[-1]
    assert (card.type, card.cost, card.vp, card.copies) == ("military", 2, -1, 3)
    assert (card.windfall, card.production, card.start) == ("rare", None, False)


def cells(value, heading=""):
    if isinstance(value, list) and isinstance(value[0], str):
        yield heading, "; ".join(value)
    elif isinstance(value, dict | list):
        for key, item in value.items() if isinstance(value, dict) else enumerate(value, 1):
            yield from cells(item, f"{heading} {key}".strip())
    else:
        yield heading, value


def test_the_whole_deck_reads_the_same_from_a_sheet(write, tmp_path):
    designs = bundled().spec.decks.cards
    rows = [dict(cells(design.model_dump(exclude_unset=True))) for design in designs]
    with (tmp_path / "cards.csv").open("w", newline="", encoding="utf-8") as file:
        sheet = csv.DictWriter(file, list(dict.fromkeys(key for row in rows for key in row)))
        sheet.writeheader()
        sheet.writerows(rows)
    scenario = load_scenario(write({"game": GAME_NAME, "decks": {"cards": "cards.csv"}}))
    assert scenario.spec.decks.cards == designs


def test_the_starter_sheet_adds_fair_cards(cli, write):
    assert cli("new", "cards.csv", "--game", GAME_NAME).exit_code == 0
    scenario = load_scenario(write({"game": GAME_NAME, "add": {"decks": {"cards": "cards.csv"}}}))
    assert (GAME.outline(scenario.spec), scenario.warnings()) == ("2 players, 121 cards", [])


PRESETS = {"rules": {"preset_hands": True}}


@pytest.mark.parametrize(
    ("keys", "key", "words"),
    [
        (adding(type="development", start=True), "New.start", "only for worlds. [RG-21]"),
        (adding(production="rare", windfall="rare"), "New.windfall", "not both. [RG-21]"),
        (adding(windfall="gene"), "New.windfall", 'Did you mean "genes"?'),
        (adding(consume=[{"vp": 1}]), "New.consume.1", "needs one of up_to"),
        (adding(consume=[{"up_to": 1, "draw": 1}]), "New.consume.1", "not up_to and draw"),
        (adding(consume=[{"sell": True, "vp": 1}]), "New.consume.1", "not with sell"),
        (adding(settle={"military_against": 1}), "New.settle", "needs a keyword"),
        (adding(settle={"against": "relic"}), "New.settle", "needs a number"),
        (editing("Cradle", drop=True) | {"test_cards": ["Cradle"]}, "test_cards.1", "no card"),
        ({"test_cards": ["Hive City"] * 2}, "test_cards.2", "has 1 copy"),
        ({"test_cards": ["Cradle", "Bastion"]}, "test_cards.2", "second start world"),
        ({"test_cards": ["Hive City"], **PRESETS}, "test_cards.1", "fixes every hand"),
        ({"rules": {"opening_discards": 7}}, "opening_discards", "the 6 cards dealt"),
        ({"decks": adding(start=True)["add"]["decks"]}, "cards", "1 start world, too few"),
        ({"decks": adding(start=True, copies=13)["add"]["decks"]}, "cards", "the deal takes 14"),
        (adding(start=True) | PRESETS, "New", "needs a preset hand"),
        (adding(start=True, preset=["Glass Reef"]) | PRESETS, "preset.1", "than the deck has"),
        (adding(start=True, preset=["Cradle"]) | PRESETS, "preset.1", "is a start world"),
    ],
)
def test_a_bad_scenario_is_refused_at_its_key(write, keys, key, words):
    with pytest.raises(ScenarioError) as refusal:
        load_scenario(write({"game": GAME_NAME, **keys}))
    [problem] = refusal.value.problems
    assert problem.key.replace('"', "").endswith(key)
    assert words in problem.message


@pytest.mark.parametrize(
    ("keys", "words"),
    [
        (adding(vp=5, windfall="novelty", cost=1), "is 1, and by our rule of thumb about 4 is"),
        (adding(trade={"this": 1}), "can hold no good"),
        (adding(scores=[{"vp": 0, "type": "world"}, {"vp": 1, "type": "civil"}]), "never counts"),
        (adding(scores=[{"vp": 0, "windfall": "any"}, {"vp": 1, "windfall": "rare"}]), "never"),
        (adding(scores=[{"vp": 1, "type": "development", "production": "any"}]), "fits no card"),
        (adding(preset=["Hive City"]), "no start world"),
        (adding(consume=[{"up_to": 1}]), "gives no vp and no cards"),
        (adding(scores=[{"vp": 1, "keyword": "corsairs"}]), 'Did you mean "corsair"?'),
        (adding(scores=[{"vp": 1, "card": "Hive Town"}]), 'Did you mean "Hive City"?'),
    ],
)
def test_a_likely_mistake_gets_a_warning(write, keys, words):
    [warning] = load_scenario(write({"game": GAME_NAME, **keys})).warnings()
    assert words in warning.message


def test_levers_step_the_rules_and_only_the_designers_cards(write):
    name = 'Dr. "No"'
    keys = adding(name=name, cost=1) | editing("Hive City", vp=3)
    scenario = load_scenario(write({"game": GAME_NAME, **keys}))
    levers = list(GAME.levers(scenario.spec))
    cards = [lever for lever in levers if lever.kind == "card"]
    assert len(levers) - len(cards) <= 40
    assert [lever.label for lever in cards[:3]] == [
        '"Hive City" dropped',
        '"Hive City" cost from 4 to 3',
        '"Hive City" cost from 4 to 5',
    ]
    lasts = [scenario.changed(lever.overrides).spec.decks.cards[-1] for lever in cards[3:]]
    assert [(card.name, card.cost) for card in lasts] == [
        ("Corsair Throne", 7),
        (name, 0),
        (name, 2),
    ]


@pytest.mark.parametrize("example", re.findall(r"```toml\n(.*?)```", MANUAL, re.DOTALL))
def test_the_manuals_examples_load(write, example):
    assert load_scenario(write(example)).warnings() == []


def keys_under(shape):
    for key in shape.item.keys if shape.is_list else shape.keys:
        yield key
        yield from keys_under(shape.item.at(key) if shape.is_list else shape.at(key))


def test_the_manual_names_every_key_and_rule():
    assert "```toml\n" in MANUAL  # or the examples' test has nothing to load
    shape, tables = file_shape(GAME.model), ("rules", "decks", "record")
    keys = {"players", "test_cards", *(key for t in tables for key in keys_under(shape.at(t)))}
    assert keys <= set(re.findall(r"\w+", " ".join(re.findall(r"`([^`\n]+)`", MANUAL))))
    assert all(f"| RG-{number} |" in MANUAL for number in range(1, 29))
