"""Events, cards and their effects, key by key, worked by hand."""

import pytest

from martians_sim import ScenarioError
from tests.rules.orders import answers, illegal
from tests.rules.shorthand import NO_FIGHTS, card, on_sol

EVERY_SOL = {"chance": 1}
SOFT_SAND = {
    "name": "Soft sand",
    "choices": [
        {"cost": {"energy": 2}, "effects": {"seeds": 1}},
        {"at_least": {"food": 1}, "effects": {"seeds": 10}},
        {"effects": {"seeds": 100}},
    ],
}


@pytest.mark.parametrize(
    ("when", "seeds"),
    [
        ({"sol": 2}, [0, 1, 1]),
        ({"chance": 1}, [1, 2, 3]),
        ({"chance": 0}, [0, 0, 0]),
        ({"chance": 1, "sol": 2}, [0, 1, 1]),
        ({"chance": 1, "times": 2}, [1, 2, 2]),
        ({"at_least": {"stress": 4}}, [0, 1, 2]),
        ({"at_most": {"stress": 4}}, [1, 2, 2]),
        ({"at_least": {"sol": 2}, "at_most": {"stress": 4}}, [0, 1, 1]),
        ({"at_least": {"sol": 2}, "times": 1}, [0, 1, 1]),
    ],
)
def test_when_an_event_happens(play, when, seeds):
    assert play(3, events=[card(seeds=1) | when]).by_sol("seeds") == seeds


@pytest.mark.parametrize(
    ("condition", "holds"),
    [
        ({"working": ["lab", "lab.hardware"]}, True),
        ({"working": ["lab.cpu"]}, False),
        ({"working": ["lab", "med_lab"]}, False),
        ({"working": ["med_lab.cpu"]}, True),
        ({"at_least": {"broken_parts": 1, "shutdown_tiles": 2}}, True),
        ({"at_least": {"broken_parts": 2, "shutdown_tiles": 2}}, False),
        ({"at_most": {"shutdown_tiles": 1}}, False),
    ],
)
def test_a_card_does_nothing_unless_all_its_conditions_hold(play, condition, holds):
    start = {"broken": ["lab.cpu"], "oxygen_tiles": ["med_lab"], "energy_tiles": ["med_lab"]}
    whole = card(seeds=1) | {"later": {"seeds": 1}, "delay": 1, **condition}
    assert play(2, start=start, decks={"event": [whole]}).end.seeds == (3 if holds else 0)


def test_a_counter_starts_where_it_is_set_and_stays_within_its_maximum(play):
    events = [on_sol(2, mast=9), on_sol(3, mast=-9)]
    game = play(3, counters={"mast": 3}, start={"mast": 1}, events=events)
    assert game.by_sol("mast") == [1, 3, 0]


def test_lasting_changes_add_up_and_leave_the_marker_alone(play):
    events = [
        on_sol(1, solar_panel_1=2, seeds=1) | {"lasts": 2},
        on_sol(2, solar_panel_1=2) | {"lasts": 2},
    ]
    game = play(4, rules={"solar_max": 9}, events=events)
    assert game.by_sol("energy") == [1, 1 + 2, 3 + 1, 4]
    assert (game.by_sol("solar_panel_1"), game.by_sol("seeds")) == ([5] * 4, [1] * 4)


@pytest.mark.parametrize(
    "extra", ["oxygen", "energy", "food", "build", "explore", "gather", "research"]
)
def test_an_extra_is_undone_under_lasts_and_kept_without(play, extra):
    name = f"extra_{extra}"
    events = [on_sol(1, **{name: 2}) | {"lasts": 2}, on_sol(2, **{name: 1})]
    assert play(3, events=events).by_sol(name) == [2, 3, 1]


def test_a_negative_extra_is_a_load(play):
    end = play(start={"extra_oxygen": -1, "extra_energy": -2, "extra_food": -3, "food": 5}).end
    assert (len(end.oxygen_tiles), len(end.energy_tiles), end.food) == (1, 2, 2)


def test_extra_food_does_not_need_the_farm(play):
    assert play(start={"extra_food": 3, "food": 5, "oxygen_tiles": ["farm"]}).end.food == 4


def test_lasts_works_on_a_card(play):
    windfall = card(solar_panel_1=1) | {"lasts": 2, "at_most": {"sol": 1}}
    assert play(3, decks={"event": [windfall]}).by_sol("energy") == [1, 2, 2]


def test_break_and_repair_take_lists(play):
    events = [on_sol(1, break_=["farm.cpu", "lab.cpu"]), on_sol(2, repair=["lab.cpu"])]
    assert play(2, events=events).by_sol("broken") == [["farm.cpu", "lab.cpu"], ["farm.cpu"]]


def test_a_random_repair_takes_a_broken_part_of_a_running_facility(play):
    start = {"broken": ["med_lab.cpu", "lab.cpu"], "oxygen_tiles": ["lab"]}
    game = play(2, start=start, events=[card(repair="random") | EVERY_SOL])
    assert game.by_sol("broken") == [["lab.cpu"], ["lab.cpu"]]


