"""Reading events, and what happens when a record has both events and holdings."""

import pytest

from martians_sim.games.on_mars.game import GAME
from tests.on_mars.records import ALL_MISSIONS, LEVEL_UP, TILES, refusal, sheet, spec_of

# By these events A has 8 + 4 + 1 + 3 = 16 OP, and ends with 1 Crystal in the Depot and 3 waiting.
GAME_IN_FULL = (
    "A: mine complex, ship, shelter, blueprint 1, blueprint 3, -1 crystal",
    LEVEL_UP,
    "round; A: ship, bot, upgrade 3, +3 op, +1 crystal; B: 2 red, 2 green, 2 blue",
    "shuttle; A: travel",
    "round; A: +3 crystals",
    "end",
)
AGREEING = {
    "op": 16,
    "cubes": 1,
    "ships": 1,
    "ships_taken": 2,
    "shelters": 2,
    "bots": 2,
    "built": [3],
    "unbuilt": [1],
    "crystals": 1,
    "waiting": 3,
}
UNTOLD = {"colonists": 8, "tech": [2]}


def advice(*events, **keys):
    return {finding.path[-1] for finding in GAME.advise(spec_of(*events, **keys))}


@pytest.mark.parametrize("typed", [{}, AGREEING, {"crystals": 1}, {"crystals": 4}])
def test_nothing_is_counted_twice(typed):
    result = sheet(*GAME_IN_FULL, A=UNTOLD | typed, B=UNTOLD)
    assert result.scores[0].rank == (16 + 1 + 3 + 6 + 2 + (5 - 3), 4, 1, 1)
    assert result.winners == [0]


def test_holdings_alone_give_the_same_score():
    assert sheet(A=UNTOLD | AGREEING).scores[0].rank == (30, 4, 1, 1)


@pytest.mark.parametrize("key", AGREEING)
def test_a_holding_that_contradicts_the_events_is_refused_at_its_key(key):
    right = AGREEING[key]
    wrong = [*right, 1] if isinstance(right, list) else right + (-1 if key == "ships_taken" else 1)
    refused = refusal(*GAME_IN_FULL, A=AGREEING | {key: wrong})
    assert refused.startswith(f"players.0.{key}: is ")
    assert "but the events" in refused


@pytest.mark.parametrize(
    ("event", "holdings", "start"),
    [
        ("generator 3", {"bots": 2}, "bots: puts A's Bots at 2, but a Reward tile counted 3"),
        ("oxygen 5", {"tech": [4, 4]}, "tech: puts A's highest Tech level at 4"),
        ("water 2", {"built": [1]}, "built: puts A's Advanced Buildings at 1"),
        ("greenhouse 3", {"shelters": 2}, "shelters: puts A's Shelters at 2"),
        ("blueprint 1", {"built": [3]}, "built: is [3], but the events have A take [1]"),
        ("2 red", {"crystals": 1}, "waiting: is 0, but the events leave A at least 2"),
        ("2 red", {"crystals": 3, "waiting": 1}, "waiting: is 1, but the events leave A"),
        ("mine", {"ships": 2}, "ships: A has taken 2 Ships, but colony level 1 allows 1"),
        ("mine", {"cubes": 1}, "cubes: is 1, but the events put A's Progress cubes at 0"),
    ],
)
def test_even_a_sparse_record_bounds_the_holdings(event, holdings, start):
    rewards = TILES | {"water": "advanced", "greenhouse": "shelters"}
    assert refusal(f"A: {event}", A=holdings, rewards=rewards).startswith(f"players.0.{start}")


def test_events_that_contradict_the_level_or_each_other():
    assert refusal(LEVEL_UP, level=3) == "level: is 3, but the events reach level 2. [OM-7]"
    assert "no unbuilt level-3 Blueprint" in refusal("A: blueprint 1, upgrade 3")


def test_what_the_events_never_mention_is_taken_as_typed():
    holdings = {"ships": 1, "shelters": 4, "colonists": 9, "built": [3, 3], "crystals": 4}
    score = sheet(ALL_MISSIONS, "end", A=holdings).scores[0]
    assert score.rank == (3 + 15 + 2 + 10, 4, 2, 0)


