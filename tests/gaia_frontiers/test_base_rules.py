"""GF-1 to GF-10. Ada and Ben start with 10vp 15c 4o 3k 1q and bowls of 2/4/0, unless told."""

from collections import Counter

import pytest

from martians_sim.games.gaia_frontiers.game import GAME
from martians_sim.games.gaia_frontiers.rules import galaxy, hexes
from tests.gaia_frontiers.table import (
    ada_after,
    both,
    deal,
    income,
    refusal,
    sheet,
    spec_of,
)

ROW = "-2,0 -2,1 -2,2 -1,2 0,2 -1,-1 0,-2 1,-2"
ROOMY = {"terra": f"0,0 {ROW}"}
RICH = {"c": 30, "o": 15, "k": 15}
LAST_ROUND = {"round": 6}


def sites(count):
    return " ".join(ROW.split()[:count])


def test_gf_1_the_start_and_the_base_income():
    ada = ada_after(ada={"mines": ""}, record={"round": 1, "income": True})
    assert (ada.vp, ada.c, ada.o, ada.k, ada.q, ada.power) == (10, 15, 5, 4, 1, "2/4/0")


def test_gf_1_turns_go_round_until_all_pass():
    assert "turn of Ada" in refusal("Ben: pass")
    assert "turn of Ben" in refusal("Ada: other; Ada: other")
    assert "Ada has passed in round 2. [GF-1]" in refusal("Ada: pass; Ben: other; Ada: other")
    assert sheet("Ada: pass; Ben: other; Ben: other").facts["turn"] == "Ben"


def test_gf_1_the_order_of_passing_is_the_next_order_of_turns():
    cy = {"name": "Cy", "home": "ice"}
    moves = "Ada: other; Ben: other; Cy: pass; Ada: pass; Ben: pass; round 3; Cy: other; Ada: other"
    assert sheet(moves, more=[cy]).facts == {"round": 3, "is_over": False, "turn": "Ben"}


def test_gf_1_six_rounds_pay_six_incomes_and_then_nothing_moves():
    passes, start = ["Ada: pass", "Ben: pass"] * 6, {"round": 1, "income": True}
    assert ada_after(passes, record=start).k == 3 + 6
    assert sheet(passes, record=start).facts["is_over"]
    assert "the game is over" in refusal([*passes, "Ada: pass"], record=start)


def test_gf_1_caps():
    ada = ada_after("Ada: adjust +40c +40o +40k +40q")
    assert (ada.c, ada.o, ada.k, ada.q) == (30, 15, 15, 41)
    assert "[GF-1]" in refusal(ada={"c": 31})


def test_gf_1_free_actions_belong_to_ones_own_turn():
    assert ada_after("Ada: burn; Ada: other; Ada: burn").power == "2/0/2"
    assert "turn of Ada" in refusal("Ben: burn")
    assert "turn of Ben" in refusal("Ada: other; Ben: burn; Ada: burn")
    assert "has passed" in refusal("Ada: pass; Ada: burn")


@pytest.mark.parametrize(
    ("gain", "bowls"),
    [("+1pw", "1/5/0"), ("+3pw", "0/5/1"), ("+8pw", "0/0/6"), ("+20pw", "0/0/6"), ("+2t", "4/4/0")],
)
def test_gf_2_charging_and_new_tokens(gain, bowls):
    assert ada_after(f"Ada: adjust {gain}").power == bowls


def test_gf_2_burning_and_spending():
    assert ada_after("Ada: burn 2").power == "2/0/2"
    assert ada_after("Ada: burn 2; Ada: convert 1pw to 1c").power == "3/0/1"
    assert "[GF-2]" in refusal("Ada: burn 3")


