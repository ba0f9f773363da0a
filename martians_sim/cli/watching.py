"""`run --watch`: play again on each save, and say what the save changed."""

import contextlib
from collections.abc import Callable, Iterable
from dataclasses import dataclass
from pathlib import Path

import click
import watchfiles

from martians_sim.batch.run import Run
from martians_sim.cancelling import cancelled_by, check
from martians_sim.cli.console import print_error
from martians_sim.errors import CancelledError, InputError, ScenarioError
from martians_sim.files.paths import SHEET_SUFFIXES, Stamps, stamps_of
from martians_sim.scenario.loading import Scenario
from martians_sim.studies.following import Change, change_between

_SETTLE_MS, _RECHECK_MS = 100, 1000


def watch(
    source: str,
    load: Callable[[], Scenario],
    play: Callable[[Scenario], Run],
    show: Callable[[Run, Change | None], None],
) -> None:
    """Go on until interrupted. `play` must keep to one seed, so that runs can be paired."""
    files = [path for path in (Path(source), Path(f"{source}.toml")) if path.is_file()]
    last: Run | None = None
    while True:
        # Take the stamps before reading, so that a save during the run is not missed.
        stamps = stamps_of(files)
        try:
            scenario = load()
            files = scenario.family.files
            stamps = {file: stamps.get(file, now) for file, now in stamps_of(files).items()}
            mending = False
            with contextlib.suppress(CancelledError), cancelled_by(_NextSave(stamps)):
                run, change = play(scenario), None
                if last and last.scenario.game is scenario.game:
                    change = change_between(last, run)
                show(last := run, change)
            check()
        except InputError as error:
            if not files or (last is None and not isinstance(error, ScenarioError)):
                raise  # no save could put this right
            print_error(error)
            stamps, mending = stamps_of(_suspects(files, error)) | stamps, True
        click.echo(f"\nWatching {source} for the next save. Ctrl-C stops.", err=True)
        _wait(stamps, mending)
        click.echo(err=True)


@dataclass(frozen=True)
class _NextSave:
    """A cancellation token that is set once any of the files has been saved again."""

    stamps: Stamps

    def is_set(self) -> bool:
        return stamps_of(self.stamps) != self.stamps


def _suspects(files: Iterable[Path], error: InputError) -> list[Path]:
    """The files whose change might fix the error: those read or named, and their siblings."""
    problems = error.problems if isinstance(error, ScenarioError) else ()
    named = [Path(problem.place.source) for problem in problems]
    suspects = [*files, *(path for path in named if path.is_file())]
    return [*suspects, *_neighbours(suspects)]


def _neighbours(files: Iterable[Path]) -> set[Path]:
    beside = (other for folder in {file.parent for file in files} for other in folder.glob("*"))
    return {other for other in beside if other.suffix.lower() in (".toml", *SHEET_SUFFIXES)}


def _wait(stamps: Stamps, mending: bool) -> None:
    """Wait until a file changes or, if `mending` an error, until a file appears beside one.

    It watches folders, since many editors save by putting a new file in the old one's place.
    """
    folders = {folder for file in stamps if (folder := file.resolve().parent).is_dir()}
    for _ in watchfiles.watch(
        *folders or {Path()},
        watch_filter=None,
        recursive=False,
        step=_SETTLE_MS,
        rust_timeout=_RECHECK_MS,
        yield_on_timeout=True,
    ):
        check()
        if stamps_of([*stamps, *(_neighbours(stamps) if mending else ())]) != stamps:
            return
