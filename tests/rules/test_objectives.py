"""Objectives and losses, key by key, worked by hand."""

import pytest

from tests.rules.shorthand import goal, on_sol

OPTIONAL = {"optional": True}
SEED_IN_SOL_2 = [on_sol(2, seeds=1), on_sol(3, seeds=-1)]


def ending(game):
    return game.outcome, game.failure, game.last_sol


@pytest.mark.parametrize(("keep", "outcome"), [(False, "won"), (True, "timeout")])
def test_an_objective_stays_met_unless_it_must_be_kept(play, keep, outcome):
    objectives = [goal(seeds=1) | {"keep": keep}, goal("Last out", sol=4)]
    assert ending(play(4, events=SEED_IN_SOL_2, objectives=objectives)) == (outcome, None, 4)


def test_an_objective_is_judged_at_clean_up_only(play):
    events = [on_sol(1, seeds=1), on_sol(1, seeds=-1)]
    assert play(events=events, objectives=[goal(seeds=1)]).outcome == "timeout"


@pytest.mark.parametrize("keep", [False, True])
def test_an_objective_gives_its_effects_once(play, keep):
    objective = goal(seeds=1) | OPTIONAL | {"effects": {"food": 1}, "keep": keep}
    game = play(4, events=[*SEED_IN_SOL_2, on_sol(4, seeds=1)], objectives=[objective])
    assert game.by_sol("food") == [0, 1, 1, 1]


def test_an_objective_may_ask_for_a_ceiling_or_a_working_part(play):
    objective = {"name": "Calm", "at_most": {"seeds": 0}, "working": ["lab.cpu"]}
    start = {"seeds": 1, "broken": ["lab.cpu"]}
    events = [on_sol(2, seeds=-1), on_sol(3, repair="lab.cpu")]
    assert ending(play(4, start=start, events=events, objectives=[objective])) == ("won", None, 3)


@pytest.mark.parametrize(("by_sol", "ends"), [(1, ("failed", "Goal", 1)), (2, ("won", None, 2))])
def test_a_deadline_falls_at_the_end_of_its_sol(play, by_sol, ends):
    objectives = [goal(seeds=1) | {"by_sol": by_sol}]
    assert ending(play(4, events=SEED_IN_SOL_2, objectives=objectives)) == ends


def test_a_missed_optional_objective_loses_only_its_effects(play):
    objective = goal(seeds=1) | OPTIONAL | {"by_sol": 1, "effects": {"food": 1}}
    game = play(3, events=SEED_IN_SOL_2, objectives=[objective])
    assert (game.outcome, game.end.food, game.end.objectives_met) == ("won", 0, [])


def test_an_optional_objective_is_not_needed_to_win(play):
    game = play(3, objectives=[goal(seeds=1) | OPTIONAL, goal("Wait", sol=2)])
    assert ending(game) == ("won", None, 2)


def test_a_loss_ends_the_game_at_clean_up_under_its_name(play):
    game = play(4, events=SEED_IN_SOL_2, losses=[goal("Late", sol=3), goal("Weeds", seeds=1)])
    assert (ending(game), game.end.stress) == (("failed", "Weeds", 2), 8)


def test_a_loss_is_judged_before_the_win(play):
    game = play(objectives=[goal(sol=1)], losses=[goal("Lost", sol=1)])
    assert ending(game) == ("failed", "Lost", 1)


def test_an_objectives_effects_come_before_the_losses(play):
    objectives = [goal(sol=1) | {"effects": {"seeds": -1}}]
    game = play(start={"seeds": 1}, objectives=objectives, losses=[goal("Weeds", seeds=1)])
    assert game.outcome == "won"
