"""The report of a run: what it says, what it draws, and that it holds at the extremes."""

import os
import subprocess
import sys
from dataclasses import replace

import matplotlib
import numpy as np
import pytest
import tomlkit
from scipy.stats import binomtest, gamma

from martians_sim import simulate
from tests.layout import axes_named, layout_faults, pdf_of, pdf_pages, words_of
from tests.report_cases import AWKWARD, CROWDED, MISSION, ended_by_chance, long_name, named

pytestmark = pytest.mark.filterwarnings("error")

GAMES = 1000
SOLS = np.arange(1, MISSION["sols"] + 1)


@pytest.fixture(scope="module")
def run(tmp_path_factory):
    path = tmp_path_factory.mktemp("report") / "mission.toml"
    path.write_text(tomlkit.dumps(MISSION), encoding="utf-8")
    return simulate(path, GAMES, seed=7, crew="idle")


@pytest.fixture(scope="module")
def pages(run):
    return run._pages()


@pytest.fixture(scope="module")
def pdf(pages):
    return pdf_pages(pdf_of(pages))


def with_counts(run, **counts):
    """The run with some tallies replaced, so that a test depends on no crew's choices."""
    tallies = replace(run.batch.tallies, counts={**run.batch.tallies.counts, **counts})
    return replace(run, batch=replace(run.batch, tallies=tallies))


def plot(pages, name):
    [axes] = axes_named(pages, name)
    return axes


def steps(axes, label):
    [line] = [line for line in axes.lines if line.get_label() == label]
    return line.get_ydata()[::2]


def wilson(hits, games):
    """With the Poisson bound in its place for one to three hits, or misses."""
    low, high = binomtest(int(hits), games).proportion_ci(method="wilson")
    if 1 <= hits <= 3:
        low = gamma.ppf(0.05, hits) / games
    if 1 <= games - hits <= 3:
        high = 1 - gamma.ppf(0.05, games - hits) / games
    return low, high


def test_the_first_page_gives_the_verdict_and_every_cause(run, pdf):
    low, high = wilson(run.games.won.sum(), GAMES)
    for words in (
        "Relay Mast",
        f"wins {run.games.won.mean():.1%} of games (95% interval {low:.1%} to {high:.1%})",
        "Target 20% to 40%",
        "Most dangerous sol",
        "Survival",
        "Mission not yet lost",
        "Death by starvation",
        "Deadline missed: Lay the footing",
        "Failed: Flooded",
    ):
        assert words in pdf[0]


def test_every_page_says_how_to_repeat_the_run(pdf):
    for number, page in enumerate(pdf, 1):
        assert page.endswith(f"Seed 7 · 1,000 games · idle crew · Page {number} of {len(pdf)}")


def test_the_last_section_tells_assumed_reported_and_changed_rules_apart(pdf):
    about, assumed = " ".join(pdf).split("About this run")[1].split("Assumed rules in force")
    assumed, reported = assumed.split("Reported rules in force")
    assert "Cards never seen: Burnt relay and Soft sand." in about
    assert "rules version" in about
    assert "dies at 9 wounds. (Changed by this scenario.)" in assumed
    assert "holds at most 10. reserve_max" in assumed
    assert "wilt the Farm twice. (Changed by this scenario.)" in reported


def test_closeness_is_defined_in_the_scenarios_own_figures(pdf):
    assert "somebody reached 7 wounds, or it took until the last sol" in pdf[1]
    assert "Near miss: 75% or more of the mission done" in pdf[1]


@pytest.mark.parametrize(
    ("name", "ends"), [("survival", "outcome == 'dead'"), ("not lost", "~won")]
)
def test_a_curve_and_its_band_match_the_table_of_games(run, pages, name, ends):
    left = [GAMES - (run.games.query(ends).last_sol <= sol).sum() for sol in SOLS]
    axes = plot(pages, name)
    assert axes.lines[0].get_ydata() == pytest.approx([1, *np.divide(left, GAMES)])
    band = axes.collections[0].get_paths()[0].vertices
    for sol, count in zip(SOLS, left, strict=True):
        edges = band[band[:, 0] == sol, 1]
        assert (edges.min(), edges.max()) == pytest.approx(wilson(count, GAMES))


