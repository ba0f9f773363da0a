"""The crew that learns: what it finds, what that depends on, and its playbook as a file."""

import json
import logging
import os
import tomllib
from pathlib import Path

import pytest

import martians_sim
from martians_sim.batch.plan import MAX_SEED
from martians_sim.compiled import cache
from martians_sim.games.first_martians.crews.playbook import NEVER, Advice, Playbook, Title
from martians_sim.games.first_martians.learning import search
from martians_sim.games.first_martians.learning.trial import PRACTICE_SEED

# Toil wins every game. The shortcut kills, by a condition that the planner does not watch.
TRICK = """
    name = "Trick"
    sols = 6
    counters = { done = 4, a = 1, b = 5 }
    actions = [
        { name = "Toil", pawns = 3, effects = { done = 1 } },
        { name = "Shortcut", effects = { done = 1, a = 1 } },
        { name = "Whistle", effects = { tokens = 1 } },
    ]
    events = [
        { name = "Clock", chance = 1, effects = { b = 1 } },
        { name = "Blast", at_least = { a = 1, b = 5 }, effects = { wound_all = 10 }, chance = 0.9 },
    ]
    objectives = [{ name = "Done", at_least = { done = 4, sol = 6 } }]
"""


@pytest.fixture
def trick(write):
    return write(TRICK, "trick.toml")


def games(scenario, crew, count=200, **options):
    return martians_sim.simulate(scenario, count, seed=3, crew=crew, **options).games


def test_it_finds_the_trick(trick):
    """In these tests `standard` has too little time to rehearse."""
    assert games(trick, "standard")["won"].mean() < 0.2
    assert games(trick, "veteran")["won"].all()


def test_a_rehearsal_is_enough_for_so_plain_a_trap(trick, full_practice):
    assert games(trick, "standard")["won"].all()


def test_no_game_that_a_user_can_ask_for_is_a_practice_game():
    assert not 0 <= PRACTICE_SEED <= MAX_SEED
    with pytest.raises(ValueError, match="seed"):
        martians_sim.simulate("famine", 1, seed=PRACTICE_SEED)


@pytest.mark.parametrize(("crew", "count"), [("veteran", 200), ("expert", 6)])
def test_learning_depends_on_the_scenario_alone(forget, tmp_path, monkeypatch, crew, count):
    martians_sim.simulate("famine", 1, seed=99, crew=crew, jobs=1)
    first = games("famine", crew, count)
    forget()
    monkeypatch.setattr(cache, "folder", lambda: Path(os.devnull))
    assert games("famine", crew, count, jobs=3).equals(first)
    told = martians_sim.replay("famine", 3, count, crew=crew)
    assert (told.outcome, told.last_sol) == tuple(first.iloc[-1][["outcome", "last_sol"]])


def test_it_is_kept_and_a_damaged_copy_is_learned_again(forget, tmp_path, trick, caplog):
    def learns(scenario=trick):
        forget()
        caplog.clear()
        logging.getLogger("martians_sim").handlers = []
        assert games(scenario, "veteran", 20)["won"].all()
        return "is learning" in caplog.text

    assert learns()
    assert not learns()
    assert not learns(martians_sim.load_scenario(trick, overrides={"name": "Renamed"}))
    for kept in (tmp_path / "cache" / "learned").iterdir():
        kept.write_bytes(kept.read_bytes()[:-3])
    assert learns()
    assert learns(martians_sim.load_scenario(trick, overrides={"start.food": 1}))


def test_learning_shows_progress_and_can_be_interrupted(forget, trick):
    seen = []

    def progress(played, expected):
        seen.append((played, expected))
        if len(seen) == 3:
            raise KeyboardInterrupt

    with pytest.raises(KeyboardInterrupt):
        martians_sim.simulate(trick, 10, crew="veteran", progress=progress)
    assert 0 < seen[0][0] < seen[2][0] <= seen[2][1]
    assert games(trick, "veteran")["won"].all()


