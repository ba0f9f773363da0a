"""Changing a TOML text: the data is as asked, and the rest of the text is as it was."""

import copy
import random
import re

import pytest
import tomli

from martians_sim.files import rewrite

TEXT = """\
# About this file

title = "A = [b] # c"   # kept
a.b = 1
a."c d".e = [1, 2]
one = { x = 1, y.z = 2, rows = [{ name = "p" }, { name = "q", n = 2 }] }
many = [
  { name = "r" },  # first
  { name = "s" }   # last
]
tall = {
  u = 1,  # one
  v = 2,
}
none = {}

[[events]]  # the first
name = "e"
effects.food = 1
[events.later]
food = 2

[[actions]]
name = '''two
lines'''

# Between
[[events]]
name = "f"
[[events.choices]]
cost = { energy = 1 }

[deep.er.still]
x = 1
[deep]
y = 2"""


def changed_lines(after):
    return [line for line in after.splitlines() if line not in TEXT.splitlines()]


@pytest.mark.parametrize(
    ("path", "value", "lines"),
    [
        (("title",), 'say "hi"', ['title = "say \\"hi\\""   # kept']),
        (("a", "f"), True, ["a.f = true"]),
        (("a", "c d", "e", 1), 5, ['a."c d".e = [1, 5]']),
        (("none", "k"), 1, ["none = { k = 1 }"]),
        (("tall", "w"), 3, ["  w = 3,"]),
        (("events", 0, "effects", "stress"), 1, ["effects.stress = 1"]),
        (("events", 1, "effects", "stress"), 1, ["effects = { stress = 1 }"]),
        (("new", "table", "key"), 0.5, ["[new.table]", "key = 0.5"]),
    ],
)
def test_a_key_is_written_as_its_neighbours_are(path, value, lines):
    assert changed_lines(rewrite.with_value(TEXT, path, value)) == lines


def test_an_entry_follows_the_last_of_its_list():
    after = rewrite.with_entry(TEXT, ("events",), {"name": "g"})
    assert after == TEXT.replace("[deep.er", '[[events]]\nname = "g"\n\n[deep.er')


def test_a_first_key_goes_under_the_opening_comment():
    assert rewrite.with_value("# Mine\n\n[a]\n", ("n",), 1) == "# Mine\n\nn = 1\n\n[a]\n"
    assert rewrite.with_value("# Of a\n[a]\n", ("n",), 1) == "n = 1\n\n# Of a\n[a]\n"


def test_a_key_is_renamed_wherever_it_is_spelt():
    after = rewrite.with_key_renamed(TEXT, ("deep",), "so deep")
    assert changed_lines(after) == ['["so deep".er.still]', '["so deep"]']


def walk(data, path=()):
    yield path, data
    if isinstance(data, dict | list):
        for key, child in data.items() if isinstance(data, dict) else enumerate(data):
            yield from walk(child, (*path, key))


def without_empties(data):
    """A table that was only implied by its keys goes with the last of them."""
    if isinstance(data, dict):
        kept = {key: without_empties(value) for key, value in data.items()}
        return {key: value for key, value in kept.items() if value not in ({}, [])}
    return [*map(without_empties, data)] if isinstance(data, list) else data


@pytest.mark.parametrize("seed", range(60))
def test_any_run_of_changes_gives_the_data_that_was_asked_for(seed):
    luck, text = random.Random(seed), TEXT
    for step in range(15):
        data = tomli.loads(text)
        nodes = dict(walk(data))
        path, node = luck.choice(list(nodes.items()))
        value = luck.choice([step, "x # y", [1], {"k": {"l": 1}}])
        before, kind = text, luck.choice(["set", "add", "remove"])
        if kind == "remove" and path:
            text = rewrite.without(text, path)
            del nodes[path[:-1]][path[-1]]
        elif isinstance(node, dict):
            text = rewrite.with_value(text, (*path, f"new {step}", "in"), value)
            node[f"new {step}"] = {"in": copy.deepcopy(value)}
        elif isinstance(node, list) and kind == "add":
            text = rewrite.with_entry(text, path, {"name": "n"}, {"name": "m"})
            node += [{"name": "n"}, {"name": "m"}]
        elif not isinstance(node, list):
            text = rewrite.with_value(text, path, value)
            nodes[path[:-1]][path[-1]] = value
        assert without_empties(tomli.loads(text)) == without_empties(data), (before, kind, path)
        assert set(re.findall(r"(?m)^#.*", text)) == {"# About this file", "# Between"}
        if kind != "remove" and isinstance(node, dict | list):
            assert re.findall(r"  # \w+", before) == re.findall(r"  # \w+", text)
