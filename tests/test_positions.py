"""Games that are stopped, written down and played on."""

import json
import math
import textwrap
import tomllib

import numpy as np
import pytest

import martians_sim
from martians_sim import Job
from martians_sim.games.first_martians.engine import MissionEngine
from martians_sim.games.first_martians.position_writer import PositionWriter
from martians_sim.games.first_martians.rules.state import TILE_STRIDE
from martians_sim.games.first_martians.scenario.lowering import Lowered
from martians_sim.scenario.positions import write_position
from tests.expedition import expedition
from tests.full_mission import full_mission
from tests.rules.orders import plans

MISSION = """
    name = "Dig"
    sols = 6
    counters.ore = 9
    start.food = 10
    roles = [{ name = "Miner" }]
    skills = [{ name = "Grit", role = "Miner", cost = { tokens = 1 }, effects = { stress = -1 } }]
    events = [{ name = "Gust", chance = 1.0, times = 2, effects = { seeds = 1 } }]
    actions = [{ name = "Mine", pawns = 4, per_sol = 2, times = 9, effects = { ore = 1 } }]
    objectives = [
        { name = "First ore", at_least = { ore = 1 }, by_sol = 2, effects = { spare_parts = 3 } },
        { name = "Full hold", at_least = { ore = 7 } },
    ]
    decks.event = [
        { name = "Haze", copies = 2 },
        { name = "Hissing seal", delay = 2, later = { samples = 1 } },
        { name = "Find", effects = { explored = 1 } },
    ]
    difficulty.hard.start.food = 1
    crew_size.2.start.food = 7
"""


@pytest.fixture
def position(write):
    """Write a position of the mission above, at sol 4 unless it says otherwise."""
    write(MISSION, "dig.toml")

    def write_file(keys="", start="", top=""):
        usual = {"sol": 4, "objectives_met": ["First ore"]}
        return write(
            {"extends": "dig.toml", **tomllib.loads(top)}
            | {"start": {"ore": 2} | tomllib.loads(start)}
            | {"position": usual | tomllib.loads(textwrap.dedent(keys))}
        )

    return write_file


def sols_of(path, game=1, **keys):
    return martians_sim.replay(path, 1, game, crew="idle", **keys).to_json()["sols"]


def test_stopping_and_playing_on_wins_as_often_as_not_stopping(tmp_path):
    scenario, sol = martians_sim.load_scenario("red-fever", overrides={"astronauts": 3}), 4
    surprises = []
    for game in range(1, 61):
        whole = martians_sim.replay(scenario, 1, game, crew="novice").to_json()
        if whole["last_sol"] >= sol:
            martians_sim.replay(scenario, 1, game, crew="novice", stop_at=sol).write(
                tmp_path / "on.toml"
            )
            on = martians_sim.simulate(tmp_path / "on.toml", 50, seed=2, crew="novice", jobs=1)
            surprises.append((whole["outcome"] == "won") - on.win_rate.value)
    assert len(surprises) > 40
    assert abs(np.mean(surprises)) <= 3 * np.std(surprises) / math.sqrt(len(surprises))
    assert np.std(surprises) > 0


# What a game needs in order to go on. The rest is luck, a tally, or worked out before it is read.
KEPT = (
    *("sol", "first_player", "objectives_met", "objectives_rewarded", "objectives_missed"),
    *("wounds", "tokens", "extra_pawns", "tiles", "face_up", "times_used", "map_samples"),
    *("cargo", "blocked_tokens", "bay_tokens", "lasting_productivity"),
    *("quantities", "explored_spaces", "cliffs", "terrains", "last_explored", "samples_by_kind"),
)


