"""Playing the verdict's games in a background thread, which starts again at every edit.

Results are stored and looked up by a checksum of the rules that they were played with. So one
version's figure is never shown for another, and an undo needs no new games.
"""

import contextlib
import contextvars
import logging
import threading
import time
from collections.abc import Callable, Sequence
from concurrent.futures import Future, ThreadPoolExecutor
from dataclasses import dataclass
from functools import cache, partial
from typing import Any

from martians_sim.batch.plan import MAX_GROUPS
from martians_sim.cancelling import POLL, cancelled_by, check, result_of
from martians_sim.errors import CancelledError, InputError
from martians_sim.estimates import Estimate
from martians_sim.games.protocol import GameFormat, Simulator
from martians_sim.scenario.drafts import View
from martians_sim.scenario.loading import Scenario
from martians_sim.studies.following import Change, PartialBatch, follow
from martians_sim.studies.metric import NO_CHANGE
from martians_sim.workbench.history import Checked, History, Version

SEED = 1
"""One seed for all versions, so that differences are paired (common random numbers)."""
_RECENT = 10
_FIRST_GROUPS = 2
"""How many groups rehearse for a file's first provisional estimate."""
NARROWEST = 0.0025
"""The margin of error at which narrowing stops. Less would take minutes, and no player notices."""


@dataclass
class Figures:
    """The results so far for one set of rules."""

    batch: PartialBatch | None = None
    """The default crew's games. Every part of the page shows this one estimate."""
    veteran_batch: PartialBatch | None = None
    failure: str = ""

    @property
    def settled(self) -> PartialBatch | None:
        """The batch, once it is no longer provisional and so matches the `run` command's."""
        return self.batch if self.batch and not self.batch.is_provisional else None

    @property
    def veteran(self) -> Estimate | None:
        return self.veteran_batch.level if self.veteran_batch else None

    def change_from(self, earlier: "Figures") -> Change | None:
        if not (self.batch and earlier.batch):
            return None
        if earlier is self:
            return Change(self.batch.metric, NO_CHANGE)
        return self.batch.against(earlier.batch)

    @property
    def state(self) -> object:
        """A value that changes whenever there is more to show."""
        return self.batch, self.veteran_batch, self.failure


@dataclass(frozen=True)
class _CancelWhen:
    """A cancel token that is set while a condition is true."""

    is_set: Callable[[], bool]


def batch_options(batch: PartialBatch | None) -> tuple[object, ...]:
    """The command-line options that play the same games."""
    more = (
        ("--groups", batch.groups, "--games", batch.tallies.games) if batch and batch.groups else ()
    )
    return "--seed", SEED, *more


@cache
def warmed_up(game: GameFormat[Any]) -> Future[None]:
    """Compile the game once, in a thread of its own so that edits do not cancel it."""
    assert isinstance(game, Simulator)
    return ThreadPoolExecutor(1).submit(game.warm_up)


