"""The `Findings` protocol for First Martians. Charts are slow to import, so that is deferred."""

from __future__ import annotations

from typing import TYPE_CHECKING, Any

import pandas as pd

from martians_sim.games.first_martians.charts.colours import colour_of
from martians_sim.games.first_martians.results import Results
from martians_sim.games.first_martians.verdict import summary, verdict
from martians_sim.games.protocol import Cause, Verdict

if TYPE_CHECKING:
    from martians_sim.report.document import Document


class MissionFindings(Results):
    def verdict(self) -> Verdict:
        return verdict(self)

    def summary(self) -> dict[str, Any]:
        return summary(self)

    def curves(self) -> dict[str, pd.DataFrame]:
        return {"Survival: nobody dead": self.survival, "Mission not yet lost": self.not_lost}

    def causes(self) -> list[Cause]:
        return [
            Cause(loss.ending.label, self.lost_to(loss), colour_of(loss.ending, self.endings))
            for loss in self.losses
        ]

    def poster(self) -> Document:
        from martians_sim.games.first_martians.charts.pages import poster

        return poster(self)

    def pages(self) -> Document:
        from martians_sim.games.first_martians.charts.pages import pages

        return pages(self)
