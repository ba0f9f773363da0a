"""A study that the page has asked for. The open scenario holds it, so it outlasts a reload."""

import asyncio
import threading
from collections.abc import Callable

from martians_sim.errors import CancelledError, InputError
from martians_sim.studies.results.study import Study
from martians_sim.workbench.history import Checked


class StudyTask:
    def __init__(
        self,
        study: Callable[..., Study],
        checked: Checked,
        command: str,
        notify: Callable[[], None],
    ) -> None:
        self.checked, self.command = checked, command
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

    def _report(self, played: int, expected: int) -> None:
        self.progress = (played, expected)
        self._notify()

    async def _conduct(self, study: Callable[..., Study]) -> None:
        try:
            self.result = await asyncio.to_thread(study, progress=self._report, cancel=self.cancel)
        except CancelledError:
            self.failure = "Cancelled."
        except InputError as error:
            self.failure = str(error)
