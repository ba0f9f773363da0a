"""A crew that learns is several groups, and every interval covers their luck."""

import json
import math
import os
import shlex
from collections import defaultdict
from pathlib import Path

import numpy as np
import pytest
from scipy import stats

import martians_sim
from martians_sim import Crew
from martians_sim.batch.stopping import Margins, StoppingRule
from martians_sim.estimates import Z95, bonferroni_z, share, t_quantile
from martians_sim.games.first_martians.crews.playbook import NEVER, Playbook, Title
from martians_sim.games.first_martians.learning.lessons import Lessons
from martians_sim.games.first_martians.learning.trainer import MissionTrainer
from martians_sim.games.learning import SERIES, Course, Rotation, Training
from martians_sim.target import against_target, compare_to_target

# A group that takes the vaccine wins half its games. One that shuns it wins none.
VACCINE = """
    name = "Vaccine"
    sols = 2
    counters = { dose = 1 }
    actions = [{ name = "Vaccinate", effects = { dose = 1 } }]
    events = [{ name = "Storm", sol = 1, chance = 0.5, effects = { wound_all = 20 } }]
    objectives = [{ name = "Safe", at_least = { dose = 1 } }]
"""


@pytest.fixture
def taught(forget, monkeypatch):
    """Every fourth group learns to shun the vaccine. Gives the groups that have learned."""
    groups = []

    def learn(_, training, needed):
        groups.append(training.group)
        shuns = training.group % 4 == 0
        return Lessons(Playbook(advice={Title("Vaccinate"): NEVER} if shuns else {})).to_text()

    monkeypatch.setattr(MissionTrainer, "learn", learn)
    return groups


@pytest.fixture
def vaccine(write, taught):
    return martians_sim.load_scenario(write(VACCINE, "vaccine.toml"))


def student(values, groups=16):
    """The margin across the groups' own means, with the manual's allowance for skew."""
    means = np.asarray(values, float).reshape(-1, groups).mean(axis=0)
    return stats.t.ppf(0.975, groups - 1) * stats.sem(means) * math.sqrt(1 + 2 / groups)


@pytest.mark.parametrize("freedom", [1, 2, 3, 4, 7, 15, 200])
@pytest.mark.parametrize("z", [Z95, bonferroni_z(150)])
def test_students_quantile(z, freedom):
    assert t_quantile(z, freedom) == pytest.approx(stats.t.ppf(stats.norm.cdf(z), freedom))


@pytest.mark.parametrize(
    ("rates", "sizes"),
    [
        (np.linspace(0.45, 0.55, 9), [625] * 16),
        (np.linspace(0.25, 0.65, 9), [625] * 16),
        (np.linspace(0.25, 0.65, 9), [5000] * 2),
        (np.linspace(0.25, 0.65, 9), [10_000]),
        (np.linspace(0.25, 0.65, 9), [5000] * 4 + [20] * 12),
        ([0.6] * 9 + [0.48], [625] * 16),
        ([0.6] * 5 + [0.45], [2500] * 4),
        ([0.01] * 3 + [0.06], [625] * 16),
    ],
)
def test_a_share_holds_the_mean_of_all_groups_however_few_or_lopsided(rates, sizes):
    luck, truth = np.random.default_rng(1), np.mean(rates)
    wins = luck.binomial(sizes, luck.choice(rates, (4000, len(sizes)))).tolist()
    found = [share(sum(w), sum(sizes), groups=[*zip(w, sizes, strict=True)]) for w in wins]
    assert np.mean([each.low <= truth <= each.high for each in found]) >= 0.93


def test_groups_take_turns_and_the_interval_is_across_them(vaccine):
    run = martians_sim.simulate(vaccine, 3200, seed=1)
    games = run.games
    by_group = games.groupby((games["game"] - 1) % 16 + 1)["won"].mean()
    assert [*by_group[by_group == 0].index] == [4, 8, 12, 16]
    assert run.to_json()["groups"] == {"count": 16, "lowest": 0, "highest": by_group.max()}
    assert run.win_rate.value == games["won"].mean()
    assert run.win_rate.margin == pytest.approx(student(games["won"]), rel=0.05)
    assert "Its 16 groups differ widely, from 0% to" in " ".join(run.verdict.findings)

    timeouts = next(c.share for c in run.findings.causes() if c.label == "Out of time: Safe")
    assert timeouts.margin == pytest.approx(student(games["outcome"] == "timeout"), rel=0.05)
    assert run.survival["high"][1] - run.survival["low"][1] < 0.06  # the storm spares no group
    assert run.tables["not_lost"].iloc[-1].to_dict() == pytest.approx(run.win_rate.to_json())


