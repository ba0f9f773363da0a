"""A result never depends on what the cache of lessons holds."""

import copy
import os
import random
import re
import tomllib
from pathlib import Path

import pytest
import tomlkit

import martians_sim
from martians_sim.games.first_martians.learning import rehearsal

MISSION = """
    name = "Two ways"
    sols = 4
    astronauts = 2
    counters = { serum = 4, fuel = 4 }
    start = { wounds = [6, 6], roles = ["Field medic", "Test pilot"] }
    roles = [{ name = "Field medic" }, { name = "Test pilot" }]
    skills = [{ name = "Second wind", role = "Field medic", effects = { wound = -1 } }]
    facilities = [{ name = "Fuel shed" }]
    events = [{ name = "Café fire", chance = 0.5, effects = { wound = 2, draw = "mishaps" } }]
    losses = [{ name = "Mutiny vote", at_least = { stress = 9 } }]
    objectives = [
        { name = "Enough serum", route = "The cure", at_least = { serum = 4 } },
        { name = "Full tanks", route = "The flight", at_least = { fuel = 4 } },
    ]
    actions = [
        { name = "Brew serum", type = "research", pawns = 2, effects = { serum = 1, wound = 2 } },
        { name = "Make fuel", type = "build", pawns = 2, effects = { fuel = 1, stress = 1 } },
    ]

    [[decks.mishaps]]
    name = "Loose cable"
    later = { wound_all = 3 }
    response = { effects = { tokens = 1 } }

    [[decks.mishaps]]
    name = "Hard choice"
    choices = [{ name = "Grit teeth", effects = { wound = 2 } }, { effects = { stress = 2 } }]
"""
KEYS = tomllib.loads(MISSION)


def leaves(value):
    """Each number and list, with the table or list that holds it."""
    for key, each in value.items() if isinstance(value, dict) else enumerate(value):
        yield value, key
        if isinstance(each, dict | list):
            yield from leaves(each)


def renamings():
    """Of every name: to another, and to spellings that meet the same luck."""
    names = {*re.findall(r'(?:name|route) = "(.*?)"', MISSION), "serum", "fuel", "mishaps"}
    for name in sorted(names):
        spellings = {f"{name}s", name.replace(" ", "  "), name.replace("é", "e\u0301")} - {name}
        yield from (re.sub(rf"\b{name}\b", new, MISSION) for new in sorted(spellings))


def edits():
    """Each table and list backwards, and a sample of the numbers stepped."""
    luck = random.Random(1)
    for number, _ in enumerate(leaves(KEYS)):
        holder, key = [*leaves(keys := copy.deepcopy(KEYS))][number]
        if isinstance(value := holder[key], dict | list) and len(value) > 1:
            if isinstance(value, dict) and "name" in value:
                continue
            holder[key] = value[::-1] if isinstance(value, list) else dict(reversed(value.items()))
        elif isinstance(value, int) and luck.random() < 0.4:
            holder[key] += 1
        else:
            continue
        yield tomlkit.dumps(keys)


@pytest.mark.parametrize("versions", [renamings, edits])
def test_a_version_plays_the_same_after_any_other_as_with_an_empty_cache(
    versions, write, forget, monkeypatch
):
    def result(scenario):
        """With the playbooks, which show a difference that a few games might not."""
        run = martians_sim.simulate(scenario, 40, seed=1, groups=2, jobs=1)
        ablations = scenario.simulator.ablations(scenario.spec)
        return run.games.to_csv(), [ablations.playbook(run.played_by, group) for group in (1, 2)]

    monkeypatch.setattr(rehearsal, "SOLS", 6000)
    scenarios = [martians_sim.load_scenario(write(text)) for text in (MISSION, *versions())]
    in_turn = [*map(result, scenarios)]
    assert all(name in "".join(in_turn[0][1]) for name in ("route = ", "Make fuel"))
    monkeypatch.setattr("martians_sim.compiled.cache.folder", lambda: Path(os.devnull))
    for scenario, with_cache in zip(scenarios, in_turn, strict=True):
        forget()
        assert result(scenario) == with_cache, scenario.to_toml()


def test_renaming_a_route_does_not_move_the_win_rate(write, forget, full_practice):
    text = 'extends = "red-fever"\n[edit.objectives]\n"Enough serum".at_least.serum = 4\n'
    text += '"Full tanks".at_least.fuel = 7\n'
    before, after = (
        martians_sim.simulate(write(each), 400, seed=1, groups=1).games["won"]
        for each in (text, text + '"Enough serum".route = "Antidote"')
    )
    assert after.equals(before)
    assert before.mean() > 0.5
