"""Plays an engine's follow-up games through the pipeline, like the batch before them."""

from collections.abc import Sequence
from itertools import chain, islice
from typing import Any

from martians_sim.batch import tasks
from martians_sim.batch.pipeline import Pipeline
from martians_sim.batch.tasks import Entrant
from martians_sim.games.follow_up import SupportsFollowUp, Trial
from martians_sim.games.protocol import Chunk, Tallies


class FollowUpRunner:
    """It does nothing for an engine that has no follow-up."""

    def __init__(self, pipeline: Pipeline, entrant: Entrant, *, is_wanted: bool = True) -> None:
        self._pipeline, self._entrant, engine = pipeline, entrant, entrant.engine
        self._follow_up = None
        if is_wanted and isinstance(engine, SupportsFollowUp):
            self._follow_up = engine.follow_up()

    def observe(self, chunk: Chunk) -> None:
        if self._follow_up:
            self._follow_up.observe(chunk)

    def total(self, games: int) -> int:
        """The games of a batch and of its follow-up together."""
        return games + (self._follow_up.budget(games) if self._follow_up else 0)

    def completed(self, batch: Tallies) -> Tallies:
        """The batch's tallies, with the follow-up's findings."""
        pipeline, played, total = self._pipeline, batch.games, self.total(batch.games)
        if not self._follow_up or played == total:
            return batch

        def play(trials: Sequence[Trial]) -> list[list[Any]]:
            nonlocal played
            to_do = chain.from_iterable(
                pipeline.chunks(self._entrant, games, setting, function=tasks.trial)
                for setting, games in trials
            )
            results = []
            for part in pipeline.perform(to_do):
                results += part
                played += len(part)
                pipeline.report(min(played, total), total)
            in_order = iter(results)
            return [[*islice(in_order, len(trial.games))] for trial in trials]

        findings = self._follow_up.conclude(batch, play)
        if played < total:
            pipeline.report(total, total)
        return batch + findings
