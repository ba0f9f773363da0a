"""The manual's page against the game."""

import re

from martians_sim import load_scenario
from martians_sim.games.contest.spec import ContestSpec
from martians_sim.games.gaia_frontiers.game import GAME
from martians_sim.games.gaia_frontiers.referee.notation import VERBS
from tests.gaia_frontiers.table import ROOT, deal, sample_dealer

PAGE = (ROOT / "docs/other-games/gaia-frontiers.md").read_text(encoding="utf-8")
PROSE = re.sub(r"```.*?```", "", PAGE, flags=re.DOTALL)
NAMED = {word for code in re.findall(r"`(.*?)`", PROSE) for word in re.findall(r"[\w-]+", code)}


def test_the_examples_load_and_the_record_scores(write):
    dearer, record = map(
        load_scenario, map(write, re.findall(r"```toml\n(.*?)```", PAGE, re.DOTALL))
    )
    assert (dearer.spec.colony_ship.cost.c, dearer.spec.colony_ship.cost.o) == (4, 5)
    ada, ben = GAME.score(record.spec).scores
    assert (ada.holdings["Knowledge"], ben.holdings["Ore"], ben.total) == (3 + 2 + 1, 0, 12)


def test_it_names_every_key_move_strategy_and_figure():
    schema = GAME.model.model_json_schema()
    keys = {key for table in (schema, *schema["$defs"].values()) for key in table["properties"]}
    keys -= {*ContestSpec.model_fields, *"012345"}
    figures = sample_dealer()(deal(["random"] * 2)).figures
    assert {*keys, *VERBS, *GAME.strategies, *figures} - NAMED == set()


def test_each_rule_has_a_row_and_a_test_and_what_is_assumed_is_marked():
    rows = dict(re.findall(r"^\| GF-(\d+) \|(.*)", PAGE, re.MULTILINE))
    tests = "".join(
        file.read_text("utf-8") for file in (ROOT / "tests/gaia_frontiers").glob("*.py")
    )
    assert {*rows} == {*re.findall(r"def test_gf_(\d+)_", tests)} == {*map(str, range(1, 27))}
    assert {f"GF-{number}" for number, row in rows.items() if "**" in row} == {*GAME.assumed}