@pytest.mark.parametrize(
    ("trade", "after"),
    [
        ("4pw to 1q", (15, 4, 3, 2, "4/0/2")),
        ("4pw to 1k", (15, 4, 4, 1, "4/0/2")),
        ("6pw to 2o", (15, 6, 3, 1, "6/0/0")),
        ("1pw to 1c", (16, 4, 3, 1, "1/0/5")),
        ("2o to c", (17, 2, 3, 1, "0/0/6")),
        ("1k to 1c", (16, 4, 2, 1, "0/0/6")),
        ("1q to 1o", (15, 5, 3, 0, "0/0/6")),
        ("1o to 1t", (15, 3, 3, 1, "1/0/6")),
    ],
)
def test_gf_3_free_trades(trade, after):
    ada = ada_after(f"Ada: convert {trade}", ada={"bowls": [0, 0, 6]})
    assert (ada.c, ada.o, ada.k, ada.q, ada.power) == after


@pytest.mark.parametrize("trade", ["1c to 1o", "2pw to 1o", "4pw to 1o", "5o to 5c", "0o to c"])
def test_gf_3_no_other_trade(trade):
    assert "[GF-3]" in refusal(f"Ada: convert {trade}", ada={"bowls": [0, 0, 6]})


def test_gf_4_distance_and_neighbourhoods_follow_the_formula():
    span = range(-hexes.LIMIT, hexes.LIMIT + 1)
    for q, r in [(0, 0), (3, -7), (20, 20), (-20, 20), (5, -20)]:
        away = {
            hexes.at(x, y): max(abs(x - q), abs(y - r), abs(x - q + y - r))
            for x in span
            for y in span
        }
        assert {each: hexes.distance(each, hexes.at(q, r)) for each in away} == away
        assert {*hexes.each(hexes.around(hexes.at(q, r), 3))} == {h for h in away if away[h] <= 3}


@pytest.mark.parametrize(
    ("players", "sectors", "home", "gaia", "transdim"),
    [(2, 7, 4, 5, 8), (3, 10, 6, 7, 12), (4, 10, 6, 7, 12)],
)
def test_gf_4_the_generated_map(players, sectors, home, gaia, transdim):
    dealer = GAME.dealer(spec_of(players=players, rounds=1))
    state, other = (dealer.play(deal(["no-ships"] * players, number)) for number in (1, 2))
    assert state.area.bit_count() == 19 * sectors
    assert hexes.spread(1 << hexes.at(0, 0), 30, state.area) == state.area
    planets = Counter(state.planets.values())
    assert (planets.pop("gaia"), planets.pop("transdim")) == (gaia, transdim)
    assert [*planets.values()] == [home] * 7
    assert all(hexes.holds(state.area, planet) for planet in state.planets)
    assert state.planets != other.planets


def test_gf_4_a_records_map():
    assert len(galaxy.sector(hexes.at(0, 0))) == 19
    assert "not on the map. [GF-4]" in refusal("Ada: mine 9,0")
    assert "in no sector" in refusal(planets={"sectors": "0,0", "ice": "3,0"})
    assert "overlap" in refusal(planets={"sectors": "0,0 4,0"})
    assert "is terra already" in refusal(planets={"ice": "0,0"})


@pytest.mark.parametrize(
    ("planet", "steps"),
    {"oxide": 1, "volcanic": 2, "swamp": 3, "titanium": 2, "ice": 1}.items(),
)
def test_gf_5_steps_go_the_shorter_way_round(planet, steps):
    assert ada_after("Ada: mine -1,0", ada=RICH, planets={planet: "-1,0"}).o == 15 - 1 - 3 * steps


@pytest.mark.parametrize(("level", "ore"), [*enumerate([3, 3, 2, 1, 1, 1])])
def test_gf_5_the_cost_of_a_step(level, ore):
    ada = {"research": {"terraforming": level}}
    assert ada_after("Ada: mine -1,0", ada=ada, planets={"ice": "-1,0"}).o == 4 - 1 - ore


