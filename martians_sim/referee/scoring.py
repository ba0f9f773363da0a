"""`score`, and the `Scoring` that it gives."""

from __future__ import annotations

import os
from collections.abc import Iterator
from dataclasses import asdict, dataclass, field
from typing import TYPE_CHECKING, Any

from martians_sim.batch.result import Result, versions
from martians_sim.errors import InputError
from martians_sim.games.protocol import Referee
from martians_sim.games.scoresheet import Score, Scoresheet, result_words
from martians_sim.scenario.loading import Scenario, as_scenario
from martians_sim.scenario.sources import read_lineage
from martians_sim.words import Listing

if TYPE_CHECKING:
    import pandas as pd

    from martians_sim.report.document import Document


@dataclass(frozen=True, eq=False)
class Scoring(Result):
    """Each player's points, line by line. `str()` of it says who wins."""

    scenario: Scenario
    sheet: Scoresheet = field(repr=False)

    @property
    def totals(self) -> dict[str, int]:
        return {score.name: score.total for score in self.sheet.scores}

    @property
    def winners(self) -> list[str]:
        """Several if the win is shared, and none if the game is not over."""
        return [self.sheet.scores[seat].name for seat in self.sheet.winners]

    @property
    def table(self) -> pd.DataFrame:
        """A row for each line of each player's score."""
        import pandas as pd

        lines = ((score.name, line) for score in self.sheet.scores for line in score.lines)
        return pd.DataFrame({"player": name, **asdict(line)} for name, line in lines)

    def listings(self) -> list[Listing]:
        return [self._listing(score) for score in self.sheet.scores]

    def _listing(self, score: Score) -> Listing:
        rows = [(line.source, line.detail, line.rule, str(line.points)) for line in score.lines]
        held = {name: amount for name, amount in score.holdings.items() if amount}
        notes = [
            f"{title}: {', '.join(f'{name} {amount}' for name, amount in figures.items())}."
            for title, figures in (("Holds", held), ("For a tie", score.tie_breaks))
            if figures
        ]
        total = ("Total", "", "", str(score.total))
        return Listing(
            (score.name, "", "Rule", self.sheet.unit), [*rows, total], 1, " ".join(notes)
        )

    def to_json(self) -> dict[str, Any]:
        """What `score --json` prints."""
        game, sheet = self.scenario.game, self.sheet
        return {
            "scenario": self.scenario.name,
            "game": game.name,
            "unit": sheet.unit,
            "players": [score.to_json() for score in sheet.scores],
            "winners": self.winners,
            "result": str(self),
            "findings": list(sheet.findings),
            **sheet.facts,
            "log": list(sheet.log),
            "scope": game.scope,
            "versions": versions(self.scenario),
        }

    def __str__(self) -> str:
        return self.sheet.no_winner or result_words(self.sheet.scores, self.sheet.unit)

    def _poster(self) -> Document:
        from martians_sim.referee.charts import poster

        return poster(self.scenario, self.sheet, str(self))

    def _pages(self) -> Document:
        from martians_sim.referee.charts import pages

        return pages(self.scenario, self.sheet, str(self), self.listings())

    def _rows(self) -> Iterator[pd.DataFrame]:
        yield self.table


def score(record: Scenario | str | os.PathLike[str]) -> Scoring:
    """Referee the `[record]` of a file. What breaks a rule raises `ScenarioError`."""
    if isinstance(record, str | os.PathLike):
        refuse_without_record(os.fspath(record))
    scenario = as_scenario(record)
    if not isinstance(game := scenario.game, Referee):
        raise InputError(f"{game.title} has no points to score. To see how it goes, use `run`.")
    if (sheet := game.score(scenario.spec)) is None:
        raise _no_record(scenario.source, scenario.game.name)
    return Scoring(scenario, sheet)


def refuse_without_record(source: str) -> None:
    """Refuse early, or a file with no `game` would get the errors of a First Martians scenario."""
    documents = [file.document for file in read_lineage(source)]
    if not any(each.find(key) for each in documents for key in ("game", "record", "sols")):
        raise _no_record(source, "GAME")


def _no_record(source: str, game: str) -> InputError:
    return InputError(
        f"{source} has no [record] to score. A record names its game, and holds the moves that "
        "were played or the position at the end. For one to fill in: "
        f"martians-sim new my-game.toml --game {game} --record"
    )
