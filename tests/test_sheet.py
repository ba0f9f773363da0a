"""`check --sheet`: a scenario in plain words."""

import pytest

from martians_sim import load_scenario
from martians_sim.games.first_martians.charts import set_up
from martians_sim.games.first_martians.scenario.house_rules import HouseRules
from tests.layout import layout_faults, pdf_pages, words_of
from tests.report_cases import AWKWARD, MISSION, long_name, named

pytestmark = pytest.mark.filterwarnings("error")


def sheet_of(path):
    scenario = load_scenario(path)
    return list(scenario.game.sheet(scenario.spec, scenario.variant))


def test_the_sheet_tells_the_whole_mission(cli, write, tmp_path):
    result = cli("check", write(MISSION), "--set", "start.food=5", "--sheet", "sheet.pdf")
    assert result.exit_code == 0
    said = " ".join(pdf_pages(tmp_path / "sheet.pdf"))
    for words in (
        "12 sols · 4 astronauts · start.food=5",
        "meet every objective that is not optional by the end of sol 12, with no part broken",
        "Lay the footing By sol 6 Needs mast at least 1.",
        "Stay dry Any sol, optional Needs flood at most 1. Counts only while that holds.",
        "Flooded Flood at least 5.",
        "Oxygen: 0 · Energy: 0 · Food: 5",
        "Wounds 3 for seat 1 and 1 for seat 3",
        "flood starts at 1, and runs from 0 to 5",
        "Wounds at which an astronaut dies 9 10",
        "Build dice: faces for success, wound and adventure 3, 4, 3 4, 4, 3",
        "Raise a section 2 Working Bay Pay 1 spare part: mast +1.",
        "Seat 2 must lead it.",
        "At most once a sol. At most 3 successes in a game.",
        "Not in this mission: Manage.",
        "Heal (changed) 1 Med Lab Heal 2 wounds.",
        "Reflect 1 Quiet Place Morale tokens +2.",
        "Seepage 25% chance each sol Only with mast at most 2: flood +1.",
        "Clog 20% chance on sol 3 Break Farm oxygen filter.",
        "for 2 sols",
        "Event deck: 7 cards",
        "Quiet sol 6 No effect.",
        "Somewhere, air is leaving. 3 sols later, unless the response has succeeded: stress +4.",
        "Response, open for 3 sols: 2 pawns. Pay 1 oxygen. On success: morale +1.",
        "Soft sand 1 Choose one: • Pay 1 energy. • 1 wound.",
        "Burnt relay 1 Stress +1. To discard it, pay 1 spare part.",
    ):
        assert words in said


def test_a_bare_scenario_has_no_empty_sections(write):
    said = words_of(*sheet_of(write({"sols": 1, "astronauts": 2})))
    assert "To win, be alive at the end of sol 1." in said
    assert "2 astronauts and 2 machines" in said
    assert "None: every figure is the simulator's default." in said
    assert not {"Objective", "Failure", "Events", "Cards", "(changed)"} & set(said.split())


def test_every_figure_of_the_rules_has_its_words():
    assert set_up._RULES.keys() == HouseRules.model_fields.keys() - {"actions"}


def test_names_appear_as_typed(write):
    said = words_of(*sheet_of(write(named(AWKWARD))))
    for name in AWKWARD:
        assert f"{name} 1 {name} No effect." in said


def test_a_large_deck_and_long_entries_flow_over_pages(write):
    choices = [{"name": long_name(n), "effects": {"food": 1}} for n in range(8)]
    cards = [
        {"name": long_name(1), "text": "A story. " * 900, "choices": choices},
        *({"name": f"Card {n}", "effects": {"stress": n}} for n in range(1, 100)),
    ]
    actions = [{"name": long_name(n), "effects": {"food": 1}} for n in range(2)]
    scenario = MISSION | {"name": long_name(3), "actions": actions, "decks": {"event": cards}}
    pages = sheet_of(write(scenario))
    said = words_of(*pages)
    assert said.count("story.") == 900
    assert all(f"Card {n} 1 Stress +{n}." in said for n in range(1, 100))
    assert [fault for page in pages for fault in layout_faults(page)] == []