def test_loss_bars_match_the_table_of_games(run, pages):
    drawn = {}
    for series in plot(pages, "losses").collections[:-1]:
        boxes = [path.get_extents() for path in series.get_paths()]
        drawn[series.get_label()] = {
            round(b.x0 + b.width / 2): round(b.height * GAMES) for b in boxes
        }
    for label, query in {
        "Death by starvation": "cause == 'starvation'",
        "Failed: Flooded": "failure == 'Flooded'",
    }.items():
        assert drawn[label] == run.games.query(query).last_sol.value_counts().to_dict()
    assert sum(sum(by_sol.values()) for by_sol in drawn.values()) == (~run.games.won).sum()


def test_a_cause_keeps_its_colour_and_no_two_share_a_hatch(run, pages):
    def looks(figures):
        series = plot(figures, "losses").collections[:-1]
        return {
            each.get_label(): (tuple(each.get_facecolor()[0]), each.get_hatch()) for each in series
        }

    fed = simulate(run.scenario.changed({"start.food": 6}), GAMES, seed=7, crew="idle")
    before, after = looks(pages), looks(fed._poster())
    assert list(before) != list(after)
    assert all(before[cause][0] == after[cause][0] for cause in before.keys() & after.keys())
    assert len({hatch for _, hatch in before.values()}) == len(before)


def test_closeness_bars_match_the_table_of_games(run, pages):
    shares = run.games.closeness.value_counts(normalize=True, sort=False)
    assert [bar.get_width() for bar in plot(pages, "closeness").patches] == pytest.approx([*shares])
    wounds = run.games.query("won").most_wounds
    heights = [bar.get_height() for bar in plot(pages, "wounds in wins").patches]
    assert heights == pytest.approx([(wounds == count).mean() for count in range(9)])


def test_an_objective_is_met_at_its_true_odds(pages):
    met = steps(plot(pages, "objective 1"), "met")
    assert met[:4] == pytest.approx(1 - 0.7 ** SOLS[:4], abs=0.05)


def test_the_games_still_being_played_are_shown(run, pages):
    bars = plot(pages, "played").collections[0].get_paths()
    played = [(run.games.last_sol >= sol).sum() for sol in SOLS]
    assert [bar.get_extents().height for bar in bars] == played
    assert f"Games still being played: {played[-1]} of 1,000 in sol 12" in words_of(pages)


def test_production_charts_match_a_game_worked_by_hand(write):
    """Panels give 8 from sol 2: two tiles, so stress runs 4, 12, then a fight, then 8."""
    storm = {"name": "Storm", "sol": 2, "effects": {"solar_panel_1": -2}}
    scenario = {"sols": 4, "start": {"food": 2, "plants": 3}, "events": [storm]}
    pages = simulate(write(scenario), 50, seed=1, crew="idle")._pages()
    assert [*steps(plot(pages, "stress"), "enough")] == [4, 12, 0, 8]
    assert [*steps(plot(pages, "food"), "enough")] == [1, 0, 0, 0]
    assert [*steps(plot(pages, "fights"), "enough")] == [0, 0, 1, 0]
    output, _, demand, _ = (line.get_ydata()[::2] for line in plot(pages, "energy output").lines)
    assert ([*output], [*demand]) == ([10, 8, 8, 8], [10, 10, 8, 8])
    tiles = plot(pages, "energy shutdowns").collections[0].get_array()
    assert tiles.tolist() == [[0, 1, 1, 1]] * 2
    for words in (
        "Median food reserve falls from 1 to 0",
        "Median stress moves between 0 and 12",
        "Fights peak on sol 3",
        "output falls short in 1 sol, from sol 2",
        "No facility was ever shut down for oxygen.",
        "No game had a wilt.",
        "No game was lost",
        "The crew placed no pawn",
    ):
        assert words in words_of(pages)


