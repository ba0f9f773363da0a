"""The engine and the plain model, given the same luck, play the same games."""

import tomllib
from collections import Counter
from itertools import pairwise
from pathlib import Path

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import martians_sim
from tests import plain_model
from tests.expedition import expedition
from tests.full_mission import full_mission
from tests.keyed_luck import KeyedLuck
from tests.strategies import scenarios

ROOT = Path(__file__).parents[2]
SETS = ["broken", "oxygen_tiles", "energy_tiles"]
UNORDERED = [*SETS, "standing", "skills_used", "objectives_met", "upgrades", "done"]


def assert_same_game(told, expected):
    assert len(told["sols"]) == len(expected.sols)
    for state, model in zip(told["sols"], expected.sols, strict=False):
        found = {key: sorted(it) if key in UNORDERED else it for key, it in state.items()}
        assert {"scorpio_blocked_tokens": 0} | found == model  # listed only where it can happen
    assert len(told["sols"]) == told["last_sol"] == expected.last_sol
    assert told["outcome"] == expected.outcome
    assert (told["cause"], told["failure"]) == (expected.cause, expected.failure)
    assert told.get("route") == expected.route


def recorder(decisions, jobs=None):
    """The random crew, which notes its decisions as `plain_model.Given` takes them."""

    def noted(hub, answer, *question):
        decisions.append(((hub.sol, *question), answer))
        return answer

    class Recorder(martians_sim.Crew):
        based_on = "random"

        def plan(self, hub):
            return noted(hub, super().plan(hub) if jobs is None else jobs, "plan")

        def shut_down(self, hub, resource, count):
            return noted(hub, super().shut_down(hub, resource, count), "shut_down", resource, count)

        def pay_for_wilting(self, hub):
            return noted(hub, super().pay_for_wilting(hub), "pay_for_wilting", hub.wilting_farm)

        def go_hungry(self, hub, portions):
            return noted(hub, super().go_hungry(hub, portions), "go_hungry", portions)

        def give_up_sample(self, hub):
            return noted(hub, super().give_up_sample(hub), "give_up_sample")

        def choose(self, hub, card, choices):
            return noted(hub, super().choose(hub, card, choices), "choose", card, list(choices))

        def choose_skill(self, hub, skills):
            return noted(hub, super().choose_skill(hub, skills), "choose_skill", list(skills))

        def choose_reroll(self, hub, skill, job, dice):
            die = super().choose_reroll(hub, skill, job, dice)
            return noted(hub, die, "choose_reroll", skill, dice)

    return Recorder


def notable_events(game):
    yield game.cause or game.outcome
    for before, after in pairwise(game.sols):
        for key in SETS:
            if len(after[key]) > len(before[key]):
                yield key
        if after["plants"] < before["plants"] and 6 in after["seedlings"]:
            yield "wilting"
        if after["plants"] > before["plants"] and 6 in before["seedlings"]:
            yield "growth"


def test_generated_scenarios_agree_sol_by_sol(write):
    seen = Counter()

    @settings(max_examples=100)
    @given(scenarios(), st.integers(0, 10**15 - 1))
    def agree(scenario, seed):
        loaded = martians_sim.load_scenario(write(scenario))
        for game in (1, 2, 3):
            expected = plain_model.play(scenario, KeyedLuck(seed, game))
            told = martians_sim.replay(loaded, seed, game, crew="idle").to_json()
            assert_same_game(told, expected)
            seen.update(notable_events(expected))

    agree()
    # Agreement on quiet games would prove little.
    endings = ["won", "failed", "timeout", "threshold", "starvation", "fight", "morale", "event"]
    assert {*endings, *SETS, "wilting", "growth"} == set(seen)


def test_a_batch_of_the_drill_ends_as_the_model_does_game_by_game():
    scenario = tomllib.loads((ROOT / "scenarios/production-drill.toml").read_text("utf-8"))
    games = martians_sim.simulate("production-drill", 300, seed=5, crew="idle").games
    models = [plain_model.play(scenario, KeyedLuck(5, game)) for game in games["game"]]
    assert list(games["outcome"]) == [model.outcome for model in models]
    assert list(games["last_sol"]) == [model.last_sol for model in models]
    assert list(games["cause"].dropna()) == [model.cause for model in models if model.cause]
    assert {"won", "dead"} == set(games["outcome"])


