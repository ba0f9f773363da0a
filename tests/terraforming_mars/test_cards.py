"""What a designer's card can do: TM-29 to TM-32."""

import pytest

from martians_sim.games.terraforming_mars.rules import legality, set_up
from martians_sim.games.terraforming_mars.rules.moves import Use
from martians_sim.games.terraforming_mars.rules.scoring import scores
from martians_sim.games.terraforming_mars.rules.table import RuleError
from martians_sim.games.terraforming_mars.rules.terms import (
    CITY,
    GREENERY,
    HEAT,
    MC,
    OCEAN,
    PLANTS,
    TAGS,
)
from tests.terraforming_mars.tables import ScriptedTable, blanks, card, decks


def test_tm_29_corporations_and_preludes_have_tags_actions_and_vp():
    corporations = blanks(4, "Corporation", start_mc=23, tags="earth", action={"heat": 2}, vp=1)
    preludes = blanks(8, "Prelude", tags=["Earth", "plant"], vp=2)
    table = ScriptedTable(decks=decks(corporations=corporations, preludes=preludes))
    set_up.set_up(table, 0)
    table.make(Use(table.me.played[0]))
    assert (table.mc, table.me.stock[HEAT], table.me.counts[TAGS.index("earth")]) == (23, 2, 3)
    assert scores(table.state)[0].points_from("Cards") == 5


def test_tm_29_a_red_card_has_the_event_tag_unasked():
    assert [TAGS[tag] for tag in card(colour="Red", tags="space").tags] == ["space", "event"]


@pytest.mark.parametrize(
    ("key", "met", "missed"),
    [
        ("at_least", {"temperature": -10}, {"temperature": -8}),
        ("at_least", {"oxygen": 5}, {"oxygen": 6}),
        ("at_least", {"oceans": 2}, {"oceans": 3}),
        ("at_most", {"temperature": -10}, {"temperature": -12}),
        ("at_most", {"oxygen": 5}, {"oxygen": 0}),
        ("at_most", {"oceans": 2}, {"oceans": 1}),
        ("at_least", {"science": 1}, {"science": 2}),
        ("at_least", {"science": 2, "anyone": True}, {"science": 3, "anyone": True}),
        ("at_least", {"production": {"steel": 1}}, {"production": {"steel": 2}}),
        ("at_least", {"greenery_tile": 1}, {"city_tile": 1}),
        ("at_least", {"city_tile": 1, "anyone": True}, {"special_tile": 1, "anyone": True}),
    ],
)
def test_tm_30_requirements(key, met, missed):
    table = ScriptedTable(start={"temperature": -10, "oxygen": 5})
    table.put(OCEAN, (1, 2), (1, 4))
    table.put(GREENERY, (7, 1), seat=0)
    table.put(CITY, (9, 1), seat=1)
    for seat in (0, 1):
        table.play(tags="science", seat=seat)
    assert legality.meets_requirements(table.state, table.me, card(**{key: met}))
    assert not legality.meets_requirements(
        table.state, table.me, card(tags="science", **{key: missed})
    )


def test_tm_31_stock_production_rating_and_cards():
    table = ScriptedTable(decks=decks()).give(heat=5)
    table.play(effects={"heat": -2, "steel": 3, "production": {"energy": -1, "mc": 2}, "tr": 2})
    table.play(effects={"draw": 3})
    assert (table.me.stock, table.me.production) == ([0, 3, 0, 0, 0, 3], [3, 1, 1, 1, 0, 1])
    assert (table.me.tr, len(table.hand), table.dealt[0]) == (22, 3, [])


def test_tm_31_resources_go_on_this_card_or_another_and_can_be_taken():
    table = ScriptedTable()
    birds = table.play(holds="animals")
    first = table.play(holds="microbes", effects={"resources": 1})
    second = table.play(holds="microbes", effects={"other_card": {"microbes": 3}})
    assert (birds.resources, first.resources, second.resources) == (0, 4, 0)
    table.strategies[1].picks = [1]
    table.play(seat=1, effects={"remove": {"microbes": 3}})
    assert (table.strategies[1].offers, first.resources) == ([[None, first]], 1)