def test_groups_that_are_alike_are_not_said_to_differ(vaccine):
    assert not martians_sim.simulate(vaccine, 3000, seed=1, groups=3).verdict.spread


def test_studies_cover_the_groups_too(vaccine):
    calmer, shared = vaccine.changed({"events.Storm.chance": 0.1}), {"games": 1600, "seed": 1}
    before, after = (martians_sim.simulate(each, **shared) for each in (vaccine, calmer))
    gain = after.games["won"].astype(int) - before.games["won"]
    difference = martians_sim.compare(vaccine, calmer, **shared).variants[1].difference
    assert difference.value == pytest.approx(after.win_rate.value - before.win_rate.value)
    assert difference.margin == pytest.approx(student(gain), rel=0.1)

    vary = {"events.Storm.chance": [0.1]}
    assert martians_sim.sweep(vaccine, vary, **shared).points[0].measured.mean == after.win_rate
    assert martians_sim.explain(vaccine, **shared).baseline.mean == before.win_rate
    rating = martians_sim.rate(vaccine.changed({"astronauts": 4}), crew="standard", **shared)
    assert rating.home.by_crew["standard"].mean == before.win_rate
    doses = martians_sim.sweep(vaccine, vary, metric="dose", **shared).points[0].measured.mean
    assert 1 <= doses.margin / student(after.games["dose"]) < 1.5


def test_the_groups_of_two_crews_are_paired_by_the_larger(vaccine):
    found = martians_sim.compare(vaccine, vaccine, crew=["idle", "standard"], games=1600, seed=1)
    won = martians_sim.simulate(vaccine, 1600, seed=1).games["won"]
    assert found.variants[1].difference.margin == pytest.approx(student(won), rel=0.1)


def test_each_veteran_builds_on_its_own_standard_groups_which_play_the_same_games(vaccine):
    trainer, sources = vaccine.simulator.engine(vaccine.spec, "idle").trainer, defaultdict(set)
    for game in (*range(1, 33), *range(SERIES + 1, SERIES + 33)):
        sources[Rotation(4).group_of(game)].add(Rotation(16).group_of(game))
    for veteran, groups in sources.items():
        assert {n.group for n in trainer.needs(Training(Course("veteran"), veteran))} == groups


def test_only_the_groups_that_play_rehearse_and_only_once(vaccine, taught):
    martians_sim.replay(vaccine, 1, 21)
    assert taught == [5]
    martians_sim.simulate(vaccine, 6, seed=2)
    assert sorted(taught) == [1, 2, 3, 4, 5, 6]


@pytest.mark.parametrize("groups", [None, 5, 70])
def test_a_game_is_the_same_whatever_else_is_played(vaccine, groups):
    many = martians_sim.simulate(vaccine, 2500, seed=1, groups=groups, jobs=3)
    few = martians_sim.simulate(vaccine, 90, seed=1, groups=groups, jobs=1)
    assert few.games.equals(many.games[:90])
    assert many.groups.count == (groups or 16)
    shuns = ((many.games["game"] - 1) % many.groups.count + 1) % 4 == 0
    assert many.games["won"].equals(~shuns & (many.games["outcome"] != "dead"))


def test_the_printed_replay_is_the_game_of_the_batch_and_of_its_saved_run(cli, vaccine, tmp_path):
    options = ("--seed", 1, "--games", 200, "--groups", 5, "--set", "events.Storm.chance=0")
    said = cli("run", "vaccine.toml", *options, "--quick", "--out", "saved").stdout
    [command] = (line for line in said.splitlines() if "martians-sim replay" in line)
    assert "--game 4 --groups 5" in command
    assert "Out of time" in cli(*shlex.split(command)[1:]).stdout
    assert cli("report", "saved", "--report", "again.html").exit_code == 0
    assert "Game 4. Lost" in (tmp_path / "again.html").read_text("utf-8")


