"""`next_plan`: what to do now, in a position in which the pawns are about to be placed."""

import os
from dataclasses import dataclass
from typing import Any, Unpack

import numpy as np

from martians_sim.batch import plan, tasks
from martians_sim.batch.pipeline import Pipeline, Where, cancellable
from martians_sim.batch.sums import Sums
from martians_sim.batch.tasks import Entrant
from martians_sim.errors import InputError
from martians_sim.estimates import Estimate
from martians_sim.files.crew_file import crew_name
from martians_sim.games.positions import Plans
from martians_sim.scenario.loading import Scenario, as_scenario


@dataclass(frozen=True)
class NextPlan:
    """The best crew's plan, and its chance of winning after it. `str()` of it is the words."""

    crew: str
    jobs: list[str]
    win_rate: Estimate

    def to_json(self) -> dict[str, Any]:
        return {"crew": self.crew, "jobs": self.jobs, "win_rate": self.win_rate.to_json()}

    def __str__(self) -> str:
        jobs = (f"  {job}" for job in self.jobs or ["Place no pawn."])
        after = f"After that it wins {self.win_rate.as_percent()} of games."
        return "\n".join([f"The {self.crew} crew's plan:", *jobs, after])


def awaits_plan(scenario: Scenario) -> bool:
    if not scenario.family.position_files:
        return False
    engine = scenario.simulator.engine(scenario.spec, scenario.simulator.crews[0])
    return isinstance(engine, Plans) and engine.awaits_plan


@cancellable
def next_plan(
    position: Scenario | str | os.PathLike[str],
    games: int | None = None,
    *,
    seed: int | None = None,
    groups: int | None = None,
    **where: Unpack[Where],
) -> NextPlan:
    """The expert's plan for a position in the Action phase, and its win rate over `games` games."""
    scenario = as_scenario(position)
    if not awaits_plan(scenario):
        raise InputError('A plan needs a [position] with phase = "action".')
    pipeline = Pipeline("next_plan", [scenario], {"seed": seed, "groups": groups}, **where)
    entrant = Entrant(scenario, scenario.simulator.crews[-1], pipeline.groups)
    count = entrant.engine.default_games if games is None else plan.checked_games(games)

    def work() -> NextPlan:
        answers, won = [], []
        chunks = pipeline.chunks(entrant, range(1, count + 1), function=tasks.plan_now)
        for jobs, wins in pipeline.perform(chunks):
            answers.append(jobs)
            won += wins
            pipeline.report(len(won), count)
        values = Sums.of(np.array(won, float), entrant.groups_of(np.arange(1, count + 1)))
        return NextPlan(crew_name(entrant.crew), answers[0], values.share())

    return pipeline.run(work)
