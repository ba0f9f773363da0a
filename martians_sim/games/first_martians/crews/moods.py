"""How the habits bend to the situation: a crew near death does not play as a healthy one does."""

from martians_sim.compiled.jit import rule
from martians_sim.games.first_martians.crews.mind import Mind
from martians_sim.games.first_martians.rules import hub
from martians_sim.games.first_martians.rules import quantities as q
from martians_sim.games.first_martians.rules.rulebook import Rules
from martians_sim.games.first_martians.rules.state import Game

_FAR = 8  # sols: no crew sees a difference beyond these
_FULL_HEALING = 0.5  # wounds for each astronaut and sol


@rule
def _bent(factor: float, how_far: float) -> float:
    """From 1, where a situation does not hold at all, to the factor, where it holds in full."""
    return 1 + (factor - 1) * max(0.0, min(how_far, 1.0))


@rule
def suit_the_crew(game: Game, rules: Rules, mind: Mind) -> None:
    weights, seats = mind.weights, rules.astronauts
    healing, sols = mind.styles[mind.style].reach.healing, min(mind.horizon, _FAR)
    each_sol = mind.all_sols[q.WOUND_ALL] + mind.all_sols[q.STRESS] / (2 * rules.fight_at)
    each_sol += (mind.all_sols[q.WOUND] + max(0.0, -game.food - mind.all_sols[q.FOOD])) / seats
    wounds = (each_sol / max(1, mind.horizon) - healing / 2) * sols * mind.foresight
    peril = 2 * (mind.mean_wounds + wounds) / rules.frailest - 1  # 0 half way to death, 1 there
    weights.drive *= _bent(weights.drive_in_peril, peril)
    weights.caution *= _bent(weights.caution_in_peril, peril)
    weights.rest *= _bent(weights.rest_in_peril, peril)
    weights.calm *= _bent(weights.calm_in_peril, peril)
    weights.cheer *= _bent(weights.cheer_in_peril, peril)
    weights.appetite *= _bent(weights.appetite_in_peril, peril)
    weights.upkeep *= _bent(weights.upkeep_in_peril, peril)
    weights.nerve *= _bent(weights.nerve_in_peril, peril)

    lack = 1 - healing / _FULL_HEALING
    weights.caution *= _bent(weights.caution_without_healing, lack)
    weights.calm *= _bent(weights.calm_without_healing, 2 * lack)
    weights.nerve *= _bent(weights.nerve_without_healing, lack)

    fewness = (hub.SEATS - seats) / (hub.SEATS - 1)
    weights.drive *= _bent(weights.drive_when_few, fewness)
    weights.caution *= _bent(weights.caution_when_few, fewness)
    weights.calm *= _bent(weights.calm_when_few, fewness)
    weights.cheer *= _bent(weights.cheer_when_few, fewness)
    weights.upkeep *= _bent(weights.upkeep_when_few, fewness)


@rule
def suit_the_mission(mind: Mind) -> None:
    """Once the mission has been weighed, and with it the sols and the work that are left."""
    weights, length = mind.weights, (mind.horizon - 1) / (_FAR - 1)
    weights.caution *= _bent(weights.caution_early, length) * _bent(
        weights.caution_when_busy, mind.load
    )
    weights.calm *= _bent(weights.calm_early, length) * _bent(weights.calm_when_busy, mind.load)
    weights.upkeep *= _bent(weights.upkeep_early, length) * _bent(
        weights.upkeep_when_busy, mind.load
    )
    weights.nerve *= _bent(weights.nerve_early, length) * _bent(weights.nerve_when_busy, mind.load)
    weights.cheer *= _bent(weights.cheer_early, length)
    weights.appetite *= _bent(weights.appetite_early, length)
