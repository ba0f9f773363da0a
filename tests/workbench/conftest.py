import itertools
import os
import sys
from pathlib import Path
from urllib.parse import urlencode

import pytest
from playwright.sync_api import expect, sync_playwright

from tests.workbench.launching import MISSING, complaints, find_chromium, launched
from tests.workbench.pages import MISSION, WorkbenchPage

ROOT = Path(__file__).parents[2]
PATIENCE = 90_000
"""Milliseconds. It is long, since these tests say nothing about speed."""
_numbers = itertools.count(1)


@pytest.fixture(scope="session")
def launch():
    brief = (sys.executable, "-m", "tests.brief")
    return lambda *words, **more: launched(*words, command=brief, PYTHONPATH=str(ROOT), **more)


@pytest.fixture(scope="module")
def browser():
    """For one module, since Playwright keeps an event loop running in this thread."""
    with sync_playwright() as playwright:
        if not (chromium := find_chromium(playwright)):
            (pytest.fail if os.environ.get("MARTIANS_SIM_NEEDS_BROWSER") else pytest.skip)(MISSING)
        expect.set_options(timeout=PATIENCE)
        yield playwright.chromium.launch(executable_path=chromium)


@pytest.fixture(scope="package")
def server(launch, tmp_path_factory):
    folder = tmp_path_factory.mktemp("outside") / "designs"
    folder.mkdir()
    with launch(folder) as running:
        running.folder = folder
        yield running


@pytest.fixture
def context(browser):
    size = {"width": 1280, "height": 720}
    with browser.new_context(viewport=size, reduced_motion="reduce") as context:
        context.set_default_timeout(PATIENCE)
        yield context


@pytest.fixture
def visit(context):
    """Opens tabs, and fails the test if one has an error or asks another site for anything."""
    faults = []
    context.on("weberror", lambda fault: faults.append(str(fault.error)))
    context.on("console", lambda said: "Security Policy" in said.text and faults.append(said.text))
    context.on("dialog", lambda dialog: faults.append(dialog.message) or dialog.dismiss())

    def open_tab(url, file=None):
        page, own = context.new_page(), (url.partition("?")[0], "data:", "blob:")
        page.on("request", lambda asked: asked.url.startswith(own) or faults.append(asked.url))
        page.goto(url)
        page.wait_for_function(
            "window.did_handshake && !document.querySelector('.workbench[inert]')"
        )
        return WorkbenchPage(page, file)

    yield open_tab
    assert faults == []


@pytest.fixture
def workbench(server, visit):
    """Opens a new file of the shared folder, or another tab on the file that is named."""
    before = complaints(server)

    def open_file(text=MISSION, screen="", name=None):
        file = server.folder / (name or f"mission-{next(_numbers)}.toml")
        if not file.exists():
            file.write_text(text, encoding="utf-8")
        return visit(f"{server.url}?{urlencode({'file': file.name, 'screen': screen})}", file)

    yield open_file
    assert "Traceback" not in complaints(server).removeprefix(before)
