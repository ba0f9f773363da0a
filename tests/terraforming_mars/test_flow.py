"""Set-up, generations and the end: TM-1 to TM-8, TM-23 and TM-26 to TM-28."""

import re

import pytest

from martians_sim.games.contest.deal import GameLog, Luck
from martians_sim.games.terraforming_mars import clock
from martians_sim.games.terraforming_mars.rules import moves, phases, set_up
from martians_sim.games.terraforming_mars.rules.board import PLACES, spaces_in
from martians_sim.games.terraforming_mars.rules.table import Deck, RuleError
from martians_sim.games.terraforming_mars.rules.terms import (
    BEGINNER,
    CITY,
    GREENERY,
    MC,
    PLANTS,
    STEEL,
)
from tests.terraforming_mars.tables import ScriptedTable, blanks, card, decks

ERA = decks(corporate_era=blanks(5, "Era", cost=1))
ONE_STEP_LEFT = {"start": {"temperature": 6, "oxygen": 14}, "rules": {"max_oceans": 0}}


def places(table, tile):
    return [PLACES[space] for space in spaces_in(table.state.board.tiles[tile])]


def test_tm_1_the_start():
    table = ScriptedTable(decks=ERA, players=3)
    assert (table.state.generation, table.state.first, table.state.levels) == (1, 0, [-30, 0, 0])
    assert [(each.tr, each.production) for each in table.players] == [(20, [1] * 6)] * 3
    names = [each.name for each in table.projects.pile]
    in_order = [each["name"] for each in ERA["projects"]]
    assert sorted(names) == sorted(in_order)
    assert names != in_order


def test_tm_2_each_keeps_one_corporation_and_pays_for_projects():
    corporations = blanks(4, "Corporation", start_mc=40, effects={"steel": 5})
    table = ScriptedTable(decks=decks(corporations=corporations))
    table.script.cards_to_buy = 4
    set_up.set_up(table, 0)
    offer = table.script.offer
    assert [len(cards) for cards in vars(offer).values()] == [2, 10, 4]
    assert table.me.played[0].card is offer.corporations[0]
    assert (table.mc, table.me.stock[STEEL], table.hand) == (28, 5, offer.projects[:4])
    assert len(table.projects.discards) == 6 + 10


def test_tm_2_nobody_buys_more_than_they_can_pay_for():
    table = ScriptedTable(decks=decks(corporations=blanks(4, "Corporation", start_mc=11)))
    table.script.cards_to_buy = 4
    with pytest.raises(RuleError, match="TM-2"):
        set_up.set_up(table, 0)


def test_tm_2_and_tm_4_a_beginner_has_42_and_keeps_all_ten():
    table = ScriptedTable(decks=decks(), beginners=[1])
    set_up.set_up(table, 0)
    assert (table.me.played[0].card.name, table.mc, len(table.hand)) == (BEGINNER, 42, 10)
    assert table.players[1].stock[MC] == 40


def test_tm_3_preludes_follow_all_corporations_in_turn_order():
    table = ScriptedTable(GameLog(), decks=decks(preludes=blanks(8, "Prelude", effects={"tr": 1})))
    set_up.set_up(table, 0)
    told = re.findall(r"Player (\d) (founds|plays)", "\n".join(table.game_log.log))
    assert ["".join(each) for each in told] == [
        "1founds",
        "2founds",
        *["1plays"] * 2,
        *["2plays"] * 2,
    ]
    assert [each.tr for each in table.players] == [22, 22]


def test_tm_3_preludes_can_be_switched_off():
    table = ScriptedTable(decks=decks(), preludes=False)
    set_up.set_up(table, 0)
    assert [each.card.kind for each in table.me.played] == ["corporation"]


def test_tm_4_an_unplayable_prelude_gives_15():
    table = ScriptedTable(decks=decks(preludes=blanks(8, "Prelude", effects={"mc": -99, "tr": 1})))
    set_up.set_up(table, 0)
    assert (table.mc, table.me.tr) == (40 + 2 * 15, 20)


def test_tm_4_exactly_two_preludes_are_kept():
    table = ScriptedTable(decks=decks())
    table.script.preludes = lambda view, dealt, count: dealt[:1]
    with pytest.raises(RuleError, match="TM-4"):
        set_up.set_up(table, 0)


def test_tm_4_corporate_era_adds_its_cards_and_starts_production_at_0():
    table = ScriptedTable(decks=ERA, corporate_era=True)
    assert (len(table.projects.pile), table.me.production) == (65, [0] * 6)


def test_tm_5_later_generations_move_the_first_player_and_research():
    table = ScriptedTable(GameLog(), decks=decks(), players=3, generations=4)
    table.script.cards_to_buy = 1
    clock.play(table, 0)
    passes = re.findall(r"Player (\d) passes", "\n".join(table.game_log.log))
    assert "".join(passes) == "123" + "231" + "312" + "123"
    assert [len(dealt) for dealt in table.dealt] == [10 + 4 + 3 * 4] * 3
    assert (len(table.hand), table.mc) == (4, 40 + 4 * 21 - 4 * 3)


def test_tm_5_an_empty_deck_is_made_again_from_the_discards():
    cards = [card(name=name) for name in "abc"]
    deck = Deck(cards[:1], Luck(0, 1), "projects")
    deck.discards += cards[1:]
    first, second = deck.draw(2)
    assert (first, {second, *deck.pile}, deck.discards) == (cards[0], set(cards[1:]), [])


