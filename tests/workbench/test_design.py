"""Designing in Chromium: what is clicked or typed reaches the file, and the verdict follows."""

import json
import re
import shlex
import tomllib

import pytest
from playwright.sync_api import expect

from martians_sim import compare, load_scenario, simulate
from martians_sim.scenario.sources import bundled
from tests.workbench.pages import MISSION

SCREENS = ("Set-up", "Objectives", "Events", "Actions", "Decks", "Facilities", "Roles", "Rules")


def test_start_from_a_bundled_mission_a_new_one_or_a_file(server, visit):
    (server.folder / "pyproject.toml").write_text("[project]\nname = 'other'\n")
    tab = visit(server.url)
    tab.press("Red Fever", exact=False)
    expect(tab.field("Name")).to_have_value("Red Fever")
    copy = server.folder / re.search(r"file=([^&]+)", tab.page.url)[1]
    assert copy.read_text("utf-8") == bundled()["red-fever"].read_text("utf-8")

    tab.page.get_by_role("link", name="martians-sim").click()
    tab.choose("Game", "On Mars")
    tab.choose("Game", "First Martians")
    tab.field("Name of the new scenario").fill("../Ice: “deep”")
    tab.press("Create")
    expect(tab.field("Name")).to_have_value("../Ice: “deep”")
    assert load_scenario(server.folder / "ice-deep.toml").name == "../Ice: “deep”"

    tab.page.get_by_role("link", name="martians-sim").click()
    expect(tab.page.get_by_role("button", name="ice-deep.toml")).to_be_visible()
    expect(tab.page.get_by_role("button", name="pyproject")).to_have_count(0)


def test_an_edit_changes_one_value_and_the_verdict_is_that_of_its_command(
    workbench, cli, monkeypatch
):
    tab = workbench()
    before = simulate(tab.file, seed=1)
    tab.shows(before)
    tab.field("Sols").fill("5")
    tab.saves(MISSION.replace("sols   = 4", "sols   = 5"))
    tab.shows(simulate(tab.file, seed=1))

    monkeypatch.chdir(tab.file.parent)
    words = shlex.split(tab.verdict.locator("code").inner_text())
    told = json.loads(cli(*words[1:], "--json").stdout)
    expect(tab.verdict.locator(".figure strong")).to_have_text(f"{told['win_rate']['value']:.1%}")
    expect(tab.verdict.locator(".veteran-rate")).to_contain_text(f"{told['veteran']['value']:.1%}")
    expect(tab.verdict.get_by_role("listitem").first).to_contain_text(told["main_loss"])
    paired = compare(before.scenario, tab.file, seed=1)
    change = paired.metric.change_words(paired.variants[1].difference)
    expect(tab.verdict.locator(".change b")).to_have_text(change.partition(" (")[0])


def test_no_figure_is_shown_while_an_edit_is_taken_in(workbench):
    tab = workbench(screen="set-up")
    tab.reaches("settled")
    tab.page.evaluate("""() => {
        window.seen = [];
        const record = () => {
            const figure = document.querySelector(".figure strong");
            const isShown = figure && getComputedStyle(figure).visibility === "visible";
            const isEdited = document.querySelector(".title").textContent.includes("Saving");
            if (isEdited || seen.length) seen.push(isShown ? figure.textContent : null);
        };
        new MutationObserver(record).observe(document.body, { subtree: true, attributes: true });
    }""")
    old = tab.verdict.locator(".figure strong").inner_text()
    tab.field("Wounds, Astronaut 1").fill("0")
    tab.saves(lambda text: "wounds = [0, 5, 5, 5]" in text)
    tab.shows(simulate(tab.file, seed=1))
    seen = tab.page.evaluate("seen")
    assert (seen[0], old in seen) == (None, False)


def test_dragging_a_slider_is_one_edit(workbench):
    tab = workbench(screen="set-up")
    slider = tab.field("Food reserve, slider")
    slider.scroll_into_view_if_needed()
    box, mouse = slider.bounding_box(), tab.page.mouse
    mouse.move(box["x"] + 1, box["y"] + box["height"] / 2)
    mouse.down()
    mouse.move(box["x"] + box["width"] + 5, box["y"] + box["height"] / 2, steps=25)
    mouse.up()
    tab.saves(MISSION.replace("# by seat\n", "# by seat\nfood = 10\n"))
    expect(tab.field("Food reserve")).to_have_value("10")
    tab.go("History")
    expect(tab.main.get_by_role("listitem")).to_have_count(2)


