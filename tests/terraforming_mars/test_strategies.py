"""How the strategies play, and what they cannot know."""

import random
from collections import Counter
from statistics import mean

import pytest

from martians_sim.games.contest.deal import Deal, GameLog, Luck
from martians_sim.games.protocol import Batch
from martians_sim.games.scoresheet import leaders
from martians_sim.games.terraforming_mars import clock
from martians_sim.games.terraforming_mars.dealer import Dealer
from martians_sim.games.terraforming_mars.game import GAME
from martians_sim.games.terraforming_mars.rules import moves
from martians_sim.games.terraforming_mars.rules.board import PLACES
from martians_sim.games.terraforming_mars.rules.table import Table
from martians_sim.games.terraforming_mars.rules.terms import CITY, GREENERY, HEAT, PLANTS
from martians_sim.games.terraforming_mars.scenario.fair_cost import fair_cost
from martians_sim.games.terraforming_mars.scenario.lowering import rulebook
from martians_sim.games.terraforming_mars.strategies.styles import STYLES
from tests.terraforming_mars.tables import ScriptedTable, bundled, card, games, seated, variant


@pytest.mark.parametrize("name", STYLES)
def test_each_beats_random(name):
    wins = [
        leaders([each.score for each in outcome.standings]) == [deal.test_seat]
        for deal, outcome in games(bundled().spec, f"{name},random", 20)
    ]
    assert mean(wins) >= 0.9


@pytest.mark.parametrize("crew", ["all", *STYLES])
def test_four_players_who_start_with_no_production_take_9_to_13_generations(crew):
    spec = variant(players=4, corporate_era=True, preludes=False)
    lengths = [outcome.rounds for _, outcome in games(spec, crew, 10)]
    assert 9 <= mean(lengths) <= 13
    assert mean(9 <= length <= 13 for length in lengths) >= 0.8


@pytest.mark.parametrize("players", [2, 5])
def test_random_games_end(players):
    endings = {outcome.ending for _, outcome in games(variant(players=players), "random", 5)}
    assert endings == {"terraformed"}


def test_the_solo_game_is_won_by_terraforming_and_more_often_with_more_time():
    rates = []
    for generations in (10, 12, 14):
        played = [each for _, each in games(variant(players=1, generations=generations), "all", 30)]
        assert all(each.has_winner == (each.figures["steps_short"] == 0) for each in played)
        rates.append(mean(each.has_winner for each in played))
    assert rates[0] < 0.25 < rates[1] < 0.9 < rates[2]


class Spied:
    """Before each decision, swaps every card that the seat cannot see, and asks twice."""

    def __init__(self, dealer, name, seat):
        self._twins = [dealer.strategy(name, Luck(1, 1), seat) for _ in range(2)]
        self._seat, self.asked, self.table = seat, Counter(), None

    def __getattr__(self, decision):
        def decide(view, *given):
            table, honest, fooled = self.table, *self._twins
            hands = [each.hand for each in table.views if each.me.seat != self._seat]
            piles = [table.projects.pile, table.projects.discards, *hands]
            saved, pool = [list(pile) for pile in piles], [c for pile in piles for c in pile]
            random.Random(self.asked.total()).shuffle(pool)
            for pile in piles:
                pile[:] = [pool.pop() for _ in pile]
            scrambled = getattr(fooled, decision)(view, *given)
            for pile, cards in zip(piles, saved, strict=True):
                pile[:] = cards
            self.asked[decision] += 1
            assert getattr(honest, decision)(view, *given) == scrambled
            return scrambled

        return decide


def test_no_decision_depends_on_hidden_cards():
    book = rulebook(variant(players=4))
    spies = [Spied(Dealer(book), name, seat) for seat, name in enumerate(GAME.strategies)]
    table = Table(book, spies, Luck(1, 1))
    for spy in spies:
        spy.table = table
    clock.play(table, 0)
    assert all({"corporation", "preludes", "buys", "move", "site"} <= {*s.asked} for s in spies)


