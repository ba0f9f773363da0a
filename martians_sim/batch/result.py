"""What every result can do: give JSON, be drawn, and be exported."""

from __future__ import annotations

import os
from abc import ABC, abstractmethod
from collections.abc import Iterator
from pathlib import Path
from typing import TYPE_CHECKING, Any

from martians_sim.files.export import export_table
from martians_sim.files.output import check_report_path
from martians_sim.scenario.loading import Scenario
from martians_sim.version import VERSION

if TYPE_CHECKING:
    import pandas as pd
    from matplotlib.figure import Figure

    from martians_sim.report.document import Document
    from martians_sim.report.web.markup import Content


def versions(scenario: Scenario) -> dict[str, Any]:
    return {"martians_sim": VERSION, "rules": scenario.game.rules_version}


class Result(ABC):
    if TYPE_CHECKING:

        @property
        def scenario(self) -> Scenario: ...

    @abstractmethod
    def to_json(self) -> dict[str, Any]:
        """What the command prints with `--json`."""

    @abstractmethod
    def _poster(self) -> Document: ...

    @abstractmethod
    def _pages(self) -> Document: ...

    def figure(self) -> Figure:
        """The summary picture."""
        return next(self._poster().figures())

    def pages(self) -> Iterator[Figure]:
        """The pages of the full report."""
        return self._pages().figures()

    @abstractmethod
    def _rows(self) -> Iterator[pd.DataFrame]:
        """The table to export, a part at a time."""

    def report(self, path: str | os.PathLike[str]) -> None:
        """Write the full report to a .pdf or .html, or the summary to a .png or .svg."""
        from martians_sim.report.web.page import save_page

        check_report_path(file := Path(path))
        if file.suffix.lower() == ".html":
            save_page(file, self.to_json()["scenario"], self._web())
        else:
            document = self._pages() if file.suffix.lower() == ".pdf" else self._poster()
            document.save(file, self.to_json()["scenario"])

    def _web(self) -> Content:
        """The body of the HTML page."""
        from martians_sim.batch.web import scenario_section
        from martians_sim.report.web.page import sheets

        return sheets(self._pages()), scenario_section(self.scenario)

    def export(self, path: str | os.PathLike[str]) -> None:
        """Write the result's table to a .csv or .xlsx."""
        export_table(Path(path), self._rows())
