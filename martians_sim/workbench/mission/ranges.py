"""Choosing what a sweep or a tuning may vary, and how far."""

import asyncio
from typing import Any

from nicegui import ui

from martians_sim.errors import InputError
from martians_sim.files.schema import parse_share
from martians_sim.scenario.keys import value_of
from martians_sim.scenario.loading import Scenario
from martians_sim.workbench.mission.form_labels import variable_numbers
from martians_sim.workbench.tab import Tab
from martians_sim.workbench.widgets.basic import box, labelled
from martians_sim.workbench.widgets.text_box import TextBox

_MOST_ROWS = 4


def _around(value: Any) -> tuple[str, str]:
    if isinstance(value, int):
        low = value - 2 if value < 0 else max(0, value - 2)
        return str(low), str(value + 2)
    percent = round(100 * parse_share(value))
    return f"{max(0, percent - 20)}%", f"{min(100, percent + 20)}%"


class _Range:
    def __init__(self, owner: "Ranges", number: int) -> None:
        self._owner = owner
        with box("range") as self.root:
            self.key = ui.select(
                {}, label="Vary" if number == 1 else "And vary", with_input=True, clearable=True
            ).props("dense outlined options-dense")
            self.ends = [
                labelled(TextBox(f"label={end}"), f"{end}, range {number}")
                for end in ("From", "To")
            ]
        self.key.on_value_change(self._chosen)

    def _chosen(self) -> None:
        scenario = self._owner.scenario
        value = value_of(scenario, self.key.value) if scenario and self.key.value else None
        for end, text in zip(self.ends, ("", "") if value is None else _around(value), strict=True):
            end.text = text
        self._owner.allow()


class Ranges:
    def __init__(self, tab: Tab) -> None:
        self._opened, self._most = tab.opened, 0
        self.scenario: Scenario | None = None
        self._rows = [_Range(self, number + 1) for number in range(_MOST_ROWS)]

    def allow(self, most: int | None = None) -> None:
        """Show the rows in use, and one more."""
        self._most = self._most if most is None else most
        used = max((n for n, row in enumerate(self._rows, 1) if row.key.value), default=0)
        for number, row in enumerate(self._rows):
            row.root.set_visibility(number < min(self._most, used + 1))

    async def refresh(self) -> None:
        scenario = self._opened.now.scenario
        if self._most and scenario and scenario is not self.scenario:
            options = await asyncio.to_thread(variable_numbers, scenario)
            self.scenario = scenario
            for row in self._rows:
                row.key.set_options(options)

    def chosen(self) -> dict[str, str]:
        """The chosen keys and their ranges, as `--vary` takes them."""
        rows = (row for row in self._rows[: self._most] if row.key.value)
        ends = {row.key.value: [end.text.strip() for end in row.ends] for row in rows}
        if not ends or not all(map(all, ends.values())):
            raise InputError("Choose something to vary, and fill in From and To.")
        return {key: "..".join(each) for key, each in ends.items()}
