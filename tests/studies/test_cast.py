"""The commands and studies, on missions with facilities, roles, skills and routes."""

import json
from pathlib import Path

import pytest
import tomli

import martians_sim
from martians_sim import Job, load_scenario
from martians_sim.scenario.keys import value_of
from tests.layout import pdf_pages
from tests.rules.orders import plans

MISSION = """
    sols = 2
    counters = { serum = 9, fuel = 9, fever = { max = 3, each = true } }
    facilities = [
        { name = "Second farm", like = "farm", needs = [] },
        { name = "Annex", like = "working_bay", needs = [] },
    ]
    roles = [{ name = "Engineer", wounds_to_die = 11, wound_marks = [5] }, { name = "Medic" }]
    skills = [
        { name = "Again", role = "Engineer", cost.tokens = 2, reroll = "build" },
        { name = "Hand", role = "Engineer", cost.tokens = 3, pawn = "build" },
        { name = "Dose", role = "Medic", cost.tokens = 1, effects.serum = 1 },
    ]
    actions = [{ name = "Refine", type = "build", effects.fuel = 1 }]
    objectives = [
        { name = "Serum", route = "Cure", at_least.serum = 2, by_sol = 1 },
        { name = "Fuel", route = "Escape", at_least.fuel = 2 },
    ]
    rules.dice.build = [0, 0, 0]
    start = { tokens = [5, 1], wounds = [4, 3], second_farm.plants = 1 }
    [[events]]
    name = "Cough"
    sol = 1
    seat = "each"
    effects.wound = 1
    later.fever = 1
    response.pawns = 1
"""
# Each astronaut has a chance to die, so that the win rate is (1 - chance) ** astronauts.
PERIL = """
    # Kept as it is.
    sols = 1
    events = [{ name = "Hit", seat = "each", chance = "0%", effects.wound = 10 }]
    difficulty.hard.start.stress = 1
"""
EACH_SIZE = (
    "--each-size",
    "--vary",
    "events.Hit.chance=0%,15%,20%,30%,50%",
    "--target",
    "45%..55%",
)
QUICKLY = ("--games", 8000, "--quick", "--jobs", 1)
HALVES = [0.5, 0.3, 0.2, 0.15]


def test_the_sheet_tells_the_cast(cli, write):
    assert cli("check", write(MISSION), "--sheet", "sheet.pdf").exit_code == 0
    said = " ".join(pdf_pages(Path("sheet.pdf")))
    for words in (
        "meet every objective of one route (Cure or Escape)",
        "A missed deadline closes its route",
        "Plants 0 1 2 3 4 5 Growth 1 2 3 4 5 6",
        "Engineer Dies at 11 wounds.",
        "Mark at 5.",
        "Again – Pay 2 morale tokens: roll one die again",
        "or Annex",
        "At most once a sol in each farm.",
        "For each astronaut in turn: Take 1 wound.",
    ):
        assert words in said
    assert "also lost" not in said


def test_a_saved_run_is_drawn_and_exported_again(idle, cli, write):
    idle("run", write(MISSION), "--games", 40, "--jobs", 1, "--out", "run", "--export", "a.csv")
    assert cli("report", "run", "--report", "run.pdf", "--export", "b.csv").exit_code == 0
    assert Path("a.csv").read_bytes() == Path("b.csv").read_bytes()
    headings = Path("a.csv").read_text("utf-8").splitlines()[0].split(",")
    assert {"route", "second_farm.plants", "fever"} <= {*headings}
    assert "along the best route" in " ".join(pdf_pages(Path("run.pdf")))


def test_a_replay_says_whose_mark_farm_token_response_and_route(write):
    scenario = load_scenario(write(MISSION), overrides={"start.broken": "annex.hardware"})
    crew = plans([Job("respond", "Cough"), Job("respond", "Cough"), Job("Refine", skill="Hand")])
    told = str(martians_sim.replay(scenario, 1, 1, crew=crew))
    for words in (
        "Wounds reach 1 mark (astronaut 1's are at 5), so morale falls.",
        "Wounds reach 1 mark (astronaut 2's are at 4 and 7), so morale falls.",
        "harvest 5 (4 from the Farm, 1 from the Second farm), need 4",
        'Placed on Respond to "Cough" for astronaut 2:',
        "+1 for the Annex's token",
        'The Engineer uses the skill "Hand".',
        'The route "Cure" is closed.',
    ):
        assert words in told


@pytest.mark.parametrize("name", ["room-for-six", "red-fever"])
def test_the_bundled_missions_are_told_with_reasons(cli, name):
    told = cli("replay", name, "--seed", 1, "--game", 1, "--crew", "novice", "--why")
    assert (told.exit_code, "It wants" in told.stdout) == (0, True)


def test_a_person_uses_each_kind_of_skill(cli, write):
    path = write(MISSION)
    options = ("--seed", 1, "--set", "start.wounds=[]")
    menu = cli("play", path, *options, typed="1\n").stdout
    refine = next(line.split(".")[0].strip() for line in menu.splitlines() if "] Refine" in line)
    told = cli("play", path, *options, typed=f"1\n{refine} skill\ndone\n1\n").stdout
    for name in ("Dose", "Hand", "Again"):
        assert f'uses the skill "{name}"' in told
    assert told.index("Brown dice: failure") < told.index("Roll a die again")


