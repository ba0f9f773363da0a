"""Runs a study and saves its result, or builds a partial result if it is interrupted."""

from __future__ import annotations

from collections.abc import Callable, Iterator
from dataclasses import asdict, dataclass
from pathlib import Path
from typing import TYPE_CHECKING, Any, TypeVar

from martians_sim.batch.folder import write_json
from martians_sim.batch.saved import FORMAT, SCENARIO, STUDY
from martians_sim.studies.lab import Lab
from martians_sim.studies.results.study import Conditions, Measured, Study, figures_json
from martians_sim.words import Listing, capitalised, counted

if TYPE_CHECKING:
    from martians_sim.report.layout import Block

S = TypeVar("S", bound=Study)
_ROWS_SHOWN = 20


def conduct(lab: Lab, work: Callable[[], S]) -> S:
    def so_far() -> Partial | None:
        played = {key: Measured.of(reading, lab.metric) for key, reading in lab.so_far.items()}
        return Partial(Conditions.of(lab), played) if played else None

    return lab.pipeline.run(work, so_far, _save)


def _save(draft: Path, result: Study) -> None:
    drawing = {"metric": asdict(result.metric), **result.drawing()}
    (draft / SCENARIO).write_text(result.scenario.to_toml(), encoding="utf-8")
    header = {"format": FORMAT, "study": result.tag}
    write_json(draft / STUDY, {**header, **result.to_json(), "drawing": drawing})
    result.export(draft / "table.csv")


@dataclass(frozen=True, eq=False)
class Partial(Study):
    """What each variant had shown when the study was interrupted."""

    played: dict[tuple[str, str], Measured]
    question = "What had been played?"

    @property
    def answer(self) -> list[str]:
        games = counted(self.conditions.games_played, "game")
        return [f"Partial: interrupted after {games}, before the study had its answer."]

    def listings(self, *, full: bool) -> list[Listing]:
        rows = [
            (variant, crew, f"{each.games:,}", self.metric.level_words(each.mean))
            for (variant, crew), each in self.played.items()
        ]
        shown = rows if full else rows[:_ROWS_SHOWN]
        note = f"And {len(rows) - len(shown)} more, in --json." if len(shown) < len(rows) else ""
        figure = f"{capitalised(self.metric.noun)} (95% interval)"
        return [Listing(("So far", "Crew", "Games", figure), shown, 2, note)]

    def _records(self) -> list[dict[str, Any]]:
        return [
            {"name": variant, "crew": crew, **figures_json(each)}
            for (variant, crew), each in self.played.items()
        ]

    def _json(self) -> dict[str, Any]:
        return {"partial": True, "so_far": self._records()}

    def _charts(self, *, full: bool) -> Iterator[Block]:
        return iter(())