def test_a_finding_stops_where_half_the_games_have_ended(run, pages):
    typical = max(sol for sol in SOLS if (run.games.last_sol >= sol).mean() >= 0.5)
    assert f"Up to sol {typical}. At 18, a fight resets it." in words_of(pages)


def test_pawns_are_shown_for_each_game_being_played(run):
    counts = run.batch.tallies.counts
    pawns = np.zeros_like(counts["pawns"])
    pawns[:, 0], pawns[0, 1:3] = 2 * counts["played"], GAMES  # Reflect, and Unwind's two options
    pages = with_counts(run, pawns=pawns)._pages()
    assert plot(pages, "pawns").collections[0].get_array().tolist() == [[2] * 12, [2] + [0] * 11]
    assert f"Unwind {2 * GAMES / pawns.sum():.1%}" in words_of(pages)


def test_a_long_mission_pools_its_losses_and_draws_no_firm_line_from_few_games(write):
    run = simulate(write(ended_by_chance(500, 0.01)), 400, seed=1, crew="idle")
    pages = run._pages()
    first_bar = plot(pages, "losses").collections[0].get_paths()[0].get_extents()
    assert first_bar.height == pytest.approx((run.games.last_sol <= 10).mean())
    enough = [
        (run.games.last_sol >= sol).sum() >= 30 for sol in range(1, run.games.last_sol.max() + 1)
    ]
    assert 0 < sum(enough) < len(enough)
    assert [*np.isfinite(steps(plot(pages, "stress"), "enough"))] == enough
    assert [*np.isnan(steps(plot(pages, "stress"), "few"))] == enough
    assert "Under 30 games" in words_of(pages)
    assert layout_faults(pages, run._poster()) == []


def test_the_ordinary_report_has_no_layout_fault(run, pages):
    assert layout_faults(pages, run._poster()) == []


@pytest.mark.parametrize(
    ("scenario", "games", "words"),
    [
        (MISSION, 1, "Stress by sol"),
        (ended_by_chance(1, 0), 40, "wins 100% of games"),
        (ended_by_chance(200, 1), 40, "No game reached its Production phase."),
    ],
    ids=["one game", "one sol, all won", "all dead at once"],
)
def test_extremes_have_no_layout_fault(write, scenario, games, words):
    run = simulate(write(scenario), games, seed=1, crew="idle")
    pages = run._pages()
    assert words in words_of(pages)
    assert layout_faults(pages, run._poster()) == []


def test_many_long_names_are_all_given_in_full(write):
    run = simulate(write(CROWDED), 200, seed=1, crew="idle")
    run = with_counts(run, pawns=run.batch.tallies.counts["pawns"] + 1)
    pages = run._pages()
    said = words_of(pages).replace(" ", "")
    assert all(long_name(number).replace(" ", "") in said for number in range(60))
    assert all(axes_named(pages, f"objective {number}") for number in range(1, 33))
    assert "rarer causes" in words_of(pages)
    assert "ways in which games were lost" in words_of(pages)
    assert layout_faults(pages, run._poster()) == []


def test_names_appear_as_typed(write):
    run = simulate(write(named(AWKWARD)), 300, seed=1, crew="idle")
    for said in (words_of(run._poster()), pdf_pages(pdf_of(run._pages()))[0]):
        assert [name for name in AWKWARD if f"Failed: {name}" not in said] == []


def test_drawing_leaves_the_users_settings_alone(run, tmp_path):
    with matplotlib.rc_context({"font.size": 31}):
        before = dict(matplotlib.rcParams.copy())
        run.report(tmp_path / "a.png")
        assert dict(matplotlib.rcParams.copy()) == before


