"""Games to watch, games that are taken over, and reports as one HTML page."""

import html
import re

import pytest

from martians_sim import load_scenario, replay, simulate
from martians_sim.games.first_martians.by_hand.person import Menu
from martians_sim.games.first_martians.by_hand.takeover import Takeover

# Two wounds kill, and each of two sols brings one with a chance of a half.
COIN = """
sols = 2
astronauts = 1
rules.wounds_to_die = 2
rules.wound_marks = []
[[events]]
name = "Flare"
chance = 0.5
effects = { wound = 1 }
"""


def test_the_chance_beside_a_game_is_the_true_one(write):
    run = simulate(write(COIN), 50, seed=1, crew="idle")
    playback = run.playback(run.worth_watching()["a typical loss"])
    opening, wounded, dead = (frame.chance for frame in playback.frames)
    assert abs(opening.value - 0.75) < 2 * opening.margin < 0.1
    assert abs(wounded.value - 0.5) < 2 * wounded.margin < 0.11
    assert (dead.low, dead.high, playback.ending[:13]) == (0, 0, "Lost on sol 2")


def test_the_games_to_watch_are_what_they_are_called():
    run = simulate("dust-season", 1000, seed=1)
    games, rows = run.worth_watching(), run.games.set_index("game")
    assert not rows.won[games["a typical loss"]]
    assert rows.closeness[games["a narrow win"]] == "narrow win"
    chances = [frame.chance for frame in run.playback(games["a comeback"]).frames]
    assert min(each.low for each in chances) < run.win_rate.value / 2 < chances[-1].value


def test_a_film_has_the_replays_lines_and_its_pawns():
    playback, told = simulate("relay-mast", 5, seed=1).playback(3), replay("relay-mast", 1, 3)
    assert len(playback.frames) == len(told.sols) + 1
    lines = iter(told.log)
    assert all(line in lines for frame in playback.frames[1:] for line in frame.log)
    for frame in playback.frames[1:]:
        placed = re.findall(r"Placed on .*?: (\d+) pawn", "\n".join(frame.log))
        drawn = re.findall(r'class="placed" role="img" aria-label="(\d+) pawn', frame.board)
        assert sum(map(int, drawn)) == sum(map(int, placed)) > 0


@pytest.mark.parametrize("name", ["dust-season", "red-fever"])
def test_a_game_that_is_taken_over_and_played_as_the_crew_would_is_the_same_game(name):
    scenario = load_scenario(name)
    run = simulate(scenario, 1, seed=1, crew="novice")
    game, answers, crews = Takeover(scenario.spec, "novice", 1, 1, 3), [], run.playback(1)
    now = game.after(answers)
    assert (now.turn.hub.sol, now.playback.frames) == (3, crews.frames[:3])
    while now.turn and not isinstance(now.turn.asked, Menu):
        answers.append(now.turn.asked.advice("novice"))
        now = game.after(answers)
    logs = [each.log for each in now.playback.frames]
    assert len(logs) > 3  # the person played at least one whole sol
    assert logs == [each.log for each in crews.frames[: len(logs)]]


def test_a_menu_is_answered_and_the_game_played_to_its_end():
    mission = load_scenario("production-drill").spec
    game, answers, questions = Takeover(mission, "idle", 1, 1, 1), [], []
    while turn := (now := game.after(answers)).turn:
        menu = turn.asked if isinstance(turn.asked, Menu) else None
        questions += [menu.question] if menu else []
        answers.append([*menu.options][: menu.count] if menu else [])
    assert any(question.startswith("Shut down") for question in questions)
    assert re.match("(Won|Lost) on sol", now.playback.ending)


def page_of(cli, tmp_path, *words):
    assert cli(*words, "--report", "r.html").exit_code == 0
    return (tmp_path / "r.html").read_text("utf-8")


def test_a_page_has_the_verdict_charts_replays_and_a_scenario_that_plays_the_same(
    cli, tmp_path, write
):
    page = page_of(
        cli, tmp_path, "run", "famine", "--games", 200, "--seed", 1, "--quick", "--out", "o"
    )
    run = simulate("famine", 200, seed=1)
    assert run.verdict.headline in page
    assert page.count('class="replay"') == len(run.worth_watching()) >= 2
    assert page.count(" of the report") == len(list(run.pages()))
    copy = write(html.unescape(re.search("<pre>(.*)</pre>", page, re.DOTALL)[1]))
    assert simulate(copy, 200, seed=1).win_rate == run.win_rate
    assert not re.search(r'<script|<link|(src|href)="(?!#|data:)|url\((?!#)|@import', page)
    assert page_of(cli, tmp_path, "report", "o") == page


@pytest.mark.parametrize(
    "words",
    [
        ("sweep", "{}", "--vary", "sols=1..2", "--games", 20),
        ("run", "{}", "--games", 20, "--quick"),
        ("run", "race-for-the-galaxy", "--games", 8, "--jobs", 1, "--set", "name=<b>&amp;"),
    ],
)
def test_any_result_can_be_a_page_on_which_text_stays_text(cli, tmp_path, write, words):
    file = write('name = "<b>&amp;"' + COIN.replace("Flare", "<b>&amp;"))
    page = page_of(cli, tmp_path, *(str(word).format(file) for word in words))
    assert "<b>&amp;" not in page
    assert "<title>&lt;b&gt;&amp;amp;</title>" in page
