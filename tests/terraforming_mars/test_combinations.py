"""Strategies value cards together, and end the game according to the score."""

import pytest

from martians_sim.games.contest.deal import PlayedGame
from martians_sim.games.terraforming_mars.rules import moves
from martians_sim.games.terraforming_mars.rules.terms import OCEANS
from martians_sim.games.terraforming_mars.strategies.styles import STYLES
from tests.terraforming_mars.tables import ScriptedTable, bundled, card, games, seated, variant

PAIRS = {
    "resources on a card": (
        {"cost": 12, "action": {"other_card": {"fighters": 5}}},
        {"cost": 12, "holds": "fighters", "vp_per_resources": 1},
    ),
    "required tags": (
        {"cost": 12, "tags": ["animal"] * 4},
        {"cost": 12, "at_least": {"animal": 4}, "vp": 30},
    ),
    "a discount": (
        {"cost": 20, "vp": -2, "discount": 99, "discount_tag": "jovian"},
        {"cost": 99, "tags": ["jovian"], "effects": {"tr": 8}},
    ),
    "production and consumption": (
        {"cost": 30, "vp": -16, "effects": {"production": {"energy": 9}}},
        {"cost": 12, "action": {"energy": -9, "tr": 5}},
    ),
}


@pytest.mark.parametrize("link", PAIRS)
def test_two_cards_that_pay_only_together_are_kept_only_together(link):
    pair = [card(name=f"Half {number}", **keys) for number, keys in enumerate(PAIRS[link])]

    def bought(drawn, hand=()):
        strategy, view = seated(ScriptedTable().give(mc=50))
        view.hand.extend(hand)
        return set(strategy.buys(view, drawn, 2))

    assert bought(pair[:1]) == bought(pair[1:]) == set()
    assert bought(pair) == {*pair}
    assert bought(pair[:1], hand=pair[1:]) == {pair[0]}


@pytest.mark.parametrize("link", PAIRS)
def test_the_player_who_is_dealt_them_plays_both_and_wins(link):
    pair = [{"name": f"Half {number}", **keys} for number, keys in enumerate(PAIRS[link])]
    ours, names = bundled().spec.decks, [each["name"] for each in pair]
    spec = variant(decks={**dict(ours), "projects": [*ours.projects, *pair]}, test_cards=names)
    played = [PlayedGame(1, *each) for each in games(spec, "all", 8)]
    assert all({*names} <= {*g.outcome.standings[g.deal.test_seat].played} for g in played)
    assert sum(game.won for game in played) >= 7


def test_a_card_is_kept_for_what_it_gives_to_one_in_play():
    giver, holder = PAIRS["resources on a card"]
    table = ScriptedTable().give(mc=50)
    table.play(**holder)
    strategy, view = seated(table)
    assert strategy.buys(view, [drawn := card(**giver)], 1) == [drawn]


@pytest.mark.parametrize("name", STYLES)
@pytest.mark.parametrize("lead", [-20, 20])
def test_the_last_step_is_taken_only_by_a_player_who_would_win(name, lead):
    table = ScriptedTable(start={"temperature": 6, "oxygen": 14}).give(mc=0, heat=8)
    table.state.levels[OCEANS] = 9
    table.players[0].tr, table.players[1].tr = 30 + lead, 30
    strategy, view = seated(table, name)
    assert strategy.move(view) == (moves.Buy(table.book.purchases["heat"]) if lead > 0 else None)


@pytest.mark.parametrize("name", STYLES)
@pytest.mark.parametrize("players", [2, 3, 4, 5])
def test_a_temperature_step_is_preferred_to_a_bare_tr_at_any_table(name, players):
    # The step gives that TR too, and leaves one less for the rivals.
    strategy, view = seated(ScriptedTable(players=players).give(mc=4), name)
    bare, step = (card(cost=4, effects={key: 1}) for key in ("tr", "temperature"))
    view.hand.extend([bare, step])
    assert strategy.move(view) == moves.Play(step)
