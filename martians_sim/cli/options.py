"""The options that commands share."""

from __future__ import annotations

from collections.abc import Callable
from pathlib import Path
from typing import TYPE_CHECKING, Any, TypeVar

import click

from martians_sim.files.numerals import parse_count, parse_fraction
from martians_sim.games import DEFAULT_GAME, GAME_NAMES

if TYPE_CHECKING:
    from martians_sim.scenario.loading import Scenario

F = TypeVar("F", bound=Callable[..., Any])
MISSED_TARGET, BAD_INPUT, INTERRUPTED = 1, 2, 130
PATH = click.Path(path_type=Path, readable=False)


def count(value: object) -> int:
    if (number := parse_count(str(value))) is None:
        raise click.BadParameter(f'"{value}" is not a whole number.')
    return number


def _share(value: object) -> float:
    share = parse_fraction(str(value))
    if share is None or share > 1:
        raise click.BadParameter(f'"{value}" is not a share such as 0.5% or 0.005.')
    return share


scenario = click.argument("source", metavar="SCENARIO")
difficulty = click.option(
    "--difficulty", metavar="NAME", help="One of the scenario's difficulties."
)
settings = click.option(
    "--set",
    "settings",
    metavar="KEY=VALUE",
    multiple=True,
    help="Override a key, such as start.food=3. Repeatable.",
)
crew = click.option(
    "--crew",
    metavar="NAME",
    help="idle, random, novice, standard (the default), veteran, expert, a playbook.toml, or "
    "file.py:name. In the other games: all (the default), one strategy, or A,B for A against B.",
)
groups = click.option(
    "--groups",
    type=count,
    metavar="N",
    help="How many groups of the crew play. Each has rehearsed by itself. Default: 16, or 4 of "
    "veteran or expert.",
)
quick = click.option(
    "--quick", is_flag=True, help="Leave out the veteran crew, which must first learn the mission."
)
seed = click.option("--seed", type=count, metavar="S", help="The same seed gives the same games.")
jobs = click.option("--jobs", type=count, metavar="J", help="Cores to use. Default: all.")
metric = click.option(
    "--metric",
    metavar="COLUMN",
    help="Study a column of the games table, such as fights or outcome=dead, not the win rate.",
)
scheduler = click.option(
    "--scheduler", metavar="ADDRESS", help="Play on a Dask cluster, such as tcp://host:8786."
)
out = click.option("--out", type=PATH, metavar="DIR", help="Save the work in a new folder.")
resume = click.option("--resume", is_flag=True, help="Go on with the unfinished work in --out.")
reports = click.option(
    "--report",
    "reports",
    type=PATH,
    metavar="FILE",
    multiple=True,
    help="Write a .pdf or .html report, or a .png or .svg summary. Repeatable.",
)
exports = click.option(
    "--export",
    "exports",
    type=PATH,
    metavar="FILE",
    multiple=True,
    help="Write the table to a .csv or .xlsx. Repeatable.",
)
as_json = click.option("--json", "as_json", is_flag=True, help="Print the result as JSON.")
game = click.option("--game", type=click.Choice(GAME_NAMES), default=DEFAULT_GAME, help="The game.")


def games(help_text: str) -> Callable[[F], F]:
    return click.option("--games", type=count, metavar="N", help=help_text)


def precision(help_text: str) -> Callable[[F], F]:
    return click.option("--precision", type=_share, metavar="0.5%", help=help_text)


def load(source: str, difficulty: str | None, settings: tuple[str, ...]) -> Scenario:
    """The scenario that the options describe. Its notices go to stderr."""
    from martians_sim.files.overrides import parse_setting
    from martians_sim.scenario.loading import load_scenario

    overrides = dict(map(parse_setting, settings))
    loaded = load_scenario(source, difficulty=difficulty, overrides=overrides)
    for notice in loaded.family.notices:
        click.echo(f"Notice: {notice}", err=True)
    return loaded


def print_warnings(*scenarios: Scenario) -> None:
    for warning in dict.fromkeys(each for scenario in scenarios for each in scenario.warnings()):
        click.echo(f"Warning: {warning}", err=True)