def test_a_game_is_the_same_when_told_and_after_other_games():
    spec = variant(players=3)
    *_, (deal, outcome) = games(spec, "all", 3)
    told = Deal(deal.luck, deal.strategies, deal.test_seat, game_log=GameLog())
    assert GAME.dealer(spec)(told) == outcome
    assert len(told.game_log.rounds) == outcome.rounds + 1


def test_every_seat_is_dealt_as_many_cards():
    ((_, outcome),) = games(variant(corporate_era=True), "all", 1)
    assert {len(each.dealt) for each in outcome.standings} == {10 + 4 + 4 * (outcome.rounds - 1)}


@pytest.mark.parametrize("name", STYLES)
@pytest.mark.parametrize(
    "keys",
    [
        {"effects": {"production": {"mc": 4}}},
        {"effects": {"tr": 2}},
        {"action": {"plants": 2}},
        {"trigger": {"on": "greenery_tile", "anyone": True, "mc": 3}},
        {"holds": "animals", "action": {"resources": 1}, "vp_per_resources": 1},
    ],
)
def test_a_new_card_is_bought_and_played_only_at_a_good_price(name, keys):
    table = ScriptedTable().give(mc=99)
    strategy, view = seated(table, name)
    cheap, dear = card(cost=5, **keys), card(cost=70, **keys)
    assert strategy.buys(view, [dear, cheap], 2) == [cheap]
    view.hand.extend([dear, cheap])
    assert strategy.move(view) == moves.Play(cheap)


def test_a_card_whose_time_has_passed_is_not_bought():
    strategy, view = seated(ScriptedTable(start={"oxygen": 6}).give(mc=30))
    late, in_time = (card(effects={"tr": 3}, at_most={"oxygen": most}) for most in (5, 6))
    assert strategy.buys(view, [late], 1) == []
    assert strategy.buys(view, [in_time], 1) == [in_time]


def test_attacks_go_to_a_rival():
    table = ScriptedTable(players=3).give(plants=7).give(1, plants=1).give(2, plants=5)
    seated(table)
    table.players[1].tr = 30
    table.play(effects={"remove": {"plants": 4}, "cut": {"heat": 1}})
    assert [each.stock[PLANTS] for each in table.players] == [7, 1, 1]
    assert [each.production[HEAT] for each in table.players] == [1, 0, 1]


def test_a_greenery_goes_between_its_owners_cities():
    table = ScriptedTable()
    strategy, view = seated(table)
    table.put(CITY, (2, 3), (2, 5), seat=0)
    legal = table.state.board.legal(GREENERY, table.me.beside_tiles)
    assert PLACES[strategy.site(view, GREENERY, legal)] == (2, 4)


def test_alone_the_last_money_goes_to_terraforming_and_not_to_points():
    table = ScriptedTable(players=1, generations=1, start={"temperature": 6, "oxygen": 14}).give(
        mc=14
    )
    strategy, view = seated(table)
    view.hand.append(card(cost=10, vp=5))
    assert strategy.move(view) == moves.Buy(table.book.purchases["temperature"])


def test_a_card_at_a_third_of_its_fair_cost_is_worth_most():
    """In short games with a small deck, where few games tell."""
    planted = {"name": "Planted", "cost": 11, "effects": {"tr": 2}, "vp": 3}
    assert fair_cost(card(**planted)) == 3 * planted["cost"]
    ours = bundled().spec.decks
    decks = {"projects": [planted, *ours.projects[::3]], "corporations": ours.corporations}
    late = {"start": {"temperature": 2, "oxygen": 11}, "rules": {"max_oceans": 2}}
    spec = variant(decks=decks, preludes=False, **late)
    tallies = GAME.engine(spec, "all").play(1, 1, 250).tallies
    best = GAME.findings(Batch(spec, "all", 1, tallies)).summary()["cards"][0]
    assert (best["name"], best["stands_out"]) == ("Planted", True)
