"""The filled cells of one sheet, whatever kind of file they came from."""

from dataclasses import dataclass, field
from string import ascii_uppercase

from martians_sim.errors import Place, ScenarioError
from martians_sim.files.tree import MAX_VALUES, Unreadable

MAX_ROWS = 10_000
MAX_COLUMNS = 500

Value = str | int | float | bool | Unreadable
Row = dict[int, Value]


@dataclass(frozen=True)
class Covered(Unreadable):
    """A cell hidden by a merged range, which starts in row `top`."""

    top: int


@dataclass(frozen=True)
class Cell(Place):
    """A place in a sheet. Its `line` is the row."""

    worksheet: str | None = None
    column: int | None = None
    heading: str = ""

    def __str__(self) -> str:
        heading = f" ({self.heading})" if self.heading else ""
        parts = (
            self.source,
            self.worksheet and f'sheet "{self.worksheet}"',
            self.line and f"row {self.line}",
            self.column and f"column {letters(self.column)}{heading}",
        )
        return ", ".join(part for part in parts if part)

    @property
    def words(self) -> str:
        return str(self)


def letters(column: int) -> str:
    """A column as a spreadsheet labels it: 1 is A, and 27 is AA."""
    before, last = divmod(column - 1, len(ascii_uppercase))
    return (letters(before) if before else "") + ascii_uppercase[last]


@dataclass
class Grid:
    """Rows and columns count from 1. A blank cell, or a blank row, is absent."""

    source: str
    worksheet: str | None = None
    rows: dict[int, Row] = field(default_factory=dict)
    hidden: set[int] = field(default_factory=set)
    """The rows that a spreadsheet does not show."""
    struck: set[tuple[int, int]] = field(default_factory=set)
    """The row and column of each cell that is struck through."""
    _filled: int = 0

    def place(self, row: int | None = None, column: int | None = None, heading: str = "") -> Cell:
        return Cell(self.source, row, self.worksheet, column, heading)

    def put(self, row: int, column: int, value: Value | None) -> None:
        if isinstance(value, str):
            value = value.strip().strip("\u200b\ufeff").strip() or None
        if value is None:
            return
        self._filled += 1
        for count, limit, what in (
            (row, MAX_ROWS, "rows"),
            (column, MAX_COLUMNS, "columns"),
            (self._filled, MAX_VALUES, "filled cells"),
        ):
            if count > limit:
                message = f"the sheet is past the limit of {limit:,} {what}."
                raise ScenarioError.at(self.place(row, column), message)
        self.rows.setdefault(row, {})[column] = value
