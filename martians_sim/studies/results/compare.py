"""What `compare` found."""

from __future__ import annotations

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import asdict, dataclass, field
from typing import TYPE_CHECKING, Any, Self

from martians_sim.estimates import Estimate
from martians_sim.games.protocol import Batch, Tallies
from martians_sim.scenario.loading import Scenario
from martians_sim.studies.metric import Metric
from martians_sim.studies.results.study import (
    Conditions,
    Json,
    Measured,
    Study,
    figures_json,
    groups_json,
    parsed,
)
from martians_sim.words import Listing, capitalised

if TYPE_CHECKING:
    from martians_sim.report.layout import Block


@dataclass(frozen=True)
class SideMetric:
    """A further metric that the game always reports, such as its length."""

    metric: Metric
    mean: Estimate
    difference: Estimate | None

    def to_json(self) -> Json:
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
    """The difference from the first variant. None for the first itself."""
    turned_game: int | None
    """A game that only one of this variant and the first won."""
    wins_turned_game: bool
    side_metrics: list[SideMetric]
    curves: Mapping[str, Any] = field(default_factory=dict, repr=False)
    """By title, the game's shares for each round: lists of `value`, `low` and `high`."""
    saved: Mapping[str, Any] = field(default_factory=dict, repr=False)
    """Its record in a saved study, which may hold figures that are no longer measured."""

    @property
    def label(self) -> str:
        return f"{self.letter}: {self.name}"


@dataclass(frozen=True, eq=False)
class Comparison(Study):
    """Each variant's difference from the first, on the same luck."""

    variants: list[Variant]
    precision: float | None
    tag = "compare"
    question = "Did the change matter?"

    @property
    def answer(self) -> list[str]:
        lines = [
            f"{each.letter} ({each.name}) against A: {self.metric.judgement(each.difference)}"
            for each in self.variants
            if each.difference
        ]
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
            lines.append("It stopped at --games or --groups, short of the precision asked for.")
        return lines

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

    def _records(self) -> list[Json]:
        return [
            {
                "name": each.name,
                "crew": each.batch.crew,
                **figures_json(each.measured),
                "difference": each.difference and each.difference.to_json(),
                "clear": each.difference and each.difference.excludes_zero,
                "turned_game": each.turned_game,
                **{key: figure for key, figure in each.saved.items() if key != "also"},
            }
            for each in self.variants
        ]

    def _json(self) -> Json:
        first = self.variants[0].measured
        variants = [
            record | {"also": [side_metric.to_json() for side_metric in each.side_metrics]}
            for record, each in zip(self._records(), self.variants, strict=True)
        ]
        return {
            "games": first.games,
            **groups_json(first.groups),
            "precision": self.precision,
            "variants": variants,
        }

    def drawing(self) -> Json:
        return {
            "also": [asdict(side_metric.metric) for side_metric in self.variants[0].side_metrics],
            "curves": [each.curves for each in self.variants],
        }

    @classmethod
    def from_saved(cls, conditions: Conditions, saved: Json) -> Self:
        records, scenario, drawing = saved["variants"], conditions.scenario, saved["drawing"]
        names = [each["metric"] for each in records[0]["also"]]
        definitions = drawing.get("also", [None] * len(names))
        metrics = [conditions.saved_metric(*each) for each in zip(names, definitions, strict=True)]
        variants = [
            Variant(
                letter=chr(ord("A") + number),
                name=record["name"],
                scenario=scenario,
                batch=Batch(scenario.spec, record["crew"], conditions.seed, Tallies()),
                measured=parsed(Measured, record),
                difference=parsed(Estimate | None, record["difference"]),
                turned_game=record["turned_game"],
                wins_turned_game=False,
                side_metrics=[
                    parsed(SideMetric, each | {"metric": metric})
                    for metric, each in zip(metrics, record["also"], strict=True)
                ],
                curves=drawing["curves"][number] if drawing else {},
                saved=record,
            )
            for number, record in enumerate(records)
        ]
        return cls(conditions, variants, saved["precision"])

    def _charts(self, *, full: bool) -> Iterator[Block]:
        from martians_sim.studies.charts import compare as charts

        metric, variants = self.metric, self.variants
        changes = [(each.label, each.difference) for each in variants if each.difference]
        yield from charts.differences(metric, variants[0].name, changes)
        labels = [
            f"{each.label}, {metric.noun} {metric.level_words(each.measured.mean)}"
            for each in variants
        ]
        curves = [each.curves for each in variants]
        yield from charts.overlaid_curves(labels, curves, self.scenario.simulator.round_name)