def test_explain_tries_the_new_keys(ask, write):
    found = ask("explain", write(MISSION), "--games", 32, "--jobs", 1)
    keys = {effect["key"] for effect in found["effects"]}
    assert {"skills.Dose", "roles.Medic.wounds_to_die", "start.second_farm.plants"} <= keys


@pytest.mark.parametrize(
    "vary",
    [
        "start.second_farm.plants=0,1",
        "start.second_farm.plants.plus=-1,0",
        "facilities.Second farm.standing=false,true",
        "roles.Medic.wounds_to_die=1,2",
    ],
)
def test_the_new_keys_can_be_varied(ask, write, vary):
    # Unless the second farm feeds them, they starve. The Medic also takes a wound.
    path = write("""
        sols = 1
        astronauts = 1
        facilities = [{ name = "Second farm", like = "farm", needs = [] }]
        roles = [{ name = "Medic" }]
        rules.wounds_to_die = 2
        start = { plants = 0, second_farm.plants = 1 }
        events = [{ name = "Cut", sol = 1, effects.wound = 1 }]
    """)
    points = ask("sweep", path, "--vary", vary, "--games", 10, "--jobs", 1)["points"]
    assert [point["win_rate"]["value"] for point in points] == [0, 1]


def test_tune_writes_an_added_farms_plants(idle, write):
    path = write("""
        sols = 1
        facilities = [{ name = "Second farm", like = "farm", needs = [] }]
        start.second_farm = { greenhouses = 5 }
    """)
    vary = ("--vary", "start.second_farm.plants=0..5", "--metric", "food", "--target", 2)
    idle("tune", path, *vary, *QUICKLY, "--write", path)
    assert value_of(load_scenario(path), "start.second_farm.plants") == 3


def test_learn_tells_the_routes_and_the_skills(write):
    path = write("""
        sols = 1
        counters = { serum = 1, fuel = 1 }
        roles = [{ name = "Medic" }]
        skills = [
            { name = "Dose", role = "Medic", effects.serum = 1 },
            { name = "Again", role = "Medic", reroll = "gather" },
        ]
        objectives = [
            { name = "Serum", route = "Cure", at_least.serum = 1 },
            { name = "Fuel", route = "Escape", at_least.fuel = 1 },
        ]
        events = [{ name = "Luck", chance = 0.5, effects.fuel = 1 }]
    """)
    lesson = martians_sim.learn(path, games=400, seed=1, jobs=1).to_json()
    verdicts = {each["name"]: each["verdict"] for each in lesson["actions"]}
    assert (lesson["win_rate"]["value"], verdicts["Dose"]) == (1, "helps")
    alone = {route["name"]: route["alone"]["value"] for route in lesson["routes"]}
    assert alone == {"Cure": 1, "Escape": pytest.approx(0.5, abs=0.08)}
    assert sum(route["win_rate"]["value"] for route in lesson["routes"]) == pytest.approx(1)


def chances(path, difficulty=None):
    scenario = load_scenario(path, difficulty=difficulty)
    return [scenario.changed({"astronauts": n}).spec.events[0].chance for n in (1, 2, 3, 4)]


def test_each_size_is_tuned_written_saved_and_drawn(ask, cli, write):
    path = write(PERIL)
    outputs = ("--write", path, "--out", "study", "--report", "first.pdf")
    sizes = ask("tune", path, *EACH_SIZE, *QUICKLY, *outputs)["sizes"]
    assert [size["astronauts"] for size in sizes] == [1, 2, 3, 4]
    assert [size["values"]["events.Hit.chance"] for size in sizes] == HALVES
    rates = [size["win_rate"]["value"] for size in sizes]
    assert rates == pytest.approx([0.5, 0.49, 0.512, 0.522], abs=0.02)

    assert chances(path) == HALVES
    written = path.read_text("utf-8")
    assert "# Kept as it is." in written
    assert tomli.loads(written)["events"][0]["chance"] == "0%"

    assert cli("report", "study", "--report", "again.pdf").exit_code == 0
    assert pdf_pages(Path("again.pdf")) == pdf_pages(Path("first.pdf"))
    assert json.loads(Path("study/study.json").read_text("utf-8"))["sizes"] == sizes


def test_each_size_of_a_difficulty_leaves_the_rest_alone(idle, write):
    path = write(PERIL)
    options = ("--difficulty", "hard", "--write", path)
    idle("tune", path, *EACH_SIZE, *QUICKLY, *options)
    assert (chances(path, "hard"), chances(path)) == (HALVES, [0] * 4)


def test_nothing_is_written_unless_every_size_hits(idle, write):
    options = ("--vary", "events.Hit.chance=0%,50%", "--target", "45%..55%", "--write", "new.toml")
    told = idle("tune", write(PERIL), "--each-size", *options, *QUICKLY, status=1)
    assert "missed with 2 astronauts, 3 astronauts and 4 astronauts" in told.stdout
    assert not Path("new.toml").exists()


@pytest.mark.parametrize("option", [("--set", "astronauts=2"), ("--vary", "astronauts=1..4")])
def test_each_size_chooses_the_sizes_itself(idle, write, option):
    told = idle("tune", write(PERIL), *EACH_SIZE, *QUICKLY, *option, status=2)
    assert "leave astronauts out" in told.stderr
