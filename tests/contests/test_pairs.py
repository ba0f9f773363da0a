"""The search for pairs of cards: in the toy game, whose truth is known, and in the real ones."""

import json
from collections import Counter

import pytest

import martians_sim
from martians_sim.batch.saved import load_run
from martians_sim.games.contest.pair_screen import PairScreen
from martians_sim.games.contest.pairs import FEWEST_GAMES
from martians_sim.studies.following import follow
from tests.contests.toy import GAME, Toy, batch
from tests.games import GAMES
from tests.layout import layout_faults, words_of

DECK = {"Lock": 1, "Key": 3, **{f"Stone {number}": 0 for number in range(14)}}
PAIR = ("Lock", "Key")
SHORT_RACE = {"rules.max_rounds": 1}


def searched(games, bonus, *more, **keys):
    table = {"values": DECK, "pairs": [(*PAIR, bonus)] if bonus else [], **keys}
    return batch(games, *more, search=True, **table)[0]


def holds(estimate, truth):
    return estimate.low <= truth <= estimate.high


@pytest.mark.parametrize(
    ("crew", "players", "bonus"), [("all", 2, 0), ("all", 3, 0), ("keen,calm", 2, 5)]
)
def test_two_test_cards_are_measured_alone_and_together(crew, players, bonus):
    # The other cards are blank, so each is worth its points. Being keen is no card's doing.
    results = searched(290, 8, crew, test_cards=["Lock", "Key"], players=players, keen=bonus, die=2)
    pair = results.test_pair
    found = [each.value for each in (*pair.worths, pair.gain)]
    assert found == pytest.approx([1, 3, 12, 8], abs=0.8)
    assert results.pairs == [pair]
    [table] = [each for each in results.verdict().listings if each.headings[0].startswith("Pairs")]
    assert [row[0] for row in table.rows[:3]] == ["Lock alone", "Key alone", "Together"]


def test_two_test_cards_that_only_add_up_are_shown_but_not_named():
    results = searched(100, 0, test_cards=["Lock", "Key"])
    summary = results.summary()
    assert (summary["pairs"], summary["test_pair"]["cards"]) == ([], ["Lock", "Key"])
    assert any("make no clear combination" in line for line in results.verdict().findings)


def test_solo_a_pair_is_measured_in_wins_within_what_is_possible():
    # Only a player with both cards can reach the goal, and always does.
    pair = searched(100, 20, test_cards=["Lock", "Key"], players=1, goal=15).test_pair
    assert [each.value for each in (*pair.worths, pair.gain)] == [0, 0, 1, 1]
    assert [each.value for each in pair.win_rates] == [0, 0, 1]
    assert pair.worths[2].low < pair.worths[2].high == 1


def test_a_pair_that_nobody_points_to_is_found_within_the_budget():
    results = searched(600, 10, own=["Stone 0"])
    assert [pair.names for pair in results.pairs] == [PAIR]
    assert holds(results.pairs[0].gain, 10)
    assert "Lock and Key are worth clearly more together" in " ".join(results.verdict().findings)
    assert 0.35 * 600 < results.pair_search.games <= 0.4 * 600
    assert results.batch.tallies.games == 600
    assert results.tables()["pairs"]["cards"].tolist() == [[*PAIR]]
    assert layout_faults(pages := results.pages()) == []
    assert "Together" in words_of(pages)


def test_own_cards_are_tried_even_if_no_game_of_the_batch_brought_them_together():
    deck = DECK | {f"Pebble {number}": 1 for number in range(150)}
    results = searched(FEWEST_GAMES, 10, values=deck, own=[*PAIR])
    assert "Pairs" not in results.sources
    assert [pair.names for pair in results.pairs] == [PAIR]


def test_a_pair_is_not_held_back_by_the_worth_that_it_gives_its_own_cards():
    # With such large hands, a card often meets its partner, and seems strong by itself.
    results = searched(1000, 20, hand=7, die=12, own=[f"Stone {number}" for number in range(5)])
    assert sum(card.worth.value for card in results.cards if card.name in PAIR) > 20
    assert [pair.names for pair in results.pairs] == [PAIR]


def test_more_pairs_are_confirmed_when_more_look_strong():
    pairs = [(f"Stone {number}", f"Stone {number + 1}", 15) for number in (0, 2, 4, 6)]
    results = searched(1500, 0, pairs=pairs, hand=4)
    assert {pair.names for pair in results.pairs} == {pair[:2] for pair in pairs}


def test_the_luck_that_chose_a_pair_does_not_confirm_it():
    # Strong cards, but no pair: the finalists are the luckiest, and their true gain is 0.
    outcomes = Counter()
    for seed in range(30):
        results = searched(FEWEST_GAMES * 2, 0, seed=seed, values=DECK | {"Key": 9}, die=20)
        outcomes["named"] += bool(results.pairs)
        outcomes["missed"] += not all(holds(pair.gain, 0) for pair in results._measured_pairs)
        outcomes["measured"] += len(results._measured_pairs)
    assert outcomes["measured"] >= 60
    assert outcomes["named"] <= 1
    assert outcomes["missed"] <= 3