def test_the_board_is_clicked_on(workbench):
    tab = workbench(screen="set-up")
    tab.press("Lab cpu broken")
    tab.press("Farm: energy Shutdown tile")
    tab.page.get_by_role("img", name="Wounds of astronaut 2").locator("i").nth(1).click()
    tab.page.get_by_role("img", name="Solar Panel 1 productivity").locator("i").nth(2).click()
    tab.saves(lambda text: "solar_panel_1" in text)
    start = load_scenario(tab.file).spec.start
    assert (start.broken, start.energy_tiles) == (["lab.cpu"], ["farm"])
    assert (start.wounds, start.amounts) == ([5, 2, 5, 5], {"solar_panel_1": 3})
    expect(tab.field("Lab cpu broken")).to_have_attribute("aria-pressed", "true")
    tab.press("Lab cpu broken")
    tab.saves(lambda text: "lab.cpu" not in text)


def test_an_error_stands_at_its_field_until_it_is_mended(workbench):
    tab = workbench(screen="events")
    tab.press("Thin air", exact=False)
    tab.field("Thin air, On sol").fill("0")
    expect(tab.main.get_by_role("alert")).to_contain_text("from 1 to 500")
    expect(tab.field("Thin air, On sol")).to_have_attribute("aria-invalid", "true")
    tab.reaches("broken")
    tab.go("Rules")
    tab.verdict.get_by_role("button", name="from 1 to 500").click()
    expect(tab.field("Thin air, On sol")).to_be_focused()
    tab.field("Thin air, On sol").fill("9")
    expect(tab.main.locator("p.warning")).to_contain_text("after the last sol")
    tab.reaches("settled")


def test_a_mission_is_made_from_an_empty_file_by_keyboard(workbench):
    tab = workbench("")
    keys = tab.page.keyboard

    def use(label, typed=None):
        """Reach it by Tab alone."""
        target = tab.page.get_by_role("button", name=label, exact=True).or_(tab.field(label)).first
        expect(target).to_be_enabled()
        for _ in range(150):
            if target.evaluate("element => element === document.activeElement"):
                return keys.type(typed) if typed else keys.press("Enter")
            keys.press("Tab")
        raise AssertionError(f"Tab never reaches {label}")

    expect(tab.main.get_by_role("alert")).to_contain_text("missing")
    use("Sols", "3")
    use("Name of a new counter", "depth\n")
    expect(tab.field("Counter, depth, Maximum")).to_be_focused()
    keys.type("2")
    tab.saves(lambda text: "depth = 2" in text)
    use("Actions")
    use("Add action")
    expect(tab.field("New action, Name")).to_be_focused()
    keys.type("Drill\n")
    use("Drill, Effects: add", "depth")
    expect(tab.page.get_by_role("option")).to_have_count(1)
    keys.press("ArrowDown")
    keys.press("Enter")
    expect(tab.field("Drill, Effects, depth")).to_be_focused()
    keys.type("1")
    action = '[[actions]]\nname = "Drill"\neffects = { depth = 1 }\n'
    tab.saves(f"sols = 3\n\n[counters]\ndepth = 2\n\n{action}")
    tab.reaches("settled")


def test_an_edit_at_one_difficulty_leaves_the_others(workbench):
    tab = workbench()
    tab.choose("Difficulty", "hard")
    expect(tab.main).to_contain_text('applies only to "hard"')
    tab.field("Sols").fill("5")
    tab.saves(MISSION + "sols = 5\n")
    tab.shows(simulate(load_scenario(tab.file, difficulty="hard"), seed=1))
    expect(tab.verdict.locator("code")).to_contain_text("--difficulty hard")


