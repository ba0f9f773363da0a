"""`check --sheet`: a scenario in plain words."""

import itertools
import re
from collections import Counter
from fractions import Fraction
from pathlib import Path
from types import SimpleNamespace

import pypdf
import pytest

from martians_sim import load_scenario, replay
from martians_sim.games.first_martians.printouts import dice, set_up, wording
from martians_sim.games.first_martians.printouts.in_words import entries_in_words
from martians_sim.games.first_martians.printouts.printed_terms import PrintedTerms
from martians_sim.games.first_martians.rules import hub, placing
from martians_sim.games.first_martians.rules.codes import Work
from martians_sim.games.first_martians.scenario.house_rules import HouseRules
from martians_sim.games.first_martians.scenario.lowering import Lowered
from martians_sim.games.first_martians.scenario.terms import Terms
from martians_sim.report.emphasis import MARK
from martians_sim.report.tracks import numbered
from martians_sim.scenario import printouts
from tests.full_mission import full_mission
from tests.layout import layout_faults, pdf_of, pdf_pages, words_of
from tests.report_cases import AWKWARD, MISSION, long_name, named

pytestmark = pytest.mark.filterwarnings("error")


def sheet_of(path):
    return printouts.sheet(load_scenario(path))


def test_the_sheet_tells_the_whole_mission(cli, write, tmp_path):
    result = cli("check", write(MISSION), "--set", "start.food=5", "--sheet", "sheet.pdf")
    assert result.exit_code == 0
    pages = pdf_pages(tmp_path / "sheet.pdf")
    front, appendix = " ".join(pages).split("Appendix OTHER CREWS")
    for words in (
        "12 sols · 4 astronauts · start.food=5",
        "meet every objective that is not optional by the end of sol 12, with no part broken",
        "Lay the footing · by sol 6 Met when the mast counter is at 1 or more.",
        "Optional ☐ Stay dry Met when the flood counter is at 1 or less. It counts only while",
        "Flooded At Clean-up, if the flood counter is at 5.",
        "Oxygen 0 · Energy 0 · Food 5",
        "Wounds 3, 0, 1, 0 by seat",
        "flood 0 1 2 3 4 5",
        "Wounds at which an astronaut dies: 9.",
        "Raise a section As Build · Working Bay 2 pawns Brown dice, or +1 pawn Scorpio may help "
        "Pay 1 spare part. At least 1 region is explored. Astronaut 2 must lead it. At most once "
        "a sol. At most 3 successes in a game. ☐☐☐ Add 1 to the mast counter.",
        "Standard actions that this mission lacks: Manage.",
        "Heal Med Lab 1 pawn Heal 2 wounds.",
        "If the mast counter is at 2 or less, add 1 to the",
        "Seepage Every sol. Roll a die, rolling",
        "Break the Farm oxygen filter.",
        "(30.6%, only near the 30%",
        "Event deck: 7 cards",
        "3 Clog (roll) 4 5 6 Due: Lay the footing 7",
    ):
        assert words in front
    for words in (
        "It cannot be played with 1, 2 or 3 astronauts.",  # 3 plants and a seedling (P14)
        "Build dice (brown). One die for each: success on 4 to 6, wound on 3 to 6 and adventure",
        "Reflect Quiet Place 1 pawn Gain 2 morale tokens.",
        "it wilts instead (twice if both are broken)",
        "Quiet sol ×6 – No effect.",
        "Response, within 3 sols (counting this one): Place 2 pawns, and pay 1 oxygen. On a "
        "success, increase morale by 1. 3 sols later, unless the response succeeded: Increase "
        "stress by 4. Somewhere, air is leaving.",
        "Soft sand – Choose one: • Pay 1 energy. • Take 1 wound.",
        "Burnt relay – Increase stress by 1. To discard this tile: Pay 1 spare part.",
        "astronauts difficulty result last sol cause group notes",
        "its name: Flooded; Lay the footing; Call Earth. For too many broken parts: threshold.",
    ):
        assert words in appendix


def test_a_bare_scenario_has_no_empty_sections_and_states_the_assumed_figures(write):
    said = words_of(sheet_of(write({"sols": 1, "astronauts": 2})))
    for words in (
        "To win, be alive at the end of sol 1.",
        "Machines 2",
        "A reserve holds at most 10.",
        "dies at 10 wounds, and has marks at 4 and 7",
        "three rings, of 3, 5 and 7 regions",
    ):
        assert words in said
    assert not {"SPECIAL", "ROLES", "EVENTS", "DECKS", "TRACKS"} & set(said.split())


MISSIONS = Path(__file__).parents[1] / "benchmarks" / "missions"


@pytest.mark.parametrize(
    ("source", "paper", "pages"),
    [
        ("famine", "a4", 1),
        ("red-fever", "letter", 2),
        (MISSIONS / "kestrel.toml", "letter", 2),
        (MISSIONS / "second-landing.toml", "a4", 2),
    ],
)
def test_the_mission_takes_a_page_or_two_and_what_is_standard_follows(source, paper, pages):
    scenario = load_scenario(source)
    said, mission = pdf_pages(pdf_of(printouts.sheet(scenario, paper))), scenario.spec
    front = " ".join(said[:pages])
    assert said[pages].startswith("Appendix")
    entries = [*mission.actions, *mission.objectives, *mission.events, *mission.facilities]
    assert all(name in front for name in [*(each.name for each in entries), *mission.counters])
    for standard in ("Quiet sol", "Reflect"):
        assert standard not in front
        assert standard in " ".join(said[pages:])


