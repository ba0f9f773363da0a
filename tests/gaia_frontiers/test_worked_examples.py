"""The nine worked examples that come with the rules."""

import pytest

from tests.gaia_frontiers.table import ada_after, income, refusal
from tests.gaia_frontiers.test_expansion import TRADE, host, trader


def test_example_1_a_rivals_mine_at_diplomacy_5():
    ada = ada_after(TRADE, ada=trader(5, c=0, o=0, bowls=[2, 4, 0]))
    assert (ada.c, ada.o, ada.held["Customs posts"], ada.power) == (1, 3, 1, "2/4/0")


def test_example_2_the_post_must_be_paid_before_the_tile_pays():
    assert "[GF-21]" in refusal(TRADE, ada=trader(0, c=1, bowls=[0, 0, 3], tiles=["trade"]))
    ada = ada_after(TRADE, ada=trader(0, c=2, bowls=[0, 0, 3]))
    assert (ada.c, ada.power, ada.held["Customs posts"]) == (0, "3/0/0", 1)


def test_example_3_a_rivals_colony_at_diplomacy_4():
    ada = ada_after(TRADE, ada=trader(4, bowls=[0, 0, 1]), ben=host("colonies"))
    assert (ada.vp - 10, ada.power) == (7, "1/0/0")


def test_example_4_an_institute_at_diplomacy_2():
    ada = ada_after(TRADE, ada=trader(2, bowls=[1, 2, 2]), ben=host("institutes"))
    assert ada.power == "0/4/2"


@pytest.mark.parametrize(("ahead", "knowledge"), [(4, 5), (1, 3)])
def test_example_5_an_academy_at_diplomacy_2(ahead, knowledge):
    levels = dict.fromkeys(["science", "economy", "gaia", "navigation"][:ahead], 1)
    ben = host("academies") | {"research": levels}
    assert ada_after(TRADE, ada=trader(2), ben=ben).k == knowledge


@pytest.mark.parametrize("diplomacy", range(6))
def test_example_6_ones_own_mine_gives_1o_once(diplomacy):
    move, start = "Ada: move 1,0 trade 0,0", trader(diplomacy, tiles=["trade"])
    ada = ada_after(move, ada=start)
    assert (ada.c, ada.o, ada.k, ada.vp, ada.power) == (2, 1, 0, 10, "20/0/3")
    assert "[GF-18]" in refusal(f"{move}; Ben: pass; Ada: pass; Ben: pass; {move}", ada=start)


@pytest.mark.parametrize(("aid", "ore"), [("", 6), ("with 1 step", 4)])
def test_example_7_a_colony_on_desert_at_terraforming_2(aid, ore):
    start = {"colony_ships": "1,0", "o": 6, "bowls": [0, 0, 3], "research": {"terraforming": 2}}
    ada = ada_after(f"Ada: move 1,0 colony 1,1 {aid}", ada=start, planets={"desert": "2,0 1,1"})
    assert (6 - ada.o, ada.vp - 10) == (ore, 2)


def test_example_8_income_from_colonies_posts_and_tracks():
    assert income(
        colonies="1,1 0,2",
        posts="2,0 3,0 4,0",
        research={"economy": 3, "diplomacy": 3},
        planets={"ice": "1,1 0,2 3,0 4,0"},
        keys={"ben": {"mines": "2,0 3,0 4,0"}},
    ) == {"c": 15, "o": 1, "pw": 10, "vp": 7}


def test_example_9_a_ship_flies_round_a_planet():
    def start(level):
        ada = {"mines": "", "trade_ships": "0,0", "research": {"navigation": level}}
        return {"ada": ada, "ben": {"mines": ""}, "planets": {"terra": "1,0", "desert": ""}}

    assert "2,0 is 3 steps away" in refusal("Ada: move 0,0 to 2,0", **start(1))
    moves = "Ada: move 0,0 to 2,0; Ben: pass; Ada: move 2,0"
    assert "the ship on 2,0 has already moved" in refusal(moves, **start(2))
