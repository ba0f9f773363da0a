"""Writing figures to files. The same figures always give the same bytes."""

import io
from collections.abc import Callable, Iterable
from pathlib import Path

from matplotlib.backends.backend_pdf import PdfPages
from matplotlib.figure import Figure

from martians_sim.files.output import writing_output
from martians_sim.report.theme import themed
from martians_sim.report.wrapping import one_line
from martians_sim.version import VERSION

_CREATOR = f"martians-sim {VERSION}"
_PNG_SCALE = 2
"""Pixels in a PNG for each on the screen, so that it stays sharp on a fine display."""


def save_report(
    path: Path, title: str, poster: Callable[[], Figure], pages: Callable[[], Iterable[Figure]]
) -> None:
    """Write the pages to a .pdf, or the poster to a .png or .svg."""
    kind = path.suffix.lower().removeprefix(".")
    if kind == "pdf":
        save_pages(path, title, pages())
        return
    figure = poster()
    maker = {"Software": _CREATOR} if kind == "png" else {"Creator": _CREATOR, "Date": None}
    metadata = {"Title": one_line(title), **maker}
    with writing_output(path) as draft, themed():
        figure.savefig(draft, format=kind, dpi=_PNG_SCALE * figure.dpi, metadata=metadata)


def save_pages(path: Path, title: str, pages: Iterable[Figure]) -> None:
    metadata = {"Title": one_line(title), "Creator": _CREATOR, "CreationDate": None}
    document = io.BytesIO()  # matplotlib would hide a full disk behind an error of its own
    with writing_output(path) as draft:
        with themed(), PdfPages(document, metadata=metadata) as pdf:
            for page in pages:
                pdf.savefig(page)
        draft.write_bytes(document.getvalue())