class BatchRunner:
    """Plays each version's games, and calls `notify` from its thread when there is more to show.

    It narrows the interval with more games only while `may_narrow()`, since that takes every core.
    """

    def __init__(self, notify: Callable[[], None], may_narrow: Callable[[], bool]) -> None:
        self.figures: dict[str, Figures] = {}
        self.is_compiling = False
        self._notify, self._may_narrow = notify, may_narrow
        self._stop = threading.Event()
        self._thread: threading.Thread | None = None
        self._rehearsed: dict[GameFormat[Any], tuple[Scenario, int | None]] = {}
        """By game: the last version rehearsed, and by how many groups (None for the default)."""

    def stop(self) -> None:
        self._stop.set()

    @property
    def is_stopped(self) -> bool:
        return self._stop.is_set()

    def start(self, view: View, history: History, *, all_versions: bool = False) -> None:
        """Play the current and pinned versions, the veteran crew and recent versions, then narrow.

        With `all_versions`, every version is played, and before the veteran crew.
        """
        self.stop()
        self._stop = threading.Event()
        in_use = {each.rules for v in history.versions for each in list(v.checks.values())}
        self.figures = {rules: self.figures[rules] for rules in in_use & set(self.figures)}
        current, pinned, newest = history.current, history.pinned, history.versions[::-1]
        veteran = partial(self._play, current.checked(view), self._veteran)
        past = partial(self._play_history, view, newest if all_versions else newest[:_RECENT])
        jobs = [partial(self._play_current, view, current, pinned)]
        jobs += [past, veteran] if all_versions else [veteran, past]
        jobs.append(partial(self._narrow, view, current, pinned))
        arguments = (self._run_jobs, self._thread, self._stop, jobs)
        self._thread = threading.Thread(target=contextvars.copy_context().run, args=arguments)
        self._thread.start()

    def _run_jobs(
        self,
        earlier: threading.Thread | None,
        stop: threading.Event,
        jobs: Sequence[Callable[[], None]],
    ) -> None:
        if earlier:  # let it end its worker processes first
            earlier.join()
        with contextlib.suppress(CancelledError), cancelled_by(stop):
            for job in jobs:
                job()

    def _play_current(self, view: View, current: Version, pinned: Version) -> None:
        now = current.checked(view)
        self._play(now, self._play_provisional)
        self._play(now, self._settle)
        if now.scenario and self.figures.get(now.rules, Figures()).settled:
            self._rehearsed[now.scenario.game] = now.scenario, None
        self._play(pinned.checked(view), self._settle)

    def _play_history(self, view: View, versions: Sequence[Version]) -> None:
        for version in versions:
            check()
            for each, own_view in version.compared(view):
                self._play(each.checked(own_view), self._settle)
            self._notify()

    def _narrow(self, view: View, current: Version, pinned: Version) -> None:
        """Keep doubling the groups and games, for the pinned version too so that they pair up."""
        now, pin = current.checked(view), pinned.checked(view)
        while (batch := self.figures.get(now.rules, Figures()).settled) and _can_narrow(batch):
            while not self._may_narrow():
                check()
                time.sleep(10 * POLL)
            found: list[tuple[Figures, PartialBatch]] = []
            with contextlib.suppress(CancelledError):
                with cancelled_by(_CancelWhen(lambda: not self._may_narrow())):
                    for each in {now.rules: now, pin.rules: pin}.values():
                        self._play(each, partial(_doubled, batch, found))
                for figures, narrower in found:
                    figures.batch = narrower
                self._play(now, self._veteran)
            if self.figures[now.rules].failure:
                return
            check()

    def _play(self, checked: Checked, step: Callable[[Scenario, Figures], None]) -> None:
        check()
        scenario = checked.scenario
        if scenario is None or scenario.has_record:
            return
        figures = self.figures.setdefault(checked.rules, Figures())
        if figures.failure:
            return
        try:
            self._wait_for(scenario.simulator)
            step(scenario, figures)
        except InputError as error:  # such as cards that draw each other without end
            figures.failure = error.message
        except CancelledError:
            raise
        except Exception as error:
            logging.getLogger(__name__).exception("The games could not be played.")
            figures.failure = f"A fault in martians-sim stopped the games: {error!r}"
        self._notify()

    def _wait_for(self, game: Simulator[Any]) -> None:
        if not (ready := warmed_up(game)).done():
            self.is_compiling = game.must_compile()
            self._notify()
        try:
            result_of(ready)
        finally:
            self.is_compiling &= not ready.done()

    def _play_provisional(self, scenario: Scenario, figures: Figures) -> None:
        """Estimate quickly with the last playbooks rehearsed, since rehearsing takes seconds."""
        if figures.settled or not scenario.simulator.learners:
            return
        learned_on, groups = self._rehearsed.get(scenario.game, (scenario, _FIRST_GROUPS))

        def show(batch: PartialBatch) -> None:
            self._rehearsed[scenario.game] = learned_on, groups
            self._show(figures, batch)

        follow(scenario, SEED, groups=groups, learned_on=learned_on, show=show)

    def _settle(self, scenario: Scenario, figures: Figures) -> None:
        if not figures.settled:
            figures.batch = follow(scenario, SEED, show=partial(self._show, figures))

    def _show(self, figures: Figures, batch: PartialBatch) -> None:
        if not figures.batch or figures.batch.tallies.games < batch.tallies.games:
            figures.batch = batch
            self._notify()

    def _veteran(self, scenario: Scenario, figures: Figures) -> None:
        """Play the veteran crew for as many games as the verdict has, as `run` does."""
        if (batch := figures.settled) and (learners := scenario.simulator.learners):
            games = batch.tallies.games
            if not figures.veteran_batch or figures.veteran_batch.tallies.games < games:
                figures.veteran_batch = follow(scenario, SEED, crew=learners[0], games=games)


def _can_narrow(batch: PartialBatch) -> bool:
    return 0 < 2 * len(batch.tallies.groups) <= MAX_GROUPS and batch.level.margin > NARROWEST


def _doubled(
    model: PartialBatch,
    found: list[tuple[Figures, PartialBatch]],
    scenario: Scenario,
    figures: Figures,
) -> None:
    games, groups = 2 * model.tallies.games, 2 * len(model.tallies.groups)
    if (own := figures.settled) and 0 < len(own.tallies.groups) < groups:
        found.append((figures, follow(scenario, SEED, games=games, groups=groups)))
