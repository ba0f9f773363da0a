"""Reading a document back from its PDF: what it says, and that no text is covered or cut off."""

import io
import itertools
import json

import pdfplumber
import pypdf

from martians_sim.report.typesetting import typeset

MARGIN = 12  # points that must stay clear at each edge


def pdf_of(document):
    return io.BytesIO(typeset(document.page, "pdf")[0])


def pdf_pages(file):
    """Each page's selectable text, as one line."""
    return [" ".join(page.extract_text().split()) for page in pypdf.PdfReader(file).pages]


def words_of(document):
    return " ".join(pdf_pages(pdf_of(document)))


def placed_words(file):
    """For each page: its width, its height, and each upright word with its box and type size."""
    with pdfplumber.open(file) as pdf:
        for page in pdf.pages:
            upright = page.filter(lambda each: abs(each.get("matrix", (1, 0))[1]) < 1e-6)
            words = upright.extract_words(x_tolerance=1, use_text_flow=True, extra_attrs=["size"])
            yield page.width, page.height, words


def layout_faults(*documents):
    """Words that leave the page, or overlap each other."""
    faults = []
    for width, height, words in (page for each in documents for page in placed_words(pdf_of(each))):
        faults += [
            f"off the page: {word['text']!r}"
            for word in words
            if min(word["x0"], word["top"], width - word["x1"], height - word["bottom"]) < MARGIN
        ]
        words.sort(key=lambda word: word["top"])
        for number, word in enumerate(words, 1):
            level = itertools.takewhile(
                lambda e, w=word: e["top"] < w["bottom"] - 1, words[number:]
            )
            faults += [
                f"{word['text']!r} overlaps {other['text']!r}"
                for other in level
                if min(word["x1"], other["x1"]) - max(word["x0"], other["x0"]) > 1
            ]
    return faults


def plots_of(document):
    figures = []
    json.dumps(document.page, default=figures.append)
    return [axes for figure in figures for axes in figure.axes]


def axes_named(document, name):
    return [axes for axes in plots_of(document) if axes.get_label() == name]
