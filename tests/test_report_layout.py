"""The shared report package: wrapping, flowing over pages, fonts and saving."""

import io
import logging

import matplotlib
import pytest
from fontTools.fontBuilder import FontBuilder
from fontTools.pens.ttGlyphPen import TTGlyphPen
from matplotlib import font_manager

from martians_sim.errors import InputError
from martians_sim.report import fonts, palette, scales, theme
from martians_sim.report.canvas import Canvas
from martians_sim.report.document import paged, picture
from martians_sim.report.legends import Key, legend
from martians_sim.report.prose import heading, paragraph
from martians_sim.report.saving import save_pages, save_report
from martians_sim.report.tables import Column, table
from martians_sim.report.wrapping import shorten, wrap
from tests.layout import layout_faults, pdf_pages, words_of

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

    monkeypatch.setattr(fonts, "_font_files", lambda: sorted(map(str, tmp_path.glob("*.ttf"))))
    manager = font_manager.fontManager
    monkeypatch.setattr(manager, "ttflist", list(manager.ttflist))
    forget_fonts()
    yield
    forget_fonts()


def forget_fonts():
    for cached in (fonts._advance, fonts._fallback, fonts._font, fonts._register):
        cached.cache_clear()


def test_the_layout_check_sees_each_kind_of_fault():
    with theme.themed():
        canvas = Canvas.blank(200, 200, 100)
        canvas.text(20, 20, "under", theme.BODY)
        canvas.text(25, 22, "over", theme.BODY)
        canvas.text(180, 50, "outside", theme.BODY)
        canvas.axes(50, 100, 100, 50).set(xticks=[], yticks=[])
        canvas.text(60, 110, "stray", theme.BODY)
    assert layout_faults(canvas.figure) == [
        "off the page: 'outside'",
        "'under' overlaps 'over'",
        "'stray' lies on a plot",
    ]


@pytest.mark.parametrize("style", [theme.BODY, theme.TITLE, theme.FLAVOUR])
def test_text_is_as_wide_as_it_was_measured(style):
    line = "Żółć: 41.2% of missions"
    figure = picture([paragraph(line, style)], "")
    drawn = figure.texts[0].get_window_extent().width * 72 / figure.dpi
    assert drawn == pytest.approx(fonts.width(line, style), rel=0.02)


def test_wrapping_breaks_at_spaces_and_line_ends_and_splits_a_long_word():
    room = fonts.width("00000", theme.BODY)
    assert wrap("12 34 56\n7 8\t9", theme.BODY, room) == ["12 34", "56", "7 8 9"]
    assert wrap("123456789012", theme.BODY, room) == ["12345", "67890", "12"]
    assert shorten("123456789012", theme.BODY, room) == "123…"


def test_a_table_flows_over_pages_under_its_header_and_loses_nothing():
    tall = " ".join(f"w{n}" for n in range(1500))
    rows = [("tall", tall), *((f"row{n}", "short") for n in range(60))]
    pages = paged([table([Column("Name"), Column("Words")], rows)], "Title")
    assert len(pages) >= 4
    assert all(words_of(page).startswith("Name Words") for page in pages)
    assert all(f"Page {n} of {len(pages)}" in words_of(page) for n, page in enumerate(pages, 1))
    said = words_of(*pages).split()
    assert [word for word in said if word[0] == "w"] == tall.split()
    assert [word for word in said if word.startswith("row")] == [name for name, _ in rows[1:]]
    assert [fault for page in pages for fault in layout_faults(page)] == []


@pytest.mark.parametrize("lines", [52, 54, 56, 58])
def test_a_heading_is_never_left_at_the_foot_of_a_page(lines):
    pages = paged([paragraph("line\n" * lines), heading("Next"), paragraph("one\ntwo")], "")
    assert any("Next one two" in words_of(page) for page in pages)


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


def test_an_installed_font_stands_in_without_a_notice(installed, caplog, tmp_path):
    pages = paged([heading("Mars 火"), paragraph("火" * 200)], "火")
    save_pages(tmp_path / "a.pdf", "火", pages)
    assert b"Fire" in (tmp_path / "a.pdf").read_bytes()
    assert pdf_pages(tmp_path / "a.pdf")[0].count("火") == 202
    assert layout_faults(pages[0]) == []
    assert caplog.records == []


def test_characters_that_no_font_has_get_one_notice(installed, caplog, tmp_path):
    pages = paged([heading("火星"), paragraph("星球\n" * 80), paragraph("星" * 200)], "星")
    save_pages(tmp_path / "a.pdf", "星", pages)
    [notice] = caplog.records
    assert (notice.name, notice.levelno) == ("martians_sim.report.fonts", logging.WARNING)
    assert notice.message.startswith("No installed font has 星 (U+661F), 球 (U+7403), so")
    assert [fault for page in pages for fault in layout_faults(page)] == []


def test_a_figure_keeps_its_text_when_saved_under_other_settings(tmp_path):
    names = ["$5 or $10", "_hidden", r"$\frac{$"]
    figure = picture([legend([Key(name, palette.BLUE) for name in names])], "")
    with matplotlib.rc_context({"text.usetex": True, "pdf.fonttype": 3}):
        figure.savefig(tmp_path / "a.pdf", bbox_inches="tight")
        figure.canvas.print_figure(io.BytesIO(), format="png", bbox_inches="tight")
    assert pdf_pages(tmp_path / "a.pdf") == [" ".join(names)]
    assert b"/Type3" not in (tmp_path / "a.pdf").read_bytes()


def test_a_notebook_can_show_a_figure():
    assert picture([], "facts")._repr_png_().startswith(b"\x89PNG")


def test_a_failure_while_drawing_leaves_the_old_file(tmp_path):
    def pages():
        yield from paged([paragraph("first")], "")
        raise OSError(28, "No space left on device")

    (tmp_path / "a.pdf").write_text("old")
    with pytest.raises(InputError, match="No space left"):
        save_pages(tmp_path / "a.pdf", "", pages())
    assert [(file.name, file.read_text()) for file in tmp_path.iterdir()] == [("a.pdf", "old")]


@pytest.mark.parametrize(
    ("name", "opening"), [("a.PDF", b"%PDF"), ("a.Png", b"\x89PNG"), ("a.SVG", b"<?xml")]
)
def test_the_suffix_picks_the_format_in_any_case(tmp_path, name, opening):
    blocks = [paragraph("words")]
    save_report(tmp_path / name, "Title", lambda: picture(blocks, ""), lambda: paged(blocks, ""))
    assert (tmp_path / name).read_bytes().startswith(opening)
