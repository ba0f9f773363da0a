"""`run`, `replay`, `report` and `play`."""

from __future__ import annotations

import tempfile
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING, Any

import click

from martians_sim.cli import options
from martians_sim.cli.console import print_json, print_listings, print_table, progress_bar
from martians_sim.cli.outputs import Outputs
from martians_sim.errors import InputError
from martians_sim.scenario.commands import command_line, replay_command
from martians_sim.terminal import say
from martians_sim.words import counted

if TYPE_CHECKING:
    from martians_sim.batch.pipeline import Where
    from martians_sim.batch.run import Run
    from martians_sim.scenario.loading import Scenario
    from martians_sim.studies.following import Change


@click.command()
@options.scenario
@options.games(
    "Games to play. Default: 10,000, or fewer if they are slow. With --precision, the most."
)
@options.precision("Add games or groups until the win rate is known this closely, either way.")
@options.seed
@options.crew
@options.groups
@options.quick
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
    groups: int | None,
    quick: bool,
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
    """Play a batch of games and give the verdict.

    Unless a crew is named, the veteran crew then learns the mission, and plays the same games.
    """
    if watch and (out or strict):
        raise InputError("--watch never ends, so it cannot go with --out or --strict.")
    outputs = Outputs(reports, exports, as_json, out)
    where: Where = {"jobs": jobs, "scheduler": scheduler, "out": out}
    spool = None
    if exports and not (out or watch):  # spool the table to disk, to bound memory use
        spool = click.get_current_context().with_resource(tempfile.TemporaryFile())  # noqa: SIM115

    def load() -> Scenario:
        scenario = outputs.load(source, difficulty, settings)
        if strict:
            _check_target(scenario, crew)
        return scenario

    def play(scenario: Scenario) -> Run:
        from martians_sim.batch.simulate import simulate

        nonlocal seed
        asked: dict[str, Any] = {"crew": crew, "groups": groups, "precision": precision, **where}
        job = partial(simulate, scenario, games, seed=seed, keep_games=spool or watch, **asked)
        result = outputs.follow(partial(job, resume=resume), _print_verdict, "Playing")
        seed = result.seed  # for the runs that --watch goes on to
        return result

    def show(result: Run, change: Change | None) -> None:
        more = {"change": change.difference.to_json()} if change else {}
        game, in_words = result.scenario.simulator, partial(_print_verdict, result, change)
        is_plain = bool(game.learners) and not crew and result.crew == game.default_crew
        if not quick and (is_plain or result.crew == game.crews[-1] in game.learners):
            if not as_json:  # show the verdict at once, but keep JSON until it is complete
                in_words()
            _deliver_with_more(outputs, result, where, is_plain, **more)
        else:
            outputs.deliver(result, in_words, **more)
        if strict and result.to_json()["against_target"] in ("above", "below"):
            click.get_current_context().exit(options.MISSED_TARGET)

    if watch:
        from martians_sim.cli import watching

        watching.watch(source, load, play, show)
    else:
        show(play(load()), None)


def _deliver_with_more(
    outputs: Outputs, result: Run, where: Where, wants_veteran: bool, **more_keys: Any
) -> None:
    """Add the veteran's win rate and a position's plan. Deliver the result even if they fail."""
    from martians_sim.batch.next_plan import awaits_plan, next_plan
    from martians_sim.batch.simulate import with_veteran

    plan = None

    def in_words() -> None:
        for number, line in enumerate(result.verdict.veteran):
            say(line if number else f"\n{line}", bold=not number)
        if plan:
            say(f"\n{plan}")

    try:
        if wants_veteran:
            with progress_bar("Veteran") as progress:
                result = with_veteran(result, **where | {"progress": progress})
        if awaits_plan(result.scenario):
            with progress_bar("Expert") as progress:
                unsaved: Where = {**where, "out": None, "progress": progress}
                plan = next_plan(result.scenario, seed=result.seed, **unsaved)
            more_keys["plan"] = plan.to_json()
    finally:
        outputs.deliver(result, in_words, **more_keys)


def _check_target(scenario: Scenario, crew: str | None) -> None:
    from martians_sim.batch.tasks import Entrant
    from martians_sim.games.protocol import Cooperative

    # A cooperative game always measures the win rate, and making its engine may start training.
    if (
        not isinstance(scenario.game, Cooperative)
        and Entrant(scenario, crew).engine.measures[0].column != "won"
    ):
        raise InputError(
            "--strict checks one player's win rate. Single one out, with test_cards or --crew A,B."
        )
    if not scenario.spec.target:
        raise InputError("--strict needs a target in the scenario, as in target = [0.35, 0.5].")


def _print_verdict(result: Run, change: Change | None = None) -> None:
    scenario, verdict = result.scenario, result.verdict
    played = counted(result.batch.tallies.games, "game")
    if result.stopped_by == "interrupted":
        say(f"Partial: interrupted after {played}.", bold=True)
    say(f"{scenario.name}: {verdict.headline}", bold=True)
    for finding in verdict.findings:
        say(finding)
    if verdict.example:
        what, game = verdict.example
        command = replay_command(scenario, result.crew, result.seed, game, result.batch.groups)
        click.echo(f"Replay {what}:\n  {command}")
    print_listings(verdict.listings)
    click.echo()
    for remark in verdict.remarks:
        say(remark)
    facts = (
        played,
        f"seed {result.seed}",
        scenario.simulator.crew_words(result.crew),
        counted(result.groups.count, "group") if result.groups else "",
        scenario.variant,
    )
    say(f"{', '.join(filter(None, facts))}.{_why_it_stopped(result)}")
    if change:
        say(f"Against the last run: {change.metric.judgement(change.difference)}", bold=True)


