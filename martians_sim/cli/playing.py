"""`run`, `replay` and `report`."""

from __future__ import annotations

import tempfile
from pathlib import Path
from typing import TYPE_CHECKING

import click

from martians_sim.cli import options
from martians_sim.cli.console import (
    check_inputs_spared,
    check_outputs,
    print_json,
    print_listings,
    progress_bar,
    reader_may_leave,
    replay_command,
    write_outputs,
)
from martians_sim.errors import InputError, Interrupted
from martians_sim.estimates import Estimate
from martians_sim.target import judge
from martians_sim.terminal import say
from martians_sim.words import counted

if TYPE_CHECKING:
    from martians_sim.batch.run import Run
    from martians_sim.scenario.loading import Scenario


@click.command()
@options.scenario
@options.games(
    "Games to play. Default: 10,000, or fewer for a slow crew. With --precision, the most."
)
@options.precision("Play until the win rate is known this closely, either way.")
@options.seed
@options.crew
@options.difficulty
@options.settings
@options.jobs
@options.scheduler
@options.out
@options.resume
@options.reports
@options.exports
@click.option("--watch", is_flag=True, help="Play again on each save, and show what it changed.")
@click.option(
    "--strict", is_flag=True, help="Exit with 1 if the win rate is clearly outside the target."
)
@options.as_json
def run(
    source: str,
    games: int | None,
    precision: float | None,
    seed: int | None,
    crew: str | None,
    difficulty: str | None,
    settings: tuple[str, ...],
    jobs: int | None,
    scheduler: str | None,
    out: Path | None,
    resume: bool,
    reports: tuple[Path, ...],
    exports: tuple[Path, ...],
    watch: bool,
    strict: bool,
    as_json: bool,
) -> None:
    """Play a batch of games and give the verdict."""
    if watch and (out or strict):
        raise InputError("--watch never ends, so it cannot go with --out or --strict.")
    check_outputs(reports, exports)
    folder = out
    if exports and not (out or watch or resume):  # the table waits on disk, so memory stays flat
        folder = Path(click.get_current_context().with_resource(tempfile.TemporaryDirectory()))

    def load() -> Scenario:
        scenario = options.load(source, difficulty, settings)
        if strict and not scenario.spec.target:
            raise InputError("--strict needs a target in the scenario, as in target = [0.35, 0.5].")
        check_inputs_spared(exports, scenario)
        options.print_warnings(scenario)
        return scenario

    def play(scenario: Scenario) -> Run:
        from martians_sim.batch.simulate import simulate

        nonlocal seed
        try:
            with progress_bar() as progress:
                result = simulate(
                    scenario,
                    games,
                    seed=seed,
                    crew=crew,
                    precision=precision,
                    keep_games=watch,
                    jobs=jobs,
                    scheduler=scheduler,
                    out=folder,
                    resume=resume,
                    progress=progress,
                )
        except Interrupted as interruption:
            if interruption.so_far:
                _print_run(interruption.so_far, None, as_json)
            raise
        seed = result.seed  # for the runs that --watch goes on to
        return result

    def show(result: Run, change: Estimate | None) -> None:
        with reader_may_leave():
            _print_run(result, change, as_json)
        if out:
            click.echo(f"Saved in {out}", err=True)
        write_outputs(result, reports, exports)
        if strict and judge(result.win_rate, result.scenario.spec.target) in ("above", "below"):
            click.get_current_context().exit(options.MISSED_TARGET)

    if watch:
        from martians_sim.cli import watching

        watching.watch(source, load, play, show)
    else:
        show(play(load()), None)


def _print_run(result: Run, change: Estimate | None, as_json: bool) -> None:
    if as_json:
        print_json(result.to_json() | ({"change": change.to_json()} if change else {}))
    else:
        _print_verdict(result, change)


def _print_verdict(result: Run, change: Estimate | None) -> None:
    scenario, verdict = result.scenario, result.verdict
    played = counted(result.batch.tallies.games, "game")
    if result.stopped_by == "interrupted":
        say(f"Partial: interrupted after {played}.", bold=True)
    say(f"{scenario.name}: {verdict.headline}", bold=True)
    for finding in verdict.findings:
        say(finding)
    if verdict.example:
        what, game = verdict.example
        click.echo(f"Replay {what}:\n  {replay_command(scenario, result.crew, result.seed, game)}")
    print_listings(verdict.listings)
    click.echo()
    for remark in verdict.remarks:
        say(remark)
    facts = (played, f"seed {result.seed}", scenario.game.crew_words(result.crew), scenario.variant)
    say(f"{', '.join(filter(None, facts))}.{_why_it_stopped(result)}")
    if change:
        from martians_sim.studies.metric import Metric

        say(f"Against the last run: {Metric().judgement(change)}", bold=True)


def _why_it_stopped(result: Run) -> str:
    if result.precision is None or result.stopped_by == "interrupted":
        return ""
    asked = f"precision of {100 * result.precision:g}%"
    if result.stopped_by == "precision":
        return f" Stopped on reaching the {asked}."
    return f" Stopped at the ceiling of --games, short of the {asked}."


@click.command()
@options.scenario
@click.option("--seed", type=options.COUNT, required=True, metavar="S", help="The batch's seed.")
@click.option("--game", type=options.COUNT, metavar="K", help="The game's number, from 1.")
@click.option(
    "--find",
    metavar="ENDING",
    help="Take the first game with this outcome (won, dead, failed, timeout, threshold), "
    "cause of death (starvation, fight, morale, event, action) or named loss.",
)
@options.games("With --find, the most games to search.")
@options.crew
@options.difficulty
@options.settings
@options.jobs
@options.scheduler
@options.as_json
def replay(
    source: str,
    seed: int,
    game: int | None,
    find: str | None,
    games: int | None,
    crew: str | None,
    difficulty: str | None,
    settings: tuple[str, ...],
    jobs: int | None,
    scheduler: str | None,
    as_json: bool,
) -> None:
    """Tell one game of a batch, step by step."""
    scenario = options.load(source, difficulty, settings)

    from martians_sim.batch.replay import replay as replay_game

    told = replay_game(
        scenario, seed, game, find=find, crew=crew, games=games, jobs=jobs, scheduler=scheduler
    )
    if as_json:
        print_json(told.to_json())
    else:
        say(told)


@click.command()
@click.argument("folder", metavar="DIR", type=options.PATH)
@options.reports
@options.exports
def report(folder: Path, reports: tuple[Path, ...], exports: tuple[Path, ...]) -> None:
    """Draw or export a saved run, without playing it again."""
    if not (reports or exports):
        raise click.UsageError("Name a file to write, with --report or --export.")
    check_outputs(reports, exports)

    from martians_sim.batch.saved import load_run

    write_outputs(load_run(folder), reports, exports)
