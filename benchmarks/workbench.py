"""The workbench, timed in the page, with Chromium on the same cores.

Each edit gives rules that no crew has rehearsed, and comes while the veteran is learning.
"""

import random
import shutil
import tempfile
import time
from collections.abc import Iterator
from pathlib import Path
from statistics import median
from typing import Any

from playwright.sync_api import Browser, Page, sync_playwright

from benchmarks import Row
from benchmarks.timing import command
from martians_sim.compiled import cache
from martians_sim.scenario.sources import bundled
from tests.workbench.launching import MISSING, find_chromium, launched

MISSIONS = ("dust-season", "relay-mast", "famine", "long-traverse", "red-fever")
_EDITS = 4

# From the last input on: when the verdict had a figure, and when that was settled.
_STOPWATCH = """() => {
    const reading = document.querySelector(".reading");
    const laps = (window.laps = {});
    const start = () => {
        for (const key in laps) delete laps[key];
        laps.start = performance.now();
        laps.waited = reading.dataset.stage === "waiting";
    };
    addEventListener("input", start, true);
    const slider = document.querySelector(".q-slider");
    const moves = { attributeFilter: ["aria-valuenow"], subtree: true };
    new MutationObserver(start).observe(slider, moves);
    new MutationObserver(() => {
        const stage = reading.dataset.stage, now = (performance.now() - laps.start) / 1000;
        if (stage === "waiting") laps.waited = true;
        if (stage === "waiting" || !laps.waited) return;
        const figures = reading.querySelector(".figure").textContent.match(/[\\d.]+(?=%)/g);
        const [value] = figures.map(Number);
        laps.first ??= now;
        if (stage === "settled") { laps.settled ??= now; laps.after = value; }
        else laps.before = value;
    }).observe(reading, { attributes: true, childList: true, subtree: true });
}"""


def measure() -> Iterator[Row]:
    command("run", "production-drill", "--games", 1, "--quick")
    with sync_playwright() as playwright, tempfile.TemporaryDirectory() as name:
        if not (chromium := find_chromium(playwright)):
            raise SystemExit(MISSING)
        browser, folder = playwright.chromium.launch(executable_path=chromium), Path(name)
        compiled = folder / ".cache" / cache.folder().name / "compiled"
        shutil.copytree(cache.folder() / "compiled", compiled)
        launches, edits, drags = zip(*(_visit(browser, folder, m) for m in MISSIONS), strict=True)
        usable, compiling = _first_launch(browser, folder)
    laps = [lap for each in edits for lap in each]
    plain = median(
        command("run", name, "--quick", "--set", "start.seeds=9").seconds for name in MISSIONS
    )

    def spread(seconds: list[float]) -> str:
        return f"{median(seconds):.2f} s (at most {max(seconds):.2f})"

    yield "From the command to a page that can be edited", spread([*launches]), "4 s"
    yield "From an edit to a first estimate", spread([lap["first"] for lap in laps]), "0.5 s"
    settled = [lap["settled"] for lap in laps]
    ratio = f"{median(settled) / plain:.1f} times `run --quick`"
    yield "To the rehearsed crew's figure, which `run` gives", f"{spread(settled)}, {ratio}", ""
    jumps = [abs(lap["after"] - lap["before"]) for lap in laps]
    yield (
        "How far that lies from the first look",
        f"{median(jumps):.1f} points (at most {max(jumps):.1f})",
        "",
    )
    yield (
        "From the end of a slider's drag to a first estimate",
        spread([lap["first"] for lap in drags]),
        "0.5 s",
    )
    yield (
        "First launch: editable, and saying that it compiles",
        f"{usable:.1f} s; a verdict after {compiling:.0f} s",
        "",
    )


def _open(browser: Browser, url: str) -> Page:
    page = browser.new_page(viewport={"width": 1280, "height": 720})
    page.goto(url)
    page.wait_for_function("document.querySelector('.workbench:not([inert]) [aria-label=Sols]')")
    return page


def _visit(browser: Browser, folder: Path, mission: str) -> tuple[float, list[Any], Any]:
    shutil.copy(bundled()[mission], folder)
    start, luck = time.perf_counter(), random.Random(mission)
    with launched(folder, f"{mission}.toml", MARTIANS_SIM_CACHE=str(folder / ".cache")) as server:
        page = _open(browser, server.url)
        usable, laps = time.perf_counter() - start, []
        page.get_by_role("button", name="Set-up").click()
        page.locator("[data-stage=settled]").wait_for()
        page.evaluate(_STOPWATCH)
        for label in luck.sample(
            ["Oxygen reserve", "Energy reserve", "Food reserve", "Stress", "Spare parts"], _EDITS
        ):
            field = page.get_by_label(label, exact=True)
            field.fill(str(int(field.input_value()) + 1))
            laps.append(_laps(page))
        (slider := page.locator(".q-slider").first).scroll_into_view_if_needed()
        box = slider.bounding_box()
        page.mouse.move(box["x"] + 1, box["y"] + box["height"] / 2)
        page.mouse.down()
        page.mouse.move(box["x"] + 0.9 * box["width"], box["y"] + box["height"] / 2, steps=40)
        page.mouse.up()
        drag = _laps(page)
        page.close()
    return usable, laps, drag


def _laps(page: Page) -> Any:
    page.wait_for_function("window.laps.settled", polling=250)
    return page.evaluate("window.laps")


def _first_launch(browser: Browser, folder: Path) -> tuple[float, float]:
    start = time.perf_counter()
    with launched(folder, "dust-season.toml", MARTIANS_SIM_CACHE=str(folder / ".empty")) as server:
        page = _open(browser, server.url)
        page.get_by_text("Compiling the rules").wait_for()
        usable = time.perf_counter() - start
        page.locator("[data-stage=settled]").wait_for(timeout=180_000)
        return usable, time.perf_counter() - start
