"""The result of a batch."""

from collections.abc import Callable, Iterator
from dataclasses import asdict, dataclass, field
from functools import cached_property
from typing import TYPE_CHECKING, Any

import pandas as pd

from martians_sim.batch.result import Result
from martians_sim.batch.tasks import Entrant
from martians_sim.estimates import Estimate
from martians_sim.games.playback import Playback, SupportsPlayback
from martians_sim.games.protocol import Batch, Findings, GroupRange, Verdict
from martians_sim.scenario.loading import Scenario
from martians_sim.target import compare_to_target

if TYPE_CHECKING:
    from martians_sim.report.document import Document
    from martians_sim.report.web.markup import Content


@dataclass(frozen=True, eq=False)
class Run(Result):
    """A batch of games: its win rate, its tables and its charts."""

    scenario: Scenario
    batch: Batch[Any] = field(repr=False)
    stopped_by: str
    """What ended the batch: "games", "precision", "groups" or "interrupted"."""
    precision: float | None
    read_games: Callable[[], Iterator[pd.DataFrame]] = field(repr=False)
    played_by: Any = field(default=None, repr=False)
    """The crew itself, which can play any of the games again. A saved run has only its name."""

    @property
    def seed(self) -> int:
        return self.batch.seed

    @property
    def crew(self) -> str:
        return self.batch.crew

    @property
    def win_rate(self) -> Estimate:
        return self.batch.tallies.win_rate

    @property
    def groups(self) -> GroupRange | None:
        """How the crew's groups differ. None for a crew that learns nothing."""
        return self.batch.tallies.group_range

    @property
    def veteran(self) -> Estimate | None:
        """The veteran crew's win rate on the same games, if it was asked for."""
        return self.batch.veteran

    @cached_property
    def games(self) -> pd.DataFrame:
        """A row for each game."""
        return pd.concat(self.read_games(), ignore_index=True)

    @cached_property
    def findings(self) -> Findings:
        return self.scenario.simulator.findings(self.batch)

    @cached_property
    def tables(self) -> dict[str, pd.DataFrame]:
        """Aggregates by name, such as "survival", "losses" and "levels"."""
        return self.findings.tables()

    @property
    def survival(self) -> pd.DataFrame:
        """First Martians: by sol, the share of games with nobody dead by its end."""
        return self.tables["survival"]

    @cached_property
    def verdict(self) -> Verdict:
        return self.findings.verdict()

    def to_json(self) -> dict[str, Any]:
        scenario, game = self.scenario, self.scenario.game
        return {
            "scenario": scenario.name,
            "variant": self.batch.variant,
            "game": game.name,
            "games": self.batch.tallies.games,
            "seed": self.seed,
            "crew": self.crew,
            "stopped_by": self.stopped_by,
            "partial": self.stopped_by == "interrupted",
            "precision": self.precision,
            "win_rate": self.win_rate.to_json(),
            "groups": self.groups and asdict(self.groups),
            "veteran": self.veteran and self.veteran.to_json(),
            "target": scenario.spec.target,
            "against_target": compare_to_target(self.win_rate, scenario.spec.target),
            **self.findings.summary(),
            "versions": dict(self.batch.versions),
        }

    def _poster(self) -> "Document":
        return self.findings.poster()

    def _pages(self) -> "Document":
        return self.findings.pages()

    def worth_watching(self) -> dict[str, int]:
        """Games such as "a typical loss", by number. Empty if they cannot be played again."""
        if (engine := self._filmed) is None:
            return {}
        typical = dict(filter(None, [self.verdict.example]))
        return typical | engine.close_wins(self.seed, self.batch.tallies.games)

    def playback(self, number: int) -> Playback:
        assert self._filmed
        return self._filmed.playback(self.seed, number)

    @cached_property
    def _filmed(self) -> SupportsPlayback | None:
        game, crew = self.scenario.simulator, self.played_by
        if crew is None and self.crew in game.crews:
            crew = self.crew if self.batch.versions.get("rules") == game.rules_version else None
        engine = None if crew is None else Entrant(self.scenario, crew, self.batch.groups).engine
        return engine if isinstance(engine, SupportsPlayback) else None

    def _web(self) -> "Content":
        from martians_sim.batch import web

        playbacks = {what: self.playback(number) for what, number in self.worth_watching().items()}
        return web.run_page(self.scenario, self.batch, self.findings, playbacks)

    def _rows(self) -> Iterator[pd.DataFrame]:
        return self.read_games()
