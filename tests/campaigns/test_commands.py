"""Each command, on a campaign whose odds are known."""

import json
import tomllib
from pathlib import Path

import pandas as pd
import pytest

import martians_sim as lab
from martians_sim.batch.saved import load_run
from martians_sim.errors import InputError
from tests.campaigns.conftest import MAST, happens
from tests.faults.test_resume import stop_after

CHANCE = "campaign.missions.Part 1.events.Event 1.chance"
IDLE = {"seed": 1, "crew": "idle", "jobs": 1}
OPTIONS = ("--seed", 1, "--crew", "idle", "--jobs", 1)


@pytest.fixture
def path(campaign):
    """Lost in the second mission, just when the first one's event happens."""
    first, second = happens({"wound_all": 5}, chance="50%"), happens({"wound_all": 5})
    return campaign(first, second, carry=["wounds"], top={"target": ["20%", "30%"]})


def near(truth):
    return pytest.approx(truth, abs=0.05)


def test_the_verdict_says_what_an_early_mission_does_to_a_later_one(path):
    run = lab.simulate(path, 2000, **IDLE)
    found, lost = run.to_json(), 1 - run.win_rate.value
    [effect], [loss] = found["effects"], found["losses"]
    assert (effect["mission"], effect["thing"]) == ("Part 2", "wounds")
    assert effect["change"]["value"] == pytest.approx(-lost)
    assert effect["arrives_with"]["value"] == pytest.approx(4 * 5 * lost)
    assert found["played_on"]["value"] == (~run.games["won"][:512]).mean()
    assert (loss["mission"], loss["outcome"], loss["detail"]) == ("Part 2", "dead", "event")
    assert loss["example"] == run.games[~run.games["won"]]["game"].min()
    assert 'Most are lost in "Part 2"' in " ".join(run.verdict.findings)
    assert run.tables["missions"]["name"].tolist() == ["Part 1", "Part 2"]


@pytest.mark.parametrize("chance", ["30%", None])
def test_a_flag_is_tried_both_ways_if_a_crew_can_have_it(campaign, chance):
    key = {"counters": {"key": 1}}
    first = key | (happens({"key": 1}, chance=chance) if chance else {})
    second = key | {"objectives": [{"name": "Open", "at_least": {"key": 1}}]}
    found = lab.simulate(campaign(first, second), 1000, **IDLE).to_json()["effects"]
    figures = [(e["thing"], e["change"]["value"], e["arrives_with"]["value"]) for e in found]
    assert figures == [("key", 1, near(0.3))] * bool(chance)


def test_the_table_says_where_and_why_each_campaign_was_lost(campaign, cli):
    ends = {"losses": [{"name": "Flood", "at_least": {"seeds": 1}}], "sols": 2}
    goal = {"objectives": [{"name": "Far", "at_least": {"explored": 1}}], "sols": 3}
    risks = [happens({key: 10}, chance="30%") for key in ("wound_all", "seeds")]
    path = campaign(risks[0], ends | risks[1], goal)
    files = ("--export", "games.csv", "--export", "games.xlsx")
    assert cli("run", path, "--games", 60, *OPTIONS, *files).exit_code == 0
    games = pd.read_csv("games.csv").fillna("")
    assert games.equals(pd.read_excel("games.xlsx", engine="calamine").fillna(""))
    columns = ["lost_in", "cause", "failure", "unmet_objective", "last_sol", "mission_2"]
    assert {*games[columns].itertuples(index=False, name=None)} == {
        ("Part 1", "event", "", "", 1, "not reached"),
        ("Part 2", "", "Flood", "", 1, "lost"),
        ("Part 3", "", "", "Far", 3, "won"),
    }
    for ending, mission in (("event", 1), ("Flood", 2), ("Part 3", 3)):
        told = json.loads(cli("replay", path, "--find", ending, *OPTIONS, "--json").stdout)
        assert told["game"] == games[games["last_mission"] == mission]["game"].min()


def test_the_manual_names_every_key_and_column(path):
    page = (Path(__file__).parents[2] / "docs/reference/commands.md").read_text("utf-8")
    run = lab.simulate(path, 50, **IDLE)
    found = run.to_json()
    inner = (
        key for name in ("missions", "losses", "arrivals", "effects") for key in found[name][0]
    )
    keys = {*found, *inner, *run.games} - {"mission_2"}
    assert [key for key in keys if f"`{key}`" not in page] == []


def test_a_saved_run_resumes_and_then_needs_no_file(path, cli, tmp_path):
    whole, out = lab.simulate(path, 9000, **IDLE), tmp_path / "saved"
    for games in (4000, 9001):  # in the batch, and in the games that follow it
        with pytest.raises(KeyboardInterrupt):
            lab.simulate(
                path, 9000, **IDLE, out=out, resume=games > 9000, progress=stop_after(games)
            )
    with pytest.raises(InputError, match="scenario"):
        lab.simulate(lab.load_scenario(path, overrides={CHANCE: 0.4}), out=out, resume=True)
    resumed = cli("run", path, "--out", out, "--resume", "--jobs", 1, "--json")
    for file in tmp_path.glob("*.toml"):
        file.unlink()
    expected = json.loads(json.dumps(whole.to_json()))
    assert json.loads(resumed.stdout) == json.loads(json.dumps(load_run(out).to_json())) == expected
    assert cli("report", out, "--export", "games.csv").exit_code == 0
    assert pd.read_csv("games.csv")["won"].equals(whole.games["won"])
    assert lab.simulate(out / "scenario.toml", 200, **IDLE).games.equals(whole.games[:200])


