"""Consume and Produce."""

import pytest

from martians_sim.games.race_for_the_galaxy.clock import Clock
from martians_sim.games.race_for_the_galaxy.rules.view import IllegalMoveError, Use
from tests.race_for_the_galaxy.tables import (
    DOUBLE,
    PRODUCE,
    SETTLE,
    TRADE,
    alone,
    along,
    civil,
    development,
    played,
    position,
    seat,
)

N, R, G, A = "novelty", "rare", "genes", "alien"


def farms(*kinds):
    return [civil(production=kind) for kind in kinds]


def consumed(action, kinds, *powers, extra=(), **keys):
    """Chips, cards in hand and the kinds of the goods left. No action means a rival's pick."""
    worlds = farms(*kinds)
    cards = [*worlds, *extra, *(development(consume=[power]) for power in powers)]
    me = (alone if action else along)(action or TRADE, *cards, goods=worlds, **keys)
    return me.chips, len(me.hand), [world.kind for world in me.goods]


def test_rg_13_each_power_is_used_once_and_its_goods_are_discarded():
    worlds, shop = farms(N, R, G), development(consume=[{"up_to": 1, "vp": 1}] * 2)
    table = position(seat(SETTLE, *worlds, shop, goods=worlds), seat(TRADE))
    eaten = [table.face_down[world] for world in worlds[:2]]
    Clock(table).run()
    assert (table.empires[0].chips, table.pool, table.discards) == (2, 22, eaten)


def test_rg_13_the_owner_picks_the_order():
    one, two = {"up_to": 1, "vp": 1}, {"exactly": 2, "vp": 5}
    assert consumed(None, [N, R], one, two) == (1, 0, [R])
    assert consumed(None, [N, R], two, one) == (5, 0, [])


@pytest.mark.parametrize("picked", [[], [0], [0, 1, 2], [0, 2], [0, 0]])
def test_rg_13_and_rg_15_a_power_cannot_be_refused_or_fed_wrongly(picked):
    worlds, shop = farms(R, R, N), development(consume=[{"up_to": 2, "kind": R, "vp": 1}])
    table = position(seat(DOUBLE, *worlds, shop, goods=worlds), seat(DOUBLE))
    table.strategies[0].use = lambda usable: Use(usable[0], [worlds[n] for n in picked])
    with pytest.raises(IllegalMoveError, match="RG-13"):
        Clock(table).run()


@pytest.mark.parametrize(("kind", "cards"), [(N, 2), (R, 3), (G, 4), (A, 5)])
def test_rg_14_the_trade_bonus_sells_one_good(kind, cards):
    assert consumed(TRADE, [kind, R]) == (0, cards, [R])
    assert consumed(None, [kind]) == consumed(DOUBLE, [kind]) == (0, 0, [kind])
    assert consumed(TRADE, []) == (0, 0, [])


def test_rg_14_and_rg_15_doubling_is_only_for_vp_from_goods():
    powers = {"up_to": 1, "vp": 2, "cards": 1}, {"all": True}, {"draw": 2}, {"discard": 2}
    assert consumed(DOUBLE, [N, N, N], *powers, cash=2) == (2 * (2 + 1) + 2, 1, [])


def test_example_5_selling_comes_before_consuming():
    trader = development(trade={"any": 1})
    assert consumed(TRADE, [G, N], {"up_to": 1, "vp": 1}, extra=[trader]) == (1, 5, [])


def test_rg_18_and_example_6_vp_beyond_the_pool_are_paid():
    worlds, shop = farms(N, N, N), development(consume=[{"up_to": 2, "vp": 1, "cards": 1}])
    table = position(seat(DOUBLE, *worlds, shop, goods=worlds), seat(DOUBLE), max_rounds=30)
    table.pool, me = 3, table.empires[0]
    assert (Clock(table).run(), table.round) == ("chips", 1)
    assert (me.chips, len(me.hand), len(me.goods)) == (4, 2, 1)


def test_rg_24_trade_powers_are_for_any_good_one_kind_or_this_world():
    own, other = civil(windfall=R, trade={"this": 4}), civil(windfall=R)
    trader = development(trade={"any": 1, "rare": 2, "genes": 8})
    assert len(alone(TRADE, own, other, trader, goods=[own]).hand) == 3 + 1 + 2 + 4
    assert len(alone(TRADE, own, other, trader, goods=[other]).hand) == 3 + 1 + 2


