"""No scenario that is accepted may crash or hang a game, or make or lose a piece."""

from random import Random

import pytest

from martians_sim.games.contest.deal import Deal, GameLog, Luck
from martians_sim.games.terraforming_mars.game import GAME
from martians_sim.games.terraforming_mars.rules import terms
from martians_sim.games.terraforming_mars.rules.board import ROWS
from martians_sim.games.terraforming_mars.scenario.model import Setting

STEPS = ("temperature", "oxygen", "draw", *terms.TILES)


def some(rolls, names, values, most=2):
    return {name: rolls.choice(values) for name in rolls.sample(names, rolls.randint(0, most))}


def changes(rolls, holds):
    amounts = [-99, -2, -1, 1, 1, 2, 3, 99]
    parts = {
        **some(rolls, (*terms.RESOURCES, "tr"), amounts),
        **some(rolls, STEPS, [1, 1, 2, 20], 1),
        "production": some(rolls, terms.RESOURCES, amounts),
        "cut": some(rolls, terms.RESOURCES, [0, 1, 99], 1),
        "remove": some(rolls, (*terms.RESOURCES, *terms.CARD_RESOURCES), [1, 99]),
        "other_card": some(rolls, terms.CARD_RESOURCES, [1, 99]),
        "resources": rolls.choice(holds),
    }
    if parts.get("city_tile") or parts.get("greenery_tile"):
        parts["site"] = rolls.choice([None, *terms.SITES])
    return parts


def effects(rolls, holds):
    per = {"each": rolls.choice(terms.THINGS), "anyone": rolls.random() < 0.5}
    return changes(rolls, holds) | {
        "per": changes(rolls, holds) | per if rolls.random() < 0.2 else None,
        "choices": [changes(rolls, holds) for _ in range(rolls.choice([0, 0, 0, 1, 3]))],
    }


def any_card(rolls, name):
    card = {"name": name, "tags": rolls.choices(terms.TAGS[:-1], k=rolls.randint(0, 3))}
    card |= {"effects": effects(rolls, [0]), "vp": rolls.choice([-99, 0, 1, 99])}
    if rolls.random() < 0.5:
        on = {"on": rolls.sample(terms.THINGS, 4), "anyone": rolls.random() < 0.5}
        card |= {"holds": rolls.choice(terms.CARD_RESOURCES), "action": effects(rolls, [-2, 0, 1])}
        card |= {"trigger": effects(rolls, [-1, 0, 2]) | on}
        card |= some(
            rolls, ("discount", "steel_worth", "titanium_worth", "vp_per_resources"), [1, 20]
        )
    return card


def any_project(rolls, name):
    needs = some(rolls, ("oxygen", "oceans", "science", "city_tile"), [0, 2, 30], 1)
    extra = {"at_least": needs, "at_most": some(rolls, ("temperature", "oxygen"), [2, 40], 1)}
    return any_card(rolls, name) | extra | {"cost": rolls.choice([0, 3, 9, 99]), "copies": 2}


def any_setting(rolls):
    codes = rolls.choice([["-", "pp", "~c", "^hh", "!t"], ["~"], ["cccc"]])
    ground = [" ".join(rolls.choices(codes, k=length)) for length in ROWS]
    prices = ("plants_per_greenery", "heat_per_step", "steel_worth", "titanium_worth")
    return {
        "players": rolls.randint(1, 5),
        "generations": rolls.choice([1, 3, 6]),
        "map": ground,
        "start": some(rolls, ("tr", "production", "projects"), [0, 20]),
        "rules": {
            **some(rolls, prices, [1, 99]),
            **some(rolls, ("card_cost", "research_cards", "ocean_neighbour_mc"), [0, 20]),
            **some(rolls, ("max_temperature", "max_oxygen"), [0, 40]),
            "max_oceans": min(30, "".join(ground).count("~")),
        },
        "standard_projects": some(rolls, ("patent", "power_plant", "temperature", "city"), [1, 99]),
        "milestones": some(rolls, ("cost", "limit"), [0, 5]),
        "awards": {"costs": [0] * rolls.randint(0, 5)},
        "decks": {
            "projects": [any_project(rolls, f"A{n}") for n in range(rolls.choice([0, 5, 20]))],
            "preludes": [any_card(rolls, f"B{n}") for n in range(20)],
            "corporations": [
                any_card(rolls, f"C{n}") | {"start_mc": rolls.choice([0, 200])} for n in range(10)
            ],
        },
    }


def census(places):
    held = places.values()
    return sorted(name for each in held for name in each) if "deck" in places else sum(held)


@pytest.mark.parametrize("seed", range(25))
def test_any_accepted_scenario_is_played_to_an_end(seed):
    rolls = Random(seed)
    spec = Setting.model_validate({"game": GAME.name, "name": "Fuzz", **any_setting(rolls)})
    assert list(GAME.review(spec)) == []
    assert all(finding.message for finding in GAME.advise(spec))
    seats, game_log = rolls.choices(list(GAME.strategies), k=spec.players), GameLog()
    outcome = GAME.dealer(spec)(Deal(Luck(seed, 1), seats, 0, game_log=game_log))
    assert outcome.ending in GAME.endings
    first = game_log.rounds[0]["pieces"]
    for generation in game_log.rounds:
        assert all(census(first[kind]) == census(now) for kind, now in generation["pieces"].items())
        for player in generation["players"]:
            assert min(player["tr"], *player["stock"].values()) >= 0
            assert min(player["production"].values()) >= -5