def test_precision_adds_groups_where_they_differ_and_every_game_can_be_replayed(vaccine):
    run = martians_sim.simulate(vaccine, seed=1, precision=0.07)
    assert (run.stopped_by, run.win_rate.margin <= 0.07) == ("precision", True)
    assert run.groups.count > 16
    for game in run.games.tail(8).itertuples():
        assert martians_sim.replay(vaccine, 1, game.game).outcome == game.outcome

    calmer = {"events.Storm.chance": 0.1}
    found = martians_sim.compare(vaccine, calmer, seed=1, precision=0.06).variants[1]
    assert (found.difference.margin <= 0.06, found.measured.groups.count > 16) == (True, True)


def test_precision_stops_when_only_more_groups_could_help(cli, vaccine):
    said = cli("run", "vaccine.toml", "--groups", 8, "--precision", "1%", "--quick").stdout
    assert "which would take more groups" in " ".join(said.split())


@pytest.mark.parametrize(
    ("spread", "groups", "most_games"), [(0.002, 16, 60_000), (0.06, 640, 10**6)]
)
def test_precision_adds_whichever_helps(spread, groups, most_games):
    """±0.5 points takes 38,400 games at least, and 553 groups if they spread by 6 points."""
    games, series = 0, set()

    def margins():
        of_games = Z95 * 0.5 / math.sqrt(games)
        return Margins(math.hypot(of_games, Z95 * spread / math.sqrt(16 * len(series))), of_games)

    for span in StoppingRule(10**9, 0.005, Rotation(16), 10_000).spans(10_000, margins):
        games += len(span)
        series.add(span.start // SERIES)
    assert margins().whole <= 0.005
    assert (16 * len(series) <= groups, games <= most_games) == (True, True)


def test_rehearsals_survive_a_resume_without_the_cache(
    vaccine, taught, forget, monkeypatch, tmp_path
):
    def interrupt(*_):
        raise KeyboardInterrupt

    monkeypatch.setattr("martians_sim.compiled.cache.folder", lambda: Path(os.devnull))
    with pytest.raises(KeyboardInterrupt):
        martians_sim.simulate(vaccine, 9000, groups=7, out=tmp_path / "run", progress=interrupt)
    forget()
    resumed = martians_sim.simulate(vaccine, out=tmp_path / "run", resume=True)
    assert len(taught) == 7
    unbroken = martians_sim.simulate(vaccine, 9000, seed=resumed.seed, groups=7)
    assert resumed.to_json() == unbroken.to_json()


class Alone(Crew):
    based_on = "idle"


class Advised(Alone):
    def plan(self, hub):
        return hub.advice("standard")


@pytest.mark.parametrize(
    ("crew", "count"),
    [("idle", None), ("novice", None), (Alone, None), (Advised, 16), (Crew, 16), ("veteran", 4)],
)
def test_a_crew_has_groups_if_it_relies_on_any_practice(vaccine, crew, count):
    groups = martians_sim.simulate(vaccine, 32, crew=crew).groups
    assert (groups and groups.count) == count


@pytest.mark.parametrize("groups", [0, 1001, 2.5, "many"])
def test_a_bad_number_of_groups_is_refused(vaccine, groups):
    with pytest.raises(ValueError, match="groups must be a whole number from 1 to 1,000"):
        martians_sim.simulate(vaccine, groups=groups)


def test_a_comparison_gives_one_difference(cli, vaccine):
    said = json.loads(cli("compare", "vaccine.toml", "sols=3", "--games", 64, "--json").stdout)
    assert said["groups"]["count"] == 16
    assert not {"levelled", "unadapted"} & said["variants"][1].keys()


@pytest.mark.parametrize(
    ("wins", "games", "standing"),
    [
        (5150, 10_000, "inside"),
        (5250, 10_000, "unclear"),
        (5400, 10_000, "above"),
        (5, 10, "unclear"),
    ],
)
def test_a_target_of_one_figure_is_hit_within_two_points(wins, games, standing):
    assert compare_to_target(share(wins, games), [0.5, 0.5]) == standing
    assert ("on the target" in against_target(share(wins, games), [0.5, 0.5])) == (
        standing == "inside"
    )


def test_a_playbook_that_spells_one_key_twice_is_refused(cli, write):
    book = write("[actions]\nheal = { never = true }\nHeal = { weight = 5 }\n", "book.toml")
    refusal = cli("run", "famine", "--crew", book.name).stderr
    assert refusal.startswith("Error: 1 problem in the playbook.\nbook.toml:3: actions.Heal: is")
