"""Any input gives a scenario or a `ScenarioError`, and any scenario can be saved and played."""

import copy
import datetime
import re
import tomllib
from pathlib import Path

import tomlkit
from hypothesis import given, settings
from hypothesis import strategies as st

from martians_sim import ScenarioError, load_scenario, simulate
from martians_sim.files.shapes import file_shape
from martians_sim.files.tree import Node
from martians_sim.games import DEFAULT_GAME, game_named
from martians_sim.scenario.json_schema import json_schema
from tests import strategies
from tests.files.workbooks import workbook

GAME = game_named(DEFAULT_GAME)
SAMPLE = """
sols = 4
target = [0.2, "50%"]
counters.mast = 3
start = { food = 2, tokens = 1, wounds = [1, 0], broken = ["lab.cpu"] }
rules = { malfunction_die = [0, 3], parts.farm = ["cpu"] }
[[events]]
name = "Storm"
chance = 0.5
lasts = 2
effects = { solar_panel_1 = -2, draw = "search" }
[[decks.search]]
name = "Find"
choices = [{ cost.food = 1 }, { effects.wound = 1 }]
response = { type = "build", effects.mast = 1 }
[[add.objectives]]
name = "Mast"
at_least.mast = 1
[edit.actions.heal]
pawns = 2
[difficulty.hard]
edit.events.Storm.chance = 1
[crew_size.4]
add.losses = [{ name = "Hunger", at_most.food = 0 }]
"""
DATA = tomllib.loads(SAMPLE)
PATHS = [path for path, _ in Node.of(DATA, None).walk() if path]
WORDS = st.sampled_from(
    sorted({*re.findall(r"\w+", SAMPLE), *file_shape(GAME.model).keys, "drop", "", "Name", "a.csv"})
)
SCALARS = st.one_of(
    WORDS,
    st.integers(-2, 6),
    st.sampled_from([999, -999, 2**70, 0.5, float("nan"), float("inf"), True]),
    st.sampled_from([datetime.date(2024, 1, 2), "lab.cpu", "random"]),
    st.text(max_size=4),
)
VALUES = st.recursive(
    SCALARS,
    lambda values: st.lists(values, max_size=2) | st.dictionaries(WORDS, values, max_size=2),
    max_leaves=4,
)
RUN_TIME_LIMIT = re.compile("without end|passes the limit")


def loaded(source="s.toml", **options):
    try:
        return load_scenario(source, **options)
    except ScenarioError as error:
        problems = error.problems
    assert problems
    assert all(problem.message for problem in problems)
    return None


def exercise(scenario):
    if scenario is None:
        return
    scenario.warnings()
    Path("saved.toml").write_text(scenario.to_toml(), encoding="utf-8")
    assert load_scenario("saved.toml").to_dict() == scenario.to_dict()
    for crew in ("idle", "random", "standard"):
        try:
            assert simulate(scenario, 3, seed=1, crew=crew, jobs=1).batch.tallies.games == 3
        except ScenarioError as error:
            if not RUN_TIME_LIMIT.search(str(error)):
                raise


@st.composite
def spliced(draw, data, pieces):
    for _ in range(draw(st.integers(1, 3))):
        start = draw(st.integers(0, len(data)))
        data = data[:start] + draw(pieces) + data[start + draw(st.integers(0, 8)) :]
    return data


SYNTAX = st.sampled_from([*"[]{}\"'=,.#\\\n;\t", '"""', "[[", "", "\ufeff", "−"]) | WORDS
BYTES = SYNTAX.map(str.encode) | st.binary(max_size=3)


@settings(max_examples=120)
@given(st.binary(max_size=40) | spliced(SAMPLE.encode(), BYTES))
def test_damaged_toml(data):
    Path("s.toml").write_bytes(data)
    exercise(loaded())


