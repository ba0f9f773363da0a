"""`score`."""

from __future__ import annotations

from pathlib import Path
from typing import TYPE_CHECKING

import click

from martians_sim.cli import options
from martians_sim.cli.console import print_listings
from martians_sim.cli.outputs import Outputs
from martians_sim.terminal import say

if TYPE_CHECKING:
    from martians_sim.referee.scoring import Scoring


@click.command()
@click.argument("source", metavar="FILE")
@click.option(
    "--set", "settings", metavar="KEY=VALUE", multiple=True, help="Override a value. Repeatable."
)
@options.reports
@options.exports
@options.as_json
def score(
    source: str,
    settings: tuple[str, ...],
    reports: tuple[Path, ...],
    exports: tuple[Path, ...],
    as_json: bool,
) -> None:
    """Referee a recorded game or a finished position.

    For a file to fill in: martians-sim new FILE --game GAME --record
    """
    outputs = Outputs(reports, exports, as_json)

    from martians_sim.referee.scoring import refuse_without_record
    from martians_sim.referee.scoring import score as referee

    refuse_without_record(source)
    scenario = outputs.load(source, None, settings)
    scoring = referee(scenario)
    outputs.deliver(scoring, lambda: _print_sheet(scoring))


def _print_sheet(scoring: Scoring) -> None:
    if log := scoring.sheet.log:
        say("\n".join([*log, ""]))
    say(f"{scoring.scenario.name}: {scoring}", bold=True)
    for finding in scoring.sheet.findings:
        say(finding)
    print_listings(scoring.listings())
    click.echo()
    say(scoring.scenario.game.scope)
