"""Alternatives, deeds, settings, failures and the like, key by key, worked by hand."""

import pytest

from martians_sim import Job
from tests.rules.orders import answers, dice, illegal, plans
from tests.rules.shorthand import NO_FIGHTS, card, goal, on_sol


@pytest.fixture
def holds(play):
    """Whether these conditions hold after the other events of each of three sols."""

    def by_sol(conditions, events=(), **scenario):
        events = [*events, card(set={"seeds": 0}) | {"chance": 1}, card(seeds=1) | conditions]
        return play(
            3, events=events, rules=NO_FIGHTS | scenario.pop("rules", {}), **scenario
        ).by_sol("seeds")

    return by_sol


@pytest.mark.parametrize(
    ("clay", "tiles", "food", "expected"),
    [(2, ["lab"], 1, 1), (1, [], 1, 1), (1, ["lab"], 1, 0), (2, [], 0, 0)],
)
def test_any_of_needs_one_alternative_and_the_other_conditions(holds, clay, tiles, food, expected):
    conditions = {
        "any_of": [{"at_least": {"clay": 2}}, {"working": "lab"}],
        "at_least": {"food": 1},
    }
    start = {"clay": clay, "oxygen_tiles": tiles, "food": food}
    assert holds(conditions, counters={"clay": 2}, start=start)[0] == expected


def test_an_alternative_needs_all_of_its_own_conditions(holds):
    either = [{"at_least": {"sol": 2}, "at_most": {"sol": 2}}, {"at_least": {"food": 9}}]
    assert holds({"any_of": either}) == [0, 1, 0]


def test_broken_needs_each_part(holds):
    events = [
        on_sol(1, break_="lab.cpu"),
        on_sol(2, break_="farm.cpu"),
        on_sol(3, repair="lab.cpu"),
    ]
    assert holds({"broken": ["lab.cpu", "farm.cpu"]}, events) == [0, 1, 0]


def test_done_needs_a_success_and_not_done_none(holds):
    keys = {"actions": [{"name": "Study", "type": "research"}], "rules": dice(False)}
    keys["crew"] = plans([Job("Study")], [Job("Study", pawns=2)])
    assert holds({"done": "Study"}, **keys) == [0, 0, 1]
    assert holds({"not_done": "Study"}, **keys) == [1, 1, 0]


def test_several_names_must_all_be_done_or_none(holds):
    events = [{"name": "A", "sol": 2}, {"name": "B", "sol": 3}]
    assert holds({"done": ["A", "B"]}, events) == [0, 0, 1]
    assert holds({"not_done": ["A", "B"]}, events) == [1, 0, 0]


def test_done_names_built_in_actions_and_cards(holds):
    assert holds({"done": "reflect"}, crew=plans([], [Job("reflect")])) == [0, 0, 1]
    decks = {"event": [{"name": "Omen", "at_least": {"sol": 2}}]}
    assert holds({"done": "Omen"}, decks=decks) == [0, 0, 1]


@pytest.mark.parametrize(("keep", "expected"), [(False, [0, 1, 1]), (True, [0, 1, 0])])
def test_an_objective_is_done_while_it_is_met(holds, keep, expected):
    early = {"name": "Early", "at_most": {"sol": 1}, "optional": True, "keep": keep}
    assert holds({"done": "Early"}, objectives=[early]) == expected


def test_an_objective_can_be_a_deed_or_either_of_two_things(play):
    either = {"name": "Either", "any_of": [{"done": "Signal"}, {"at_least": {"food": 9}}]}
    keys = {"actions": [{"name": "Signal"}], "objectives": [either, goal(sol=1)]}
    game = play(4, crew=plans([], [Job("Signal")]), **keys)
    assert (game.outcome, game.last_sol) == ("won", 2)


@pytest.mark.parametrize(("more", "seeds"), [({}, [1, 1, 2, 3]), ({"times": 2}, [1, 1, 2, 2])])
def test_an_event_comes_on_each_of_its_sols(play, more, seeds):
    assert play(4, events=[on_sol([4, 1, 3], seeds=1) | more]).by_sol("seeds") == seeds


def test_set_comes_before_what_is_added_and_keeps_the_range(play):
    event = on_sol(1, heat=2, set={"heat": 0, "morale": -9, "seeds": 4, "wounds": 1}) | {"seat": 2}
    start = {"heat": 7, "wounds": [0, 5], "tokens": 2}
    end = play(counters={"heat": 9}, start=start, events=[event]).end
    assert (end.heat, end.morale, end.seeds, end.wounds) == (2, -2, 4, [0, 1, 0, 0])


