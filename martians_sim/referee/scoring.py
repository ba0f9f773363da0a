"""`score`, and the `Scoring` that it gives."""

from __future__ import annotations

import os
from collections.abc import Iterator
from typing import TYPE_CHECKING

from martians_sim.batch.result import Result
from martians_sim.errors import InputError
from martians_sim.games.protocol import Referee
from martians_sim.referee.points import PlainScoring
from martians_sim.scenario.loading import Scenario, as_scenario
from martians_sim.scenario.sources import read_lineage

if TYPE_CHECKING:
    import pandas as pd
    from matplotlib.figure import Figure


class Scoring(PlainScoring, Result):
    """Each player's points, line by line. `str()` of it says who wins."""

    def figure(self) -> Figure:
        from martians_sim.referee.charts import poster

        return poster(self)

    def pages(self) -> Iterator[Figure]:
        from martians_sim.referee.charts import pages

        return pages(self)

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
    """A file that names no game would be blamed for being a bad First Martians scenario."""
    documents = [file.document for file in read_lineage(source)]
    if not any(each.find(key) for each in documents for key in ("game", "record", "sols")):
        raise _no_record(source, "GAME")


def _no_record(source: str, game: str) -> InputError:
    return InputError(
        f"{source} has no [record] to score. A record names its game, and holds the moves that "
        "were played or the position at the end. For one to fill in: "
        f"martians-sim new my-game.toml --game {game} --record"
    )
