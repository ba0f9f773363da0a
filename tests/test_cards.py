"""`check --cards`: every card, whole, at poker size."""

from collections import Counter, defaultdict

import numpy as np
import pdfplumber
import pypdf
import pytest

from martians_sim import load_scenario
from tests.layout import layout_faults, pdf_of, pdf_pages, placed_words
from tests.report_cases import AWKWARD, MISSION, long_name, named

pytestmark = pytest.mark.filterwarnings("error")

POKER = np.array([2.5, 3.5])  # inches
SAFE = 1 / 8  # what a cut may miss by


def pages_of(path, paper="a4"):
    scenario = load_scenario(path)
    return scenario.game.cards(scenario.spec, scenario.variant, paper)


def cut_out(pages):
    """The lines on each card of a centred grid of nine. None may come near a cut."""
    cards = defaultdict(lambda: defaultdict(list))
    for number, (width, height, words) in enumerate(placed_words(pdf_of(pages))):
        corner = (np.array([width, height]) / 72 - 3 * POKER) / 2
        for word in words:
            box = np.array([[word["x0"], word["top"]], [word["x1"], word["bottom"]]]) / 72 - corner
            first, last = (box + np.array([[-SAFE], [SAFE]])) // POKER
            assert tuple(first) == tuple(last), word
            assert word["size"] >= 5.99
            cards[number, *first][round(word["bottom"])].append(word["text"])
    return [[*map(" ".join, lines.values())] for lines in cards.values()]


def test_every_copy_is_there_under_its_decks_name(write):
    gone = {"name": "Gone", "copies": 0}
    decks = MISSION["decks"] | {"finds": [{"name": "Ore", "copies": 2}, gone]}
    cards = cut_out(pages_of(write(MISSION | {"decks": decks})))
    assert Counter((deck, name) for deck, name, *_ in cards) == {
        ("Event deck", "Quiet sol"): 6,
        ("Event deck", "Hissing seal"): 1,
        ("Adventure deck", "Soft sand"): 1,
        ("Energy Shutdown tiles", "Burnt relay"): 1,
        ("The finds deck", "Ore"): 2,
    }
    [tile] = [" ".join(card) for card in cards if "Burnt relay" in card]
    assert "Increase stress by 1. To discard this tile Pay 1 spare part." in tile


@pytest.mark.parametrize(("paper", "inches"), [("a4", (8.268, 11.693)), ("letter", (8.5, 11))])
def test_the_marks_are_a_poker_card_apart_and_all_is_black_and_white(write, paper, inches):
    document = pages_of(write(MISSION), paper)
    with pdfplumber.open(pdf_of(document)) as pdf:
        [page] = pdf.pages
        boxes = [*page.rects, *page.curves]
    size = np.array([page.width, page.height]) / 72
    assert size == pytest.approx(inches, abs=0.001)
    marks = np.array([[(box["x0"], box["top"]), (box["x1"], box["bottom"])] for box in boxes]) / 72
    corner = (size - 3 * POKER) / 2
    for along, across in ((0, 1), (1, 0)):
        in_margin = marks[marks[:, :, across].max(axis=1) < corner[across] - 0.01]
        cuts = np.unique(in_margin[:, :, along].mean(axis=1).round(4))
        assert cuts == pytest.approx(corner[along] + POKER[along] * np.arange(4), abs=0.001)
    assert not np.ptp(next(document.figures()).axes[0].images[0].get_array()[..., :3], axis=2).any()


def test_long_text_is_set_smaller_before_it_runs_on(write, caplog):
    [card] = cut_out(
        pages_of(write({"sols": 1, "decks": {"event": [{"name": "Log", "text": "Dust. " * 120}]}}))
    )
    assert " ".join(card).count("Dust.") == 120
    assert not caplog.text


def test_text_that_no_card_can_hold_goes_on_once_and_with_a_notice(write, caplog):
    choices = [{"name": long_name(2 * n), "effects": {"food": n + 1}} for n in range(8)]
    card = {"name": long_name(1), "copies": 2, "text": "Буря! " * 400, "choices": choices}
    pages = pages_of(
        write({"sols": 1, "decks": {long_name(3): [card, {"name": "Calm"}]}}), "letter"
    )
    first, twin, calm, *rest = cut_out(pages)
    assert first[:-1] == twin[:-1]
    assert "Continued on part 2." in first
    assert "Calm" in calm
    assert all("Keep it out of the deck." in part[0] for part in rest)
    said = "".join(line for part in (first[:-2], *(part[2:-1] for part in rest)) for line in part)
    said = said.replace(" ", "")
    assert said.count("W") == long_name(1).count("W") + long_name(3).count("W")
    assert said.count("Буря!") == 400
    assert [said.count(f"Gain{n}food") for n in range(1, 9)] == [1] * 8
    assert f"goes on over {len(rest)} extra cards" in caplog.text
    assert layout_faults(pages) == []


def test_names_appear_as_typed(write):
    cards = cut_out(pages_of(write(named(AWKWARD))))
    for name, card in zip(AWKWARD, cards, strict=True):
        assert f"Adventure deck {name} No effect. {name}" in " ".join(card)


def test_a_name_in_hebrew_does_not_turn_our_sentence_round(write):
    card = {"name": "סופה", "choices": [{"name": "חכה", "effects": {"food": 1}}]}
    [lines] = cut_out(pages_of(write({"sols": 1, "decks": {"event": [card]}})))
    assert lines[2] == "Choose one"
    assert (lines[3][0], lines[3][-14:]) == ("•", "– Gain 1 food.")


def test_the_command_prints_the_chosen_variant(cli, write):
    harder = {"hard": {"edit": {"decks": {"event": {"Quiet sol": {"copies": 16}}}}}}
    path = write(MISSION | {"difficulty": harder})
    result = cli("check", path, "--difficulty", "hard", "--cards", "c.pdf", "--paper", "Letter")
    assert result.exit_code == 0
    assert " ".join(pdf_pages("c.pdf")).count("Quiet sol") == 16
    assert [page.mediabox[2:] for page in pypdf.PdfReader("c.pdf").pages] == [[612, 792]] * 3


@pytest.mark.parametrize(
    ("words", "error"),
    [
        (("bare.toml", "--cards", "c.pdf", "--sheet", "s.pdf"), "has no cards or tile fronts"),
        (("standard", "--cards", "c.pdf", "--sheet", "./c.pdf"), "both name"),
        (("standard", "--cards", "c.png"), ".pdf"),
        (("terraforming-mars", "--cards", "c.pdf"), "has no mission's cards"),
    ],
)
def test_a_refusal_writes_nothing(cli, write, tmp_path, words, error):
    bare = write({"sols": 1}, "bare.toml")
    result = cli("check", *words)
    assert result.exit_code == 2
    assert error in result.stderr
    assert list(tmp_path.iterdir()) == [bare]
