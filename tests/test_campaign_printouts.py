"""A campaign's report, its sheet and its cards."""

import io
import re

import pytest
import tomli
from PIL import Image

from martians_sim import load_scenario, simulate
from martians_sim.games.first_martians.campaign.carry_words import CarryWords
from martians_sim.games.first_martians.campaign.outline import Outline
from martians_sim.scenario import printouts
from tests.layout import axes_named, layout_faults, pdf_of, pdf_pages, words_of
from tests.report_cases import AWKWARD, long_name

pytestmark = pytest.mark.filterwarnings("error")


def mission(name, **keys):
    return {"name": name, "sols": 1, "rules": {"wound_marks": []}, **keys}


def event(name, effects, **keys):
    return {"name": name, "sol": 1, "effects": effects, **keys}


def card(name, copies=1, food=1):
    return {"name": name, "copies": copies, "effects": {"food": food}}


@pytest.fixture
def campaign(write):
    def written(missions, top=(), **rules):
        return write({"name": "Winter", **dict(top), "campaign": {**rules, "missions": missions}})

    return written


# Half of the crews find the key. The others arrive at the vault with no hope.
KEY = {"counters": {"key": 1}}
VAULT = [
    mission("Search", **KEY, events=[event("Luck", {"key": 1}, chance=0.5)]),
    mission("Detour", **KEY, at_least={"key": 1}),
    mission("Vault", **KEY, objectives=[{"name": "Open it", "at_least": {"key": 1}}]),
]


def test_the_report_shows_what_an_early_mission_does_to_a_later_one(campaign):
    run = simulate(campaign(VAULT, carry=["key"]), 400, seed=1, crew="idle")
    pages, found = run.findings.pages(), run.win_rate.value
    assert 0.4 < found < 0.6
    [difficulty], [not_lost] = axes_named(pages, "difficulty"), axes_named(pages, "not lost")
    curves = {line.get_label(): [*line.get_ydata()] for line in difficulty.lines}
    assert curves == {"On arrival": [1, 1, found], "By itself": [1, 1, 0]}
    assert [*not_lost.lines[0].get_ydata()] == [1, 1, 1, found]
    [arrivals], [branch] = axes_named(pages, "arrives with: key"), axes_named(pages, "branch")
    assert [[*line.get_ydata()] for line in arrivals.lines] == [[0, 0, 0], [0, 1, found]]
    assert [bar.get_width() for bar in branch.patches] == [found, 1, 0]
    words = words_of(pages)
    for expected in (
        "Key in 3. Vault +100 (",
        f"Playing on when already lost: {1 - found:.1%} (",
        "2. Detour Played if the key counter is at 1.",
        f"3. Vault: {1 - found:.1%} (",
        "K4 The crew carries counters (key).",
    ):
        assert expected in words
    assert "What most decides a later mission" in words_of(run.findings.poster())
    assert not layout_faults(pages)


@pytest.mark.parametrize("wounds", [0, 10])
def test_one_game_of_one_mission_has_no_empty_chart(campaign, wounds):
    only = mission("Only", events=[event("Blast", {"wound_all": wounds})])
    run = simulate(campaign([only], tries=2), 1, seed=1, crew="idle")
    words = words_of(run.findings.pages())
    assert f"Campaigns won {0 if wounds else 100}" in words
    assert ("Where and how campaigns end" in words) == bool(wounds)
    assert not re.search("curve of|early mission|branches|arrives with|K4|K6", words)
    assert run.figure().axes


def test_a_report_from_a_position_starts_at_its_mission(campaign):
    position = {"position": {"mission": 2, "carried": {"key": 1}}}
    run = simulate(campaign(VAULT, position), 20, seed=1, crew="idle")
    [difficulty] = axes_named(pages := run.findings.pages(), "difficulty")
    assert [*difficulty.get_xticks()] == [2, 3]
    assert "played on from mission 2" in words_of(pages)
    assert "Search" not in words_of(pages)


def test_sixteen_missions_with_long_names_fit(campaign):
    names = [*AWKWARD, *map(long_name, range(10))]
    missions = [
        mission(name, events=[event("Hit", {"wound_all": 3}, chance=0.2)]) for name in names
    ]
    run = simulate(campaign(missions, tries=2), 40, seed=1, crew="idle", follow_up=False)
    poster = run.findings.poster()
    assert not layout_faults(poster)
    assert all(name in words_of(poster) for name in AWKWARD)


