"""A campaign is its missions, played one after another."""

import numpy as np
import pandas as pd
import pytest

import martians_sim as lab
from martians_sim.compiled.luck import key_of
from tests.campaigns.generated import generated_campaign

RISKY = {
    "extends": "standard-crew",
    "sols": 2,
    "start": {"wounds": [7] * 4},
    "add": {"events": [{"name": "Cold", "chance": "50%", "effects": {"wound_all": 1}}]},
    "objectives": [{"name": "Look around", "at_least": {"explored": 1}}],
}


def engine_of(path, crew):
    scenario = lab.load_scenario(path)
    return scenario.simulator.engine(scenario.spec, crew)


@pytest.mark.parametrize("crew", ["idle", "random", "novice", "standard", "veteran", "expert"])
def test_a_campaign_of_one_mission_gives_that_missions_games(campaign, crew):
    path = campaign(RISKY | {"objectives": [{"name": "Far", "at_least": {"explored": 3}}]})
    count, groups = 6 if crew == "expert" else 100, {"groups": 1} if crew[0] in "sve" else {}
    files = path, path.with_name("m1.toml")
    whole, own = (lab.simulate(f, count, seed=3, crew=crew, jobs=1, **groups) for f in files)
    assert whole.games["outcome"].tolist() == own.games["outcome"].tolist()
    assert whole.win_rate == own.win_rate
    whole, own = (lab.replay(file, 3, 2, crew=crew, **groups).log for file in files)
    assert whole[2 : 2 + len(own) - 2] == own[:-2]


@pytest.mark.parametrize("crew", ["novice", "standard"])
def test_alone_is_the_run_of_the_missions_own_file(campaign, crew):
    path = campaign(RISKY, RISKY | {"sols": 3, "threshold": 0})
    batch = {"seed": 2, "crew": crew, "jobs": 1, "groups": 2 if crew == "standard" else None}
    for number, mission in enumerate(lab.simulate(path, 100, **batch).to_json()["missions"], 1):
        own = lab.simulate(path.with_name(f"m{number}.toml"), 100, **batch)
        assert mission["alone"] == own.win_rate.to_json()


def test_games_do_not_depend_on_chunks_or_their_order(campaign):
    path = campaign(RISKY, RISKY, RISKY, tries=2, between={"break": "random", "wound_all": -1})
    whole, engine = engine_of(path, "random").play(5, 1, 90), engine_of(path, "random")
    parts = [engine.play(5, first, count) for first, count in ((41, 50), (2, 39), (1, 1))][::-1]
    joined = pd.concat((pd.DataFrame(each.columns) for each in parts), ignore_index=True)
    assert joined.equals(pd.DataFrame(whole.columns))
    total = parts[0].tallies + parts[1].tallies + parts[2].tallies
    assert total.examples == whole.tallies.examples
    assert all(np.array_equal(total.counts[name], n) for name, n in whole.tallies.counts.items())


@pytest.mark.parametrize("seed", [1, 2, 3])
def test_each_mission_is_the_game_that_its_written_start_gives(campaign, tmp_path, seed):
    missions, keys = generated_campaign(seed)
    engine, checked = engine_of(path := campaign(*missions, **keys), "random"), 0
    scenario, columns = lab.load_scenario(path), engine.play(7, 1, 60).columns
    for game in columns["game"][np.argsort(-columns["last_mission"], kind="stable")][:2].tolist():
        whole = lab.replay(scenario, 7, game, crew="random").facts
        assert (whole["outcome"] == "won") == columns["won"][game - 1]
        for number in (each["mission"] for each in whole["missions"][1:]):
            file = tmp_path / f"start-{game}-{number}.toml"
            lab.replay(scenario, 7, game, crew="random", stop_at=number).write(file)
            own = engine_of(file, "random").tell(key_of(7, number - 1, 0), game).facts["sols"]
            which = {"mission": number, "try": 1}
            assert [which | sol for sol in own] == [
                sol for sol in whole["sols"] if sol["mission"] == number
            ]
            checked += 1
    assert checked
