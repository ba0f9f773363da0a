"""What is counted at the end of each sol, over the games that were played in it."""

from typing import Annotated

from martians_sim.compiled.jit import rule, step_for_all
from martians_sim.compiled.records import Int, Record
from martians_sim.games.first_martians.rules import hub, limits
from martians_sim.games.first_martians.rules.board import broken_count, crops, own
from martians_sim.games.first_martians.rules.objectives import mission_progress, progress
from martians_sim.games.first_martians.rules.rulebook import Rules
from martians_sim.games.first_martians.rules.sets import has
from martians_sim.games.first_martians.rules.state import Game

LEVELS = limits.TRACK + 1
PROGRESS_STEPS = 20

EXACT_UP_TO = 100
"""Spare parts and counters reach 999, so above this their histograms have bins of ten."""

Histogram = Annotated[list[Int], LEVELS]


class SolTally(Record):
    # Games at each level. Morale counts from its lowest, and wounds are the worst astronaut's.
    oxygen: Histogram
    energy: Histogram
    food: Histogram
    stress: Histogram
    morale: Histogram
    wounds: Histogram
    oxygen_output: Histogram
    oxygen_demand: Histogram
    energy_output: Histogram
    energy_demand: Histogram
    plants: Histogram
    seedlings: Histogram
    broken_parts: Histogram
    spare_parts: Histogram
    counters: Annotated[list[Int], limits.COUNTERS * LEVELS]
    # By objective, a histogram of progress.
    progress: Annotated[list[Int], limits.OBJECTIVES * (PROGRESS_STEPS + 1)]
    pawns: Annotated[list[Int], limits.ACTIONS]


class SolEvents(Record):
    """Games in which something happened. Counted by group, which the intervals need."""

    played: Int
    fights: Int
    wilts: Int
    hunger: Int
    oxygen_tiles: Annotated[list[Int], limits.FACILITIES]
    energy_tiles: Annotated[list[Int], limits.FACILITIES]
    # By objective: games that have met it and go on, or end now.
    met_and_playing: Annotated[list[Int], limits.OBJECTIVES]
    met_and_ended: Annotated[list[Int], limits.OBJECTIVES]


@step_for_all
def tally_events(game: Game, rules: Rules, tally: SolEvents) -> bool:
    tally.played += 1
    tally.fights += game.fights > 0
    tally.wilts += game.wilts
    tally.hunger += game.missed_portions > 0
    if game.tiles_this_sol[hub.OXYGEN] | game.tiles_this_sol[hub.ENERGY]:
        for facility in range(rules.facility_count):
            tally.oxygen_tiles[facility] += has(game.tiles_this_sol[hub.OXYGEN], facility)
            tally.energy_tiles[facility] += has(game.tiles_this_sol[hub.ENERGY], facility)
    met = tally.met_and_ended if game.outcome else tally.met_and_playing
    for objective in range(rules.objectives.stop - rules.objectives.start):
        met[objective] += has(game.objectives_rewarded, objective)
    return False


@step_for_all
def tally_sol(game: Game, rules: Rules, tally: SolTally) -> bool:
    _tally_levels(game, rules, tally)
    for counter in range(rules.counter_count):
        highest = 0  # over all seats, for a personal counter
        for seat in range(rules.astronauts):
            highest = max(highest, game.quantities[own(rules, rules.counters[counter], seat)])
        tally.counters[counter * LEVELS + _store_level(highest)] += 1
    for job in range(game.job_count):
        tally.pawns[game.jobs[job].action] += game.jobs[job].pawns
    for objective in range(rules.objectives.stop - rules.objectives.start):
        steps = int(progress(game, rules, objective) * PROGRESS_STEPS + 0.5)
        tally.progress[objective * (PROGRESS_STEPS + 1) + steps] += 1

    game.all_fights += game.fights
    game.all_wilts += game.wilts
    game.all_missed_portions += game.missed_portions
    if game.outcome:
        game.progress = mission_progress(game, rules)
    return False


def store_levels(most: int) -> list[int]:
    """The lower edge of each bin in the histogram of a quantity that can reach `most`."""
    return [*range(min(most, EXACT_UP_TO) + 1), *range(EXACT_UP_TO + 10, most + 1, 10)]


@rule
def _store_level(amount: int) -> int:
    return amount if amount <= EXACT_UP_TO else EXACT_UP_TO + (amount - EXACT_UP_TO) // 10


@rule
def _tally_levels(game: Game, rules: Rules, tally: SolTally) -> None:
    wounds, (plants, seedlings) = game.wounds, crops(game, rules)
    tally.oxygen[game.oxygen] += 1
    tally.energy[game.energy] += 1
    tally.food[game.food] += 1
    tally.stress[game.stress] += 1
    tally.morale[game.morale - hub.MORALE_MIN] += 1
    tally.wounds[max(wounds[0], wounds[1], wounds[2], wounds[3])] += 1
    tally.plants[plants] += 1
    tally.seedlings[seedlings] += 1
    tally.broken_parts[broken_count(game)] += 1
    tally.spare_parts[_store_level(game.spare_parts)] += 1
    if game.output[hub.ENERGY] != hub.NONE:
        tally.oxygen_output[min(game.output[hub.OXYGEN], LEVELS - 1)] += 1
        tally.oxygen_demand[game.demand[hub.OXYGEN]] += 1
        tally.energy_output[min(game.output[hub.ENERGY], LEVELS - 1)] += 1
        tally.energy_demand[game.demand[hub.ENERGY]] += 1
