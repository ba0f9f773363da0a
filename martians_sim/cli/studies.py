"""`learn`, `rate`, `compare`, `sweep`, `explain` and `tune`."""

from __future__ import annotations

from collections.abc import Callable
from dataclasses import dataclass, fields, replace
from functools import partial, reduce, wraps
from pathlib import Path
from typing import TYPE_CHECKING, Any, TypeVar

import click

from martians_sim.cli import options
from martians_sim.cli.console import print_listings
from martians_sim.cli.outputs import Outputs
from martians_sim.errors import InputError
from martians_sim.files.numerals import parse_playtests
from martians_sim.scenario.commands import replay_command, scenario_command
from martians_sim.terminal import say
from martians_sim.words import capitalised

if TYPE_CHECKING:
    from martians_sim.scenario.loading import Scenario
    from martians_sim.studies.results.study import Study
    from martians_sim.studies.results.tune import Tuning, Tunings

S = TypeVar("S", bound="Study")
Command = Callable[..., None]


@dataclass(frozen=True)
class _Shared:
    """The options that every study takes."""

    games: int | None
    seed: int | None
    crew: str | None
    groups: int | None
    difficulty: str | None
    settings: tuple[str, ...]
    metric: str | None
    jobs: int | None
    scheduler: str | None
    resume: bool
    outputs: Outputs

    def load(self, source: str) -> Scenario:
        return self.outputs.load(source, self.difficulty, self.settings)

    def play(self, study: Callable[..., S], *arguments: Any, **own: Any) -> S:
        names = ("games", "seed", "crew", "groups", "metric", "jobs", "scheduler", "resume")
        shared = {name: getattr(self, name) for name in names} | {"out": self.outputs.out}
        job = partial(study, *arguments, **shared | own)
        return self.outputs.follow(job, partial(_print_answer, next_steps=()), "Playing")

    def show(self, result: Study, *next_steps: str) -> None:
        self.outputs.deliver(result, partial(_print_answer, result, next_steps))


def _study(
    games_help: str, crew: Callable[[Command], Command] = options.crew
) -> Callable[[Command], Command]:
    """Give a command the shared options, gathered in its first argument."""

    def decorate(command: Command) -> Command:
        @wraps(command)
        def gathered(**given: Any) -> None:
            def taken(kind: type[Any]) -> dict[str, Any]:
                return {each.name: given.pop(each.name) for each in fields(kind)}

            given["outputs"] = Outputs(**taken(Outputs))
            command(_Shared(**taken(_Shared)), **given)

        shared_options = (
            options.games(f"{games_help}, or fewer if they are slow."),
            *(options.seed, crew, options.groups),
            *(options.difficulty, options.settings, options.metric),
            *(options.jobs, options.scheduler, options.out, options.resume),
            *(options.reports, options.exports, options.as_json),
        )
        return reduce(lambda done, option: option(done), reversed(shared_options), gathered)

    return decorate


def _print_answer(result: Study, next_steps: tuple[str, ...]) -> None:
    headline, *rest = result.answer
    say(headline, bold=True)
    for sentence in (*rest, *result.conditions.remarks):
        say(sentence)
    for line in next_steps:  # commands to copy, which must not be broken
        click.echo(line)
    print_listings(result.listings(full=False))
    facts = ", ".join(filter(None, (*result.facts, result.scenario.variant)))
    click.echo()
    if scope := result.scenario.game.scope:
        say(scope)
    click.echo(f"{result.scenario.name}: {capitalised(facts)}.")


@click.command()
@options.scenario
@click.option(
    "--write",
    "path",
    type=options.PATH,
    metavar="FILE.toml",
    help="Save the playbook, to read, to edit, and to play with --crew.",
)
@_study(
    "Games for each figure. Default: 5,000",
    click.option("--crew", metavar="NAME", help="veteran (the default), or a playbook.toml."),
)
def learn(shared: _Shared, source: str, path: Path | None) -> None:
    """How is it won? The veteran crew works it out, and tells."""
    scenario = shared.load(source)

    from martians_sim.studies.learn import learn as study
    from martians_sim.studies.results.learn import check_playbook_path

    if path:
        check_playbook_path(path, shared.crew)
    result = shared.play(study, scenario)
    shared.show(result)
    if path:
        result.write(path)
        command = scenario_command("run", scenario, str(path))
        click.echo(f"Wrote {path}. Play it with:\n  {command}", err=True)


def _playtests(
    _: click.Context, __: click.Parameter, given: tuple[str, ...]
) -> tuple[int, int] | None:
    """The total wins and games of every --played."""
    wins = games = 0
    for text in given:
        if not (played := parse_playtests(text)) or played[0] > played[1]:
            raise click.BadParameter(f'"{text}" must be your wins, then your games, as in 3/8.')
        wins, games = wins + played[0], games + played[1]
    return (wins, games) if given else None