def test_run_gives_both_verdicts_and_names_the_trick(cli, trick):
    said = " ".join(cli("run", trick, "--games", 200, "--seed", 3).stdout.split())
    assert said.index("The standard crew wins") < said.index("wins 100%") < said.index("a trick")
    both = json.loads(cli("run", "famine", "--games", 200, "--seed", 3, "--json").stdout)
    assert both["crew"] == "standard"
    assert both["veteran"]["value"] == games("famine", "veteran")["won"].mean()


@pytest.mark.parametrize("words", [["--quick"], ["--crew", "standard"], ["--crew", "veteran"]])
def test_naming_a_crew_or_quick_gives_one_verdict(cli, trick, words):
    assert json.loads(cli("run", trick, "--games", 9, "--json", *words).stdout)["veteran"] is None


def test_simulate_learns_only_when_asked(trick):
    assert martians_sim.simulate(trick, 9).veteran is None
    assert martians_sim.simulate(trick, 9, veteran=True).veteran.value == 1


def test_a_saved_run_keeps_the_veteran_for_its_report(cli, trick, tmp_path):
    from pypdf import PdfReader

    cli("run", trick, "--games", 50, "--out", "saved")
    assert json.loads((tmp_path / "saved" / "run.json").read_bytes())["veteran"]["value"] == 1
    cli("report", "saved", "--report", "again.pdf")
    assert "has a trick" in " ".join(PdfReader("again.pdf").pages[0].extract_text().split())


def test_an_interruption_while_learning_loses_nothing(forget, cli, trick, tmp_path, monkeypatch):
    def interrupt(*_):
        raise KeyboardInterrupt

    monkeypatch.setattr(search.Search, "best", interrupt)
    result = cli("run", trick, "--games", 50, "--json", "--out", "saved", "--export", "games.csv")
    summary = json.loads(result.stdout)
    assert (result.exit_code, summary["games"], summary["veteran"]) == (130, 50, None)
    assert (tmp_path / "saved" / "run.json").exists()
    assert len((tmp_path / "games.csv").read_bytes().splitlines()) == 51


def test_a_written_playbook_plays_the_games_of_the_best_group_of_veterans(tmp_path):
    path = tmp_path / "book.toml"
    martians_sim.learn("relay-mast", games=200, seed=3, groups=2).write(path)
    assert set(tomllib.loads(path.read_text("utf-8"))) >= {"habits", "actions"}
    veterans = games("relay-mast", "veteran", groups=2)
    best = max((veterans[first::2] for first in (0, 1)), key=lambda each: each["won"].sum())
    assert games("relay-mast", path).loc[best.index].equals(best)


def test_a_playbook_can_be_based_on_the_veteran(write, trick):
    assert games(trick, write('based_on = "Veteran"')).equals(games(trick, "veteran"))
    assert not games(trick, write('based_on = "veteran"\nactions.Toil.never = true'))["won"].all()


def test_advice_adds_to_what_was_learned_and_only_the_file_bars_what_it_names():
    heal, repair, strip = Title("heal"), Title("build", "repair"), Title("build", "strip")
    learned = Playbook(
        {"calm": 1.5, "rest": 2.0},
        {heal: NEVER, repair: Advice(early=1, weight=2), strip: NEVER},
        route="Cure",
    )
    own = Playbook({"calm": 2.0}, {Title("build"): Advice(early=0.5, weight=3)})
    both = own.over(learned)
    assert (both.habits, both.route) == ({"calm": 3.0, "rest": 2.0}, "Cure")
    assert both.on(heal).never
    assert both.on(repair) == Advice(early=1.5, weight=6)
    assert both.on(strip) == both.on(Title("build", "unblock")) == Advice(early=0.5, weight=3)
    assert Playbook(advice={Title("build"): NEVER}).over(learned).on(repair).never


