"""Set-up, the round, Explore and the end."""

from collections import Counter

import pytest

from martians_sim.games.contest.deal import Deal, GameLog, Luck
from martians_sim.games.race_for_the_galaxy.clock import Clock
from martians_sim.games.race_for_the_galaxy.dealer import Dealer
from martians_sim.games.race_for_the_galaxy.narration import Narrator
from martians_sim.games.race_for_the_galaxy.rules.view import Action
from tests.race_for_the_galaxy.tables import (
    BROAD,
    DEEP,
    DEVELOP,
    DOUBLE,
    PRODUCE,
    SETTLE,
    TRADE,
    alone,
    along,
    blanks,
    civil,
    development,
    laid,
    played,
    position,
    seat,
    spec_with,
)

HOMES = {"Cradle", "Loomhaven", "Cinder Deep", "Bastion", "Far Landing"}


def names(cards):
    return [each.name for each in cards]


def phases_of(table):
    game_log = GameLog()
    table.narrator = Narrator(table, game_log, [])
    Clock(table).run()
    return [line.strip() for line in game_log.log if len(line.split()) == 1]


@pytest.mark.parametrize(("players", "pool"), [(2, 24), (3, 36), (4, 48)])
def test_rg_1_twelve_chips_for_each_player_and_seven_actions(players, pool):
    assert laid(spec_with(players)).pool == pool
    assert len(Action) == 7


def test_rg_2_start_worlds_are_dealt_blind_and_the_spares_join_the_deck():
    dealer, first_seat = Dealer(spec_with(3)), Counter()
    for game in range(200):
        table = dealer.set_up_table(Deal(Luck(0, game), ["random"] * 3, 0))
        homes = [home for empire in table.empires for home in names(empire.tableau.cards)]
        elsewhere = [*table.deck, *table.discards, *table.face_down.values()]
        elsewhere += [each for empire in table.empires for each in empire.hand]
        assert sorted([*homes, *HOMES.intersection(names(elsewhere))]) == sorted(HOMES)
        assert [names(empire.goods) for empire in table.empires] == [
            [home] * (home == "Cinder Deep") for home in homes
        ]
        first_seat[homes[0]] += 1
    assert all(23 <= first_seat[home] <= 57 for home in HOMES)  # 40, within 3 standard deviations


def test_rg_3_six_cards_less_two():
    table = laid(spec_with())
    for empire, six in zip(table.empires, table.offered, strict=True):
        assert (len(six), len(empire.hand)) == (6, 4)
        assert set(six) - set(empire.hand) <= set(table.discards)


@pytest.mark.parametrize("game", range(3))
def test_rg_3_preset_hands_go_with_the_start_worlds(game):
    table = laid(spec_with(4, preset_hands=True), game)
    for empire in table.empires:
        assert names(empire.hand) == empire.tableau.cards[0].design.preset
    assert len(table.deck) + len(table.face_down) == 114 - 4 * 5
    assert (table.discards, table.offered) == ([], [[]] * 4)


def test_example_1_three_players():
    tables = (laid(spec_with(3), game) for game in range(20))
    table = next(each for each in tables if not each.face_down)
    assert (table.pool, len(table.deck), len(table.discards)) == (36, 93, 6)
    assert [len(empire.hand) for empire in table.empires] == [4, 4, 4]


def test_test_cards_go_to_the_test_seat_and_do_not_count_as_chance():
    spec = spec_with(3, ["hollow sun", "Bastion", "Think Tank"], opening_discards=0)
    table = laid(spec, test_seat=1)
    tested = table.empires[1]
    assert names(tested.tableau.cards) == ["Bastion"]
    assert tested.hand[:4] == table.offered[1]
    assert names(tested.hand[4:]) == ["Hollow Sun", "Think Tank"]
    assert [len(empire.hand) for empire in table.empires] == [6, 6, 6]
    assert [len(cards) for cards in table.offered] == [6, 4, 6]


def test_rg_4_picked_phases_run_once_and_in_order():
    assert phases_of(position(*map(seat, (PRODUCE, TRADE, DOUBLE, DEVELOP)))) == [
        "Develop",
        "Consume",
        "Produce",
    ]
    assert phases_of(position(*map(seat, (TRADE, SETTLE, DEVELOP, DEEP)))) == [
        "Explore",
        "Develop",
        "Settle",
        "Consume",
    ]


