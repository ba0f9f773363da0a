"""What commands print: results on stdout, progress and notices on stderr."""

import contextlib
import io
import json
import sys
from collections.abc import Callable, Iterable, Iterator, Sequence
from typing import Any

import click

from martians_sim.errors import InputError, ScenarioError
from martians_sim.terminal import say
from martians_sim.words import Listing, counted


def print_error(error: InputError) -> None:
    if isinstance(error, ScenarioError):
        is_record = all(problem.key.startswith("record") for problem in error.problems)
        problems = counted(len(error.problems), "problem")
        click.echo(f"Error: {problems} in the {'record' if is_record else error.kind}.", err=True)
        click.echo(error, err=True)
    else:
        click.echo(f"Error: {error}", err=True)


def print_json(data: Any) -> None:
    """Strict JSON in plain ASCII, which survives any console."""
    click.echo(json.dumps(data, indent=2, allow_nan=False))


def print_table(
    headings: Sequence[str], rows: Sequence[Sequence[str]], *, figures: int = 0
) -> None:
    """A table whose last `figures` columns are aligned right. No cell is read as markup."""
    from rich.console import Console
    from rich.table import Table
    from rich.text import Text

    table = Table(box=None, pad_edge=False, header_style="bold")
    for index, heading in enumerate(headings):
        is_figure = index >= len(headings) - figures
        table.add_column(
            Text(heading),
            justify="right" if is_figure else "left",
            overflow="fold",
            no_wrap=is_figure,
        )
    for row in rows:
        table.add_row(*map(Text, row))
    if sys.stdout.isatty():
        Console().print(table)
        return
    plain = io.StringIO()
    Console(file=plain, width=100, color_system=None, legacy_windows=False).print(table)
    click.echo("\n".join(line.rstrip() for line in plain.getvalue().splitlines()))


def print_listings(listings: Iterable[Listing]) -> None:
    for listing in listings:
        click.echo()
        print_table(listing.headings, listing.rows, figures=listing.figures)
        if listing.note:
            say(listing.note)


@contextlib.contextmanager
def progress_bar(label: str = "Playing") -> Iterator[Callable[[int, int], None] | None]:
    """A progress bar that shows only on a terminal, and is erased afterwards."""
    if not sys.stderr.isatty():
        yield None
        return
    from rich.console import Console
    from rich.progress import MofNCompleteColumn, Progress

    columns = (*Progress.get_default_columns(), MofNCompleteColumn())
    with Progress(*columns, console=Console(stderr=True), transient=True) as bar:
        task = bar.add_task(label, total=None)
        yield lambda done, total: bar.update(task, completed=done, total=total)
