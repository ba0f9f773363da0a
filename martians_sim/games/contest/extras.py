"""What a contest adds of its own to the verdict and the report."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from typing import TYPE_CHECKING, Any

from martians_sim.listing import Listing

if TYPE_CHECKING:
    import pandas as pd

    from martians_sim.report.layout import Block


@dataclass(frozen=True)
class Extras:
    findings: Sequence[str] = ()
    """Sentences for the verdict."""
    listings: Sequence[Listing] = ()
    """Tables for the terminal."""
    summary: Mapping[str, Any] = field(default_factory=dict)
    """Keys for `run --json`."""
    tables: Mapping[str, pd.DataFrame] = field(default_factory=dict)
    charts: Callable[[], Iterable[Block]] = tuple
    """Sections of the full report, each under its own `heading`."""
