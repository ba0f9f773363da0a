"""The difference between two versions on the same luck, in words."""

from dataclasses import dataclass

from martians_sim.estimates import Estimate
from martians_sim.report.web.markup import Content, tag
from martians_sim.studies.following import levelled
from martians_sim.studies.metric import NO_CHANGE, Metric
from martians_sim.workbench.monitor import Figures


@dataclass(frozen=True)
class Change:
    metric: Metric
    difference: Estimate
    plain: Estimate | None = None
    """Between the two win rates as they stand, where luck in rehearsal has bent that."""

    @classmethod
    def between(cls, earlier: Figures, later: Figures) -> "Change | None":
        before, after = earlier.settled, later.best
        if not (before and after and (difference := after.against(before))):
            return None
        if earlier is later:
            return cls(after.metric, NO_CHANGE)
        others = earlier.whole(after.crew), later.whole(before.crew)
        if after.is_whole and (fair := levelled(before, after, *others)):
            return cls(after.metric, fair, difference)
        return cls(after.metric, difference)

    def markup(self) -> Content:
        metric, change = self.metric, self.difference
        if change == NO_CHANGE:
            return tag("span.change", "Plays the same")
        way = metric.ways[change.value > 0] if change.excludes_zero else "could be luck"
        look = ("down", "up")[change.value > 0] * change.excludes_zero
        size, _, interval = metric.change_words(change).partition(" (")
        said = tag(f"span.change.{look}", tag("b", size), f" {way} ", tag("small", f"({interval}"))
        if not self.plain:
            return said
        plain = metric.change_words(self.plain, unit=False)
        note = f"The two win rates differ by {plain}, which includes luck in the crew's rehearsal."
        return said, tag("p.note", note)
