"""The bundled deck, against the published deck's outline and against our prices."""

from collections import Counter
from statistics import mean

import pytest

from martians_sim.games.race_for_the_galaxy.card_text import card_text
from martians_sim.games.race_for_the_galaxy.rules.cards import deck_of
from martians_sim.games.race_for_the_galaxy.scenario import powers
from martians_sim.games.race_for_the_galaxy.scenario.fair_cost import fair_cost
from tests.race_for_the_galaxy.tables import bundled, civil, development, military

DESIGNS = bundled().spec.decks.cards
# By cost: the count, and the mean VP.
RG_28 = {
    "development": {1: (12, 1), 2: (12, 1), 3: (4, 2), 4: (8, 2), 5: (2, 3), 6: (12, None)},
    "civil": {
        0: (2, 1.5),
        1: (6, 0.8),
        2: (8, 1),
        3: (9, 1.9),
        4: (5, 2.2),
        5: (5, 3.6),
        6: (2, 5),
    },
    "military": {
        1: (6, 0.8),
        2: (6, 1.7),
        3: (3, 2.7),
        4: (2, 2),
        5: (2, 4),
        6: (2, 5),
        7: (1, 7),
    },
    "start": {2: (4, 0.8), 3: (1, 2)},
}


def row(name):
    return [d for d in DESIGNS for _ in range(d.copies) if ("start" if d.start else d.type) == name]


@pytest.mark.parametrize("name", RG_28)
def test_rg_28_counts_and_mean_vp_by_cost(name):
    def cell(cost):
        cards = [design for design in row(name) if design.cost == cost]
        is_variable = all(design.scores for design in cards)
        return len(cards), None if is_variable else round(mean(design.vp for design in cards), 1)

    assert {design.cost: cell(design.cost) for design in row(name)} == RG_28[name]


@pytest.mark.parametrize(
    ("name", "production", "windfall", "neither"),
    [
        ("civil", [7, 5, 3, 1], [2, 4, 2, 3], 10),
        ("military", [1, 1, 1, 1], [3, 2, 5, 3], 5),
        ("start", [1, 0, 0, 0], [0, 1, 0, 0], 3),
    ],
)
def test_rg_28_goods(name, production, windfall, neither):
    goods = Counter((design.production, design.windfall) for design in row(name))
    assert [goods[kind, None] for kind in powers.KINDS] == production
    assert [goods[None, kind] for kind in powers.KINDS] == windfall
    assert goods[None, None] == neither


def test_rg_28_pairs_and_the_military_start_world():
    assert len(deck_of(DESIGNS)) == 114
    for design in DESIGNS:
        assert design.copies == (2 if design.type == "development" and design.cost < 6 else 1)
    [home] = [design for design in row("start") if design.type == "military"]
    assert (home.production, home.windfall) == (None, None)


@pytest.mark.parametrize(
    ("key", "table"),
    [
        *((group, getattr(powers, group.title())) for group in powers.GROUPS),
        ("scores", powers.Match),
    ],
)
def test_the_deck_uses_every_kind_of_power(key, table):
    values = [getattr(design, key) for design in DESIGNS]
    tables = [each for value in values for each in (value if isinstance(value, list) else [value])]
    assert {key for each in tables for key in each.model_fields_set} == set(table.model_fields)


def test_every_card_is_within_half_a_card_of_its_fair_cost():
    deck = deck_of(DESIGNS)
    assert deck
    assert [card for card in deck if abs(fair_cost(card, deck) - card.cost) > 0.5] == []


def test_fair_costs_follow_the_manuals_prices():
    keys = {"vp": 2, "production": "rare", "settle": {"military": 2, "military_for": {"rare": 2}}}
    assert fair_cost(civil(**keys), []) == 2 + 2.5 + 1.25 + 0.25 - 2
    assert fair_cost(military(0, **keys), []) == 2 + 2.5 + 1.25 + 0.25 - 2.75
    shop = development(consume=[{"up_to": 2, "vp": 1, "cards": 1}, {"draw": 1}])
    assert fair_cost(shop, []) == (0.75 + 0.25) * 2 + 1.25 - 2
    feast = development(consume=[{"exactly": 2, "kind": "rare", "vp": 6}])
    assert fair_cost(feast, []) == (0.75 + 2 * 2) * 2 / 2 - 2
    scorer = development(name="Scorer", scores=[{"vp": 2, "type": "development"}])
    assert fair_cost(scorer, [scorer]) == 2 + 8 * 2 + 3 - 2


def test_a_card_reads_as_it_might_be_printed():
    world = military(
        3,
        vp=2,
        windfall="genes",
        keywords=["corsair"],
        settle={"military": -1, "military_for": {"rare": 2}, "pay_for_military": 0},
        consume=[{"up_to": 2, "kind": "rare", "vp": 1, "cards": 1}],
        scores=[{"vp": 3, "type": "civil", "production": "any"}],
    )
    assert card_text(world.design) == (
        "Military world, defence 3, 2 VP, genes windfall, corsair. Settle: military -1; military "
        "+2 against rare; buy a military world at its defence less 0. Consume: up to 2 rare goods "
        "for 1 VP and 1 card each. Scores: 3 per civil world with production."
    )
