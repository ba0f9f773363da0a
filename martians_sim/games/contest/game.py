"""The base class that makes a contest implement the game protocol."""

from __future__ import annotations

from typing import Any

from martians_sim.games.contest.definition import C, ContestDefinition
from martians_sim.games.contest.lineup import Lineup
from martians_sim.games.protocol import Batch, Engine, Findings


class Contest(ContestDefinition[C]):
    def engine(self, spec: C, crew: Any) -> Engine:
        from martians_sim.games.contest.engine import ContestEngine

        return ContestEngine(self, spec, Lineup.named(crew, self.strategies, spec.players))

    def findings(self, batch: Batch[C]) -> Findings:
        from martians_sim.games.contest.findings import ContestFindings

        return ContestFindings(self, batch)