def test_a_saved_run_draws_the_same_bytes_in_a_process_with_other_settings(write, tmp_path):
    run = simulate(write(MISSION), 200, seed=3, crew="idle", out=tmp_path / "saved")
    settings = write(
        """
        font.family: serif
        text.usetex: True
        axes.grid: True
        figure.autolayout: True
        figure.facecolor: black
        savefig.bbox: tight
        savefig.transparent: True
        pdf.compression: 0
        """,
        "matplotlibrc",
    )
    command = [sys.executable, "-m", "martians_sim", "report", tmp_path / "saved"]
    for kind in ("pdf", "png", "svg"):
        run.report(tmp_path / f"live.{kind}")
        command += ["--report", tmp_path / f"again.{kind}"]
    environment = os.environ | {"MATPLOTLIBRC": str(settings), "SOURCE_DATE_EPOCH": "86400"}
    subprocess.run(command, env=environment, check=True, capture_output=True)
    for kind in ("pdf", "png", "svg"):
        live, again = (tmp_path / f"{name}.{kind}" for name in ("live", "again"))
        assert live.read_bytes() == again.read_bytes(), kind


def test_what_hardly_moves_gets_words_and_added_markers_get_charts(write):
    events = [
        {"name": "Up", "sol": 2, "effects": {"raise": "annex", "flag": 1}},
        {"name": "Better", "sol": 3, "effects": {"annex": 1}},
    ]
    keys = {"sols": 3, "counters": {"flag": 1, "still": 9, "calm": 9}, "events": events}
    keys |= {"facilities": [{"name": "Annex", "like": "solar_panel", "standing": False}]}
    pages = simulate(write(keys | {"start": {"annex": 2}}), 50, seed=1, crew="idle")._pages()
    assert axes_named(pages, "counter") == axes_named(pages, "seedlings") == []
    assert "rises from 0 to 1 for flag. The median stays at 0 for still and calm." in words_of(
        pages
    )
    [axes] = axes_named(pages, "marker")
    [median] = [line for line in axes.lines if line.get_label() == "enough"]
    assert list(median.get_ydata()[::2]) == [0, 2, 3]


def test_a_level_that_keeps_to_two_values_gets_words(write):
    keys = {"sols": 2, "events": [{"name": "Find", "sol": 1, "chance": 0.3}]}
    keys["events"][0]["effects"] = {"spare_parts": 1}
    pages = simulate(write(keys), 200, seed=1, crew="idle")._pages()
    assert axes_named(pages, "spare_parts") == []
    assert "Spare part count is 0 or 1 on every sol" in words_of(pages)


def test_a_saved_run_keeps_each_counters_chart_under_its_name(cli, write, tmp_path):
    text = "sols = 3\ncounters = { cough = { max = 9, each = true }, ice = 9 }\n"
    path = write(text + 'events = [{ name = "Snow", chance = 1, effects = { ice = 2 } }]')
    assert (
        cli("run", path, "--crew", "idle", "--games", 40, "--jobs", 1, "--out", "run").exit_code
        == 0
    )
    assert cli("report", "run", "--report", "again.pdf").exit_code == 0
    assert "Median ice rises from 2 to 6" in " ".join(pdf_pages(tmp_path / "again.pdf"))


def test_parts_and_counters_are_charted(write):
    effects = {"break": "random", "spare_parts": 2, "ice": 150}
    keys = {"sols": 3, "threshold": 2, "counters": {"ice": 500}, "rules": {"shutdown_stress": 0}}
    keys |= {"start": {"extra_oxygen": 9, "extra_energy": 9}}
    path = write(keys | {"events": [{"name": "Wear", "chance": 1, "effects": effects}]})
    pages = simulate(path, 50, seed=1, crew="idle")._pages()
    for name, step in (("broken_parts", 1), ("spare_parts", 2), ("counter", 150)):
        [axes] = axes_named(pages, name)
        [median] = [line for line in axes.lines if line.get_label() == "enough"]
        assert list(median.get_ydata()[::2]) == [step, 2 * step, 3 * step]


def test_only_the_designers_own_rules_are_marked_as_changed(write):
    run = simulate(write({"extends": "standard-crew", "rules": {"solar_max": 7}}), 1, crew="random")
    assert [rule["key"] for rule in run.to_json()["assumed_rules"] if rule["changed"]] == [
        "solar_max"
    ]


def test_a_script_with_no_italic_is_set_upright(cli, write):
    path = write({"sols": 3, "decks": {"event": [{"name": "A", "text": "مرحبا"}]}})
    assert cli("check", path, "--sheet", "sheet.pdf").exit_code == 0