def test_a_deck_is_typed_in_and_pasted_into_and_its_sheet_is_left_alone(workbench, server):
    sheet = server.folder / "cards.csv"
    sheet.write_bytes(rows := b"name;copies;stress\r\nCalm;2;\r\nRow;1;2\r\n")
    tab = workbench('sols = 3\ndecks.event = "cards.csv"\n', "decks")
    expect(tab.main).to_contain_text("Cards come from cards.csv")
    tab.page.get_by_role("gridcell", name="Row", exact=True).click()
    expect(tab.field("Row, Effects, Stress")).to_have_value("2")
    for key in ("ArrowRight", "ArrowRight", "4", "Enter"):
        tab.page.keyboard.press(key)
    tab.saves(lambda text: "copies = 4" in text)

    def paste(text):
        tab.page.context.grant_permissions(["clipboard-write"])
        tab.page.evaluate("(text) => navigator.clipboard.writeText(text)", text)
        tab.page.keyboard.press("Control+v")

    for key in ("ArrowUp", "ArrowRight"):
        tab.page.keyboard.press(key)
    expect(tab.field("Calm, Copies")).to_be_visible()
    paste("-1\r\n3\r\n")
    tab.saves(lambda text: "stress = 3" in text)
    paste("Name\tFood\tStres\r\nRats\t-1\t1\r\n")
    expect(tab.page.get_by_role("dialog")).to_contain_text('Did you mean "stress"?')
    expect(tab.page.get_by_role("button", name="Add these")).to_be_disabled()
    tab.field("Pasted rows").fill("Rats\t3\t1\nrow\t1\t1\n")
    expect(tab.page.get_by_role("dialog")).to_contain_text("so replaced: row.")
    tab.field("Pasted rows").fill("Rats\t3\t1\n")
    tab.press("Add these")
    expect(tab.page.get_by_role("gridcell", name="Rats")).to_be_visible()
    deck = load_scenario(tab.file).spec.decks["event"]
    cards = [(card.name, card.copies, card.effects.amounts.get("stress")) for card in deck]
    assert cards == [("Calm", 2, -1), ("Row", 4, 3), ("Rats", 3, 1)]
    assert sheet.read_bytes() == rows

    sheet.write_bytes(rows + b"Gale;1;5\r\n")
    expect(tab.page.get_by_role("gridcell", name="Gale")).to_be_visible()


def test_the_history_tells_each_edits_effect_and_goes_back_to_any(workbench):
    tab = workbench()
    tab.field("Sols").fill("1")
    short = tab.saves(MISSION.replace("= 4 ", "= 1 "))
    tab.field("Flavour text").fill("Hiss")
    tab.saves(lambda text: "Hiss" in text)
    tab.go("History")
    rows = tab.main.get_by_role("listitem")
    lost = simulate(load_scenario(tab.file).changed({"sols": 4}), seed=1).win_rate.value
    expect(rows.nth(1)).to_contain_text(f"-{100 * lost:.1f} points harder")
    expect(rows.nth(0)).to_contain_text("Plays the same")
    tab.press("Go to: As it was opened")
    tab.saves(MISSION)
    tab.press("Redo")
    tab.saves(short)
    tab.press("Pin: Sols: 1")
    expect(tab.verdict).to_contain_text("This version is pinned")
    tab.page.keyboard.press("Control+z")
    tab.saves(MISSION)


def test_the_text_view_mends_a_file_that_is_not_toml(workbench):
    tab = workbench("sols = 3\nname = Storm")
    tab.reaches("broken")
    expect(tab.main.locator(".cm-line.has-error")).to_have_attribute(
        "title", re.compile("needs quotes")
    )
    tab.page.get_by_role("textbox", name="The scenario as text").click()
    tab.page.keyboard.press("Control+a")
    tab.page.keyboard.insert_text("sols = 3  # 🚀\nstart.food = 2\n")
    tab.saves("sols = 3  # 🚀\nstart.food = 2\n")
    tab.go("Set-up")
    expect(tab.field("Food reserve")).to_have_value("2")


def test_a_designers_text_stays_text(workbench):
    name = "<img src=x onerror=alert(1)> `${alert(2)}` {{ 7*7 }} \"' </script>"
    quoted = json.dumps(name)
    text = MISSION.replace('"Leak"', quoted).replace('"Thin air"', quoted).replace('"Seal"', quoted)
    text += f"[[roles]]\nname = {quoted}\n[[decks.event]]\nname = {quoted}\ntext = {quoted}\n"
    tab = workbench(text)
    expect(tab.page.get_by_role("heading", level=1)).to_have_text(name)
    for screen in ("Set-up", "Objectives", "Events", "Decks", "Watch"):
        tab.go(screen)
        expect(tab.main).to_contain_text(name)
        assert tab.page.locator("img").count() == 0