def _why_it_stopped(result: Run) -> str:
    if result.precision is None or result.stopped_by == "interrupted":
        return ""
    asked = f"precision of {100 * result.precision:g}%"
    if result.stopped_by == "precision":
        return f" Stopped on reaching the {asked}."
    if result.stopped_by == "groups":
        return f" Stopped short of the {asked}, which would take more groups."
    return f" Stopped at the ceiling of --games, short of the {asked}."


@click.command()
@options.scenario
@click.option("--seed", type=options.count, required=True, metavar="S", help="The batch's seed.")
@click.option("--game", type=options.count, metavar="K", help="The game's number, from 1.")
@click.option(
    "--find",
    metavar="ENDING",
    help="Take the first game with this outcome (won, dead, failed, timeout, threshold), "
    "cause of death (starvation, fight, morale, event, action), named loss, objective or route. "
    "In a campaign, also the mission in which it was lost. "
    "In the other games: an outcome, or the winner's seat, strategy, corporation, start world or "
    "faction.",
)
@options.games("With --find, the most games to search.")
@click.option(
    "--why", is_flag=True, help="For each plan, show what the crew valued and what it passed over."
)
@click.option(
    "--stop-at",
    type=options.count,
    metavar="SOL",
    help="Stop at the start of that sol or, in a campaign, of that mission.",
)
@click.option(
    "--write",
    "path",
    type=options.PATH,
    metavar="FILE",
    help="With --stop-at, save the position, to play on from.",
)
@options.crew
@options.groups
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
    why: bool,
    stop_at: int | None,
    path: Path | None,
    crew: str | None,
    groups: int | None,
    difficulty: str | None,
    settings: tuple[str, ...],
    jobs: int | None,
    scheduler: str | None,
    as_json: bool,
) -> None:
    """Tell one game of a batch, step by step."""
    scenario = options.load(source, difficulty, settings)

    from martians_sim.batch.replay import replay as replay_game
    from martians_sim.scenario.positions import check_position_path

    if path and stop_at is None:
        raise InputError("--write saves a position, so it needs --stop-at SOL.")
    if path:
        check_position_path(scenario, path)
    with progress_bar() as progress:
        where: dict[str, Any] = {"jobs": jobs, "scheduler": scheduler, "progress": progress}
        told = replay_game(
            scenario,
            seed,
            game,
            find=find,
            crew=crew,
            groups=groups,
            games=games,
            why=why,
            stop_at=stop_at,
            **where,
        )
    if as_json:
        print_json(told.to_json())
    else:
        say(told)
    if path:
        told.write(path)
        click.echo(f"Wrote {path}. Play on with:\n  {command_line('run', path)}", err=True)


@click.command()
@click.argument("folder", metavar="DIR", type=options.PATH)
@options.reports
@options.exports
def report(folder: Path, reports: tuple[Path, ...], exports: tuple[Path, ...]) -> None:
    """Draw or export a saved run or study, without playing it again."""
    if not (reports or exports):
        raise click.UsageError("Name a file to write, with --report or --export.")
    outputs = Outputs(reports, exports)

    from martians_sim.batch.saved import STUDY, load_run
    from martians_sim.studies.saved import load_study

    outputs.write(load_study(folder) if (folder / STUDY).is_file() else load_run(folder))


@click.command()
@options.scenario
@options.seed
@click.option("--game", type=options.count, default=1, metavar="K", help="The game's number.")
@click.option(
    "--write",
    "path",
    type=options.PATH,
    metavar="FILE",
    help="Where to save the position if you stop. Default: a new file here.",
)
@options.difficulty
@options.settings
def play(
    source: str,
    seed: int | None,
    game: int,
    path: Path | None,
    difficulty: str | None,
    settings: tuple[str, ...],
) -> None:
    """Take the crew's decisions yourself.

    Type `hint` at any question for the expert's advice, and `quit` to stop and save the game.
    """
    scenario = options.load(source, difficulty, settings)

    from martians_sim.batch import plan
    from martians_sim.batch.replay import replay
    from martians_sim.games.positions import StoppedError
    from martians_sim.scenario import positions

    seed, game = plan.checked_seed(seed), plan.checked_games(game, "game")
    if path:
        positions.check_position_path(scenario, path)
    try:
        scenario.cooperative("cannot be played by hand here.").play_by_hand(
            scenario.spec, seed, game
        )
    except StoppedError as stop:
        click.echo("You left the game.")
        path = path or positions.free_path(scenario, stop.position)
        positions.write_position(scenario, stop.position, path)
        click.echo(
            f"It is saved as at {stop.position.when}. Go on with:\n  {command_line('play', path)}"
        )
        return
    click.echo()
    told = [replay(scenario, seed, game, crew=crew) for crew in scenario.simulator.crews]
    print_table(("With the same luck", ""), [(each.crew, each.log[-1]) for each in told])
    command = replay_command(scenario, told[-1].crew, seed, game)
    click.echo(f"To see one of their games:\n  {command}")
