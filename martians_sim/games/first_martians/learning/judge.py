"""A small neural network that reads a moment and says how well the game will end.

It is compiled and trained here, one moment at a time and with plain arithmetic, because a
linear-algebra library would round differently on each machine, and a seed must give one game.
"""

import math
from typing import Annotated

import numpy as np

from martians_sim.compiled.jit import rule, step
from martians_sim.compiled.records import Int, Record, Single
from martians_sim.games.first_martians.learning.signs import (
    FIGURES,
    SIGNS,
    Moment,
    Pen,
    describe,
)
from martians_sim.games.first_martians.rules.rulebook import Rules
from martians_sim.games.first_martians.rules.state import Game

WIDE, NARROW = 64, 16
LEVELS = 32  # of a figure, each with a row of its own, since a fight comes at one exact level
INPUTS = SIGNS + FIGURES * LEVELS
ALBUM = 2048  # moments that can be noted at once
_LEVEL = 0.4  # how loudly a level speaks beside its figure


class Wide(Record):
    values: Annotated[list[Single], WIDE]


class Narrow(Record):
    values: Annotated[list[Single], NARROW]


class Network(Record):
    centre: Annotated[list[Single], SIGNS]
    scale: Annotated[list[Single], SIGNS]  # 0 for a sign that never changed in practice
    first: Annotated[list[Wide], INPUTS + 1]  # the last row of each layer is its bias
    second: Annotated[list[Narrow], WIDE + 1]
    third: Annotated[list[Single], NARROW + 1]


class Judge(Record):
    network: Network
    doubt: Single  # the lead in score that it must see in a plan, for the plan to be trusted
    pace: Single  # of learning
    pen: Pen
    # The last moment's way through the network.
    input_count: Int
    rows: Annotated[list[Int], SIGNS + FIGURES + 1]
    inputs: Annotated[list[Single], SIGNS + FIGURES + 1]
    wide: Wide
    narrow: Narrow
    wide_blame: Wide
    narrow_blame: Narrow


class Album(Record):
    pen: Pen
    count: Int
    moments: Annotated[list[Moment], ALBUM]


@rule
def _feed(judge: Judge, row: int, value: float) -> None:
    judge.rows[judge.input_count], judge.inputs[judge.input_count] = row, value
    judge.input_count += 1


@rule
def _read(judge: Judge, moment: Moment) -> None:
    network = judge.network
    judge.input_count = 0
    _feed(judge, INPUTS, 1.0)
    for sign in range(FIGURES):
        if network.scale[sign]:
            value = moment.signs[sign]
            _feed(judge, sign, (value - network.centre[sign]) * network.scale[sign])
            level = max(0, min(value - int(network.centre[sign]) + LEVELS // 2, LEVELS - 1))
            _feed(judge, SIGNS + sign * LEVELS + level, _LEVEL)
    for sign in range(FIGURES, SIGNS):
        if moment.signs[sign]:
            _feed(judge, sign, moment.signs[sign] * network.scale[sign])


@rule
def _worth(judge: Judge, moment: Moment) -> float:
    _read(judge, moment)
    network, wide, narrow = judge.network, judge.wide.values, judge.narrow.values
    for unit in range(WIDE):
        wide[unit] = 0
    for index in range(judge.input_count):
        weights, value = network.first[judge.rows[index]].values, judge.inputs[index]
        for unit in range(WIDE):
            wide[unit] += value * weights[unit]
    judge.narrow = network.second[WIDE]
    for index in range(WIDE):
        weights, value = network.second[index].values, wide[index]
        if value > 0:
            for unit in range(NARROW):
                narrow[unit] += value * weights[unit]
    total = float(network.third[NARROW])
    for unit in range(NARROW):
        total += max(0.0, narrow[unit]) * network.third[unit]
    return 0.5 + 0.52 * total / math.sqrt(4 + total * total)


@step
def study(moment: Moment, rules: Rules, judge: Judge) -> bool:
    """Move the network one small step towards a moment's known worth."""
    error = judge.pace * (moment.worth - _worth(judge, moment))
    network, wide, narrow = judge.network, judge.wide.values, judge.narrow.values
    narrow_blame, wide_blame = judge.narrow_blame.values, judge.wide_blame.values
    network.third[NARROW] += error
    for unit in range(NARROW):
        narrow_blame[unit] = error * network.third[unit] * (narrow[unit] > 0)
        network.third[unit] += error * max(0.0, narrow[unit])
        network.second[WIDE].values[unit] += narrow_blame[unit]
    for index in range(WIDE):
        weights, value, blame = network.second[index].values, wide[index], np.float32(0)
        if value > 0:
            for unit in range(NARROW):
                blame += narrow_blame[unit] * weights[unit]
            for unit in range(NARROW):
                weights[unit] += value * narrow_blame[unit]
        wide_blame[index] = float(blame)
    for index in range(judge.input_count):
        weights, value = network.first[judge.rows[index]].values, judge.inputs[index]
        for unit in range(WIDE):
            weights[unit] += value * wide_blame[unit]
    return False


@step
def reckon(moment: Moment, rules: Rules, judge: Judge) -> bool:
    moment.worth = _worth(judge, moment)
    return False


@step
def foresee(game: Game, rules: Rules, judge: Judge) -> bool:
    """Put the score that a game in play can expect in its `progress`."""
    describe(game, rules, judge.pen)
    game.progress = _worth(judge, judge.pen.moment)
    return False


@step
def note_position(game: Game, rules: Rules, album: Album) -> bool:
    describe(game, rules, album.pen)
    album.moments[album.count] = album.pen.moment
    album.count += 1
    return True
