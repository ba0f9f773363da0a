"""The map, upgrades and conditions on what is done: on the sheet, the cards and the report."""

import json
import math
from collections import Counter
from pathlib import Path

import pytest
from PIL import Image

from martians_sim import Crew, Job, load_scenario, simulate
from martians_sim.batch.saved import load_run
from martians_sim.estimates import share
from martians_sim.games.first_martians.printouts.in_words import entries_in_words
from martians_sim.scenario import printouts
from tests.layout import layout_faults, pdf_of, pdf_pages, placed_words, words_of
from tests.report_cases import long_name

pytestmark = pytest.mark.filterwarnings("error")

EXPEDITION = """
    sols = 5
    counters = { clay = 4, heat = 5 }
    start = { upgrades = ["Radio"], map_samples = 2 }
    map.rings = [4, 8]
    map.distance = [0, 2]
    map.places = [
        { name = "Lander", space = "R1-E", explored = true, pawns = 1, effects = { food = 9 } },
        { name = "Cave", space = "R2-SW", samples = { clay = 2 }, effects = { oxygen = 1 } },
        { name = "Cache", ring = 2, hidden = true, copies = 2 },
        { name = "Pit", ring = 2, passing = { wound = 1 }, rough = true },
    ]
    decks.ring_1 = [{ name = "Flats", copies = 2 }]
    decks.ring_3 = [{ name = "Beyond" }]
    decks.region = [{ name = "Counted" }]
    roles = [{ name = "Medic" }]
    skills = [{ name = "Cure", role = "Medic", times = 2, effects = { set = { wounds = 0 } } }]
    objectives = [{ name = "Back", done = "Survey" }]

    [[actions]]
    name = "Survey"
    type = "research"
    at = "Cave"
    rover = "Froggy"
    broken = "lab.cpu"
    not_done = "Flare"
    any_of = [{ found = "Cache" }, { installed = "Autodoc" }]
    on_failure = { wound = 1 }
    choices = [{ cost = { energy = 1 }, effects = { clay = 1 } }, {}]

    [[events]]
    name = "Flare"
    sol = [2, 4]
    found = "Pit"
    effects = { block = "Scorpio", set = { heat = 3 } }

    [[upgrades]]
    name = "Radio"
    each_sol = { morale = 1, extra_energy = -1 }

    [[upgrades]]
    name = "Autodoc"
    facility = "med_lab"
    pawns = 2
    cost = { spare_parts = 1 }
    edit.actions.heal.effects.wound = -2

    [[upgrades]]
    name = "Winch"
    edit.actions.heal.pawns = 0
    edit.actions.Survey.rover = "any"

    [difficulty.hard]
    start.upgrades = []
    map.distance = [1, 2]
"""


@pytest.fixture(scope="module")
def expedition(tmp_path_factory):
    path = tmp_path_factory.mktemp("map") / "expedition.toml"
    path.write_text(EXPEDITION, encoding="utf-8")
    return load_scenario(path)


@pytest.fixture(scope="module")
def sheet(expedition):
    return printouts.sheet(expedition, "letter")


