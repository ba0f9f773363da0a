"""In Chromium: playing a game by hand."""

import re

import pytest
from playwright.sync_api import expect

from martians_sim import load_scenario

# The Build dice always fail, so that the reroll is asked about.
MAST = """\
name = "Mast"
sols = 3
astronauts = 2
rules = { machines = [0, 0, 0, 0], dice.build = [0, 0, 0] }
counters = { girders = 3, mast = 9 }
roles = [{ name = "Chief flight engineer and pilot" }, { name = "Medic" }]
facilities = [{ name = "The long-range weather and radio shack" }]
skills = [{ name = "Second try", role = "Medic", cost = { tokens = 2 }, reroll = "build" }]
actions = [
    { name = "Cut", type = "build", per_sol = 2, effects = { girders = 1 } },
    { name = "Raise", type = "build", cost = { girders = 1 }, effects = { mast = 1 } },
]
objectives = [{ name = "Aloft", at_least = { mast = 1 }, by_sol = 3 }]
events = [{ name = "Hiss", sol = 1, delay = 2, later = { oxygen = -2 }, response = { pawns = 1 } }]
start = { tokens = [0, 2], broken = ["lab.cpu"] }
"""
CUT_OFF = """(board) => [...board.querySelectorAll("b, span, p, small")]
    .filter((each) => each.clientWidth && each.scrollWidth > each.clientWidth + 1)
    .map((each) => each.textContent)"""


@pytest.fixture
def tab(workbench):
    tab = workbench(MAST, "watch")
    tab.press("Take over at sol 1")
    shows(tab, "4 pawns to place")
    return tab


def shows(tab, heading):
    expect(tab.main.get_by_role("heading", name=heading, exact=True)).to_be_visible()


def job(tab, name):
    return tab.main.get_by_role("group", name=name, exact=True)


def place(tab, facility, name, way, then):
    tab.press(facility)
    job(tab, name).get_by_role("button", name=way, exact=True).click()
    shows(tab, then)


def plan(tab):
    return tab.main.get_by_role("list", name="Your plan").get_by_role("listitem")


def test_the_board_shows_what_a_decision_needs_and_a_pawn_is_put_on_a_facility(tab):
    board = tab.main.get_by_role("group", name="The HUB")
    shows(tab, "Sol 1 of 3")
    expect(board.locator(".seat").first).to_contain_text("First player")
    expect(board.locator(".seat").last).to_contain_text(
        re.compile("Second tryready2 morale tokens")
    )
    expect(board).to_contain_text(re.compile("Aloftmast: 0 of 1by sol 3"))
    expect(board).to_contain_text("Hiss: respond by sol 2, or on sol 3: lose 2 oxygen")
    expect(board.get_by_role("note", name="Legend")).to_be_in_viewport(ratio=1)
    assert board.evaluate(CUT_OFF) == []

    tab.press("Astronaut 2 (Medic): 2 free pawns")
    tab.press("Lab")
    strip = job(tab, "Build: repair by stripping a part")
    strip.get_by_label("Strip").select_option(label="Farm")
    expect(strip.locator("[data-order*=farm]").first).to_be_visible()
    strip.get_by_role("button", name="2 pawns, no roll").click()
    expect(plan(tab)).to_contain_text(["repair Lab cpu, stripping Farm"])
    expect(tab.field("Astronaut 2 (Medic): 0 free pawns")).to_be_visible()
    tab.press("Working Bay")
    expect(job(tab, "Raise")).to_contain_text("Needs girders (0 of 1)")
    tab.press("Take off", exact=False)
    shows(tab, "4 pawns to place")

    # A question shows its job, its dice and its price, and a hint marks an answer.
    place(tab, "Working Bay", "Cut", "1 pawn, roll", "3 pawns to place")
    tab.press("Play the sol")
    expect(tab.main.get_by_role("alert")).to_contain_text("3 pawns would do nothing")
    tab.press("Play anyway")
    shows(tab, 'Roll a die again with "Second try"?')
    for words in ("Cut (add 1", "a failure", "success 0/6", "costs 2 morale tokens"):
        expect(tab.main.locator(".top")).to_contain_text(words)
    tab.press("Hint")
    expect(tab.main.get_by_role("button", name="Expert's choice")).to_have_count(1)


def test_a_double_click_is_one_move_and_take_back_returns_the_plan(tab):
    tab.press("Quiet Place")
    job(tab, "Reflect").get_by_role("button").dblclick(delay=150)
    shows(tab, "3 pawns to place")
    place(tab, "Working Bay", "Cut", "2 pawns, no roll", "1 pawn to place")
    place(tab, "Elsewhere", 'Respond to "Hiss"', "1 pawn, no roll", "All pawns are placed")
    tab.main.get_by_role("button", name="Play the sol").dblclick()
    shows(tab, "Sol 2 of 3")
    expect(tab.main.get_by_role("group", name="The HUB")).to_contain_text("girders 1")
    expect(tab.main.get_by_role("alert")).to_have_count(0)
    tab.press("Take back")
    shows(tab, "Sol 1 of 3")
    expect(plan(tab)).to_contain_text(["Reflect", "Cut", "Hiss"])
    expect(tab.main.get_by_role("button", name="Take back")).to_be_disabled()


def test_tabs_share_one_game_which_outlasts_other_screens(tab, workbench):
    place(tab, "Working Bay", "Cut", "2 pawns, no roll", "2 pawns to place")
    tab.go("History")
    tab.go("Watch")
    expect(plan(tab)).to_contain_text(["Cut"])
    other = workbench(screen="watch", name=tab.file.name)
    place(other, "Working Bay", "Cut", "2 pawns, no roll", "All pawns are placed")
    shows(tab, "All pawns are placed")
    seen = other.main.locator(".takeover").get_attribute("data-revision")
    tab.press("Play the sol")
    shows(other, "Sol 2 of 3")

    # A click that was made on the earlier sol, and arrives only now.
    other.main.locator(".takeover").evaluate("(root, seen) => root.dataset.revision = seen", seen)
    other.press("Play the sol")
    expect(other.page.locator(".q-notifications")).to_contain_text("had moved on")
    shows(tab, "Sol 2 of 3")

    tab.press("Leave the game")
    tab.press("Leave anyway")
    expect(other.main.get_by_role("button", name="Take over at sol 1")).to_be_visible()


def test_a_game_is_saved_as_a_position_with_the_rules_that_it_was_played_by(tab):
    place(tab, "Working Bay", "Cut", "2 pawns, no roll", "2 pawns to place")
    tab.press("Play the sol")
    tab.press("Play anyway")
    shows(tab, "Sol 2 of 3")
    tab.press("Save as a position")
    expect(
        tab.main.get_by_role("link", name=(name := f"{tab.file.stem}-sol-2.toml"))
    ).to_be_visible()
    saved = load_scenario(tab.file.with_name(name)).spec
    assert (saved.position.sol, saved.position.phase, saved.start.girders) == (2, "action", 1)
    assert [each.name for each in saved.position.pending] == ["Hiss"]

    tab.file.write_text(MAST.replace("sols = 3", "sols = 4"), encoding="utf-8")
    expect(tab.main.get_by_text("an earlier version")).to_be_visible()
    tab.press("Save as a position")
    link = tab.main.get_by_role("link", name=(name := f"{tab.file.stem}-sol-2-2.toml"))
    expect(link).to_be_visible()
    assert load_scenario(tab.file.with_name(name)).spec.sols == 3
    link.click()
    tab.press("Take over at sol 2")
    shows(tab, "Sol 2 of 3")
    expect(tab.main.get_by_role("group", name="The HUB")).to_contain_text("girders 1")
