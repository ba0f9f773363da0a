"""Studies and playbooks on maps and upgrades that are worked by hand."""

import json

import pytest
from pypdf import PdfReader

import martians_sim
from martians_sim import load_scenario
from martians_sim.games.first_martians.scenario.house_rules import BUILT_IN_ACTIONS
from martians_sim.studies.lab import rules_of
from martians_sim.studies.saved import load_study
from tests.studies.test_learn import holds


def only(*kept):
    return "\n".join(f"edit.actions.{n}.drop = true" for n in BUILT_IN_ACTIONS if n not in kept)


# The straight trail kills, so the core comes round by the east. On sol 3 a storm kills half the
# time unless the Shield is installed, and a flood half the time unless the Dyke is, as at first.
OUTING = f"""
    sols = 3
    counters.core = 1
    start.upgrades = "Dyke"
    upgrades = [{{ name = "Shield" }}, {{ name = "Dyke" }}, {{ name = "Statue", pawns = 20 }}]
    actions = [{{ name = "Haul", at = "Wreck", at_least.sol = 3, effects.core = 1 }}]
    objectives = [{{ name = "Home", at_least.core = 1 }}]
    map.distance = [0, 0, 0]
    map.places = [
        {{ name = "Vents", space = "R1-N", explored = true, passing.wound = 10 }},
        {{ name = "Ramp", space = "R1-NE", explored = true }},
        {{ name = "Ledge", space = "R2-NE", explored = true }},
        {{ name = "Wreck", space = "R2-N", explored = true }},
    ]
    {only()}
    [[events]]
    name = "Storm"
    sol = 3
    chance = 0.5
    at_most.extra_explore = 0
    effects.wound_all = 10
    [[events]]
    name = "Flood"
    sol = 3
    chance = 0.5
    at_most.extra_gather = 0
    effects.wound_all = 10
""".replace('"Shield" }', '"Shield", effects.extra_explore = 1 }').replace(
    '"Dyke" }', '"Dyke", each_sol.extra_gather = 1 }'
)
# The sample is a pawn away for a crew of one, who has two pawns.
FETCH = f"""
    sols = 1
    astronauts = 1
    rules.machines = [0, 0, 0, 0]
    rules.dice.gather = [6, 0, 0]
    counters.clay = 1
    objectives = [{{ name = "Home", at_least.clay = 1 }}]
    map.distance = [0, 0, 0]
    map.places = [
        {{ name = "Pit", space = "R1-N", explored = true, samples = {{ clay = 1, samples = 1 }} }},
    ]
    {only("gather")}
"""


def test_learn_gives_each_upgrades_worth_and_the_trail(cli, write, tmp_path):
    words = ("--games", 400, "--groups", 4, "--seed", 1, "--out", "saved", "--report", "r.pdf")
    said = cli("learn", write(OUTING), *words).stdout
    lesson = load_study(tmp_path / "saved")
    found = {each.name: each for each in lesson.upgrades}
    for name in ("Shield", "Dyke"):
        assert (found[name].installed.value, holds(found[name].worth, 0.5)) == (1, True)
    assert (found["Statue"].installed.value, found["Statue"].worth.value) == (0, 0)
    [trail] = json.loads((tmp_path / "saved" / "study.json").read_bytes())["trails"]
    assert (trail["job"], trail["to"], trail["through"]) == ("Haul", "Wreck", ["Ramp", "Ledge"])
    assert trail["share"]["low"] < trail["share"]["value"] == 1
    printed = " ".join(page.extract_text() for page in PdfReader("r.pdf").pages)
    for text in (said, printed):
        assert "to Wreck through Ramp and Ledge" in " ".join(text.split())
        assert 'The upgrade "Dyke" is worth +' in text


def test_explain_finds_the_terrain_and_the_distance_that_decide_it(write):
    text = FETCH.replace("explored = true", "explored = true, passing.wound = 10")
    found = martians_sim.explain(write(text), games=30, seed=1)
    clear = {each.lever.label: each.difference.value for each in found.effects if each.is_clear}
    others = ("rules.wounds_to_die from 10 to 11", "start.clay from 0 to 1")
    assert clear == dict.fromkeys(('Place "Pit" does nothing to those who pass', *others), 1)
    far = martians_sim.explain(write(FETCH.replace("[0, 0, 0]\n", "[3, 0, 0]\n")), games=30, seed=1)
    clear = {each.lever.label: each.difference.value for each in far.effects if each.is_clear}
    assert clear["map.distance from [3, 0, 0] to [2, 0, 0]"] == 1


@pytest.mark.parametrize("name", ["fallen-probe", "second-wave"])
def test_every_change_to_a_tile_or_an_upgrade_changes_the_rules(name):
    scenario = load_scenario(name)
    levers = [e for e in scenario.simulator.levers(scenario.spec) if e.kind in ("tile", "upgrade")]
    ups = {
        each.key.rpartition(".")[2]: each
        for each in reversed(levers)
        if "-1" not in each.label[-2:]
    }
    assert len(ups) > 4
    for lever in ups.values():
        assert rules_of(scenario.changed(lever.overrides)) != rules_of(scenario)


def test_a_sweep_reaches_a_ring_and_a_kind_of_sample(write):
    vary = {"map.distance.1": "2..3", "map.places.Pit.samples.clay": "0..1"}
    points = martians_sim.sweep(write(FETCH), vary, games=5, groups=1).points
    won = [[*each.values.values()] for each in points if each.measured.win_rate.value]
    assert won == [[2, 1]]


@pytest.mark.parametrize(
    ("scenario", "advice", "rate"),
    [
        (FETCH, '"gather: samples" = { never = true }', 1),
        (FETCH, '"gather: clay" = { never = true }', 0),
        (FETCH, "gather = { never = true }", 0),
        (OUTING, "Haul = { never = true }", 0),
        (OUTING, "Shield = { never = true }", 0.5),
    ],
    ids=["plain", "clay", "gather", "site", "upgrade"],
)
def test_a_playbook_bars_upgrades_and_jobs_on_the_map(write, scenario, advice, rate):
    crew = write(f'based_on = "none"\n[actions]\n{advice}')
    assert holds(martians_sim.simulate(write(scenario), 200, seed=1, crew=crew).win_rate, rate)


def test_a_playbook_favours_an_upgrade_and_an_explore_that_bring_nothing(write):
    path = write('sols = 1\nmap = {}\nupgrades = [{ name = "Statue", cost.seeds = 0 }]\n')

    def told(advice):
        crew = write(f'based_on = "none"\n[actions]\n{advice}')
        return str(martians_sim.replay(path, seed=1, game=1, crew=crew))

    assert "Install Statue" not in told("")
    assert "Install Statue" in told("Statue = { early = 20, late = 20 }")
    assert "Explore at" in told("explore = { early = 20, late = 20 }")
    assert "Explore at" not in told("explore = { never = true }")
