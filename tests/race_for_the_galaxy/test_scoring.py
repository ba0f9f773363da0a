"""The final score, and the referee of a typed position."""

import pytest

import martians_sim
from martians_sim import ScenarioError, load_scenario
from martians_sim.games.contest.deal import Deal, GameLog, Luck
from martians_sim.games.race_for_the_galaxy.dealer import Dealer
from martians_sim.games.race_for_the_galaxy.game import GAME
from martians_sim.games.race_for_the_galaxy.rules.cards import cards_of
from martians_sim.games.race_for_the_galaxy.rules.scoring import score
from martians_sim.games.race_for_the_galaxy.rules.tableau import Tableau
from martians_sim.games.race_for_the_galaxy.scenario.designs import Design
from martians_sim.games.race_for_the_galaxy.scenario.model import Record
from martians_sim.games.scoresheet import leaders
from tests.race_for_the_galaxy.tables import GAME_NAME, PLANNERS, bundled, spec_with

_OTHER_CARDS_SCORED = [
    {"name": "Lab", "type": "development", "explore": {"see": 1}, "develop": {"draw": 1}},
    {"name": "Shop", "type": "development", "consume": [{"sell": True}]},
    {"name": "Port", "type": "civil", "production": "rare", "trade": {"this": 1}, "cost": 6},
    {"name": "Reef", "type": "civil", "windfall": "rare", "explore": {"keep": 1}},
    {"name": "Den", "type": "military", "windfall": "genes", "keywords": ["Corsair"]},
    {"name": "Fort", "type": "military", "settle": {"military": -2, "military_for": {"rare": 5}}},
    {"name": "Farm", "type": "civil", "production": "genes", "produce": {"fill": "any"}},
    {"name": "Envoy", "type": "development", "settle": {"pay_for_military": 0}},
]


def tableau_of(*designs):
    return Tableau(cards_of([Design(**{"cost": 1, **design}) for design in designs]))


def variable(chips=0, **keys):
    scorer = {"name": "Scorer", "type": "development", "cost": 6, **keys}
    return score("", tableau_of(scorer, *_OTHER_CARDS_SCORED), chips, 0, 0).lines[2].points


@pytest.mark.parametrize(
    ("filters", "matches"),
    [
        ({}, 9),
        ({"type": "development"}, 4),
        ({"type": "world"}, 5),
        ({"type": "civil"}, 3),
        ({"type": "military"}, 2),
        ({"type": "development", "cost": 6}, 1),
        ({"production": "any"}, 2),
        ({"production": "rare"}, 1),
        ({"windfall": "any"}, 2),
        ({"windfall": "genes"}, 1),
        ({"windfall": "alien"}, 0),
        ({"keyword": "corsair"}, 1),
        ({"card": "reef"}, 1),
        ({"power": "explore"}, 2),
        ({"power": "explore", "type": "world"}, 1),
        ({"power": "develop"}, 1),
        ({"power": "settle"}, 2),
        ({"power": "trade"}, 1),
        ({"power": "consume"}, 1),
        ({"power": "produce"}, 1),
    ],
)
def test_rg_27_filters(filters, matches):
    assert variable(scores=[{"vp": 2, **filters}]) == 2 * matches


def test_rg_27_a_card_scores_only_its_first_match():
    assert variable(scores=[{"vp": 1, "type": "military"}, {"vp": 10, "windfall": "any"}]) == 12
    assert variable(scores=[{"vp": 0, "card": "Den"}, {"vp": 10, "type": "military"}]) == 10


def test_rg_27_chips_round_down_and_general_military_may_be_negative():
    assert [variable(chips, scores_chips=True) for chips in (2, 8, 9)] == [0, 2, 3]
    assert variable(scores_military=True) == -2
    assert variable(scores_military=True, settle={"military": 5, "discard_for_military": 3}) == 3


def test_rg_19_rg_20_and_example_8():
    scores = [{"vp": 2, "type": "development", "cost": 6}, {"vp": 1, "type": "development"}]
    tableau = tableau_of(
        {"name": "Scorer", "type": "development", "cost": 6, "scores": scores},
        *({"name": name, "type": "development", "vp": 2} for name in "abc"),
        {"name": "Home", "type": "civil", "vp": 8},
    )
    me = score("", tableau, chips=9, hand=3, goods=2)
    assert [line.points for line in me.lines] == [14, 9, 5]

    def against(chips, hand):
        return leaders([me, score("", Tableau(), chips, hand, goods=0)])

    assert (against(28, 4), against(28, 5), against(29, 0)) == ([0], [0, 1], [1])


def test_the_starter_record_is_scored_line_by_line(write):
    red, blue = martians_sim.score(write(GAME.starter("record"))).sheet.scores
    sources = ["printed VP", "chips", "Admiralty", "World Census", "Festival of Worlds"]
    assert [line.source for line in red.lines] == sources
    # Admiralty: 1 for Bastion, and military 2 + 3 + 2 + 3 + 1 + 1 + 1.
    assert [line.points for line in red.lines] == [24, 4, 1 + 13, 0, 0]
    # World Census: 5 civil worlds. Festival of Worlds: 5 production worlds, and 18 chips.
    assert [line.points for line in blue.lines] == [8, 18, 0, 10, 5 + 6]