def in_play(lowered, game):
    """The record, with each card by its name, since copies are alike."""
    names = [lowered.labels[card.entry].name for card in lowered.rules[0].cards[:400]]
    drawn = {card for card in range(400) if int(game.drawn[card // 64]) >> card % 64 & 1}
    hidden = {
        int(game.fronts[place])
        for place in range(2 * TILE_STRIDE)
        if game.tiles[place // TILE_STRIDE] >> place % TILE_STRIDE & 1
        and not game.face_up >> place & 1
    }
    return {key: np.asarray(getattr(game, key)).tolist() for key in KEPT} | {
        "drawn": sorted(names[card] for card in drawn - hidden),
        "places": sorted(
            zip((p.terrain for p in lowered.rules[0].places), game.place_spaces, strict=True)
        ),
        "to come": [(f.entry, f.due) for f in game.follow_ups[: game.follow_up_count] if f.due],
        "lasting": [(c.ends, c.amount, c.quantity) for c in game.lasting[: game.lasting_count]],
    }


@pytest.mark.parametrize(("author", "missions"), [(full_mission, 25), (expedition, 10)])
def test_a_position_holds_the_whole_game_whatever_the_mission_uses(
    write, tmp_path, author, missions
):
    checked = 0
    for seed in range(missions):
        scenario = martians_sim.load_scenario(write(author(seed)))
        lowered = Lowered(scenario.spec)
        marks = PositionWriter(lowered)
        MissionEngine(scenario.spec, "random").tell(seed, 1, None, marks)
        for point in list(marks.points)[-3:]:
            write_position(scenario, marks.at(*point), tmp_path / "on.toml")
            again = martians_sim.load_scenario(tmp_path / "on.toml").spec
            assert MissionEngine(again, "idle").first_position() == marks.at(*point)
            resumed = Lowered(again)
            resumed.start.column("fronts")[0][:] = [
                front if resumed.start[0].face_up >> place & 1 else -1
                for place, front in enumerate(resumed.start[0].fronts)
            ]
            assert in_play(resumed, resumed.start[0]) == in_play(lowered, marks.points[point][0])
            checked += 1
    assert checked > 2 * missions


SEARCH = """
    sols = 4
    counters.clay = 9
    start.extra_pawns = [2, 2, 2, 2]
    map.places = [
        { name = "Wreck", ring = 1, hidden = true, samples = { clay = 2 } },
        { name = "Mast", ring = 2 },
        { name = "Pad", space = "R1-N", explored = true, samples = 2, passing = { wound = 1 } },
    ]
    decks.ring_1 = [{ name = "A" }, { name = "B", samples = 1 }, { name = "C", cliff = true }]
    events = [{ name = "Windfall", sol = 2, effects = { map_samples = 1 } }]
    actions = [{ name = "Study", times = 1 }]
    upgrades = [{ name = "Lamp", done = "Study", each_sol = { seeds = 1 } }]
"""
SEARCHERS = plans(
    [Job("explore", at=space, pawns=2) for space in ("R1-S", "R1-E")]
    + [Job("Study"), Job("gather")],
    [Job("Lamp", pawns=2)],
    [Job("explore", at=f"R1-{way}", pawns=2) for way in ("NE", "SE", "SW", "W", "NW")],
)


def test_a_game_on_the_map_goes_on_the_same_and_its_file_does_not_name_a_hidden_place(
    write, tmp_path
):
    scenario, path, unfound = martians_sim.load_scenario(write(SEARCH)), tmp_path / "on.toml", 0
    for game in range(1, 9):
        whole = martians_sim.replay(scenario, 1, game, crew=SEARCHERS).to_json()["sols"]
        martians_sim.replay(scenario, 1, game, crew=SEARCHERS, stop_at=2).write(path)
        assert martians_sim.replay(path, 1, game, crew=SEARCHERS).to_json()["sols"] == whole[1:]
        is_found = "Wreck" in (whole[0]["map"][space]["name"] for space in ("R1-S", "R1-E"))
        assert ("Wreck" in path.read_text("utf-8")) == is_found
        unfound += not is_found
    assert 0 < unfound < 8


def test_a_hidden_place_is_dealt_afresh_among_the_spaces_that_are_left(write):
    known = [{"space": f"R1-{way}"} for way in ("N", "NE", "E", "SE", "S", "SW")]
    goal = {"name": "Find it", "found": "Wreck"}
    keys = {
        "extends": write(SEARCH).name,
        "objectives": [goal],
        "position": {"sol": 4, "map": known},
    }
    crew = plans([], [], [], [Job("explore", at="R1-W", pawns=2)])
    result = martians_sim.simulate(write(keys), 200, seed=1, crew=crew, jobs=1)
    assert result.win_rate.value == pytest.approx(0.5, abs=0.12)


def test_a_new_position_shows_the_places_that_start_explored(write):
    spec = martians_sim.load_scenario(write(SEARCH)).spec
    written = tomllib.loads(MissionEngine(spec, "idle").first_position().tables)
    pad = {"space": "R1-N", "name": "Pad", "explored": True, "samples": {"samples": 2}}
    assert written["position"]["map"] == [pad]


def test_an_action_whose_uses_are_spent_is_done(write):
    position = {"sol": 2, "times": {"actions": {"Study": 1}}}
    assert sols_of(write({"extends": write(SEARCH).name, "position": position}))[0]["done"] == [
        "Study"
    ]


@pytest.mark.parametrize(
    ("spaces", "words"),
    [
        ([{"space": "R1-S"}] * 2, "listed twice"),
        ([{"space": "R1-S", "name": "A"}, {"space": "R1-E", "name": "A"}], 'no "A" left'),
        ([{"space": "R2-S", "name": "Wreck"}], 'no "Wreck" left'),
        ([{"space": "R1-N", "name": "A"}], 'holds "Pad"'),
        ([{"space": "R1-S", "name": "A", "explored": False}], "so it is explored"),
        (
            [{"space": f"R1-{w}"} for w in ("NE", "E", "SE", "S", "SW", "W", "NW")],
            "leaves no space",
        ),
    ],
)
def test_an_impossible_map_is_refused(write, spaces, words):
    keys = {"extends": write(SEARCH).name, "position": {"sol": 2, "map": spaces}}
    with pytest.raises(martians_sim.ScenarioError, match=words):
        martians_sim.load_scenario(write(keys))


def test_play_goes_on_in_its_sol_and_an_objective_does_not_pay_twice(position):
    sols = sols_of(position())
    assert [state["sol"] for state in sols] == [4, 5, 6]
    assert [state["spare_parts"] for state in sols] == [0, 0, 0]
    assert sols[-1]["objectives_met"] == ["First ore"]
    assert sols_of(position("sol = 2\nobjectives_met = []"))[0]["spare_parts"] == 3


def test_what_is_hidden_is_dealt_afresh_from_what_is_not_discarded(position):
    path = position('discards.event = ["haze", "Haze"]')
    # Sol 4 draws one of the two cards that are left, and sol 5 the other.
    explored = {tuple(s["explored"] for s in sols_of(path, game)[:2]) for game in range(1, 13)}
    assert explored == {(0, 1), (1, 1)}


def test_what_is_pending_comes_and_what_is_spent_stays_spent(position):
    keys = """
        discards.event = ["Hissing seal"]
        pending = [{ name = "Hissing seal", due = 5 }]
        times.events.Gust = 1
        lasting = [{ quantity = "solar_panel_1", amount = -2, until = 4 }]
    """
    sols = sols_of(position(keys, start="solar_panel_1 = 5"))
    assert [state["samples"] for state in sols] == [0, 1, 1]
    assert [state["seeds"] for state in sols] == [1, 1, 1]
    assert [state["solar_panel_1"] for state in sols] == [5, 5, 5]


def test_the_board_stands_whatever_the_crew_size_and_difficulty_would_set(position):
    path = position('difficulty = "hard"', start="food = 3", top="astronauts = 2")
    assert martians_sim.load_scenario(path).spec.start.food == 3
    path = position('difficulty = "hard"')
    assert martians_sim.load_scenario(path).spec.start.food == 1


@pytest.mark.parametrize(
    ("keys", "place", "cause"),
    [
        ("sol = 7", "position.sol", "after the last sol, which is 6 (C2)"),
        ("objectives_met = []", "position.sol", 'past the deadline of "First ore"'),
        ('objectives_met = ["First ore", "Full hold"]', "objectives_met", "was won"),
        ('objectives_met = ["First ore", "Ful hold"]', "objectives_met", '"Full hold"'),
        ('objectives_lapsed = ["Full hold"]', "objectives_lapsed", "stays met"),
        ('objectives_missed = ["Full hold"]', "objectives_missed", "no deadline"),
        ('discards.event = ["Find", "Find"]', "discards.event", "has 1 copy (H7)"),
        ('discards.event = ["Hase"]', "discards.event", '"Haze"'),
        ('discards.evnt = ["Haze"]', "discards.evnt", '"event"'),
        ('pending = [{ name = "Haze", due = 5 }]', "pending", "(E2)"),
        ('pending = [{ name = "Hissing seal", due = 6 }]', "due", "must be sol 4 to 5"),
        ("times.events.Gust = 3", "times.events.Gust", "at most its `times`, 2 (E1)"),
        ('lasting = [{ quantity = "food", amount = 1, until = 5 }]', "quantity", "temporary"),
        ('lasting = [{ quantity = "extra_food", amount = 1, until = 2 }]', "until", "is past"),
        ('face_up = [{ resource = "energy", facility = "lab" }]', "facility", "no such tile"),
        ('skills_used = ["Grit"]', "skills_used", "(X6)"),
        ('bay_tokens = ["lab"]', "bay_tokens", "no Working Bay"),
        ('difficulty = "hrad"', "scenario-", '"hard"'),
    ],
)
def test_an_impossible_position_gets_its_key_and_its_rule(position, keys, place, cause):
    with pytest.raises(martians_sim.ScenarioError) as error:
        martians_sim.load_scenario(position(keys))
    [problem] = map(str, error.value.problems)
    assert place in problem
    assert cause in problem


def test_a_position_in_the_action_phase_gets_the_experts_plan(cli, position):
    # Eight pawns mine twice, and that is the only way to fill the hold in the last sol.
    path = position('sol = 6\nphase = "action"', start="ore = 5")
    said = json.loads(cli("run", path, "--games", 100, "--seed", 1, "--json").stdout)
    assert said["plan"]["crew"] == "expert"
    assert [job.split(":")[0] for job in said["plan"]["jobs"]] == ["Mine", "Mine"]
    assert said["plan"]["win_rate"]["value"] == 1
    assert "The expert crew's plan:\n  Mine: 4 pawns" in cli("run", path, "--games", 100).stdout

    doomed = position('sol = 6\nphase = "action"', start="ore = 4")
    assert martians_sim.next_plan(doomed, 50, seed=1).win_rate.value == 0
    with pytest.raises(ValueError, match='phase = "action"'):
        martians_sim.next_plan(position())


def test_the_action_phase_is_not_preceded_by_its_sols_other_phases(position):
    assert sols_of(position())[0]["seeds"] == 1
    assert sols_of(position('phase = "action"'))[0]["seeds"] == 0


def test_a_person_who_stops_can_go_on(cli, write, tmp_path):
    write(MISSION, "dig.toml")
    left = cli("play", "dig.toml", "--seed", 1, "--difficulty", "hard", typed="done\nquit\n").stdout
    assert "martians-sim play dig-sol-2.toml" in left
    saved = tomllib.loads((tmp_path / "dig-sol-2.toml").read_text(encoding="utf-8"))
    assert saved["extends"] == "dig.toml"
    assert (saved["position"]["sol"], saved["position"]["phase"]) == (2, "action")
    assert (saved["position"]["difficulty"], saved["start"]["seeds"]) == ("hard", 2)

    again = cli("play", "dig-sol-2.toml", typed="quit\n").stdout
    assert "The HUB in sol 2 of 6" in again
    assert tomllib.loads((tmp_path / "dig-sol-2-2.toml").read_text(encoding="utf-8")) == saved


def test_a_position_never_replaces_a_scenario(cli, write):
    mission, other = write(MISSION, "dig.toml"), write("sols = 3", "other.toml")
    for path in (mission, other):
        before = path.read_bytes()
        done = cli("replay", mission, "--seed", 1, "--game", 1, "--stop-at", 2, "--write", path)
        assert done.exit_code == 2
        assert "did not write it" in done.stderr
        assert path.read_bytes() == before


def test_a_position_is_not_tuned_for_each_crew_size(cli, write):
    assert cli("new", "at.toml", "--position", write(MISSION)).exit_code == 0
    done = cli("tune", "at.toml", "--each-size", "--target", "50%", "--vary", "start.food=0..3")
    assert (done.exit_code, done.stdout) == (2, "")
    assert "its own number of astronauts" in done.stderr


def test_rules_changed_on_the_command_line_go_with_the_position(cli, write, tmp_path):
    words = ["replay", write(MISSION), "--seed", 1, "--game", 1, "--set", "sols=9"]
    assert cli(*words, "--stop-at", 2, "--write", "on.toml").exit_code == 0
    assert martians_sim.load_scenario(tmp_path / "on.toml").spec.sols == 9
    assert "cannot stop at the start of sol 30" in cli(*words, "--stop-at", 30).stderr


def test_a_position_to_fill_in_plays_as_its_scenario_does(cli, tmp_path):
    assert cli("new", "on.toml", "--position", "dust-season").exit_code == 0
    assert sols_of(tmp_path / "on.toml") == sols_of("dust-season")


def test_studies_and_reports_go_on_from_a_position(cli, position, tmp_path):
    # Three sols give six loads, so one ore wins and none does not.
    found = martians_sim.sweep(
        position(), {"start.ore": [0, 1]}, games=50, seed=1, jobs=1
    ).to_json()
    assert [point["win_rate"]["value"] for point in found["points"]] == [0, 1]
    done = cli("run", position(start="ore = 0"), "--quick", "--games", 50, "--report", "r.pdf")
    assert "Played on from the Event phase of sol 4." in done.stdout
    assert (tmp_path / "r.pdf").stat().st_size


def test_a_saved_run_of_a_position_opens_again_at_its_difficulty(cli, position, tmp_path):
    path = position('difficulty = "hard"')
    assert cli("run", path, "--crew", "idle", "--games", 20, "--out", "saved").exit_code == 0
    assert cli("report", "saved", "--export", "games.csv").exit_code == 0
    assert sols_of(tmp_path / "saved/scenario.toml") == sols_of(path)


def test_a_position_has_no_sheet_of_its_own(cli, position):
    assert "Print the mission's own" in cli("check", position(), "--sheet", "s.pdf").stderr


def test_rate_keeps_to_the_table_of_a_position(position):
    cells = martians_sim.rate(position(), games=20, seed=1, crew="idle", jobs=1).to_json()["cells"]
    assert [cell["astronauts"] for cell in cells] == [4]


def test_a_game_in_progress_is_not_judged_against_its_missions_target(cli):
    cli("replay", "dust-season", "--seed", 1, "--game", 3, "--stop-at", 4, "--write", "p.toml")
    result = cli("run", "p.toml", "--games", 50, "--quick")
    assert (result.exit_code, "target" in result.stdout) == (0, False)