def test_the_sheet_words_every_key(sheet):
    front, rest = words_of(sheet).split("THE MAP †")
    board, appendix = rest.split("Appendix")
    for words in (
        '1 pawn + distance Blue dice, or +1 pawn The Lab cpu is broken. "Flare" has not happened. '
        'Either "Cache" lies face up on the map, or "Autodoc" is installed. Go to Cave, which must '
        "be explored. Take Froggy. At most once a sol. Note that it is done. After a success, "
        "choose one: • Pay 1 energy: add 1 to the clay counter. • Do nothing. If its roll fails: "
        "Take 1 wound.",
        'On sols 2 and 4. If "Pit" lies face up on the map, set the heat counter to 3, and put a '
        "Blocked token on Scorpio.",
        "1 2 Flare (check) 3 4 Flare (check) 5",
        "Set your wounds to 0 (2 times in a game). ☐☐",
        "☑ Radio",
        "Reduce the energy output by 1 for this sol, and increase morale by 1.",
        "☐ Autodoc 2 pawns Brown dice, or +1 pawn Pay 1 spare part. Changes Heal: On success – "
        "Heal 2 wounds. It works only while the Med Lab is running.",
        "Changes Heal: Price – 0 pawns. Changes Heal, if Autodoc works too: Price – 0 pawns. On "
        "success – Heal 2 wounds. Changes Survey: No longer applies – Take Froggy. Now applies – "
        "Take Froggy or Scorpio.",
        "Lander On R1-E. It starts explored. On each action to or through it: It costs 1 pawn "
        "more. Cave",  # and no food, since nobody explores it
        "Lay it with 2 samples of clay. When it is explored: Gain 1 oxygen.",
        "Cache ×2 Hidden in ring 2.",
        "Ring 2 search deck: 6 cards.",
        "☐ Flare ☐ Survey",
    ):
        assert words in front
    for words in (
        "samples on the map lie on R1-N",
        "The direction of Pit. Roll two dice",
        "Shuffle Cache ×2 and 4 “Not here” cards",
        "Rough ground (R6).",
        "Assumed: once for each such tile.",
    ):
        assert words in board
    assert "Cliffs" not in board
    for words in (
        "Upgrades none none none none",
        "Rings of 4 and 8 spaces, which add 1 and 2 pawns.",
        "Heal Med Lab 1 pawn Heal 1 wound.",
        "Scorpio may help Take a sample off an explored tile, to gain 1 of its kind",
        "• Take a Blocked token off Froggy. • Take a Blocked token off Scorpio.",
        "Ring 1 tiles: 2 tiles",
    ):
        assert words in appendix
    assert not {"Beyond", "Counted", "regions,"} & {*appendix.split()}
    assert layout_faults(sheet) == []


def test_the_board_has_each_space_in_its_direction_and_gives_no_place_away(sheet):
    [words] = [w for *_, w in placed_words(pdf_of(sheet)) if any(e["text"] == "R2-NE" for e in w)]
    spots = {w["text"]: complex(w["x0"] + w["x1"], w["top"] + w["bottom"]) / 2 for w in words[::-1]}
    ways = ["N", "NE", "E", "SE", "S", "SW", "W", "NW"]
    for name, way in {**{f"R2-{way}": way for way in ways}, "Cave": "SW"}.items():
        offset = spots[name] - spots["HUB"]
        assert ways[round(math.atan2(offset.real, -offset.imag) / math.pi * 4)] == way
    drawn = Counter(word["text"] for word in words if word["top"] < spots["Set-up."].imag - 9)
    assert [drawn[each] for each in ("+2", "Lander", "Cache", "Pit")] == [8, 1, 0, 0]


def test_long_names_fit_the_board_and_the_reports_map(write):
    places = [{"name": long_name(n), "space": f"R{n}-NW"} for n in (1, 2, 3)]
    scenario = load_scenario(write({"sols": 1, "map": {"places": places}}))
    report = simulate(scenario, 20, seed=1, crew="random", jobs=1)._pages()
    assert "The spaces" in words_of(report)
    assert layout_faults(printouts.sheet(scenario), report) == []


def test_tiles_places_and_upgrades_are_decks(expedition, cli):
    decks = {d.name: {f.name: f.copies for f in d.fronts} for d in printouts.decks(expedition)}
    assert decks == {
        "ring_1": {"Flats": 2},
        "places": {"Lander": 1, "Cave": 1, "Pit": 1},
        "ring_2_search": {"Cache": 2, "Not here": 4},
        "upgrades": {"Radio": 1, "Autodoc": 1, "Winch": 1},
    }
    fronts, backs = pdf_pages(pdf_of(printouts.cards(expedition, only="upgrades", backs=True)))
    assert "Autodoc To install it A Build of 2 pawns. Requires – Pay 1 spare part." in fronts
    assert backs.count("Upgrades") == 3
    words = "--cards", "d", "--tabletop", "--only", "ring_2_search"
    assert cli("check", expedition.source, *words).exit_code == 0
    assert "Number: 6" in Path("d/import.txt").read_text(encoding="utf-8")
    with Image.open("d/map.png") as picture:
        assert (picture.mode, max(picture.size) <= 4096) == ("RGB", True)


def test_only_own_leaves_out_the_standard_tiles(write):
    places = [{"name": "Wreck", "ring": 1}]
    path = write({"extends": "standard-map", "map": {"places": places}})
    [page] = pdf_pages(pdf_of(printouts.cards(load_scenario(path), only="own")))
    assert (page.count("No. "), "Wreck" in page) == (1, True)