def test_the_veteran_follows_unless_the_run_is_quick(path, cli):
    words = ("run", path, "--games", 20, "--seed", 1, "--groups", 1, "--jobs", 1, "--json")
    full, quick = (json.loads(cli(*words, *more).stdout) for more in ((), ("--quick",)))
    assert 0 < full["veteran"]["value"] <= 1
    assert quick == full | {"veteran": None}


def test_a_python_crew_plays_every_mission(campaign):
    class Explorer(lab.Crew):
        based_on = "idle"

        def plan(self, hub):
            return [lab.Job("explore", pawns=2)]

    goals = ({"objectives": [{"name": "Look", "at_least": {"explored": n}}]} for n in (1, 2))
    found = lab.simulate(campaign(*goals), 3, **IDLE | {"crew": Explorer}).to_json()
    assert found["win_rate"]["value"] == 1
    assert [each["alone"]["value"] for each in found["missions"]] == [1, 0]


def test_a_replay_tells_each_mission_and_try(campaign, cli):
    skipped = {"entry": {"at_least": {"seeds": 9}}}
    path = campaign({}, skipped, happens({"wound_all": 10}), tries=2, between={"seeds": 1})
    told = cli("replay", path, "--game", 1, *OPTIONS).stdout.splitlines()
    assert [line for line in told if line.startswith(("Mission", "Between", "The campaign"))] == [
        "Mission 1: Part 1, try 1 of 2",
        "Between missions: gain 1 seed",
        "Mission 2: Part 2. Skipped, since its conditions do not hold.",
        "Mission 3: Part 3, try 1 of 2",
        "Mission 3: Part 3, try 2 of 2",
        'The campaign is lost in "Part 3".',
    ]
    refusal = cli("replay", path, "--game", 1, "--stop-at", 2, *OPTIONS).stderr
    assert "plays missions 1 and 3, so it cannot stop at mission 2" in refusal


def test_compare_and_sweep_reach_a_missions_key(path):
    variants = {CHANCE: 0.25}, {"campaign.missions.2.events.Event 1.effects.wound_all": 4}
    found = lab.compare(path, *variants, games=1000, **IDLE).to_json()["variants"]
    assert [each["difference"]["value"] for each in found[1:]] == [near(0.25), near(0.5)]
    vary = {CHANCE: "0..1:0.5", "campaign.tries": [1, 2]}
    for point in lab.sweep(path, vary, games=1000, **IDLE).to_json()["points"]:
        assert point["win_rate"]["value"] == near(1 - point["values"][CHANCE])
    with pytest.raises(InputError, match="only with another campaign"):
        lab.compare(path, path.with_name("m1.toml"))


def test_explain_ranks_the_campaigns_rules_and_its_missions(path):
    found = lab.explain(path, games=100, **IDLE).to_json()
    effects = {each["name"]: each for each in found["effects"]}
    lost = 1 - found["win_rate"]["value"]
    for name in ("wounds not carried", "campaign.between.wound_all from 0 to -1"):
        assert effects[name]["difference"]["value"] == pytest.approx(lost)
    assert effects["campaign.tries from 1 to 2"]["assumed"]
    assert effects["Part 2: sols from 1 to 2"]["key"] == "campaign.missions.Part 2.sols"
    assert found["turning_point"]["mission"]["value"] == 1


def test_explain_takes_one_thing_at_a_time_out_of_what_is_carried(campaign):
    scenario = lab.load_scenario(campaign(*[{"facilities": [MAST]}] * 2))
    levers = {each.label: each for each in scenario.simulator.levers(scenario.spec)}
    assert "mast" in levers["food not carried"].overrides["campaign.carry"]
    assert levers["mast not carried"].assumed


@pytest.mark.parametrize("to", ["campaign.toml", "elsewhere/tuned.toml"])
def test_tune_writes_into_the_campaign_and_leaves_its_missions(path, cli, tmp_path, to):
    (tmp_path / "elsewhere").mkdir()
    before = path.with_name("m1.toml").read_text("utf-8")
    vary = ("--vary", f"{CHANCE}=25%..100%:25%", "--games", 1000)
    assert cli("tune", path, *vary, *OPTIONS, "--quick", "--write", to).exit_code == 0
    assert lab.load_scenario(to).spec.missions[0].events[0].chance == 0.75
    assert path.with_name("m1.toml").read_text("utf-8") == before
    assert "sols" not in str(tomllib.loads(Path(to).read_text("utf-8")))


def test_rate_plays_each_table_and_reads_a_log(campaign, write):
    first = happens({"wound_all": 5}, chance="50%")
    first |= {"difficulty": {"hard": {"edit": {"events": {"Event 1": {"chance": "80%"}}}}}}
    path = campaign(
        first, happens({"wound_all": 5}), top={"crew_size": {"1": {"campaign": {"carry": []}}}}
    )
    log = write("astronauts,result,mission,cause\n" + "4,lost,1,starvation\n" * 9, "log.csv")
    found = lab.rate(path, log=log, games=1000, **IDLE).to_json()
    for cell in found["cells"]:
        truth = 1 if cell["astronauts"] == 1 else 0.2 if cell["difficulty"] else 0.5
        assert cell["win_rate"]["value"] == near(truth)
    assert len(found["cells"]) == 8
    assert found["log"]["missions"][0]["differs"] == "earlier"
    assert found["log"]["causes"][0]["too_many"]


@pytest.mark.parametrize("words", [("learn",), ("play",), ("run", "--crew", "book.toml")])
def test_what_is_for_one_mission_says_so(path, cli, write, words):
    write('based_on = "none"', "book.toml")
    result = cli(words[0], path, *words[1:])
    assert (result.exit_code, "one mission" in result.stderr) == (2, True)
