"""H1 to H7, worked by hand."""

import pytest

from martians_sim import Job
from tests.rules.orders import plans
from tests.rules.shorthand import NO_FIGHTS, card, goal, on_sol


def test_h1_events_come_before_morale_and_morale_before_production(play):
    # The event's morale is paid out at once. The fight's loss comes too late to lessen it.
    end = play(start={"stress": 16}, events=[on_sol(1, morale=2)]).end
    assert (end.tokens_by_seat[0], end.morale) == (2, 1)


def test_h1_actions_come_after_production_and_before_malfunctions(play):
    end = play(
        start={"living_track": 4},
        rules={"malfunction_die": [1]},
        decks={"living": [card(seeds=1)]},
        crew=plans([Job("unwind", "stress"), Job("manage", "living_track")]),
        rising=["system"],
    ).end
    assert (end.stress, end.living_track, end.seeds) == (4 - 3, 4, 0)


def test_h1_clean_up_comes_after_malfunctions(play):
    game = play(
        3,
        rules={"malfunction_die": [5]},
        decks={"living": [card(seeds=1)]},
        objectives=[goal(seeds=1)],
    )
    assert (game.outcome, game.last_sol) == ("won", 1)


@pytest.mark.parametrize("reserve", ["oxygen", "energy", "food"])
@pytest.mark.parametrize(("rules", "most"), [({}, 10), ({"reserve_max": 3}, 3)])
def test_h2_a_reserve_stays_within_its_bounds(play, reserve, rules, most):
    events = [on_sol(1, **{reserve: 30}), on_sol(2, **{reserve: -30})]
    assert play(2, rules=rules, events=events).by_sol(reserve) == [most, 0]


def test_h3_morale_stays_within_its_bounds(play):
    assert play(2, events=[on_sol(1, morale=9), on_sol(2, morale=-9)]).by_sol("morale") == [3, -2]


@pytest.mark.parametrize(("rules", "fatal"), [({}, 10), ({"wounds_to_die": 3}, 3)])
def test_h4_the_fatal_wound(play, rules, fatal):
    assert play(rules=rules, events=[on_sol(1, wound=fatal - 1, morale=3)]).outcome == "won"
    game = play(3, rules=rules, events=[on_sol(1, wound=fatal)])
    assert (game.outcome, game.cause, game.last_sol) == ("dead", "event", 1)


def test_h4_nothing_is_resolved_after_a_death(play):
    end = play(events=[on_sol(1, wound=10, stress=5), on_sol(1, food=3)]).end
    assert (end.morale, end.stress, end.food) == (0, 0, 0)


def test_h4_a_fatal_fight_wounds_everyone_and_goes_no_further(play):
    game = play(start={"stress": 14, "wounds": [9, 3, 0, 9]})
    assert (game.cause, game.end.wounds) == ("fight", [10, 4, 1, 10])
    assert (game.end.morale, game.end.stress) == (0, 18)


@pytest.mark.parametrize(
    ("before", "wounds", "lost"),
    [(0, 3, 0), (3, 1, 1), (3, 2, 1), (4, 2, 0), (3, 4, 2), (5, -2, 0)],
)
def test_h5_morale_falls_for_each_mark_reached_from_below(play, before, wounds, lost):
    end = play(start={"wounds": [before], "morale": 3}, events=[on_sol(1, wound=wounds)]).end
    assert end.morale == 3 - lost


def test_h5_each_astronaut_has_marks_and_can_pass_them_again(play):
    events = [on_sol(1, wound_all=1), on_sol(2, wound_all=-1), on_sol(3, wound_all=1)]
    start = {"wounds": [1, 1], "morale": 3, "tokens": [0, 0, 1]}  # the token pays for sol 3
    game = play(3, start=start, rules={"wound_marks": [2]}, events=events)
    assert game.by_sol("morale") == [1, 1, -1]


@pytest.mark.parametrize(("rules", "calm"), [({}, 13), ({"fight_at": 9}, 4)])
def test_h6_a_fight_starts_at_the_mark_and_not_below(play, rules, calm):
    assert play(rules=rules, start={"stress": calm}).end.wounds == [0, 0, 0, 0]
    end = play(rules=rules, start={"stress": calm + 1}).end
    assert (end.wounds, end.morale, end.stress) == ([1, 1, 1, 1], -1, 0)


def test_h6_a_fight_can_start_in_any_phase_and_is_only_one(play):
    end = play(start={"morale": 1}, events=[on_sol(1, stress=60)]).end
    assert (end.wounds, end.morale, end.stress) == ([1, 1, 1, 1], 0, 4)


def test_h6_stress_never_falls_below_zero(play):
    assert play(start={"stress": 2}, events=[on_sol(1, stress=-9)]).end.stress == 4


@pytest.mark.parametrize("block", ["system", "living", "working"])
def test_h7_a_track_at_five_resolves_its_own_blocks_card(play, block):
    seeds = {"system": 1, "living": 10, "working": 100}
    decks = {name: [card(seeds=amount)] for name, amount in seeds.items()}
    game = play(2, start={f"{block}_track": 3}, decks=decks, rising=[block, block])
    assert game.by_sol(f"{block}_track") == [4, 0]
    assert game.by_sol("seeds") == [0, seeds[block]]


def test_h7_a_deck_is_dealt_out_before_it_is_reshuffled(play):
    deck = [card(seeds=1) | {"copies": 2}, card(seeds=10), card(seeds=100)]
    game = play(12, rules=NO_FIGHTS | {"malfunction_die": [5]}, decks={"living": deck})
    assert game.by_sol("seeds")[3::4] == [112, 224, 336]


def test_h7_with_no_cards_the_track_still_returns_to_zero(play):
    assert play(start={"system_track": 4}, rising=["system"]).end.system_track == 0


def test_h7_the_track_is_reset_before_its_card_raises_it(play):
    decks = {"system": [card(system_track=2)]}
    assert play(start={"system_track": 4}, decks=decks, rising=["system"]).end.system_track == 2
