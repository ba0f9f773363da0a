"""GF-11 to GF-26. Ada has a mine on 0,0 and Ben one on 2,0, unless told."""

import pytest

from tests.gaia_frontiers.table import ada_after, both, income, refusal

TRADE = "Ada: move 1,0 trade 2,0"
COLONIZE = "Ada: move 1,0 colony 1,1"
COLONIST = {"colony_ships": "1,0", "o": 15}
TARGETS = ("stations", "labs", "academies", "institutes", "colonies", "mines")


def trader(diplomacy=0, **keys):
    start = {"trade_ships": "1,0", "c": 2, "o": 0, "k": 0, "bowls": [20, 0, 3]}
    return start | {"research": {"diplomacy": diplomacy}} | keys


def host(building):
    return {"mines": "", building: "2,0"}


def test_gf_11_ships_keep_off_planets():
    assert "holds a planet" in refusal("Ada: trade-ship 0,1", planets={"transdim": "0,1"})
    assert "[GF-11]" in refusal("Ada: move 1,0 to 2,0", ada={"trade_ships": "1,0"})
    assert "[GF-11]" in refusal(ada={"colony_ships": "0,0"})


def test_gf_11_three_ships_to_a_hex_of_all_owners():
    ben = {"colony_ships": "1,0 1,0", "space_stations": "1,0"}
    assert ada_after("Ada: trade-ship 1,0", ben=ben).held["Trade ships"] == 1
    full = {"ben": ben, "ada": {"colony_ships": "1,0 0,1"}}
    assert "1,0 is full, with 3 ships. [GF-11]" in refusal("Ada: trade-ship 1,0", **full)
    assert "[GF-11]" in refusal("Ada: move 0,1 to 1,0", **full)
    assert ada_after("Ada: move 1,0 colony 1,1", **full, planets={"ice": "1,1"}).vp == 12


def test_gf_12_a_ship_is_built_beside_a_planet_or_space_station_of_ones_own():
    far, gaia = "Ada: colony-ship -3,1", {"gaia": "-4,1"}
    assert "[GF-12]" in refusal("Ada: colony-ship 3,0")
    assert "[GF-12]" in refusal(far, ada={"formers": "-4,1"}, planets=gaia)
    assert "[GF-12]" in refusal(far, ada={"space_stations": "-3,1"})
    assert ada_after(far, ada={"colonies": "-4,1"}, planets=gaia).held["Colony ships"] == 1
    assert ada_after(f"Ada: space-station -4,1; Ben: pass; {far}").held["Colony ships"] == 1


def test_gf_12_building_is_a_main_action_and_the_ship_waits_a_round():
    assert "[GF-1]" in refusal("Ada: trade-ship 1,0; Ada: pass")
    built, trade = "Ada: trade-ship 1,0; Ben: pass", "Ada: move 1,0 trade 0,0"
    assert "[GF-12]" in refusal(f"{built}; {trade}")
    assert ada_after(f"{built}; Ada: pass; Ben: pass; {trade}").o == 4 - 1 + 2 + 1


def test_gf_13_one_move_a_round_as_a_main_action():
    ada, moved = {"trade_ships": "1,0"}, "Ada: move 1,0 to 1,1"
    assert "[GF-1]" in refusal(f"{moved}; Ada: pass", ada=ada)
    assert "already moved" in refusal(f"{moved}; Ben: pass; Ada: move 1,1", ada=ada)
    later = f"{moved}; Ben: pass; Ada: pass; Ben: pass; Ada: move 1,1 to 0,1 trade 0,0"
    assert ada_after(later, ada=ada).o == 4 + 2 + 1
    assert "no ship on 1,1" in refusal("Ada: move 1,1", ada=ada)
    assert "not beside 0,0. [GF-13]" in refusal(f"{moved} trade 0,0", ada=ada)


