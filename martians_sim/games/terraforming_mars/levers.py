"""The changes that `explain` tries: the main numbers up and down, and the designer's cards."""

from collections.abc import Iterator, Mapping
from typing import Any

from martians_sim.games.contest.levers import own_cards, step_levers
from martians_sim.games.protocol import Lever
from martians_sim.games.terraforming_mars.scenario.model import Setting

# Each key with its step.
_ALWAYS = {
    "start.tr": 1,
    "start.production": 1,
    "rules.max_temperature": 2,
    "rules.max_oxygen": 1,
    "rules.max_oceans": 1,
    "rules.research_cards": 1,
    "rules.card_cost": 1,
    "rules.plants_per_greenery": 1,
    "rules.heat_per_step": 1,
    "standard_projects.temperature": 1,
    "standard_projects.ocean": 1,
    "standard_projects.greenery": 1,
}
_SOLO = {"generations": 1}
_WITH_RIVALS = {"standard_projects.city": 1, "milestones.vp": 1, "awards.first_vp": 1}
_WITH_PRELUDES = {"start.preludes_kept": 1}
_MC_STEP = 3
"""The change to a card's cost or starting M€. A smaller one is lost in the noise."""


def levers(spec: Setting, in_full: Mapping[str, Any]) -> Iterator[Lever]:
    figures = _ALWAYS | (_SOLO if spec.is_solo else _WITH_RIVALS)
    for key, step in (figures | (_WITH_PRELUDES if spec.preludes else {})).items():
        yield from step_levers(in_full, key, step)
    for lever in own_cards(spec, {"cost": _MC_STEP, "start_mc": _MC_STEP}):
        if spec.is_used(lever.key.split(".")[1]):
            yield lever
