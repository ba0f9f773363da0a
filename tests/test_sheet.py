"""`check --sheet`: a scenario in plain words."""

import itertools
import re
from collections import Counter
from fractions import Fraction

import pypdf
import pytest

from martians_sim import load_scenario, replay
from martians_sim.games.first_martians.printouts import dice, set_up
from martians_sim.games.first_martians.scenario.house_rules import HouseRules
from martians_sim.games.first_martians.scenario.terms import Terms
from tests.layout import layout_faults, pdf_pages, words_of
from tests.report_cases import AWKWARD, MISSION, long_name, named

pytestmark = pytest.mark.filterwarnings("error")


def sheet_of(path):
    scenario = load_scenario(path)
    return scenario.game.sheet(scenario.spec, scenario.variant)


def test_the_sheet_tells_the_whole_mission(cli, write, tmp_path):
    result = cli("check", write(MISSION), "--set", "start.food=5", "--sheet", "sheet.pdf")
    assert result.exit_code == 0
    said = " ".join(pdf_pages(tmp_path / "sheet.pdf"))
    for words in (
        "12 sols · 4 astronauts · start.food=5",
        "meet every objective that is not optional by the end of sol 12, with no part broken",
        "Lay the footing By sol 6 Met when the mast counter is at 1 or more.",
        "Any sol, optional Met when the flood counter is at 1 or less. It counts only while",
        "Flooded The game is lost if the flood counter is at 5.",
        "Oxygen: 0 · Energy: 0 · Food: 5",
        "Wounds 3 for astronaut 1 and 1 for astronaut 3",
        "flood (0 to 5): 1",
        "It cannot be played with 1, 2 or 3 astronauts.",  # 3 plants and a seedling (P14)
        "Wounds at which an astronaut dies 9 10",
        "Build dice (brown) One die for each: success on 4 to 6, wound on 3 to 6 and adventure",
        "Raise a section 2 pawns Working Bay Pay 1 spare part: add 1 to the mast counter.",
        "Counts as Build. Only if at least 1 region is explored. Astronaut 2 must lead it.",
        "At most once a sol. At most 3 successes in a game.",
        "Not in this mission: Manage.",
        "Heal (changed) 1 pawn Med Lab Heal 2 wounds.",
        "Reflect 1 pawn Quiet Place Gain 2 morale tokens.",
        "If the mast counter is at 2 or less, add 1 to the",
        "Seepage Every sol. Roll a die, rolling",
        "Break the Farm oxygen filter.",
        "(30.6%, only near the 30%",
        "Event deck: 7 cards",
        "Quiet sol 6 No effect.",
        "Somewhere, air is leaving. Response, within 3 sols (counting this one): Place 2 pawns, "
        "and pay 1 oxygen. On a success, increase morale by 1. "
        "3 sols later, unless the response succeeded: Increase stress by 4.",
        "Soft sand 1 Choose one: • Pay 1 energy. • Take 1 wound.",
        "Burnt relay 1 Increase stress by 1. To discard this tile: Pay 1 spare part.",
        "astronauts difficulty result last sol cause group notes",
        "its name: Flooded; Lay the footing; Call Earth. For too many broken parts: threshold.",
    ):
        assert words in said


def test_a_bare_scenario_has_no_empty_sections(write):
    said = words_of(sheet_of(write({"sols": 1, "astronauts": 2})))
    assert "To win, be alive at the end of sol 1." in said
    assert "Crew Machines: 2" in said
    assert "None: every figure is the simulator's default." in said
    assert not {"Objective", "Loss", "Roles", "Events", "Cards", "(changed)"} & set(said.split())


def test_every_figure_of_the_rules_has_its_words():
    assert set_up._RULES.keys() == HouseRules.model_fields.keys() - {"actions"}


def test_names_appear_as_typed(write):
    said = words_of(sheet_of(write(named(AWKWARD))))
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
    said = words_of(pages)
    assert said.count("story.") == 900
    assert all(f"Card {n} 1 Increase stress by {n}." in said for n in range(1, 100))
    assert layout_faults(pages) == []


LAYERED = """
    sols = 3
    counters = { ice = 9 }
    start.food = 2
    events = [
        { name = "Frost", sol = 1, delay = 1, later = { food = -1 } },
        { name = "Wind", chance = 0.5, at_least = { sol = 2 }, effects = { ice = 1 } },
    ]
    objectives = [{ name = "Tank", at_least = { ice = 2 }, by_sol = 2 }]
    [crew_size.1]
    start.food = 6
    edit.objectives.Tank.at_least.ice = 1
    [difficulty.hard]
    sols = 4
    start.food = { plus = -1 }
    edit.events.Frost.drop = true
    [difficulty.hard.crew_size.2]
    rules.dice.build = [0, 6, 1]
"""


def said_by(cli, path, *words):
    assert cli("check", path, "--sheet", "sheet.pdf", *words).exit_code == 0
    return " ".join(pdf_pages("sheet.pdf"))


