"""The batch matches exact odds, and its chance is fair. Every batch is seeded."""

from collections import Counter
from fractions import Fraction
from itertools import permutations

import pandas as pd
import pytest
from scipy import stats

import martians_sim
from martians_sim import Job
from tests import plain_model
from tests.rules.orders import plans
from tests.rules.shorthand import card, on_sol

GAMES = 60_000
UNLIKELY = 1e-4  # a fair engine fails one check this rarely, and then for every run alike

SMALL = {
    "sols": 3,
    "astronauts": 2,
    "threshold": 0,
    "start": {"wounds": [1, 1], "stress": 1, "system_track": 3},
    "rules": {"wounds_to_die": 3, "fight_at": 9, "wound_marks": []},
    "events": [card("Fall", wound=1) | {"chance": 0.25}],
    "decks": {
        "event": [
            card("Quarrel", stress=3),
            card("Blight", plants=-1),
            card("Gloom", morale=-1) | {"at_least": {"sol": 3}},
            card("Rest", wound_all=-1),
        ],
        "system": [card("Crack", break_="lab.cpu"), card("Alarm", stress=1)],
    },
}


class EveryLuck:
    """One path through the tree of chance. `turns` picks the branches, then the first of each."""

    def __init__(self, turns):
        self.turns, self.taken, self.others, self.odds = turns, [], [], Fraction(1)

    def branch(self, odds_of):
        branches = list(odds_of)
        if len(self.taken) < len(self.turns):
            turn = self.turns[len(self.taken)]
        else:
            turn = 0
            self.others += [[*self.taken, other] for other in range(1, len(branches))]
        self.taken.append(turn)
        self.odds *= odds_of[branches[turn]]
        return branches[turn]

    def one_of(self, things):
        return self.branch({each: Fraction(n, len(things)) for each, n in Counter(things).items()})

    def happens(self, event, sol, chance):
        return self.branch({True: Fraction(chance), False: 1 - Fraction(chance)})

    def rising_block(self, sol):
        return self.one_of(list(plain_model.BLOCKS))

    def malfunction_roll(self, block, sol, faces):
        return self.one_of(faces)

    def shuffled(self, deck, cards, shuffles):
        return list(self.one_of(list(permutations(cards))))


def exact_odds(scenario):
    """The chance of each (outcome, cause, last sol)."""
    odds, paths = Counter(), [[]]
    while paths:
        luck = EveryLuck(paths.pop())
        game = plain_model.play(scenario, luck)
        odds[game.outcome, game.cause, game.last_sol] += luck.odds
        paths += luck.others
    return odds


def assert_share(count, games, chance):
    assert stats.binomtest(int(count), games, float(chance)).pvalue > UNLIKELY


def assert_shares(column, chances):
    counts = column.value_counts()
    assert set(counts.index) == set(chances)
    expected = [len(column) * chances[value] for value in counts.index]
    assert stats.chisquare(counts, expected).pvalue > UNLIKELY


def assert_independent(first, second):
    table = pd.crosstab(first.to_numpy(), second.to_numpy())
    assert min(table.shape) > 1
    assert stats.chi2_contingency(table).pvalue > UNLIKELY


def test_a_batch_matches_the_exact_odds(write):
    odds = exact_odds(SMALL)
    assert sum(odds.values()) == 1
    assert {cause for _, cause, _ in odds} == {None, "starvation", "fight", "morale", "event"}

    def chance(outcome, cause=None, by_sol=3):
        fits = (key for key in odds if key[0] == outcome and cause in (None, key[1]))
        return sum(odds[key] for key in fits if key[2] <= by_sol)

    run = martians_sim.simulate(write(SMALL), GAMES, seed=1, crew="idle", jobs=1).to_json()
    assert_share(round(run["win_rate"]["value"] * GAMES), GAMES, chance("won"))
    assert sum(run["outcomes"].values()) == GAMES
    assert sum(run["deaths"].values()) == run["outcomes"]["dead"] > 0
    assert len(run["survival"]) == SMALL["sols"]
    for outcome, count in run["outcomes"].items():
        assert_share(count, GAMES, chance(outcome))
    for cause, count in run["deaths"].items():
        assert_share(count, GAMES, chance("dead", cause))
    for sol, alive in enumerate(run["survival"], 1):
        assert_share(round(alive["value"] * GAMES), GAMES, 1 - chance("dead", by_sol=sol))


