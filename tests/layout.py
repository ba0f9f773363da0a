"""Checks on drawn figures: what they say, and that no text is covered or cut off."""

import itertools

import pypdf
from matplotlib.text import Text

from martians_sim.report.theme import themed

MARGIN = 12  # points that must stay clear at each edge


def drawn_texts(figure):
    """Each text that the figure shows."""
    texts = list(figure.texts)
    for axes in figure.axes:
        texts += [*axes.texts, axes.xaxis.label, axes.yaxis.label, axes.title]
        texts += [*axes.get_xticklabels(), *axes.get_yticklabels()]
        if axes.get_legend():
            texts += axes.get_legend().findobj(Text)
    return [text for text in texts if text.get_visible() and text.get_text().strip()]


def layout_faults(figure):
    """Texts that leave the page, or overlap each other or a plot that is not theirs."""
    with themed():
        figure.draw_without_rendering()
        boxes = [(text, text.get_window_extent().padded(-0.5)) for text in drawn_texts(figure)]
    page = figure.bbox.padded(-MARGIN * figure.dpi / 72)
    faults = [
        f"off the page: {text.get_text()!r}"
        for text, box in boxes
        if not (page.contains(*box.min) and page.contains(*box.max))
    ]
    faults += [
        f"{one.get_text()!r} overlaps {other.get_text()!r}"
        for (one, box), (other, other_box) in itertools.combinations(boxes, 2)
        if box.overlaps(other_box)
    ]
    faults += [
        f"{text.get_text()!r} lies on a plot"
        for (text, box), axes in itertools.product(boxes, figure.axes)
        if text not in axes.texts and box.overlaps(axes.bbox)
    ]
    return faults


def words_of(*figures):
    """All the text, in the order drawn, as one line."""
    return " ".join(text.get_text() for figure in figures for text in drawn_texts(figure))


def pdf_pages(path):
    """Each page's selectable text, as one line."""
    return [" ".join(page.extract_text().split()) for page in pypdf.PdfReader(path).pages]


def axes_named(figures, name):
    return [axes for figure in figures for axes in figure.axes if axes.get_label() == name]