def test_gf_13_no_ship_crosses_a_full_hex_or_leaves_the_map():
    move, ada = "Ada: move -1,-1 to -3,-1", {"trade_ships": "-1,-1"}
    assert ada_after(move, ada=ada, ben={"colony_ships": "-2,-1 -2,-1"}).held["Trade ships"] == 1
    assert "3 steps away" in refusal(move, ada=ada, ben={"colony_ships": "-2,-1 " * 3})
    apart = {"sectors": "0,0 -6,0"}
    assert "no way to -4,0" in refusal("Ada: move -1,-1 to -4,0", ada=ada, planets=apart)


def test_gf_13_two_kinds_on_one_hex_are_told_apart():
    ada = {"trade_ships": "1,0", "colony_ships": "1,0"}
    assert "Say which" in refusal("Ada: move 1,0 to 1,1", ada=ada)
    moves = "Ada: move colony ship 1,0 to 0,1; Ben: pass; Ada: move 1,0 trade 0,0"
    assert ada_after(moves, ada=ada).o == 5
    assert "only a trade ship trades" in refusal("Ada: move colony-ship 1,0 trade 0,0", ada=ada)


@pytest.mark.parametrize(("level", "steps"), [*enumerate([2, 2, 3, 3, 4, 6])])
def test_gf_14_range(level, steps):
    ada = {"trade_ships": "-3,2", "q": 9, "research": {"navigation": level}}
    assert ada_after(f"Ada: move -3,2 to {steps - 3},2", ada=ada).q == 9
    message = refusal(f"Ada: move -3,2 to {steps - 2},2", ada=ada)
    assert f"range at Navigation {level} is {steps}. [GF-14]" in message


def test_gf_14_the_range_booster_does_not_help():
    setting = {
        "ada": COLONIST | {"booster": "Far"},
        "boosters": [{"name": "Far", "reach": 3}],
        "planets": {"ice": "1,1 1,4"},
    }
    assert "[GF-14]" in refusal(f"{COLONIZE} with booster", **setting)
    assert "[GF-14]" in refusal("Ada: move 1,0 to 1,3 colony 1,4 with booster", **setting)


def test_gf_15_a_colony_ship_costs_4c_3o_and_there_are_three_in_a_game():
    planets = {"ice": "1,1 -1,-1"}
    ada = ada_after("Ada: colony-ship 1,0", ada={"colonies": "1,1 -1,-1"}, planets=planets)
    assert (ada.c, ada.o) == (11, 1)
    three = {"colonies": "1,1 -1,-1", "colony_ships": "0,1"}
    assert "[GF-15]" in refusal("Ada: colony-ship 1,0", ada=three, planets=planets)
    assert "1o short. [GF-15]" in refusal("Ada: colony-ship 1,0", ada={"o": 2})


@pytest.mark.parametrize(
    ("planet", "ada", "aid", "paid"),
    [
        ("terra", {}, "", (0, 0)),
        ("swamp", {}, "", (9, 0)),
        ("swamp", {"bowls": [0, 0, 5]}, "with 2 steps", (3, 0)),
        ("swamp", {"booster": "Spade"}, "with booster", (6, 0)),
        ("gaia", {}, "", (0, 1)),
        ("gaia", {"gaia_cost": {"o": 1}}, "", (1, 0)),
        ("gaia", {"formers": "1,1"}, "", (0, 0)),
    ],
)
def test_gf_15_a_colony_pays_only_habitability(planet, ada, aid, paid):
    planets, boosters = (
        {planet: "1,1" + " 0,0" * (planet == "terra")},
        [{"name": "Spade", "steps": 1}],
    )
    after = ada_after(f"{COLONIZE} {aid}", ada=COLONIST | ada, planets=planets, boosters=boosters)
    assert (after.c, 15 - after.o, 1 - after.q) == (15, *paid)
    assert (after.held["Colonies"], after.held["Colony ships"]) == (1, 0)