def test_a_playbook_written_by_hand(write, trick):
    assert games(trick, write("")).equals(games(trick, "standard"))
    assert games(trick, write("actions.shortcut.never = true"))["won"].all()
    barred = write("actions = { Shortcut.never = true, Toil.never = true }")
    assert not games(trick, barred)["won"].any()


def test_an_action_is_barred_with_all_its_options(write):
    def unwinds(playbook):
        return "Unwind" in str(martians_sim.replay("breaking-point", 1, 1, crew=write(playbook)))

    assert unwinds('actions."unwind: morale".never = true')
    assert not unwinds("actions.unwind.never = true")


@pytest.mark.parametrize(
    ("text", "place", "cause"),
    [
        ("[actions]\nShortcat = { never = true }", ":2:", 'Did you mean "Shortcut"?'),
        ("[habits]\n\ncautoin = 2", ":3:", 'Did you mean "caution"?'),
        ("[habits]\ncalm = 0", ":2:", "0.01"),
        ("[actions]\nToil = { erly = 1 }", ":2:", '"early"'),
        ("[responses]\nToil = { never = true }", ":2:", "no such response"),
        ("[habits\n", ":1:", "not valid TOML"),
        ('based_on = "expert"', ":1:", "standard, veteran or none"),
        ("format = 2", ":1:", "format"),
        ("sols = 3", "", "a scenario, not a playbook"),
    ],
)
def test_a_mistake_in_a_playbook_gets_its_line(cli, write, trick, text, place, cause):
    result = cli("run", trick, "--crew", write(text, "book.toml"))
    assert result.exit_code == 2
    assert f"book.toml{place}" in result.stderr
    assert cause in result.stderr


def test_a_playbook_says_when_the_scenario_no_longer_fits(cli, trick):
    def notices(*settings):
        result = cli("run", trick, "--crew", "book.toml", "--games", 20, *settings)
        assert result.exit_code == 0
        return result.stderr

    cli("learn", trick, "--games", 20, "--write", "book.toml")
    assert "no longer fits" not in notices()
    assert "no longer fits" in notices("--set", "sols=7")
    assert "Shortcut: the scenario has no such action" in notices(
        "--set", "actions.Shortcut.drop=true"
    )


def test_a_playbook_never_replaces_a_scenario(cli, trick):
    before = trick.read_bytes()
    assert cli("learn", trick, "--write", trick).exit_code == 2
    assert trick.read_bytes() == before


@pytest.mark.parametrize("crew", ["novice", "standard", "veteran", "expert"])
def test_why_adds_reasons_and_changes_nothing(crew):
    plain, told = (martians_sim.replay("famine", 2, 1, crew=crew, why=why) for why in (False, True))
    lines = iter(told.log)
    assert all(line in lines for line in plain.log)
    planned = [reasons["sol"] for reasons in told.facts["why"]]
    assert planned == list(range(1, len(planned) + 1))
    assert len(planned) >= told.last_sol - 1
    for reasons in told.facts["why"]:
        assert all(sum(job["job"] in line for line in told.log) >= 2 for job in reasons["jobs"])


def test_why_names_what_was_wanted_and_passed_over(write):
    path = write("""
        sols = 3
        counters = { now = 1, later = 1 }
        actions = [
            { name = "Later", pawns = 8, effects = { later = 1 } },
            { name = "Now", pawns = 8, effects = { now = 1 } },
        ]
        objectives = [
            { name = "At once", at_least = { now = 1 }, by_sol = 1 },
            { name = "Some day", at_least = { later = 1 } },
        ]
    """)
    first = martians_sim.replay(path, 1, 1, why=True).facts["why"][0]
    assert [want["quantity"] for want in first["wants"]][:2] == ["now", "later"]
    assert [job["job"] for job in first["jobs"]] == ["Now"]
    assert first["passed_over"]["job"] == "Later"


def test_why_is_refused_for_a_crew_without_reasons(cli):
    result = cli("replay", "famine", "--seed", 1, "--game", 1, "--why", "--crew", "random")
    assert (result.exit_code, "--why" in result.stderr) == (2, True)