def assert_agreement(mission, scenario, seed, game, seen, jobs=None):
    """Play the random crew's game again in the model. `jobs` takes the place of its plans."""
    decisions = []
    told = martians_sim.replay(scenario, seed, game, crew=recorder(decisions, jobs)).to_json()
    crew = plain_model.Given(decisions)
    expected = plain_model.play(mission, KeyedLuck(seed, game), crew, seen)
    assert_same_game(told, expected)
    assert not crew.left
    seen[expected.cause or expected.outcome] += 1


MUST_BE_EXERCISED = {
    *["won", "failed", "timeout", "threshold", "starvation", "fight", "morale", "event", "action"],
    *["shut_down", "pay_for_wilting", "go_hungry", "give_up_sample", "choose"],
    *["reflect", "unwind", "heal", "manage", "explore", "gather", "research", "plant", "build"],
    *["repair", "strip", "unblock", "mission", "respond", "tile lifted", "second Restart"],
    *["Froggy", "Scorpio", "machine", "machine of a colour", "fee", "dearer Build"],
    *["forced roll", "adventure", "refund", "called off", "card discarded"],
    *["raise", "hosted", "added farm sown", "added farm wilts"],
    *["reroll", "skill's pawn", "skill's effects", "wound mark"],
    *["seat each", "seat random", "seat most_wounded", "seat least_wounded", "seat Medic"],
    *["later", "later spared", "route closed", "won by a route"],
}


MUST_BE_EXERCISED_TOO = {
    *["explore", "blank", "hidden place", "gather", "gathered a counter", "give_up_sample"],
    *["passing", "sideways", "at a space", "at a tile", "needed rover"],
    *["Scorpio stuck", "block Froggy", "block Scorpio", "Scorpio unblocked"],
    *["install", "each_sol", "edited", "upgrade off"],
    *["set", "on_failure", "action's choice", "skill spent"],
    *(
        f"{key} {holds}"
        for key in ["any_of", "broken", "done", "not_done", "installed", "found"]
        for holds in (True, False)
    ),
}


@pytest.mark.parametrize(
    ("author", "missions", "rules"),
    [(full_mission, 100, MUST_BE_EXERCISED), (expedition, 16, MUST_BE_EXERCISED_TOO)],
    ids=["full_mission", "expedition"],
)
def test_they_agree_sol_by_sol_under_the_random_crews_orders(write, author, missions, rules):
    exercised = Counter()
    for seed in range(missions):
        mission = author(seed)
        loaded = martians_sim.load_scenario(write(mission))
        for game in (1, 2):
            try:
                assert_agreement(mission, loaded, seed, game, exercised)
            except (AssertionError, plain_model.IllegalPlanError) as error:
                error.add_note(f"In game {game} of {author.__name__}({seed}), with that seed.")
                raise
    assert rules - set(exercised) == set()


@pytest.mark.parametrize("name", ["standard-map", "fallen-probe", "second-wave"])
def test_they_agree_on_the_bundled_map_and_upgrades(name):
    scenario = martians_sim.load_scenario(name)
    mission, exercised = scenario.document.plain(), Counter()
    mission["edit"] = {"actions": mission["rules"].pop("actions", {})}
    for game in range(1, 6):
        assert_agreement(mission, scenario, 1, game, exercised)
    assert exercised["explore" if "map" in mission else "install"]


def job(*what, leader=1, pawns=1, **more):
    return martians_sim.Job(*what, leader=leader, pawns=pawns, **more)


@pytest.mark.parametrize(
    ("jobs", "objection"),
    [
        ([job("reflect")] * 3, "too few pawns"),
        ([job("research")], "cost"),
        ([job("gather")], "no target"),
        ([job("heal")], "shut down"),
        ([job("unwind", "stress")], "fee"),
        ([job("reflect", rover="Scorpio")], "indoors"),
        ([job("explore", rover="Froggy")] * 2, "rover taken"),
        ([job("explore", leader=seat) for seat in (1, 2, 3, 4)], "price"),
    ],
)
def test_the_model_and_the_engine_refuse_the_same_plans(write, jobs, objection):
    start = {"energy_tiles": ["med_lab"], "broken": ["crew_quarters.oxygen_filter"]}
    mission, asked = {"sols": 1, "start": start}, []

    class Asker(martians_sim.Crew):
        based_on = "idle"

        def plan(self, hub):
            asked.append((hub.allows(jobs[:-1]), hub.allows(jobs)))
            return []

    martians_sim.replay(write(mission), 1, 1, crew=Asker)
    assert asked == [(True, False)]
    with pytest.raises(plain_model.IllegalPlanError, match=f"^{objection}:"):
        plain_model.play(mission, KeyedLuck(1, 1), plain_model.Given([((1, "plan"), jobs)]))


