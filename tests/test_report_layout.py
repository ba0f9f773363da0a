"""The shared report package: wrapping, flowing over pages, fonts and saving."""

import io
import logging

import matplotlib
import pytest
import typst
from fontTools.fontBuilder import FontBuilder
from fontTools.pens.ttGlyphPen import TTGlyphPen

from martians_sim.report import palette, scales, theme, typesetting
from martians_sim.report.document import Document, paged, picture
from martians_sim.report.layout import at
from martians_sim.report.legends import Key, legend
from martians_sim.report.prose import heading, paragraph, shortened, text
from martians_sim.report.tables import Column, table
from tests.layout import layout_faults, pdf_of, pdf_pages, placed_words, words_of

pytestmark = pytest.mark.filterwarnings("error")


@pytest.fixture
def installed(tmp_path, monkeypatch):
    """The machine's fonts become one that has only 火, and a file that is no font."""
    pen = TTGlyphPen(None)
    pen.moveTo((100, 0))
    pen.lineTo((700, 700))
    pen.lineTo((1300, 0))
    pen.closePath()
    glyph, builder = pen.glyph(), FontBuilder(1000)
    builder.setupGlyphOrder([".notdef", "fire"])
    builder.setupCharacterMap({ord("火"): "fire"})
    builder.setupGlyf({".notdef": glyph, "fire": glyph})
    builder.setupHorizontalMetrics({".notdef": (1400, 100), "fire": (1400, 100)})
    builder.setupHorizontalHeader(ascent=800, descent=-200)
    builder.setupNameTable({"familyName": "Fire", "styleName": "Regular", "psName": "Fire"})
    builder.setupOS2()
    builder.setupPost()
    builder.save(tmp_path / "fire.ttf")
    (tmp_path / "broken.ttf").write_text("not a font")

    def fonts(*, installed):
        return typst.Fonts(False, False, [typesetting._OWN_FONT.parent, *[tmp_path] * installed])

    monkeypatch.setattr(typesetting, "_fonts", fonts)


def test_the_layout_check_sees_each_kind_of_fault():
    places = (20, 20, "under"), (25, 24, "over"), (180, 50, "outside")
    nodes = [at(x, y, text(word, theme.BODY, 100)) for x, y, word in places]
    faults = layout_faults(Document({"width": 200, "height": 200, "nodes": nodes}))
    assert faults == ["off the page: 'outside'", "'under' overlaps 'over'"]


@pytest.mark.parametrize("style", [theme.BODY, theme.TITLE, theme.FLAVOUR])
def test_text_is_as_wide_as_it_was_measured(style):
    line = "Żółć: 41.2% of missions"
    [(_, _, words)] = placed_words(pdf_of(picture([paragraph(line, style)], "")))
    drawn = words[-1]["x1"] - words[0]["x0"]
    assert drawn == pytest.approx(typesetting.widest([line], style), rel=0.02)


def test_wrapping_breaks_at_spaces_and_line_ends_and_splits_a_long_word():
    def lines(words):
        room = typesetting.widest(["00000"], theme.BODY)
        page = {"width": room, "nodes": [text(words, theme.BODY, room)]}
        [(_, _, placed)] = placed_words(pdf_of(Document(page)))
        tops = dict.fromkeys(word["top"] for word in placed)
        return [" ".join(word["text"] for word in placed if word["top"] == top) for top in tops]

    assert lines("12 34 56\n7 8\t9") == ["12 34", "56", "7 8 9"]
    assert lines("123456789012") == ["12345", "67890", "12"]
    assert shortened("123456789012", 4) == "123…"


def test_a_table_flows_over_pages_under_its_header_and_loses_nothing():
    tall = " ".join(f"w{n}" for n in range(1500))
    rows = [("tall", tall), *((f"row{n}", "short") for n in range(60))]
    document = paged([table([Column("Name"), Column("Words")], rows)], "Title")
    pages = pdf_pages(pdf_of(document))
    assert len(pages) >= 4
    assert all(page.startswith("Name Words") for page in pages)
    assert all(f"Page {n} of {len(pages)}" in page for n, page in enumerate(pages, 1))
    said = " ".join(pages).split()
    assert [word for word in said if word[0] == "w"] == tall.split()
    assert [word for word in said if word.startswith("row")] == [name for name, _ in rows[1:]]
    assert layout_faults(document) == []


@pytest.mark.parametrize("lines", [52, 54, 56, 58])
def test_a_heading_is_never_left_at_the_foot_of_a_page(lines):
    document = paged([paragraph("line\n" * lines), heading("Next"), paragraph("one\ntwo")], "")
    assert any("Next one two" in page for page in pdf_pages(pdf_of(document)))


@pytest.mark.parametrize(
    ("low", "high", "ticks"),
    [
        (0, 1, [0, 0.25, 0.5, 0.75, 1]),
        (0, 0.07, [0, 0.02, 0.04, 0.06, 0.08]),
        (-3, 3, [-4, -2, 0, 2, 4]),
    ],
)
def test_ticks_are_round_and_span_the_range(low, high, ticks):
    assert scales.round_ticks(low, high) == ticks


def test_an_installed_font_stands_in_without_a_notice(installed, caplog):
    document = paged([heading("Mars 火"), paragraph("火" * 200)], "火")
    assert b"Fire" in pdf_of(document).getvalue()
    assert words_of(document).count("火") == 202
    assert layout_faults(document) == []
    assert caplog.records == []


def test_characters_that_no_font_has_get_one_notice(installed, caplog, tmp_path):
    document = paged([heading("火星"), paragraph("星球\n" * 80), paragraph("星" * 200)], "星")
    document.save(tmp_path / "a.pdf", "星")
    [notice] = caplog.records
    assert notice.levelno == logging.WARNING
    assert notice.message.startswith("No installed font has 星 (U+661F) and 球 (U+7403), so")
    assert layout_faults(document) == []


def test_no_text_is_read_as_markup():
    names = ["$5 or $10", r"$\frac{$", '#read("a")', "*bold* _x_ <l> @r", "= a // b", "--- ~ 'q'"]
    with matplotlib.rc_context({"text.usetex": True}):
        document = picture([legend([Key(name, palette.BLUE) for name in names])], names[2])
        assert words_of(document) == " ".join([*names, names[2]])


def test_a_page_is_a_figure_of_its_size_that_a_notebook_can_show():
    [figure] = paged([paragraph("words")], "", paper="letter").figures()
    assert figure.get_size_inches() == pytest.approx((8.5, 11), abs=0.01)
    figure.savefig(io.BytesIO(), format="pdf")
    assert figure._repr_png_().startswith(b"\x89PNG")
    assert figure.axes[0].images[0].get_array().min() < 64


@pytest.mark.parametrize(
    ("name", "opening"), [("a.PDF", b"%PDF"), ("a.Png", b"\x89PNG"), ("a.SVG", b"<svg")]
)
def test_the_suffix_picks_the_format_in_any_case(tmp_path, name, opening):
    picture([paragraph("words")], "").save(tmp_path / name, "Title")
    assert (tmp_path / name).read_bytes().startswith(opening)