def test_gf_16_the_target_is_free_and_not_transdim():
    assert "a mine of Ben. [GF-16]" in refusal("Ada: move 1,0 colony 2,0", ada=COLONIST)
    assert "a mine of Ada. [GF-16]" in refusal("Ada: move 1,0 colony 0,0", ada=COLONIST)
    assert "[GF-16]" in refusal(COLONIZE, ada=COLONIST, planets={"transdim": "1,1"})
    theirs = refusal(COLONIZE, ada=COLONIST, ben={"formers": "1,1"}, planets={"gaia": "1,1"})
    assert "a Gaia former of Ben. [GF-16]" in theirs


def test_gf_16_the_former_returns_and_only_the_colony_gives_rivals_power():
    setting = {"ada": COLONIST | {"formers": "1,1"}, "planets": {"gaia": "1,1"}}
    ada, ben = both(f"{COLONIZE}; Ben: charge", **setting)
    assert (ada.held["Spare formers"], ben.power) == (1, "1/5/0")
    assert "[GF-8]" in refusal("Ada: colony-ship 1,0; Ben: charge")
    assert "[GF-8]" in refusal("Ada: move 1,0 to 2,-1; Ben: charge", **setting)


@pytest.mark.parametrize(("count", "points"), [(1, 3), (2, 7), (3, 12)])
def test_gf_17_income_of_colonies(count, points):
    sites = " ".join(["1,1", "0,2", "-1,2"][:count])
    found = income(colonies=sites, planets={"ice": sites})
    assert found == {"c": 3 * count, "pw": 3 * count, "vp": points}


@pytest.mark.parametrize("building", ["colonies", "institutes", "academies"])
@pytest.mark.parametrize(("tiles", "bowls"), [([], "3/3/0"), (["big-building"], "2/4/0")])
def test_gf_17_power_value(building, tiles, bowls):
    ben = host(building) | {"tiles": tiles, "bowls": [6, 0, 0]}
    assert both("Ada: station 0,0; Ben: charge", ben=ben)[1].power == bowls


def test_gf_17_a_colony_scores_like_an_institute_and_its_planet_counts():
    ada = ada_after(
        f"{COLONIZE}; Ben: pass; Ada: pass",
        ada=COLONIST | {"booster": "Hall"},
        planets={"gaia": "1,1"},
        round_tiles=[{}, {"institute": 5, "mine": 50, "gaia": 3}],
        boosters=[{"name": "Hall", "passing": {"institute": 4, "gaia": 10, "planet_type": 20}}],
    )
    found = [ada.points(source) for source in ("Colonies founded", "Round tiles", "Boosters")]
    assert found == [2, 5 + 3, 4 + 10 + 2 * 20]
    assert (ada.held["Gaia planets"], ada.held["Planet types"]) == (1, 2)


def test_gf_18_a_trade_ship_costs_5c_1o():
    ada = ada_after("Ada: trade-ship 1,0")
    assert (ada.c, ada.o) == (10, 3)
    assert "1c short. [GF-18]" in refusal("Ada: trade-ship 1,0", ada={"c": 4})


def test_gf_18_once_with_each_planet_whatever_the_ship_or_building():
    ada = trader(trade_ships="1,0 1,0", research={"diplomacy": 5, "economy": 1})
    again = f"{TRADE}; Ben: station 2,0; {TRADE}"
    assert "already traded with 2,0. [GF-18]" in refusal(again, ada=ada)
    assert "[GF-18]" in refusal(TRADE, ada=trader(traded="2,0"))


def test_gf_19_power_is_paid_first_but_not_at_ones_own_mine():
    powerless = trader(bowls=[0, 9, 2])
    assert "1pw short. [GF-19]" in refusal(TRADE, ada=powerless, ben=host("institutes"))
    assert ada_after("Ada: move 1,0 trade 0,0", ada=powerless).power == "0/9/2"


