"""The `martians-sim` command. Each command imports what it needs, so that `--help` is instant."""

import contextlib
import gc
import io
import logging
import os
import signal
import sys
import threading
from collections import Counter
from collections.abc import Iterator
from typing import Any

import click

from martians_sim.cancelling import cancelled_by
from martians_sim.cli import playing, refereeing, scenarios, studies, workbench
from martians_sim.cli.console import print_error
from martians_sim.cli.options import BAD_INPUT, INTERRUPTED
from martians_sim.cli.outputs import CTRL_C
from martians_sim.errors import CancelledError, InputError
from martians_sim.terminal import PipeSafeStream
from martians_sim.version import VERSION


class _Commands(click.Group):
    def list_commands(self, ctx: click.Context) -> list[str]:
        return list(self.commands)

    def resolve_command(
        self, ctx: click.Context, args: list[str]
    ) -> tuple[str | None, click.Command | None, list[str]]:
        name, command, rest = super().resolve_command(ctx, args)
        if command and not ctx.resilient_parsing:
            _mention_repeats(command, rest)
        return name, command, rest

    def invoke(self, ctx: click.Context) -> Any:
        for stream in (sys.stdout, sys.stderr):
            if isinstance(stream, io.TextIOWrapper):  # a console may lack a name's letters
                stream.reconfigure(errors="backslashreplace")
        ctx.with_resource(contextlib.redirect_stdout(PipeSafeStream(sys.stdout)))
        ctx.with_resource(contextlib.redirect_stderr(PipeSafeStream(sys.stderr)))
        try:
            with _cancelling_on_ctrl_c():
                return super().invoke(ctx)
        except InputError as error:
            print_error(error)
            ctx.exit(BAD_INPUT)
        except (KeyboardInterrupt, CancelledError):
            click.echo("Interrupted.", err=True)
            ctx.exit(INTERRUPTED)


@contextlib.contextmanager
def _cancelling_on_ctrl_c() -> Iterator[None]:
    """Make Ctrl-C also cancel the work, since Python drops an interrupt raised in a finaliser."""

    def interrupt(*_: object) -> None:
        CTRL_C.set()
        raise KeyboardInterrupt

    CTRL_C.clear()
    is_main = threading.current_thread() is threading.main_thread()
    with contextlib.ExitStack() as stack, cancelled_by(CTRL_C):
        if is_main and signal.getsignal(signal.SIGINT) is signal.default_int_handler:
            stack.callback(signal.signal, signal.SIGINT, signal.signal(signal.SIGINT, interrupt))
        yield


def _mention_repeats(command: click.Command, args: list[str]) -> None:
    """Print a notice for a repeated option, since click silently keeps only the last value."""
    given = Counter(word.partition("=")[0] for word in args)
    for option in command.params:
        if given[name := option.opts[0]] > 1 and name.startswith("--") and not option.multiple:
            click.echo(f"Notice: {name} is given {given[name]} times. The last counts.", err=True)


class _Notices(logging.Handler):
    """Prints each kind of notice once, however many reports or rounds a command has."""

    def __init__(self) -> None:
        super().__init__()
        self._given: set[str] = set()

    def emit(self, record: logging.LogRecord) -> None:
        kind = record.getMessage() if getattr(record, "each_time", False) else record.msg
        if kind not in self._given:
            self._given.add(kind)
            print(record.getMessage(), file=sys.stderr)


@click.group(cls=_Commands, context_settings={"help_option_names": ["-h", "--help"]})
@click.version_option(VERSION, prog_name="martians-sim")
def main() -> None:
    """Play a First Martians scenario thousands of times, and learn how hard it is.

    SCENARIO is a file, or one of the names that `list` shows. Start with `open`, which gives you
    all of this as a page in your browser, or else with:

    \b
      martians-sim new my-mission.toml
      martians-sim run my-mission.toml --report report.pdf

    For Terraforming Mars, Race for the Galaxy, Gaia Project: Frontiers or On Mars, give `new` a
    --game.
    """
    logging.getLogger("martians_sim").handlers = [_Notices()]


for _command in (
    workbench.open_,
    scenarios.new,
    scenarios.check,
    playing.run,
    playing.replay,
    playing.report,
    playing.play,
    studies.learn,
    studies.rate,
    studies.compare,
    studies.sweep,
    studies.explain,
    studies.tune,
    refereeing.score,
    scenarios.list_,
    scenarios.schema,
):
    main.add_command(_command)


def launch() -> None:
    """The entry point. After Ctrl-C it exits without waiting for threads that are still playing."""
    # Unused BLAS threads, and garbage collection during imports and at exit, would take a fifth
    # of a short command's time.
    os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")
    gc.set_threshold(200_000, 5)
    try:
        main(prog_name="martians-sim")
    except SystemExit as stop:
        gc.freeze()
        is_busy = sum(not thread.daemon for thread in threading.enumerate()) > 1
        if stop.code == INTERRUPTED and is_busy:
            sys.stdout.flush()
            sys.stderr.flush()
            os._exit(INTERRUPTED)
        raise
