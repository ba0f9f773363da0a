"""Every study's report, ordinary and extreme: nothing overlaps, and it shows what was measured."""

import json
from dataclasses import replace

import pytest

import martians_sim as lab
from martians_sim.studies.saved import load_study
from martians_sim.workbench.mission.form_labels import FormWording
from tests.layout import axes_named, layout_faults, pdf_pages, words_of
from tests.studies.known import CHANCE, falls

ODD = "$5 or $10 [red]Alert[/] <b> Żółć"
LONG = "A very long name, " * 9
QUICK = {"games": 60, "seed": 1, "crew": "idle"}

STUDIES = {
    "compare": lambda s: lab.compare(s, s, {"sols": 9, "name": LONG}, {CHANCE: 1}, **QUICK),
    "curve": lambda s: lab.sweep(s, {"sols": "0..8"}, **QUICK),
    "flat curve": lambda s: lab.sweep(s, {CHANCE: "0..1"}, metric="fights", **QUICK),
    "names": lambda s: lab.sweep(s, {"name": [ODD, LONG]}, **QUICK),
    "heat map": lambda s: lab.sweep(s, {"sols": "0..2", CHANCE: "0%..100%:4%"}, **QUICK),
    "rate": lambda s: lab.rate(s, played=(3, 8), **QUICK | {"crew": ["idle", "random"]}),
    "explain": lambda s: lab.explain(s, **QUICK),
    "tune": lambda s: lab.tune(s, {CHANCE: "0%..90%:10%"}, 0.02, quick=True, **QUICK),
    "each size": lambda s: lab.tune_each_size(s, {CHANCE: "0%,50%"}, 1.0, quick=True, **QUICK),
    "learn": lambda s: lab.learn(s, **QUICK | {"crew": None}),
}


@pytest.fixture
def scenario(write):
    extras = {"name": ODD, "target": [0.35, 0.5], "difficulty": {LONG: {"sols": 5}}}
    return lab.load_scenario(write(falls() | extras | {"decks": {"event": [{"name": LONG}]}}))


@pytest.mark.parametrize("study", STUDIES)
def test_a_report_gives_the_answer_and_is_the_same_once_saved(
    scenario, study, tmp_path, monkeypatch
):
    monkeypatch.setitem(QUICK, "out", tmp_path / "study")
    result = STUDIES[study](scenario)
    poster, saved = result._poster(), load_study(tmp_path / "study")
    assert words_of(saved._poster()) == words_of(poster)
    assert saved.listings(full=True) == result.listings(full=True)
    file = tmp_path / "study" / "study.json"
    untagged = json.loads(file.read_bytes())
    assert untagged.pop("study") == result.tag
    file.write_text(json.dumps(untagged), encoding="utf-8")
    assert type(load_study(file.parent)) is type(saved) is type(result)
    for figure in (poster, result._pages()):
        assert layout_faults(figure) == []
        assert ODD in words_of(figure)
        assert result.answer[0][:30] in words_of(figure)


def test_a_curve_shows_its_points_and_the_target(scenario):
    result = lab.sweep(scenario, {"sols": "2..5"}, **QUICK)
    [axes] = axes_named(result._poster(), "sweep")
    assert list(axes.lines[-1].get_ydata()) == list(result.table.win_rate)
    [band] = axes.patches
    assert (band.get_y(), band.get_y() + band.get_height()) == pytest.approx((0.35, 0.5))


def test_survival_curves_are_overlaid(scenario):
    result = lab.compare(scenario, {"sols": 6}, **QUICK)
    [axes] = axes_named(result._poster(), "Survival: nobody dead")
    assert [line.get_ydata()[-1] for line in axes.lines] == list(result.table.win_rate)


def test_a_missing_font_gets_one_notice_for_all_reports(idle, write, tmp_path):
    path = write(falls() | {"name": "Falls \U00016a40"})
    reports = ("--report", "a.pdf", "--report", "a.svg")
    result = idle("sweep", path, "--vary", "sols=2..3", "--games", 50, *reports)
    assert result.stderr.count("No installed font") == 1
    assert "Win rate by sols" in pdf_pages(tmp_path / "a.pdf")[0]


@pytest.mark.parametrize(
    ("study", "key", "label"),
    [
        ("flat curve", CHANCE, "Fall, Chance"),
        ("tune", CHANCE, "Fall, Chance"),
        ("explain", "start.morale", "Morale at set-up"),
    ],
)
def test_the_workbench_calls_keys_by_their_labels(scenario, study, key, label):
    result = STUDIES[study](scenario)
    worded = replace(result, wording=FormWording(scenario))
    assert key in str(result.listings(full=True))
    said = f"{worded} {worded.listings(full=True)} {words_of(worded.chart())}"
    assert label in said
    assert key not in said