def test_a_record_that_stops_early_says_where_the_game_stands():
    result = sheet(LEVEL_UP, "round 5; A: 2 red, blue", C={})
    assert result.winners == []
    assert "Round 5 has no turn yet for B or C" in result.no_winner
    assert result.findings == [
        "The colony is at level 2. LSS rows: generator 2, water 2, greenhouse 2, oxygen 2.",
        "Missions: red complete in round 5; green at 0 of 2; blue at 1 of 2.",
        "The end is not triggered: the countdown is at 2, and 2 more Missions or colony level 4 "
        "would bring it to 0. [OM-13]",
    ]


def test_there_is_a_winner_only_after_the_end_and_with_everybodys_holdings():
    both = {"A": {"colonists": 3}, "B": {"colonists": 0}}
    assert "as if it ended now" in sheet(ALL_MISSIONS, **both).no_winner
    assert 'add "end"' in sheet(ALL_MISSIONS, "round; A", **both).no_winner
    assert "holdings of B are" in sheet(ALL_MISSIONS, "end", A=both["A"]).no_winner
    assert sheet(ALL_MISSIONS, "round; A; B", **both).winners == [0]


@pytest.mark.parametrize(
    "typed",
    [
        ["round 1; a generator 2 complex, water 1; b mine, -1 crystal;"],
        ["Round", "Ann Lee: Generator (2 Bots) complex, water extractor 1", "Bo mines, −1 Crystal"],
        ["An: builds a generator with 2 bots in a complex, extractor 1,", "B: mine, -1 crystals"],
    ],
)
def test_events_can_be_typed_in_many_ways(typed):
    players = [{"name": "Ann Lee"}, {"name": "Bo"}]
    plain = "Ann Lee: generator 2 complex, water 1", "Bo: mine, -1 crystal"
    assert sheet(*typed, players=players) == sheet(*plain, players=players)


@pytest.mark.parametrize(
    ("line", "words"),
    [
        ("Zed: mine", '"Zed" is not a player'),
        ("rond 2", 'Did you mean "round"?'),
        ("round 2 A: mine", "End a marker with a semicolon"),
        ("round 100", "past the limit of 99"),
        (": mine", "lacks a player's name"),
        ("A: mine, B: mine", "Put a semicolon between them"),
        ("A: genrator", 'Did you mean "generator"?'),
        ("A: generator 1 complx", 'Did you mean "complex"?'),
        ("A: generator 1, complex", "follows its building with no comma"),
        ("A: generator 1, crystal", 'write "+1 crystal" or "-1 crystal"'),
        ("A: generator bot", "a comma if it is a deed"),
        ("A: 2 generators", "each building on its own"),
        ("A: +1 water", "each building on its own"),
        ("A: mine 2", "each building on its own"),
        ("A: ship bot", "Put commas between deeds"),
        ("A: 3 blueprints", "with its level"),
        ("A: blueprint 2", '"blueprint 1" or "blueprint 3"'),
        ("A: -1 ship", "once or more"),
        ("A: op", "how many OP"),
        ("A: 1.5 op", "one number at most"),
        ("A: 100 op", "past the limit of 99"),
    ],
)
def test_a_slip_in_an_event_is_explained(line, words):
    assert words in refusal(line)


def test_names_must_tell_the_players_apart():
    assert "could be Ann or Andy" in refusal("An mine", players=[{"name": "Ann"}, {"name": "Andy"}])
    assert sheet("Ann: +1 op", players=[{"name": "Anna"}, {"name": "Ann"}]).scores[1].total == 1
    assert refusal(players=[{"name": "Ann"}, {"name": "ANN"}]).startswith("players.1.name")


def test_what_is_left_out_and_matters_is_warned_of():
    full = {"op": 0, "colonists": 4, "tech": [2]}
    assert advice(A=full) == set()
    assert advice(A={"cubes": 1}) == {"op", "colonists", "tech"}
    assert advice(A=full | {"colonists": 5, "waiting": 4}) == {"shelters", "ships_taken"}
    assert advice("A: mine", missions={}) == {"missions"}
    assert advice("A: mine", A=full) == {"crystals"}
    assert advice("A: red", A=full | {"crystals": 2}) == {"waiting"}
