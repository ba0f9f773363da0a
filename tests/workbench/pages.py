"""A page object for the workbench. It finds elements by role and label, as a screen reader does."""

import re
import time

from playwright.sync_api import expect

MISSION = """\
# A leak, and too few hands.

name = "Leak"
sols   = 4   # short on purpose
target = ["30%", "70%"]

[counters]
patches = 6

[start]
wounds = [5, 5, 5, 5]   # by seat

# It strikes at random.
[[events]]
name = "Thin air"
chance = "50%"
effects = { wound_all = 3 }

[[actions]]
name = "Patch"
type = "build"
pawns = 3
effects = { patches = 1 }

[[objectives]]
name = "Seal"
at_least.patches = 4

[difficulty.hard]
edit.events."Thin air".chance = 0.7
"""


class WorkbenchPage:
    def __init__(self, page, file):
        self.page, self.file = page, file
        self.verdict = page.get_by_role("complementary", name="Verdict")
        self.main = page.get_by_role("main")

    def field(self, label):
        return self.page.get_by_label(label, exact=True)

    def press(self, name, *, exact=True):
        self.page.get_by_role("button", name=name, exact=exact).first.click()

    def go(self, screen):
        item = self.page.get_by_role("navigation").get_by_role("button", name=screen)
        item.click()
        expect(item).to_have_attribute("aria-current", "page")
        expect(self.page).to_have_url(re.compile(f"screen={screen.lower()}$"))

    def choose(self, label, option):
        chooser = self.page.get_by_role("combobox", name=label, exact=True)
        chooser.click(force=True)
        self.page.get_by_role("option", name=option, exact=True).click()
        expect(chooser).to_have_value(option)

    def reaches(self, stage):
        expect(self.verdict.locator(".reading")).to_have_attribute("data-stage", stage)

    def shows(self, run):
        """Wait for the figures that the Python API gives."""
        self.reaches("settled")
        expect(self.verdict.locator(".figure strong")).to_have_text(run.win_rate.value_as_percent())
        expect(self.verdict.locator(".figure small")).to_contain_text(
            run.win_rate.interval_as_percent()
        )

    def saves(self, holds):
        """Wait until the file is this text, or `holds` is true of it."""
        deadline = time.monotonic() + 60
        while time.monotonic() < deadline:
            text = self.file.read_text("utf-8")
            if holds(text) if callable(holds) else text == holds:
                return text
            self.page.wait_for_timeout(30)
        raise AssertionError(text)