def malfunction(**effects):
    return {
        "events": [{"name": "Alarm", "sol": 1, "effects": {"draw": "system"}}],
        "decks": {"system": [{"name": "Fault", "effects": effects | {"seeds": 1}}]},
    }


def added(like):
    return {"facilities": [{"name": "Annex", "like": like, "needs": ["energy"]}]}


ROUGH_ARC = [
    {"name": space, "space": space, "explored": True, "rough": True}
    for space in ("R1-N", "R2-N", "R3-N", "R3-NE")
]

# A mission and a plan for each.
RARE = {
    "Froggy explores inwards over rough ground": (
        {"map": {"places": ROUGH_ARC}},
        [
            job(
                "explore",
                pawns=4,
                rover="Froggy",
                at="R2-NE",
                trail=[p["space"] for p in ROUGH_ARC],
            )
        ],
    ),
    "hunger marks several": (
        {
            "start": {"plants": 0},
            "rules": {"wounds_to_die": 2, "wound_marks": [1], "on_wound_mark": {"wound": 1}},
        },
        [],
    ),
    "stress marks before a penalty": (
        {
            "start": {"stress": 17, "map_samples": 1, "broken": ["probe_bay.hardware"]},
            "rules": {"wound_marks": [1], "on_wound_mark": {"repair": "probe_bay.hardware"}},
        },
        [],
    ),
    "card changes a stopped added farm": (
        added("farm") | malfunction(annex={"plants": 1}) | {"start": {"energy_tiles": ["annex"]}},
        [],
    ),
    "card raises what is shut down": (
        added("lab")
        | malfunction(**{"raise": "annex", "break": "annex.cpu"})
        | {"start": {"energy_tiles": ["annex"]}},
        [],
    ),
    "host's hardware forces no roll": (
        added("lab")
        | {
            "start": {
                "seeds": 1,
                "greenhouses": 5,
                "oxygen": 1,
                "extra_energy": 1,
                "broken": ["lab.hardware", "annex.oxygen_filter"],
            }
        },
        [job("plant")],
    ),
    "Restart called off": (
        {
            "start": {"energy_tiles": ["med_lab"]},
            "actions": [{"name": "Blunder", "effects": {"shut_down_oxygen": "lab"}}],
            "edit": {"actions": {"restart": {"facility": "lab"}}},
        },
        [job("Blunder"), job("restart", "energy", target="med_lab")],
    ),
}


@pytest.mark.parametrize("case", RARE)
def test_they_agree_on_what_generated_games_seldom_meet(write, case):
    keys, jobs = RARE[case]
    mission = {"sols": 1} | keys
    assert_agreement(mission, write(mission), 1, 1, Counter(), jobs)


REFUSED = {
    "Explores of other than a region": (
        {"edit": {"actions": {"explore": {"effects": {"explored": 3}}}}},
        [job("explore", pawns=2), job("explore", leader=2)],
    ),
    "limited sowing of several farms": (
        added("farm")
        | {"start": {"seeds": 2, "greenhouses": 5, "extra_energy": 1}}
        | {"edit": {"actions": {"plant": {"times": 1}}}},
        [job("plant"), job("plant", "annex")],
    ),
}


@pytest.mark.parametrize("case", REFUSED)
def test_they_both_refuse_a_second_job_that_the_first_rules_out(write, case):
    keys, jobs = REFUSED[case]
    mission = {"sols": 1} | keys
    assert_agreement(mission, write(mission), 1, 1, Counter(), jobs[:1])
    with pytest.raises(ValueError, match="Illegal order"):
        martians_sim.replay(write(mission), 1, 1, crew=recorder([], jobs))
    with pytest.raises(plain_model.IllegalPlanError):
        plain_model.play(mission, KeyedLuck(1, 1), plain_model.Given([((1, "plan"), jobs)]))
