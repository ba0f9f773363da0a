"""The last generation of a solo game, from positions that only exact play wins."""

from copy import deepcopy

import pytest

from martians_sim.games.contest.deal import Luck
from martians_sim.games.terraforming_mars.dealer import Dealer
from martians_sim.games.terraforming_mars.rules import phases
from martians_sim.games.terraforming_mars.rules.terms import GREENERY, MC, OCEANS
from martians_sim.games.terraforming_mars.strategies.outlook import outlook
from martians_sim.games.terraforming_mars.strategies.styles import STYLES
from tests.terraforming_mars.tables import ScriptedTable, card

DEAD = {"cost": 99}


def last_generation(temperature=0, oxygen=0, ocean=0, hand=(), name="settler", **stock):
    """So many steps short. No ocean pays its neighbours, which keeps the sums plain."""
    table = ScriptedTable(
        players=1,
        start={"temperature": 8 - 2 * temperature, "oxygen": 14 - oxygen},
        rules={"max_oceans": ocean, "ocean_neighbour_mc": 0},
    ).give(**stock)
    table.state.generation = table.book.generations
    table.hand.extend(card(**keys) for keys in hand)
    table.strategies[0] = Dealer(table.book).strategy(name, Luck(0, 1), 0)
    return table


def is_won(table):
    phases.take_turns(table)
    return table.state.is_terraformed


@pytest.mark.parametrize("name", STYLES)
def test_the_ocean_that_gives_the_eighth_plant_comes_before_any_greenery(name):
    table = last_generation(oxygen=1, ocean=1, name=name, mc=23, plants=7)
    table.put(GREENERY, (9, 3), seat=0)
    assert is_won(table)
    assert table.mc == 23 - 18


@pytest.mark.parametrize(("cards", "wins"), [(3, False), (4, True)])
def test_cards_are_sold_to_pay_before_anything_goes_on_points(cards, wins):
    hand = [{"cost": 10, "vp": 3}, *[DEAD] * (cards - 1)]
    assert is_won(last_generation(temperature=1, hand=hand, mc=10)) == wins


def test_cards_are_sold_to_play_another():
    comet = {"cost": 20, "effects": {"temperature": 1, "ocean_tile": 1}}
    assert is_won(last_generation(temperature=1, ocean=1, hand=[DEAD, comet, DEAD], mc=18))


def test_a_step_that_a_bonus_will_give_is_not_paid_for():
    assert is_won(last_generation(temperature=5, ocean=1, mc=5 * 14))
    assert is_won(last_generation(temperature=1, oxygen=7, mc=14, plants=7 * 8))


def test_no_earlier_generation_counts_on_buying_that_step_either():
    table = last_generation(temperature=5, ocean=1)
    table.state.generation -= 1
    assert outlook(table.state, mc_per_step=0).open_for[OCEANS] == 0


def test_a_card_is_played_for_the_one_use_of_its_action():
    price_model = {"cost": 2, "action": {"choices": [{"steel": 9}, {"heat": -3, "mc": 6}]}}
    assert is_won(last_generation(temperature=1, hand=[price_model], mc=10, heat=3))


def test_plants_are_not_sold_if_a_greenery_needs_them():
    table = last_generation(oxygen=1, ocean=1, mc=18, plants=6)
    table.play(action={"plants": -1, "mc": 4})
    table.put(GREENERY, (9, 3), seat=0)
    assert is_won(table)


def test_only_cards_that_help_to_finish_are_bought():
    table = last_generation(temperature=2, mc=25)
    points, strike = card(cost=1, vp=9), card(cost=8, effects={"temperature": 1})
    assert table.strategies[0].buys(table.views[0], [points, strike], 2) == [strike]


def test_a_rehearsal_leaves_the_table_as_it_was():
    table = last_generation(temperature=2, ocean=1, hand=[{"effects": {"draw": 2}}], mc=30)
    vats = table.play(holds="microbes", action={"resources": 1, "production": {"heat": 1}})

    def seen():
        me, state = table.me, table.state
        lengths = [len(each) for each in (me.played, me.unused, table.hand, table.projects.pile)]
        return deepcopy((me.stock, me.production, me.tr, state.levels, state.board, lengths))

    before = seen()
    assert table.strategies[0].move(table.views[0])
    assert (seen(), vats.resources, table.me.stock[MC]) == (before, 0, 30)
