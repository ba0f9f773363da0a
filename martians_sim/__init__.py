"""A difficulty lab for First Martians scenario designers.

The names in `__all__` are the public API. Every module is internal.
"""

import importlib
from typing import TYPE_CHECKING, Any

from martians_sim.version import VERSION

if TYPE_CHECKING:
    from martians_sim.batch.next_plan import NextPlan, next_plan
    from martians_sim.batch.replay import Replay, replay
    from martians_sim.batch.run import Run
    from martians_sim.batch.simulate import simulate
    from martians_sim.errors import CancelledError, ScenarioError
    from martians_sim.estimates import Estimate
    from martians_sim.games.first_martians.crews.python.crew import Crew
    from martians_sim.games.first_martians.crews.python.hub_view import Hub
    from martians_sim.games.first_martians.crews.python.jobs import Job
    from martians_sim.referee.scoring import Scoring, score
    from martians_sim.scenario.loading import Scenario, load_scenario
    from martians_sim.studies.compare import compare
    from martians_sim.studies.explain import explain
    from martians_sim.studies.learn import learn
    from martians_sim.studies.rate import rate
    from martians_sim.studies.results.compare import Comparison
    from martians_sim.studies.results.explain import Explanation
    from martians_sim.studies.results.learn import Lesson
    from martians_sim.studies.results.rate import Rating
    from martians_sim.studies.results.sweep import Sweep
    from martians_sim.studies.results.tune import Tuning, Tunings
    from martians_sim.studies.sweep import sweep
    from martians_sim.studies.tune import tune, tune_each_size

__version__ = VERSION
__all__ = [
    "CancelledError",
    "Comparison",
    "Crew",
    "Estimate",
    "Explanation",
    "Hub",
    "Job",
    "Lesson",
    "NextPlan",
    "Rating",
    "Replay",
    "Run",
    "Scenario",
    "ScenarioError",
    "Scoring",
    "Sweep",
    "Tuning",
    "Tunings",
    "compare",
    "explain",
    "learn",
    "load_scenario",
    "next_plan",
    "rate",
    "replay",
    "score",
    "simulate",
    "sweep",
    "tune",
    "tune_each_size",
]

# Imported on first use, so that `--help` waits for neither Numba nor pandas.
_NAMES_BY_MODULE = {
    "batch.next_plan": ("NextPlan", "next_plan"),
    "batch.replay": ("Replay", "replay"),
    "batch.run": ("Run",),
    "batch.simulate": ("simulate",),
    "errors": ("CancelledError", "ScenarioError"),
    "estimates": ("Estimate",),
    "games.first_martians.crews.python.crew": ("Crew",),
    "games.first_martians.crews.python.hub_view": ("Hub",),
    "games.first_martians.crews.python.jobs": ("Job",),
    "referee.scoring": ("Scoring", "score"),
    "scenario.loading": ("Scenario", "load_scenario"),
    "studies.compare": ("compare",),
    "studies.explain": ("explain",),
    "studies.learn": ("learn",),
    "studies.rate": ("rate",),
    "studies.results.compare": ("Comparison",),
    "studies.results.explain": ("Explanation",),
    "studies.results.learn": ("Lesson",),
    "studies.results.rate": ("Rating",),
    "studies.results.sweep": ("Sweep",),
    "studies.results.tune": ("Tuning", "Tunings"),
    "studies.sweep": ("sweep",),
    "studies.tune": ("tune", "tune_each_size"),
}


def __getattr__(name: str) -> Any:
    for module, names in _NAMES_BY_MODULE.items():
        if name in names:
            return getattr(importlib.import_module(f"{__name__}.{module}"), name)
    raise AttributeError(f"module {__name__!r} has no attribute {name!r}")


def __dir__() -> list[str]:
    return [*__all__, "__version__"]