def test_gf_5_power_actions_give_free_steps_once_a_round():
    setting = {"ada": {**RICH, "bowls": [0, 0, 9]}, "planets": {"swamp": "-1,0 -1,1"}}
    one, two = (ada_after(f"Ada: mine -1,0 with {n}", **setting) for n in ("1 step", "2 steps"))
    assert [(one.o, one.power), (two.o, two.power)] == [(8, "3/0/6"), (11, "5/0/4")]
    first, second = "Ada: mine -1,0 with 1 step; Ben: pass", "Ada: mine -1,1 with 1 step"
    assert "used up for this round. [GF-5]" in refusal(f"{first}; {second}", **setting)
    assert ada_after(f"{first}; Ada: pass; Ben: pass; {second}", **setting).held["Mines"] == 3


@pytest.mark.parametrize(
    ("move", "has", "cost"),
    [
        ("mine -1,-1", {"space_stations": "-1,0"}, (2, 1)),
        ("station -2,0", {"mines": "-2,0"}, (6, 2)),
        ("station 0,0", {}, (3, 2)),
        ("lab -2,0", {"stations": "-2,0"}, (5, 3)),
        ("institute -2,0", {"stations": "-2,0"}, (6, 4)),
        ("academy -2,0", {"labs": "-2,0"}, (6, 6)),
    ],
)
def test_gf_6_costs(move, has, cost):
    ada = ada_after(f"Ada: {move}", ada=RICH | has, planets=ROOMY)
    assert (30 - ada.c, 15 - ada.o) == cost


@pytest.mark.parametrize(
    ("new", "have", "supply", "old"),
    [
        ("station", "stations", 4, "mines"),
        ("lab", "labs", 3, "stations"),
        ("institute", "institutes", 1, "stations"),
        ("academy", "academies", 2, "labs"),
    ],
)
def test_gf_6_supplies_and_what_each_replaces(new, have, supply, old):
    def start(count):
        return {"ada": RICH | {"mines": "", old: "0,0", have: sites(count)}, "planets": ROOMY}

    held = ada_after(f"Ada: {new} 0,0", **start(supply - 1)).held
    assert (held[have.capitalize()], held[old.capitalize()]) == (supply, 0)
    assert f"supply of {supply}. [GF-6]" in refusal(f"Ada: {new} 0,0", **start(supply))
    assert "of your own" in refusal(f"Ada: {new} 2,0", **start(0))


def test_gf_6_mines():
    assert "supply of 8" in refusal("Ada: mine 0,0", ada={"mines": ROW}, planets=ROOMY)
    assert "already holds a mine of Ben" in refusal("Ada: mine 2,0")
    assert "no planet on 1,0" in refusal("Ada: mine 1,0")
    assert "transdim" in refusal("Ada: mine 1,0", planets={"transdim": "1,0"})
    assert "replaces a station" in refusal("Ada: lab 0,0")
    assert "is 1c short" in refusal("Ada: station 0,0", ada={"c": 2})


@pytest.mark.parametrize(("level", "reach"), [*enumerate([1, 1, 2, 2, 3, 4])])
def test_gf_6_reach_and_two_more_for_each_q(level, reach):
    def q_spent(away):
        ada = {"q": 5, "research": {"navigation": level}}
        planets = {"terra": f"0,0 {-away},{away // 2}"}
        return 5 - ada_after(f"Ada: mine {-away},{away // 2}", ada=ada, planets=planets).q

    assert [q_spent(reach + more) for more in range(4)] == [0, 1, 1, 2]


@pytest.mark.parametrize(
    ("key", "unit", "totals"),
    [
        ("mines", "o", [1, 2, 2, 3, 4, 5, 6, 7]),
        ("stations", "c", [3, 7, 11, 16]),
        ("labs", "k", [1, 2, 3]),
        ("academies", "k", [2, 2]),
    ],
)
def test_gf_7_income_of_buildings(key, unit, totals):
    found = [income(planets=ROOMY, **{key: sites(n + 1)}) for n in range(len(totals))]
    assert found == [{unit: total} for total in totals]


def test_gf_7_income_of_the_institute():
    assert income(institutes="0,0") == {"t": 1, "pw": 4}


