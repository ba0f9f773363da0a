"""A designer's own crew."""

import re
from pathlib import Path

import pandas as pd
import pytest

import martians_sim
from martians_sim import Crew, Job

MANUAL = Path(__file__).parents[2] / "docs/guides/crews.md"


def test_the_manuals_example_plays(cli, tmp_path):
    text = MANUAL.read_text(encoding="utf-8")
    [example] = re.findall(r"```python\n(.*?)```", text, re.DOTALL)
    (tmp_path / "my_crew.py").write_text(example, encoding="utf-8")
    assert len(example.splitlines()) <= 20
    result = cli("run", "famine", "--crew", "my_crew.py:Gardener", "--games", 20, "--seed", 1)
    assert result.exit_code == 0, result.output
    assert "--crew my_crew.py:Gardener" in result.stdout


@pytest.mark.parametrize("base", ["idle", "novice", "standard"])
def test_a_crew_that_passes_every_decision_up_plays_its_bases_games(base):
    def passed_up(name):
        return lambda self, *given: getattr(Crew, name)(self, *given)

    decisions = ("plan", "shut_down", "pay_for_wilting", "go_hungry", "give_up_sample", "choose")
    echo = type(
        "Echo", (Crew,), {"based_on": base, **{name: passed_up(name) for name in decisions}}
    )
    trouble = {"start.broken": ["probe_bay.hardware", "farm.oxygen_filter"], "start.map_samples": 2}
    scenario = martians_sim.load_scenario("famine", overrides=trouble)
    own, built_in = (
        martians_sim.simulate(scenario, 12, seed=4, crew=c).games for c in (echo, base)
    )
    pd.testing.assert_frame_equal(own, built_in)


def test_one_decision_is_overridden_and_the_rest_inherited(write):
    class DarkFarm(Crew):
        def shut_down(self, hub, resource, count):
            return ["farm"]

    path = write({"sols": 2, "start": {"solar_panel_1": 4, "wounds": [8]}})
    told = martians_sim.replay(path, 1, 1, crew=DarkFarm)
    assert told.sols["energy_tiles"][0] == ["farm"]
    assert any("Placed on Heal" in line for line in told.log)


def test_each_game_has_a_crew_of_its_own(write):
    class Counting(Crew):
        sols = 0

        def plan(self, hub):
            self.sols += 1
            return [Job("reflect")] if self.sols == hub.sol else [Job("nonsense")]

    for crew in (Counting, Counting()):
        assert martians_sim.simulate(write({"sols": 3}), 5, seed=1, crew=crew).games["won"].all()


@pytest.mark.parametrize(
    ("method", "answer", "message"),
    [
        ("plan", '[Job("heal")] * 9', r"game 1, sol 1.*Heal: .*\(A1"),
        ("plan", '[Job("heel")]', r'game 1, sol 1.*Did you mean "heal"'),
        ("plan", '[Job("unwind")]', "unwind needs an option: morale or stress"),
        ("plan", "None", "must return a list of Job"),
        ("plan", "hub.fod", r'sol 1: crew.py:4: AttributeError.*Did you mean "food"'),
        ("shut_down", '["lab", "farm"]', r"game 1, sol 1: exactly 1 of the energy users.*\(P4"),
        ("shut_down", '["quiet_place"]', r"\(P4"),
        ("go_hungry", "[1, 1]", r"game 1, sol 1: 2 portions.*\(P16"),
        ("go_hungry", "[1]", r"must name 2 seats.*\(P16"),
        ("pay_for_wilting", '"no"', r"True or False.*\(P12"),
        ("give_up_sample", "3", r"no such sample on the map \(P19"),
        ("choose", "1", "that choice is not open"),
    ],
)
def test_an_illegal_order_names_the_game_the_sol_and_the_rule(cli, write, method, answer, message):
    path = write("""
        sols = 1
        events = [{ name = "Toll", sol = 1, choices = [{ cost = { seeds = 1 } }, {}] }]
        [start]
        solar_panel_1 = 4
        oxygen = 1
        plants = 2
        map_samples = 1
        broken = ["farm.oxygen_filter", "probe_bay.hardware"]
    """)
    code = "from martians_sim import Crew, Job\nclass Mine(Crew):\n"
    code += f"    def {method}(self, hub, *more):\n        return {answer}\n    based_on = 'idle'"
    write(code, "crew.py")
    result = cli("run", path, "--crew", "crew.py:Mine", "--games", 3)
    assert result.exit_code == 2
    assert re.search(message, result.stderr), result.stderr


@pytest.mark.parametrize(
    ("code", "crew", "message"),
    [
        ("", "missing.py:Mine", 'There is no file "missing.py"'),
        ("", "crew.py", "as in my_crew.py:Gardener"),
        ("def (", "crew.py:Mine", "SyntaxError"),
        ("from martians_sim import Crew\nclass Mine(Crew): ...", "crew.py:Mien", '"Mine"?'),
        ("Mine = 3", "crew.py:Mine", "must extend martians_sim.Crew"),
    ],
)
def test_a_crew_that_cannot_be_loaded_is_bad_input(cli, write, code, crew, message):
    write(code, "crew.py")
    result = cli("run", "famine", "--crew", crew)
    assert result.exit_code == 2
    assert message in result.stderr