def test_rg_5_hands_are_cut_to_ten_after_the_phases():
    source = development(consume=[{"draw": 4}])
    big, small = played(seat(BROAD, source, hand=9), seat(TRADE, hand=9))
    assert (len(big.hand), len(small.hand)) == (10, 10)


def test_rg_6_a_power_works_from_the_next_phase():
    powers = {"develop": {"discount": 2, "draw_after": 3}, "consume": [{"draw": 1}]}
    me, _ = played(seat(TRADE, hand=2, place=development(2, **powers), pay=2), seat(DEVELOP))
    assert len(me.hand) == 1
    assert along(SETTLE, place=civil(settle={"draw_after": 3})).hand == []


def test_rg_6_an_empty_deck_is_rebuilt_and_then_gives_nothing():
    table = position(seat(DEEP), seat(DEEP), deck=1)
    table.discards = blanks(3)
    everything = {*table.deck, *table.discards}
    top = table.deck[0]
    taken = table.take(6)
    assert (taken[0], set(taken), len(taken)) == (top, everything, 4)
    farm = civil(production="rare")
    assert played(seat(PRODUCE, farm), seat(BROAD), deck=0)[0].goods == []


def test_rg_7_simultaneous_draws_go_in_seat_order():
    first, second = played(seat(BROAD), seat(BROAD), deck=3)
    assert (len(first.hand), len(second.hand)) == (2, 0)


@pytest.mark.parametrize("action", [DEVELOP, SETTLE, DOUBLE, PRODUCE])
def test_rg_7_nobody_sees_a_rivals_choice_before_making_their_own(action):
    def player():
        full, empty = (
            civil(windfall="rare", consume=[{"up_to": 1, "vp": 1}]),
            civil(windfall="rare"),
        )
        new = development() if action is DEVELOP else civil()
        return seat(action, full, empty, goods=[full], place=new)

    table = position(player(), player())
    Clock(table).run()
    at_picking, in_phase = (rivals[0] for rivals in table.strategies[1].sights)
    assert (at_picking.action, in_phase.action) == (None, action)
    assert in_phase[:4] == at_picking[:4]
    table.seats()
    assert table.empires[1].rivals[0][:4] != in_phase[:4]


def test_rg_8_and_example_2_explore():
    table = position(seat(DEEP), seat(BROAD), seat(SETTLE, development(explore={"see": 2})))
    assert phases_of(table) == ["Explore", "Settle"]
    assert [each.offered for each in table.strategies] == [[(7, 1)], [(3, 2)], [(4, 1)]]
    assert [len(empire.hand) for empire in table.empires] == [1, 2, 1]
    assert len(table.discards) == 6 + 1 + 3


@pytest.mark.parametrize("deck", [60, 8, 5])
def test_card_worth_counts_every_card_seen_before_the_first_reshuffle(deck):
    table = position(seat(DEEP), seat(SETTLE), deck=deck + 9)
    table.discards = table.deck[:9]
    table.shuffle(table.deck[9:])
    from_top = table.deck[::-1]
    Clock(table).run()
    assert table.offered == [from_top[:7], from_top[7:9]]


def test_rg_22_keeping_more_stops_at_the_cards_seen():
    assert len(alone(DEEP, development(explore={"keep": 2})).hand) == 3
    assert len(along(DEEP, development(explore={"keep": 2})).hand) == 2


def test_rg_18_twelve_cards_end_the_game_after_the_whole_round():
    farm = civil(production="rare")
    table = position(seat(DEVELOP, *blanks(11), place=development()), seat(PRODUCE, farm))
    assert (Clock(table).run(), table.empires[1].goods) == ("tableau", [farm])
    assert Clock(position(seat(DEVELOP, *blanks(11)), seat(PRODUCE))).run() == "capped"


def test_rg_20_a_game_without_progress_stops_after_round_30():
    table = position(seat(DEEP), seat(DEEP), max_rounds=spec_with().rules.max_rounds)
    assert (Clock(table).run(), table.round) == ("capped", 30)
