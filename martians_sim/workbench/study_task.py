"""The studies that the page asks for. The open scenario holds them, so they outlast a reload."""

import asyncio
import threading
from collections.abc import Callable
from dataclasses import dataclass, field

from martians_sim.errors import CancelledError, InputError
from martians_sim.studies.results.study import Study
from martians_sim.workbench.history import Checked


@dataclass
class TypedRange:
    key: str | None = None
    ends: list[str] = field(default_factory=lambda: ["", ""])


@dataclass
class Asking:
    """What has been chosen and typed on the Ask screen."""

    question: str = "explain"
    ranges: list[TypedRange] = field(default_factory=list)
    target: str | None = None
    """None until one is typed. The box then follows the scenario's."""


class StudyTask:
    def __init__(
        self,
        study: Callable[..., Study],
        checked: Checked,
        command: str,
        notify: Callable[[], None],
        earlier: "StudyTask | None",
    ) -> None:
        self.checked, self.command = checked, command
        self._earlier = earlier and earlier.last_answered
        self.cancel = threading.Event()
        self.progress = (0, 1)
        self.result: Study | None = None
        self.failure = ""
        self._notify = notify
        self._task = asyncio.create_task(self._conduct(study))
        self._task.add_done_callback(lambda _: notify())

    def is_about(self, checked: Checked) -> bool:
        """Compare all values, not just the rules: results use the target, and each difficulty."""
        return checked.view == self.checked.view and checked.draft.says == self.checked.draft.says

    @property
    def is_running(self) -> bool:
        return not self._task.done()

    @property
    def last_answered(self) -> "StudyTask | None":
        """This task or, until it has a result, the last that had one."""
        return self if self.result else self._earlier

    def _report(self, played: int, expected: int) -> None:
        self.progress = (played, expected)
        self._notify()

    async def _conduct(self, study: Callable[..., Study]) -> None:
        try:
            self.result = await asyncio.to_thread(study, progress=self._report, cancel=self.cancel)
            self._earlier = None
        except CancelledError:
            self.failure = "Cancelled."
        except InputError as error:
            self.failure = error.message
