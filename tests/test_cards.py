"""`check --cards`: every card, whole, at poker size."""

import re
from collections import Counter, defaultdict
from pathlib import Path

import numpy as np
import pdfplumber
import pypdf
import pytest
from PIL import Image

from martians_sim import load_scenario
from martians_sim.scenario import printouts
from tests.layout import layout_faults, pdf_of, pdf_pages, placed_words
from tests.report_cases import AWKWARD, MISSION, long_name, named

pytestmark = pytest.mark.filterwarnings("error")

POKER = np.array([2.5, 3.5])  # inches
SAFE = 1 / 8  # what a cut may miss by


def pages_of(path, paper="a4"):
    return printouts.cards(load_scenario(path), paper)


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
def test_the_marks_are_a_poker_card_apart(write, paper, inches):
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


def test_long_text_is_set_smaller_before_it_runs_on(write, caplog):
    [card] = cut_out(
        pages_of(write({"sols": 1, "decks": {"event": [{"name": "Log", "text": "Dust. " * 120}]}}))
    )
    assert " ".join(card).count("Dust.") == 120
    assert not caplog.text


def test_text_that_no_card_can_hold_goes_on_once_and_with_a_notice(write, caplog):
    choices = [{"name": long_name(2 * n), "effects": {"food": n + 1}} for n in range(8)]
    card = {"name": long_name(1), "copies": 2, "text": "Буря! " * 400, "choices": choices}
    pages = pages_of(write({"sols": 1, "decks": {"finds": [card, {"name": "Calm"}]}}), "letter")
    first, twin, calm, *rest = cut_out(pages)
    assert first[:-1] == twin[:-1]
    assert "Continued on part 2." in first
    assert "Calm" in calm
    assert all("Keep it out of the deck." in part[1] for part in rest)
    said = "".join(line for part in (first[1:-2], *(part[3:-1] for part in rest)) for line in part)
    said = said.replace(" ", "")
    assert said.count("W") == long_name(1).count("W")
    assert said.count("Буря!") == 400
    assert [said.count(f"Gain{n}food") for n in range(1, 9)] == [1] * 8
    assert f"goes on over {len(rest)} extra cards" in caplog.text
    assert layout_faults(pages) == []


def test_a_long_name_of_a_deck_stays_on_its_cards(write):
    [card] = cut_out(pages_of(write({"sols": 1, "decks": {long_name(3): [{"name": "Calm"}]}})))
    assert card[card.index("Calm") - 1].endswith("W…")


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


def test_resources_are_bold_and_a_designers_words_never_are(write):
    card = {"name": "Find", "text": "*2 food* #strong[x]", "effects": {"food": 2}}
    with pdfplumber.open(pdf_of(pages_of(write({"sols": 1, "decks": {"event": [card]}})))) as pdf:
        letters = [(each["text"], each["fontname"]) for each in pdf.pages[0].chars]
    bold, italic = (
        "".join(c for c, font in letters if look in font) for look in ("Bold", "Oblique")
    )
    assert (bold, italic) == ("Event deckFind2 food", card["text"])


def test_every_deck_has_its_own_look_without_colour(write):
    own = {f"deck {n}": [{"name": "A"}] for n in range(20)}
    decks = printouts.decks(load_scenario(write({"extends": "standard", "decks": own})))
    assert len({(deck.emblem, deck.pattern) for deck in decks}) == len(decks) == 28


def test_only_own_prints_what_differs_from_the_bundled_parent(cli, write):
    edits = {"Haze": {"drop": True}, "Spoiled rations": {"effects": {"food": -3}}}
    write({"extends": "red-fever", "add": {"decks": {"region": [{"name": "Cave"}]}}}, "mine.toml")
    path = write({"extends": "mine.toml", "edit": {"decks": {"event": edits}}})
    cards = cut_out(printouts.cards(load_scenario(path), only="own"))
    assert [card[1] for card in cards] == ["Spoiled rations", "Spoiled rations", "Cave"]
    result = cli("check", path, "--cards", "c.pdf", "--only", "own")
    assert "decks of Red Fever: Spoiled rations and Haze (Event deck)." in " ".join(
        result.stderr.split()
    )


