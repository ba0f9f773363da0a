"""In Chromium: the server's answers cross the designer's next keystrokes, as on a busy machine."""

import pytest
from playwright.sync_api import expect

from tests.workbench.pages import MISSION

# While `held` is a list, what the server says waits in it.
HOLDING = """{
    const { set } = Object.getOwnPropertyDescriptor(WebSocket.prototype, "onmessage");
    Object.defineProperty(WebSocket.prototype, "onmessage", { set(hear) {
        set.call(this, (message) => window.held ? held.push(message) : hear(message));
        window.release = () => { held.forEach(hear); held = null; };
    } });
}"""


@pytest.fixture
def held_bench(context, bench):
    context.add_init_script(HOLDING)

    def open_file(**how):
        tab = bench(**how)
        tab.page.evaluate("window.held = []")
        return tab

    return open_file


def cross(tab, answer, keys):
    """Type once the server has sent this answer, but before the page hears it."""
    tab.page.wait_for_function("(part) => held.some((m) => m.data.includes(part))", arg=answer)
    tab.page.keyboard.type(keys)
    tab.page.evaluate("release()")


def test_a_fields_text_is_not_put_back_over_a_keystroke(held_bench):
    tab = held_bench()
    tab.field("Target win rate").fill("20 to 3")
    tab.page.keyboard.press("Enter")
    cross(tab, "3% to 20%", "5")
    tab.saves(MISSION.replace('"30%", "70%"', '"20%", "35%"'))
    expect(tab.page.get_by_role("banner")).to_contain_text("Saved")
    expect(tab.field("Target win rate")).to_have_value("20 to 35")


def test_marking_an_error_in_the_text_takes_no_keystroke_back(context, bench):
    context.add_init_script(HOLDING)
    tab = bench(screen="text")
    tab.page.get_by_role("textbox", name="The scenario as text").click()
    tab.page.keyboard.press("Control+End")
    tab.page.evaluate("window.held = []")
    tab.page.keyboard.type("sols")
    cross(tab, "has-error", " =")
    expect(tab.main.locator(".cm-line.has-error")).to_have_text("sols =")
    tab.page.keyboard.type(" 3")
    tab.saves(MISSION + "sols = 3")
