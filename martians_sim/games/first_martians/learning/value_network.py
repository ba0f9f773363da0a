"""A small neural network that predicts a game's final score from its features.

It is compiled and trained here, one example at a time and with plain arithmetic, because a
linear-algebra library would round differently on each machine, and a seed must give one game.
"""

import math
from typing import Annotated

import numpy as np

from martians_sim.compiled.jit import rule, step
from martians_sim.compiled.records import Int, Record, Single
from martians_sim.games.first_martians.learning.features import (
    BITS,
    FIGURES,
    MASKS,
    Example,
    describe,
)
from martians_sim.games.first_martians.rules.rulebook import Rules
from martians_sim.games.first_martians.rules.sets import pop
from martians_sim.games.first_martians.rules.state import Game

WIDE, NARROW = 64, 16  # the units of the two hidden layers
LEVELS = 32  # each figure is also one-hot, since a fight comes at one exact level
INPUTS = FIGURES + FIGURES * LEVELS + MASKS * BITS
_ONE_HOT = 0.4  # the scale of that input


class Wide(Record):
    values: Annotated[list[Single], WIDE]


class Narrow(Record):
    values: Annotated[list[Single], NARROW]


class Network(Record):
    centre: Annotated[list[Single], FIGURES]
    scale: Annotated[list[Single], FIGURES]  # 0 for a figure that never changed in practice
    first: Annotated[list[Wide], INPUTS + 1]  # the last row of each layer is its bias
    second: Annotated[list[Narrow], WIDE + 1]
    third: Annotated[list[Single], NARROW + 1]
    margin: Single  # the lead in predicted score that a plan needs, to replace the playbook's
    learning_rate: Single
    # What the last forward pass left, for backpropagation.
    example: Example
    input_count: Int
    rows: Annotated[list[Int], 2 * FIGURES + MASKS * BITS + 1]
    inputs: Annotated[list[Single], 2 * FIGURES + MASKS * BITS + 1]
    wide: Wide
    narrow: Narrow
    wide_gradient: Wide
    narrow_gradient: Narrow


@rule
def _add_input(network: Network, row: int, value: float) -> None:
    network.rows[network.input_count], network.inputs[network.input_count] = row, value
    network.input_count += 1


@rule
def _set_inputs(network: Network, example: Example) -> None:
    network.input_count = 0
    _add_input(network, INPUTS, 1.0)
    for number in range(FIGURES):
        if network.scale[number]:
            figure, centre = example.figures[number], network.centre[number]
            _add_input(network, number, (figure - centre) * network.scale[number])
            level = max(0, min(figure - int(centre) + LEVELS // 2, LEVELS - 1))
            _add_input(network, FIGURES + number * LEVELS + level, _ONE_HOT)
    for number in range(MASKS):
        left = example.masks[number]
        while left:
            bit, left = pop(left)
            _add_input(network, FIGURES * (1 + LEVELS) + number * BITS + bit, 1.0)


@rule
def _forward(network: Network, example: Example) -> float:
    _set_inputs(network, example)
    wide, narrow = network.wide.values, network.narrow.values
    for unit in range(WIDE):
        wide[unit] = 0
    for index in range(network.input_count):
        weights, value = network.first[network.rows[index]].values, network.inputs[index]
        for unit in range(WIDE):
            wide[unit] += value * weights[unit]
    network.narrow = network.second[WIDE]
    for index in range(WIDE):
        weights, value = network.second[index].values, wide[index]
        if value > 0:
            for unit in range(NARROW):
                narrow[unit] += value * weights[unit]
    total = float(network.third[NARROW])
    for unit in range(NARROW):
        total += max(0.0, narrow[unit]) * network.third[unit]
    return 0.5 + 0.52 * total / math.sqrt(4 + total * total)  # a sigmoid that needs no exp


@step
def train(example: Example, rules: Rules, network: Network) -> bool:
    """One step of stochastic gradient descent towards the example's value."""
    error = network.learning_rate * (example.value - _forward(network, example))
    wide, narrow = network.wide.values, network.narrow.values
    narrow_gradient, wide_gradient = network.narrow_gradient.values, network.wide_gradient.values
    network.third[NARROW] += error
    for unit in range(NARROW):
        narrow_gradient[unit] = error * network.third[unit] * (narrow[unit] > 0)
        network.third[unit] += error * max(0.0, narrow[unit])
        network.second[WIDE].values[unit] += narrow_gradient[unit]
    for index in range(WIDE):
        weights, value, gradient = network.second[index].values, wide[index], np.float32(0)
        if value > 0:
            for unit in range(NARROW):
                gradient += narrow_gradient[unit] * weights[unit]
            for unit in range(NARROW):
                weights[unit] += value * narrow_gradient[unit]
        wide_gradient[index] = float(gradient)
    for index in range(network.input_count):
        weights, value = network.first[network.rows[index]].values, network.inputs[index]
        for unit in range(WIDE):
            weights[unit] += value * wide_gradient[unit]
    return False


@step
def predict_example(example: Example, rules: Rules, network: Network) -> bool:
    example.value = _forward(network, example)
    return False


@step
def predict(game: Game, rules: Rules, network: Network) -> bool:
    """Put the score that a game in play can expect in its `progress`."""
    describe(game, rules, network.example)
    game.progress = _forward(network, network.example)
    return False
