"""A table in words, for the terminal and the report alike."""

from collections.abc import Sequence
from dataclasses import dataclass


@dataclass(frozen=True)
class Listing:
    headings: Sequence[str]
    rows: Sequence[Sequence[str]]
    figures: int
    """How many of the last columns hold figures."""
    note: str = ""