@pytest.mark.parametrize("name", ["room-for-six", "red-fever"])
def test_every_control_of_every_form_has_a_name(workbench, name):
    tab = workbench(bundled()[name].read_text("utf-8"))
    for screen in ("Mission", *SCREENS, "Ask", "History", "Share"):
        tab.go(screen)
        expect(tab.main.get_by_role("heading").first).to_be_visible()
        if (closed := tab.main.locator(".opener")).count():
            closed.first.click()
            expect(closed.first).to_have_attribute("aria-expanded", "true")
        tree = tab.page.locator("body").aria_snapshot()
        nameless = r"- (button|textbox|combobox|spinbutton|slider|switch|link|img)(?! \")"
        assert '- button "Undo"' in tree, screen
        assert re.findall(nameless, tree) == [], screen
        assert tab.main.evaluate("stage => stage.scrollWidth <= stage.clientWidth"), screen


def test_quick_hands_lose_nothing(workbench):
    tab = workbench()
    keys = tab.page.keyboard
    tab.field("Flavour text").fill("Hiss")
    tab.field("Name").click()
    keys.press("Control+a")
    keys.type("A slow leak", delay=120)
    tab.go("Events")
    for name, sol in (("Storm", 3), ("Thin airs", 2)):
        tab.press("Add event")
        expect(tab.field("New event, Name")).to_be_focused()
        for key in (*name, "Tab", str(sol)):
            keys.press(key)
        tab.saves(lambda text, sol=sol: f"sol = {sol}" in text)
    mission = load_scenario(tab.file).spec
    assert (mission.name, mission.text) == ("A slow leak", "Hiss")
    assert [(e.name, e.sol) for e in mission.events[1:]] == [("Storm", 3), ("Thin airs", 2)]
    tab.field("Remove Storm").dblclick(delay=150)
    tab.saves(lambda text: "Storm" not in text)
    tab.field("Thin airs, On sol").fill("4")
    tab.saves(lambda text: "sol = 4" in text)
    keys.press("Control+z")
    expect(tab.field("Thin airs, On sol")).to_have_value("2")


def test_an_edit_that_is_undone_before_it_is_drawn_leaves_its_field(workbench):
    tab = workbench()
    name = tab.field("Name")
    before = name.input_value()
    name.fill("Undone")
    tab.page.keyboard.press("Control+z")  # within the pause for the next keystroke
    expect(name).to_have_value(before)
    tab.saves(MISSION)


def test_a_counter_and_a_difficulty_are_renamed_and_removed(workbench):
    tab = workbench()
    tab.field("Counter, patches, Name").fill("plates")
    tab.field("Difficulty 1").fill("grim")
    renamed = MISSION.replace("patches", "plates").replace(".hard", ".grim")
    tab.saves(renamed)
    tab.press("Remove Difficulty 1")
    tab.saves(renamed.partition("\n[difficulty")[0])


def test_the_focus_stays_in_a_list_when_an_entry_is_removed(workbench):
    tab = workbench(MISSION.replace("patches = 6", "patches = 6\nspare = 1"), "events")
    tab.press("Remove Thin air")
    tab.saves(lambda text: "Thin air" not in text)
    expect(tab.main.get_by_role("button", name="Add event")).to_be_focused()
    tab.go("Mission")
    tab.press("Remove Counter, spare")
    expect(tab.field("Counter, spare, Name")).to_have_count(0)
    expect(tab.main.locator("section :focus, section:focus")).to_have_count(1)


def test_a_response_is_written_as_soon_as_it_is_added(workbench):
    tab = workbench(screen="events")
    tab.press("Thin air", exact=False)
    tab.press("Thin air: add Response")
    tab.saves(lambda text: "response" in tomllib.loads(text)["events"][0])
    expect(tab.main.get_by_role("group", name="Thin air, Response", exact=True)).to_be_visible()


def test_an_edit_that_reaches_only_one_crew_size_says_so(workbench):
    tab = workbench(MISSION + "\n[crew_size.4]\nsols = 5\n")
    tab.field("Sols").fill("6")
    tab.saves(MISSION + "\n[crew_size.4]\nsols = 6\n")
    expect(tab.page.get_by_text("A crew of 4 has its own value")).to_be_visible()