def test_a_random_break_takes_a_working_part_of_a_running_facility(play):
    # 39 parts, less the Lab's 4 and the Farm's cpu, which this scenario takes away.
    end = play(
        start={"oxygen_tiles": ["lab"]},
        rules={"parts": {"farm": ["energy_connector", "oxygen_filter"]}},
        events=[on_sol(1, break_="random") for _ in range(36)],
    ).end
    assert len(end.broken) == 34
    assert not {"lab.cpu", "farm.cpu"} & set(end.broken)


@pytest.mark.parametrize(("seat", "struck"), [({}, 1), ({"seat": 1}, 0), ({"seat": 4}, 2)])
def test_an_event_strikes_its_seat_or_the_last_or_else_the_first_player(play, seat, struck):
    end = play(2, astronauts=3, events=[on_sol(2, wound=1, tokens=1) | seat]).end
    assert end.wounds == end.tokens_by_seat == [int(each == struck) for each in range(3)]


def test_negative_wounds_heal_down_to_none(play):
    end = play(start={"wounds": [3, 1]}, events=[on_sol(1, wound_all=-2)]).end
    assert end.wounds == [1, 0, 0, 0]


@pytest.mark.parametrize(
    ("effects", "key", "value"),
    [
        ({"plants": 1, "greenhouses": 1}, "plants", 5),
        ({"plants": -1, "greenhouses": -1}, "greenhouses", 4),
        ({"repair": "lab.cpu", "break": "lab.cpu"}, "broken", []),
        ({"shut_down_energy": "lab", "break": "lab.cpu"}, "broken", ["lab.cpu"]),
        ({"shut_down_energy": "oxygenator_1", "oxygenator_1": -1}, "oxygenator_1", 3),
        ({"wound": 4, "morale": 9}, "morale", 2),
        ({"wound": 10, "shut_down_oxygen": "lab"}, "oxygen_tiles", ["lab"]),
        ({"wound_all": 1, "wound": 10}, "wounds", [10, 0, 0, 0]),
        ({"stress": 18, "wound_all": -1, "morale": 1}, "wounds", [1, 1, 1, 1]),
        ({"living_track": 5, "stress": 3}, "seeds", 1),
        ({"draw": "search", "living_track": 5, "stress": 3}, "seeds", 11),
    ],
)
def test_effects_apply_in_their_fixed_order_and_not_as_written(play, effects, key, value):
    decks = {
        "living": [card(seeds=1) | {"at_least": {"stress": 3}}],
        "search": [card(seeds=10) | {"at_least": {"seeds": 1}}],
    }
    assert play(events=[on_sol(1, **effects)], decks=decks).by_sol(key) == [value]


def test_a_drawn_card_strikes_the_astronaut_who_drew_it(play):
    event = on_sol(1, draw="search") | {"seat": 3}
    assert play(events=[event], decks={"search": [card(wound=1)]}).end.wounds == [0, 0, 1, 0]


def test_a_malfunction_card_strikes_the_first_player(play):
    event = on_sol(1, living_track=5) | {"seat": 3}
    assert play(events=[event], decks={"living": [card(wound=1)]}).end.wounds == [1, 0, 0, 0]


def test_cards_that_set_each_other_off_without_end_are_an_error(play):
    with pytest.raises(ScenarioError, match='without end: "Echo" > "Echo"'):
        play(decks={"event": [card("Echo", draw="event")]})


def test_a_follow_up_comes_after_its_delay_and_before_that_sols_events(play):
    events = [
        on_sol(3, seeds=10) | {"at_least": {"seeds": 1}},
        {"name": "Slow fuse", "sol": 1, "later": {"seeds": 1}, "delay": 2},
    ]
    assert play(4, rules=NO_FIGHTS, events=events).by_sol("seeds") == [0, 0, 11, 11]


@pytest.mark.parametrize(
    ("start", "seeds", "energy"),
    [({"energy": 2, "food": 1}, 1, 0), ({"energy": 1, "food": 1}, 10, 1), ({}, 100, 0)],
)
def test_the_idle_crew_takes_the_first_open_choice(play, start, seeds, energy):
    end = play(start=start, decks={"event": [SOFT_SAND]}).end
    assert (end.seeds, end.energy) == (seeds, energy)


def test_a_choice_comes_after_the_cards_own_effects(play):
    assert play(decks={"event": [SOFT_SAND | {"effects": {"energy": 2}}]}).end.seeds == 1


def test_the_crew_may_take_any_open_choice(play):
    end = play(start={"energy": 2}, decks={"event": [SOFT_SAND]}, crew=answers(choose=3)).end
    assert (end.seeds, end.energy) == (100, 2)


@pytest.mark.parametrize("choice", [1, 2, 4])
def test_a_closed_choice_is_illegal(play, choice):
    with illegal("choice is not open"):
        play(decks={"event": [SOFT_SAND]}, crew=answers(choose=choice))


def test_text_is_shown_in_the_replay(cli, write):
    path = write({"sols": 1, "events": [on_sol(1, food=1) | {"text": "A crate lands."}]})
    assert "A crate lands." in cli("replay", path, "--seed=1", "--game=1", "--crew=idle").stdout


def test_edits_and_additions_reach_the_game(play):
    game = play(
        3,
        decks={"event": [card("Kept", seeds=1), card("Dropped", seeds=100)]},
        add={"decks": {"event": [card("Added", seeds=10)]}},
        edit={"decks": {"event": {"Kept": {"copies": 2}, "Dropped": {"drop": True}}}},
    )
    assert game.end.seeds == 12
