"""`simulate`: play a batch to a number of games or to a precision."""

import os
from dataclasses import replace
from functools import partial
from pathlib import Path
from typing import IO, Any, Unpack

from martians_sim.batch import plan, saved
from martians_sim.batch.follow_up import FollowUpRunner
from martians_sim.batch.pipeline import Pipeline, Where, cancellable
from martians_sim.batch.result import versions
from martians_sim.batch.run import Run
from martians_sim.batch.stopping import Margins, StoppingRule
from martians_sim.batch.tasks import Entrant
from martians_sim.errors import CancelledError, InputError, Interrupted
from martians_sim.estimates import share
from martians_sim.files.crew_file import crew_name
from martians_sim.games.protocol import Batch, Tallies
from martians_sim.scenario.loading import Scenario, as_scenario


@cancellable
def simulate(
    scenario: Scenario | str | os.PathLike[str],
    games: int | None = None,
    *,
    seed: int | None = None,
    crew: Any = None,
    groups: int | None = None,
    precision: float | str | None = None,
    keep_games: bool | IO[bytes] = True,
    veteran: bool = False,
    follow_up: bool = True,
    **where: Unpack[Where],
) -> Run:
    """Play a scenario many times.

    With `precision` (0.005 for half a point), add games or groups until the win rate's interval is
    that narrow on each side, with `games` as a ceiling. `groups` fixes how many groups of a crew
    that learns take turns. The row for each game is saved in `out` or, without it, kept in memory
    unless `keep_games` is false. With `veteran`, that crew also learns the scenario and plays as
    many games. Without `follow_up`, it plays none of the further games that explain a campaign or
    search for pairs of cards. The other arguments, which every study shares, are as in the manual.
    """
    scenario = as_scenario(scenario)
    if veteran and not scenario.simulator.learners:
        raise InputError(f"{scenario.game.title} has no veteran crew.")
    crew = scenario.simulator.crew_named(crew)
    request = {
        "seed": seed,
        "crew": None if crew is None else crew_name(crew),
        "groups": groups,
        "games": None if games is None else plan.checked_games(games),
        "precision": None if precision is None else plan.checked_precision(precision),
    }
    pipeline = Pipeline("run", [scenario], request, **where)
    entrant = Entrant(scenario, pipeline.request["crew"] if crew is None else crew, pipeline.groups)
    margin: float | None = pipeline.request["precision"]
    usual = entrant.engine.default_games
    games = pipeline.request["games"] or (plan.MAX_GAMES if margin else usual)
    name = pipeline.request["crew"] = crew_name(entrant.crew)
    rows, tallies = saved.Rows(keep_games, where.get("out")), Tallies()
    stop = StoppingRule(games, margin, entrant.rotation, usual)

    def run(stopped_by: str) -> Run:
        played = (scenario.spec, name, pipeline.seed, tallies, scenario.variant, versions(scenario))
        batch = Batch(*played, groups=pipeline.groups if tallies.groups else None)
        return Run(scenario, batch, stopped_by, margin, partial(rows.read, batch), entrant.crew)

    def margins() -> Margins:
        return Margins(tallies.win_rate.margin, share(tallies.wins, tallies.games).margin)

    def play() -> Run:
        nonlocal tallies
        further = FollowUpRunner(pipeline, entrant, is_wanted=follow_up)
        with rows.gathering(pipeline.folder):
            for span in stop.spans(usual, margins):
                for chunk in pipeline.perform(pipeline.chunks(entrant, span)):
                    tallies += chunk.tallies
                    rows.add(chunk)
                    further.observe(chunk)
                    expected = stop.expected(tallies.games, tallies.win_rate.margin)
                    pipeline.report(tallies.games, further.total(expected))
                    if tallies.games >= expected:
                        break
            tallies = further.completed(tallies)
            result = run(stop.reason)
            rows.finish(result.batch)
        return result

    result = pipeline.run(
        play, lambda: run("interrupted") if tallies.games else None, saved.save_run
    )
    return with_veteran(result, **where) if veteran else result


def with_veteran(run: Run, **where: Unpack[Where]) -> Run:
    """The run, with the win rate of a crew that has learned the scenario, over as many games."""
    scenario, out = run.scenario, where.pop("out", None)
    where.update({"resume": False, "snapshots": None})
    games, crew = run.batch.tallies.games, scenario.simulator.learners[0]
    try:
        rate = simulate(
            scenario, games, seed=run.seed, crew=crew, keep_games=False, follow_up=False, **where
        ).win_rate
    except KeyboardInterrupt:
        raise Interrupted(run) from None
    except CancelledError:
        raise CancelledError(run) from None
    if out is not None:
        saved.add_veteran(Path(out), rate)
    return replace(run, batch=replace(run.batch, veteran=rate))