@pytest.mark.parametrize(
    ("building", "reward", "unit"),
    [
        ("mines", {"c": -2}, {"c": 1, "o": 1}),
        ("stations", {"c": 5}, {"c": 3, "pw": 1}),
        ("labs", {"k": 2}, {"k": 1}),
        ("academies", {"k": 2}, {"k": 1}),
        ("institutes", {"t": 1, "pw": 2}, {"pw": 4}),
        ("colonies", {"vp": 3}, {"vp": 2}),
    ],
)
@pytest.mark.parametrize(("diplomacy", "bonus"), [(0, 0), (2, 1), (5, 3)])
def test_gf_20_rewards_and_units(building, reward, unit, diplomacy, bonus):
    ada = ada_after(TRADE, ada=trader(diplomacy), ben=host(building))
    bowls = [*map(int, ada.power.split("/"))]
    found = {"c": ada.c - 2, "o": ada.o, "k": ada.k, "vp": ada.vp - 10}
    found |= {"t": sum(bowls) - 23, "pw": bowls[1]}
    assert found == {name: reward.get(name, 0) + bonus * unit.get(name, 0) for name in found}


def test_gf_20_an_academy_counts_tracks_strictly_ahead():
    ben = host("academies") | {"research": {"science": 2, "gaia": 1, "economy": 1, "navigation": 1}}
    assert ada_after(TRADE, ada=trader(research={"navigation": 1}), ben=ben).k == 3


@pytest.mark.parametrize("building", TARGETS[:-1])
def test_gf_20_ones_other_buildings_are_no_targets(building):
    ada = trader(mines="") | {building: "0,0"}
    assert "[GF-20]" in refusal("Ada: move 1,0 trade 0,0", ada=ada)


def test_gf_20_nor_is_a_planet_without_a_building_and_a_post_changes_nothing():
    ben = {"formers": "1,1", "posts": "0,0"}
    setting = {"ada": trader(), "ben": ben, "planets": {"gaia": "1,1"}}
    assert "[GF-20]" in refusal("Ada: move 1,0 trade 1,1", **setting)
    assert ada_after("Ada: move 1,0 trade 0,0", **setting).o == 1


def test_gf_21_a_rivals_mine_obliges_one_of_five_posts():
    row = "-2,0 -2,1 -2,2 -1,2 0,2"
    setting = {"ben": {"mines": f"2,0 {row}"}, "planets": {"ice": row}}
    assert ada_after(TRADE, ada=trader(posts=row[:-4]), **setting).held["Customs posts"] == 5
    assert "used all 5. [GF-21]" in refusal(TRADE, ada=trader(posts=row), **setting)
    assert "[GF-21]" in refusal(TRADE, ada=trader(2, c=0))
    assert ada_after(TRADE, ada=trader(2, c=1)).c == 0
    assert "[GF-21]" in refusal(ada={"posts": "0,0"})


def test_gf_21_the_units_meet_the_cap_before_the_post_is_paid():
    assert ada_after(TRADE, ada=trader(5, c=30)).c == 28


def test_gf_22_a_post_yields_2c_and_charges_1_for_its_owner():
    assert income(posts="2,0") == {"c": 2}
    far = {"mines": "-5,2", "posts": "2,0"}
    setting = {"ada": far, "planets": {"ice": "-5,2", "terra": "3,0"}}
    ada, ben = both("Ada: pass; Ben: station 2,0; Ada: charge", **setting)
    assert (ada.power, ada.vp) == ("1/5/0", 10)
    assert ben.c == 15 - 6  # it does not make the station cheaper


def test_gf_22_a_post_gives_no_reach_and_rivals_no_power():
    setting = {"ada": {"mines": "-5,2", "posts": "2,0"}, "planets": {"terra": "-5,2 3,0"}}
    assert "4q for reach" in refusal("Ada: mine 3,0", **setting)
    assert "[GF-12]" in refusal("Ada: trade-ship 2,1", **setting)
    assert "[GF-8]" in refusal(f"{TRADE}; Ben: charge", ada=trader())


@pytest.mark.parametrize("building", TARGETS)
def test_gf_23_the_trade_tile_pays_2c_at_any_rivals_building(building):
    plain, tiled = (
        ada_after(TRADE, ada=trader(tiles=tiles), ben=host(building)) for tiles in ([], ["trade"])
    )
    assert tiled.c - plain.c == 2