def test_every_crew_size_and_difficulty_has_its_set_up_and_its_track(cli, write):
    said = said_by(cli, write(LAYERED))
    by_size, hard = said[: said.index("Figures that")].split("Difficulty: hard")
    assert "Machines 3 2 1 0 Food reserve 6 2 2 2 Greenhouses 1 2 3 4" in by_size
    assert "Tank Objective 1 By sol 2. Met when the ice counter is at 1 or more." in by_size
    assert "Food reserve 5 1 1 1" in hard
    assert "by the end of sol 4" in hard
    assert "Frost Event Any Leave it out." in hard
    assert "Tank" not in hard
    assert "[hard with 2 astronauts] One die for each: success never, wound always" in said
    one, two, three, four = said[: said.index("Dice Ordinary")].split("☐ ")[1:]
    assert one == "1 Frost [as written] "
    assert two.startswith("2 Frost: what was left open on sol 1")
    assert ["Due: Tank" in sol for sol in (two, three, four)] == [True, False, False]
    assert three == "3 Wind (roll) The game ends [as written] "
    assert "played only in some games" in four


def test_the_chosen_difficulty_comes_first_and_on_the_chosen_paper(cli, write):
    said = said_by(cli, write(LAYERED), "--difficulty", "HARD", "--paper", "letter")
    by_size, usual = said.split("Difficulty: as written")
    assert "Food reserve 5 1 1 1" in by_size
    assert "Food reserve 6 2 2 2" in usual
    assert "Difficulty: hard" not in said
    assert {tuple(page.mediabox[2:]) for page in pypdf.PdfReader("sheet.pdf").pages} == {(612, 792)}


def numbers_in(span):
    ends = [int(number) for number in re.findall(r"\d+", span)]
    return range(ends[0], ends[-1] + 1)


def handful(words):
    return ["a", "two", "three", "four", "five", "six"].index(words.split()[1]) + 1


def odds_of(words):
    """Follow the instruction, over every way that the dice can fall."""
    again = re.search(r"again on (.*?):", words)
    faces = [face for face in range(1, 7) if not (again and face in numbers_in(again[1]))]
    hits = numbers_in(re.search(r"happens on (.*?) \(", words)[1])
    rolls = list(itertools.product(faces, repeat=handful(words)))
    return Fraction(sum(sum(roll) in hits for roll in rolls), len(rolls))


def test_a_roll_has_the_odds_that_it_claims_and_owns_up_to_a_difference():
    for percent in range(1, 100):
        words = dice.roll_for(percent / 100).words(percent / 100)
        odds = odds_of(words)
        assert abs(odds - Fraction(percent, 100)) <= Fraction(1, 100), words
        assert float(re.search(r"\(([\d.]+)%", words)[1]) == pytest.approx(100 * odds, abs=0.051)
        assert ("only near" in words) == (round(100 * odds, 2) != percent), words


@pytest.mark.parametrize("chance", [1e-12, 0.9999999])
def test_a_chance_that_dice_cannot_reach_says_so(chance):
    assert "far from" in dice.roll_for(chance).words(chance)


@pytest.mark.parametrize("faces", ["abc", "aab", "abcde", "aaabbcd", "a" * 37 + "b" * 63])
def test_a_pick_is_exact(faces):
    words = dice.pick(faces)
    readings = [each.split(": ") for each in words[:-1].split(". ")[1].split("; ")]
    rolls = map("".join, itertools.product("123456", repeat=handful(words)))
    seen = Counter(face for r in rolls for span, face in readings if int(r) in numbers_in(span))
    assert seen.total() == 6 ** handful(words)
    del seen["roll again"]
    assert {face: Fraction(n, seen.total()) for face, n in seen.items()} == {
        face: Fraction(faces.count(face), len(faces)) for face in faces
    }


COUNTERS = {"crates": 5, "fever 2": {"max": 4, "each": True}}


@pytest.mark.parametrize(
    ("keys", "words"),
    [
        ({"cost": {"crates": 1, "seeds": 2}}, "pay 1 from the crates counter and 2 seeds"),
        ({"effects": {"fever 2": 1}}, "add 1 to your fever 2 counter"),
        ({"effects": {"wound_all": -1, "food": -2}}, "lose 2 food, and everyone heals 1 wound"),
        ({"effects": {"extra_build": 1}}, "increase the Build price by 1 pawn from now on"),
        ({"effects": {"extra_pawns": -1}, "lasts": 1}, "lose 1 pawn for this sol"),
        ({"effects": {"food": 1}, "lasts": 2, "at_least": {"sol": 1}}, "gain 1 food"),
        ({"at_least": {"sol": 2}, "at_most": {"sol": 2}}, "only if it is sol 2"),
        ({"at_most": {"broken_parts": 0}}, "only if no part is broken"),
        ({"at_most": {"seeds": 0}}, "only if the crew has no seeds"),
        ({"at_least": {"wounds": 1}}, "only if you have at least 1 wound"),
        (
            {"at_least": {"food": 1}, "at_most": {"food": 3}},
            "only if the reserve holds from 1 to 3 food",
        ),
    ],
)
def test_it_reads_as_a_rulebook_does(write, keys, words):
    path = write({"sols": 3, "counters": COUNTERS, "actions": [{"name": "Do", **keys}]})
    terms = Terms(mission := load_scenario(path).spec)
    [action] = mission.actions
    assert terms.cost_and_effects(action) + terms.only_if(action) == words


def test_cards_sheet_replay_and_play_say_the_same(cli, write):
    choices = [{"effects": {"crates": 2}}, {"effects": {"stress": 1}}]
    card = {"name": "Drop", "choices": choices}
    path = write({"sols": 1, "counters": COUNTERS, "decks": {"event": [card]}})
    for told in (
        said_by(cli, path, "--cards", "cards.pdf"),
        *pdf_pages("cards.pdf"),
        str(replay(path, 1, 1, crew="idle")),
        cli("play", path, typed="quit\n").stdout,
    ):
        assert "add 2 to the crates counter" in told.lower()
