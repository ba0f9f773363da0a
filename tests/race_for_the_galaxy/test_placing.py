"""Develop and Settle."""

import pytest

from martians_sim.games.race_for_the_galaxy.rules.placing import price, ways_to_place
from martians_sim.games.race_for_the_galaxy.rules.tableau import Tableau
from martians_sim.games.race_for_the_galaxy.rules.view import IllegalMoveError
from tests.race_for_the_galaxy.tables import (
    DEVELOP,
    PRODUCE,
    SETTLE,
    alone,
    along,
    civil,
    development,
    military,
    played,
    seat,
)


def settling(**power):
    return development(settle=power)


def cost(world, *tableau, spent=()):
    return price(Tableau(tableau), world, spent=spent)


def test_rg_9_everyone_may_develop_and_the_picker_pays_one_less():
    mine, yours = development(3), development(3)
    me, you = played(
        seat(DEVELOP, hand=3, place=mine, pay=2), seat(PRODUCE, hand=3, place=yours, pay=3)
    )
    assert (me.tableau.cards, len(me.hand)) == ((mine,), 1)
    assert (you.tableau.cards, you.hand) == ((yours,), [])


def test_rg_9_no_tableau_holds_a_development_twice():
    with pytest.raises(IllegalMoveError, match="RG-9"):
        alone(DEVELOP, development(name="Twin"), place=development(name="Twin"))
    assert len(alone(SETTLE, civil(name="Twin"), place=civil(name="Twin")).tableau.cards) == 2


def test_example_3_a_discount_adds_to_the_bonus():
    me = alone(DEVELOP, development(develop={"discount": 1}), hand=4, place=development(4), pay=2)
    assert (len(me.hand), len(me.tableau.cards)) == (2, 2)


def test_rg_10_civil_worlds_are_paid_for_and_military_ones_conquered():
    army = settling(military=2)
    assert len(along(SETTLE, army, hand=4, place=civil(3), pay=3).hand) == 1
    assert len(along(SETTLE, army, hand=4, place=military(2)).hand) == 4
    with pytest.raises(IllegalMoveError, match="RG-10"):
        along(SETTLE, army, hand=4, place=military(3), pay=1)


def test_rg_11_a_windfall_comes_with_its_good_and_the_picker_draws():
    windfall, farm = civil(windfall="genes"), civil(production="genes")
    me, you = played(seat(SETTLE, place=farm), seat(DEVELOP, place=windfall))
    assert (me.goods, len(me.hand)) == ([], 1)
    assert (you.goods, len(you.hand)) == ([windfall], 0)


@pytest.mark.parametrize("pay", [1, 3])
def test_rg_12_costs_are_paid_exactly(pay):
    with pytest.raises(IllegalMoveError, match="RG-12"):
        alone(SETTLE, hand=4, place=civil(2), pay=pay)


def test_rg_12_costs_stop_at_nothing_and_military_adds_up_below_it():
    assert cost(civil(1), settling(discount=3)) == 0
    assert cost(development(1), development(develop={"discount": 3})) == 0
    assert cost(military(0)) == 0
    assert cost(military(0), settling(military=-1)) is None
    assert cost(military(2), settling(military=-1), settling(military=3)) == 0
    assert cost(military(3), settling(military=-1), settling(military=3)) is None


def test_rg_12_no_world_no_bonus():
    assert alone(SETTLE, settling(draw_after=2)).hand == []


def test_rg_22_develop_draws_before_the_choice_and_after_placing():
    bank, works = development(develop={"draw": 2}), development(develop={"draw_after": 3})
    assert len(along(DEVELOP, bank, works).hand) == 2
    assert len(along(DEVELOP, bank, works, place=development(2), pay=2).hand) == 3


def test_rg_23_discounts_are_for_all_worlds_or_one_kind():
    both = settling(discount=1), settling(discount_for={"rare": 2})
    assert cost(civil(5, windfall="rare"), *both) == 2
    assert cost(civil(5, production="rare"), *both) == 2
    assert cost(civil(5, production="genes"), *both) == 4
    assert cost(development(5), *both) == 5
    assert cost(military(1), *both) is None


def test_rg_23_military_is_for_all_one_kind_or_a_keyword():
    armies = [
        settling(military=1),
        settling(military_for={"rare": 2, "genes": -1}),
        settling(against="Free Folk", military_against=4),
    ]
    for strength, keys in [
        (1, {}),
        (0, {"windfall": "genes"}),
        (3, {"production": "rare"}),
        (5, {"keywords": ["free-folk", "Free Folk"]}),
        (7, {"keywords": ["free folk"], "windfall": "rare"}),
    ]:
        assert cost(military(strength, **keys), *armies) == 0
        assert cost(military(strength + 1, **keys), *armies) is None


def test_rg_23_drawing_after_a_world_adds_to_the_bonus():
    assert len(alone(SETTLE, settling(draw_after=2), place=civil()).hand) == 3


def test_rg_23_cards_leave_the_tableau_for_military_in_that_phase():
    army, world = settling(military=1), military(6)
    boosts = [
        settling(discard_for_military=3),
        civil(windfall="rare", settle={"discard_for_military": 2}),
    ]
    assert list(ways_to_place(Tableau([army, *boosts]), world)) == [(0, boosts)]
    assert list(ways_to_place(Tableau([army, *boosts]), military(4))) == [(0, boosts[:1])]
    me = along(SETTLE, army, *boosts, goods=boosts[1:], place=world, spend=boosts)
    assert (me.tableau.cards, me.goods) == ((army, world), [])
    with pytest.raises(IllegalMoveError, match="RG-10"):
        along(SETTLE, army, *boosts, place=world, spend=boosts[:1])
    with pytest.raises(IllegalMoveError, match="RG-23"):
        along(SETTLE, army, place=military(1), spend=[army])


def test_rg_23_a_card_leaves_the_tableau_to_make_a_world_free_unless_it_is_alien():
    ark, world = settling(discard_for_free=True), civil(6, production="genes")
    assert along(SETTLE, ark, place=world, spend=[ark]).tableau.cards == (world,)
    assert cost(civil(6, windfall="alien"), ark, spent=[ark]) == 6
    assert cost(civil(6, keywords=["alien"]), ark, spent=[ark]) == 0
    assert cost(military(3), ark, spent=[ark]) is None
    assert cost(military(3), ark, settling(pay_for_military=0), spent=[ark]) == 0


def test_rg_23_paying_for_military_takes_discounts_and_the_best_such_power():
    world = military(6, windfall="rare")
    assert cost(world, settling(pay_for_military=0)) == 6
    assert cost(world, settling(pay_for_military=1), settling(pay_for_military=2)) == 4
    discounts = settling(discount=1, discount_for={"rare": 2}, military=5)
    assert cost(world, settling(pay_for_military=1), discounts) == 2


def test_example_4_a_genes_world_beyond_reach():
    army, payer = settling(military=2), settling(pay_for_military=1)
    world = military(3, windfall="genes")
    assert cost(world, army) is None
    assert len(along(SETTLE, army, payer, hand=3, place=world, pay=2).hand) == 1
    assert cost(military(3, windfall="alien"), army, payer) is None
