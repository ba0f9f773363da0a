"""The players: strong, unlike each other, blind to what is hidden, and able to play any deck."""

import gc
from collections import Counter
from random import Random
from statistics import mean
from types import FunctionType, ModuleType

import pytest
from pydantic import BaseModel

from benchmarks.race_pairs import NAMES, PAIRS, planted
from martians_sim import load_scenario, simulate
from martians_sim.games.contest.deal import Deal, GameLog, Luck
from martians_sim.games.race_for_the_galaxy.clock import PHASES
from martians_sim.games.race_for_the_galaxy.dealer import Dealer
from martians_sim.games.race_for_the_galaxy.game import GAME
from martians_sim.games.race_for_the_galaxy.rules import rounds
from martians_sim.games.race_for_the_galaxy.rules.cards import Card, deck_of
from martians_sim.games.race_for_the_galaxy.scenario.fair_cost import fair_cost
from martians_sim.games.race_for_the_galaxy.scenario.model import Race, Rules
from martians_sim.games.race_for_the_galaxy.scenario.powers import GROUPS, KINDS
from martians_sim.games.scoresheet import leaders
from tests.race_for_the_galaxy.tables import GAME_NAME, PLANNERS, bundled, laid, spec_with


def outcomes(strategies, games):
    dealer = Dealer(spec_with(len(strategies)))
    return [dealer(Deal(Luck(1, game), strategies, 0)) for game in range(games)]


@pytest.mark.parametrize("strategy", PLANNERS)
def test_each_strategy_beats_random_nine_times_in_ten(strategy):
    games = outcomes(["random", strategy], 50)
    assert mean(leaders([each.score for each in game.standings]) == [1] for game in games) >= 0.9


@pytest.mark.parametrize("strategies", [PLANNERS[:2], (*PLANNERS, "merchant")])
def test_games_last_7_to_12_rounds(strategies):
    lengths = [game.rounds for game in outcomes(strategies, 50)]
    assert 7 <= mean(lengths) <= 12
    assert mean(7 <= length <= 12 for length in lengths) >= 0.8


def test_each_strategy_leads_in_its_own_field():
    types = {design.name: design.type for design in bundled().spec.decks.cards}
    totals = [Counter() for _ in PLANNERS]
    for game in outcomes(PLANNERS, 300):
        for total, standing in zip(totals, game.standings, strict=True):
            total.update(types[name] for name in standing.played)
            total["chips"] += standing.score.lines[1].points
    for field, strategy in zip(("development", "military", "chips"), totals, strict=True):
        assert max(totals, key=lambda total: total[field]) is strategy


def test_a_world_of_many_points_is_kept_although_it_is_too_dear_for_now():
    prize = {"name": "Prize", "type": "civil", "cost": 4, "vp": 9}
    trinket = {"name": "Trinket", "type": "civil", "cost": 0, "vp": 2}
    written = spec_with(test_cards=["Prize", "Trinket"]).model_dump(exclude_defaults=True)
    written["decks"]["cards"] += [prize, trinket]
    table = laid(Race.model_validate(written))
    me, player = table.seats()[0]
    pair = [card for card in me.hand + table.discards if card.name in written["test_cards"]]
    assert [card.name for card in player.worst(pair, 2)] == ["Trinket", "Prize"]


@pytest.mark.parametrize("kind", PAIRS)
def test_a_player_who_is_dealt_a_pair_that_breaks_the_game_places_both(kind):
    dealer = Dealer(planted(PAIRS[kind], is_dealt=True).spec)
    games = [dealer(Deal(Luck(2, game), PLANNERS[:2], 0)) for game in range(20)]
    # Another card may stand in for the first, as the deck has such powers too.
    assert mean({*NAMES} <= {*game.standings[0].played} for game in games) >= 0.7


class NamelessLuck(Luck):
    def shuffled(self, things, purpose, label):
        return self.stream(purpose).sample(things, len(things))


def test_names_mean_nothing_to_a_strategy():
    def actions(spec):
        table = Dealer(spec).set_up_table(Deal(NamelessLuck(3, 1), PLANNERS, 0))
        return [action for _ in range(8) for action in play_round(table)]

    written = spec_with(3).model_dump_json()
    for number, design in enumerate(reversed(bundled().spec.decks.cards)):
        written = written.replace(f'"{design.name}"', f'"Card {number}"')
    assert actions(Race.model_validate_json(written)) == actions(spec_with(3))


def play_round(table):
    table.round += 1
    actions = rounds.pick_actions(table)
    for phase in PHASES:
        if phase.called_by.intersection(actions):
            phase.play(table)
    rounds.cut_hands(table)
    return actions


def scramble(table, crew_luck):
    """Deal afresh all that the first seat cannot see."""
    piles = [table.deck, table.discards, *(empire.hand for empire in table.empires[1:])]
    hidden = [*(card for pile in piles for card in pile), *table.face_down.values()]
    crew_luck.shuffle(hidden)
    for pile in piles:
        pile[:] = [hidden.pop() for _ in pile]
    table.face_down = {world: hidden.pop() for world in table.face_down}


