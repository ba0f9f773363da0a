"""Parameters and the map: TM-9 to TM-13."""

import pytest

from martians_sim.games.terraforming_mars.rules.board import AROUND, PLACES, SPACE_AT, spaces_in
from martians_sim.games.terraforming_mars.rules.table import RuleError
from martians_sim.games.terraforming_mars.rules.terms import (
    CITY,
    GREENERY,
    HEAT,
    MC,
    OCEAN,
    PLANTS,
    SPECIAL,
)
from tests.terraforming_mars.tables import ScriptedTable, decks


def test_tm_9_each_step_gives_tr_until_the_maximum():
    table = ScriptedTable(rules={"ocean_bonus_at": 60, "temperature_bonus_at": 40})
    table.play(effects={"temperature": 20, "oxygen": 20, "ocean_tile": 20})
    assert (table.state.levels, table.me.tr) == ([8, 14, 9], 20 + 19 + 14 + 9)
    table.give(mc=32)
    table.buy("temperature")
    table.buy("ocean")
    assert (table.state.levels, table.me.tr, table.mc) == ([8, 14, 9], 62, 0)
    assert table.state.board.taken.bit_count() == 9


def test_tm_9_example_7_a_greenery_at_full_oxygen():
    table = ScriptedTable(start={"oxygen": 14, "tr": 30}).give(plants=8)
    table.buy("plants")
    assert (table.me.counts[GREENERY], table.me.tr) == (1, 30)


def test_tm_10_example_1_heat_production_at_minus_24():
    table = ScriptedTable(start={"temperature": -26}).give(heat=16)
    table.buy("heat")
    table.buy("heat")
    me = table.me
    assert (table.state.levels[0], me.tr, me.stock[HEAT], me.production[HEAT]) == (-22, 22, 0, 2)
    table.play(seat=1, effects={"temperature": 1})
    assert [each.production[HEAT] for each in table.players] == [2, 2]


def test_tm_10_example_2_bonuses_chain():
    table = ScriptedTable(start={"temperature": -2, "oxygen": 7}).give(mc=23)
    table.buy("greenery", (5, 7), (5, 6))
    assert (table.state.levels, table.me.tr, table.me.stock[PLANTS], table.mc) == (
        [0, 8, 1],
        23,
        4,
        0,
    )


def test_tm_11_and_tm_12_example_3_a_city_by_the_sea():
    table = ScriptedTable().give(mc=25)
    table.put(OCEAN, (4, 8), (5, 6), (6, 6))
    table.buy("city", (5, 7))
    assert (table.mc, table.me.stock[PLANTS], table.me.production[MC]) == (4, 2, 2)
    with pytest.raises(RuleError, match="TM-12"):
        table.give(1, mc=25).buy("city", (4, 7), seat=1)


def test_tm_11_spaces_give_metal_and_cards():
    table = ScriptedTable(decks=decks())
    table.play((9, 5), (2, 6), (1, 1), (4, 1), effects={"ocean_tile": 2, "special_tile": 2})
    assert (table.me.stock, len(table.hand)) == ([0, 2, 3, 1, 0, 0], 2)


def test_tm_12_a_greenery_touches_its_owners_tiles_if_it_can():
    table = ScriptedTable()
    table.put(CITY, (1, 1), seat=0)
    with pytest.raises(RuleError, match="TM-12"):
        table.give(plants=8).buy("plants", (7, 1))
    table.put(SPECIAL, (2, 1), (2, 2), seat=1)
    table.give(plants=8).buy("plants", (7, 1))
    assert (table.me.counts[GREENERY], table.state.levels[1], table.me.tr) == (1, 1, 21)


@pytest.mark.parametrize(
    ("project", "place"), [("ocean", (1, 1)), ("city", (1, 2)), ("city", (5, 3)), ("city", (7, 1))]
)
def test_tm_12_and_tm_13_tiles_keep_to_free_spaces_of_their_kind(project, place):
    table = ScriptedTable().give(mc=25)
    table.put(GREENERY, (7, 1))
    with pytest.raises(RuleError, match="TM-13"):
        table.buy(project, place)


def test_tm_13_oceans_have_no_owner():
    table = ScriptedTable()
    table.play((1, 2), (7, 1), effects={"ocean_tile": 1, "special_tile": 1})
    assert list(spaces_in(table.me.tiles)) == [SPACE_AT[7, 1]]


def test_tm_13_neighbours_are_one_hex_apart():
    def centre(row, i):
        return complex(i + abs(row - 5) / 2, row * 3**0.5 / 2)

    for place, around in zip(PLACES, AROUND, strict=True):
        near = {other for other in PLACES if 0 < abs(centre(*other) - centre(*place)) < 1.1}
        assert {PLACES[space] for space in around} == near


def test_tm_13_tharsis():
    ground = ScriptedTable().book.map

    def places(mask):
        return " ".join("{}{}".format(*PLACES[space]) for space in spaces_in(mask))

    assert len(PLACES) == 61
    assert places(ground.ocean) == "12 14 15 26 48 54 55 56 66 67 68 95"
    assert (places(ground.reserved), places(ground.volcanic)) == ("53", "22 31 41 51")


def test_tm_13_a_card_can_ask_for_the_reserved_or_a_volcanic_space():
    table = ScriptedTable()
    table.play(effects={"city_tile": 1, "site": "reserved"})
    table.play(effects={"special_tile": 1, "site": "volcanic"})
    assert [PLACES[space] for space in spaces_in(table.me.tiles)] == [(2, 2), (5, 3)]
    with pytest.raises(RuleError, match="TM-19"):
        table.play(effects={"city_tile": 1, "site": "reserved"})
