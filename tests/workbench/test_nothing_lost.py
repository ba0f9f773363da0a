"""In Chromium: other editors, other tabs, closed tabs and a killed server."""

from playwright.sync_api import expect

from tests.workbench.pages import MISSION


def test_a_change_in_another_editor_shows_up_in_forms_and_text(workbench):
    tab = workbench()
    text = workbench(screen="text", name=tab.file.name)
    expect(tab.field("Sols")).to_have_value("4")
    tab.file.write_text(MISSION.replace("= 4 ", "= 6 "))
    expect(tab.field("Sols")).to_have_value("6")
    expect(text.main).to_contain_text("sols   = 6")

    text.page.get_by_role("textbox", name="The scenario as text").click()
    text.page.keyboard.press("Control+End")
    text.page.keyboard.type("# 🚀 one")
    typed = text.saves(lambda saved: saved.endswith("one"))
    tab.file.write_text(typed.replace("Leak", "🛰 Leak"), encoding="utf-8")
    expect(text.main).to_contain_text("🛰 Leak")
    text.page.keyboard.type(" two")
    text.saves(typed.replace("Leak", "🛰 Leak") + " two")


def test_the_cursor_stays_in_its_entry_when_another_is_put_before_it(workbench):
    tab = workbench(screen="events")
    tab.press("Thin air", exact=False)
    tab.field("Thin air, Chance").click()
    theirs = MISSION.replace("# It strikes", '[[events]]\nname = "Storm"\nsol = 2\n\n# It strikes')
    tab.file.write_text(theirs)
    expect(tab.main).to_contain_text("Storm")
    tab.page.keyboard.press("Control+a")
    tab.page.keyboard.type("25")
    tab.saves(theirs.replace('"50%"', '"25%"'))


def test_an_editor_that_saves_over_an_edit_loses_neither(workbench):
    tab = workbench()
    tab.field("Sols").fill("5")
    mine = tab.saves(lambda text: text != MISSION)
    tab.file.write_text(MISSION.replace("pawns = 3", "pawns = 2"))
    expect(tab.main.get_by_role("alert")).to_contain_text(f"{tab.file.name}.1.bak")
    assert tab.file.with_name(f"{tab.file.name}.1.bak").read_text() == mine
    tab.press("Bring it back")
    tab.saves(mine.replace("pawns = 3", "pawns = 2"))


def test_two_tabs_edit_one_file_and_a_closed_tab_loses_nothing(workbench):
    one = workbench()
    other = workbench(screen="set-up", name=one.file.name)
    expect(other.field("Stress")).to_be_visible()
    one.field("Sols").fill("5")
    other.field("Stress").fill("2")
    other.saves(lambda text: "stress = 2" in text)
    other.field("Food reserve").fill("1")
    other.page.wait_for_timeout(100)  # for the keystroke to leave the browser
    other.page.close()
    one.saves(lambda text: all(each in text for each in ("= 5 ", "stress = 2", "food = 1")))
    one.go("Set-up")
    one.page.reload()
    expect(one.field("Stress")).to_have_value("2")


def test_a_first_launch_is_edited_while_it_compiles_and_a_kill_loses_nothing(launch, visit, write):
    file = write(MISSION)
    with launch(file.parent, file.name, MARTIANS_SIM_CACHE=str(file.parent / "empty")) as server:
        tab = visit(server.url, file)
        expect(tab.verdict).to_contain_text("Compiling the rules")
        tab.field("Sols").fill("7")
        expect(tab.page.get_by_role("button", name="Undo")).to_be_enabled()
        expect(tab.verdict).to_contain_text("Compiling the rules")
        server.kill()
        tab.page.close()
    assert file.read_text() == MISSION.replace("= 4 ", "= 7 ")


