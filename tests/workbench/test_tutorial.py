"""The tutorial's path through the browser leads to a mission on target."""

from pathlib import Path

import pytest
from playwright.sync_api import expect

from martians_sim import simulate

TUTORIAL = Path(__file__).parents[2] / "docs" / "tutorial.md"


def follow_the_tutorial(tab):
    """Yields the name of each picture, when the page shows it."""
    text = TUTORIAL.read_text("utf-8")

    def told(words):
        assert f"**{words}**" in text
        return words

    tab.field("Name of the new scenario").fill(told("Ice Well"))
    tab.press(told("Create"))
    expect(tab.verdict).to_contain_text(told("Too easy"))
    tab.reaches("settled")
    tab.go(told("Events"))
    tab.press(told("Cave-in"), exact=False)
    tab.field(f"Cave-in, {told('Chance')}").fill("35")
    expect(tab.verdict).to_contain_text("harder")
    yield "editing"
    tab.go(told("Ask"))
    tab.press(told("Hit my target"))
    tab.choose("Vary", told("Cave-in, Chance"))
    tab.field("Target").fill(told("40%"))
    tab.main.get_by_role("button", name="Ask", exact=True).click()
    tab.press(told("Apply"), exact=False)
    expect(tab.verdict).to_contain_text(told("On target"))
    tab.go(told("Watch"))
    for _ in range(3):
        tab.press("Next sol")
    expect(tab.main).to_contain_text(f"{told('Take over')} at sol 4")
    yield "watching"


def test_the_tutorial_needs_no_terminal(server, visit):
    for picture in follow_the_tutorial(visit(server.url)):
        assert (TUTORIAL.parent / "pictures" / f"{picture}.png").is_file()
    rate = simulate(server.folder / "ice-well.toml", 4000, seed=3).win_rate
    assert rate.value == pytest.approx(0.4, abs=0.02 + rate.margin)
