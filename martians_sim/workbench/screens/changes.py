"""The difference between two versions on the same luck, in words."""

from dataclasses import dataclass

from martians_sim.estimates import Estimate
from martians_sim.report.web.markup import Content, tag
from martians_sim.studies.metric import NO_CHANGE, Metric
from martians_sim.studies.results.compare import differs_unadapted
from martians_sim.workbench.monitor import Figures


@dataclass(frozen=True)
class Change:
    metric: Metric
    difference: Estimate
    unadapted: Estimate | None
    """Had the crew kept the earlier playbook, where that would tell another story."""

    @classmethod
    def between(cls, earlier: Figures, later: Figures) -> "Change | None":
        before, after = earlier.settled, later.best
        if not (before and after and (difference := after.against(before))):
            return None
        kept = (look := later.kept_to(before)) and look.against(before)
        unadapted = kept if kept and differs_unadapted(difference, kept) else None
        return cls(after.metric, NO_CHANGE if earlier is later else difference, unadapted)

    def markup(self) -> Content:
        metric, change = self.metric, self.difference
        if change == NO_CHANGE:
            return tag("span.change", "Plays the same")
        way = metric.ways[change.value > 0] if change.excludes_zero else "could be luck"
        look = ("down", "up")[change.value > 0] * change.excludes_zero
        size, _, interval = metric.change_words(change).partition(" (")
        said = tag(f"span.change.{look}", tag("b", size), f" {way} ", tag("small", f"({interval}"))
        if not self.unadapted:
            return said
        kept = (
            "Kept to its earlier playbook, the crew would make it "
            f"{metric.change_words(self.unadapted)}."
        )
        return said, tag("p.note", kept)