def test_a_control_whose_edit_is_refused_shows_what_the_file_says(workbench):
    tab = workbench(screen="set-up")
    tab.file.write_bytes(b"PK\x03\x04\x00\x00")
    expect(tab.main.get_by_role("alert")).to_be_visible()
    tab.field("Food reserve, slider").click()
    expect(tab.page.locator(".q-notification")).to_be_visible()
    expect(tab.field("Food reserve")).to_have_value("0")


def test_a_number_changes_only_as_it_is_meant_to(workbench):
    tab = workbench(MISSION.replace("= 4 ", "= 12 "))
    sols = tab.field("Sols")
    sols.click()
    tab.page.keyboard.press("ArrowUp")
    tab.page.mouse.wheel(0, 200)
    saved = tab.saves(MISSION.replace("= 4 ", "= 13 "))
    sols.blur()
    expect(tab.page.get_by_role("banner")).to_contain_text("Saved")
    sols.press("End")
    sols.press("Backspace")
    tab.saves(MISSION.replace("= 4 ", "= 1 "))
    sols.press("Backspace")
    sols.blur()
    expect(tab.main.get_by_role("alert")).to_contain_text("cannot be left empty")
    tab.saves(saved)

    tab.go("Events")
    tab.press("Thin air", exact=False)
    (chance := tab.field("Thin air, Chance")).select_text()
    chance.press_sequentially("0.35", delay=200)
    chance.press("Enter")
    expect(tab.main.get_by_role("alert")).to_contain_text("For 35%, type 35.")
    tab.saves(saved)
    chance.select_text()
    chance.press_sequentially("12,5")
    tab.saves(saved.replace('"50%"', '"12.5%"'))


def test_what_would_overwrite_or_break_something_is_refused(workbench):
    tab = workbench(text := f"decks.finds = [{{ name = 'New card', copies = 3 }}]\n{MISSION}")
    notices = tab.page.locator(".q-notifications")
    tab.field("Name of a new counter").fill("Stress")
    tab.press("Add counter")
    expect(notices).to_contain_text("already taken")
    tab.press("Remove Counter, patches")
    expect(notices).to_contain_text('"patches" is used by "Patch" and "Seal"')
    tab.go("Decks")
    tab.field("Name of a new deck").fill("Finds")
    tab.press("Add deck")
    expect(notices).to_contain_text("already a deck")
    assert tab.file.read_text() == text


def test_undo_in_a_box_that_is_no_field_undoes_its_typing_alone(workbench):
    tab = workbench()
    tab.field("Sols").fill("5")
    tab.saves(MISSION.replace("= 4 ", "= 5 "))
    (box := tab.field("Name of a new counter")).press_sequentially("x")
    box.press("Control+z")
    expect(box).to_have_value("")
    tab.field("Name").fill("Drip")
    tab.saves(MISSION.replace("= 4 ", "= 5 ").replace("Leak", "Drip"))


def test_a_long_paste_in_the_text_is_saved_or_said_not_to_be(workbench):
    tab = workbench(screen="text")
    tab.page.get_by_role("textbox", name="The scenario as text").click()
    tab.page.keyboard.press("Control+End")
    tab.page.context.grant_permissions(["clipboard-write"])
    pasted = f"# {'é🚀 comment' * 80}\n" * 1300
    tab.page.evaluate("(text) => navigator.clipboard.writeText(text)", pasted)
    tab.page.keyboard.press("Control+v")
    tab.saves(MISSION + pasted)
    tab.page.keyboard.press("Control+z")
    tab.saves(MISSION)
    for _ in range(2):
        tab.page.keyboard.press("Control+v")
    expect(tab.page.get_by_role("banner")).to_contain_text("Not saved")


def test_a_double_click_on_a_bundled_mission_makes_one_copy(server, visit):
    tab = visit(server.url)
    tab.page.get_by_role("button", name="Long Traverse").evaluate("(b) => [b.click(), b.click()]")
    expect(tab.field("Sols")).to_be_visible()
    assert len(list(server.folder.glob("long-traverse*"))) == 1
