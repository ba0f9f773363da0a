"""Several ways to win, worked by hand."""

import pytest

import martians_sim
from tests.rules.shorthand import card, goal

COUNTERS = {"serum": 20, "fuel": 20}
CURE = goal("Serum", serum=4) | {"route": "Cure"}
ESCAPE = goal("Fuel", fuel=4) | {"route": "Escape"}


def mission(*objectives, **each_sol):
    events = [card(**each_sol) | {"chance": 1}]
    return {"counters": COUNTERS, "objectives": [*objectives], "events": events}


@pytest.mark.parametrize(
    ("gains", "route"),
    [({"serum": 2}, "Cure"), ({"fuel": 2}, "Escape"), ({"serum": 2, "fuel": 2}, "Cure")],
)
def test_any_one_route_wins_and_the_first_in_the_file_counts(batch, gains, route):
    game = batch(1, 4, **mission(CURE, ESCAPE, **gains)).iloc[0]
    assert (game.outcome, game.last_sol, game.route) == ("won", 2, route)


def test_a_route_needs_all_its_objectives_however_its_name_is_spelt(play):
    second = goal("Wait", sol=3) | {"route": "CURE"}
    assert play(4, **mission(CURE, second, ESCAPE, serum=4)).last_sol == 3


def test_objectives_with_no_route_are_needed_on_every_route(play):
    assert play(4, **mission(CURE, ESCAPE, goal("Wait", sol=3), fuel=4)).last_sol == 3


def test_halves_of_two_routes_do_not_win(play):
    never = [goal(name, seeds=1) | {"route": name} for name in ("Cure", "Escape")]
    assert play(**mission(CURE, ESCAPE, *never, serum=4, fuel=4)).outcome == "timeout"


def test_a_complete_route_still_answers_to_the_threshold(batch):
    keys = {"threshold": 0, "start": {"broken": ["lab.cpu"]}}
    games = batch(1, **mission(CURE, ESCAPE, fuel=4), **keys)
    assert (games.outcome[0], games.route.isna()[0]) == ("threshold", True)


def test_a_missed_deadline_closes_only_its_route(batch):
    game = batch(1, 4, **mission(CURE | {"by_sol": 1}, ESCAPE, serum=2, fuel=1)).iloc[0]
    assert (game.outcome, game.last_sol, game.route) == ("won", 4, "Escape")


def test_the_game_is_lost_when_the_last_route_closes(play):
    game = play(4, **mission(CURE | {"by_sol": 3}, ESCAPE | {"by_sol": 2}, fuel=1))
    assert (game.last_sol, game.outcome) == (3, play(2, **mission(CURE | {"by_sol": 1})).outcome)


def test_a_shared_deadline_closes_every_route(play):
    game = play(4, **mission(CURE, ESCAPE, goal(seeds=1) | {"by_sol": 2}, fuel=1))
    assert game.last_sol == 2
    assert game.outcome != "won"


@pytest.mark.parametrize(
    ("gains", "progress", "closeness", "unmet"),
    [
        ({"serum": 3}, 0.75, "near miss", "Serum"),
        ({"serum": 1, "fuel": 3}, 0.75, "near miss", "Fuel"),
        ({"serum": 1, "fuel": 2}, 0.5, "clear loss", "Fuel"),
        ({"serum": 1, "fuel": 1}, 0.25, "rout", "Serum"),
    ],
)
def test_closeness_is_along_the_best_route(batch, gains, progress, closeness, unmet):
    game = batch(1, **mission(CURE, ESCAPE, **gains)).iloc[0]
    assert (game.progress, game.closeness, game.unmet_objective) == (progress, closeness, unmet)


def test_progress_counts_the_shared_objectives(batch):
    games = batch(1, **mission(CURE, ESCAPE, goal(seeds=2), fuel=4, seeds=1))
    assert games.progress[0] == (1 + 0.5) / 2


def test_a_closed_route_is_not_the_best(batch):
    game = batch(1, 2, **mission(CURE | {"by_sol": 1}, ESCAPE, serum=3, fuel=1)).iloc[0]
    assert (game.progress, game.unmet_objective) == (0.5, "Fuel")


def test_wins_are_counted_and_found_by_route(write):
    events = [card(**{name: 4}) | {"chance": 0.5} for name in COUNTERS]
    never = goal("Seeds", seeds=1) | {"route": "Garden"}
    path = write({"sols": 1, **mission(CURE, ESCAPE, never), "events": events})
    run = martians_sim.simulate(path, 2000, seed=1, crew="idle", jobs=1)
    routes = run.to_json()["routes"]
    assert [*routes] == ["Cure", "Escape", "Garden"]
    assert sum(routes.values()) == run.games["won"].sum()
    assert [n / 2000 for n in routes.values()] == pytest.approx([0.5, 0.25, 0], abs=0.035)

    found = martians_sim.replay(path, 1, find="escape", crew="idle")
    assert found.to_json()["route"] == "Escape"
    assert 'The route "Escape" is complete' in str(found)


def test_a_crew_takes_the_route_that_it_can_finish(batch):
    actions = [card("Brew", serum=1), card("Refine", fuel=2)]
    games = batch(20, 2, crew="novice", **mission(CURE, ESCAPE), actions=actions)
    assert [*games["route"].unique()] == ["Escape"]