@pytest.mark.parametrize("building", TARGETS)
def test_gf_24_the_host_is_untouched_and_the_ship_stays(building):
    setting = {"ada": trader(5), "ben": host(building)}
    (ada, ben), (ada_before, before) = both(TRADE, **setting), both(**setting)
    assert (ada.held, ada.vp) != (ada_before.held, ada_before.vp)
    assert (ben.held, ben.vp, ada.held["Trade ships"]) == (before.held, before.vp, 1)


def test_gf_24_several_players_have_posts_on_one_planet():
    cy = {"name": "Cy", "home": "ice"} | trader()
    seats = both(f"{TRADE}; Ben: pass; Cy: move 1,0 trade 2,0", ada=trader(), more=[cy])
    assert [each.held["Customs posts"] for each in seats] == [1, 0, 1]


def test_gf_24_the_token_comes_before_the_charge():
    assert ada_after(TRADE, ada=trader(5, bowls=[0, 0, 2]), ben=host("institutes")).power == "0/0/3"


def test_gf_24_diplomacy_counts_for_academies_and_at_the_end():
    ben = host("academies") | {"research": {"science": 1, "gaia": 1, "diplomacy": 4}}
    ada, ben = both(f"{TRADE}; Ben: pass; Ada: pass", ada=trader(), ben=ben, record={"round": 6})
    assert (ada.k, ben.points("Research")) == (3, 8)


@pytest.mark.parametrize(("level", "most"), [*enumerate([1, 2, 2, 3, 3, 3])])
def test_gf_25_economy_limits_trade_ships(level, most):
    def start(ships):
        return {"research": {"economy": level}, "trade_ships": "0,1 " * ships}

    assert ada_after("Ada: trade-ship 1,0", ada=start(most - 1)).held["Trade ships"] == most
    assert "[GF-25]" in refusal("Ada: trade-ship 1,0", ada=start(most))


def test_gf_25_income_of_economy():
    assert [income(research={"economy": level}) for level in range(6)] == [
        {},
        {"c": 2},
        {"c": 2, "o": 1, "pw": 1},
        {"c": 3, "o": 1, "pw": 1},
        {"c": 4, "o": 2, "pw": 2},
        {},
    ]
    top = {"k": 4, "federations": 1, "research": {"economy": 4}}
    ada = ada_after("Ada: research economy", ada=top)
    assert (ada.c, ada.o, ada.power) == (21, 7, "0/2/4")


@pytest.mark.parametrize(
    ("level", "bonus", "cost", "power"),
    [*zip(range(6), [0, 0, 1, 1, 2, 3], [3, 2, 2, 1, 1, 0], [0, 1, 2, 3, 4, 6], strict=True)],
)
def test_gf_26_diplomacy(level, bonus, cost, power):
    ada = ada_after(TRADE, ada=trader(level), ben=host("labs"))
    assert (ada.k, ada.power) == (2 + bonus, f"{20 + cost}/0/{3 - cost}")
    assert income(research={"diplomacy": level}).get("pw", 0) == power


def test_a_designers_figure_changes_alone():
    ada = ada_after("Ada: colony-ship 1,0", colony_ship={"cost": {"c": 1}})
    assert (ada.c, ada.o) == (14, 1)
    keys = {"diplomacy": {"2": {"cost": 1}}, "trade": {"station": {"unit": {"vp": 2}}}}
    ada = ada_after(TRADE, ada=trader(2), ben=host("stations"), **keys)
    assert (ada.c, ada.vp, ada.power) == (2 + 5 + 3, 12, "20/1/2")


def test_the_last_of_a_list_of_incomes_repeats():
    sites, keys = "1,1 0,2 -1,2 -2,2", {"colony_ship": {"supply": 4}}
    assert income(colonies=sites, planets={"ice": sites}, keys=keys)["vp"] == 3 + 4 + 5 + 5
