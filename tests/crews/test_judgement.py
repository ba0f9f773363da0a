"""Single decisions that any player would get right, and gifts that must not hurt."""

import numpy as np
import pytest

import martians_sim
from benchmarks.crews import frozen
from fitting.kinds import KINDS
from fitting.missions import gifts, keys_of, scenario_of
from martians_sim.games.first_martians.crews.domain import Domain
from martians_sim.games.first_martians.crews.playbook import BY_THE_BOOK
from martians_sim.games.first_martians.learning.trial import trial
from martians_sim.games.first_martians.scenario.lowering import Lowered

WELDS = """
    counters = {{ done = 9 }}
    sols = {sols}
    decks.event = [{{ name = "Calm" }}]
    objectives = [{{ name = "Done", at_least = {{ done = {done} }} }}]
    [[actions]]
    name = "Weld"
    type = "build"
    pawns = {pawns}
    per_sol = 2
    effects.done = 1
"""


def win_rate(path, games=2000):
    return martians_sim.simulate(path, games, seed=1).win_rate


def first_plan(path):
    return [job["job"] for job in martians_sim.replay(path, 1, 1, why=True).facts["why"][0]["jobs"]]


@pytest.mark.parametrize("sols", [1, 2])
def test_a_crew_that_can_only_win_by_luck_takes_the_gamble(write, sols):
    """Two rolls take all eight pawns, and succeed on 4 faces. One sure weld a sol is too few."""
    rate = win_rate(write(WELDS.format(sols=sols, pawns=4, done=2 * sols)))
    assert rate.low < (4 / 6) ** (2 * sols) < rate.high


def test_it_gambles_only_as_long_as_it_must(write):
    """Three in two sols: after two successes one sure weld wins, and after one it rolls on."""
    rate = win_rate(write(WELDS.format(sols=2, pawns=4, done=3)))
    assert rate.low < 4 / 9 + 4 / 9 * 4 / 9 < rate.high


@pytest.mark.parametrize(("sols", "pawns", "done"), [(1, 3, 2), (3, 3, 6), (4, 1, 1), (2, 7, 2)])
def test_a_crew_that_can_be_sure_of_the_win_does_not_roll(write, sols, pawns, done):
    path = write(WELDS.format(sols=sols, pawns=pawns, done=done))
    games = martians_sim.simulate(path, 200, seed=1).games
    assert games["won"].all()
    assert not games["most_wounds"].any()


def test_a_building_is_raised_with_the_spare_parts_that_were_saved_for_it(write):
    assert "Raise" in first_plan(
        write("""
        extends = "standard-crew"
        sols = 5
        threshold = 2
        start.spare_parts = 3
        facilities = [{ name = "Reactor", like = "solar_panel", standing = false }]
        objectives = [{ name = "Power", repaired = "reactor" }]
        [[actions]]
        name = "Raise"
        type = "build"
        seat = "Engineer"
        pawns = 3
        cost = { spare_parts = 2 }
        effects = { raise = "reactor" }
    """)
    )


def test_tiles_are_removed_while_there_is_output_to_spare(write):
    path = write("""
        sols = 8
        start.energy_tiles = ["garage_hall", "probe_bay", "control_center"]
        start.wounds = [4, 4, 4, 4]
    """)
    assert martians_sim.replay(path, 1, 1).facts["sols"][1]["shutdown_tiles"] == 0


def test_a_spare_part_is_used_before_another_facility_is_stripped(write):
    path = write("""
        extends = "standard"
        sols = 8
        start.broken = ["solar_panel_1.hardware", "med_lab.energy_connector"]
        start.spare_parts = 4
        start.wounds = [6, 6, 6, 6]
    """)
    assert {"repair"} == {"repair", "strip"} & {*" ".join(first_plan(path)).split()}


def test_a_sprain_is_healed(write):
    path = write('extends = "standard-crew"\nsols = 7\nstart.sprain = [1]')
    assert martians_sim.replay(path, 1, 1).facts["sols"][0]["sprain"][0] == 0


def wins(scenario, games=600):
    domain = Domain(Lowered(scenario.spec))
    return trial(domain, domain.policies(BY_THE_BOOK), 0, games).wins[0].astype(int)


@pytest.mark.parametrize("number", range(1000, 1000 + len(KINDS)))
def test_a_gift_never_makes_a_generated_mission_clearly_harder(number, full_practice):
    """Rehearsals take long, so `standard` plays only what looks harder to the general weights."""
    scenario = scenario_of(keys := keys_of(number, 0.8))
    plain = wins(scenario)
    for gift, kinder in gifts(keys, scenario.spec):
        change = wins(kinder := scenario_of(kinder)) - plain
        if change.mean() < -3 * change.std() / np.sqrt(len(change)):
            compared = martians_sim.compare(scenario, kinder, games=4000, seed=1, groups=8)
            assert compared.variants[1].difference.high >= 0, gift


def test_sols_after_the_last_that_is_needed_change_nothing():
    """Dust Season is won at the end of sol 10, however many more it allows."""
    plain = martians_sim.load_scenario("dust-season")
    change = wins(plain.changed({"sols": 12}), 2000) - wins(plain, 2000)
    assert change.mean() >= -3 * change.std() / np.sqrt(len(change))


@pytest.mark.parametrize("name", ["new/ferry", "new/flares"])
def test_a_puzzle_with_dice_is_solved_and_a_precaution_is_taken(name):
    assert wins(frozen(name)).mean() >= 0.95


def test_paying_a_cost_is_a_way_to_be_rid_of_something(write):
    path = write("""
        extends = "standard"
        sols = 4
        counters.waste = 5
        start.waste = 3
        actions = [{ name = "Dump", pawns = 2, cost = { waste = 1 } }]
        objectives = [{ name = "Clean", at_most = { waste = 0 } }]
    """)
    assert win_rate(path, 200).value == 1


def test_work_that_will_be_shut_in_the_next_sol_is_done_first():
    """Only four packets go in a pass, and ten must go in three."""
    sols = martians_sim.replay(frozen("new/windows"), 1, 5).facts["sols"]
    assert sols[2]["sent"] == 4


def test_the_control_center_is_kept_running_where_breaks_would_lose_the_game():
    sols = martians_sim.replay(frozen("skeleton-crew"), 1, 1).facts["sols"]
    assert sols[0]["shutdown_tiles"] == 1
    assert "control_center" not in (*sols[0]["oxygen_tiles"], *sols[0]["energy_tiles"])
