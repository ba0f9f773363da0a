"""In Chromium: asking, watching, playing by hand and sharing, and the other games."""

import base64
import io
import re
import zipfile
from dataclasses import replace

import pytest
from playwright.sync_api import expect
from pypdf import PdfReader

from martians_sim import explain, load_scenario, replay, score, simulate, sweep
from martians_sim.games import game_named
from martians_sim.workbench.mission.form_labels import FormWording
from tests.brief import GAMES
from tests.layout import words_of
from tests.workbench.pages import MISSION


def test_a_change_that_explain_found_is_applied_with_a_click(workbench):
    tab = workbench(screen="ask")
    tab.main.get_by_role("button", name="Ask", exact=True).click()
    found = explain(before := load_scenario(tab.file), seed=1, games=10_000)
    expect(tab.main.get_by_role("heading", level=3).first).to_contain_text(
        found.answer[0].rpartition(", by ")[2]
    )
    command = f"martians-sim explain {tab.file.name} --seed 1 --games 10000"
    expect(tab.main.locator("code")).to_have_text(command)
    expect(tab.main).to_contain_text(simulate(before, seed=1).win_rate.as_percent())
    lever = next(each.lever for each in found.effects if each.lever.key == "sols")
    tab.press(f"Apply: {lever.label.capitalize()}")
    tab.saves(lambda text: text != MISSION)
    assert load_scenario(tab.file).to_dict() == before.changed(lever.overrides).to_dict()
    expect(tab.main.get_by_text("has changed since this was asked")).to_be_visible()
    applied, notices = tab.file.read_text(), tab.page.locator(".q-notifications")
    tab.press(f"Apply: {lever.label.capitalize()}")
    expect(notices).to_contain_text("like that already")
    while (more := tab.main.get_by_role("button", name=re.compile("^Show"))).count():
        rows = tab.main.locator(".finding").count()
        more.first.click()
        expect(tab.main.locator(".finding")).not_to_have_count(rows)
    expect(tab.main.get_by_role("button", name="Apply")).to_have_count(len(found.effects))
    assert tab.file.read_text() == applied
    tab.press("Apply: Food reserve at set-up from 0 to 1")
    expect(notices).to_contain_text("its effect may differ")
    tab.press(f"Apply: Sols from 4 to {8 - lever.overrides['sols']}")
    expect(notices).to_contain_text("ask again")
    both = before.changed({**lever.overrides, "start.food": 1})
    assert load_scenario(tab.file).to_dict() == both.to_dict()


def test_a_sweep_and_a_tuning_are_asked_for_in_words(workbench):
    tab = workbench(screen="ask")
    tab.press("What if?")
    tab.choose("Vary", "Thin air, Chance")
    expect(tab.field("From, range 1")).to_have_value("30")
    tab.field("To, range 1").fill("32")
    tab.main.get_by_role("button", name="Ask", exact=True).click()
    found = sweep(tab.file, {"events.Thin air.chance": "30%..32%"}, seed=1, games=10_000)
    expect(tab.main.get_by_role("heading", level=3).first).to_have_text(
        found.answer[0].replace("events.Thin air.chance=", "Thin air, Chance at ")
    )
    expect(chart := tab.main.get_by_role("img", name="Chart")).to_be_visible()
    source = chart.get_attribute("src")
    drawn = replace(found, wording=FormWording(found.scenario)).chart()
    assert base64.b64decode(source.partition(",")[2]) == drawn.svgs()[0]
    assert "Win rate by Thin air, Chance" in words_of(drawn)

    tab.press("Hit my target")
    tab.field("From, range 1").fill("0%")
    tab.field("Target").fill("85% to 95%")
    tab.go("History")
    tab.go("Ask")
    tab.page.reload()
    expect(tab.page.get_by_role("combobox", name="Vary", exact=True)).to_have_value(
        "Thin air, Chance"
    )
    expect(tab.field("To, range 1")).to_have_value("32")
    expect(tab.field("Target")).to_have_value("85% to 95%")
    tab.main.get_by_role("button", name="Ask", exact=True).click()
    expect(tab.main.get_by_role("row", name="Thin air, Chance")).to_be_visible()
    tab.choose("Difficulty", "hard")
    tab.press("Apply: Thin air, Chance at", exact=False)
    tab.saves(lambda text: '"50%"' not in text)
    assert 0.83 < simulate(tab.file, seed=2).win_rate.value < 0.97
    tab.press("Make 85% to 95% its target")
    tab.saves(lambda text: 'target = ["85%", "95%"]' in text)
    tab.press("What if?")
    tab.field("To, range 1").fill("130")
    tab.main.get_by_role("button", name="Ask", exact=True).click()
    expect(tab.main.get_by_role("alert")).to_contain_text("Type a percentage from 0 to 100")
    expect(chart).to_be_visible()


