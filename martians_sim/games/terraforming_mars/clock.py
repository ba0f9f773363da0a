"""The SimPy clock: set-up, then each generation as a process of four phases (TM-5)."""

from collections.abc import Callable, Generator

import simpy

from martians_sim.games.terraforming_mars import narration
from martians_sim.games.terraforming_mars.rules import phases
from martians_sim.games.terraforming_mars.rules.set_up import set_up
from martians_sim.games.terraforming_mars.rules.table import Table

Process = Generator[simpy.Event, None, None]

_FIRST_PHASES = (phases.take_turns, phases.produce)
_PHASES = (phases.pass_first_player, phases.research, *_FIRST_PHASES)


def play(table: Table, test_seat: int) -> None:
    env = simpy.Environment()
    env.run(env.process(_game(env, table, test_seat)))


def _game(env: simpy.Environment, table: Table, test_seat: int) -> Process:
    table.tell(0, "Set-up")
    set_up(table, test_seat)
    narration.record_state(table, 0)
    for number in range(1, table.book.generations + 1):
        yield env.process(_generation(env, table, number))
        if table.state.is_last_generation:
            break
    narration.tell_ending(table)


def _generation(env: simpy.Environment, table: Table, number: int) -> Process:
    table.tell(0, "")
    table.tell(0, "Generation {}", number)
    for phase in _FIRST_PHASES if number == 1 else _PHASES:
        yield env.process(_phase(env, table, phase))
    if table.state.is_last_generation:
        yield env.process(_phase(env, table, phases.plant_final_greeneries))
    narration.record_state(table, number)


def _phase(env: simpy.Environment, table: Table, phase: Callable[[Table], None]) -> Process:
    phase(table)
    yield env.timeout(1)