def test_only_one_deck_even_if_it_is_called_own(write):
    scenario = load_scenario(
        write({"extends": "red-fever", "decks": {"own": [{"name": "A"}], "b": [{"name": "B"}]}})
    )
    for only, title, count in (
        ("Oxygen tiles", "Oxygen Shutdown tiles", 8),
        ("own", "The own deck", 1),
    ):
        assert [card[0] for card in cut_out(printouts.cards(scenario, only=only))] == [
            title
        ] * count


def test_each_back_lies_behind_a_card_of_its_deck(cli, write):
    sizes = {"ash": 4, "birch": 4, "cedar": 2}
    decks = {name: [{"name": "A", "copies": copies}] for name, copies in sizes.items()}
    assert (
        cli("check", write({"sols": 1, "decks": decks}), "--cards", "c.pdf", "--backs").exit_code
        == 0
    )
    pages = []
    for number, (width, height, words) in enumerate(placed_words("c.pdf")):
        corner = (np.array([width, height]) / 72 - 3 * POKER) / 2
        places = {}
        for word in (each for each in words if each["text"] in sizes):
            x = width - word["x0"] if number % 2 else word["x0"]  # the sheet is turned over
            places[*(np.array([x, word["top"]]) / 72 - corner) // POKER] = word["text"]
        pages.append(places)
    assert [len(page) for page in pages] == [9, 9, 1, 1]
    assert pages[::2] == pages[1::2]


def test_tabletop_pictures_keep_to_the_simulators_limits(cli, write):
    sizes = {"full": 69, "../A b": 70, "a.b": 1}
    decks = {name: [{"name": "A", "copies": copies}] for name, copies in sizes.items()}
    path = write({"sols": 1, "decks": decks})
    assert cli("check", path, "--cards", "decks/", "--tabletop").exit_code == 0
    settings = r"Face: (.+)\s+Back: (.+)\s+Width: (\d+)\s+Height: (\d+)\s+Number: (\d+)"
    grids = re.findall(settings, Path("decks/import.txt").read_text(encoding="utf-8"))
    assert [int(grid[-1]) for grid in grids] == [69, 35, 35, 1]
    assert len([*Path("decks").iterdir()]) == 4 + 3 + 1
    for face, _, *figures in grids:
        (across, down, number), picture = map(int, figures), Image.open(f"decks/{face}")
        assert (picture.mode, max(picture.size) <= 4096) == ("RGB", True)
        assert 2 <= across <= 10
        assert 2 <= down <= 7
        assert picture.width / across / (picture.height / down) == pytest.approx(2.5 / 3.5)
        places = np.array(picture.convert("L")).reshape(down, picture.height // down, across, -1)
        inked = (places.min(axis=(1, 3)) < 200).ravel().tolist()
        assert inked == [True] * number + [False] * (across * down - number - 1) + [True]


def test_tabletop_spares_a_picture_that_someone_has_changed(cli, write):
    words = (
        "check",
        write({"sols": 1, "decks": {"event": [{"name": "A"}]}}),
        "--cards",
        "d",
        "--tabletop",
    )
    assert [cli(*words).exit_code for _ in range(2)] == [0, 0]
    Path("d/event-back.png").write_bytes(b"my own art")
    assert cli(*words).exit_code == 2
    assert Path("d/event-back.png").read_bytes() == b"my own art"


@pytest.mark.parametrize(
    ("words", "error"),
    [
        (("bare.toml", "--cards", "c.pdf", "--sheet", "s.pdf"), "has no cards or tile fronts"),
        (("standard", "--cards", "c.pdf", "--sheet", "./c.pdf"), "both name"),
        (("standard", "--cards", "c.png"), ".pdf"),
        (("standard", "--cards", "c.pdf", "--only", "evnt"), 'Did you mean "event"?'),
        (("room-for-six", "--cards", "c.pdf", "--only", "own"), "no cards but those of Standard"),
        (("standard", "--backs"), "go with --cards"),
        (("standard", "--cards", "c.pdf", "--tabletop"), "Name a folder"),
        (("standard", "--cards", "bare.toml", "--tabletop"), "Name a folder"),
        (("standard", "--cards", "decks/"), "add --tabletop"),
        (("terraforming-mars", "--cards", "c.pdf"), "has no mission's cards"),
    ],
)
def test_a_refusal_writes_nothing(cli, write, tmp_path, words, error):
    bare = write({"sols": 1}, "bare.toml")
    result = cli("check", *words)
    assert result.exit_code == 2
    assert error in result.stderr
    assert list(tmp_path.iterdir()) == [bare]
