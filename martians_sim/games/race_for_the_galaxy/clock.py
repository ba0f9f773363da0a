"""The SimPy clock: rounds, and in each the phases that somebody picked (RG-4)."""

from collections.abc import Callable, Generator
from typing import NamedTuple

import simpy

from martians_sim.games.race_for_the_galaxy.rules import consuming, placing, producing, rounds
from martians_sim.games.race_for_the_galaxy.rules.table import Table
from martians_sim.games.race_for_the_galaxy.rules.view import Action

Process = Generator[simpy.Event, object, None]


class Phase(NamedTuple):
    name: str
    called_by: frozenset[Action]
    play: Callable[[Table], None]


PHASES = (
    Phase("Explore", frozenset({Action.DEEP, Action.BROAD}), rounds.explore),
    Phase("Develop", frozenset({Action.DEVELOP}), placing.develop),
    Phase("Settle", frozenset({Action.SETTLE}), placing.settle),
    Phase("Consume", frozenset({Action.TRADE, Action.DOUBLE}), consuming.consume),
    Phase("Produce", frozenset({Action.PRODUCE}), producing.produce),
)


class Clock:
    """A round has a tick for each phase, whether it runs or not."""

    def __init__(self, table: Table) -> None:
        self._table = table
        self._env = simpy.Environment()

    def run(self) -> str:
        """Play the game, and return the name of its ending."""
        return str(self._env.run(self._env.process(self._game())))

    def _game(self) -> Generator[simpy.Event, object, str]:
        while not (ending := rounds.ending(self._table)):
            yield self._env.process(self._round())
        return ending

    def _round(self) -> Process:
        table = self._table
        table.round += 1
        actions = rounds.pick_actions(table)
        if table.narrator:
            table.narrator.picked()
        for tick, phase in enumerate(PHASES):
            if not phase.called_by.isdisjoint(actions):
                self._env.process(self._phase(phase, tick))
        yield self._env.timeout(len(PHASES))
        rounds.cut_hands(table)
        if table.narrator:
            table.narrator.record_state()

    def _phase(self, phase: Phase, tick: int) -> Process:
        yield self._env.timeout(tick)
        if self._table.narrator:
            self._table.narrator.phase(phase.name)
        phase.play(self._table)
