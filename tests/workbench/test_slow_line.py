"""In Chromium: the server's replies arrive after the next keystrokes, as on a busy machine."""

from contextlib import contextmanager

import pytest
from playwright.sync_api import expect

from tests.workbench.pages import MISSION

# While `held` is a list, the server's messages wait in it.
HOLDING = """{
    const { set } = Object.getOwnPropertyDescriptor(WebSocket.prototype, "onmessage");
    Object.defineProperty(WebSocket.prototype, "onmessage", { set(hear) {
        set.call(this, (message) => window.held ? held.push(message) : hear(message));
        window.release = () => { held.forEach(hear); held = null; };
    } });
}"""


@pytest.fixture(autouse=True)
def slow_line(context):
    context.add_init_script(HOLDING)


@contextmanager
def unheard(tab, answer):
    """Hold back the server's messages. Yields a function that waits until one contains `answer`."""
    tab.page.evaluate("window.held = []")
    is_sent = "(part) => held.some((message) => message.data.includes(part))"
    yield lambda: tab.page.wait_for_function(is_sent, arg=answer)
    tab.page.evaluate("release()")


def test_a_fields_text_is_not_put_back_over_a_keystroke(workbench):
    tab = workbench()
    with unheard(tab, "3% to 20%") as wait:
        tab.field("Target win rate").fill("20 to 3")
        tab.page.keyboard.press("Enter")
        wait()
        tab.page.keyboard.type("5")
    tab.saves(MISSION.replace('"30%", "70%"', '"20%", "35%"'))
    expect(tab.page.get_by_role("banner")).to_contain_text("Saved")
    expect(tab.field("Target win rate")).to_have_value("20 to 35")


def test_marking_an_error_in_the_text_takes_no_keystroke_back(workbench):
    tab = workbench(screen="text")
    tab.page.get_by_role("textbox", name="The scenario as text").click()
    tab.page.keyboard.press("Control+End")
    with unheard(tab, "has-error") as wait:
        tab.page.keyboard.type("sols")
        wait()
        tab.page.keyboard.type(" =")
    expect(tab.main.locator(".cm-line.has-error")).to_have_text("sols =")
    tab.page.keyboard.type(" 3")
    tab.saves(MISSION + "sols = 3")
    expect(tab.main.locator(".cm-line.has-error")).to_have_count(0)


def test_the_board_does_not_take_the_cursor_back_from_a_field(workbench):
    tab = workbench(screen="set-up")
    with unheard(tab, ".focus()") as wait:
        tab.press("Lab cpu broken")
        wait()
        tab.field("Food reserve").select_text()
    expect(tab.field("Lab cpu broken")).to_have_attribute("aria-pressed", "true")
    tab.page.keyboard.type("10", delay=150)
    tab.saves(lambda text: "food = 10" in text)


def test_a_click_on_the_board_counts_though_it_is_drawn_anew_meanwhile(workbench):
    tab = workbench(screen="set-up")
    with unheard(tab, ".focus()") as wait:
        tab.press("Lab cpu broken")
        wait()
        tab.field("Farm: energy Shutdown tile").hover()
        tab.page.mouse.down()
    expect(tab.field("Lab cpu broken")).to_have_attribute("aria-pressed", "true")
    tab.page.mouse.up()
    tab.saves(lambda text: "energy_tiles" in text)


def test_leaving_a_field_straight_after_an_undo_does_not_redo_it(workbench):
    tab = workbench()
    tab.field("Name").fill("Undone")
    tab.field("Name").evaluate("(field) => { emitEvent('undo'); field.blur(); }")
    tab.field("Sols").fill("5")
    tab.saves(MISSION.replace("= 4 ", "= 5 "))
    expect(tab.field("Name")).to_have_value("Leak")