def test_a_real_but_slight_gain_is_not_named(monkeypatch):
    # A lead's standard deviation is 4.9 with this die, so a pair must add over 1.2.
    monkeypatch.setattr(GAME, "search_share", 48)  # a long trial after a short batch
    results = searched(100, 1, test_cards=["Lock", "Key"], die=12)
    assert results.test_pair.gain.low > 0
    assert results.pair_search.threshold == pytest.approx(1.22, abs=0.1)
    assert results.pairs == []


def test_the_screen_sees_through_strong_cards_and_gives_each_own_card_a_partner():
    spec = Toy(values=DECK | {"Stone 0": 20, "Stone 1": 20}, pairs=[(*PAIR, 10)], hand=4)
    screen = PairScreen(GAME.catalogue(spec).names)
    screen.observe(GAME.engine(spec, "all").play(1, 1, 800))
    assert next(screen.ranked([], 5)) == PAIR
    first = [*screen.ranked(["Stone 5", "Stone 9"], 2)]
    assert first[0] == ("Stone 5", "Stone 9")
    assert PAIR in first


def test_a_small_batch_says_that_it_did_not_search():
    results = searched(FEWEST_GAMES - 1, 10)
    assert results.pairs == []
    assert results.pair_search is None
    assert not any("pair" in line for line in results.verdict().findings)
    assert any("have not been searched" in line for line in results.verdict().remarks)


@pytest.mark.parametrize(
    ("name", "cards"),
    [("race-for-the-galaxy", "cards"), ("terraforming-mars", "projects")],
)
def test_a_card_that_is_dealt_alone_has_its_partner_out_of_the_game(name, cards):
    scenario = martians_sim.load_scenario(name)
    first, second = (card.name for card in getattr(scenario.spec.decks, cards)[-2:])
    spec = scenario.spec.dealing([first], [second])
    assert spec.tested_cards == [first]
    before, after = (GAMES[name].catalogue(each).cards for each in (scenario.spec, spec))
    assert before.keys() - after.keys() == {second}


def test_a_search_is_the_same_resumed_on_two_jobs_saved_and_in_the_workbench(tmp_path, monkeypatch):
    scenario = martians_sim.load_scenario("race-for-the-galaxy", overrides=SHORT_RACE)
    monkeypatch.setattr(type(scenario.game), "search_share", 0.4)  # so that several pairs are tried
    reports = []

    def stop_in_the_search(played, _):
        if played > FEWEST_GAMES + 30:
            raise KeyboardInterrupt

    asked = {"games": FEWEST_GAMES, "seed": 1, "jobs": 1}
    whole = martians_sim.simulate(scenario, **asked, progress=lambda *now: reports.append(now))
    assert whole.to_json()["pair_search"]["tried"] == 3
    assert len(whole.games) == FEWEST_GAMES
    assert (reports, reports[-1]) == (sorted(reports), (420, 420))
    with pytest.raises(KeyboardInterrupt) as stop:
        martians_sim.simulate(scenario, **asked, out=tmp_path, progress=stop_in_the_search)
    assert stop.value.so_far.to_json()["pair_search"] is None
    resumed = martians_sim.simulate(scenario, jobs=2, out=tmp_path, resume=True)
    followed = follow(scenario, 1, games=FEWEST_GAMES).run(scenario)

    def pair_counts(run):
        counts = run.batch.tallies.counts.items()
        return {key: each.tolist() for key, each in counts if key.startswith("pair")}

    assert len(pair_counts(whole)) == 2
    for run in (resumed, load_run(tmp_path), followed):
        assert pair_counts(run) == pair_counts(whole)
        assert json.dumps(run.to_json()) == json.dumps(whole.to_json())


def test_preset_hands_leave_no_pair_to_deal():
    overrides = SHORT_RACE | {"rules.preset_hands": True}
    scenario = martians_sim.load_scenario("race-for-the-galaxy", overrides=overrides)
    verdict = martians_sim.simulate(scenario, FEWEST_GAMES, seed=1, jobs=1).verdict
    assert any("cannot deal them" in line for line in verdict.remarks)


def test_two_test_cards_that_the_deal_cannot_do_without_are_said_to_be_unmeasured():
    cards = martians_sim.load_scenario("race-for-the-galaxy").spec.decks.cards
    homes = [card.model_dump(exclude_defaults=True) for card in cards if card.start][:2]
    other = {"name": "Dust", "type": "civil", "cost": 1, "copies": 30}
    keys = {"decks.cards": [*homes, other], "test_cards": [homes[0]["name"], "Dust"]}
    scenario = martians_sim.load_scenario("race-for-the-galaxy", overrides=SHORT_RACE | keys)
    run = martians_sim.simulate(scenario, 2, seed=1, jobs=1)
    assert run.to_json()["test_pair"] is None
    assert any("not been dealt one at a time" in line for line in run.verdict.remarks)
