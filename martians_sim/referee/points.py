"""A refereed game, as figures and in words."""

from __future__ import annotations

from dataclasses import asdict, dataclass, field
from typing import TYPE_CHECKING, Any

from martians_sim.batch.result import versions
from martians_sim.games.scoresheet import Score, Scoresheet, result_words
from martians_sim.scenario.loading import Scenario
from martians_sim.words import Listing

if TYPE_CHECKING:
    import pandas as pd


@dataclass(frozen=True, eq=False)
class PlainScoring:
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