@pytest.mark.parametrize(
    ("power", "goods", "result"),
    [
        ({"up_to": 2, "vp": 2, "cards": 1}, [N, R, G], (4, 2, [G])),
        ({"up_to": 3, "vp": 1}, [N], (1, 0, [])),
        ({"up_to": 3, "kind": R, "cards": 2}, [N, R, R], (0, 4, [N])),
        ({"exactly": 2, "vp": 3}, [N, R, G], (3, 0, [G])),
        ({"exactly": 2, "vp": 3}, [N], (0, 0, [N])),
        ({"exactly": 2, "kind": R, "vp": 3, "cards": 1}, [R, N, R], (3, 1, [N])),
        ({"exactly": 2, "kind": R, "vp": 3}, [R, N], (0, 0, [R, N])),
        ({"different": 3, "vp": 5}, [N, N, R, A], (5, 0, [N])),
        ({"different": 3, "vp": 5}, [N, N, R], (0, 0, [N, N, R])),
        ({"all": True}, [N, N, R, A], (3, 0, [])),
        ({"all": True}, [A], (0, 0, [])),
        ({"all": True}, [], (0, 0, [])),
        ({"sell": True}, [G, N], (0, 4, [N])),
        ({"sell": True, "trade_powers": True}, [G, N], (0, 6, [N])),
        ({"draw": 2}, [N], (0, 2, [N])),
    ],
)
def test_rg_15_and_rg_25_consume_powers(power, goods, result):
    assert consumed(None, goods, power, extra=[development(trade={"any": 2})]) == result


def test_rg_25_discarding_for_vp_is_optional_and_limited():
    power = {"discard": 2}
    assert [consumed(None, [], power, hand=4, cash=n)[:2] for n in (0, 2)] == [(0, 4), (2, 2)]
    with pytest.raises(IllegalMoveError, match="RG-25"):
        consumed(None, [], power, hand=4, cash=3)


def test_rg_16_rg_17_and_example_7_production_and_its_bonus():
    full, *empty = farms(N, R, G)
    windfalls = civil(windfall=A), civil(windfall=N)
    cards = full, *empty, *windfalls, civil()
    assert alone(PRODUCE, *cards, goods=[full]).goods == [full, *empty, windfalls[0]]
    assert along(PRODUCE, *cards, goods=[full]).goods == [full, *empty]
    assert alone(PRODUCE, *windfalls, goods=windfalls[:1]).goods == [*windfalls]


def test_rg_26_filling_windfalls_wastes_no_power():
    worlds = [civil(windfall=kind) for kind in (R, N, G)]
    any_kind, rare, alien = (development(produce={"fill": kind}) for kind in ("any", R, A))
    assert along(PRODUCE, *worlds, any_kind, rare, alien).goods == worlds[:2]
    assert along(PRODUCE, *worlds, alien).goods == []
    assert alone(PRODUCE, *worlds, any_kind, rare).goods == worlds


@pytest.mark.parametrize(
    ("power", "cards"),
    [
        ({"draw": 2}, 2),
        ({"per_good": {R: 2, G: 1}}, 4),
        ({"per_kind": 2}, 4),
        ({"per_world": {R: 1, G: 2, A: 5}}, 3 + 2),
    ],
)
def test_rg_26_draws_count_what_was_produced_in_this_phase(power, cards):
    full = farms(R, G)
    me = along(PRODUCE, *full, *farms(R, R, N), development(produce=power), goods=full)
    assert len(me.hand) == cards


@pytest.mark.parametrize("source", ["production", "windfall"])
def test_rg_26_drawing_if_this_world_produced(source):
    world = civil(**{source: R}, produce={"draw_if_produced": 2})
    assert len(alone(PRODUCE, world, *farms(N)).hand) == 2
    assert len(alone(PRODUCE, world, *farms(N), goods=[world]).hand) == 0


@pytest.mark.parametrize(("mine", "theirs", "cards"), [(2, 1, 3), (2, 2, 0), (0, 0, 0), (1, 0, 3)])
def test_rg_26_the_most_of_a_kind_means_more_than_every_rival(mine, theirs, cards):
    me = seat(PRODUCE, *farms(*[R] * mine), development(produce={"most": {R: 3}}))
    rivals = seat(PRODUCE, *farms(N, N, N)), seat(PRODUCE, *farms(*[R] * theirs))
    assert len(played(me, *rivals)[0].hand) == cards
