"""Every crew plays generated missions: no illegal order, no broken bound, no crash."""

import numpy as np
import pytest
import tomlkit
from hypothesis import given, settings

import martians_sim
from martians_sim.games.first_martians.crews import CREWS
from tests.full_mission import full_mission
from tests.strategies import missions


class AnyOpenJob(martians_sim.Crew):
    def plan(self, hub):
        plan = []
        while len(plan) < 4 and (jobs := hub.open_jobs(plan)):
            plan.append(hub.random.choice(jobs))
        return plan


GAMES = {"expert": 1, AnyOpenJob: 1}


@settings(max_examples=40)
@given(mission=missions())
def test_every_crew_plays_by_the_rules(tmp_path_factory, mission):
    path = tmp_path_factory.mktemp("mission") / "mission.toml"
    path.write_text(tomlkit.dumps(mission), encoding="utf-8")
    scenario = martians_sim.load_scenario(path)
    bounds, rules = scenario.spec.bounds(), scenario.spec.rules
    for crew in (*CREWS, AnyOpenJob):
        # An illegal order would raise.
        games = martians_sim.simulate(
            scenario, GAMES.get(crew, 64), seed=1, crew=crew, jobs=1
        ).games
        assert ((games["most_wounds"] == rules.wounds_to_die) == (games["outcome"] == "dead")).all()
        for state in martians_sim.replay(scenario, 1, 1, crew=crew).to_json()["sols"]:
            for name, (low, high) in bounds.items():
                assert low <= np.min(state[name]) <= np.max(state[name]) <= high
            assert state["plants"] + len(state["seedlings"]) <= state["greenhouses"]


@pytest.mark.parametrize("seed", range(24))
def test_they_do_so_with_facilities_roles_and_routes(write, seed):
    scenario = martians_sim.load_scenario(write(full_mission(seed)))
    for crew in (*CREWS, AnyOpenJob) if seed < 4 else ("novice", "standard"):
        games = martians_sim.simulate(
            scenario, GAMES.get(crew, 200), seed=1, crew=crew, jobs=1
        ).games
        assert games["outcome"].notna().all()  # and an illegal order would have raised
