"""The figures of a contest's report, against a toy game whose truth is known."""

from collections import Counter

import pytest

from martians_sim.errors import CrewError
from martians_sim.estimates import share, unpaired_difference
from martians_sim.games.contest.deal import Luck
from martians_sim.games.contest.lineup import Lineup
from martians_sim.games.contest.tally import EVERYONE, WINNERS
from tests.contests.toy import GAME, Toy, batch

DECK = {"Gem": 11, **{f"Stone {number}": 0 for number in range(11)}}


def holds(estimate, truth):
    return estimate.low <= truth <= estimate.high


def test_intervals_hold_the_truth_about_as_often_as_they_say():
    # The Gem's holder leads by its 11 points. A Stone's holder has the Gem in 1 game of 11, and the
    # rival in 2 of 11. With no Gem, the first seat's extra point wins 21 throws of 36 and ties 5.
    hits, seeds = Counter(), 200
    for seed in range(seeds):
        results, _ = batch(120, seed=seed, values=DECK, first_seat=1)
        worth = {card.name: card.worth for card in results.cards}
        hits["gem"] += holds(worth["Gem"], 11)
        hits["stone"] += holds(worth["Stone 3"], 11 * (1 - 2) / 11)
        hits["seat"] += holds(results.seats[0].win_share, 1 / 6 + 2 / 3 * (21 + 5 / 2) / 36)
        hits["points"] += holds(results.points(EVERYONE), 11 / 6 + 3.5 + 0.5)
        hits["length"] += holds(results.mean_length, 3)
    assert {what: hit for what, hit in hits.items() if hit < 0.92 * seeds} == {}
    assert max(hits["seat"], hits["length"]) < seeds


def test_a_strong_card_comes_out_on_top_with_a_narrow_interval():
    results, _ = batch(3000, values=DECK, players=3)
    best = results.cards[0]
    assert (best.name, best.stands_out) == ("Gem", True)
    assert best.worth.value == pytest.approx(11, abs=0.2)
    assert best.worth.margin < 0.2
    assert holds(best.played, 6 / 12)
    assert best.played_when_dealt.value == 1
    assert "The strongest card is Gem" in " ".join(results.verdict().findings)


def test_a_card_is_not_credited_with_the_luck_that_drew_it():
    # Every card is blank. Its holders do end ahead, by the die's variance over its mean: 5/6.
    cards = batch(2000, roll_draws=True)[0].cards
    assert max(abs(card.worth.value) for card in cards) < 0.2
    assert not any(card.stands_out for card in cards)


def test_among_equals_nothing_is_called_strong():
    verdicts = [batch(200, seed=seed, players=3)[0].verdict() for seed in range(40)]
    findings = [line for verdict in verdicts for line in verdict.findings]
    assert len(findings) == 4 * 40
    assert sum(not line.startswith("No ") for line in findings) <= 0.05 * len(findings)


def test_a_favoured_seat_and_strategy_are_named():
    said = " ".join(batch(1000, first_seat=1, keen=1)[0].verdict().findings)
    assert "The strategy keen wins most" in said
    assert "Seat 1 wins most" in said


def test_solo_a_card_is_worth_its_change_in_the_win_rate():
    # With the Gem every game is won; without, the throws of 5 and 6.
    results, games = batch(3000, values=DECK, players=1, goal=5)
    assert holds(results.cards[0].worth, 1 - 1 / 3)
    assert holds(results.batch.tallies.win_rate, 1 / 6 + 5 / 6 / 3)
    assert results.verdict().example == ("a loss", games[~games["won"]]["game"].min())


def test_newcombes_own_example():
    estimate = unpaired_difference(share(56, 70), share(48, 80))
    assert (estimate.low, estimate.high) == pytest.approx((0.0524, 0.3339), abs=5e-5)


def test_shared_wins_are_counted_once_and_favour_no_seat():
    results, games = batch(3000, die=1, players=3)
    assert results.shared == games["shared"].sum() == 3000
    assert sum(seat.wins for seat in results.seats) == 3000
    assert all(900 < seat.wins < 1100 for seat in results.seats)


def test_tallies_agree_with_the_table_and_add_up_over_blocks():
    results, games = batch(300, values=DECK, keen=2)
    assert results.points(WINNERS).value == pytest.approx(games["top_points"].mean())
    assert results.mean_length.value == pytest.approx(games["rounds"].mean())
    wins = games["winning_home_town"].value_counts()
    assert {each.name: each.wins for each in results.origins} == wins.to_dict()
    player = GAME.engine(results.spec, "all")
    added = player.play(1, 1, 1).tallies + player.play(1, 2, 299).tallies
    whole = results.batch.tallies
    assert (added.wins, added.examples) == (whole.wins, whole.examples)
    assert {k: v.tolist() for k, v in added.counts.items()} == {
        k: v.tolist() for k, v in whole.counts.items()
    }


def test_the_test_player_gains_nothing_from_the_best_seat():
    results, games = batch(300, "keen,calm", first_seat=50, players=3)
    assert results.batch.tallies.wins == 100
    assert all(row[f"seat_{row.test_seat}_strategy"] == "keen" for _, row in games.iterrows())