@pytest.mark.parametrize(
    ("key", "power"),
    {"mines": 1, "stations": 2, "labs": 2, "institutes": 3, "academies": 3}.items(),
)
def test_gf_8_a_rival_charges_the_highest_power_value_for_one_point_less(key, power):
    ben = {"bowls": [6, 0, 0], "mines": "1,1", key: "2,0"}
    _, ben = both("Ada: station 0,0; Ben: charge", ben=ben, planets={"ice": "1,1"})
    assert (ben.power, ben.vp) == (f"{6 - power}/{power}/0", 10 - (power - 1))


def test_gf_8_a_rival_may_decline_and_must_say_so_if_it_costs():
    ben = {"mines": "", "labs": "2,0"}
    _, after = both("Ada: station 0,0; Ben: decline; Ben: pass", ben=ben)
    assert (after.power, after.vp) == ("2/4/0", 10)
    assert "may first charge 2pw for 1vp" in refusal("Ada: station 0,0; Ben: pass", ben=ben)
    assert "may still charge 2pw" in sheet("Ada: station 0,0", ben=ben).findings[0]
    assert "[GF-8]" in refusal("Ada: station 0,0; Ben: charge; Ben: charge", ben=ben)


def test_gf_8_a_free_charge_is_understood_unless_declined():
    assert both("Ada: station 0,0; Ben: pass")[1].power == "1/5/0"
    assert both("Ada: station 0,0; Ben: decline; Ben: pass")[1].power == "2/4/0"


def test_gf_8_only_what_is_charged_is_paid_for():
    big = {"mines": "", "academies": "2,0"}
    _, full = both("Ada: station 0,0; Ben: charge", ben=big | {"bowls": [0, 2, 4]})
    _, poor = both("Ada: station 0,0; Ben: charge", ben=big | {"vp": 1})
    assert [(full.power, full.vp), (poor.power, poor.vp)] == [("0/0/6", 9), ("0/6/0", 0)]


def test_gf_8_reaches_two_hexes_and_every_rival_even_after_passing():
    assert "[GF-8]" in refusal("Ada: mine -1,0; Ben: charge", planets={"terra": "0,0 -1,0"})
    cy = {"name": "Cy", "home": "ice", "mines": "0,2"}
    moves = "Ada: other; Ben: pass; Cy: pass; Ada: station 0,0; Cy: charge; Ben: charge"
    powers = [each.power for each in both(moves, more=[cy], planets={"ice": "0,2"})]
    assert powers == ["2/4/0", "1/5/0", "1/5/0"]


@pytest.mark.parametrize(
    ("track", "unit", "gains"),
    [
        ("terraforming", "o", [2, 0, 0, 2, 0]),
        ("navigation", "q", [1, 0, 1, 0, 0]),
        ("intelligence", "q", [1, 1, 2, 2, 4]),
        ("science", "k", [0, 0, 0, 0, 9]),
        ("gaia", "c", [0] * 5),
        ("diplomacy", "c", [0] * 5),
    ],
)
def test_gf_9_entering_a_level(track, unit, gains):
    for level, gain in enumerate(gains):
        start = {"c": 0, "o": 0, "k": 4, "q": 0, "federations": 1, "research": {track: level}}
        ada = ada_after(f"Ada: research {track}", ada=start)
        assert (getattr(ada, unit), ada.c + ada.o + ada.k + ada.q) == (gain, gain)
        assert ada.power == ("0/5/1" if level + 1 == 3 else "2/4/0")
        assert ada.held["Federation tokens"] == (level + 1 < 5)
        assert ada.held[track.capitalize()] == level + 1


def test_gf_9_level_5_takes_a_token_and_admits_one():
    move, ada = "Ada: research science", {"k": 4, "research": {"science": 4}}
    top = {"research": {"science": 5}}
    assert "federation token" in refusal(move, ada=ada)
    assert "admits one" in refusal(move, ada=ada | {"federations": 1}, ben=top)
    assert "already at the top" in refusal(move, ada=ada | top)
    assert "admits only one" in refusal(ada=top, ben=top)
    assert "1k short. [GF-9]" in refusal(move)