def order_of_four(shuffles):
    """A scenario whose spare parts spell, in base 4, the order of its deck after the shuffles."""
    first = 4 * shuffles + 1
    recorders = [
        on_sol(first + 1 + place, spare_parts=4**place, seeds=-1) | {"at_least": {"seeds": 1}}
        for place in range(3)
        for _ in range(3)
    ]
    return {
        "sols": first + 3,
        "rules": {"fight_at": 200},
        "events": [on_sol(first, seeds=-999), *recorders],
        "decks": {"event": [card(f"Card {digit}", seeds=digit) for digit in range(4)]},
    }


def test_every_order_of_a_deck_is_as_likely_and_a_reshuffle_forgets_the_last(batch):
    orders = {a + 4 * b + 16 * c: 1 / 24 for a, b, c in permutations(range(4), 3)}
    dealt, reshuffled = (batch(GAMES, **order_of_four(n))["spare_parts"] for n in (0, 1))
    assert_shares(dealt, orders)
    assert_shares(reshuffled, orders)
    assert_independent(dealt, reshuffled)


def test_events_are_independent_of_each_other_and_from_sol_to_sol(batch):
    events = [card("Rain", oxygen=1) | {"chance": 0.25}, card("Wind", energy=1) | {"chance": 0.25}]
    games = batch(GAMES, 3, events=events)
    binomial = {times: stats.binom.pmf(times, 3, 0.25) for times in range(4)}
    assert_shares(games["oxygen"], binomial)
    assert_shares(games["energy"], binomial)
    assert_independent(games["oxygen"], games["energy"])


def test_neighbouring_games_and_seeds_are_independent(batch):
    first, second = (batch(GAMES, seed=n, **order_of_four(0))["spare_parts"] for n in (0, 1))
    assert_independent(first[1:], first[:-1])
    assert_independent(first, second)
    assert_independent(first[1:], second[:-1])
    assert_independent(first[:-1], second[1:])


TRACKS_AT_FOUR = dict.fromkeys(["system_track", "living_track", "working_track"], 4)
BLOCK_CARDS = {block: [card(spare_parts=2**n)] for n, block in enumerate(plain_model.BLOCKS)}


def test_the_event_phase_raises_each_track_as_often(batch):
    games = batch(GAMES, start=TRACKS_AT_FOUR, decks=BLOCK_CARDS)
    assert_shares(games["spare_parts"], dict.fromkeys([1, 2, 4], 1 / 3))


def test_each_block_rolls_the_malfunction_die_for_itself(batch):
    games = batch(GAMES, rules={"malfunction_die": [0, 5, 5]}, decks=BLOCK_CARDS)
    assert_shares(games["spare_parts"], {n: 2 ** n.bit_count() / 27 for n in range(8)})


def test_a_random_part_is_any_that_would_change(batch):
    parts = ["farm.cpu", "lab.cpu", "working_bay.oxygen_filter"]
    games = batch(
        GAMES,
        start={"broken": parts},
        events=[on_sol(1, repair="random")],
        losses=[{"name": part, "working": [part]} for part in parts],
    )
    assert_shares(games["failure"], dict.fromkeys(parts, 1 / 3))


@pytest.mark.parametrize(
    ("colour", "faces"),
    [("explore", (5, 3, 5)), ("gather", (5, 1, 3)), ("research", (5, 1, 3)), ("build", (4, 4, 3))],
)
def test_a3_the_three_dice_fall_apart_and_as_their_faces_say(batch, colour, faces):
    games = batch(
        600,
        actions=[card("Try", food=1) | {"type": colour}],
        decks={"adventure": [card(oxygen=1)]},
        crew=plans([Job("Try", pawns=1)]),
    )
    success, wound, adventure = games["food"], games["most_wounds"], games["oxygen"]
    for shown, count in zip([success, wound, adventure], faces, strict=True):
        assert_share(shown.sum(), len(games), count / 6)
    assert_independent(success, wound)
    assert_independent(success, adventure)
    assert_independent(wound, adventure)


def test_p4_a_tiles_front_is_any_of_its_stack(batch):
    games = batch(
        300,
        start={"solar_panel_1": 4},
        decks={"energy_tiles": [card("Rare", food=1), card("Common", food=2) | {"copies": 2}]},
        crew=plans([Job("restart", "energy", target="working_bay")]),
    )
    assert_shares(games["food"], {1: 1 / 3, 2: 2 / 3})
