"""`python -m tests.workbench.pictures` takes the manual's pictures of the workbench."""

import tempfile
from pathlib import Path

from playwright.sync_api import expect, sync_playwright

from tests.workbench.launching import find_chromium, launched
from tests.workbench.pages import WorkbenchPage
from tests.workbench.test_tutorial import follow_the_tutorial

PICTURES = Path(__file__).parents[2] / "docs" / "pictures"


def picture(tab, name):
    tab.reaches("settled")
    expect(tab.verdict.locator(".veteran-rate")).to_contain_text("%")
    tab.page.mouse.move(70, 780)
    tab.page.screenshot(path=PICTURES / f"{name}.png", animations="disabled")


with sync_playwright() as playwright, tempfile.TemporaryDirectory() as folder:
    browser = playwright.chromium.launch(executable_path=find_chromium(playwright))
    page = browser.new_page(viewport={"width": 1280, "height": 800})
    expect.set_options(timeout=120_000)
    page.set_default_timeout(120_000)
    with launched(folder, "dust-season") as server:
        page.goto(f"{server.url}&screen=set-up")
        tab = WorkbenchPage(page, None)
        tab.press("Med Lab hardware broken")
        picture(tab, "workbench")
        page.goto(server.url.partition("?")[0])
        for step in follow_the_tutorial(tab):
            picture(tab, step)
