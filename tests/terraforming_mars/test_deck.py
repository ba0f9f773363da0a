"""The bundled cards (TM-33), and the value model that prices them."""

from collections import Counter
from statistics import median

import pytest

from martians_sim.games.terraforming_mars.rules.cards import VERBS
from martians_sim.games.terraforming_mars.rules.terms import TAGS, TILES
from martians_sim.games.terraforming_mars.scenario.cards import Changes, Project
from martians_sim.games.terraforming_mars.scenario.fair_cost import fair_cost, fair_worth
from martians_sim.games.terraforming_mars.scenario.lowering import rulebook
from tests.terraforming_mars.tables import bundled, card, variant


def test_tm_33_the_decks_have_the_published_scale():
    decks = bundled().spec.decks
    costs, colours = [c.cost for c in decks.projects], Counter(c.kind for c in decks.projects)
    assert (len(costs), min(costs), median(costs), max(costs)) == (137, 1, 12, 36)
    shares = {colour: round(100 * count / 137) for colour, count in colours.items()}
    assert shares == {"green": 58, "blue": 24, "red": 18}
    assert (len(decks.corporate_era), len(decks.preludes)) == (71, 35)
    money = [each.start_mc for each in decks.corporations]
    assert (min(money), max(money)) == (23, 60)
    assert bundled().warnings() == []


def test_the_deck_uses_every_kind_of_effect_requirement_and_vp():
    spec = bundled().spec
    entries = [entry for _, entry in spec.cards()]
    assert {key for each in entries for key in each.model_fields_set} >= (
        Project.model_fields.keys() - {"text", "colour", "copies"}
    )
    changed = {key for each in entries for _, part in each.parts() for key in part.model_fields_set}
    assert changed >= {*Changes.model_fields, "per", "choices", "every", "anyone"}
    projects = rulebook(spec).projects
    verbs = {step.verb for each in projects for steps in each.effect.options for step in steps}
    assert verbs == set(range(VERBS))
    assert {tag for each in projects for tag in each.tags} == set(range(len(TAGS)))
    needs = [each.requires for each in projects if each.requires]
    assert all(
        any(getattr(n, kind) for n in needs) for kind in ("floors", "ceilings", "production")
    )
    assert {thing < len(TAGS) for each in needs for thing, _ in each.things} == {True, False}
    triggers = [each.trigger for each in entries if each.trigger]
    assert {each.on[0] in TILES for each in triggers} == {True, False}
    assert {each.anyone for each in triggers} == {True, False}


def test_every_bundled_card_is_priced_by_the_value_model():
    book = rulebook(variant(corporate_era=True))
    assert all((book.projects, book.preludes, book.corporations))
    assert [each.name for each in book.projects if each.cost != fair_cost(each)] == []
    assert [each.name for each in book.preludes if abs(fair_worth(each) - 24) > 5] == []
    assert [each.name for each in book.corporations if abs(fair_worth(each) - 60) > 10] == []


@pytest.mark.parametrize(
    ("keys", "worth"),
    [
        ({"effects": {"tr": 2}, "vp": 1}, 2 * 9 + 6),
        ({"effects": {"production": {"mc": 3, "energy": -1}, "city_tile": 1}}, 15 - 7 + 17),
        ({"effects": {"production": {"plants": 2}}, "at_least": {"oxygen": 7}}, 2 * 2.4 * 3.75),
        ({"effects": {"cut": {"mc": 2}}, "at_least": {"science": 2}}, 0.4 * 10 - 2),
        ({"action": {"heat": -2, "tr": 1}}, (9 - 2.2) * 5 / 2),
        ({"holds": "animals", "action": {"resources": 1}, "vp_per_resources": 2}, 5 * 3),
        ({"trigger": {"on": "city_tile", "anyone": True, "mc": 3}}, 4 * 3),
        ({"discount": 2}, 2 * 12),
    ],
)
def test_the_value_model_is_as_the_manual_states_it(keys, worth):
    assert fair_worth(card(**keys)) == pytest.approx(worth)
    assert fair_cost(card(**keys)) == max(0, round(worth - 3))
