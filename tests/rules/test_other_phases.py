"""E1, E2, M1, F1 and C1 to C3, worked by hand."""

import pytest

from martians_sim import Job
from tests.rules.orders import dice, illegal, plans
from tests.rules.shorthand import NO_FIGHTS, card, goal, on_sol

TRACKS = ["system_track", "living_track", "working_track"]
LEAK = {"name": "Leak", "sol": 1, "later": {"seeds": 1}, "response": {"effects": {"analysed": 1}}}


def tracks(state):
    return [getattr(state, track) for track in TRACKS]


def test_e1_one_track_rises_each_sol(play):
    assert tracks(play(3, rising=["working", "system", "working"]).end) == [1, 0, 2]


def test_e1_the_track_comes_first_then_events_in_file_order_then_the_deck(play):
    def after(seeds):
        return card(seeds=1) | {"at_least": {"seeds": seeds}, "at_most": {"seeds": seeds}}

    end = play(
        start={"system_track": 4},
        events=[after(1) | {"chance": 1}, after(2) | {"sol": 1}, after(3) | {"chance": 1}],
        decks={"system": [after(0)], "event": [after(4)]},
        rising=["system"],
    ).end
    assert end.seeds == 5


def test_e1_lasting_changes_end_before_anything_else(play):
    load = on_sol(1, extra_food=2) | {"lasts": 1}
    decks = {"system": [card(seeds=1) | {"at_most": {"extra_food": 0}}]}
    game = play(2, start={"system_track": 3}, events=[load], decks=decks, rising=["system"] * 2)
    assert game.end.seeds == 1


def test_e1_the_event_deck_gives_a_card_a_sol_and_is_reshuffled(play):
    game = play(4, decks={"event": [card(seeds=1), card(seeds=10)]})
    assert game.by_sol("seeds")[1::2] == [11, 22]


def test_e2_with_no_response_the_consequence_comes_three_sols_on(play):
    assert play(5, rules=NO_FIGHTS, events=[LEAK]).by_sol("seeds") == [0, 0, 0, 1, 1]


@pytest.mark.parametrize("sol", [1, 2, 3])
def test_e2_a_response_within_three_sols_averts_it(play, sol):
    crew = plans(*[[]] * (sol - 1), [Job("respond", "Leak")])
    end = play(5, rules=NO_FIGHTS, events=[LEAK], crew=crew).end
    assert (end.analysed, end.seeds) == (1, 0)


@pytest.mark.parametrize("sols", [[4], [1, 1], [1, 2]])
def test_e2_a_response_closes_when_it_is_late_or_taken(play, sols):
    crew = plans(*([Job("respond", "Leak")] * sols.count(sol) for sol in range(1, 5)))
    with illegal("E2"):
        play(4, events=[LEAK], crew=crew)


def test_e2_a_response_that_fails_stays_open_and_averts_nothing(play):
    leak = LEAK | {"response": {"type": "build", "effects": {"analysed": 1}}}
    crew = plans(*[[Job("respond", "Leak", pawns=1, leader=1)]] * 2)
    end = play(4, events=[leak], rules=dice(False), crew=crew).end
    assert (end.analysed, end.seeds, end.tokens_by_seat[0]) == (0, 1, 4)


def test_e2_each_copy_of_a_card_needs_its_own_response(play):
    decks = {"event": [{key: LEAK[key] for key in ("name", "later", "response")}]}
    game = play(5, rules=NO_FIGHTS, decks=decks, crew=plans([], [Job("respond", "Leak")]))
    assert game.by_sol("seeds") == [0, 0, 0, 0, 1]


def test_m1_each_first_player_gains_tokens_of_their_own(play):
    assert play(3, astronauts=2, start={"morale": 3}).end.tokens_by_seat == [6, 3]


def test_m1_only_the_first_players_tokens_can_pay(play):
    end = play(2, start={"morale": -2, "tokens": [3, 0, 5]}).end
    assert (end.tokens_by_seat, end.wounds) == ([1, 0, 5, 0], [0, 2, 0, 0])


def test_m1_low_morale_can_kill(play):
    assert play(start={"morale": -1, "wounds": [9]}).cause == "morale"


def test_f1_each_track_rises_by_the_die_and_its_own_broken_cpus(play):
    broken = ["farm.cpu", "solar_panel_1.cpu", "control_center.cpu", "garage_hall.hardware"]
    end = play(start={"broken": broken}, rules={"malfunction_die": [1]}, rising=["system"]).end
    assert tracks(end) == [1 + 1 + 2, 1 + 1, 1]


def test_f1_a_cpu_in_a_shut_down_facility_adds_nothing(play):
    start = {"broken": ["lab.cpu", "garage_hall.cpu"], "oxygen_tiles": ["lab"]}
    assert play(start=start, rising=["system"]).end.working_track == 1


def test_f1_a_card_is_resolved_before_the_next_block_is_counted(play):
    start = {"broken": ["farm.cpu"], "system_track": 4}
    end = play(start=start, decks={"system": [card(break_="lab.cpu")]}, rising=["living"]).end
    assert tracks(end) == [0, 1, 1]


def test_c1_the_first_player_goes_round_the_table(play):
    assert play(4, astronauts=3, start={"morale": 1}).by_sol("tokens_by_seat") == [
        [1, 0, 0],
        [1, 1, 0],
        [1, 1, 1],
        [2, 1, 1],
    ]


def test_c1_cargo_is_usable_from_clean_up_on(play):
    scenario = {"start": {"map_samples": 1}, "rules": dice(True)}
    game = play(2, crew=plans([Job("gather")], [Job("research")]), **scenario)
    assert (game.by_sol("samples"), game.end.analysed) == ([1, 0], 1)
    with illegal("cost"):
        play(crew=plans([Job("gather"), Job("research")]), **scenario)


def test_c1_cargo_counts_for_that_sols_objectives(play):
    crew = plans([Job("gather", pawns=2)])
    game = play(3, start={"map_samples": 1}, objectives=[goal(samples=1)], crew=crew)
    assert (game.outcome, game.last_sol) == ("won", 1)


def test_c2_the_win_waits_for_every_mandatory_objective(play):
    game = play(4, objectives=[goal("First", sol=2), goal("Second", sol=3)])
    assert (game.outcome, game.last_sol) == ("won", 3)


def test_c2_the_win_waits_for_the_threshold(play):
    start, events = {"broken": ["lab.cpu"]}, [on_sol(3, repair="lab.cpu")]
    game = play(4, threshold=0, start=start, events=events, objectives=[goal(sol=1)])
    assert (game.outcome, game.last_sol) == ("won", 3)


@pytest.mark.parametrize(("seeds", "outcome"), [(0, "timeout"), (1, "threshold")])
def test_c2_when_time_runs_out_an_unmet_objective_comes_first(play, seeds, outcome):
    start = {"broken": ["lab.cpu"], "seeds": seeds}
    game = play(2, threshold=0, start=start, objectives=[goal(seeds=1)])
    assert (game.outcome, game.last_sol) == (outcome, 2)


@pytest.mark.parametrize("objectives", [[], [goal(sol=1) | {"optional": True}]])
@pytest.mark.parametrize(
    ("events", "outcome"), [([], "won"), ([on_sol(3, break_="lab.cpu")], "threshold")]
)
def test_c3_with_no_mandatory_objective_only_the_last_sol_counts(play, objectives, events, outcome):
    game = play(3, threshold=0, objectives=objectives, events=events)
    assert (game.outcome, game.last_sol) == (outcome, 3)
