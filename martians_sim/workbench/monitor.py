"""Keeping the verdict up with the edits, in a thread that drops its work at every change.

Figures are kept under the rules that they were played with, and the page looks them up by the
current rules. So a figure cannot pass for another version's, and an undo needs no game.
"""

import contextlib
import contextvars
import logging
import threading
from collections.abc import Callable, Sequence
from concurrent.futures import Future, ThreadPoolExecutor
from dataclasses import dataclass, field
from functools import cache, partial
from typing import Any

from martians_sim.batch.tasks import Entrant
from martians_sim.cancelling import cancelled_by, check, result_of
from martians_sim.errors import CancelledError, InputError
from martians_sim.estimates import Estimate
from martians_sim.games.protocol import GameFormat, Simulator
from martians_sim.scenario.drafts import View
from martians_sim.scenario.loading import Scenario
from martians_sim.studies.following import Change, Look, follow, is_swayed
from martians_sim.studies.metric import NO_CHANGE
from martians_sim.workbench.history import Checked, History, Version

SEED = 1
"""One seed for all versions, so that they meet the same luck."""
_RECENT = 10


@dataclass
class Figures:
    """All that is known of one set of rules."""

    looks: dict[Any, Look] = field(default_factory=dict)
    """By the crew that played, which may have rehearsed another version."""
    crew: Any = None
    """The one that `run` would seat, once it has rehearsed."""
    veteran: Estimate | None = None
    failure: str = ""

    @property
    def settled(self) -> Look | None:
        """The batch that `run` gives."""
        return self.whole(self.crew)

    @property
    def best(self) -> Look | None:
        looks = list(self.looks.values())
        return self.settled or max(looks, key=lambda look: look.tallies.games, default=None)

    def whole(self, crew: Any) -> Look | None:
        look = self.looks.get(crew)
        return look if look and look.is_whole else None

    def change_from(self, earlier: "Figures") -> Change | None:
        """As far as it is known. It is levelled once the playbooks have been swapped."""
        before, after = earlier.settled, self.best
        if not (before and after):
            return None
        if earlier is self:
            return Change(after.metric, NO_CHANGE)
        swapped = (earlier.whole(after.crew), self.whole(before.crew)) if after.is_whole else ()
        return Change.between(before, after, *swapped)

    @property
    def news(self) -> object:
        """Differs whenever there is more to show."""
        return tuple(self.looks.values()), self.crew, self.veteran, self.failure


@cache
def warmed_up(game: GameFormat[Any]) -> Future[None]:
    """Compiling goes on through any number of edits, so it has a thread that none can cancel."""
    assert isinstance(game, Simulator)
    return ThreadPoolExecutor(1).submit(game.warm_up)


class Monitor:
    """`notify` is called from the thread, whenever there is more to show."""

    def __init__(self, notify: Callable[[], None]) -> None:
        self.figures: dict[str, Figures] = {}
        self.is_compiling = False
        self._notify = notify
        self._stop = threading.Event()
        self._thread: threading.Thread | None = None
        self._last_crew: dict[str, Any] = {}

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
        for step in (self._first_look, self._rehearse, self._settle):
            self._play(now, step)
        self._compare(now, pinned.checked(view))

    def _play_history(self, view: View, versions: Sequence[Version]) -> None:
        for version in versions:
            check()
            self._play(checked := version.checked(view), self._settle)
            if version.parent:
                self._compare(checked, version.parent.checked(view))
            self._notify()

    def _compare(self, later: Checked, earlier: Checked) -> None:
        self._play(earlier, self._settle)
        before, after = (self.figures.get(each.rules, Figures()) for each in (earlier, later))
        games = {each.scenario and each.scenario.game for each in (later, earlier)}
        if not (before.settled and after.settled and len(games) == 1):
            return
        self._play(later, partial(self._look, crew=before.crew))
        if (kept := after.whole(before.crew)) and is_swayed(before.settled, after.settled, kept):
            self._play(earlier, partial(self._look, crew=after.crew))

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
        """A rehearsal takes a second or more. Until then, the crew plays as it last did."""
        if figures.crew is None and (crew := self._last_crew.get(scenario.game.name)):
            self._look(scenario, figures, crew)

    def _rehearse(self, scenario: Scenario, figures: Figures) -> None:
        figures.crew = figures.crew or Entrant(scenario, None).crew
        self._last_crew[scenario.game.name] = figures.crew

    def _settle(self, scenario: Scenario, figures: Figures) -> None:
        figures.crew = figures.crew or Entrant(scenario, None).crew
        self._look(scenario, figures, figures.crew)

    def _look(self, scenario: Scenario, figures: Figures, crew: Any) -> None:
        def show(look: Look) -> None:
            known = figures.looks.get(crew)
            if not known or known.tallies.games < look.tallies.games:
                figures.looks[crew] = look
                self._notify()

        if not figures.whole(crew):
            follow(scenario, SEED, crew, show)

    def _veteran(self, scenario: Scenario, figures: Figures) -> None:
        if figures.veteran is None and (learners := scenario.simulator.learners):
            figures.veteran = follow(scenario, SEED, learners[0]).tallies.win_rate
