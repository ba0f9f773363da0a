"""In Chromium: the map in Set-up and in Take over."""

from playwright.sync_api import expect

from martians_sim import load_scenario
from tests.crews.test_map_by_hand import VALLEY
from tests.workbench.test_takeover import CUT_OFF, job, plan, shows


def click(tab, space):
    tab.press(f"{space}:", exact=False)


def reads(tab, words):
    expect(tab.main.get_by_role("button", name=words, exact=True)).to_be_visible()


def test_pawns_are_sent_over_the_map_by_a_trail_of_the_players_choice(workbench):
    tab = workbench(VALLEY, "watch")
    tab.press("Take over at sol 1")
    shows(tab, "4 pawns to place")
    board = tab.main.get_by_role("group", name="The HUB")
    expect(board.get_by_role("note", name="Legend")).to_be_in_viewport(ratio=1)
    assert board.evaluate(CUT_OFF) == []
    click(tab, "R2-S")
    expect(job(tab, "Explore")).to_contain_text("a cliff is in the way")
    click(tab, "R2-N")
    short = job(tab, "Gather: clay").get_by_role("button", name="2 pawns; at Geysers, take 1 wound")
    short.click()
    expect(short).to_have_attribute("aria-pressed", "true")
    job(tab, "Gather: clay").get_by_role("button", name="2 pawns, roll").click()
    expect(plan(tab)).to_contain_text(["Gather: clay at R2-N, through R1-N"])
    expect(board.locator(".map .pawn")).to_have_count(2)
    tab.press("Play the sol")
    tab.press("Play anyway")
    reads(tab, "R2-N: Beds; 1 pawn icon; 1 sample and 1 sample of clay")
    expect(board.locator(".seat").first).to_contain_text("1 of 10 wounds")


def test_a_place_is_laid_or_moved_and_an_upgrade_installed_by_clicking(workbench):
    tab = workbench(VALLEY.replace('space = "R1-S"', "ring = 1"), "set-up")
    reads(tab, "R2-N: Beds; 1 pawn icon; 1 sample and 2 samples of clay")
    expect(tab.field("The map")).to_contain_text("Scarp: in ring 1, in a random direction")
    expect(tab.field("The map").get_by_role("button", name="Scarp")).to_have_count(0)
    click(tab, "R2-W")
    tab.press("Lay a place here")
    reads(tab, "R2-W: New place, unexplored; 1 pawn icon")
    click(tab, "R3-E")
    tab.press("Move Wreck here")
    reads(tab, "R3-E: Wreck, unexplored; 1 pawn icon")
    tab.press("Jig installed")
    tab.saves(lambda text: '["Jig"]' in text)
    mission = load_scenario(tab.file).spec
    places = [(each.name, each.space, each.ring, each.hidden) for each in mission.map.places[-2:]]
    assert places == [("Wreck", "R3-E", None, False), ("New place", "R2-W", None, False)]
    assert mission.start.upgrades_ == ["Jig"]


def test_a_positions_tiles_and_samples_are_laid_by_clicking(workbench):
    stack = 'decks.ring_1 = [{ name = "Ice", samples = 2, copies = 2 }]\n'
    tab = workbench(VALLEY + stack + "position.sol = 2", "set-up")
    for space in ("R1-W", "R1-E"):
        click(tab, space)
        shows(tab, f"{space}: unexplored")
        tab.press("Ice")
        shows(tab, f"{space}: Ice; 2 samples")
    tab.press("Fewer samples")
    shows(tab, "R1-E: Ice; 1 sample")
    click(tab, "R1-SW")
    shows(tab, "R1-SW: unexplored")
    expect(tab.field("Tile").get_by_role("button")).to_have_text(["Unexplored", "Blank"])
    click(tab, "R1-W")
    shows(tab, "R1-W: Ice; 2 samples")
    tab.press("Unexplored")
    shows(tab, "R1-W: unexplored")
    tab.saves(lambda text: "R1-W" not in text)
    mission = load_scenario(tab.file).spec
    listed = [(each.space, each.name, each.samples) for each in mission.position.map]
    assert (listed, mission.start.explored) == ([("R1-E", "Ice", {"samples": 1})], 1)