def test_the_set_up_says_how_the_decks_differ_from_the_standard_ones(write):
    edits = {"event": {"Haze": {"drop": True}, "Quiet sol": {"copies": 3}}}
    keys = {"extends": "standard", "edit": {"decks": edits}, "decks": {"finds": [{"name": "Ore"}]}}
    said = words_of(sheet_of(write(keys)))
    assert "Event deck: take out Quiet sol (2) and Haze; add Quiet sol (3)." in said
    assert "The finds deck: 1 card." in said


def test_a_long_counter_has_a_row_for_each_digit(write):
    rows = numbered(0, 250, 137, {})
    assert [(row.spaces[-1], *row.starts) for row in rows] == [
        ("200", "100"),
        ("90", "30"),
        ("9", "7"),
    ]
    assert "ice · up to 250" in words_of(sheet_of(write({"sols": 1, "counters": {"ice": 250}})))


@pytest.mark.parametrize("seed", range(12))
def test_an_action_names_the_rovers_dice_and_facilities_that_the_rules_give_it(write, seed):
    lowered = Lowered(load_scenario(write(full_mission(seed))).spec)
    terms, records = Terms(lowered.mission), lowered.rules.array[0]["actions"]
    cards = {e.name: e for _, e in lowered.mission.entries() if getattr(e, "response", None)}
    for option, record in zip(lowered.options, records, strict=False):
        if option.is_skill:
            continue
        if option.work == Work.RESPOND:
            passages = wording.passages(terms, cards[option.name])
            [said] = [each.words for each in passages if each.label.startswith("Response")]
        else:
            said = wording.place(terms, option) + [*wording.action(terms, [option])][-1]
        action = SimpleNamespace(**{name: record[name] for name in record.dtype.names})
        for rover in (hub.FROGGY, hub.SCORPIO):
            is_named = hub.ROVERS[rover] in re.sub(r"Blocked token on \w+", "", said)
            assert is_named == placing.may_drive(action, rover), said
        assert ("dice, unless" in said) == action.rolls
        for host in hub.names_in(int(action.hosts), lowered.base.keys):
            assert terms.facility(host) in said


def test_what_the_words_could_easily_get_wrong(write):
    keys = {
        "sols": 5,
        "edit": {"actions": {"gather": {"effects": {"samples": 2}}}},
        "events": [
            {"name": "Itch", "seat": "each", "times": 2, "chance": 1, "effects": {"wound": 1}}
        ],
        "decks": {"adventure": [{"name": "Ache", "later": {"wound": 1}}]},
    }
    said = {path[-1:]: words for path, words in entries_in_words(load_scenario(write(keys)).spec)}
    assert "Take the nearest sample off the map, to gain 2 samples at Clean-up." in said["gather",]
    assert "each astronaut struck counts as once" in said["Itch",][0]
    assert said["Ache",] == ["3 sols later: For that sol's first player, take 1 wound."]


def test_a_mission_with_every_key_is_laid_out_cleanly(write):
    assert layout_faults(sheet_of(write(full_mission(8)))) == []


@pytest.mark.parametrize("seed", range(12))
def test_emphasis_changes_no_word(write, seed):
    mission = load_scenario(write(full_mission(seed))).spec
    plain, printed = Terms(mission), PrintedTerms(mission)
    for card in (*mission.events, *itertools.chain(*mission.decks.values())):
        marked = wording.paragraphs(printed, card)
        assert [re.sub(MARK, "", each) for each in marked] == wording.paragraphs(plain, card)


def test_every_figure_of_the_rules_has_its_words():
    assert set_up._RULES.keys() == HouseRules.model_fields.keys() - {"actions"}


def test_names_appear_as_typed(write):
    said = words_of(sheet_of(write(named(AWKWARD))))
    for name in AWKWARD:
        assert f"{name} – No effect. {name}" in said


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
    assert all(f"Card {n} – Increase stress by {n}." in said for n in range(1, 100))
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
    by_size, hard = said[: said.index("STANDARD ACTIONS")].split("Difficulty: hard")
    assert "Machines 3 2 1 0 Food reserve 6 2 2 2 Greenhouses 1 2 3 4" in by_size
    assert "Tank (objective) 1 By sol 2. Met when the ice counter is at 1 or more." in by_size
    assert "Food reserve 5 1 1 1" in hard
    assert "by the end of sol 4" in hard
    assert "Frost (event) Any Leave it out." in hard
    assert "Tank" not in hard
    assert "[hard with 2 astronauts] One die for each: success never, wound always" in said
    track = said[said.index("SOLS") : said.index("TRACKS")]
    assert track.endswith(
        "1 Frost [as written] 2 Frost: what was left open on sol 1 [as written] Wind (roll) "
        "Due: Tank 3 Wind (roll) Last sol [as written] 4 Only: hard Wind (roll) Last sol "
    )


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
