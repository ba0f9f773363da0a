"""What `compare` found."""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from dataclasses import asdict, dataclass, field
from typing import Any

from martians_sim.estimates import Estimate
from martians_sim.games.protocol import Batch
from martians_sim.scenario.loading import Scenario
from martians_sim.studies.metric import Metric
from martians_sim.studies.results.study import Measured, Study, figures_json
from martians_sim.words import Listing, capitalised


def tells_otherwise(difference: Estimate, other: Estimate) -> bool:
    """Whether a difference that was measured with other playbooks is worth a mention."""
    return abs(other.value - difference.value) > max(other.margin, difference.margin)


@dataclass(frozen=True)
class SideMetric:
    """Something else that the game's designers ask about, such as its length."""

    metric: Metric
    mean: Estimate
    difference: Estimate | None

    def to_json(self) -> dict[str, Any]:
        difference = self.difference and self.difference.to_json()
        return {"metric": self.metric.name, "mean": self.mean.to_json(), "difference": difference}


@dataclass(frozen=True)
class Variant:
    letter: str
    name: str
    scenario: Scenario = field(repr=False)
    batch: Batch[Any] = field(repr=False)
    measured: Measured
    difference: Estimate | None
    """From the first variant, which has none."""
    turned_game: int | None
    """A game that only one of this variant and the first won."""
    wins_turned_game: bool
    side_metrics: list[SideMetric]
    unadapted: Estimate | None = None
    """The difference had the crew kept the first variant's playbook, if it found another."""
    levelled: Estimate | None = None
    """The difference with the better of the two playbooks for each, where they matter."""
    curves: Mapping[str, Any] = field(default_factory=dict, repr=False)
    """By title, the game's shares for each round: lists of `value`, `low` and `high`."""

    @property
    def trusted(self) -> Estimate | None:
        """The difference, unless luck in the crew's practice has bent it."""
        plain, fair = self.difference, self.levelled
        return fair if plain and fair and tells_otherwise(plain, fair) else plain

    @property
    def label(self) -> str:
        return f"{self.letter}: {self.name}"


@dataclass(frozen=True, eq=False)
class PlainComparison(Study):
    """Each variant's difference from the first, on the same luck."""

    variants: list[Variant]
    precision: float | None
    question = "Did the change matter?"

    @property
    def answer(self) -> list[str]:
        lines = [
            f"{each.letter} ({each.name}) against A: {self.metric.judgement(change)}"
            for each in self.variants
            if (change := each.trusted)
        ]
        lines += filter(None, map(self._about_playbooks, self.variants))
        lines += self.metric.caveats(each.scenario for each in self.variants)
        lines += [
            f"{each.letter} against A: {side_metric.metric.judgement(side_metric.difference)}"
            for each in self.variants
            for side_metric in each.side_metrics
            if side_metric.difference and side_metric.difference.excludes_zero
        ]
        for each in self.variants:
            if each.turned_game:
                winner, loser = (each.letter, "A") if each.wins_turned_game else ("A", each.letter)
                lines.append(
                    f"The change turned game {each.turned_game} around: "
                    f"{winner} wins it and {loser} loses it."
                )
        margins = [each.difference.margin for each in self.variants if each.difference]
        if self.precision and max(margins) > self.precision:
            lines.append("It stopped at the ceiling of --games, short of the precision asked for.")
        return lines

    def _about_playbooks(self, variant: Variant) -> str:
        letter, words, difference = variant.letter, self.metric.change_words, variant.difference
        if difference and variant.trusted is not difference:
            return (
                f"The win rates of A and {letter} differ by {words(difference)}, but some of that "
                "is luck in the crew's practice. The change above is with its better playbook "
                "for each."
            )
        if difference and variant.unadapted and tells_otherwise(difference, variant.unadapted):
            return (
                f"The crew plays {letter} its own way. Kept to its way with A, it would make the "
                f"change {words(variant.unadapted)}."
            )
        return ""

    def listings(self, *, full: bool) -> list[Listing]:
        def listing(figures: Sequence[SideMetric], note: str = "") -> Listing:
            metric = figures[0].metric
            rows = [
                (
                    variant.label,
                    metric.level_words(each.mean),
                    metric.change_words(each.difference, unit=False) if each.difference else "",
                )
                for variant, each in zip(self.variants, figures, strict=True)
            ]
            return Listing(
                ("Variant", capitalised(metric.noun), metric.change_heading), rows, 2, note
            )

        main = [
            SideMetric(self.metric, each.measured.mean, each.difference) for each in self.variants
        ]
        side_metrics = zip(*(each.side_metrics for each in self.variants), strict=True)
        return [listing(main, "In brackets: the 95% interval."), *map(listing, side_metrics)]

    def _records(self) -> list[dict[str, Any]]:
        return [
            {
                "name": each.name,
                "crew": each.batch.crew,
                **figures_json(each.measured),
                "difference": each.difference and each.difference.to_json(),
                "unadapted": each.unadapted and each.unadapted.to_json(),
                "levelled": each.levelled and each.levelled.to_json(),
                "clear": each.difference and each.difference.excludes_zero,
                "turned_game": each.turned_game,
            }
            for each in self.variants
        ]

    def _json(self) -> dict[str, Any]:
        games = self.variants[0].measured.games
        variants = [
            record | {"also": [side_metric.to_json() for side_metric in each.side_metrics]}
            for record, each in zip(self._records(), self.variants, strict=True)
        ]
        return {"games": games, "precision": self.precision, "variants": variants}

    def drawing(self) -> dict[str, Any]:
        return {
            "also": [asdict(side_metric.metric) for side_metric in self.variants[0].side_metrics],
            "curves": [each.curves for each in self.variants],
        }
