"""Sentences for a terminal."""

import shutil
import sys
import textwrap

import click


def say(text: object, *, bold: bool = False) -> None:
    """Print lines that break between words. In a pipe or a file they stay whole."""
    for line in str(text).split("\n"):
        if sys.stdout.isatty():
            indent = " " * (len(line) - len(line.lstrip()) + 2)
            width = max(40, shutil.get_terminal_size().columns)
            line = textwrap.fill(line, width, subsequent_indent=indent, break_on_hyphens=False)
        click.echo(click.style(line, bold=True) if bold else line)
