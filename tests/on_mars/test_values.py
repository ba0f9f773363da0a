"""Every figure under `[rules]` can be changed, and no file that validates can crash the referee."""

import random
from functools import reduce

import pytest
from pydantic import ValidationError

from martians_sim.games.on_mars.game import GAME
from martians_sim.games.on_mars.scenario.values import USUAL
from tests.on_mars.records import TILES, refusal, spec_of

OTHER_TILES = dict(zip(TILES, ("ships", "advanced", "discoveries", "shelters"), strict=True))
BUILDS = ("generator 2 moves", "water 2 mineral", "greenhouse 2 crystal", "oxygen 2 recall")
# Between them these touch every figure, and stand at every limit.
PROBES = [
    {
        "events": [
            "B: mine complex, blueprint 1, blueprint 3, red, -1 crystal, +9 crystals, ship",
            "round; A: bot",
            *["round; A: " + ", ".join(f"{build} complex" for build in BUILDS)] * 5,
        ],
        "missions": {
            "red": {"target": 2, "crystals": 1},
            "green": {"target": 5, "crystals": 1},
            "blue": {"target": 14, "crystals": 2},
        },
    },
    {"events": ["A: generator 1, water 1, greenhouse 1, oxygen 1"], "rewards": OTHER_TILES},
    {
        "A": {
            "cubes": 5,
            "ships": 5,
            "shelters": 5,
            "bots": 4,
            "colonists": {"quarters": 12},
            "tech": [1, 1, 6],
            "built": [1, 3],
            "unbuilt": [1, 3] * 3,
            "scientists": ["mine"],
            "contracts": [
                *("delivery met", "delivery failed", "complex failed"),
                {"kind": "complex", "size": 3},
                {"kind": "complex", "size": 4},
            ],
        },
        "B": {"colonists": 5},
        "advanced": {"mine": 2},
    },
]


def leaves(table, path=()):
    for key, value in table.items():
        yield from (
            leaves(value, (*path, key)) if isinstance(value, dict) else [((*path, key), value)]
        )


FIGURES = dict(leaves(USUAL.model_dump()))


def nested(path, value):
    return reduce(lambda inner, key: {key: inner}, reversed(path), value)


def outcome(probe, rules=None):
    keys = dict(probe)
    spec = spec_of(*keys.pop("events", ()), rules=rules, **keys)
    return list(GAME.review(spec)) or GAME.score(spec)


@pytest.fixture(scope="module")
def usual():
    outcomes = [outcome(probe) for probe in PROBES]
    assert not any(isinstance(each, list) for each in outcomes), outcomes
    return outcomes


@pytest.mark.parametrize("path", FIGURES, ids=".".join)
def test_every_figure_has_an_effect(path, usual):
    value = FIGURES[path]
    if isinstance(value, list):
        steps = [[entry - 1 for entry in value]]
    else:
        steps = [value + 1, *([value - 1] if value else [])]
    changed = (
        outcome(probe, nested(path, step)) != before
        for step in steps
        for probe, before in zip(PROBES, usual, strict=True)
    )
    assert any(changed)


@pytest.mark.parametrize(
    ("rules", "start"),
    [
        ({"progress": [1, 2]}, "rules.progress: must give the OP for 1 to 5 cubes"),
        ({"housing": [3]}, "rules.housing: must give the OP for 1 to 12 Colonists"),
        ({"tech": [1, 2, 3, 4, 6]}, "rules.tech_room: must have an entry for each of the 5"),
        ({"start": {"tech_column": 7}}, "rules.start.tech_column: must be a column"),
        ({"start": {"bots": 5}}, "rules.start.bots: is more than the 4"),
        ({"countdown_levels": [1]}, "rules.countdown_levels: cannot hold level 1"),
    ],
)
def test_tables_must_fit_each_other(rules, start):
    assert refusal(rules=rules).startswith(start)


def test_random_records_under_extreme_rules_are_scored_or_refused():
    luck = random.Random(1)
    deeds = [*BUILDS, "water 0 complex", "mine complex", "shelter", "ship", "bot"]
    deeds += ["2 red", "2 green", "2 blue", "+9 crystals", "blueprint 3", "-99 op", "pass"]
    numbers = [path for path, value in FIGURES.items() if not isinstance(value, list)]
    keys = ("cubes", "ships", "ships_taken", "shelters", "colonists", "crystals", "waiting")
    scored = 0
    for _ in range(500):
        rules = nested(luck.choice(numbers), luck.choice([0, 1, 99]))
        turns = (
            f"round; {luck.choice('AB')} {luck.choice(deeds)}" for _ in range(luck.randrange(6))
        )
        holdings = {key: luck.choice([0, 1, 1, 5, 99]) for key in luck.sample(keys, 2)}
        try:
            spec = spec_of(*turns, rules=rules, A=holdings)
        except ValidationError:
            continue
        if not list(GAME.review(spec)):
            list(GAME.advise(spec))
            assert GAME.model.model_validate(spec.written()) == spec
            scored += len(GAME.score(spec).scores) == 2
    assert 50 < scored < 450
