"""Where a command's result goes: the terminal, then reports and exports."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import partial
from pathlib import Path
from threading import Event
from typing import TYPE_CHECKING, Any, TypeVar

import click

from martians_sim.cli import options
from martians_sim.cli.console import print_json, progress_bar
from martians_sim.errors import CancelledError, Interrupted
from martians_sim.files.output import EXPORT_SUFFIXES, check_output, check_report_path

if TYPE_CHECKING:
    from martians_sim.batch.result import Result
    from martians_sim.scenario.loading import Scenario


R = TypeVar("R")
CTRL_C = Event()


@dataclass(frozen=True)
class Outputs:
    """A command's outputs. Paths are checked on creation, before any game is played."""

    reports: Sequence[Path]
    exports: Sequence[Path]
    as_json: bool = False
    out: Path | None = None

    def __post_init__(self) -> None:
        for path in self.reports:
            check_report_path(path)
        for path in self.exports:
            check_output(path, EXPORT_SUFFIXES)

    def load(self, source: str, difficulty: str | None, settings: tuple[str, ...]) -> Scenario:
        scenario = options.load(source, difficulty, settings)
        options.print_warnings(scenario)
        return scenario

    def follow(self, job: Callable[..., R], in_words: Callable[[Any], None], label: str) -> R:
        """Run a job under a progress bar. After Ctrl-C, print what it had found."""
        try:
            with progress_bar(label) as progress:
                return job(progress=progress)
        except (Interrupted, CancelledError) as stop:
            if stop.so_far and (isinstance(stop, Interrupted) or CTRL_C.is_set()):
                self.print(stop.so_far, partial(in_words, stop.so_far))
            raise

    def print(self, result: Result, in_words: Callable[[], None], **more_keys: Any) -> None:
        if self.as_json:
            print_json(result.to_json() | more_keys)
        else:
            in_words()

    def write(self, result: Result) -> None:
        for write, paths in ((result.report, self.reports), (result.export, self.exports)):
            for path in paths:
                write(path)
                click.echo(f"Wrote {path}", err=True)

    def deliver(self, result: Result, in_words: Callable[[], None], **more_keys: Any) -> None:
        self.print(result, in_words, **more_keys)
        if self.out:
            click.echo(f"Saved in {self.out}", err=True)
        self.write(result)