def test_a_test_card_among_equals_is_worth_its_lead_and_is_always_shown():
    results, _ = batch(1000, values=DECK | {"Pebble": 1}, test_cards=["Gem"], target=[0.4, 0.6])
    gem, pebble = results.own_cards
    # The rival has two cards that may be the Pebble, and the Gem's holder one, out of twelve.
    assert holds(gem.worth, 11 + (1 - 2) / 12)
    assert (gem.dealt, pebble.name) == (1000, "Pebble")
    verdict = results.verdict()
    assert verdict.findings[0].endswith("too strong.")
    [own] = [each for each in verdict.listings if each.headings[0] == "Your cards"]
    assert own.rows[0][:2] == ("Gem", "1")


def test_one_game_gives_no_narrow_interval_and_names_who_never_played():
    results, _ = batch(1, players=1, first_seat=30)
    points = results.points(EVERYONE)
    assert points.low == 0
    assert points.high > 2 * points.value
    assert (results.mean_length.low, results.mean_length.high) == (1, 4)
    assert [each["seats"] for each in results.summary()["origins"]] == [1, 0]
    assert results.verdict().remarks[0].startswith("No player had the home town")


def test_an_interval_passes_zero_only_if_some_game_did():
    penalty = batch(1, players=1, first_seat=-30)[0].points(EVERYONE, "Bonus")
    assert penalty.low < -30 < penalty.high == 0
    either = batch(9, players=1, values={"Gem": 4, "Curse": -4}, hand=1)[0]
    assert either.points(EVERYONE, "Cards").low < 0 < either.points(EVERYONE, "Cards").high


def test_a_card_is_ranked_only_as_closely_as_the_games_allow():
    results, _ = batch(300, values=DECK | {"Ruby": 11, "Curse": -9}, own=["Ruby", "Stone 0"])
    cards = {card["name"]: card for card in results.summary()["cards"]}
    ranks = {name: (c["rank"]["low"], c["rank"]["high"]) for name, c in cards.items() if c["rank"]}
    assert (ranks["Gem"], ranks["Ruby"], ranks["Curse"]) == ((1, 2), (1, 2), (14, 14))
    assert all(cards[name]["unresolved"] == (name not in ranks) for name in cards)


def test_equal_cards_are_unresolved_and_none_is_listed_as_best_or_worst():
    verdict = batch(300, own=["Card 3"])[0].verdict()
    tables = {each.headings[0]: each for each in verdict.listings}
    assert tables["Your cards"].rows[0][:2] == ("Card 3", "unresolved")
    assert "Best and worst cards" not in tables
    assert any(line.startswith("Unresolved: 12 of 12 cards") for line in verdict.remarks)


def test_cards_near_the_average_are_ranked_once_their_intervals_part():
    cards = batch(2000, values={f"Card {n}": 3 * n for n in range(9)}, die=1)[0].cards
    middle = cards[4]
    assert (middle.name, middle.stands_out) == ("Card 4", False)
    assert (middle.rank.low, middle.rank.high) == (5, 5)


def test_a_test_card_is_not_credited_with_its_holders_strategy():
    results, _ = batch(200, "keen,calm", keen=9, test_cards=["Card 0"])
    assert (results.cards[-1].name, results.cards[-1].worth) == ("Card 0", None)


@pytest.mark.parametrize(
    ("crew", "keys", "column"),
    [
        ("all", {}, "rounds"),
        ("keen", {}, "rounds"),
        ("keen,calm", {}, "won"),
        ("all", {"test_cards": ["Card 0"]}, "won"),
        ("all", {"players": 1}, "won"),
    ],
)
def test_studies_measure_the_win_rate_only_if_it_is_somebodys(crew, keys, column):
    assert GAME.engine(Toy(**keys), crew).measures[0].column == column


def test_all_seats_every_strategy_but_random_before_any_twice():
    lineup = Lineup.named(" All ", ("random", "a", "b", "c"), 4)
    tables = [lineup.seated(Luck(0, game), 4, 0) for game in range(300)]
    assert all(set(table) == {"a", "b", "c"} for table in tables)
    assert all(70 < count < 130 for count in Counter(table[0] for table in tables).values())


@pytest.mark.parametrize(
    ("crew", "players", "words"),
    [
        ("kean", 2, 'Did you mean "keen"'),
        ("standard", 2, "Choose from all, random, calm or keen"),
        ("all,keen", 2, "test player's strategy first"),
        ("keen,calm", 1, "no rivals"),
        (object(), 2, "no crew in Python"),
    ],
)
def test_a_line_up_that_cannot_be_says_why(crew, players, words):
    with pytest.raises(CrewError, match=words):
        GAME.engine(Toy(players=players), crew)


def test_one_more_card_leaves_the_others_in_their_order():
    cards = [f"Card {number}" for number in range(30)]
    with_it = Luck(1, 1).shuffled([*cards, "New"], "deck", str.encode)
    assert [card for card in with_it if card != "New"] == Luck(1, 1).shuffled(
        reversed(cards), "deck", str.encode
    )
    assert with_it != Luck(1, 2).shuffled([*cards, "New"], "deck", str.encode)
