"""The actions of a turn, and scoring: TM-14 to TM-22, TM-24 and TM-25."""

import pytest

from martians_sim.games.scoresheet import leaders
from martians_sim.games.terraforming_mars.rules import legality, phases
from martians_sim.games.terraforming_mars.rules.moves import Claim, Fund, Sell, Use
from martians_sim.games.terraforming_mars.rules.scoring import award_measure, scores
from martians_sim.games.terraforming_mars.rules.table import RuleError
from martians_sim.games.terraforming_mars.rules.terms import (
    AWARDS,
    BUILDING,
    CITY,
    GREENERY,
    HEAT,
    MC,
    PLANTS,
    SCIENCE,
    SPECIAL,
    STEEL,
)
from tests.terraforming_mars.tables import ScriptedTable, card


@pytest.mark.parametrize(
    ("name", "price", "levels", "production", "tiles"),
    [
        ("power_plant", 11, [-30, 0, 0], [1, 1, 1, 1, 2, 1], 0),
        ("temperature", 14, [-28, 0, 0], [1] * 6, 0),
        ("ocean", 18, [-30, 0, 1], [1] * 6, 0),
        ("greenery", 23, [-30, 1, 0], [1] * 6, 1),
        ("city", 25, [-30, 0, 0], [2, 1, 1, 1, 1, 1], 1),
    ],
)
def test_tm_14_standard_projects(name, price, levels, production, tiles):
    table = ScriptedTable()
    with pytest.raises(RuleError, match="TM-14"):
        table.give(mc=price - 1).buy(name)
    table.give(mc=price).buy(name)
    assert (table.mc, table.state.levels, table.me.production) == (0, levels, production)
    assert table.me.tiles.bit_count() == tiles


def test_tm_14_selling_patents():
    table, cards = ScriptedTable(), [card(), card(), card()]
    table.hand += cards
    table.make(Sell(cards[:2]))
    assert (table.mc, table.hand, table.projects.discards) == (2, cards[2:], cards[:2])
    for sold in ([], cards[:1], cards[2:] * 2):
        with pytest.raises(RuleError, match="TM-14"):
            table.make(Sell(sold))


@pytest.mark.parametrize(("name", "levels"), [("plants", [-30, 1, 0]), ("heat", [-28, 0, 0])])
def test_tm_15_conversions_take_eight(name, levels):
    table = ScriptedTable().give(**{name: 15})
    table.buy(name, (7, 1))
    assert (table.state.levels, sum(table.me.stock)) == (levels, 7)
    with pytest.raises(RuleError, match="TM-15"):
        table.buy(name)


@pytest.mark.parametrize(
    ("name", "least"),
    [("terraformer", 35), ("mayor", 3), ("gardener", 3), ("builder", 8), ("planner", 16)],
)
def test_tm_16_a_milestone_takes_its_minimum_and_8(name, least):
    def having(count, mc):
        table = ScriptedTable().give(mc=mc)
        if name == "terraformer":
            table.me.tr = count
        elif name == "planner":
            table.hand += [card()] * count
        else:
            table.me.counts[{"mayor": CITY, "gardener": GREENERY, "builder": BUILDING}[name]] = (
                count
            )
        return table

    for table in (having(least - 1, 8), having(least, 7)):
        with pytest.raises(RuleError, match="TM-16"):
            table.make(Claim(name))
    table = having(least, 8)
    table.make(Claim(name))
    assert (table.mc, table.state.milestones) == (0, {name: table.me})


def test_tm_16_one_owner_each_and_three_in_a_game():
    table = ScriptedTable().give(mc=99).give(1, mc=99)
    for player in table.players:
        player.tr, player.counts = 35, [8] * len(player.counts)
    table.make(Claim("mayor"))
    with pytest.raises(RuleError, match="TM-16"):
        table.make(Claim("mayor"), seat=1)
    table.make(Claim("gardener"), seat=1)
    table.make(Claim("builder"))
    with pytest.raises(RuleError, match="TM-16"):
        table.make(Claim("terraformer"))


def test_tm_17_awards_cost_8_14_and_20_and_then_close():
    table, left = ScriptedTable().give(mc=99), []
    for name in AWARDS[:3]:
        table.make(Fund(name))
        left.append(table.mc)
        with pytest.raises(RuleError, match="TM-17"):
            table.make(Fund(name))
    assert left == [91, 77, 57]
    with pytest.raises(RuleError, match="TM-17"):
        table.make(Fund(AWARDS[3]))


def test_tm_17_what_awards_measure():
    table = ScriptedTable().give(mc=50, steel=2, titanium=5, heat=9, energy=4)
    table.play(tags=["science", "science"], effects={"production": {"mc": 3}})
    for tile, place in ((CITY, (1, 1)), (GREENERY, (2, 1)), (SPECIAL, (3, 1))):
        table.put(tile, place, seat=0)
    measures = {name: award_measure(table.me, name) for name in AWARDS}
    assert measures == {"landlord": 3, "banker": 4, "scientist": 2, "thermalist": 9, "miner": 7}


def test_tm_18_an_action_is_paid_first_and_used_once_in_a_generation():
    table = ScriptedTable().give(mc=1)
    use = Use(table.play(action={"mc": -2, "choices": [{"mc": 5}]}))
    with pytest.raises(RuleError, match="TM-18"):
        table.make(use)
    table.give(mc=2).make(use)
    assert table.mc == 5
    with pytest.raises(RuleError, match="TM-18"):
        table.make(use)
    phases.produce(table)
    with pytest.raises(RuleError, match="TM-18"):
        table.make(use, seat=1)
    table.make(use)
    assert table.mc == 5 + 21 + 3


