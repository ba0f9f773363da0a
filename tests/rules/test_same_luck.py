"""Variants of a scenario meet the same luck, which is what makes paired comparisons tight."""

from itertools import pairwise

import martians_sim
from martians_sim import Job
from tests.rules.orders import plans
from tests.rules.shorthand import NO_FIGHTS, card

RAIN = card("Rain", oxygen=1) | {"chance": 0.5}
WIND = card("Wind", energy=1) | {"chance": 0.5}
CARDS = [card(f"Card {number}", seeds=number) for number in range(1, 7)]


def test_adding_an_event_leaves_the_other_rolls_and_the_deck_alone(batch):
    scenario = {"decks": {"event": [card("Crate", food=1), card("Nothing") | {"copies": 5}]}}
    before = batch(200, 3, events=[RAIN], **scenario)
    after = batch(200, 3, events=[WIND, RAIN], **scenario)
    for column in ["oxygen", "food"]:
        assert before[column].nunique() > 1
        assert list(after[column]) == list(before[column])


def test_raising_a_chance_keeps_every_time_that_the_event_happened(batch):
    rare, often = (batch(200, events=[RAIN | {"chance": p}])["oxygen"] for p in (0.3, 0.6))
    assert (often >= rare).all()
    assert often.sum() > rare.sum() > 0


def test_removing_a_card_or_reordering_the_file_keeps_the_order_of_the_rest(write):
    def orders(cards):
        path = write({"sols": len(cards), "rules": NO_FIGHTS, "decks": {"event": cards}})
        for game in range(1, 9):
            seeds = martians_sim.replay(path, 1, game, crew="idle").sols["seeds"]
            yield tuple(after - before for before, after in pairwise([0, *seeds]))

    whole = list(orders(CARDS))
    assert len(set(whole)) > 1
    assert list(orders(CARDS[::-1])) == whole
    assert list(orders(CARDS[1:])) == [tuple(n for n in order if n != 1) for order in whole]


def test_another_job_leaves_an_actions_dice_alone(batch):
    scenario = {"actions": [card("Try", food=1) | {"type": "build"}]}
    alone = batch(40, crew=plans([Job("Try", pawns=1)]), **scenario)["food"]
    crew = plans([Job("explore", pawns=1), Job("Try", pawns=1)])
    assert set(alone) == {0, 1}
    assert list(batch(40, crew=crew, **scenario)["food"]) == list(alone)
