"""The `martians-sim` command. Each command imports what it needs, so that `--help` is instant."""

import io
import logging
import sys
from typing import Any

import click

from martians_sim.cli import playing, scenarios
from martians_sim.errors import InputError, ScenarioError
from martians_sim.version import VERSION
from martians_sim.words import counted

BAD_INPUT, INTERRUPTED = 2, 130


class _Bench(click.Group):
    def list_commands(self, ctx: click.Context) -> list[str]:
        return list(self.commands)

    def invoke(self, ctx: click.Context) -> Any:
        try:
            return super().invoke(ctx)
        except ScenarioError as error:
            click.echo(
                f"Error: {counted(len(error.problems), 'problem')} in the scenario.", err=True
            )
            click.echo(error, err=True)
            ctx.exit(BAD_INPUT)
        except InputError as error:
            click.echo(f"Error: {error}", err=True)
            ctx.exit(BAD_INPUT)
        except KeyboardInterrupt:
            click.echo("Interrupted.", err=True)
            ctx.exit(INTERRUPTED)


class _Notices(logging.Handler):
    def emit(self, record: logging.LogRecord) -> None:
        print(record.getMessage(), file=sys.stderr)


@click.group(cls=_Bench, context_settings={"help_option_names": ["-h", "--help"]})
@click.version_option(VERSION, prog_name="martians-sim")
def main() -> None:
    """Play a First Martians scenario thousands of times, and learn how hard it is.

    SCENARIO is a file, or one of the names that `list` shows. Start with:

    \b
      martians-sim new my-mission.toml
      martians-sim run my-mission.toml --report report.pdf
    """
    logging.getLogger("martians_sim").handlers = [_Notices()]
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):  # a console may lack a name's letters
            stream.reconfigure(errors="backslashreplace")


for _command in (
    scenarios.new,
    scenarios.check,
    playing.run,
    playing.replay,
    playing.report,
    scenarios.list_,
    scenarios.schema,
):
    main.add_command(_command)
