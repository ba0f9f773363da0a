"""Printing to a terminal, or to a pipe that may close early."""

import contextlib
import errno
import os
import shutil
import sys
import textwrap
from collections.abc import Iterator
from typing import Any, TextIO

import click


def say(text: object, *, bold: bool = False) -> None:
    """Print text, wrapped to the terminal's width. In a pipe or a file it is not wrapped."""
    if not sys.stdout.isatty():
        click.echo(str(text))
        return
    from rich.console import Console

    # Only rich knows how to embolden text on the classic Windows console.
    console, width = Console(), max(40, shutil.get_terminal_size().columns)
    for line in str(text).split("\n"):
        indent = " " * (len(line) - len(line.lstrip()) + 2)
        line = textwrap.fill(line, width, subsequent_indent=indent, break_on_hyphens=False)
        console.out(line, style="bold" if bold else None, highlight=False)


class PipeSafeStream:
    """A stream that discards text once `| head` has closed its pipe, so that the work goes on."""

    def __init__(self, stream: TextIO) -> None:
        self._stream = stream

    def __getattr__(self, name: str) -> Any:
        return getattr(self._stream, name)

    def write(self, text: str) -> int:
        with self._ignoring_closed_pipe():
            self._stream.write(text)
        return len(text)

    def flush(self) -> None:
        with self._ignoring_closed_pipe():
            self._stream.flush()

    @contextlib.contextmanager
    def _ignoring_closed_pipe(self) -> Iterator[None]:
        try:
            yield
        except OSError as error:
            # Windows reports a closed pipe as an invalid argument.
            if not isinstance(error, BrokenPipeError) and error.errno != errno.EINVAL:
                raise
            with contextlib.suppress(OSError):  # or Python's last flush fails on what is left
                os.dup2(os.open(os.devnull, os.O_WRONLY), self._stream.fileno())
