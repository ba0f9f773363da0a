"""A group's standing between two missions."""

import pytest

import martians_sim as lab
from martians_sim.errors import ScenarioError
from tests.campaigns.conftest import MAST, SHED, happens, start
from tests.campaigns.generated import generated_campaign

HALF = happens({"wound_all": 5}, chance="50%")


@pytest.fixture
def standing(write):
    return lambda **keys: write({"extends": "campaign.toml", "position": keys}, "standing.toml")


@pytest.mark.parametrize(
    ("wounds", "used", "truth"), [(0, 0, 1), (5, 0, 1 - 0.5**3), (5, 2, 0.5), (6, 1, 1 - 0.5**2)]
)
def test_the_odds_of_the_rest(campaign, standing, wounds, used, truth):
    campaign(happens({"wound_all": 10}), HALF, tries=3, between={"wound_all": -5})
    path = standing(mission="Part 2", tries_used=used, carried={"wounds": [0, wounds]})
    found = lab.simulate(path, 2000, seed=1, crew="idle", jobs=1).to_json()
    assert found["win_rate"]["value"] == pytest.approx(truth, abs=0.04 * (truth < 1))
    assert [each["number"] for each in found["missions"]] == [2]


@pytest.mark.parametrize(("done", "missions"), [([], [2, 4]), (["Event 1"], [2, 3, 4])])
def test_what_is_done_chooses_a_later_branch(campaign, standing, done, missions):
    campaign(happens({"food": 1}), {}, {"entry": {"done": "Event 1"}}, {})
    told = lab.replay(standing(mission=2, done=done), 1, 1, crew="idle")
    assert [each["mission"] for each in told.facts["missions"]] == missions


def test_what_is_left_out_or_new_starts_as_the_mission_says(campaign, standing):
    own = {"food": 3, "seeds": 2, "ice": 2, "upgrades": ["Heater"], "broken": ["mast.cpu"]}
    new = {"counters": {"ice": 3}, "upgrades": [{"name": "Heater"}], "facilities": [MAST]}
    campaign({}, new | {"start": own})
    path = standing(mission=2, carried={"food": 1, "ice": 0, "upgrades": [], "broken": ["lab.cpu"]})
    found = start(path)
    assert {key: found[key] for key in own} == own | {"food": 1, "broken": ["lab.cpu", "mast.cpu"]}


def test_added_facilities_can_be_entered(campaign, standing):
    campaign(*[{"facilities": [MAST, SHED]}] * 2)
    shed = {"greenhouses": 3, "plants": 1, "seedlings": [2]}
    carried = {"broken": ["mast.cpu", "shed.cpu"], "shed": shed, "mast": 2}
    found = start(standing(mission=2, carried=carried, raised=["shed"]))
    assert {key: found[key] for key in carried} == carried
    with pytest.raises(ScenarioError, match="the shed does not stand yet"):
        lab.load_scenario(standing(mission=2, carried=carried))


def test_the_map_can_be_entered(campaign, standing):
    area = {"map": {"places": [{"name": "Wreck", "ring": 1, "hidden": True}]}}
    campaign(area, {"map": {}, "entry": {"found": "Wreck"}})
    laid = [{"space": "R1-E", "name": "Wreck", "explored": True, "samples": {"samples": 2}}]
    assert start(standing(mission=2, map=laid))["map"] == laid


def test_what_would_be_ignored_is_warned_of(campaign, standing):
    campaign({}, {"counters": {"ice": 3}})
    path = standing(mission=2, carried={"stress": 3, "ice": 1, "food": 2, "morale": 0})
    assert [each.message for each in lab.load_scenario(path).warnings()] == [
        "has no effect, since stress is not under `campaign.carry`.",
        "has no effect, since no earlier mission has it.",
    ]


@pytest.mark.parametrize(
    ("keys", "problem"),
    [
        ({"mission": "Part 3"}, "position.mission: is none of the campaign's missions"),
        ({"mission": 2, "tries_used": 1}, "position.tries_used: must be below 1"),
        ({"mission": 2, "carried": {"food": 11}}, "position.carried.food: must be from 0 to 10"),
    ],
)
def test_a_mistake_names_its_key(campaign, standing, keys, problem):
    campaign({}, {})
    with pytest.raises(ScenarioError, match=rf"standing.toml:\d+: {problem}"):
        lab.load_scenario(standing(**keys))


@pytest.mark.parametrize("seed", [1, 2])
def test_the_blank_of_any_campaign_can_be_played(campaign, cli, seed):
    missions, keys = generated_campaign(seed)
    assert cli("new", "next.toml", "--position", campaign(*missions, **keys)).exit_code == 0
    assert [w for w in lab.load_scenario("next.toml").warnings() if "position" in w.key] == []
    assert lab.replay("next.toml", 1, 1, crew="idle").facts["missions"][0]["mission"] == 2