def test_a_study_shows_its_progress_outlasts_a_reload_and_is_cancelled(workbench):
    tab = workbench('extends = "standard"\nsols = 60\n', "ask")
    tab.press("Is it fair?")
    tab.main.get_by_role("button", name="Ask", exact=True).click()
    expect(tab.main).to_contain_text("games played")
    tab.page.reload()
    expect(tab.main.get_by_role("progressbar")).to_be_visible()
    tab.press("Cancel")
    expect(tab.main).to_contain_text("Cancelled.")


def test_a_game_is_watched_and_keeps_its_place(workbench):
    tab = workbench(screen="watch")
    run = simulate(tab.file, seed=1)
    told = replay(tab.file, 1, run.verdict.example[1])
    expect(tab.field("Game")).to_have_value(str(told.game))
    expect(tab.main).to_contain_text("Chance of winning from here")
    tab.press("Next sol")
    for seat, wounds in enumerate(told.facts["sols"][0]["wounds"], 1):
        expect(tab.main.get_by_role("img", name=f"astronaut {seat}: {wounds}")).to_be_visible()
    tab.press("Previous sol")
    expect(tab.main).not_to_contain_text(told.log[-1])
    tab.press("Play")
    expect(tab.main).to_contain_text(told.log[-1])

    tab.press("A narrow win")
    expect(tab.field("Game")).not_to_have_value(str(told.game))
    expect(tab.main.get_by_role("button", name="Take over at sol 1")).to_be_enabled()
    tab.press("Next sol")
    expect(take := tab.main.get_by_role("button", name="Take over at sol 2")).to_be_visible()
    number = tab.field("Game").input_value()
    tab.go("History")
    tab.go("Watch")
    expect(take).to_be_visible()
    expect(tab.field("Game")).to_have_value(number)


def test_all_that_is_shared_is_saved_beside_the_scenario_and_downloaded(workbench):
    tab = workbench(MISSION + '[[decks.event]]\nname = "Calm sol"\n', "share")

    def made(what, ending):
        with tab.page.expect_download() as download:
            tab.press(f"Make the {what}")
        content = tab.file.with_name(f"{tab.file.stem}-{ending}").read_bytes()
        assert download.value.path().read_bytes() == content
        return content

    def text_of(pdf):
        return " ".join(page.extract_text() for page in PdfReader(io.BytesIO(pdf)).pages)

    figure = simulate(tab.file, seed=1).win_rate.value_as_percent()
    assert made("picture", "summary.png").startswith(b"\x89PNG")
    assert figure in text_of(made("report", "report.pdf"))
    assert "Thin air" in text_of(made("scenario sheet", "sheet.pdf"))
    assert "Calm sol" in text_of(made("cards", "cards.pdf"))
    assert figure in made("web page", "report.html").decode()

    tab.main.get_by_label("Which cards").click()
    tab.page.get_by_role("option", name="Event deck").click()
    tab.main.get_by_role("switch", name="Cards with backs").click()
    assert len(PdfReader(io.BytesIO(made("cards", "cards.pdf"))).pages) == 2
    expect(tab.main).to_contain_text("--only event --backs")
    with tab.page.expect_download() as download:
        tab.press("Make the tabletop decks")
    saved = sorted(file.name for file in tab.file.parent.glob("*-tabletop/*"))
    assert saved == ["event-back.png", "event-faces.png", "import.txt"]
    assert zipfile.ZipFile(download.value.path()).namelist() == saved


def test_a_report_page_needs_no_other_file_and_no_script(browser, cli, write, tmp_path):
    cli("run", write(MISSION), "--seed", 1, "--games", 300, "--quick", "--report", "r.html")
    page, asked = browser.new_context(java_script_enabled=False).new_page(), []
    page.on("request", lambda request: asked.append(request.url))
    page.goto((tmp_path / "r.html").as_uri())
    expect(page.get_by_role("heading", level=1)).to_have_text("Leak")
    game = page.locator(".replay").first
    game.locator("label").nth(1).click()
    expect(game.get_by_role("heading", level=4)).to_contain_text("Sol 1.")
    assert asked == [(tmp_path / "r.html").as_uri()]


def test_a_game_of_points_has_its_text_its_verdict_and_its_report(workbench):
    tab = workbench(game_named("race-for-the-galaxy").starter("scenario"))
    expect(tab.page.get_by_role("navigation").get_by_role("button")).to_have_count(3)
    expect(tab.page.get_by_role("textbox", name="The scenario as text")).to_be_visible()
    tab.reaches("settled")
    expect(tab.verdict).to_contain_text(simulate(tab.file, GAMES, seed=1).verdict.headline)
    tab.go("Share")
    with tab.page.expect_download():
        tab.press("Make the picture")


@pytest.mark.parametrize("game", ["on-mars", "terraforming-mars"])
def test_a_record_is_refereed(workbench, game):
    tab = workbench(game_named(game).starter("record"))
    expect(tab.verdict.get_by_role("heading")).to_have_text(str(score(tab.file)))
