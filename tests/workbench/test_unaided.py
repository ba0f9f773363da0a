"""In Chromium: what a player does with the controls alone, and never with the file's text."""

import tomllib

from playwright.sync_api import expect

from martians_sim import load_scenario
from tests.workbench.pages import MISSION

STORMS = MISSION.replace("wound_all = 3", 'wound_all = 3, draw = "storms"') + (
    '\n[[decks.storms]]\nname = "Gale"\neffects = { break = "med_lab.cpu" }\n'
)


def test_dice_machines_and_marks_have_controls_and_a_code_opens_its_rule(workbench):
    tab = workbench(screen="rules")
    tab.field("Dice, Build (brown), Wound").fill("1")
    tab.field("Machines").get_by_text("+").last.click()
    tab.press("Wound marks, 4")
    tab.press("Wound marks, 2")
    tab.press("Malfunction die: add Face 2")
    tab.field("Malfunction die, Face 2").fill("3")
    text = tab.saves(lambda text: "[0, 3]" in text)
    assert tomllib.loads(text)["rules"] == {
        "dice": {"build": [4, 1, 3]},
        "machines": [3, 2, 1, 1],
        "wound_marks": [2, 7],
        "malfunction_die": [0, 3],
    }
    tab.press("Remove Malfunction die, Face 1")
    tab.saves(lambda text: "malfunction_die = [3]" in text)
    with tab.page.expect_popup() as opened:
        tab.main.get_by_role("link", name="H4").click()
    expect(opened.value.locator(":target")).to_contain_text("Enough wounds kill an astronaut")


def test_a_deck_says_what_its_cards_do_and_is_pasted_into_renamed_and_removed(workbench):
    tab = workbench(STORMS, "decks")
    tab.choose("Deck", "Storms · 1 row")
    expect(tab.page.get_by_role("gridcell", name="Break the Med Lab cpu")).to_be_visible()
    tab.press("Paste rows")
    tab.field("Pasted rows").fill("Calm\t2\nHail\tlots\n")
    expect(tab.page.get_by_role("dialog").locator("td.wrong")).to_have_text("lots")
    expect(tab.page.get_by_role("button", name="Add these")).to_be_disabled()
    tab.field("Pasted rows").fill("Calm\t2\n")
    tab.press("Add these")
    expect(tab.page.locator(".fresh").get_by_role("gridcell", name="Calm")).to_be_visible()
    tab.field("Name of the deck").fill("weather")
    tab.saves(lambda text: "storms" not in text)
    assert load_scenario(tab.file).spec.events[0].effects.draw == "weather"
    tab.press("Remove deck")
    expect(tab.page.get_by_text('"weather" is used by "Thin air"')).to_be_visible()
    tab.file.write_text(tab.file.read_text().replace(', draw = "weather"', ""))
    expect(tab.verdict).to_contain_text("1 warning")
    tab.press("Remove deck")
    tab.saves(lambda text: tomllib.loads(text) == tomllib.loads(MISSION))


def test_a_difficulty_is_made_in_the_bar_and_the_history_tells_whom_an_edit_was_for(workbench):
    tab = workbench()
    tab.page.get_by_role("combobox", name="Difficulty", exact=True).click(force=True)
    tab.page.get_by_role("option", name="New difficulty…").click()
    tab.field("Name of the difficulty").fill("easy")
    tab.press("Create")
    expect(tab.main).to_contain_text('applies only to "easy"')
    tab.go("Set-up")
    tab.press("Reset Wounds")
    tab.saves(lambda _: not load_scenario(tab.file, difficulty="easy").spec.start.wounds)
    assert load_scenario(tab.file).spec.start.wounds == [5, 5, 5, 5]
    tab.choose("Difficulty", "As written")
    tab.go("History")
    row = tab.main.get_by_role("listitem").first
    for words in ('For "easy"', "Against “Difficulty easy added”", "easier"):
        expect(row).to_contain_text(words)
    expect(row).not_to_contain_text("Undone")
    tab.press("Undo")
    expect(row).to_contain_text("Undone")
    tab.page.set_viewport_size({"width": 900, "height": 720})
    expect(tab.verdict.locator(".figure strong")).to_be_in_viewport(ratio=1)