@pytest.mark.parametrize(
    "keys",
    [
        {"cost": 6},
        {"at_least": {"oxygen": 1}},
        {"effects": {"plants": -1}},
        {"effects": {"tr": -21}},
        {"cost": 3, "effects": {"mc": -3}},
    ],
)
def test_tm_19_a_card_must_be_allowed_paid_for_and_possible(keys):
    table = ScriptedTable().give(mc=5)
    with pytest.raises(RuleError, match="TM-19"):
        table.play(**keys)
    assert (table.mc, table.me.played) == (5, [])


def test_tm_19_maxed_parameters_and_homeless_resources_are_skipped():
    table = ScriptedTable(start={"oxygen": 14}).give(mc=5)
    table.play(cost=4, effects={"oxygen": 1, "other_card": {"animals": 2}, "heat": 1})
    assert (table.mc, table.me.tr, table.me.stock[HEAT], table.hand) == (1, 20, 1, [])


def test_tm_20_a_cut_is_compulsory_even_against_oneself():
    table = ScriptedTable()
    table.script.picks = [1]
    table.play(effects={"cut": {"heat": 1}})
    assert [each.production[HEAT] for each in table.players] == [1, 0]
    table.play(effects={"cut": {"heat": 1}})
    assert table.script.offers == [table.players, [table.me]]
    with pytest.raises(RuleError, match="TM-19"):
        table.play(effects={"cut": {"heat": 1}})


def test_tm_20_a_removal_is_optional_and_takes_what_there_is():
    table = ScriptedTable().give(plants=9).give(1, plants=2)
    left = []
    for pick in (0, 1, 2):
        table.script.picks = [pick]
        table.play(effects={"remove": {"plants": 3}})
        left.append([each.stock[PLANTS] for each in table.players])
    assert left == [[9, 2], [6, 2], [6, 0]]


def test_tm_21_and_tm_22_an_event_keeps_its_vp_but_not_its_tags():
    table = ScriptedTable()
    kinds = [
        table.play(tags=["science", "event"], vp=1).card.kind,
        table.play(tags=["science"], vp=2).card.kind,
        table.play(tags=["science"], action={"mc": 1}).card.kind,
    ]
    assert (kinds, table.me.counts[SCIENCE]) == (["red", "green", "blue"], 2)
    assert (len(table.me.actions), scores(table.state)[0].points_from("Cards")) == (1, 3)


def test_tm_22_example_4_paying_with_steel():
    def pay(steel, titanium, mc):
        table = ScriptedTable().give(steel=steel, titanium=titanium, mc=mc)
        table.play(cost=13, tags="building", pay=(steel, titanium))
        return table.me.stock[:3]

    assert pay(5, 0, 3) == pay(7, 0, 0) == [0, 0, 0]
    with pytest.raises(RuleError, match="TM-22"):
        pay(4, 2, 3)


def test_tm_22_titanium_pays_3_for_space_tags_only():
    table = ScriptedTable().give(titanium=4, steel=1, mc=2)
    with pytest.raises(RuleError, match="TM-22"):
        table.play(cost=13, tags="space", pay=(1, 4))
    table.play(cost=13, tags="space", pay=(0, 4))
    assert table.me.stock[:3] == [1, 1, 0]


def test_the_suggested_metal_pays_whenever_anything_can():
    table = ScriptedTable()
    for cost in range(14):
        both = card(cost=cost, tags=["building", "space"])
        for mc, steel, titanium in (
            (m, s, t) for m in range(3) for s in range(4) for t in range(4)
        ):
            table.give(mc=mc, steel=steel, titanium=titanium)
            steel_paid, titanium_paid = legality.metal_for(table.me, both)
            pays = (
                steel_paid <= steel
                and titanium_paid <= titanium
                and mc + 2 * steel_paid + 3 * titanium_paid >= cost
            )
            assert pays == (mc + 2 * steel + 3 * titanium >= cost)


def test_tm_24_example_8_the_final_score():
    table = ScriptedTable(players=3).give(heat=2).give(1, heat=5)
    table.me.tr = 38
    table.state.milestones["gardener"], table.state.awards = table.me, ["thermalist"]
    table.put(CITY, (7, 3), seat=0)
    table.put(GREENERY, (7, 2), (7, 4), (7, 1), (7, 5), seat=0)
    table.put(GREENERY, (8, 3), seat=1)
    table.play(vp=6)
    table.play(holds="animals", effects={"resources": 7}, vp_per_resources=2)
    score = scores(table.state)[0]
    assert ([line.points for line in score.lines], score.total) == ([38, 5, 2, 4, 3, 9], 61)


def test_tm_24_most_money_breaks_a_tie_or_it_is_shared():
    table = ScriptedTable(players=3).give(mc=3).give(1, mc=4).give(2, mc=4)
    assert leaders(scores(table.state)) == [1, 2]
    table.players[2].stock[MC] = 5
    assert leaders(scores(table.state)) == [2]


@pytest.mark.parametrize(
    ("measures", "points"),
    [([5, 5, 2], [5, 5, 0]), ([6, 4, 4, 1], [5, 2, 2, 0]), ([3, 1], [5, 0])],
)
def test_tm_25_example_6_award_places(measures, points):
    table = ScriptedTable(players=len(measures))
    table.state.awards = ["miner"]
    for player, measure in zip(table.players, measures, strict=True):
        player.stock[STEEL] = measure
    assert [score.points_from("Awards") for score in scores(table.state)] == points