def test_tm_31_a_choice_is_among_what_is_possible():
    table = ScriptedTable()
    table.script.picks = [1]
    table.play(effects={"mc": 1, "choices": [{"steel": -1}, {"plants": 2}, {"heat": 3}]})
    assert (table.me.stock, len(table.script.offers[0])) == ([1, 0, 0, 0, 0, 3], 2)


@pytest.mark.parametrize(
    ("per", "times"),
    [
        ({"each": "earth"}, 3),
        ({"each": "earth", "every": 2}, 1),
        ({"each": "earth", "anyone": True}, 4),
        ({"each": "city_tile"}, 0),
        ({"each": "city_tile", "anyone": True}, 2),
        ({"each": "ocean_tile"}, 1),
    ],
)
def test_tm_31_amounts_per_tag_or_tile(per, times):
    table = ScriptedTable()
    table.put(CITY, (1, 1), (9, 1), seat=1)
    table.put(OCEAN, (1, 2))
    table.play(tags=["earth", "earth"])
    table.play(tags="earth", seat=1)
    table.play(tags="earth", effects={"mc": 1, "per": {**per, "mc": 10}})
    assert table.mc == 1 + 10 * times


def test_tm_31_a_loss_per_tag_counts_the_cards_own():
    with pytest.raises(RuleError, match="TM-19"):
        ScriptedTable().play(tags="earth", effects={"per": {"each": "earth", "plants": -1}})


def test_tm_32_discounts_add_up_and_stop_at_0():
    table = ScriptedTable().give(mc=4)
    table.play(cost=4, discount=1)
    table.play(discount=3, discount_tag="space")
    cards = [card(cost=9), card(cost=9, tags="space"), card(cost=2, tags="space")]
    assert (table.mc, [legality.price(table.me, each) for each in cards]) == (0, [8, 5, 0])


def test_tm_32_metal_can_be_worth_more():
    table = ScriptedTable().give(steel=2, titanium=2, mc=9)
    table.play(steel_worth=1, titanium_worth=2)
    table.play(cost=20, tags=["building", "space"], pay=(2, 2))
    assert table.mc == 9 - (20 - 2 * 3 - 2 * 5)


def test_tm_32_a_trigger_fires_for_each_of_its_owners_tags():
    table = ScriptedTable()
    table.play(tags="plant", trigger={"on": ["plant", "event"], "mc": 1})
    table.play(tags=["plant", "plant", "event"])
    table.play(tags="plant", seat=1)
    assert [each.stock[MC] for each in table.players] == [4, 0]


def test_tm_32_a_trigger_can_watch_anyones_tiles_and_lapses_if_impossible():
    table = ScriptedTable().give(heat=1)
    table.play(trigger={"on": "ocean_tile", "anyone": True, "heat": -1, "plants": 2})
    table.play(seat=1, effects={"ocean_tile": 2})
    assert [each.stock[PLANTS] for each in table.players] == [2, 0]


def test_tm_32_an_action_can_spend_the_cards_resources():
    table = ScriptedTable()
    vats = table.play(holds="microbes", action={"resources": -2, "oxygen": 1})
    vats.resources = 1
    with pytest.raises(RuleError, match="TM-18"):
        table.make(Use(vats))
    vats.resources = 3
    table.make(Use(vats))
    assert (vats.resources, table.me.tr) == (1, 21)


def test_tm_32_vp_fixed_per_resource_and_per_tag():
    table = ScriptedTable()
    table.play(vp=-1, tags="jovian")
    table.play(holds="microbes", effects={"resources": 8}, vp_per_resources=3)
    table.play(vp_per_tag="jovian", tags="jovian")
    table.play(tags=["jovian", "event"])
    assert scores(table.state)[0].points_from("Cards") == -1 + 2 + 2