def test_setting_stress_or_a_track_sets_off_its_rule_after_the_other_settings(play):
    event = on_sol(1, set={"stress": 18, "living_track": 5, "tokens": 0, "wounds": 0})
    end = play(events=[event], decks={"living": [card(tokens=3)]}).end
    assert (end.wounds, end.morale, end.living_track) == ([1, 1, 1, 1], -1, 0)
    assert end.tokens_by_seat[0] == 3 - 1


def test_a_setting_that_lasts_is_undone(play):
    event = on_sol(1, set={"extra_food": 0}) | {"lasts": 2}
    assert play(3, events=[event], start={"extra_food": 2}).by_sol("extra_food") == [0, 0, 2]


@pytest.mark.parametrize(("rover", "tokens"), [("Froggy", (1, 0)), ("Scorpio", (0, 1))])
def test_block_stops_that_rover(play, rover, tokens):
    events = [on_sol(1, block=rover), on_sol(2, block="Scorpio")]
    end = play(events=events).end
    assert (end.blocked_tokens, end.scorpio_blocked_tokens) == tokens
    with illegal("A4"):
        play(events=events, crew=plans([Job("explore", rover=rover)]))


@pytest.mark.parametrize(("succeeds", "after"), [(True, (1, 0, 0, 0)), (False, (0, 1, 2, 1))])
def test_on_failure_comes_besides_the_tokens_and_the_refund(play, succeeds, after):
    keys = {"type": "build", "cost": {"food": 1}, "on_failure": {"wound": 1}}
    crew = plans([Job("Weld", leader=2)])
    actions = [card("Weld", seeds=1) | keys]
    end = play(actions=actions, start={"food": 1}, rules=dice(succeeds), crew=crew).end
    assert (end.seeds, end.wounds[1], end.tokens_by_seat[1], end.food) == after


def test_a_response_and_a_forced_roll_can_fail_too(play):
    leak = {"name": "Leak", "sol": 1, "response": {"type": "build", "on_failure": {"seeds": 1}}}
    edit = {"actions": {"heal": {"on_failure": {"seeds": 2}}}}
    keys = {"events": [leak], "edit": edit, "start": {"broken": ["med_lab.hardware"]}}
    crew = plans([Job("respond", "Leak"), Job("heal")])
    assert play(crew=crew, rules=dice(False), **keys).end.seeds == 3


@pytest.mark.parametrize(
    ("succeeds", "pick", "after"),
    [(True, 1, (0, 3, 0)), (True, 2, (1, 0, 1)), (False, 1, (0, 0, 0))],
)
def test_an_actions_choices_come_after_its_effects(play, succeeds, pick, after):
    choices = [{"cost": {"seeds": 1}, "effects": {"samples": 3}}, {"effects": {"spare_parts": 1}}]
    actions = [card("Sift", seeds=1) | {"type": "research", "choices": choices}]
    crew = answers(plan=[Job("Sift")], choose=pick)
    end = play(actions=actions, rules=dice(succeeds), crew=crew).end
    assert (end.seeds, end.samples, end.spare_parts) == after


@pytest.mark.parametrize(
    ("needed", "rover", "pawns", "is_legal"),
    [
        ("Scorpio", "Scorpio", 1, True),
        ("Scorpio", "Froggy", 2, False),
        ("any", "Froggy", 2, True),
        ("any", "Froggy", 1, False),  # it counts as pawns on Explore only
        ("any", "Scorpio", 1, True),
    ],
)
def test_an_action_can_need_a_rover(play, needed, rover, pawns, is_legal):
    keys = {"actions": [card("Tow", seeds=1) | {"rover": needed, "pawns": 2}]}
    crew = plans([Job("Tow", rover=rover, pawns=pawns)])
    if is_legal:
        assert play(crew=crew, **keys).end.seeds == 1
    else:
        with illegal("A[24]"):
            play(crew=crew, **keys)


def test_with_its_rover_blocked_the_action_cannot_be_taken(play):
    keys = {
        "actions": [{"name": "Tow", "rover": "Scorpio"}],
        "events": [on_sol(1, block="Scorpio")],
    }
    with illegal("A4"):
        play(crew=plans([Job("Tow")]), **keys)


def test_a_skill_has_so_many_uses_in_a_game(play):
    skills = [card("Grit", seeds=1) | {"role": "Medic", "times": 2}]
    crew = answers(choose_skill="Grit")
    assert play(3, roles=[{"name": "Medic"}], skills=skills, crew=crew).by_sol("seeds") == [1, 2, 2]


def test_so_has_a_skill_that_adds_a_pawn(play):
    skills = [{"name": "Knack", "role": "Medic", "pawn": "explore", "times": 1}]
    keys, plan = (
        {"roles": [{"name": "Medic"}], "skills": skills},
        [Job("explore", pawns=1, skill="Knack")],
    )
    assert play(crew=plans(plan), rules=dice(False), **keys).end.explored == 1
    with illegal("X7"):
        play(2, crew=plans(plan, plan), **keys)
