"""CSV and TSV text."""

import contextlib
import csv
import io
from collections.abc import Iterator
from itertools import islice

from martians_sim.errors import ScenarioError
from martians_sim.files.sheets.columns import Matcher
from martians_sim.files.sheets.grid import MAX_COLUMNS, Grid

# The first wins a tie, as in a sheet of names alone, where a comma is part of a name.
_DELIMITERS = "\t;|,"
_ROWS_TO_JUDGE_BY = 200


def read_delimited(text: str, source: str, columns: Matcher) -> Grid:
    """Parse with the delimiter that gives the best headings. Sniffing is fooled by `0,15`."""
    delimiter = max(_DELIMITERS, key=lambda each: _best_fit(text, each, columns))
    # Without headings the delimiter is only a guess, so bad quoting is not reported.
    grid, number, is_sure = Grid(source), 0, _best_fit(text, delimiter, columns)[0]
    try:
        for number, row in enumerate(_rows(text, delimiter, strict=is_sure), 1):
            for column, value in enumerate(row, 1):
                grid.put(number, column, value)
    except csv.Error as error:
        message = (
            f"this row cannot be split into cells ({error}). A cell that starts with a quote "
            'must end with one, and a quote inside it is doubled: "A ""lucky"" find".'
        )
        raise ScenarioError.at(grid.place(number + 1), message) from None
    return grid


def _first_rows(text: str, delimiter: str) -> Iterator[list[str]]:
    with contextlib.suppress(csv.Error):
        for row in islice(_rows(text, delimiter, strict=False), _ROWS_TO_JUDGE_BY):
            yield row[:MAX_COLUMNS]


def _rows(text: str, delimiter: str, *, strict: bool) -> Iterator[list[str]]:
    lines = io.StringIO(text, newline=None)
    return csv.reader(lines, delimiter=delimiter, skipinitialspace=True, strict=strict)


def _best_fit(text: str, delimiter: str, columns: Matcher) -> tuple[bool, int, bool]:
    return max(map(columns.fit, _first_rows(text, delimiter)), default=(False, 0, False))
