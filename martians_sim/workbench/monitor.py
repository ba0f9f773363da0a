"""Keeping the verdict up with the edits, in a thread that drops its work at every change.

Figures are kept under the rules that they were played with, and the page looks them up by the
current rules. So a figure cannot pass for another version's, and an undo needs no game.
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
from martians_sim.studies.following import Change, Look, follow
from martians_sim.studies.metric import NO_CHANGE
from martians_sim.workbench.history import Checked, History, Version

SEED = 1
"""One seed for all versions, so that they meet the same luck."""
_RECENT = 10
_FIRST_GROUPS = 2
"""That rehearse for a file's very first look."""
NARROWEST = 0.0025
"""The margin at which narrowing ends. No table could feel less, and it takes minutes."""


@dataclass
class Figures:
    """All that is known of one set of rules."""

    look: Look | None = None
    """The one figure that every part of the page shows."""
    veteran_look: Look | None = None
    failure: str = ""

    @property
    def settled(self) -> Look | None:
        """A batch that `run` gives."""
        return self.look if self.look and not self.look.is_provisional else None

    @property
    def veteran(self) -> Estimate | None:
        return self.veteran_look.level if self.veteran_look else None

    def change_from(self, earlier: "Figures") -> Change | None:
        if not (self.look and earlier.look):
            return None
        if earlier is self:
            return Change(self.look.metric, NO_CHANGE)
        return self.look.against(earlier.look)

    @property
    def news(self) -> object:
        """Differs whenever there is more to show."""
        return self.look, self.veteran_look, self.failure


@dataclass(frozen=True)
class _Whenever:
    """A cancel token that is set while something holds."""

    is_set: Callable[[], bool]


def batch_options(look: Look | None) -> tuple[object, ...]:
    """Those with which a command plays the same games."""
    more = ("--groups", look.groups, "--games", look.tallies.games) if look and look.groups else ()
    return "--seed", SEED, *more


@cache
def warmed_up(game: GameFormat[Any]) -> Future[None]:
    """Compiling goes on through any number of edits, so it has a thread that none can cancel."""
    assert isinstance(game, Simulator)
    return ThreadPoolExecutor(1).submit(game.warm_up)


class Monitor:
    """`notify` is called from the thread, whenever there is more to show.

    Figures are narrowed only while `may_narrow`, since that takes every core.
    """

    def __init__(self, notify: Callable[[], None], may_narrow: Callable[[], bool]) -> None:
        self.figures: dict[str, Figures] = {}
        self.is_compiling = False
        self._notify, self._may_narrow = notify, may_narrow
        self._stop = threading.Event()
        self._thread: threading.Thread | None = None
        self._rehearsed: dict[str, tuple[Scenario, int | None]] = {}
        """By game, the last version that groups have rehearsed, and how many unless all."""

    def stop(self) -> None:
        self._stop.set()

    def start(self, view: View, history: History, *, all_of_it: bool = False) -> None:
        """The history's figures come last, and only the latest, unless `all_of_it` is in view."""
        self.stop()
        self._stop = threading.Event()
        in_use = {each.rules for v in history.versions for each in list(v.checks.values())}
        self.figures = {rules: self.figures[rules] for rules in in_use & set(self.figures)}
        current, pinned, newest = history.current, history.pinned, history.versions[::-1]
        veteran = partial(self._play, current.checked(view), self._veteran)
        past = partial(self._play_history, view, newest if all_of_it else newest[:_RECENT])
        chores = [partial(self._play_current, view, current, pinned)]
        chores += [past, veteran] if all_of_it else [veteran, past]
        chores.append(partial(self._narrow, view, current, pinned))
        arguments = (self._after, self._thread, self._stop, chores)
        self._thread = threading.Thread(target=contextvars.copy_context().run, args=arguments)
        self._thread.start()

    def _after(
        self,
        earlier: threading.Thread | None,
        stop: threading.Event,
        chores: Sequence[Callable[[], None]],
    ) -> None:
        if earlier:  # it ends the worker processes that it used
            earlier.join()
        with contextlib.suppress(CancelledError), cancelled_by(stop):
            for chore in chores:
                chore()

    def _play_current(self, view: View, current: Version, pinned: Version) -> None:
        now = current.checked(view)
        self._play(now, self._first_look)
        self._play(now, self._settle)
        if now.scenario and self.figures.get(now.rules, Figures()).settled:
            self._rehearsed[now.scenario.game.name] = now.scenario, None
        self._play(pinned.checked(view), self._settle)

    def _play_history(self, view: View, versions: Sequence[Version]) -> None:
        for version in versions:
            check()
            self._play(version.checked(view), self._settle)
            self._notify()

    def _narrow(self, view: View, current: Version, pinned: Version) -> None:
        """Twice the groups and games, again and again. The pin keeps step, to stay paired."""
        now, pin = current.checked(view), pinned.checked(view)
        while (look := self.figures.get(now.rules, Figures()).settled) and _can_narrow(look):
            while not self._may_narrow():
                check()
                time.sleep(10 * POLL)
            found: list[tuple[Figures, Look]] = []
            with contextlib.suppress(CancelledError):
                with cancelled_by(_Whenever(lambda: not self._may_narrow())):
                    for each in {now.rules: now, pin.rules: pin}.values():
                        self._play(each, partial(_doubled, look, found))
                for figures, narrower in found:
                    figures.look = narrower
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
            figures.failure = str(error)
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

    def _first_look(self, scenario: Scenario, figures: Figures) -> None:
        """Rehearsals take some seconds. Until then, the groups play as they last did."""
        if figures.settled or not scenario.simulator.learners:
            return
        learned_on, groups = self._rehearsed.get(scenario.game.name, (scenario, _FIRST_GROUPS))

        def show(look: Look) -> None:
            self._rehearsed[scenario.game.name] = learned_on, groups
            self._show(figures, look)

        follow(scenario, SEED, groups=groups, learned_on=learned_on, show=show)

    def _settle(self, scenario: Scenario, figures: Figures) -> None:
        if not figures.settled:
            figures.look = follow(scenario, SEED, show=partial(self._show, figures))

    def _show(self, figures: Figures, look: Look) -> None:
        if not figures.look or figures.look.tallies.games < look.tallies.games:
            figures.look = look
            self._notify()

    def _veteran(self, scenario: Scenario, figures: Figures) -> None:
        """On as many games as the verdict, as in `run`."""
        if (look := figures.settled) and (learners := scenario.simulator.learners):
            games = look.tallies.games
            if not figures.veteran_look or figures.veteran_look.tallies.games < games:
                figures.veteran_look = follow(scenario, SEED, crew=learners[0], games=games)


def _can_narrow(look: Look) -> bool:
    return 0 < 2 * len(look.tallies.groups) <= MAX_GROUPS and look.level.margin > NARROWEST


def _doubled(
    model: Look, found: list[tuple[Figures, Look]], scenario: Scenario, figures: Figures
) -> None:
    games, groups = 2 * model.tallies.games, 2 * len(model.tallies.groups)
    if (own := figures.settled) and 0 < len(own.tallies.groups) < groups:
        found.append((figures, follow(scenario, SEED, games=games, groups=groups)))
