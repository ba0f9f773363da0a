"""A study that the page has asked for. It belongs to the desk, and so outlasts a reload."""

import asyncio
import threading
from collections.abc import Callable
from typing import Any

from martians_sim.errors import CancelledError, InputError
from martians_sim.studies.conduct import Drawn
from martians_sim.workbench.history import Checked


class Inquiry:
    def __init__(
        self,
        study: Callable[..., Drawn],
        checked: Checked,
        command: str,
        notify: Callable[[], None],
    ) -> None:
        self.checked, self.command = checked, command
        self.cancel = threading.Event()
        self.progress = (0, 1)
        self.result: Drawn | None = None
        self.failure = ""
        self._notify = notify
        self._task = asyncio.create_task(self._conduct(study))
        self._task.add_done_callback(lambda _: notify())

    def is_about(self, checked: Checked) -> bool:
        """An answer also speaks of the target, and `rate`'s of every difficulty."""
        return checked.view == self.checked.view and checked.draft.says == self.checked.draft.says

    @property
    def is_running(self) -> bool:
        return not self._task.done()

    def _report(self, played: int, expected: int) -> None:
        self.progress = (played, expected)
        self._notify()

    async def _conduct(self, study: Callable[..., Any]) -> None:
        try:
            self.result = await asyncio.to_thread(study, progress=self._report, cancel=self.cancel)
        except CancelledError:
            self.failure = "Cancelled."
        except InputError as error:
            self.failure = str(error)