@given(
    st.lists(st.tuples(st.sampled_from(PATHS), st.none() | WORDS, VALUES), min_size=1, max_size=2)
)
def test_wrong_values_and_keys(changes):
    data = copy.deepcopy(DATA)
    for path, new_key, value in sorted(changes, key=lambda change: -len(change[0])):
        table = data
        for step in path[:-1]:
            table = table[step]
        table[path[-1] if new_key is None or isinstance(table, list) else new_key] = value
    Path("s.toml").write_text(tomlkit.dumps(data), encoding="utf-8")
    exercise(loaded())


KEYS = st.sampled_from(PATHS).map(lambda path: ".".join(map(str, path))) | st.lists(
    WORDS | st.text('."1 ', max_size=2), max_size=4
).map(".".join)


@given(st.dictionaries(KEYS, VALUES | st.none(), min_size=1, max_size=2))
def test_overrides(overrides):
    Path("s.toml").write_text(SAMPLE, encoding="utf-8")
    exercise(loaded(overrides=overrides))


HEADINGS = st.sampled_from(
    [
        *["copies", "food", "stres", "break", "draw", "text", "notes", "Name", "nam", None, 1],
        *["later stress", "response outdoors", "choices 1 cost food", "choices 2 wound", "cost"],
    ]
)
CELLS = st.none() | st.integers(0, 2) | st.sampled_from(
    ["0,5", "1.000", "−1", "15%", "#REF!", "=A1", "# ", "Total", "name", "lab.cpu, random", "event",
     True, 1e300, datetime.time(1, 2)]
)  # fmt: skip


@st.composite
def tables(draw):
    headings = draw(st.lists(HEADINGS, max_size=4))
    rows = draw(st.lists(st.lists(CELLS, max_size=len(headings) + 1), max_size=3))
    named = [[f"Card {number}", *row] for number, row in enumerate(rows)]
    return [*draw(st.lists(st.lists(CELLS, max_size=2), max_size=1)), ["name", *headings], *named]


def _as_text(rows):
    return "\n".join(";".join("" if c is None else str(c) for c in row) for row in rows).encode()


@given(
    st.one_of(
        tables().map(_as_text),
        tables().map(workbook),
        spliced(b'name,copies,food,text\nA,2,-1,"x, y"\nB,1,,\n', BYTES),
        spliced(workbook([["name", "food"], ["A", 1]]), st.binary(max_size=8)),
    )
)
def test_sheets(data):
    Path("d.xlsx").write_bytes(data)
    Path("s.toml").write_text('sols = 3\ndecks.event = "d.xlsx"', encoding="utf-8")
    exercise(loaded())


SCHEMA = json_schema(GAME)


def _ranges():
    """For the name of each key that takes whole numbers, its lowest and highest values."""
    ranges = {}
    for table in (SCHEMA, *SCHEMA["$defs"].values()):
        for key, value in table["properties"].items():
            for form in (value, value.get("items", {}), *value.get("anyOf", ())):
                if form.get("type") == "integer" and "minimum" in form:
                    ranges.setdefault(key, set()).update((form["minimum"], form["maximum"]))
    return {key: sorted(ends) for key, ends in ranges.items()}


RANGES = _ranges()
USUAL = {
    "rules.machines": [3, 2, 1, 0],
    "start.extra_pawns": [0, 0],
    **{f"start.{name}": 0 for name in ("extra_food", "extra_build", "samples", "spare_parts")},
}


@settings(max_examples=20)
@given(strategies.missions(), st.randoms(use_true_random=False))
def test_missions_at_the_ends_of_their_ranges(mission, random):
    Path("s.toml").write_text(tomlkit.dumps(mission), encoding="utf-8")
    scenario = load_scenario("s.toml", overrides=USUAL)
    written = Node.of(scenario.spec.written(), None)
    numbers = [path for path, node in written.walk() if type(node.value) is int]
    for path in [("sols",), *random.sample(numbers, 14)]:
        key = next(step for step in reversed(path) if isinstance(step, str))
        extreme = random.choice(RANGES.get(key, [-999, 999]))
        try:
            scenario = scenario.changed({written.problem(path, "").key: extreme})
        except ScenarioError as error:
            # The start or the decks may have no room for the value, but its key must be found.
            if re.search("no such|nothing here", str(error)):
                raise
    exercise(scenario)