def test_gf_9_a_track_pays_only_its_current_level():
    found = [income(research={"science": level}).get("k", 0) for level in range(6)]
    assert found == [0, 1, 2, 3, 4, 0]


def test_gf_9_final_scoring():
    ada = {"c": 7, "o": 2, "k": 2, "q": 9, "research": {"science": 5, "gaia": 3, "economy": 2}}
    assert ada_after("Ada: pass", ada=ada, record=LAST_ROUND).vp == 10
    after = ada_after("Ada: pass; Ben: pass", ada=ada, record=LAST_ROUND)
    assert (after.points("Research"), after.points("Resources"), after.vp) == (16, 3, 29)


def test_gf_10_most_points_win_and_ties_are_shared():
    assert sheet("Ada: pass; Ben: pass", record=LAST_ROUND).winners == [0, 1]
    assert sheet("Ada: pass; Ben: pass", ben={"vp": 11}, record=LAST_ROUND).winners == [1]
    assert sheet("Ada: pass", ben={"vp": 11}, record=LAST_ROUND).winners == []


def test_gf_10_boosters_yield_score_and_change_hands():
    boosters = [
        {"name": "Pick", "passing": {"mine": 2}},
        {"name": "Purse", "income": {"c": 2}},
        {"name": "Third"},
    ]
    setting = {"ada": {"booster": "pick"}, "ben": {"booster": "Third"}, "boosters": boosters}
    ada = ada_after("Ada: pass purse; Ben: pass Pick", **setting)
    assert (ada.points("Boosters"), ada.c) == (2, 17)
    assert "Ben holds" in refusal("Ada: pass Third", **setting)
    assert "Ada holds" in refusal("Ada: pass Pick", **setting)


def test_gf_10_a_boosters_action_is_used_once_a_round():
    setting = {
        "ada": {"booster": "Far", "q": 0},
        "boosters": [{"name": "Far", "reach": 3}],
        "planets": {"terra": "0,0 -4,2 -4,3"},
    }
    first = "Ada: mine -4,2 with booster"
    assert ada_after(first, **setting).held["Mines"] == 2
    assert "2q short" in refusal("Ada: mine -4,2", **setting)
    assert "has used" in refusal(f"{first}; Ben: pass; Ada: mine -4,3 with booster", **setting)
    assert "no booster" in refusal(first, planets=setting["planets"])


def test_gf_10_a_round_tile_scores_in_its_round():
    tiles = [{"mine": 50}, {"mine": 1, "step": 2, "planet_type": 8, "research": 16, "station": 32}]
    moves = "Ada: mine -1,0; Ben: pass; Ada: research gaia; Ada: station -1,0"
    ada = ada_after(moves, ada=RICH, planets={"volcanic": "-1,0"}, round_tiles=tiles)
    assert ada.points("Round tiles") == 1 + 2 * 2 + 8 + 16 + 32


def test_gf_10_moves_outside_the_rules():
    moves = "Ada: federation; Ada: adjust +7vp -2c -3t; Ada: advance economy; Ada: tile trade"
    ada = ada_after(moves)
    assert (ada.vp, ada.c, ada.k, ada.power) == (17, 13, 3, "0/3/0")
    assert (ada.held["Federation tokens"], ada.held["Economy"]) == (1, 1)
    assert "already holds the trade tile" in refusal(f"{moves}; Ada: tile trade")
    assert "1vp short" in refusal("Ada: adjust -11vp")


def test_gf_10_a_former_makes_a_gaia_planet_by_the_next_round():
    setting = {"planets": {"transdim": "-5,2"}, "ada": {"q": 0}}
    placed = "Ada: former -5,2; Ben: pass"
    assert "transdim" in refusal(f"{placed}; Ada: mine -5,2", **setting)
    held = ada_after(f"{placed}; Ada: pass; Ben: pass; Ada: mine -5,2", **setting).held
    assert (held["Gaia planets"], held["Spare formers"]) == (1, 1)
    assert "neither a transdim" in refusal("Ada: former 2,0")
