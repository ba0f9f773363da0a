"""The ways in which a game of one scenario can end, and how close it was."""

from dataclasses import dataclass

from martians_sim.games.first_martians.rules.codes import Source
from martians_sim.games.first_martians.scenario.model import Mission

OUTCOMES = ("won", "dead", "failed", "timeout", "threshold")
CAUSES = tuple(source.name.lower() for source in Source)
_DEATHS = {
    "starvation": "Death by starvation",
    "fight": "Death in a fight",
    "morale": "Death from low morale",
    "event": "Death by an event or malfunction",
    "action": "Death on an action",
}

CLOSENESS = ("clear win", "narrow win", "near miss", "clear loss", "rout")
NARROW_WOUNDS = 2
"""A win is narrow if somebody came this close to death, or if it took until the last sol."""
NEAR_MISS, ROUT = 0.75, 0.5
"""Shares of the mission done: a loss is a near miss from NEAR_MISS up, and a rout below ROUT."""


@dataclass(frozen=True)
class Ending:
    outcome: str
    detail: str
    """The cause of death, the named failure, or the first objective left unmet."""
    label: str


def endings_of(mission: Mission) -> list[Ending]:
    """The win first, then every possible loss."""
    deadlines = [objective.name for objective in mission.mandatory if objective.by_sol]
    return [
        Ending("won", "", "Won"),
        *(Ending("dead", cause, _DEATHS[cause]) for cause in CAUSES),
        *(Ending("failed", name, f"Deadline missed: {name}") for name in deadlines),
        *(Ending("failed", loss.name, f"Failed: {loss.name}") for loss in mission.losses),
        *(Ending("timeout", goal.name, f"Out of time: {goal.name}") for goal in mission.mandatory),
        Ending("threshold", "", "Too many broken parts"),
    ]


def can_end_early(mission: Mission) -> bool:
    """Whether a win before the last sol is possible. If not, a last-sol win is not narrow."""
    return any(
        max((goal.at_least.get("sol", 1) for goal in way), default=mission.sols) < mission.sols
        for way in mission.ways_to_win
    )


def example_key(ending: int, sol: int) -> str:
    """The key in `Tallies.examples` of the first game with that ending on that sol."""
    return f"{ending}/{sol}"