@click.command()
@options.scenario
@click.option(
    "--played",
    metavar="3/8",
    multiple=True,
    callback=_playtests,
    help="Your own wins and games, to see which crews play as your table does. Repeatable.",
)
@click.option(
    "--log",
    type=options.PATH,
    metavar="FILE",
    help="A sheet of your playtests, with the columns astronauts and result, and optionally "
    "difficulty, last sol, cause and group. Says where you stand among the crews.",
)
@_study("Games for each figure. Default: 4,000")
def rate(shared: _Shared, source: str, played: tuple[int, int] | None, log: Path | None) -> None:
    """Is it fair at every crew size, skill and difficulty?"""
    scenario = shared.load(source)

    from martians_sim.studies.rate import rate as study

    shared.show(shared.play(study, scenario, played=played, log=log))


@click.command()
@click.argument("variants", metavar="A B...", nargs=-1, required=True)
@options.precision("Add games or groups until each difference is known this closely, either way.")
@_study("Games for each variant. Default: 10,000")
def compare(shared: _Shared, variants: tuple[str, ...], precision: float | None) -> None:
    """Did my change matter? Plays variants on the same luck.

    A variant is a scenario, or changes to the first one. Join several changes with commas.
    --set and --difficulty apply to every variant.

    \b
      martians-sim compare old.toml new.toml
      martians-sim compare mission.toml start.food=3 start.food=4,sols=9
      martians-sim compare mission.toml difficulty=hard crew=novice
    """
    from martians_sim.cli.variants import read_variants
    from martians_sim.studies.compare import compare as study

    scenarios, crews = read_variants(variants, shared.difficulty, shared.settings, shared.crew)
    result = shared.play(study, *scenarios, crew=crews, precision=precision)
    replays = []
    if turned := next((each for each in result.variants if each.turned_game), None):
        game = turned.turned_game
        replays.append(f"Replay game {game} as A and as {turned.letter}:")
        for each in (result.variants[0], turned):
            played = (each.scenario, each.batch.crew, result.seed, game, each.batch.groups)
            replays.append(f"  {replay_command(*played)}")
    shared.show(result, *replays)


def _ranges(_: click.Context, __: click.Parameter, given: tuple[str, ...]) -> dict[str, str]:
    from martians_sim.files.overrides import split_setting

    ranges: dict[str, str] = {}
    for text in given:
        try:
            key, values = split_setting(text)
        except InputError:
            raise click.BadParameter(f'"{text}" needs a range, as in start.food=0..4.') from None
        if key in ranges:
            raise click.BadParameter(f"{key} is given twice.")
        ranges[key] = values
    return ranges


_vary = click.option(
    "--vary",
    metavar="KEY=LOW..HIGH",
    multiple=True,
    required=True,
    callback=_ranges,
    help="A key and its values: 0..4, 10%..50%, 0..10:2 with a step, or a,b,c. Repeatable.",
)


@click.command()
@options.scenario
@_vary
@_study("Games for each point. Default: 4,000")
def sweep(shared: _Shared, source: str, vary: dict[str, str]) -> None:
    """Give the win rate for each value of one key, or two."""
    scenario = shared.load(source)

    from martians_sim.studies.sweep import sweep as study

    shared.show(shared.play(study, scenario, vary))


@click.command()
@options.scenario
@_study("Games for each of the most promising changes. Default: 6,000")
def explain(shared: _Shared, source: str) -> None:
    """What moves the win rate, and when are games lost?"""
    scenario = shared.load(source)

    from martians_sim.studies.explain import explain as study

    shared.show(shared.play(study, scenario))


@click.command()
@options.scenario
@click.option(
    "--target",
    metavar="40%",
    help="The win rate to hit, or a range such as 35%..45%. Default: the scenario's target.",
)
@_vary
@click.option(
    "--write",
    "path",
    type=options.PATH,
    metavar="FILE",
    help="Save the tuned scenario, with your comments and layout. It may be the same file.",
)
@click.option(
    "--each-size", is_flag=True, help="Tune every crew size, and write each to its own table."
)
@options.quick
@_study("Games that confirm the result. Default: 20,000")
def tune(
    shared: _Shared,
    source: str,
    target: str | None,
    vary: dict[str, str],
    path: Path | None,
    each_size: bool,
    quick: bool,
) -> None:
    """Find the smallest change that hits a target.

    Exits with 1, and writes no scenario, if the target is out of reach.
    """
    scenario = shared.load(source)

    from martians_sim.scenario.rewriting import check_destination
    from martians_sim.studies import tune as tuning

    if path:
        check_destination(scenario, path)
    study: Callable[..., Tuning | Tunings] = tuning.tune_each_size if each_size else tuning.tune
    result = shared.play(study, scenario, vary, target, quick=quick)
    shared.show(result)
    if not result.reached:
        if path:
            click.echo(f"{path} was not written.", err=True)
        click.get_current_context().exit(options.MISSED_TARGET)
    if path:
        result.write(path)
        kept = {key: value for key, value in scenario.overrides.items() if key not in vary}
        written = replace(scenario, source=str(path), overrides=kept)
        command = scenario_command("run", written, result.conditions.crew)
        click.echo(f"Wrote {path}. Play it with:\n  {command}", err=True)