CHEAP = ["Chart Room", "Patent Office", "Homestead Act", "Think Tank", "Seed Ark", "Corner Bazaar"]
WORLDS = ["Spice Terraces", "Puppet Moon", "Iron Comet", "Customs Buoy", "Fossil Sea"]
MORE_WORLDS = ["Cobalt Ring", "Slag Fields", "Dye Marshes", "Hive City", "Hollow Sun"]
MORE_WORLDS += ["Whale Ocean", "Coral Clinic"]
FULL = ["Cradle", *CHEAP, *WORLDS]


def record(red=(), blue=(), **keys):
    players = [
        {"name": "Red", "tableau": FULL, **dict(red)},
        {"name": "Blue", "tableau": ["Bastion"], **dict(blue)},
    ]
    return {"game": GAME_NAME, "record": {"players": players, **keys}}


@pytest.mark.parametrize(
    ("position", "key", "words"),
    [
        (record({"tableau": [*FULL, "seed ark"]}), "Red.tableau.13", "twice. [RG-9]"),
        (record(blue={"tableau": ["Bastion", "Iron Comet"]}), "Blue.tableau.2", "1 copy"),
        (record(blue={"tableau": ["Bastoin"]}), "Blue.tableau.1", 'Did you mean "Bastion"?'),
        (record(blue={"name": "red"}), "red.name", "another player is already named"),
        (record({"goods": 5}), "Red.goods", "has 4 production or windfall worlds"),
        (record({"hand": 11}), "Red.hand", "[RG-5]"),
        (record({"tableau": [*FULL, *MORE_WORLDS[:2]]}), "Red.tableau", "13 is the most. [RG-18]"),
        (record({"tableau": ["Cradle", *WORLDS, *MORE_WORLDS]}), "Red.tableau", "no development"),
        (record(rounds=5), "Red.tableau", "6 developments after 5 rounds. [RG-9]"),
        (
            record({"tableau": ["Cradle", *WORLDS]}, rounds=4, unfinished=True),
            "Red.tableau",
            "[RG-10]",
        ),
        (record({"tableau": FULL[:-1], "chips": 23}), "players", "1 of the pool's 24 VP"),
        (record(blue={"tableau": ["Hive City"]}), "Blue.tableau", "[RG-2]"),
        (record(blue={"chips": 1}), "Blue.chips", "[RG-13]"),
        (record(blue={"tableau": ["Loomhaven", "Corsair Throne"]}), "Blue.tableau", "[RG-10]"),
        (
            record({"tableau": ["Cradle", "Glass Reef"], "chips": 20}, rounds=1, unfinished=True),
            "Red.chips",
            "at most in 1 round. [RG-13]",
        ),
        (record({"chips": 28}), "players", "27 at most. [RG-18]"),
        (
            record(blue={"tableau": ["Bastion", "Star Forge"]})
            | {"edit": {"decks": {"cards": {"Hired Flotilla": {"copies": 0}}}}},
            "Blue.tableau",
            "more than 2 military against it. [RG-10]",
        ),
    ],
)
def test_an_impossible_position_gets_its_place_and_the_rule(write, position, key, words):
    with pytest.raises(ScenarioError) as refusal:
        load_scenario(write(position))
    [problem] = refusal.value.problems
    assert problem.key.replace('"', "").endswith(key)
    assert words in problem.message
    assert problem.place.line


def test_a_game_that_was_broken_off_has_no_winner(write):
    scoring = martians_sim.score(write(record({"tableau": FULL[:3]}, unfinished=True)))
    assert (scoring.totals, scoring.winners) == ({"Red": 4, "Blue": 1}, [])


def test_a_described_card_takes_the_place_of_ours_and_needs_no_powers(write):
    cards = [{"name": "bastion", "type": "military", "vp": 20}]
    scoring = martians_sim.score(write(record(blue={"chips": 40}, cards=cards)))
    assert (scoring.totals["Blue"], scoring.winners) == (60, ["Blue"])


def test_a_described_world_may_hold_a_good_without_saying_so(write):
    cards = [{"name": "Gem", "type": "civil", "vp": 3}]
    position = record(blue={"tableau": ["Gem"], "goods": 1}, cards=cards)
    assert martians_sim.score(write(position)).totals["Blue"] == 3


@pytest.mark.parametrize(
    ("match", "words"),
    [({"cost": 6}, "has no cost, so it counts as 0"), ({"keyword": "corsar"}, '"corsair"?')],
)
def test_a_described_card_that_would_score_too_little_gets_a_warning(write, match, words):
    cards = [{"name": "Guild", "type": "development", "scores": [{"vp": 2, **match}]}]
    [warning] = load_scenario(write(record(blue={"tableau": ["Guild"]}, cards=cards))).warnings()
    assert words in warning.message


@pytest.mark.parametrize("strategies", [PLANNERS, ("random", "random", "conqueror", "merchant")])
def test_the_referee_accepts_every_simulated_end_and_agrees_on_the_score(strategies):
    dealer = Dealer(spec_with(len(strategies)))
    for game in range(20):
        game_log = GameLog()
        outcome = dealer(Deal(Luck(2, game), strategies, 0, game_log=game_log))
        players = [
            {"name": str(seat), "tableau": each["tableau"], "chips": each["chips"]}
            | {"hand": len(each["hand"]), "goods": len(each["goods"])}
            for seat, each in enumerate(game_log.rounds[-1]["players"])
        ]
        typed = Record(players=players, rounds=outcome.rounds)
        spec = bundled().spec.model_copy(update={"record": typed})
        assert list(GAME.review(spec)) == []
        ranks = [each.rank for each in GAME.score(spec).scores]
        assert ranks == [each.score.rank for each in outcome.standings]