def test_a_missions_own_decks_keep_their_names(write):
    decks = {"upgrades": [{"name": "A"}], "ring_1": [{"name": "B", "effects": {"food": 1}}]}
    scenario = load_scenario(write({"sols": 1, "decks": decks, "upgrades": [{"name": "C"}]}))
    assert [(deck.name, deck.title) for deck in printouts.decks(scenario)] == [
        ("upgrades", "The upgrades deck"),
        ("ring_1", "The ring_1 deck"),
        ("upgrades_cards", "Upgrades"),
    ]
    assert dict(entries_in_words(scenario.spec))["decks", "ring_1", "B"] == ["Gain 1 food."]


def test_a_region_deck_that_an_effect_draws_stays_in_the_game(write):
    keys = {"sols": 1, "map": {}, "decks": {"region": [{"name": "Find"}]}}
    keys["actions"] = [{"name": "Scan", "effects": {"draw": "region"}}]
    assert [deck.name for deck in printouts.decks(load_scenario(write(keys)))] == ["region"]
    assert simulate(write(keys), 1, seed=1, crew="idle").to_json()["cards_never_seen"] == ["Find"]


WALK = """
    sols = 1
    start.spare_parts = 1
    map.rings = [4, 4]
    map.distance = [0, 0]
    map.places = [
        { name = "Vent", space = "R1-N", explored = true, passing = { wound = 1 } },
        { name = "Mesa", space = "R2-S" },
        { name = "Wreck", ring = 2, hidden = true },
    ]
    decks.region = [{ name = "Counted" }]
    rules.dice.build = [3, 0, 0]
    upgrades = [{ name = "Jig", cost = { spare_parts = 1 } }, { name = "Oven", done = "explore" }]
"""


class Walker(Crew):
    based_on = "idle"

    def plan(self, hub):
        return [Job("explore", at="R2-N", trail=["R1-N"], pawns=2), Job("Jig")]


def test_a_run_counts_the_map_and_the_upgrades(write, tmp_path):
    scenario = load_scenario(write(WALK))
    run = simulate(scenario, 300, seed=1, crew=Walker, jobs=1, out=tmp_path / "run")
    said, spaces = run.to_json(), run.tables["spaces"]
    assert {
        what: spaces[what][spaces[what] > 0].to_dict()
        for what in ("explored", "crossed", "wounded")
    } == {"explored": {"R1-N": 1, "R2-N": 1}, "crossed": {"R1-N": 1}, "wounded": {"R1-N": 1}}
    # Only a success spends the part.
    assert said["upgrades"]["Jig"] == share(int((run.games.spare_parts == 0).sum()), 300).to_json()
    assert run.tables["upgrades"]["value"].to_dict() == {
        "Jig": pytest.approx(0.5, abs=0.1),
        "Oven": 0,
    }
    # The printed search deck gives the chance that was simulated.
    [deck] = [each for each in printouts.decks(scenario) if each.name == "ring_2_search"]
    assert [front.copies for front in deck.fronts] == [1, 2]
    assert said["places"]["Wreck"]["low"] < 1 / 3 < said["places"]["Wreck"]["high"]
    assert [*said["places"]] == ["Mesa", "Wreck"]
    assert said["cards_never_seen"] == []
    assert load_run(tmp_path / "run").to_json()["spaces"] == said["spaces"]

    pages = run._pages()
    told = words_of(pages)
    for words in ("Where crews were hurt", "100% 98-100", "Places explored", "Upgrades installed"):
        assert words in told
    for output in (told, json.dumps(said), *run.games.columns):
        assert "done:" not in output
        assert "installed:" not in output
    assert layout_faults(pages) == []


def test_the_maps_intervals_cover_the_groups(write):
    keys = {"sols": 2, "map": {"rings": [4]}}
    keys["objectives"] = [{"name": "Out", "at_least": {"explored": 2}}]
    run = simulate(write(keys), 80, seed=1, groups=2, jobs=1)
    groups = [(g.counts["explored_spaces"][0], g.games) for g in run.batch.tallies.groups.values()]
    assert len(groups) == 2
    expected = share(sum(hits for hits, _ in groups), 80, groups=groups)
    assert run.to_json()["spaces"]["R1-N"]["explored"] == expected.to_json()


def test_a_mission_with_no_map_or_upgrade_counts_none(write):
    run = simulate(write({"sols": 1}), 1, seed=1, crew="idle")
    assert not {"explored_spaces", "places", "upgrades"} & {*run.batch.tallies.counts, *run.tables}
    assert run.to_json()["spaces"] == {}
