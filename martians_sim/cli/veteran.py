"""`run`'s second verdict, which comes once the veteran crew has learned the mission."""

from __future__ import annotations

import contextlib
from collections.abc import Callable
from functools import partial
from typing import TYPE_CHECKING, Any

from martians_sim.cli.console import progress_bar
from martians_sim.cli.outputs import Outputs
from martians_sim.terminal import say

if TYPE_CHECKING:
    from martians_sim.batch.bench import Where
    from martians_sim.batch.run import Run


class _SupersededError(Exception):
    """The scenario was saved again, so nobody is waiting for this verdict."""


def deliver_with_veteran(
    outputs: Outputs, result: Run, is_stale: Callable[[], bool], where: Where, **more_keys: Any
) -> None:
    """Whatever stops the veteran, the first verdict is still delivered."""
    from martians_sim.batch.simulate import with_veteran

    try:
        with contextlib.suppress(_SupersededError), progress_bar("Veteran") as bar:

            def progress(played: int, expected: int) -> None:
                if is_stale():
                    raise _SupersededError
                if bar:
                    bar(played, expected)

            result = with_veteran(result, **where | {"progress": progress})
    finally:
        outputs.deliver(result, partial(_print, result), **more_keys)


def _print(result: Run) -> None:
    for number, line in enumerate(result.verdict.veteran):
        say(line if number else f"\n{line}", bold=not number)
