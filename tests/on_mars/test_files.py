"""The commands, the starter and the manual, as a user meets them."""

import json
import re
from pathlib import Path

import pytest

from martians_sim import load_scenario, score
from martians_sim.files.shapes import file_shape
from martians_sim.games.on_mars.game import GAME
from martians_sim.games.on_mars.rules.terms import BENEFITS, DEEDS
from tests.layout import words_of

PAGE = (Path(__file__).parents[2] / "docs/other-games/on-mars.md").read_text("utf-8")
EXAMPLES = re.findall(r"```toml\n(.*?)```", PAGE, re.DOTALL)
STARTER = GAME.starter("record")


def keys_of(shape):
    for key in shape.keys:
        yield key
        inner = shape.at(key)
        yield from keys_of(inner.item if inner.is_list else inner)


def test_new_writes_a_sheet_that_scores(cli):
    assert "martians-sim score" in cli("new", "game.toml", "--game", "on-mars").stdout
    result = cli("score", "game.toml")
    assert (result.exit_code, result.stderr) == (0, "")
    # Bo: 38 + 4 + 3 + 6 + 12 + 8 + 3 + 21. Ann is the worked example's 87.
    assert "Bo wins with 95 OP, 8 ahead of Ann." in result.stdout
    assert "Only a fan engine gives the OP for Colonists, Tech and Contracts." in result.stdout
    assert GAME.scope in result.stdout


def test_the_starters_commented_lines_work(write):
    head = STARTER.partition("[[record.players]]")[0].replace("advanced =", "# unused:")
    live = re.sub(r'(?m)^# (?=[\w.]+ = |  "|\])', "", head)
    scoring = score(write(live + 'players = [{ name = "Ann" }, { name = "Bo" }]'))
    assert scoring.totals == {"Ann": 4, "Bo": 2}
    assert scoring.scenario.spec.rules.model_fields_set == {"housing", "tech"}
    assert scoring.scenario.warnings() == []


def test_a_table_can_be_set_by_entry_or_kept_in_a_parent(cli, write):
    write('game = "on-mars"\nrules.contracts.complex.penalty = 1', "house.toml")
    path = write('extends = "house.toml"\n' + STARTER)
    result = json.loads(cli("score", path, "--set", "rules.tech.6=20", "--json").stdout)
    assert result["players"][0]["total"] == 87 + 5 + 11
    assert result["winners"] == ["Ann"]


def test_a_saved_record_loads_the_same(write):
    scenario = load_scenario(write(STARTER))
    assert load_scenario(write(scenario.to_toml())).spec == scenario.spec


def test_a_file_with_no_record_is_valid_and_cannot_be_scored(cli, write):
    path = write('game = "on-mars"\ntarget = [0.1, 0.2]')
    assert "target: has no effect" in cli("check", path).stdout
    assert "has no [record]" in cli("score", path).stderr


@pytest.mark.parametrize(
    ("old", "new", "words"),
    [
        ("ships = 2 ", "ships = 6 ", '"Ann".ships: Ann has 6 Ships, but the limit is 5. [OM-29]'),
        ("shelters = 2", "sheltres = 2", 'Did you mean "shelters"?'),
        ("unbuilt = [3]", "unbuilt = [2]", "1 or 3, not 2"),
        ('["mine"]', '["mien"]', 'Did you mean "mine"?'),
        ('"delivery met"', '"delivery"', 'Did you mean "delivery met"?'),
        ("size = 4", "size = 4, met = false", "takes either met or size"),
        ("quarters = 3,", "quarters = 3, home = 8,", "it is their sum"),
        ("colonists = 7", 'colonists = "7"', "must be a whole number"),
        ('game = "on-mars"', 'players = 3\ngame = "on-mars"', "is 3, but the record has 2"),
        ("# missions.mine =", 'missions."two words" =', "must be one word"),
    ],
)
def test_a_bad_sheet_is_refused_once_and_at_its_line(cli, write, old, new, words):
    line = STARTER[: STARTER.index(old)].count("\n") + 1
    result = cli("score", write(STARTER.replace(old, new), "game.toml"))
    [error] = (each for each in result.stderr.splitlines() if re.search(r"toml:\d", each))
    assert result.exit_code == 2
    assert f"game.toml:{line}: " in error
    assert words in error


def test_every_unreadable_event_is_refused_at_its_own_line(cli, write):
    text = EXAMPLES[1].replace("round 6", "rond 6").replace("oxygen 4", "oxigen 4")
    lines = [n for n, line in enumerate(text.splitlines(), 1) if re.search("rond|oxigen", line)]
    errors = cli("score", write(text, "game.toml")).stderr
    assert list(map(int, re.findall(r"game.toml:(\d+)", errors))) == lines
    assert len(lines) == 2


def test_the_report_draws_the_breakdown(write):
    said = words_of(score(write(EXAMPLES[1]))._poster())
    assert [each for each in ("Ann", "Bo", "Reward tiles", "Colonists") if each not in said] == []


@pytest.mark.parametrize("example", EXAMPLES, ids=lambda _: "example")
def test_the_manuals_examples_load_and_give_what_it_says(write, example):
    scenario = load_scenario(write(example))
    assert scenario.warnings() == []
    assert scenario.spec.record is None or f'"{score(scenario)}"' in PAGE


def test_the_manual_names_every_key_word_and_rule():
    shape = file_shape(GAME.model)
    keys = [*keys_of(shape.at("rules")), *keys_of(shape.at("record")), "target", *DEEDS, *BENEFITS]
    quoted = set(re.findall(r"\w+", " ".join(re.findall(r"`([^`\n]+)`", PAGE))))
    assert set(keys) - quoted == set()
    assert re.findall(r"(?m)^\| OM-(\d+) ", PAGE) == [str(number) for number in range(1, 30)]