def test_the_sheet_says_what_is_carried_into_each_mission(campaign):
    missions = [
        mission("Search", counters={"key": 1, "rope": 3}),
        mission("Detour", counters={"lamp": 1}, at_least={"key": 1}),
        mission("Vault", counters={"key": 1, "lamp": 1, "gold": 5}, start={"food": 7}),
    ]
    rules = {"carry": ["food", "key", "lamp", "gold"], "between": {"food": 2}, "tries": 2}
    easy = {"difficulty": {"easy": {"campaign": {"tries": 3}}}}
    sheet = printouts.sheet(load_scenario(campaign(missions, easy, **rules)))
    front, form, search, detour, vault, *rest = pdf_pages(pdf_of(sheet))
    for expected in (
        "2 Detour 1 Only if the key counter is at 1. ☐☐",
        "You have 2 tries at each.",
        "Between missions: Gain 2 food.",
        "Easy Winning and losing Win every mission that you play, with the same astronauts. You "
        "have 3 tries",
    ):
        assert expected in front
    # Gold is only in the last mission, so nobody can carry it.
    assert re.findall(r"carried\.(\w+)", form) == ["food", "key", "lamp"]
    assert "carried.key as before" in form
    assert "‡" not in search
    assert "replaces: food reserve." in detour
    assert "replaces: food reserve and counters (key, lamp)." in vault
    assert re.findall(r"(\w+) ‡", vault.partition("TRACKS")[2]) == ["key", "lamp"]
    assert "Energy 0 · Food 7 ‡" in vault
    assert " ".join(rest).count("THE RULES AS SIMULATED") == 1
    assert "last mission" in rest[-1]
    assert not layout_faults(sheet)


def test_the_carry_sheet_has_the_keys_of_a_position(cli, tmp_path):
    assert cli("new", "here.toml", "--position", "first-winter").exit_code == 0
    position = tomli.loads((tmp_path / "here.toml").read_text(encoding="utf-8"))["position"]
    keys = {f"carried.{key}" for key in position.pop("carried")} | {*position}
    noted = {line.key for line in CarryWords(Outline(load_scenario("first-winter").spec)).lines}
    # Only the last mission has a pad.
    assert noted == keys - {"mission", "tries_used", "carried.pad"}


def test_each_missions_deck_can_be_made_from_cards_that_are_printed_once(campaign):
    decks = [
        [card("Dust", 2), card("Wind")],
        [card("Dust", 3), card("Wind", food=2)],
        [card("Dust", 2), card("Wind")],
    ]
    missions = [mission(str(n), decks={"event": deck}) for n, deck in enumerate(decks)]
    scenario = load_scenario(campaign(missions))
    [deck] = printouts.decks(scenario)
    assert [(each.name, each.copies, each.rules[-1].label) for each in deck.fronts] == [
        ("Dust", 2, ""),
        ("Dust", 1, "For mission 2"),
        ("Wind", 1, "For missions 1 and 3"),
        ("Wind", 1, "For mission 2"),
    ]
    appendix = words_of(printouts.sheet(scenario))
    assert "Event deck: 3 cards [missions 1 and 3], 4 cards [mission 2]" in appendix
    assert "Wind [mission 2] – Gain 2 food." in appendix


def test_own_cards_are_those_that_the_missions_parents_lack(campaign):
    added = {"add": {"decks": {"event": [card("Dust devil")]}}}
    missions = [{"name": "A", "extends": "standard"}, {"name": "B", "extends": "standard", **added}]
    words = words_of(printouts.cards(load_scenario(campaign(missions)), only="own"))
    assert re.findall(r"No\. \d+", words) == ["No. 1"]
    assert "Dust devil Gain 1 food. For mission 2" in words


def test_each_different_map_gets_a_board(campaign, tmp_path):
    wreck = {"rings": [4], "places": [{"name": "Wreck", "space": "R1-N"}]}
    missions = [mission("A", map={"rings": [4]}), mission("B", map=wreck)]
    missions.append(mission("C", map={"rings": [4]}))
    files = printouts.tabletop(load_scenario(campaign(missions)), tmp_path)
    boards = {path.name: each for path, each in files.items() if path.name.startswith("map")}
    assert [*boards] == ["map-missions-1-and-3.png", "map-mission-2.png"]
    assert len({Image.open(io.BytesIO(each)).tobytes() for each in boards.values()}) == 2