def test_tm_6_turns_have_one_or_two_actions_and_a_pass_is_final():
    table = ScriptedTable(GameLog(), players=3)
    plant = moves.Buy(table.book.purchases["power_plant"])
    for seat, script in enumerate([[plant] * 3, [None, plant], [plant, None, plant]]):
        table.give(seat, mc=99).strategies[seat].moves = script
    phases.take_turns(table)
    told = re.findall(r"Player (\d) (pays|passes)", "\n".join(table.game_log.log))
    assert " ".join(map("".join, told)) == "1pays 1pays 2passes 3pays 1pays 3pays 1passes 3passes"


def test_tm_7_example_5_production():
    table = ScriptedTable()
    table.me.tr, table.me.stock, table.me.production = 24, [5, 0, 1, 6, 2, 4], [-2, 1, 0, 2, 3, 1]
    phases.produce(table)
    assert table.me.stock == [27, 1, 1, 8, 3, 7]


def test_tm_7_a_negative_income_leaves_no_debt():
    table = ScriptedTable().give(mc=1)
    table.me.tr, table.me.production[MC] = 2, -5
    phases.produce(table)
    assert table.mc == 0


@pytest.mark.parametrize(("resource", "most"), [("mc", 6), ("steel", 1), ("heat", 1)])
def test_tm_8_production_has_a_floor(resource, most):
    table = ScriptedTable()
    table.play(effects={"production": {resource: -most}})
    with pytest.raises(RuleError, match="TM-19"):
        table.play(effects={"production": {resource: -1}})


def test_tm_23_the_generation_is_finished_and_plants_become_greeneries():
    table = ScriptedTable(decks=decks(), **ONE_STEP_LEFT).give(heat=8, plants=7).give(1, plants=15)
    table.script.moves = [moves.Buy(table.book.purchases["heat"])]
    table.script.sites = [(5, 1)]
    table.strategies[1].moves = [moves.Buy(table.book.purchases["power_plant"])]
    clock.play(table, 0)
    assert (table.state.generation, table.mc, table.me.tr) == (1, 40 + 21 + 1, 21)
    assert table.players[1].stock[MC] == 40 - 11 + 21
    assert [each.counts[GREENERY] for each in table.players] == [1, 2]
    assert table.me.stock[PLANTS] == 2


@pytest.mark.parametrize(("preludes", "last"), [(True, 12), (False, 14)])
def test_tm_26_a_solo_game_has_a_fixed_length_and_a_loser_plants_nothing(preludes, last):
    table = ScriptedTable(decks=ERA, players=1, preludes=preludes).give(plants=8)
    assert (table.me.tr, table.me.production, len(table.projects.pile)) == (14, [0] * 6, 65)
    clock.play(table, 0)
    assert (table.state.generation, table.me.counts[GREENERY]) == (last, 0)


def test_tm_26_a_winner_plays_on_and_plants_at_the_end():
    table = ScriptedTable(decks=ERA, players=1, **ONE_STEP_LEFT).give(heat=8, plants=8)
    table.script.moves = [moves.Buy(table.book.purchases["heat"])]
    clock.play(table, 0)
    assert (table.state.generation, table.me.counts[GREENERY]) == (12, 1)


def test_tm_26_attacks_hit_the_neutral_player_and_there_are_no_prizes():
    table = ScriptedTable(players=1).give(mc=50, plants=3)
    table.play(effects={"cut": {"heat": 2}, "remove": {"plants": 3}})
    assert (table.me.production, table.me.stock[PLANTS]) == ([0] * 6, 3)
    table.me.tr = 40
    for move in (moves.Claim("terraformer"), moves.Fund("banker")):
        with pytest.raises(RuleError, match="TM-26"):
            table.make(move)


@pytest.mark.parametrize(
    ("costs", "cities", "greeneries"),
    [
        # Land runs (1,1), (1,3), (2,1)... and backwards (9,4), (9,3)...
        ([0, 1, 1, 1], [(1, 1), (9, 4)], [(2, 2), (8, 4)]),
        # Round (2,2) lie (1,1), an ocean space, (2,3), (3,3), (3,2) and (2,1).
        ([4, 3, 5, 2], [(2, 2), (8, 6)], [(3, 3), (7, 7)]),
        # There are 48 land spaces, and (1,1) has two beside it.
        ([49, 4, 2, 5], [(1, 1), (9, 3)], [(2, 1), (8, 3)]),
    ],
)
def test_tm_27_card_costs_count_off_the_neutral_tiles(costs, cities, greeneries):
    table = ScriptedTable(players=1)
    table.projects.pile = [card(cost=cost) for cost in reversed(costs)]
    set_up.place_neutral_cities(table)
    assert (places(table, CITY), places(table, GREENERY)) == (cities, greeneries)
    assert (table.state.levels, table.me.tiles, len(table.projects.discards)) == ([-30, 0, 0], 0, 4)


def test_tm_28_a_game_stops_at_generation_100_and_an_exhausted_deck_gives_nothing():
    table = ScriptedTable(decks=decks(projects=blanks(3, cost=1)))
    table.script.cards_to_buy = 3
    clock.play(table, 0)
    assert (table.state.generation, table.state.is_terraformed) == (100, False)
    assert (len(table.hand), table.projects.draw(4)) == (3, [])


def test_the_test_cards_go_to_the_test_seat_in_place_of_others():
    tested = ["Card 7", "prelude 3", "Corporation 5"]
    table = ScriptedTable(decks=decks(), test_cards=tested)
    set_up.set_up(table, 1)
    offer = table.strategies[1].offer
    assert [each.name for each in offer.corporations] == ["Corporation 5"]
    assert (offer.projects[0].name, len(offer.projects)) == ("Card 7", 10)
    assert (offer.preludes[0].name, len(offer.preludes)) == ("Prelude 3", 4)
    assert "Card 7" not in [each.name for each in table.projects.pile + table.dealt[0]]
