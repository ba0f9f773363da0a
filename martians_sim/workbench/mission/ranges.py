"""Choosing what a sweep or a tuning may vary, and how far."""

import asyncio
from dataclasses import dataclass
from typing import Any

from nicegui import ui

from martians_sim.errors import InputError, ScenarioError
from martians_sim.files.shapes import Shape
from martians_sim.phrases import Key, phrase
from martians_sim.scenario.keys import shape_of, steps_of, value_of
from martians_sim.scenario.loading import Scenario
from martians_sim.studies.ranges import at_point, is_number, reason
from martians_sim.workbench.forms.typed import as_share, as_whole, in_percent
from martians_sim.workbench.mission.form_labels import variable_numbers
from martians_sim.workbench.study_task import TypedRange
from martians_sim.workbench.tab import Tab
from martians_sim.workbench.widgets.basic import box, labelled
from martians_sim.workbench.widgets.text_box import TextBox

_MOST_ROWS = 4
_REACH, _REACH_IN_PERCENT = 2, 20


@dataclass(frozen=True)
class Varied:
    """One number of a scenario, whose range is typed as its form shows it."""

    scenario: Scenario
    key: str

    @property
    def _shape(self) -> Shape:
        game = self.scenario.game
        return shape_of(game, steps_of(game, self.scenario.document, self.key))

    @property
    def is_share(self) -> bool:
        return "number" in self._shape.types

    def suggested(self) -> list[str]:
        """Ends on either side of its value, as far out as can be played."""
        value = value_of(self.scenario, self.key)
        if self.is_share:
            now = round(in_percent(value) or 0)
            return [str(max(0, now - _REACH_IN_PERCENT)), str(min(100, now + _REACH_IN_PERCENT))]
        if not is_number(value):  # a seat beyond the end of its list
            value = 0
        return [str(self._furthest(value, way)) for way in (-1, 1)]

    def _furthest(self, value: int, way: int) -> int:
        for _ in range(_REACH):
            if isinstance(at_point(self.scenario, {self.key: value + way}), ScenarioError):
                break
            value += way
        return value

    def span(self, ends: list[str]) -> str:
        """The typed ends as `--vary` takes them."""
        read = as_share if self.is_share else as_whole
        try:
            values: list[Any] = sorted(read(text.strip(), self._shape) for text in ends)
        except InputError as error:
            raise InputError(phrase("{}: {}", Key(self.key), error.message)) from None
        words = [f"{100 * each:.10g}%" if self.is_share else str(each) for each in values]
        return "..".join(words)

    def refuse_if_unplayable(self, ends: list[str]) -> None:
        for text in () if self.is_share else ends:
            variant = at_point(self.scenario, {self.key: as_whole(text.strip(), self._shape)})
            if isinstance(variant, ScenarioError):
                raise InputError(phrase("{} cannot be played. {}", text, reason(variant)))


class _Range:
    def __init__(self, owner: "Ranges", typed: TypedRange, number: int) -> None:
        self._owner, self.typed = owner, typed
        with box("range") as self.root:
            self._key = ui.select(
                {}, label="Vary" if number == 1 else "And vary", with_input=True, clearable=True
            ).props("dense outlined options-dense")
            self._ends = [
                labelled(
                    TextBox(f"label={end} stepped", text=text, on_typing=self._note),
                    f"{end}, range {number}",
                )
                for end, text in zip(("From", "To"), typed.ends, strict=True)
            ]
        self._key.on_value_change(self._chosen)

    def offer(self, options: dict[str, str]) -> None:
        self._key.set_options(options, value=self.typed.key if self.typed.key in options else None)
        self._chosen()

    def _note(self, _: str = "") -> None:
        self.typed.ends = [end.text for end in self._ends]

    def _chosen(self) -> None:
        scenario, key = self._owner.scenario, self._key.value
        varied = Varied(scenario, key) if scenario and key else None
        if key != self.typed.key:
            self.typed.key = key
            for end, text in zip(
                self._ends, varied.suggested() if varied else ("", ""), strict=True
            ):
                end.text = text
            self._note()
        for end in self._ends:
            end.props["suffix"] = "%" * bool(varied and varied.is_share)
        self._owner.allow()


class Ranges:
    def __init__(self, tab: Tab) -> None:
        self._opened, self._most = tab.opened, 0
        self.scenario: Scenario | None = None
        typed = tab.opened.asking.ranges
        typed += [TypedRange() for _ in range(len(typed), _MOST_ROWS)]
        self._rows = [_Range(self, each, number) for number, each in enumerate(typed, 1)]

    def allow(self, most: int | None = None) -> None:
        """Show the rows in use, and one more."""
        self._most = self._most if most is None else most
        used = max((n for n, row in enumerate(self._rows, 1) if row.typed.key), default=0)
        for number, row in enumerate(self._rows):
            row.root.set_visibility(number < min(self._most, used + 1))

    async def refresh(self) -> None:
        scenario = self._opened.now.scenario
        if self._most and scenario and scenario is not self.scenario:
            options = await asyncio.to_thread(variable_numbers, scenario)
            self.scenario = scenario
            for row in self._rows:
                row.offer(options)

    def chosen(self, scenario: Scenario) -> dict[str, str]:
        """The chosen keys and their ranges, as `--vary` takes them."""
        rows = [(row.typed.key, row.typed.ends) for row in self._rows[: self._most]]
        ends = {key: each for key, each in rows if key}
        if not ends or not all(end.strip() for each in ends.values() for end in each):
            raise InputError("Choose something to vary, and fill in From and To.")
        if len(ends) < sum(bool(key) for key, _ in rows):
            raise InputError("The same thing is chosen twice. Clear one of the two.")
        spans = {key: Varied(scenario, key).span(each) for key, each in ends.items()}
        if len(ends) == 1:  # among several, one value may make room for another
            [(key, each)] = ends.items()
            Varied(scenario, key).refuse_if_unplayable(each)
        return spans