@pytest.mark.parametrize("strategy", GAME.crews)
def test_scrambling_what_is_hidden_changes_no_decision(strategy):
    dealer = Dealer(spec_with(3))

    def decisions(game, crew_luck):
        table = dealer.set_up_table(Deal(Luck(4, game), [strategy] * 3, 0))
        for _ in range(game):
            play_round(table)
        if crew_luck:
            scramble(table, crew_luck)
        table.round += 1
        me, player = table.seats()[0]
        made = [player.action(), player.placement(False), player.placement(True)]
        made += [player.worst(me.hand, len(me.hand) // 2), player.cashed(2)]
        return made, me.goods and player.sale(), table.deck + table.discards

    for game in range(8):
        *plain, deck = decisions(game, None)
        *scrambled, other_deck = decisions(game, Random(game))
        assert plain == scrambled
        assert deck != other_deck


@pytest.mark.parametrize("strategy", GAME.crews)
def test_a_strategy_holds_no_path_to_a_hidden_pile(strategy):
    table = Dealer(spec_with()).set_up_table(Deal(Luck(4, 1), [strategy] * 2, 0))
    for _ in range(4):
        play_round(table)
    reached, waiting = set(), [table.strategies[0]]
    while waiting:
        thing = waiting.pop()
        is_leaf = isinstance(thing, type | ModuleType | FunctionType | Card | BaseModel)
        if id(thing) not in reached and not is_leaf:
            reached.add(id(thing))
            waiting += gc.get_referents(thing)
    hidden = table.deck, table.discards, table.face_down, table.luck, table.empires[1].hand
    assert id(table.empires[0].hand) in reached
    assert reached.isdisjoint(map(id, hidden))


def test_a_card_at_a_third_of_its_fair_cost_comes_out_on_top(write):
    card = {"name": "Planted", "type": "civil", "cost": 2, "vp": 3, "production": "genes"}
    # A second copy narrows the interval, so that fewer games will do.
    card |= {"settle": {"draw_after": 1}, "produce": {"draw": 1}, "copies": 2}
    scenario = load_scenario(write({"game": GAME_NAME, "add": {"decks": {"cards": [card]}}}))
    deck = deck_of(scenario.spec.decks.cards)
    assert fair_cost(deck[-1], deck) == 3 * card["cost"]
    cards = simulate(scenario, 750, seed=1, jobs=1).to_json()["cards"]
    assert (cards[0]["name"], cards[0]["stands_out"]) == ("Planted", True)


def wild_card(crew_luck, number):
    def amount():
        return crew_luck.choice([0, 0, 1, 2, 20])

    def by_kind():
        return {crew_luck.choice(KINDS): amount()}

    pay = {"vp": amount(), "cards": amount()}
    consumers = [
        {"up_to": crew_luck.choice([1, 20]), "kind": crew_luck.choice(["any", *KINDS]), **pay},
        {"exactly": crew_luck.choice([1, 2, 20]), **pay},
        {"different": crew_luck.randint(1, 4), **pay},
        {"all": True},
        {"sell": True, "trade_powers": True},
        {"draw": 20},
        {"discard": 20},
    ]
    powers = {
        "explore": {"see": amount(), "keep": amount()},
        "develop": {"discount": amount(), "draw": amount(), "draw_after": amount()},
        "settle": {"military": amount() - amount(), "discount_for": by_kind()}
        | {"discard_for_military": amount(), "discard_for_free": crew_luck.random() < 0.4}
        | {"pay_for_military": crew_luck.choice([None, 0, 20]), "military_for": by_kind()},
        "trade": {"any": amount(), "this": amount()},
        "consume": crew_luck.choices(consumers, k=3),
        "produce": {"fill": crew_luck.choice(["any", *KINDS]), "draw_if_produced": amount()}
        | {"per_good": by_kind(), "per_world": by_kind(), "most": by_kind(), "per_kind": amount()},
        "scores": [{"vp": amount() - amount(), "power": crew_luck.choice(GROUPS)}],
        "scores_chips": True,
        "scores_military": True,
    }
    is_home = number < 4
    kind = crew_luck.choice(["civil", "military", "development"][: 2 if is_home else 3])
    card = {"name": f"Card {number}", "type": kind, "cost": amount(), "vp": amount() - amount()}
    card |= {"start": is_home, "copies": crew_luck.choice([1, 1, 5])}
    if kind != "development" and crew_luck.random() < 0.7:
        card[crew_luck.choice(["production", "windfall"])] = crew_luck.choice(KINDS)
    return card | dict(crew_luck.sample(list(powers.items()), crew_luck.randint(0, 5)))


def wild_rules(crew_luck):
    limits = Rules.model_json_schema()["properties"]
    figures = sorted(limits.keys() - {"prices", "preset_hands", "max_rounds"})
    extreme = {key: limits[key][crew_luck.choice(["minimum", "maximum"])] for key in figures}
    return dict(crew_luck.sample(list(extreme.items()), 4)) | {"max_rounds": 15}


def test_no_valid_scenario_breaks_a_game_or_loses_a_card():
    crew_luck, played = Random(1), 0
    for game in range(90):
        cards = [wild_card(crew_luck, number) for number in range(crew_luck.choice([8, 25]))]
        keys = {"players": crew_luck.randint(2, 4), "rules": wild_rules(crew_luck)}
        spec = Race(game=GAME_NAME, name="Wild", decks={"cards": cards}, **keys)
        if any(GAME.review(spec)):
            continue
        game_log, strategies = GameLog(), crew_luck.sample(GAME.crews, spec.players)
        Dealer(spec)(Deal(Luck(5, game), strategies, 0, game_log=game_log))
        pieces = game_log.rounds[-1]["pieces"]
        everywhere = Counter(name for place in pieces["cards"].values() for name in place)
        assert everywhere == {card["name"]: card["copies"] for card in cards}
        assert sum(pieces["chips"].values()) == spec.players * spec.rules.chips_per_player
        played += 1
    assert played > 40
